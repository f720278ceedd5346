"""A log's lines as punches. A line that cannot be one goes on the receipt."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from msgspec import Struct

from shared.clock import HOUR, days, utc_midnight
from shared.imports.punches.backlog import Run
from shared.imports.punches.badges import Badges, holder_on
from shared.imports.punches.details import Details, read_details
from shared.imports.receipt import BadCell
from shared.imports.table import Table
from shared.imports.values import tidy

_FIRST_REAL_DAY = date(2002, 1, 1)  # Terminals that lose power start again in 2000 or 2001.


class Site:
    """One location's part of the log."""

    def __init__(self, zone: ZoneInfo) -> None:
        self.zone = zone
        self.ways: Counter[str | None] = Counter()  # of its badge punches
        self.midnights: dict[date, int | None] = {}  # of the days with a punch


class _Reading(Struct, gc=False):
    """What a number means over some days. Its next line is most likely from one of them too."""

    first: date
    last: date
    run: Run
    site: Site
    unsteady: int | None  # the time on its last line, if the clocks changed around that


class Log:
    def __init__(self, table: Table, badges: Badges, runs: Mapping[str, Run], today: date) -> None:
        self.first_days: dict[str, date] = {}
        self.sites: dict[str, Site] = {}
        self._table = table
        self._runs = runs
        self._terminal = badges.terminal
        self._holders = lru_cache(maxsize=50_000)(badges.holders)
        self._last_real_day = today + days(366)

    def lines(self) -> Iterator[tuple[Run, int, Details]]:
        """Each with the run of the employee whose punch it is."""
        moment_of, header = self._table.dates.moment, self._table.header
        readings: dict[str | None, _Reading] = {}
        for line, (number, when, day_cell, direction, source, name) in self._table.rows():
            try:
                words = read_details(direction, source)
                try:
                    moment = moment_of(tidy(when or ""), day_cell and tidy(day_cell))
                except ValueError as error:
                    raise BadCell("time", str(error)) from None
                day, reading = moment.date(), readings.get(number)
                if reading is None or not reading.first <= day <= reading.last:
                    reading = readings[number] = self._read(number, name, day, reading)
            except BadCell as error:
                self._table.receipt.reject(line, header.name_of(error.column), error)
                continue
            site = reading.site
            if (midnight := site.midnights.get(day)) is None and day not in site.midnights:
                midnight = site.midnights[day] = _steady_midnight(day, site.zone)
            if moment.tzinfo:
                at = reading.unsteady = int(moment.timestamp())
            elif midnight is None:
                at = reading.unsteady = _across_a_clock_change(moment, site.zone, reading.unsteady)
            else:
                at = midnight + moment.hour * 3600 + moment.minute * 60 + moment.second
                reading.unsteady = None
            if not words.is_remote:
                site.ways[words.direction] += 1
            yield reading.run, at, words

    def _read(
        self, number: str | None, name: str | None, day: date, old: _Reading | None
    ) -> _Reading:
        if not _FIRST_REAL_DAY <= day <= self._last_real_day:
            raise BadCell("time", f"{day} cannot be right; the terminal's clock was reset or wrong")
        holders = self._holders(number or "", name)
        who, _, location = holders[0] if len(holders) == 1 else holder_on(day, holders)
        if location not in self.sites:
            self.sites[location] = Site(self._terminal.zone_for(location))
        if day < self.first_days.get(who, date.max):
            self.first_days[who] = day
        last = self._last_real_day if len(holders) == 1 else day
        unsteady = old.unsteady if old else None
        return _Reading(day, last, self._runs[who], self.sites[location], unsteady)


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
