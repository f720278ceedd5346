"""Requests for leave, duty and work from home: what one would take, granting it, giving it back."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from datetime import date
from itertools import chain, combinations, islice
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.attendance import balances, days, requests
from shared.attendance.balances import COMP_OFF, FURTHEST_DAYS, LeaveBook
from shared.attendance.requests import GRANTED, Request, is_correction, is_waiting
from shared.attendance.rules.ladder import WORK_ON_LEAVE
from shared.attendance.rules.rows import Row
from shared.core.clock import long_date
from shared.core.errors import BadField, Refusal
from shared.core.lists import grouped
from shared.core.spans import PLAUSIBLE, Span, merged
from shared.core.vocabulary import Half, LeaveStatus, RequestState, type_key
from shared.db import rows, tables
from shared.db.json_tables import among
from shared.db.rows import Values
from shared.db.tables import allowances, leaves
from shared.history import bundles, undo
from shared.history.entries import Entry
from shared.history.guards import Effect
from shared.history.listing import Listed
from shared.leave import balance
from shared.leave.balance import Account
from shared.leave.rules import PAID, LeaveType
from shared.people import staff

MOST_DAYS = 366
DUTY, REMOTE, UNPAID = "On duty", "Work from home", "Unpaid"

_stored = tables.requests.c


class Quote(NamedTuple):
    """What a request for time away would take."""

    request: Request
    book: LeaveBook
    takes: dict[date, float]  # after days off and holidays
    account: Account | None  # without this request
    type: LeaveType

    @classmethod
    def of(cls, book: LeaveBook, wish: Request) -> "Quote":
        """A new one must fit beside those that wait. One that waits need only fit granted leave."""
        account = None if wish.gives_back else book.accounts.get(type_key(wish.booking.type))
        if account and not wish.id:  # Another spelling could share its balance, and pay otherwise.
            wish, account = wish._replace(type=account.type), account.spending(account.asked)
        policy = book.policies.on(book.employee, wish.date)
        type_ = book.types.of(wish.booking.type, wish.date, policy) or PAID
        return cls(wish, book, book.takes(wish.booking), account, type_)

    @property
    def days(self) -> float:
        return sum(self.takes.values())

    def left_on(self, day: date) -> float | None:
        return self.account and balance.on(self.account.spending(self.takes), day).balance

    @property
    def covered(self) -> float:
        """As many of its days as the balance and the overdraft allow."""
        if (account := self.account) is None or balance.affords(account, self.takes):
            return self.days
        halves = self._halves

        def is_beyond(count: int) -> bool:
            dates = [day for day, _ in halves[: count + 1]]
            return not balance.affords(account, {day: dates.count(day) / 2 for day in dates})

        return bisect_left(range(len(halves)), True, key=is_beyond) / 2

    @property
    def unpaid(self) -> float:
        """The days of pay that it would cost."""
        return self.days - self.covered * self.type.paid + self.unpaid_days_off

    @property
    def unpaid_days_off(self) -> float:
        """Within a long unpaid leave, or between unpaid days where the policy says so."""
        if self.covered * self.type.paid == self.days:
            return 0
        book, span, parts = self.book, self.request.span, self.with_the_rest_unpaid()
        theirs = [each.booking._replace(status=LeaveStatus.APPROVED) for each in parts]
        before = book.unpaid_days_off(book.granted, span)
        return max(0, book.unpaid_days_off(book.granted + theirs, span) - before)

    def with_the_rest_unpaid(self) -> list[Request]:
        wish, count = self.request, int(self.covered * 2)
        if count in (0, len(self._halves)):
            return [wish if count else wish._replace(type=UNPAID)]
        (last, ends), (first, begins) = self._halves[count - 1 : count + 1]
        return [
            wish._replace(to=last, to_half=ends if ends is Half.FIRST else None),
            wish._replace(
                type=UNPAID, date=first, from_half=begins if begins is Half.SECOND else None
            ),
        ]

    @property
    def _halves(self) -> list[tuple[date, Half]]:
        part_on, both = self.request.booking.part_on, [Half.FIRST, Half.SECOND]
        each = ((d, both if n == 1 else [part_on(d) or Half.FIRST]) for d, n in self.takes.items())
        return [(day, half) for day, halves in each for half in halves]


def worked(db: Connection, fresh: days.Days, quotes: Sequence[Quote]) -> dict[int, list[date]]:
    """By request, its whole days of leave that were worked. Most likely the dates are a slip."""
    asked = [each for each in quotes if each.type.is_leave and not each.request.gives_back]
    asked = [e for e in asked if e.request.date <= e.book.employee.date_at(fresh.app.now)]
    spans = grouped((each.request.employee, each.request.span) for each in asked)
    stored = fresh.shown(db, {w: merged(s) for w, s in spans.items()}).rows if spans else {}
    return grouped(
        (each.request.id, day)
        for each in asked
        for day, row in sorted(stored[each.request.employee].items())
        if each.takes.get(day) == 1 and (row.worked_minutes or 0) >= WORK_ON_LEAVE
    )


def offered(book: LeaveBook) -> list[str]:
    """A site with no allowances keeps leave elsewhere. A type that has none needs no balance."""
    if not book.allowances.types:
        return [DUTY, REMOTE]
    limited = {*book.allowances.types, type_key(COMP_OFF)}
    free = (e for e in (*book.types.names, UNPAID, DUTY, REMOTE) if type_key(e) not in limited)
    return list(dict.fromkeys([*(each.type for each in book.accounts.values()), *free]))


def book_in(entry: Entry, who: str, also: Sequence[date]) -> LeaveBook:
    """Entries take turns, so two requests cannot spend one balance, or cover one day."""
    return balances.of(entry.db, days.fresh_in(entry.db, entry.app, [who]), who, also)


def quote(book: LeaveBook, wish: Request) -> Quote:
    """Refuses time away that cannot be had for any reason but its balance."""
    if wish.span.last < wish.date:
        raise BadField("to", "it is before the first day.")
    if wish.span.length > MOST_DAYS:
        raise BadField("to", "that is over a year. Check it, or ask for a year at a time.")
    account, epoch = book.accounts.get(type_key(wish.booking.type)), book.app.settings.epoch
    if not (account or wish.id or wish.type in offered(book)):
        raise BadField("type", f"there is no allowance of {wish.type!s:.100} for this person.")
    if (wish.span.last - book.employee.date_at(book.app.now)).days >= FURTHEST_DAYS:
        raise BadField("to", "that is over two years ahead. Check the year.")
    if wish.date < (began := max(epoch, account.began if account else epoch)):
        raise BadField("date", f"{wish.type} is kept here only from {long_date(began)}.")
    if not all(map(book.employee.is_employed_on, wish.span)):
        raise BadField("date", "those days are outside the time of employment.")
    if wish.span.length == 1 and wish.from_half and wish.to_half:
        raise BadField("part", "one day cannot both begin and end at midday.")
    if not (found := Quote.of(book, wish)).takes:
        raise BadField("date", "no working day is among those dates, so this would change nothing.")
    for other in book.granted if wish.id else book.granted + book.asked:
        if day := wish.booking.shared_day(other):
            # Somebody can fall ill within a month at home, and the shorter then has the day.
            is_work = not (book.types.of(other.type, other.first) or PAID).is_leave
            is_within = other in book.granted and wish.booking.days < other.days
            if not (is_work and is_within and found.type.is_leave):
                how = "has" if other in book.granted else "has a request for"
                raise BadField("date", f"{long_date(day)} already {how} {other.type}.")
    return found


def ask(entry: Entry, wish: Request) -> tuple[Quote, list[Request]]:
    """With what was stored: a second request, unpaid, for what the balance does not cover."""
    wish = wish._replace(reason=requests.plain_text("reason", wish.reason))
    found = quote(book_in(entry, wish.employee, wish.span), wish)
    return found, [requests.add(entry, each) for each in found.with_the_rest_unpaid()]


def approve(entry: Entry, request: Request, answer: str) -> Quote:
    """With what it takes now, which may have changed since it was asked."""
    book = book_in(entry, request.employee, request.span)
    found = Quote.of(book, request) if request.gives_back else quote(book, request)
    if found.covered < found.days:
        raise Refusal(f"The balance covers only {found.covered:g} of those {found.days:g} days.")
    grant(entry, request, answer)
    return found


def grant(entry: Entry, request: Request, answer: str = "") -> None:
    """Time away that has just been quoted, or giving it back."""
    id_ = request.leave or f"R{entry.id}-{request.date:%m%d}-{request.number}"
    if request.gives_back:
        _cut_short(entry, request, _to_give_back(entry.db, request.employee, id_))
    else:
        row = {
            name: getattr(request, name) for name in ("employee", "type", "from_half", "to_half")
        }
        row |= {"id": id_, "from": request.date, "to": request.to, "status": LeaveStatus.APPROVED}
        entry.write(leaves, [(None, {**rows.defaults(leaves), **row})])
    requests.close(entry, request, RequestState.APPROVED, answer, leave=id_)


def note_if_overdrawn(entry: Entry, type_: str, theirs: Sequence[Row]) -> None:
    """Before a decider gives leave that nobody asked for. It may overdraw, once they are told."""
    wish = Request(theirs[0].employee, theirs[0].date, type=type_, to=theirs[-1].date)
    book = book_in(entry, wish.employee, wish.span)
    if account := book.accounts.get(type_key(type_)):
        whole = book.takes(wish.booking)
        takes = {row.date: max(0, whole.get(row.date, 0) - row.leave_days) for row in theirs}
        if not balance.affords(account, takes):
            text = f"This takes more {account.type} than their balance covers."
            entry.tally.effects.append(Effect("overdrawn", text))


def place_halves(entry: Entry, given: Sequence[Values]) -> None:
    """Each of these leaves has a half day, and does not say which. It is the one day that was
    worked. Until punches show it, it is the last working day, which waits unless it is worked."""
    given = [row for row in given if "employee" in row]
    dates = (islice(Span(row["from"], row["to"]).dates(), MOST_DAYS) for row in given)
    keys = [[(row["employee"], day) for day in its] for row, its in zip(given, dates, strict=True)]
    known = days.load(entry.db, entry.app, chain(*keys)).days if given else {}
    for row, theirs in zip(given, keys, strict=True):
        due = [known[key] for key in theirs if key in known and not known[key].schedule.is_rest_day]
        worked = [day for day in due if day.work]
        is_known = (row["employee"], row["to"]) in known
        if len(worked) == 1 or (due and is_known and row.get("to_half")):
            day = (worked if len(worked) == 1 else due)[-1].date
            row["from_half"] = Half.SECOND if day == row["from"] else None
            row["to_half"] = Half.FIRST if day == row["to"] else None
            row["half_date"] = day if row["from"] < day < row["to"] else None


def granted(db: Connection, employee: str, since: date = date.min) -> list[tuple[Values, bool]]:
    """Their leave in order, and whether it can be given back. What another system keeps cannot."""
    was_asked = sa.exists().where(_stored.employee == employee, _stored.leave == leaves.c.id)
    is_ours = sa.case((was_asked | sa.exists().select_from(allowances), 1), else_=0)
    query = sa.select(leaves, is_ours).order_by(leaves.c["from"], leaves.c.id)
    query = query.where(leaves.c.employee == employee, leaves.c.status.in_(GRANTED))
    found = db.execute(query.where(leaves.c.to >= since)).all()
    theirs = rows.as_values(leaves, [row[:-1] for row in found])
    return [(values, bool(row[-1])) for values, row in zip(theirs, found, strict=True)]


def _to_give_back(db: Connection, employee: str, id_: str) -> Values:
    for row, is_ours in granted(db, employee):
        if is_ours and row["id"] == id_:
            return row
    raise Refusal("That time away no longer stands, so there is nothing to give back.")


def give_back(
    entry: Entry, employee: str, id_: str, since: date | None
) -> tuple[Values, list[Request]]:
    """With the leave as it was. Once it has begun, this is a request for the approver's consent."""
    row = _to_give_back(entry.db, employee, id_)
    first, last = since or row["from"], row["to"]
    if not row["from"] <= first <= last:
        raise BadField("since", "it is not one of the days of that time away.")
    from_half = row["from_half"] if first == row["from"] else None
    wish = Request(employee, first, type=row["type"], to=last)
    wish = wish._replace(from_half=from_half, to_half=row["to_half"], gives_back=True, leave=id_)
    if rows.exists(entry.db, is_waiting, _stored.employee == employee, _stored.leave == id_):
        raise Refusal("A request to give that back already waits.")
    person = staff.load(entry.db, [employee], wish.span).employees.get(employee)
    if person is None or row["from"] <= person.date_at(entry.app.now):
        return row, [requests.add(entry, wish)]
    entry.allow_own()
    _cut_short(entry, wish, row)
    return row, []


