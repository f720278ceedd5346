"""Backfills, health and the outbox, behind a function key."""

from http import HTTPStatus

from azure.functions import HttpRequest, HttpResponse

from shared.app import App
from shared.attendance.healing import backfill, chunk_queue
from shared.attendance.healing.chunk_queue import Queue
from shared.clock import iso_date
from shared.mail import outbox
from shared.spans import Span
from shared.telemetry import health
from shared.web.exchange import json, json_body, names, optional, query, required, row_id


def start_backfill(app: App, request: HttpRequest, queue: Queue) -> HttpResponse:
    fields = "from", "to", "employees"
    given = query(request, *fields) | json_body(request, *fields)
    span = Span.between(optional(given, "from", iso_date), optional(given, "to", iso_date))
    started = backfill.start(app, span, names(given, "employees"))
    chunk_queue.dispatch(app, queue)
    url = f"{request.url.partition('?')[0].rstrip('/')}/{started.id}"
    body = {"id": started.id, "chunks": started.chunks, "status_url": url}
    return json(body, HTTPStatus.ACCEPTED, Location=url)


def backfill_status(app: App, request: HttpRequest) -> HttpResponse:
    return json(
        app.database.read(chunk_queue.status, required(request.route_params, "id", str), app)
    )


def check_health(app: App, request: HttpRequest) -> HttpResponse:
    app.check_may_mail()
    app.database.check_may_write()
    found = app.database.read(health.check, app.settings, app.now)
    return json(found, HTTPStatus.OK if found["healthy"] else HTTPStatus.SERVICE_UNAVAILABLE)


def retry_mail(app: App, request: HttpRequest) -> HttpResponse:
    app.check_may_mail()
    given = names(query(request, "ids") | json_body(request, "ids"), "ids") or []
    ids = [required({"ids": each}, "ids", row_id) for each in given]
    return json({"retried": app.database.write(outbox.retry, ids, app.now)})
