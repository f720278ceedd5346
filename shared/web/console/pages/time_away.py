"""Time away: one person's balances, and asking for it, answering, and giving it back."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from flask import Blueprint, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from shared.attendance import balances, days, requests, time_away, wording
from shared.attendance.balances import LeaveBook
from shared.attendance.days import Days
from shared.attendance.requests import Request
from shared.attendance.time_away import Quote
from shared.core.clock import iso_date
from shared.core.errors import NotFound, Refusal
from shared.core.spans import ALWAYS, Span
from shared.core.vocabulary import Half, type_key
from shared.history.entries import Entry
from shared.leave import balance
from shared.leave.rules import Booking
from shared.people import teams
from shared.web import current, forms
from shared.web.console.access import Who, allow, viewer
from shared.web.failures import page_voice
from shared.web.fields import one_of, optional, required
from shared.web.rendering import render
from shared.web.saving import change, go

routes = Blueprint("time_away", __name__)

_THEIRS = "/people/<name:employee>/time-away"
_RECENT_DAYS = 45
_PARTS = {
    "whole": ("Whole days", None, None),
    "until": ("Until midday", None, Half.FIRST),
    "from": ("From midday", Half.SECOND, None),
    "both": ("From midday, until a later midday", Half.SECOND, Half.FIRST),
}


class Asked(NamedTuple):
    """A request as its approver sees it."""

    quote: Quote
    worked: list[date]
    month: Span
    others: list[tuple[str, list[Booking]]]  # by name, colleagues who are away in it, or ask to be


def for_approver(db: Connection, fresh: Days, wishes: Sequence[Request]) -> dict[int, Asked]:
    ids, dates = {each.employee for each in wishes}, [d for each in wishes for d in each.span]
    books, team = balances.load(db, fresh, ids, dates), teams.colleagues(db, ids)
    months = Span(Span.month_of(min(dates)).first, Span.month_of(max(dates)).last)
    booked, found = balances.booked(db, [each.id for each in team], months), {}
    quotes = [Quote.of(books[each.employee], each) for each in wishes if each.employee in books]
    worked = time_away.worked(db, fresh, quotes)
    for quote in quotes:
        wish, book, month = quote.request, quote.book, Span.month_of(quote.request.date)
        others = [
            (each.name, theirs)
            for each in team
            if each.manager == book.employee.manager and each.id != wish.employee
            if (theirs := [b for b in booked[each.id] if _is_in(month, b)])
        ]
        others.sort(key=lambda each: not any(_is_in(wish.span, b) for b in each[1]))
        found[wish.id] = Asked(quote, worked[wish.id], month, others)
    return found


def _is_in(span: Span, booking: Booking) -> bool:
    return not booking.hours and span.within(booking.span).length > 0


@routes.get("/me/time-away")
@allow(Who.EMPLOYEES)
def own() -> Response:
    return go(url_for(".show", employee=min(viewer().own_ids)))


@routes.get(_THEIRS)
@allow(Who.SIGNED_IN)
def show(employee: str) -> Response:
    read, today, book = current.read, viewer().today, _book(employee)
    since = Span.around(today, _RECENT_DAYS).first
    return _render(
        "show",
        book,
        accounts=[(each, balance.on(each, today)) for each in book.accounts.values()],
        booking=Booking.of,
        granted=read(time_away.granted, employee, since),
        waiting=read(requests.of, employee, ALWAYS, requests.is_waiting, ~requests.is_correction),
    )


@routes.get(f"{_THEIRS}/balance")
@allow(Who.SIGNED_IN)
def account(employee: str) -> Response:
    today, book = viewer().today, _book(employee)
    if not (found := book.accounts.get(type_key(request.args.get("type", "")))):
        raise NotFound(f"{book.employee.name} has no such balance.")
    # As far as what is booked, or what is about to expire.
    lines = balance.replay(found, max([Span.around(today, after=92).last, *found.leave]))
    return _render("account", book, account=found, now=balance.on(found, today), lines=lines)


@routes.get(f"{_THEIRS}/new")
@allow(Who.SIGNED_IN)
def new(employee: str) -> Response:
    """With a type and dates in its query, it shows what they would take."""
    book = quote = cause = None
    fresh = _fresh(employee)
    try:
        if "type" in request.args:
            wish = _wish(employee, request.args)
            book = current.read(balances.of, fresh, employee, wish.span)
            quote = time_away.quote(book, wish)
    except Refusal as error:
        cause = error.problems[0].worded(page_voice)
    book = book or current.read(balances.of, fresh, employee)
    return _render(
        "new",
        book,
        types=time_away.offered(book),
        left={
            each.type: balance.on(each, viewer().today).balance for each in book.accounts.values()
        },
        parts=[(name, words) for name, (words, *_) in _PARTS.items()],
        quote=quote,
        worked=quote and current.read(time_away.worked, fresh, [quote])[0],
        cause=cause,
    )


@routes.post(f"{_THEIRS}/new")
@allow(Who.SIGNED_IN)
def ask(employee: str) -> Response:
    wish = _wish(employee, request.args)._replace(reason=request.form.get("reason", ""))

    def write(entry: Entry) -> str:
        quote, asked = time_away.ask(entry, wish)
        forms.expect((quote.days, quote.covered))
        return _sent(entry, asked, "Recorded")

    return change(requests.KIND, write, to=url_for(".show", employee=employee))


@routes.post(f"{_THEIRS}/give-back")
@allow(Who.SIGNED_IN)
def give_back(employee: str) -> Response:
    leave, since = required(request.form, "leave", str), optional(request.form, "since", iso_date)

    def write(entry: Entry) -> str:
        was, asked = time_away.give_back(entry, employee, leave, since)
        forms.expect(was)
        return _sent(entry, asked, "Done") if asked else "It is given back."

    return change(requests.KIND, write)


def _sent(entry: Entry, asked: Sequence[Request], done: str) -> str:
    """What somebody enters for another needs no approval but their own."""
    said = ", and ".join(map(wording.asked, asked))
    if not viewer().decides_for(asked[0].employee):
        return f"Your request is sent: {said}."
    for each in asked:
        time_away.grant(entry, each)
    return f"{done}: {said}."


def _wish(employee: str, given: Mapping[str, str]) -> Request:
    first, type_ = required(given, "date", iso_date), required(given, "type", str)
    last = optional(given, "to", iso_date) or first
    _, begins, ends = _PARTS[optional(given, "part", one_of(_PARTS)) or "whole"]
    return Request(employee, first, type=type_, to=last, from_half=begins, to_half=ends)


def _fresh(employee: str) -> Days:
    return days.fresh(current.app(), [employee], lenient=True)


def _book(employee: str) -> LeaveBook:
    return current.read(balances.of, _fresh(employee), employee)


def _render(page: str, book: LeaveBook, **more: object) -> Response:
    is_own = book.employee.id in viewer().own_ids
    section = "time_away.own" if is_own else "team.month"
    more |= {"person": book.employee, "is_own": is_own, "section": section}
    return render(f"console/time_away/{page}.html", **more)
