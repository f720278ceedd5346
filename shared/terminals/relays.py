"""The site's side of a relay: its token, and what it delivers.

A token brings one location's badge punches, and can do nothing else. Each punch is counted or
held, and one that came before is passed over.
"""

import secrets
from collections.abc import Iterator, Sequence
from hashlib import sha256

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import punches
from shared.core.clock import DAY, MINUTE, Instant, Seconds
from shared.core.errors import BadValue, NotFound, Refusal, TooLarge
from shared.core.lists import grouped
from shared.core.vocabulary import Hold, Via
from shared.db import bulk, locks, rows, tables
from shared.db.names import StoredNames
from shared.db.packed_punches import Runs, unpacked
from shared.db.rows import Values
from shared.db.tables import contacts, held_punches, relays, terminals
from shared.history import entries
from shared.history.entries import Actor, Entry
from shared.people import sessions
from shared.relay import wire
from shared.relay.wire import Delivery, Push
from shared.telemetry import incidents
from shared.terminals import held
from shared.terminals.badges import Badges
from shared.terminals.held import CLOCK_TOLERANCE, MOST_HELD, HeldPunch, Source

KIND = "relays"
MOST_REQUESTS = 600  # in a minute, for each token
MOST_UNKNOWN = 20  # terminals at each location
MOST_REFUSED_FILES = 20  # that are shown for each location
_RELAY = Actor("relay", Via.ROUTE)
_LONG_BEFORE = 366 * DAY  # A log runs forwards, so a step back as long as this is a reset clock.


class UnknownToken(Refusal):
    def __init__(self) -> None:
        super().__init__("This route takes a relay's token, as `Authorization: Bearer TOKEN`.")


class TooOften(Refusal):
    def __init__(self) -> None:
        super().__init__(f"A relay may make {MOST_REQUESTS} requests in a minute.")


def new_token(entry: Entry, location: str, secret: str = "") -> str:
    """A location may have several. The mark before the dot names the relay's spool."""
    location = _known(entry.db, location)
    token = f"{sha256(location.encode()).hexdigest()[:8]}.{secret or secrets.token_urlsafe()}"
    entry.save(relays, [{"location": location, "token_hash": sessions.digest(entry.app, token)}])
    return token


def revoke(entry: Entry, location: str) -> int:
    """Ends all of its tokens, and counts them."""
    found = rows.matching(entry.db, relays, relays.c.location == _known(entry.db, location))
    if not found:
        raise NotFound(f"{location} has no relay token.")
    entry.remove(relays, found)
    return len(found)


def admit(db: Connection, app: App, token: str) -> str:
    """The token's location."""
    ours, relay = relays.c.token_hash == sessions.digest(app, token), relays.c
    location: str | None = db.scalar(sa.select(relay.location).where(ours))
    if location is None:
        raise UnknownToken
    minute = app.now // MINUTE * MINUTE
    this_minute = relay.last_contact.between(minute, minute + MINUTE - 1)
    count = sa.case((this_minute, relay.requests + 1), else_=1)
    counted = relays.update().where(ours, count <= MOST_REQUESTS)
    if not db.execute(counted.values(last_contact=app.now, requests=count)).rowcount:
        raise TooOften
    return location


def last_contacts(db: Connection) -> dict[str, Instant | None]:
    """For each location that has a token."""
    query = sa.select(relays.c.location, sa.func.max(relays.c.last_contact))
    return dict(db.execute(query.group_by(relays.c.location)).all())


def _known(db: Connection, location: str) -> str:
    try:
        return StoredNames.locations(db).require(location)
    except BadValue as error:
        raise error.refusal() from None


def receive(db: Connection, location: str, delivery: Delivery, now: Instant) -> list[int]:
    """Returns the places of the pushes that met a limit. What could count of them has counted."""
    if sum(len(push.lines) for push in delivery.pushes) > wire.MOST_PUNCHES:
        raise TooLarge(f"A delivery may have {wire.MOST_PUNCHES:,} punches.")
    locks.hold(db, relays, relays.c.location == location)
    places, again = grouped((push.serial, n) for n, push in enumerate(delivery.pushes)), []
    for serial, its in places.items():
        pushes = [delivery.pushes[place] for place in its]
        if not _take(Source(db, location, serial), pushes, now, now - delivery.at):
            again += its
    return again


def receive_file(db: Connection, location: str, by_badge: Runs, now: Instant) -> bool:
    """Whether all of it was taken."""
    locks.hold(db, relays, relays.c.location == location)
    given = [
        HeldPunch(time, badge, direction, "", None if time in held.possible(now) else Hold.CLOCK)
        for badge, run in by_badge.items()
        for time, direction, _ in map(unpacked, run)
    ]
    source = Source(db, location, held.folder_of(location))
    return _take(source, [Push(source.serial, "", now)], now, 0) and _store(source, given)


