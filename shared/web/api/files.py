"""Imports, exports and reports, behind a function key."""

import dataclasses
from http import HTTPStatus

from flask import Blueprint, Response, request

from shared.clock import iso_date
from shared.db.filters import Filter
from shared.errors import BadField
from shared.exports import NAMES
from shared.imports import importer
from shared.imports.receipt import BadRows, Receipt
from shared.imports.request import DEFAULTABLE, DateOrder, Kind, Options, Upload, header_map
from shared.reports.reporting import Format
from shared.spans import Span
from shared.web import current, downloads
from shared.web.answers import json
from shared.web.fields import actor, flag, names, one_of, optional, owner, query, required

routes = Blueprint("files", __name__)

_SWITCHES = ("dry_run", "add_employees", "remove", "forget")
_OPTIONS = (*_SWITCHES, "date_order", "encoding", "sheet", "month", "map", "word", "ignore")


@routes.post("/imports/<kind>")
def import_file(kind: str) -> Response:
    known = required({"kind": kind}, "kind", one_of(Kind))
    given = query(*_OPTIONS, *DEFAULTABLE)
    try:
        (receipt,) = importer.load(current.app(), actor(given), known, [_upload()], _options(given))
    except BadRows as error:
        body = {"error": str(error), "problems": _shown(error.receipt)["problems"]}
        return json(body, HTTPStatus.BAD_REQUEST)
    status = HTTPStatus.OK
    if receipt.rejected:  # A web app must be able to tell that its swipe was not stored.
        some = receipt.rejected < receipt.read
        status = HTTPStatus.MULTI_STATUS if some else HTTPStatus.BAD_REQUEST
    return json(_shown(receipt), status)


@routes.get("/exports/<kind>")
def export(kind: str) -> Response:
    name = required({"kind": kind}, "kind", one_of(NAMES))
    given = query("from", "to", "employee", "owner")
    span = Span.between(optional(given, "from", iso_date), optional(given, "to", iso_date))
    return downloads.export(name, Filter(span, names(given, "employee") or (), owner(given)))


@routes.get("/reports/<month>")
def report(month: str) -> Response:
    span, given = required({"month": month}, "month", Span.month), query("format", "location")
    format_ = optional(given, "format", one_of(Format)) or Format.HTML
    return downloads.report(span, format_, optional(given, "location", str))


def _options(given: dict[str, str]) -> Options:
    dry_run, add_employees, remove, forget = (bool(optional(given, n, flag)) for n in _SWITCHES)
    return Options(
        dry_run=dry_run,
        add_employees=add_employees,
        remove=remove,
        forget=forget,
        date_order=optional(given, "date_order", one_of(DateOrder)),
        encoding=optional(given, "encoding", str),
        sheet=optional(given, "sheet", str),
        month=optional(given, "month", Span.month),
        headers=header_map(names(given, "map") or []),
        words=header_map(names(given, "word") or []),
        ignored=names(given, "ignore") or (),
        defaults={name: required(given, name, str) for name in DEFAULTABLE if given.get(name)},
    )


def _upload() -> Upload:
    if request.mimetype != "multipart/form-data":
        return Upload.of_bytes("the request", request.get_data())
    files = [file for _, file in request.files.items(multi=True)]
    if len(files) != 1:
        raise BadField("body", "send exactly one file.")
    return Upload.of_bytes(files[0].filename or "the request", files[0].read())


def _shown(receipt: Receipt) -> dict[str, object]:
    return dataclasses.asdict(receipt) | {"problems": [p._asdict() for p in receipt.problems]}
