"""The settings that decide a day."""

from datetime import date
from typing import Annotated

import msgspec
from msgspec import Meta

Minutes = Annotated[int, Meta(ge=0, le=24 * 60)]


class AttendanceRules(msgspec.Struct, frozen=True, kw_only=True):
    """The settings that decide a day. Changing one recomputes all history that is not closed."""

    epoch: date = date(2019, 1, 1)
    repeat_minutes: Annotated[int, Meta(ge=0, le=30)] = 2
    # The upper bound keeps a punch near its date, which `reading.reach` relies on.
    unbroken_hours: Annotated[int, Meta(ge=1, le=20)] = 18
    long_day_minutes: Minutes = 720
    long_remote_day_minutes: Minutes = 600
    short_day_minutes: Minutes = 240
    short_half_day_minutes: Minutes = 120
