"""The HTTP functions on loopback, for people who have no Core Tools."""

import logging
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from inspect import signature
from typing import Any
from urllib.parse import urlsplit

import azure.functions as func
from werkzeug import Request, Response
from werkzeug.exceptions import Forbidden
from werkzeug.routing import Map, Rule
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from shared.app import App, pinned_now
from shared.attendance.healing import chunk_queue
from shared.clock import Instant
from shared.host import LOOPBACK
from shared.web.routes import blueprint

_MOST_BYTES = 200 << 20  # about what Azure's front end takes

log = logging.getLogger("daykeeper.http")


class _ThreadQueue:
    """Stands in for the Storage queue and its output binding."""

    def __init__(self, now: Instant | None) -> None:
        self._worker = ThreadPoolExecutor(1, initializer=pinned_now.set, initargs=(now,))

    def set(self, messages: list[str]) -> None:
        for message in messages:
            self._worker.submit(self._deliver, message.encode())

    def _deliver(self, message: bytes) -> None:
        try:
            chunk_queue.on_message(App.start(), message, self.set)
        except Exception:
            log.exception("A backfill chunk failed.")
            chunk_queue.on_poison(App.start(), message, self.set)


class _QuietHandler(WSGIRequestHandler):
    """Links are secrets, so the query string stays out of the log."""

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        path = getattr(self, "path", "").partition("?")[0]
        print(self.command, ascii(path)[1:-1], code, file=sys.stderr)

    def log_error(self, format: str, *args: Any) -> None:
        pass


def build(port: int) -> BaseWSGIServer:
    now = pinned_now.get()  # A new thread does not inherit it.
    host = func.FunctionApp()
    host.register_blueprint(blueprint)
    routes, queue = url_map(host.get_functions()), _ThreadQueue(now)

    @Request.application
    def application(request: Request) -> Response:
        pinned_now.set(now)
        request.max_content_length = _MOST_BYTES
        function, values = routes.bind_to_environ(request.environ).match()
        _check_caller(request, function.get_trigger().auth_level)
        handler = function.get_user_function()
        outputs = {"chunks": queue} if "chunks" in signature(handler).parameters else {}
        answer = handler(_as_azure(request, values), **outputs)
        return Response(
            answer.get_body(), answer.status_code, list(answer.headers), answer.mimetype
        )

    return make_server("127.0.0.1", port, application, True, request_handler=_QuietHandler)


def url_map(functions: Iterable[Any]) -> Map:
    """Each HTTP function under its route, as the Functions host would have it."""
    triggers = ((function, function.get_trigger()) for function in functions)
    return Map(
        Rule(
            f"/api/{trigger.route}".replace("{", "<").replace("}", ">"),
            endpoint=function,
            methods=[method.value for method in trigger.methods],
        )
        for function, trigger in triggers
        if trigger.type == "httpTrigger"
    )


def _check_caller(request: Request, level: func.AuthLevel) -> None:
    """No key is asked for here, so a web page in the user's browser must not get through."""
    foreign = request.origin or request.headers.get("Sec-Fetch-Site", "none") != "none"
    named = urlsplit(f"//{request.host}").hostname in LOOPBACK
    if level is not func.AuthLevel.ANONYMOUS and (foreign or not named):
        raise Forbidden("This route answers only programs on this machine.")


def _as_azure(request: Request, values: Any) -> func.HttpRequest:
    return func.HttpRequest(
        request.method,
        request.url,
        headers=dict(request.headers),
        params={name: ",".join(each) for name, each in request.args.lists() if any(each)},
        route_params=values,
        body=request.get_data(),
    )
