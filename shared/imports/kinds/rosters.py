"""Files of rosters: a row for each day or range, or a grid of people by dates."""

from collections.abc import Iterator

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.db import bulk, rows, tables
from shared.db.filters import Filter
from shared.db.rows import Values
from shared.imports import roster_grid
from shared.imports.columns import DATE, KEY, NEW, OPTIONAL, Column
from shared.imports.kind import FileKind
from shared.imports.values import identifier
from shared.people import teams
from shared.schedules import rosters

_PEOPLE_AT_ONCE = 100

COLUMNS = (
    roster_grid.EMPLOYEE,
    Column("date", KEY, DATE, "roster date, shift date, from, from date, start date, day"),
    Column("shift", NEW, identifier, "shift name, shift code, shift type, duty", takes_words=True),
    Column("to", OPTIONAL, DATE, "to date, end date, until", guarded=True),
)


def _export(db: Connection, only: Filter) -> Iterator[Values]:
    day = tables.rosters.c
    everybody = [person.id for person in teams.people(db, only.employees or None)]
    for some in bulk.batches(everybody, _PEOPLE_AT_ONCE):
        chosen = Filter(only.span, some).where(
            employee=day.employee, date=day.date, until=sa.func.coalesce(day["to"], day.date)
        )
        found = rows.matching(db, tables.rosters, *chosen)
        yield from sorted(found, key=lambda row: (some.index(row["employee"]), row["date"]))


KIND = FileKind(
    COLUMNS,
    rosters.save,
    rosters.remove,
    _export,
    filters="dates, employee",
    reshape=roster_grid.as_rows,
    harmless="created updated modified joining joined birth",
)
