"""A location's calendar: its zone, its weekend, and when each of its shifts runs."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cache
from zoneinfo import ZoneInfo

from msgspec import Struct

from shared.clock import Instant, days

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_EVERY_WEEK = range(1, 6)


@dataclass(frozen=True)
class Weekend:
    rest_days: frozenset[tuple[int, int]]  # weekday, and which of the month's such days

    @classmethod
    def parse(cls, text: str) -> "Weekend":
        rest_days: set[tuple[int, int]] = set()
        for word in re.findall(r"[^\s,;/&+]+", text.lower()):
            name = word.rstrip("12345")
            found = [n for n, day in enumerate(_WEEKDAYS) if day.lower().startswith(name)]
            if len(name) >= 3 and found:
                weeks = [int(digit) for digit in word[len(name) :]] or _EVERY_WEEK
                rest_days.update((found[0], week) for week in weeks)
            elif word not in ("and", "none"):
                raise ValueError(
                    f"{text!r} is not a weekend; write it like 'Sat Sun', 'Sun Sat2 Sat4' or 'none'"
                )
        return cls(frozenset(rest_days))

    def includes(self, day: date) -> bool:
        return (day.weekday(), (day.day + 6) // 7) in self.rest_days


class Shift(Struct, frozen=True):
    name: str
    start: time
    end: time


class ShiftRun(Struct, frozen=True, gc=False):
    """A shift as it falls on one date."""

    name: str
    day: date
    start: int
    end: int
    midpoint: Instant


class Location:
    """Remembers its answers, since everyone who works there asks the same questions."""

    def __init__(
        self,
        name: str,
        zone: ZoneInfo,
        weekend: Weekend,
        trusts_directions: bool,
        shifts: tuple[Shift, ...],
        later_weekends: tuple[tuple[date, Weekend], ...] = (),
    ) -> None:
        self.name = name
        self.zone = zone
        self.trusts_directions = trusts_directions
        self.shifts = {shift.name: shift for shift in shifts}
        self._weekends = [weekend, *(each for _, each in later_weekends)]
        self._weekend_changes = [since for since, _ in later_weekends]
        self.is_weekend = cache(self._is_weekend)
        self.run = cache(self._run)

    def _is_weekend(self, day: date) -> bool:
        return self._weekends[bisect_right(self._weekend_changes, day)].includes(day)

    def _run(self, name: str, day: date) -> ShiftRun:
        shift = self.shifts[name]
        last_day = day if shift.end > shift.start else day + days(1)
        start = int(datetime.combine(day, shift.start, self.zone).timestamp())
        end = int(datetime.combine(last_day, shift.end, self.zone).timestamp())
        return ShiftRun(name, day, start, end, (start + end) // 2)
