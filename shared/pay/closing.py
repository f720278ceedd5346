"""Closing days for payroll, in one transaction.

A closing is a record of people, dates, rules and figures, which never changes.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.attendance import days
from shared.attendance.days import Days
from shared.attendance.healing import planning, site_settings, versions
from shared.attendance.rules.figures import NOTHING, Figures, total
from shared.core.clock import Instant, utc_date
from shared.core.errors import BadField, NotFound, Refusal, Run, TooLarge
from shared.core.lists import grouped
from shared.core.phrases import plain_date
from shared.core.spans import ALWAYS, Span
from shared.core.vocabulary import Cause, Status
from shared.db import bulk, closed, locks, rows, tables
from shared.db.json_tables import among
from shared.db.locks import Lock
from shared.db.tables import closing_lines, closing_moves, closings, employees, progress
from shared.history.entries import Actor, Done, Entry, Tally, record
from shared.pay import arrears, payroll
from shared.people import clashes, pay_groups
from shared.people.pay_groups import Group
from shared.terminals import terminals

KIND = "close"
# That one request freezes or thaws. A month of each person is always allowed.
MOST_DAYS = 1_000_000


class Closing(NamedTuple):
    id: int
    group_name: str
    period: str
    employee: str | None
    first_day: date
    last_day: date
    kept_through: date | None
    entry: int | None
    taken_at: Instant | None

    @property
    def span(self) -> Span:
        return Span(self.first_day, self.last_day)

    @property
    def stands(self) -> bool:
        return self.kept_through == self.last_day

    @property
    def state(self) -> str:
        return "reopened" if not self.stands else "closed" if self.taken_at is None else "taken"


_CLOSINGS = sa.select(*closings.c[Closing._fields])


def matching(db: Connection, *where: ColumnElement[bool]) -> list[Closing]:
    return sorted(map(Closing._make, db.execute(_CLOSINGS.where(*where))))


def named(db: Connection, name: str, group: str | None = None) -> list[Closing]:
    """By its id. `last` is all that the latest `close` made, so that no group is left out."""
    found = matching(
        db, *([closings.c.group_name == pay_groups.named(db, group).name] if group else ())
    )
    if name.strip().lower() == "last" and (standing := [each for each in found if each.stands]):
        last = standing[-1]
        return [e for e in standing if e is last or (e.entry and e.entry == last.entry)]
    if wanted := [each for each in found if str(each.id) == name.strip()]:
        return wanted
    raise NotFound(f"There is no closing {name[:40]!r}{f' of {group}' if group else ''}.")


def sharing_people_with(ids: Collection[int]) -> sa.Select[int]:
    ours = closing_lines.alias("ours")
    people = sa.select(ours.c.employee).where(ours.c.closing.in_(ids))
    return sa.select(closing_lines.c.closing).where(closing_lines.c.employee.in_(people))


class Member(NamedTuple):
    """Where one person stands with closings."""

    group: Group
    employed: Span | None  # None for somebody who was deleted
    settled: date | None = None  # Later days are not over.
    closed: date | None = None
    # The last day of their closings that stand. What a reopening left of a later one stays frozen,
    # and goes into their next.
    paid: date | None = None

    def is_open_by(self, day: date) -> bool:
        """Some day of theirs up to that one is not over, or has not been healed."""
        unsettled = Span(Span.after(self.settled).first, day)
        return bool(self.employed and self.employed.within(unsettled).length)

    def days_in(self, span: Span, app: App) -> int:
        return span.within(self.employed or ALWAYS).within(planning.kept_days(app)).length


def survey(db: Connection) -> tuple[dict[str, Member], list[Closing]]:
    """Everybody, and every closing in order."""
    theirs = closed.has_line, closing_lines.c.employee == progress.c.employee
    paid = sa.select(sa.func.max(closings.c.last_day)).where(closed.stands, *theirs)
    groups, staff, states, every = rows.together(
        db,
        pay_groups.EVERY,
        sa.select(employees.c.id, closed.group_name, *planning.EMPLOYED),
        sa.select(*progress.c["employee", "settled_through", "closed_through"], paid.label("paid")),
        _CLOSINGS,
    )
    known = pay_groups.known(groups)
    people = {who: Member(known[name], planning.open_span(*ends)) for who, name, *ends in staff}
    deleted = Member(known[closed.DEFAULT_GROUP], None)
    for who, *dates in states:
        people[who] = Member(*people.get(who, deleted)[:2], *dates)
    return people, sorted(map(Closing._make, every))


class Plan(NamedTuple):
    """One group's closing, or one person's."""

    group: Group
    employee: str | None
    through: date
    people: dict[str, Member]  # whose days it closes: none, if they are closed already

    @classmethod
    def of(cls, people: Mapping[str, Member], through: date, employee: str | None = None) -> "Plan":
        """They are of one group."""
        group, kept = next(iter(people.values())).group, (e.closed for e in people.values())
        to_close = {
            who: each
            for who, each in people.items()
            if (each.paid or date.min) < through >= (each.closed or date.min)
        }
        return cls(group, employee, through if to_close else min(filter(None, kept)), to_close)


def by_group(people: Mapping[str, Member]) -> dict[Group, dict[str, Member]]:
    members = grouped((each.group, (who, each)) for who, each in people.items())
    return {group: dict(members[group]) for group in sorted(members)}


class Outcome(NamedTuple):
    plan: Plan
    pending: int = 0  # among the days that it freezes
    still_waiting: int = 0  # among the days that were closed before
    arrears: Mapping[str, Figures] = {}  # that it settles, by employee
    missing_punches: Sequence[str] = ()  # why some may not have counted, in sentences
    unpaid_work: Sequence[str] = ()  # outside employment, in sentences
    unlike_export: Sequence[str] = ()


def close(
    app: App,
    actor: Actor,
    asked: Span,
    *,
    group: str | None = None,
    employee: str | None = None,
    dry_run: bool = False,
    check: Callable[[list[Outcome]], object] = lambda _: None,
) -> Done[list[Outcome]]:
    """Through a date, or through each group's last period that ends in a month.

    `check` sees what it is about to do, and may refuse.
    """
    first = app.database.read(_plans, app, asked, group, employee)
    ids = [who for plan in first for who in plan.people] if group or employee else None
    healed = days.fresh(app, ids, max((plan.through for plan in first), default=date.min))

    def outcomes(db: Connection, fresh: Days) -> list[Outcome]:
        plans = [e for e in _plans(db, app, asked, group, employee) if _has_anybody(app, e)]
        if not plans:
            raise Refusal(f"Nobody has a day to close through {asked.last}. Check the date.")
        check_may_close(fresh, plans)
        found = [outcome(db, fresh, plan) for plan in plans]
        check(found)
        differ = (payroll.unlike_their_export(db, fresh, p.people, p.through) for p in plans)
        return [each._replace(unlike_export=ids) for each, ids in zip(found, differ, strict=True)]

    def write(entry: Entry) -> list[Outcome]:
        lock_everyone(entry.db)
        if group:  # Or whoever of another group was never healed could pass for a newcomer to it.
            planning.plan(entry.db, planning.Healing(through=date.min), None, app)
        fresh = days.fresh_in(entry.db, app, ids)
        found = outcomes(entry.db, fresh)
        entry.describe("; ".join([_freeze(entry, fresh, e) for e in found if e.plan.people]))
        return found

    if dry_run:
        return Done(None, Tally(), app.database.read(outcomes, healed))
    return record(app, actor, KIND, write)


def _plans(db: Connection, app: App, asked: Span, group: str | None, who: str | None) -> list[Plan]:
    (people, _), only = survey(db), group and pay_groups.named(db, group)
    if who is not None and who not in people:
        raise BadField("employee", f"there is no employee {who[:100]}.")
    employed = people[who].employed if who and asked.length > 1 else None
    if employed and employed.last < utc_date(app.now) <= asked.last:
        asked = Span.around(employed.last)  # A leaver need not wait for the month to end.
    return [
        Plan.of(theirs, each.period.meant_by(asked).last, who)
        for each, theirs in by_group({who: people[who]} if who else people).items()
        if not only or each == only
    ]


def _has_anybody(app: App, plan: Plan) -> bool:
    """A closing before anybody's first day is a slip."""
    return not plan.people or any(
        each.closed
        or (each.employed and max(each.employed.first, app.settings.epoch) <= plan.through)
        for each in plan.people.values()
    )


