"""What SQL Server would make of a statement. Its grammar is judged by Microsoft's own parser,
which TEST_TSQL_PARSER starts. The other checks are for what parses and still goes wrong."""

import base64
import os
import re
import shlex
import subprocess
import threading
from functools import cache
from unittest.mock import MagicMock

import sqlalchemy as sa
from sqlalchemy.dialects import mssql, postgresql, sqlite
from sqlalchemy.sql import visitors

PARSER = os.environ.get("TEST_TSQL_PARSER")
MOST_PARAMETERS = 2099
_one_at_a_time = threading.Lock()


def faults(statement, many=False, keys=None):
    # Text and the other engines' own INSERTs are chosen by dialect: `recorder` meets SQL Server's.
    if not isinstance(statement, sa.Select | sa.CompoundSelect | sa.Insert | sa.Update | sa.Delete):
        return []
    if isinstance(statement, postgresql.Insert | sqlite.Insert):
        return []
    try:
        compiled = statement.compile(dialect=_dialect(), column_keys=keys)
    except sa.exc.CompileError as error:
        return [f"does not compile: {error}"]
    sql = str(compiled)
    parameters = sum(len(b.value) if b.expanding and b.value else 1 for b in compiled.bind_names)
    selects = [part for part in visitors.iterate(statement) if isinstance(part, sa.Select)]
    checks = {
        "FOR UPDATE without a lock hint": "UPDLOCK" not in sql
        and any(select._for_update_arg is not None for select in selects),
        "a parameter in GROUP BY": re.search(r"GROUP BY [^)]*%\(", sql),
        "too many parameters": parameters > MOST_PARAMETERS,
        "a round trip per row": many and not isinstance(statement, sa.Insert),
    }
    return [f"{fault}: {sql}" for fault, found in checks.items() if found] + syntax_errors(sql)


@cache
def syntax_errors(sql):
    if not PARSER:
        return []
    batch = re.sub(r"__\[POSTCOMPILE_\w+\]", "1", re.sub(r"%\([^)]+\)s", "@value", sql))
    with _one_at_a_time:
        print(base64.b64encode(batch.replace("%%", "%").encode()).decode(), file=_parser().stdin)
        answer = _parser().stdout.readline()
    assert answer, "The T-SQL parser has stopped."
    return [f"{answer.strip()} {sql}"] if answer.strip() else []


def recorder(batches):
    """A SQL Server engine that notes each batch, and finds no rows."""
    driver = MagicMock()
    cursor = driver.cursor.return_value
    cursor.execute.side_effect = lambda sql, *_: batches.append(sql)
    cursor.configure_mock(description=[("a", *[None] * 6)], rowcount=0)
    cursor.fetchone.return_value, cursor.fetchall.return_value = None, []
    engine = sa.create_engine("mssql+pymssql://", creator=lambda: driver, _initialize=False)
    dialect = _as_azure_sql(engine.dialect)
    dialect.default_isolation_level = "READ COMMITTED"
    dialect.get_isolation_level = lambda _: dialect.default_isolation_level
    return engine


@cache
def _parser():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(shlex.split(PARSER), text=True, bufsize=1, **pipes)


@cache
def _dialect():
    return _as_azure_sql(mssql.pymssql.dialect(paramstyle="pyformat"))


def _as_azure_sql(dialect):
    dialect.server_version_info = (12, 0)
    dialect.default_schema_name = "dbo"
    dialect._setup_version_attributes()
    return dialect
