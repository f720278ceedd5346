"""Types of leave, approvals and layouts, through files, plain SQL and closings."""

import pytest

from tests.support.people import punch

JULY = "payroll --from 2026-07-01 --to 2026-07-01 --employee E1"
ASKS = "name,daily_overtime_minutes,weekly_overtime_minutes,approve_overtime\ndefault,shift,{},true"
APPROVAL = "employee,date,minutes\nE1,2026-06-03,{}"
LAYOUT = """
    name,header,value,text
    Bureau,Code,,=X7
    Bureau,No,employee,
    Bureau,Lost,unpaid_days+arrears_unpaid_days,
    Bureau,Plain,worked_hours - overtime_hours,
    Bureau,Sick,leave: sick-leave,
"""


def leave(site, type_, first=3, last=3):
    site.load(
        "leaves",
        f"employee,from,to,type,status\nE1,2026-06-{first:02},2026-06-{last:02},{type_},approved",
    )


def pay(site, columns, first=3, last=3):
    days = f"--from 2026-06-{first:02} --to 2026-06-{last:02}"
    return site.export(f"pay {days} --employee E1", columns)


def overtime(site):
    return pay(site, "overtime_minutes pending_overtime_minutes")[0]


def test_the_answer_to_an_unknown_type_pays_days_that_closed_while_they_waited(june):
    leave(june, "Special Grant")
    june.run("close 2026-06")
    june.load("leave_types", "name,paid\nspecial-grant,yes")
    assert june.export(JULY, "arrears_paid_days arrears_pending_days") == ["1,-1"]
    assert "Closed days stay" in june.load("leave_types", "name,paid\nSpecial Grant,0")
    assert june.export(JULY, "arrears_paid_days") == ["1"]
    june.load("leave_types", "name,from,paid\nSpecial Grant,2026-06-01,0.5")
    assert june.export(JULY, "arrears_paid_days") == ["0.5"]


@pytest.mark.parametrize("spelt", ["Sick Leave", "SL"])
def test_a_type_pays_alike_in_every_spelling_that_shares_its_balance(june, spelt):
    june.load("leave_types", "name,paid\nSick,0.5")
    leave(june, spelt)
    assert pay(june, "paid_days") == ["0.5"]


def test_two_spellings_of_unpaid_leave_make_one_long_leave(june):
    leave(june, "LOP", 1, 5)
    leave(june, "Loss of Pay", 6, 9)
    assert pay(june, "paid_days", 6, 7) == ["0", "0"]


def test_a_first_row_for_a_usual_type_moves_no_closed_day(june):
    leave(june, "Sick")
    june.run("close 2026-06")
    june.load("leave_types", "name,paid\nSick,0")
    assert june.export("adjustments") == []


def test_a_type_by_plain_sql_heals_and_one_by_file_undoes(june):
    leave(june, "Study")
    june.load("leave_types", "name,counts_as\nStudy,duty")
    assert pay(june, "paid_days worked_days") == ["1,1"]
    june.run("undo last")
    assert pay(june, "pending_days") == ["1"]
    june.sql("INSERT INTO leave_types (name, paid) VALUES ('STUDY', 0.5)")
    assert pay(june, "paid_days") == ["0.5"]


def test_leave_that_grows_to_a_week_takes_its_days_off(june):
    leave(june, "LOP", 7, 12)
    assert pay(june, "paid_days", 7, 7) == ["1"]
    leave(june, "LOP", 13, 13)
    assert pay(june, "paid_days", 7, 7) == ["0"]


def test_a_sandwich_across_a_closing_gives_arrears(june):
    june.load("policies", "name,days_off\ndefault,sandwich")
    leave(june, "LOP", 5, 5)
    june.run("close 2026-06-07")
    leave(june, "LOP", 8, 8)
    assert june.export("arrears", "employee unpaid_days") == ["E1,2"]


def test_a_decision_with_a_type_makes_a_leave(june):
    text = (
        "employee,date,status,leave_type,by\nE1,2026-06-01,leave,LOP,hr\nE1,2026-06-02,leave,OD,hr"
    )
    june.load("decisions", text)
    assert june.export("leaves", "from type") == ["2026-06-01,LOP", "2026-06-02,OD"]
    assert pay(june, "unpaid_days worked_days", 1, 2) == ["1,0", "0,1"]