def check_may_close(fresh: Days, plans: Sequence[Plan]) -> None:
    """A day is over once its date and its shift have ended, and its last punch is old."""
    for _, _, through, people in plans:
        fresh.check(people)
        open_ = {who: each.settled for who, each in people.items() if each.is_open_by(through)}
        if unsettled := [(last, who) for who, last in open_.items() if last]:
            last, who = min(unsettled)
            raise Refusal(
                f"Cannot close through {through}: {last + timedelta(1)} is still {Status.OPEN} for "
                f"{who}. Wait until it is over, or close through {last}."
            )
        if people and through > utc_date(fresh.app.now):
            raise Refusal(f"Cannot close through {through}: days to come are still {Status.OPEN}.")
    _check_size(fresh.app, plans)


def _check_size(app: App, plans: Sequence[Plan]) -> None:
    people = [each for plan in plans for each in plan.people.values()]

    def size(through: date) -> int:
        return sum(e.days_in(Span(Span.after(e.closed).first, through), app) for e in people)

    last = through = max(plan.through for plan in plans)
    while is_too_much(app, size(last), people):
        last = plans[0].group.period.of(last).first - timedelta(1)
    if last < through:
        raise TooLarge(
            f"That would freeze {size(through):,} days, too many for this page at once. "
            f"Close through {last} first, and the rest in steps as long as that.",
            Run(f"close {through}", when="to close them all together"),
        )


