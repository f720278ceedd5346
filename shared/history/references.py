"""Rows that name other rows."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Column, Connection, ForeignKey, Table

from shared.db import rows
from shared.db.json_tables import among
from shared.db.rows import Values
from shared.db.tables import metadata
from shared.errors import Refusal

_NAMES = {
    "shift": ("shifts.name", "patterns.name"),
    "days": ("shifts.name",),
    "policy": ("policies.name",),
    "manager": ("employees.id",),
}


class InUse(Refusal):
    def __init__(self, what: str, name: object, user: str) -> None:
        super().__init__(
            f"{name} cannot be removed from {what}, because {user} still name it. "
            "Change or remove those first."
        )


class Reference(NamedTuple):
    column: Column[Any]
    to: Column[Any]


@cache
def every_reference() -> list[Reference]:
    """The foreign keys, and the names that no foreign key could guard."""
    found = [
        Reference(key.parent, key.column)
        for table in metadata.sorted_tables
        for key in table.foreign_keys
    ]
    for table in metadata.sorted_tables:
        for name in _NAMES.keys() & table.c.keys():
            targets = (each.split(".") for each in _NAMES[name])
            found += (
                Reference(table.c[name], metadata.tables[parent].c[column])
                for parent, column in targets
                if parent in metadata.tables
            )
    return found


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
