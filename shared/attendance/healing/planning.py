"""What has changed in the inputs, who therefore needs healing, and in which chunks.

Triggers append each change to `attendance_changes`, and healing uses it up. One with no employee
is *general*: it is to a holiday, shift, pattern, policy or location.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance.healing import site_settings
from shared.attendance.healing.inputs import Fetched
from shared.attendance.rules.reading import REACH_DAYS
from shared.core.clock import Instant, days, utc_date
from shared.core.lists import grouped
from shared.core.spans import ALWAYS, Span, merged
from shared.db import bulk, closed, locks, rows
from shared.db.json_tables import Slot, among
from shared.db.locks import Lock
from shared.db.odd_dates import if_plausible
from shared.db.tables import assignments, attendance, changes, employees, progress
from shared.people import staff

# Days this close together are cheaper to recompute as one stretch.
NEARBY_DAYS = 14
# About what it costs to look at an employee at all, in days recomputed.
_OVERHEAD_DAYS = 20
# Time alone can still change a leaver's last days for this long.
_SETTLING = days(REACH_DAYS)

EMPLOYED = if_plausible(staff.first_joined), if_plausible(employees.c.left)
# A deleted employee has changes too.
_with_employee = changes.outerjoin(employees, employees.c.id == changes.c.employee)
_who = sa.func.coalesce(employees.c.id, changes.c.employee)
_ends = if_plausible(changes.c.first_day), if_plausible(changes.c.last_day)  # NULL is an open end
is_general = changes.c.employee.is_(None)
_GENERAL = sa.select(changes.c.id, changes.c.location, *_ends).where(is_general)


@dataclass(frozen=True)
class Healing:
    """Which days to look at."""

    span: Span = ALWAYS
    rebuild: bool = False  # every day, whether or not a change was recorded
    # Whoever has no new input is passed over if settled through this day, or healed since then.
    through: date = date.max
    healed_since: Instant | None = None


class Backlog(NamedTuple):
    costs: dict[str, int]  # about how many days to recompute, for each one who needs healing
    has_unshared: bool  # general changes, which `costs` leave out
    problems: dict[str, str]  # as the last healing found them


def plan(
    db: Connection, healing: Healing, only: Collection[str] | None, app: App
) -> list[list[str]]:
    """Everybody who needs healing, or `only` those of these, in chunks of about the same size."""
    site_settings.check(db, app)
    costs, has_unshared, _ = backlog(db, healing, only, app)
    if has_unshared:
        share_out(db, app)
        costs = backlog(db, healing, only, app).costs
    theirs = sa.select(*progress.c["employee", "rules"]).where(among(progress.c.employee, costs))
    started: dict[str, str | None] = dict(db.execute(theirs).all())
    if set(map(started.get, costs)) - {site_settings.rules_digest(app)}:
        site_settings.remember(db, app)
    if new := sorted(costs.keys() - started.keys()):
        locks.take(db, Lock.PLANNING)  # A closing holds every progress row, so none may appear.
        bulk.insert_missing(db, progress, ["employee"], [(who,) for who in new])
        closed.admit(db, new)
    chunks: list[list[str]] = []
    size = most = app.settings.chunk_days
    for who, cost in sorted(costs.items()):
        if size + cost > most:
            chunks.append([])
            size = 0
        chunks[-1].append(who)
        size += cost
    return chunks


def backlog(db: Connection, healing: Healing, only: Collection[str] | None, app: App) -> Backlog:
    """It takes no lock."""
    people, own, general = rows.prepared_together(db, _select_backlog, only=only)
    changed, found = {who: open_span(*ends) for who, *ends in own}, Backlog({}, bool(general), {})
    rules, so_far = site_settings.rules_digest(app), kept_days(app)
    for who, joined, left, settled, made_under, as_of, problem in people:
        history = open_span(joined, left).within(so_far).within(healing.span)
        change = changed.pop(who, None)
        if problem:  # Most likely it is still there, and then they cost next to nothing.
            history, found.problems[who] = history.within(Span.around(so_far.last)), problem
        if healing.rebuild or settled is None or made_under != rules:
            found.costs[who] = _OVERHEAD_DAYS + history.length
            continue
        is_settling = left is None or min(settled, so_far.last) < left + _SETTLING
        is_recent = healing.healed_since and healing.healed_since <= (as_of or 0) <= app.now
        if change or (is_settling and settled < healing.through and not is_recent):
            new = Span.after(settled).within(history).length
            found.costs[who] = (
                _OVERHEAD_DAYS + new + (change.within(history).length if change else 0)
            )
    strays = _without_employee(db) if healing.rebuild and only is None else ()
    found.costs.update(dict.fromkeys([*changed, *strays], _OVERHEAD_DAYS))  # Their rows must go.
    return found


def _select_backlog(only: Slot | None = None) -> list[rows.Query]:
    state = progress.c["settled_through", "rules", "as_of", "problem"]
    everybody = sa.select(employees.c.id, *EMPLOYED, *state)
    everybody = everybody.outerjoin_from(employees, progress, progress.c.employee == employees.c.id)
    first, last = (
        sa.case((sa.func.count(end) == sa.func.count(), extreme))
        for end, extreme in zip(_ends, (sa.func.min(_ends[0]), sa.func.max(_ends[1])), strict=True)
    )
    extents = sa.select(_who, first, last).select_from(_with_employee).where(~is_general)
    if only:
        everybody = everybody.where(among(employees.c.id, only))
        extents = extents.where(among(changes.c.employee, only))
    return [everybody, extents.group_by(_who), _GENERAL.limit(1)]


def kept_days(app: App) -> Span:
    return Span(app.settings.epoch, utc_date(app.now))


def open_span(first: date | None, last: date | None) -> Span:
    return Span(first or date.min, last or date.max)


def _without_employee(db: Connection) -> Collection[str]:
    have_rows = sa.select(attendance.c.employee).distinct().subquery()
    known = sa.exists().where(employees.c.id == have_rows.c.employee)
    return db.scalars(have_rows.select().where(~known)).all()


class Changed(NamedTuple):
    id: int | None  # None for somebody's part in a general change, which only `share_out` uses up
    employee: str
    span: Span


def changes_of(db: Connection, ids: Collection[str]) -> list[Changed]:
    """Their own changes, and the general ones that have not been shared out yet."""
    # One statement, so that a change being shared out is seen in one form or the other.
    own, general = rows.prepared_together(db, _select_changes, ids=ids)
    shares = [Changed(None, *each) for each in _shares(db, general, ALWAYS, ids)]
    return [Changed(id_, who, open_span(*ends)) for id_, who, *ends in own] + shares


def _select_changes(ids: Slot) -> list[rows.Query]:
    theirs = sa.select(changes.c.id, _who, *_ends).select_from(_with_employee)
    return [theirs.where(among(changes.c.employee, ids)), _GENERAL]


def record_from(db: Connection, firsts: Mapping[str, date]) -> None:
    """Have these people's days looked at again, from each one's date on."""
    new = [(who, None if day == date.min else day) for who, day in firsts.items()]
    bulk.insert(db, changes, ["employee", "first_day"], new)


def forget(db: Connection, ids: Collection[int]) -> None:
    if ids:
        db.execute(changes.delete().where(among(changes.c.id, ids)))


def share_out(db: Connection, app: App) -> None:
    """Turn each general change into one for each employee that it touches.

    Not in the trigger, which cannot see an employee whom another transaction is still adding.
    """
    locks.take(db, Lock.PLANNING)
    general = db.execute(_GENERAL).all()
    if site_settings.take_in_undated(db):
        has_closed = progress.c.closed_through.is_not(None)
        locks.hold(db, progress, has_closed)
        db.execute(progress.update().where(has_closed).values(rules="edited"))
    shares = ((who, *span) for who, span in _shares(db, general, kept_days(app), None))
    for some in bulk.batches(shares, 50_000):
        bulk.insert(db, changes, ["employee", "first_day", "last_day"], some)
    forget(db, [row.id for row in general])


def _shares(
    db: Connection, general: Fetched, so_far: Span, only: Collection[str] | None
) -> Iterator[tuple[str, Span]]:
    """Only near the days on which each was employed. One never healed needs no share."""
    if not general:
        return
    each = grouped((place and place.casefold(), open_span(*ends)) for _, place, *ends in general)
    at = {place: merged(spans, across=NEARBY_DAYS) for place, spans in each.items()}
    query = (
        sa.select(progress.c.employee, employees.c.id, *EMPLOYED, assignments.c.location)
        .outerjoin_from(progress, employees, employees.c.id == progress.c.employee)
        .outerjoin(assignments, assignments.c.employee == employees.c.id)
    )
    if only is not None:
        query = query.where(among(progress.c.employee, only))
    people = grouped((row[:4], row[4] and row[4].casefold()) for row in db.execute(query))
    for (healed_as, who, *employed), places in people.items():
        theirs = [span for place in {None, *places} for span in at.get(place, ())]
        if ALWAYS in theirs:  # A truncated table gives this, and it may have been `employees`.
            yield who or healed_as, ALWAYS
        elif who:
            near = open_span(*employed).within(so_far).padded(NEARBY_DAYS, NEARBY_DAYS)
            touching = (s for s in theirs if s.first <= near.last and s.last >= near.first)
            yield from ((who, span) for span in merged(touching, across=NEARBY_DAYS))
