"""Pay groups, and closings as records."""

from datetime import date

import pytest

from shared.core.spans import Span
from shared.pay import month_end
from shared.people.pay_groups import Period
from tests.support.people import punch

LEAVE = "employee,from,to,type,status\n{0},2026-06-{1},2026-06-{1},Sick,approved"


@pytest.fixture
def plant(june):
    june.load("pay_groups", "name,period\nPlant,Month to 25th")
    june.load("employees", "id,pay_group\nE2,plant")
    return june


def closings(site):
    return site.export("closings", "group from to state")


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("month", "2026-03-01", "2026-03-31"),
        ("month to 25", "2026-02-26", "2026-03-25"),
        ("month to 30", "2026-03-01", "2026-03-30"),
        ("week to Sun", "2026-02-23", "2026-03-29"),
        ("2 weeks to 2027-03-07", "2026-02-23", "2026-03-22"),
    ],
)
def test_a_month_stands_for_the_periods_that_end_in_it(text, first, last):
    period = Period.parse(text)
    assert tuple(map(str, period.meant_by(Span.month("2026-03")))) == (first, last)
    assert str(period) == text


@pytest.mark.parametrize("text", ["month to 32", "week", "week to S", "2 weeks to Sun", "year"])
def test_a_period_that_is_none_is_refused(site, text):
    assert "period" in site.refusal("import pay_groups", site.file(f"name,period\nA,{text}"))


def test_a_group_must_exist_and_stays_while_it_is_used(plant):
    assert "no pay group" in plant.refusal("import employees", plant.file("id,pay_group\nE1,X"))
    assert "still name it" in plant.refusal("import pay_groups --remove", plant.file("name\nPlant"))
    assert "There is default, Plant" in plant.refusal("close 2026-06 --group X")


def test_each_group_closes_and_reopens_by_its_own_calendar(plant):
    plant.run("close 2026-06")
    both = ["Plant,2026-06-01,2026-06-25", "default,2026-06-01,2026-06-30"]
    assert closings(plant) == [f"{each},closed" for each in both]
    assert plant.export("payroll --closing last", "employee days") == ["E1,30", "E2,25"]
    plant.at("2026-08-03T12:00+05:30")
    plant.run("close 2026-07 --group Plant")
    assert "from 2026-06-26 through 2026-07-25" in plant.run("reopen 2026-07 --group Plant")
    assert plant.export("closings", "state") == ["taken", "taken", "reopened"]
    plant.run("report 2026-07 --group Plant --output plant.html")
    assert "26 Jun 2026 to 25 Jul 2026" in (plant.folder / "plant.html").read_text("utf-8")


def test_late_marks_count_within_the_pay_month_that_a_day_was_closed_by(plant):
    plant.load("policies", "name,late_marks_per_half_day\ndefault,2")
    for who in ("E1", "E2"):
        punch(plant, who, "25 09:30 in", "25 18:00 out", "26 09:30 in", "26 18:00 out")
    assert plant.export("payroll --from 2026-06-26 --to 2026-06-26", "paid_days") == ["0.5", "1"]
    plant.run("close 2026-06-30")
    plant.load("employees", "id,pay_group\nE1,Plant\nE2,default")
    plant.run("backfill")
    assert plant.export("adjustments") == []


def test_somebody_who_changes_group_is_paid_for_every_day_once(plant):
    plant.run("close 2026-06")
    plant.load("employees", "id,pay_group\nE2,")
    assert plant.export("payroll --group Plant --to 2026-06-25", "employee") == ["E2"]
    plant.at("2026-08-03T12:00+05:30")
    plant.run("close 2026-07")
    assert plant.export("payroll --closing last", "employee days") == ["E1,31", "E2,36"]
    assert "closed with default" in plant.refusal("reopen 2026-06 --group Plant --unpaid")


def test_a_closed_period_keeps_its_names_and_departments(june):
    june.run("close 2026-06")
    june.load("employees", "id,name,department\nE1,Other,Sales")
    for how in ("--closing last", "--from 2026-06-01 --to 2026-06-30"):
        assert june.export(f"payroll {how}", "name department closed")[0] == "Name E1,,true"


@pytest.mark.parametrize(
    "taking",
    ["export payroll --closing last", "export payroll --from 2026-06-30", "report 2026-06"],
)
def test_a_closing_that_payroll_has_taken_is_not_thawed_by_a_slip(june, taking):
    june.run("close 2026-06")
    june.run(taking)
    for command in ("reopen 2026-06-20", "undo last"):
        assert "as arrears. If nobody has been paid by them, give --unpaid" in june.refusal(command)
    assert june.http("POST", "/api/history/last/undo").status_code == 400
    assert june.http("POST", "/api/history/last/undo?unpaid=true").status_code == 200


def test_other_exports_take_nothing(june):
    june.run("close 2026-06")
    for each in ("payroll --from 2026-07-01", "attendance", "adjustments", "closings"):
        june.export(each)
    june.run("undo last")


def test_what_a_reopening_leaves_of_a_closing_goes_into_the_next(june):
    june.run("close 2026-06")
    june.run("reopen 2026-06-12")
    assert "no closing" in june.refusal("export payroll --closing last")
    assert month_end.standing(june.app).period == Span.month("2026-06")
    june.load("leaves", LEAVE.format("E1", "03"))
    june.run("close 2026-06")
    assert closings(june)[1] == "default,2026-06-01,2026-06-30,closed"
    assert june.export("payroll --closing last", "days arrears_paid_days")[0] == "30,1"


