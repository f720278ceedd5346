"""The page on which somebody says when they really stopped working."""

import re
from contextlib import suppress
from datetime import datetime
from http import HTTPStatus
from urllib.parse import unquote

from flask import Blueprint, request
from sqlalchemy import Connection
from werkzeug import Response

from shared.core.clock import iso_date
from shared.core.errors import BadField, NotFound
from shared.core.links import BadLink, Purpose
from shared.core.vocabulary import Via
from shared.history.entries import Actor, Entry
from shared.imports import values
from shared.swipe_out import stopping, timers
from shared.swipe_out.timer_day import ImpossibleTime
from shared.swipe_out.timers import Link, TimerResult
from shared.web import current, forms, saving
from shared.web.fields import required, row_id, time_of_day
from shared.web.rendering import render

routes = Blueprint("timer", __name__)


@routes.route("/timer", methods=["GET", "POST"])
@routes.route("/timer/<path:rest>", methods=["GET", "POST"])
def handle(rest: str = "") -> Response:
    app = current.app()
    try:
        link = Link(*app.links.open(Purpose.TIMER, _token()))
    except BadLink:
        return _dead()
    if not (employee := app.database.read(stopping.holder_of, app, link)):
        return _dead()
    saving.begin(Actor(employee.email or link.who, Via.PAGE))
    match request.form.get("action") if request.method == "POST" else "look":
        case "look":
            return _page(_read(link))
        case "working":
            return _page(_read(link), is_working=True)
        case "take back":
            return _take_back(link)
        case "undo":
            answer = saving.answered(required(request.form, "answer", str))
            if not (answer and answer.entry):
                raise NotFound("That can no longer be undone here. Give the time again.")
            return saving.undo(answer.entry)
        case action:
            return _stop(link, action)


def _dead() -> Response:
    app, old, sent_to = current.app(), None, ""
    with suppress(BadLink):  # A link that was once good tells which day it was for.
        old = Link(*app.links.read(Purpose.TIMER, _token())[1:])
    if request.form.get("action") == "new link":
        try:
            sent_to = required(request.form, "address", lambda text: values.owner(text.strip()))
            stopping.mail_new_link(app, sent_to, old, saving.form_id())
        except BadField as error:
            forms.refuse(error)
    timer = app.database.read(stopping.timer_of, app, old)
    return render(
        "timer/dead.html",
        HTTPStatus.OK if sent_to else HTTPStatus.FORBIDDEN,
        timer=timer,
        sent_to=sent_to,
        is_closed=timer and app.database.read(stopping.is_closed, timer),
        has_console=app.settings.has_console,
    )


def _token() -> str:
    """Mail programs wrap an address, escape it twice, and take in the punctuation after it."""
    address = re.sub(r"[\s+]", "", unquote(unquote(request.full_path)))
    found = re.search(r"token=(?:3D)?([^&?]*)", address, re.IGNORECASE)
    return found[1].rstrip(".,;:!)>]/'\"") if found else ""


def _stop(link: Link, action: str | None) -> Response:
    app, now, meant = current.app(), _read(link), None
    try:
        day, at = (
            required(request.form, "date", iso_date),
            required(request.form, "time", time_of_day),
        )
        wall_clock = datetime.combine(day, at)
        meant = now.timer.perhaps_meant(wall_clock)
        stretch, stopped = now.timer.place(wall_clock)
        would = app.database.read(timers.if_stopped, now, stretch, stopped)
        is_news = stopped != stretch.stopped
        if action == "preview" or (would.is_doubtful and is_news and action != "confirm"):
            return _page(
                now, would=would, stopped=stopped, meant=meant if would.is_doubtful else None
            )
    except (BadField, ImpossibleTime) as error:
        forms.refuse(error)
        return _page(now, HTTPStatus.BAD_REQUEST, meant=meant)

    def write(entry: Entry) -> str:
        timers.take_turn(entry.db, link.who)
        forms.expect(stopping.find(entry.db, app, link.who, link.named).times)
        stopping.answer(entry, link.who, link.named, wall_clock)
        if _outcome(entry.db, link).is_settled:
            return "Thank you. Your time is saved."
        return "Your time is on record, but it has not settled the day."

    return saving.change(stopping.KIND, write, unchanged="", swipe=True)


def _take_back(link: Link) -> Response:
    started = required(request.form, "started", row_id)

    def write(entry: Entry) -> str:
        timers.take_turn(entry.db, link.who)
        shown = stopping.find(entry.db, entry.app, link.who, link.named).times
        if stopping.take_back(entry, link.who, link.named, started):
            forms.expect(shown)
        return "Your answer is taken back."

    already = "That answer had been taken back already."
    return saving.change(stopping.KIND, write, unchanged=already, swipe=True)


def _read(link: Link) -> TimerResult:
    return current.read(_outcome, link)


def _outcome(db: Connection, link: Link) -> TimerResult:
    return timers.of(db, current.app(), stopping.find(db, current.app(), link.who, link.named))


def _page(now: TimerResult, status: int = HTTPStatus.OK, **more: object) -> Response:
    shown = {"is_working": False, "would": None, "meant": None} | more
    has_console = current.app().settings.has_console
    return render("timer/page.html", status, now=now, has_console=has_console, **shown)
