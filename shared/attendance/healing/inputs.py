"""Reads what days are made from besides schedules, and the rows that are stored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, FromClause, Subquery, Table

from shared.app import App
from shared.attendance.rules import reading
from shared.attendance.rules.day import (
    DECISION_COLUMNS,
    Circumstances,
    Day,
    Decision,
    Overtime,
    days_of,
)
from shared.attendance.rules.reading import Punch
from shared.attendance.rules.rows import Row
from shared.core.clock import DAY, Instant, utc_date, utc_midnight
from shared.core.lists import grouped
from shared.core.spans import Span, Spans, extent, merged
from shared.core.vocabulary import DecidedStatus, Direction, PunchSource, Status
from shared.db import rows, tables
from shared.db.json_tables import Parameter, Slot, json_table, prepared
from shared.db.rows import Query
from shared.db.tables import attendance, breaks, decisions, employees, leaves, overtime, punches
from shared.db.types import LongText, Timestamp, as_seconds, constant
from shared.leave import leave_types
from shared.leave.rules import COUNTED, LONG_LEAVE_DAYS, Booking, Leave, by_day
from shared.people import policies
from shared.people.staff import Staff

Rows = dict[str, dict[date, Row]]  # by employee
Fetched = Sequence[Sequence[Any]]  # by a query


def listed(spans: Spans) -> dict[str, Any]:
    """The keywords for `_over`."""
    rows = [(who, *span) for who, span in _each(spans) if span.length]
    first, last = extent({"": [span for _, span in _each(spans)] or [Span.around(date.min)]})
    return {"days": rows, "since": first, "through": last}


def as_table(days: Iterable[Any]) -> Subquery:
    types = {"employee": employees.c.id.type, "first_day": sa.Date(), "last_day": sa.Date()}
    return json_table(types, days)


def select_over(table: Table, spans: Spans, columns: Iterable[Any], *where: Any) -> sa.Select[Any]:
    """The employee and these columns, on these days. Nobody's spans may overlap."""
    return _over(table, *columns, **listed(spans)).where(*where)


def _over(
    table: Table, *columns: Any, days: Iterable[Any], since: Parameter, through: Parameter
) -> sa.Select[Any]:
    wanted = as_table(days)
    return (
        sa.select(wanted.c.employee, *(table.c[c] if isinstance(c, str) else c for c in columns))
        .join_from(wanted, table, table.c.employee == wanted.c.employee)
        # A planner cannot see into the list, and without this may choose to read all history.
        # It comes first because SQLite seeks by the last range that it is given.
        .where(table.c.date.between(since, through))
        .where(table.c.date.between(wanted.c.first_day, wanted.c.last_day))
    )


def over(db: Connection, table: Table, spans: Spans, columns: Iterable[Any], *where: Any) -> Any:
    """`select_over`, run. The conditions are constants, so that it is built once."""
    if not (given := listed(spans))["days"]:
        return []
    return db.execute(*prepared(_over_where, table, tuple(columns), where, **given)).all()


def _over_where(table: Table, columns: Iterable[Any], where: Iterable[Any], **days: Any) -> Query:
    return _over(table, *columns, **days).where(*where)


# As the driver gives them, since msgspec converts them several times faster than SQLAlchemy.
ROW = [
    column if isinstance(column.type, Timestamp) else sa.type_coerce(column, sa.String)
    for column in attendance.c.values()[1:]
]
# For sums by status and type of leave, which need no times and little else.
BRIEF_ROW = [*ROW[:2], *(sa.null().label(f"c{n}") for n in range(3)), *ROW[5:14]]


def stored(db: Connection, spans: Spans) -> Rows:
    """The attendance table as it stands, which may be stale."""
    return as_rows(over(db, attendance, spans, ROW))


def as_rows(found: Fetched) -> Rows:
    by_employee: Rows = defaultdict(dict)
    for row in msgspec.convert(list(map(tuple, found)), list[Row], strict=False):
        by_employee[row.employee][row.date] = row
    return by_employee


