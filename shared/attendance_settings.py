"""The settings that decide a day."""

from datetime import date
from typing import Annotated

import msgspec
from msgspec import Meta

Minutes = Annotated[int, Meta(ge=0, le=24 * 60)]
# The upper bounds keep a punch near its date, which `attendance.punch_log` relies on.
LongHours = Annotated[int, Meta(ge=1, le=20)]
ShortHours = Annotated[int, Meta(ge=0, le=8)]


class AttendanceRules(msgspec.Struct, frozen=True, kw_only=True):
    """The settings that decide a day. Changing one recomputes all history that is not closed."""

    epoch: date = date(2019, 1, 1)
    repeat_minutes: Annotated[int, Meta(ge=0, le=30)] = 2
    unbroken_hours: LongHours = 18
    past_midpoint_hours: LongHours = 12
    break_hours: ShortHours = 2
    early_arrival_hours: ShortHours = 2
    late_departure_hours: ShortHours = 4
    night_ends_hour: ShortHours = 4
    long_day_minutes: Minutes = 720
    long_remote_day_minutes: Minutes = 600
    short_day_minutes: Minutes = 240
    short_half_day_minutes: Minutes = 120
