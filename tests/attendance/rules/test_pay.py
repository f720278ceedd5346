"""The pure rules. 1 June 2026 is a Monday."""

import random
import re
from collections import namedtuple
from datetime import date

import msgspec
import pytest
from msgspec.structs import replace

from shared.attendance.rules import pay as rules
from shared.attendance.rules.figures import FIGURES, described, number
from shared.attendance.rules.rows import Row
from shared.core.spans import Span, Timeline
from shared.core.vocabulary import Approval, DaysOff, OvertimeFrom, RestDayWork, RowSource, Status
from shared.people.rules import NO_POLICY, Policies, Policy, leave_types
from tests.support.days import decision, paid

ABSENT, LEAVE, WEEKEND, HOLIDAY = Status.ABSENT, Status.LEAVE, Status.WEEKEND, Status.HOLIDAY
PENDING = {"approval": Approval.PENDING}
DECIDED = {"approval": Approval.APPROVED, "source": RowSource.PERSON}


def day(number=1, status=Status.PRESENT, minutes=480, leave=(None, None), **more):
    values = dict.fromkeys(Row.__struct_fields__) | {
        "date": date.fromordinal(date(2026, 5, 31).toordinal() + number),
        "status": status,
        "worked_minutes": minutes,
        "approval": Approval.AUTO,
        "source": RowSource.SYSTEM,
        "remote": False,
        "leave_days": sum(map(bool, leave)) / 2,
        "first_half_leave": leave[0],
        "second_half_leave": leave[1],
    }
    return Row(**values | more)


NAMES = list(FIGURES)[1:9]
Pay = namedtuple("Pay", NAMES, defaults=[0] * len(NAMES))


def reckon(days, policy_on):
    found = rules.reckon(days, policy_on)
    return {day: Pay(*(each.get(name, 0) for name in NAMES)) for day, each in found.items()}


def pay(*days, **policy):
    found = reckon({each.date: each for each in days}, lambda _: Policy(**policy))
    return list(found.values())


@pytest.mark.parametrize(
    ("row", "paid", "unpaid", "pending"),
    [
        (day(), 1, 0, 0),
        (day(minutes=None), 1, 0, 0),
        (day(minutes=419), 0.5, 0.5, 0),
        (day(minutes=420), 1, 0, 0),
        (day(minutes=300, **DECIDED), 1, 0, 0),
        (day(minutes=200, leave=("Sick", None)), 1, 0, 0),
        (day(minutes=200, half_holiday=True), 1, 0, 0),
        (day(minutes=200, leave=(None, "loss  of PAY")), 0.5, 0.5, 0),
        (day(status=ABSENT, **DECIDED), 0, 1, 0),
        (day(status=ABSENT, leave=("Sick", None), **DECIDED), 0.5, 0.5, 0),
        (day(status=ABSENT, half_holiday=True, **DECIDED), 0.5, 0.5, 0),
        (day(status=LEAVE, leave=("Sick", "Sick")), 1, 0, 0),
        (day(status=LEAVE, leave=("Sick", "LOP")), 0.5, 0.5, 0),
        (day(status=LEAVE, leave=("LWP", "LWP")), 0, 1, 0),
        (day(status=LEAVE, leave=("LWP", None), half_holiday=True), 0.5, 0.5, 0),
        (day(status=LEAVE, leave=("Sick", "Sick"), **PENDING), 0, 0, 1),
        (day(status=Status.OPEN, **PENDING), 0, 0, 1),
        (day(status=WEEKEND, **PENDING), 1, 0, 0),
        (day(status=HOLIDAY, minutes=30), 1, 0, 0),
        (day(paid=0.5, **DECIDED), 0.5, 0.5, 0),
        (day(status=ABSENT, paid=1, **DECIDED), 1, 0, 0),
    ],
)
def test_a_day_is_paid_unpaid_or_pending(row, paid, unpaid, pending):
    assert pay(row, full_day_minutes=420)[0][:3] == (paid, unpaid, pending)


def test_a_policy_names_the_leave_that_is_unpaid():
    days = day(1, LEAVE, leave=("Sick", "Sick")), day(2, LEAVE, leave=("Study", "Study"))
    assert [each.paid_days for each in pay(*days, unpaid_leave=leave_types("study"))] == [1, 0]


