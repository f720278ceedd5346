"""The board's actions behind a function key, for a job tracker that has a board of its own."""

from azure.functions import HttpRequest, HttpResponse
from sqlalchemy import Connection

from shared.app import App
from shared.clock import iso_date
from shared.errors import BadField
from shared.follow_ups.board import Board
from shared.vocabulary import TaskState
from shared.web.exchange import (
    flag,
    json_body,
    no_content,
    one_of,
    optional,
    owner,
    query,
    required,
    row_id,
)


def task(app: App, request: HttpRequest) -> HttpResponse:
    id_, whose = required(request.route_params, "id", row_id), owner(query(request, "owner"))
    if request.method == "DELETE":
        app.database.write(lambda db: Board(db, whose).delete_task(id_))
    else:
        given = _changes(request, "state", "due")
        state, due = optional(given, "state", one_of(TaskState)), optional(given, "due", iso_date)
        app.database.write(lambda db: Board(db, whose).change_task(id_, state, due))
    return no_content()


def application(app: App, request: HttpRequest) -> HttpResponse:
    id_, whose = required(request.route_params, "id", str), owner(query(request, "owner"))
    if request.method == "DELETE":
        app.database.write(lambda db: Board(db, whose).delete_application(id_))
        return no_content()
    given = _changes(request, "replied", "interview", "muted")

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


def _changes(request: HttpRequest, *fields: str) -> dict[str, object]:
    if given := json_body(request, *fields):
        return given
    raise BadField("body", f"give at least one of {', '.join(fields)}.")
