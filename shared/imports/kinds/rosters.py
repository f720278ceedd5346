"""Files of rosters: a row for each day or range, or a grid of people by dates."""

from collections.abc import Iterator

from sqlalchemy import Connection

from shared.db import bulk, rows, tables
from shared.db.filters import Filter
from shared.db.json_tables import among
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.errors import BadValue
from shared.history import checks
from shared.history.entries import Entry
from shared.imports import roster_by_date, roster_grid
from shared.imports.columns import DATE, OPTIONAL, Column
from shared.imports.formats.grid import Grid
from shared.imports.kind import FileKind, Write
from shared.imports.request import Options
from shared.imports.table import Record, Table
from shared.imports.values import folded
from shared.people import teams
from shared.people.spelling import Directory
from shared.schedules import rosters

_PEOPLE_AT_ONCE = 100

COLUMNS = (
    roster_grid.EMPLOYEE,
    roster_grid.DAY,
    roster_grid.SHIFT,
    Column("to", OPTIONAL, DATE, "to date, end date, until", guarded=True),
    Column("status", OPTIONAL, folded),
)
_NOT_IN_FORCE = ("inactive", "cancelled", "canceled", "rejected", "draft")


def _as_rows(grid: Grid, options: Options) -> Grid | None:
    return roster_grid.as_rows(grid, options) or roster_by_date.as_rows(grid, options)


def _read(table: Table) -> list[Record]:
    records = table.records()
    in_force = (each for each in records if each.values.pop("status", None) not in _NOT_IN_FORCE)
    kept = [each for each in in_force if each.values.get("shift") != "-"]  # by `--word "L=-"`
    table.receipt.skipped += len(records) - len(kept)
    return kept


def _by_name(write: Write) -> Write:
    """A supervisor's sheet often has no ids. A name will do if only one person has it."""

    def named(entry: Entry, given: list[Values]) -> None:
        written, directory = {row["employee"] for row in given}, Directory(entry.db)
        others = written - StoredNames.employees(entry.db, written).names
        meant = {name: sorted(directory.ids(name)) for name in others if not name.isdigit()}

        def resolve(row: Values) -> None:
            name, ids = row["employee"], meant.get(row["employee"], [])
            if len(ids) > 1:
                raise BadValue("employee", f"{name!r} is {' and '.join(ids[:5])}; write the id")
            row["employee"] = ids[0] if ids else name

        checks.check_each(given, resolve)
        write(entry, given)

    return named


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
    _by_name(rosters.save),
    _by_name(rosters.remove),
    _export,
    exported="employee, date, shift, to",
    read=_read,
    filters="dates, employee",
    reshape=_as_rows,
    harmless="created updated modified joining joined birth",
)
