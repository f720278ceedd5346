"""What somebody was meant to work on a date. Pure."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cache, partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec import Struct

from shared.core.clock import Instant, days
from shared.core.vocabulary import HolidayKind, ScheduleSource

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_FULL_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "first", "second", "third", "fourth", "fifth")
_TWO_DAYS = re.compile(r"(fri\w*(?= ?- ?sat)|sat\w*(?= ?- ?sun)) ?-")
_EVERY_WEEK = range(1, 6)


def weekday(word: str) -> int | None:
    """As `date.weekday` counts, from three or more letters of its name."""
    begun = (n for n, name in enumerate(_FULL_NAMES) if f"{name}s".startswith(word.casefold()))
    return next(begun, None) if len(word) >= len("Sun") else None


@dataclass(frozen=True)
class Weekend:
    rest_days: frozenset[tuple[int, int]]  # weekday, and which of the month's such days

    @classmethod
    def parse(cls, text: str) -> "Weekend":
        """`Sun Sat2 Sat4` and `Sunday, 2nd and 4th Saturday` are the same."""
        rest_days: set[tuple[int, int]] = set()
        weeks, is_known = list[int](), True
        for word in re.findall(r"[^\s,;/&+]+", _TWO_DAYS.sub(r"\1 ", text.lower())):
            if word in _ORDINALS:
                weeks.append(_ORDINALS.index(word) % 5 + 1)
            elif (day := weekday(name := word.rstrip("12345"))) is not None:
                weeks += map(int, word[len(name) :])
                rest_days.update((day, week) for week in weeks or _EVERY_WEEK)
                weeks = []
            elif word not in ("and", "none"):
                is_known = False
        if weeks or not is_known:
            raise ValueError(
                f"{text!r} is not a weekend; write it like 'Sat Sun', 'Sun 2nd 4th Sat' or 'none'"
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


class Holiday(NamedTuple):
    name: str
    kind: HolidayKind


class Location:
    """A location over some dates in which nothing of it changes.

    It remembers its answers, since everyone who works there asks the same questions.
    """

    def __init__(
        self,
        name: str,
        zone: ZoneInfo,
        weekend: Weekend,
        trusts_directions: bool,
        shifts: Sequence[Shift],
        others: Sequence[Shift] = (),
        holidays: Iterable[tuple[date, Holiday]] = (),
    ) -> None:
        """`others` are those of other dates, which are worked only by whoever is put on them."""
        self.name = name
        self.zone = zone
        self.trusts_directions = trusts_directions
        self.shifts = {shift.name: shift for shift in shifts}
        self.others = {shift.name: shift for shift in others if shift.name not in self.shifts}
        self.weekend = weekend
        self.holidays = dict(holidays)
        self.offering = cache(self._offering)
        self.routine = cache(partial(Routine, self))
        self.run = cache(self._run)

    def _offering(self, names: frozenset[str | None]) -> "Location":
        """As it is for somebody who is put on these shifts."""
        if not (more := [shift for name, shift in self.others.items() if name in names]):
            return self
        same = self.name, self.zone, self.weekend, self.trusts_directions
        return Location(*same, [*self.shifts.values(), *more], (), self.holidays.items())

    def _run(self, name: str, day: date) -> ShiftRun:
        shift = self.shifts[name]
        last_day = day if shift.end > shift.start else day + days(1)
        start = int(datetime.combine(day, shift.start, self.zone).timestamp())
        end = int(datetime.combine(last_day, shift.end, self.zone).timestamp())
        return ShiftRun(name, day, start, end, (start + end) // 2)


OFF = "off"
_OFF_WORDS = frozenset({OFF, "wo", "rest", "restday", "weekoff", "weeklyoff", "dayoff", "woff"})


def means_off(word: str) -> bool:
    return re.sub(r"\W", "", word.casefold()) in _OFF_WORDS


class Schedule(Struct, frozen=True, gc=False):
    run: ShiftRun | None  # None on a day off, and where the shift is inferred
    is_off: bool
    source: ScheduleSource
    holiday: Holiday | None  # of any kind
    usual: ShiftRun | None  # on a weekend, the assigned shift as it would have run
    is_holiday: bool  # a public one
    is_half_holiday: bool
    is_rest_day: bool  # a day off or a public holiday


class Pattern(NamedTuple):
    name: str
    days: tuple[str, ...]  # shifts' names, and words for a day off
    start: date

    @staticmethod
    def split(text: str) -> tuple[str, ...]:
        """Spaces part the days, unless commas do: a shift's name may have a space in it."""
        parts = re.split(r"[,;|]", text) if re.search(r"[,;|]", text) else text.split()
        return tuple(part.strip() for part in parts)

    @classmethod
    def parse(cls, name: str, text: str, start: date) -> "Pattern":
        days = cls.split(text)
        if not days or not all(days):
            raise ValueError(f"{text[:100]!r} is not a pattern; write it like 'A A B B off off'")
        return cls(name, days, start)

    @property
    def text(self) -> str:
        return (", " if any(" " in day for day in self.days) else " ").join(self.days)

    def on(self, day: date) -> str:
        return self.days[(day - self.start).days % len(self.days)]


def require_shift(location: Location, name: str, named_by: str) -> None:
    if name not in location.shifts and not means_off(name):
        raise ValueError(
            f"{named_by} names shift {name}, which location {location.name} does not have"
        )


class Routine(dict[date, Schedule]):
    """The schedule by date of all who have the same terms, worked out when first asked for."""

    def __init__(
        self, location: Location, shift: str | None, pattern: Pattern | None, own: Weekend | None
    ) -> None:
        self._location, self._shift, self._pattern, self._own = location, shift, pattern, own
        self.rostered = cache(partial(self._named, ScheduleSource.ROSTER))

    def __missing__(self, day: date) -> Schedule:
        self[day] = schedule = self._unrostered(day)
        return schedule

    def _unrostered(self, day: date) -> Schedule:
        if self._pattern:
            return self._named(ScheduleSource.PATTERN, day, self._pattern.on(day))
        holiday = self._location.holidays.get(day)
        run = self._location.run(self._shift, day) if self._shift else None
        is_worked = holiday and holiday.kind is HolidayKind.WORKING
        if (self._own or self._location.weekend).includes(day) and not is_worked:
            whose = ScheduleSource.OWN_WEEKEND if self._own else ScheduleSource.WEEKEND
            return _schedule(None, True, whose, holiday, run)
        source = ScheduleSource.SHIFT if run else ScheduleSource.NONE
        return _schedule(run, False, source, holiday)

    def _named(self, source: ScheduleSource, day: date, name: str) -> Schedule:
        run = self._location.run(name, day) if name in self._location.shifts else None
        return _schedule(run, run is None, source, self._location.holidays.get(day))


def _schedule(
    run: ShiftRun | None,
    is_off: bool,
    source: ScheduleSource,
    holiday: Holiday | None,
    usual: ShiftRun | None = None,
) -> Schedule:
    kind = holiday and holiday.kind
    is_public, is_half = kind is HolidayKind.PUBLIC, kind is HolidayKind.HALF and not is_off
    return Schedule(run, is_off, source, holiday, usual, is_public, is_half, is_off or is_public)
