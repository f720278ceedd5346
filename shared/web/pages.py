"""What the pages behind signed links share. Opening one changes nothing: scanners open links."""

import secrets
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from azure.functions import HttpRequest, HttpResponse
from sqlalchemy.exc import SQLAlchemyError

from shared.app import App
from shared.clock import long_date
from shared.errors import Refusal
from shared.web.exchange import PRIVATE, explain, status_of

if TYPE_CHECKING:
    from jinja2 import Environment

HEADERS = PRIVATE | {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex"}
_UNAVAILABLE = "This page is not available just now, and nothing was changed. Try again later."


def page(
    handler: Callable[[App, HttpRequest, str], HttpResponse], request: HttpRequest
) -> HttpResponse:
    try:
        return handler(App.start(), request, request.params.get("token", ""))
    except (Refusal, SQLAlchemyError) as error:
        status, cause = status_of(error), explain(error)
        # The site's own faults are for its log, not for whoever holds a link.
        return render(
            "message", status, title="Sorry", text=_UNAVAILABLE if status >= 500 else cause
        )


def form(request: HttpRequest) -> dict[str, str]:
    return dict(parse_qsl(request.get_body()[:10_000].decode(errors="replace")))


def render(name: str, status: int = 200, /, **values: Any) -> HttpResponse:
    nonce = secrets.token_urlsafe()
    policy = (
        f"default-src 'none'; style-src 'nonce-{nonce}'; script-src 'nonce-{nonce}'; "
        "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    )
    return HttpResponse(
        _environment().get_template(f"{name}.html").render(nonce=nonce, **values),
        status_code=status,
        mimetype="text/html",
        headers=HEADERS | {"Content-Security-Policy": policy},
    )


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Kept out of a cold start.

    environment = Environment(
        loader=PackageLoader("shared.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["long_date"] = long_date
    return environment
