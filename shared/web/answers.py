"""Answers that are not pages: JSON and files."""

import io
import re
from http import HTTPStatus
from typing import Any

import msgspec
from flask import Response

from shared import exports
from shared.attendance import days
from shared.core.errors import BadField
from shared.core.spans import Span
from shared.db.rows import Filter
from shared.history.entries import Done
from shared.reports.report import Choice, Format, file_name, gather, render
from shared.web import current
from shared.web.failures import explain, route_voice, status_of


def json(body: object, status: int = HTTPStatus.OK, **headers: str) -> Response:
    return Response(msgspec.json.encode(body), int(status), headers, "application/json")


def recorded(done: Done[Any], **more: object) -> Response:
    """What an entry of the history did."""
    counts = {name: getattr(done.tally, name) for name in ("added", "changed", "removed", "notes")}
    return json({"entry": done.id, **more, **counts})


def download(content: bytes, type_: str, name: str) -> Response:
    name = re.sub(r"[^\w.-]+", "-", name, flags=re.ASCII)  # It may hold a pay group's.
    response = Response(content, mimetype=type_)
    response.headers["Content-Disposition"] = (
        f'{"inline" if type_ == "text/html" else "attachment"}; filename="{name}"'
    )
    return response


def failure(error: Exception) -> Response:
    field = {"field": error.field} if isinstance(error, BadField) else {}
    return json({"error": explain(error, route_voice), **field}, status_of(error))


_TYPES = {
    Format.HTML: "text/html",
    Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    Format.PDF: "application/pdf",
}


def export(name: str, only: Filter, suffix: str = "") -> Response:
    file = io.BytesIO()
    with io.TextIOWrapper(file, "utf-8", newline="") as text:
        exports.write(current.app(), name, only, text)
        text.flush()
        response = download(file.getvalue(), "text/csv", f"{name}{suffix}.csv")
    if stale := current.read(days.problems_of, only.employees or None):
        response.headers["Daykeeper-Stale-Employees"] = str(len(stale))
    return response


def report(span: Span, format_: Format, choice: Choice) -> Response:
    app = current.app()
    content = render(app, gather(app, span, choice), format_)
    return download(content, _TYPES[format_], f"{file_name(span)}.{format_}")
