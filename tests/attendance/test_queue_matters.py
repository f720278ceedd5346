import random
from collections import Counter
from datetime import date

import pytest

from shared.attendance.review import queue
from shared.attendance.review.silences import Silence
from shared.core.spans import Span
from tests.support.people import office

IDS = list("abcdefg")


@pytest.mark.parametrize("seed", range(3))
def test_each_pending_day_is_in_exactly_one_matter_however_many_are_asked_for(site, seed):
    dice = random.Random(seed)
    site.at("2026-07-20T12:00+05:30")
    office(site, *IDS, shift="Day")
    dates = list(Span(date(2026, 6, 1), date(2026, 7, 19)).dates())
    outages = {each for start in dice.sample(range(45), 3) for each in dates[start : start + 4]}
    times = [("09:00", "18:00")] * 3 + [("09:00",), ("09:00", "11:00"), (), (), ()]
    punches = [
        (who, f"{day} {time}")
        for who in IDS
        for day in dates
        for time in (() if day in outages else dice.choice(times))
    ]
    site.load_rows("punches", "employee,time", punches)
    site.run("run gap-fill")
    rows = [row for row in site.export("attendance") if row["doubt"] and row["employee"] != "a"]

    def first(most):
        theirs = queue.ReviewQueue(Span(dates[0], dates[-1]), own=["a"])
        return site.app.database.read(queue.first, theirs, most)

    every = first(1000)
    quiet = [each for each in every if isinstance(each, Silence)]
    listed = Counter(key for run in every if run not in quiet for key in run)
    for row in rows:
        day = date.fromisoformat(row["date"])
        within = sum(
            s.span.first <= day <= s.span.last for s in quiet if row["doubt"] == "no_punches"
        )
        assert listed.pop((row["employee"], day), 0) + within == 1, row
    assert quiet
    assert not listed
    for most in (1, 4, 20, 41):
        assert first(most) == every[:most]
