"""Reads just enough punches to place them exactly as a reading of all history would.

Where a punch goes depends on the punches before it, but only back to a *fresh start*: a silence
after which no day can be in progress. So a read begins a little early and widens until it holds
one. Remote timers are the exception, since an out closes its in however late it comes: each read
also brings the nearest remote punch on either side.
"""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, FromClause

from shared.attendance.rules.placement import IN, OUT, Punch
from shared.attendance_settings import AttendanceRules
from shared.clock import DAY, HOUR, utc_date, utc_midnight
from shared.db.json_tables import json_table
from shared.db.tables import punches
from shared.db.types import LongText, Timestamp, as_seconds
from shared.spans import Span, Spans, merged
from shared.vocabulary import PunchSource

# A working day's punches lie between these many UTC dates before and after it, in any zone.
_EARLIEST, _LATEST = 2, 4
# After this long, not even a lone out can be the end of an earlier day.
_FORGOTTEN = 4 * DAY
_FIRST_MARGIN = _FORGOTTEN + HOUR

_decode = msgspec.json.Decoder(list[Punch]).decode


class Window(NamedTuple):
    employee: str
    start: int
    end: int


class Excerpt(NamedTuple):
    remote_before: list[Punch]  # one at most
    punches: list[Punch]
    remote_after: list[Punch]


def is_remote(table: FromClause) -> ColumnElement[bool]:
    # A literal, because planners match a partial index to nothing else.
    return table.c.source == sa.literal_column(f"'{PunchSource.REMOTE}'")


def for_days(
    db: Connection, spans: Spans, rules: AttendanceRules
) -> Iterator[tuple[str, Span, list[Punch]]]:
    """For each span, punches from which its working days come out right. Others may not."""
    wanted, margin = _each(spans), _FIRST_MARGIN
    while wanted:
        starts = [_opening(span) - _EARLIEST * DAY for _, span in wanted]
        windows = [
            Window(employee, start - margin, _closing(span) + _LATEST * DAY)
            for (employee, span), start in zip(wanted, starts, strict=True)
        ]
        unsure = []
        for job, start, excerpt in zip(wanted, starts, _read(db, windows), strict=True):
            if _fresh_start(excerpt.punches, start - margin, start, rules) is None:
                unsure.append(job)
            else:
                yield *job, excerpt.remote_before + excerpt.punches + excerpt.remote_after
        wanted, margin = unsure, margin * 4


def affected(db: Connection, changed: Spans, rules: AttendanceRules) -> dict[str, list[Span]]:
    """The working days that a change to punches on these UTC dates can have altered."""
    result: dict[str, list[Span]] = {employee: [] for employee in changed}
    wanted, margin = _each(_with_timers(db, changed)), _FIRST_MARGIN
    while wanted:
        windows = [Window(who, _closing(span), _closing(span) + margin) for who, span in wanted]
        unsure = []
        for (who, span), window, excerpt in zip(wanted, windows, _read(db, windows), strict=True):
            settled = _fresh_start(excerpt.punches, window.start, window.end, rules)
            if settled is None:
                unsure.append((who, span))
            else:
                result[who].append(Span(span.first, utc_date(settled)).padded(_LATEST, _EARLIEST))
        wanted, margin = unsure, margin * 4
    return result


def _with_timers(db: Connection, changed: Spans) -> Spans:
    """Adds the in of a timer that ran into a change, and the out of one that ran out of it."""
    wanted = _each(changed)
    edges = [Window(who, _opening(span), _closing(span)) for who, span in wanted]
    result = {employee: list(spans) for employee, spans in changed.items()}
    for (who, _), excerpt in zip(wanted, _read(db, edges, inside=False), strict=True):
        ends = [punch for punch in excerpt.remote_before if punch.direction is IN]
        ends += [punch for punch in excerpt.remote_after if punch.direction is OUT]
        result[who] += [Span(utc_date(punch.at), utc_date(punch.at)) for punch in ends]
    return {employee: merged(spans, across=2 * _LATEST) for employee, spans in result.items()}


def _fresh_start(
    ordered: Iterable[Punch], start: int, end: int, rules: AttendanceRules
) -> int | None:
    """The first instant between these two from which placement owes nothing to earlier punches."""
    previous = start
    for punch in ordered:
        silence = punch.at - previous
        if punch.at >= end or silence > _FORGOTTEN:
            break
        if silence > rules.unbroken_hours * HOUR and punch.direction is not OUT:
            return punch.at
        previous = punch.at
    return previous + _FORGOTTEN if previous + _FORGOTTEN < end else None


def _read(db: Connection, windows: Sequence[Window], inside: bool = True) -> Iterator[Excerpt]:
    """One row for each window, with its punches as JSON: far cheaper than a row for each punch."""
    if not windows:
        return
    types = {"employee": punches.c.employee.type, "opens": Timestamp(), "closes": Timestamp()}
    window = json_table({"place": sa.Integer(), **types}, ((n, *w) for n, w in enumerate(windows)))
    theirs, time = punches.c.employee == window.c.employee, punches.c.time
    timer = sa.select(_AS_JSON).where(theirs, is_remote(punches)).limit(1)
    within = sa.select(sa.func.aggregate_strings(sa.cast(_AS_JSON, LongText), ",")).where(
        theirs, time >= window.c.opens, time < window.c.closes
    )
    query = sa.select(
        window.c.place,
        timer.where(time < window.c.opens).order_by(time.desc()).scalar_subquery(),
        within.scalar_subquery() if inside else sa.null(),
        timer.where(time >= window.c.closes).order_by(time).scalar_subquery(),
    )
    for _, *parts in sorted(map(tuple, db.execute(query))):
        yield Excerpt(*(sorted(_decode(f"[{part or ''}]"), key=attrgetter("at")) for part in parts))


def _text(value: str) -> ColumnElement[str]:
    return sa.literal_column(f"'{value}'", sa.String())


def _flags(remote: bool) -> ColumnElement[Any]:
    end = "true]" if remote else "false]"
    ways = [(punches.c.direction == _text(way), _text(f',"{way}",{end}')) for way in (IN, OUT)]
    return sa.case(*ways, else_=_text(f",null,{end}"))


_AS_JSON = (
    _text("[")
    + sa.cast(as_seconds(punches.c.time), sa.String(20))
    + sa.case((is_remote(punches), _flags(remote=True)), else_=_flags(remote=False))
)


def _each(spans: Spans) -> list[tuple[str, Span]]:
    return [(employee, span) for employee, each in spans.items() for span in each]


def _opening(span: Span) -> int:
    return utc_midnight(span.first)


def _closing(span: Span) -> int:
    return utc_midnight(span.last) + DAY
