"""What a type of leave is, and what it makes of a day."""

from datetime import date, timedelta

import pytest

from shared.core.spans import ALWAYS, Timeline
from shared.core.vocabulary import CountsAs, DaysOff
from shared.leave.rules import PAID, UNPAID, LeaveType, LeaveTypes, by_day, usual
from shared.people.rules import Policy, leave_types
from tests.support.days import DAY, day, decision, leave, paid, row, told

DUTY, REMOTE = LeaveType(1, CountsAs.DUTY), LeaveType(1, CountsAs.REMOTE)
NAMES = {
    UNPAID: "Loss of Pay (LOP)|Unpaid Sick Leave|No Pay Leave|Sick nil pay|L.O.P.|LWP|LWOP|"
    "Leave - Unpaid|UnpaidSickLeave|LoP|UNPAIDLEAVE|LEAVEWITHOUTPAY|Sick without wages|"
    "LossOfPay|Un-paid|Leave w/o pay|Non-paid|unpaid_leave|Half day unpaid|Maternity without pay",
    LeaveType(0.5): "Half Pay Leave|Sick (half-pay)|HPL|Sick 1/2 pay|Sick ½ pay",
    PAID: "Annual|CL|Sick Leave (SL)|Earned leave|Maternity|Paid Time Off|Comp Off|Jury duty",
    DUTY: "On Duty|OD|Business trip|Duty",
    REMOTE: "Work From Home|WFH|Home office|Work at home|Working remotely",
    None: "Special Grant|Study|Sick 50%|Sick quarter pay|Extended maternity|Injury on duty|"
    "Slope|Personal",
}


@pytest.mark.parametrize(("meant", "names"), NAMES.items())
def test_a_usual_name_needs_no_row(meant, names):
    assert {name for name in names.split("|") if usual(name) != meant} == set()


def test_a_policy_comes_before_a_row_and_a_row_before_the_name():
    known = LeaveTypes({"sick": Timeline([(None, None), (DAY, LeaveType(0.5))])})
    assert [known.of("Sick-Leave", DAY + timedelta(n)).paid for n in (-1, 0)] == [1, 0.5]
    assert known.of("Sick Leave", DAY, Policy(unpaid_leave=leave_types("sick leave"))) == UNPAID


@pytest.mark.parametrize(
    ("punches", "leaves", "expected", "pays"),
    [
        ("", [leave("No Pay Leave")], "leave 1.0 0 False None", 0),
        ("", [leave("Half Pay")], "leave 1.0 0 False None", 0.5),
        ("", [leave("HPL", half="first"), leave(half="second")], "leave 1.0 0 False None", 0.75),
        ("", [leave("Special")], "leave 1.0 0 False leave_type", 0),
        ("", [leave("Special", "applied")], "leave 1.0 0 False leave_applied", 0),
        ("", [leave("On duty")], "present 0.0 None False None", 1),
        ("", [leave("WFH")], "present 0.0 None True None", 1),
        ("", [leave("WFH", "applied")], "present 0.0 None True leave_applied", 0),
        ("09:00 in", [leave("On duty")], "present 0.0 None False None", 1),
        ("11:00 in, 12:00 out", [leave("On duty")], "present 0.0 60 False None", 1),
        ("09:00 in, 17:00 out", [leave("WFH")], "present 0.0 480 False None", 1),
        ("09:00 in, 12:00 out, 17:00 out", [leave("OD")], "present 0.0 None False None", 1),
        ("09:00 in timer, 23:00 out timer", [leave("WFH")], "present 0.0 840 True long", 0),
        ("", [leave("OD", half="first")], "absent 0.0 0 False no_punches", 0),
        ("13:00 in, 17:00 out", [leave("OD", half="first")], "present 0.0 240 False None", 1),
        ("", [leave("OD", half="first"), leave("LOP", half="second")], "present 0.5 None", 0.5),
        ("", [leave("Special", hours=1)], "absent 0.0 0 False no_punches", 0),
    ],
)
def test_a_type_says_what_the_day_is_and_pays(punches, leaves, expected, pays):
    terms = {"leaves": leaves, "policy": {"full_day_minutes": 420}}
    names = "status leave_days worked_minutes remote doubt"
    assert told(row(punches, **terms), names).startswith(expected)
    assert paid(punches, **terms).get("paid_days", 0) == pays


