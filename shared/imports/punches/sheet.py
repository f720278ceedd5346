"""A sheet with a row for each day, or for each run of a timer: its columns and its punches."""

import re
from collections.abc import Iterator, Mapping, MutableSequence, Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import takewhile

from shared.attendance.punches import StatedBreak
from shared.core.clock import HOUR
from shared.core.errors import BadValue, Use
from shared.db.packed_punches import IN, OUT, REMOTE, SECOND, UNKNOWN
from shared.imports import dates, headers
from shared.imports.columns import DATE, OPTIONAL, Column
from shared.imports.headers import Places
from shared.imports.options import Options
from shared.imports.punches.log import TIME, Log
from shared.imports.punches.outcomes import Outcomes
from shared.imports.table import Table
from shared.imports.values import BLANKS, NUMBER, folded, length, meaning, number, tidy

PAIRS = [("in", "out"), *((f"in{n}", f"out{n}") for n in range(2, 11))]
COLUMNS = (
    Column("in", OPTIONAL, DATE),
    Column("out", OPTIONAL, DATE, guarded=True, resembles=TIME.pattern, instead="duration"),
    *(Column(name, OPTIONAL, DATE) for pair in PAIRS[1:] for name in pair),
    Column("out_date", OPTIONAL, DATE),
    Column("duration", OPTIONAL, str),
    Column("punches", OPTIONAL, str),  # all of the day's, beside its first and last
    Column(
        "break",
        OPTIONAL,
        str,
        hints="break lunch meal pause",
        resembles=".*[1-9].*",
        instead="time, out2",
    ),
)

_VERB = "((clock|check|punch|sign)(ed)?|swiped?|log|logged|time|actual|actualtime|a|act)?"
_PART = (
    r"(am|pm|morning|afternoon|evening|lunch|break|meal|ot|overtime|extra|[a-z]+timezone|last|"
    r"first|second|third|fourth|\d(st|nd|rd|th)|(shift|session|slot|period)\d|actual)?"
)
_END = r"(\d\d?|am|pm)?(at|time|datetime|punch)?(\d\d?)?"
_WORK = r"(time|work|local|actual|(shift|session|slot|period)\d)?"
_STARTS, _ENDS = "(start|started|begin|from)", "(end|ended|stop|stopped|finish|finished|to)"
_BREAK = r"(lunch|break|meal|lunchbreak|mealbreak)\d?"
# Best first: where a sheet has `On duty` beside `Clock In`, that is only the schedule.
_FAMILIES = [
    (re.compile(f"({ins}){_END}"), re.compile(f"({outs}){_END}"))
    for ins, outs in (
        (
            f"{_PART}({_VERB}in|arrival|arrived|entry)|first(punch|swipe|scan)",
            f"{_PART}({_VERB}out|departure|departed|left|exit)|last(punch|swipe|scan)",
        ),
        (f"{_PART}(onduty|dutyon)", f"{_PART}(offduty|dutyoff)"),
        (_WORK + _STARTS, _WORK + _ENDS),
    )
]
_BREAKS = [re.compile(f"({_BREAK}{word}|{word}{_BREAK}){_END}") for word in (_ENDS, _STARTS)]
# A day's punches in their order, which says nothing of their directions.
IN_TURN = re.compile(r"(punch|swipe|scan|log|time|clock|punchtime)\d\d?|\d(st|nd|rd|th)punch")
_OTHERS = {  # Best first.
    "date": f"date, {_VERB}indate, startdate, (work|attendance|att|punch|log|shift|local)date, "
    "datein, (work)?day",
    "out_date": f"{_VERB}outdate, enddate, stopdate, dateout",
    "duration": "duration(in)?(h|hours|hrs|minutes|mins?|seconds|secs?)?, "
    "(total|worked|work)?(hours|hrs|minutes|seconds)(worked)?, timespent",
    "punches": "(all)?(punch|swipe)(es|s|records|details|times|logs?)",
    "break": "(total|unpaid|lunch|meal)?(break|pause)s?(time|duration|length|h|hours|hrs|min.*)?, "
    "(lunch|meal)(duration|length|hours|hrs|min.*)",
}
_OF_A_LOG = ("time", "date", "direction")


