"""Whether a terminal's punch counts or is held, and HR's answers for those that are held.

A punch that was discarded or moved keeps its row, as `answered`, so that a resend is passed over.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.attendance import punches
from shared.core.clock import (
    DAY,
    MINUTE,
    Instant,
    Seconds,
    days,
    local,
    midnight,
    utc_date,
    utc_midnight,
)
from shared.core.errors import BadField, Refusal, TooLarge
from shared.core.lists import grouped
from shared.core.spans import Span
from shared.core.vocabulary import Direction, Hold
from shared.db import rows, tables
from shared.db.packed_punches import SECOND, WAYS, Runs
from shared.db.rows import Values
from shared.db.tables import assignments, contacts, held_punches, terminals
from shared.db.types import as_month
from shared.history.entries import Entry
from shared.people import personnel, records
from shared.schedules import calendars
from shared.terminals.badges import Badges

KIND = "held punches"
MOST_HELD = 200_000  # for each terminal
CLOCK_TOLERANCE = 10 * MINUTE
# These end when an input changes. The others end only by an answer.
_LACKING = (Hold.TERMINAL, Hold.ADDRESS, Hold.BADGE)
_FIRST_REAL = utc_midnight(punches.real_days(0).first)

is_waiting = held_punches.c.hold.in_([hold for hold in Hold if hold is not Hold.ANSWERED])


class HeldPunch(NamedTuple):
    """A row of `held_punches`, without its location and terminal."""

    time: Instant
    badge: str
    direction: Direction | None
    ip: str
    hold: Hold | None = None


class HeldGroup(NamedTuple):
    """Held punches that one answer suits."""

    location: str
    terminal: str
    hold: Hold
    detail: str  # the badge, the address, or the month that a wrong clock showed
    size: int = 0
    first: Instant = 0
    last: Instant = 0


def folder_of(location: str) -> str:
    """Stands for a terminal, for the punches of dropped files. No serial has a space."""
    return f"{location[:90]} folder"


class Source:
    """One terminal, as one location's relay brings it."""

    def __init__(self, db: Connection, location: str, serial: str) -> None:
        self.db, self.location, self.serial = db, location, serial
        self.key = {"location": location, "terminal": serial}
        self.its_held = sa.and_(*(held_punches.c[name] == v for name, v in self.key.items()))
        self.its_contact = (contacts.c.location == location) & (contacts.c.serial == serial)
        approval = (terminals.c.location == location) & (terminals.c.serial == serial)
        query = sa.select(
            tables.locations.c.name, terminals.c.serial, terminals.c.direction, contacts.c.pinned_ip
        )
        query = query.select_from(tables.locations).where(tables.locations.c.name == location)
        query = query.outerjoin(terminals, approval).outerjoin(contacts, self.its_contact)
        _, approved, self.direction, self.pinned_ip = db.execute(query).one()
        self.is_approved = approved is not None or serial == folder_of(location)
        self.zones = calendars.Zones(db).named[location]
        self.steady_offset = cache(self._steady_offset)

    def date_at(self, time: Instant) -> date:
        return local(time, self.zones.on(utc_date(time))).date()

    def instants(self, shown: int) -> tuple[Instant, Instant]:
        """When its clock showed this, first and last. They differ as the clocks change."""
        moment = local(shown)
        first = moment.replace(tzinfo=self.zones.on(moment.date()))
        return int(first.timestamp()), int(first.replace(fold=1).timestamp())

    def sort(self, given: Sequence[HeldPunch]) -> tuple[Runs, list[HeldPunch]]:
        """Those that count, by employee, and the others with why they are held."""
        if not (self.is_approved and given):
            return {}, [each._replace(hold=each.hold or Hold.TERMINAL) for each in given]
        badges = Badges(self.db, self.location, {each.badge for each in given})
        runs, kept, for_good = defaultdict(list), [], badges.for_good()
        for punch in given:
            time, badge, direction, ip, hold = punch
            if hold:
                kept.append(punch)
            elif ip and self.pinned_ip not in (ip, None):
                kept.append(punch._replace(hold=Hold.ADDRESS))
            elif who := for_good.get(badge) or badges.holder(badge, self.date_at(time)):
                runs[who].append(time * SECOND + WAYS[self.direction or direction])
            else:
                kept.append(punch._replace(hold=Hold.BADGE))
        return runs, kept

    def held(self, *where: ColumnElement[bool]) -> list[HeldPunch]:
        query = sa.select(*held_punches.c[HeldPunch._fields]).where(self.its_held, *where)
        return list(map(HeldPunch._make, self.db.execute(query)))

    def as_rows(self, given: Iterable[HeldPunch]) -> list[Values]:
        return [self.key | each._asdict() for each in given]

    def _steady_offset(self, day: int) -> Seconds | None:
        """What to add to its clock all through that day since 1970, unless the clocks change."""
        ends = day * DAY, (day + 1) * DAY - 1
        offsets = {time - shown for shown in ends for time in self.instants(shown)}
        return offsets.pop() if len(offsets) == 1 else None


