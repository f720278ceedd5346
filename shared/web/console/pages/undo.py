"""Undo, and who may undo what."""

import sqlalchemy as sa
from flask import Blueprint
from sqlalchemy import Connection
from werkzeug import Response

from shared import take_back as reversal
from shared.clock import HOUR
from shared.db.tables import decisions, entries, entry_rows
from shared.history import listing
from shared.history.listing import Listed
from shared.vocabulary import Via
from shared.web import current
from shared.web.console.access import Who, allow
from shared.web.console.changes import say, settle
from shared.web.console.viewers import Viewer, viewer
from shared.web.failures import NotAllowed

routes = Blueprint("undo", __name__)

# After this, others may have relied on it, and only HR takes it back.
_OWN_CHANGES_FOR = HOUR


@routes.post("/undo/<id:entry>")
@allow(Who.SIGNED_IN)
def take_back(entry: int) -> Response:
    app, who = current.app(), viewer()
    target, touched = app.database.read(_look_at, who, entry)
    for table, employee in touched:  # Undoing a decision is deciding.
        (who.check_decides_for if table == decisions.name else who.check_sees)([employee])
    if target.undone:
        return say("That is already undone.")
    done = reversal.take_back(app, who.actor, entry)
    if done.id:
        settle(done.id)
    return say(" ".join(["Undone.", *done.tally.notes]))


def _look_at(db: Connection, who: Viewer, id_: int) -> tuple[Listed, list[tuple[str, str]]]:
    """The entry, and each table and employee that it touched."""
    if not (who.is_hr or _is_fresh_and_own(db, who, id_)):
        raise NotAllowed("You can undo only your own changes, for an hour. Ask HR to undo this.")
    theirs = entry_rows.c.entry == id_, entry_rows.c.employee.is_not(None)
    touched = sa.select(entry_rows.c.table_name, entry_rows.c.employee).where(*theirs).distinct()
    return listing.one(db, id_), [(table, employee) for table, employee in db.execute(touched)]


def _is_fresh_and_own(db: Connection, who: Viewer, id_: int) -> bool:
    own = entries.c.id == id_, entries.c.by == who.address, entries.c.via == Via.PAGE
    fresh = entries.c.time > who.app.now - _OWN_CHANGES_FOR
    return db.scalar(sa.select(entries.c.id).where(*own, fresh)) is not None