def test_an_approval_covers_only_what_was_there_to_see(june):
    june.load("policies", ASKS.format(""))
    punch(june, "E1", "03 09:00 in", "03 19:00 out")
    june.load("overtime", APPROVAL.format(40))
    assert overtime(june) == "40,0"
    punch(june, "E1", "03 20:00 in", "03 20:30 out")
    june.load("overtime", APPROVAL.format(40))
    assert overtime(june) == "40,30"
    assert "40 are approved, 20 refused and 30 wait" in june.run("explain E1 2026-06-03")
    june.sql("UPDATE overtime SET minutes = 90")
    assert overtime(june) == "90,0"
    june.load("overtime", APPROVAL.format(90), "--remove")
    assert overtime(june) == "0,90"


def test_a_decision_approves_the_weeks_overtime_only_as_it_then_was(june):
    june.load("policies", ASKS.format(1000))
    punch(june, "E1", "03 09:00 in")
    june.load("decisions", "employee,date,status,last_out,by\nE1,2026-06-03,present,18:00,hr")
    assert overtime(june) == "80,0"
    june.load("decisions", "employee,date,status,worked_minutes,by\nE1,2026-06-02,present,300,hr")
    assert overtime(june) == "80,300"


def test_overtime_that_is_approved_after_its_closing_is_arrears(june):
    june.load("policies", ASKS.format(""))
    punch(june, "E1", "03 09:00 in", "03 19:00 out")
    june.run("close 2026-06")
    june.load("overtime", APPROVAL.format(60))
    assert june.export(JULY, "arrears_overtime_minutes arrears_pending_overtime_minutes") == [
        "60,-60"
    ]


def test_explain_says_what_contradicts_a_supplied_time(june):
    punch(june, "E1", "03 09:00 in")
    june.load("decisions", "employee,date,status,last_out,by\nE1,2026-06-03,present,17:00,hr")
    punch(june, "E1", "03 12:00 out")
    said = "for 8 h 00 min. Since then, the punches give 3 h 00 min."
    assert said in june.run("explain E1 2026-06-03")


def test_a_layout_gives_payroll_its_file_in_order(june):
    june.load("policies", "name,daily_overtime_minutes\ndefault,500")
    leave(june, "Sick Leave")
    june.load("layouts", LAYOUT)
    june.load("layouts", "name,header,value\nbureau,Nights,shift: Night")
    asked = "payroll --from 2026-06-01 --to 2026-06-03 --employee E1 --layout bureau"
    expected = "Code,No,Lost,Plain,Sick,Nights\n'=X7,E1,1,8.33,1,0\n"
    assert june.run(f"export {asked}") == expected
    query = "from=2026-06-01&to=2026-06-03&employee=E1&layout=Bureau"
    assert june.http("GET", f"/api/exports/payroll?{query}").text.endswith(expected)
    assert "6 unchanged" in june.load("layouts", june.run("export layouts"))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("paid_dayz,", "if paid_days is meant"),
        ("paid_days + overtime_hours,", "only days"),
        ("name + paid_days,", "only days"),
        ("name,X", "not both"),
    ],
)
def test_a_bad_column_is_refused(june, cells, cause):
    file = june.file(f"name,header,value,text\nBureau,A,{cells}")
    assert cause in june.refusal("import layouts", file)


def test_an_unknown_layout_takes_no_closing(june):
    june.run("close 2026-06")
    assert "no layout" in june.refusal("export payroll --closing last --layout Nope")
    june.run("reopen 2026-06")


def test_a_decision_never_drops_its_type_of_leave_in_silence(june):
    leave(june, "Sick")
    decided = "employee,date,status,by,leave_type\nE1,2026-06-03,leave,hr,{}"
    assert "has Sick leave" in june.refusal("import decisions", june.file(decided.format("LOP")))
    june.load("decisions", decided.format("SL"))
    assert pay(june, "paid_days") == ["1"]
