"""Compiles statements for SQL Server, and finds the forms that it would refuse or ignore."""

import re

import sqlalchemy as sa
from sqlalchemy.dialects import mssql, postgresql, sqlite
from sqlalchemy.sql import operators, visitors
from sqlalchemy.sql.elements import BinaryExpression, BooleanClauseList, Label, Tuple
from sqlalchemy.sql.selectable import Exists

MOST_PARAMETERS = 2099
_DIALECT = mssql.pymssql.dialect()
_DIALECT._supports_offset_fetch = True


def faults(statement, many=False, keys=None):
    # Text and the other engines' own INSERTs are chosen by dialect, inside shared/db.
    if not isinstance(statement, sa.Select | sa.CompoundSelect | sa.Insert | sa.Update | sa.Delete):
        return []
    if isinstance(statement, postgresql.Insert | sqlite.Insert):
        return []
    try:
        compiled = statement.compile(dialect=_DIALECT, column_keys=keys)
    except sa.exc.CompileError as error:
        return [f"does not compile: {error}"]
    sql = str(compiled)
    parameters = sum(len(b.value) if b.expanding and b.value else 1 for b in compiled.bind_names)
    parts = list(visitors.iterate(statement))
    selects = [part for part in parts if isinstance(part, sa.Select)]
    checks = {
        "IS with a boolean": re.search(r"\bIS (NOT )?(\d|true|false)", sql, re.IGNORECASE),
        "a tuple comparison": any(isinstance(part, Tuple) for part in parts),
        "a condition as a column": any(
            _is_condition(column) for select in selects for column in select.selected_columns
        ),
        "FOR UPDATE without a lock hint": "UPDLOCK" not in sql
        and any(select._for_update_arg is not None for select in selects),
        "a parameter in GROUP BY": re.search(r"GROUP BY [^)]*%\(", sql),
        "too many parameters": parameters > MOST_PARAMETERS,
        "a round trip per row": many and not isinstance(statement, sa.Insert),
    }
    return [f"{fault}: {sql}" for fault, found in checks.items() if found]


def _is_condition(column):
    column = column.element if isinstance(column, Label) else column
    if isinstance(column, BinaryExpression):
        return operators.is_comparison(column.operator)
    return isinstance(column, Exists | BooleanClauseList)
