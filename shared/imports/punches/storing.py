"""Adds a batch of punches, and updates those that are known."""

from operator import itemgetter

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.clock import iso
from shared.db import bulk
from shared.db.json_tables import json_table_like
from shared.db.tables import punches
from shared.imports.punches.backlog import Batch, Stated
from shared.imports.receipt import MOST_EXAMPLES, Receipt

_key = itemgetter(0, 1)


def store(db: Connection, batch: Batch, receipt: Receipt, dry_run: bool) -> None:
    if batch.clashes:
        receipt.notes.append(
            f"Lines with the employee and time of a later line that differs: {batch.clashes}. "
            "The later one stands."
        )
    added = changed = 0
    for stated, rows in batch.by_columns.items():
        names = ("employee", "time", *stated)
        if dry_run and len(receipt.examples) < MOST_EXAMPLES:
            _give_examples(db, names, rows, receipt)
        new = bulk.insert_missing(db, punches, names, rows)
        added += new
        if new < len(rows) and "direction" in stated:
            keyed = rows if "source" in stated else [(*row, "badge") for row in rows]
            changed += bulk.update(db, punches, ("employee", "time", "direction", "source"), keyed)
    receipt.added += added
    receipt.changed += changed
    receipt.unchanged += batch.size - added - changed


def _give_examples(
    db: Connection, names: tuple[str, ...], rows: list[Stated], receipt: Receipt
) -> None:
    keys = json_table_like([punches.c.employee, punches.c.time], map(_key, rows))
    same = (punches.c.employee == keys.c.employee) & (punches.c.time == keys.c.time)
    query = sa.select(*punches.c[names]).join_from(keys, punches, same)
    stored = {_key(row): tuple(row) for row in db.execute(query)}
    for row in rows:
        if (old := stored.get(_key(row))) != row:
            who, at, *words = row
            parts = "change" if old else "add", who, iso(at), *words
            receipt.example(" ".join(filter(None, parts)))
