"""Imports, exports and reports, behind a function key."""

import dataclasses
import io
from http import HTTPStatus

from azure.functions import HttpRequest, HttpResponse

from shared.app import App
from shared.clock import iso_date
from shared.errors import BadField, TooLarge
from shared.imports.receipt import BadRows, Receipt
from shared.imports.request import DEFAULTABLE, DateOrder, Kind, Options, Upload, header_map
from shared.reports import exports, reporting
from shared.reports.exports import Export, Filter
from shared.reports.reporting import Format
from shared.spans import Span
from shared.web.exchange import (
    PRIVATE,
    flag,
    json,
    names,
    one_of,
    optional,
    owner,
    query,
    required,
)

# A response is held in memory whole.
MOST_EXPORTED_DAYS = 1_000_000
_TYPES = {
    Format.HTML: "text/html",
    Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    Format.PDF: "application/pdf",
}


def import_file(app: App, request: HttpRequest) -> HttpResponse:
    from shared.imports import importer  # Kept out of a timer's cold start.

    kind = required(request.route_params, "kind", one_of(Kind))
    given = query(
        request, "dry_run", "add_employees", "date_order", "encoding", "sheet", "map", *DEFAULTABLE
    )
    options = Options(
        dry_run=bool(optional(given, "dry_run", flag)),
        add_employees=bool(optional(given, "add_employees", flag)),
        date_order=optional(given, "date_order", one_of(DateOrder)),
        encoding=optional(given, "encoding", str),
        sheet=optional(given, "sheet", str),
        headers=header_map(names(given, "map") or []),
        defaults={name: given[name] for name in DEFAULTABLE if given.get(name)},
    )
    try:
        (receipt,) = importer.run(app, kind, [_upload(request)], options)
    except BadRows as error:
        body = {"error": str(error), "problems": _shown(error.receipt)["problems"]}
        return json(body, HTTPStatus.BAD_REQUEST)
    status = HTTPStatus.OK
    if receipt.rejected:  # A web app must be able to tell that its swipe was not stored.
        some = receipt.rejected < receipt.read
        status = HTTPStatus.MULTI_STATUS if some else HTTPStatus.BAD_REQUEST
    return json(_shown(receipt), status)


def export(app: App, request: HttpRequest) -> HttpResponse:
    kind = required(request.route_params, "kind", one_of(Export))
    given = query(request, "from", "to", "employee", "owner")
    span = Span.between(optional(given, "from", iso_date), optional(given, "to", iso_date))
    only = Filter(span, names(given, "employee") or (), owner(given))
    if (
        kind is Export.ATTENDANCE
        and exports.attendance_rows_at_most(app, only) > MOST_EXPORTED_DAYS
    ):
        raise TooLarge(
            f"That is over {MOST_EXPORTED_DAYS:,} rows, the limit for one response. "
            "Narrow it with from, to or employee, or use the command line."
        )
    file = io.BytesIO()
    with io.TextIOWrapper(file, "utf-8", newline="") as text:
        exports.write(app, kind, only, text)
        text.flush()
        return _download(file.getvalue(), "text/csv", f"{kind}.csv")


def report(app: App, request: HttpRequest) -> HttpResponse:
    month = required(request.route_params, "month", Span.month)
    given = query(request, "format", "location")
    format_ = optional(given, "format", one_of(Format)) or Format.HTML
    found = reporting.gather(app, month, optional(given, "location", str))
    name = f"attendance-{month.first:%Y-%m}.{format_}"
    return _download(reporting.render(app, found, format_), _TYPES[format_], name)


def _upload(request: HttpRequest) -> Upload:
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        return Upload.of_bytes("the request", request.get_body())
    files = [file for _, file in request.files.items(multi=True)]
    if len(files) != 1:
        raise BadField("body", "send exactly one file.")
    return Upload.of_bytes(files[0].filename or "the request", files[0].read())


def _shown(receipt: Receipt) -> dict[str, object]:
    return dataclasses.asdict(receipt) | {"problems": [p._asdict() for p in receipt.problems]}


def _download(content: bytes, type_: str, name: str) -> HttpResponse:
    shown = "inline" if type_ == "text/html" else "attachment"
    headers = PRIVATE | {"Content-Disposition": f'{shown}; filename="{name}"'}
    return HttpResponse(content, mimetype=type_, headers=headers)
