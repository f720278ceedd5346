"""What a change costs, and who pays for it."""

import sqlalchemy as sa

from shared.attendance.healing import chunk, planning
from shared.db import tables
from tests.support.oracle import rebuilt, stored
from tests.support.people import punch


def heal(site, ids):
    app, healing = site.app, planning.Healing()
    planned = app.database.write(planning.plan, healing, ids, app)
    return chunk.Healed.total(
        app.database.write(chunk.heal, each, healing, app) for each in planned
    )


def shared_out(site):
    site.app.database.write(planning.share_out, site.app)
    return sorted(who for (who,) in site.sql(sa.select(tables.changes.c.employee)))


def test_a_holiday_is_shared_only_among_those_employed_then_and_there(site, june):
    site.load("locations", "name,timezone\nPune,Asia/Kolkata")
    site.load(
        "employees",
        """
        id,name,location,joined,left
        gone,G,Kochi,2026-01-05,2026-02-27
        later,L,Kochi,2026-11-02,
        elsewhere,E,Pune,2026-06-01,
        """,
    )
    site.run("run gap-fill")
    dates = ["2010-01-26", "2026-07-01", "2030-01-26"]
    site.load_rows("holidays", "date,name,location", [(day, "Feast", "Kochi") for day in dates])
    assert shared_out(site) == ["a", "b"]
    site.run("run gap-fill")
    assert stored(site) == rebuilt(site)


def test_healing_one_person_takes_in_a_holiday_and_leaves_it_for_the_others(site, june):
    site.load("holidays", "date,name\n2026-06-03,Flood")
    punch(site, "b", "02 09:00 in", "02 17:00 out")
    assert heal(site, ["a", "nobody"]).written == 1
    assert sorted(site.sql(sa.select(tables.changes.c.employee)), key=str) == [("b",), ("b",)]
    assert heal(site, ["a"]).written == 0
    assert "written 2" in site.run("run gap-fill")


def test_healing_nobody_heals_nobody(site, june):
    punch(site, "b", "02 09:00 in", "02 17:00 out")
    assert heal(site, []).employees == 0


def test_the_healers_own_writes_are_no_changes(site, june):
    assert site.sql(tables.changes.select()) == []


def test_a_leaver_is_visited_until_their_last_days_have_settled(site, june):
    site.load("employees", "id,left\nb,2026-11-30")
    visited = []
    for day in ("01", "03", "27", "28"):
        site.at(f"2026-12-{day}T12:00Z")
        visited.append(heal(site, ["b"]).employees)
    assert visited == [1, 1, 1, 0]
