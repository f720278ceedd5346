"""Files of rotating patterns."""

from sqlalchemy import Connection

from shared.db import rows, tables
from shared.db.filters import Filter
from shared.db.rows import Values
from shared.imports.columns import DATE, KEY, NEW, Column
from shared.imports.kind import FileKind
from shared.imports.values import identifier, text
from shared.schedules import patterns

COLUMNS = (
    Column("name", KEY, identifier, "pattern name, pattern, crew"),
    Column("days", NEW, text(1000), "sequence, shifts, cycle, rotation, pattern"),
    Column("start", NEW, DATE, "start date, starts, first day, from"),
)


def _export(db: Connection, only: Filter) -> list[Values]:
    return sorted(rows.matching(db, tables.patterns), key=lambda row: row["name"])


KIND = FileKind(COLUMNS, patterns.save, patterns.remove, _export)
