"""The one kind of request: for a correction, for time away, or to give time away back.

It changes nothing until it is approved, and is then a decision or a leave. This has what all
share, and corrections. The rest is in `time_away`.
"""

import re
from datetime import date, time
from typing import NamedTuple

import sqlalchemy as sa
from msgspec.structs import asdict, replace
from sqlalchemy import ColumnElement, Connection

from shared.attendance import days, decisions
from shared.attendance.days import CurrentDays
from shared.attendance.rules import ladder, stated_times
from shared.attendance.rules.day import Day, Decision, arithmetic, finished_at
from shared.attendance.rules.rows import Row, row_of
from shared.core.clock import MINUTE, Instant, Minutes
from shared.core.errors import BadField, BadValue, NotFound, Refusal
from shared.core.settings import AttendanceRules
from shared.core.spans import Span
from shared.core.vocabulary import DecidedStatus, Half, LeaveStatus, RequestState, Status
from shared.db.rows import Values
from shared.db.tables import leaves, requests
from shared.history.entries import Entry
from shared.leave.rules import Booking

KIND = "corrections"  # The history's word, from when there were no others.
LONGEST_TEXT = 500  # So that it fits its column in any script.
MOST_FOR_A_DAY = 20
GRANTED = (LeaveStatus.APPROVED, LeaveStatus.UTILISED)

is_waiting = requests.c.state == RequestState.WAITING
is_correction = requests.c.type.is_(None)
last_day = sa.func.coalesce(requests.c.to, requests.c.date)


_Date = date  # A field has its name.


class Request(NamedTuple):
    employee: str
    date: date
    reason: str = ""
    # Of a correction
    first_in: time | None = None
    last_out: time | None = None
    remote: bool | None = None
    break_minutes: Minutes | None = None
    # Of time away
    type: str | None = None
    to: _Date | None = None
    from_half: Half | None = None
    to_half: Half | None = None
    gives_back: bool = False
    # These come as it is stored, and answered.
    leave: str | None = None
    number: int = 0
    asked_at: Instant = 0
    state: RequestState = RequestState.WAITING
    by: str | None = None
    answer: str | None = None
    answered_at: Instant | None = None
    id: int = 0

    @property
    def span(self) -> Span:
        return Span(self.date, self.to or self.date)

    @property
    def booking(self) -> Booking:
        halves = None, self.from_half, self.to_half
        return Booking(*self.span, self.type or "", LeaveStatus.APPLIED, *halves)

    def decision_on(self, day: Day) -> Decision:
        """A break that is given takes the place of those that were punched."""
        asked = Decision(
            Status.PRESENT, None, self.reason, self.first_in, self.last_out, self.remote
        )
        arrival, departure = stated_times.ends(day, asked)
        if self.break_minutes is None or arrival is None or departure is None:
            return asked
        worked = arithmetic([(arrival, departure)], day.policy, self.break_minutes)
        return replace(asked, worked_minutes=worked.minutes)

    def row_of(self, day: Day, rules: AttendanceRules) -> Row:
        """What a correction would make of its day."""
        return row_of(self.employee, replace(day, decision=self.decision_on(day)), rules)


def waiting(db: Connection, employee: str, id_: int) -> Request:
    """Refuses one that no longer waits, and says what became of it."""
    for found in matching(db, requests.c.employee == employee, requests.c.id == id_):
        if found.state is RequestState.WAITING:
            return found
        who = f" by {found.by}" if found.by and found.state is not RequestState.OVERRULED else ""
        raise Refusal(f"That request was already {found.state}{who}. Nothing was changed.")
    raise NotFound("That request was taken back. Nothing was changed.")


def of(db: Connection, employee: str, span: Span, *where: ColumnElement[bool]) -> list[Request]:
    """Those that touch these days, oldest first."""
    touches = requests.c.date <= span.last, last_day >= span.first
    return matching(db, requests.c.employee == employee, *touches, *where)


def matching(db: Connection, *where: ColumnElement[bool]) -> list[Request]:
    query = sa.select(*requests.c[Request._fields], leaves.c.status).where(*where)
    query = query.outerjoin(leaves, leaves.c.id == requests.c.leave)
    stored = db.execute(query.order_by(*requests.c["employee", "date", "number"])).all()
    found = [(Request._make(row[:-1]), row[-1]) for row in stored]
    approved = [each for each, _ in found if each.state is RequestState.APPROVED]
    keys = [each[:2] for each in approved if each.type is None]
    latest = {(row["employee"], row["date"]): row for row in decisions.standing(db, keys)}
    return [_as_it_stands(each, latest.get(each[:2]), status) for each, status in found]


