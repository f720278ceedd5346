"""The board's actions behind a function key, for a job tracker that has a board of its own."""

from flask import Blueprint, Response, request
from sqlalchemy import Connection

from shared.clock import iso_date
from shared.errors import BadField
from shared.follow_ups.board import Board
from shared.vocabulary import TaskState
from shared.web import current
from shared.web.answers import no_content
from shared.web.fields import (
    flag,
    json_body,
    one_of,
    optional,
    owner,
    query,
    required,
    row_id,
)

routes = Blueprint("tracker", __name__)


@routes.route("/tasks/<given_id>", methods=["PATCH", "DELETE"])
def task(given_id: str) -> Response:
    app = current.app()
    id_, whose = required({"id": given_id}, "id", row_id), owner(query("owner"))
    if request.method == "DELETE":
        app.database.write(lambda db: Board(db, whose).delete_task(id_))
    else:
        given = _changes("state", "due")
        state, due = optional(given, "state", one_of(TaskState)), optional(given, "due", iso_date)
        app.database.write(lambda db: Board(db, whose).change_task(id_, state, due))
    return no_content()


@routes.route("/applications/<path:given_id>", methods=["PATCH", "DELETE"])
def application(given_id: str) -> Response:
    app = current.app()
    id_, whose = required({"id": given_id}, "id", str), owner(query("owner"))
    if request.method == "DELETE":
        app.database.write(lambda db: Board(db, whose).delete_application(id_))
        return no_content()
    given = _changes("replied", "interview", "muted")

    def change(db: Connection) -> None:
        board = Board(db, whose)
        if "replied" in given:
            board.set_replied(id_, optional(given, "replied", iso_date))
        if "interview" in given:
            board.add_interview(
                id_, required(given, "interview", iso_date), board.today(app.settings, app.now)
            )
        if "muted" in given:
            board.set_muted(id_, required(given, "muted", flag))

    app.database.write(change)
    return no_content()


def _changes(*fields: str) -> dict[str, object]:
    if given := json_body(*fields):
        return given
    raise BadField("body", f"give at least one of {', '.join(fields)}.")
