"""One chunk of work: bring some employees' rows into line with their inputs, in one transaction.

A chunk locks its employees, reads their changes and only then their inputs, and deletes exactly the
changes that it read. A change that commits meanwhile therefore waits for the next run, whatever
its id or its time.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.exc import DataError

from shared.app import App
from shared.attendance.healing import inputs, planning, site_settings, versions
from shared.attendance.healing.inputs import Rows
from shared.attendance.healing.planning import NEARBY_DAYS, Changed, Healing
from shared.attendance.rules.day import first_unfinished
from shared.attendance.rules.reading import REACH_DAYS
from shared.attendance.rules.rows import Row, row_of
from shared.core.clock import DAY, Clock, Instant, days
from shared.core.lists import grouped
from shared.core.spans import ALWAYS, Span, Spans, extent, merged
from shared.db import bulk, faults, locks, odd_dates
from shared.db.json_tables import Slot, among, prepared
from shared.db.rows import Query
from shared.db.tables import attendance, changes, employees, progress
from shared.people import staff
from shared.people.employee import Employee
from shared.people.staff import Staff

# TypeError too, because SQLite stores text in any column.
_UNUSABLE = (ValueError, OverflowError, TypeError, DataError, msgspec.ValidationError)


class Healed(NamedTuple):
    employees: int = 0
    written: int = 0
    skipped: int = 0

    @classmethod
    def total(cls, each: Iterable["Healed"]) -> "Healed":
        return cls(*map(sum, zip(*each, strict=True)))


class Progress(NamedTuple):
    employee: str
    settled_through: date | None
    rules: str | None
    as_of: Instant | None
    problem: str | None
    closed_through: date | None
    entry: int | None


class Locked(NamedTuple):
    """While this stays the same, nobody has healed these people and no change was recorded."""

    states: list[Progress]
    recorded: list[Changed]


@dataclass
class Differences:
    """Between the rows that are wanted, and those that are stored."""

    added: list[Row] = field(default_factory=list)
    changed: list[Row] = field(default_factory=list)
    removed: list[Row] = field(default_factory=list)

    def compare(self, wanted: Iterable[Row], stored: dict[date, Row]) -> None:
        """Of one person. It uses up `stored`."""
        if not stored:
            self.added += wanted
            return
        for row in wanted:
            old = stored.pop(row.date, None)
            if old is None:
                self.added.append(row)
            elif old != row:
                self.changed.append(row)
        self.removed += stored.values()

    def write(self, db: Connection) -> list[Row]:
        """The triggers record none of it as a change. Returns the rows written or removed."""
        if every := [*self.added, *self.changed, *self.removed]:
            theirs = progress.update().where(
                among(progress.c.employee, {r.employee for r in every})
            )
            db.execute(theirs.values(writing=True))
            bulk.load(db, attendance, self.added, idle_trigger="attendance_after_insert")
            bulk.update(db, attendance, attendance.c.keys(), self.changed)
            bulk.delete(db, attendance, [(row.employee, row.date) for row in self.removed])
            db.execute(theirs.values(writing=False))
        return every


class Examined(NamedTuple):
    people: Staff  # with the problems of those who were set aside
    spans: Spans  # the days that were looked at
    rows: Rows  # what the inputs give for them
    differences: Differences  # of the open ones, since a closed day's row stays
    first_open: dict[str, date]  # that may not be closed yet


Ahead = tuple[Locked, Examined]


def heal(
    db: Connection, ids: Collection[str], healing: Healing, app: App, ahead: Ahead | None = None
) -> Healed:
    """The employees' progress rows must exist: `planning` makes them."""
    locked, rules = _lock(db, ids), site_settings.rules_digest(app)
    whole = healing.span == ALWAYS
    if whole and _heal_by_earlier_settings(db, locked, app):
        locked = _lock(db, ids)
    states, recorded = locked
    app = _no_earlier(app, states)
    found = ahead[1] if ahead and ahead[0] == locked else _examine(db, locked, healing, app)
    written, problems = found.differences.write(db), found.people.problems

    def wound_back(some: Collection[str]) -> tuple[Staff, Rows]:
        then = _examine_days(db, ALWAYS.of_each(some), ALWAYS, dict.fromkeys(some, date.max), app)
        return then.people, then.rows

    # New rules are told from input over all of a person's closed days at once, or not at all.
    closed = {
        who: versions.ClosedDays(through, entry or 0, theirs != rules, healing.rebuild)
        for who, _, theirs, _, _, through, entry in states
        if through and who in found.people.employees and (whole or theirs == rules)
    }
    news = versions.News(found.people, found.spans, found.rows, written, recorded)
    entry = versions.update(db, app, closed, news, wound_back)

    if whole:
        planning.forget(db, [c.id for c in recorded if c.id and c.employee not in problems])
    advanced = (
        _advance(state, found, whole, rules, app.now)._replace(
            entry=entry if whole and state.employee in closed else state.entry
        )
        for state in states
    )
    moved = [new for new, old in zip(advanced, states, strict=True) if new != old]
    bulk.update(db, progress, Progress._fields, [tuple(each) for each in moved])
    return Healed(len(states), len(written), len(problems))


