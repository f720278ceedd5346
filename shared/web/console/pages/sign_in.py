"""Signing in by a link. Opening one changes nothing, since scanners open links."""

from http import HTTPStatus

from flask import Blueprint, request, session
from werkzeug import Response

from shared.web import current, forms
from shared.web.console import entering, sessions
from shared.web.console.access import Who, allow
from shared.web.console.cookie import HOME
from shared.web.rendering import render

routes = Blueprint("sign_in", __name__)

_WHY = {
    "out": "You are signed out.",
    "ended": "Your session has ended. Sign in again to carry on.",
    "unsaved": "You were not signed in, so that was not saved. Sign in, and do it again.",
    "link": "That link has been used, or has expired. Each works once, for 15 minutes.",
}


@routes.get("/sign-in")
@allow(Who.ANYBODY)
def ask() -> Response:
    session["next"] = forms.within(HOME, request.args.get("next", "")[:1000])
    return _form(request.args.get("why", ""))


@routes.get("/enter")
@allow(Who.ANYBODY)
def open_link() -> Response:
    app = current.app()
    address = app.database.read(sessions.behind_link, app, request.args.get("token", ""))
    if address is None:
        return _form("link", HTTPStatus.FORBIDDEN)
    return render("console/sign_in/enter.html", address=address)


@routes.post("/enter")
@allow(Who.ANYBODY)
def use_link() -> Response:
    app, token = current.app(), request.args.get("token", "")
    secret = app.database.write(lambda db: entering.admit(db, sessions.use_link(db, app, token)))
    return entering.enter(secret) if secret else _form("link", HTTPStatus.FORBIDDEN)


def _form(why: str, status: int = HTTPStatus.OK) -> Response:
    return render("console/sign_in/ask.html", status, why=_WHY.get(why))
