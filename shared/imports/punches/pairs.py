"""Which columns of a sheet with a row for each day, or each run of a timer, are ins and outs."""

import re
from collections.abc import Iterator, Sequence

from shared.imports import headers
from shared.imports.columns import DATE, OPTIONAL, Column
from shared.imports.headers import Places
from shared.imports.request import Options

PAIRS = [("in", "out"), *((f"in{n}", f"out{n}") for n in range(2, 11))]
_CLOCK = r"\d\d?:\d\d(:\d\d)? ?([ap]m)?"
COLUMNS = (
    Column("in", OPTIONAL, DATE),
    Column("out", OPTIONAL, DATE, guarded=True, resembles=_CLOCK, instead="duration"),
    *(Column(name, OPTIONAL, DATE) for pair in PAIRS[1:] for name in pair),
    Column("out_date", OPTIONAL, DATE),
    Column("duration", OPTIONAL, str),
)

_VERB = "(clock|clocked|check|checked|punch|swipe|sign|log|time|actual|a|act)?"
_PART = "(am|pm|morning|afternoon|evening|lunch|break|ot|overtime|[a-z]+timezone)?"
_END = r"(\d\d?|am|pm)?(at|time|datetime)?(\d\d?)?"
_BREAK = f"(lunch|break|meal){_END}"
# Best first: where a sheet has `On duty` beside `Clock In`, that is only the schedule.
_FAMILIES = [
    (re.compile(f"({ins}){_END}"), re.compile(f"({outs}){_END}"))
    for ins, outs in (
        (f"{_PART}({_VERB}in|arrival|entry)", f"{_PART}({_VERB}out|departure|exit)"),
        (f"first({_VERB}in|punch)", f"last({_VERB}out|punch)"),
        (f"{_PART}(onduty|dutyon)", f"{_PART}(offduty|dutyoff)"),
        ("(time|work)?(start|started|begin|from)", "(time|work)?(end|ended|stop|finish|to)"),
    )
]
_BREAKS = re.compile(f"{_BREAK}end{_END}"), re.compile(f"{_BREAK}start{_END}")
_OTHERS = {
    "date": "date, indate, startdate, workdate, attendancedate, attdate, punchdate, logdate, day",
    "out_date": "outdate, enddate, stopdate",
    "duration": "duration, hours, totalhours, hoursworked, workedhours, minutes, seconds",
}


def rematch(cells: Sequence[str], places: Places, options: Options) -> Places:
    """The places for such a sheet if this is one, and else those for a log."""
    given = {name: places[name] for name in options.headers if name in places}
    ours = {column.name for column in COLUMNS}
    log = {name: place for name, place in places.items() if name not in ours}
    if "time" in given:
        return log
    free = {
        place: headers.plain(cell)
        for place, cell in enumerate(cells)
        if place not in given.values() and not headers.is_named(place, cells, options.ignored)
    }
    found = dict(_others(free)) | dict(_ins_and_outs(free, given)) | given
    has_time = "time" in log and log["time"] != found.get("date")
    if "out" in given and "in" not in found:
        if not has_time:
            return {name: place for name, place in log.items() if name != "time"} | given
        found["in"] = log["time"]
    is_sheet = found.keys() & {"out", "duration"} or "in" in given or not has_time
    if "in" not in found or not is_sheet:
        return log
    if "out" in found:
        found.pop("duration", None)
    about = {name: places[name] for name in ("employee", "name", "source") if name in places}
    return about | found


def _others(free: dict[int, str]) -> Iterator[tuple[str, int]]:
    first = {name: place for place, name in reversed(free.items())}
    for column, names in _OTHERS.items():
        if name := next((name for name in names.split(", ") if name in first), None):
            yield column, first[name]


def _ins_and_outs(free: dict[int, str], given: Places) -> Iterator[tuple[str, int]]:
    def like(pattern: re.Pattern[str]) -> list[int]:
        return [place for place, name in free.items() if pattern.fullmatch(name)]

    families = [[like(pattern) for pattern in family] for family in _FAMILIES]
    whole = [each for each in families if all(each)] or [each for each in families if any(each)]
    if not whole or given.keys() >= {"in", "out"}:
        return
    for side, (times, breaks) in enumerate(zip(whole[0], _BREAKS, strict=True)):
        names = [pair[side] for pair in PAIRS if pair[side] not in given]
        yield from zip(names, [*times, *like(breaks)], strict=False)
