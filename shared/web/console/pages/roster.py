"""The team's roster, a week at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

from flask import Blueprint, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from shared.attendance.healing import inputs
from shared.core.clock import days, iso_date
from shared.core.phrases import count
from shared.core.spans import Span
from shared.db.closed import last_closed_days
from shared.history.entries import Entry
from shared.imports.kinds import Kind
from shared.leave.rules import Leave
from shared.people import staff
from shared.people.employee import Employee
from shared.schedules import rosters
from shared.schedules.rosters import Edit
from shared.schedules.schedule import OFF
from shared.web import current, forms
from shared.web.console.access import Who, allow, viewer
from shared.web.console.pages.team import page_of
from shared.web.fields import value_of
from shared.web.rendering import render
from shared.web.saving import change

routes = Blueprint("roster", __name__)

_PEOPLE = 25
_WEEK = 7


class GridDay(NamedTuple):
    """One person's day in the grid."""

    field: str
    stored: str  # in the roster, or empty
    chosen: str
    usual: str  # what holds when the roster says nothing
    options: Collection[str]
    remark: str


@routes.get("/roster")
@routes.get("/roster/<date:day>")
@allow(Who.MANAGERS)
def show(day: date | None = None) -> Response:
    day = day or viewer().today
    week = Span(day, day).padded(day.weekday(), _WEEK - 1 - day.weekday())
    return current.read(_show, week)


@routes.post("/roster/<date:day>")
@allow(Who.MANAGERS)
def save(day: date) -> Response:
    edits = list(_edits())
    viewer().check_decides_for({each.employee for each in edits})

    def write(entry: Entry) -> None:
        rosters.apply(entry, edits)

    said = f"The roster is saved, with {count(len(edits), 'day')} changed."
    to = url_for(".show", day=day, q=request.args.get("q"), page=request.args.get("page"))
    return change(
        Kind.ROSTERS, write, said, to=to, unchanged="Nothing was different, so nothing changed."
    )


def _edits() -> Iterator[Edit]:
    """Only the cells that were changed on the page, so that others' work is left alone."""
    for name, was in request.form.items():
        field = name.removeprefix("was ")
        if field != name and (shift := request.form.get(field, was)) != was:
            day, _, who = field.partition(" ")
            yield Edit(who, value_of("date", day, iso_date), was, shift)


def _show(db: Connection, week: Span) -> Response:
    page = page_of(db, viewer().team_ids, week, _PEOPLE)
    people = staff.load(db, [who for who, _ in page.rows], week)
    leave = (
        inputs.circumstances(db, {who: [week] for who, _ in page.rows}).leave if page.rows else {}
    )
    slots = {
        who: {
            day: _slot(each, day, leave.get(who, {}).get(day))
            for day in week.dates()
            if each.is_employed_on(day)
        }
        for who, each in people.employees.items()
    }
    shifts = {
        shift: None
        for each in people.employees.values()
        for terms, _ in each.terms_over(week)
        for shift in terms.location.shifts.values()
    }
    return render(
        "console/roster.html",
        week=week,
        before=week.first - days(_WEEK),
        after=week.first + days(_WEEK),
        page=page,
        slots=slots,
        problems=people.problems,
        shifts=sorted(shifts, key=lambda shift: (shift.start, shift.name)),
        closed_through=defaultdict(lambda: date.min, last_closed_days(db, people.employees)),
    )


def _slot(employee: Employee, day: date, leave: Leave | None) -> GridDay:
    field, stored = f"{day} {employee.id}", employee.roster.get(day, "")
    usual = employee.unrostered_on(day)
    return GridDay(
        field,
        stored,
        _chosen(employee, day, field, stored),
        usual.run.name if usual.run else OFF if usual.is_off else "any",
        dict.fromkeys(["", *employee.terms_on(day).location.shifts, OFF, stored]),
        "Holiday" if usual.is_holiday else "Leave" if leave else "",
    )


def _chosen(employee: Employee, day: date, field: str, stored: str) -> str:
    """What was changed on a page that was refused or, on request, last week's in an empty cell."""
    if refused := forms.refused():
        typed = refused.typed.get(field, stored)
        return stored if typed == refused.typed.get(f"was {field}") else typed
    return stored or (employee.roster.get(day - days(_WEEK), "") if "copy" in request.args else "")
