"""Rows that name other rows."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Column, Connection, Table

from shared.core.errors import Refusal
from shared.db import rows, tables
from shared.db.json_tables import among, json_table_like
from shared.db.rows import Key, Values

# Names that no foreign key guards.
_NAMES = (
    (tables.assignments.c.shift, tables.shifts.c.name),
    (tables.assignments.c.shift, tables.patterns.c.name),
    (tables.assignments.c.policy, tables.policies.c.name),
    (tables.allowances.c.policy, tables.policies.c.name),
    (tables.rosters.c.shift, tables.shifts.c.name),
    (tables.patterns.c.days, tables.shifts.c.name),
    (tables.employees.c.pay_group, tables.pay_groups.c.name),
    (tables.employees.c.manager, tables.employees.c.id),
)
# Where a table's name is not the users' word for its rows.
_PLURALS = {
    "assignments": "employees",
    "past_employments": "employees",
    "undated_terms": "employees",
    "weekends": "locations",
}


def plural(table: Table) -> str:
    return _PLURALS.get(table.name, table.name.replace("_", " "))


def noun(table: Table) -> str:
    return re.sub("(?<=ch)es$|s$", "", re.sub("ies$", "y", plural(table)))


class InUse(Refusal):
    def __init__(self, what: str, name: object, user: str) -> None:
        super().__init__(
            f"{name} cannot be removed from {what}, because {user} still name it. "
            "Change or remove those first."
        )


class Reference(NamedTuple):
    columns: Sequence[Column[Any]]
    to: Sequence[Column[Any]]
    cascades: bool = False

    @property
    def child(self) -> Table:
        return self.columns[0].table

    @property
    def parent(self) -> Table:
        return self.to[0].table


_FOREIGN_KEYS = [
    Reference(list(key.columns), [part.column for part in key.elements], key.ondelete == "CASCADE")
    for table in tables.metadata.sorted_tables
    for key in table.foreign_key_constraints
]
EVERY_REFERENCE = [*_FOREIGN_KEYS, *(Reference([column], [to]) for column, to in _NAMES)]


def with_cascades(
    db: Connection, table: Table, doomed: Sequence[Values]
) -> Iterator[tuple[Table, Sequence[Values]]]:
    """All that deleting these rows would delete, children first."""
    if not doomed:
        return
    for key in (each for each in _FOREIGN_KEYS if each.parent is table):
        names = {values_of(key.to, row) for row in doomed}
        if key.cascades:
            yield from with_cascades(db, key.child, holding(db, key.columns, names))
            continue
        # Rows that count for nothing stand in nobody's way.
        is_kept = rows.is_append_only(key.child)
        standing = [key.child.c.undone == sa.false()] if is_kept else []
        named = map(among, key.columns, zip(*names, strict=True))
        if used := db.execute(sa.select(*key.columns).where(*named, *standing).limit(1)).first():
            raise InUse(plural(table), used[-1], plural(key.child))
        if is_kept:
            yield key.child, holding(db, key.columns, names)
    yield table, doomed


def values_of(columns: Sequence[Column[Any]], row: Values) -> Key:
    return tuple(row.get(column.name) for column in columns)


def holding(db: Connection, columns: Sequence[Column[Any]], names: Set[Key]) -> list[Values]:
    """The rows that have one of these names in these columns."""
    if not names:
        return []
    wanted = json_table_like(columns, names)
    same = sa.and_(*(column == wanted.c[column.name] for column in columns))
    found = db.execute(columns[0].table.select().join(wanted, same))
    return [dict(row) for row in found.mappings()]
