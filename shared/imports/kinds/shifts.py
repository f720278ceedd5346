"""Files of shifts."""

from sqlalchemy import Connection

from shared.db import rows, tables
from shared.db.filters import Filter
from shared.db.rows import Values
from shared.imports import values
from shared.imports.columns import KEY, LOCATION, NEW, Column
from shared.imports.kind import FileKind
from shared.imports.values import identifier
from shared.schedules import shifts

COLUMNS = (
    Column("name", KEY, identifier, "shift, shift name, shift code"),
    Column("start", NEW, values.shift_time, "start time, starts, from, in time, shift start"),
    Column("end", NEW, values.shift_time, "end time, ends, to, out time, shift end"),
    LOCATION,
)


def _export(db: Connection, only: Filter) -> list[Values]:
    return sorted(rows.matching(db, tables.shifts), key=lambda r: (r["name"], r["location"] or ""))


KIND = FileKind(COLUMNS, shifts.save, shifts.remove, _export)
