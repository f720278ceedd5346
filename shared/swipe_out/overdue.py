"""Who has left a timer running. Pure."""

from collections.abc import Collection, Sequence
from datetime import date, tzinfo
from itertools import pairwise
from typing import NamedTuple

from shared.attendance.rules import reading
from shared.attendance.rules.reading import Punch
from shared.attendance.rules.reading.work import NIGHTS_REST
from shared.core.clock import HOUR, MINUTE, Instant, Seconds, local, midnight
from shared.core.settings import Settings
from shared.core.spans import Span
from shared.core.vocabulary import Direction
from shared.people.employee import Employee

IN = Direction.IN
# A sitting is work with no night's rest in it. Two that begin further apart are different days',
# unless they begin on one date.
_ONE_DAYS_SITTINGS = 22 * HOUR


class OverdueTimer(NamedTuple):
    employee: Employee
    day: date
    started: Instant  # the day's first remote in
    last_in: Instant  # the last remote punch, repeat or not
    seconds: Seconds


def recent_days(employee: Employee, now: Instant) -> Span:
    """Yesterday and today, and tomorrow, whose shift a timer may have been started early for."""
    return Span.around(employee.date_at(now), 1, 1)


def overdue_timer(
    employee: Employee, punches: Sequence[Punch], settings: Settings, now: Instant
) -> OverdueTimer | None:
    today = employee.date_at(now)
    last = next((punch for punch in reversed(punches) if punch.remote and punch.at <= now), None)
    if last is None or last.direction is not IN or not employee.is_employed_on(today):
        return None
    timers = reading.timers(punches, employee, recent_days(employee, now), settings, now)
    day = max(timers, key=lambda day: timers[day][-1].at, default=None)
    if day is None or day > today or timers[day][-1].direction is not IN:
        return None
    so_far = pairwise([*timers[day], Punch(now, Direction.OUT, True)])
    seconds = sum(then.at - punch.at for punch, then in so_far if punch.direction is IN)
    if seconds <= settings.reminder_minutes * MINUTE:
        return None
    started = next(punch.at for punch in timers[day] if punch.direction is IN)
    return OverdueTimer(employee, day, started, last.at, seconds)


def may_be_overdue(
    remote: Sequence[tuple[Instant, Direction]],
    zones: Collection[tzinfo],
    settings: Settings,
    now: Instant,
) -> bool:
    """From a running timer's punches and the site's zones, so a quiet tick reads no schedule."""
    stretches = list(pairwise([*remote, (now, Direction.OUT)]))
    sitting, may_begin_a_day = remote[0][0], [remote[0][0]]
    for (before, _), (at, way) in stretches:
        if way is IN and at - before >= NIGHTS_REST:
            sitting = at
        # A timer that ran for over a day's length may have been forgotten through the night.
        if at == sitting or at - sitting > settings.long_remote_day_minutes * MINUTE:
            may_begin_a_day.append(at)
    midnights = (midnight(local(sitting, zone).date(), zone) for zone in zones)
    earliest = min([sitting - _ONE_DAYS_SITTINGS, *midnights])
    since = next(at for at in may_begin_a_day if at >= earliest)
    seconds = sum(end - at for (at, way), (end, _) in stretches if way is IN and at >= since)
    return seconds > settings.reminder_minutes * MINUTE
