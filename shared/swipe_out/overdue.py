"""Who has left a timer running. Pure."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from shared.attendance.rules.placement import IN, Punch, place
from shared.attendance.rules.work import seconds_on_timer
from shared.clock import MINUTE, Instant, Seconds, days
from shared.people.employee import Employee
from shared.settings import Settings


class OverdueTimer(NamedTuple):
    employee: Employee
    day: date
    started: Instant  # the day's first remote in
    last_in: Instant  # the last remote punch, repeat or not
    seconds: Seconds


def overdue_timer(
    employee: Employee, punches: Sequence[Punch], settings: Settings, now: Instant
) -> OverdueTimer | None:
    today = employee.date_at(now)
    so_far = [punch for punch in punches if punch.at <= now]
    last = next((punch for punch in reversed(so_far) if punch.remote), None)
    if last is None or last.direction is not IN or today > employee.employed.last:
        return None
    remote_days = (day for day in place(so_far, employee, settings).values() if day.remote)
    day = max(remote_days, key=lambda day: day.remote[-1].at, default=None)
    if day is None or not today - days(1) <= day.date <= today:
        return None
    seconds = seconds_on_timer(day, now, settings)
    if seconds <= settings.reminder_minutes * MINUTE:
        return None
    started = next((punch.at for punch in day.remote if punch.direction is IN), last.at)
    return OverdueTimer(employee, day.date, started, last.at, seconds)
