"""A log's lines as rows of `punches`. A line that cannot be one goes on the receipt."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

from msgspec import Struct

from shared.clock import HOUR, days, utc_midnight
from shared.imports import columns
from shared.imports.loaders.punches.badges import Badges, holder_on
from shared.imports.receipt import BadCell
from shared.imports.table import BLANKS, Table
from shared.imports.values import tidy
from shared.vocabulary import PunchSource

ABSENT = "absent"  # in place of a value that the row does not have, and so must not change
_FIRST_REAL_DAY = date(2002, 1, 1)  # Terminals that lose power start again in 2000 or 2001.

Row = tuple[str, int, str | None, str]


class _Reading(Struct, gc=False):
    """What a number means on one day. Its next line is most likely from that day too."""

    day: date
    who: str
    zone: ZoneInfo
    midnight: int | None
    ways: Counter[str | None]
    previous: int | None  # the time on its last line


class Log:
    def __init__(self, table: Table, badges: Badges, today: date) -> None:
        self.first_days: dict[str, date] = {}
        self.ways: dict[str, Counter[str | None]] = defaultdict(Counter)  # by location
        self.days: dict[str, set[date]] = defaultdict(set)
        self._table = table
        self._holders = lru_cache(maxsize=50_000)(badges.holders)
        self._zone_for = cache(badges.terminal.zone_for)
        self._last_real_day = today + days(366)

    def rows(self) -> Iterator[Row]:
        moment_of, header = self._table.dates.moment, self._table.header
        readings: dict[str | None, _Reading] = {}
        for line, (number, when, day, direction, source, name) in self._table.rows():
            try:
                way, origin = _way(direction), _origin(source)
                try:
                    moment = moment_of(tidy(when or ""), day and tidy(day))
                except ValueError as error:
                    raise BadCell("time", str(error)) from None
                reading = readings.get(number)
                if reading is None or reading.day != moment.date():
                    reading = readings[number] = self._read(number, name, moment.date(), reading)
            except BadCell as error:
                self._table.receipt.reject(line, header.name_of(error.column), error)
                continue
            if moment.tzinfo:
                at = int(moment.timestamp())
            elif reading.midnight is None:
                at = _across_a_clock_change(moment, reading.zone, reading.previous)
            else:
                at = reading.midnight + moment.hour * 3600 + moment.minute * 60 + moment.second
            reading.previous = at
            if origin != "remote":
                reading.ways[way] += 1
            yield reading.who, at, way, origin

    def _read(
        self, number: str | None, name: str | None, day: date, last: _Reading | None
    ) -> _Reading:
        if not _FIRST_REAL_DAY <= day <= self._last_real_day:
            raise BadCell("time", f"{day} cannot be right; the terminal's clock was reset or wrong")
        holders = self._holders(number or "", name)
        who, _, location = holders[0] if len(holders) == 1 else holder_on(day, holders)
        zone = self._zone_for(location)
        if day < self.first_days.get(who, date.max):
            self.first_days[who] = day
        self.days[location].add(day)
        previous = last.previous if last else None
        return _Reading(day, who, zone, _steady_midnight(day, zone), self.ways[location], previous)


@lru_cache(maxsize=20_000)
def _steady_midnight(day: date, zone: ZoneInfo) -> int | None:
    """The instant at which the day began, unless the clocks changed around it."""
    start = datetime.combine(day, time.min)
    before, after = (zone.utcoffset(start + timedelta(hours=hours)) for hours in (-3, 27))
    if before is None or before != after:
        return None
    return utc_midnight(day) - int(before.total_seconds())


def _across_a_clock_change(moment: datetime, zone: ZoneInfo, previous: int | None) -> int:
    """An hour that happens twice is its first time, unless the person's last line was later."""
    first, second = (int(moment.replace(tzinfo=zone, fold=fold).timestamp()) for fold in (0, 1))
    return second if previous and first < previous < second <= first + HOUR else first


@lru_cache(maxsize=256)
def _way(cell: str | None) -> str | None:
    return _word(cell, "direction", columns.direction, None)


@lru_cache(maxsize=256)
def _origin(cell: str | None) -> str:
    return _word(cell, "source", columns.source, PunchSource.BADGE.value) or ""


def _word(
    cell: str | None, column: str, read: Callable[[str], StrEnum | None], blank: str | None
) -> str | None:
    if cell is None:
        return ABSENT
    if tidy(cell).lower() in BLANKS:
        return blank
    try:
        word = read(cell)
    except ValueError as error:
        raise BadCell(column, str(error)) from None
    return word.value if word else None
