"""When the timers fire: six fields, in UTC."""

import os
from datetime import datetime
from functools import cache

from cronsim import CronSim, CronSimError

from shared.core.clock import HOUR, Instant, local
from shared.core.vocabulary import Job

DEFAULTS = {
    Job.SWIPE_OUT: "0 */5 * * * *",
    Job.GAP_FILL: "0 0 2 * * *",
    Job.FOLLOW_UPS: "0 0 * * * *",  # Each hour is somebody's morning.
}
# A timer can fire a little early, and that run stands for the tick that it anticipated.
_EARLY_SECONDS = 30
_MORNING = 6  # o'clock
_MORNING_LASTS = 2 * HOUR


def for_host(job: Job) -> str:
    """Read while the app is imported, so it must not fail. `Settings` checks the value."""
    return os.environ.get(f"DAYKEEPER_{job.name}_SCHEDULE", "").strip() or DEFAULTS[job]


def seconds_late(schedule: str, last_run: Instant | None, now: Instant) -> int:
    """How long ago the first tick after a run was due. With no run given, the latest tick."""
    start = local((last_run or now) + _EARLY_SECONDS)
    due = next(CronSim(schedule, start, reverse=last_run is None))
    return max(0, now - int(due.timestamp()))


def morning_of(there: datetime) -> Instant:
    """From when a run counts as that of this day's morning."""
    return int(there.replace(hour=_MORNING, minute=0, second=0).timestamp()) - _EARLY_SECONDS


def waits_for_morning(schedule: str, there: datetime) -> bool:
    """Whether it is night there, and this schedule has a tick early in the morning that follows."""
    if there.timestamp() >= (morning := morning_of(there)):
        return False
    return next(CronSim(schedule, local(morning))).timestamp() < morning + _MORNING_LASTS


@cache
def is_valid(schedule: str) -> bool:
    try:
        next(CronSim(schedule, local(0)))
    except (CronSimError, StopIteration):
        return False
    return len(schedule.split()) == 6
