"""What an entry did to a table, kept as one row of JSON for each person that it touched."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, time
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy import Column, ColumnElement, Connection, Table

from shared.core.clock import Instant
from shared.db import bulk, rows
from shared.db.rows import Key, Values
from shared.db.tables import entry_rows, metadata

Change = tuple[Values | None, Values | None]  # a row before and after
Cells = Sequence[Any]


class Whose(NamedTuple):
    """With neither, a row is nobody's in particular."""

    employee: str | None = None
    owner: str | None = None


class Packed(msgspec.Struct, omit_defaults=True, gc=False):
    columns: Cells = ()
    rows: Sequence[tuple[Cells | None, Cells | None]] = ()
    # A large log is not copied. Its rows name their entry, and this is the time of the first.
    marked_since: Instant | None = None
    renamed: tuple[str, str] | None = None


class Bundle(NamedTuple):
    id: int
    entry: int
    table: Table
    person: Whose
    packed: Packed

    def changes(self) -> Iterator[Change]:
        """In the table's present shape, whichever release wrote them."""
        names = self.packed.columns
        added = {n: value for n, value in rows.defaults(self.table).items() if n not in names}
        dropped = [name for name in names if name not in self.table.c]
        readers = {c.name: read for c in self.table.c if c.name in names and (read := _reader(c))}

        def row(cells: Cells | None) -> Values | None:
            if cells is None:
                return None
            values = dict(zip(names, cells, strict=True)) | added
            for name in dropped:
                del values[name]
            return values | {n: read(values[n]) for n, read in readers.items() if values[n]}

        return ((row(before), row(after)) for before, after in self.packed.rows)

    def rows(self) -> list[Values]:
        """Both as they were and as they became."""
        return [row for change in self.changes() for row in change if row]


def keep(db: Connection, entry: int, table: Table, changes: Sequence[Change]) -> None:
    names = rows.column_names(table)
    cells, (kind, column) = itemgetter(*names), _person_column(table)
    leaving, theirs = defaultdict(list), defaultdict[str | None, list[Any]](list)
    for before, after in changes:
        who = (after or before or {}).get(column)
        # A row that passes to somebody else is in both histories, and neither names the other.
        if before and after and before.get(column) != who:
            leaving[before[column]].append((cells(before), None))
            before = None
        theirs[who].append((before and cells(before), after and cells(after)))
    whose = partial(Whose, None) if kind == "owner" else Whose
    for group in (leaving, theirs):
        each = {whose(who): Packed(names, some) for who, some in group.items()}
        keep_packed(db, entry, table, each)


def keep_packed(db: Connection, entry: int, table: Table, each: Mapping[Whose, Packed]) -> None:
    name = str(table.name)
    bundles = [(entry, name, *who, encoded(packed)) for who, packed in each.items()]
    bulk.insert(db, entry_rows, entry_rows.c.keys()[1:], bundles)


def find(db: Connection, *where: ColumnElement[bool]) -> list[Bundle]:
    """In the order in which they were written."""
    found = db.execute(entry_rows.select().where(*where).order_by(entry_rows.c.id))
    return [
        Bundle(id_, entry, metadata.tables[name], Whose(employee, owner), _DECODER.decode(text))
        for id_, entry, name, employee, owner, text in found.all()
    ]


def employees_in(db: Connection, entry: int, *where: ColumnElement[bool]) -> list[str]:
    query = sa.select(entry_rows.c.employee).where(entry_rows.c.entry == entry, *where)
    return sorted(filter(None, db.scalars(query.distinct())))


def net_changes(table: Table, found: Iterable[Bundle]) -> dict[Key, Change]:
    """Each row as it was before the first of these bundles, and after the last."""
    net: dict[Key, Change] = {}
    for bundle in found:
        for before, after in bundle.changes():
            key = rows.key_of(table, after or before or {})
            net[key] = (net[key][0] if key in net else before, after)
    return net


def changes_by(db: Connection, entry: int, table: Table) -> dict[Key, Change]:
    return net_changes(table, find(db, written_by(entry, table)))


def keys_in(db: Connection, *where: ColumnElement[bool]) -> set[tuple[Table, Key]]:
    return {(b.table, rows.key_of(b.table, row)) for b in find(db, *where) for row in b.rows()}


def written_by(entry: int, table: Table) -> ColumnElement[bool]:
    return (entry_rows.c.entry == entry) & (entry_rows.c.table_name == table.name)


def encoded(packed: Packed) -> str:
    return msgspec.json.encode(packed).decode()


def _person_column(table: Table) -> tuple[str, str]:
    """Which kind of person a table's rows are about, and the column that would name them."""
    own = {"employees": ("employee", "id"), "owners": ("owner", "address")}
    kind = "owner" if "owner" in table.c else "employee"
    return own.get(table.name, (kind, kind))


def _reader(column: Column[Any]) -> Callable[[Any], Any] | None:
    """What JSON does not give back by itself."""
    match column.type:
        case sa.Enum():
            return column.type.enum_class
        case sa.Date():
            return date.fromisoformat
        case sa.Time():
            return time.fromisoformat
    return None


_DECODER = msgspec.json.Decoder(Packed)
