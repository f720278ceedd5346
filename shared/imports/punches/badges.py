"""Whose punch this is. A cell is an id or, for one location's log, a badge there."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from difflib import SequenceMatcher
from functools import partial
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.clock import zone_named
from shared.core.errors import BadField, BadValue, Omit, Refusal, Use
from shared.core.spans import ALWAYS, Timeline
from shared.core.vocabulary import Directions
from shared.db.database import Database
from shared.db.json_tables import json_table_like
from shared.db.names import StoredNames, any_case
from shared.db.rows import Values
from shared.db.tables import employees, locations
from shared.history.entries import Entry, Tally
from shared.imports import values
from shared.imports.options import Options
from shared.imports.table import Table
from shared.people import personnel, teams
from shared.schedules import calendars
from shared.terminals.badges import Badges, Holder, holding


class Origin:
    """Where a log was made, as far as its options say."""

    def __init__(self, db: Connection, options: Options) -> None:
        known = calendars.location_rows(db)
        self._zone_names = {
            name: Timeline((row["from"], row["timezone"]) for row in theirs)
            for name, theirs in known.items()
        }
        self.keyless = {  # the locations that ignore directions
            n for n, each in known.items() if each[-1]["directions"] is Directions.IGNORE
        }
        stated = options.defaults.get("timezone")
        self.zone = zone_named(values.zone(stated)) if stated else None
        self.has_badges = "location" in options.defaults
        self.location = self._find_location(db, options)
        self.is_new = self.location not in self._zone_names

    def zone_for(self, workplace: str, day: date) -> ZoneInfo:
        """The zone in which somebody who works there made their punch."""
        location = self.location if self.has_badges else workplace
        try:
            return self.zone or zone_named(self._zone_names[location].on(day))
        except ValueError as error:
            raise BadValue("employee", f"at {location}, {error}") from None

    def _find_location(self, db: Connection, options: Options) -> str:
        """Empty when the log may come from anywhere."""
        may_make = self.zone.key if self.zone and options.add_employees else ""
        name = options.defaults.get("location", may_make)
        if options.add_employees and not name:
            raise Refusal("New people need somewhere to work.", Use("location"), Use("timezone"))
        if not name:
            return ""
        known = StoredNames.locations(db)
        name = known.spelling(name)
        if name not in known.names and not may_make:
            problem = known.unknown(name).problem
            make = Use("add_employees"), Use("timezone", also=True)
            raise BadField("location", f"{problem.cause}.", *problem.cures, *make)
        return name


class People:
    """Who a log's numbers stand for. With `add_employees`, each unknown one is a joiner."""

    def __init__(
        self, db: Connection, database: Database, table: Table, cells: Collection[str] | None
    ) -> None:
        """Given `cells`, it knows only those, so that a swipe does not read the staff."""
        self.origin, self._table = Origin(db, table.options), table
        location = self.origin.location if self.origin.has_badges else ""
        badges = Badges(db, location, None if cells is None else _numbers_in(db, cells))
        self._by_badge = badges.here
        self._by_id: dict[str, list[Holder]] = defaultdict(list)
        self._by_words: dict[str, list[Holder]] = defaultdict(list)  # a full name or an address
        for each in badges.anywhere:
            self._by_id[each.employee].append(each)
            for words in filter(None, (each.email, each.name if " " in each.name else None)):
                self._by_words[teams.name_key(words)].append(each)
        self._badge_locations = {each.badge: each.location for each in badges.anywhere}
        self._names = {each.employee: each.name for each in badges.anywhere}
        every_id = partial(database.read, lambda db: db.scalars(sa.select(employees.c.id)).all())
        self._employees = StoredNames("employee", self._names, every=every_id)
        self._joiners: dict[str, Values] = {}  # by id, whatever its case and zeros

    def holders(self, cell: str, name: str) -> Sequence[Holder]:
        """A name is given only where people are to be added."""
        number = cell if cell in self._by_id else number_in(cell)
        shown = self._readable(name)
        found = self._known(number) or self._new(number, shown)
        known = [self._names[each.employee] for each in found]
        # Two terminals may have given one number to two people.
        if name and not any(could_be_one_person(shown, each) for each in known):
            raise BadValue(
                "name",
                f"{shown!r} has the number {number}, which is {known[0]!r}'s",
                Use("location", when="for each terminal's own log"),
                Use("ignore", when="if they are one person"),
            )
        return found

    def save_joiners(
        self, entry: Entry, first_days: Mapping[str, date], directions: Directions
    ) -> int:
        location, zone = self.origin.location, self.origin.zone
        met = (row for row in self._joiners.values() if row["id"] in first_days)
        new = [row | {"location": location, "joined": first_days[row["id"]]} for row in met]
        if not new:
            return 0
        if entry.stored(employees, new):
            raise Refusal("Another import has just added some of these employees. Load it again.")
        if zone and self.origin.is_new:
            place = {"name": location, "timezone": zone.key, "directions": directions}
            entry.save(locations, [place], counted=False)
        tally, entry.tally = entry.tally, Tally()  # The entry counts punches, not people.
        personnel.save(entry, new)
        entry.tally = tally
        guessed = [{"id": row["id"], "first_punch": row["joined"]} for row in new]
        entry.save(employees, guessed, counted=False)
        return len(new)

    def _known(self, number: str) -> Sequence[Holder] | None:
        if number in self._by_badge:
            return self._by_badge[number]
        # Another location's terminals number other people from 1 too.
        if number in self._by_id and not (self.origin.has_badges and number.isdigit()):
            return self._by_id[number]
        return self._by_words.get(teams.name_key(number))

    def _new(self, number: str, name: str) -> Sequence[Holder]:
        if not number.strip("0") or number == "-1":
            raise BadValue("employee", f"{number!r} is what a terminal logs for a failed read")
        if not self._table.options.add_employees or self._employees.lookalike(number):
            raise self._unknown(number)
        badge = number if number in self._names else None  # It is somebody else's id.
        who = f"{self.origin.location}-{number}"[-100:] if badge else number
        joiner = {"id": who, "name": name or who, "badge": badge}
        if (other := self._joiners.setdefault(who.casefold().lstrip("0"), joiner)) is not joiner:
            cause = (
                f"{number!r} differs from {other['id']!r} on an earlier line only in zeros or case"
            )
            raise BadValue("employee", f"{cause}; write it one way")
        self._names[who] = name or who
        self._by_badge[number] = [Holder(who, ALWAYS, self.origin.location)]
        return self._by_badge[number]

    def _unknown(self, number: str) -> BadValue:
        if number in self._by_id:
            cause = f"{number!r} is nobody's badge at {self.origin.location}"
            omit = Omit("location", f"if employee {number!r} is meant")
            return BadValue("employee", cause, "set the holder's badge", omit)
        if not self.origin.has_badges and (location := self._badge_locations.get(number)):
            cause = f"{number!r} is a badge at {location}, not an employee's id"
            return BadValue("employee", cause, Use("location", location))
        problem = self._employees.unknown(number).problem
        cures = [*problem.cures, *[Use("add_employees")] * (not self._table.options.add_employees)]
        return BadValue("employee", problem.cause, *cures, code=problem.code, value=number)

    def _readable(self, name: str) -> str:
        try:
            shown = values.tidy(values.readable(name) if self._table.may_be_garbled else name)[:100]
        except ValueError as error:
            raise BadValue.of("name", error) from None
        return shown if shown.isprintable() and "\ufffd" not in shown else ""


