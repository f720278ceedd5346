"""Writes of many rows in one round trip. Rows are tuples, or array-like Structs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial, reduce
from importlib import import_module
from itertools import groupby, islice
from math import nan
from operator import iadd
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, Subquery, Table
from sqlalchemy.engine.interfaces import ExecutionContext

from shared.db.json_tables import Slot, json_table, json_table_like, prepared
from shared.db.types import MSSQL_EXACTLY, Timestamp

T = TypeVar("T")

# SQL Server swaps 5,000 locks of one statement for a lock on the table, which blocks every writer.
MSSQL_MOST_ROWS = 4_000
_MANY_ROWS = 10_000


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def _statements(db: Connection, rows: Sequence[T]) -> Iterable[Sequence[T]]:
    """The rows to write at once. No rows need no statement."""
    if db.dialect.name != "postgresql":  # For SQLite, so many stay in the processor's cache.
        return batches(rows, MSSQL_MOST_ROWS)
    return [rows] if rows else []


def insert(db: Connection, table: Table, names: Sequence[str], rows: Sequence[Any]) -> None:
    """Generated ids follow the order of the rows."""
    for some in _statements(db, rows):
        if db.dialect.name == "sqlite":
            _insert_on_sqlite(db, table, names, some)
        else:
            is_numbered = table.autoincrement_column is not None
            listed = ((*row, n) for n, row in enumerate(some)) if is_numbered else some
            db.execute(*prepared(_insert, table, *names, listed=listed))


def _insert(table: Table, *names: str, listed: Slot) -> sa.Insert:
    if table.autoincrement_column is None:
        return table.insert().from_select(names, _source(table, names, listed).select())
    source = json_table_like([*table.c[names], sa.Column("place", sa.Integer)], listed)
    return table.insert().from_select(names, sa.select(*source.c[names]).order_by(source.c.place))


def load(
    db: Connection, table: Table, rows: Sequence[msgspec.Struct], idle_trigger: str = ""
) -> None:
    """`insert` for whole rows whose fields have exactly their columns' types.

    `idle_trigger` is one that would find nothing to do for them.
    """
    if rows and db.dialect.name == "postgresql":
        _copy_into(db, table, map(msgspec.structs.astuple, rows))
        return
    with without_triggers(db, idle_trigger) if len(rows) >= _MANY_ROWS else nullcontext():
        insert(db, table, table.c.keys(), rows)


def insert_missing(db: Connection, table: Table, names: Sequence[str], rows: Sequence[Any]) -> int:
    """Insert the rows whose primary key is new, even beside another writer, and count them."""
    return _each(db, _insert_missing, table, names, rows)


def _insert_missing(dialect: str, table: Table, *names: str, listed: Slot) -> sa.Executable:
    source = _source(table, names, listed)
    if dialect == "mssql":
        taken = (
            sa.select(1)
            .select_from(table)
            .where(_same(table, source, table.primary_key.columns.keys()))
            .with_hint(table, "WITH (UPDLOCK, HOLDLOCK)", "mssql")
        )
        statement = table.insert().from_select(names, source.select().where(~taken.exists()))
    else:
        statement = passing_over_conflicts(dialect, table, names, source.select())
    return statement.execution_options(preserve_rowcount=True)


def passing_over_conflicts(
    dialect: str, table: Table, names: Sequence[str], rows: sa.Select[*tuple[Any, ...]]
) -> Any:
    """The insert that PostgreSQL and SQLite have for it."""
    own = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    # Without a WHERE, SQLite would read ON CONFLICT as part of a join.
    return own.from_select(names, rows.where(sa.true())).on_conflict_do_nothing()


def update(db: Connection, table: Table, names: Sequence[str], rows: Sequence[Any]) -> int:
    """Update by primary key the rows that differ, and count them."""
    return _each(db, _update, table, names, rows)


def _update(dialect: str, table: Table, *names: str, listed: Slot) -> sa.Update:
    source, keys = _source(table, names, listed), table.primary_key.columns.keys()
    values = {name: source.c[name] for name in names if name not in keys}
    differs = sa.or_(*(_differ(dialect, table.c[name], value) for name, value in values.items()))
    return table.update().where(_same(table, source, keys), differs).values(values)


def delete(db: Connection, table: Table, keys: Sequence[Any]) -> None:
    """Delete by primary key."""
    names = table.primary_key.columns.keys()
    if db.dialect.name != "sqlite":
        _each(db, _delete, table, names, keys)
    elif keys:
        where = " AND ".join(f'"{name}" = {_value(table, name)}' for name in names)
        plain = list(map(tuple, msgspec.to_builtins(keys)))
        db.exec_driver_sql(f"DELETE FROM {table.name} WHERE {where}", plain)


def _delete(dialect: str, table: Table, *names: str, listed: Slot) -> sa.Delete:
    return table.delete().where(_same(table, _source(table, names, listed), names))


def _each(
    db: Connection,
    build: Callable[..., Any],
    table: Table,
    names: Sequence[str],
    rows: Sequence[Any],
) -> int:
    form = db.dialect.name, table, *names
    each = (prepared(build, *form, listed=some) for some in _statements(db, rows))
    return sum(int(db.execute(*statement).rowcount) for statement in each)


def _source(table: Table, names: Sequence[str], listed: Slot) -> Subquery:
    return json_table({name: table.c[name].type for name in names}, listed)


def _same(table: Table, source: Subquery, names: Sequence[str]) -> ColumnElement[bool]:
    return sa.and_(*(table.c[name] == source.c[name] for name in names))


def _differ(dialect: str, old: ColumnElement[Any], new: ColumnElement[Any]) -> ColumnElement[bool]:
    is_text = isinstance(old.type, sa.Unicode | sa.UnicodeText)
    exact = old.collate(MSSQL_EXACTLY) if is_text and dialect == "mssql" else old
    # IS DISTINCT FROM, spelled so that every SQL Server takes it.
    return (exact != new) | (old.is_(None) & new.is_not(None)) | (old.is_not(None) & new.is_(None))


# SQLite


# Where there are triggers, each statement copies the pages that it touches. So each has many rows.
_ROWS_AT_ONCE = 400
_PLAIN: dict[object, object] = {None: nan, False: 0, True: 1}  # SQLite stores NaN as NULL.
_INDEXES = (
    "SELECT name, sql FROM sqlite_master "
    "WHERE tbl_name = ? AND type = 'index' AND sql NOT LIKE 'CREATE UNIQUE%'"
)
_TRIGGERS = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"


def _insert_on_sqlite(
    db: Connection, table: Table, names: Sequence[str], rows: Sequence[Any]
) -> None:
    """SQLite has no round trips to save, and binds wide rows faster than it parses their JSON.

    A column that is the same in every row is bound once for each statement.
    """
    tuples = map(msgspec.structs.astuple, rows) if isinstance(rows[0], msgspec.Struct) else rows
    every = reduce(iadd, tuples, list[Any]())  # Slices of it are far quicker than `zip`.
    same, varying = dict[str, Any](), dict[str, Any]()
    for place, name in enumerate(names):
        column = every[place :: len(names)]
        if varying and column == column[:1] * len(rows):
            (same[name],) = _bound(table, name, column[:1])
        else:
            varying[name] = column
    width = len(varying)
    flat: list[Any] = [None] * (width * len(rows))
    for place, (name, column) in enumerate(varying.items()):
        flat[place::width] = _bound(table, name, column)
    cells = [f"column{n}" for n in range(1, width + 1)]
    into = f"""INSERT INTO {table.name} ("{'", "'.join([*varying, *same])}")"""
    selected = ", ".join(map(partial(_value, table), [*varying, *same], cells + ["?"] * len(same)))
    step = _ROWS_AT_ONCE * width
    groups = ((*same.values(), *flat[at : at + step]) for at in range(0, len(flat), step))
    for size, alike in groupby(groups, len):
        values = ", ".join([f"({', '.join('?' * width)})"] * ((size - len(same)) // width))
        db.exec_driver_sql(f"{into} SELECT {selected} FROM (VALUES {values})", list(alike))


def _bound(table: Table, name: str, column: Sequence[Any]) -> Iterable[Any]:
    """As text and numbers. For any other type the driver looks for an adapter each time."""
    plain = msgspec.to_builtins(column)
    needs_more = table.c[name].nullable or isinstance(table.c[name].type, sa.Boolean)
    return map(_PLAIN.get, plain, plain) if needs_more else plain


@contextmanager
def without_triggers(db: Connection, *names: str) -> Iterator[None]:
    """Even one that finds nothing to do costs as much as storing the row."""
    every = db.exec_driver_sql(_TRIGGERS) if db.dialect.name == "sqlite" else ()
    with _set_aside(db, "TRIGGER", [each for each in every if each.name in names]):
        yield


@contextmanager
def without_indexes(db: Connection, table: Table) -> Iterator[None]:
    """For millions of rows, whose scattered writes would outgrow the cache."""
    if db.dialect.name != "sqlite":
        yield
        return
    with _set_aside(db, "INDEX", db.exec_driver_sql(_INDEXES, (table.name,)).all()):
        usual = db.exec_driver_sql("PRAGMA cache_size").scalar()
        db.exec_driver_sql("PRAGMA cache_size = -96000")  # kilobytes
        try:
            yield
        finally:
            db.exec_driver_sql(f"PRAGMA cache_size = {usual}")


@contextmanager
def _set_aside(db: Connection, kind: str, definitions: Sequence[Any]) -> Iterator[None]:
    """No other connection sees one missing, and a rollback brings it back."""
    for name, _ in definitions:
        db.exec_driver_sql(f'DROP {kind} "{name}"')
    yield
    for _, definition in definitions:
        db.exec_driver_sql(definition)


def _value(table: Table, name: str, given: str = "?") -> str:
    return f"datetime({given}, 'unixepoch')" if isinstance(table.c[name].type, Timestamp) else given


# PostgreSQL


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


def _copy_into(db: Connection, table: Table, rows: Iterable[Iterable[Any]]) -> None:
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
