"""Who changed what, everybody's own changes, and the Undo button wherever it is."""

from functools import partial

from flask import Blueprint, request
from sqlalchemy import Connection
from werkzeug import Response

from shared.db import tables
from shared.history import listing, own_changes, wording
from shared.history.entries import Entry
from shared.history.listing import IS_THE_COMPANYS, SET_ASIDE, Listed
from shared.history.undo import OWN_CHANGES_FOR, decline
from shared.people import identity, teams
from shared.web import current, paging, saving
from shared.web.console.access import Who, allow, viewer
from shared.web.failures import NotAllowed
from shared.web.rendering import render

routes = Blueprint("history", __name__)

_MOST_LINES, _MOST_OWN = 200, 30
_MOST_SHOWN = 20_000  # years of one person's punches


@routes.get("/history")
@allow(Who.HR)
def index() -> Response:
    employee = request.args.get("employee", "").strip()
    before = min(max(request.args.get("before", 0, type=int), 0), 10**18)
    found = current.read(listing.of_the_company, paging.SIZE + 1, before, employee)
    has_more = len(found) > paging.SIZE
    return _render("list", found[: paging.SIZE], has_more=has_more, employee=employee)


@routes.get("/my-changes")
@allow(Who.SIGNED_IN)
def own() -> Response:
    by, via = viewer().actor
    return _render("own", current.read(listing.made_by, by, via, _MOST_OWN))


@routes.get("/history/<id:entry>")
@allow(Who.HR)
def show(entry: int) -> Response:
    zone = viewer().zone

    def read(db: Connection) -> tuple[Listed, list[str], Listed | None]:
        found = listing.one(db, entry, IS_THE_COMPANYS)
        return found, wording.lines(db, entry, _MOST_LINES + 1, zone), listing.undo_of(db, found)

    found, lines, later = current.read(read)
    has_more = len(lines) > _MOST_LINES
    return _render("show", [found], lines=lines[:_MOST_LINES], has_more=has_more, later=later)


@routes.post("/undo/<id:entry>")
@allow(Who.SIGNED_IN)
def undo(entry: int) -> Response:
    read, who = current.read, viewer()
    found = read(listing.one, entry, IS_THE_COMPANYS)
    if not _is_theirs_to_undo(found):
        raise NotAllowed("You can undo only your own changes, for an hour. Ask HR to undo this.")
    # To undo a decision or an answer is to decide. Their own request is theirs to take back.
    deciding = {tables.decisions.name, *[tables.requests.name] * (found.by != who.actor.by)}
    touched = read(listing.people_in, entry)
    who.check_sees(employee for _, employee in touched)
    who.check_decides_for(employee for table, employee in touched if table in deciding)
    return saving.undo(entry, names_others=who.is_hr)


@routes.app_template_global()
def own_changes_waiting() -> list[tuple[Listed, list[str]]]:
    """Each with all that accepting it would do."""
    read, lines = current.read, partial(wording.lines, backwards=True)
    return [(each, read(lines, each.id, _MOST_SHOWN, viewer().zone)) for each in _waiting()]


@routes.post("/own-changes/<id:entry>/accept")
@allow(Who.MANAGERS)
def accept(entry: int) -> Response:
    _still_waiting(entry)
    return saving.undo(entry, names_others=viewer().is_hr, said="Accepted.")


@routes.post("/own-changes/<id:entry>/decline", endpoint="decline")
@allow(Who.MANAGERS)
def turn_down(entry: int) -> Response:
    own = _still_waiting(entry).own

    def write(change: Entry) -> None:
        change.describe(f"Declined what a file would change of its uploader's {own}")
        decline(change, tables.entries.c.id == entry)

    return saving.change("decline", write, "It will not count.")


def _waiting() -> list[Listed]:
    """For HR all of them, and for a manager those of their team."""
    read, who = current.read, viewer()
    return [
        each
        for each in read(own_changes.waiting)
        if who.is_hr or any(who.decides_for(p.id) for p in read(teams.with_address, each.by))
    ]


def _still_waiting(entry: int) -> Listed:
    if found := {each.id: each for each in _waiting()}.get(entry):
        return found
    raise NotAllowed("That no longer waits for you. Nothing was changed.")


def _is_theirs_to_undo(entry: Listed) -> bool:
    is_fresh = entry.time > current.app().now - OWN_CHANGES_FOR
    return viewer().is_hr or ((entry.by, entry.via) == viewer().actor and is_fresh)


def _render(page: str, entries: list[Listed], **more: object) -> Response:
    undoable = (e for e in entries if not e.undone and e.kind not in (identity.ERASE, SET_ASIDE))
    return render(
        f"console/history/{page}.html",
        entries=entries,
        titles=current.read(wording.titles, entries, viewer().zone),
        undoable=list(filter(_is_theirs_to_undo, undoable)),
        **more,
    )
