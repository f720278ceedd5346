"""The ladder: the first rung that applies decides a day. Pure."""

from collections.abc import Callable

from msgspec import Struct

from shared.attendance.rules.work import Doubt, Work
from shared.attendance_settings import AttendanceRules
from shared.clock import Minutes
from shared.vocabulary import Approval, RowSource, Status

AUTO, PENDING = Approval.AUTO, Approval.PENDING
UNTYPED_LEAVE = "Unspecified"


class Decision(Struct, frozen=True):
    status: Status
    minutes: Minutes | None
    reason: str | None


class Leave(Struct, frozen=True):
    """The type of leave that covers each half of a day."""

    first: str | None = None
    second: str | None = None
    only_applied: bool = False

    @property
    def days(self) -> float:
        return (bool(self.first) + bool(self.second)) / 2

    @property
    def name(self) -> str | None:
        return " / ".join(dict.fromkeys(filter(None, (self.first, self.second)))) or None


NO_LEAVE = Leave()


class Day(Struct, gc=False):
    """All that is known about one employee's day."""

    decision: Decision | None
    is_weekend: bool
    holiday: str | None
    leave: Leave
    work: Work | None
    is_over: bool


class Verdict(Struct, gc=False):
    status: Status
    approval: Approval
    note: str | None = None
    leave: Leave = NO_LEAVE  # what the day takes from the person's allowance
    source: RowSource = RowSource.SYSTEM


def decided(day: Day, rules: AttendanceRules) -> Verdict | None:
    if day.decision is None:
        return None
    status, leave = day.decision.status, NO_LEAVE
    if status is Status.LEAVE:
        first = day.leave.first or day.leave.second or UNTYPED_LEAVE
        leave = Leave(first, day.leave.second or first)
    elif status in (Status.PRESENT, Status.ABSENT) and day.leave.days < 1:
        leave = NO_LEAVE if day.is_weekend or day.holiday else day.leave
    return Verdict(status, Approval.APPROVED, day.decision.reason, leave, RowSource.PERSON)


def weekend(day: Day, rules: AttendanceRules) -> Verdict | None:
    if not day.is_weekend:
        return None
    doubt = day.work and day.work.doubt
    return Verdict(Status.WEEKEND, PENDING if doubt else AUTO, doubt or None)


def holiday(day: Day, rules: AttendanceRules) -> Verdict | None:
    if day.holiday is None:
        return None
    return Verdict(Status.HOLIDAY, PENDING if day.work and day.work.doubt else AUTO, day.holiday)


def on_leave(day: Day, rules: AttendanceRules) -> Verdict | None:
    leave = day.leave
    if not (leave.first and leave.second):
        return None
    waiting = leave.only_applied or (day.work and day.work.doubt)
    return Verdict(Status.LEAVE, PENDING if waiting else AUTO, leave.name, leave)


def punched(day: Day, rules: AttendanceRules) -> Verdict | None:
    work, leave = day.work, day.leave
    if work is None:
        return None
    if work.minutes is None:
        if not day.is_over:
            return Verdict(Status.OPEN, PENDING, None, leave)
        return Verdict(Status.INCOMPLETE, PENDING, work.doubt, leave)
    least = rules.short_day_minutes if leave is NO_LEAVE else rules.short_half_day_minutes
    doubt = work.doubt or (Doubt.SHORT if work.minutes < least else None)
    return Verdict(Status.PRESENT, PENDING if doubt else AUTO, doubt, leave)


def nothing(day: Day, rules: AttendanceRules) -> Verdict:
    return Verdict(Status.ABSENT if day.is_over else Status.OPEN, PENDING, None, day.leave)


LADDER: tuple[Callable[[Day, AttendanceRules], Verdict | None], ...] = (
    decided,
    weekend,
    holiday,
    on_leave,
    punched,
    nothing,
)


def decide(day: Day, rules: AttendanceRules) -> Verdict:
    for rung in LADDER:
        if verdict := rung(day, rules):
            return verdict
    raise AssertionError("The last rung always applies.")