def test_a_timer_that_runs_on_a_remote_day_keeps_it_open():
    assert row("09:00 in timer", leaves=[leave("WFH")], now="12:00").status == "open"


def test_half_a_day_of_duty_is_paid_whatever_the_other_half_was():
    found = paid(leaves=[leave("OD", half="first")], decided=decision("absent"))
    assert (found["paid_days"], found["worked_days"]) == (0.5, 0.5)
    assert row(leaves=[leave("OD", half="first")], holiday="half").status == "present"


def test_no_decision_says_what_an_unknown_type_pays():
    assert row(leaves=[leave("Special")], decided=decision("leave")).doubt == "leave_type"


def test_only_granted_remote_leave_allows_the_timer():
    kinds = leave("WFH"), leave("WFH", "applied"), leave("On duty")
    assert [day(leaves=[each]).may_work_remotely for each in kinds] == [True, False, False]


@pytest.mark.parametrize(
    ("punches", "status", "expected"),
    [
        ("10:00 in, 17:00 out", "approved", (1, 0)),
        ("10:10 in, 17:10 out", "approved", (1, 0)),
        ("10:11 in, 17:11 out", "approved", (1, 1)),
        ("09:00 in, 16:00 out", "approved", (1, 0)),
        ("09:30 in, 16:30 out", "approved", (1, 0)),
        ("09:45 in, 16:30 out", "approved", (0.5, 1)),
        ("09:00 in, 13:00 out", "approved", (0.5, 1)),
        ("10:00 in, 17:00 out", "applied", (0.5, 1)),
    ],
)
def test_a_permission_takes_no_half_day_and_excuses_its_length(punches, status, expected):
    policy = {"full_day_minutes": 480, "early_marks": True}
    found = paid(punches, leaves=[leave("Unpaid", status, hours=1)], policy=policy)
    assert (found["paid_days"], found.get("late_marks", 0)) == expected


def lasting(days, type_="LOP", first=DAY, **more):
    return leave(type_, first=first, last=first + timedelta(days - 1), **more)


@pytest.mark.parametrize(
    ("leaves", "pays"),
    [
        ([lasting(7)], 0),
        ([lasting(6)], 1),
        ([lasting(3), lasting(4, first=date(2026, 5, 29))], 0),
        ([lasting(3), lasting(4, "Sick", first=date(2026, 5, 29))], 1),
        ([lasting(7, "Annual")], 1),
        ([lasting(7, "Half pay")], 1),
        ([lasting(7, status="applied")], 1),
        ([lasting(7, half="first")], 1),
        ([lasting(9), lasting(2, "LWP")], 1),
    ],
)
def test_a_day_off_within_a_week_of_unpaid_leave_is_unpaid(leaves, pays):
    assert paid(leaves=leaves, off=True).get("paid_days", 0) == pays


def test_a_long_leave_is_long_to_its_last_day():
    assert [each.is_long for each in by_day([lasting(7)], ALWAYS).values()] == [True] * 7


def test_half_a_holiday_is_unpaid_where_a_whole_one_is_unless_the_day_is_worked():
    week = [leave("LOP", last=DAY + timedelta(6))]
    daily = {"holiday": "half", "policy": {"days_off": DaysOff.WORKED}}
    assert paid(leaves=[leave("LOP")], holiday="half")["unpaid_days"] == 0.5
    assert paid(leaves=week, holiday="half")["unpaid_days"] == 1
    assert paid(decided=decision("absent"), **daily)["unpaid_days"] == 1
    assert paid("09:00 in, 13:00 out", **daily)["paid_days"] == 1