def _heal_by_earlier_settings(db: Connection, locked: Locked, app: App) -> bool:
    """Input that waits reaches closed days before new settings do, so each has its own version."""
    rules, waiting = site_settings.rules_digest(app), {each.employee for each in locked.recorded}
    by_rules = grouped(
        (each.rules, each.employee)
        for each in locked.states
        if each.closed_through and each.employee in waiting and each.rules not in (None, rules)
    )
    earlier = [(ids, site_settings.recall(db, app, str(old))) for old, ids in by_rules.items()]
    return bool([heal(db, ids, Healing(), then) for ids, then in earlier if then])


def watch(db: Connection, ids: Collection[str], app: App) -> None:
    """From now on, have every change to these people recorded, so that a rebuild can work ahead.

    SQLite's triggers pass over somebody who was never healed, and a day on which a change begins.
    So each is given some progress, and one change without ends in place of their others.
    """
    rules = site_settings.rules_digest(app)
    # Where there are new rules, the changes' dates tell late input from them.
    ids = [e.employee for e in _lock(db, ids).states if not e.closed_through or e.rules == rules]
    new = among(progress.c.employee, ids), progress.c.settled_through.is_(None)
    db.execute(progress.update().where(*new).values(settled_through=app.settings.epoch, rules=None))
    db.execute(changes.delete().where(among(changes.c.employee, ids)))
    planning.record_from(db, dict.fromkeys(ids, date.min))


def work_ahead(db: Connection, ids: Collection[str], healing: Healing, app: App) -> Ahead | None:
    """A chunk's reading, while others have SQLite's one writer. None unless all are watched."""
    locked = _lock(db, ids)
    watched = {(each.employee, ALWAYS) for each in locked.states if each.settled_through}
    if len(watched) < len(ids) or watched != {each[1:] for each in locked.recorded}:
        return None
    return locked, _examine(db, locked, healing, _no_earlier(app, locked.states))


def _lock(db: Connection, ids: Collection[str]) -> Locked:
    locks.hold(db, progress, among(progress.c.employee, ids))
    states = list(map(Progress._make, db.execute(*prepared(_select_progress, ids=ids))))
    return Locked(states, planning.changes_of(db, ids))


def _select_progress(ids: Slot) -> Query:
    who = sa.select(employees.c.id).where(employees.c.id == progress.c.employee).scalar_subquery()
    query = sa.select(sa.func.coalesce(who, progress.c.employee), *progress.c[Progress._fields[1:]])
    return query.where(among(progress.c.employee, ids))


def _no_earlier(app: App, states: list[Progress]) -> App:
    """A run that read the clock a little before another must not take back what that one wrote."""
    now = max([app.now, *(s.as_of for s in states if s.as_of and s.as_of <= app.now + DAY)])
    return replace(app, clock=Clock(now))


def _advance(state: Progress, found: Examined, whole: bool, rules: str, now: Instant) -> Progress:
    who, (people, problems) = state.employee, found.people
    if who in problems:
        return state._replace(problem=problems[who][:1000])
    if who not in people:  # Their closed days stay, by the rules that made them.
        kept = state.rules if state.closed_through else None
        return state._replace(settled_through=None, rules=kept, as_of=None, problem=None)
    first_open = found.first_open.get(who)
    settled = first_open - days(1) if first_open else people[who].date_at(now)
    if whole:
        return state._replace(settled_through=settled, rules=rules, as_of=now, problem=None)
    # Only part was looked at, so nothing more is settled than before.
    if state.settled_through is None or state.rules != rules:
        return state._replace(settled_through=None, as_of=now)
    return state._replace(settled_through=min(settled, state.settled_through), as_of=now)


def _examine(db: Connection, locked: Locked, healing: Healing, app: App) -> Examined:
    """Their changed days, and those that are open or new."""
    rules, changed = site_settings.rules_digest(app), dict[str, list[Span]]()
    for who, settled, made_under, *_ in locked.states:
        unsettled = Span.after(settled if made_under == rules else None)
        changed[who] = [unsettled, healing.span] if healing.rebuild else [unsettled]
    for _, who, span in locked.recorded:
        changed.get(who, []).append(span)
    open_from = {each.employee: Span.after(each.closed_through).first for each in locked.states}
    return _examine_days(db, changed, healing.span, open_from, app)


