"""The one clock, and time zones. Rules count instants in whole seconds since 1970, UTC."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache, lru_cache
from typing import TypeAlias
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

Instant: TypeAlias = int  # a moment, in whole seconds since 1970
Seconds: TypeAlias = int  # a length of time
Minutes: TypeAlias = int

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_UNIX_ORDINAL = date(1970, 1, 1).toordinal()

# A date works out its hash once, so one that everybody shares is the quicker key.
date_numbered = lru_cache(maxsize=8192)(date.fromordinal)


@dataclass(frozen=True)
class Clock:
    """Read once per run: every rule sees the same `now`."""

    now: Instant
    _started: float = field(default_factory=time.monotonic)

    @classmethod
    def read(cls) -> "Clock":
        return cls(int(time.time()))

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def running(self) -> Instant:
        """`now` plus the run's length so far, for leases and quotas."""
        return self.now + int(self.elapsed)


def zone_named(name: str) -> ZoneInfo:
    try:
        # "localtime" would make a day depend on the machine.
        return ZoneInfo("" if name == "localtime" else name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone; use a name such as Asia/Kolkata") from None


@cache
def zone_names() -> list[str]:
    """To choose from: UTC and cities, without the old aliases such as US/Eastern."""
    areas = "Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific"
    return sorted(name for name in available_timezones() if re.match(f"({areas})/|UTC$", name))


def iso_date(text: str) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"(19|2\d)\d\d-\d\d-\d\d", text):
            return date.fromisoformat(text)
    raise ValueError(f"{text!r} is not a date; write it like 2026-03-02")


def local(instant: Instant, zone: tzinfo = UTC) -> datetime:
    return datetime.fromtimestamp(instant, zone)


def midnight(day: date, zone: tzinfo) -> Instant:
    return int(datetime(day.year, day.month, day.day, tzinfo=zone).timestamp())


def utc_midnight(day: date) -> Instant:
    return (day.toordinal() - _UNIX_ORDINAL) * DAY


def utc_date(instant: Instant) -> date:
    return date_numbered(instant // DAY + _UNIX_ORDINAL)


def days(count: int) -> timedelta:
    return timedelta(count)


def iso(instant: Instant | None, zone: tzinfo = UTC) -> str | None:
    return None if instant is None else local(instant, zone).isoformat()


def hours_and_minutes(minutes: Minutes) -> str:
    return f"{minutes // 60} h {minutes % 60:02} min"


def long_date(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def needs_seconds(periods: Sequence[tuple[Instant, Instant]]) -> bool:
    """Whether these times, shown to the minute, would not add up to their length."""
    shown = sum(end // MINUTE - start // MINUTE for start, end in periods)
    return shown != sum(end - start for start, end in periods) // MINUTE
