"""The names in employees' rows, checked and spelt as they are stored."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.db.tables import employees, policies
from shared.errors import BadValue
from shared.history import checks
from shared.people.policy import DEFAULT
from shared.schedules.offer import Offer
from shared.schedules.workplace import Weekend


def checked(db: Connection, rows: Sequence[Mapping[str, Any]]) -> list[Values]:
    given = [dict(row) for row in rows]
    people, offer = _People(db, given), Offer(db)
    named = StoredNames("policy", [DEFAULT, *db.scalars(sa.select(policies.c.name))], any_case=True)

    def shift(row: Values) -> None:
        if name := row.get("shift"):
            row["shift"] = offer.patterns.spelling(offer.anywhere.spelling(name))

    def policy(row: Values) -> None:
        if (name := row.get("policy")) and (spelt := named.spelling(name)) not in named.names:
            raise BadValue("policy", f"there is no policy {name!r}; import policies first")
        if name:
            row["policy"] = spelt

    places = StoredNames.locations(db)
    checks.check_each(
        given, people.id, people.manager, places.resolve_in, _location, shift, policy, _weekend
    )
    return given


def _location(row: Values) -> None:
    if "location" in row and not row["location"]:
        raise BadValue("location", "it is empty, and needs a value")


def _weekend(row: Values) -> None:
    try:
        Weekend.parse(row.get("weekend") or "")
    except ValueError as error:
        raise BadValue("weekend", str(error)) from None


class _People:
    def __init__(self, db: Connection, rows: Sequence[Values]) -> None:
        self._directory = Directory(db, rows)
        self._given = {row["id"] for row in rows}
        managers = {row["manager"] for row in rows if row.get("manager")}
        self._stored = StoredNames.employees(db, self._given | managers)
        self._spellings: dict[str, str] = {}

    def id(self, row: Values) -> None:
        who = row["id"]
        if (like := self._stored.lookalike(who)) and like not in self._given:
            raise BadValue(
                "id",
                f"{who!r} is new, but looks like employee {like!r} with its zeros or case changed; "
                "write it so or, if they are two people, list both",
            )
        # SQL Server could not hold both.
        if self._spellings.setdefault(who.casefold(), who) != who:
            raise BadValue("id", f"{who!r} differs from another id only in case")

    def manager(self, row: Values) -> None:
        """HR systems often give a manager's name or address, which will do if only one has it."""
        name = row.get("manager")
        if not name or name in self._given or name in self._stored.names:
            return
        found = self._directory.ids(name)
        if len(found) != 1:
            like = self._stored.lookalike(name)
            cure = f"if {like!r} is meant, write it so" if like else "give the manager's id"
            cause = "several employees are called" if found else "there is no employee"
            raise BadValue("manager", f"{cause} {name!r}; {cure}, or leave this column out")
        (row["manager"],) = found


class Directory:
    """Who is meant by `Asha Rao`, `Rao, Asha`, `Asha Rao (7)` or her address."""

    def __init__(self, db: Connection, newcomers: Sequence[Values] = ()) -> None:
        self._db, self._newcomers = db, newcomers

    def ids(self, text: str) -> set[str]:
        return self._by_words.get(_words(text), set())

    @cached_property
    def _by_words(self) -> dict[str, set[str]]:
        stored = self._db.execute(sa.select(*employees.c["id", "name", "email"])).mappings()
        found = defaultdict(set)
        for row in chain(map(dict, stored), self._newcomers):
            name = row.get("name")
            for text in filter(None, (name, row.get("email"), name and f"{name} {row['id']}")):
                found[_words(text)].add(row["id"])
        return found


def _words(text: str) -> str:
    return " ".join(sorted(re.findall(r"[^\s,()\[\]#-]+", text.casefold())))