def rematch(cells: Sequence[str], places: Places, options: Options) -> Places:
    """The places for such a sheet if this is one, and else those for a log."""
    given = {name: places[name] for name in options.headers if name in places}
    ours = {column.name for column in COLUMNS}
    log = {name: place for name, place in places.items() if name not in ours}
    if "time" in given:
        return log
    free = headers.free_cells(cells, given, options.ignored)
    found = dict(_others(free))
    for side, times in enumerate(_ins_and_outs(cells, free, given)):
        names = [pair[side] for pair in PAIRS if pair[side] not in given]
        found.update(zip(names, times, strict=False))
    found |= given
    has_time = "time" in log and log["time"] != found.get("date")
    if has_time and "direction" in log and not given.keys() & ours:
        return log
    if "out" in given and "in" not in found:
        if not has_time:
            return {name: place for name, place in log.items() if name != "time"} | given
        found["in"] = log["time"]
    is_sheet = found.keys() & {"out", "duration"} or "in" in given or not has_time
    if "in" not in found or not is_sheet:
        return log
    if "out2" in found and "break" not in given:
        found.pop("break", None)  # Its times are there.
    if "out" in found:
        found.pop("duration", None)
    return {name: place for name, place in log.items() if name not in _OF_A_LOG} | found


def _like(pattern: str | re.Pattern[str], free: dict[int, str]) -> list[int]:
    return [place for place, name in free.items() if re.fullmatch(pattern, name)]


def _others(free: dict[int, str]) -> Iterator[tuple[str, int]]:
    for column, patterns in _OTHERS.items():
        if places := [place for each in patterns.split(", ") for place in _like(each, free)]:
            yield column, places[0]


def _ins_and_outs(cells: Sequence[str], free: dict[int, str], given: Places) -> list[list[int]]:
    if given.keys() >= {"in", "out"}:
        return _further_pairs(cells, free, given)
    families = [[_like(pattern, free) for pattern in family] for family in _FAMILIES]
    in_turn = _like(IN_TURN, free)
    families.insert(1, [in_turn[::2], in_turn[1::2]] if in_turn[1:] else [[], []])
    best = next(filter(all, families), None) or next(filter(any, families), None)
    return [times + _like(_BREAKS[side], free) for side, times in enumerate(best or [])]


def _further_pairs(cells: Sequence[str], free: dict[int, str], given: Places) -> list[list[int]]:
    """Where `Entrada` and `Salida` are mapped, `Entrada 2` and `Salida 2` are another pair."""
    stems = [headers.plain(cells[given[name]]).rstrip("1") for name in PAIRS[0]]
    found = [_like(rf"{re.escape(stem)}\d*", free) for stem in stems]
    return found if all(stems) and len(found[0]) == len(found[1]) else []


_HOUR, _MINUTE, _DAY = timedelta(hours=1), timedelta(minutes=1), timedelta(days=1)
_UNITS = {
    "min|[(]m[)]": _MINUTE,
    "sec|[(]s[)]": timedelta(seconds=1),
    r"hour|hrs?\b|[(]h[)]": _HOUR,
}
# With no unit in its heading, a break of 0.5 is hours and one of 30 is minutes.
_MOST_HOURS, _FEWEST_MINUTES = 2, 5


def _work_length(cell: str, heading: str) -> timedelta:
    worked: timedelta | None = meaning(partial(length, unit=_unit(heading) or _HOUR), cell)
    if worked is None or worked > _DAY:
        raise BadValue("duration", f"{cell!r} is not hours up to 24, such as 7:30, 7.5 or 7h 30m")
    return worked


def _break_length(cell: str, heading: str) -> timedelta:
    if cell.lower() in BLANKS or folded(cell) in ("", "no", "none", "nil"):
        return timedelta()
    unit = _unit(heading)
    if unit is None and re.fullmatch(NUMBER, cell):
        if _MOST_HOURS < number(cell) < _FEWEST_MINUTES:
            raise BadValue("break", f"{cell!r} could be hours or minutes; say which in the heading")
        unit = _HOUR if number(cell) <= _MOST_HOURS else _MINUTE
    try:
        return length(cell, unit or _MINUTE)
    except ValueError as error:
        raise BadValue("break", str(error), Use("ignore")) from None