def _examine_days(
    db: Connection, changed: Spans, allowed: Span, open_from: Mapping[str, date], app: App
) -> Examined:
    """Whoever has a value that cannot be used is set aside, so that the others are healed."""

    def attempt(ids: Sequence[str]) -> Examined:
        with odd_dates.recoverable(db):
            people, spans = _affected(db, {who: changed[who] for who in ids}, allowed, app)
            return _work_out(db, people, spans, open_from, app)

    try:
        found = attempt(list(changed))
    except _UNUSABLE:
        culprits = _culprits(attempt, list(changed))
        found = attempt([who for who in changed if who not in culprits])
        found.people.problems.update(culprits)
    if problems := found.people.problems:
        # Python's own words, such as `year 0 is out of range`, do not say where to look.
        problems |= odd_dates.find(db, problems)
        for who in problems:
            found.people.employees.pop(who, None)
    return found


def _culprits(attempt: Callable[[Sequence[str]], object], ids: Sequence[str]) -> dict[str, str]:
    try:
        attempt(ids)
    except _UNUSABLE as error:
        if half := len(ids) // 2:
            return _culprits(attempt, ids[:half]) | _culprits(attempt, ids[half:])
        return dict.fromkeys(ids, f"A value of theirs cannot be used ({faults.describe(error)})")
    return {}


def _affected(db: Connection, changed: Spans, allowed: Span, app: App) -> tuple[Staff, Spans]:
    """The people, and the days that their changes reach. Schedules are loaded only near those.

    Changed days outside the employment are among them, so that their rows get removed.
    """
    guess = {
        who: extent({who: each}).padded(REACH_DAYS, REACH_DAYS).pulled_into(allowed)
        for who, each in changed.items()
    }
    people, reached, near = staff.load(db, changed, guess), {}, {}
    for who, spans in changed.items():
        employee = people.employees.get(who)
        whole = employee.attendance_span(app.settings.epoch, app.now) if employee else ALWAYS
        if employee is None or not whole.length or any(_is_total(s, employee) for s in spans):
            reached[who] = [ALWAYS]
        else:
            near[who] = merged((span.pulled_into(whole) for span in spans), across=NEARBY_DAYS)
            reached[who] = [*spans, Span(whole.last, date.max)]
    for who, spans in inputs.reached_by(db, near).items():
        reached[who] += spans
    needed = {who: extent({who: each}).pulled_into(allowed) for who, each in reached.items()}
    if further := {who: span for who, span in needed.items() if span.within(guess[who]) != span}:
        again = staff.load(db, further, further)
        people.employees.update(again.employees)
        people.problems.update(again.problems)
    return people, {
        who: merged((span.within(allowed) for span in each), across=NEARBY_DAYS)
        for who, each in reached.items()
        if who not in people.problems
    }


def _is_total(change: Span, employee: Employee) -> bool:
    """The first terms cover earlier dates too, so a change to them has no beginning."""
    return change.last == date.max and change.first <= (employee.terms[0].since or date.min)


def _work_out(
    db: Connection, people: Staff, spans: Spans, open_from: Mapping[str, date], app: App
) -> Examined:
    """Somebody who no longer exists should have no rows."""
    rules, employed = app.settings.attendance_rules, {}
    found = Examined(people, spans, defaultdict(dict), Differences(), {})
    for who in spans.keys() & people.employees.keys():
        whole = people.employees[who].attendance_span(rules.epoch, app.now)
        if parts := merged(span.within(whole) for span in spans[who]):
            employed[who] = parts
    for who, _, each in inputs.days_in(db, app, people, employed):
        try:
            every, first = list(each), open_from[who]
            found.rows[who] |= {day.date: row_of(who, day, rules) for day in every}
            still_open = [day for day in every if day.date >= first]
            if day := first_unfinished(people.employees[who], still_open, app.now):
                found.first_open.setdefault(who, day)
        except (ValueError, OverflowError) as error:
            people.problems[who] = f"A date in their data cannot be used: {error}"
    stored = inputs.stored(
        db, {w: [s.within(Span(open_from[w], date.max)) for s in each] for w, each in spans.items()}
    )
    for who in sorted(spans.keys() - people.problems.keys()):
        first = open_from[who]
        found.differences.compare(
            [r for d, r in found.rows[who].items() if d >= first], stored[who]
        )
    return found
