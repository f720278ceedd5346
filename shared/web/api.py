"""The routes behind a function key: files in and out, operations, and a job tracker's actions."""

from collections.abc import Callable, Mapping
from datetime import date
from http import HTTPStatus
from types import ModuleType
from typing import Any

from flask import Blueprint, Response, request

from shared.attendance.healing import backfill
from shared.core.clock import iso_date
from shared.core.errors import BadField
from shared.core.spans import Span
from shared.core.vocabulary import ApplicationStatus, TaskState
from shared.db.rows import Filter
from shared.exports import NAMES
from shared.follow_ups import applications, interviews, owners, tasks, tracker
from shared.history import entries
from shared.history.entries import Entry
from shared.history.undo import take_back
from shared.imports import importer
from shared.imports.kinds import Kind
from shared.imports.options import DEFAULTABLE, DateOrder, Options, Upload, pairs
from shared.imports.receipt import NotLoaded
from shared.mail import outbox
from shared.pay import explanation
from shared.pay.reopening import UNPAID
from shared.people import identity
from shared.reports.report import Choice, Format, period
from shared.telemetry import health
from shared.web import answers, current
from shared.web.answers import json, recorded
from shared.web.failures import route_voice
from shared.web.fields import (
    actor,
    each_of,
    flag,
    json_body,
    names,
    one_of,
    optional,
    owner,
    query,
    query_or_body,
    required,
    row_id,
    value_of,
)

routes = Blueprint("api", __name__)

_SWITCHES = ("dry_run", "add_employees", "remove", "forget")
_LISTS = ("map", "word", "fill", "ignore", "keep")
_OPTIONS = (*_SWITCHES, *_LISTS, "date_order", "encoding", "sheet", "month")
_MOST_INTERVIEWS = 100


@routes.post("/imports/<kind>")
def import_file(kind: str) -> Response:
    known = value_of("kind", kind, one_of(Kind))
    given = query(*_OPTIONS, *DEFAULTABLE)
    try:
        (receipt,) = importer.load(current.app(), actor(given), known, [_upload()], _options(given))
    except NotLoaded as error:
        answer = error.receipt.as_json(route_voice) | {"error": error.worded(route_voice)}
        return json(answer, HTTPStatus.BAD_REQUEST)
    status = HTTPStatus.OK
    if receipt.rejected:  # A web app must be able to tell that its swipe was not stored.
        some = receipt.rejected < receipt.read
        status = HTTPStatus.MULTI_STATUS if some else HTTPStatus.BAD_REQUEST
    return json(receipt.as_json(route_voice), status)


@routes.get("/exports/<kind>")
def export(kind: str) -> Response:
    name = value_of("kind", kind, one_of(NAMES))
    given = query("from", "to", "employee", "owner", "group", "closing", "layout")
    span = Span.between(*_ends(given))
    chosen = (optional(given, each, str) for each in ("group", "closing", "layout"))
    only = Filter(span, names(given, "employee") or (), owner(given), *chosen)
    return answers.export(name, only)


@routes.get("/reports/<month>")
def report(month: str) -> Response:
    """`period` stands in the month's place when both dates are given."""
    given = query("format", "from", "to", *Choice._fields)
    named = None if month == "period" else value_of("month", month, Span.month)
    span = period(current.app(), named, *_ends(given), optional(given, "group", str))
    format_ = optional(given, "format", one_of(Format)) or Format.HTML
    choice = Choice._make(optional(given, name, str) for name in Choice._fields)
    return answers.report(span, format_, choice)


def _options(given: dict[str, str]) -> Options:
    switches: dict[str, Any] = {name: bool(optional(given, name, flag)) for name in _SWITCHES}
    return Options(
        **switches,
        date_order=optional(given, "date_order", one_of(DateOrder)),
        encoding=optional(given, "encoding", str),
        sheet=optional(given, "sheet", str),
        month=optional(given, "month", Span.month),
        headers=pairs("map", _listed("map")),
        words=pairs("word", _listed("word")),
        ignored=_listed("ignore"),
        keep=request.args.getlist("keep"),
        defaults=pairs("fill", _listed("fill"))
        | {name: required(given, name, str) for name in DEFAULTABLE if given.get(name)},
    )


def _upload() -> Upload:
    if request.mimetype != "multipart/form-data":
        return Upload.of_bytes("the request", request.get_data())
    files = [file for _, file in request.files.items(multi=True)]
    if len(files) != 1:
        raise BadField("body", "send exactly one file.")
    return Upload.of_bytes(files[0].filename or "the request", files[0].read())


def _listed(option: str) -> list[str]:
    """Separated by commas or, where a header or a word has a comma in it, given again."""
    given = [each for each in request.args.getlist(option) if each]
    if len(given) != 1 or (option != "ignore" and given[0].count("=") == 1):
        return given
    return [each.strip() for each in given[0].split(",")]


@routes.post("/backfills")
def start_backfill() -> Response:
    app = current.app()
    given = query_or_body("from", "to", "employees")
    started = backfill.start(app, Span.between(*_ends(given)), names(given, "employees"))
    backfill.dispatch(app, current.queue())
    url = f"{request.base_url.rstrip('/')}/{started.id}"
    body = {"id": started.id, "chunks": started.chunks, "status_url": url}
    return json(body, HTTPStatus.ACCEPTED, Location=url)


@routes.get("/backfills/<id_>")
def backfill_status(id_: str) -> Response:
    app = current.app()
    return json(app.database.read(backfill.status, value_of("id", id_, str), app))


