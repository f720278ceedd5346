"""New settings and new rules owe nothing. Late input owes just the difference that it makes."""

import pytest
from msgspec.structs import replace

from shared.attendance.healing import backfill, chunk
from shared.attendance.rules import ladder
from shared.core.spans import ALWAYS
from shared.db import tables
from tests.support.people import new_rules, punch

JULY = "payroll --from 2026-07-01 --to 2026-07-01 --employee E1"
DECISION = "employee,date,status,by\nE1,2026-06-03,present,hr@example.com"


@pytest.fixture
def closed(june):
    """3 June is 11 hours long, with 120 minutes of overtime."""
    june.load("policies", "name,daily_overtime_minutes\ndefault,540")
    punch(june, "E1", "03 09:00 in", "03 20:00 out")
    june.run("close 2026-06")
    return june


def owed(site):
    return site.export(JULY, "arrears_paid_days arrears_overtime_minutes")[0]


def stays_later(site):
    punch(site, "E1", "03 20:30 in", "03 21:00 out")


@pytest.mark.parametrize(
    "setting", [{"DAYKEEPER_LONG_DAY_MINUTES": 600}, {"DAYKEEPER_EPOCH": "2026-06-03"}]
)
def test_a_change_of_settings_lists_nothing(closed, setting):
    before = closed.export("payroll --to 2026-06-30")
    closed.set(**setting)
    assert (closed.export("adjustments"), owed(closed)) == ([], "0,0")
    assert closed.export("payroll --to 2026-06-30") == before


def test_an_earlier_epoch_brings_no_days_into_what_was_closed(june):
    june.set(DAYKEEPER_EPOCH="2026-06-10")
    june.run("close 2026-06")
    june.set(DAYKEEPER_EPOCH="2026-06-01")
    assert (june.export("adjustments"), owed(june)) == ([], "0,0")


@pytest.mark.parametrize("night", [True, False])
def test_late_input_gives_only_its_own_difference(closed, monkeypatch, night):
    new_rules(monkeypatch, 45)
    if night:
        closed.run("run gap-fill")
    stays_later(closed)
    assert (owed(closed), closed.export("adjustments", "date")) == ("0,30", ["2026-06-03"])
    closed.run("undo last")
    assert (owed(closed), closed.export("adjustments")) == ("0,0", [])


def test_so_does_input_that_came_just_before_the_new_rules(closed, monkeypatch):
    stays_later(closed)
    closed.load("policies", "name,from,daily_overtime_minutes\ndefault,2026-06-02,530")
    new_rules(monkeypatch, 45)
    assert owed(closed) == "0,40"


def longer(*given, row_of=chunk.row_of):
    row = row_of(*given)
    return replace(row, worked_minutes=row.worked_minutes and row.worked_minutes + 7)


def test_a_new_id_is_no_input_to_days_that_new_rules_read_differently(closed, monkeypatch):
    monkeypatch.setattr(chunk, "row_of", longer)
    new_rules(monkeypatch, 0)
    stays_later(closed)
    closed.run("employee rename E1 P1")
    assert closed.export("arrears", "employee worked_minutes") == ["P1,30"]


def test_so_does_a_punch_on_a_day_that_new_rules_read_differently(closed, monkeypatch):
    monkeypatch.setattr(chunk, "row_of", longer)
    new_rules(monkeypatch, 0)
    stays_later(closed)
    assert closed.export("arrears", "worked_minutes overtime_minutes") == ["30,30"]


def test_and_input_by_plain_sql(closed, monkeypatch):
    new_rules(monkeypatch, 45)
    closed.sql("DELETE FROM punches WHERE time > '2026-06-03 14:00:00'")
    closed.sql("INSERT INTO punches (employee, time) VALUES ('E1', '2026-06-03 15:00:00')")
    assert (owed(closed), closed.export("adjustments", "date")) == ("0,30", ["2026-06-03"])


def test_looking_back_changes_no_input_and_no_history(closed, monkeypatch):
    new_rules(monkeypatch, 45)
    stays_later(closed)
    before = [closed.export(each) for each in ("punches", "history")]
    closed.run("run gap-fill")
    assert [closed.export(each) for each in ("punches", "history")] == before


def test_a_paid_day_that_new_settings_doubt_is_not_paid_again(closed):
    closed.set(DAYKEEPER_LONG_DAY_MINUTES=600)
    closed.run("run gap-fill")
    closed.load("decisions", DECISION)
    assert owed(closed) == "0,0"


def test_a_pending_day_that_new_settings_settle_is_still_paid_when_decided(june):
    punch(june, "E1", "03 07:00 in", "03 20:00 out")
    june.run("close 2026-06")
    june.set(DAYKEEPER_LONG_DAY_MINUTES=900)
    assert owed(june) == "0,0"
    june.load("decisions", DECISION)
    assert owed(june) == "1,0"


