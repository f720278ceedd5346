"""Adds a batch of punches, and updates those that are known."""

from collections import defaultdict
from itertools import compress
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.clock import iso
from shared.db import bulk
from shared.db.listed import listed_like
from shared.db.tables import punches
from shared.imports.loaders.punches.log import ABSENT, Row
from shared.imports.receipt import MOST_EXAMPLES, Receipt

Stated = tuple[Any, ...]  # a row without its absent values

_key = itemgetter(0, 1)


class Batch:
    """Rows made ready to store, which needs no database."""

    def __init__(self, rows: list[Row]) -> None:
        self.size = len(rows)
        # Each person's together, as the table keeps them. Their own lines stay in order.
        rows = sorted(rows, key=itemgetter(0))
        unique = dict(zip(map(_key, rows), rows, strict=True))
        has_repeats = len(unique) < len(rows)
        self.clashes = sum(unique[_key(row)] != row for row in rows) if has_repeats else 0
        by_shape: dict[tuple[bool, bool], list[Row]] = defaultdict(list)
        for row in unique.values():
            by_shape[row[2] is not ABSENT, row[3] is not ABSENT].append(row)
        self.by_columns: dict[tuple[str, ...], list[Stated]] = {}
        for shape, alike in by_shape.items():
            stated = itemgetter(*compress(range(4), (True, True, *shape)))
            self.by_columns[stated(punches.c.keys())] = list(map(stated, alike))


def store(db: Connection, batch: Batch, receipt: Receipt, dry_run: bool) -> None:
    if batch.clashes:
        receipt.notes.append(
            f"Lines with the employee and time of a later line that differs: {batch.clashes}. "
            "The later one stands."
        )
    added = changed = 0
    for names, rows in batch.by_columns.items():
        if dry_run and len(receipt.examples) < MOST_EXAMPLES:
            _give_examples(db, names, rows, receipt)
        new = bulk.insert_missing(db, punches, names, rows)
        added += new
        if new < len(rows) and names[2:]:
            changed += bulk.update(db, punches, names, rows)
    receipt.added += added
    receipt.changed += changed
    receipt.unchanged += batch.size - added - changed


def _give_examples(
    db: Connection, names: tuple[str, ...], rows: list[Stated], receipt: Receipt
) -> None:
    keys = listed_like([punches.c.employee, punches.c.time], map(_key, rows))
    same = (punches.c.employee == keys.c.employee) & (punches.c.time == keys.c.time)
    query = sa.select(*punches.c[names]).join_from(keys, punches, same)
    stored = {_key(row): tuple(row) for row in db.execute(query)}
    for row in rows:
        if (old := stored.get(_key(row))) != row:
            who, at, *words = row
            parts = "change" if old else "add", who, iso(at), *words
            receipt.example(" ".join(filter(None, parts)))
