"""One chunk of work: bring some employees' rows into line with their inputs, in one transaction.

Triggers append every change of an input to `attendance_changes`. A chunk locks its employees,
reads their changes and only then their inputs, and deletes exactly the changes that it read. A
change that commits meanwhile therefore waits for the next run, whatever its id or its time.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from hashlib import blake2s
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy import Connection

from shared.attendance.healing import changes, differences, punch_log
from shared.attendance.healing.differences import Differences
from shared.attendance_settings import AttendanceRules
from shared.clock import DAY, Instant, days
from shared.db import bulk, locks
from shared.db.json_tables import among
from shared.db.tables import attendance, closings, employees, progress
from shared.people import staff
from shared.people.employee import Employee
from shared.people.staff import Staff
from shared.spans import ALWAYS, Span, merged

# Raise this when a release changes what the rules make of the same inputs: history then heals.
RULES_VERSION = 1
_NEARBY_DAYS = 14


@dataclass(frozen=True)
class Scope:
    span: Span = ALWAYS
    rebuild: bool = False  # recompute every day, whether or not a change was recorded


class Tally(NamedTuple):
    employees: int = 0
    written: int = 0
    skipped: int = 0

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        return cls(*map(sum, zip(*tallies, strict=True)))


class Progress(NamedTuple):
    employee: str
    settled_through: date | None
    rules: str | None
    as_of: Instant | None
    problem: str | None


def digest(*values: object) -> str:
    return blake2s(msgspec.json.encode([RULES_VERSION, *values]), digest_size=8).hexdigest()


def closed_through(db: Connection) -> date | None:
    latest = sa.select(closings.c.closed_through).order_by(closings.c.id.desc()).limit(1)
    through: date | None = db.scalar(latest)
    return through


def heal(
    db: Connection, ids: Collection[str], scope: Scope, rules: AttendanceRules, now: Instant
) -> Tally:
    """The employees' progress rows must exist: `planning` makes them."""
    states = _lock(db, ids)
    # A run that read the clock a little before another must not take back what that one wrote.
    now = max([now, *(each.as_of for each in states if each.as_of and each.as_of <= now + DAY)])
    recorded = changes.of(db, ids)
    changed = defaultdict(list)
    for change in recorded:
        changed[change.employee].append(change.span)
    people = staff.load(db, ids)

    current = digest(rules)
    for state in states:
        if scope.rebuild or state.settled_through is None or state.rules != current:
            changed[state.employee] = [ALWAYS]
        else:
            changed[state.employee].append(Span(state.settled_through + days(1), date.max))
    closed = closed_through(db)
    allowed = scope.span.within(Span(closed + days(1), date.max) if closed else ALWAYS)
    spans = {
        who: merged((span.within(allowed) for span in each), across=_NEARBY_DAYS)
        for who, each in _affected(db, people, changed, rules, now).items()
    }

    found = differences.find(db, people, spans, rules, now)
    _write(db, found)
    whole = scope.span == ALWAYS
    if whole:
        changes.forget(db, [each.id for each in recorded if each.employee not in found.problems])
    advanced = (_advance(state, people, found, whole, current, now) for state in states)
    moved = [new for new, old in zip(advanced, states, strict=True) if new != old]
    bulk.update(db, progress, Progress._fields, [tuple(each) for each in moved])
    return Tally(len(states), len(found), len(found.problems))


def _lock(db: Connection, ids: Collection[str]) -> list[Progress]:
    theirs = among(progress.c.employee, ids)
    locks.hold(db, progress, theirs)
    who = sa.select(employees.c.id).where(employees.c.id == progress.c.employee).scalar_subquery()
    query = sa.select(sa.func.coalesce(who, progress.c.employee), *progress.c[Progress._fields[1:]])
    return list(map(Progress._make, db.execute(query.where(theirs))))


def _affected(
    db: Connection,
    people: Staff,
    changed: dict[str, list[Span]],
    rules: AttendanceRules,
    now: Instant,
) -> dict[str, list[Span]]:
    """The days to look at. Rows outside the employment are among them, so that they get removed."""
    result, near = {}, {}
    for who, spans in changed.items():
        employee = people.employees.get(who)
        whole = employee.attendance_span(rules.epoch, now) if employee else ALWAYS
        if employee is None or not whole.length or any(_is_total(s, employee) for s in spans):
            result[who] = [ALWAYS]
        else:
            near[who] = merged((span.pulled_into(whole) for span in spans), across=_NEARBY_DAYS)
            result[who] = [Span(whole.last, date.max)]
    for who, spans in punch_log.affected(db, near, rules).items():
        result[who] += spans
    return result


def _is_total(change: Span, employee: Employee) -> bool:
    """The first assignment covers earlier dates too, so a change to it has no beginning."""
    return change.last == date.max and change.first <= (employee.assignments[0].since or date.min)


def _write(db: Connection, found: Differences) -> None:
    names = attendance.c.keys()
    bulk.insert(db, attendance, names, found.added)
    if not (found.changed or found.removed):
        return
    touched = {row.employee for row in found.removed} | {row.employee for row, _ in found.changed}
    writing = progress.update().where(among(progress.c.employee, touched))
    db.execute(writing.values(writing=True))
    bulk.update(db, attendance, names, [new for _, new in found.changed])
    bulk.delete(db, attendance, [(row.employee, row.date) for row in found.removed])
    db.execute(writing.values(writing=False))


def _advance(
    state: Progress, people: Staff, found: Differences, whole: bool, rules: str, now: Instant
) -> Progress:
    who = state.employee
    if who in found.problems:
        return state._replace(problem=found.problems[who][:1000])
    if who not in people.employees:
        return Progress(who, None, None, None, None)
    first_open = found.first_open.get(who)
    settled = first_open - days(1) if first_open else people.employees[who].date_at(now)
    if whole:
        return Progress(who, settled, rules, now, None)
    # Only part was looked at, so nothing more is settled than before.
    if state.settled_through is None or state.rules != rules:
        return Progress(who, None, None, now, state.problem)
    return state._replace(settled_through=min(settled, state.settled_through), as_of=now)
