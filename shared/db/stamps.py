"""The stamp: which environment a database belongs to, where it was then, and its schema version."""

from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from shared.core.clock import Instant
from shared.core.errors import Misconfigured, Refusal, Run
from shared.core.vocabulary import Environment
from shared.db import faults
from shared.db.tables import stamp

SCHEMA_VERSION = "0019"

_READ = "SELECT environment, (SELECT version_num FROM alembic_version) AS v, ({}) AS s FROM stamp"
_SERVER_AND_DATABASE = {
    "postgresql": "SELECT CAST(system_identifier AS TEXT), current_database() "
    "FROM pg_control_system()",
    "mssql": "SELECT CAST(SERVERPROPERTY('ServerName') AS NVARCHAR(200)), DB_NAME()",
}
HAS_SNAPSHOTS = (
    "SELECT CAST(is_read_committed_snapshot_on AS INT) FROM sys.databases WHERE name = DB_NAME()"
)
TURN_ON_SNAPSHOTS = "ALTER DATABASE CURRENT SET READ_COMMITTED_SNAPSHOT ON"


class NoSnapshots(Misconfigured):
    """SQL Server must read from row versions, as the other engines do, and Azure SQL by default.

    Otherwise every reader waits for every writer, and a scan can miss a row that is being moved.
    """

    def __init__(self) -> None:
        super().__init__(
            "This SQL Server database does not have READ_COMMITTED_SNAPSHOT.",
            Run("db upgrade", "if this login may alter it and nobody else is connected"),
            f"have its owner run `{TURN_ON_SNAPSHOTS} WITH ROLLBACK IMMEDIATE`",
        )


@dataclass(frozen=True)
class Stamp:
    environment: Environment
    version: str
    has_snapshots: bool

    @property
    def is_outdated(self) -> bool:
        # A newer schema is fine: a site migrates first and publishes afterwards.
        return self.version < SCHEMA_VERSION

    def check_version(self) -> None:
        if self.is_outdated:
            raise Misconfigured(
                f"The database's schema is version {self.version}, and this release needs "
                f"{SCHEMA_VERSION}.",
                Run("db upgrade"),
            )
        if not self.has_snapshots:
            raise NoSnapshots

    def check_environment(self, environment: Environment) -> None:
        if self.environment is not environment:
            raise Misconfigured(
                f"The database is stamped {self.environment}, and DAYKEEPER_ENV is {environment}.",
                "correct the settings",
                Run("db adopt", "if this is a restored copy"),
            )


def read(db: Connection) -> Stamp | None:
    query = _READ.format(1)
    if db.dialect.name == "mssql":  # It can ask first, in the same round trip.
        nothing, query = "SELECT NULL AS a, NULL AS b, NULL AS c", _READ.format(HAS_SNAPSHOTS)
        query = f"IF OBJECT_ID('stamp') IS NULL {nothing} ELSE {query}"
    try:
        environment, version, has_snapshots = db.exec_driver_sql(query).one()
    except DBAPIError as error:
        if not faults.is_missing_table(error):
            raise
        db.rollback()
        return None
    return Stamp(Environment(environment), version, bool(has_snapshots)) if environment else None


def when(db: Connection) -> Instant:
    """When it was made or, if it is a copy, adopted."""
    return db.scalar(sa.select(stamp.c.stamped_at)) or 0


def apply(db: Connection, environment: Environment, now: Instant) -> None:
    db.execute(stamp.delete())
    db.execute(
        stamp.insert().values(id=1, environment=environment, stamped_at=now, **_whereabouts(db))
    )


def adopt(db: Connection, environment: Environment, now: Instant) -> None:
    """Restamp a copy. The original is known by its name and by either name of its server."""
    then, here = db.execute(stamp.select()).one(), _whereabouts(db)
    if then.database_name == here["database_name"] and (
        then.server == here["server"] or then.server_identity == here["server_identity"]
    ):
        raise Refusal(
            f"This is the live {then.environment} database, not a copy: its server and name are "
            "those in its stamp.",
            "restore it under another name, and adopt that",
        )
    apply(db, environment, now)


def _whereabouts(db: Connection) -> dict[str, str]:
    url = db.engine.url
    if db.dialect.name == "sqlite":
        identity, name = "", str(Path(url.database or "").resolve())
    else:
        identity, name = db.execute(sa.text(_SERVER_AND_DATABASE[db.dialect.name])).one()
    server = f"{url.host or ''}:{url.port or ''}".lower()
    return {"server": server, "server_identity": identity, "database_name": name}
