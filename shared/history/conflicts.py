"""Whether a later entry stands in the way of an undo."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Column, ColumnElement, Connection, Table

from shared.db import rows
from shared.db.json_tables import among
from shared.db.rows import Key, Values
from shared.db.tables import entries, entry_rows, metadata
from shared.history import bundles
from shared.history.bundles import Change
from shared.history.references import every_reference

Conflict = tuple[int, str]  # the later entry, and what it did
_ours = entry_rows.alias("ours")


def latest(db: Connection, target: int) -> Conflict | None:
    """The newest, since that is the one to undo first."""
    later = entry_rows.c.entry.in_(_standing_since(target))
    touched = {metadata.tables[name] for name in _table_names(db, entry_rows.c.entry == target)}
    since = {metadata.tables[name] for name in _table_names(db, later)}
    found = [c for table in touched & since for c in _same_rows(db, target, table, later)]
    for column, to in every_reference():
        if to.table in touched and column.table in since:
            found += _dependents(db, target, column, to, later)
        if column.table in touched and to.table in since:
            found += _lost_parents(db, target, column, to, later)
    return max(found, default=None)


def _standing_since(target: int) -> sa.Select[int]:
    """A later entry and its undo cancel out."""
    entry = entries.c
    on_earlier = entry.undoes.is_(None) | (entry.undoes < target)
    return sa.select(entry.id).where(entry.id > target, entry.undone == sa.false(), on_earlier)


def _table_names(db: Connection, where: ColumnElement[bool]) -> list[str]:
    return list(db.scalars(sa.select(entry_rows.c.table_name).where(where).distinct()))


def _same_rows(
    db: Connection, target: int, table: Table, later: ColumnElement[bool]
) -> Iterator[Conflict]:
    same_people = _shared_with(target, table)
    theirs = bundles.find(db, later, entry_rows.c.table_name == table.name, same_people)
    theirs = [bundle for bundle in theirs if bundle.packed.rows]
    keys = _changes(db, target, table).keys() if theirs else ()
    for bundle in theirs:
        for before, after in bundle.changes():
            key = rows.key_of(table, after or before or {})
            if key in keys or (before and before.get("entry") == target):
                yield bundle.entry, f"changed {_shown(key)} in {table.name} again"
                break


def _shared_with(target: int, table: Table) -> ColumnElement[bool]:
    """Where the key has the employee in it, only the same people's bundles need be read."""
    if "employee" not in rows.key_names(table):
        return sa.true()
    return entry_rows.c.employee.in_(sa.select(_ours.c.employee).where(_ours.c.entry == target))


def _dependents(
    db: Connection, target: int, column: Column[Any], to: Column[Any], later: ColumnElement[bool]
) -> Iterator[Conflict]:
    gone = _vanishing(db, target, to)
    if not gone:
        return
    where = [later, entry_rows.c.table_name == column.table.name]
    if column.name == "employee":  # A bundle names them itself, so a long log need not be read.
        query = sa.select(*entry_rows.c["entry", "employee"])
        for entry, who in db.execute(query.where(*where, among(entry_rows.c.employee, gone))):
            yield entry, f"has {column.table.name} of {who}"
        return
    names = _names_in(column)
    for bundle in bundles.find(db, *where):
        for before, after in bundle.changes():
            if needed := (names(after) - names(before)) & gone:
                yield bundle.entry, f"names {min(needed)} in {column.table.name}"
                break


def _vanishing(db: Connection, target: int, name: Column[Any]) -> set[Any]:
    """The values of this column that only the target's new rows have."""
    table = name.table
    added = {key: new for key, (old, new) in _changes(db, target, table).items() if new and not old}
    holders = defaultdict(set)
    for row in rows.matching(db, table, among(name, {row[name.name] for row in added.values()})):
        holders[row[name.name]].add(rows.key_of(table, row))
    return {value for value, keys in holders.items() if keys <= added.keys()}


def _lost_parents(
    db: Connection, target: int, column: Column[Any], to: Column[Any], later: ColumnElement[bool]
) -> Iterator[Conflict]:
    """A row cannot come back when what it named has since been removed."""
    removals = {
        before[to.name]: bundle.entry
        for bundle in bundles.find(db, later, entry_rows.c.table_name == to.table.name)
        for before, after in bundle.changes()
        if before and not after
    }
    if not removals:
        return
    lost = removals.keys() - set(db.scalars(sa.select(to).where(among(to, removals))))
    names = _names_in(column)
    for before, _ in _changes(db, target, column.table).values():
        for name in names(before) & lost:
            yield removals[name], f"removed {name} from {to.table.name}"


def _names_in(column: Column[Any]) -> Callable[[Values | None], set[Any]]:
    def names(row: Values | None) -> set[Any]:
        value = row and row.get(column.name)
        if not value:
            return set()
        return {value, *str(value).split()} if column.name == "days" else {value}

    return names


def _changes(db: Connection, target: int, table: Table) -> dict[Key, Change]:
    ours = bundles.find(db, entry_rows.c.entry == target, entry_rows.c.table_name == table.name)
    return bundles.net_changes(table, ours)


def _shown(key: Key) -> str:
    return " ".join(str(part) for part in key if part is not None)
