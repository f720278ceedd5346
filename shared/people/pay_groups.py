"""Pay groups: people who are paid by one calendar, and closed together."""

import re
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.clock import days, iso_date
from shared.core.errors import BadField
from shared.core.spans import MONTH_END, Span
from shared.db import closed
from shared.db.closed import DEFAULT_GROUP
from shared.db.json_tables import among
from shared.db.names import StoredNames
from shared.db.rows import Values, together
from shared.db.tables import employees, pay_groups
from shared.history.entries import Entry
from shared.history.references import InUse
from shared.schedules.schedule import WEEKDAYS, weekday

_A_MONDAY = date(2024, 1, 1)


class Period(NamedTuple):
    """A calendar of months, or of weeks."""

    month_ends: int = MONTH_END  # With weeks, late marks count within the calendar month.
    weeks: int = 0
    an_end: date = _A_MONDAY  # of any period of weeks

    @classmethod
    def parse(cls, text: str) -> "Period":
        kind, _, end = " ".join(text.casefold().split()).partition(" to ")
        day = re.fullmatch(r"(?:the )?([0-9]{1,2})(?:st|nd|rd|th)?", end)
        if kind in ("month", "monthly") and not end:
            return cls()
        if kind in ("month", "monthly") and day and 1 <= int(day[1]) <= MONTH_END:
            return cls(int(day[1]))
        if kind in ("week", "weekly") and (number := weekday(end)) is not None:
            return cls(weeks=1, an_end=_A_MONDAY + days(number))
        if kind in ("2 weeks", "two weeks", "fortnight") and end:
            return cls(weeks=2, an_end=iso_date(end))
        raise ValueError(
            f"{text[:40]!r} is not a period; write month, month to 25, week to Sun, "
            "or 2 weeks to 2026-03-08"
        )

    def __str__(self) -> str:
        if self.weeks == 1:
            return f"week to {WEEKDAYS[self.an_end.weekday()]}"
        if self.weeks:
            return f"{self.weeks} weeks to {self.an_end}"
        return "month" if self.month_ends == MONTH_END else f"month to {self.month_ends}"

    def of(self, day: date) -> Span:
        if not self.weeks:
            return Span.month_of(day, self.month_ends)
        last = day + days((self.an_end - day).days % (7 * self.weeks))
        return Span(last - days(7 * self.weeks - 1), last)

    def meant_by(self, asked: Span) -> Span:
        """A month stands for the periods that end in it, and a date for itself."""
        if asked.length == 1:
            return asked
        return Span(self.of(asked.first).first, self.of(asked.last + days(1)).first - days(1))


class Group(NamedTuple):
    name: str
    period: Period


EVERY = sa.select(*pay_groups.c["name", "period"])


def load(db: Connection) -> dict[str, Group]:
    return known(map(tuple, db.execute(EVERY)))


def known(stored: Iterable[tuple[str, str]]) -> dict[str, Group]:
    """By name, with the default first."""
    periods = {DEFAULT_GROUP: None} | dict(sorted(stored))
    return {name: _group(name, period) for name, period in periods.items()}


def names(db: Connection) -> StoredNames:
    stored = db.scalars(sa.select(pay_groups.c.name))
    return StoredNames("pay group", [DEFAULT_GROUP, *stored], any_case=True)


def named(db: Connection, name: str) -> Group:
    known = load(db)
    for group in known.values():
        if group.name.casefold() == name.strip().casefold():
            return group
    raise BadField("group", f"there is no pay group {name[:100]!r}. There is {', '.join(known)}.")


def of(db: Connection, ids: Collection[str]) -> dict[str, Group]:
    """Somebody who was deleted is in the default group."""
    query = sa.select(employees.c.id, closed.group_name).where(among(employees.c.id, ids))
    stored, members = together(db, EVERY, query)
    groups, theirs = known(stored), dict(members)
    return {who: groups[theirs.get(who, DEFAULT_GROUP)] for who in ids}


def save(entry: Entry, rows: Sequence[Values]) -> None:
    entry.save(pay_groups, names(entry.db).respelled(rows))


def remove(entry: Entry, rows: Sequence[Values]) -> None:
    given = names(entry.db).respelled(rows)
    used = among(employees.c.pay_group, {row["name"] for row in given})
    if name := entry.db.scalar(sa.select(employees.c.pay_group).where(used).limit(1)):
        raise InUse(pay_groups.name, name, employees.name)
    entry.remove(pay_groups, given)


def _group(name: str, period: str | None) -> Group:
    try:
        return Group(name, Period.parse(period or "month"))
    except ValueError as error:  # Only plain SQL can store one.
        raise BadField("period", f"in pay group {name}, {error}.") from None
