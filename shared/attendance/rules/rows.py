"""From a day to its attendance row. Pure."""

from datetime import date
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from shared.attendance.rules import ladder
from shared.attendance.rules.day import Day, Decision, Hours
from shared.attendance.rules.stated_times import decided_hours, periods_between
from shared.core.clock import MINUTE, Instant, Minutes
from shared.core.settings import AttendanceRules
from shared.core.vocabulary import Approval, Doubt, OvertimeFrom, RowSource, Status
from shared.leave.rules import NO_LEAVE, Leave
from shared.people.rules import NO_POLICY

_PRESENT, _OPEN, _PENDING = Status.PRESENT, Status.OPEN, Approval.PENDING
_DAYS_OFF = frozenset({Status.WEEKEND, Status.HOLIDAY})
_AT_WORK = frozenset({_PRESENT, Status.INCOMPLETE, _OPEN})
NOTES = {
    Doubt.MISSING_IN: "No punch on arriving",
    Doubt.MISSING_OUT: "No punch on leaving",
    Doubt.MISSING_PUNCH: "The punches do not pair up",
    Doubt.UNSURE: "The punches can be read two ways",
    Doubt.LONG: "Long day",
    Doubt.SHORT: "Short day",
}
_ALL_DAY: Minutes = 48 * 60


class Particulars(Struct, frozen=True, omit_defaults=True, gc=False):
    """What pay must know of a few days. They share one column, so plain days cost no more."""

    leave_pays: float | None = None  # for each day of it
    away: float = 0  # the part that is duty or remote work
    permission: Minutes = 0
    in_unpaid_leave: bool = False  # of a day off, or half of one
    is_holiday: bool = False  # of work on a public holiday, whatever its status
    by_hours: bool = False  # It is decided, but its hours say whether it is a full day.
    is_inferred: bool = False  # No shift was scheduled.
    before_shift: Minutes = 0  # of work
    # Of overtime or rest-day work. None on a decided day is all of it.
    approved: Minutes | None = None
    seen: Minutes = 0
    # Later leave has taken a day that was decided absent. So clearing that decision is news.
    is_overtaken: bool = False


_PLAIN = Particulars()
_decode = lru_cache(maxsize=1024)(msgspec.json.Decoder(Particulars).decode)


class Row(Struct, array_like=True, gc=False):
    """The columns of `attendance`, in order. A rule sets only those that differ from these."""

    employee: str
    date: date
    status: Status
    shift: str | None = None
    first_in: Instant | None = None
    last_out: Instant | None = None
    worked_minutes: Minutes | None = 0
    leave_days: float = 0.0
    remote: bool = False
    approval: Approval = Approval.AUTO
    source: RowSource = RowSource.SYSTEM
    note: str | None = None
    location: str = ""
    first_half_leave: str | None = None
    second_half_leave: str | None = None
    doubt: Doubt | None = None  # set exactly when the day is pending and not open
    late_minutes: Minutes | None = None
    early_minutes: Minutes | None = None
    shift_minutes: Minutes | None = None  # of the scheduled shift, or else of the one worked
    half_holiday: bool = False
    rest_day: bool = False  # a weekend or holiday, even one that was decided `present`
    paid: float | None = None  # where a decision says so
    excused: bool = False
    particulars: str | None = None  # as JSON

    @property
    def more(self) -> Particulars:
        return _decode(self.particulars) if self.particulars else _PLAIN

    @property
    def leave_types(self) -> list[str]:
        """One for each half."""
        return [name for name in (self.first_half_leave, self.second_half_leave) if name]


