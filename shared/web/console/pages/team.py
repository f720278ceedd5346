"""Who is in today, and the team's month."""

from collections.abc import Collection
from datetime import date

from flask import Blueprint, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from shared.attendance import balances, days, who_is_in
from shared.core.spans import Span
from shared.people import teams
from shared.web import current, paging
from shared.web.console.access import Who, allow, viewer
from shared.web.rendering import render

Team = Collection[str] | None  # None is everybody
_LONGEST_SEARCH = 100


def narrowed(db: Connection, team: Team) -> Team:
    return [each.id for each in teams.search(db, sought(), team)] if sought() else team


def page_of(db: Connection, team: Team, span: Span, size: int) -> paging.Page[tuple[str, str]]:
    """The ids and names of those employed in the span, by name."""
    found = teams.search(db, sought(), team, span, paging.skipped(size), size + 1)
    return paging.fetched([(each.id, each.name) for each in found], size)


def sought() -> str:
    return request.args.get("q", "").strip()[:_LONGEST_SEARCH]


routes = Blueprint("team", __name__)

_TODAY_SIZE, _MONTH_SIZE = 300, 50


@routes.get("/team")
@allow(Who.MANAGERS)
def today() -> Response:
    app, day = current.app(), viewer().today
    around = Span(day, day).padded(1, 1)  # It is another date in some zones.
    page = app.database.read(page_of, viewer().team_ids, around, _TODAY_SIZE)
    groups, problems = app.database.read(who_is_in.of, app, [who for who, _ in page.rows])
    return render(
        "console/days/today.html",
        page=page,
        groups=groups,
        shifts=who_is_in.by_shift(groups),
        troubled=[(name, problems[who]) for who, name in page.rows if who in problems],
        Where=who_is_in.Where,
    )


@routes.get("/team/months")
@routes.get("/team/months/<month:month>")
@allow(Who.MANAGERS)
def month(month: Span | None = None) -> Response:
    app, span = current.app(), month or Span.month(f"{viewer().today:%Y-%m}")
    page = app.database.read(page_of, viewer().team_ids, span, _MONTH_SIZE)
    ids = [who for who, _ in page.rows]
    fresh = days.fresh(app, ids, span.last, lenient=True)
    rows, corrected = app.database.read(fresh.shown, span.of_each(ids))
    return render(
        "console/days/month.html",
        month=span,
        page=page,
        rows=rows,
        corrected=corrected,
        planned=app.database.read(balances.coming, ids, span.within(Span.after(viewer().today))),
        behind=fresh.behind,
        troubled=[(name, fresh.problems[who]) for who, name in page.rows if who in fresh.problems],
        days_of=_days_of,
    )


def _days_of(employee: str) -> str:
    """What the address of each of their days begins with. A month has too many to build each."""
    return url_for("day.show", employee=employee, day=date.max).removesuffix(str(date.max))