def days_in(
    db: Connection, app: App, people: Staff, spans: Spans
) -> Iterator[tuple[str, list[Punch], Iterator[Day]]]:
    """The days of each span straight from the inputs, with the punches that they were read from."""
    if not spans:
        return
    given = _around(spans) | {"windows": _punch_windows(spans)}
    found, *others = rows.prepared_together(db, _select_inputs, **given)
    known, rules = _circumstances(spans, others), app.settings.attendance_rules
    for who, span, theirs in _punches(spans, found):
        yield who, theirs, days_of(people.employees[who], span, theirs, known, rules, app.now)


def circumstances(db: Connection, spans: Spans) -> Circumstances:
    return _circumstances(
        spans, rows.prepared_together(db, _select_circumstances, **_around(spans))
    )


def _around(spans: Spans) -> dict[str, Any]:
    week = LONG_LEAVE_DAYS - 1
    weeks = {who: merged(span.padded(week, week) for span in each) for who, each in spans.items()}
    times = _windows(
        Window(who, *map(utc_midnight, span.padded(2, 3))) for who, span in _each(spans)
    )
    return listed(spans) | {"weeks": listed(weeks)["days"], "times": times}


def _select_inputs(windows: Slot, **around: Any) -> list[Query]:
    return [_select_punches(windows), *_select_circumstances(**around)]


def _select_circumstances(weeks: Slot, times: Slot, **days: Any) -> list[Query]:
    near, window = as_table(weeks), json_table(_WINDOW, times)
    booked = (
        sa.select(near, *leaves.c[("from", "to", *Booking._fields[2:])])
        .join_from(near, leaves, leaves.c.employee == near.c.employee)
        .where(leaves.c["to"] >= near.c.first_day, leaves.c["from"] <= near.c.last_day)
        .where(leaves.c.status.in_(COUNTED))
    )
    paused = (
        sa.select(window.c.employee, breaks.c.time, breaks.c.minutes)
        .join_from(window, breaks, breaks.c.employee == window.c.employee)
        .where(breaks.c.time.between(window.c.opens, window.c.closes))
    )
    decided = _over(decisions, "id", "date", *DECISION_COLUMNS, **days)
    return [
        booked,
        decided.where(decisions.c.undone == sa.false()),
        tables.policies.select(),
        paused,
        tables.leave_types.select(),
        _over(overtime, "date", *Overtime._fields, **days),
    ]


def _circumstances(spans: Spans, found: Sequence[Fetched]) -> Circumstances:
    booked, decided, known, paused, types, approved = found
    return Circumstances(
        _leave(spans, booked),
        _decisions(decided),
        policies.of(rows.as_values(tables.policies, known)),
        grouped((who, (time, minutes)) for who, time, minutes in sorted(set(map(tuple, paused)))),
        leave_types.of(rows.as_values(tables.leave_types, types)),
        {(who, day): Overtime(*values) for who, day, *values in approved},
    )


def _leave(spans: Spans, booked: Fetched) -> dict[str, dict[date, Leave]]:
    found: dict[str, dict[date, Leave]] = defaultdict(dict)
    for (who, *near), theirs in grouped((row[:3], Booking(*row[3:])) for row in booked).items():
        for span in spans[who]:
            found[who] |= by_day(theirs, span.within(Span(*near)))
    return found


def _decisions(decided: Fetched) -> dict[str, dict[date, Decision]]:
    found: dict[str, dict[date, Decision]] = defaultdict(dict)
    for who, _, day, status, *values in sorted(decided, key=itemgetter(1)):
        if status is DecidedStatus.CLEAR:
            found[who].pop(day, None)
        else:
            found[who][day] = Decision(Status(status), *values).after(found[who].get(day))
    return found


# Plain SQL can store any time. Outside 1970 to 2999 a punch is never read, let alone converted.
_FIRST_INSTANT, _LAST_INSTANT = 0, 32_503_680_000

# As the index of remote punches has them. By time alone, PostgreSQL would take the primary key,
# and walk through years of badges for everybody who has no timer.
_TIMER_ORDER = (punches.c.time, punches.c.direction)

_decode = msgspec.json.Decoder(list[Punch]).decode


class Window(NamedTuple):
    employee: str
    opens: Instant
    closes: Instant


_WINDOW = {"place": sa.Integer(), "employee": punches.c.employee.type}
_WINDOW |= {"opens": Timestamp(), "closes": Timestamp()}


