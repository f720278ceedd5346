from datetime import UTC, date
from itertools import pairwise
from random import Random
from zoneinfo import ZoneInfo

import pytest

from shared.core import phrases
from shared.core.clock import HOUR, local
from shared.core.spans import Span
from shared.web import apps, figures
from shared.web.figures import Mark, TimeBar


def test_a_calendar_has_each_day_under_its_weekday():
    weeks = figures.weeks(Span.month("2026-02"))
    assert weeks[0] == [None] * 6 + [date(2026, 2, 1)]
    assert [day for week in weeks for day in week if day] == list(Span.month("2026-02").dates())


@pytest.mark.parametrize("seed", range(20))
def test_a_timeline_holds_all_its_marks_and_their_times_do_not_collide(seed):
    random = Random(seed)
    marks = [Mark(random.randrange(30 * HOUR), "in") for _ in range(random.randint(1, 12))]
    line = TimeBar(UTC, random.choice([None, (9 * HOUR, 18 * HOUR)]), marks)
    assert all(7 <= line.x(mark.at) <= 93 for mark in marks)
    places = sorted(line.x(mark.at) for mark in line.labelled())
    assert min(marks) in line.labelled() and all(b - a >= 13 for a, b in pairwise(places))


def test_a_timeline_is_ruled_at_the_hours_of_its_own_clock():
    zone = ZoneInfo("Asia/Kolkata")
    hours = TimeBar(zone, marks=[Mark(1_780_000_123, "in")]).hours()
    assert len(hours) == 8 and {f"{local(each, zone):%M:%S}" for each in hours} == {"00:00"}


@pytest.mark.parametrize("name", ["E1", "EMP/001", "..", "a~2Fb", "50%", "राम?#", " x\\"])
def test_any_id_can_be_part_of_an_address(name):
    routes = apps.pages().url_map.bind("localhost")
    path = routes.build("people.show", {"employee": name})
    assert path.isascii() and "%" not in path
    assert routes.match(path) == ("people.show", {"employee": name})


def test_amounts_are_written_as_people_write_them():
    assert [phrases.count(n, "day") for n in (0, 0.5, 1, 1200)] == [
        "0 days",
        "0.5 days",
        "1 day",
        "1,200 days",
    ]


def test_a_stuck_reader_is_drawn_with_few_marks():
    line = TimeBar(UTC, marks=[Mark(at, "ignored") for at in range(0, 86400, 10)])
    assert len(line.drawn()) <= 100 and len(line.labelled()) <= 8


def test_seconds_are_shown_only_where_minutes_would_not_add_up():
    nine, six = 9 * 3600, 18 * 3600
    assert TimeBar(UTC, worked=[(nine + 40, six + 10)]).time(nine + 40) == "09:00:40"
    assert TimeBar(UTC, worked=[(nine + 10, six + 40)]).time(nine + 10) == "09:00"
