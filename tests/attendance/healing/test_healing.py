import sqlalchemy as sa

from shared.db import tables
from tests.support.oracle import rebuilt, stored
from tests.support.people import company, office, punch


def test_input_that_is_months_late_rewrites_only_its_own_days(site, june):
    punch(site, "a", "02 09:00 in", "02 17:00 out")
    site.load("holidays", "date,name\n2026-06-03,Flood")
    assert "written 3" in site.run("run gap-fill")
    assert [june("02"), june("03"), june("03", "b")] == ["present,480", "holiday,0", "holiday,0"]


def test_http_and_plain_sql_heal_like_a_file(site, june):
    swipe = {"employee": "b", "time": "2026-06-02T09:00+05:30", "direction": "in"}
    assert site.http("POST", "/api/imports/punches", [swipe]).status_code == 200
    site.sql("INSERT INTO punches (employee, time) VALUES ('b', '2026-06-02 11:30:00')")
    site.run("run gap-fill")
    assert june("02", "b") == "present,480"


def test_a_timer_that_is_stopped_weeks_later_heals_as_a_rebuild_would(site, june):
    for late in ("2026-08-20 10:00 out", "02 09:00 in", "02 17:00 out"):
        punch(site, "b", late, source="remote")
        site.run("run gap-fill")
        assert stored(site) == rebuilt(site)
    assert june("02", "b") == "present,480"


def test_a_punch_that_comes_early_counts_once_its_time_has_come(site, june):
    punch(site, "b", "2026-12-01 22:00 in", "2026-12-02 06:00 out", source="remote")
    site.load("employees", "id,left\nb,2026-12-01")
    seen = []
    for now in ("01T22:05", "02T02:00", "02T12:00"):
        site.at(f"2026-12-{now}+05:30")
        site.run("run gap-fill")
        seen += site.export("attendance --employee b --from 2026-12-01", "status worked_minutes")
    assert seen == ["open,", "open,", "present,480"]


def test_a_changed_limit_or_epoch_heals_history(site, june):
    punch(site, "b", "02 09:00 in", "02 18:00 out", source="remote")
    site.run("run gap-fill")
    site.set(DAYKEEPER_LONG_REMOTE_DAY_MINUTES=500)
    assert "written 1" in site.run("run gap-fill")
    site.set(DAYKEEPER_EPOCH="2026-06-02")
    site.run("run gap-fill")
    assert (june("01"), june("02")) == ("", "absent,0")


def test_a_deleted_employee_loses_their_rows(site, june):
    site.sql("DELETE FROM employees WHERE id = 'b'")
    site.run("run gap-fill")
    assert {who for who, *_ in stored(site)} == {"a"}


def test_a_run_with_an_older_clock_takes_nothing_back(site, june):
    before = stored(site)
    site.at("2026-11-30T23:50+05:30")
    site.run("backfill")
    assert stored(site) == before


def test_bad_data_costs_one_incident_and_nobody_elses_rows(site, june):
    site.sql("UPDATE assignments SET shift = 'Lost' WHERE employee = 'a'")
    for who in "ab":
        punch(site, who, "02 09:00 in", "02 17:00 out")
    site.run("run gap-fill")
    site.run("run gap-fill")
    ((summary, count),) = site.incidents()
    assert "no shift named Lost" in summary and count == 2
    assert (june("02"), june("02", "b")) == ("absent,0", "present,480")
    assert "Lost" in site.refusal("close 2026-06")

    site.sql("UPDATE assignments SET shift = NULL")
    site.run("run gap-fill")
    assert june("02") == "present,480"
    assert site.incidents() == []


def test_a_nights_statements_do_not_grow_with_the_company(site, statements):
    counts = []
    site.at("2026-06-10T12:00Z")
    for size in (3, 40):
        company(site, size, 20)
        site.run("run gap-fill")
        site.sql(sa.update(tables.punches).values(direction=None))
        statements.clear()
        site.run("run gap-fill")
        counts.append(len(statements))
    assert counts[1] < counts[0] + 10  # Leavers and rosters each cost a few, once.


def test_a_silent_terminal_is_an_incident_until_its_punches_arrive(site):
    office(site, "a")
    punch(site, "a", *(f"0{day} {hour}:00" for day in range(1, 6) for hour in (10, 18)))
    for day, incidents in (("08", 0), ("09", 1), ("12", 1)):
        site.at(f"2026-06-{day}T07:30+05:30")
        site.run("run gap-fill")
        assert len(site.incidents()) == incidents
    assert "Kochi usually has badge punches" in site.incidents()[0][0]
    punch(site, "a", "11 10:00", "11 18:00")
    site.run("run gap-fill")
    assert site.incidents() == []
