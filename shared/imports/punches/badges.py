"""Whose punch this is. Without `--location` a cell is an id. With it, it is a badge there."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.db.tables import assignments, employees, locations
from shared.imports import values
from shared.imports.loaders.references import StoredNames
from shared.imports.punches.joiners import Joiners
from shared.imports.punches.terminal import Terminal
from shared.imports.receipt import BadCell
from shared.people.employee import periods
from shared.spans import ALWAYS, Span


class Holder(NamedTuple):
    """An employee, over the dates for which one assignment holds."""

    employee: str
    dates: Span
    location: str


class Badges:
    def __init__(self, db: Connection, terminal: Terminal, joiners: Joiners | None) -> None:
        self.terminal = terminal
        self._joiners = joiners
        self._employees = StoredNames.employees(db)
        self._by_id: dict[str, list[Holder]] = defaultdict(list)
        self._by_badge: dict[str, list[Holder]] = defaultdict(list)
        self._badge_locations: dict[str, str] = {}
        self._read_holders(db)

    def holders(self, cell: str, name: str | None) -> Sequence[Holder]:
        try:
            number = values.identifier(values.tidy(cell))
        except ValueError as error:
            raise BadCell("employee", str(error)) from None
        if not number:
            raise BadCell("employee", "it is empty, and needs a value")
        if number in self._by_badge:
            return self._by_badge[number]
        # Another location's terminals number other people from 1 too.
        if number in self._by_id and not (self.terminal.has_badges and number.isdigit()):
            return self._by_id[number]
        if self._joiners and not self._employees.lookalike(number):
            who = self._joiners.meet(number, name, is_taken=number in self._employees.names)
            self._by_badge[number] = [Holder(who, ALWAYS, self.terminal.location)]
            return self._by_badge[number]
        raise BadCell("employee", self._why_unknown(number))

    def _why_unknown(self, number: str) -> str:
        if number in self._by_id:
            return (
                f"{number} is nobody's badge at {self.terminal.location}; set the holder's badge "
                f"or, if employee {number} is meant, leave out --location"
            )
        if not self.terminal.has_badges and (location := self._badge_locations.get(number)):
            return f"{number} is a badge at {location}, not an employee's id; give --location"
        cure = "" if self._joiners else ", or give --add-employees"
        return self._employees.unknown(number) + cure

    def _read_holders(self, db: Connection) -> None:
        query = sa.select(
            *employees.c["id", "joined", "left"],
            assignments.c["from"].label("since"),
            assignments.c.badge,
            locations.c.name.label("location"),
        ).select_from(assignments.join(employees).join(locations))
        histories = defaultdict(list)
        for row in db.execute(query):
            histories[row.id].append(row)
        for who, history in histories.items():
            for dates, row in periods(history, lambda row: row.since):
                self._by_id[who].append(Holder(who, dates, row.location))
                self._badge_locations[row.badge] = row.location
                if self.terminal.has_badges and row.location == self.terminal.location:
                    held = dates.within(Span.between(row.joined, row.left))
                    self._by_badge[row.badge or who].append(Holder(who, held, row.location))


def holder_on(day: date, holders: Sequence[Holder]) -> Holder:
    """A badge that has changed hands goes by the date."""
    current = [each for each in holders if each.dates.first <= day <= each.dates.last] or holders
    if len({each.employee for each in current}) > 1:
        people = " and ".join(sorted({each.employee for each in current}))
        raise BadCell("employee", f"on {day} this badge could be either of {people}")
    return current[0]
