"""The review queue: requests first, then the days that wait, newest first.

Days with one cause are one matter. `first` finds matters in the stored days, and `load` checks a
page of them against the inputs, which may have moved on.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import chain, groupby, takewhile
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, Subquery

from shared.app import App
from shared.attendance import days, decisions, explain, suggestions
from shared.attendance.days import DayKey
from shared.attendance.explain import Worked
from shared.attendance.healing.inputs import as_table, listed
from shared.attendance.requests import Request, is_waiting
from shared.attendance.review import answers, silences
from shared.attendance.review.answers import Answer, GuessedEnds, Settled
from shared.attendance.review.silences import Silence, WaitingDay
from shared.attendance.rules import reading
from shared.attendance.rules.rows import Row
from shared.core.errors import Refusal, TooLarge
from shared.core.lists import grouped
from shared.core.spans import Span, extent, merged
from shared.core.vocabulary import DecidedStatus, Doubt
from shared.db import rows
from shared.db.json_tables import among
from shared.db.tables import attendance, leaves, requests
from shared.history.entries import Entry
from shared.leave import leave_types
from shared.leave.rules import COUNTED, NO_TYPES

# One absence, or one application for leave, can last for days.
_LASTING = (Doubt.NO_PUNCHES, Doubt.LEAVE_APPLIED, Doubt.LEAVE_OVERLAP)
_LEAST_FOR_A_HABIT, _HABIT_DAYS = 4, 30  # So many short days within so many are a habit.
MOST_COUNTED = 1000
# More than this is not a broken terminal, but a log that was never loaded.
MOST_DECIDED = 5000


class ReviewQueue(NamedTuple):
    """Whose days it holds, and which."""

    span: Span
    team: Collection[str] | None = None  # None is everybody
    own: Collection[str] = ()  # the decider's ids
    is_closed: bool = False  # It holds closed days, in place of open ones and requests.

    def _includes(self, employee: Any) -> ColumnElement[bool]:
        theirs = sa.true() if self.team is None else among(employee, self.team)
        return theirs & employee.not_in(self.own) if self.own else theirs

    def days(self) -> Subquery:
        """Each is a `WaitingDay`."""
        every = days.waiting(self.span, closed=self.is_closed)
        return sa.select(every).where(self._includes(every.c.employee)).subquery()

    def requests(self) -> sa.Select[Any]:
        theirs = sa.false() if self.is_closed else self._includes(requests.c.employee)
        return sa.select(*requests.c[Request._fields]).where(is_waiting, theirs)


class UnknownType(NamedTuple):
    """A type of leave for which days wait until HR says what it is."""

    name: str
    since: date
    days: int
    people: int


# That list is one person's day, or several: in a row with one doubt, or all short.
Matter = list[DayKey] | Request | Silence | UnknownType


def counts(db: Connection, queue: ReviewQueue) -> tuple[int, int]:
    """Of its days and its requests. Counting stops just past `MOST_COUNTED`."""
    some = (each.limit(MOST_COUNTED + 1) for each in (queue.days().select(), queue.requests()))
    each = (sa.select(sa.func.count()).select_from(one.subquery()) for one in some)
    waiting, asked = db.execute(sa.select(*(one.scalar_subquery() for one in each))).one()
    return waiting, asked


def first(db: Connection, queue: ReviewQueue, most: int) -> list[Matter]:
    oldest = queue.requests().order_by(requests.c.asked_at, requests.c.id).limit(most)
    stored, types = rows.together(db, oldest, _leave_that_waits(queue))
    asked = sorted(map(Request._make, stored), key=lambda each: (each.asked_at, each.id))
    known = leave_types.load(db) if types else NO_TYPES
    unknown = [UnknownType(*each) for each in sorted(types) if known.of(*each[:2]) is None]
    found: list[Matter] = [*asked, *unknown]
    taken = {(e.employee, day) for e in asked if not e.gives_back for day in e.span.dates()}
    quiet: list[Silence] = []

    def is_free(day: WaitingDay) -> bool:
        return day[:2] not in taken and not any(each.covers(day) for each in quiet)

    for batch in _newest(db, queue, quiet, 2 * most):
        earlier = _leading_up_to(db, queue, batch)
        quiet += silences.around(db, chain(batch, *earlier), queue.span, queue.days(), quiet)
        for day, before in zip(batch, earlier, strict=True):
            found += [each for each in quiet if each.covers(day) and each not in found]
            if run := [each[:2] for each in takewhile(is_free, [day, *before])]:
                taken.update(run)
                found.append(run[::-1])
        found += [each for each in quiet if each not in found]
        if len(found) >= most:
            break
    return found[:most]


def _leave_that_waits(queue: ReviewQueue) -> rows.Query:
    waiting, leave = queue.days(), leaves.c
    who, day = waiting.c.employee, waiting.c.date
    return (
        sa.select(leave.type, sa.func.min(day), sa.func.count(), sa.func.count(who.distinct()))
        .join_from(waiting, leaves, leave.employee == who)
        .where(waiting.c.doubt == Doubt.LEAVE_TYPE, day.between(leave["from"], leave["to"]))
        .where(leave.status.in_(COUNTED), leave.hours.is_(None))
        .group_by(leave.type)
    )


def _newest(
    db: Connection, queue: ReviewQueue, quiet: Sequence[Silence], size: int
) -> Iterator[list[WaitingDay]]:
    """Batch after batch, each without the silences that have been found by then."""
    waiting, older = queue.days(), list[ColumnElement[bool]]()
    who, day = waiting.c.employee, waiting.c.date
    query = waiting.select().where(waiting.c.doubt != Doubt.LEAVE_TYPE).order_by(day.desc(), who)
    while True:
        rest = query.where(*older, *(~each.among(waiting) for each in quiet)).limit(size)
        yield (batch := list(map(WaitingDay._make, db.execute(rest))))
        if len(batch) < size:
            return
        last = batch[-1]
        older = [day <= last.date, (day < last.date) | (who > last.employee)]


def _leading_up_to(
    db: Connection, queue: ReviewQueue, batch: Sequence[WaitingDay]
) -> list[list[WaitingDay]]:
    """For each day, the earlier ones that are one matter with it, latest first."""
    reach = {day: day.date.day - 1 for day in batch if day.doubt in _LASTING}
    reach |= {day: _HABIT_DAYS for day in batch if day.doubt is Doubt.SHORT}
    if not reach:
        return [[] for _ in batch]
    near = grouped((day.employee, Span.around(day.date, back)) for day, back in reach.items())
    spans = {who: merged(each) for who, each in near.items()}
    wanted, waiting, row = as_table(listed(spans)["days"]), queue.days(), attendance.c
    same_day = waiting.c.employee == row.employee, waiting.c.date == row.date
    working_days = (
        sa.select(wanted.c.employee, row.date, row.location)
        .add_columns(sa.select(waiting.c.doubt).where(*same_day).scalar_subquery())
        .join_from(wanted, attendance, row.employee == wanted.c.employee)
        .where(row.date.between(*extent(spans)), row.rest_day == sa.false())
        .where(row.date.between(wanted.c.first_day, wanted.c.last_day))
        .order_by(row.date.desc())
    )
    theirs = grouped((each[0], WaitingDay._make(each)) for each in db.execute(working_days))

    def alike(day: WaitingDay) -> list[WaitingDay]:
        before = [e for e in theirs[day.employee] if 0 < (day.date - e.date).days <= reach[day]]
        if day.doubt is not Doubt.SHORT:
            return list(takewhile(lambda other: other.doubt is day.doubt, before))
        short = [other for other in before if other.doubt is Doubt.SHORT]
        return short if len(short) + 1 >= _LEAST_FOR_A_HABIT else []

    return [alike(day) if day in reach else [] for day in batch]


class Item(NamedTuple):
    """Days as their decider sees them."""

    days: list[Worked]  # one, or several that one answer suits
    reading: reading.PunchAccount  # of the last
    answers: list[Answer]
    guess: GuessedEnds
    request: Request | None = None  # for a correction

    @classmethod
    def of(
        cls, days: list[Worked], settled: Sequence[Settled], request: Request | None = None
    ) -> "Item":
        last = days[-1]
        read = last.reading() if last.day.work else reading.PunchAccount(None, [], [])
        if request or not (last.is_finished or last.day.decision):
            return cls(days, read, [], GuessedEnds(), request)
        guess = answers.guessed(last, settled)
        return cls(days, read, answers.to(last, read, guess), guess)

    @property
    def last(self) -> Worked:
        return self.days[-1]

    @property
    def is_habit(self) -> bool:
        """Of short days."""
        return len(self.days) > 1 and self.last.row.doubt is Doubt.SHORT

    @property
    def shift_to_offer(self) -> suggestions.Suggestion | None:
        found = [each.day for each in self.days]
        return suggestions.for_short_days(found, self.last.rules) if self.is_habit else None

    @property
    def if_approved(self) -> Row | None:
        """What the request would make of the day."""
        return self.request and self.request.row_of(self.last.day, self.last.rules)


def item_of(db: Connection, worked: Worked, request: Request | None = None) -> Item:
    return Item.of([worked], answers.settled_around(db, [worked])[worked.employee.id], request)


Card = Item | Request | Silence | UnknownType  # That request is for time away.


def load(db: Connection, app: App, queue: ReviewQueue, matters: Sequence[Matter]) -> list[Card]:
    keys = [key for each in matters if isinstance(each, list) for key in each]
    keys += (each[:2] for each in matters if isinstance(each, Request) and not each.type)
    known = explain.worked(db, app, keys)
    settled, found = answers.settled_around(db, known.values()), list[Card]()
    for matter in matters:
        if isinstance(matter, list):
            every = (known[key] for key in matter if key in known)
            # New rules pay no closed day, so one that they no longer doubt still needs a decision.
            due = [e for e in every if e.is_finished and (queue.is_closed or e.row.doubt)]
            for alike in _by_cause(due):
                item = Item.of(alike, settled[matter[0][0]])
                found.append(item._replace(answers=item.answers or [answers.confirm(item.last)]))
        elif not isinstance(matter, Request) or matter.type:
            found.append(matter)
        elif worked := known.get(matter[:2]):
            found.append(Item.of([worked], (), matter))
    return found


def _by_cause(due: Sequence[Worked]) -> Iterator[list[Worked]]:
    """Outside a habit, a day with punches has hours of its own, so it is an item of its own."""
    short = [each for each in due if each.row.doubt is Doubt.SHORT and not each.day.is_halved]
    if len(short) >= _LEAST_FOR_A_HABIT:
        yield short
        due = [each for each in due if each not in short]
    for _, alike in groupby(
        due, lambda e: (e.row.doubt, e.day.leave, e.day.is_halved, e.day.work and e.day.date)
    ):
        yield list(alike)


def decide_all(entry: Entry, queue: ReviewQueue, shown: Silence, status: DecidedStatus) -> int:
    """One answer for the days of a silence. Returns how many were decided."""
    waiting = queue.days()
    query = waiting.select().where(waiting.c.location == shown.location)
    query = query.where(waiting.c.date.between(*shown.span), waiting.c.doubt.in_(shown.doubts))
    theirs = list(map(WaitingDay._make, entry.db.execute(query.limit(MOST_DECIDED + 1))))
    if len(theirs) > MOST_DECIDED:
        raise TooLarge(f"That is over {MOST_DECIDED:,} days. Upload the punches for them instead.")
    if shown.terminal:
        status = DecidedStatus.PRESENT  # Others worked, and some of these days have a punch.
        now = silences.around(entry.db, theirs, shown.span, waiting)
        theirs = [d for e in now if e.terminal == shown.terminal for d in theirs if e.covers(d)]
    known = days.load(entry.db, entry.app, keys := sorted(day[:2] for day in theirs))
    every = (Worked.of(entry.app, known, key, None) for key in keys if key in known.days)
    still = [each for each in every if each.row.doubt in shown.doubts]
    if still and len(still) != shown.days:  # With the log loaded, the rest are real absences.
        raise Refusal(
            f"Since this page was loaded, some days at {shown.location} have changed. "
            "Nothing was saved. Look at what still waits, and answer again."
        )
    answer = Answer("", status, reason=str(shown), as_scheduled=status is DecidedStatus.PRESENT)
    decisions.add(entry, list(map(answer.decision, still)), known)
    return len(still)
