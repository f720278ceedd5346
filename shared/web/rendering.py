"""What every page shares: its templates, its content policy, and how it says that it failed."""

import secrets
from http import HTTPStatus
from typing import Any

from flask import Flask, Response, g, render_template, request
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from shared.attendance import explain as verdicts
from shared.attendance import wording
from shared.attendance.days import StillHealing
from shared.core import look, phrases
from shared.web import figures, forms
from shared.web.failures import explain, status_of

_POLICY = (
    "default-src 'none'; style-src 'nonce-{0}'; script-src 'nonce-{0}'; img-src data:; "
    "frame-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
)
_TITLES: dict[int, str] = {
    HTTPStatus.FORBIDDEN: "This is not open to you",
    HTTPStatus.NOT_FOUND: "Not found",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "That is too large",
}
_PLAINLY: dict[int, str] = {
    HTTPStatus.NOT_FOUND: "There is no page at this address. Check it for a slip.",
    HTTPStatus.METHOD_NOT_ALLOWED: "This address is not a page. Go back, and use the button there.",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "Nothing was saved. Send less at a time.",
}


def install(flask: Flask) -> None:
    flask.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    flask.jinja_env.filters.update(phrases.FILTERS)
    flask.jinja_env.globals.update(
        nonce=_nonce,
        stylesheet=lambda: Markup(look.stylesheet(*look.SHEETS)),
        forms=forms,
        figures=figures,
        words=wording,
        verdicts=verdicts,
    )
    for name in ("ui", "draw"):
        flask.jinja_env.globals[name] = flask.jinja_env.get_template(f"parts/{name}.html").module
    flask.after_request(_confine)


def render(template: str, status: int = HTTPStatus.OK, /, **values: Any) -> Response:
    g.is_page = True
    return Response(render_template(template, **values), int(status))


def message(title: str, text: str, status: int = HTTPStatus.OK) -> Response:
    return render("message.html", status, title=title, text=text)


def failure(error: Exception) -> Response:
    status, cause = status_of(error), explain(error)
    if isinstance(error, StillHealing):
        return render("healing.html", status, behind=error.behind)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        # The site's own faults are for its log, not for whoever holds a link.
        return render("unavailable.html", status, sent=forms.to_send_again())
    if isinstance(error, HTTPException):
        cause = _PLAINLY.get(status, cause)
    return message(_TITLES.get(status, "That did not work"), cause, status)


def _nonce() -> str:
    return str(g.setdefault("nonce", secrets.token_urlsafe()))


def _confine(response: Response) -> Response:
    if g.get("is_page"):  # A report that is downloaded carries a policy of its own.
        response.headers["Content-Security-Policy"] = _POLICY.format(_nonce())
    response.headers.update({"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex"})
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
