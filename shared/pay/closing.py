"""Closing days for payroll, reopening them, and undoing either. Each is one transaction.

A closing is a record of people, dates, rules and figures, which never changes. Reopening only sets
it aside, so that an undo brings back what was paid. Corrections that healed meanwhile would
otherwise count as paid too.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.attendance import days
from shared.attendance.days import Days
from shared.attendance.healing import changes, chunk, inputs, versions
from shared.attendance.healing.site_settings import digest
from shared.attendance.rules import closed_day
from shared.attendance.rules.closed_day import Version
from shared.attendance.rules.figures import NOTHING, Figures, total
from shared.attendance.rules.rows import Row
from shared.core.clock import Instant, utc_date
from shared.core.errors import BadField, NotFound, Refusal, Use
from shared.core.spans import ALWAYS, Span
from shared.core.vocabulary import Cause, Status
from shared.db import bulk, closed, locks, rows, tables
from shared.db.json_tables import among
from shared.db.locks import Lock
from shared.db.tables import (
    attendance,
    closing_lines,
    closing_moves,
    closings,
    employees,
    entries,
    exported_lines,
    progress,
)
from shared.history import listing, undo
from shared.history.entries import Actor, Done, Entry, Tally, record
from shared.history.listing import Listed
from shared.pay import arrears, payroll
from shared.people import pay_groups, staff
from shared.people.pay_groups import Group, Period
from shared.terminals import terminals

CLOSE, REOPEN = "close", "reopen"
UNPAID = "unpaid"  # Whoever confirms this may reopen a closing that payroll has taken.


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
        if self.stands:
            return "closed" if self.taken_at is None else "taken"
        return "reopened"


def matching(db: Connection, *where: ColumnElement[bool]) -> list[Closing]:
    query = sa.select(*closings.c[Closing._fields]).where(*where).order_by(closings.c.id)
    return list(map(Closing._make, db.execute(query)))


def named(db: Connection, name: str, group: str | None = None) -> list[Closing]:
    """By its id. `last` is all that the latest `close` made, so that no group is left out."""
    found = matching(db)
    if group:
        spelt = pay_groups.named(db, group).name
        found = [each for each in found if each.group_name == spelt]
    if name.strip().lower() == "last" and (standing := [each for each in found if each.stands]):
        last = standing[-1]
        return [e for e in standing if e is last or (e.entry and e.entry == last.entry)]
    if wanted := [each for each in found if str(each.id) == name.strip()]:
        return wanted
    raise NotFound(f"There is no closing {name[:40]!r}{f' of {group}' if group else ''}.")


class Plan(NamedTuple):
    """One group's closing, or one person's."""

    group: Group
    employee: str | None
    through: date
    ids: list[str]  # whose days it closes: none, if they are closed already


class Closed(NamedTuple):
    plan: Plan
    pending: int = 0  # among the days that it freezes
    still_waiting: int = 0  # among the days that were closed before
    arrears: Mapping[str, Figures] = {}  # that it settles, by employee
    unlike_export: Sequence[str] = ()
    missing_punches: Sequence[str] = ()  # why some may not have counted, in sentences
    id: int | None = None


def close(
    app: App,
    actor: Actor,
    asked: Span,
    *,
    group: str | None = None,
    employee: str | None = None,
    dry_run: bool = False,
) -> Done[list[Closed]]:
    """Through a date, or through each group's last period that ends in a month."""
    first = app.database.read(plans, asked, group, employee)
    scope = [who for plan in first for who in plan.ids] if group or employee else None
    healed = days.fresh(app, scope, max((plan.through for plan in first), default=date.min))

    def outcomes(db: Connection, fresh: Days) -> list[Closed]:
        found = [p for p in plans(db, asked, group, employee) if _has_anybody(db, app, p)]
        if not found:
            raise Refusal(f"Nobody has a day to close through {asked.last}. Check the date.")
        for plan in found:
            check_may_close(db, fresh, plan)
        return [outcome(db, fresh, plan) for plan in found]

    def write(entry: Entry) -> list[Closed]:
        _lock_everyone(entry.db)
        fresh = days.fresh_in(entry.db, app, scope)
        found = [_freeze(entry, fresh, e) if e.plan.ids else e for e in outcomes(entry.db, fresh)]
        entry.describe("; ".join(_described(each.plan) for each in found if each.id))
        return found

    if dry_run:
        return Done(None, Tally(), app.database.read(outcomes, healed))
    return record(app, actor, CLOSE, write)


def _described(plan: Plan) -> str:
    whose = "one person" if plan.employee else plan.group.name
    whose = "" if whose == closed.DEFAULT_GROUP else f" {whose}"
    return f"Closed{whose} through {plan.through.day} {plan.through:%b %Y}"


