"""Who may undo what."""

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.clock import HOUR
from shared.db.tables import decisions, entries, entry_rows
from shared.errors import NotFound
from shared.history import listing
from shared.history.listing import Listed
from shared.imports.request import Kind
from shared.vocabulary import Via
from shared.web.console.viewers import Viewer
from shared.web.failures import NotAllowed

# After this, others may have relied on it, and only HR takes it back.
_OWN_CHANGES_FOR = HOUR

# From the index of owners, for an entry of the company's can have a row for each of its people.
_with_owners = sa.select(entry_rows.c.entry).where(entry_rows.c.owner > "")
IS_THE_COMPANYS = sa.and_(
    entries.c.kind != Kind.CADENCES,
    ~entries.c.kind.startswith("owner"),
    entries.c.id.not_in(_with_owners),
)


def companys_entry(db: Connection, id_: int) -> Listed:
    if db.scalar(sa.select(entries.c.id).where(entries.c.id == id_, IS_THE_COMPANYS)) is None:
        raise NotFound(f"The company's history has no entry {id_}.")
    return listing.one(db, id_)


def look_at(db: Connection, who: Viewer, id_: int) -> tuple[Listed, set[str], set[str]]:
    """An entry that is theirs to undo, whom it touched, and whose days it decided."""
    if not (who.is_hr or _is_fresh_and_own(db, who, id_)):
        raise NotAllowed("You can undo only your own changes, for an hour. Ask HR to undo this.")
    theirs = entry_rows.c.entry == id_, entry_rows.c.employee.is_not(None)
    query = sa.select(entry_rows.c.table_name, entry_rows.c.employee).where(*theirs).distinct()
    touched = db.execute(query).all()
    decided = {employee for table, employee in touched if table == decisions.name}
    return companys_entry(db, id_), {employee for _, employee in touched}, decided


def is_an_undo(db: Connection, entry: Listed) -> bool:
    """The undo of an undo is not one: it does the first thing again."""
    return entry.undoes is not None and not is_an_undo(db, listing.one(db, entry.undoes))


def _is_fresh_and_own(db: Connection, who: Viewer, id_: int) -> bool:
    own = entries.c.id == id_, entries.c.by == who.address, entries.c.via == Via.PAGE
    fresh = entries.c.time > who.app.now - _OWN_CHANGES_FOR
    return db.scalar(sa.select(entries.c.id).where(*own, fresh)) is not None