def _as_it_stands(request: Request, decision: Values | None, status: LeaveStatus | None) -> Request:
    """It is approved for as long as its day is decided as it asked, or its leave stands."""
    if request.type:
        holds = request.gives_back or status in GRANTED
    else:
        asked = {name: getattr(request, name) for name in ("first_in", "last_out", "remote")}
        not_worked = (DecidedStatus.CLEAR, DecidedStatus.ABSENT, DecidedStatus.LEAVE)
        holds = bool(
            decision and decision["status"] not in not_worked and asked.items() <= decision.items()
        )
    is_overruled = request.state is RequestState.APPROVED and not holds
    return request._replace(state=RequestState.OVERRULED) if is_overruled else request


def plain_text(field: str, text: str) -> str:
    """What somebody typed, on one line."""
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
    if len(text) > LONGEST_TEXT:
        raise BadField(field, f"it is over {LONGEST_TEXT} characters long. Shorten it.")
    return text


def add(entry: Entry, wish: Request) -> Request:
    theirs = requests.c.employee == wish.employee, requests.c.date == wish.date
    number = (entry.db.scalar(sa.select(sa.func.max(requests.c.number)).where(*theirs)) or 0) + 1
    if number > MOST_FOR_A_DAY:
        raise Refusal(f"This day has had {MOST_FOR_A_DAY} requests. Speak to your manager.")
    row = wish._replace(number=number, asked_at=entry.app.now)._asdict()
    del row["id"]
    return Request(**entry.append(requests, [row])[0])


def close(
    entry: Entry, request: Request, state: RequestState, answer: str = "", leave: str | None = None
) -> None:
    """One that waits. Unless it is approved, its days stay as they are."""
    by = None if state is RequestState.WITHDRAWN else entry.actor.by
    row, words = request._asdict(), plain_text("answer", answer) or None
    closed = {"state": state, "by": by, "answer": words, "answered_at": entry.app.now}
    entry.write(requests, [(row, row | closed | {"leave": leave or request.leave})])


def approve(entry: Entry, request: Request, known: CurrentDays, answer: str = "") -> CurrentDays:
    """A correction. `known` has the day as its approver saw it. Returns it as it is then."""
    _, day = known.require(request.employee, request.date)
    found = ladder.undecided(day, entry.app.settings.attendance_rules)
    asked = request._asdict() | asdict(request.decision_on(day))
    row = {name: asked[name] for name in decisions.CHOSEN}
    close(entry, request, RequestState.APPROVED, answer)
    return decisions.add(entry, [row | {"status": decisions.worked_status(found.status)}], known)


def ask(entry: Entry, wish: Request) -> Row:
    """For a correction: to count as present, at these times. It replaces one that still waits.

    Returns what the day would become.
    """
    wish = wish._replace(reason=plain_text("reason", wish.reason))
    if not wish.reason:
        raise BadField("reason", "say what happened, so that your manager can decide.")
    replaced = of(entry.db, wish.employee, wish.span, is_waiting, is_correction)
    would_be = _checked_correction(entry, wish)
    if wish not in (each._replace(number=0, asked_at=0, id=0) for each in replaced):
        for each in replaced:
            close(entry, each, RequestState.WITHDRAWN)
        add(entry, wish)
    return would_be


def _checked_correction(entry: Entry, request: Request) -> Row:
    key, now = (request.employee, request.date), entry.app.now
    employee, day = days.load(entry.db, entry.app, [key]).require(*key)
    if request.date > employee.date_at(now):
        raise BadField("date", f"{request.date} has not come yet. Ask when it is over.")
    try:
        decisions.check_times(day, request.first_in, request.last_out)
    except BadValue as error:
        raise error.refusal() from None
    arrival, departure = stated_times.ends(day, request.decision_on(day))
    for field, at in (("first_in", arrival), ("last_out", departure)):
        if at and at > now:
            raise BadField(field, f"{employee.local(at):%H:%M} has not come yet. Ask after it.")
    is_going_on = now < finished_at(employee, day)
    is_whole = arrival and (departure or is_going_on)
    if (request.first_in or request.last_out or day.work) and not is_whole:
        field, what = ("last_out", "left") if arrival else ("first_in", "arrived")
        raise BadField(field, f"the punches do not show when you {what}. Give that time too.")
    if (pause := request.break_minutes) is not None and not (arrival and departure):
        raise BadField("break_minutes", "give the times that it was between.")
    if pause and arrival and departure and pause * MINUTE >= departure - arrival:
        raise BadField("break_minutes", "it is as long as the whole day.")
    rules = entry.app.settings.attendance_rules
    row, asked = row_of(employee.id, day, rules), request.row_of(day, rules)
    if not (row.doubt or is_going_on) and _essence(row) == _essence(asked):
        raise Refusal("The day already counts just so, and this request would change nothing.")
    return asked


def _essence(row: Row) -> tuple[object, ...]:
    times = (at and at // MINUTE for at in (row.first_in, row.last_out))
    counted = row.worked_minutes, row.remote, row.leave_days, row.paid
    return row.status is Status.ABSENT, *counted, *times