@pytest.mark.parametrize("status", [Status.PRESENT, WEEKEND])
def test_nothing_of_a_pending_day_is_counted(status):
    row = day(status=status, minutes=800, late_minutes=60, remote=True, **PENDING)
    assert pay(row, daily_overtime_minutes=480)[0][3:] == (0, 0, 0, 0, 0)


@pytest.mark.parametrize("status", [ABSENT, LEAVE])
def test_deciding_against_the_punches_sets_their_hours_aside(status):
    assert pay(day(status=status, remote=True, **DECIDED))[0][3:] == (0, 0, 0, 0, 0)


@pytest.mark.parametrize("row", [day(status=WEEKEND), day(status=HOLIDAY), day(rest_day=True)])
def test_work_on_a_day_off_is_never_overtime(row):
    found = pay(replace(row, remote=True), daily_overtime_minutes=60, weekly_overtime_minutes=60)
    assert found == [Pay(1, 0, 0, 0, 480, 0, 480, 1)]


def test_half_a_day_of_work_takes_nothing_from_a_day_off():
    assert pay(day(minutes=240, rest_day=True, paid=0.5)) == pay(day(status=WEEKEND, minutes=240))


def test_every_third_mark_of_a_calendar_month_takes_half_a_day():
    days = [day(n, late_minutes=11) for n in (*range(1, 8), 30, 31, 32, 33)]
    days += [day(10, late_minutes=10), day(11, late_minutes=99, excused=True)]
    found = pay(*days, late_marks_per_half_day=3)
    assert [each.late_marks for each in found] == [1] * 7 + [0, 0] + [1] * 4
    assert [n for n, each in enumerate(found) if each.unpaid_days] == [2, 5, 12]


def test_a_mark_takes_nothing_from_pay_that_a_person_set():
    found = pay(day(late_minutes=240, paid=0.5, **DECIDED), late_marks_per_half_day=1)
    assert found[0][:4] == (0.5, 0.5, 0, 1)


def test_without_a_policy_nothing_is_deducted_and_nothing_is_overtime():
    found = Pay(
        *map(
            sum,
            zip(*pay(*(day(n, minutes=700, late_minutes=50) for n in range(1, 8))), strict=True),
        )
    )
    assert (found.paid_days, found.late_marks, found.overtime_minutes) == (7, 7, 0)


@pytest.mark.parametrize(
    ("policy", "overtime"),
    [
        ({"daily_overtime_minutes": 600}, [125, 125, 125, 125]),
        ({"daily_overtime_minutes": 600, "overtime_step_minutes": 30}, [120, 120, 120, 120]),
        ({"daily_overtime_minutes": "shift"}, [185, 185, 185, 0]),
        ({"weekly_overtime_minutes": 1000}, [0, 450, 725, 725]),
        ({"weekly_overtime_minutes": 1000, "week_starts": 2}, [0, 450, 0, 450]),
        ({"daily_overtime_minutes": 480, "weekly_overtime_minutes": 1860}, [245, 245, 245, 305]),
    ],
)
def test_overtime_falls_on_the_day_that_it_is_done(policy, overtime):
    days = [day(n, minutes=725, shift_minutes=540 if n < 4 else None) for n in range(1, 5)]
    assert [each.overtime_minutes for each in pay(*days, **policy)] == overtime


def test_a_policy_holds_from_its_date_and_the_default_before_it():
    default, plant = Policy("default", date(2026, 3, 1)), Policy("Plant", date(2026, 5, 1))
    known = Policies(
        {
            each.name.lower(): Timeline([(None, None), (each.since, each)])
            for each in (plant, default)
        }
    )
    found = [known.named("plant", date(2026, month, 1)) for month in (2, 3, 5)]
    assert found == [NO_POLICY, default, plant]


def test_large_figures_are_written_in_full():
    assert list(map(number, [12345678.0, 1234567.5, -0.5])) == ["12345678", "1234567.5", "-0.5"]


def some_day(dice, number):
    status = dice.choice([*Status, *[Status.PRESENT] * 9])
    halves = dice.choice([(None, None)] * 5 + [("Sick", None), (None, "LOP")])
    return day(
        number,
        status,
        dice.choice([None, 0, 200, 480, 700]),
        ("LOP", dice.choice(["LOP", "Sick"])) if status is LEAVE else halves,
        late_minutes=dice.choice([None, 5, 30, 30]),
        paid=dice.choice([None] * 9 + [0, 0.5, 1]),
        **dice.choice([{}, {}, {}, PENDING, DECIDED]),
    )


