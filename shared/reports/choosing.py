"""Which days and people a report is about."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.db.tables import employees, locations
from shared.errors import BadField
from shared.pay import payroll
from shared.people import teams
from shared.spans import Span

LONGEST_DAYS = 93


class Choice(NamedTuple):
    location: str | None = None  # only the days assigned to it
    manager: str | None = None  # only their team, at any depth
    department: str | None = None


EVERYBODY = Choice()


class Chosen(NamedTuple):
    ids: list[str]
    location: str | None
    words: list[str]  # for the title


def period(month: Span | None, first: date | None, last: date | None) -> Span:
    """Either date takes the place of that end of the month."""
    if month:
        first, last = first or month.first, last or month.last
    if not (first and last):
        raise BadField("to" if first else "from", "give a month, or both from and to.")
    return Span.between(first, last)


def check_length(span: Span) -> None:
    if span.length > LONGEST_DAYS:
        raise BadField(
            "to",
            f"a report covers at most {LONGEST_DAYS} days, and this is {span.length:,}. "
            "For longer, export the payroll or the summary.",
        )


def is_month(span: Span) -> bool:
    return span == Span.month(f"{span.first:%Y-%m}")


def period_name(span: Span) -> str:
    first, last = span
    if is_month(span):
        return f"{first:%B %Y}"
    end = f"{last.day} {last:%B %Y}"
    start = f"{first.day} {first:%B}" + ("" if first.year == last.year else f" {first.year}")
    return end if first == last else f"{start} to {end}"


def file_name(span: Span) -> str:
    period = f"{span.first:%Y-%m}" if is_month(span) else f"{span.first}-to-{span.last}"
    return f"attendance-{period}"


def choose(db: Connection, choice: Choice) -> Chosen:
    ids, location, words = payroll.everybody(db), None, []
    if choice.location:
        location = _spelt("location", choice.location, db.scalars(sa.select(locations.c.name)))
        words.append(location)
    if choice.department:
        staff = [each for each in teams.people(db) if each.department]
        department = _spelt("department", choice.department, {str(p.department) for p in staff})
        ids = [
            each.id for each in staff if str(each.department).casefold() == department.casefold()
        ]
        words.append(department)
    if choice.manager:
        name = db.scalar(sa.select(employees.c.name).where(employees.c.id == choice.manager))
        if name is None:
            raise BadField("manager", f"there is no employee {choice.manager}. Give their id.")
        if not (team := {each.id for each in teams.under(db, choice.manager)}):
            raise BadField("manager", f"nobody has {choice.manager} as their manager.")
        ids = [who for who in ids if who in team]
        words.append(f"the team of {name}")
    return Chosen(ids, location, words)


def _spelt(field: str, given: str, known: Iterable[str]) -> str:
    names = sorted(known)
    if given in names:
        return given
    for name in names:
        if name.casefold() == given.strip().casefold():
            return name
    others = f"There is {', '.join(names[:30])}." if names else "None has been given."
    raise BadField(field, f"there is no {given!r}. {others}")
