"""A log's lines as packed punches. A line that cannot be one goes on the receipt."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, MutableSequence, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct

from shared.attendance.punches import StatedBreak, real_days, wrong_clock
from shared.core.clock import HOUR, Instant, utc_midnight
from shared.core.errors import BadValue, Problem, Use
from shared.core.spans import Span
from shared.core.vocabulary import PunchSource
from shared.db.packed_punches import REMOTE, SECOND, UNKNOWN, UNSTATED, WAYS
from shared.imports import dates
from shared.imports.formats import Cells
from shared.imports.punches.badges import Origin, holder_on
from shared.imports.punches.outcomes import Outcomes
from shared.imports.table import Table, Written
from shared.imports.values import BLANKS, meaning, tidy, zone
from shared.terminals.badges import Holder

FindHolders = Callable[[str, str], Sequence[Holder]]  # by a line's number and name
_WATCHED_LINES = 5000
LETTERS, DIGITS = {"I", "O"}, {"0", "1"}
TIME = re.compile(r"[012]?\d:[0-5]\d(?::[0-5]\d)?(?: ?[AP]M)?", re.IGNORECASE)
_TIMES = re.compile(rf"(?:{TIME.pattern}[\s,;|]*){{2,}}", re.IGNORECASE)
_UNSURE = Problem(
    "Beside I and O, the directions 0 and 1 could be either way round, and are read as unknown.",
    cures=[Use("word", "1=in", "if 1 means in here"), Use("word", "0=out", also=True)],
)


class Workplace:
    """One location's part of the log."""

    def __init__(self, zone_on: Callable[[date], ZoneInfo], first_day: date) -> None:
        self.zone_on = zone_on
        self.zone = zone_on(first_day)  # for showing times
        self.people: set[str] = set()
        self.midnights: dict[date, Instant | None] = {}  # of the days with a punch
        # By a date as it is written: its local and its UTC midnight, packed, and its ordinal.
        self.written: dict[str, tuple[int, int, int]] = {}

    def learn(self, text: str, day: date) -> None:
        """Not a day near a change of the clocks, each of whose lines must be parsed."""
        midnight = self.midnights[day]
        if text not in self.written and midnight is not None and dates.is_one_alone(text.strip()):
            self.written[text] = midnight * SECOND, utc_midnight(day) * SECOND, day.toordinal()


class Meaning(Struct, gc=False):
    """What a line's number, direction and source stand for, between two dates' ordinals."""

    first: int
    last: int
    employee: str
    run: MutableSequence[int]
    details: int
    workplace: Workplace


class _Clocks(dict[str, tuple[int, int]]):
    """By a time as it is written: which midnight it counts from, and how far, packed."""

    def __missing__(self, text: str) -> tuple[int, int]:
        clock = dates.time_of_day(text.strip())
        offset = clock.utcoffset()
        seconds = _seconds(clock) - (0 if offset is None else int(offset.total_seconds()))
        found = int(offset is not None), seconds * SECOND
        if len(self) < 300_000:
            self[text] = found
        return found


