"""A job seeker's own file of applications, through the one importer."""

from typing import Any

from flask import request
from werkzeug import Response

from shared.errors import BadField
from shared.follow_ups import writer
from shared.imports import importer
from shared.imports.request import MEGABYTE, DateOrder, Kind, Options, Upload
from shared.web.fields import one_of, optional
from shared.web.links.board.visit import visit

MOST_MEGABYTES = 2
MOST_FORM_BYTES = 2 * MOST_MEGABYTES * MEGABYTE


def form() -> dict[str, Any]:
    return {}


def upload() -> Response:
    app, owner, sent = visit().app, visit().owner.address, request.files.get("file")
    if not sent:
        raise BadField("file", "choose a file first.")
    file = Upload.of_bytes(sent.filename or "The file", sent.read())
    file.limit(MOST_MEGABYTES, "the board")
    order = optional(request.form, "date_order", one_of(DateOrder))
    options = Options(date_order=order, defaults={"owner": owner}, own_rows_only=True)
    (receipt,) = importer.load(app, visit().actor, Kind.APPLICATIONS, [file], options)
    app.database.write(writer.catch_up, app, owner)
    said = f"{receipt.added} added, {receipt.changed} changed, {receipt.unchanged} unchanged."
    return visit().say(said, receipt.entry, to=visit().url("applications"))
