"""Changes to a table that is in use. Give each a migration of its own, with no other step.

They run outside a transaction on a server, so each can be run again after an interruption.
"""

from collections.abc import Sequence

import sqlalchemy as sa
from alembic import op

from shared.db.migrations.tables import rebuild_sqlite, replaced

# Enterprise, Azure SQL Database and Managed Instance. Other editions build no index online.
_ONLINE_EDITIONS = (3, 5, 8)


def create_index(name: str, table: str, columns: Sequence[str], where: str | None = None) -> None:
    db = op.get_bind()
    listed = ", ".join(f'"{column}"' for column in columns)
    index = f"{name} ON {table} ({listed})" + (f" WHERE {where}" if where else "")
    if db.dialect.name == "sqlite":
        op.execute(f"CREATE INDEX {index}")
        return
    with op.get_context().autocommit_block():
        if db.dialect.name == "postgresql":
            # An interrupted build leaves an invalid index behind.
            op.execute(f"DROP INDEX CONCURRENTLY IF EXISTS {name}")
            op.execute(f"CREATE INDEX CONCURRENTLY {index}")
        else:
            op.execute(f"DROP INDEX IF EXISTS {name} ON {table}")
            op.execute(f"CREATE INDEX {index}{_mssql_online()}")


def set_primary_key(table: str, columns: Sequence[str]) -> None:
    """SQL Server and SQLite keep the rows in the key's order, so writers there wait meanwhile."""
    name, listed = f"pk_{table}", ", ".join(f'"{column}"' for column in columns)
    match op.get_bind().dialect.name:
        case "sqlite":
            new = f"PRIMARY KEY ({', '.join(columns)})"
            rebuild_sqlite(table, lambda sql: replaced(r"PRIMARY KEY \(.*?\)", new, sql))
        case "postgresql":
            with op.get_context().autocommit_block():
                op.execute(f"DROP INDEX CONCURRENTLY IF EXISTS {name}_next")
                op.execute(f"CREATE UNIQUE INDEX CONCURRENTLY {name}_next ON {table} ({listed})")
            op.execute(
                f"ALTER TABLE {table} DROP CONSTRAINT {name}, "
                f"ADD CONSTRAINT {name} PRIMARY KEY USING INDEX {name}_next"
            )
        case _:
            op.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
            op.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} PRIMARY KEY ({listed})")


def _mssql_online() -> str:
    edition = op.get_bind().scalar(sa.text("SELECT CAST(SERVERPROPERTY('EngineEdition') AS INT)"))
    return " WITH (ONLINE = ON)" if edition in _ONLINE_EDITIONS else ""
