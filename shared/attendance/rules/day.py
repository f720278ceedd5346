"""All that is known about one employee's day, gathered for the ladder. Pure."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from shared.attendance.rules import reading
from shared.attendance.rules.reading import Punch, Work, is_long
from shared.attendance.rules.reading.work import Interval
from shared.core.clock import DAY, HOUR, MINUTE, Instant, Minutes, Seconds, days
from shared.core.settings import AttendanceRules
from shared.core.spans import Span
from shared.core.vocabulary import Doubt, Status
from shared.leave.rules import NO_LEAVE, NO_TYPES, Leave, LeaveTypes
from shared.people.employee import Employee, Terms
from shared.people.rules import Policies, Policy
from shared.schedules.schedule import Schedule, ShiftRun


class Hours(Struct, gc=False):
    shift: ShiftRun | None
    first_in: Instant | None
    last_out: Instant | None
    minutes: Minutes | None  # unknown when an end is missing
    remote: bool
    doubt: Doubt | None


class Arithmetic(NamedTuple):
    length: Seconds  # from the first in to the last out
    paid_breaks: Seconds
    unpaid_breaks: Seconds
    assumed_break: Seconds  # the least that is taken off, by the policy or as it was stated

    @property
    def minutes(self) -> Minutes:
        return max(0, self.length - max(self.unpaid_breaks, self.assumed_break)) // MINUTE


def arithmetic(
    periods: Sequence[Interval], policy: Policy, stated_break: Minutes = 0
) -> Arithmetic:
    length = periods[-1][1] - periods[0][0]
    gaps = [back - left for (_, left), (back, _) in pairwise(periods)]
    # In whole minutes, as people count: 15 minutes and 20 seconds is a 15-minute break.
    paid = sum(gap for gap in gaps if 0 < policy.paid_break_minutes >= gap // MINUTE)
    is_long_enough = length // MINUTE > policy.break_after_minutes
    least = (policy.break_minutes or 0) if is_long_enough else 0
    stated = stated_break if stated_break > policy.paid_break_minutes else 0
    return Arithmetic(length, paid, sum(gaps) - paid, max(least, stated) * MINUTE)


def hours_of(
    work: Work, policy: Policy, rules: AttendanceRules, stated_break: Minutes = 0
) -> Hours:
    minutes, doubt = work.minutes, work.doubt
    if minutes is not None and (policy.break_minutes or policy.paid_break_minutes or stated_break):
        counted = arithmetic(work.periods, policy, stated_break)
        minutes = counted.minutes
        pays_every_break = policy.paid_break_minutes * MINUTE >= DAY
        if doubt is Doubt.MISSING_PUNCH and (counted.assumed_break or pays_every_break):
            doubt = None  # Wherever the break was, the minutes are the same.
        if doubt is Doubt.LONG and stated_break:
            doubt = Doubt.UNSURE if work.is_unsure else None  # It is judged without the break.
        if not doubt and is_long(minutes, work.shift, work.remote, rules, work.usual_minutes):
            doubt = Doubt.LONG  # with its paid breaks
    return Hours(work.shift, work.first_in, work.last_out, minutes, work.remote, doubt)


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
    saw_doubt: Doubt | None = None
    saw_in: Instant | None = None  # as punched
    saw_out: Instant | None = None
    saw_minutes: Minutes | None = None  # that they saw or gave, before the policy's breaks
    saw_overtime: Minutes | None = None
    is_excuse: bool = False  # It excuses a mark, and leaves the rest to the ladder. Not stored.

    @property
    def gives_hours(self) -> bool:
        return (self.first_in, self.last_out, self.worked_minutes) != (None, None, None)

    def after(self, earlier: "Decision | None") -> "Decision":
        """What stands once this is made. An excuse and the rest of a day are separate choices."""
        if self.excused is None:
            return replace(self, excused=earlier.excused) if earlier else self
        says_more = self.gives_hours or self.remote or self.paid is not None
        if says_more or not (self.excused and self.status is Status.PRESENT and self.saw in _IN):
            return self
        if earlier is None or earlier.is_excuse or earlier.status is not Status.PRESENT:
            return replace(self, is_excuse=True)
        return self if earlier.excused else replace(earlier, excused=True, reason=self.reason)


DECISION_COLUMNS = Decision.__struct_fields__[:-1]
_IN = (Status.PRESENT, Status.INCOMPLETE, Status.OPEN)  # Only these can have a mark.


class Overtime(NamedTuple):
    """An approval of so many minutes."""

    minutes: Minutes
    saw_minutes: Minutes | None = None


class Circumstances(NamedTuple):
    """What bears on days besides punches and schedules. The mappings are by employee."""

    leave: Mapping[str, Mapping[date, Leave]]
    decisions: Mapping[str, Mapping[date, Decision]]
    policies: Policies
    breaks: Mapping[str, Sequence[tuple[Instant, Minutes]]] = {}  # in order of time
    leave_types: LeaveTypes = NO_TYPES
    overtime: Mapping[tuple[str, date], Overtime] = {}


class Day(Struct, gc=False):
    date: date
    terms: Terms
    schedule: Schedule
    policy: Policy
    leave: Leave
    decision: Decision | None
    work: Work | None  # as it was read
    hours: Hours | None  # as the policy counts it
    is_over: bool  # no missing punch is still to be expected
    stated_break: Minutes = 0  # of which only the length is known
    overtime: Overtime | None = None

    @property
    def is_halved(self) -> bool:
        """Only half the work is expected."""
        return (
            self.leave is not NO_LEAVE and self.leave.covers > 0
        ) or self.schedule.is_half_holiday

    @property
    def works_holiday(self) -> bool:
        """It is a public holiday, on which they are expected all the same."""
        is_scheduled = self.schedule.is_holiday and self.schedule.run is not None
        return is_scheduled and self.policy.works_holidays and not self.terms.exempt

    @property
    def may_work_remotely(self) -> bool:
        is_granted = self.leave.is_remote and self.leave.doubt is not Doubt.LEAVE_APPLIED
        return self.terms.remote or is_granted

    def expected_shift(self, hours: Hours) -> ShiftRun | None:
        """The one whose length is expected. A swap does not change it."""
        return self.schedule.run or hours.shift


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
    breaks = known.breaks.get(employee.id, ())
    long_past = employee.date_at(now) - _LONG_PAST
    for terms, part in employee.terms_over(span):
        for day in part.dates():
            schedule, policy = employee.schedule_on(day), known.policies.on(employee, day)
            work = worked.get(day)
            stated = _stated_break(work, breaks) if work and breaks else 0
            if work:
                hours, is_over = hours_of(work, policy, rules, stated), work.open_until <= now
            else:
                hours, is_over = None, day < long_past or _end_of(employee, day) <= now
            taken, decision = leave.get(day, NO_LEAVE), decisions.get(day)
            if taken is not NO_LEAVE:
                if schedule.is_half_holiday and taken.days == 1:  # Its second half is the holiday.
                    taken = replace(taken, second=taken.first)
                taken = known.leave_types.applied(taken, day, policy)
            found = Day(day, terms, schedule, policy, taken, decision, work, hours, is_over, stated)
            if policy.approve_overtime:
                found.overtime = known.overtime.get((employee.id, day))
            yield found


def _stated_break(work: Work, breaks: Sequence[tuple[Instant, Minutes]]) -> Minutes:
    first = work.last_punch if work.first_in is None else work.first_in
    start, end = (bisect_left(breaks, (time,)) for time in (first, work.last_punch + 1))
    return sum(minutes for _, minutes in breaks[start:end])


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
        if work.minutes is None and (day.decision is None or day.decision.is_excuse):
            ends.append(work.open_until)
    return max(ends)


def _end_of(employee: Employee, day: date) -> Instant:
    run = employee.schedule_on(day).run
    return max(employee.end_of(day), run.end) if run else employee.end_of(day)
