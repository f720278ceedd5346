"""The database, and the tables in it."""

import re

import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from shared.app import App
from shared.db import faults, locks
from shared.db.locks import Lock
from shared.doctor.ailment import Ailment
from shared.errors import Unavailable

_NAMES = {"sqlite": "SQLite", "postgresql": "PostgreSQL", "mssql": "SQL Server"}
# By words in the fault. The first that fits.
_CURES = {
    "connection policy": "In Azure, set the SQL server's connection policy to Proxy. Elsewhere, "
    "name the certificate's authority in DAYKEEPER_DATABASE_CA_FILE.",
    "certificate": "Name the certificate's authority in DAYKEEPER_DATABASE_CA_FILE, and use the "
    "host name that the certificate has.",
    "is not allowed to access|pg_hba": "Let this machine's address through the server's firewall.",
    "not currently available|the database system is": "It is starting or waking. Try again in a "
    "minute.",
    "Login failed|authentication failed|does not exist|Cannot open database": "Correct the user, "
    "password or database name in DAYKEEPER_DATABASE_URL.",
    "permission|readonly|read-only": "Let this login read and write Daykeeper's tables.",
    "database is locked": "Another process is holding it. Let that finish, or stop it.",
    "": "Check that the server is running, that DAYKEEPER_DATABASE_URL names it, and that this "
    "machine can reach it.",
}


def connection(app: App) -> str:
    engine = app.database.engine
    try:
        app.database.unchecked(lambda db: db.scalar(sa.select(1)), writing=False)
    except (DBAPIError, Unavailable) as error:
        raise _ailment(error) from None
    where = f" on {engine.url.host}" if engine.url.host else ""
    return f"{_NAMES[engine.dialect.name]} answers: {engine.url.database}{where}."


def schema(app: App) -> str:
    def write_nothing(db: Connection) -> None:
        locks.take(db, Lock.INCIDENTS)
        db.rollback()

    try:
        app.database.write(write_nothing)
    except (DBAPIError, Unavailable) as error:
        raise _ailment(error) from None
    stamp = app.database.stamp
    return f"It is at version {stamp.version}, is stamped {stamp.environment}, and can be written."


def _ailment(error: Exception) -> Ailment:
    fault = faults.describe((isinstance(error, Unavailable) and error.__cause__) or error)
    return Ailment(fault, next(cure for words, cure in _CURES.items() if re.search(words, fault)))