def is_too_much(app: App, count: int, people: Collection[object]) -> bool:
    """Years of a large site would outlast a request."""
    return app.is_request and count > max(MOST_DAYS, 31 * len(people))


def outcome(db: Connection, fresh: Days, plan: Plan) -> Outcome:
    if not (ids := plan.people):
        return Outcome(plan)
    waiting = (
        days.waiting(Span(date.min, plan.through), closed=False),
        days.waiting(ALWAYS, closed=True),
    )
    whose: list[Any] = [each.c.employee for each in waiting]
    counts = (sa.select(sa.func.count()).where(among(each, ids)) for each in whose)
    [(pending,)], [(still_waiting,)] = rows.together(db, *counts)
    missing = terminals.missing_through(db, fresh.app, ids, plan.through)
    kept = Span(fresh.app.settings.epoch, plan.through)
    partly_employed = {
        who: span
        for who, each in ids.items()
        for span in [Span.after(each.closed).within(kept)]
        if each.employed and span.length and span.within(each.employed) != span
    }
    unpaid = clashes.work_outside_employment(db, partly_employed)
    return Outcome(plan, pending, still_waiting, arrears.due(db, fresh, ids), missing, unpaid)


def lock_everyone(db: Connection) -> None:
    """Wait for every running chunk, so that none writes by a last closed day that has moved."""
    locks.take(db, Lock.PLANNING)
    locks.hold(db, progress, sa.true())


def _freeze(entry: Entry, fresh: Days, found: Outcome) -> str:
    """Returns its words for the history."""
    db, app, (group, employee, through, people) = entry.db, entry.app, found.plan
    about = {
        "group_name": group.name,
        "period": str(group.period),
        "employee": employee,
        **dict.fromkeys(("first_day", "last_day", "kept_through"), through),
        "last_version": db.scalar(sa.select(sa.func.max(tables.versions.c.id))) or 0,
        "epoch": app.settings.epoch,
        "rules": site_settings.rules_digest(app),
        "entry": entry.id,
        "recorded_at": app.now,
    }
    id_, firsts = rows.add(db, closings, about), []
    since = min(Span.after(each.paid).first for each in people.values())
    for some in days.batches(app, people, Span(since, through)):
        firsts += _freeze_some(entry, fresh, found, id_, {who: people[who] for who in some})
    # It takes in what a reopening left of earlier ones.
    remains = closings.c.kept_through < closings.c.last_day, closings.c.kept_through >= since
    theirs = closings.c.id.in_(sharing_people_with([id_]))
    firsts += [each.first_day for each in matching(db, *remains, theirs)]
    ours = closings.update().where(closings.c.id == id_)
    db.execute(ours.values(first_day=min(firsts, default=through)))
    bulk.insert(db, closing_moves, closing_moves.c.keys(), [(entry.id, id_, None)])
    closed.follow_closings(db, people)
    db.execute(progress.update().where(among(progress.c.employee, people)).values(entry=entry.id))
    payroll.forget_exported(db, people, Span(date.min, through))
    entry.tally.added += 1
    whose = "" if group.name == closed.DEFAULT_GROUP else f" {group.name}"
    return f"Closed{' one person' if employee else whose} through {plain_date(through)}"


def _freeze_some(
    entry: Entry, fresh: Days, found: Outcome, id_: int, people: Mapping[str, Member]
) -> list[date]:
    """Returns the first day of each one who has any figures."""
    db, (group, _, through, _) = entry.db, found.plan
    remains = {w: Span(Span.after(e.paid).first, e.closed) for w, e in people.items() if e.closed}
    unfrozen = {who: Span(Span.after(each.closed).first, through) for who, each in people.items()}
    left, worths = payroll.frozen_pay(db, remains), dict(fresh.pay(db, unfrozen))
    cause, month_ends, made_by = Cause.FROZEN, group.period.month_ends, entry.id
    frozen = [
        versions.as_stored(who, day, cause, worth, month_ends, made_by, worth.row)
        for who, theirs in worths.items()
        for day, worth in theirs.items()
    ]
    versions.append(db, frozen)
    lines, firsts = [], []
    for who, name, department, _, location, *_ in payroll.unpriced(db, people, through):
        theirs, owed = worths.get(who, {}), found.arrears.get(who, NOTHING)
        pay = total([*left[who].values(), *(worth.pay for worth in theirs.values())])
        first = people[who].paid and remains[who].first
        paid_on = people[who].closed and min(unfrozen[who].first, through)
        told = (versions.encode(pay), versions.encode(owed)) if pay or owed else (None, None)
        lines.append((who, id_, first, paid_on, name, department, location, *told))
        if pay or owed:
            firsts.append(min(theirs, default=first or through))
    bulk.insert(db, closing_lines, closing_lines.c.keys(), lines)
    return firsts