def could_be_one_person(one: str, other: str) -> bool:
    """Terminals cut names short, drop accents and turn them round, and people marry."""
    short, long = sorted(map(_parts, (one, other)), key=len)
    if not short or "".join(long).startswith("".join(short)):
        return True
    if len(short[0]) > 2 and short[0] == long[0]:
        return True
    return all(any(_is_like(part, each) for each in long) for part in short)


def _parts(name: str) -> list[str]:
    """None for a name with a digit in it, which is only standing in for one."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    words = [] if re.search(r"\d", plain) else re.findall(r"[^\s.,_'-]+", plain)
    return [word for word in words if word not in ("mr", "mrs", "ms", "dr")]


def _is_like(one: str, other: str) -> bool:
    is_start = one.startswith(other) or other.startswith(one)
    return is_start or SequenceMatcher(None, one, other).ratio() >= 0.8


def number_in(cell: str) -> str:
    if not cell:
        raise BadValue("employee", "it is empty, and needs a value")
    try:
        return values.identifier(cell)
    except ValueError as error:
        raise BadValue.of("employee", error) from None


def holder_on(day: date, holders: Sequence[Holder]) -> Holder:
    """A badge that has changed hands goes by the date."""
    current = holding(day, holders) or holders
    if len({each.employee for each in current}) > 1:
        people = " and ".join(sorted({each.employee for each in current}))
        raise BadValue("employee", f"on {day} this could be either of {people}")
    return current[0]


def _numbers_in(db: Connection, cells: Collection[str]) -> set[str]:
    """The badges and ids that these could stand for."""
    tidied = {cell[:100] for cell in cells if cell[:100].isprintable()}
    numbers = tidied | {number.removesuffix(".0") for number in tidied}
    if addresses := [(number.lower(),) for number in numbers if "@" in number]:
        wanted = sa.select(json_table_like([employees.c.email], addresses))
        query = sa.select(employees.c.id).where(any_case(employees.c.email).in_(wanted))
        numbers.update(db.scalars(query))
    return numbers
