"""A decision covers what its decider saw or gave, and says only what they chose."""

import pytest

from shared.attendance.rules.day import Overtime
from shared.core.vocabulary import Doubt
from tests.support.days import at, decision, leave, paid, row, told

ARRIVED = {"saw": "incomplete", "saw_in": at("09:00")}
SUPPLIED = decision(last_out="17:00", saw_minutes=480, **ARRIVED)
AS_READ = decision(saw="present", saw_in=at("09:00"), saw_out=at("17:20"), saw_minutes=500)
CAPPED = decision(
    saw="present", worked_minutes=480, saw_in=at("09:00"), saw_out=at("21:00"), saw_minutes=480
)
NO_HOURS = decision(saw="absent", saw_minutes=0, saw_overtime=0)
EXCUSE = decision(saw="open", excused=True, saw_minutes=0, saw_overtime=0).after(None)
ASKS = {"daily_overtime_minutes": "shift", "approve_overtime": True}


@pytest.mark.parametrize(
    ("decided", "punches", "expected"),
    [
        (SUPPLIED, "09:00 in", "480 None"),
        (SUPPLIED, "09:00 in, 12:00 out", "480 contradicted"),
        (SUPPLIED, "09:00 in, 17:30 out", "480 None"),
        (SUPPLIED, "09:00 in, 17:31 out", "480 contradicted"),
        (SUPPLIED, "07:00 in", "600 contradicted"),
        (AS_READ, "09:00 in timer, 17:20 out timer", "500 None"),
        (AS_READ, "09:00 in timer, +01:50 out timer", "1010 contradicted"),
        (CAPPED, "09:00 in, 21:30 out", "480 None"),
        (CAPPED, "09:00 in, 21:31 out", "480 contradicted"),
        (CAPPED, "08:00 in, 21:00 out", "480 contradicted"),
        (decision(saw="absent", worked_minutes=480, saw_minutes=480), "09:00 in", "480 None"),
        (NO_HOURS, "09:00 in, 17:00 out", "480 None"),
        (NO_HOURS, "09:00 in", "None None"),
        (NO_HOURS, "09:00 in, 10:00 out", "60 contradicted"),
        (decision(saw="absent"), "09:00 in, 10:00 out", "60 None"),
        (EXCUSE, "10:30 in, 17:00 out", "390 None"),
        (EXCUSE, "10:30 in, 12:00 out", "90 short"),
        (EXCUSE, "10:30 in", "None missing_out"),
    ],
)
def test_later_punches_challenge_the_hours_that_were_decided(decided, punches, expected):
    assert told(row(punches, decided=decided), "worked_minutes doubt") == expected


@pytest.mark.parametrize("status", ["absent", "leave"])
@pytest.mark.parametrize(
    ("saw", "terms"), [("present", {"exempt": True}), ("weekend", {"off": True})]
)
def test_work_that_comes_later_is_never_set_aside_unseen(status, saw, terms):
    decided = decision(status, saw=saw, saw_minutes=0)
    assert row(decided=decided, **terms).doubt is None
    assert row("09:00 in, 17:00 out", decided=decided, **terms).doubt == "contradicted"


def test_leave_that_was_confirmed_and_then_cancelled_does_not_turn_into_paid_leave():
    confirmed = decision("leave", saw="leave", saw_minutes=0)
    assert paid(leaves=[leave("Unpaid")], decided=confirmed)["unpaid_days"] == 1
    assert told(row(decided=confirmed), "status doubt") == "leave contradicted"
    assert paid(decided=decision("leave", saw="absent", saw_minutes=0))["paid_days"] == 1


@pytest.mark.parametrize(
    ("out", "arrival", "expected"),
    [
        ("14:00", "09:00", "09:00-17:00 0"),
        ("21:00", "11:00", "09:00-17:00 120"),
        ("21:00", "11:01", "11:00-21:00 1"),
    ],
)
def test_a_supplied_arrival_near_the_scheduled_start_is_on_that_shift(out, arrival, expected):
    others = ("07:00-14:00", "11:00-21:00")
    found = row(f"{out} out", decided=decision(first_in=arrival), others=others)
    assert told(found, "shift late_minutes") == expected


def test_a_change_of_policy_contradicts_nothing():
    assert row("09:00 in, 17:20 out", decided=AS_READ, policy={"break_minutes": 60}).doubt is None


@pytest.mark.parametrize(
    ("seen", "type_", "expected"),
    [
        ({"saw": "absent"}, "Sick", "leave auto"),
        ({"saw": "absent"}, "On duty", "present auto"),
        ({"saw": "leave", "saw_doubt": Doubt.LEAVE_APPLIED}, "Sick", "leave auto"),
        ({"saw": "leave"}, "Sick", "absent approved"),
        ({"saw": "present", "saw_leave_days": 1}, "On duty", "absent approved"),
    ],
)
def test_leave_that_is_granted_later_takes_an_absent_day(seen, type_, expected):
    found = row(leaves=[leave(type_)], decided=decision("absent", **seen))
    assert told(found, "status approval") == expected


@pytest.mark.parametrize(("out", "doubt"), [("18:00", None), ("17:00", "contradicted")])
def test_given_minutes_are_compared_with_later_punches_after_the_break(out, doubt):
    given = decision(saw="absent", worked_minutes=480, saw_minutes=480)
    lunch = {"break_minutes": 60, "break_after_minutes": 360}
    assert row(f"09:00 in, {out} out", decided=given, policy=lunch).doubt == doubt