def groups(db: Connection, *where: ColumnElement[bool]) -> list[HeldGroup]:
    held = held_punches.c
    details = {Hold.BADGE: held.badge, Hold.ADDRESS: held.ip, Hold.CLOCK: as_month(held.time)}
    each = sa.select(
        *held["location", "terminal", "hold", "time"],
        sa.case(*((held.hold == k, v) for k, v in details.items()), else_="").label("detail"),
    ).where(is_waiting, *where)
    some = each.subquery().c
    alike = some["location", "terminal", "hold", "detail"]
    figures = sa.func.count(), sa.func.min(some.time), sa.func.max(some.time)
    query = sa.select(*alike, *figures).group_by(*alike).order_by(*alike)
    return list(map(HeldGroup._make, db.execute(query)))


def release(entry: Entry, location: str | None = None) -> None:
    """Counts the punches whose terminal has been approved, or whose badge has been given out."""
    held = held_punches.c
    where = [held.hold.in_(_LACKING), *([held.location == location] if location else [])]
    sources = sa.select(held.location, held.terminal).where(*where).distinct()
    for source in [Source(entry.db, *each) for each in entry.db.execute(sources).all()]:
        if source.is_approved:
            waiting = source.held(*where)
            _settle(entry, source, waiting, [each._replace(hold=None) for each in waiting])


def accept_address(entry: Entry, group: HeldGroup) -> None:
    """It is the same terminal. It is pinned there, unless it has since moved on."""
    source = Source(entry.db, group.location, group.terminal)
    waiting = source.held(held_punches.c.hold == Hold.ADDRESS, held_punches.c.ip == group.detail)
    for contact in rows.matching(entry.db, contacts, source.its_contact):
        if contact["last_ip"] == group.detail:
            entry.save(contacts, [contact | {"pinned_ip": group.detail}])
    _settle(entry, source, waiting, [each._replace(hold=None, ip="") for each in waiting])


def give_badge(entry: Entry, group: HeldGroup, who: str) -> tuple[str, str | None]:
    """Returns their name, and the badge that they had."""
    if (record := records.load(entry.db, [who]).get(who)) is None:
        raise BadField("employee", f"there is no employee {who[:100]!r}.")
    name, terms = record.details["name"], record.timeline.on(utc_date(entry.app.now))
    if terms["location"] != group.location:
        raise BadField("employee", f"{name} works at {terms['location']}, not {group.location}.")
    personnel.save(entry, [{"id": who, "badge": group.detail}])
    release(entry, group.location)
    return name, terms["badge"]


