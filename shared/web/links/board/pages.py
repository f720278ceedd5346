"""The board's pages."""

from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from http import HTTPStatus

from flask import Blueprint, g, request
from sqlalchemy import Connection
from werkzeug import Response

from shared.core.clock import zone_names
from shared.core.errors import BadField, NotFound
from shared.core.links import BadLink
from shared.core.phrases import count
from shared.core.vocabulary import ApplicationStatus, TaskState
from shared.db import tables
from shared.db.rows import Filter, Values
from shared.follow_ups import (
    applications,
    cadences,
    interviews,
    notes,
    owners,
    steps,
    tasks,
    writer,
)
from shared.follow_ups.cadences import LIVE, Application
from shared.history import wording
from shared.imports.kinds import Kind
from shared.imports.options import Options
from shared.imports.receipt import Receipt
from shared.web import answers, forms, paging, saving, uploads
from shared.web.fields import one_of, required
from shared.web.links.board import actions, words
from shared.web.links.board.visit import begin, dead_link, visit

routes = Blueprint("board", __name__)
routes.before_request(begin)
routes.register_error_handler(BadLink, dead_link)

_TASKS_ON_A_PAGE = 15
_OPEN = (*LIVE, ApplicationStatus.SAVED, ApplicationStatus.OFFER)
_DOWNLOADS = ("applications", "interviews", "tasks")
_MOST_MEGABYTES = 2
_COLUMNS = {
    "company": "Company",
    "role": "Role",
    "applied": "Date applied",
    "status": "Status",
    "replied": "Date of their reply",
    "heard_back": "Whether they replied",
    "rejected": "Whether it was rejected",
    "interview": "Date of an interview",
    "contact": "Contact's name",
    "contact_email": "Contact's address",
    "id": "Your id for it",
}


@routes.route("/board", methods=["GET", "POST"])
@routes.route("/board/<path:page>", methods=["GET", "POST"])
def show(page: str = "") -> Response:
    if request.method == "POST":
        return _act()
    page = page if page in _PAGES else "to-do"
    try:
        return visit().show(page, **visit().app.database.read(_PAGES[page]))
    except NotFound:
        if "done" in g:  # Adding it has just been undone.
            return saving.go(visit().url("applications"))
        forms.refuse(NotFound("That application is no longer on your board."), keep_typed=False)
        values = visit().app.database.read(_applications)
        return visit().show("applications", HTTPStatus.NOT_FOUND, **values)


@routes.get("/board/download")
def download() -> Response:
    name = required(request.args, "what", one_of(_DOWNLOADS))
    file = answers.export(name, Filter(owner=visit().owner.address))
    file.set_data(BOM_UTF8 + file.get_data())  # or Excel garbles accented names
    return file


def _act() -> Response:
    if action := {**actions.ACTIONS, "upload": _upload}.get(request.form.get("action", "")):
        return action()
    raise BadField("action", "that is not something the board does.")


def _upload() -> Response:
    app, owner = visit().app, visit().owner.address

    def own(options: Options) -> Options:
        mine = {"owner": owner}
        return replace(options, defaults=mine, own_rows_only=True, remove=False, forget=False)

    def preview(preview: uploads.Preview, status: int) -> Response:
        return visit().show("preview", status, preview=preview)

    def loaded(receipt: Receipt) -> Response:
        said = f"Loaded: {receipt.added:,} added, {receipt.changed:,} changed."
        if written := app.database.write(writer.write_now, app, owner):
            said += f" {count(written, 'task')} came onto your list."
        return saving.say(said, receipt.entry, to=visit().url("applications"))

    options = "date_order", "sheet", "encoding", "word"
    asked = Kind.APPLICATIONS, visit().actor, _MOST_MEGABYTES, _COLUMNS, options
    return uploads.answer(uploads.Page(*asked, own, preview, loaded))


def _to_do(db: Connection) -> Values:
    task, owner = tables.tasks.c, visit().owner.address
    found = tasks.load(db, task.owner == owner, task.state == TaskState.OPEN)
    today = visit().today
    # Today's thank-you matters more than last month's chaser. What was put off comes last.
    to_do = [each for each in found if each.is_to_do]
    to_do.sort(key=lambda each: (each.due > today, abs(each.due - today)))
    theirs = applications.of_owners(db, [owner]).values()
    live = [each for each in theirs if each.status in LIVE]
    ahead = [(day, each) for each in live for day in each.interviews if day >= today]
    return {
        "page": paging.of(to_do, _TASKS_ON_A_PAGE),
        "due": sum(each.due <= today for each in to_do),
        "later": sum(each.due > today for each in to_do),
        "interviews": sorted(ahead, key=lambda pair: pair[0])[:3],
        "has_applications": bool(theirs),
    }


def _past(db: Connection) -> Values:
    found = tasks.load(db, tables.tasks.c.owner == visit().owner.address)
    past = sorted((each for each in found if not each.is_to_do), key=lambda t: (t.due, t.id))
    return {"page": paging.of(past[::-1], 2 * _TASKS_ON_A_PAGE)}


def _applications(db: Connection) -> Values:
    def newest_open_first(each: Application) -> tuple[bool, date, str]:
        return each.status in _OPEN, each.applied or date.max, each.id

    every = applications.of_owners(db, [visit().owner.address]).values()
    wanted = request.args.get("q", "").casefold().split()
    found = [each for each in every if all(word in _searched(each) for word in wanted)]
    return {
        "page": paging.of(sorted(found, key=newest_open_first, reverse=True), 30),
        "total": len(every),
        "open": sum(each.status in _OPEN for each in every),
    }


def _searched(each: Application) -> str:
    parts = (
        each.company,
        each.role,
        each.contact,
        each.contact_email,
        words.STATUSES[each.status][0],
    )
    return " ".join(filter(None, parts)).casefold()


def _application(db: Connection) -> Values:
    found = applications.find(
        db, request.args.get("id", "").replace("\0", ""), visit().owner.address
    )
    return {
        "application": found,
        "contact_name": notes.without_address(found.contact),
        "interviews": interviews.of(db, found.key),
        "tasks": sorted(tasks.of(db, found.key), key=lambda task: task.due, reverse=True),
        "outlook": actions.outlook(db, found),
    }


def _settings(db: Connection) -> Values:
    owner = visit().owner
    zone = owner.zone(visit().app)
    days = {
        cadence: [
            (name, notes.label(cadence, step), owner.own_days.get(name, step.days), step.days)
            for step in theirs
            for name in [cadences.name_of(cadence, step)]
        ]
        for cadence, theirs in steps.load(db).items()
    }
    return {
        "zone": zone,
        "zones": sorted({zone, *zone_names()}),
        "days": days,
        "downloads": _DOWNLOADS,
    }


def _changes(db: Connection) -> Values:
    found = owners.own_changes(db, visit().owner.address, visit().app.now)
    return {"changes": found, "titles": wording.titles(db, found)}


_PAGES: dict[str, Callable[[Connection], Values]] = {
    "to-do": _to_do,
    "past": _past,
    "applications": _applications,
    "application": _application,
    "add": lambda db: {},
    "upload": lambda db: {"most": _MOST_MEGABYTES},
    "settings": _settings,
    "changes": _changes,
    "revoke": lambda db: {},
    "erase": lambda db: {},
}
