"""Reads employees with their locations and shifts, and sets aside those whose data is bad."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, tzinfo
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.clock import zone_named
from shared.db.json_tables import among
from shared.db.tables import assignments, employees, locations, shifts
from shared.people.employee import Assignment, Employee
from shared.schedules.workplace import Location, Shift, Weekend
from shared.spans import Span
from shared.vocabulary import Directions

Definition = tuple[str, str, Directions, tuple[Shift, ...]]


class Staff(NamedTuple):
    employees: dict[str, Employee]
    problems: dict[str, str]


def load(db: Connection, ids: Collection[str]) -> Staff:
    definitions = _definitions(db)
    located: dict[str, Location] = {}
    query = (
        sa.select(
            *employees.c["id", "name", "email", "joined", "left"],
            assignments.c["from"],
            sa.func.coalesce(locations.c.name, assignments.c.location),
            assignments.c.shift,
        )
        .select_from(employees.outerjoin(assignments).outerjoin(locations))
        .where(among(employees.c.id, ids))
        .order_by(employees.c.id)
    )

    def assignment(row: sa.Row[*tuple[Any, ...]]) -> Assignment:
        since, name, shift = row[5:]
        if name is None:
            raise ValueError("They have no row in `assignments`")
        if name not in located:
            located[name] = _location(name, definitions.get(name))
        if shift and shift not in located[name].shifts:
            raise ValueError(f"Location {name} has no shift named {shift}")
        return Assignment(since, located[name], shift)

    staff = Staff({}, {})
    for (id_, name, email, joined, left), rows in groupby(db.execute(query), itemgetter(slice(5))):
        try:
            employed = Span.between(joined, left)
            staff.employees[id_] = Employee(id_, name, email, employed, [*map(assignment, rows)])
        except (ValueError, OverflowError) as error:
            staff.problems[id_] = str(error)
    return staff


def zones(db: Connection) -> dict[str, tzinfo]:
    """Each location's zone, for showing times. One that is gone or broken gives UTC."""
    found: dict[str, tzinfo] = defaultdict(lambda: UTC)
    for name, zone in db.execute(sa.select(*locations.c["name", "timezone"])):
        with suppress(ValueError):
            found[name] = zone_named(zone)
    return found


def _definitions(db: Connection) -> dict[str, Definition]:
    applies = shifts.c.location.is_(None) | (shifts.c.location == locations.c.name)
    query = sa.select(locations, *shifts.c["name", "start", "end", "location"]).select_from(
        locations.outerjoin(shifts, applies)
    )
    basics, own_shifts = {}, defaultdict[str, dict[str, Shift]](dict)
    for name, zone, weekend, directions, shift, start, end, only_here in db.execute(query):
        basics[name] = zone, weekend, directions
        # A location's own shift hides a general one of the same name.
        if shift and (only_here or shift not in own_shifts[name]):
            own_shifts[name][shift] = Shift(shift, start, end)
    return {
        name: (*basic, tuple(shift for _, shift in sorted(own_shifts[name].items())))
        for name, basic in basics.items()
    }


@lru_cache(maxsize=32)
def _location(name: str, definition: Definition | None) -> Location:
    """Cached by its whole definition, so that chunk after chunk shares one calendar."""
    if definition is None:
        raise ValueError(f"There is no location named {name}")
    zone, weekend, directions, own_shifts = definition
    try:
        trusted = directions is Directions.TRUST
        return Location(name, zone_named(zone), Weekend.parse(weekend), trusted, own_shifts)
    except ValueError as error:
        raise ValueError(f"Location {name}: {error}") from None