def count_moved(entry: Entry, group: HeldGroup, really: datetime) -> None:
    """Counts a wrong clock's punches, or those taken back, by when the first was really made."""
    source, waiting = _shown(entry, group)
    shown = local(group.first, source.zones.on(utc_date(group.first)))
    really = really.replace(second=shown.second, fold=shown.fold)
    by = int(really.replace(tzinfo=source.zones.on(really.date())).timestamp()) - group.first
    moved = [each._replace(time=each.time + by, hold=None) for each in waiting]
    if not all(each.time in possible(entry.app.now) for each in moved):
        raise BadField("really", "some of these punches would be in the future, or before 2002.")
    _settle(entry, source, waiting, moved)


def discard(entry: Entry, group: HeldGroup) -> None:
    _settle(entry, *_shown(entry, group), [])


def take_back(entry: Entry, location: str, serial: str, span: Span) -> int:
    """Its punches on those dates stop counting, and are held."""
    source, stored = Source(entry.db, location, serial), tables.punches
    span = span.pulled_into(punches.real_days(entry.app.now))
    opens, closes = (midnight(d, source.zones.on(d)) for d in (span.first, span.last + days(1)))
    ever = sa.select(assignments.c.employee).where(assignments.c.location == location)
    its = stored.c.employee.in_(ever) & (stored.c.terminal == serial)
    query = stored.select().where(its, stored.c.time.between(opens, closes - 1))
    found = [dict(row) for row in entry.db.execute(query.limit(MOST_HELD + 1)).mappings()]
    if len(found) > MOST_HELD:
        raise TooLarge(f"That is over {MOST_HELD:,} punches. Take back fewer dates at a time.")
    badges, taken = Badges(entry.db, location, None), {}
    theirs = grouped((each.employee, each.badge) for each in badges.anywhere if each.badge)
    for row in found:
        who, day = row["employee"], source.date_at(row["time"])
        badge = next((each for each in theirs[who] if badges.holder(each, day) == who), who)
        taken[row["time"], badge] = HeldPunch(
            row["time"], badge, row["direction"], "", Hold.TAKEN_BACK
        )
    entry.remove(stored, found, counted=False)
    entry.save(held_punches, source.as_rows(taken.values()), counted=False)
    entry.tally.removed += len(found)
    return len(found)


def possible(now: Instant) -> range:
    """The instants at which a punch can have been made."""
    return range(_FIRST_REAL, now + CLOCK_TOLERANCE + 1)


def _shown(entry: Entry, group: HeldGroup) -> tuple[Source, list[HeldPunch]]:
    """The punches that whoever answers saw. Later ones go on waiting."""
    source, held = Source(entry.db, group.location, group.terminal), held_punches.c
    where = [held.hold == group.hold, held.time.between(group.first, group.last)]
    if group.hold in (Hold.BADGE, Hold.ADDRESS):
        where.append((held.badge if group.hold is Hold.BADGE else held.ip) == group.detail)
    if len(waiting := source.held(*where)) != group.size:
        raise Refusal("These punches have changed since. Look again. Nothing was saved.")
    return source, waiting


def _settle(
    entry: Entry, source: Source, before: Sequence[HeldPunch], after: Sequence[HeldPunch]
) -> None:
    """What was held as `before` is judged again as `after`."""
    runs, kept = source.sort(after)
    counted = {each[:2] for each in after} - {each[:2] for each in kept}
    final = {each[:2]: each._replace(hold=Hold.ANSWERED) for each in before}
    final = {key: each for key, each in final.items() if key not in counted}
    final |= {each[:2]: each for each in kept}
    unchanged = set(before)
    changed = (each for each in final.values() if each not in unchanged)
    gone = (each for each in before if each[:2] not in final)
    entry.save(held_punches, source.as_rows(changed), counted=False)
    entry.remove(held_punches, source.as_rows(gone), counted=False)
    if runs:
        punches.add_pushed(entry.db, runs, source.serial, entry)
        entry.tally.notes.append(f"Punches of {source.serial} that now count: {len(counted):,}.")
