"""One day of one person: why it is as it is, and deciding it."""

from collections.abc import Mapping
from datetime import date

from flask import Blueprint, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from shared.attendance import (
    days,
    decisions,
    explain,
    nudges,
    overtime,
    requests,
    time_away,
    wording,
)
from shared.attendance.days import CurrentDays
from shared.attendance.explain import Worked
from shared.attendance.review import queue
from shared.attendance.review.answers import Answer
from shared.attendance.review.queue import Item
from shared.attendance.rules import stated_times
from shared.attendance.rules.rows import Row
from shared.core.clock import MINUTE, iso_date
from shared.core.errors import BadField
from shared.core.phrases import short_date
from shared.core.spans import Span
from shared.core.vocabulary import DecidedStatus, RequestState
from shared.history.entries import Entry
from shared.leave import leave_types
from shared.pay import explanation
from shared.people import teams
from shared.web import current, fields, forms
from shared.web.console.access import Who, allow
from shared.web.figures import Mark, Stretch, TimeBar
from shared.web.rendering import render
from shared.web.saving import change

routes = Blueprint("day", __name__)

_MOST_DAYS, _LONGEST_TYPE = 31, 100


@routes.app_template_global()
def timeline(item: Item) -> TimeBar:
    day, row = item.last.day, item.if_approved or item.last.row
    marks = [Mark(each.punch.at, each.taken_as or "ignored") for each in item.reading.punches]
    punched = {mark.at // MINUTE for mark in marks}
    suggested = item.guess.ends
    arrival, departure = row.first_in or suggested[0], row.last_out or suggested[1]
    stated = (at for at in (arrival, departure) if at and at // MINUTE not in punched)
    marks += [Mark(at, "suggested") for at in stated]
    worked = stated_times.periods_between(day, arrival, departure)
    worked = worked or (day.work.periods if day.work else [])
    is_sure = not (row.doubt or item.request)
    return TimeBar(
        day.terms.location.zone,
        _shift(item, row),
        sorted(marks),
        worked if is_sure else (),
        () if is_sure else worked,
    )


def _shift(item: Item, row: Row) -> Stretch | None:
    day = item.last.day
    run = day.terms.location.run(row.shift, day.date) if row.shift else day.schedule.run
    return (run.start, run.end) if run else None


@routes.get("/people/<name:employee>/days/<date:day>")
@allow(Who.SIGNED_IN)
def show(employee: str, day: date) -> Response:
    account, sections = explanation.of(current.app(), employee, day)
    corrections = [each for each in account.requests if not each.type]
    waiting = [each for each in corrections if each.state is RequestState.WAITING]
    person, app = account.worked.employee, current.app()
    before, after = (
        other if person.is_employed_on(other) and other >= app.settings.epoch else None
        for other in Span.around(day, 1, 1)
    )
    return render(
        "console/days/day.html",
        account=account,
        sections=sections,
        corrections=corrections,
        item=app.database.read(queue.item_of, account.worked, waiting[-1] if waiting else None),
        leave_types=app.database.read(leave_types.to_offer),
        extra=app.database.read(_extra, account.worked, account.around),
        is_future=day > person.date_at(app.now),
        before=before,
        after=after,
        then=_then(),
    )


def _extra(db: Connection, worked: Worked, around: CurrentDays) -> int:
    key, asks = (worked.employee.id, worked.day.date), worked.day.policy.approve_overtime
    return overtime.done_on(db, current.app(), {key: worked.day}, around)[key] if asks else 0


@routes.post("/people/<name:employee>/decisions")
@allow(Who.DECIDERS)
def decide(employee: str) -> Response:
    """One answer for one day, or for several."""
    answer = _answer(request.form)
    dates = sorted(set(fields.each_of("day", request.form.getlist("day"), iso_date)))
    if not 0 < len(dates) <= _MOST_DAYS:
        raise BadField("day", "the form is damaged. Load the page again.")

    def write(entry: Entry) -> str:
        known, every = _as_shown(entry, employee, dates)
        type_ = _leave_type(every[0]) if answer.status is DecidedStatus.LEAVE else None
        if type_:
            time_away.note_if_overdrawn(entry, type_, [each.row for each in every])
        chosen = [answer.decision(each) | {"leave_type": type_} for each in every]
        return _result(entry, decisions.add(entry, chosen, known), employee, dates)

    return change("decisions", write, to=_then())


@routes.post("/people/<name:employee>/requests/<id:asked>")
@allow(Who.DECIDERS)
def answer(employee: str, asked: int) -> Response:
    """To a request of any kind."""
    approves = fields.required(request.form, "approves", fields.flag)
    words, verdict = request.form.get("answer", ""), "Approved" if approves else "Rejected"

    def write(entry: Entry) -> str:
        found = requests.waiting(entry.db, employee, asked)
        if not approves:
            requests.close(entry, found, RequestState.REJECTED, words)
        if found.type and approves:
            quote = time_away.approve(entry, found, words)
            forms.expect(quote.days)
            said = f"{quote.book.employee.name}: {wording.asked(found)}."
        elif found.type:
            said = f"{teams.people(entry.db, [employee])[0].name}: {wording.asked(found)}."
        else:
            known, _ = _as_shown(entry, employee, [found.date])
            known = requests.approve(entry, found, known, words) if approves else known
            said = _result(entry, known, employee, [found.date])
        nudges.answered(entry, found)
        return f"{verdict}. {said}"

    return change(requests.KIND, write, to=_then())


def _leave_type(worked: Worked) -> str:
    """None is needed where the day has leave already."""
    type_ = requests.plain_text("leave_type", request.form.get("leave_type", ""))
    if len(type_) > _LONGEST_TYPE or not (type_ or worked.row.leave_days or worked.day.leave.days):
        raise BadField("leave_type", "choose the type of leave.")
    return type_


def _as_shown(entry: Entry, employee: str, dates: list[date]) -> tuple[CurrentDays, list[Worked]]:
    """An answer covers only what its page showed, so a punch that has come since refuses it."""
    known = days.load(entry.db, entry.app, overtime.with_weeks((employee, day) for day in dates))
    every = [Worked.of(entry.app, known, (employee, day), None) for day in dates]
    forms.expect([each.seen for each in every], _result(entry, known, employee, dates))
    return known, every


def _then() -> str | None:
    """The place in the queue from which the day was opened."""
    wanted = request.values.get("then")
    return forms.within(url_for("queue.show"), wanted) if wanted else None


def _result(entry: Entry, known: CurrentDays, employee: str, dates: list[date]) -> str:
    """What the days count as, which the rules may have made other than was chosen."""
    every = [Worked.of(entry.app, known, (employee, day), None) for day in dates]
    shown = next((each for each in every if each.row.doubt), every[-1])
    when = " to ".join(dict.fromkeys(short_date(day) for day in (dates[0], dates[-1])))
    said = f"{shown.employee.name}, {when}: {wording.counts_as(shown.row)}."
    waits = f" It waits for a decision. {explain.why_pending(shown)}"
    return said + waits if shown.row.doubt else said


def _answer(sent: Mapping[str, str]) -> Answer:
    status = fields.required(sent, "status", fields.one_of(DecidedStatus))
    form = {name: value for name, value in sent.items() if name not in _left_over(status)}
    reason = requests.plain_text("reason", form.get("reason", "")) or None
    if status is DecidedStatus.CLEAR:
        return Answer("", status, reason=reason)
    excused = fields.optional(form, "excused", fields.flag)
    return Answer(
        "",
        status,
        first_in=fields.optional(form, "first_in", fields.time_of_day),
        last_out=fields.optional(form, "last_out", fields.time_of_day),
        worked_minutes=fields.optional(form, "hours", fields.length_of_day),
        paid=fields.optional(form, "paid", _part),
        remote=fields.optional(form, "remote", fields.flag),
        excused=excused or (False if forms.edited(["excused"]) else None),  # None keeps an excuse.
        reason=reason,
        as_scheduled=fields.optional(form, "as_scheduled", fields.flag),
    )


def _left_over(status: DecidedStatus) -> set[str]:
    """The fields that only repeat an earlier decision, and went with something that was changed."""
    times, of_work = {"first_in", "last_out"}, {"hours", "remote", "excused"}
    left_over = {"hours"} if forms.edited(times) else set()
    if forms.edited(["status"]):
        left_over |= {"paid", "reason"}
        if status in (DecidedStatus.ABSENT, DecidedStatus.LEAVE):
            left_over |= times | of_work
    return left_over - forms.edited(left_over).keys()


def _part(text: str) -> float:
    return float(fields.one_of(("1", "0.5", "0"))(text))
