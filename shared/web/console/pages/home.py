"""Where each person begins, and the steps that set up a new site."""

from flask import Blueprint, url_for
from sqlalchemy import Connection
from werkzeug import Response

from shared.db import rows, tables
from shared.web import current
from shared.web.console import menu
from shared.web.console.access import Who, allow
from shared.web.rendering import render
from shared.web.saving import go

routes = Blueprint("home", __name__)

_STEPS = "locations shifts employees holidays policies terminals punches closings"


@routes.get("")
@allow(Who.SIGNED_IN)
def start() -> Response:
    first = next(filter(menu.is_open, ("home.set_up", "queue.show", "me.today", "account.show")))
    return go(url_for(first))


@routes.get("/set-up")
@allow(Who.HR)
def set_up() -> Response:
    return render("console/set_up.html", done=current.read(_steps_done))


def _steps_done(db: Connection) -> set[str]:
    return {name for name in _STEPS.split() if not rows.is_empty(db, tables.metadata.tables[name])}