def test_rules_that_change_while_days_are_reopened_owe_nothing_after_the_undo(closed, monkeypatch):
    closed.run("reopen 2026-06")
    new_rules(monkeypatch, 45)
    closed.run("run gap-fill")
    closed.run("undo last")
    assert (closed.export("adjustments"), owed(closed)) == ([], "0,0")


def test_nor_does_input_between_two_closings_whose_days_were_converted(june, monkeypatch):
    june.run("close 2026-06-02")
    punch(june, "E1", "03 09:00 in", "03 20:00 out")
    june.run("close 2026-06")
    june.sql(tables.versions.update().values(entry=0))  # as the upgrade leaves them
    monkeypatch.setattr(chunk, "row_of", longer)
    new_rules(monkeypatch, 0)
    june.run("reopen 2026-06")
    june.run("undo last")
    assert june.export("adjustments") == []


BY_SQL = {
    "INSERT INTO punches (employee, time) VALUES ('E1', '2026-06-04 13:35:00')": "0,35",
    'INSERT INTO decisions (employee, date, status, "by") '
    "VALUES ('E1', '2026-06-04', 'present', 'hr')": "0,0",
    'INSERT INTO policies (name, "from", daily_overtime_minutes) '
    "VALUES ('default', '2026-06-04', '490')": "0,25",
}


@pytest.mark.parametrize(("statement", "due"), BY_SQL.items(), ids=["punch", "decision", "policy"])
def test_new_settings_add_nothing_to_what_plain_sql_brings_with_them(june, statement, due):
    """By the new setting, the punches around the break would be repeats."""
    june.load("policies", "name,daily_overtime_minutes\ndefault,515")
    punch(june, "E1", "04 09:00", "04 13:00", "04 13:25", "04 18:30")
    june.run("close 2026-06")
    june.set(DAYKEEPER_REPEAT_MINUTES=30)
    if "punches" in statement:
        june.sql("DELETE FROM punches WHERE time > '2026-06-04 12:00:00'")
    june.sql(statement)
    assert owed(june) == due


def test_clearing_a_decision_pays_a_day_that_earlier_rules_closed_as_contradicted(
    june, monkeypatch
):
    june.load("leaves", "employee,from,to,type,status\nE1,2026-06-02,2026-06-02,Sick,approved")
    with monkeypatch.context() as as_in_0_3:
        as_in_0_3.setattr(ladder, "_was_granted_since", lambda *_: False)
        june.run("close 2026-06")
    assert june.export("attendance --employee E1", "doubt")[1] == "contradicted"
    new_rules(monkeypatch, 0)
    assert owed(june) == "0,0"
    june.load("decisions", "employee,date,status,by\nE1,2026-06-02,clear,hr@example.com")
    assert owed(june) == "1,0"
    june.run("undo last")
    assert owed(june) == "0,0"


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE policies SET daily_overtime_minutes = '480'",
        "DELETE FROM policies",
        "UPDATE locations SET weekend = 'Sun'",
        "UPDATE shifts SET start = '08:00:00'",
    ],
)
def test_an_undated_edit_by_plain_sql_owes_nothing(closed, edit):
    closed.sql(edit)
    assert (closed.export("adjustments"), owed(closed)) == ([], "0,0")
    closed.load("leaves", "employee,from,to,type,status\nE1,2026-06-04,2026-06-04,Sick,approved")
    assert owed(closed) == "1,0"


def test_nor_does_one_that_comes_while_chunks_are_on_the_queue(closed):
    stays_later(closed)
    queued = backfill.start(closed.app, ALWAYS, None)
    closed.sql("UPDATE policies SET daily_overtime_minutes = '480'")
    closed.app.database.write(backfill.run_chunk, backfill.Chunk(queued.id, 0), closed.app)
    assert owed(closed) == "0,30"


def test_a_dated_row_by_plain_sql_gives_arrears(closed):
    columns = 'name, "from", daily_overtime_minutes'
    closed.sql(f"INSERT INTO policies ({columns}) VALUES ('default', '2026-06-01', '480')")
    assert owed(closed) == "0,120"


def test_a_table_that_is_emptied_and_filled_again_owes_nothing(closed):
    if closed.app.database.engine.dialect.name != "postgresql":
        pytest.skip("Needs PostgreSQL.")
    punches = closed.run("export punches")
    closed.sql("TRUNCATE punches")
    assert closed.export("adjustments", "date") == ["2026-06-01", "2026-06-03"]
    closed.load("punches", punches)
    assert (closed.export("adjustments"), owed(closed)) == ([], "0,0")