def plans(db: Connection, asked: Span, group: str | None, employee: str | None) -> list[Plan]:
    ids = days.everybody(db)
    if employee is not None and employee not in ids:
        raise BadField("employee", f"there is no employee {employee[:100]}.")
    only, members = group and pay_groups.named(db, group), defaultdict(list)
    for who, theirs in pay_groups.of(db, [employee] if employee else ids).items():
        if not only or theirs == only:
            members[theirs].append(who)
    found, paid = [], paid_through(db)
    for theirs, each in sorted(members.items()):
        through, kept = theirs.period.meant_by(asked).last, payroll.closed_through(db, each)
        to_close = [w for w in each if paid.get(w, date.min) < through >= kept.get(w, date.min)]
        found.append(Plan(theirs, employee, through if to_close else min(kept.values()), to_close))
    return found


def paid_through(db: Connection) -> dict[str, date]:
    """The last day of each person's closings that stand. What a reopening left of a later one
    stays frozen, and goes into their next closing."""
    query = sa.select(closing_lines.c.employee, sa.func.max(closings.c.last_day))
    query = query.join_from(closing_lines, closings, closed.has_line).where(closed.stands)
    return dict(db.execute(query.group_by(closing_lines.c.employee)).all())


def _has_anybody(db: Connection, app: App, plan: Plan) -> bool:
    """A closing before anybody's first day is a slip."""
    if not plan.ids or payroll.closed_through(db, plan.ids):
        return True
    began = among(employees.c.id, plan.ids), staff.first_joined <= plan.through
    anybody = db.scalar(sa.select(employees.c.id).where(*began).limit(1))
    return anybody is not None and app.settings.epoch <= plan.through


def check_may_close(db: Connection, fresh: Days, plan: Plan) -> None:
    """A day is over once its date and its shift have ended, and its last punch is old."""
    if not plan.ids:
        return
    fresh.check(set(plan.ids))
    through, settled = plan.through, progress.c.settled_through
    unsettled = (
        sa.select(employees.c.id, settled)
        .join_from(employees, progress, progress.c.employee == employees.c.id)
        .where(among(employees.c.id, plan.ids), settled < through, staff.first_joined <= through)
        .where(employees.c.left.is_(None) | (employees.c.left > settled))
        .order_by(settled, employees.c.id)
    )
    if first := db.execute(unsettled.limit(1)).first():
        who, last = first
        raise Refusal(
            f"Cannot close through {through}: {last + timedelta(1)} is still {Status.OPEN} for "
            f"{who}. Wait until it is over, or close through {last}."
        )
    if through > utc_date(fresh.app.now):
        raise Refusal(f"Cannot close through {through}: days to come are still {Status.OPEN}.")


def outcome(db: Connection, fresh: Days, plan: Plan) -> Closed:
    if not plan.ids:
        return Closed(plan)
    return Closed(
        plan,
        days.count_waiting(db, plan.ids, Span(date.min, plan.through), closed=False),
        days.count_waiting(db, plan.ids, ALWAYS, closed=True),
        arrears.due(db, fresh, plan.ids),
        payroll.unlike_their_export(db, fresh, plan.ids, plan.through),
        terminals.missing_through(db, fresh.app, plan.ids, plan.through),
    )


def _lock_everyone(db: Connection) -> None:
    """Wait for every running chunk, so that none writes by a last closed day that has moved."""
    locks.take(db, Lock.PLANNING)
    locks.hold(db, progress, sa.true())


def _freeze(entry: Entry, fresh: Days, found: Closed) -> Closed:
    db, app, (group, employee, through, ids) = entry.db, entry.app, found.plan
    about = closings.insert().values(
        group_name=group.name,
        period=str(group.period),
        employee=employee,
        first_day=through,
        last_day=through,
        kept_through=through,
        last_version=db.scalar(sa.select(sa.func.max(tables.versions.c.id))) or 0,
        epoch=app.settings.epoch,
        rules=digest(app.settings.attendance_rules),
        entry=entry.id,
        recorded_at=app.now,
    )
    id_ = rows.new_id(db, about)
    paid, kept, firsts = paid_through(db), payroll.closed_through(db, ids), []
    since = Span.after(min(paid.get(who, date.min) for who in ids)).first
    for some in days.batches(app, ids, Span(since, through)):
        firsts += _freeze_some(entry, fresh, found, id_, some, paid, kept)
    # It takes in what a reopening left of earlier ones.
    remains = closings.c.kept_through < closings.c.last_day, closings.c.kept_through >= since
    firsts += [
        e.first_day for e in matching(db, *remains, closings.c.id.in_(_sharing_people_with([id_])))
    ]
    ours = closings.update().where(closings.c.id == id_)
    db.execute(ours.values(first_day=min(firsts, default=through)))
    bulk.insert(db, closing_moves, closing_moves.c.keys(), [(entry.id, id_, None)])
    closed.follow_closings(db, ids)
    db.execute(progress.update().where(among(progress.c.employee, ids)).values(entry=entry.id))
    told = exported_lines.c
    db.execute(exported_lines.delete().where(among(told.employee, ids), told.first_day <= through))
    entry.tally.added += 1
    return found._replace(id=id_)


