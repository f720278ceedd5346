"""One person's month as a calendar, for them and for whoever sees them."""

from collections.abc import Iterator
from datetime import date

from flask import Blueprint, url_for
from werkzeug import Response

from shared.attendance import wording
from shared.attendance.rules.rows import Row
from shared.spans import Span
from shared.vocabulary import Status
from shared.web import current
from shared.web.console import own_days
from shared.web.console.access import Who, allow
from shared.web.console.own_days import OwnDays
from shared.web.figures import Cell
from shared.web.rendering import render

routes = Blueprint("month", __name__)


@routes.get("/people/<name:employee>/months/<month:month>")
@allow(Who.SIGNED_IN)
def show(employee: str, month: Span) -> Response:
    app = current.app()
    days = app.database.read(own_days.load, app, employee, month)
    planned = {day: _planned(days, day) for day in days.days if day > days.today}
    cells = planned | {day: _past(row) for day, row in days.rows.items()}
    totals = list(_totals(list(days.rows.values())))
    return render(
        "console/me/month.html", days=days, month=month, cells=cells, totals=totals, words=wording
    )


def _past(row: Row) -> Cell:
    minutes = row.worked_minutes
    return Cell(
        row.status,
        "Half leave" if row.leave_days == 0.5 and not row.doubt else "",
        _hours(minutes) if minutes and row.status is not Status.ABSENT else "",
        url_for("day.show", employee=row.employee, day=row.date),
        pending=row.doubt is not None,
    )


def _planned(days: OwnDays, day: date) -> Cell:
    status, name, _ = days.plan(day)
    run = days.days[day].schedule.run
    if status is not Status.OPEN:
        return Cell(status)
    return (
        Cell("blank", name, f"{days.employee.local(run.start):%H:%M}")
        if run
        else Cell("blank", " ")
    )


def _totals(rows: list[Row]) -> Iterator[tuple[str, float | str, str]]:
    """A day that waits is in none of the others, as in payroll."""
    settled = [row for row in rows if not row.doubt and row.status is not Status.OPEN]
    minutes = sum(row.worked_minutes or 0 for row in settled if row.status is not Status.ABSENT)
    yield "Present", sum(row.status is Status.PRESENT for row in settled), ""
    yield "Hours", _hours(minutes), ""
    yield "Leave", sum(row.leave_days for row in settled), ""
    yield "Absent", sum(row.status is Status.ABSENT for row in settled), "bad"
    yield "Waiting", sum(row.doubt is not None for row in rows), "warn"


def _hours(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"
