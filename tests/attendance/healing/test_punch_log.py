"""Healing reads only nearby punches, and still ends as a reading of all of them would."""

from contextlib import suppress

import pytest
from sqlalchemy.exc import DBAPIError

from shared.db import tables
from tests.support.people import office, punch


def day(site, date):
    return "".join(site.export(f"attendance --from {date} --to {date} --employee a", "status"))


def test_an_out_months_later_gains_and_loses_its_in(site, june):
    punch(site, "a", "2026-10-05 18:00 out", source="remote")
    site.run("run gap-fill")
    assert day(site, "2026-10-05") == "incomplete"
    punch(site, "a", "02 09:00 in", source="remote")
    site.run("run gap-fill")
    assert (june("02"), day(site, "2026-10-05")) == ("incomplete,", "absent")
    site.sql(tables.punches.delete().where(tables.punches.c.direction == "in"))
    site.run("run gap-fill")
    assert day(site, "2026-10-05") == "incomplete"


def test_a_late_punch_can_turn_a_week_of_days_into_nights(site):
    site.at("2026-12-01T03:00+05:30")
    office(site, "a")
    site.load("shifts", "name,start,end\nDay,08:00,20:00\nNight,20:00,08:00")
    punch(site, "a", *(f"{n:02} {hour}:00" for n in range(5, 10) for hour in ("08", "20")))
    site.run("run gap-fill")
    days = "attendance --from 2026-06-05 --to 2026-06-09"
    assert set(site.export(days, "shift approval")) == {"Day,auto"}
    punch(site, "a", "04 20:00", "10 08:00")
    site.run("run gap-fill")
    assert set(site.export(days, "shift approval")) == {"Night,auto"}


def test_healing_comes_back_to_a_punch_when_its_time_has_come(site):
    site.at("2026-06-02T02:10+05:30")
    office(site, "a", shift="Night")
    site.load("employees", "id,left\na,2026-06-01")
    punch(site, "a", "01 22:00 in", "02 02:00 out", "02 02:30 in", "02 06:00 out")
    site.run("run gap-fill")
    assert site.export("attendance", "worked_minutes") == ["240"]
    site.at("2026-06-20T02:00+05:30")
    site.run("run gap-fill")
    assert site.export("attendance", "worked_minutes") == ["450"]


@pytest.mark.parametrize("source", ["badge", "remote"])
def test_no_time_that_plain_sql_can_store_stops_a_run(site, june, source):
    times = "0001-01-01 00:00:00", "1969-12-31 23:00:00", "9999-12-31 23:59:59"
    for number, time in enumerate([*times, "infinity", "-infinity", "soon", "2026-06-31 09:00"]):
        values = f"'a', '{time}', '{('in', 'out')[number % 2]}', '{source}'"
        with suppress(DBAPIError):
            site.sql(f'INSERT INTO punches (employee, "time", direction, source) VALUES ({values})')
    punch(site, "a", "02 09:00 in", "02 18:00 out", source=source)
    for job in ("gap-fill", "swipe-out"):
        site.run(f"run {job}")
    assert (june("01"), june("02")) == ("present,540", "present,540")
    assert "wrote 0 rows" in site.run("backfill")
