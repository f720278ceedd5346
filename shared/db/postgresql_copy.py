"""PostgreSQL's binary COPY, which costs the server less than half of what JSON does."""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Table
from sqlalchemy.engine.interfaces import ExecutionContext

from shared.db.types import Timestamp

_LOAD = "daykeeper_copy"
# An instant travels as the microseconds since 2000.
_YEAR_2000, _MICROSECONDS = 946_684_800, 1_000_000
_TYPES = {
    sa.String: "text",
    sa.Date: "date",
    sa.Boolean: "bool",
    sa.Float: "float8",
    sa.BigInteger: "int8",
    sa.Integer: "int4",
    Timestamp: "int8",
}


def copy_into(db: Connection, table: Table, rows: Iterable[Iterable[Any]]) -> None:
    names = ", ".join(f'"{name}"' for name in table.c.keys())  # noqa: SIM118 (not a dict)
    statement = f"COPY {table.name} ({names}) FROM STDIN (FORMAT BINARY)"
    db.exec_driver_sql(statement, execution_options={_LOAD: (table, rows)})


def send_rows(cursor: Any, statement: str, _: object, context: ExecutionContext) -> bool:
    """The engine's `do_execute` hook. From here, a fault is wrapped and retried like any other."""
    if _LOAD not in context.execution_options:
        return False
    table, rows = context.execution_options[_LOAD]
    types = [column.type for column in table.c]
    instants = [place for place, each in enumerate(types) if isinstance(each, Timestamp)]
    with cursor.copy(statement) as copy:
        copy.set_types([next(_TYPES[k] for k in _TYPES if isinstance(each, k)) for each in types])
        for row in map(list, rows):
            for place in instants:
                if row[place] is not None:
                    row[place] = (row[place] - _YEAR_2000) * _MICROSECONDS
            copy.write_row(row)
    return True
