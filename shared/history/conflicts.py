"""Whether a later entry stands in the way of an undo."""

from collections import defaultdict
from collections.abc import Iterator

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, Table

from shared.db import rows
from shared.db.json_tables import among
from shared.db.rows import Key, Values
from shared.db.tables import entries, entry_rows, metadata
from shared.history import bundles
from shared.history.bundles import Change
from shared.history.references import Reference, every_reference, holding, values_of

Conflict = tuple[int, str]  # the later entry, and what it did
_ours = entry_rows.alias("ours")


def every(db: Connection, target: int, compared: ColumnElement[bool]) -> list[Conflict]:
    """Only the bundles that are `compared` conflict by having the same rows."""
    later = entry_rows.c.entry.in_(standing_since(target))
    touched = {metadata.tables[name] for name in _table_names(db, entry_rows.c.entry == target)}
    since = {metadata.tables[name] for name in _table_names(db, later)}
    found = [
        c for table in touched & since for c in _same_rows(db, target, table, later & compared)
    ]
    for reference in every_reference():
        if reference.parent in touched and reference.child in since:
            found += _dependents(db, target, reference, later)
        if reference.child in touched and reference.parent in since:
            found += _lost_parents(db, target, reference, later)
    return found


def standing_since(target: int) -> sa.Select[int]:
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
    """Where a row cannot pass to somebody else, only the same people's bundles need be read."""
    if "owner" in table.c:
        whose = "owner"
    elif "employee" in rows.key_names(table):
        whose = "employee"
    else:
        return sa.true()
    return entry_rows.c[whose].in_(sa.select(_ours.c[whose]).where(_ours.c.entry == target))


def _dependents(
    db: Connection, target: int, reference: Reference, later: ColumnElement[bool]
) -> Iterator[Conflict]:
    gone, child = _vanishing(db, target, reference), reference.child
    if not gone:
        return
    where = [later, entry_rows.c.table_name == child.name]
    # A bundle names them itself, so a long log need not be read.
    if reference.columns[0].name == "employee":
        query = sa.select(*entry_rows.c["entry", "employee"])
        theirs = among(entry_rows.c.employee, (who for (who,) in gone))
        for entry, who in db.execute(query.where(*where, theirs)):
            yield entry, f"has {child.name} of {who}"
        return
    for bundle in bundles.find(db, *where):
        for before, after in bundle.changes():
            if needed := (_named(reference, after) - _named(reference, before)) & gone:
                yield bundle.entry, f"names {_shown(min(needed))} in {child.name}"
                break


def _vanishing(db: Connection, target: int, reference: Reference) -> set[Key]:
    """The names that only the target's new rows have."""
    table, to = reference.parent, reference.to
    added = {key: new for key, (old, new) in _changes(db, target, table).items() if new and not old}
    holders = defaultdict(set)
    for row in holding(db, to, {values_of(to, row) for row in added.values()}):
        holders[values_of(to, row)].add(rows.key_of(table, row))
    return {name for name, keys in holders.items() if keys <= added.keys()}


def _lost_parents(
    db: Connection, target: int, reference: Reference, later: ColumnElement[bool]
) -> Iterator[Conflict]:
    """A row cannot come back when what it named has since been removed."""
    parent, to = reference.parent, reference.to
    removals = {
        values_of(to, before): bundle.entry
        for bundle in bundles.find(db, later, entry_rows.c.table_name == parent.name)
        for before, after in bundle.changes()
        if before and not after
    }
    if not removals:
        return
    lost = removals.keys() - {values_of(to, row) for row in holding(db, to, removals.keys())}
    for before, _ in _changes(db, target, reference.child).values():
        for name in _named(reference, before) & lost:
            yield removals[name], f"removed {_shown(name)} from {parent.name}"


def _named(reference: Reference, row: Values | None) -> set[Key]:
    name = values_of(reference.columns, row or {})
    if not all(name):
        return set()
    if reference.columns[0].name == "days":  # a pattern's
        return set(zip(name[0].split(", " if "," in name[0] else None)))
    return {name}


def _changes(db: Connection, target: int, table: Table) -> dict[Key, Change]:
    ours = bundles.find(db, entry_rows.c.entry == target, entry_rows.c.table_name == table.name)
    return bundles.net_changes(table, ours)


def _shown(key: Key) -> str:
    return " ".join(str(part) for part in key if part is not None)