@routes.get("/health")
def check_health() -> Response:
    app = current.app()
    app.check_may_mail()
    app.database.check_may_write()
    found = app.database.read(health.check, app.settings, app.now)
    return json(found, HTTPStatus.OK if found["healthy"] else HTTPStatus.SERVICE_UNAVAILABLE)


@routes.route("/doctor", methods=["GET", "POST"])
def doctor() -> Response:
    """Only a POST can ask for a test mail."""
    from shared.doctor import examine  # It loads every client library.

    given = query_or_body("send_to")
    if given and request.method == "GET":
        raise BadField("send_to", "a GET sends nothing. Use POST.")
    report = examine(send_to=optional(given, "send_to", str))
    body = {"healthy": report.healthy, "checks": [each._asdict() for each in report.checks]}
    return json(body, HTTPStatus.OK if report.healthy else HTTPStatus.SERVICE_UNAVAILABLE)


@routes.post("/outbox/retry")
def retry_mail() -> Response:
    app = current.app()
    app.check_may_mail()
    ids = each_of("ids", names(query_or_body("ids"), "ids") or [], row_id)
    return json({"retried": app.database.write(outbox.retry, ids, app.now)})


@routes.post("/history/<id_>/undo")
def undo(id_: str) -> Response:
    target = None if id_ == "last" else value_of("id", id_, row_id)
    given = query_or_body("by", "unpaid")
    done = take_back(
        current.app(), actor(given), target, [UNPAID] * bool(optional(given, UNPAID, flag))
    )
    return recorded(done, undid=done.result.id)


# Ids are fields, not parts of the path, since one may hold a slash.
@routes.post("/employees/rename", defaults={"people": identity})
@routes.post("/owners/rename", defaults={"people": owners})
def rename(people: ModuleType) -> Response:
    given = query_or_body("old", "new", "by")
    old, new = required(given, "old", str), required(given, "new", str)
    return _record(given, people.RENAME, lambda entry: people.rename(entry, old, new))


@routes.post("/employees/erase", defaults={"people": identity, "key": "id"})
@routes.post("/owners/erase", defaults={"people": owners, "key": "address"})
def erase(people: ModuleType, key: str) -> Response:
    given = query_or_body(key, "yes", "by")
    who = required(given, key, str)
    if not optional(given, "yes", flag):
        raise BadField("yes", "erasing cannot be undone. Send true to do it.")
    return _record(given, people.ERASE, lambda entry: people.erase(entry, who))


def _record(given: Mapping[str, Any], kind: str, write: Callable[[Entry], None]) -> Response:
    return recorded(entries.record(current.app(), actor(given), kind, write))


@routes.get("/explain/<path:employee>/<day>")
def explain_day(employee: str, day: str) -> Response:
    query()
    return json(explanation.of(current.app(), employee, value_of("date", day, iso_date)).as_json())


# The board's actions, for a job tracker that has a board of its own.


@routes.route("/tasks/<given_id>", methods=["PATCH", "DELETE"])
def task(given_id: str) -> Response:
    id_, asked = value_of("id", given_id, row_id), query("owner", "by")
    whose, given = owner(asked), _changes("state", "due")
    state, due = optional(given, "state", one_of(TaskState)), optional(given, "due", iso_date)

    def write(entry: Entry) -> None:
        found = tasks.find(entry.db, id_, whose)
        if not given:
            tasks.delete(entry, found)
        if state:
            tasks.set_state(entry, found, state)
        if due and due != found.due:  # A tracker may send the whole task back.
            tasks.move(entry, found, due)

    entries.record(current.app(), actor(asked), tasks.KIND, write)
    return Response(status=HTTPStatus.NO_CONTENT)


@routes.route("/applications/<path:given_id>", methods=["PATCH", "DELETE"])
def application(given_id: str) -> Response:
    id_, asked = value_of("id", given_id, str), query("owner", "by")
    whose, given = owner(asked), _changes("replied", "interview", "interviews", "muted", "status")

    def write(entry: Entry) -> None:
        found = applications.find(entry.db, id_, whose)
        if not given:
            tracker.remove(entry, [{"owner": found.owner, "id": found.id}])
        if "replied" in given:
            applications.correct_reply(entry, found, optional(given, "replied", iso_date))
        if "interviews" in given:
            interviews.set_all(entry, found.key, _dates(given, "interviews"))
        if "interview" in given:
            today = owners.named(entry.db, found.owner).today(entry.app, found.timezone)
            interviews.set_next(entry, found.key, required(given, "interview", iso_date), today)
        if "muted" in given:
            applications.set_muted(entry, found, required(given, "muted", flag))
        if "status" in given:
            status = required(given, "status", one_of(ApplicationStatus))
            applications.set_status(entry, found, status)

    entries.record(current.app(), actor(asked), applications.KIND, write)
    return Response(status=HTTPStatus.NO_CONTENT)


def _changes(*fields: str) -> dict[str, Any]:
    """None at all for a DELETE, and some for a PATCH."""
    if request.method == "DELETE":
        return {}
    if given := json_body(*fields):
        return given
    raise BadField("body", f"give at least one of {', '.join(fields)}.")


def _dates(given: dict[str, Any], name: str) -> list[date]:
    if not isinstance(given[name], list) or len(given[name]) > _MOST_INTERVIEWS:
        raise BadField(name, f"it must be a list of up to {_MOST_INTERVIEWS} dates.")
    return each_of(name, given[name], iso_date)


def _ends(given: Mapping[str, Any]) -> tuple[date | None, date | None]:
    return optional(given, "from", iso_date), optional(given, "to", iso_date)
