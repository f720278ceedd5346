"""The gate before every console view."""

from collections.abc import Iterable

from flask import Blueprint, Flask, g, request, session, url_for
from flask_wtf.csrf import generate_csrf, validate_csrf
from sqlalchemy import Connection
from werkzeug import Response
from wtforms import ValidationError

from shared.core.errors import NotFound, Refusal
from shared.people import sessions
from shared.web import current, forms
from shared.web.console import access, cookie, menu
from shared.web.console.access import Viewer, Who
from shared.web.console.cookie import HOME
from shared.web.failures import Forged, NotAllowed
from shared.web.saving import begin, go


def install(flask: Flask, pages: Iterable[Blueprint]) -> None:
    cookie.install(flask)
    flask.jinja_env.globals.update(viewer=access.viewer, menu=menu.groups)
    flask.before_request(_gate)
    for routes in pages:
        flask.register_blueprint(routes, url_prefix=HOME)


def _gate() -> Response | None:
    if not (request.url_rule and request.url_rule.rule.startswith(HOME)):
        return None
    app = current.app()
    if not app.settings.has_console:
        raise NotFound("The console is off here. It comes on when DAYKEEPER_HR_ADDRESSES is set.")
    key, who = cookie.signing_key(), access.rule_of(str(request.endpoint))
    if who is not Who.ANYBODY:
        g.viewer = cookie.SECRET in session and app.database.read(_signed_in)
        if not g.viewer:
            return _to_sign_in()
        access.check(who, g.viewer, request.view_args or {})
        begin(g.viewer.actor)
    if request.method not in ("GET", "HEAD"):
        _check_not_forged(key)
    _check_is_text()
    g.csrf_token = generate_csrf(key)
    return None


def _signed_in(db: Connection) -> Viewer | None:
    """An address can pass to somebody else, and a session must not pass with it."""
    g.session = found = sessions.find(db, current.app(), session[cookie.SECRET])
    if not (found and (who := access.find(db, current.app(), found.address, found.employee))):
        return None
    return who if found.employee is None or found.employee in who.own_ids else None


def _to_sign_in() -> Response:
    wanted = forms.back() if request.method == "POST" else forms.here()
    why = "unsaved" if request.method == "POST" else "ended" if cookie.SECRET in session else None
    return go(url_for("sign_in.ask", next=None if wanted == HOME else wanted, why=why))


def _check_not_forged(key: str) -> None:
    if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        raise NotAllowed("That was sent from another site, so nothing was saved.")
    try:
        validate_csrf(request.form.get("csrf_token"), key)
    except ValidationError:
        raise Forged from None


def _check_is_text() -> None:
    """PostgreSQL cannot hold a NUL, or even look for one."""
    if any("\0" in value for _, value in request.values.items(multi=True)):
        raise Refusal("That holds a character that is not text. Type it again.")