@pytest.mark.parametrize("seed", range(20))
def test_days_add_up_and_depend_only_on_their_lead_in(seed):
    dice = random.Random(seed)
    days = {row.date: row for row in (some_day(dice, n) for n in range(100))}
    policy_on = {
        each: Policy(
            late_marks_per_half_day=dice.choice([None, 2, 3]),
            full_day_minutes=dice.choice([None, 420]),
            daily_overtime_minutes=dice.choice([None, 480]),
            weekly_overtime_minutes=dice.choice([None, 900]),
            week_starts=dice.randrange(7),
            days_off=dice.choice(list(DaysOff)),
        )
        for each in days
    }.__getitem__
    whole = reckon(days, policy_on)
    for each, found in whole.items():
        assert sum(found[:3]) == 1
        assert min(found) >= 0
        assert found.overtime_minutes + found.rest_day_minutes <= found.worked_minutes
        near = {d: days[d] for d in rules.needed_for(Span(each, each), 31).dates() if d in days}
        assert reckon(near, policy_on)[each] == found
    for missing in dice.sample(list(days), 10):
        without = reckon({d: row for d, row in days.items() if d != missing}, policy_on)
        moved = {each for each in without if without[each] != whole[each]}
        assert moved <= set(rules.reached_from(Span(missing, missing)).dates())


def having(**particulars):
    return {"particulars": msgspec.json.encode(particulars).decode()}


def worked_out(*days, **policy):
    """Each day's figures, and its reasons as one text."""
    rows, why = {each.date: each for each in days}, {each.date: [] for each in days}
    found = rules.reckon(rows, lambda _: Policy(**policy), reasons=why)
    return [(found[each], " ".join(why[each])) for each in found]


LUNCH = {"daily_overtime_minutes": "shift", "break_minutes": 60, "break_after_minutes": 360}
AFTER = {"daily_overtime_minutes": "shift", "overtime_from": OvertimeFrom.SHIFT_END}


@pytest.mark.parametrize(
    ("punches", "terms", "overtime"),
    [
        ("09:00 in, 18:00 out", {"policy": LUNCH}, 60),
        ("09:00 in, 14:00 out", {"policy": LUNCH, "shift": "09:00-13:00"}, 60),
        ("09:00 in, 21:00 out", {"policy": AFTER, "others": ["09:00-21:00"]}, 240),
        ("08:00 in, 17:00 out", {"policy": AFTER}, 0),
        ("08:00 in, 17:45 out", {"policy": AFTER}, 45),
        ("07:00 in, 07:30 out, 09:00 in, 17:45 out", {"policy": AFTER}, 45),
        ("10:00 in, 18:00 out", {"policy": AFTER}, 0),
        ("08:00 in, 19:00 out", {"policy": AFTER, "decided": decision(worked_minutes=540)}, 60),
        ("09:00 in, 17:29 out", {"policy": AFTER | {"overtime_minimum_minutes": 30}}, 0),
        ("09:00 in, 17:30 out", {"policy": AFTER | {"overtime_minimum_minutes": 30}}, 30),
    ],
)
def test_overtime_goes_by_the_scheduled_shift(punches, terms, overtime):
    assert paid(punches, **terms).get("overtime_minutes", 0) == overtime


@pytest.mark.parametrize(
    ("row", "pays"),
    [
        (day(minutes=238, shift_minutes=240), 1),
        (day(minutes=360, shift_minutes=479), 1),  # as when the clocks go forward
        (day(minutes=360, shift_minutes=480), 0.5),
        (day(minutes=238, shift_minutes=240, **having(is_inferred=True)), 0.5),
        (day(minutes=390, late_minutes=30), 0.5),
    ],
)
def test_a_short_shift_is_a_full_day_and_deductions_do_not_add_up(row, pays):
    policy = LUNCH | {"full_day_minutes": 420, "late_marks_per_half_day": 1}
    assert pay(row, **policy)[0].paid_days == pays


@pytest.mark.parametrize(
    ("late", "early", "counts", "marks"),
    [(0, 11, False, 0), (0, 11, True, 1), (0, 10, True, 0), (5, 11, True, 1), (30, 30, True, 1)],
)
def test_leaving_early_can_be_a_mark_and_a_day_has_at_most_one(late, early, counts, marks):
    row = day(late_minutes=late, early_minutes=early)
    assert pay(row, early_marks=counts)[0].late_marks == marks


