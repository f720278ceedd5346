"""SQL Server must read from row versions, as the other engines do. Azure SQL does by default.

Otherwise every reader waits for every writer, and a scan can miss a row that is being moved.
"""

from contextlib import suppress

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from shared.errors import Misconfigured

IS_ON = (
    "SELECT CAST(is_read_committed_snapshot_on AS INT) FROM sys.databases WHERE name = DB_NAME()"
)
_TURN_ON = "ALTER DATABASE CURRENT SET READ_COMMITTED_SNAPSHOT ON"


class NoSnapshots(Misconfigured):
    def __init__(self) -> None:
        super().__init__(
            "This SQL Server database does not have READ_COMMITTED_SNAPSHOT. "
            "`daykeeper db upgrade` turns it on, if its login may and nobody else is connected. "
            f"Otherwise have its owner run `{_TURN_ON} WITH ROLLBACK IMMEDIATE`."
        )


def turn_on(engine: Engine) -> None:
    """It ends nobody's session, and so fails if there is another."""
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as db:
        if db.exec_driver_sql(IS_ON).scalar():
            return
        with suppress(DBAPIError):
            db.exec_driver_sql(f"{_TURN_ON} WITH NO_WAIT")
        if not db.exec_driver_sql(IS_ON).scalar():
            raise NoSnapshots
