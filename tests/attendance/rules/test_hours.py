import pytest

from shared.attendance.rules.day import arithmetic, finished_at
from shared.people.rules import Policy
from tests.support.days import at, day, decision, person, row, told

LUNCH = "09:00 in, 13:00 out, 13:30 in, 17:00 out"
ODD = "09:00 in, 13:00 out, 17:00 out"
ASSUMED = {"break_minutes": 60, "break_after_minutes": 360}
APPROVAL = {"daily_overtime_minutes": "shift", "approve_overtime": True}


@pytest.mark.parametrize(
    ("punches", "policy", "expected"),
    [
        (LUNCH, None, "450 None"),
        (LUNCH, ASSUMED, "420 None"),
        ("09:00 in, 12:00 out, 13:30 in, 17:00 out", ASSUMED, "390 None"),
        ("09:00 in, 15:00 out", ASSUMED, "360 None"),
        ("09:00 in, 15:01 out", ASSUMED, "301 None"),
        ("09:00 in, 09:30 out", {"break_minutes": 60}, "0 short"),
        (LUNCH, {"paid_break_minutes": 30}, "480 None"),
        (LUNCH, {"paid_break_minutes": 29}, "450 None"),
        (LUNCH, ASSUMED | {"paid_break_minutes": 30}, "420 None"),
        ("09:00 in", ASSUMED, "None missing_out"),
        (ODD, ASSUMED, "420 None"),
        (ODD, {"paid_break_minutes": 1440}, "480 None"),
        (ODD, {"paid_break_minutes": 30}, "480 missing_punch"),
        (ODD, ASSUMED | {"break_after_minutes": 480}, "480 missing_punch"),
        ("09:00 in, 22:00 out", ASSUMED, "720 long"),
        ("08:00 in, 14:00 out, 17:00 in, 21:00 out", {"paid_break_minutes": 1440}, "780 long"),
        ("09:00 in, 17:00 out", APPROVAL, "480 None"),
        ("09:00 in, 17:01 out", APPROVAL, "481 None"),
        ("09:00 in, 17:29 out", APPROVAL | {"overtime_step_minutes": 30}, "509 None"),
        ("09:00 in, 18:00 out", APPROVAL | ASSUMED, "480 None"),
        ("09:00 in, 18:00 out", {"daily_overtime_minutes": 480}, "540 None"),
    ],
)
def test_the_policy_counts_breaks_and_overtime(punches, policy, expected):
    assert told(row(punches, policy=policy), "worked_minutes doubt") == expected


def test_work_on_a_day_off_is_not_overtime_to_approve():
    assert row("09:00 in, 18:00 out", policy=APPROVAL, off=True).doubt is None


@pytest.mark.parametrize(
    ("punches", "stated", "expected"),
    [
        ("09:40 in, 17:00 out", {"first_in": "09:00"}, "480 0 0"),
        ("09:00 in, 13:00 out, 13:30 in", {"last_out": "17:00"}, "450 0 0"),
        (LUNCH, {"last_out": "12:00"}, "180 0 300"),
        ("", {"first_in": "09:15", "last_out": "17:00"}, "465 15 0"),
        ("", {"first_in": "09:15"}, "None 15 None"),
        (LUNCH, {"first_in": "18:00"}, "None 540 None"),
        (LUNCH, {"first_in": "10:00", "worked_minutes": 400}, "400 60 0"),
        (LUNCH, {}, "450 0 0"),
        ("", {}, "0 None None"),
    ],
)
def test_minutes_and_lateness_follow_a_decisions_times(punches, stated, expected):
    found = row(punches, decided=decision(**stated))
    assert told(found, "worked_minutes late_minutes early_minutes") == expected


@pytest.mark.parametrize(
    ("shift", "first_in", "last_out", "expected"),
    [
        ("22:00-06:00", "22:00", "06:00", ("22:00", "+06:00")),
        ("22:00-06:00", "00:30", "06:00", ("+00:30", "+06:00")),
        ("22:00-06:00", "06:00", "14:00", ("06:00", "14:00")),
        ("08:00-08:00", "08:00", "08:10", ("08:00", "+08:10")),
        ("08:00-08:00", "07:50", "20:00", ("07:50", "20:00")),
        ("08:00-08:00", "08:00", "08:00", ("08:00", "+08:00")),
        (None, "20:00", "02:00", ("20:00", "+02:00")),
        (None, "08:00", "08:00", ("08:00", "+08:00")),
    ],
)
def test_a_decisions_times_take_the_dates_that_suit_the_shift(shift, first_in, last_out, expected):
    found = row(shift=shift, decided=decision(first_in=first_in, last_out=last_out))
    assert (found.first_in, found.last_out) == tuple(map(at, expected))


def test_times_of_another_shift_are_measured_against_that_one():
    stated = decision(first_in="14:10", last_out="22:00")
    found = row(shift="06:00-14:00", others=["14:00-22:00"], decided=stated)
    assert told(found, "shift late_minutes") == "14:00-22:00 10"


def test_a_decision_takes_the_policys_break_and_passes_on_what_pay_needs():
    stated = decision(first_in="09:00", last_out="17:00", remote=True, paid=0.5, excused=True)
    found = row(decided=stated, policy=ASSUMED, off=True)
    assert told(found, "worked_minutes remote paid excused rest_day") == "420 True 0.5 True True"


@pytest.mark.parametrize(
    ("punches", "terms", "when"),
    [
        ("09:00 in, 17:00 out", {}, "+00:00"),
        ("13:00 in, 22:30 out", {}, "+02:30"),
        ("", {"shift": "22:00-06:00"}, "+06:00"),
        ("", {"shift": "22:00-06:00", "off": True}, "+00:00"),
        ("22:00 in, +01:10 out", {"shift": "22:00-06:00"}, "+06:00"),
        ("22:00 in, +01:10 out", {"shift": "22:00-06:00", "off": True}, "+06:00"),
        ("12:00 in timer", {}, "+02:00"),
    ],
)
def test_a_day_may_be_closed_when_its_date_its_shift_and_its_punches_are_over(punches, terms, when):
    assert finished_at(person(**terms), day(punches, **terms)) == at(when)


def test_no_break_is_paid_unless_the_policy_says_so():
    periods = [(0, 3600), (3630, 7200)]
    paid = [arithmetic(periods, Policy(paid_break_minutes=most)).paid_breaks for most in (0, 1)]
    assert paid == [0, 30]


def test_an_assumed_break_takes_no_more_than_there_is():
    assert arithmetic([(0, 1800)], Policy(break_minutes=60)).minutes == 0


def test_a_swap_changes_no_expectation():
    swapped = row("18:00 in, 22:00 out", others=["18:00-22:00"])
    assert told(swapped, "shift shift_minutes doubt") == "18:00-22:00 480 short"
