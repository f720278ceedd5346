"""Whether the jobs run, the mail goes, and anything needs a person."""

from datetime import datetime

from flask import Blueprint, request
from sqlalchemy import Connection
from werkzeug import Response

from shared.core.phrases import count, moment
from shared.history.submissions import Reply
from shared.mail import outbox
from shared.people import sessions
from shared.telemetry import health, incidents
from shared.terminals import terminals
from shared.web import current
from shared.web.console.access import Who, allow, viewer
from shared.web.rendering import render
from shared.web.saving import once, say

routes = Blueprint("health", __name__)


@routes.get("/health")
@allow(Who.HR)
def show() -> Response:
    app = current.app()
    found = app.database.read(health.check, app.settings, app.now)
    more = {"accounts": app.database.read(sessions.new_accounts), "environment": app.settings.env}
    calling = app.database.read(terminals.every, app)
    return render("console/health.html", health=found, when=_when, terminals=calling, **more)


@routes.post("/health/accounts")
@allow(Who.HR)
def answer_for_account() -> Response:
    address, newcomer = request.form.get("address", ""), request.form.get("account")
    accept = "accept" in request.form

    def answer(db: Connection) -> Reply:
        sessions.answer_for_account(db, address, newcomer, accept=accept)
        return Reply(f"The new account {'can' if accept else 'cannot'} sign in as {address}.")

    return once(answer)


@routes.post("/health/parts")
@allow(Who.HR)
def try_parts() -> Response:
    from shared import doctor  # It loads the client of every service.

    return render("console/doctor.html", report=doctor.examine())


@routes.post("/health/incidents/<id:incident>/resolve")
@allow(Who.HR)
def resolve(incident: int) -> Response:
    def close(db: Connection) -> Reply:
        incidents.resolve(db, incident, current.app().now)
        return Reply("Marked as dealt with. If its cause is still there, it will be back.")

    return once(close)


@routes.post("/health/retry-mail")
@allow(Who.HR)
def retry_mail() -> Response:
    app = current.app()
    app.check_may_mail()
    due = app.database.write(outbox.retry, [], app.now)
    return say(f"{count(due, 'mail')} will be tried again soon." if due else "No mail has failed.")


def _when(time: str | None) -> str:
    return moment(int(datetime.fromisoformat(time).timestamp()), viewer().zone) if time else "Never"
