"""Approving terminals, and how each is doing."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.core.clock import HOUR, MINUTE, Instant, days, local, midnight
from shared.core.errors import BadValue, check_each
from shared.core.lists import grouped
from shared.core.vocabulary import Direction, Hold
from shared.db import rows
from shared.db.json_tables import among
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.db.tables import (
    assignments,
    contacts,
    held_punches,
    incidents,
    locations,
    relays,
    terminals,
)
from shared.history.entries import Entry
from shared.relay import wire
from shared.schedules import calendars
from shared.telemetry.incidents import reconcile
from shared.terminals import held

KIND = "terminals"
_INCIDENTS = "terminals"
_unanswered = held.is_waiting & (held_punches.c.hold != Hold.TAKEN_BACK)


class State(StrEnum):
    OK = auto()
    SILENT = auto()
    UNKNOWN = auto()  # It has called, and nobody has approved it.
    NEW_ADDRESS = auto()
    NEVER_SEEN = auto()


class Terminal(NamedTuple):
    serial: str
    location: str
    name: str | None = None
    direction: Direction | None = None
    state: State = State.NEVER_SEEN
    last_contact: Instant | None = None
    last_punch: Instant | None = None
    clock_error_seconds: int | None = None
    held: int = 0
    pinned_ip: str | None = None
    last_ip: str | None = None
    last_unreadable: Instant | None = None


def save(entry: Entry, given: Sequence[Values]) -> None:
    check_each(given, StoredNames.locations(entry.db).resolve_in, _check_serial)
    was = {row["serial"]: row["location"] for row in rows.matching(entry.db, terminals)}
    entry.save(terminals, given)
    # What a terminal that has moved left at its old location would show there as unknown.
    placed = {row["serial"]: row["location"] for row in given if "location" in row}
    homes = dict(placed.items() - was.items())
    seen = rows.matching(entry.db, contacts)
    stale = [row for row in seen if homes.get(row["serial"]) not in (None, row["location"])]
    entry.remove(contacts, stale, counted=False)
    held.release(entry)


def remove(entry: Entry, given: Sequence[Values]) -> None:
    """Its address is forgotten too. If it calls again, it is unknown."""
    entry.remove(terminals, given)
    serials = {row["serial"] for row in given}
    found = [row for row in rows.matching(entry.db, contacts) if row["serial"] in serials]
    entry.remove(contacts, found, counted=False)


def turn_away(entry: Entry, location: str, serial: str) -> None:
    """Forgets an unknown terminal, and discards what it sent."""
    for group in held.groups(entry.db, held.Source(entry.db, location, serial).its_held):
        held.discard(entry, group)
    entry.remove(contacts, [{"location": location, "serial": serial}])


def every(db: Connection, app: App) -> list[Terminal]:
    """The approved ones, and those that only have called."""
    approved = {(row["location"], row["serial"]): row for row in rows.matching(db, terminals)}
    seen = rows.matching(db, contacts, contacts.c.last_ip != "")
    called = {(row["location"], row["serial"]): row for row in seen}
    whose = held_punches.c.location, held_punches.c.terminal
    query = sa.select(*whose, sa.func.count()).where(held.is_waiting).group_by(*whose)
    counts = Counter({(location, serial): n for location, serial, n in db.execute(query)})
    found = []
    for key in sorted(approved.keys() | called.keys()):
        each = Terminal(**approved.get(key, {}) | called.get(key, {}), held=counts[key])
        found.append(each._replace(state=_state(each, app) if key in approved else State.UNKNOWN))
    return found


def folders(db: Connection) -> dict[str, str]:
    """By location: what stands for the terminal of its relay's files, if any have come."""
    query = sa.select(contacts.c.location, contacts.c.serial).where(contacts.c.last_ip == "")
    return dict(db.execute(query).all())


def silent_before(app: App) -> Instant:
    return app.now - app.settings.terminal_silent_minutes * MINUTE


