"""An owner's board, and the page that stops their mail."""

from collections.abc import Mapping
from urllib.parse import quote, urlencode

from flask import Blueprint, redirect, request
from sqlalchemy import Connection
from werkzeug import Response

from shared.app import App
from shared.clock import iso_date
from shared.errors import BadField, NotFound
from shared.follow_ups import owners
from shared.follow_ups.board import Board
from shared.follow_ups.owners import Owner
from shared.links import Purpose
from shared.mail import addresses
from shared.vocabulary import TaskState
from shared.web import current, rendering
from shared.web.failures import status_of
from shared.web.fields import required, row_id
from shared.web.rendering import render

routes = Blueprint("board", __name__)

_CONFIRMATIONS = {
    "done": "Ticked off.",
    "reopen": "Back on your list.",
    "move": "Moved.",
    "delete": "Deleted. It will not come back.",
    "replied": "Noted that they replied.",
    "unreplied": "Your note of a reply is removed.",
    "interview": "Interview noted. Its follow-ups begin after that day.",
    "mute": "No more reminders for that application.",
    "unmute": "Reminders are back on for that application.",
    "digests-on": "You will get a mail when there are new tasks.",
    "digests-off": "You will get no more mail. Keep this page's link.",
}


@routes.route("/board", methods=["GET", "POST"])
def board() -> Response:
    app, token = current.app(), request.args.get("token", "")
    owner = app.database.read(owners.behind_link, app.links, token)
    if request.method != "POST":
        return app.database.read(_show, owner, app, _CONFIRMATIONS.get(request.args.get("did", "")))
    given = request.form
    try:
        app.database.write(_act, owner, given, app)
    except (BadField, NotFound) as error:
        return app.database.read(_show, owner, app, str(error), status_of(error))
    if given["action"] == "revoke":
        # Whoever holds a leaked link could press this too, so it hands out no new one.
        text = "Every link to this board has stopped working. Your next mail brings a new one."
        return rendering.message("Links revoked", text)
    # Redirected, so that reloading the page repeats nothing.
    location = f"board?{urlencode({'token': token, 'did': given['action']})}"
    return redirect(location, 303)


@routes.route("/unsubscribe", methods=["GET", "POST"])
def unsubscribe() -> Response:
    app, token = current.app(), request.args.get("token", "")
    (address,) = app.links.open(Purpose.UNSUBSCRIBE, token)
    if request.method != "POST":
        return render("unsubscribe.html", address=address)
    app.database.write(owners.set_digests, address, False)
    text = (
        f"{address} will get no more follow-up mail. Your board stays, and can turn mail on again."
    )
    return rendering.message("Mail stopped", text)


def _act(db: Connection, owner: Owner, given: Mapping[str, str], app: App) -> None:
    board = Board(db, owner.address)
    match action := given.get("action"):
        case "done" | "reopen":
            state = TaskState.DONE if action == "done" else TaskState.OPEN
            board.change_task(required(given, "id", row_id), state)
        case "move":
            board.change_task(required(given, "id", row_id), due=required(given, "date", iso_date))
        case "delete":
            board.delete_task(required(given, "id", row_id))
        case "replied" | "unreplied":
            today = board.today(app.settings, app.now)
            board.set_replied(required(given, "id", str), today if action == "replied" else None)
        case "interview":
            day, today = required(given, "date", iso_date), board.today(app.settings, app.now)
            board.add_interview(required(given, "id", str), day, today)
        case "mute" | "unmute":
            board.set_muted(required(given, "id", str), action == "mute")
        case "digests-on" | "digests-off":
            owners.set_digests(db, owner.address, action == "digests-on")
        case "revoke":
            owners.revoke_links(db, owner.address)
        case _:
            raise BadField("action", "that is not something the board does.")


def _show(
    db: Connection, owner: Owner, app: App, message: str | None, status: int = 200
) -> Response:
    board = Board(db, owner.address)
    tasks = board.tasks()
    return render(
        "board.html",
        status,
        owner=owner,
        message=message,
        failed=status != 200,
        today=board.today(app.settings, app.now),
        to_do=[task for task in tasks if task["state"] is TaskState.OPEN],
        done=[task for task in tasks if task["state"] is TaskState.DONE],
        applications={each["id"]: each for each in board.applications()},
        mailto=_mailto,
    )


def _mailto(contact: str | None, role: str, company: str, note: str) -> str:
    subject = " ".join(f"{role} role at {company}".split())
    fields = urlencode({"subject": subject, "body": note.replace("\n", "\r\n")}, quote_via=quote)
    return f"mailto:{quote(addresses.find(contact) or '', safe='@')}?{fields}"
