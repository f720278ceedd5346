"""Files of rosters: a row for each day or range, or a grid of people by dates."""

from collections.abc import Iterator

from sqlalchemy import Connection

from shared.db import bulk, rows, tables
from shared.db.filters import Filter
from shared.db.json_tables import among
from shared.db.rows import Values
from shared.imports import roster_grid
from shared.imports.columns import DATE, OPTIONAL, Column
from shared.imports.kind import FileKind
from shared.people import teams
from shared.schedules import rosters

_PEOPLE_AT_ONCE = 100

COLUMNS = (
    roster_grid.EMPLOYEE,
    roster_grid.DAY,
    roster_grid.SHIFT,
    Column("to", OPTIONAL, DATE, "to date, end date, until", guarded=True),
)


def _export(db: Connection, only: Filter) -> Iterator[Values]:
    day = tables.rosters.c
    first, last = only.span
    dates = day.date <= last, (day.date >= first) | (day["to"] >= first)
    everybody = [person.id for person in teams.people(db, only.employees or None)]
    for some in bulk.batches(everybody, _PEOPLE_AT_ONCE):
        places = {who: place for place, who in enumerate(some)}
        found = rows.matching(db, tables.rosters, among(day.employee, some), *dates)
        yield from sorted(found, key=lambda row: (places.get(row["employee"], 0), row["date"]))


KIND = FileKind(
    COLUMNS,
    rosters.save,
    rosters.remove,
    _export,
    filters="dates, employee",
    reshape=roster_grid.as_rows,
    harmless="created updated modified joining joined birth",
)
