"""A made-up company of any size, the same for the same seed. The benchmarks use it too."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from heapq import merge
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from shared.core.clock import Instant, days, local, zone_named
from shared.core.spans import Span
from shared.imports.kinds import Kind
from shared.schedules.schedule import Weekend

FileRows = Iterator[Sequence[object]]


class Site(NamedTuple):
    name: str
    timezone: str
    weekend: str
    directions: str


INDIA = (
    Site("Pune", "Asia/Kolkata", "Sat Sun", "trust"),
    Site("Chennai", "Asia/Kolkata", "Sun Sat2 Sat4", "trust"),
    Site("Gurugram", "Asia/Kolkata", "Sat Sun", "ignore"),
)
_SHIFTS = {"Morning": (6, 8), "General": (9, 9), "Night": (22, 8)}  # start and length, in hours
_HOLIDAYS = (
    (1, 26, "Republic Day", ""),
    (8, 15, "Independence Day", ""),
    (10, 2, "Gandhi Jayanti", ""),
    (12, 25, "Christmas Day", ""),
    (5, 1, "Maharashtra Day", "Pune"),
    (1, 15, "Pongal", "Chennai"),
    (11, 1, "Haryana Day", "Gurugram"),
)
_GIVEN = "Asha Bala Chitra Dev Esha Farid Gita Hari Imran Jaya Kiran Leela Manoj Nisha Priya"
_FAMILY = "Rao Iyer Das Shah Jain Ali Nair Singh Khan Menon Patil Reddy Gupta"
_IN_OWN_SCRIPT = {7: "अनन्या शर्मा", 13: "கார்த்திக் ராமன்"}


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    site: Site
    shift: str
    assigned: bool
    from_home: float  # the share of days
    joined: date


class Company:
    def __init__(
        self,
        size: int,
        history_days: int,
        now: Instant,
        sites: Sequence[Site] = INDIA,
        seed: int = 1,
    ) -> None:
        self.now, self.sites, self._seed = now, sites, seed
        today = local(now).date()
        self.span = Span(today - days(history_days - 1), today + days(1))
        self.people = [self._person(number) for number in range(size)]

    def tables(self, by_time: bool = False) -> dict[Kind, FileRows]:
        """Each kind's file, header first, in the order of import. Punches go by person or time."""
        return {
            Kind.LOCATIONS: iter([Site._fields, *self.sites]),
            Kind.SHIFTS: self._shifts(),
            Kind.EMPLOYEES: self._employees(),
            Kind.HOLIDAYS: self._holidays(),
            Kind.LEAVES: self._leaves(),
            Kind.PUNCHES: self._punches(by_time),
        }

    def _person(self, number: int) -> Person:
        given, family = _GIVEN.split(), _FAMILY.split()
        name = f"{given[number % len(given)]} {family[number * 5 % len(family)]}"
        shift = "Night" if number % 8 == 5 else "Morning" if number % 8 == 2 else "General"
        return Person(
            f"E{number + 1:03}",
            _IN_OWN_SCRIPT.get(number, name),
            self.sites[number % len(self.sites)],
            shift,
            assigned=shift == "Night" or number % 5 == 0,
            from_home=0.4 if number % 4 == 0 else 0,
            joined=self.span.first,
        )

    def _shifts(self) -> FileRows:
        yield "name", "start", "end"
        for name, (start, length) in _SHIFTS.items():
            yield name, time(start), time((start + length) % 24)

    def _employees(self) -> FileRows:
        yield "id", "name", "email", "location", "joined", "shift"
        for each in self.people:
            email, shift = f"{each.id.lower()}@example.com", each.shift if each.assigned else ""
            yield each.id, each.name, email, each.site.name, each.joined, shift

    def _holidays(self) -> FileRows:
        yield "date", "name", "location"
        names = {"", *(site.name for site in self.sites)}
        for year in range(self.span.first.year, self.span.last.year + 1):
            yield from ((date(year, m, d), name, at) for m, d, name, at in _HOLIDAYS if at in names)

    def _leave_of(self, person: Person) -> Iterator[tuple[Span, str, str]]:
        chance, day = random.Random(f"{self._seed} leave {person.id}"), person.joined
        while (day := day + days(chance.randint(10, 70))) < self.span.last:
            type_ = chance.choice(["Annual", "Casual", "Sick"])
            span = Span(day, day + days(chance.randint(1, 6) if type_ == "Annual" else 0))
            yield span, type_, "first" if type_ == "Casual" and chance.random() < 0.5 else ""

    def _leaves(self) -> FileRows:
        yield "employee", "from", "to", "type", "status", "half"
        for person in self.people:
            for span, type_, half in self._leave_of(person):
                status = "applied" if span.last > self.span.last - days(7) else "approved"
                yield person.id, *span, type_, status, half

    def _punches(self, by_time: bool) -> FileRows:
        yield "employee", "time", "direction", "source"
        logs = map(self._log_of, self.people)
        yield from merge(*logs, key=itemgetter(1)) if by_time else chain.from_iterable(logs)

    def _log_of(self, person: Person) -> FileRows:
        until = local(self.now, zone_named(person.site.timezone)).replace(tzinfo=None)
        return ((person.id, *punch) for punch in self._punches_of(person) if punch[0] <= until)

    def _punches_of(self, person: Person) -> Iterator[tuple[datetime, str, str]]:
        chance = random.Random(f"{self._seed} punches {person.id}")
        weekend = Weekend.parse(person.site.weekend)
        holidays = {(month, day) for month, day, _, at in _HOLIDAYS if at in ("", person.site.name)}
        away = {day: half for span, _, half in self._leave_of(person) for day in span.dates()}
        start, length = _SHIFTS[person.shift]
        for day in self.span.dates():
            off = weekend.includes(day) or (day.month, day.day) in holidays or away.get(day) == ""
            if off or chance.random() < 0.015:
                continue
            source = "remote" if chance.random() < person.from_home else "badge"
            hours = [chance.gauss(-0.1, 0.2), length + chance.gauss(0.2, 0.3)]
            if day in away:
                hours[0] += length / 2
            elif chance.random() < 0.88:
                lunch = length / 2 + chance.gauss(-0.4, 0.3)
                hours[1:1] = [lunch, lunch + chance.uniform(0.4, 0.9)]
            if source == "remote" and chance.random() < 0.04:
                hours.pop()  # The timer was forgotten.
            opening = datetime.combine(day, time(start))
            for number, hour in enumerate(hours):
                moment = opening + timedelta(seconds=int(hour * 3600))
                keyless = source == "badge" and person.site.directions == "ignore"
                direction = "out" if number % 2 and not keyless else "in"
                luck = chance.random() if source == "badge" else 0.5
                if luck > 0.01:
                    yield moment, direction, source
                if luck > 0.97:  # The reader took the card twice.
                    yield moment + timedelta(seconds=4), direction, source
