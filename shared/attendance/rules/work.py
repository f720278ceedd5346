"""What a working day's punches add up to, and whether that can be believed. Pure."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from shared.attendance.rules.placement import IN, OUT, Punch, WorkingDay
from shared.attendance_settings import AttendanceRules
from shared.clock import HOUR, MINUTE, Instant, Minutes
from shared.people.employee import Employee


class Doubt(StrEnum):
    ONE_PUNCH = "Only one punch"
    NO_IN = "Begins with an out"
    NO_OUT = "Ends with an in"
    LONG_SILENCE = "Too long without a punch"
    ODD_PUNCHES = "Odd number of punches"
    UNSURE_NIGHT = "Night without directions or an assigned shift"
    LONG = "Long day"
    SHORT = "Short day"


class Work(Struct, gc=False):
    first_in: Instant | None
    last_out: Instant | None
    first_punch: Instant
    last_punch: Instant
    periods: list[tuple[int, int]]  # from an arrival to a departure
    minutes: Minutes | None  # unknown when the work is incomplete
    remote: bool
    doubt: Doubt | None


def judge(day: WorkingDay, employee: Employee, rules: AttendanceRules) -> Work:
    if not day.remote:
        return _one_source(day.badge, day, employee, rules)
    timer = _one_source(day.remote, day, employee, rules)
    if not day.badge:
        return timer
    return _together(_one_source(day.badge, day, employee, rules), timer, rules)


def seconds_on_timer(day: WorkingDay, now: Instant, rules: AttendanceRules) -> int:
    """The remote time so far, pauses left out, on a day whose timer is running."""
    return _periods([*day.remote, Punch(now, OUT, True)], rules)[1]


def _periods(
    punches: Sequence[Punch], rules: AttendanceRules
) -> tuple[list[tuple[int, int]], int, bool, int]:
    """The periods at work, their length, whether one holds a long silence, and how many punches
    have no direction. Only a gap from an out to an in is a break."""
    unbroken = rules.unbroken_hours * HOUR
    before = punches[0]
    since = before.at
    periods, breaks, silent, undirected = [], 0, False, 0
    for punch in punches:
        if punch.direction is None:
            undirected += 1
        if punch.direction is IN and before.direction is OUT:
            periods.append((since, before.at))
            since = punch.at
            breaks += since - before.at
        elif punch.at - before.at > unbroken:
            silent = True
        before = punch
    periods.append((since, before.at))
    return periods, before.at - punches[0].at - breaks, silent, undirected


def _one_source(
    punches: Sequence[Punch], day: WorkingDay, employee: Employee, rules: AttendanceRules
) -> Work:
    first, last = punches[0], punches[-1]
    periods, seconds, silent, undirected = _periods(punches, rules)
    if first.direction is OUT:
        fault = Doubt.NO_IN
    elif last.direction is IN:
        fault = Doubt.NO_OUT
    elif first is last:
        fault = Doubt.ONE_PUNCH
    elif silent:
        fault = Doubt.LONG_SILENCE
    else:
        minutes, doubt = seconds // MINUTE, None
        if minutes > (rules.long_remote_day_minutes if first.remote else rules.long_day_minutes):
            doubt = Doubt.LONG
        elif undirected % 2:
            doubt = Doubt.ODD_PUNCHES
        elif undirected and _is_unsure_night(first, last, day, employee, rules):
            doubt = Doubt.UNSURE_NIGHT
        return Work(first.at, last.at, first.at, last.at, periods, minutes, first.remote, doubt)
    arrival = None if first.direction is OUT else first.at
    departure = last.at if last.direction is OUT else None
    return Work(arrival, departure, first.at, last.at, periods, None, first.remote, fault)


def _is_unsure_night(
    first: Punch, last: Punch, day: WorkingDay, employee: Employee, rules: AttendanceRules
) -> bool:
    return (
        not (first.direction and last.direction)
        and employee.assignment_on(day.date).shift is None
        and last.at > employee.end_of(day.date) + rules.night_ends_hour * HOUR
    )


def _together(badge: Work, timer: Work, rules: AttendanceRules) -> Work:
    opening = badge if badge.first_punch < timer.first_punch else timer
    closing = badge if badge.last_punch > timer.last_punch else timer
    periods = sorted(badge.periods + timer.periods)
    if unfinished := [each for each in (badge, timer) if each.minutes is None]:
        minutes, doubt = None, unfinished[0].doubt
    else:
        minutes = _covered(periods) // MINUTE
        doubt = Doubt.LONG if minutes > rules.long_day_minutes else badge.doubt or timer.doubt
    return Work(
        opening.first_in,
        closing.last_out,
        opening.first_punch,
        closing.last_punch,
        periods,
        minutes,
        False,
        doubt,
    )


def _covered(periods: Sequence[tuple[int, int]]) -> int:
    """Seconds in sorted periods, with any overlap counted once."""
    total, reached = 0, periods[0][0]
    for start, end in periods:
        total += max(0, end - max(start, reached))
        reached = max(reached, end)
    return total
