"""Locks that last until the transaction ends. A SQLite writer already holds the whole file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy import URL, ColumnElement, Connection, Table

from shared.db.tables import locks

_LONGEST_WAIT_SECONDS = 5
_TAKE = locks.update().where(locks.c.name == sa.bindparam("lock")).values(name=sa.bindparam("lock"))


class Lock(StrEnum):
    IMPORTS = "imports"
    PLANNING = "planning"
    FOLLOW_UPS = "follow-ups"
    INCIDENTS = "incidents"
    MAIL = "mail"


def take(db: Connection, lock: Lock) -> None:
    db.execute(_TAKE, {"lock": lock})


def hold(db: Connection, table: Table, where: ColumnElement[bool]) -> None:
    """Lock rows. Read them afterwards."""
    if db.dialect.name == "postgresql":
        # In one order for everyone, so that two holders do not deadlock.
        ordered = sa.select(*table.primary_key).where(where).order_by(*table.primary_key)
        db.execute(ordered.with_for_update().execution_options(dialect="postgresql"))
    elif db.dialect.name == "mssql":
        unwatched = table.c.values()[-1]
        db.execute(table.update().where(where).values({unwatched: unwatched}))


@contextmanager
def waiting(url: URL) -> Iterator[None]:
    """Around the statement that waits for SQLite's write lock, so that a `long_run` gives way."""
    if not _file(url).exists():
        yield
        return
    with closing(_connect(url)) as line:
        with suppress(sqlite3.OperationalError):  # A writer with no place in line still writes.
            line.executescript("BEGIN; SELECT 1 FROM sqlite_master")
        yield


def give_way(url: URL) -> None:
    """Before each transaction of a `long_run`."""
    with closing(_connect(url)) as line, suppress(sqlite3.OperationalError):
        line.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE; ROLLBACK")


@contextmanager
def long_run(url: URL) -> Iterator[None]:
    """Around many transactions on SQLite, between which other writers must get in.

    SQLite keeps no queue: a waiting writer polls, and a run that takes the lock again at once
    always wins. So whoever waits holds a shared lock on a second, empty database, and the run
    waits until nobody does. That file is there only during such a run.
    """
    try:
        yield
    finally:
        with suppress(OSError):
            _file(url).unlink()


def _connect(url: URL) -> sqlite3.Connection:
    return sqlite3.connect(_file(url), _LONGEST_WAIT_SECONDS, isolation_level=None)


def _file(url: URL) -> Path:
    return Path(f"{url.database}-turn")