def is_remote(table: FromClause) -> ColumnElement[bool]:
    return table.c.source == constant(PunchSource.REMOTE)


def punches_for(db: Connection, spans: Spans) -> Iterator[tuple[str, Span, list[Punch]]]:
    """For each span, punches in time order from which its days come out right. Others may not."""
    query = prepared(_select_punches, windows=_punch_windows(spans))
    return _punches(spans, db.execute(*query).all() if spans else ())


def _punch_windows(spans: Spans) -> list[Any]:
    """Just enough to make the same days as all history would. `reading.badge` says how much."""
    return _windows(Window(who, *reading.needed_for(span)) for who, span in _each(spans))


def _select_punches(windows: Slot) -> Query:
    """A timer's out closes its in however late, so the last remote punch before comes too."""
    window, time = json_table(_WINDOW, windows), punches.c.time
    before = _on_timer(window).where(time < window.c.opens).order_by(*map(sa.desc, _TIMER_ORDER))
    # One row for each window, with its punches as JSON: far cheaper than a row for each punch.
    within = sa.select(sa.func.aggregate_strings(sa.cast(_AS_JSON, LongText), ",")).where(
        punches.c.employee == window.c.employee, time >= window.c.opens, time < window.c.closes
    )
    return sa.select(window.c.place, before.scalar_subquery(), within.scalar_subquery())


def _punches(spans: Spans, found: Fetched) -> Iterator[tuple[str, Span, list[Punch]]]:
    for (who, span), (_, *parts) in zip(_each(spans), sorted(map(tuple, found)), strict=True):
        theirs = _decode(f"[{','.join(filter(None, parts))}]")
        yield who, span, sorted(theirs, key=attrgetter("at"))


def reached_by(db: Connection, changed: Spans) -> dict[str, list[Span]]:
    """The days that a change to punches on these UTC dates, or to schedules, can have altered."""
    reached = {who: list(map(reading.reached_from, spans)) for who, spans in changed.items()}
    # Where the next remote punch is an out, the change may have given it its in, or taken it.
    ends = [Window(who, utc_midnight(s.last) + DAY, _LAST_INSTANT) for who, s in _each(changed)]
    query = prepared(_select_next_on_timer, windows=_windows(ends))
    for who, text in db.execute(*query).all() if ends else ():
        outs = (each.at for each in _decode(f"[{text or ''}]") if each.direction is Direction.OUT)
        reached[who] += (reading.reached_from(Span.around(utc_date(at))) for at in outs)
    return reached


def _select_next_on_timer(windows: Slot) -> Query:
    window = json_table(_WINDOW, windows)
    after = _on_timer(window).where(punches.c.time >= window.c.opens).order_by(*_TIMER_ORDER)
    return sa.select(window.c.employee, after.scalar_subquery())


def _on_timer(window: Subquery) -> sa.Select[Any]:
    theirs = (punches.c.employee == window.c.employee) & is_remote(punches)
    # Not in the WHERE, since a planner takes a range with two ends to hold next to nothing.
    if_possible = sa.case((punches.c.time.between(_FIRST_INSTANT, _LAST_INSTANT - 1), _AS_JSON))
    return sa.select(if_possible).where(theirs, punches.c.direction.is_not(None)).limit(1)


def _windows(windows: Iterable[Window]) -> list[Any]:
    return [(n, who, *map(_possible, ends)) for n, (who, *ends) in enumerate(windows)]


def _possible(at: Instant) -> Instant:
    return min(max(at, _FIRST_INSTANT), _LAST_INSTANT)


def _flags(remote: bool) -> ColumnElement[Any]:
    end = "true]" if remote else "false]"
    ways = [
        (punches.c.direction == constant(way), constant(f',"{way}",{end}')) for way in Direction
    ]
    return sa.case(*ways, else_=constant(f",null,{end}"))


_AS_JSON = (
    constant("[")
    + sa.cast(as_seconds(punches.c.time), sa.String(20))
    + sa.case((is_remote(punches), _flags(remote=True)), else_=_flags(remote=False))
)


def _each(spans: Spans) -> list[tuple[str, Span]]:
    return [(employee, span) for employee, each in spans.items() for span in each]
