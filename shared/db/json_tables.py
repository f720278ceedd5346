"""Python rows as a table inside a statement: any number of them, in one JSON parameter."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import date
from functools import cache, lru_cache
from typing import Any, NamedTuple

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


_TEXT: Mapping[bool, TypeEngine[str]] = {False: LongText, True: _WithEscapes()}


class _Unpack(FunctionElement[Any]):
    """Unpacks a JSON array of arrays. It takes that, its length, and the columns to give."""

    name = "anon"  # Without one, each argument costs a slow search for it.
    inherit_cache = True


class Slot(NamedTuple):
    """Stands for rows in a statement that `prepared` builds."""

    name: str
    has_escapes: bool


Parameter = date | BindParameter[Any]  # as it is given, or as `prepared` stands in for it


def prepared(
    build: Callable[..., Any], *form: Hashable, **given: Any
) -> tuple[Any, dict[str, Any]]:
    """A statement, and the parameters to execute it with.

    Building one takes longer than running it on a few rows, so `build` runs once for each form.
    It gets a `Slot` for each list of rows or ids, and a parameter for each date or text.
    """
    slots, parameters = dict[str, Any](), dict[str, Any]()
    for name, value in given.items():
        if isinstance(value, date | str):
            slots[name], parameters[name] = _parameter(name), value
        elif value is not None:
            rows = ((each,) if isinstance(each, str) else each for each in value)
            payload, parameters[f"{name}_size"] = _packed(rows)
            slots[name], parameters[name] = Slot(name, "\\" in payload), payload
    return _built(build, *form, **slots), parameters


_parameter = cache(sa.bindparam)


@lru_cache(maxsize=1024)
def _built(build: Callable[..., Any], *form: Hashable, **slots: Hashable) -> Any:
    return build(*form, **slots)


def json_table(columns: Mapping[str, TypeEngine[Any]], rows: Iterable[Any]) -> Subquery:
    """Each row is a tuple, or an array-like Struct, in the order of `columns`."""
    instants = {name for name, type_ in columns.items() if isinstance(type_, Timestamp)}
    typed = [sa.column(n, sa.BigInteger() if n in instants else t) for n, t in columns.items()]
    plain = _Unpack(*_listed(rows), *typed).table_valued(*typed)
    cells = (as_instant(c).label(c.name) if c.name in instants else c for c in plain.c)
    return sa.select(*cells).subquery()


def json_table_like(columns: Sequence[Column[Any]], rows: Iterable[Any]) -> Subquery:
    return json_table({each.name: each.type for each in columns}, rows)


def among(wanted: Column[Any], values: Iterable[Any]) -> ColumnElement[bool]:
    """IN, with no limit on the number of values."""
    rows = values if isinstance(values, Slot) else zip(values)
    if isinstance(wanted.type, Timestamp):
        return wanted.in_(sa.select(*json_table_like([wanted], rows).c))
    return wanted.bool_op("IN")(_Unpack(*_listed(rows), sa.column("wanted", wanted.type)))


def _listed(rows: Iterable[Any]) -> tuple[BindParameter[Any], BindParameter[Any]]:
    """Their JSON, and how many they are."""
    if isinstance(rows, Slot):
        text, size = _TEXT[rows.has_escapes], f"{rows.name}_size"
        return sa.bindparam(rows.name, type_=text), sa.bindparam(size, type_=sa.Integer)
    payload, count = _packed(rows)
    return sa.bindparam(None, payload, _TEXT["\\" in payload]), sa.bindparam(
        None, count, sa.Integer
    )


def _packed(rows: Iterable[Any]) -> tuple[str, int]:
    every = list(rows)
    return msgspec.json.encode(every).decode(), len(every)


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
