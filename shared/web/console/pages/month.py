"""One person's month as a calendar, for them and for whoever sees them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from flask import Blueprint, url_for
from sqlalchemy import Connection
from werkzeug import Response

from shared.app import App
from shared.attendance import requests
from shared.attendance.days import CurrentDays, fresh, load
from shared.attendance.rules import summary
from shared.attendance.rules.day import Day, finished_at
from shared.attendance.rules.rows import Row, row_of
from shared.core.clock import local
from shared.core.spans import Span
from shared.core.vocabulary import RequestState, Status
from shared.db.closed import last_closed_days
from shared.people.employee import Employee
from shared.web import current
from shared.web.console.access import Who, allow
from shared.web.figures import Cell
from shared.web.rendering import render


@dataclass(frozen=True)
class OwnDays:
    """One person's weeks, straight from the inputs, so that they include what is planned."""

    known: CurrentDays
    employee: Employee
    today: date  # where they work
    days: dict[date, Day]  # of employment, in order
    rows: dict[date, Row]  # of those that have come
    asked: dict[date, RequestState]  # what became of each day's latest request
    closed_through: date
    corrected: list[date]  # since they were closed
    unfinished: set[date]  # Work may still come, so a doubt is not one yet.

    def waits(self, row: Row) -> bool:
        return row.doubt is not None and row.date not in self.unfinished

    @property
    def pending(self) -> list[Row]:
        """Those that can still be decided, oldest first."""
        return [
            row for day, row in self.rows.items() if self.waits(row) and day > self.closed_through
        ]

    def plan(self, when: date) -> tuple[Status, str, str]:
        """What is meant to happen: a status, its name, and its hours or a remark."""
        day = self.days[when]
        schedule, leave = day.schedule, day.leave
        if schedule.is_off:
            return Status.WEEKEND, "Day off", ""
        if schedule.holiday and schedule.is_holiday:
            return Status.HOLIDAY, "Holiday", schedule.holiday.name
        if leave.name:
            remark = f"{leave.name}, not yet approved" if leave.doubt else leave.name
            if leave.away == 1:
                return Status.PRESENT, "Home" if leave.is_remote else "Duty", remark
            return Status.LEAVE, "Leave" if leave.days == 1 else "Half day", remark
        if run := schedule.run:
            start, end = (local(at, day.terms.location.zone) for at in (run.start, run.end))
            name = run.name if run.name[2:] else f"Shift {run.name}"  # A also marks Absent.
            return Status.OPEN, name, f"{start:%H:%M} to {end:%H:%M}"
        return Status.OPEN, "Working day", ""


def own_days(app: App, who: str, span: Span) -> OwnDays:
    found, closed, asked = app.database.read(_read, app, who, span)
    if who not in found.people.employees:
        found.require(who, span.first)  # It says why.
    employee, rules = found.people.employees[who], app.settings.attendance_rules
    theirs = {when: day for (_, when), day in found.days.items() if when >= rules.epoch}
    today, corrected = employee.date_at(app.now), []
    rows = {when: row_of(who, day, rules) for when, day in theirs.items() if closed < when <= today}
    if span.first <= closed:
        frozen = span.within(Span(date.min, closed)).of_each([who])
        shown = app.database.read(fresh(app, [who], closed).shown, frozen)
        rows, corrected = shown.rows[who] | rows, sorted(day for _, day in shown.corrected)
    unfinished = {when for when, day in theirs.items() if app.now < finished_at(employee, day)}
    rows = dict(sorted(rows.items()))
    return OwnDays(found, employee, today, theirs, rows, asked, closed, corrected, unfinished)


def _read(
    db: Connection, app: App, who: str, span: Span
) -> tuple[CurrentDays, date, dict[date, RequestState]]:
    theirs = requests.of(db, who, span)
    theirs.sort(key=lambda each: (each.state is RequestState.WAITING, each.id))
    return (
        load(db, app, [(who, day) for day in span.dates()]),
        last_closed_days(db, [who]).get(who, date.min),
        {day: each.state for each in theirs if not each.gives_back for day in each.span.dates()},
    )


routes = Blueprint("month", __name__)


@routes.get("/people/<name:employee>/months/<month:month>")
@allow(Who.SIGNED_IN)
def show(employee: str, month: Span) -> Response:
    app = current.app()
    days = own_days(app, employee, month)
    cells = {day: _cell(days, day) for day in days.days.keys() | days.rows.keys()}
    totals = list(_totals(days))
    return render("console/me/month.html", days=days, month=month, cells=cells, totals=totals)


def _cell(days: OwnDays, day: date) -> Cell:
    row = days.rows.get(day)
    if row is None:
        return _planned(days, day)
    cell = _planned(days, day) if row.status is Status.OPEN else _counted(row)
    href = url_for("day.show", employee=row.employee, day=day)
    return cell._replace(href=href, pending=days.waits(row))


def _counted(row: Row) -> Cell:
    minutes = summary.minutes(row)
    label = "Half leave" if row.leave_days == 0.5 and minutes else ""
    return Cell(row.status, label, _hours(minutes) if minutes else "")


def _planned(days: OwnDays, day: date) -> Cell:
    status, name, _ = days.plan(day)
    if status is not Status.OPEN:
        return Cell(status, name, name) if status is Status.PRESENT else Cell(status)
    run = days.days[day].schedule.run
    start = f"{days.employee.local(run.start):%H:%M}" if run else " "
    return Cell(status, name, start, pending=days.asked.get(day) is RequestState.WAITING)


def _totals(days: OwnDays) -> Iterator[tuple[str, float | str, str]]:
    """A day that waits is in none of the others, as in payroll."""
    rows = days.rows.values()
    settled = [row for row in rows if not row.doubt and row.status is not Status.OPEN]
    minutes = sum(summary.minutes(row) or 0 for row in settled)
    yield "Present", sum(row.status is Status.PRESENT for row in settled), ""
    yield "Hours", _hours(minutes), ""
    yield "Leave", sum(row.leave_days for row in settled), ""
    yield "Absent", sum(row.status is Status.ABSENT for row in settled), "bad"
    yield "Waiting", sum(map(days.waits, rows)), "warn"


def _hours(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"