def _freeze_some(
    entry: Entry,
    fresh: Days,
    found: Closed,
    id_: int,
    ids: Sequence[str],
    paid: Mapping[str, date],
    kept: Mapping[str, date],
) -> list[date]:
    """Returns the first day of each one who has any figures."""
    db, (group, _, through, _) = entry.db, found.plan
    unpaid = {who: Span(Span.after(paid.get(who)).first, through) for who in ids}
    unfrozen = {who: Span(Span.after(kept.get(who)).first, through) for who in ids}
    left = payroll.frozen_pay(db, {w: unpaid[w] for w in ids if unpaid[w] != unfrozen[w]})
    worths = dict(fresh.pay(db, unfrozen))
    frozen = [
        (who, day, [Version(0, Cause.FROZEN, worth, group.period.month_ends, entry.id)])
        for who, theirs in worths.items()
        for day, worth in theirs.items()
    ]
    versions.append(db, frozen)
    lines, firsts = [], []
    for who, line in payroll.people(db, ids, through).items():
        theirs = worths.get(who, {})
        pay = total([*left[who].values(), *(worth.pay for worth in theirs.values())])
        owed, first = found.arrears.get(who, NOTHING), unpaid[who].first if who in paid else None
        paid_on = min(unfrozen[who].first, through) if who in kept else None
        told = (versions.encode(pay), versions.encode(owed)) if pay or owed else (None, None)
        lines.append((who, id_, first, paid_on, line.name, line.department, line.location, *told))
        if pay or owed:
            firsts.append(min(theirs, default=first or through))
    bulk.insert(db, closing_lines, closing_lines.c.keys(), lines)
    return firsts


def reopen(
    app: App, actor: Actor, asked: Span, *, group: str | None = None, unpaid: bool = False
) -> Done[Span | None]:
    """From a date, or from each group's first period that ends in a month. The result is what was
    thawed, if anything was."""

    def write(entry: Entry) -> Span | None:
        _lock_everyone(entry.db)
        only = group and pay_groups.named(entry.db, group).name
        moves, thawed = {}, []
        for each in matching(entry.db, closings.c.kept_through.is_not(None)):
            since = Period.parse(each.period).meant_by(asked).first
            if each.kept_through and since <= each.kept_through and only in (None, each.group_name):
                moves[each] = since - timedelta(1) if since > each.first_day else None
                thawed += [max(since, each.first_day), each.kept_through]
        if not moves:
            return None
        _move(entry, moves, unpaid=unpaid)
        first = min(thawed)
        entry.describe(f"Reopened {only or 'days'} from {first.day} {first:%b %Y}")
        return Span(first, max(thawed))

    return record(app, actor, REOPEN, write)


def reverse(entry: Entry, target: Listed) -> None:
    """Put the closings that the target moved back as they were."""
    db = entry.db
    _lock_everyone(db)
    query = sa.select(*closing_moves.c["closing", "was"]).where(closing_moves.c.entry == target.id)
    before: dict[int, date | None] = dict(db.execute(query).all())
    # A later entry and its undo cancel out.
    theirs = closing_moves.c.closing.in_(_sharing_people_with(before))
    later = entries.c.id.in_(sa.select(closing_moves.c.entry).where(theirs))
    on_earlier = entries.c.undoes.is_(None) | (entries.c.undoes < target.id)
    standing = entries.c.id > target.id, entries.c.undone == sa.false()
    for each in listing.newest(db, 1, later, on_earlier, *standing):
        raise undo.Blocked(db, target, each.id, "closed or reopened days since")
    moves = {each: before[each.id] for each in matching(db, closings.c.id.in_(before))}
    ids = _move(entry, moves, unpaid=UNPAID in entry.confirmed, undoes=target.id)
    last = max(payroll.closed_through(db, ids).values(), default=None)
    entry.tally.notes.append(
        f"Days are now closed through {last}." if last else "No day is closed now for these people."
    )


def _sharing_people_with(ids: Collection[int]) -> sa.Select[int]:
    ours = closing_lines.alias("ours")
    people = sa.select(ours.c.employee).where(ours.c.closing.in_(ids))
    return sa.select(closing_lines.c.closing).where(closing_lines.c.employee.in_(people))


