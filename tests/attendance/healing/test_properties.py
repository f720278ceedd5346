"""Whatever happens, in whatever order, open days end as a rebuild gives them."""

import os
from datetime import date, timedelta
from itertools import pairwise

import pytest

from shared.attendance import days
from shared.core.clock import utc_date
from shared.core.spans import ALWAYS
from shared.db import tables
from shared.db.closed import latest_closed_day
from tests.support.histories import EDITS, PEOPLE, UNDATED, History
from tests.support.oracle import rebuilt, rows, stored

SEEDS = range(int(os.environ.get("TEST_SEEDS", "8")))


def closed_through(site):
    return site.app.database.read(latest_closed_day) or date.min


def split(rows, last_closed):
    return [r for r in rows if r[1] <= last_closed], [r for r in rows if r[1] > last_closed]


def disturb(history):
    """Some edits, and perhaps a heal of only part of what they changed."""
    site, who, day = history.site, history.pick(PEOPLE), history.day()
    for _ in range(history.pick([1, 1, 3])):
        history.edit()
    match history.chance.randrange(8):
        case 0:
            site.run(f"backfill --from {day} --employee {who}")
        case 1:
            days.fresh(site.app, [who])
        case 2:
            days.fresh(site.app, through=day)
    history.wait()


def close_or_reopen(history):
    site, day = history.site, min(history.day(), utc_date(history.now) - timedelta(5))
    if day > closed_through(site):
        site.call(f"close {day}")  # Nobody may have joined by then.
    else:
        site.run(f"reopen {day}")


@pytest.mark.parametrize("seed", SEEDS)
def test_every_night_leaves_closed_days_alone_and_open_days_as_a_rebuild_would(site, seed):
    history = History(site, seed)
    for _ in range(12):
        if history.chance.random() < 0.3:
            close_or_reopen(history)
        closed = closed_through(site)
        frozen, _ = split(stored(site), closed)
        disturb(history)
        site.run("run gap-fill")
        assert split(stored(site), closed) == (frozen, split(rebuilt(site), closed)[1])
    assert "written 0" in site.run("run gap-fill")
    assert site.sql(tables.changes.select()) == []
    site.call("reopen 2026-01")
    site.run("run gap-fill")
    assert stored(site) == rebuilt(site)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_closed_days_are_shown_as_a_rebuild_would_have_them(site, seed):
    history = History(site, 200 + seed)
    history.edits = EDITS
    site.run("close 2026-04")
    for _ in range(8):
        disturb(history)
        everything = ALWAYS.of_each(site.export("employees", "id"))  # The deleted keep theirs.
        shown = site.app.database.read(days.fresh(site.app).shown, everything).rows
        assert {who: theirs for who, theirs in shown.items() if theirs} == dict(rows(site))


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_undated_edits_move_no_closed_day(site, seed):
    history = History(site, 300 + seed)
    site.run("close 2026-04")
    history.edits = UNDATED
    for _ in range(3):
        disturb(history)
        assert site.export("adjustments") == []


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_any_cut_into_chunks_gives_the_same_table(site, seed):
    history = History(site, 100 + seed)
    for _ in range(12):
        history.edit()
    site.set(DAYKEEPER_CHUNK_DAYS=history.pick([1, 200]))
    cuts = [date(2025, 1, 1), *sorted(history.day() for _ in range(4)), date(2027, 1, 1)]
    pieces = [(first, last - timedelta(1)) for first, last in pairwise(cuts) if first < last]
    history.chance.shuffle(pieces)
    for first, last in pieces:
        site.run(f"backfill --from {first} --to {last}")
    assert stored(site) == rebuilt(site)
    site.set(DAYKEEPER_CHUNK_DAYS=None)
    assert "wrote 0 rows" in site.run("backfill")
