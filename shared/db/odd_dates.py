"""Dates that no calendar of work holds, such as year 1 or `infinity`.

The tables refuse them, but a database from before they did may still have some.
"""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from datetime import date
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Column, ColumnElement, Connection

from shared.db.json_tables import among
from shared.db.tables import attendance, employees, metadata
from shared.db.types import Timestamp

# Literals, which every engine reads as either a date or a time.
_FIRST, _BEYOND = (sa.literal_column(f"'{year}-01-01'", sa.String) for year in (1900, 3000))
_MAY_MEAN_NEVER = ("left", "to")


def if_plausible(column: ColumnElement[date]) -> ColumnElement[date]:
    """NULL in place of an odd date."""
    return sa.case((_is_plausible(column), column))


def recoverable(db: Connection) -> AbstractContextManager[object]:
    """Around reads that may meet one. PostgreSQL would otherwise abandon the whole transaction."""
    return db.begin_nested() if db.dialect.name == "postgresql" else nullcontext()


def find(db: Connection, ids: Collection[str]) -> dict[str, str]:
    """For each of these employees who has an odd date, where it is."""
    found = {}
    for whose, column in _dates_of_people():
        query = sa.select(whose, sa.cast(column, sa.String(40)))
        for who, value in db.execute(query.where(among(whose, ids), ~_is_plausible(column))):
            found[who] = f"Their `{column.name}` in `{column.table.name}` cannot be {value}"
    return {who: found[who] for who in ids if who in found}


def _dates_of_people() -> Iterator[tuple[Column[str], Column[Any]]]:
    for table in metadata.sorted_tables:
        whose = employees.c.id if table is employees else table.c.get("employee")
        if whose is not None and (table in (employees, attendance) or whose.foreign_keys):
            dates = (c for c in table.c if isinstance(c.type, sa.Date | Timestamp))
            yield from ((whose, c) for c in dates if c.name not in _MAY_MEAN_NEVER)


def _is_plausible(column: ColumnElement[Any]) -> ColumnElement[bool]:
    return column.op(">=", is_comparison=True)(_FIRST) & column.op("<", is_comparison=True)(_BEYOND)
