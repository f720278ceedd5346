"""Who you are here, and signing out."""

from flask import Blueprint, g, request, session, url_for
from sqlalchemy import Connection
from werkzeug import Response

from shared.history.submissions import Reply
from shared.people import sessions
from shared.web import current
from shared.web.console.access import Who, allow, viewer
from shared.web.rendering import render
from shared.web.saving import once

routes = Blueprint("account", __name__)


@routes.get("/account")
@allow(Who.SIGNED_IN)
def show() -> Response:
    app = current.app()
    found = app.database.read(sessions.of, app, viewer().holder)
    return render("console/account.html", sessions=found, this=g.session)


@routes.post("/sign-out")
@allow(Who.SIGNED_IN)
def sign_out() -> Response:
    def end(db: Connection) -> Reply:
        if "everywhere" in request.form:
            sessions.end_all(db, viewer().holder)
        else:
            sessions.end(db, g.session.id)
        return Reply("", url_for("sign_in.ask", why="out"))

    response = once(end)
    session.clear()
    return response
