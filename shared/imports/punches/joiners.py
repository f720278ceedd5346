"""The employees that `--add-employees` makes of a log's unknown numbers."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from shared.db import bulk
from shared.db.tables import assignments, employees, locations
from shared.imports.punches.terminal import Terminal
from shared.imports.values import tidy


class Joiner(NamedTuple):
    id: str
    name: str
    badge: str | None
    joined: date = date.max


class Joiners:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.count = 0
        self._met: list[Joiner] = []

    def meet(self, number: str, name: str | None, *, is_taken: bool) -> str:
        """The id that this number's holder will have."""
        who = f"{self.terminal.location}-{number}"[-100:] if is_taken else number
        shown = tidy(name or "")[:100]
        name = shown if shown and shown.isprintable() else who
        self._met.append(Joiner(who, name, number if is_taken else None))
        return who

    def take_new(self, first_days: Mapping[str, date]) -> list[Joiner]:
        """Those met since the last call."""
        met, self._met = self._met, []
        return [each._replace(joined=first_days[each.id]) for each in met if each.id in first_days]

    def save(self, db: Connection, new: Sequence[Joiner]) -> None:
        location, zone = self.terminal.location, self.terminal.zone
        if new and zone and self.terminal.is_new and not self.count:
            db.execute(locations.insert().values(name=location, timezone=zone.key))
        people = [(each.id, each.name, each.joined, each.joined) for each in new]
        bulk.insert(db, employees, ["id", "name", "joined", "first_punch"], people)
        places = [(each.id, location, each.badge) for each in new]
        bulk.insert(db, assignments, ["employee", "location", "badge"], places)
        self.count += len(new)
