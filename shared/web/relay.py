"""The route that relays call. It takes a relay's token, and gives nothing but the time and zone."""

from http import HTTPStatus

import msgspec
from flask import Blueprint, Response, request

from shared.app import App
from shared.core.clock import utc_date
from shared.core.errors import BadField, Refusal
from shared.db import stamps
from shared.imports import importer
from shared.imports.kinds import Kind
from shared.imports.options import MEGABYTE, Options, Upload
from shared.imports.punches.loading import read_badges
from shared.relay import wire
from shared.relay.wire import Delivery, Reply, Withheld
from shared.schedules import calendars
from shared.terminals import held, relays
from shared.web import answers, current, failures, fields

routes = Blueprint("relay", __name__)

_WITHHELD = {
    Withheld.LARGE: f"It is over {wire.MOST_FILE_BYTES // MEGABYTE} MB. Upload it, or split it.",
    Withheld.PRIVATE: "It may hold passwords or templates, so it was left on that PC. Keep only "
    "logs of punches in the folder.",
    Withheld.UNREADABLE: "The relay cannot read it.",
}


@routes.errorhandler(relays.UnknownToken)
def _unknown(error: Refusal) -> Response:
    return answers.json({"error": str(error)}, HTTPStatus.UNAUTHORIZED)


@routes.errorhandler(relays.TooOften)
def _too_often(error: Refusal) -> Response:
    return answers.json({"error": str(error)}, HTTPStatus.TOO_MANY_REQUESTS)


@routes.post(f"/{wire.ROUTE}")
def deliver() -> Response:
    app, given = current.app(), fields.query("file", "withheld")
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    location = app.database.write(relays.admit, app, token)
    request.max_content_length = wire.MOST_FILE_BYTES if given else wire.MOST_BYTES
    if given:
        name = "".join(filter(str.isprintable, fields.required(given, "file", str)))[-100:]
        withheld = fields.optional(given, "withheld", fields.one_of(Withheld))
        cause = _WITHHELD[withheld] if withheld else _load(app, location, name)
        app.database.write(relays.note_file, location, name, cause, app.now)
        # The cause is for HR. It can quote remembered options, which a token may not read.
        return answers.json({}, HTTPStatus.UNPROCESSABLE_ENTITY if cause else HTTPStatus.OK)
    try:
        delivery = msgspec.json.decode(request.get_data(), type=Delivery)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadField("body", f"it is not a relay's delivery ({error}).") from None
    again = app.database.write(relays.receive, location, delivery, app.now)
    if not any(push.lines for push in delivery.pushes):
        relays.release(app, location)
    zone = app.database.read(calendars.zones, utc_date(app.now))[location]
    stamped = app.database.read(stamps.when)
    return answers.json(Reply(location, str(zone), app.now, again, stamped))


def _load(app: App, location: str, name: str) -> str | None:
    """Why some or all of the file was left out."""
    try:
        upload, options = (
            Upload.of_bytes(name, request.get_data()),
            Options(defaults={"location": location}),
        )
        with importer.opened(app, Kind.PUNCHES, upload, options) as table:
            log = read_badges(app, table)
        if not app.database.write(relays.receive_file, location, log.runs, app.now):
            return f"{held.MOST_HELD:,} punches are held. Answer for those, and drop it again."
        unclaimed = relays.receive_breaks(app, location, log.breaks)
    except Refusal as error:  # Or the relay would send it again and again, and no later file.
        if failures.status_of(error) >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise
        cure = "Upload it by hand. Choices of columns are then remembered."
        return f"{failures.explain(error)} {cure}"
    causes = table.receipt.problem_lines(failures.page_voice)[:3]
    if unclaimed:
        causes.append(f"Breaks of unknown badges: {unclaimed:,}. Give them out, and drop it again.")
    return " ".join(causes) or None
