"""Where each person begins."""

from flask import Blueprint, url_for
from werkzeug import Response

from shared.web.console import menu
from shared.web.console.access import Who, allow
from shared.web.console.changes import go

routes = Blueprint("home", __name__)


@routes.get("")
@allow(Who.SIGNED_IN)
def start() -> Response:
    first = next(filter(menu.is_open, ("queue.show", "me.today", "account.show")))
    return go(url_for(first))
