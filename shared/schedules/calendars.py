"""Reads the calendars that some people work to: locations, patterns, holidays and rosters."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, tzinfo
from functools import cache, lru_cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.clock import zone_named
from shared.core.spans import Span, Timeline
from shared.core.vocabulary import Directions
from shared.db import rows
from shared.db.json_tables import Parameter, Slot, among, json_table
from shared.db.rows import Values
from shared.db.tables import employees, holidays, locations, patterns, rosters, shifts, weekends
from shared.history import dated
from shared.schedules.schedule import Holiday, Location, Pattern, Shift, Weekend

# In a location's change, NULL in these keeps the earlier value.
CARRIED = ("timezone", "directions")
_CHANGING = ("weekend", *CARRIED)
_PLACES = sa.select(
    *locations.c["name", *_CHANGING], *weekends.c["from", "implied", *_CHANGING]
).outerjoin_from(locations, weekends)


def _located(table: sa.Table) -> sa.Select[*tuple[Any, ...]]:
    """With each `location` from its own row, since SQL Server lets others spell it otherwise."""
    place = sa.func.coalesce(locations.c.name, table.c.location)
    columns = (place if column is table.c.location else column for column in table.c)
    return sa.select(*columns).outerjoin_from(table, locations)


def _select(names: Slot, ids: Slot, since: Parameter, through: Parameter) -> list[rows.Query]:
    here = holidays.c.location.is_(None) | among(holidays.c.location, names)
    has_roster = sa.exists().where(rosters.c.employee == employees.c.id)
    return [
        _PLACES.where(among(locations.c.name, names)),
        _located(shifts),
        patterns.select(),
        _located(holidays).where(here, holidays.c.date.between(since, through)),
        sa.select(employees.c.id).where(among(employees.c.id, ids), has_roster),
    ]


class Calendars:
    """A broken location or pattern raises `ValueError`, but only for whoever asks for it."""

    def __init__(self, db: Connection, names: Collection[str], spans: Mapping[str, Span]) -> None:
        """Of these locations. Holidays and rosters are those of these people, over their spans."""
        ends = [day for span in spans.values() for day in span] or [date.min]
        places, every_shift, every_pattern, near, rostered = rows.prepared_together(
            db, _select, names=names, ids=spans, since=min(ends), through=max(ends)
        )
        self._places, self._holidays = _by_location(places), rows.as_values(holidays, near)
        self._shifts = dated.by_name(shifts, rows.as_values(shifts, every_shift))
        self._patterns = dated.by_name(patterns, rows.as_values(patterns, every_pattern))
        self.rosters = rosters_of(db, {who: spans[who] for (who,) in rostered}) if rostered else {}
        self.location = cache(self._location)
        self.pattern = cache(self._pattern)

    def _location(self, name: str) -> Timeline[Location]:
        """It is another one from each date on which it, or any of its shifts, changes."""
        if name not in self._places:
            raise ValueError(f"There is no location named {name}")
        place = Timeline((row["from"], row) for row in self._places[name])
        # A location's own shift or holiday comes later, and so hides a general one.
        here = [each for at in (None, name) for key, each in self._shifts.items() if key[1] == at]
        kept = frozenset(
            {
                row["date"]: Holiday(row["name"], row["kind"])
                for at in (None, name)
                for row in self._holidays
                if row["location"] == at
            }.items()
        )
        timelines = [dated.timeline(theirs, dict) for theirs in here]
        firsts = _shifts(sorted((each[0] for each in here), key=dated.start)[::-1])

        def on(day: date) -> Location:
            row, offered = place.on(day), _shifts(each.on(day) for each in timelines)
            return _location(name, *(row[each] for each in _CHANGING), offered, firsts, kept)

        dates = {date.min, *place.changes, *(day for each in timelines for day in each.changes)}
        return Timeline((day, on(day)) for day in dates)

    def _pattern(self, name: str) -> Timeline[Pattern] | None:
        if not (theirs := self._patterns.get((name,))):
            return None
        try:
            return Timeline((r["from"], Pattern.parse(name, r["days"], r["start"])) for r in theirs)
        except ValueError as error:
            raise ValueError(f"Pattern {name}: {error}") from None


def location_rows(db: Connection) -> dict[str, list[Values]]:
    """Each location as dated rows: as it first was, and then as each change left it."""
    return _by_location(db.execute(_PLACES))


def _by_location(stored: Iterable[Sequence[Any]]) -> dict[str, list[Values]]:
    found: dict[str, list[Values]] = {}
    for name, *cells in sorted(stored, key=lambda row: (row[0], row[4] or date.min)):
        first, (since, implied, *changed) = dict(zip(_CHANGING, cells, strict=False)), cells[3:]
        theirs = found.setdefault(name, [{"name": name, "from": None, "implied": False} | first])
        if since:
            given = {n: v for n, v in zip(_CHANGING, changed, strict=True) if v is not None}
            theirs.append(theirs[-1] | given | {"from": since, "implied": implied})
    return found


class Zones:
    """For showing times. A location that is gone or broken gives UTC."""

    def __init__(self, db: Connection) -> None:
        self.named = {
            name: Timeline((row["from"], zone_or_utc(row["timezone"])) for row in theirs)
            for name, theirs in location_rows(db).items()
        }

    def on(self, location: str, day: date) -> tzinfo:
        return self.named[location].on(day) if location in self.named else UTC


def zones(db: Connection, day: date = date.max) -> dict[str, tzinfo]:
    """Each location's zone on one date."""
    return defaultdict(lambda: UTC, {name: each.on(day) for name, each in Zones(db).named.items()})


def zone_or_utc(name: str) -> tzinfo:
    with suppress(ValueError):
        return zone_named(name)
    return UTC


def rosters_of(db: Connection, spans: Mapping[str, Span]) -> dict[str, dict[date, str]]:
    """Each person's rostered days within their span. Where rows overlap, the later wins."""
    types = {"employee": rosters.c.employee.type, "first_day": sa.Date(), "last_day": sa.Date()}
    wanted = json_table(types, ((who, *span) for who, span in spans.items()))
    theirs = sa.select(wanted.c.employee, *rosters.c["date", "shift", "to"]).join_from(
        wanted, rosters, rosters.c.employee == wanted.c.employee
    )
    last = rosters.c["to"]
    ranges = theirs.where(last.is_not(None), last >= wanted.c.first_day)
    singles = theirs.where(last.is_(None), rosters.c.date >= wanted.c.first_day)
    begun = rosters.c.date <= wanted.c.last_day
    stored = db.execute(sa.union_all(ranges.where(begun), singles.where(begun))).all()
    found: dict[str, dict[date, str]] = defaultdict(dict)
    for who, first, shift, to in sorted(row for row in stored if row[3]):
        found[who].update(dict.fromkeys(Span(first, to).within(spans[who]).dates(), shift))
    for who, day, shift, to in stored:
        if to is None:
            found[who][day] = shift
    return found


def _shifts(found: Iterable[Values | None]) -> tuple[Shift, ...]:
    """In order of name. Of two with one name, the later counts."""
    named = {row["name"]: Shift(row["name"], row["start"], row["end"]) for row in found if row}
    return tuple(shift for _, shift in sorted(named.items()))


@lru_cache(maxsize=64)
def _location(name: str, weekend: str, zone: str, directions: Directions, *rest: Any) -> Location:
    """Cached by its whole definition, so that chunk after chunk shares one calendar."""
    try:
        trusted = directions is Directions.TRUST
        return Location(name, zone_named(zone), Weekend.parse(weekend), trusted, *rest)
    except ValueError as error:
        raise ValueError(f"Location {name}: {error}") from None
