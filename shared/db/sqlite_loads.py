"""What SQLite needs in order to take many rows quickly. On a server, these contexts do nothing.

No other connection sees an index or a trigger missing, and a rollback brings it back.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

import msgspec
from sqlalchemy import Connection, Table

from shared.db.types import Timestamp

# Where there are triggers, each statement copies the pages that it touches. So each has many rows.
_ROWS_AT_ONCE = 400
_INDEXES = (
    "SELECT name, sql FROM sqlite_master "
    "WHERE tbl_name = ? AND type = 'index' AND sql NOT LIKE 'CREATE UNIQUE%'"
)
_TRIGGERS = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"


def insert(db: Connection, table: Table, names: Sequence[str], rows: Sequence[Any]) -> None:
    """SQLite has no round trips to save, and binds wide rows faster than it parses their JSON."""
    columns = ", ".join(f'"{name}"' for name in names)
    one = f"({', '.join(_value(table, name) for name in names)})"
    plain = msgspec.to_builtins(rows)
    whole = len(plain) - len(plain) % _ROWS_AT_ONCE
    for size, some in ((_ROWS_AT_ONCE, plain[:whole]), (len(plain) - whole, plain[whole:])):
        if some:
            groups = [tuple(chain(*some[at : at + size])) for at in range(0, len(some), size)]
            values = ", ".join([one] * size)
            db.exec_driver_sql(f"INSERT INTO {table.name} ({columns}) VALUES {values}", groups)


def delete(db: Connection, table: Table, names: Sequence[str], keys: Sequence[Any]) -> None:
    where = " AND ".join(f'"{name}" = {_value(table, name)}' for name in names)
    plain = list(map(tuple, msgspec.to_builtins(keys)))
    db.exec_driver_sql(f"DELETE FROM {table.name} WHERE {where}", plain)


@contextmanager
def without_triggers(db: Connection, *names: str) -> Iterator[None]:
    """Even one that finds nothing to do costs as much as storing the row."""
    if db.dialect.name != "sqlite":
        yield
        return
    with _set_aside(db, "TRIGGER", [t for t in db.exec_driver_sql(_TRIGGERS) if t.name in names]):
        yield


@contextmanager
def without_indexes(db: Connection, table: Table) -> Iterator[None]:
    """For millions of rows, whose scattered writes would outgrow the cache."""
    if db.dialect.name != "sqlite":
        yield
        return
    with _set_aside(db, "INDEX", db.exec_driver_sql(_INDEXES, (table.name,)).all()):
        usual = db.exec_driver_sql("PRAGMA cache_size").scalar()
        db.exec_driver_sql("PRAGMA cache_size = -96000")  # kilobytes
        try:
            yield
        finally:
            db.exec_driver_sql(f"PRAGMA cache_size = {usual}")


@contextmanager
def _set_aside(db: Connection, kind: str, definitions: Sequence[Any]) -> Iterator[None]:
    for name, _ in definitions:
        db.exec_driver_sql(f'DROP {kind} "{name}"')
    yield
    for _, definition in definitions:
        db.exec_driver_sql(definition)


def _value(table: Table, name: str) -> str:
    return "datetime(?, 'unixepoch')" if isinstance(table.c[name].type, Timestamp) else "?"