def test_an_excuse_and_the_rest_of_a_day_outlast_each_other():
    excuse = decision(saw="incomplete", excused=True)
    for both in (excuse.after(SUPPLIED), SUPPLIED.after(EXCUSE)):
        assert told(row("09:00 in", decided=both), "worked_minutes excused") == "480 True"
    assert not decision(excused=False).after(EXCUSE).excused
    assert not excuse.after(excuse.after(SUPPLIED)).gives_hours
    assert excuse.after(decision("absent")).is_excuse
    assert not decision(saw="absent", excused=True).after(None).is_excuse


@pytest.mark.parametrize(
    ("decided", "punches", "pays"),
    [
        (decision(last_out="15:00"), "09:00 in", 0.5),
        (decision(worked_minutes=300), "09:00 in", 0.5),
        (EXCUSE, "10:30 in, 17:00 out", 0.5),
        (NO_HOURS, "09:00 in, 15:00 out", 0.5),
        (decision(), "09:00 in, 15:00 out", 1),
    ],
)
def test_only_saying_present_to_the_hours_lifts_the_full_day(decided, punches, pays):
    assert paid(punches, decided=decided, policy={"full_day_minutes": 420})["paid_days"] == pays


@pytest.mark.parametrize(
    ("out", "shift", "waits"),
    [("15:48", "09:00-17:00", True), ("15:47", "09:00-17:00", False), ("16:00", None, True)],
)
def test_a_whole_shift_on_half_a_day_of_leave_waits(out, shift, waits):
    found = row(f"09:00 in, {out} out", leaves=[leave(half="second")], shift=shift)
    assert (found.doubt == "worked_on_leave") == waits


def test_a_whole_shift_waits_too_where_the_other_half_is_remote_work():
    halves = [leave("WFH", half="first"), leave("Unpaid", half="second")]
    assert row("09:00 in, 17:00 out", leaves=halves).doubt == "worked_on_leave"
    assert paid("09:00 in, 13:00 out", leaves=halves)["paid_days"] == 0.5
    worked = decision(saw_doubt=Doubt.WORKED_ON_LEAVE)
    assert paid("09:00 in, 17:00 out", leaves=halves, decided=worked)["paid_days"] == 1


@pytest.mark.parametrize(("minutes", "taken"), [(None, 0), (240, 0.5)])
def test_the_half_day_is_given_back_unless_the_hours_are_capped(minutes, taken):
    said = decision(worked_minutes=minutes, saw_doubt=Doubt.WORKED_ON_LEAVE)
    assert (
        row("09:00 in, 17:00 out", leaves=[leave(half="first")], decided=said).leave_days == taken
    )


@pytest.mark.parametrize(
    ("decided", "given", "expected"),
    [
        (None, None, (0, 120)),
        (None, Overtime(90, 120), (90, 0)),
        (None, Overtime(60, 0), (60, 60)),
        (None, Overtime(30, 100), (30, 20)),
        (None, Overtime(500, 0), (120, 0)),
        (None, Overtime(0, 120), (0, 0)),
        (None, Overtime(0), (0, 0)),
        (None, Overtime(60), (60, 60)),
        (decision(), None, (120, 0)),
        (decision(saw_overtime=100), None, (100, 20)),
        (NO_HOURS, None, (0, 120)),
        (EXCUSE, None, (0, 120)),
        (decision(saw_overtime=120), Overtime(0, 120), (0, 0)),
        (decision(saw_overtime=120), Overtime(60, 0), (120, 0)),
    ],
)
def test_the_day_is_paid_and_only_unseen_overtime_waits(decided, given, expected):
    found = paid("09:00 in, 19:00 out", policy=ASKS, decided=decided, overtime=given)
    assert (found.get("overtime_minutes", 0), found.get("pending_overtime_minutes", 0)) == expected
    assert found["paid_days"] == 1


@pytest.mark.parametrize(
    ("punches", "expected"),
    [
        ("", "absent no_punches"),
        ("09:00 in, 09:30 out", "holiday short"),
        ("09:00 in, 17:00 out", "holiday None"),
    ],
)
def test_a_shift_on_a_holiday_is_expected_where_the_policy_says_so(punches, expected):
    terms = {"holiday": "public", "policy": {"works_holidays": True}}
    assert told(row(punches, **terms), "status doubt") == expected
    assert row(exempt=True, **terms).status == row(shift=None, **terms).status == "holiday"


def test_an_expected_shift_on_a_holiday_needs_no_approval():
    found = paid("09:00 in, 18:00 out", holiday="public", policy=ASKS | {"works_holidays": True})
    assert (found["holiday_minutes"], found["pending_overtime_minutes"]) == (480, 60)


@pytest.mark.parametrize(
    ("punches", "seen", "expected"),
    [
        ("09:00 in", {**ARRIVED, "saw_minutes": 0}, "paid_days"),
        ("09:00 in, 13:10 out", {"saw": "present", "saw_minutes": 250, "paid": 0}, "paid_days"),
        ("09:00 in, 17:00 out", {**ARRIVED, "saw_minutes": 0}, "pending_days"),
        ("09:00 in, 17:00 out", {"saw": "absent"}, "pending_days"),
    ],
)
def test_later_leave_does_not_bring_back_punches_that_were_set_aside(punches, seen, expected):
    found = paid(punches, leaves=[leave("Sick")], decided=decision("absent", **seen))
    assert found[expected] == 1
    assert "worked_minutes" not in found


def test_half_a_day_of_later_leave_is_paid_though_the_absence_was_not():
    unpaid = decision("absent", saw="absent", paid=0)
    assert paid(leaves=[leave("Sick", half="first")], decided=unpaid)["paid_days"] == 0.5
