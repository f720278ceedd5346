"""Nobody raises their own pay alone, though a file for the whole site has its uploader in it too.

Their part of an upload becomes an entry of its own, which is undone at once. That undo is of the
kind `SET_ASIDE`, and waits for as long as its `own` is set. Somebody else accepts by undoing it.
"""

from sqlalchemy import Connection

from shared.core.clock import Instant, utc_date
from shared.core.errors import Refusal
from shared.db import rows
from shared.db.json_tables import among
from shared.db.tables import employees, entries, entry_rows, punches
from shared.history import bundles, listing, undo
from shared.history.entries import Entry
from shared.history.guards import Effect, Harm, OwnPay
from shared.history.listing import BEARS_ON_OWN_PAY, SET_ASIDE, WAITS, Listed

_MOST = 50


def set_aside(entry: Entry, own: OwnPay) -> bool:
    """Unless there is nobody who could accept it."""
    db, app, boss = entry.db, entry.app, employees.c
    is_here = boss.left.is_(None) | (boss.left >= utc_date(app.now))
    has_boss = rows.exists(db, among(boss.id, own.above), boss.email.is_not(None), is_here)
    if not (has_boss or app.settings.hr_addresses.count("@") > 1):
        return False
    part = Entry(db, app, entry.actor, kind=entry.kind, file=entry.file)
    for table in (entry_rows, punches):
        theirs = table.c.entry == entry.id, among(table.c.employee, own.people)
        db.execute(table.update().where(*theirs).values(entry=part.id))
    aside = Entry(db, app, entry.actor, kind=SET_ASIDE, file=entry.file, own=own.words)
    aside.allow_own()
    try:
        undo.reverse(aside, listing.one(db, part.id))
    except Refusal:  # Other people's rows depend on theirs.
        raise own.refusal() from None
    part.tally.added, part.tally.removed = aside.tally.removed, aside.tally.added
    part.tally.changed = aside.tally.changed
    part.finish()
    aside.finish()
    ours = bundles.keys_in(db, entry_rows.c.entry == aside.id)
    for earlier in waiting(db):  # A log that is sent again, with more days, waits only once.
        is_theirs = earlier.by == entry.actor.by and earlier.id != aside.id
        if is_theirs and bundles.keys_in(db, entry_rows.c.entry == earlier.id) <= ours:
            undo.decline(entry, entries.c.id == earlier.id)
    text = f"What it changes of your {own.words} waits until your manager, or somebody else in HR, "
    entry.tally.effects.append(Effect(Harm.SET_ASIDE, f"{text}accepts it in their queue."))
    return True


def waiting(db: Connection) -> list[Listed]:
    return listing.newest(db, _MOST, WAITS)


def made_alone(db: Connection, since: Instant) -> list[Listed]:
    """Those that stand though nobody else saw them, as by the command line."""
    return listing.newest(db, _MOST, BEARS_ON_OWN_PAY, ~WAITS, entries.c.time >= since)