def _cut_short(entry: Entry, request: Request, row: Values) -> None:
    if row["from"] > request.date or (row["to"], row["type"]) != (request.to, request.type):
        raise Refusal("That time away has been changed since this was asked. Reject the request.")
    if (eve := request.span.padded(1, 0).first) >= row["from"]:
        entry.write(leaves, [(row, row | {"to": eve, "to_half": None})])
        return
    entry.write(leaves, [(row, row | {"status": LeaveStatus.CANCELLED})])
    its = _stored.employee == request.employee, _stored.leave == request.leave
    asked = rows.matching(entry.db, tables.requests, *its, _stored.gives_back == sa.false())
    entry.write(tables.requests, [(e, e | {"state": RequestState.WITHDRAWN}) for e in asked])


def _clashes(entry: Entry, ids: Collection[str]) -> dict[str, float]:
    """What an undo could bring back that has since been asked for again, each with its size."""
    db, found = entry.db, dict[str, float]()
    query = sa.select(_stored.date).where(is_waiting, is_correction, among(_stored.employee, ids))
    for day in db.scalars(query.group_by(*_stored["employee", "date"]).having(sa.func.count() > 1)):
        found[f"A newer request waits for {long_date(day)}. Answer that one instead."] = 1
    for book in balances.load(db, days.fresh_in(db, entry.app, ids), ids, PLAUSIBLE).values():
        for one, other in combinations(book.granted + book.asked, 2):
            if day := one.shared_day(other):
                found[f"{long_date(day)} has been asked for again since."] = 1
        for each in book.accounts.values():
            beyond = balance.overdrawn(each.spending(each.asked)).values()
            found[f"Those days of {each.type} have been spent since."] = max(beyond, default=0)
    return found


def _reverse(entry: Entry, target: Listed) -> None:
    whose = bundles.employees_in(entry.db, target.id)
    before = _clashes(entry, whose)
    undo.put_rows_back(entry, target)
    for clash, size in _clashes(entry, whose).items():
        if size > before.get(clash, 0):
            raise Refusal(clash)


REVERSALS = {requests.KIND: _reverse}
