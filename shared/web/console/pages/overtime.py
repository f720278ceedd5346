"""Overtime that waits for approval, a team's week at a time."""

from collections.abc import Iterator
from datetime import date

from flask import Blueprint, request
from werkzeug import Response

from shared.attendance import days, overtime
from shared.attendance.days import Days
from shared.core.clock import hours_and_minutes, iso_date
from shared.core.errors import BadField
from shared.core.lists import grouped
from shared.core.phrases import count, short_date
from shared.core.spans import Span
from shared.db.rows import Values
from shared.imports.values import whole_number
from shared.schedules.calendars import Zones
from shared.web import current, fields, paging
from shared.web.console.access import Who, allow, viewer
from shared.web.console.pages.team import page_of
from shared.web.rendering import render
from shared.web.saving import change

routes = Blueprint("overtime", __name__)

_PEOPLE = 100


def minutes_in_view(fresh: Days) -> int | None:
    """All that waits for the viewer. None where their team is too large to add up for a notice."""
    page, ids, span = _in_view()
    if page.has_more:
        return None
    return sum(each.minutes for each in fresh.app.database.read(overtime.waiting, fresh, ids, span))


def _in_view() -> tuple[paging.Page[tuple[str, str]], list[str], Span]:
    """A page of the viewer's team, those on it for whom they decide, and three months."""
    last = fields.optional(request.args, "to", iso_date) or viewer().today
    span = Span.around(last, overtime.DAYS_IN_VIEW + last.weekday())
    page = current.read(page_of, viewer().team_ids, span, _PEOPLE)
    return page, [who for who, _ in page.rows if who not in viewer().own_ids], span


@routes.get("/overtime")
@allow(Who.MANAGERS)
def show() -> Response:
    app, (page, ids, span) = current.app(), _in_view()
    fresh = days.fresh(app, ids, span.last, lenient=True)
    waiting = app.database.read(overtime.waiting, fresh, ids, span)
    weeks = grouped((Span.around(e.row.date, e.row.date.weekday()).first, e) for e in waiting)
    return render(
        "console/days/overtime.html",
        page=page,
        names=dict(page.rows),
        weeks=sorted(weeks.items(), reverse=True),
        span=span,
        earlier=span.padded(1, 0).first if span.first > app.settings.epoch else None,
        zones=app.database.read(Zones),
    )


@routes.post("/overtime")
@allow(Who.MANAGERS)
def answer() -> Response:
    """Each box is named for the minutes that it showed, so it covers no others."""
    approves = fields.required(request.form, "approves", fields.flag)
    ticked = list(_ticked())
    if not ticked:
        raise BadField("days", "none is ticked. Tick those that your answer is for.")
    rows = [row | {"minutes": row["minutes"] + more * approves} for row, more in ticked]
    length = hours_and_minutes(sum(more for _, more in ticked))
    said = f"{'Approved' if approves else 'Refused'}: {length} on {count(len(rows), 'day')}."
    return change("overtime", lambda entry: overtime.save(entry, rows), said)


def _ticked() -> Iterator[tuple[Values, int]]:
    """Each day's row as it stands, and its minutes that wait."""
    for name in (name for name in request.form if name.startswith("day ")):
        try:
            _, day, approved, waiting, done, who = name.split(" ", 5)
            minutes, more, seen = map(whole_number(9999), (approved, waiting, done))
            numbers = {"date": iso_date(day), "minutes": minutes, "saw_minutes": seen}
        except ValueError:
            raise BadField("days", "the form is damaged. Load the page again.") from None
        viewer().check_decides_for([who])
        yield {"employee": who, "by": viewer().actor.by, **numbers}, more


@routes.post("/people/<name:employee>/days/<date:day>/overtime")
@allow(Who.DECIDERS)
def approve(employee: str, day: date) -> Response:
    """So much of one day, in advance or afterwards. It refuses only what the page showed."""
    minutes = fields.required(request.form, "overtime", fields.length_of_day)
    seen = fields.required(request.form, "seen", whole_number(9999))
    row = {"employee": employee, "date": day, "minutes": minutes, "saw_minutes": seen}
    said = f"Up to {hours_and_minutes(minutes)} of overtime is approved for {short_date(day)}."
    return change("overtime", lambda e: overtime.save(e, [row | {"by": e.actor.by}]), said)
