"""All that is known about one employee's day, gathered for the ladder. Pure."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time
from typing import NamedTuple

from msgspec import Struct

from shared.attendance.rules import reading
from shared.attendance.rules.hours import Hours, hours_of
from shared.attendance.rules.leave import NO_LEAVE, Leave
from shared.attendance.rules.reading import Punch, Work
from shared.attendance_settings import AttendanceRules
from shared.clock import HOUR, Instant, Minutes, days
from shared.people.employee import Assignment, Employee
from shared.people.policy import Policies, Policy
from shared.schedules.schedule import Schedule
from shared.spans import Span
from shared.vocabulary import Status

# A silence this long is no longer a break, so the day's work is done.
LONGEST_BREAK = 4 * HOUR
# By then a day without punches has ended, whatever its zone and its shift.
_LONG_PAST = days(3)


class Decision(Struct, frozen=True):
    status: Status
    worked_minutes: Minutes | None = None
    reason: str | None = None
    first_in: time | None = None
    last_out: time | None = None
    remote: bool | None = None
    paid: float | None = None
    excused: bool | None = None
    saw: Status | None = None  # what the ladder said without it
    saw_leave_days: float | None = None


class Circumstances(NamedTuple):
    """What bears on days besides punches and schedules. The first two are by employee."""

    leave: Mapping[str, Mapping[date, Leave]]
    decisions: Mapping[str, Mapping[date, Decision]]
    policies: Policies


class Day(Struct, gc=False):
    date: date
    terms: Assignment
    schedule: Schedule
    policy: Policy
    leave: Leave
    decision: Decision | None
    work: Work | None  # as it was read
    hours: Hours | None  # as the policy counts it
    is_over: bool  # no missing punch is still to be expected

    @property
    def is_halved(self) -> bool:
        """Only half the work is expected."""
        return self.leave is not NO_LEAVE or self.schedule.is_half_holiday


def days_of(
    employee: Employee,
    span: Span,
    punches: Sequence[Punch],
    known: Circumstances,
    rules: AttendanceRules,
    now: Instant,
) -> Iterator[Day]:
    """The span's days of employment, in order."""
    worked = reading.read(punches, employee, span, rules, now)
    leave, decisions = known.leave.get(employee.id, {}), known.decisions.get(employee.id, {})
    long_past = employee.date_at(now) - _LONG_PAST
    for terms, part in employee.terms_over(span):
        for day in part.dates():
            schedule, policy = employee.schedule_on(day), known.policies.on(employee, day)
            if work := worked.get(day):
                hours, is_over = hours_of(work, policy, rules), work.open_until <= now
            else:
                hours, is_over = None, day < long_past or _end_of(employee, day) <= now
            taken, decision = leave.get(day, NO_LEAVE), decisions.get(day)
            yield Day(day, terms, schedule, policy, taken, decision, work, hours, is_over)


def first_unfinished(employee: Employee, every: Sequence[Day], now: Instant) -> date | None:
    """The first of these days that may not be closed yet."""
    long_past = employee.date_at(now) - _LONG_PAST
    recent = (day for day in every if day.date >= long_past or not day.is_over)
    return next((day.date for day in recent if now < finished_at(employee, day)), None)


def finished_at(employee: Employee, day: Day) -> Instant:
    """When its date and its shift have ended, its last punch is old, and it is no longer open."""
    ends = [_end_of(employee, day.date)]
    if work := day.work:
        ends.append(work.last_punch + LONGEST_BREAK)
        if work.shift:
            ends.append(work.shift.end)
        if work.minutes is None and day.decision is None:
            ends.append(work.open_until)
    return max(ends)


def _end_of(employee: Employee, day: date) -> Instant:
    run = employee.schedule_on(day).run
    return max(employee.end_of(day), run.end) if run else employee.end_of(day)
