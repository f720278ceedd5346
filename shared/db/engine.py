"""Engines with safe defaults. One is kept per process, so a warm function reuses connections."""

import atexit
import os
import sqlite3
import tempfile
from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import URL, Connection, Engine
from sqlalchemy.exc import ArgumentError, OperationalError

from shared.core.clock import Seconds
from shared.core.errors import Misconfigured
from shared.core.host import LOOPBACK
from shared.core.settings import Settings
from shared.db import bulk, locks

WRITING = "daykeeper_writing"
_CONNECT_SECONDS = 30
_STATEMENTS = 1500  # kept compiled. Daykeeper has more of them than the libraries' defaults hold.
_create = partial(sa.create_engine, hide_parameters=True, query_cache_size=_STATEMENTS)
_DRIVERS = {
    "mssql": "mssql+pymssql",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
}


# These change no value. Without them, sqlite3 searches for an adapter at every None and bool.
sqlite3.register_adapter(bool, int)
sqlite3.register_adapter(type(None), dict[None, None]().get)


def engine_for(settings: Settings) -> Engine:
    if settings.database_url:
        url = _url(settings.database_url)
    else:
        url = URL.create("sqlite", database=str(settings.home_folder / "daykeeper.db"))
    return _engine(url, settings.database_timeout_seconds, settings.database_ca_file)


@cache
def _url(text: str) -> URL:
    try:
        url = sa.make_url(text)
    except (ArgumentError, ValueError):
        url = None
    # An unescaped @ would put part of the password in the host's name, and so in an error.
    if url is None or "@" in (url.host or ""):
        raise Misconfigured(
            "DAYKEEPER_DATABASE_URL is not a URL such as mssql+pymssql://user:password@host/name.",
            "percent-encode any @, / or : in the password",
        )
    return url.set(drivername=_DRIVERS.get(url.drivername, url.drivername))


@cache
def _engine(url: URL, timeout: Seconds, ca_file: str) -> Engine:
    match url.drivername:
        case "sqlite" | "sqlite+pysqlite":
            return _sqlite(url, timeout)
        case "postgresql+psycopg":
            engine = _server(url, _postgresql_arguments(url, timeout, ca_file))
            sa.event.listen(engine, "do_execute", bulk.send_rows)
            return engine
        case "mssql+pymssql":
            return _server(url, _mssql_arguments(url, timeout, ca_file))
    raise Misconfigured(
        f"DAYKEEPER_DATABASE_URL begins {url.drivername}://.",
        "begin it with mssql+pymssql://, postgresql:// or sqlite://, since Daykeeper sets "
        "encryption, timeouts and retries for no other driver",
    )


def _sqlite(url: URL, timeout: Seconds) -> Engine:
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    arguments = {"timeout": timeout, "isolation_level": None, "cached_statements": _STATEMENTS}
    engine = _create(url, connect_args=arguments)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA cache_size = -32000"
        )

    @sa.event.listens_for(engine, "begin")
    def begin(db: Connection) -> None:
        # A writer that began as a reader could not wait for the lock: it would fail at once.
        writing = db.get_execution_options().get(WRITING)
        try:
            with locks.waiting(url) if writing else nullcontext():
                db.connection.cursor().execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        except sqlite3.Error as error:  # SQLAlchemy wraps only the errors of its own statements.
            raise OperationalError("BEGIN", None, error) from None

    # Until its last connection closes, recent writes are in a log beside the database's file.
    atexit.register(engine.dispose)
    return engine


def _server(url: URL, arguments: dict[str, Any]) -> Engine:
    # Azure's gateway drops idle connections, and a retry replaces any that it has dropped.
    return _create(url, connect_args=arguments, pool_recycle=240)


def _postgresql_arguments(url: URL, timeout: Seconds, ca_file: str) -> dict[str, Any]:
    # Rows listed in a parameter mislead the planner into compiling one-off statements.
    options = f"-c statement_timeout={timeout}s -c TimeZone=UTC -c jit=off"
    arguments: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS, "prepare_threshold": None}
    if url.host not in (None, *LOOPBACK):
        arguments |= {"sslmode": "verify-full", "sslrootcert": _authorities(ca_file)}
    arguments = {name: value for name, value in arguments.items() if name not in url.query}
    return arguments | {"options": f"{options} {url.query.get('options', '')}"}


def _mssql_arguments(url: URL, timeout: Seconds, ca_file: str) -> dict[str, Any]:
    if url.query.get("encryption") != "off":
        _check_certificates(_authorities(ca_file))
    defaults = {"encryption": "require", "timeout": timeout, "login_timeout": _CONNECT_SECONDS}
    return {name: value for name, value in defaults.items() if name not in url.query}


def _check_certificates(authorities: str) -> None:
    """FreeTDS checks a certificate only when its configuration file names the authorities."""
    with tempfile.NamedTemporaryFile("w", prefix="freetds-", suffix=".conf", delete=False) as file:
        file.write(f"[global]\nca file = {authorities}\ncheck certificate hostname = yes\n")
    os.environ["FREETDSCONF"] = file.name
    atexit.register(Path(file.name).unlink, missing_ok=True)


def _authorities(ca_file: str) -> str:
    import certifi

    if ca_file and not Path(ca_file).is_file():
        raise Misconfigured(f"DAYKEEPER_DATABASE_CA_FILE names {ca_file}, which is not a file.")
    return ca_file or certifi.where()
