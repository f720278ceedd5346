"""The tables as CSV, read a batch at a time so that memory does not grow with history."""

import csv
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, TextIO

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.attendance.rules.rows import Row
from shared.clock import iso, utc_date
from shared.db import bulk, summaries
from shared.db.json_tables import among
from shared.db.tables import applications, attendance, employees, progress, tasks
from shared.errors import BadField
from shared.pay import closing
from shared.people import staff
from shared.spans import ALWAYS, Span

Rows = Iterator[Sequence[object]]

_ROWS_AT_ONCE = 40_000
_ATTENDANCE = attendance.c.keys()[: attendance.c.keys().index("location")]
_TASKS = ("id", "owner", "application", "cadence", "step", "due", "state", "title", "note")


class Export(StrEnum):
    ATTENDANCE = auto()
    SUMMARY = auto()
    ADJUSTMENTS = auto()
    TASKS = auto()


@dataclass(frozen=True)
class Filter:
    span: Span = ALWAYS
    employees: Collection[str] = ()
    owner: str | None = None


def write(app: App, kind: Export, only: Filter, out: TextIO) -> None:
    if only.owner and kind is not Export.TASKS:
        raise BadField("owner", "only tasks have one.")
    if only.employees and kind is Export.TASKS:
        raise BadField("employee", "tasks have an owner, not an employee.")
    app.database.stamp.check_version()  # Before the header is written.
    csv.writer(out, lineterminator="\n").writerows(_ROWS[kind](app, only))


def attendance_rows_at_most(app: App, only: Filter) -> int:
    """Quickly, from the dates of employment."""
    query = sa.select(*employees.c["joined", "left"])
    if only.employees:
        query = query.where(among(employees.c.id, only.employees))
    span = _so_far(app, only.span)
    people = app.database.read(lambda db: db.execute(query).all())
    return sum(Span(joined, left or date.max).within(span).length for joined, left in people)


@lru_cache(maxsize=4096)
def as_text(text: str | None) -> str | None:
    """A spreadsheet would run a cell that begins like a formula. Imports take the guard off."""
    if text and "\r" in text:  # The writer quotes only the line end that it writes itself.
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if text and text.lstrip()[:1] in tuple("=+-@") else text


def _attendance(app: App, only: Filter) -> Rows:
    shown = _formatter(app)

    def read(db: Connection, days: ColumnElement[bool]) -> Sequence[Any]:
        query = sa.select(attendance).where(days).order_by(*attendance.primary_key)
        return db.execute(query).all()

    batches = _batches(app, only)
    yield _ATTENDANCE
    for days in batches:
        yield from (shown(Row(*values)) for values in app.database.read(read, days))


def _summary(app: App, only: Filter) -> Rows:
    batches = _batches(app, only)
    # Every type of leave is a column, so all of them must be known before the first row.
    taken: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for days in batches:
        for who, month, type_, count in app.database.read(_all, summaries.leave_by_type(days)):
            taken[who, month][type_] = count
    types = sorted({type_ for each in taken.values() for type_ in each})
    yield [*summaries.months().selected_columns.keys(), *(f"leave: {type_}" for type_ in types)]
    for days in batches:
        for who, month, *figures in sorted(
            map(tuple, app.database.read(_all, summaries.months(days)))
        ):
            figures += [taken.get((who, month), {}).get(type_, 0) for type_ in types]
            yield [as_text(who), month, *(None if n is None else f"{n:g}" for n in figures)]


def _adjustments(app: App, only: Filter) -> Rows:
    shown, nothing = _formatter(app), [None] * len(_ATTENDANCE)
    values = _ATTENDANCE[2:]
    yield ["employee", "date", *(f"{side}_{name}" for name in values for side in ("frozen", "new"))]
    for frozen, new in closing.adjustments(app, only.span, _employees(app, only)):
        before, after = (shown(row) if row else nothing for row in (frozen, new))
        pairs = zip(before[2:], after[2:], strict=True)
        yield [*(before if frozen else after)[:2], *(value for pair in pairs for value in pair)]


def _tasks(app: App, only: Filter) -> Rows:
    query = (
        sa.select(*(applications.c.owner if name == "owner" else tasks.c[name] for name in _TASKS))
        .join_from(tasks, applications)
        .where(tasks.c.due.between(*only.span))
        .order_by(tasks.c.id)
        .limit(_ROWS_AT_ONCE // 4)
    )
    if only.owner is not None:
        query = query.where(applications.c.owner == only.owner.strip().lower())
    yield _TASKS
    last = 0
    while rows := app.database.read(_all, query.where(tasks.c.id > last)):
        yield from ([as_text(v) if isinstance(v, str) else v for v in row] for row in rows)
        last = rows[-1].id


_ROWS = {
    Export.ATTENDANCE: _attendance,
    Export.SUMMARY: _summary,
    Export.ADJUSTMENTS: _adjustments,
    Export.TASKS: _tasks,
}


def _all(db: Connection, query: sa.Select[*tuple[Any, ...]]) -> Sequence[Any]:
    return db.execute(query).all()


def _so_far(app: App, span: Span) -> Span:
    return span.within(Span(app.settings.epoch, utc_date(app.now)))


def _employees(app: App, only: Filter) -> list[str]:
    everyone = sa.union(sa.select(employees.c.id), sa.select(progress.c.employee))
    ids = set(app.database.read(lambda db: db.scalars(everyone).all()))
    if unknown := sorted(set(only.employees) - ids):
        raise BadField("employee", f"there is no employee {unknown[0]}.")
    return sorted(set(only.employees) or ids)


def _batches(app: App, only: Filter) -> list[ColumnElement[bool]]:
    size = max(1, _ROWS_AT_ONCE // max(31, _so_far(app, only.span).length))
    return [
        among(attendance.c.employee, ids) & attendance.c.date.between(*only.span)
        for ids in bulk.batches(_employees(app, only), size)
    ]


def _formatter(app: App) -> Callable[[Row], Sequence[object]]:
    zone_of = app.database.read(staff.zones)

    def shown(row: Row) -> Sequence[object]:
        zone = zone_of[row.location]
        return (
            as_text(row.employee),
            row.date,
            row.status,
            as_text(row.shift),
            iso(row.first_in, zone),
            iso(row.last_out, zone),
            row.worked_minutes,
            f"{row.leave_days:g}",
            "true" if row.remote else "false",
            row.approval,
            row.source,
            as_text(row.note),
        )

    return shown
