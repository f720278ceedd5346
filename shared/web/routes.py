"""The HTTP functions. Each only passes its request to Flask, which a timer never loads.

The host checks keys, and a key can belong to one function, so these names are public. No route
may overlap one of the other kind: the host takes the first that matches, not the closest.
"""

import typing

from azure.functions import AuthLevel, Blueprint, HttpRequest, HttpResponse, Out

from shared.core.host import QUEUE, STORAGE

# Microsoft's worker fails to load a function whose annotation says list[str].
Messages = Out[typing.List[str]]  # noqa: UP006

# By function: the route, and its methods. Their views are in `api.py`.
KEYED = {
    "start_backfill": ("api/backfills", "POST"),
    "backfill_status": ("api/backfills/{id}", "GET"),
    "undo": ("api/history/{id}/undo", "POST"),
    "rename_employee": ("api/employees/rename", "POST"),
    "erase_employee": ("api/employees/erase", "POST"),
    "health": ("api/health", "GET"),
    "doctor": ("api/doctor", "GET POST"),
    "retry_mail": ("api/outbox/retry", "POST"),
    "import_file": ("api/imports/{kind}", "POST"),
    "export": ("api/exports/{kind}", "GET"),
    "report": ("api/reports/{month}", "GET"),
    "explain": ("api/explain/{*day}", "GET"),
    "task": ("api/tasks/{id}", "PATCH DELETE"),
    "application": ("api/applications/{id}", "PATCH DELETE"),
    "rename_owner": ("api/owners/rename", "POST"),
    "erase_owner": ("api/owners/erase", "POST"),
}
# These ask for a signed link or a sign-in instead. Their views are in `links/` and `console/`.
PAGES = {
    "timer": "api/timer",
    "timer_mangled": "api/timer/{*rest}",
    "board": "api/board",
    "board_pages": "api/board/{*page}",
    "unsubscribe": "api/unsubscribe",
    "console": "console/{*page}",
}

# These can meet more healing than one request may do, and put the rest on the queue.
_HEAL = ("start_backfill", "export", "report", "console")

blueprint = Blueprint(http_auth_level=AuthLevel.FUNCTION)  # type: ignore[no-untyped-call]


def _answer(app: str, req: HttpRequest, chunks: Messages | None = None) -> HttpResponse:
    from shared.web import apps, bridge

    return bridge.answer(getattr(apps, app)(), req, chunks.set if chunks else None)


def _add(name: str, route: str, methods: str, app: str) -> None:
    def plain(req: HttpRequest) -> HttpResponse:
        return _answer(app, req)

    def with_queue(req: HttpRequest, chunks: Messages) -> HttpResponse:
        return _answer(app, req, chunks)

    level = AuthLevel.FUNCTION if app == "api" else AuthLevel.ANONYMOUS
    view = blueprint.queue_output("chunks", QUEUE, STORAGE)(with_queue) if name in _HEAL else plain
    routed = blueprint.route(route, methods=methods.split(), auth_level=level)(view)
    blueprint.function_name(name)(routed)


for _name, _route in KEYED.items():
    _add(_name, *_route, "api")
for _name, _path in PAGES.items():
    _add(_name, _path, "GET POST", "pages")
_add("relay", "api/relay", "POST", "relay")