def run_of(text):
    kinds = {
        "p": {},
        "a": {"status": ABSENT, **DECIDED},
        "f": {"status": ABSENT, "paid": 1, **DECIDED},
        "?": {"status": ABSENT, **PENDING},
        "u": {"status": LEAVE, "leave": ("LOP", "LOP")},
        "h": {"status": ABSENT, "leave": ("Sick", None), **DECIDED},
        "-": {"status": WEEKEND, "minutes": 0},
        "w": {"status": WEEKEND},
    }
    return [day(n, **kinds[letter]) for n, letter in enumerate(text)]


@pytest.mark.parametrize(
    ("days", "unpaid"),
    [
        *[("a--u", 2), ("pa-ap", 1), ("a" + "-" * 14 + "a", 14), ("a" + "-" * 15 + "a", 13)],
        *((each, 0) for each in ("a--p", "p--a", "a--?", "h--a", "f--a", "a--", "--a", "aw-a")),
    ],
)
def test_a_sandwiched_day_off_is_unpaid(days, unpaid):
    rows = run_of(days)
    found = zip(rows, pay(*rows, days_off=DaysOff.SANDWICH), strict=True)
    assert sum(each.unpaid_days for row, each in found if row.status is WEEKEND) == unpaid
    assert pay(*run_of("a-a"))[1].paid_days == 1


ASKS = {"approve_overtime": True}
DAILY = {"days_off": DaysOff.WORKED}
OFF, WORK = {"status": WEEKEND}, "480 min worked, 480 min of rest-day work, 1 day worked"


@pytest.mark.parametrize(
    ("row", "policy", "figures", "reason"),
    [
        (day(), {}, "1 day paid, 480 min worked, 1 day worked", "No policy applies"),
        (day(), {"name": "P", "since": date(2026, 1, 1)}, "1 day paid", "is P, from 2026-01-01."),
        (day(minutes=None, shift="C"), {}, ".* 1 day worked, 1 day of shift: C", "is paid"),
        (day(minutes=0, shift="C"), {}, "1 day paid, 1 day worked$", "A present day is paid"),
        (day(status=Status.OPEN, **PENDING), {}, "1 day pending$", "Until the day is over"),
        (day(**PENDING), {}, "1 day pending$", "A pending day is neither"),
        (day(status=ABSENT, **DECIDED), {}, "1 day unpaid$", "its 480 min do not count"),
        (day(paid=0, **DECIDED), {}, "1 day unpaid, 480 min worked$", "sets the day's pay at 0"),
        (
            day(minutes=0, status=LEAVE, leave=("HPL", "HPL")), {},
            "0.5 day paid, 0.5 day unpaid, 1 day of leave: HPL$", "The day is HPL leave: 50% paid.",
        ),
        (
            day(minutes=0, status=LEAVE, leave=("LOP", "LOP"), **having(leave_pays=1)), {},
            "1 day paid, 1 day of leave: LOP$", "The day is LOP leave: paid.$",
        ),
        (
            day(minutes=240, leave=(None, "LOP")), {},
            "0.5 day paid, 0.5 day unpaid, 240 min worked, 0.5 day worked, 0.5 day of leave: LOP$",
            "Half is LOP leave: unpaid. Half was worked: paid.$",
        ),
        (day(minutes=0, half_holiday=True), {}, "1 day paid, 0.5 day worked$", "Half is a holiday"),
        (day(minutes=None, **having(away=1)), {}, "1 day paid, 1 day worked$", "The day is duty"),
        (
            day(minutes=None, half_holiday=True, **having(away=1)), {},
            "1 day paid, 0.5 day worked$", "holiday: paid. Half is duty or remote work: paid.$",
        ),
        (day(minutes=0, **OFF), {}, "1 day paid$", "overtime. A day off is paid.$"),
        (day(**OFF), {}, f"1 day paid, {WORK}$", "The 480 min are rest-day work"),
        (day(**OFF, **PENDING), {}, "1 day paid$", "not counted while the day is pending"),
        (day(minutes=0, paid=0, **OFF, **DECIDED), {}, "1 day unpaid$", "pay at 0"),
        (day(status=HOLIDAY), {}, f"1 day paid, {WORK}, 480 min on a holiday$", "rest-day"),
        (day(**OFF, **having(is_holiday=True)), {}, ".*480 min on a holiday$", "rest-day"),
        (day(minutes=0, **OFF), DAILY, "1 day unpaid$", "only when it is worked"),
        (day(**OFF), DAILY, f"1 day paid, {WORK}$", "only when it is worked"),
        (day(minutes=0, rest_day=True), DAILY, "1 day paid, 1 day worked$", "only when"),
        (day(**OFF, **PENDING), DAILY, "1 day pending$", "only when"),
        (day(**OFF), DAILY | ASKS, "1 day pending, .* 480 min to approve$", "480 wait"),
        (day(**OFF, **having(seen=480)), DAILY | ASKS, "1 day unpaid", "480 refused"),
        (
            day(**OFF, **having(approved=300, seen=400)), DAILY | ASKS,
            "1 day paid, .* 300 min of rest-day work, 1 day worked, 80 min to approve$",
            "Of 480 min, 300 are approved, 100 refused and 80 wait.",
        ),
        (day(**OFF), ASKS, "1 day paid, 480 min worked, 480 min to approve$", "480 wait"),
        (day(minutes=0, **OFF, **having(in_unpaid_leave=True)), {}, "1 day unpaid$", "of 7 days"),
        (
            day(minutes=400, late_minutes=11),
            {"full_day_minutes": 420, "late_marks_per_half_day": 1},
            "0.5 day paid, 0.5 day unpaid, 1 late mark", "late mark 1 of .* do not add up",
        ),
        (day(late_minutes=11), {"late_marks_per_half_day": 1}, "0.5 day paid", "this is it.$"),
        (day(late_minutes=10), {}, "1 day paid, 480", "10 min late is within the grace of 10"),
        (
            day(minutes=545, **having(before_shift=20)),
            {"daily_overtime_minutes": 480, "overtime_step_minutes": 30},
            ".* 30 min of overtime", "The 20 min before .* 480: 45 over. 45 min, .* is 30.$",
        ),
        (day(), {"daily_overtime_minutes": 480, "overtime_minimum_minutes": 9}, "1 day", "paid.$"),
        (day(), {"daily_overtime_minutes": 479, "overtime_minimum_minutes": 9}, "1 d", "the 9"),
        (day(), {"weekly_overtime_minutes": 0}, ".* 480 min of overtime", "since Mon has 480 min"),
    ],
)  # fmt: skip
def test_each_rule_gives_its_figures_and_its_working(row, policy, figures, reason):
    ((found, why),) = worked_out(row, **policy)
    assert found["days"] == 1
    assert re.match(figures, described(found))
    assert re.search(reason, why)


