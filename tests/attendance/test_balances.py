"""Allowances and leave credits, by each way in."""

import pytest

from tests.support.people import office, punch


@pytest.fixture(autouse=True)
def people(site):
    site.at("2026-08-10T12:00+05:30")
    office(site, "a", "b")
    site.load("allowances", "type,from,days,carry_over\nCasual,2026-07-01,12,0\nSick,2026-07-01,6,")


def balances(site, options=""):
    return site.export(f"balances {options}", "employee type balance")


@pytest.mark.parametrize(
    "report",
    [
        "employee,type,days\na,Casual,4.5\nb,casual,-1\nb,Sick,2",
        """
        Leave Type,Employee,Employee Name,Opening Balance,Leave(s) Taken,Closing Balance
        Casual Leave,a,Name a,12,7.5,4.5
        Casual Leave,b,Name b,12,13,-1.0
        Sick Leave,b,Name b,6,4,2
        """,
        """
        Leave balance report
        Emp Code;Name;Department;CL;Sick Leave Balance;Total
        a;Name a;Sales;4,5;-;4,5
        b;Name b;Sales;1-;2 days;1
        """,
    ],
)
def test_opening_balances_load_as_other_systems_export_them(site, report):
    assert "--fill" in site.refusal("import leave_credits", site.file(report))
    site.load("leave_credits", report, "--fill", "date=2026-06-30")
    assert balances(site) == ["a,Casual,4.5", "a,Sick,0", "b,Casual,-1", "b,Sick,2"]
    assert "3 unchanged" in site.load("leave_credits", site.run("export leave_credits"))
    site.run("undo last")
    assert site.export("leave_credits") == []


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,Casual,2026-06-29,1,", "begins on 2026-07-01"),
        ("a,Casual,2026-07-02,1,2026-07-01", "before the days are credited"),
        ("a,Casual,2026-07-02,-1,2026-09-01", "cannot expire"),
        ("a,Casual,2026-07-02,8:00,", "not a number of days"),
        ("z,Casual,2026-07-02,1,", "no employee 'z'"),
    ],
)
def test_a_credit_that_could_not_count_is_refused(site, row, cause):
    assert cause in site.refusal(
        "import leave_credits", site.file(f"employee,type,date,days,expires\n{row}")
    )


def test_a_policy_has_its_own_allowance_and_a_later_row_keeps_what_it_leaves_out(site):
    site.load("policies", "name\nPlant")
    site.load("employees", "id,policy,from\nb,Plant,2026-10-01")
    site.load(
        "allowances",
        "type,policy,from,days\ncasual leave,,2027-01-01,10\nEarned,plant,2026-01-01,20",
    )
    assert balances(site, "--to 2026-12-31 --employee b") == [
        "b,Casual,0",
        "b,Earned,5",
        "b,Sick,0",
    ]
    assert balances(site, "--to 2028-01-01 --employee a") == ["a,Casual,10", "a,Sick,12"]
    assert "4 unchanged" in site.load("allowances", site.run("export allowances"))
    site.run("undo last")
    site.load("allowances", "type,from\nSick,2026-07-01", "--remove")
    assert balances(site, "--to 2028-01-01 --employee a") == ["a,Casual,12"]


def test_http_and_plain_sql_count_at_once(site):
    row = {"employee": "a", "type": "Sick", "date": "2026-07-01", "days": 3}
    assert site.http("POST", "/api/imports/leave_credits", [row]).status_code == 200
    site.sql(
        'INSERT INTO allowances (type, "from", days, accrual) '
        "VALUES ('Annual', '2026-07-01', 10, 'monthly')"
    )
    site.sql(
        'INSERT INTO leave_credits (employee, type, "date", days) '
        "VALUES ('a', 'SICK', '2026-08-01', 1)"
    )
    assert site.http("GET", "/api/exports/balances?employee=a").text.split()[1:] == [
        "a,Annual,1.67,0,0,1.67,0",
        "a,Casual,0,0,0,0,0",
        "a,Sick,4,0,0,4,0",
    ]


def test_only_approved_work_on_a_day_off_earns_time_off_even_once_it_is_closed(site):
    site.load(
        "policies", "name,rest_day_work,time_off_days,approve_overtime\ndefault,time off,60,yes"
    )
    punch(site, "a", "06 09:00 in", "06 16:00 out")
    assert "a,Comp Off,1" not in balances(site, "--to 2026-07-01")
    site.run("close 2026-06")
    punch(site, "a", "13 09:00 in", "13 16:00 out")
    site.load("overtime", "employee,date,minutes\na,2026-06-06,420\na,2026-06-13,240")
    assert site.export("leave_register --employee a", "date event days balance") == [
        "2026-06-06,earned,1,1",
        "2026-06-13,earned,0.5,1.5",
        "2026-08-06,expired,-1,0.5",
    ]


@pytest.mark.parametrize("columns", [("Balance (hours)", "16"), ("Balance,Unit", "16,Hours")])
def test_a_balance_in_hours_is_never_taken_for_days(site, columns):
    file = site.file("employee,type,date,{}\na,Sick,2026-07-01,{}".format(*columns))
    assert "in hours" in site.refusal("import leave_credits", file)


def test_an_allowance_of_work_is_refused(site):
    file = site.file("type,from,days\nWFH,2026-01-01,20")
    assert "is work" in site.refusal("import allowances", file)


def test_leave_counts_once_whether_it_is_before_the_epoch_stored_or_to_come(site):
    site.set(DAYKEEPER_EPOCH="2026-08-05")
    site.load("leaves", "employee,from,to,type,status\na,2026-08-03,2026-08-12,Sick,approved")
    assert site.export("balances --employee a", "type taken booked")[1] == "Sick,6,2"
