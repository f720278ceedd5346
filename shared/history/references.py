"""Rows that name other rows."""

from collections.abc import Iterator, Sequence
from functools import cache

import sqlalchemy as sa
from sqlalchemy import Connection, ForeignKey, Table

from shared.db import rows
from shared.db.json_tables import among
from shared.db.rows import Values
from shared.db.tables import metadata
from shared.errors import Refusal


class InUse(Refusal):
    def __init__(self, what: str, name: object, user: str) -> None:
        super().__init__(
            f"{name} cannot be removed from {what}, because {user} still name it. "
            "Change or remove those first."
        )


@cache
def pointing_at(table: Table) -> list[ForeignKey]:
    every = (key for each in metadata.sorted_tables for key in each.foreign_keys)
    return [key for key in every if key.column.table is table]


def with_cascades(
    db: Connection, table: Table, doomed: Sequence[Values]
) -> Iterator[tuple[Table, Sequence[Values]]]:
    """All that deleting these rows would delete, children first."""
    if not doomed:
        return
    for key in pointing_at(table):
        child = key.parent.table
        theirs = among(key.parent, {row[key.column.name] for row in doomed})
        if key.ondelete == "CASCADE":
            yield from with_cascades(db, child, rows.matching(db, child, theirs))
        elif name := db.scalar(sa.select(key.parent).where(theirs).limit(1)):
            raise InUse(table.name, name, child.name)
    yield table, doomed
