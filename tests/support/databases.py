"""Scratch databases: SQLite files, or databases on the server that TEST_DATABASE_URL names."""

import os
import sqlite3
import tempfile
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
import sqlalchemy as sa

from shared.core import settings
from shared.core.vocabulary import Environment
from shared.db import engine, stamps, tables

SERVER = os.environ.get("TEST_DATABASE_URL")
DIALECT = sa.make_url(SERVER).get_backend_name() if SERVER else "sqlite"
_NO_WAITING = "PRAGMA synchronous = OFF"  # No test cuts the power.
_TURN = Path(tempfile.gettempdir(), "daykeeper-tests-turn")
_KEPT = (tables.stamp, tables.jobs, tables.locks)


def settings_for(url):
    ca_file = os.environ.get("TEST_DATABASE_CA_FILE", "")
    return {"DAYKEEPER_DATABASE_URL": url, "DAYKEEPER_DATABASE_CA_FILE": ca_file}


def engine_at(url):
    return engine.engine_for(settings.load(settings_for(url)))


def skip_on_babelfish(why):
    if DIALECT == "mssql":
        with engine_at(SERVER).connect() as db:
            if "Babelfish" in db.exec_driver_sql("SELECT @@VERSION").scalar():
                pytest.skip(f"Babelfish {why}.")


@contextmanager
def blank(folder):
    name = f"daykeeper_test_{uuid.uuid4().hex[:12]}"
    if not SERVER:
        url = f"sqlite:///{folder / name}.db"
        with closing(sqlite3.connect(folder / f"{name}.db")) as db:  # Most pages are empty.
            db.executescript("PRAGMA page_size = 1024; PRAGMA journal_mode = WAL")
        yield url
        engine_at(url).dispose()
        return
    url = sa.make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    _administer(f"CREATE DATABASE {name}")
    if DIALECT == "mssql" and os.environ.get("TEST_DATABASE_SNAPSHOT"):
        _administer(f"ALTER DATABASE {name} SET READ_COMMITTED_SNAPSHOT ON")  # as Azure SQL is
    yield url
    _disconnect(lambda each: each.url.database == name)
    _administer(f"DROP DATABASE {name}" + (" WITH (FORCE)" if DIALECT == "postgresql" else ""))


class OnServer:
    """The database that one test after another uses. A new connection costs more than a test."""

    def __init__(self, url):
        self.url = url

    def reset(self):
        _disconnect(lambda each: each not in (engine_at(self.url), engine_at(SERVER)))
        with engine_at(self.url).begin() as db:
            used = with_rows(db)
            filled = [each for each in tables.metadata.sorted_tables if each.name in used]
            steps = [_emptying(each) for each in [*reversed(filled), tables.changes]]
            db.exec_driver_sql("; ".join(filter(None, steps)))
            db.execute(
                tables.jobs.update().values(started_at=None, outcome=None, succeeded_at=None)
            )
            stamps.apply(db, Environment.LOCAL, 0)


class InFile:
    """As `OnServer`. It is overwritten in place, so its connections keep what they prepared."""

    def __init__(self, url):
        self.url, self._path = url, Path(sa.make_url(url).database)
        self._reader, self._writer = sqlite3.connect(self._path), sqlite3.connect(self._path)
        self._writer.execute(_NO_WAITING)
        self._version, self._empty = self._schema_version(), self.image()

    def reset(self):
        kept = engine_at(self.url) if self.has_its_schema() else None
        _disconnect(lambda each: each is not kept)
        Path(f"{self._path}-turn").unlink(missing_ok=True)
        if not kept:
            self._reader.close()
            self._reader = sqlite3.connect(self._path)
        self.restore(self._empty)

    def image(self):
        self._reader.backup(image := sqlite3.connect(":memory:", check_same_thread=False))
        return image

    def restore(self, image):
        def insist(status, *_):
            assert status == sqlite3.SQLITE_DONE, "A transaction was left open."

        image.backup(self._writer, progress=insist)
        self._writer.execute(f"PRAGMA schema_version = {self._version}")  # A backup raises it.

    def digest(self):
        return hash(self._reader.serialize()[100:])  # The header counts the writes.

    def has_its_schema(self):
        return self._schema_version() == self._version

    def _schema_version(self):
        return self._reader.execute("PRAGMA schema_version").fetchone()[0]


_WHICH_HAVE_ROWS = " UNION ALL ".join(
    f"SELECT '{name}' WHERE EXISTS (SELECT 1 FROM {name})" for name in tables.metadata.tables
)


def with_rows(db):
    return set(db.exec_driver_sql(_WHICH_HAVE_ROWS).scalars())


def _emptying(table):
    if table in (tables.decisions, tables.ledger):  # Their triggers refuse a DELETE.
        return f"TRUNCATE TABLE {table.name}"
    return table not in _KEPT and f"DELETE FROM {table.name}"


def _disconnect(is_done_with):
    for each in list(filter(is_done_with, _OPENED)):
        _OPENED.remove(each)
        each.dispose()


def _administer(statement):
    """One worker at a time, since Babelfish fails when two make a database at once."""
    with closing(sqlite3.connect(_TURN, timeout=600)) as turn, engine_at(SERVER).connect() as db:
        turn.execute("BEGIN EXCLUSIVE")
        db.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(statement)


_OPENED = set()


@sa.event.listens_for(sa.Engine, "engine_connect")
def _opened(db):
    _OPENED.add(db.engine)
    if db.dialect.name == "sqlite" and _NO_WAITING not in db.info:
        db.info[_NO_WAITING] = db.connection.driver_connection.execute(_NO_WAITING).fetchall()
