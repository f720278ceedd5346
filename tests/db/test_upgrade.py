"""A database that release 0.2.0 made, with rows in every table, from its own dump."""

import csv
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa

from tests.support import databases
from tests.support.oracle import rebuilt, stored

RELEASED = Path(__file__).with_name("released")
CLOSED_THROUGH = "2026-06-05"

pytestmark = pytest.mark.skipif(databases.DIALECT == "mssql", reason="There is no dump for it.")


@pytest.fixture
def released(blank_site):
    url = sa.make_url(blank_site.url)
    script = (RELEASED / f"{databases.DIALECT}.sql").read_text("utf-8")
    if databases.SERVER:
        with psycopg.connect(url.set(drivername="postgresql").render_as_string(False)) as db:
            db.execute(script)
    else:
        with closing(sqlite3.connect(url.database)) as db:
            db.executescript(script)
    blank_site.at("2026-06-12T19:20+05:30")
    return blank_site


def columns(site):
    inspector = sa.inspect(databases.engine_at(site.url))
    names = set(inspector.get_table_names()) - {"alembic_version"}
    return {table: [each["name"] for each in inspector.get_columns(table)] for table in names}


def contents(site, wanted):
    def read(table, names):
        return site.sql(f"""SELECT "{'", "'.join(names)}" FROM {table}""")

    return {table: Counter(read(table, names)) for table, names in wanted.items()}


def as_released(site, export):
    """Its rows then, and the same columns of its rows now."""
    with (RELEASED / f"{export}.csv").open(encoding="utf-8-sig", newline="") as file:
        then = list(csv.DictReader(file))
    return then, [{name: row[name] for name in then[0]} for row in site.export(export)]


def test_every_row_of_every_table_is_still_there(released):
    old_columns = columns(released)
    before = contents(released, old_columns)
    assert [table for table, rows in before.items() if not rows] == []
    released.run("db upgrade")
    after = contents(released, old_columns)
    assert {table: lost for table in before if (lost := before[table] - after[table])} == {}


def test_it_exports_what_it_did(released):
    released.run("db upgrade")
    for export in ("attendance", "tasks"):
        then, now = as_released(released, export)
        assert then == now


def test_its_jobs_carry_on_and_repeat_nothing(released):
    released.run("db upgrade")
    for job in ("gap-fill", "follow-ups", "swipe-out"):
        released.run(f"run {job}")
    then, now = as_released(released, "attendance")
    assert [row for row in now if row["date"] <= CLOSED_THROUGH] == [
        row for row in then if row["date"] <= CLOSED_THROUGH
    ]
    assert released.recipients() == ["asha@example.com"]  # the reminder that was queued
    assert len(released.export("tasks")) == 4
    assert released.export("adjustments", "employee date") == ["E1,2026-06-05"]
    june = released.export("payroll --from 2026-06-01 --to 2026-06-11", "arrears_paid_days")
    assert {float(each) for each in june} == {0}

    released.run("reopen 2026-06")
    released.run("run gap-fill")
    assert stored(released) == rebuilt(released)


def test_its_rows_can_be_added_to_and_changed(released):
    released.run("db upgrade")
    released.load("decisions", "employee,date,status,by\nE1,2026-06-11,present,hr")
    released.load("tasks", "application,title,due\nA1,Write,2026-06-22")
    released.run("template set reminder --subject Hello")
    released.run("employee rename E2 N2")
    released.run("undo last")
    released.run("employee erase E1 --yes")
    assert "Asha" not in str(released.snapshot())


def test_rows_that_it_left_behind_for_a_deleted_employee_go(released):
    for table in ("punches", "leaves", "assignments", "employees", "attendance_changes"):
        released.sql(
            f"DELETE FROM {table} WHERE {'id' if table == 'employees' else 'employee'} = 'E3'"
        )
    released.sql("DELETE FROM closings")
    released.run("db upgrade")
    released.run("run gap-fill")
    assert stored(released) == rebuilt(released)