def _unit(heading: str) -> timedelta | None:
    return next((unit for u, unit in _UNITS.items() if re.search(u, heading.lower())), None)


Texts = Mapping[str, str]  # a row's filled cells, by column
Clocking = tuple[datetime, int]  # and its way
_SAMPLE = 5000  # lines
_ZERO = re.compile(r"0?0[:.]00([:.]00)?")
_AFTERNOON = re.compile(r"\b(pm|p\.m|afternoon)\b", re.IGNORECASE)
_NEXT_DAY = re.compile(r"(\d.{1,20}?) ?(?:\(\+1d?\)|\+1d?|\(?next day\)?)", re.IGNORECASE)
_PAST_MIDNIGHT = re.compile(r"(2[4-9]|3[0-5])(:\d\d(?::\d\d)?)")


def read(table: Table, log: Log) -> None:
    sheet, outcomes = _Sheet(table), Outcomes(table, is_a_sheet=True)
    stretches: dict[int, list[Sequence[int]]] = {}  # by run
    empty = 0
    for line, cells in table.lines():
        if (written := table.row(line, cells)) is None:
            continue
        row = {name: tidy(cell) for name, cell in written.items() if cell}
        row.setdefault("date", table.options.defaults.get("date", ""))
        try:
            stamps = sheet.stamps(row)
            if stamps and not outcomes.stands(cells):
                continue
            pause = sheet.break_minutes(row, stamps)
            empty += not stamps
            for moment, way in stamps:
                details = log.details(None, row.get("source")) + way
                reading = log.add(row, moment, details)
                run = reading.run
            if pause is not None:
                times = [packed // SECOND for packed in run[-len(stamps) :]]
                log.breaks.append(StatedBreak(reading.employee, min(times), max(times) + 1, pause))
            if sheet.has_one_pair and len(stamps) == 2 and _is_a_stretch(run[-2:]):
                stretches.setdefault(id(run), []).append((run[-2], run[-1]))
        except BadValue as error:
            table.reject(line, error.problem)
    for run in log.runs.values():
        _join(run, stretches.get(id(run), []))
    if empty:
        table.receipt.skipped += empty
        table.receipt.notes.append(f"Skipped with no time in them: {empty:,} of the rows.")


def _is_a_stretch(ends: Sequence[int]) -> bool:
    """A timer that was left running must not swallow the days after it."""
    ways = [end % REMOTE for end in ends]
    return ways == [IN, OUT] and 0 < ends[1] - ends[0] <= 16 * HOUR * SECOND


def _join(run: MutableSequence[int], stretches: Sequence[Sequence[int]]) -> None:
    """Where one stretch begins before another has ended, or as it ends, the work goes on."""
    joined: list[int] = []
    for start, end in sorted(stretches, key=lambda ends: (ends[0] & REMOTE, ends)):
        if joined and start < joined[-1] and not (start ^ joined[-1]) & REMOTE:
            joined[-1] = max(joined[-1], end)
        else:
            joined += start, end
    every = set(run).difference(*stretches).union(joined)
    kept = [e for e in run if e in every and (e % REMOTE < IN or e ^ (IN ^ OUT) not in every)]
    del run[:]
    run.extend(kept)


class _Sheet:
    def __init__(self, table: Table) -> None:
        self._dates, places, heading = table.dates, table.header.places, table.header.name_of
        named = ((name, way) for pair in PAIRS for name, way in zip(pair, (IN, OUT), strict=True))
        self._ways = dict(sorted((n for n in named if n[0] in places), key=lambda n: places[n[0]]))
        if len(self._ways) > 2 and IN_TURN.fullmatch(headers.plain(heading("in"))):
            self._ways = dict.fromkeys(self._ways, UNKNOWN)
        self.has_one_pair = len(self._ways) <= 2
        self._has_breaks = "break" in places
        self._is_timer = "duration" in places and "out" not in places
        self._worked = partial(_work_length, heading=heading("duration"))
        self._paused = partial(_break_length, heading=heading("break"))
        self._afternoons = {name for name in self._ways if _AFTERNOON.search(heading(name))}
        # Some programs write 00:00 for no punch, which an absent day gives away.
        top = takewhile(lambda cell: cell[0] <= _SAMPLE, table.header.cells_under(*self._ways))
        zeros = [line for line, cell in top if _ZERO.fullmatch(cell)]
        self._zero_is_blank = len(set(zeros)) < len(zeros)

    def stamps(self, row: Texts) -> list[Clocking]:
        filled = [name for name in self._ways if self._is_filled(row.get(name, ""))]
        if not filled:
            return []
        first = "in" if "in" in filled else filled[0]
        start = self._moment(row, first, None)
        each = ((self._moment(row, name, start), self._ways[name]) for name in filled)
        stamps = list(dict.fromkeys(each))  # `First In` may stand beside `In 1`.
        if self._is_timer and row.get("duration"):
            stamps.append((start + self._worked(row["duration"]), OUT))
        if stamps[1:] and len(listed := TIME.findall(row.get("punches", ""))) > len(stamps):
            opens, closes = stamps[0][0] + _MINUTE, stamps[-1][0] - _MINUTE
            times = (datetime.combine(start, dates.time_of_day(t), start.tzinfo) for t in listed)
            between = (at + _DAY * (at < start) for at in times)
            stamps += [(at, UNKNOWN) for at in between if opens <= at <= closes]
        if len(stamps) == 2 and stamps[0][0] == stamps[1][0]:
            # A report gives a day's only punch as both its first and its last.
            return [] if self._is_timer or "out_date" in row else [(start, UNKNOWN)]
        return stamps

    def break_minutes(self, row: Texts, stamps: Sequence[Clocking]) -> int | None:
        if not (self._has_breaks and stamps):
            return None
        pause, moments = self._paused(row.get("break", "")), [moment for moment, _ in stamps]
        if len(stamps) > 2 and "punches" in row:
            return 0  # It was punched.
        if pause >= (max(moments) - min(moments) or _DAY):
            raise BadValue("break", "the break is as long as the day", Use("ignore"))
        return round(pause / _MINUTE)

    def _moment(self, row: Texts, name: str, start: datetime | None) -> datetime:
        cell, own_day = row[name], row.get("out_date") if name == "out" else None
        try:
            moment = self._written(cell, own_day, row.get("date"))
        except ValueError as error:
            raise BadValue.of(name, error) from None
        if name in self._afternoons and re.fullmatch(r"0?[1-9]:\d\d(:\d\d)?", cell):
            moment += 12 * _HOUR
        if start is None:
            return moment
        if (moment.tzinfo is None) != (start.tzinfo is None):
            raise BadValue(name, "one of the row's times has an offset, and another has none")
        if moment >= start:
            return moment
        if dates.could_be_one(cell) or (own_day and own_day != row.get("date")):
            raise BadValue(name, f"{cell!r} is before the row's first time")
        if 18 * _HOUR < moment + _DAY - start < 23 * _HOUR and not re.search("[ap]", cell.lower()):
            raise BadValue(
                name,
                f"{cell!r} would end a day of over 18 hours; write AM and PM, use the 24-hour "
                "clock or, if it is the next morning, write the date too",
            )
        return moment + _DAY

    def _written(self, cell: str, own_day: str | None, day: str | None) -> datetime:
        """The next morning may be written as `06:00 (+1)` or as `30:00`."""
        if found := _PAST_MIDNIGHT.fullmatch(cell):
            return self._dates.moment(f"{int(found[1]) - 24}{found[2]}", day) + _DAY
        if found := _NEXT_DAY.fullmatch(cell):
            return self._dates.moment(found[1], day) + _DAY
        return self._dates.moment(cell, own_day or day)

    def _is_filled(self, cell: str) -> bool:
        """Words such as `Absent`, and `--:--`, are no time."""
        is_zero = self._zero_is_blank and _ZERO.fullmatch(cell)
        return not is_zero and any(map(str.isdigit, cell))
