"""HR's list of people, and each one's record."""

from datetime import date
from hashlib import sha256

import segno
from flask import Blueprint, request, url_for
from markupsafe import Markup
from sqlalchemy import Connection
from werkzeug import Response

from shared.core.clock import DAY, iso_date
from shared.core.errors import BadField, NotFound, Refusal
from shared.core.phrases import count, plain_date
from shared.db.tables import locations, patterns, pay_groups, policies, shifts
from shared.history.entries import Entry
from shared.history.submissions import Reply
from shared.imports.kinds import Kind
from shared.people import identity, personnel, records, sessions, teams
from shared.people.records import Record
from shared.people.sessions import Bearer
from shared.web import current, forms, paging
from shared.web.console import rows
from shared.web.console.access import Who, allow, viewer
from shared.web.console.pages.team import sought
from shared.web.console.rows import NO_OR_YES, Field, fixed, names_in
from shared.web.fields import required
from shared.web.rendering import render
from shared.web.saving import change, once

CLEAR = "-"
_KEEP = ("", "No change")
_KEEP_NO_OR_YES = fixed(_KEEP, (CLEAR, "No"), ("true", "Yes"))

DETAILS = (
    Field("name", "Name", required=True),
    Field("email", "Work address", "They sign in with it.", "email"),
    Field("manager", "Manager", "Their id, name or address."),
    Field("department", "Department"),
    Field("pay_group", "Pay group", choices=names_in(pay_groups, first=[("", "The default")])),
    Field("joined", "First day", type="date", required=True),
    Field("left", "Last day", "Only if they are leaving.", "date"),
)

NEW = (
    Field("id", "Id", "As payroll knows them.", required=True),
    *DETAILS[:-1],
    Field("location", "Location", choices=names_in(locations)),
    Field("shift", "Shift", choices=names_in(shifts, patterns, first=[("", "Inferred each day")])),
    Field("badge", "Badge", "If it is not their id."),
    Field("weekend", "Weekend", "If it is not their location's."),
    Field("policy", "Policy", choices=names_in(policies, first=[("", "The default")])),
    Field("exempt", "Exempt from punching", choices=NO_OR_YES),
    Field("remote", "Remote work", "They may use the timer.", choices=NO_OR_YES),
)

# In a change of terms, an empty field says nothing.
TERMS = (
    Field("from", "From", "Their first day corrects the past.", "date", required=True),
    Field("location", "Location", choices=names_in(locations, first=[_KEEP])),
    Field("shift", "Shift", choices=names_in(shifts, patterns, first=[_KEEP, (CLEAR, "Inferred")])),
    Field("badge", "Badge", f"{CLEAR} goes back to their id."),
    Field("weekend", "Weekend", f"{CLEAR} goes back to their location's."),
    Field("policy", "Policy", choices=names_in(policies, first=[_KEEP, (CLEAR, "The default")])),
    Field("exempt", "Exempt from punching", choices=_KEEP_NO_OR_YES),
    Field("remote", "Remote work, with the timer", choices=_KEEP_NO_OR_YES),
)


routes = Blueprint("people", __name__)

_PERSON = "/people/<name:employee>"


@routes.get("/people")
@allow(Who.HR)
def index() -> Response:
    return current.read(_index, sought())


@routes.get("/new-person")
@allow(Who.HR)
def new() -> Response:
    choices = current.read(rows.choices, NEW)
    return render("console/people/new.html", fields=NEW, choices=choices)


@routes.post("/new-person")
@allow(Who.HR)
def add() -> Response:
    row = rows.read(Kind.EMPLOYEES, rows.sent(field.name for field in NEW))

    def write(entry: Entry) -> None:
        for other in teams.people(entry.db, [row["id"]]):
            raise BadField("id", f"{other.id} belongs to {other.name}. Choose another.")
        personnel.save(entry, [row])

    said = f"{row['name']} is added."
    return change(Kind.EMPLOYEES, write, said, to=url_for(".show", employee=row["id"]))


@routes.get(_PERSON)
@allow(Who.HR)
def show(employee: str) -> Response:
    return current.read(_show, employee)


@routes.post(f"{_PERSON}/details")
@allow(Who.HR)
def save_details(employee: str) -> Response:
    return _save(employee, forms.edited(field.name for field in DETAILS), "The details are saved.")


@routes.post(f"{_PERSON}/terms")
@allow(Who.HR)
def change_terms(employee: str) -> Response:
    since = required(request.form, "from", iso_date)
    given = {name: cell.strip() for name, cell in rows.sent(each.name for each in TERMS).items()}
    cells = {name: "" if cell == CLEAR else cell for name, cell in given.items() if cell}
    if len(cells) == 1:
        raise Refusal("Nothing was chosen to change on that date. Choose at least one term.")
    return _save(employee, cells, f"The terms change from {plain_date(since)}.")