def test_an_odd_date_does_not_move_the_calendar(june):
    june.run("close 2026-06-15")
    assert month_end.standing(june.app).period == Span(date(2026, 6, 16), date(2026, 6, 30))


def test_a_closing_before_anybody_worked_is_refused(june):
    assert "Nobody has a day to close through 1900-01-31" in june.refusal("close 1900-01")
    assert closings(june) == []


def test_closing_says_who_differs_from_the_last_export(june):
    june.export("payroll --from 2026-06-01 --to 2026-06-30")
    assert "differ" not in june.run("close 2026-06 --dry-run")
    june.load("leaves", LEAVE.format("E2", "03"))
    june.load("employees", "id,name,location,joined\nE3,New,Kochi,2026-06-27")
    assert "export again: E2, E3." in june.run("close 2026-06")


@pytest.mark.parametrize("dates", ["", "--from 2026-06-01 --to 2026-07-31"])
def test_an_export_that_ran_past_the_closing_is_compared_as_far_as_that(june, dates):
    june.export(f"payroll {dates}")
    june.load("leaves", LEAVE.format("E2", "03"))
    june.load("leaves", "employee,from,to,type,status\nE1,2026-07-01,2026-07-01,Sick,approved")
    assert "export again: E2." in june.run("close 2026-06 --dry-run")
    june.export("payroll --from 2026-06-01 --to 2026-06-30")
    assert "differ" not in june.run("close 2026-06")


@pytest.mark.parametrize(("since", "moved"), [("", 0), ("2026-06-10", 6)])
def test_undoing_terms_reaches_closed_days_only_if_they_had_a_date(june, since, moved):
    june.at("2026-06-10T12:00+05:30")
    june.load("employees", f"id,weekend,from\nE1,Fri Sat Sun Mon,{since}")
    entry = june.export("history", "id")[-1]
    june.at("2026-07-04T12:00+05:30")
    june.run("close 2026-06")
    june.run(f"undo {entry}")
    assert len(june.export("adjustments")) == moved
    assert june.export("attendance --employee E1 --from 2026-07-03", "status")[0] == "absent"
    june.run(f"undo {june.export('history', 'id')[-1]}")
    assert june.export("adjustments") == []


def test_terms_with_no_date_are_redone_only_for_open_days(june):
    june.at("2026-06-10T12:00+05:30")
    june.load("employees", "id,weekend\nE1,Fri")
    june.run("undo last")
    entry = june.export("history", "id")[-1]
    june.at("2026-07-04T12:00+05:30")
    june.run("close 2026-06")
    assert "Closed days stay as they were" in june.run(f"undo {entry}")
    assert june.export("adjustments") == []
    assert june.export("attendance --employee E1 --from 2026-07-03", "status")[0] == "weekend"


@pytest.mark.parametrize(
    ("kind", "file"),
    [
        ("leave_types", "name,paid\nZork,1"),
        ("shifts", "name,start,end,from\nDay,08:00,18:00,\nDay,10:00,19:00,2026-08-01"),
    ],
    ids=["a type's first row", "beside a later date"],
)
def test_undoing_a_row_with_no_date_spares_what_was_closed_by_it(june, kind, file):
    june.load("leaves", "employee,from,to,type,status\nE1,2026-06-03,2026-06-03,Zork,approved")
    june.load(kind, file)
    entry = june.export("history", "id")[-1]
    june.run("close 2026-06")
    june.run(f"undo {entry}")
    assert june.export("adjustments") == []


def test_closing_counts_the_closed_days_that_wait(june):
    june.run("close 2026-06-02")
    assert "closed earlier that wait for a decision: 2." in june.run("close 2026-06-03 --dry-run")
    punch(june, "E1", "01 19:00 in")
    assert "closed earlier that wait for a decision: 3." in june.run("close 2026-06-03 --dry-run")


@pytest.mark.parametrize("at_once", [1, 200])
def test_arrears_are_split_by_the_month_that_they_come_from(june, monkeypatch, at_once):
    monkeypatch.setattr("shared.pay.arrears._PEOPLE_AT_ONCE", at_once)
    june.run("close 2026-06")
    june.load("decisions", "employee,date,status,by\nE1,2026-06-03,absent,hr")
    june.at("2026-08-03T12:00+05:30")
    june.run("close 2026-07")
    june.load("leaves", LEAVE.format("E1", "04"))
    columns = "month settled_in paid_days unpaid_days pending_days"
    assert june.export("arrears", columns) == ["2026-06,2026-07-31,0,1,-1", "2026-06,,1,0,-1"]
    assert june.export("payroll --closing last", "arrears_unpaid_days")[0] == "1"


def test_the_night_keeps_arrears_up_to_date(june, statements):
    june.run("close 2026-06")
    june.load("leaves", LEAVE.format("E1", "03"))
    june.run("run gap-fill")
    statements.clear()
    assert june.export("arrears", "paid_days") == ["1"]
    assert not [each for each in statements if each.startswith(("INSERT", "UPDATE", "DELETE"))]


def test_somebody_who_was_never_healed_does_not_join_another_groups_closing(plant):
    plant.run("close 2026-06 --group default")
    plant.load("employees", "id,pay_group\nE2,")
    assert plant.export("payroll --to 2026-06-30", "employee days") == ["E1,30", "E2,30"]


def test_a_leaver_closes_through_their_last_day_while_the_month_runs(june):
    june.load("employees", "id,left\nE2,2026-06-05")
    june.at("2026-06-10T12:00+05:30")
    assert "still open" in june.refusal("close 2026-06 --employee E1")
    assert "Closed through 2026-06-05" in june.run("close 2026-06 --employee E2")
