"""Adds new keys and updates known ones. A column that a row does not have keeps its value."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.db import bulk
from shared.db.json_tables import among
from shared.imports.columns import OPTIONAL
from shared.imports.receipt import BadCell, Receipt
from shared.imports.table import Record, Table

Values = dict[str, Any]


def checked(
    table: Table, records: Iterable[Record], *steps: Callable[[Record], None]
) -> list[Record]:
    """The records that pass every step. A step may also complete a record."""
    passed = []
    for record in records:
        try:
            for step in steps:
                step(record)
            passed.append(record)
        except BadCell as error:
            table.receipt.reject(record.line, table.header.name_of(error.column), error)
    return passed


def distinct(table: Table, records: list[Record], keys: Sequence[str]) -> list[Record]:
    """One record for each key. Rows that give a key different values cannot both be meant."""
    first: dict[tuple[Any, ...], Record] = {}

    def agrees(record: Record) -> None:
        earlier = first.setdefault(tuple(record.values.get(key) for key in keys), record)
        if differing := [n for n, v in record.values.items() if earlier.values.get(n, v) != v]:
            same = " and ".join(keys)
            raise BadCell(
                differing[0], f"line {earlier.line} has the same {same} and another value"
            )
        earlier.values.update(record.values)

    table.receipt.unchanged += len(checked(table, records, agrees)) - len(first)
    return list(first.values())


def merge(
    db: Connection,
    table: Table,
    target: sa.Table,
    keys: Sequence[str],
    records: list[Record],
    check: Callable[[Values], None] = lambda row: None,
) -> None:
    """`check` sees each row as it would be stored."""
    columns = [column for column in table.columns if column.name in target.c]
    records = distinct(table, records, keys)
    wanted = among(target.c[keys[0]], {record.values[keys[0]] for record in records})
    stored = {
        tuple(row[key] for key in keys): dict(row)
        for row in db.execute(target.select().where(wanted)).mappings()
    }
    blank = {column.name: column.blank for column in columns if column.need is OPTIONAL}
    added, changed = [], []

    def classify(record: Record) -> None:
        key = tuple(record.values.get(name) for name in keys)
        old = stored.get(key)
        row = (old or blank) | record.values
        if lacking := [column.name for column in columns if column.name not in row]:
            raise BadCell(lacking[0], "a new row needs this column, and the file has none")
        check(row)
        if old is None:
            added.append(row)
        elif row != old:
            changed.append(row)
        count(table.receipt, key, old, row)

    checked(table, records, classify)
    table.receipt.stop_if_rejected()
    names = [column.name for column in columns]
    bulk.insert(db, target, names, _tuples(added, names))
    # Only the file's own columns are written, whatever else has changed meanwhile.
    given = {name for record in records for name in record.values}
    names = list(dict.fromkeys([*target.primary_key.columns.keys(), *sorted(given)]))
    bulk.update(db, target, names, _tuples(changed, names))


def count(receipt: Receipt, key: Sequence[object], old: Values | None, new: Values) -> None:
    if old == new:
        receipt.unchanged += 1
        return
    label = " ".join(str(part) for part in key if part is not None)
    if old is None:
        receipt.added += 1
        receipt.example(f"add {label}")
    else:
        receipt.changed += 1
        changes = [
            f"{n} {old.get(n) or '(empty)'} -> {v or '(empty)'}"
            for n, v in new.items()
            if old.get(n) != v
        ]
        receipt.example(f"change {label}: {', '.join(changes)}")


def append_new(
    db: Connection,
    table: Table,
    target: sa.Table,
    names: Sequence[str],
    records: list[Record],
    seen: set[tuple[Any, ...]],
    **extra: Any,
) -> None:
    """For things that a person may since have undone: one imported before is never added again."""
    table.receipt.stop_if_rejected()
    new, repeats = [], []
    for record in records:
        row = tuple(record.values.get(name) for name in names)
        if row in seen:
            repeats.append(str(record.line))
        else:
            seen.add(row)
            new.append((*row, *extra.values()))
            count(table.receipt, row[:3], None, record.values)
    bulk.insert(db, target, [*names, *extra], new)
    if repeats:
        table.receipt.skipped += len(repeats)
        lines = ", ".join(repeats[:20]) + (" and more" if repeats[20:] else "")
        table.receipt.notes.append(
            f"Skipped as identical to {target.name} imported before: line {lines}."
        )


def _tuples(rows: list[Values], names: Sequence[str]) -> list[tuple[Any, ...]]:
    return [tuple(row[name] for name in names) for row in rows]
