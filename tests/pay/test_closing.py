"""`close`, the payroll export, and `explain`'s account of pay."""

import os
import signal
import subprocess
import sys
from datetime import date

import sqlalchemy as sa

from shared.attendance import days
from shared.db import tables
from shared.pay import explanation, month_end
from tests.support.people import punch
from tests.support.site import ROOT

# The real command, killed once it has written the pay and the settlements.
KILLED = """
import os, signal, sqlalchemy as sa
from shared.cli import daykeeper
@sa.event.listens_for(sa.Engine, "before_cursor_execute")
def die(connection, cursor, sql, *_):
    if sql.startswith("INSERT INTO closing_moves"):
        os.kill(os.getpid(), signal.SIGKILL)
daykeeper(["--now", "2026-08-03T12:00+05:30", "close", "2026-07"])
"""
LEAVE = "employee,from,to,type,status\n" + "\n".join(
    f"{who},2026-06-03,2026-06-03,Sick,approved" for who in ("E1", "E2")
)


def test_a_killed_closing_leaves_nothing_behind(june):
    june.run("close 2026-06")
    june.load("leaves", LEAVE)
    june.at("2026-08-03T12:00+05:30")
    days.fresh(june.app)
    before = june.snapshot()
    environment = os.environ | {"PYTHONPATH": f"{ROOT}{os.pathsep}{os.getenv('PYTHONPATH', '')}"}
    assert subprocess.call([sys.executable, "-c", KILLED], env=environment) == -signal.SIGKILL
    assert june.snapshot() == before
    assert "arrears in this closing: 2" in june.run("close 2026-07")


def test_an_import_that_lands_after_the_healing_is_frozen_whole(june, monkeypatch):
    fresh = days.fresh

    def then_import(*given):
        healed = fresh(*given)
        june.load("leaves", LEAVE)
        return healed

    with monkeypatch.context() as patch:
        patch.setattr(days, "fresh", then_import)
        june.run("close 2026-06")
    assert june.export("payroll --from 2026-06-03 --to 2026-06-03", "paid_days") == ["1", "1"]
    assert june.export("adjustments") == []


def test_beside_an_import_and_another_closing_everything_is_paid_once(june):
    commands = ["close 2026-06", f"import leaves {june.file(LEAVE)}", "close 2026-06"]
    for process in [june.fork(each) for each in commands]:
        output, _ = process.communicate()
        assert process.returncode == 0, output
    frozen = june.export("payroll --from 2026-06-03 --to 2026-06-03", "paid_days")
    owed = june.export("payroll --from 2026-07-01", "arrears_paid_days")
    assert (frozen, owed) in [(["1", "1"], ["0", "0"]), (["0", "0"], ["1", "1"])]
    assert june.export("history", "kind").count("close") == 1


def test_a_night_is_not_closed_at_its_break(june):
    june.load("rosters", "employee,date,shift\nE1,2026-06-30,Night")
    punch(june, "E1", "30 22:00 in", "2026-07-01 02:10 out")
    june.at("2026-07-01T02:20+05:30")
    assert "2026-06-30 is still open for E1" in june.refusal("close 2026-06")
    assert "still open" in str(month_end.standing(june.app, None, date(2026, 6, 30)).obstacle)
    june.at("2026-07-01T06:11+05:30")
    june.run("close 2026-06")


def test_a_dry_run_and_a_repeat_change_nothing(june):
    assert "Would close through 2026-06-30. Days newly frozen as pending: 42." in june.run(
        "close 2026-06 --dry-run"
    )
    assert "Nothing is closed" in june.run("reopen 2026-06")
    june.run("close 2026-06 --by Meera")
    assert "through 2026-06-30 already" in june.run("close 2026-05")
    assert june.export("history", "kind by")[-1] == "close,Meera"
    assert june.sql(sa.select(sa.func.count()).select_from(tables.closings)) == [(1,)]


def test_bad_data_stops_open_figures_but_not_frozen_ones(june):
    june.run("close 2026-06")
    june.sql(
        tables.assignments.update().where(tables.assignments.c.employee == "E2").values(shift="X")
    )
    for command in ("export payroll --from 2026-07-01", "export adjustments", "close 2026-07-01"):
        assert "cannot be worked out for E2" in june.refusal(command)
    assert len(june.export("payroll --to 2026-06-30")) == 2
    assert len(june.export("payroll --from 2026-07-01 --employee E1")) == 1


def test_payroll_is_in_natural_order_with_text_kept_as_text_on_its_route_too(june):
    june.load("employees", "id,name,location,joined,department\nE10,=1+1,Kochi,2026-06-01,@Ops")
    found = june.export("payroll --to 2026-06-30", "employee name department")
    assert found == ["E1,Name E1,", "E2,Name E2,", "E10,'=1+1,'@Ops"]
    answer = june.http("GET", "/api/exports/payroll?to=2026-06-30")
    assert answer.text.lstrip("\ufeff") == june.run("export payroll --to 2026-06-30")


def test_the_summary_heals_first(june):
    assert june.export("summary --to 2026-06-30", "employee present") == ["E1,1", "E2,0"]


def test_explain_shows_the_arithmetic_and_what_became_of_it(june):
    june.load("policies", "name,late_marks_per_half_day,daily_overtime_minutes\ndefault,1,480")
    punch(june, "E1", "03 09:30 in", "03 19:00 out")
    assert explanation.of(june.app, "E1", date(2026, 6, 3)).sections[-1].lines == [
        "The policy is default.",
        "A present day is paid.",
        "30 min late is over the grace of 10.",
        "It is late mark 1 of the month.",
        "One mark in every 1 takes half a day's pay, and this is it.",
        "Worked 570 min, less the daily limit of 480: 90 over.",
        "In all: 0.5 day paid, 0.5 day unpaid, 1 late mark, 570 min worked, 90 min of overtime, "
        "0.5 day worked, 1 day of shift: Day.",
    ]
    june.run("close 2026-06")
    june.load("policies", "name,from,grace_minutes\ndefault,2026-06-01,30")
    lines = explanation.of(june.app, "E1", date(2026, 6, 3)).sections[-1].lines
    assert "frozen as: 0.5 day paid" in lines[0]
    assert lines[-1].endswith(
        "has 2026-07-01: +0.5 day paid, -0.5 day unpaid, -1 late mark, +0.5 day worked."
    )


def test_a_closing_names_work_outside_employment_once(june):
    june.load("employees", "id,left\nE1,2026-06-10")
    punch(june, "E1", "10 22:00 in", "11 06:00 out")
    assert "not paid" not in june.run("close 2026-06 --dry-run")
    punch(june, "E1", "15 09:00 in", "15 18:00 out")
    assert "(E1) worked on 1 day, 2026-06-15, while not employed" in june.run("close 2026-06")
    june.at("2026-08-03T12:00+05:30")
    assert "not paid" not in june.run("close 2026-07")
