"""Reading the history."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.core.clock import Instant, iso
from shared.core.errors import NotFound, Run
from shared.core.vocabulary import Via
from shared.db.json_tables import among
from shared.db.tables import cadences, entries, entry_rows

SET_ASIDE = "set aside"  # the kind of the undo that keeps a part of an upload waiting


class Listed(NamedTuple):
    id: int
    time: Instant
    by: str
    via: Via
    kind: str
    file: str | None
    added: int
    changed: int
    removed: int
    undone: bool
    undoes: int | None
    own: str | None  # how it bears on its author's own pay, such as `own leave`

    @property
    def counts(self) -> dict[str, int]:
        return {"added": self.added, "changed": self.changed, "removed": self.removed}

    def __str__(self) -> str:
        what = f"undo of {self.undoes}" if self.undoes else self.kind
        source = f" from {self.file}" if self.file else ""
        return f"entry {self.id} ({what}{source}, by {self.by}, at {iso(self.time)})"


_ALL = sa.select(*entries.c[Listed._fields])
# From the index of owners, for an entry of the company's can have a row for each of its people.
_with_owners = sa.select(entry_rows.c.entry).where(entry_rows.c.owner > "")
BEARS_ON_OWN_PAY = entries.c.own.is_not(None) & (entries.c.undone == sa.false())
WAITS = BEARS_ON_OWN_PAY & (entries.c.kind == SET_ASIDE)
# What job seekers do on their boards is their own.
IS_THE_COMPANYS = sa.and_(
    entries.c.kind != cadences.name,
    ~entries.c.kind.startswith("owner"),
    entries.c.id.not_in(_with_owners),
)


def one(db: Connection, id_: int, *where: ColumnElement[bool]) -> Listed:
    for found in _latest(db, 1, entries.c.id == id_, *where):
        return found
    raise NotFound(f"There is no entry {id_}.", Run("export history", "to list them"))


def last_to_undo(db: Connection) -> Listed:
    """Swipes arrive all day, so nobody means one by "the last"."""
    standing = entries.c.undoes.is_(None) & (entries.c.undone == sa.false())
    for found in newest(db, 1, standing):
        return found
    raise NotFound("There is nothing to undo.", Run("export history", "to list the entries"))


def oldest(
    db: Connection, most: int, *where: ColumnElement[bool], employees: Collection[str] = ()
) -> list[Listed]:
    query = _ALL.where(_about(employees), *where).order_by(entries.c.id).limit(most)
    return list(map(Listed._make, db.execute(query)))


def newest(
    db: Connection, most: int, *where: ColumnElement[bool], employees: Collection[str] = ()
) -> list[Listed]:
    return _latest(db, most, _about(employees), *where)


def of_the_company(db: Connection, most: int, before: int | None, employee: str) -> list[Listed]:
    older = entries.c.id < before if before else sa.true()
    return newest(db, most, IS_THE_COMPANYS, older, employees=[employee] if employee else [])


def made_by(db: Connection, by: str, via: Via, most: int) -> list[Listed]:
    return _latest(db, most, IS_THE_COMPANYS, entries.c.by == by, entries.c.via == via)


def undo_of(db: Connection, entry: Listed) -> Listed | None:
    return next(iter(_latest(db, 1, entries.c.undoes == entry.id)), None) if entry.undone else None


def chain(db: Connection, entry: Listed) -> list[Listed]:
    """The entry, the one that it undid, and so on back to the one that began it."""
    found = [entry]
    while found[-1].undoes:
        found.append(one(db, found[-1].undoes))
    return found


def people_in(db: Connection, id_: int) -> list[tuple[str, str]]:
    """Each table and employee that an entry touched."""
    theirs = entry_rows.c.entry == id_, entry_rows.c.employee.is_not(None)
    query = sa.select(*entry_rows.c["table_name", "employee"]).where(*theirs).distinct()
    return [(table, employee) for table, employee in db.execute(query)]


def _latest(db: Connection, most: int, *where: ColumnElement[bool]) -> list[Listed]:
    query = _ALL.where(*where).order_by(entries.c.id.desc()).limit(most)
    return list(map(Listed._make, db.execute(query)))


def _about(ids: Collection[str]) -> ColumnElement[bool]:
    """Single swipes are listed only in their employee's own history."""
    if not ids:
        return entries.c.swipe == sa.false()
    theirs = sa.select(entry_rows.c.entry).where(among(entry_rows.c.employee, ids))
    return entries.c.id.in_(theirs)
