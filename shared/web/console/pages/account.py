"""Who you are here, and signing out."""

from flask import Blueprint, g, request, session, url_for
from werkzeug import Response

from shared.web import current
from shared.web.console import sessions
from shared.web.console.access import Who, allow
from shared.web.console.changes import go
from shared.web.console.viewers import viewer
from shared.web.rendering import render

routes = Blueprint("account", __name__)


@routes.get("/account")
@allow(Who.SIGNED_IN)
def show() -> Response:
    app = current.app()
    found = app.database.read(sessions.of, app, viewer().address)
    return render("console/account.html", sessions=found, this=g.session)


@routes.post("/sign-out")
@allow(Who.SIGNED_IN)
def sign_out() -> Response:
    if "everywhere" in request.form:
        current.app().database.write(sessions.end_all, viewer().address)
    else:
        current.app().database.write(sessions.end, g.session.id)
    session.clear()
    return go(url_for("sign_in.ask", why="out"))
