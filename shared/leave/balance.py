"""A balance is never stored: it is credits, replayed against the days that were leave. Pure."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from enum import StrEnum, auto
from functools import lru_cache
from math import floor
from operator import itemgetter
from typing import NamedTuple

from shared.core.clock import days
from shared.core.spans import Span, Timeline
from shared.core.vocabulary import Accrual

_Date = date  # Some fields have its name.
_PARTS = 12_000  # of a day, so that twelfths add exactly
_JOINS_BY = 15  # A month counts for whoever joins by this day of it.


class Event(StrEnum):
    ACCRUED = auto()
    CREDITED = auto()  # by a row of `leave_credits`
    EARNED = auto()  # by work on a day off
    TAKEN = auto()
    EXPIRED = auto()
    LAPSED = auto()  # as a year ended


# An enum is slow to look into.
_TAKEN, _EXPIRED, _LAPSED = Event.TAKEN, Event.EXPIRED, Event.LAPSED
# A date, an event, its parts of a day, the balance after it, a reason and an expiry.
_Step = tuple[date, Event, int, int, str | None, date | None]


class Allowance(NamedTuple):
    days: float  # in a year
    accrual: Accrual = Accrual.YEARLY
    carry_over: float | None = None
    overdraft: float = 0
    year_starts: int = 1


class Credit(NamedTuple):
    date: date
    days: float
    expires: _Date | None = None  # the last day on which it can be spent
    reason: str | None = None
    event: Event = Event.CREDITED


class Account(NamedTuple):
    """All that bears on one person's balance of one type."""

    type: str
    allowances: Timeline[Allowance | None]  # None until the first
    employments: Sequence[Span]
    credits: Sequence[Credit] = ()
    leave: Mapping[date, float] = {}  # past and to come
    asked: Mapping[date, float] = {}  # by requests that wait
    moves: Sequence[date] = ()  # to another policy

    @property
    def began(self) -> date:
        """With its allowance or, where there is none, with its first credit."""
        return min(self.allowances.changes or [each.date for each in self.credits])

    def spending(self, more: Mapping[date, float]) -> "Account":
        both = {day: self.leave.get(day, 0) + count for day, count in more.items()}
        return self._replace(leave={**self.leave, **both})


class Posting(NamedTuple):
    date: date
    event: Event
    days: float  # negative where the balance falls
    balance: float  # after it
    reason: str | None = None
    expires: _Date | None = None


class Balance(NamedTuple):
    credited: float
    taken: float
    expired: float
    balance: float
    booked: float


def on(account: Account, day: date) -> Balance:
    taken = expired = left = 0
    for _, event, parts, left, _, _ in _replay(account, day):  # noqa: B007 (the last is wanted)
        if event is _TAKEN:
            taken -= parts
        elif event is _EXPIRED or event is _LAPSED:
            expired -= parts
    booked = sum(n for when, n in account.leave.items() if when > day) + sum(account.asked.values())
    totals = (round(parts / _PARTS, 2) for parts in (left + taken + expired, taken, expired, left))
    return Balance._make([*totals, booked])


def overdrawn(account: Account) -> dict[date, float]:
    """The days of leave that go beyond the balance and the overdraft, and how far."""
    found = {}
    for day, event, _, left, *_ in replay(account, max(account.leave, default=date.min)):
        allowance = account.allowances.on(day)
        beyond = -left - (allowance.overdraft if allowance else 0)
        if event is Event.TAKEN and beyond > 0:
            found[day] = beyond
    return found


def affords(account: Account, more: Mapping[date, float]) -> bool:
    """Nor may it take what leave that is booked for later needs."""
    before, after = overdrawn(account), overdrawn(account.spending(more))
    return all(beyond <= before.get(day, 0) for day, beyond in after.items())


def replay(account: Account, through: date) -> list[Posting]:
    """Every credit, day of leave and expiry, in order."""
    return [
        Posting(day, event, parts / _PARTS, held / _PARTS, reason, expires)
        for day, event, parts, held, reason, expires in _replay(account, through)
    ]


def _replay(account: Account, through: date) -> Iterator[_Step]:
    lots: dict[date, int] = {}  # what is unspent, by its last day
    held = 0  # Below 0 it is a debt, which the next credits pay and which never expires.
    for day, amount, expires, reason, event in _steps(account, through):
        parts = round(amount * _PARTS)
        if event is _EXPIRED:
            parts = -sum(left for last, left in lots.items() if last < day)
        elif event is _LAPSED:
            parts = min(0, parts - held)
        held += parts
        if (kept := min(parts, held)) > 0:
            last = expires or date.max
            lots[last] = lots.get(last, 0) + kept
        owed = -parts
        while owed > 0 and lots:  # What expires first goes first.
            owed -= lots.pop(last := min(lots))
            if owed < 0:
                lots[last] = -owed
        if parts:
            yield day, event, parts, held, reason, expires


def _steps(
    account: Account, through: date
) -> list[tuple[date, float, date | None, str | None, Event]]:
    """On one date, things expire, then are credited, and then are taken.

    A step that lapses gives the days that carry over. A leaver's balance stays as they left it.
    """
    began, last = account.began, min(through, account.employments[-1].last)
    credits = [
        c for c in account.credits if counts(c.date, began) and max(c.date, began) <= through
    ]
    # All who were here before it began share what the allowance gives.
    employed = tuple(each.within(Span(began - days(1), date.max)) for each in account.employments)
    steps = [
        *(
            (c.expires + days(1), 0, None, None, _EXPIRED)
            for c in credits
            if c.expires and c.expires < last
        ),
        *_by_allowance(account.allowances, employed, tuple(account.moves), Span(began, last)),
        *((max(c.date, began), *c[1:]) for c in credits),
        *((d, -n, None, None, _TAKEN) for d, n in account.leave.items() if began <= d <= through),
    ]
    return sorted(steps, key=itemgetter(0))


def counts(credited: date, began: date) -> bool:
    """An opening balance is often dated the day before."""
    return (began - credited).days <= 1


@lru_cache(maxsize=256)
def _by_allowance(
    allowances: Timeline[Allowance | None],
    employments: tuple[Span, ...],
    moves: tuple[date, ...],
    span: Span,
) -> list[Credit]:
    (start, last), found = span, []
    newly = (day for day in moves if not allowances.on(day - days(1)))
    joinings = {*(each.first for each in employments), *newly}
    years = range(start.year, last.year + 1)
    firsts = (date(year, month, 1) for year in years for month in range(1, 13))
    paid_until = 0  # the month after the last one credited, which a rehire must not get again
    for day in sorted({*joinings, *firsts}):
        if day > last or not (allowance := allowances.on(day)):
            continue
        month, left = day.year * 12 + day.month, 12 - (day.month - allowance.year_starts) % 12
        starts_year = day.day == 1 and left == 12
        if starts_year and (old := allowances.on(day - days(1))) and old.carry_over is not None:
            found.append(Credit(day, old.carry_over, event=Event.LAPSED))
        if not any(each.holds(day) for each in employments):
            continue
        is_late = day.day > _JOINS_BY
        if allowance.accrual is Accrual.MONTHLY:
            if not is_late and month >= paid_until:
                paid_until = month + 1
                found.append(Credit(day, allowance.days / 12, event=Event.ACCRUED))
        elif starts_year or (day in joinings and month >= paid_until):
            paid_until = month + left
            share = floor(allowance.days * (left - is_late) / 6 + 0.5) / 2
            found.append(Credit(day, allowance.days if starts_year else share, event=Event.ACCRUED))
    return found