def watch(app: App) -> None:
    """Keeps an incident open for each silence, and for each location with held punches.

    It runs every five minutes, so while nothing changes it takes one statement.
    """
    is_ours = incidents.c.cause.startswith(f"{_INCIDENTS}/") & incidents.c.resolved_at.is_(None)
    silent_relays, silent_terminals, holding, causes = app.database.read(
        rows.together, *_troubles(app), sa.select(incidents.c.cause).where(is_ours)
    )
    current = {}
    for location, _ in silent_relays:
        current[f"relay/{location}"] = (
            f"The relay at {location} has fallen silent, so no punches come from there. Check "
            "that its PC is on and online, and that the relay is running."
        )
    for location, serial, name, _ in silent_terminals:
        if f"relay/{location}" not in current:
            current[f"silent/{serial}"] = (
                f"The terminal {name or serial} at {location} has fallen silent. Check its power "
                "and its network. It keeps its punches until it is back."
            )
    for location, _ in holding:
        current[f"held/{location}"] = (
            f"Punches at {location} are held, and do not count until HR answers for them on "
            "the console's Terminals page."
        )
    if {(f"{_INCIDENTS}/{name}",) for name in current} != set(causes):
        app.database.write(reconcile, _INCIDENTS, current, app.now)


def missing_through(db: Connection, app: App, ids: Collection[str], last: date) -> list[str]:
    """Why these people may lack punches up to a day, so that closing it would pay them wrongly."""
    theirs = sa.select(locations.c.name).join(assignments).where(among(assignments.c.employee, ids))
    zones = calendars.zones(db, last)
    # The last day's night shift ends on the next morning.
    ends = {
        at: midnight(last + days(1), zones[at]) + 12 * HOUR for at in db.scalars(theirs.distinct())
    }
    punch = held_punches.c
    in_time = (
        among(punch.location, places) & ((punch.time < end) | (punch.hold == Hold.CLOCK))
        for end, places in grouped((end, at) for at, end in ends.items()).items()
    )
    silent_relays, silent_terminals, holding = rows.together(
        db, *_troubles(app, sa.or_(sa.false(), *in_time))
    )
    silent = [(at, "The relay", time) for at, time in silent_relays]
    silent += (
        (at, f"The terminal {name or serial}", time) for at, serial, name, time in silent_terminals
    )
    return [
        f"Punches at {at} that are held, and do not count: {count:,}."
        for at, count in sorted(holding)
    ] + [
        f"{source} at {at} has been silent since {local(time, zones[at]):%Y-%m-%d %H:%M}."
        for at, source, time in sorted(silent)
        if time < ends.get(at, 0)
    ]


def _troubles(app: App, *which_held: sa.ColumnElement[bool]) -> tuple[rows.Query, ...]:
    """Silent relays and silent terminals with their last contact, and held punches by location."""
    heard, before = sa.func.max(relays.c.last_contact), silent_before(app)
    same = contacts.c.serial == terminals.c.serial, contacts.c.location == terminals.c.location
    return (
        sa.select(relays.c.location, heard).group_by(relays.c.location).having(heard < before),
        sa.select(*terminals.c["location", "serial", "name"], contacts.c.last_contact).where(
            *same, contacts.c.last_contact < before
        ),
        sa.select(held_punches.c.location, sa.func.count())
        .where(_unanswered, *which_held)
        .group_by(held_punches.c.location),
    )


def _state(terminal: Terminal, app: App) -> State:
    if terminal.last_contact is None:
        return State.NEVER_SEEN
    if terminal.last_contact < silent_before(app):
        return State.SILENT
    return State.OK if terminal.last_ip == terminal.pinned_ip else State.NEW_ADDRESS


def _check_serial(row: Values) -> None:
    if not re.fullmatch(wire.SERIAL, row["serial"]):
        raise BadValue("serial", "a serial number has only letters, digits, dots and dashes")
