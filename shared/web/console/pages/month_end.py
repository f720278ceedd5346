"""Month end: what still waits, the figures, closing, and reopening."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from shared.attendance.rules import figures
from shared.core.clock import DAY, iso_date, utc_midnight
from shared.core.errors import Refusal
from shared.core.phrases import count, plain_date
from shared.core.spans import Span
from shared.db.closed import latest_closed_day
from shared.history import own_changes
from shared.history.entries import Done
from shared.pay import closing, layouts, month_end, reopening
from shared.pay.closing import Outcome
from shared.people import teams
from shared.web import current, forms, paging, saving
from shared.web.console.access import Who, allow, viewer
from shared.web.fields import optional, required
from shared.web.rendering import render

routes = Blueprint("month_end", __name__)

_SIZE = 25


@routes.get("/month-end")
@allow(Who.HR)
def show() -> Response:
    group = optional(request.args, "group", str)
    through = optional(request.args, "through", iso_date)
    standing = month_end.standing(current.app(), group, through)
    page = paging.of(standing.people if standing else [], _SIZE)
    lines = standing.lines(page.rows) if standing else []
    given = figures.total(line.pay for line in lines)
    since = 0 if not standing or standing.is_first else utc_midnight(standing.period.first) - DAY
    return render(
        "console/month_end.html",
        standing=standing,
        page=page,
        lines=lines,
        layouts=sorted(current.read(layouts.names).names),
        has_overtime="pending_overtime_minutes" in given,
        own=current.read(own_changes.made_alone, since),
        shown={name: words for name, words in figures.FIGURES.items() if name in given},
        is_minutes=figures.is_minutes,
        described=figures.described,
    )


@routes.post("/month-end/close")
@allow(Who.HR)
def close() -> Response:
    app, actor, form = current.app(), viewer().actor, request.form
    through, group = required(form, "through", iso_date), optional(form, "group", str)

    def check(planned: list[Outcome]) -> None:
        if sum(each.pending for each in planned) > form.get("pending", 0, int):
            raise Refusal("More days wait than the page showed, so nothing was closed. Look again.")
        told = (each for one in planned for each in (*one.missing_punches, *one.unpaid_work))
        if uncounted := dict.fromkeys(told):
            saving.ask_first([*uncounted, "Any punches that count later become arrears."])

    return _say(closing.close(app, actor, Span.around(through), group=group, check=check), group)


@routes.post("/month-end/close-one")
@allow(Who.HR)
def close_one() -> Response:
    app, actor, form = current.app(), viewer().actor, request.form
    last, who = required(form, "last", iso_date), required(form, "employee", str.strip)
    name = next((each.name for each in app.database.read(teams.people, [who])), who)

    def check(planned: list[Outcome]) -> None:
        for each in (each for each in planned if each.plan.people):
            waiting = f", with {count(each.pending, 'day')} pending" if each.pending else ""
            said = f"This closes the days of {name} through {plain_date(last)}{waiting}."
            saving.ask_first([said, *each.missing_punches, *each.unpaid_work])

    done = closing.close(app, actor, Span.around(last), employee=who, check=check)
    return _say(done, done.result[0].plan.group.name)


def _say(done: Done[list[Outcome]], group: str | None) -> Response:
    app, through = current.app(), done.result[0].plan.through
    here = url_for(".show", group=group)
    if not done.id:
        return saving.say(f"Days are closed through {plain_date(through)} already.", to=here)
    pending = sum(each.pending for each in done.result)
    frozen = f", with {count(pending, 'day')} pending" if pending else ""
    said = f"Closed through {plain_date(through)}{frozen}."
    if differ := [who for each in done.result for who in each.unlike_export]:
        names = ", ".join(each.name for each in app.database.read(teams.people, differ[:5]))
        more = f" and {len(differ) - 5:,} more" if differ[5:] else ""
        said += f" Payroll was given other figures for {names}{more}, so download it again."
    return saving.say(said, done.id, to=here)


@routes.post("/month-end/reopen")
@allow(Who.HR)
def reopen() -> Response:
    app, actor = current.app(), viewer().actor
    since, group = required(request.form, "since", iso_date), optional(request.form, "group", str)
    forms.expect(app.database.read(latest_closed_day))
    done = saving.if_unpaid(
        lambda unpaid: reopening.reopen(app, actor, Span(since, since), group=group, unpaid=unpaid)
    )
    said = "Days are open again from {}." if done.result else "Nothing is closed from {} on."
    return saving.say(said.format(plain_date(since)), done.id, to=url_for(".show", group=group))