@pytest.mark.parametrize(("minutes", "earned"), [(239, 0), (240, 0.5), (419, 0.5), (420, 1)])
def test_time_off_takes_the_place_of_rest_day_minutes(minutes, earned):
    ((found, _),) = worked_out(day(minutes=minutes, **OFF), rest_day_work=RestDayWork.TIME_OFF)
    assert (found.get("time_off_earned", 0), found.get("rest_day_minutes")) == (earned, None)


def test_weekly_overtime_waits_too_and_is_there_to_be_seen():
    days, policy = [day(1), day(2), day(3, **OFF)], {"weekly_overtime_minutes": 900} | ASKS
    waiting = [each.get("pending_overtime_minutes", 0) for each, _ in worked_out(*days, **policy)]
    rows = {each.date: each for each in days}
    seen = rules.extra_minutes(rows, dict.fromkeys(rows, Policy(**policy)))
    assert waiting == list(seen.values()) == [0, 60, 480]


@pytest.mark.parametrize(
    ("ends", "options", "before", "after"),
    [
        (31, {}, 14, 14),
        (31, {"sandwich": False}, 6, 0),
        (5, {"sandwich": False}, 26, 0),
        (None, {}, 31, 14),
    ],
)
def test_only_a_sandwich_looks_ahead(ends, options, before, after):
    first = Span(date(2026, 6, 1), date(2026, 6, 1))
    assert rules.needed_for(first, ends, **options) == first.padded(before, after)
    assert rules.reached_from(first, **options) == first.padded(after, 31)


def test_a_weekly_limit_that_begins_midweek_counts_the_whole_week():
    week = {each.date: each for each in map(day, (1, 2, 3))}
    limit = Policy(weekly_overtime_minutes=1400)
    found = reckon(week, lambda when: limit if when.day == 3 else NO_POLICY)
    assert [each.overtime_minutes for each in found.values()] == [0, 0, 40]
