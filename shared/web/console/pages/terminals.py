"""HR's page of terminals and relays, and the answers for held punches."""

import re
import secrets
from collections import defaultdict
from datetime import datetime

from flask import Blueprint, request
from sqlalchemy import Connection
from werkzeug import Response

from shared.core.clock import iso, iso_date, utc_date
from shared.core.errors import BadField, NotFound
from shared.core.phrases import count
from shared.core.spans import Span
from shared.core.vocabulary import Hold
from shared.history import entries
from shared.history.entries import Entry
from shared.imports.kinds import Kind
from shared.schedules import calendars
from shared.terminals import held, relays, terminals
from shared.terminals.held import HeldGroup
from shared.web import current, forms
from shared.web.console import rows
from shared.web.console.access import Who, allow, viewer
from shared.web.fields import one_of, optional, required, time_of_day
from shared.web.rendering import render
from shared.web.saving import ask_first, change

routes = Blueprint("terminals", __name__)

_DAMAGED = "the form is damaged. Load the page again"
_MOST_GROUPS = 50  # of unknown badges, which can be hundreds


@routes.get("/terminals")
@allow(Who.HR)
def show() -> Response:
    return current.read(_page)


@routes.post("/terminals/token")
@allow(Who.HR)
def make_token() -> Response:
    """The secret comes with the form, so a repeat shows the same token and no answer stores it."""
    app, location = current.app(), required(request.form, "location", str)
    secret = required(request.form, "secret", _secret)
    done = entries.record(
        app, viewer().actor, relays.KIND, lambda entry: relays.new_token(entry, location, secret)
    )
    address = str(app.settings.base_url or request.host_url).rstrip("/")
    return render("console/terminals/token.html", location=location, token=done.result, url=address)


@routes.post("/terminals/revoke")
@allow(Who.HR)
def revoke() -> Response:
    location = required(request.form, "location", str)

    def write(entry: Entry) -> None:
        relays.revoke(entry, location)
        ask_first([f"No punches will come from {location} until its relay has a new token."])

    return change(relays.KIND, write, f"The tokens of {location} no longer work.")


@routes.post("/terminals/save")
@allow(Who.HR)
def save() -> Response:
    given = rows.sent(["serial", "location"]) | forms.edited(["name", "direction"])
    row = rows.read(Kind.TERMINALS, given)
    return change(terminals.KIND, lambda e: terminals.save(e, [row]), "The terminal is saved.")


@routes.post("/terminals/remove")
@allow(Who.HR)
def remove() -> Response:
    def write(entry: Entry) -> None:
        terminals.remove(entry, [{"serial": required(request.form, "serial", str)}])

    return change(terminals.KIND, write, "The terminal is removed. Its punches so far still count.")


@routes.post("/terminals/turn-away")
@allow(Who.HR)
def turn_away() -> Response:
    said = "Its punches are discarded. It will be listed again if it goes on calling."
    return change(held.KIND, lambda entry: terminals.turn_away(entry, *_source(entry)), said)


@routes.post("/terminals/take-back")
@allow(Who.HR)
def take_back() -> Response:
    span = Span.between(*(required(request.form, end, iso_date) for end in ("from", "to")))

    def write(entry: Entry) -> str:
        taken = count(held.take_back(entry, *_source(entry), span), "punch", "punches")
        if entry.tally.removed:
            ask_first([f"{taken} will stop counting, and be held."])
        return f"Taken back: {taken}."

    return change(held.KIND, write, unchanged="It has no punches on those dates.")


@routes.post("/terminals/held")
@allow(Who.HR)
def answer() -> Response:
    form = request.form

    def write(entry: Entry) -> str:
        hold, detail = required(form, "hold", one_of(Hold)), optional(form, "detail", str) or ""
        figures = (required(form, name, _whole) for name in ("size", "first", "last"))
        group = HeldGroup(*_source(entry), hold, detail, *figures)
        match required(form, "answer", str):
            case "accept":
                held.accept_address(entry, group)
                return f"Punches from {detail} are accepted."
            case "give":
                return _give_badge(entry, group, required(form, "employee", str.strip))
            case "count":
                held.count_moved(entry, group, required(form, "really", _moment))
                return "Saved."
        held.discard(entry, group)
        return "Those punches are discarded."

    return change(held.KIND, write)


def _give_badge(entry: Entry, group: HeldGroup, who: str) -> str:
    if who in viewer().own_ids:
        raise BadField("employee", "somebody else in HR must say that these punches are yours.")
    name, old = held.give_badge(entry, group, who)
    if old:
        ask_first([f"{name} has the badge {old}. It will be replaced by {group.detail}."])
    return f"{name} has the badge {group.detail}."


def _source(entry: Entry) -> tuple[str, str]:
    location, serial = (required(request.form, name, str) for name in ("location", "serial"))
    if location not in calendars.zones(entry.db):
        raise NotFound("That location is no longer there.")
    return location, serial


def _page(db: Connection) -> Response:
    app, waiting = current.app(), defaultdict(list)
    groups = sorted(held.groups(db), key=lambda each: (each.hold is Hold.BADGE, -each.last))
    for group in groups[:_MOST_GROUPS]:
        waiting[group.location, group.terminal].append(group)
    return render(
        "console/terminals/list.html",
        zones=calendars.zones(db, utc_date(app.now)),
        relays=relays.last_contacts(db),
        silent_before=terminals.silent_before(app),
        terminals=terminals.every(db, app),
        folders=terminals.folders(db),
        waiting=waiting,
        left_out=len(groups[_MOST_GROUPS:]),
        iso=iso,
        secret=secrets.token_urlsafe,
    )


def _secret(text: str) -> str:
    if not re.fullmatch(r"[\w-]{43}", text, re.ASCII):
        raise ValueError(_DAMAGED)
    return text


def _whole(text: str) -> int:
    if not re.fullmatch(r"-?\d{1,11}", text):
        raise ValueError(_DAMAGED)
    return int(text)


def _moment(text: str) -> datetime:
    day, _, clock = text.replace("T", " ").partition(" ")
    return datetime.combine(iso_date(day), time_of_day(clock))
