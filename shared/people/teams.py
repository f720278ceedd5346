"""Who is who, and who answers to whom."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date, tzinfo
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.clock import Instant, utc_date
from shared.core.spans import Span
from shared.db.json_tables import among
from shared.db.names import any_case, equals_in_any_case
from shared.db.rows import Values
from shared.db.tables import assignments, employees
from shared.history.guards import managers_above
from shared.people import records, staff
from shared.schedules import calendars
from shared.schedules.shifts import whereabouts


class Person(NamedTuple):
    id: str
    name: str
    email: str | None
    manager: str | None
    department: str | None
    joined: date  # of their latest period
    left: date | None


_PEOPLE = sa.select(*employees.c[Person._fields])


def natural(id_: str) -> tuple[list[str | int], str]:
    """A sort key that puts E2 before E10."""
    parts = re.split(r"([0-9]+)", id_.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], id_


def people(db: Connection, ids: Collection[str] | None = None) -> list[Person]:
    """These, or everybody, in natural order."""
    return _matching(db, sa.true() if ids is None else among(employees.c.id, ids))


def under(db: Connection, manager: str) -> list[Person]:
    """Their team at any depth, leavers included, in natural order. Never the manager themselves,
    even where plain SQL has made a circle."""
    found, level = list[Person](), [manager]
    while level:
        new = _matching(db, among(employees.c.manager, level), employees.c.id != manager)
        found, level = found + new, [each.id for each in new]
    return sorted(found, key=lambda person: natural(person.id))


def above(db: Connection, employee: str) -> list[Person]:
    """Their manager, that one's manager, and so on."""
    ids = list(managers_above(db, [employee]))[1:]
    return sorted(people(db, ids), key=lambda person: ids.index(person.id))


def directly_under(db: Connection, manager: str) -> list[str]:
    others = employees.c.manager == manager, employees.c.id != manager
    return list(db.scalars(sa.select(employees.c.id).where(*others)))


def colleagues(db: Connection, ids: Collection[str]) -> list[Person]:
    """Everybody who has the same manager as one of these."""
    theirs = employees.alias("theirs")
    managers = sa.select(theirs.c.manager).where(among(theirs.c.id, ids))
    return _matching(db, employees.c.manager.in_(managers))


def zone_of(db: Connection, employee: str | None, day: date) -> tzinfo | None:
    """Where they work. For somebody who is not an employee, that of most locations."""
    zones = calendars.zones(db, day)
    if employee:
        return zones.get(whereabouts(db, [employee])[employee].on(day) or "")
    return max(sorted(zones.values(), key=str), key=list(zones.values()).count, default=None)


def search(
    db: Connection,
    words: str,
    ids: Collection[str] | None = None,
    employed: Span | None = None,
    skip: int = 0,
    most: int | None = None,
) -> list[Person]:
    """By name: those whose id, name, address, department or location holds each of the words."""
    person = employees.c
    query = _PEOPLE if ids is None else _PEOPLE.where(among(person.id, ids))
    for word in words.split():
        there = assignments.c.location.icontains(word, autoescape=True)
        own = person["id", "name", "email", "department"]
        holds = (each.icontains(word, autoescape=True) for each in own)
        query = query.where(
            sa.or_(*holds, person.id.in_(sa.select(assignments.c.employee).where(there)))
        )
    if employed:
        query = query.where(person.left.is_(None) | (person.left >= employed.first))
        query = query.where(
            (person.joined <= employed.last) | (staff.first_joined <= employed.last)
        )
    query = query.order_by(any_case(person.name), person.id).offset(skip).limit(most)
    return list(map(Person._make, db.execute(query)))


def with_address(db: Connection, address: str) -> list[Person]:
    return _matching(db, equals_in_any_case(employees.c.email, address.strip()))


def by_address(db: Connection, address: str, now: Instant) -> Person | None:
    """Whoever has this work address, until their last day ends where they work.

    An address that several people share, such as a site office's, names nobody.
    """
    here = [person for person in with_address(db, address) if not _has_left(db, person, now)]
    return here[0] if len(here) == 1 else None


def by_id(db: Connection, employee: str, now: Instant) -> Person | None:
    """Until their last day ends where they work."""
    return next((each for each in people(db, [employee]) if not _has_left(db, each, now)), None)


def _has_left(db: Connection, person: Person, now: Instant) -> bool:
    today = utc_date(now)
    if any(day and abs((day - today).days) <= 1 for day in (person.joined, person.left)):
        loaded = staff.load(db, [person.id], Span(today, today)).employees
        today = loaded[person.id].date_at(now) if loaded else today
    if person.joined > today and (past := records.load(db, [person.id])[person.id].periods[:-1]):
        return past[-1].last < today  # and their rehire is still to come
    return person.left is not None and person.left < today


def _matching(db: Connection, *where: sa.ColumnElement[bool]) -> list[Person]:
    found = map(Person._make, db.execute(_PEOPLE.where(*where)))
    return sorted(found, key=lambda person: natural(person.id))


class Directory:
    """Who is meant by `Asha Rao`, `Rao, Asha`, `Asha Rao (7)` or her address."""

    def __init__(self, db: Connection, newcomers: Sequence[Values] = ()) -> None:
        self._db, self._newcomers = db, newcomers

    def ids(self, text: str) -> set[str]:
        return self._by_words.get(name_key(text), set())

    @cached_property
    def _by_words(self) -> dict[str, set[str]]:
        stored = self._db.execute(sa.select(*employees.c["id", "name", "email"])).mappings()
        found = defaultdict(set)
        for row in chain(map(dict, stored), self._newcomers):
            name = row.get("name")
            for text in filter(None, (name, row.get("email"), name and f"{name} {row['id']}")):
                found[name_key(text)].add(row["id"])
        return found


def name_key(text: str) -> str:
    return " ".join(sorted(re.findall(r"[^\s,()\[\]#-]+", text.casefold())))
