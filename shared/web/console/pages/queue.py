"""The queue: what waits for this manager, or for HR."""

from datetime import date, timedelta
from typing import Any

from flask import Blueprint, request
from sqlalchemy import Connection
from werkzeug import Response

from shared.attendance import suggestions
from shared.attendance.days import Days, fresh, load
from shared.attendance.requests import Request
from shared.attendance.review import queue
from shared.attendance.review.queue import Item, ReviewQueue
from shared.attendance.review.silences import Silence
from shared.core.clock import iso_date
from shared.core.phrases import count, short_date
from shared.core.spans import Span
from shared.core.vocabulary import CountsAs, DecidedStatus, type_key
from shared.db.closed import latest_closed_day
from shared.history.entries import Entry
from shared.leave import leave_types
from shared.leave.rules import LeaveType
from shared.people import policies, teams
from shared.web import current, fields, forms, paging
from shared.web.console.access import Who, allow, viewer
from shared.web.console.pages.overtime import minutes_in_view
from shared.web.console.pages.team import narrowed
from shared.web.console.pages.time_away import for_approver
from shared.web.failures import Stale
from shared.web.rendering import render
from shared.web.saving import ask_first, change

routes = Blueprint("queue", __name__)

_SIZE = 20
_LAST_PAGE = 50
_MOST_NAMED = 3
_FOR_ALL = (DecidedStatus.PRESENT, DecidedStatus.HOLIDAY, DecidedStatus.ABSENT)
_MEANINGS = {
    "Paid leave": LeaveType(1),
    "Half pay": LeaveType(0.5),
    "Unpaid": LeaveType(0),
    "Duty": LeaveType(1, CountsAs.DUTY),
    "Work from home": LeaveType(1, CountsAs.REMOTE),
}


@routes.get("/queue")
@allow(Who.MANAGERS)
def show() -> Response:
    app, theirs = current.app(), _queue()
    healed = fresh(app, theirs.team, viewer().today - timedelta(1), lenient=True)
    asks = app.database.read(policies.load).approve_overtime
    return render(
        "console/days/queue.html",
        **app.database.read(_shown, healed, theirs),
        meanings=_MEANINGS,
        overtime=minutes_in_view(healed) if asks else 0,
        is_closed=theirs.is_closed,
        through=_through(),
        behind=healed.behind,
        most_counted=queue.MOST_COUNTED,
        most_swept=queue.MOST_DECIDED,
    )


def _shown(db: Connection, healed: Days, theirs: ReviewQueue) -> dict[str, Any]:
    most = min(paging.skipped(_SIZE), _LAST_PAGE * _SIZE) + _SIZE + 1
    page = paging.of(queue.first(db, theirs, most), _SIZE)
    found = queue.load(db, healed.app, theirs, page.rows)
    wishes = [each for each in found if isinstance(each, Request)]
    items = [each for each in found if isinstance(each, Item)]
    if page.number == 1 and not page.has_more:  # All is in view, so the count can be exact.
        days = sum(len(each.days) for each in items if not each.request)
        days += sum(each.days for each in found if not isinstance(each, Item | Request))
        counts = days, len(wishes) + sum(bool(each.request) for each in items)
    else:
        counts = queue.counts(db, theirs)
    has_closed = latest_closed_day(db) is not None
    is_done = has_closed and not (found or theirs.is_closed)
    troubled = teams.people(db, sorted(healed.problems)[:_MOST_NAMED]) if healed.problems else []
    return {
        "page": page,
        "items": found,
        "counts": counts,
        "has_closed_days": has_closed,
        "left_in_closed": is_done and any(queue.counts(db, theirs._replace(is_closed=True))),
        "time_away": for_approver(db, healed, wishes) if wishes else {},
        "leave_types": leave_types.to_offer(db) if items else [],
        "troubled": [(each.name, healed.problems[each.id]) for each in troubled],
    }


@routes.post("/queue/silences")
@allow(Who.MANAGERS)
def sweep() -> Response:
    """The viewer's own queue bounds it, whatever the form says."""
    form, theirs = request.form, _queue()
    span = Span(*(fields.required(form, end, iso_date) for end in ("first", "last")))
    shown = fields.required(form, "days", fields.row_id)
    terminal = fields.optional(form, "terminal", str)
    silence = Silence(fields.required(form, "location", str), span, days=shown, terminal=terminal)
    status = fields.required(form, "status", fields.one_of(_FOR_ALL))

    def write(entry: Entry) -> str:
        decided = count(queue.decide_all(entry, theirs, silence, status), "day")
        return f"{decided} at {silence.location}: {status}."

    nothing = "None of those days waits any longer. Nothing changed."
    return change("decisions", write, unchanged=nothing)


@routes.post("/queue/habits/<name:employee>")
@allow(Who.HR)
def schedule(employee: str) -> Response:
    """Schedules the hours of somebody's short days, so that they are short no longer."""
    dates = fields.each_of("date", request.form.getlist("date")[:31], iso_date)
    keys = [(employee, day) for day in dates]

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


def _queue() -> ReviewQueue:
    span = Span(date.min, min(viewer().today - timedelta(1), _through() or date.max))
    team = current.read(narrowed, viewer().team_ids)
    return ReviewQueue(span, team, viewer().own_ids, "closed" in request.args)