class Log:
    def __init__(self, table: Table, origin: Origin, holders: FindHolders, now: Instant) -> None:
        self.runs: dict[str, MutableSequence[int]] = defaultdict(lambda: array("q"))
        self.first_days: dict[str, date] = {}
        self.breaks: list[StatedBreak] = []
        self.workplaces: dict[str, Workplace] = {}
        self.states: set[str] = set()  # the directions, as they are written
        self.details = lru_cache(maxsize=256)(self._details)
        self._table, self._origin, self._real_days = table, origin, real_days(now)
        self._holders = lru_cache(maxsize=50_000)(holders)
        self._readings: dict[object, Meaning] = {}
        headings = map(table.header.name_of, ("time", "in"))
        self._is_utc = any(re.search(r"(?i)utc\W*$", each) for each in headings)
        # Beside I and O, digits may be the ends of a break, either way round, or another maker's.
        at = None if table.header.is_numbered else table.header.places.get("direction")
        has_letters = at is not None and LETTERS & table.header.sample_at(at)
        self._unsure = DIGITS - table.options.words.keys() if has_letters else set()

    def read(self) -> None:
        """A line whose words, date and time have each been met before is only looked up."""
        table, readings, clocks = self._table, self._readings, _Clocks()
        if not (places := table.header.places):
            return
        names = ["name", "last_name"] if table.options.add_employees else []
        names += ("employee", "direction", "source")
        outcomes = Outcomes(table, is_a_sheet=False)
        found = [places[name] for name in names if name in places] + outcomes.places
        is_plain = not (self._is_utc or "zone" in places)
        words_of: Callable[[Cells], object] = itemgetter(*found) if found else bool
        least = max([*places.values(), *found]) + 1
        most = 1 << 30 if table.header.is_numbered else len(table.header.cells)
        halves_of: Callable[[Cells], tuple[str, ...]] | None = None
        quick = 0
        for line, cells in table.lines(_WATCHED_LINES):
            if halves_of and is_plain and least <= len(cells) <= most:
                try:
                    reading, (day, _, clock) = readings[words_of(cells)], halves_of(cells)
                    midnights, (which, since) = reading.workplace.written[day], clocks[clock]
                except (KeyError, ValueError, AttributeError):
                    pass
                else:
                    if reading.first <= midnights[2] <= reading.last:
                        reading.run.append(midnights[which] + since + reading.details)
                        quick += 1
                        continue
            halves_of = self._parse(line, cells, words_of, outcomes) or halves_of
        table.receipt.read += quick

    def add(self, row: Written, moment: datetime, details: int) -> Meaning:
        day = moment.date()
        if not self._real_days.first <= day <= self._real_days.last:
            raise wrong_clock(day)
        options = self._table.options
        if not moment.tzinfo:
            moment = moment.replace(tzinfo=_zone("UTC" if self._is_utc else row.get("zone")))
        number = tidy(row.get("employee") or "") or options.defaults.get("employee", "")
        holders = self._holders(number, _name_in(row) if options.add_employees else "")
        who, _, location, *_ = holders[0] if len(holders) == 1 else holder_on(day, holders)
        if location not in self.workplaces:
            self.workplaces[location] = Workplace(partial(self._origin.zone_for, location), day)
        workplace, run = self.workplaces[location], self.runs[who]
        workplace.people.add(who)
        local = moment.astimezone(workplace.zone_on(day)).date() if moment.tzinfo else day
        self.first_days[who] = first = min(local, self.first_days.get(who, local))
        previous = run[-1] // SECOND if run else None
        run.append(_instant(moment, workplace, previous) * SECOND + details)
        span = Span(first, self._real_days.last) if len(holders) == 1 else Span(day, day)
        return Meaning(span.first.toordinal(), span.last.toordinal(), who, run, details, workplace)

    def _parse(
        self, line: int, cells: Cells, words_of: Callable[[Cells], object], outcomes: Outcomes
    ) -> Callable[[Cells], tuple[str, ...]] | None:
        """The slow way, which fills the look-ups. Returns how to cut out a date and a time."""
        table = self._table
        if (row := table.row(line, cells)) is None:
            return None
        when, day = tidy(row["time"] or ""), tidy(row.get("date") or "")
        try:
            if not outcomes.stands(cells):
                return None
            details = self.details(row.get("direction"), row.get("source"))
            for moment in self._moments(when, day or table.options.defaults.get("date", "")):
                reading = self.add(row, moment, details)
        except BadValue as error:
            table.reject(line, error.problem)
            return None
        whole = [*cells, *[""] * len(table.header.cells)]
        self._readings[words_of(whole)] = reading
        halves_of = self._cutter(when, bool(day))
        reading.workplace.learn(halves_of(whole)[0], moment.date())
        return halves_of

    def _moments(self, when: str, day: str) -> list[datetime]:
        """Some reports list all of a day's times in one cell."""
        is_list = day and _TIMES.fullmatch(when)
        try:
            found = [
                self._table.dates.moment(t, day)
                for t in (TIME.findall(when) if is_list else [when])
            ]
        except ValueError as error:
            raise BadValue.of("time", error) from None
        return [moment + timedelta(days=moment < found[0]) for moment in found]

    def _cutter(self, when: str, has_date: bool) -> Callable[[Cells], tuple[str, ...]]:
        places = self._table.header.places
        at = places["time"]
        if has_date and not dates.could_be_one(when, numbers_too=True):
            return itemgetter(places["date"], at, at)
        mark = "T" if re.search(r"\dT\d", when) else " "
        if mark == " " and not when.endswith(("M", "m")):
            return lambda cells: cells[at].rpartition(" ")  # type: ignore[union-attr]
        return lambda cells: cells[at].partition(mark)  # type: ignore[union-attr]

    def _details(self, direction: str | None, source: str | None) -> int:
        usual = self._table.options.defaults.get("source")
        origin = self._word("source", source) or self._word("source", usual)
        remote = REMOTE if origin == PunchSource.REMOTE else 0
        if direction is None:
            return remote + UNSTATED
        if tidy(direction) in self._unsure:
            if _UNSURE not in (warnings := self._table.receipt.warnings):
                warnings.append(_UNSURE)
            return remote + UNKNOWN
        way = WAYS.get(self._word("direction", direction), UNKNOWN)
        self.states.add(tidy(direction))
        return remote + way

    def _word(self, column: str, cell: str | None) -> Any:
        text = tidy(cell or "")
        try:
            return None if text.lower() in BLANKS else self._table.readers[column](text)
        except ValueError as error:
            raise BadValue.of(column, error) from None


@lru_cache(maxsize=256)
def _zone(cell: str | None) -> ZoneInfo | None:
    """A label such as EST or GMT is used all year round, and so stands only for local time."""
    name = meaning(zone, tidy(cell or "")) or ""
    return ZoneInfo(name) if name == "UTC" or "/" in name else None


def _name_in(row: Written) -> str:
    first, last = ((row.get(part) or "").strip() for part in ("name", "last_name"))
    return first if first.endswith(last) else f"{first} {last}".strip()


def _instant(moment: datetime, workplace: Workplace, previous: Instant | None) -> Instant:
    day = moment.date()
    if day not in workplace.midnights:
        workplace.midnights[day] = _steady_midnight(day, workplace.zone_on(day))
    if moment.tzinfo:
        return int(moment.timestamp())
    if (midnight := workplace.midnights[day]) is not None:
        return midnight + _seconds(moment.time())
    # An hour that happens twice is its first time, unless the person's last line was later.
    there = moment.replace(tzinfo=workplace.zone_on(day))
    first, second = (int(there.replace(fold=n).timestamp()) for n in (0, 1))
    return second if previous and first < previous < second <= first + HOUR else first


def _seconds(clock: time) -> int:
    return clock.hour * 3600 + clock.minute * 60 + clock.second


def _steady_midnight(day: date, place: ZoneInfo) -> Instant | None:
    """The instant at which the day began, unless the clocks changed around it."""
    start = datetime.combine(day, time.min)
    before, after = (place.utcoffset(start + timedelta(hours=hours)) for hours in (-3, 27))
    if before is None or before != after:
        return None
    return utc_midnight(day) - int(before.total_seconds())
