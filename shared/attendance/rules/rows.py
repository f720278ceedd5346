"""From an employee's inputs to their attendance rows. Pure."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from msgspec import Struct

from shared.attendance.rules import ladder
from shared.attendance.rules.ladder import NO_LEAVE, Day, Decision, Leave
from shared.attendance.rules.placement import Punch, place
from shared.attendance.rules.work import Work, judge
from shared.attendance_settings import AttendanceRules
from shared.clock import HOUR, Instant, Minutes, days
from shared.people.employee import Employee
from shared.spans import Span
from shared.vocabulary import Approval, RowSource, Status

_OPEN = Status.OPEN


class Circumstances(NamedTuple):
    holidays: dict[str | None, dict[date, str]]  # by location, with None for every location
    leave: dict[str, dict[date, Leave]]
    decisions: dict[str, dict[date, Decision]]

    def holidays_at(self, location: str) -> dict[date, str]:
        return self.holidays.get(location, self.holidays[None])


class Row(Struct, array_like=True, gc=False):
    """The columns of `attendance`, in order."""

    employee: str
    date: date
    status: Status
    shift: str | None
    first_in: Instant | None
    last_out: Instant | None
    worked_minutes: Minutes | None
    leave_days: float
    remote: bool
    approval: Approval
    source: RowSource
    note: str | None
    location: str
    first_half_leave: str | None
    second_half_leave: str | None


def rows_for(
    employee: Employee,
    span: Span,
    punches: Sequence[Punch],
    known: Circumstances,
    rules: AttendanceRules,
    now: Instant,
) -> list[Row]:
    worked = place(punches, employee, rules)
    leaves, decisions = known.leave[employee.id], known.decisions[employee.id]
    long_past = employee.date_at(now) - days(3)
    silent_since = now - rules.unbroken_hours * HOUR
    rows = []
    work: Work | None
    for location, part in employee.locations_over(span):
        holidays = known.holidays_at(location.name)
        for day in part.dates():
            if working_day := worked.get(day):
                work = judge(working_day, employee, rules)
                is_over = work.last_punch <= silent_since
                shift, minutes = working_day.shift, work.minutes
                first_in, last_out, remote = work.first_in, work.last_out, work.remote
            else:
                work = shift = first_in = last_out = None
                is_over = day < long_past or _has_ended(employee, day, now)
                minutes, remote = 0, False
            decision = decisions.get(day)
            facts = Day(
                decision,
                location.is_weekend(day),
                holidays.get(day),
                leaves.get(day, NO_LEAVE),
                work,
                is_over,
            )
            verdict = ladder.decide(facts, rules)
            if decision and decision.minutes is not None:
                minutes = decision.minutes
            leave = verdict.leave
            rows.append(
                Row(
                    employee.id,
                    day,
                    verdict.status,
                    shift,
                    first_in,
                    last_out,
                    None if verdict.status is _OPEN else minutes,
                    0.0 if leave is NO_LEAVE else leave.days,
                    remote,
                    verdict.approval,
                    verdict.source,
                    verdict.note,
                    location.name,
                    leave.first,
                    leave.second,
                )
            )
    return rows


def _has_ended(employee: Employee, day: date, now: Instant) -> bool:
    run = employee.assigned_run(day)
    return now >= employee.end_of(day) and (run is None or now >= run.end)
