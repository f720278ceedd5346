"""Saving from a page: one entry by the signed-in person, said truly, with Undo."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from http import HTTPStatus
from typing import NamedTuple, TypeVar

import sqlalchemy as sa
from flask import g, redirect, request, session
from sqlalchemy import Connection
from werkzeug import Response

from shared.attendance.healing import gap_fill
from shared.db.tables import entries as history
from shared.db.tables import entry_rows, sessions
from shared.history import entries
from shared.history.entries import Done, Entry
from shared.web import current, forms
from shared.web.console.cookie import HOME
from shared.web.console.viewers import viewer
from shared.web.failures import DATABASE_FAULTS

T = TypeVar("T")

_MOST_HEALED = 100
_LONGEST_MESSAGE = 500  # It travels in the cookie.


class Said(NamedTuple):
    message: str
    entry: int | None
    way_back: str  # the word on the button that undoes the entry


def change(
    kind: str,
    write: Callable[[Entry], T],
    message: str | Callable[[Done[T]], str],
    *,
    to: str | None = None,
    unchanged: str = "That was already so. Nothing changed.",
    swipe: bool = False,
    undoable: bool = True,
) -> Response:
    """Leads back to the form's page, or `to`. So does a refusal, with all that was typed.

    A `message` that is a function is called after healing, so it can tell what a day became.
    """
    app, actor = current.app(), viewer().actor

    def transact(db: Connection) -> Done[T] | None:
        if not swipe:
            entries.take_turn(db)
        if not _is_new_form(db):
            return None
        done = entries.record_in(db, app, actor, kind, write, swipe=swipe)
        db.execute(_our_session().values(last_entry=done.id))
        return done

    done = app.database.write(transact)
    entry = done.id if done else app.database.read(_last_entry)
    if entry is None:
        return say(unchanged, to=to)
    settle(entry)
    if done is None:
        message = message if isinstance(message, str) else "That is saved."
    elif not isinstance(message, str):
        message = message(done)
    return say(message, entry if undoable else None, to=to)


def settle(entry: int) -> None:
    """Heal the days that an entry touched, so that the next page shows its result.

    An entry about many people, or nobody in particular, is left to the pages that show its days.
    """
    app = current.app()
    theirs = entry_rows.c.entry == entry, entry_rows.c.employee.is_not(None)
    touched = sa.select(entry_rows.c.employee).where(*theirs).distinct().limit(_MOST_HEALED + 1)
    # The entry is saved, and must be said to be. What is not healed now is healed when it is read.
    with suppress(*DATABASE_FAULTS):
        ids = app.database.read(lambda db: db.scalars(touched).all())
        if 0 < len(ids) <= _MOST_HEALED:
            gap_fill.heal_people(app, ids)


def say(
    message: str, entry: int | None = None, *, to: str | None = None, way_back: str = "undo"
) -> Response:
    """Go to a page, which shows the message once. An entry gives it an Undo button."""
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[:_LONGEST_MESSAGE]}…"
    session["said"] = message, entry, way_back
    return go(to or back())


def take_said() -> Said | None:
    return Said(*session.pop("said")) if "said" in session else None


def go(address: str) -> Response:
    """Redirected, so that reloading the page repeats nothing."""
    return redirect(address, HTTPStatus.SEE_OTHER)


def back() -> str:
    """The page that the form was on. The browser keeps the `#place` of the form's own address."""
    return forms.within(HOME, request.form.get("_back"))


def _is_new_form(db: Connection) -> bool:
    """Not so for the second half of a double tap, which waits here for the first."""
    sent = repr((request.path, list(request.form.items(multi=True))))
    form = sha256(sent.encode()).hexdigest()
    stands = sa.exists().where(
        history.c.id == sessions.c.last_entry, history.c.undone == sa.false()
    )
    is_new = (sessions.c.last_form != form) | ~stands
    return bool(db.execute(_our_session().where(is_new).values(last_form=form)).rowcount)


def _our_session() -> sa.Update:
    return sessions.update().where(sessions.c.id == g.session.id)


def _last_entry(db: Connection) -> int | None:
    ours = sessions.c.id == g.session.id
    entry: int | None = db.scalar(sa.select(sessions.c.last_entry).where(ours))
    return entry
