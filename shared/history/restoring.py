"""Putting back the rows that an entry changed. What that does is recorded in its turn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import sqlalchemy as sa
from sqlalchemy import Table

from shared.db import bulk, rows
from shared.db.json_tables import among
from shared.db.rows import Values
from shared.db.tables import entry_rows, ledger, metadata
from shared.history import bundles
from shared.history.bundles import Bundle, Change, Packed, Person
from shared.history.entries import Entry

_PEOPLE_AT_ONCE = 50  # Each may have years of punches.


def restore(entry: Entry, target: int) -> None:
    query = sa.select(entry_rows.c.table_name).where(entry_rows.c.entry == target).distinct()
    names = set(entry.db.scalars(query))
    parents_first = [table for table in metadata.sorted_tables if table.name in names]
    for table in parents_first:
        for found in _batches(entry, target, table):
            _bring_back(entry, table, list(bundles.net_changes(table, found).values()))
    for table in reversed(parents_first):
        if table is ledger:  # It goes only with its application.
            continue
        for found in _batches(entry, target, table):
            changes = bundles.net_changes(table, found).values()
            entry.remove(table, [after for before, after in changes if after and not before])
            _remove_marked(entry, target, table, found)


def _batches(entry: Entry, target: int, table: Table) -> Iterator[list[Bundle]]:
    ours = (entry_rows.c.entry == target) & (entry_rows.c.table_name == table.name)
    if "entry" not in table.c:
        yield bundles.find(entry.db, ours)
        return
    for some in bulk.batches(bundles.employees_in(entry.db, target, ours), _PEOPLE_AT_ONCE):
        yield bundles.find(entry.db, ours, among(entry_rows.c.employee, some))


def _bring_back(entry: Entry, table: Table, changes: Sequence[Change]) -> None:
    """What plain SQL has done since, to other columns or by deleting a row, stands."""
    stored = entry.stored(table, (before for before, _ in changes if before))
    wanted: list[Values] = []
    for before, after in changes:
        if before and not after:
            wanted.append(before)
        elif before and after and rows.key_of(table, before) in stored:
            key = {name: before[name] for name in rows.key_names(table)}
            wanted.append(key | {name: old for name, old in before.items() if after[name] != old})
    entry.save(table, wanted)


def _remove_marked(entry: Entry, target: int, table: Table, found: Sequence[Bundle]) -> None:
    marks = [each for each in found if each.packed.marked_since is not None]
    if not marks:
        return
    theirs = (
        among(table.c.employee, {each.person.employee for each in marks}),
        table.c.time >= min(each.packed.marked_since or 0 for each in marks),
        table.c.entry == target,
    )
    removed = defaultdict(list)
    for row in entry.db.execute(table.select().where(*theirs)).all():
        removed[row[0]].append((tuple(row), None))
    names = rows.column_names(table)
    entry.remember_packed(table, {Person(who): Packed(names, e) for who, e in removed.items()})
    entry.tally.removed += entry.db.execute(table.delete().where(*theirs)).rowcount
