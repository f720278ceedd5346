"""Python rows as a table inside a statement: any number of them, in one JSON parameter."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy import BindParameter, Column, ColumnElement, Dialect, Subquery
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.expression import FunctionElement
from sqlalchemy.types import TypeDecorator, TypeEngine

from shared.db.types import LongText, Timestamp, as_instant

# Not every TDS server's OPENJSON undoes JSON's escapes, so for them each travels as ~ and a digit.
# They are restored in this order, with ~ itself last.
_ESCAPES = {r"\\": "\\", r"\"": '"', r"\n": "\n", r"\r": "\r", r"\t": "\t", "~": "~"}
_STAND_INS = {escape: f"~{number}" for number, escape in enumerate(_ESCAPES)}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))
_MSSQL_LONG = "NVARCHAR(max)"


class _WithEscapes(TypeDecorator[str]):
    impl = LongText
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value and dialect.name == "mssql":
            return _ESCAPE.sub(lambda found: _STAND_INS[found[0]], value)
        return value


class _Unpack(FunctionElement[Any]):
    """Unpacks a JSON array of arrays. It takes that, its length, and the columns to give."""

    name = "anon"  # Without one, each argument costs a slow search for it.
    inherit_cache = True


def json_table(columns: Mapping[str, TypeEngine[Any]], rows: Iterable[Any]) -> Subquery:
    """Each row is a tuple, or an array-like Struct, in the order of `columns`."""
    payload, type_, size = _packed(rows)
    return _unpacked(columns, sa.bindparam(None, payload, type_), size)


def json_table_apart(
    columns: Mapping[str, TypeEngine[Any]], rows: Iterable[Any]
) -> tuple[Subquery, dict[str, str]]:
    """With the parameters to execute it with. Statements hold cycles, so megabytes of rows inside
    them would pile up until the collector next ran."""
    payload, type_, size = _packed(rows)
    return _unpacked(columns, sa.bindparam("listed", type_=type_), size), {"listed": payload}


def json_table_like(columns: Sequence[Column[Any]], rows: Iterable[Any]) -> Subquery:
    return json_table({each.name: each.type for each in columns}, rows)


def among(wanted: Column[Any], values: Iterable[Any]) -> ColumnElement[bool]:
    """IN, with no limit on the number of values."""
    if isinstance(wanted.type, Timestamp):
        return wanted.in_(sa.select(*json_table_like([wanted], zip(values)).c))
    payload, type_, size = _packed(zip(values))
    listed = sa.bindparam(None, payload, type_), sa.bindparam(None, size, sa.Integer)
    return wanted.bool_op("IN")(_Unpack(*listed, sa.column("wanted", wanted.type)))


def _packed(rows: Iterable[Any]) -> tuple[str, TypeEngine[str], int]:
    every = list(rows)
    payload = msgspec.json.encode(every).decode()
    return payload, _WithEscapes() if "\\" in payload else LongText, len(every)


def _unpacked(
    columns: Mapping[str, TypeEngine[Any]], payload: BindParameter[str], size: int
) -> Subquery:
    instants = {name for name, type_ in columns.items() if isinstance(type_, Timestamp)}
    typed = [sa.column(n, sa.BigInteger() if n in instants else t) for n, t in columns.items()]
    plain = _Unpack(payload, sa.bindparam(None, size, sa.Integer), *typed).table_valued(*typed)
    cells = (as_instant(c).label(c.name) if c.name in instants else c for c in plain.c)
    return sa.select(*cells).subquery()


@compiles(_Unpack)
def _unpack(element: _Unpack, compiler: SQLCompiler, **options: Any) -> str:
    return f"({_select(compiler, *element.clauses, **{**options, 'asfrom': False})})"


def _select(compiler: SQLCompiler, listed: Any, length: Any, *columns: Any, **options: Any) -> str:
    payload, dialect = compiler.process(listed, **options), compiler.dialect
    fields = [
        (place, dialect.identifier_preparer.quote(each.name), each.type.compile(dialect))
        for place, each in enumerate(columns)
    ]
    if dialect.name == "mssql":
        return _openjson(payload, fields, isinstance(listed.type, _WithEscapes))
    if dialect.name == "postgresql":
        # Text is not cast, because a cast would cut an overlong value without a word.
        cells = ", ".join(
            f"value ->> {place} AS {name}"
            if kind.startswith("VARCHAR")
            else f"CAST(value ->> {place} AS {kind}) AS {name}"
            for place, name, kind in fields
        )
        # The planner takes any list for 100 rows, and would scan a whole table to find three.
        size = compiler.process(length, **options)
        return f"SELECT {cells} FROM jsonb_array_elements(CAST({payload} AS JSONB)) LIMIT {size}"
    cells = ", ".join(f"json_extract(value, '$[{place}]') AS {name}" for place, name, _ in fields)
    return f"SELECT {cells} FROM json_each({payload})"


def _openjson(payload: str, fields: list[tuple[int, str, str]], has_escapes: bool) -> str:
    # A WITH clause is fastest, but not every TDS server passes long text through one.
    has_long_text = any(kind == _MSSQL_LONG for _, _, kind in fields)
    cells, shape = [], []
    for place, name, kind in fields:
        cell, is_text = name, kind.startswith("NVARCHAR")
        if has_long_text:
            cell = f"(SELECT c.[value] FROM OPENJSON(r.[value]) c WHERE c.[key] = '{place}')"
            cell = cell if is_text else f"CAST({cell} AS {kind})"
        if has_escapes and is_text:
            kind = "NVARCHAR(4000)"
            for escape, character in _ESCAPES.items():
                cell = f"REPLACE({cell}, '{_STAND_INS[escape]}', CHAR({ord(character)}))"
        cells.append(f"{cell} AS {name}")
        shape.append(f"{name} {kind} '$[{place}]'")
    source = "r" if has_long_text else f"WITH ({', '.join(shape)})"
    return f"SELECT {', '.join(cells)} FROM OPENJSON({payload}) {source}"
