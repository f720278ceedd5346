"""Finding and reading applications, and what their owners say about them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, MutableMapping, Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Column, ColumnElement, Connection, Table

from shared.core.errors import BadField, BadValue, NotFound
from shared.core.vocabulary import ApplicationStatus
from shared.db.json_tables import among, json_table_like
from shared.db.rows import Values
from shared.db.tables import applications, deleted_applications, interviews
from shared.follow_ups import matching
from shared.follow_ups.cadences import LIVE, Application, Key
from shared.history.entries import Entry

KIND = "applications"

_c = applications.c
# The owner's word holds until a sync has news, and no sync reopens what the owner closed.
_owner_has_last_word = _c.owner_status.is_not(None) & (
    (_c.status == _c.overruled_status)
    | (_c.status.in_(LIVE) & _c.owner_status.not_in([*LIVE, ApplicationStatus.SAVED]))
)
STATUS = sa.case((_owner_has_last_word, _c.owner_status), else_=_c.status)
REPLIED = sa.case(
    (_c.owner_replied > _c.replied, _c.owner_replied),
    else_=sa.func.coalesce(_c.replied, _c.owner_replied),
)
_READ = sa.select(
    *_c["owner", "id", "company", "role", "applied"],
    STATUS,
    REPLIED,
    *_c["owner_muted", "contact", "contact_email", "timezone", "owner_name", "overruled"],
)


class Holders:
    """Who has an application, or an interview, with each of some ids, or deleted one."""

    def __init__(self, db: Connection, table: Table, column: str, rows: Iterable[Any]) -> None:
        self._column, self._what = column, table.name.removesuffix("s")
        named = {(row.get("owner"), row[column]) for row in rows if row.get(column)}
        ids, owners = {id_ for _, id_ in named}, {owner for owner, _ in named}
        self._owners = defaultdict(set)
        for each in (table, deleted_applications) if table is applications else (table,):
            query = sa.select(*each.c["id", "owner"])
            theirs = [] if None in owners else [among(each.c.owner, owners)]
            for id_, owner in (
                db.execute(query.where(among(each.c.id, ids), *theirs)) if ids else ()
            ):
                self._owners[id_].add(owner)

    def of(self, row: MutableMapping[str, Any]) -> set[str]:
        found = self._owners.get(row.get(self._column), set())
        return found & {row["owner"]} if row.get("owner") else found

    def name_owner(self, row: MutableMapping[str, Any]) -> None:
        """An id alone is enough while only one owner has it."""
        found = () if row.get("owner") else self.of(row)
        if len(found) > 1:
            cause = f"several owners have an {self._what} {row[self._column]!r}; give the owner"
            raise BadValue("owner", cause)
        if found:
            row["owner"] = min(found)

    def require(self, row: MutableMapping[str, Any]) -> None:
        self.name_owner(row)
        if row.get(self._column) and not self.of(row):
            whose = f" of {row['owner']}" if row.get("owner") else ""
            cause = f"there is no {self._what} {row[self._column]!r}{whose}; import it first"
            raise BadValue(self._column, cause)


def find(db: Connection, id_: str, owner: str | None = None) -> Application:
    theirs = [] if owner is None else [_c.owner == owner.strip().lower()]
    keys = db.execute(sa.select(_c.owner, _c.id).where(_c.id == id_, *theirs).limit(2)).all()
    if not keys:
        raise NotFound(f"There is no application {id_}. It may have been deleted already.")
    if keys[1:]:
        raise BadField("owner", f"several owners have an application {id_}. Say whose it is.")
    (found,) = load(db, _c.owner == keys[0].owner, _c.id == id_).values()
    return found


def load(db: Connection, *where: ColumnElement[bool]) -> dict[Key, Application]:
    return _load(db, applications, where)


def of_owners(db: Connection, owners: Collection[str]) -> dict[Key, Application]:
    return load(db, among(_c.owner, owners))


def deleted(db: Connection, owners: Collection[str]) -> dict[Key, Application]:
    """Enough of each that its owner deleted on the board to know it in a file."""
    gone = deleted_applications.c
    is_back = sa.exists().where(_c.owner == gone.owner, _c.id == gone.id)  # by plain SQL
    found = db.execute(deleted_applications.select().where(among(gone.owner, owners), ~is_back))
    return {Key(row.owner, row.id): Application(**row._asdict()) for row in found}


def without_deleted(db: Connection, given: Sequence[Values]) -> list[Values]:
    """A file's interviews or tasks, but not those of an application that its owner deleted."""
    gone = deleted(db, {row["owner"] for row in given if "owner" in row})
    return [row for row in given if (row.get("owner"), row.get("application")) not in gone]


def with_keys(db: Connection, keys: Collection[Key]) -> dict[Key, Application]:
    return _load(db, only(applications, _c.id, keys), ()) if keys else {}


def only(table: Table, id_: Column[str], keys: Collection[Key]) -> sa.Join:
    """The rows of a table that belong to these applications."""
    wanted = json_table_like([_c.owner, _c.id], set(keys))
    return sa.join(wanted, table, (table.c.owner == wanted.c.owner) & (id_ == wanted.c.id))


def correct_reply(entry: Entry, application: Application, day: date | None) -> None:
    """Also where a file gave a later date, which would otherwise still count."""
    is_earlier = (day or date.min) < (application.replied or date.min)
    edit(entry, application, {"owner_replied": day} | ({"replied": None} if is_earlier else {}))


def edit(entry: Entry, application: Application, columns: Mapping[str, object]) -> None:
    """As its owner, so that a file which still has the old values does not bring them back."""
    (stored,) = entry.stored(applications, [application._asdict()]).values()
    _answer(entry, application, **matching.edited(stored, columns))


def set_muted(entry: Entry, application: Application, muted: bool) -> None:
    _answer(entry, application, owner_muted=muted)


def set_status(entry: Entry, application: Application, status: ApplicationStatus) -> None:
    if status is not application.status:
        (stored,) = entry.stored(applications, [application._asdict()]).values()
        _answer(entry, application, owner_status=status, overruled_status=stored["status"])


def _answer(entry: Entry, application: Application, **columns: object) -> None:
    entry.save(applications, [application.key._asdict() | columns])


def _load(
    db: Connection, source: sa.FromClause, where: Iterable[ColumnElement[bool]]
) -> dict[Key, Application]:
    query = _READ.add_columns(interviews.c.date).select_from(
        source.outerjoin(
            interviews, (interviews.c.owner == _c.owner) & (interviews.c.application == _c.id)
        )
    )
    found: dict[Key, Application] = {}
    for *values, met in db.execute(query.where(*where)).all():
        key = Key(*values[:2])
        application = found.get(key) or Application(*values)
        if met:
            application = application._replace(interviews=sorted([*application.interviews, met]))
        found[key] = application
    return found
