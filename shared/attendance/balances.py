"""Reads each person's time away, and makes their accounts of leave from it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import chain, pairwise
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance.days import Days
from shared.attendance.healing import inputs, versions
from shared.attendance.healing.inputs import Rows
from shared.attendance.requests import Request, is_waiting
from shared.attendance.rules import pay
from shared.attendance.rules.day import Circumstances, days_of
from shared.attendance.rules.rows import Row, row_of
from shared.core.clock import days, utc_date
from shared.core.errors import NotFound
from shared.core.lists import grouped
from shared.core.spans import ALWAYS, Span, Spans, Timeline, merged
from shared.core.vocabulary import Status, type_key
from shared.db import rows, tables
from shared.db.json_tables import among
from shared.db.tables import attendance, leave_credits, leaves, requests
from shared.leave import leave_types
from shared.leave.allowances import Allowances
from shared.leave.balance import Account, Credit, Event
from shared.leave.rules import COUNTED, Booking, Leave, LeaveTypes, by_day
from shared.people import policies, staff
from shared.people.employee import Employee
from shared.people.rules import Policies, Policy

COMP_OFF = "Comp Off"
FURTHEST_DAYS = 2 * 366  # Nobody plans further ahead.
_HALVES = ("date", "first_half_leave", "second_half_leave")

Bookings = dict[str, list[Booking]]  # by employee


class LeaveBook(NamedTuple):
    """All that one person's time away is judged by."""

    app: App
    employee: Employee
    allowances: Allowances
    policies: Policies
    types: LeaveTypes
    granted: list[Booking]  # what is to come, and since the dates that were asked about
    asked: list[Booking]  # by requests that wait
    accounts: dict[str, Account]  # by `type_key`

    def planned(self, theirs: Sequence[Booking], spans: Iterable[Span]) -> Iterator[Row]:
        """What these bookings and the schedule make of these days."""
        who, rules = self.employee.id, self.app.settings.attendance_rules
        for span in merged(spans):
            leave = {who: by_day(theirs, span)}
            known = Circumstances(leave, {}, self.policies, leave_types=self.types)
            for day in days_of(self.employee, span, (), known, rules, self.app.now):
                yield row_of(who, day, rules)

    def takes(self, booking: Booking) -> dict[date, float]:
        """Its part of each day, after days off and holidays."""
        found = self.planned([booking], [booking.span])
        return {row.date: part for row in found if (part := row.leave_days + row.more.away)}

    def unpaid_days_off(self, theirs: Sequence[Booking], near: Span) -> float:
        """By these bookings alone. With no punches read, any other day would pass for absent."""
        planned = self.planned(theirs, [near.padded(pay.LONGEST_REST, pay.LONGEST_REST)])
        known = {row.date: row for row in planned if row.leave_days or pay.is_off(row)}
        paid = pay.reckon(known, partial(self.policies.on, self.employee))
        return sum(paid[day].get("unpaid_days", 0) for day in known if not known[day].leave_days)


def of(db: Connection, fresh: Days, who: str, also: Sequence[date] = ()) -> LeaveBook:
    if found := load(db, fresh.check([who]), [who], also).get(who):
        return found
    raise NotFound(f"There is no employee {who}.")


def load(
    db: Connection, fresh: Days, ids: Collection[str], also: Sequence[date] = ()
) -> dict[str, LeaveBook]:
    """Attendance says which days were leave. Where it has no row yet, the schedule does.

    A book can judge a request only within the dates in `also`.
    """
    also = Span(min(also), max(also)).padded(pay.LONGEST_REST, pay.LONGEST_REST) if also else ()
    credit = leave_credits.c["employee", "type", *Credit._fields[:-1]]
    given = sa.select(*credit).where(among(credit.employee, ids))
    whole = tables.allowances, tables.policies, tables.leave_types
    credited, wishes, *every = rows.together(db, given, _asked(ids, ALWAYS), *map(sa.select, whole))
    allowed, ruled, described = map(rows.as_values, whole, every)
    known, site, types = Allowances(allowed), policies.of(ruled), leave_types.of(described)
    firsts = [*map(known.began, known.types), *(row[2] for row in credited), site.time_off_since]
    today = utc_date(fresh.app.now)
    kept = Span(min(filter(None, firsts), default=date.max), today + days(FURTHEST_DAYS))
    granted, stored, unstored = _leave(db, fresh, ids, kept, also, bool(site.time_off_since))
    credits = grouped((who, (type_, Credit(*values))) for who, type_, *values in credited)
    asked = grouped((each.employee, each.booking) for each in map(Request._make, wishes))
    ends = {w: [today, *also, *chain(*unstored[w], *(e.span for e in asked[w]))] for w in ids}
    people = staff.load(db, ids, {who: Span(min(e), max(e)) for who, e in ends.items()}).employees
    books = {}
    for who in filter(people.get, ids):
        books[who] = book = LeaveBook(
            fresh.app, people[who], known, site, types, granted[who], asked[who], {}
        )
        theirs = {row.date: row for row in book.planned(granted[who], unstored[who])} | stored[who]
        book.accounts.update(_accounts(book, credits[who], theirs.values()))
    return books


