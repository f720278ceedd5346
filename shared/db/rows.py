"""Rows as dictionaries, found and written by the key that users know them by."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Column, ColumnElement, Connection, Table
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from shared.core.spans import ALWAYS, Span
from shared.db import bulk
from shared.db.json_tables import among, prepared
from shared.db.tables import rewriting
from shared.db.types import Timestamp, as_seconds

Values = dict[str, Any]
Key = tuple[Any, ...]
Found = list[list[Any]]  # the rows of each query
Query = sa.Select[*tuple[Any, ...]] | sa.CompoundSelect[*tuple[Any, ...]]


@dataclass(frozen=True)
class Filter:
    """Which rows an export or a list is asked for."""

    span: Span = ALWAYS
    employees: Collection[str] = ()
    owner: str | None = None
    group: str | None = None
    closing: str | None = None  # an id, or `last`
    layout: str | None = None

    def where(
        self,
        *,
        employee: Column[Any] | None = None,
        date: Column[Any] | None = None,
        until: ColumnElement[Any] | None = None,
        owner: Column[Any] | None = None,
    ) -> list[ColumnElement[bool]]:
        """The conditions on these columns. `until` is for rows that run from `date` to then."""
        found: list[ColumnElement[bool]] = []
        if employee is not None and self.employees:
            found.append(among(employee, self.employees))
        if date is not None and self.span != ALWAYS:
            found += [date <= self.span.last, (date if until is None else until) >= self.span.first]
        if owner is not None and self.owner is not None:
            found.append(owner == self.owner.strip().lower())
        return found


@cache
def key_names(table: Table) -> tuple[str, ...]:
    return table.info["known_by"] or tuple(table.primary_key.columns.keys())


@cache
def column_names(table: Table) -> tuple[str, ...]:
    """Without an id that is only a number."""
    return tuple(str(c.name) for c in table.c if not (table.info["known_by"] and c.primary_key))


def key_of(table: Table, row: Mapping[str, Any]) -> Key:
    return tuple(map(row.get, key_names(table)))


@cache
def defaults(table: Table) -> Mapping[str, Any]:
    """What a new row holds in each column that may be left out."""
    columns = table.c[column_names(table)]
    return {str(c.name): _default(c) for c in columns if c.nullable or c.server_default}


def matching(db: Connection, table: Table, *where: ColumnElement[bool]) -> list[Values]:
    return as_values(table, db.execute(table.select().where(*where)).all())


def as_values(table: Table, found: Iterable[Sequence[Any]]) -> list[Values]:
    names = table.c.keys()
    return [dict(zip(names, row, strict=True)) for row in found]


def together(db: Connection, *queries: Query) -> Found:
    """The rows of each query, in no order, by one round trip."""
    return _apart(db, _joined(lambda: queries), {})


def prepared_together(db: Connection, build: Callable[..., Any], **given: Any) -> Found:
    """`together`, for queries that run often. `build` gives them, as for `prepared`."""
    return _apart(db, *prepared(_joined, build, **given))


def _joined(build: Callable[..., Iterable[Query]], **slots: Any) -> "_Together":
    return _Together(*(query.scalar_subquery() for query in build(**slots)))


def _apart(db: Connection, joined: "_Together", parameters: Values) -> Found:
    found: Found = [[] for _ in joined.selected_columns]
    for row in db.execute(joined, parameters).all():
        n, start, stop = row[-3:]
        found[n].append(row[start:stop])
    return found


class _Together(sa.Select[*tuple[Any, ...]]):
    """Stands for a union that is slow to build, so that it is built only when it is compiled."""

    inherit_cache = True


@compiles(_Together)
def _union(element: _Together, compiler: SQLCompiler, **options: Any) -> str:
    """Each query has columns of its own, so every value keeps its type. The last say which."""
    asked = [each.element.subquery() for each in element.selected_columns]
    cells = [[as_seconds(c) if isinstance(c.type, Timestamp) else c for c in q.c] for q in asked]
    blanks: list[Any] = [sa.cast(sa.null(), cell.type) for own in cells for cell in own]
    parts, stop = [], 0
    for n, own in enumerate(cells):
        start, stop = stop, stop + len(own)
        place = (sa.literal_column(str(x), sa.Integer).label(None) for x in (n, start, stop))
        parts.append(sa.select(*blanks[:start], *own, *blanks[stop:], *place))
        blanks = [sa.null()] * len(blanks)  # The first part has told their types.
    return compiler.process(sa.union_all(*parts), **options)


def count(db: Connection, *where: ColumnElement[bool]) -> int:
    """Of the table that the conditions are about."""
    return db.scalar(sa.select(sa.func.count()).where(*where)) or 0


def exists(db: Connection, *where: ColumnElement[bool]) -> bool:
    return db.scalar(sa.select(sa.literal_column("1")).where(*where).limit(1)) is not None


def is_empty(db: Connection, table: Table) -> bool:
    return db.execute(sa.select(table.c.values()[0]).limit(1)).first() is None


def latest_first(db: Connection, table: Table, only: Filter, skip: int, most: int) -> list[Values]:
    """Some rows of a table that is about people and dates, by person."""
    who, day = table.c.employee, table.c["to" if "to" in table.c else "date"]
    query = table.select().where(*only.where(employee=who, date=day))
    rest = (column for column in table.primary_key if column is not who and column is not day)
    found = db.execute(query.order_by(who, day.desc(), *rest).offset(skip).limit(most))
    return list(map(dict, found.mappings()))


def stored(db: Connection, table: Table, keys: Collection[Key]) -> dict[Key, Values]:
    if not keys:
        return {}
    wanted = set(keys)
    near: list[ColumnElement[bool]] = []
    for name, values in zip(key_names(table), map(set, zip(*wanted, strict=True)), strict=True):
        column = table.c[name]
        if None in values:
            continue
        if near and isinstance(column.type, sa.Date | Timestamp):
            near.append(column.between(min(values), max(values)))
        elif not near:
            near.append(among(column, values))
    rows = matching(db, table, *near)
    return {key: row for row in rows if (key := key_of(table, row)) in wanted}


def insert(db: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """The rows all have the same columns."""
    if rows:
        names = [name for name in column_names(table) if name in rows[0]]
        bulk.insert(db, table, names, _tuples(rows, names))


def add(db: Connection, table: Table, row: Mapping[str, Any]) -> int:
    """Returns its new id. Without RETURNING, PostgreSQL would first be asked for that."""
    if db.dialect.name == "postgresql":
        insert = table.insert().inline().returning(*table.primary_key)
        return int(db.execute(insert.execution_options(dialect="postgresql"), row).scalar_one())
    key: Any = db.execute(table.insert(), row).inserted_primary_key
    return int(key[0])


def update(db: Connection, table: Table, pairs: Sequence[tuple[Values, Values]]) -> None:
    """From each row as it was read to what it should be. Other columns are left alone."""
    if not pairs:
        return
    differing = {name for old, new in pairs for name in new if old[name] != new[name]}
    names = [*table.primary_key.columns.keys(), *sorted(differing)]
    with unlocked(db, table):
        bulk.update(db, table, names, _tuples((old | new for old, new in pairs), names))


def delete(db: Connection, table: Table, rows: Sequence[Values]) -> None:
    """The rows are as they were read."""
    if rows:
        with unlocked(db, table):
            bulk.delete(db, table, _tuples(rows, table.primary_key.columns.keys()))


def is_append_only(table: Table) -> bool:
    """Such a table's rows are never deleted, but marked as undone."""
    return table.name == "decisions"


@contextmanager
def unlocked(db: Connection, table: Table) -> Iterator[None]:
    """Lets this transaction past the triggers that keep a table append-only."""
    if is_append_only(table):
        db.execute(rewriting.insert().values(id=1))
    yield
    if is_append_only(table):
        db.execute(rewriting.delete())


def _tuples(rows: Iterable[Mapping[str, Any]], names: Sequence[str]) -> list[Key]:
    cells = map(itemgetter(*names), rows)
    return list(cells if names[1:] else zip(cells))


def _default(column: Column[Any]) -> Any:
    if not isinstance(column.server_default, sa.DefaultClause):
        return None
    text, kind = column.server_default.arg, column.type.python_type
    return text == "1" if kind is bool else kind(text)
