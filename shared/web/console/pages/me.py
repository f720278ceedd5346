"""An employee's own pages: today with its timer, and their requests."""

from datetime import date

from flask import Blueprint, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from shared.attendance import requests, wording
from shared.attendance.explain import Worked
from shared.attendance.requests import Request
from shared.attendance.review import queue
from shared.core.errors import Refusal
from shared.core.spans import ALWAYS, Span
from shared.core.vocabulary import RequestState
from shared.history.entries import Entry
from shared.imports.values import whole_number
from shared.people.teams import Person
from shared.swipe_out import timers
from shared.swipe_out.timer_day import TimerDay
from shared.swipe_out.timers import Link, Press
from shared.web import current, forms, paging
from shared.web.console.access import Who, allow, viewer
from shared.web.console.pages.month import own_days
from shared.web.fields import one_of, optional, required, time_of_day
from shared.web.rendering import render
from shared.web.saving import ask_first, change, go

routes = Blueprint("me", __name__)

_DAYS_BACK, _DAYS_AHEAD = 45, 7
_WORDS = {
    Press.START: ("Your timer is running.", "Your timer was already running."),
    Press.PAUSE: ("Your timer is paused.", "Your timer was not running."),
    Press.STOP: ("Your timer is stopped.", "Your timer was not running."),
}


@routes.get("/me")
@allow(Who.EMPLOYEES)
def today() -> Response:
    app, who = current.app(), _me().id
    around = Span.around(viewer().today, _DAYS_BACK, _DAYS_AHEAD + 1)
    try:
        days = own_days(app, who, around)
    except Refusal as error:  # This is where they land, so it must still have the menu.
        return render("console/me/broken.html", cause=str(error))

    def read_timer(db: Connection) -> tuple[TimerDay | None, bool]:
        found = timers.day_around(db, app, days.employee, app.now)
        return found, found is not None and timers.is_paused(db, found)

    timer, is_paused = app.database.read(read_timer)
    # Today's work or, while a night goes on, yesterday's.
    begun = [
        day for day in days.rows.keys() & {*days.unfinished, days.today} if days.days[day].work
    ]
    latest = Worked.of(app, days.known, (who, max(begun)), None) if begun else None
    return render(
        "console/me/today.html",
        days=days,
        ahead=list(Span.around(days.today, -1, _DAYS_AHEAD).dates()),
        timer=timer,
        is_paused=is_paused,
        is_overdue=timer and timer.minutes > app.settings.reminder_minutes,
        timer_page=timer and Link.to(days.employee, timer.last.started).address(app),
        latest=latest and app.database.read(queue.item_of, latest),
    )


@routes.post("/me/timer")
@allow(Who.EMPLOYEES)
def timer() -> Response:
    button, who = required(request.form, "press", one_of(Press)), _me().id
    done, already = _WORDS[button]
    return change(
        button, lambda entry: timers.press(entry, who, button), done, unchanged=already, swipe=True
    )


@routes.get("/me/month")
@allow(Who.EMPLOYEES)
def month() -> Response:
    app, who = current.app(), _me().id
    employee = app.database.read(timers.employee_near, who, app.now)
    return go(url_for("month.show", employee=who, month=employee.date_at(app.now)))


@routes.get("/me/requests", endpoint="requests")
@allow(Who.EMPLOYEES)
def my_requests() -> Response:
    every = current.read(requests.of, _me().id, ALWAYS)
    newest_first = sorted(
        every, key=lambda each: (each.asked_at, each.date, each.number), reverse=True
    )
    return render("console/me/requests.html", page=paging.of(newest_first))


@routes.post("/me/days/<date:day>/ask")
@allow(Who.EMPLOYEES)
def ask(day: date) -> Response:
    form, who = request.form, _me().id
    first_in, last_out = (optional(form, name, time_of_day) for name in ("first_in", "last_out"))
    pause, remote = optional(form, "break_minutes", whole_number(1440)), bool(form.get("remote"))
    wish = Request(who, day, form.get("reason", ""), first_in, last_out, remote or None, pause)

    def write(entry: Entry) -> str:
        forms.expect(requests.of(entry.db, who, wish.span, requests.is_correction))
        would_be = wording.counts_as(requests.ask(entry, wish))
        if form.get("preview"):
            ask_first([f"If your request is approved, the day counts as {would_be}."])
        return "Your request is sent. Its answer will be under Requests."

    already = "You have already asked for that, and it still waits."
    return change(requests.KIND, write, unchanged=already)


@routes.post("/me/requests/<id:asked>/withdraw")
@allow(Who.EMPLOYEES)
def withdraw(asked: int) -> Response:
    def write(entry: Entry) -> str:
        requests.close(entry, requests.waiting(entry.db, _me().id, asked), RequestState.WITHDRAWN)
        return "Your request is withdrawn."

    return change(requests.KIND, write)


def _me() -> Person:
    person = viewer().employee
    assert person, "these pages admit only employees"
    return person
