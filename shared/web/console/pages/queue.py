"""The queue: what waits for this manager, or for HR."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from flask import Blueprint, request
from sqlalchemy import Connection
from werkzeug import Response

from shared.attendance import suggestions
from shared.attendance.days import fresh, load
from shared.attendance.requests import Request
from shared.attendance.review import items, silences, waiting
from shared.attendance.review.items import Item
from shared.attendance.review.scope import Scope
from shared.attendance.review.silences import Silence
from shared.attendance.review.waiting import UnknownType
from shared.core.clock import iso_date
from shared.core.phrases import count, short_date
from shared.core.spans import Span
from shared.core.vocabulary import CountsAs, type_key
from shared.db.closed import latest_closed_day
from shared.history.entries import Entry
from shared.leave import leave_types
from shared.leave.rules import LeaveType
from shared.people import policies
from shared.web import current, fields, forms, paging
from shared.web.console.access import Who, allow, viewer
from shared.web.console.pages.day import HELPERS
from shared.web.console.pages.overtime import minutes_in_view
from shared.web.console.pages.team import narrowed
from shared.web.console.pages.time_away import for_approver
from shared.web.failures import Stale
from shared.web.rendering import render
from shared.web.saving import ask_first, change

routes = Blueprint("queue", __name__)

_SIZE = 20
_LAST_PAGE = 50
_MEANINGS = {
    "Paid leave": LeaveType(1),
    "Half pay": LeaveType(0.5),
    "Unpaid": LeaveType(0),
    "Duty": LeaveType(1, CountsAs.DUTY),
    "Work from home": LeaveType(1, CountsAs.REMOTE),
}


class Shown(NamedTuple):
    page: paging.Page[waiting.Matter]
    items: list[Item | Silence | UnknownType | Request]
    days: int
    requests: int
    has_closed_days: bool
    left_in_closed: bool  # Nothing else waits, but days that were closed undecided do.


@routes.get("/queue")
@allow(Who.MANAGERS)
def show() -> Response:
    app, is_closed = current.app(), "closed" in request.args
    team = app.database.read(narrowed, viewer().team_ids)
    healed = fresh(app, team, viewer().today - timedelta(1), lenient=True)
    shown = app.database.read(_shown, team, is_closed)
    wishes = [each for each in shown.items if isinstance(each, Request)]
    return render(
        "console/days/queue.html",
        shown=shown,
        time_away=app.database.read(for_approver, healed, wishes) if wishes else {},
        leave_types=app.database.read(leave_types.to_offer),
        meanings=_MEANINGS,
        overtime=minutes_in_view() if app.database.read(policies.load).approve_overtime else 0,
        is_closed=is_closed,
        through=_through(),
        behind=healed.behind,
        troubled=app.database.read(items.troubled, team),
        most_counted=waiting.MOST_COUNTED,
        most_swept=silences.MOST_DAYS,
        **HELPERS,
    )


@routes.post("/queue/silences")
@allow(Who.MANAGERS)
def sweep() -> Response:
    """The viewer's own scope bounds it, whatever the form says."""
    form, app = request.form, current.app()
    span = Span(*(fields.required(form, end, iso_date) for end in ("first", "last")))
    shown = fields.required(form, "days", fields.row_id)
    terminal = fields.optional(form, "terminal", str)
    silence = Silence(fields.required(form, "location", str), span, days=shown, terminal=terminal)
    status = fields.required(form, "status", fields.one_of(silences.STATUSES))
    team = app.database.read(narrowed, viewer().team_ids)

    def write(entry: Entry) -> str:
        scope = _scope(team, "closed" in request.args)
        decided = count(silences.decide(entry, scope, silence, status), "day")
        return f"{decided} at {silence.location}: {status}."

    nothing = "None of those days waits any longer. Nothing changed."
    return change("decisions", write, unchanged=nothing)


@routes.post("/queue/habits/<name:employee>")
@allow(Who.HR)
def schedule(employee: str) -> Response:
    """Schedules the hours of somebody's short days, so that they are short no longer."""
    given = request.form.getlist("date")[:31]
    keys = [(employee, fields.required({"date": each}, "date", iso_date)) for each in given]

    def write(entry: Entry) -> str:
        known = load(entry.db, entry.app, keys)
        short = [known.require(*key)[1] for key in keys]
        wanted = short and suggestions.for_short_days(short, entry.app.settings.attendance_rules)
        if not wanted or (short[-1].date - short[0].date).days not in range(31):
            raise Stale
        forms.expect(str(wanted))
        done = suggestions.schedule(entry, employee, [day.date for day in short], wanted)
        name = known.people.employees[employee].name
        when = f"from {short_date(done.since)}" if done.since else f"on those {len(short)} days"
        said = f"{name} works the shift {done.shift} {when}."
        added = [f"The shift {each} is added." for each in done.added]
        ask_first([said, "Each of those days that fills it is paid as a full day.", *added])
        return said

    return change("employees", write)


@routes.post("/queue/leave-types")
@allow(Who.HR)
def describe() -> Response:
    name = fields.required(request.form, "name", str)[:100]
    since = fields.required(request.form, "since", iso_date)
    meaning = fields.required(request.form, "meaning", fields.one_of(_MEANINGS))

    def write(entry: Entry) -> str:
        known = leave_types.load(entry.db)
        if known.of(name, since):
            raise Stale
        # Its rows may begin after these days, which would go on waiting without a date.
        dated = {"from": since} if type_key(name) in known.named else {}
        leave_types.save(entry, [{"name": name, **_MEANINGS[meaning]._asdict(), **dated}])
        return f"{name} counts as: {meaning.lower()}."

    return change("leave_types", write)


def _through() -> date | None:
    """At month-end, only the days that are about to be closed matter."""
    return fields.optional(request.args, "to", iso_date)


def _scope(team: Collection[str] | None, is_closed: bool) -> Scope:
    span = waiting.past(viewer().today)
    return Scope(span.within(Span.between(None, _through())), team, viewer().own_ids, is_closed)


def _shown(db: Connection, team: Collection[str] | None, is_closed: bool) -> Shown:
    scope, most = _scope(team, is_closed), min(paging.skipped(_SIZE), _LAST_PAGE * _SIZE)
    page = paging.of(waiting.first(db, scope, most + _SIZE + 1), _SIZE)
    found = items.load(db, current.app(), scope, page.rows)
    if page.number == 1 and not page.has_more:  # All is in view, so the count can be exact.
        requests = sum(
            isinstance(e, Request) or (isinstance(e, Item) and bool(e.request)) for e in found
        )
        days = sum(len(e.days) for e in found if isinstance(e, Item) and not e.request)
        days += sum(each.days for each in found if isinstance(each, Silence | UnknownType))
    else:
        days, requests = waiting.days_waiting(db, scope), waiting.requests_waiting(db, scope)
    has_closed = latest_closed_day(db) is not None
    is_done = has_closed and not (found or is_closed)
    left = is_done and waiting.days_waiting(db, _scope(team, is_closed=True)) > 0
    return Shown(page, found, days, requests, has_closed, left)
