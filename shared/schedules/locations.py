"""Adding, changing and removing locations and their holidays."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sqlalchemy import Connection

from shared.core.errors import check_each
from shared.core.lists import grouped
from shared.core.vocabulary import HolidayKind
from shared.db import rows
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.db.tables import holidays, locations, shifts, weekends
from shared.history import dated
from shared.history.entries import Entry
from shared.schedules.calendars import CARRIED, location_rows

_MOST_REST_FIRST = (HolidayKind.PUBLIC, HolidayKind.HALF, HolidayKind.OPTIONAL)


class _Locations(dated.Dated):
    """`locations` has each as it first was, and `weekends` has its changes."""

    def read(self, db: Connection) -> list[Values]:
        return [row for theirs in location_rows(db).values() for row in theirs]

    def write(self, entry: Entry, stored: Sequence[Values], wanted: Sequence[Values]) -> None:
        named, columns = dated.by_name(locations, wanted).values(), rows.column_names(locations)
        entry.save(locations, [{n: each[0][n] for n in columns} for each in named], counted=False)
        changes = [change for each in named for change in _changes(each)]
        entry.replace(weekends, rows.matching(entry.db, weekends), changes)


_LOCATIONS = _Locations(locations, is_general=dated.never, carried=CARRIED)
every, save = _LOCATIONS.read, _LOCATIONS.save


def remove(entry: Entry, given: Sequence[Values]) -> None:
    """With `from`, only that change."""
    given = StoredNames.locations(entry.db).respelled(given)
    changes = [{"location": row["name"], "from": row["from"]} for row in given if row.get("from")]
    entry.remove(weekends, changes)
    gone = [row for row in given if not row.get("from")]
    names, standing = {row["name"] for row in gone}, dated.standing(entry.db, shifts)
    kept = (row for row in rows.matching(entry.db, shifts) if row not in standing)
    entry.remove(shifts, [row for row in kept if row["location"] in names], counted=False)
    entry.remove(locations, gone)


def _changes(theirs: Sequence[Values]) -> Iterator[Values]:
    for before, row in pairwise([theirs[0], *theirs]):
        if row["from"]:
            change = {name: row[name] for name in ("from", "weekend", "implied")}
            change |= {name: None if row[name] == before[name] else row[name] for name in CARRIED}
            yield {"location": row["name"], **change}


def save_holidays(entry: Entry, given: Sequence[Values]) -> None:
    given = located(entry, given)
    for same_day in grouped(((row["date"], row["location"]), row) for row in given).values():
        _share_a_row(same_day)
    entry.save(holidays, given)


def remove_holidays(entry: Entry, given: Sequence[Values]) -> None:
    entry.remove(holidays, located(entry, given))


def located(entry: Entry, given: Sequence[Values]) -> list[Values]:
    """The rows, each with its location as that is stored, or None for everywhere."""
    found: list[Values] = [{"location": None, **row} for row in given]
    check_each(found, StoredNames.locations(entry.db).resolve_in)
    return found


def _share_a_row(same_day: Sequence[Values]) -> None:
    """Two festivals can fall on one day, which is then as free as the freer of them."""
    names = sorted({row["name"] for row in same_day if "name" in row})
    kinds = {row.get("kind") for row in same_day}
    for row in same_day:
        if names:
            row["name"] = " / ".join(names)[:1000]
        if len(names) > 1 and row.get("kind") in _MOST_REST_FIRST:
            row["kind"] = next(kind for kind in _MOST_REST_FIRST if kind in kinds)


REVERSALS = {"locations": _LOCATIONS.reverse}
