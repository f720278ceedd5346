"""Shifts and rotating patterns: which can be worked where, and adding and removing them."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import cache

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.errors import BadValue, Refusal, check_each
from shared.core.lists import grouped
from shared.core.spans import Timeline
from shared.db import rows
from shared.db.json_tables import among
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.db.tables import assignments, patterns, rosters, shifts
from shared.history import dated
from shared.history.entries import Entry
from shared.schedules.locations import located
from shared.schedules.schedule import OFF, Pattern, means_off

_SHIFTS, _PATTERNS = dated.Dated(shifts), dated.Dated(patterns, is_general=dated.never)
_LONGEST_USUAL_HOURS = 18
_LONGEST_PATTERN = 1000
_CLOCK = r"(\d\d?)(?:[:.]?(\d\d))? ?(?i:([ap])m)?"
_HOURS = re.compile(rf"(.*?) ?\(?\b{_CLOCK} ?(?:-|\N{{EN DASH}}|to) ?{_CLOCK}\)?")


def save(entry: Entry, given: Sequence[Values]) -> None:
    known = Offer(entry.db)

    def check(row: Values) -> None:
        if known.patterns.has(row["name"]):
            raise BadValue("name", f"a pattern is named {row['name']!r}; choose another name")
        start, end = (datetime.combine(date.min, row[name]) for name in ("start", "end"))
        hours = (end - start) % timedelta(1) / timedelta(hours=1)
        if hours > _LONGEST_USUAL_HOURS:
            entry.tally.notes.append(
                f"Shift {row['name']} lasts {hours:g} hours. If not, use the 24-hour clock."
            )

    _SHIFTS.save(entry, located(entry, given), check)


def save_patterns(entry: Entry, given: Sequence[Values]) -> None:
    known = Offer(entry.db)
    given = known.patterns.respelled(given)

    def check(row: Values) -> None:
        name, theirs = row["name"], known.pattern_rows[row["name"]]
        is_first_day = row.get("from") and (not theirs or theirs[0]["start"] == row["from"])
        if is_first_day and "start" not in row:  # Files also head a pattern's first day `from`.
            row["start"] = row.pop("from")
        if known.anywhere.has(name):
            raise BadValue("name", f"a shift is named {name!r}; choose another name")
        try:
            if "days" in row:
                days = Pattern.parse(name, row["days"], date.min).days
                row["days"] = Pattern(name, tuple(map(known.day, days)), date.min).text
        except ValueError as error:
            raise BadValue.of("days", error) from None
        if len(row.get("days", "")) > _LONGEST_PATTERN:
            raise BadValue("days", f"it is over {_LONGEST_PATTERN} characters long")

    def can_be_worked(row: Values) -> None:
        for who, name, fault in stranded:
            if name == row["name"]:
                raise BadValue("days", f"employee {who} works this pattern, but {fault}")

    check_each(given, check)
    _PATTERNS.save(entry, given)
    stranded = list(_stranded_people(entry.db, known, Offer(entry.db)))
    check_each(given, can_be_worked)


def remove(entry: Entry, given: Sequence[Values]) -> None:
    _remove(entry, _SHIFTS, located(entry, given))


def remove_patterns(entry: Entry, given: Sequence[Values]) -> None:
    _remove(entry, _PATTERNS, given)


def _remove(entry: Entry, table: dated.Dated, given: Sequence[Values]) -> None:
    db, before = entry.db, Offer(entry.db)
    table.remove(entry, given)
    after, names = Offer(db), sorted({before.spelling(row["name"]) for row in given})
    gone = before.anywhere.names - after.anywhere.names
    uses = [
        f"pattern {name} has {shift}"
        for name, theirs in after.pattern_rows.items()
        for shift in gone.intersection(day for row in theirs for day in Pattern.split(row["days"]))
    ]
    for who, shift, _ in _stranded_people(db, before, after):
        uses.append(f"employee {who} has, or had, the shift {shift}")
    for who, day, _, _ in stranded_rosters(db, after, "shift", names):
        uses.append(f"the roster of {who} has it on {day}")
    if uses:
        what = " or ".join(names)
        raise Refusal(f"{what} cannot be removed, because {uses[0]}. Change that first.")


class Offer:
    """What can be worked where. It takes names in any case, and gives them as they are stored."""

    def __init__(self, db: Connection) -> None:
        self._shifts = dated.standing(db, shifts)
        self.pattern_rows = grouped((row["name"], row) for row in dated.standing(db, patterns))
        self.patterns = StoredNames("pattern", self.pattern_rows, any_case=True)
        self.anywhere = StoredNames("shift", (row["name"] for row in self._shifts), any_case=True)
        self.at, self.day, self.fault = cache(self._at), cache(self._day), cache(self._fault)

    def spelling(self, name: str) -> str:
        return self.patterns.spelling(self.anywhere.spelling(name))

    def _at(self, location: str) -> StoredNames:
        names = (row["name"] for row in self._shifts if row["location"] in (None, location))
        return StoredNames("shift", names, any_case=True)

    def _day(self, name: str, location: str | None = None) -> str:
        """One day of a roster or a pattern: a shift, or a day off. Raises `BadValue`."""
        offered = self.at(location) if location else self.anywhere
        if (spelt := offered.spelling(name)) in offered.names:
            return spelt
        if means_off(name):
            return OFF
        if timed := self._by_hours(name, location):
            return timed
        if self.anywhere.has(name):
            raise BadValue(
                "shift", f"{location} has no shift {name!r}; give it one, or choose another"
            )
        raise offered.unknown(name)

    def _by_hours(self, text: str, location: str | None) -> str | None:
        """`06:00-14:00` or `A (6:00 - 14:00)`, if just one shift there keeps those hours."""
        if not (found := _HOURS.fullmatch(text)):
            return None
        hours = [_clock(*found.group(2, 3, 4)), _clock(*found.group(5, 6, 7))]
        here = (row for row in self._shifts if row["location"] in (None, location))
        latest = {row["name"]: row for row in sorted(here, key=lambda row: bool(row["location"]))}
        names = [
            name
            for name, row in latest.items()
            if [(each.hour, each.minute) for each in (row["start"], row["end"])] == hours
            and found[1].casefold() in ("", name.casefold())
        ]
        return names[0] if len(names) == 1 else None

    def _fault(self, name: str, location: str) -> BadValue | None:
        """Why somebody there cannot have this shift or pattern as their own."""
        if self.at(location).has(name):
            return None
        if not (self.patterns.has(name) or self.anywhere.has(name)):
            return self.at(location).unknown(name)
        theirs = self.pattern_rows.get(self.patterns.spelling(name), ())
        try:
            for day in [day for row in theirs for day in Pattern.split(row["days"])] or [name]:
                self.day(day, location)
        except BadValue as error:
            return BadValue.of("shift", error, f"in pattern {name}, " if theirs else "")
        return None


def _clock(hour: str, minute: str | None, half: str | None) -> tuple[int, int]:
    whole = int(hour) % 12 + 12 * (half in "pP") if half else int(hour) % 24
    return whole, int(minute or 0)


def whereabouts(db: Connection, ids: Collection[str]) -> dict[str, Timeline[str | None]]:
    """Where these people work. None for one whom plain SQL has left without terms."""
    query = sa.select(*assignments.c["employee", "from", "location"])
    stored = db.execute(query.where(among(assignments.c.employee, ids)))
    found = grouped((who, (since, location)) for who, since, location in stored)
    return {who: Timeline(found[who] or [(None, None)]) for who in ids}


def _stranded_people(
    db: Connection, before: Offer, after: Offer
) -> Iterator[tuple[str, str, BadValue]]:
    """An employee, their `shift`, and why it can no longer be worked."""
    terms = assignments.c["shift", "location"]
    query = sa.select(sa.func.min(assignments.c.employee), *terms).group_by(*terms)
    for who, shift, location in db.execute(query.where(assignments.c.shift != "")).all():
        if (fault := after.fault(shift, location)) and not before.fault(shift, location):
            yield who, shift, fault


def stranded_rosters(
    db: Connection, offer: Offer, column: str, among_these: Collection[str]
) -> Iterator[tuple[str, date, str, str]]:
    """An employee, a date, the shift rostered for it, and the location that has no such shift."""
    if not among_these:
        return
    chosen, shift = among(rosters.c[column], among_these), rosters.c.shift
    query = sa.select(shift, assignments.c.location).where(
        chosen, rosters.c.employee == assignments.c.employee
    )
    for name, location in db.execute(query.distinct()).all():
        if not (offer.at(location).has(name) or means_off(name)):
            found = rows.matching(db, rosters, chosen, shift == name)
            places = whereabouts(db, {row["employee"] for row in found})
            for who, day in sorted((row["employee"], row["date"]) for row in found):
                if places[who].on(day) == location:
                    yield who, day, name, location


REVERSALS = {"shifts": _SHIFTS.reverse, "patterns": _PATTERNS.reverse}
