"""The ladder: the first rung that applies decides a day. Pure."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from shared.attendance.rules import stated_times
from shared.attendance.rules.day import Day, Decision, Hours
from shared.core.clock import MINUTE, Minutes
from shared.core.settings import AttendanceRules
from shared.core.vocabulary import Doubt, Status
from shared.leave.rules import NO_LEAVE, Leave

UNTYPED_LEAVE = "Unspecified"
LEAST_PERCENT_OF_SHIFT = 60
WORK_ON_LEAVE: Minutes = 240  # Less is only looking in.
_PERCENT_FOR_A_WHOLE_SHIFT = 85  # A lunch may be punched.
_WHOLE_DAY: Minutes = 420  # where there is no shift
_NO_WORK = (Status.ABSENT, Status.LEAVE)
_PRESENT, _WEEKEND = Status.PRESENT, Status.WEEKEND  # An enum is slow to look into.


class Verdict(Struct, frozen=True, gc=False):
    status: Status
    doubt: Doubt | None = None
    note: str | None = None
    leave: Leave = NO_LEAVE  # what the day takes from the person's allowance
    is_decided: bool = False
    paid: float | None = None  # where a decision says so


Rung = Callable[[Day, AttendanceRules], Verdict | None]


def decided(day: Day, rules: AttendanceRules) -> Verdict | None:
    decision = day.decision
    if decision is None or decision.is_excuse:
        return None
    found = undecided(day, rules)
    gives_way = decision.status is Status.ABSENT and _was_granted_since(found.leave, decision)
    if gives_way and found.leave.covers == 1:
        is_set_aside = decision.saw is not Status.ABSENT and not has_unseen_work(day, found)
        if found.doubt is found.leave.doubt or found.leave.away or not is_set_aside:
            return None
        # Only the punches are in doubt, and the decider has seen those.
        return replace(found, doubt=found.leave.doubt, is_decided=True)
    leave = _leave_taken(day, decision)
    doubt = Doubt.LEAVE_TYPE if leave.unknown else None
    if decision.status is Status.LEAVE:  # Were the leave that it saw gone, paid leave would follow.
        has_other_leave = decision.saw is Status.LEAVE and not day.leave.days
    else:
        has_other_leave = decision.saw is not None and found.leave.days > _seen_leave(decision)
    if (has_other_leave and not gives_way) or has_unseen_work(day, found):
        doubt = Doubt.CONTRADICTED
    paid = None if gives_way else decision.paid
    return Verdict(decision.status, doubt, decision.reason, leave, is_decided=True, paid=paid)


def weekend(day: Day, rules: AttendanceRules) -> Verdict | None:
    if not day.schedule.is_off:
        return None
    return Verdict(_WEEKEND, day.hours.doubt if day.hours else None)


def holiday(day: Day, rules: AttendanceRules) -> Verdict | None:
    festival = day.schedule.holiday
    if festival is None or not day.schedule.is_holiday:
        return None
    hours = day.hours
    doubt = hours.doubt if hours else None
    if day.works_holiday:
        if hours is None:
            return None
        is_short = (hours.minutes or 0) < least_minutes(day, hours, rules)
        doubt = doubt or (Doubt.SHORT if is_short else None)
    return Verdict(Status.HOLIDAY, doubt, festival.name)


def on_leave(day: Day, rules: AttendanceRules) -> Verdict | None:
    leave, hours = day.leave, day.hours
    if leave is NO_LEAVE or not leave.days:
        return None
    if leave.days < 1 and (hours or not day.schedule.is_half_holiday):
        return None
    doubt = leave.doubt
    if hours and not doubt:
        doubt = Doubt.WORKED_ON_LEAVE if (hours.minutes or 0) >= WORK_ON_LEAVE else hours.doubt
    return Verdict(Status.LEAVE, doubt, leave.name, leave)


def away(day: Day, rules: AttendanceRules) -> Verdict | None:
    leave, hours = day.leave, day.hours
    if not leave.away or (leave.covers < 1 and not day.schedule.is_half_holiday):
        return None
    if hours and hours.minutes is None and not day.is_over:
        return Verdict(Status.OPEN, None, None, leave)
    is_long = hours and hours.doubt is Doubt.LONG  # Other doubts only leave the hours unknown.
    return Verdict(_PRESENT, Doubt.LONG if is_long else _leave_doubt(day), leave.name, leave)


def punched(day: Day, rules: AttendanceRules) -> Verdict | None:
    hours, leave = day.hours, day.leave
    if hours is None:
        return None
    if hours.minutes is None:
        if not day.is_over:
            return Verdict(Status.OPEN, None, None, leave)
        return Verdict(Status.INCOMPLETE, hours.doubt, None, leave)
    doubt = hours.doubt
    if not doubt and hours.minutes < least_minutes(day, hours, rules):
        doubt = Doubt.SHORT
    if leave is not NO_LEAVE and not doubt:
        doubt = _leave_doubt(day)
    return Verdict(_PRESENT, doubt, None, leave)


def exempt(day: Day, rules: AttendanceRules) -> Verdict | None:
    return Verdict(Status.PRESENT, day.leave.doubt, None, day.leave) if day.terms.exempt else None


def nothing(day: Day, rules: AttendanceRules) -> Verdict:
    if not day.is_over:
        return Verdict(Status.OPEN, None, None, day.leave)
    return Verdict(Status.ABSENT, Doubt.NO_PUNCHES, None, day.leave)


LADDER: tuple[Rung, ...] = (decided, weekend, holiday, on_leave, away, punched, exempt, nothing)
_FOR_PLAIN_DAYS = LADDER[LADDER.index(punched) :]


def decide(day: Day, rules: AttendanceRules, rungs: tuple[Rung, ...] = LADDER) -> Verdict:
    if day.decision is None and day.leave is NO_LEAVE and not day.schedule.is_rest_day:
        rungs = _FOR_PLAIN_DAYS
    for rung in rungs:
        if verdict := rung(day, rules):
            return verdict
    raise AssertionError("The last rung always applies.")


def undecided(day: Day, rules: AttendanceRules) -> Verdict:
    """What the ladder says when no person has spoken."""
    return decide(day, rules, LADDER[1:])


def least_minutes(day: Day, hours: Hours, rules: AttendanceRules) -> float:
    """A working day with less than this is short."""
    halved, run = day.is_halved, day.expected_shift(hours)
    least = rules.short_half_day_minutes if halved else rules.short_day_minutes
    usual = (day.work and day.work.usual_minutes) or 0
    length = (run.end - run.start) // MINUTE if run else usual
    share = length * LEAST_PERCENT_OF_SHIFT / (200 if halved else 100)
    # Or nobody could ever work enough of a very short shift.
    needed = share if share > least or (run and length <= rules.short_day_minutes) else least
    return needed - day.leave.permission


def is_whole_shift(day: Day, hours: Hours) -> bool:
    run, minutes = day.expected_shift(hours), hours.minutes or 0
    if run is None:
        return minutes >= _WHOLE_DAY
    length = day.policy.net((run.end - run.start) // MINUTE)
    return minutes * 100 >= length * _PERCENT_FOR_A_WHOLE_SHIFT


def _leave_doubt(day: Day) -> Doubt | None:
    """Of a day that is partly leave, or is duty or remote work."""
    is_worked = day.leave.days and day.hours and is_whole_shift(day, day.hours)
    return day.leave.doubt or (Doubt.WORKED_ON_LEAVE if is_worked else None)


def _leave_taken(day: Day, decision: Decision) -> Leave:
    leave, status = day.leave, decision.status
    if status is Status.LEAVE:
        first = leave.first or leave.second or UNTYPED_LEAVE
        return replace(leave, first=first, second=leave.second or first, away=0, away_as=None)
    if day.schedule.is_rest_day and not (day.works_holiday and status is Status.ABSENT):
        return NO_LEAVE
    if status is Status.ABSENT:
        return leave if leave.covers < 1 else NO_LEAVE
    if status is not _PRESENT or leave.days == 1:
        return NO_LEAVE
    is_given_back = decision.saw_doubt is Doubt.WORKED_ON_LEAVE and is_whole_shift(
        day, stated_times.decided_hours(day, decision)
    )
    return NO_LEAVE if is_given_back else leave


def _seen_leave(decision: Decision) -> float:
    return 1 if decision.saw is Status.LEAVE else decision.saw_leave_days or 0


def _was_granted_since(leave: Leave, decision: Decision) -> bool:
    if decision.saw is None or leave.doubt is Doubt.LEAVE_APPLIED:
        return False
    return leave.covers > (
        0 if decision.saw_doubt is Doubt.LEAVE_APPLIED else _seen_leave(decision)
    )


def has_unseen_work(day: Day, found: Verdict) -> bool:
    """Whether the punches now give a day, or hours, that its decider neither saw nor chose."""
    decision = day.decision
    if decision is None or decision.saw is None:
        return False
    if found.status is _PRESENT and _PRESENT not in (decision.saw, decision.status):
        return True
    if decision.saw_minutes is None or (
        day.hours and day.hours.minutes is None and not day.is_over
    ):
        return False
    later = stated_times.with_later_punches(day, decision)
    if decision.worked_minutes is not None:  # Minutes that somebody gives are after breaks.
        now = stated_times.decided_hours(day, later).minutes
    elif decision.saw_minutes:
        now = stated_times.covered_minutes(day, later)
    else:  # It had no hours, so it takes the punches', unless it sets them aside or doubts them.
        is_aside = decision.status in _NO_WORK and found.status is not Status.LEAVE
        is_in_doubt = found.doubt not in (None, found.leave.doubt)
        return bool(day.hours and day.hours.minutes) and (is_aside or is_in_doubt)
    return now is not None and abs(now - decision.saw_minutes) > stated_times.LEEWAY
