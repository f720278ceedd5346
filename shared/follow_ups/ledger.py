"""The record of every step that was written, which keeps it from being written again."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.clock import Instant
from shared.db import bulk, locks
from shared.db.json_tables import among
from shared.db.locks import Lock
from shared.db.rows import Values
from shared.db.tables import entries, entry_rows, ledger, rewriting, tasks
from shared.follow_ups import applications
from shared.follow_ups.applications import only
from shared.follow_ups.cadences import Key, WrittenStep
from shared.history import bundles, undo
from shared.history.entries import Entry
from shared.history.listing import Listed


def load(db: Connection, keys: Collection[Key]) -> Mapping[Key, set[WrittenStep]]:
    query = sa.select(*ledger.c["owner", "application", "cadence", "anchor", "step"])
    found = defaultdict(set)
    for owner, id_, *step in db.execute(query.select_from(_of(keys))).all() if keys else ():
        found[Key(owner, id_)].add(WrittenStep(*step))
    return found


def rows_of(db: Connection, keys: Collection[Key]) -> list[Values]:
    found = db.execute(sa.select(ledger).select_from(_of(keys))).mappings() if keys else ()
    return list(map(dict, found))


def record(db: Connection, steps: Mapping[Key, WrittenStep], now: Instant) -> None:
    bulk.insert(db, ledger, ledger.c.keys(), [(*key, *step, now) for key, step in steps.items()])


@contextmanager
def kept(db: Connection) -> Iterator[None]:
    """Meanwhile an application can go without its ledger, and the ledger can change hands."""
    locks.take(db, Lock.FOLLOW_UPS)
    db.execute(rewriting.insert().values(id=2))
    yield
    db.execute(rewriting.delete().where(rewriting.c.id == 2))


def bring_back_tasks(entry: Entry, added: Collection[Key]) -> None:
    """Those that went when an import was undone, now that their applications are back.

    The ledger stayed, so they would never be written again.
    """
    returned = load(entry.db, added).keys()
    if not returned:
        return
    undos = sa.select(entries.c.id).where(entries.c.undoes.is_not(None))
    theirs = among(entry_rows.c.owner, {key.owner for key in returned})
    found = bundles.find(entry.db, theirs, entry_rows.c.table_name == tasks.name)
    by_undo = set(entry.db.scalars(undos.where(among(entries.c.id, {b.entry for b in found}))))
    lost: dict[int, Values | None] = {}
    for bundle in found:
        for before, after in bundle.changes():
            was_undone = before and not after and bundle.entry in by_undo
            lost[(after or before or {})["id"]] = before if was_undone else None
    back = [
        task | {"stale": True}
        for task in lost.values()
        if task and task["written_at"] and (task["owner"], task["application"]) in returned
    ]
    entry.save(tasks, back, counted=False)


def _of(keys: Collection[Key]) -> sa.Join:
    return only(ledger, ledger.c.application, keys)


def _reverse(entry: Entry, target: Listed) -> None:
    with kept(entry.db):
        undo.put_rows_back(entry, target)


REVERSALS = {applications.KIND: _reverse}
