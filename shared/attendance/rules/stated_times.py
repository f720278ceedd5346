"""What the times, minutes and place in a decision make of a day's hours. Pure."""

from datetime import date, datetime, time, tzinfo
from itertools import pairwise

from msgspec.structs import replace

from shared.attendance.rules.day import Day, Decision, Hours, arithmetic
from shared.attendance.rules.reading.guesses import SAME_HOURS
from shared.attendance.rules.reading.work import Interval
from shared.core.clock import HOUR, MINUTE, Instant, Minutes, days
from shared.people.rules import NO_POLICY
from shared.schedules.schedule import ShiftRun

_NO_HOURS = Hours(None, None, None, 0, False, None)
# How far from its start or its end a time may lie, and still be that shift's.
_NEAR = 4 * HOUR
LEEWAY: Minutes = 30  # Later punches may move a decision's hours so far.


def decided_hours(day: Day, decision: Decision) -> Hours:
    """Whatever the decision leaves out, the punches still give."""
    hours = day.hours or _NO_HOURS
    if decision.first_in is not None or decision.last_out is not None:
        arrival, departure = ends(day, decision)
        periods = periods_between(day, arrival, departure)
        minutes = arithmetic(periods, day.policy, day.stated_break).minutes if periods else None
        hours = Hours(_shift(day, arrival), arrival, departure, minutes, hours.remote, None)
    if decision.worked_minutes is not None:
        hours = replace(hours, minutes=decision.worked_minutes)
    return hours if decision.remote is None else replace(hours, remote=decision.remote)


def covered_minutes(day: Day, decision: Decision) -> Minutes:
    """Before the policy's breaks, so that only punches move them. 0 where there are no hours."""
    if decision.worked_minutes is not None:
        return decision.worked_minutes
    periods = periods_between(day, *ends(day, decision))
    return arithmetic(periods, NO_POLICY).minutes if periods else 0


def with_later_punches(day: Day, decision: Decision) -> Decision:
    """A punch that its decider did not see outranks the time that they gave."""
    work = day.work
    if work and _is_news(work.first_in, decision.saw_in):
        decision = replace(decision, first_in=None, worked_minutes=None)
    if work and _is_news(work.last_out, decision.saw_out):
        decision = replace(decision, last_out=None, worked_minutes=None)
    return decision


def _is_news(punch: Instant | None, seen: Instant | None) -> bool:
    return punch is not None and (seen is None or abs(punch - seen) > LEEWAY * MINUTE)


def ends(day: Day, decision: Decision) -> tuple[Instant | None, Instant | None]:
    """The times have no dates, so each takes the one that suits the shift."""
    arrival, departure = (day.work.first_in, day.work.last_out) if day.work else (None, None)
    if decision.first_in is not None:
        arrival = _arrival(day, decision.first_in)
    if decision.last_out is not None:
        departure = _departure(day, decision.last_out, arrival)
    if arrival is not None and departure is not None and departure <= arrival:
        departure = None
    return arrival, departure


def periods_between(day: Day, arrival: Instant | None, departure: Instant | None) -> list[Interval]:
    """The breaks that were punched between the two still count."""
    if arrival is None or departure is None:
        return []
    gaps = ((left, back) for (_, left), (back, _) in pairwise(day.work.periods if day.work else ()))
    inside = [end for gap in gaps if arrival < gap[0] and gap[1] < departure for end in gap]
    edges = [arrival, *inside, departure]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _expected(day: Day) -> ShiftRun | None:
    return (day.work and day.work.shift) or day.schedule.run or day.schedule.usual


def _arrival(day: Day, clock: time) -> Instant:
    """On its own date, unless that is after midnight in a night's first three quarters."""
    zone, run = day.terms.location.zone, _expected(day)
    for date_ in (day.date + days(1), day.date - days(1)) if run else ():
        at = _at(date_, clock, zone)
        if run and run.start - _NEAR <= at <= run.end - (run.end - run.start) // 4:
            return at
    return _at(day.date, clock, zone)


def _departure(day: Day, clock: time, arrival: Instant | None) -> Instant:
    """The first such time after the arrival, or a day later where that ends a 24-hour duty."""
    zone, run = day.terms.location.zone, _expected(day)
    after = arrival if arrival is not None else run.start if run else _at(day.date, time(), zone)
    times = (_at(day.date + days(offset), clock, zone) for offset in range(-1, 4))
    soonest, later, *_ = (at for at in times if at > after)
    return later if run and abs(later - run.end) <= _NEAR else soonest


def _shift(day: Day, arrival: Instant | None) -> ShiftRun | None:
    """The expected one, unless the arrival shows that another was worked."""
    expected, location, own = _expected(day), day.terms.location, day.schedule.run
    if own and arrival is not None and abs(arrival - own.start) <= SAME_HOURS:
        return own  # whichever shift a lone departure was taken to end
    if arrival is None or (expected and abs(arrival - expected.start) <= _NEAR):
        return expected
    runs = [location.run(name, day.date) for name in location.shifts]
    nearest = min(runs, key=lambda run: abs(arrival - run.start), default=None)
    return nearest if nearest and abs(arrival - nearest.start) <= _NEAR else expected


def _at(day: date, clock: time, zone: tzinfo) -> Instant:
    return int(datetime.combine(day, clock, zone).timestamp())
