"""What exports share, and the export of any kind of input in the form in which it imports.

An export gives its header first, and users' text through `as_text`. It reads in batches, to keep
memory flat.
"""

from collections.abc import Iterator, Sequence
from datetime import date, time
from functools import lru_cache

import sqlalchemy as sa

from shared.app import App
from shared.attendance import days
from shared.attendance.healing.planning import kept_days
from shared.attendance.rules.figures import number
from shared.core.errors import BadField, NotFound
from shared.core.spans import Span
from shared.db.rows import Filter
from shared.db.tables import employees
from shared.imports import kinds
from shared.imports.kinds import Kind

Rows = Iterator[Sequence[object]]


def of_kind(kind: Kind, app: App, only: Filter) -> Rows:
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


def days_at_most(app: App, only: Filter) -> int:
    """Quickly, from the dates of employment."""
    query = sa.select(*employees.c["joined", "left"]).where(*only.where(employee=employees.c.id))
    span = only.span.within(kept_days(app))
    people = app.database.read(lambda db: db.execute(query).all())
    return sum(Span(joined, left or date.max).within(span).length for joined, left in people)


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