def row_of(employee: str, day: Day, rules: AttendanceRules) -> Row:
    verdict = ladder.decide(day, rules)
    is_overtaken = day.decision is not None and not (verdict.is_decided or day.decision.is_excuse)
    if is_overtaken:
        day = replace(day, decision=None)
    status, leave, decision = verdict.status, verdict.leave, day.decision
    row = Row(employee, day.date, status, note=verdict.note, location=day.terms.location.name)
    if hours := decided_hours(day, decision) if decision else day.hours:
        _add_hours(row, day, hours)
    if status is _OPEN or (status is _PRESENT and day.terms.exempt and _has_no_hours(day)):
        row.worked_minutes = None
    if leave is not NO_LEAVE:
        if day.schedule.is_half_holiday and leave.days == 1:
            leave = replace(leave, second=None)
        row.leave_days = leave.days
        row.first_half_leave, row.second_half_leave = leave.first, leave.second
        if leave.away and status is _PRESENT:
            _add_away(row, day, verdict)
    if status in _DAYS_OFF:
        row.rest_day = True
    elif day.schedule.holiday:
        row.half_holiday = day.schedule.is_half_holiday
    if decision:
        row.approval, row.source = Approval.APPROVED, RowSource.PERSON
        row.paid, row.excused = verdict.paid, bool(decision.excused)
        if status is _PRESENT:
            row.rest_day = day.schedule.is_rest_day
    if verdict.doubt:
        row.approval, row.doubt = _PENDING, verdict.doubt
        row.note = row.note or NOTES.get(verdict.doubt)
    elif status is _OPEN:
        row.approval = _PENDING
    is_plain = day.policy is NO_POLICY and day.leave is NO_LEAVE and not day.schedule.holiday
    if decision or not is_plain:
        more = _particulars(row, day, leave, hours, is_overtaken)
        row.particulars = None if more == _PLAIN else msgspec.json.encode(more).decode()
    return row


def _add_hours(row: Row, day: Day, hours: Hours) -> None:
    row.first_in = arrival = hours.first_in
    row.last_out = departure = hours.last_out
    row.worked_minutes, row.remote = hours.minutes, hours.remote
    if expected := day.expected_shift(hours):
        row.shift_minutes = (expected.end - expected.start) // MINUTE
    if (run := hours.shift) is None:
        return
    row.shift = run.name
    if row.status in _AT_WORK and not (day.is_halved or day.schedule.is_rest_day):
        if arrival is not None:
            row.late_minutes = (arrival - run.start) // MINUTE if arrival > run.start else 0
        if departure is not None:
            row.early_minutes = (run.end - departure) // MINUTE if departure < run.end else 0


def _add_away(row: Row, day: Day, verdict: ladder.Verdict) -> None:
    if _has_no_hours(day):
        row.worked_minutes = None
        row.remote = row.remote or verdict.leave.is_remote
    elif day.hours and day.hours.doubt and not (verdict.doubt or day.decision):
        row.worked_minutes = None


def _has_no_hours(day: Day) -> bool:
    return day.work is None and not (day.decision and day.decision.gives_hours)


def _particulars(
    row: Row, day: Day, leave: Leave, hours: Hours | None, is_overtaken: bool
) -> Particulars:
    policy, decision, has_work = day.policy, day.decision, row.worked_minutes != 0
    approved, seen = _approval(row, day) if policy.approve_overtime and has_work else (None, 0)
    counts_hours = bool(policy.full_day_minutes and row.worked_minutes)
    return Particulars(
        leave.pays,
        leave.away,
        leave.permission,
        (row.rest_day or row.half_holiday) and day.leave.is_long and day.leave.pays == 0,
        row.rest_day and has_work and day.schedule.is_holiday,
        counts_hours and decision is not None and not _grants_a_full_day(decision),
        counts_hours and day.schedule.run is None,
        _before_shift(day, hours)
        if hours and policy.overtime_from is OvertimeFrom.SHIFT_END
        else 0,
        approved,
        seen,
        is_overtaken,
    )


def _grants_a_full_day(decision: Decision) -> bool:
    """Only by saying `present` to hours that were there to be seen."""
    return not (decision.is_excuse or decision.gives_hours or decision.saw_minutes == 0)


def _before_shift(day: Day, hours: Hours) -> Minutes:
    if hours.shift is None or (day.decision and day.decision.worked_minutes is not None):
        return 0
    start, periods = hours.shift.start, periods_between(day, hours.first_in, hours.last_out)
    return sum(min(end, start) - min(begin, start) for begin, end in periods) // MINUTE


def _approval(row: Row, day: Day) -> tuple[Minutes | None, Minutes]:
    """How much overtime or rest-day work is approved, and how much was seen."""
    decision, given = day.decision, day.overtime
    approved = decision.saw_overtime if decision and not decision.is_excuse else 0
    seen = 0
    if given and given.saw_minutes is None:  # Plain SQL saw nothing, but its 0 must still refuse.
        approved, seen = given.minutes, 0 if given.minutes else _ALL_DAY
    elif given:  # It outranks a decision, unless that saw more.
        seen = given.saw_minutes or 0
        approved = max(given.minutes, approved) if approved and approved > seen else given.minutes
    if day.works_holiday and approved is not None:
        approved = max(approved, row.shift_minutes or 0)
    return approved if approved or decision else None, seen