def _move(
    entry: Entry, moves: Mapping[Closing, date | None], *, unpaid: bool, undoes: int | None = None
) -> list[str]:
    """Set how far each of these closings is kept. Returns their people."""
    db, by_id = entry.db, {each.id: each for each in moves}
    shrinking = [e for e, to in moves.items() if (to or date.min) < (e.kept_through or date.min)]
    _check_may_thaw(db, shrinking, unpaid=unpaid)
    in_them = sa.select(closing_lines.c.employee).where(closing_lines.c.closing.in_(by_id))
    ids = list(db.scalars(in_them.distinct()))
    before = payroll.closed_through(db, ids)
    bulk.update(db, closings, ["id", "kept_through"], [(e.id, to) for e, to in moves.items()])
    log = [(entry.id, each.id, each.kept_through) for each in moves]
    bulk.insert(db, closing_moves, closing_moves.c.keys(), log)
    closed.follow_closings(db, ids)
    after = payroll.closed_through(db, ids)
    moved = {who: (before.get(who), after.get(who)) for who in ids}
    firsts = {
        w: min(d or date.min for d in pair) for w, pair in moved.items() if len(set(pair)) > 1
    }
    if shrinking:
        _thaw(entry, firsts)
    elif undoes:
        spans = {who: Span(Span.after(before.get(who)).first, after[who]) for who in firsts}
        _refreeze(entry, spans, list(by_id), undoes)
    changes.record_from(db, firsts)
    entry.tally.changed += len(moves)
    entry.keep_even_if_empty()
    return ids


def _check_may_thaw(db: Connection, thawing: Sequence[Closing], *, unpaid: bool) -> None:
    ids = [each.id for each in thawing]
    others = closings.c.kept_through.is_not(None), closings.c.id.not_in(ids)
    for each in thawing:
        later = closings.c.id.in_(_sharing_people_with([each.id])), closings.c.id > each.id
        for other in matching(db, *others, *later, closings.c.last_day > each.last_day):
            raise Refusal(
                f"Some of these people have since been closed with {other.group_name}, through "
                f"{other.last_day}. Reopen that first."
            )
        if each.stands and each.taken_at is not None and not unpaid:
            raise AlreadyTaken(each)


class AlreadyTaken(Refusal):
    def __init__(self, closing: Closing) -> None:
        super().__init__(
            f"Payroll has taken the figures of {closing.first_day} to {closing.last_day}. Leave "
            "those days closed: corrections go to the next payroll as arrears.",
            Use(UNPAID, when="if nobody has been paid by them"),
        )


def _thaw(entry: Entry, ids: Collection[str]) -> None:
    day = tables.versions.c
    is_closed = sa.exists().where(
        progress.c.employee == day.employee, progress.c.closed_through >= day.date
    )
    theirs = tables.versions.update().where(among(day.employee, ids), versions.stands)
    entry.db.execute(theirs.where(~is_closed).values(thawed_by=entry.id))


def _refreeze(entry: Entry, spans: Mapping[str, Span], ids: list[int], thawed_by: int) -> None:
    db, day = entry.db, tables.versions.c
    # Of a bare column with a new value a planner expects one row, and searches the list for each.
    set_aside = among(day.employee, spans), sa.func.coalesce(day.thawed_by, 0) == thawed_by
    db.execute(tables.versions.update().where(*set_aside).values(thawed_by=None))
    first = min((span.first for span in spans.values()), default=date.min)
    for some in days.batches(entry.app, spans, Span(first, date.max)):
        wanted = {who: [spans[who]] for who in some}
        with chunk.unwatched(db, some):
            stale = inputs.over(db, attendance, wanted, ["date"])
            bulk.delete(db, attendance, [tuple(key) for key in stale])
            bulk.load(db, attendance, list(_frozen_rows(db, wanted)))
    # Healing passed these days by while they were open, so any new rules have yet to reach them.
    rules = digest(entry.app.settings.attendance_rules)
    under_others = closings.c.id.in_(ids), closings.c.rules.is_(None) | (closings.c.rules != rules)
    if older := matching(db, *under_others):
        since = min(each.entry or thawed_by for each in older)
        theirs = progress.update().where(among(progress.c.employee, spans))
        db.execute(theirs.values(rules=None, entry=since))


def _frozen_rows(db: Connection, spans: Mapping[str, list[Span]]) -> Iterator[Row]:
    for theirs in versions.load(db, spans, tables.versions.c.cause == Cause.FROZEN).values():
        yield from filter(None, (closed_day.frozen(every).row for every in theirs.values()))


REVERSALS = {CLOSE: reverse, REOPEN: reverse}
