"""Giving an employee another id, and erasing one. Both reach every table, closed days too."""

from collections.abc import Callable

import msgspec
import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.core.errors import BadField, NotFound, Refusal, Run
from shared.db import locks, rows, tables
from shared.db.locks import Lock
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.db.tables import bodies, employees, entry_rows, outbox
from shared.history import bundles, persons, undo
from shared.history.bundles import Whose
from shared.history.entries import Entry

RENAME, ERASE = "employee rename", "employee erase"
_LONGEST_ID = 100


def rename(entry: Entry, old: str, new: str) -> None:
    db, new = entry.db, new.strip()
    if not (person := _lock(db, old)):
        raise _unknown(db, old)
    if not (0 < len(new) <= _LONGEST_ID and new.isprintable()):
        raise BadField("new", f"an id is 1 to {_LONGEST_ID} characters on one line.")
    if new == old:
        return
    _check_is_free(db, old, new)
    if new.casefold() == old.casefold():  # SQL Server cannot hold both at once.
        person = _move(db, person, f"renaming {entry.id}")
    _move(db, person, new)
    persons.remember_rename(entry, employees, Whose(new), old, new)


def erase(entry: Entry, who: str) -> None:
    db = entry.db
    own = bundles.find(db, entry_rows.c.employee == who, entry_rows.c.table_name == employees.name)
    versions = [*(row for each in own for row in each.rows()), *filter(None, [_lock(db, who)])]
    if not (versions or _has_rows(db, who)):
        raise _unknown(db, who)
    earlier = {id_ for each in own for id_ in each.packed.renamed or ()}
    ids = {who} | (earlier - StoredNames.employees(db, earlier).names)  # Those are others' now.
    names = {each["name"] for each in versions} - ids
    addresses = {each["email"].lower() for each in versions if each["email"]}

    persons.delete_history(db, entry_rows.c.employee == who)
    persons.replace(db, ["manager"], who, None)
    persons.delete(db, "employee", who)
    db.execute(employees.delete().where(employees.c.id == who))
    # Again, for the triggers have just recorded all those deletes.
    persons.delete(db, "employee", who)
    persons.delete_mail(db, outbox.c.about == who)
    _edit_backfills(db, who, lambda ids: [each for each in ids if each != who])
    for words in ids | names | addresses:
        persons.delete_incidents(db, words)
    # In somebody else's text, a bare number is more likely a date or a count.
    for words in names | {each for each in ids if not each.isdigit()}:
        persons.blank_out(db, words, "by")
    for address in addresses:
        persons.forget_address(db, address)
    entry.tally.removed += 1
    entry.describe("An employee was erased")


def _lock(db: Connection, who: str) -> Values | None:
    """Returns their row. Healing waits, so that it writes no day under the id that is going."""
    locks.take(db, Lock.PLANNING)
    locks.hold(db, tables.progress, tables.progress.c.employee == who)
    return rows.stored(db, employees, [(who,)]).get((who,))


def _unknown(db: Connection, who: str) -> NotFound:
    like = StoredNames.employees(db, [who]).lookalike(who)
    return NotFound(f"There is no employee {who}.{f' Is {like} meant?' if like else ''}")


def _has_rows(db: Connection, who: str) -> bool:
    """One who was deleted can still have closed days and a history."""
    columns = (tables.attendance.c.employee, entry_rows.c.employee)
    return any(rows.exists(db, each == who) for each in columns)


def _check_is_free(db: Connection, old: str, new: str) -> None:
    taken = db.scalars(
        sa.select(employees.c.id).where(sa.func.lower(employees.c.id) == new.lower())
    )
    if others := set(taken) - {old}:
        raise Refusal(f"There is already an employee {min(others)}. Choose another id.")
    if new.casefold() != old.casefold() and _has_rows(db, new):
        raise Refusal(
            f"{new} was somebody's id, and their history or closed days remain.",
            "choose another",
            Run(f"employee erase {new} --yes", "to free it"),
        )


def _move(db: Connection, person: Values, new: str) -> Values:
    """No key cascades on update, so the new row comes first and the old one goes last."""
    old, change = person["id"], tables.changes.c
    earlier = db.scalar(sa.select(sa.func.max(change.id))) or 0
    db.execute(tables.progress.delete().where(tables.progress.c.employee == new))
    rows.insert(db, employees, [person | {"id": new}])
    persons.replace(db, ["employee", "manager"], old, new)
    persons.edit_history(db, [employees.c.id], old, lambda each: new if each == old else each)
    _move_leave_ids(db, old, new)
    _move_mail(db, old, new)
    _edit_backfills(db, old, lambda ids: [new if each == old else each for each in ids])
    db.execute(employees.delete().where(employees.c.id == old))
    # The triggers took each row that moved for new input, which beside new rules would be paid.
    moved = (change.employee == new) & (change.id > earlier) & change.last_day.is_not(None)
    db.execute(tables.changes.delete().where((change.employee == old) | moved))
    return person | {"id": new}


def _move_leave_ids(db: Connection, old: str, new: str) -> None:
    """A leave that came with no id can have one made of its employee's and its first day."""
    columns = tables.leaves.c.id, tables.requests.c.leave
    for column in columns:
        theirs = column.table.c.employee == new, column.startswith(f"{old}/", autoescape=True)
        moved = {column: _swapped(column, f"{old}/", f"{new}/")}
        db.execute(column.table.update().where(*theirs).values(moved))

    def edit(id_: str) -> str:
        return new + id_.removeprefix(old) if id_.startswith(f"{old}/") else id_

    persons.edit_history(db, columns, old, edit)


def _move_mail(db: Connection, old: str, new: str) -> None:
    """The keys follow, or a reminder that was sent would be sent again."""
    theirs = outbox.c.about == old
    keyed = bodies.c.mail_key.in_(sa.select(outbox.c.mail_key).where(theirs))
    for table, where in ((bodies, keyed), (outbox, theirs)):
        key = _swapped(table.c.mail_key, f"/{old}/", f"/{new}/")
        db.execute(table.update().where(where).values(mail_key=key))
    db.execute(outbox.update().where(theirs).values(about=new))


def _swapped(column: ColumnElement[str], old: str, new: str) -> ColumnElement[str]:
    return sa.func.replace(column, sa.literal(old, sa.Unicode), sa.literal(new, sa.Unicode))


def _edit_backfills(db: Connection, who: str, edit: Callable[[list[str]], list[str]]) -> None:
    def edited(text: str) -> str:
        return msgspec.json.encode(edit(msgspec.json.decode(text))).decode()

    persons.edit_column(db, tables.chunks.c.employees, who, edited)


REVERSALS = {RENAME: persons.reversal(rename), ERASE: undo.refuse_for_erasure}
