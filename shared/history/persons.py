"""Finding a person in every table, by the names of its columns, to rename or erase them."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy import Column, ColumnElement, Connection, Table

from shared.db import bulk, rows
from shared.db.json_tables import among
from shared.db.tables import (
    applications,
    bodies,
    employees,
    entries,
    entry_rows,
    incidents,
    metadata,
    outbox,
)
from shared.history import bundles, undo
from shared.history.bundles import Packed, Whose
from shared.history.entries import Entry
from shared.history.listing import Listed

ERASED = "(erased)"
_FREE_TEXT = ("reason", "note", "answer", "file")
Rewrite = Callable[[str], str | None]


def columns_named(*names: str) -> Iterator[Column[Any]]:
    """Parents' first."""
    return (t.c[name] for t in metadata.sorted_tables for name in names if name in t.c)


def replace(db: Connection, names: Collection[str], old: str, new: str | None) -> None:
    """In the columns of these names, and in the history's copies of them."""
    for column in columns_named(*names):
        with rows.unlocked(db, column.table):
            db.execute(column.table.update().where(column == old).values({column: new}))
    edit_history(db, list(columns_named(*names)), old, lambda v: new if v == old else v)


def delete(db: Connection, name: str, value: str) -> None:
    """Every row that has this value in a column of this name."""
    for column in reversed(list(columns_named(name))):
        with rows.unlocked(db, column.table):
            db.execute(column.table.delete().where(column == value))


def delete_history(db: Connection, whose: ColumnElement[bool]) -> None:
    """An entry that was about nobody else goes too."""
    touched = db.scalars(sa.select(entry_rows.c.entry).where(whose).distinct()).all()
    db.execute(entry_rows.delete().where(whose))
    empty = ~sa.exists().where(entry_rows.c.entry == entries.c.id)
    db.execute(entries.delete().where(among(entries.c.id, touched), empty))
    lost = entries.c.undoes.not_in(sa.select(entries.alias("earlier").c.id))
    db.execute(entries.update().where(entries.c.undoes.is_not(None), lost).values(undoes=None))


def delete_mail(db: Connection, which: ColumnElement[bool]) -> None:
    db.execute(
        bodies.delete().where(bodies.c.mail_key.in_(sa.select(outbox.c.mail_key).where(which)))
    )
    db.execute(outbox.delete().where(which))


def delete_incidents(db: Connection, words: str) -> None:
    """One that still holds for others is opened again by the next run."""
    found = rows.matching(db, incidents, may_hold(incidents.c.summary, words))
    rows.delete(db, incidents, [row for row in found if mention(words).search(row["summary"])])


def forget_address(db: Connection, address: str) -> None:
    """What they did to others stays, unsigned. An address that has another role is kept."""
    for column in (employees.c.email, applications.c.owner):
        if rows.exists(db, sa.func.lower(column) == address.lower()):
            return
    delete_mail(db, sa.func.lower(outbox.c.recipient) == address.lower())
    delete(db, "address", address.lower())
    blank_out(db, address, "by")


def blank_out(db: Connection, words: str, *also: str) -> None:
    """Wherever somebody typed these words into a reason, a note or a file's name."""
    pattern = mention(words)
    # Not the long notes of follow-ups, which are other people's letters.
    columns = [c for c in columns_named(*_FREE_TEXT, *also) if isinstance(c.type, sa.Unicode)]

    def edit(text: str) -> str:
        return pattern.sub(ERASED, text)[:1000]

    for column in columns:
        edit_column(db, column, words, edit)
    edit_history(db, columns, words, edit)


def mention(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_]){re.escape(words)}(?![^\W_])", re.IGNORECASE)


def edit_column(db: Connection, column: Column[Any], hint: str, edit: Rewrite) -> None:
    """`hint` is in every value that `edit` would change."""
    table: Table = column.table
    found = rows.matching(db, table, may_hold(column, hint))
    pairs = [(row, row | {column.name: edit(row[column.name])}) for row in found]
    rows.update(db, table, [(old, new) for old, new in pairs if old != new])


def edit_history(
    db: Connection, columns: Collection[Column[Any]], hint: str, edit: Rewrite
) -> None:
    tables = among(entry_rows.c.table_name, {str(column.table.name) for column in columns})
    query = sa.select(entry_rows.c.id).where(tables, may_hold(entry_rows.c.changes, hint))
    wanted = {(column.table.name, column.name) for column in columns}
    for ids in bulk.batches(db.scalars(query).all(), 200):
        edited = []
        for bundle in bundles.find(db, among(entry_rows.c.id, ids)):
            chosen = [(bundle.table.name, name) in wanted for name in bundle.packed.columns]
            new: Any = [
                tuple(cells and _edited(cells, chosen, edit) for cells in change)
                for change in bundle.packed.rows
            ]
            if new != list(bundle.packed.rows):
                packed = msgspec.structs.replace(bundle.packed, rows=new)
                edited.append((bundle.id, bundles.encoded(packed)))
        bulk.update(db, entry_rows, ["id", "changes"], edited)


def may_hold(column: Column[Any], words: str) -> ColumnElement[bool]:
    """Errs towards true: whatever is not a plain letter or digit is a wildcard."""
    return sa.func.lower(column).like(f"%{re.sub('[^a-z0-9]+', '%', words.lower())}%")


def _edited(cells: bundles.Cells, chosen: list[bool], edit: Rewrite) -> list[Any]:
    return [edit(v) if v and is_chosen else v for v, is_chosen in zip(cells, chosen, strict=True)]


def remember_rename(entry: Entry, table: Table, person: Whose, old: str, new: str) -> None:
    entry.remember_packed(table, {person: Packed(renamed=(old, new))})
    entry.tally.changed += 1


def reversal(rename: Callable[[Entry, str, str], None]) -> undo.Reversal:
    def rename_back(entry: Entry, target: Listed) -> None:
        (ours,) = bundles.find(entry.db, entry_rows.c.entry == target.id)
        old, new = ours.packed.renamed or ("", "")
        if new not in ours.person:
            same = [entry_rows.c[name] == who for name, who in ours.person._asdict().items()]
            since = bundles.find(entry.db, *same, entry_rows.c.table_name == ours.table.name)
            later = max(each.entry for each in since if each.packed.renamed)
            raise undo.Blocked(entry.db, target, later, f"renamed {new} again")
        rename(entry, new, old)

    return rename_back