@routes.post(f"{_PERSON}/terms/<date:day>/remove")
@allow(Who.HR)
def remove_terms(employee: str, day: date) -> Response:
    return change(
        Kind.EMPLOYEES,
        lambda entry: personnel.remove(entry, [{"id": employee, "from": day}]),
        f"The change of {plain_date(day)} is removed.",
    )


@routes.post(f"{_PERSON}/rename")
@allow(Who.HR)
def rename(employee: str) -> Response:
    new_id = required(request.form, "new", str).strip()
    return change(
        identity.RENAME,
        lambda entry: identity.rename(entry, employee, new_id),
        f"{employee} is now {new_id}.",
        to=url_for(".show", employee=new_id),
    )


@routes.post(f"{_PERSON}/erase")
@allow(Who.HR)
def erase(employee: str) -> Response:
    if not viewer().decides_for(employee):
        raise Refusal("You cannot erase yourself. Ask somebody else in HR.")
    if request.form.get("confirm", "").strip() != employee:
        raise BadField("confirm", f"type {employee} to show that you mean this person.")

    def write(entry: Entry) -> str:
        forms.expect(_record(entry.db, employee).details)  # The id may be somebody else's by now.
        identity.erase(entry, employee)
        return f"{employee} is erased."

    return change(identity.ERASE, write, to=url_for(".index"), undoable=False)


@routes.post(f"{_PERSON}/sign-out")
@allow(Who.HR)
def sign_out(employee: str) -> Response:
    def end(db: Connection) -> Reply:
        forms.expect(details := _record(db, employee).details)
        if ended := sessions.end_all(db, Bearer((details["email"] or "").lower(), employee)):
            return Reply(f"Signed out of {count(ended, 'browser')}.")
        return Reply("They were not signed in.")

    return once(end)


@routes.post(f"{_PERSON}/slip")
@allow(Who.HR)
def slip(employee: str) -> Response:
    """Its token follows from the page's own number, so a repeat shows the same slip."""
    app = current.app()
    token = sha256(f"{required(request.form, forms.PAGE, str)}/{employee}".encode())

    def write(db: Connection) -> tuple[teams.Person, str]:
        forms.expect(_record(db, employee).details)
        if (person := teams.by_id(db, employee, app.now)) is None:
            raise Refusal("They have left, so they cannot sign in.")
        if person.email and teams.by_address(db, person.email, app.now):
            raise Refusal("They have a work address of their own, and sign in with that.")
        if any(employee == boss.id for own in viewer().own_ids for boss in teams.above(db, own)):
            raise Refusal("They decide your days. Ask somebody else in HR to print their slip.")
        return person, sessions.new_slip(db, app, person.id, token.hexdigest()[:40])

    person, link = app.database.write(write)
    code = Markup(segno.make(link).svg_inline(omitsize=True, title="A link to sign in"))
    until, days = app.now + sessions.SLIP_DAYS * DAY, sessions.SLIP_SESSION_DAYS
    return render(
        "console/people/slip.html", person=person, link=link, code=code, until=until, days=days
    )


def _save(employee: str, cells: dict[str, str], message: str) -> Response:
    row = rows.read(Kind.EMPLOYEES, {"id": employee, **cells})

    def write(entry: Entry) -> None:
        _record(entry.db, employee)
        personnel.save(entry, [row])

    return change(Kind.EMPLOYEES, write, message)


def _index(db: Connection, words: str) -> Response:
    page = paging.fetched(teams.search(db, words, skip=paging.skipped(), most=paging.SIZE + 1))
    managers = teams.people(db, {each.manager for each in page.rows if each.manager})
    return render(
        "console/people/list.html",
        words=words,
        page=page,
        records=records.load(db, [each.id for each in page.rows]),
        names={each.id: each.name for each in managers},
    )


def _show(db: Connection, employee: str) -> Response:
    record = _record(db, employee)
    latest = record.periods[-1]
    dates = {"joined": latest.first, "left": records.left(latest)}
    return render(
        "console/people/show.html",
        record=record,
        values=rows.texts(record.details | dates),
        details=DETAILS,
        terms=TERMS,
        choices=rows.choices(db, [*DETAILS, *TERMS]),
    )


def _record(db: Connection, employee: str) -> Record:
    for found in records.load(db, [employee]).values():
        return found
    raise NotFound(f"There is no employee {employee}. They may have been renamed or erased.")
