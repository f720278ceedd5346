"""What other systems, and people with a SQL prompt, do to the tables."""

import pytest
import sqlalchemy as sa

from shared.db import schema, tables
from tests.support import databases
from tests.support.oracle import rebuilt, stored
from tests.support.people import applications

on_sqlite = pytest.mark.skipif(databases.DIALECT != "sqlite", reason="Needs SQLite.")
on_postgresql = pytest.mark.skipif(databases.DIALECT != "postgresql", reason="Needs PostgreSQL.")

A_DAY = (
    'INTO attendance (employee, "date", status, leave_days, remote, approval, source, location) '
    "VALUES ('{}', '{}', 'present', 0, '0', 'auto', 'system', 'Kochi')"
)
LEAVE = (
    'INTO leaves (id, employee, "from", "to", type, status) '
    "VALUES ('{}', '{}', '{}', '{}', 'Sick', 'approved')"
)
ODD_YEARS = ["0001-01-01", "9999-12-31"] + {
    "sqlite": ["0000-01-01"],
    "postgresql": ["infinity", "-infinity", "12026-01-01"],
    "mssql": [],
}[databases.DIALECT]
ODD_ROWS = [
    "UPDATE employees SET joined = '{}' WHERE id = 'a'",
    "UPDATE employees SET \"left\" = '{}' WHERE id = 'a'",
    "INSERT INTO assignments (employee, \"from\", location) VALUES ('a', '{}', 'Kochi')",
    "INSERT INTO holidays (\"date\", name) VALUES ('{}', 'Odd')",
    "INSERT " + LEAVE.format("L", "a", "{0}", "{0}"),
    "INSERT " + LEAVE.format("M", "a", "2026-11-01", "{0}"),
    "INSERT INTO decisions (employee, \"date\", status, \"by\") VALUES ('a', '{}', 'leave', 'hr')",
    "INSERT INTO punches (employee, time, direction, source) VALUES ('a', '{}', 'out', 'remote')",
    "INSERT " + A_DAY.format("a", "{}"),
]


def tried(site, statement, year):
    """Whether the database took it."""
    is_instant = "punches" in statement and "infinity" not in year
    try:
        site.sql(statement.format(f"{year} 00:00:00" if is_instant else year))
    except sa.exc.DBAPIError:
        return False
    return True


def heals(site):
    site.run("run gap-fill")
    return stored(site) == rebuilt(site)


@pytest.mark.parametrize(
    ("who", "day"), [("a", "2026-01-05"), ("a", "2027-05-05"), ("nobody", "2026-06-05")]
)
def test_a_row_that_is_slipped_in_is_removed(site, june, who, day):
    site.sql("INSERT " + A_DAY.format(who, day))
    assert heals(site)


@on_sqlite
@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("SELECT 1", "INSERT OR REPLACE " + A_DAY.format("a", "2026-06-05")),
        (
            "INSERT " + LEAVE.format("L", "a", "2026-06-02", "2026-06-04"),
            "INSERT OR REPLACE " + LEAVE.format("L", "b", "2026-09-02", "2026-09-04"),
        ),
        (
            "INSERT " + LEAVE.format("L", "a", "2026-06-02", "2026-06-04") + ", ('M', 'b', "
            "'2026-09-02', '2026-09-02', 'Sick', 'approved')",
            "UPDATE OR REPLACE leaves SET id = 'L' WHERE id = 'M'",
        ),
        (
            "INSERT INTO holidays (id, date, name) VALUES (7, '2026-06-03', 'Flood')",
            "REPLACE INTO holidays (id, date, name) VALUES (7, '2026-10-02', 'Flood')",
        ),
        (
            'INSERT INTO assignments (id, employee, "from", location, shift) '
            "VALUES (70, 'a', '2026-07-01', 'Kochi', 'Day')",
            'REPLACE INTO assignments (id, employee, "from", location, shift) '
            "VALUES (70, 'a', '2026-11-01', 'Kochi', 'Day')",
        ),
        (
            "INSERT INTO rosters VALUES ('a', '2026-06-02', 'off', '2026-09-30')",
            "REPLACE INTO rosters VALUES ('a', '2026-06-02', 'off', NULL)",
        ),
    ],
    ids=["attendance", "leave", "leave by update", "holiday", "assignment", "roster"],
)
def test_the_days_of_a_replaced_row_heal(site, june, first, then):
    site.sql(first)
    assert heals(site)
    site.sql(then)
    assert heals(site)


@on_sqlite
def test_a_decision_cannot_be_replaced(site, june):
    decide = (
        "INTO decisions (id, employee, date, status, by) VALUES (1, 'a', '2026-06-02', '{}', '')"
    )
    site.sql("INSERT " + decide.format("present"))
    with pytest.raises(sa.exc.DBAPIError, match="append-only"):
        site.sql("REPLACE " + decide.format("absent"))