def receive_breaks(app: App, location: str, by_badge: Sequence[punches.StatedBreak]) -> int:
    """A file's breaks. Returns how many are nobody's."""

    def write(entry: Entry) -> int:
        source = Source(entry.db, location, held.folder_of(location))
        badges = Badges(entry.db, location, {each.employee for each in by_badge})
        found = [(badges.holder(b.employee, source.date_at(b.start)), b) for b in by_badge]
        punches.restate_breaks(entry, [each._replace(employee=who) for who, each in found if who])
        return sum(not who and each.minutes > 0 for who, each in found)

    return entries.record(app, _RELAY, "breaks", write, swipe=True).result if by_badge else 0


def note_file(db: Connection, location: str, name: str, cause: str | None, now: Instant) -> None:
    """A file that was refused is an incident, until it loads or somebody resolves that."""
    family = f"relay-file/{location}/"
    if cause is None:
        incidents.recover(db, family + name, now)
    elif sum(e["cause"].startswith(family) for e in incidents.unresolved(db)) < MOST_REFUSED_FILES:
        summary = f"{name}, in the relay's folder at {location}, was not loaded in full. {cause}"
        incidents.report(db, family + name, summary, now)


def release(app: App, location: str | None = None) -> None:
    """For what was answered where no held punch was in view, as by plain SQL."""
    entries.record(app, _RELAY, held.KIND, lambda entry: held.release(entry, location), swipe=True)


def _take(source: Source, pushes: Sequence[Push], now: Instant, skew: Seconds) -> bool:
    db = source.db
    old = next(iter(rows.matching(db, contacts, source.its_contact)), None)
    if not (old or source.is_approved) and _unknown(db, source.location) >= MOST_UNKNOWN:
        return False
    contact: Values = dict(
        old or rows.defaults(contacts), location=source.location, serial=source.serial
    )
    given: list[HeldPunch] = []
    for push in pushes:
        received = min(now, max(0, push.at + skew))
        if received >= contact.get("last_contact", 0):
            contact |= {"last_contact": received, "last_ip": push.ip}
            if not (source.is_approved and source.pinned_ip):
                contact["pinned_ip"] = source.pinned_ip = push.ip
        if push.unreadable:
            contact["last_unreadable"] = received
        is_itself = push.ip == contact["pinned_ip"]
        given += _judged(source, push, received, contact if is_itself else dict(contact))
    rows.update(db, contacts, [(old, contact)] if old and old != contact else [])
    rows.insert(db, contacts, [] if old else [contact])
    return _store(source, given)


def _judged(source: Source, push: Push, received: Instant, contact: Values) -> Iterator[HeldPunch]:
    """With the wrong clock's held. The contact learns the latest punch and the clock's error."""
    time, latest, possible = None, contact["last_punch"] or 0, held.possible(received)
    for badge, shown, direction in push.lines:
        if (offset := source.steady_offset(shown // DAY)) is not None:
            time = shown + offset
        else:  # An hour that comes twice is its first, unless the line before or the clock says no.
            first, second = source.instants(shown)
            is_repeat = first < (time or 0) <= second or abs(second - received) <= CLOCK_TOLERANCE
            time = second if first < second and is_repeat else first
        earliest = received - CLOCK_TOLERANCE if push.is_live else latest - _LONG_BEFORE
        is_right = time >= earliest and time in possible
        if is_right and time > latest:
            latest = time
        if badge.strip("0"):  # Zero is a failed read.
            yield HeldPunch(time, badge, direction, push.ip, None if is_right else Hold.CLOCK)
    contact["last_punch"] = latest or None
    if time is not None and (push.is_live or time - received > -MINUTE):
        contact["clock_error_seconds"] = time - received


def _store(source: Source, given: Sequence[HeldPunch]) -> bool:
    """Whether there was room for all that must be held."""
    if not given:
        return True
    db, times = source.db, [each.time for each in given]
    known = {each[:2] for each in source.held(held_punches.c.time.between(min(times), max(times)))}
    runs, kept = source.sort([each for each in given if each[:2] not in known] if known else given)
    punches.add_pushed(db, runs, source.serial)
    if not (kept := _unstored(source, kept)):
        return True
    waiting = rows.count(db, source.its_held, held.is_waiting)
    room = max(0, MOST_HELD - waiting)
    new = [(*source.key.values(), *each) for each in kept[:room]]
    bulk.insert(db, held_punches, [*source.key, *HeldPunch._fields], new)
    return len(kept) <= room


def _unstored(source: Source, kept: Sequence[HeldPunch]) -> list[HeldPunch]:
    """Each once, and none that counts already, as when a whole log comes from a new address."""
    if not kept:
        return []
    badges = Badges(source.db, source.location, {each.badge for each in kept})
    keys = {
        (badges.holder(each.badge, source.date_at(each.time)), each.time): each for each in kept
    }
    wanted = [(who, time, "badge") for who, time in keys if who]
    stored = {keys[key[:2]][:2] for key in rows.stored(source.db, tables.punches, wanted)}
    return list({each[:2]: each for each in kept if each[:2] not in stored}.values())


def _unknown(db: Connection, location: str) -> int:
    approved = sa.select(terminals.c.serial).where(terminals.c.location == location)
    theirs = contacts.c.location == location, contacts.c.serial.not_in(approved)
    return rows.count(db, *theirs, contacts.c.last_ip != "")
