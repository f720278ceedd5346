"""What exports share, and the export of any kind of input in the form in which it imports.

An export gives its header first, and users' text through `as_text`. It reads in batches, to keep
memory flat.
"""

from collections.abc import Iterator, Sequence
from datetime import date, time
from functools import lru_cache

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import days
from shared.attendance.healing.planning import kept_days
from shared.attendance.rules.figures import number
from shared.core.errors import BadField, NotFound
from shared.core.spans import Span
from shared.db import rows
from shared.db.rows import Filter
from shared.db.tables import employees, metadata
from shared.imports import kinds
from shared.imports.kinds import Kind

CsvRows = Iterator[Sequence[object]]

_COST_OF_A_DAY = {"attendance": 1, "pay": 1, "punches": 1, "summary": 0.5, "payroll": 0.5}
_BY_THE_DAY = ("rosters", "decisions", "overtime")  # inputs, which are read whole


def of_kind(kind: Kind, app: App, only: Filter) -> CsvRows:
    shape = kinds.of(kind)
    if (read := shape.export) is None:
        raise NotFound(f"There is no export of {kind}.")
    if only.employees:
        employee_ids(app, only)
    found = app.database.read(lambda db: list(read(db, only)))
    yield (
        names := shape.exported.replace(",", " ").split() or [each.name for each in shape.columns]
    )
    yield from ([as_cell(row.get(name)) for name in names] for row in found)


def cost(db: Connection, app: App, name: str, only: Filter) -> float:
    """About how many rows of attendance take as much time and memory. It is found quickly."""
    if name in _BY_THE_DAY:
        table = metadata.tables[name]
        wanted = only.where(employee=table.c.employee, date=table.c.date)
        return 2 * rows.count(db, table.c.date.is_not(None), *wanted)
    if name not in _COST_OF_A_DAY or only.closing:
        return 0
    query = sa.select(*employees.c["joined", "left"]).where(*only.where(employee=employees.c.id))
    span, people = only.span.within(kept_days(app)), db.execute(query)
    count = sum(Span(joined, left or date.max).within(span).length for joined, left in people)
    return count * _COST_OF_A_DAY[name]


@lru_cache(maxsize=4096)
def as_text(text: str | None) -> str | None:
    """A spreadsheet would run a cell that begins like a formula. Imports take the guard off."""
    if text and "\r" in text:  # The writer quotes only the line end that it writes itself.
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if text and text.lstrip()[:1] in tuple("=+-@") else text


def as_cell(value: object) -> object:
    match value:
        case bool():
            return "true" if value else "false"
        case str():
            return as_text(value)
        case float():
            return number(value)
        case time():
            return value.isoformat("seconds" if value.second else "minutes")
    return value


def employee_ids(app: App, only: Filter) -> list[str]:
    ids = set(app.database.read(days.everybody))
    if unknown := sorted(set(only.employees) - ids):
        raise BadField("employee", f"there is no employee {unknown[0]}.")
    return sorted(set(only.employees) or ids)