def _leave(
    db: Connection, fresh: Days, ids: Collection[str], kept: Span, also: Sequence[date], earns: bool
) -> tuple[Bookings, Rows, Spans]:
    """What is granted, the rows that take leave or may earn it, and the leave that has no rows."""
    row, spans = attendance.c, kept.of_each(ids)
    may_earn = (row.rest_day == sa.true()) & (row.worked_minutes >= min(pay.TIME_OFF)[0])
    counts = (row.leave_days > 0) | (may_earn if earns else sa.false())
    epoch, is_theirs = fresh.app.settings.epoch, row.employee == leaves.c.employee
    last_row = sa.select(sa.func.max(row.date)).where(is_theirs).scalar_subquery()
    lacks_rows = (leaves.c["from"] < epoch) | (leaves.c.to > last_row) | last_row.is_(None)
    may_clash = leaves.c.to >= min(also, default=date.max)
    leave, halves, corrected = rows.together(
        db,
        _granted(ids, lacks_rows | may_clash).add_columns(last_row),
        inputs.select_over(attendance, spans, _HALVES, counts),
        inputs.select_over(tables.versions, spans, ["date"], *versions.CORRECTION),
    )
    # Years of whole rows would be slow, so only a corrected day or a day's work is read whole.
    whole, stored = set(corrected), defaultdict[str, dict[date, Row]](dict)
    for who, day, first, second in halves:
        if (first or second) and (who, day) not in whole:
            stored[who][day] = Row(
                who, day, Status.LEAVE, first_half_leave=first, second_half_leave=second
            )
        else:
            whole.add((who, day))
    if wanted := grouped((who, Span.around(day)) for who, day in whole):
        for who, theirs in fresh.shown(db, wanted).rows.items():
            stored[who] |= theirs
    granted, unstored = defaultdict(list), defaultdict[str, list[Span]](list)
    for who, *values, last in leave:
        granted[who].append(booking := Booking(*values))
        for part in (Span(date.min, epoch - days(1)), Span.after(last)):
            unstored[who] += merged([booking.span.within(part).within(kept)])
    return granted, stored, unstored


def _accounts(
    book: LeaveBook, credits: Sequence[tuple[str, Credit]], theirs: Collection[Row]
) -> Iterator[tuple[str, Account]]:
    employee, today = book.employee, book.employee.date_at(book.app.now)
    worked = (row for row in theirs if row.rest_day and row.worked_minutes and row.date < today)
    earned = (_earned(row, book.policies.on(employee, row.date)) for row in worked)
    credits = [*credits, *((COMP_OFF, each) for each in earned if each.days)]
    moves = [b for a, b in pairwise(employee.terms) if a.policy != b.policy]
    changes = tuple((each.since or date.min, each.policy) for each in [employee.terms[0], *moves])
    held, by_type = book.allowances.under(changes), grouped((type_key(t), c) for t, c in credits)
    names = {type_key(type_): type_ for type_, _ in reversed(credits)} | book.allowances.types
    leave, asked = _taken(theirs), _taken(book.planned(book.asked, (e.span for e in book.asked)))
    for key in sorted({*held, *by_type}):
        its = held.get(key) or Timeline([(None, None)])
        dated = by_type[key], leave[key], asked[key], [day for day, _ in changes[1:]]
        yield key, Account(names[key], its, employee.employments, *dated)


def _taken(theirs: Iterable[Row]) -> dict[str, dict[date, float]]:
    """Days of leave, by `type_key` and date."""
    found: dict[str, dict[date, float]] = defaultdict(dict)
    for row in theirs:
        for type_ in row.leave_types:
            its = found[type_key(type_)]
            its[row.date] = its.get(row.date, 0) + 0.5
    return found


def _earned(row: Row, policy: Policy) -> Credit:
    count = pay.reckon({row.date: row}, lambda _: policy)[row.date].get("time_off_earned", 0)
    return Credit(row.date, count, row.date + days(policy.time_off_days), event=Event.EARNED)


def _granted(ids: Collection[str], *where: sa.ColumnElement[bool]) -> sa.Select[Any]:
    leave = leaves.c["employee", "from", "to", *Booking._fields[2:]]
    return sa.select(*leave).where(among(leave.employee, ids), leave.status.in_(COUNTED), *where)


def _asked(ids: Collection[str], span: Span) -> rows.Query:
    wish = requests.c[Request._fields]
    query = sa.select(*wish).where(among(wish.employee, ids), wish.gives_back == sa.false())
    return query.where(is_waiting, wish.to >= span.first, wish.date <= span.last)


def booked(db: Connection, ids: Collection[str], span: Span) -> Bookings:
    """The time away that touches these days, granted or asked for."""
    touches = leaves.c.to >= span.first, leaves.c["from"] <= span.last
    granted, asked = rows.together(db, _granted(ids, *touches), _asked(ids, span))
    wishes = ((each.employee, each.booking) for each in map(Request._make, asked))
    return grouped([*((who, Booking(*values)) for who, *values in granted), *wishes])


def coming(db: Connection, ids: Collection[str], span: Span) -> dict[tuple[str, date], Leave]:
    """Time away on working days that have no rows yet. What is only asked for has a doubt."""
    theirs = booked(db, ids, span) if span.length else {}
    return {
        (who, day): leave
        for who, employee in staff.load(db, theirs, span).employees.items()
        for day, leave in by_day(theirs[who], span).items()
        if leave.name and employee.is_employed_on(day) and not employee.schedule_on(day).is_rest_day
    }