@on_postgresql
def test_truncating_the_employees_takes_their_rows(site, june):
    site.sql("TRUNCATE employees CASCADE")
    site.run("run gap-fill")
    assert stored(site) == []


def test_a_backfill_removes_rows_of_nobody_that_no_trigger_saw(site, june):
    site.sql("DELETE FROM employees WHERE id = 'b'")
    site.sql(tables.changes.delete())
    site.run("backfill")
    assert stored(site) == rebuilt(site)


def test_an_odd_date_is_refused_unless_it_means_never(site, june):
    taken = [(row, year) for row in ODD_ROWS for year in ODD_YEARS if tried(site, row, year)]
    assert taken == [(ODD_ROWS[1], "9999-12-31"), (ODD_ROWS[5], "9999-12-31")]
    assert heals(site) and site.incidents() == []


def test_no_odd_date_reaches_the_follow_ups(site):
    site.at("2026-06-08T06:00Z")
    applications(site, "A")
    site.load("interviews", "id,application,date\nI,A,2026-06-05")
    site.run("run follow-ups")
    for table, column in (("applications", "applied"), ("interviews", "date"), ("tasks", "due")):
        edit = f"UPDATE {table} SET \"{column}\" = '{{}}'"
        assert not any(tried(site, edit, year) for year in ODD_YEARS)


def test_a_time_of_day_or_a_number_that_is_not_one_is_refused(site, june):
    decide = (
        'INSERT INTO decisions (employee, "date", status, "by", {}) '
        "VALUES ('a', '2026-06-03', 'present', 'hr', '{{}}')"
    )
    for odd in ["24:00:00"] + ["18:00Z"] * (databases.DIALECT == "sqlite"):
        assert not tried(site, "UPDATE shifts SET \"end\" = '{}'", odd)
        assert not tried(site, decide.format("last_out"), odd)
    assert not tried(site, decide.format("worked_minutes"), "eight")
    assert tried(site, decide.format("worked_minutes"), "480")


@on_sqlite
def test_any_other_value_that_the_rules_cannot_use_stops_only_its_employee(site, june):
    site.sql(
        "INSERT INTO decisions (employee, date, status, by, saw, saw_leave_days) "
        "VALUES ('a', '2026-06-03', 'present', 'hr', 'absent', 'none')"
    )
    site.load("holidays", "date,name\n2026-06-04,Flood")
    site.run("run gap-fill")
    assert june("04", "b") == "holiday,0" and "kept for a." in site.incidents()[0][0]


def test_odd_rows_from_before_that_rule_cost_one_incident_each(blank_site):
    databases.skip_on_babelfish("checks old rows in spite of WITH NOCHECK")
    site = blank_site
    site.at("2026-12-01T03:00+05:30")
    schema.upgrade(site.app.database, "0004")
    site.sql("INSERT INTO locations (name, timezone) VALUES ('Kochi', 'Asia/Kolkata')")
    site.sql("INSERT INTO shifts (name, start, \"end\") VALUES ('Late', '16:00', '23:00')")
    tried(site, "UPDATE shifts SET \"end\" = '{}'", "24:00:00")
    cases = [(row, year) for row in ODD_ROWS for year in ODD_YEARS]
    for who, (row, year) in [("sound", ("SELECT 1", "")), *enumerate(cases)]:
        site.sql(f"INSERT INTO employees (id, name, joined) VALUES ('{who}', '', '2026-11-02')")
        site.sql(f"INSERT INTO assignments (employee, location) VALUES ('{who}', 'Kochi')")
        for old in ("'a'", "'L'", "'M'"):
            row = row.replace(old, f"'{who}'")
        tried(site, row, year)
    site.set(DAYKEEPER_EPOCH="2026-11-01")
    site.run("db upgrade")
    for at, direction in (("16:00", "in"), ("23:00", "out")):
        swipe = {"employee": "sound", "time": f"2026-11-03 {at}", "direction": direction}
        answer = site.http("POST", "/api/imports/punches", [swipe])
        assert answer.status_code == 200, answer.text
    site.run("run swipe-out")
    site.run("run gap-fill")

    day = "attendance --employee sound --from 2026-11-03 --to 2026-11-03"
    assert site.export(day, "status worked_minutes") == ["present,420"]
    troubled = site.sql(tables.progress.select().where(tables.progress.c.problem.is_not(None)))
    assert 0 < len(site.incidents()) <= len(troubled)
    assert all("cannot be" in summary and " in `" in summary for summary, _ in site.incidents())
