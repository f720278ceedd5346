"""Reopening closed days, and undoing a closing or a reopening. Each is one transaction.

Reopening only sets a closing aside, so that an undo brings back what was paid. Corrections that
healed meanwhile would otherwise count as paid too.
"""

from collections.abc import Collection, Mapping
from datetime import date, timedelta

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import days
from shared.attendance.healing import inputs, planning, site_settings, versions
from shared.attendance.healing.chunk import Differences
from shared.core.errors import Refusal, TooLarge, Use
from shared.core.phrases import plain_date
from shared.core.spans import Span
from shared.db import bulk, closed, tables
from shared.db.json_tables import among
from shared.db.tables import closing_lines, closing_moves, closings, progress
from shared.history import undo
from shared.history.entries import Actor, Done, Entry, record
from shared.history.listing import Listed
from shared.pay import closing
from shared.pay.closing import Closing
from shared.people import pay_groups
from shared.people.pay_groups import Period

KIND = "reopen"
UNPAID = "unpaid"  # Whoever confirms this may reopen a closing that payroll has taken.

Moves = Mapping[Closing, date | None]  # how far each is to be kept
_version = tables.versions.c


class AlreadyTaken(Refusal):
    def __init__(self, taken: Closing) -> None:
        super().__init__(
            f"Payroll has taken the figures of {taken.first_day} to {taken.last_day}. Leave "
            "those days closed: corrections go to the next payroll as arrears.",
            Use(UNPAID, when="if nobody has been paid by them"),
        )


def reopen(
    app: App, actor: Actor, asked: Span, *, group: str | None = None, unpaid: bool = False
) -> Done[Span | None]:
    """From a date, or from each group's first period that ends in a month. The result is what was
    thawed, if anything was."""

    def write(entry: Entry) -> Span | None:
        closing.lock_everyone(entry.db)
        only = group and pay_groups.named(entry.db, group).name
        moves, thawed = {}, []
        for each in closing.matching(entry.db):
            since = Period.parse(each.period).meant_by(asked).first
            if each.kept_through and since <= each.kept_through and only in (None, each.group_name):
                moves[each] = since - timedelta(1) if since > each.first_day else None
                thawed += [max(since, each.first_day), each.kept_through]
        if not moves:
            return None
        _move(entry, moves, unpaid=unpaid, command=f"reopen {asked.first}")
        entry.describe(f"Reopened {only or 'days'} from {plain_date(min(thawed))}")
        return Span(min(thawed), max(thawed))

    return record(app, actor, KIND, write)


def reverse(entry: Entry, target: Listed) -> None:
    """Put the closings that the target moved back as they were."""
    db, moved = entry.db, closing_moves.c
    closing.lock_everyone(db)
    before = dict(
        db.execute(sa.select(moved.closing, moved.was).where(moved.entry == target.id)).all()
    )
    theirs = moved.closing.in_(closing.sharing_people_with(before))
    since = moved.entry.in_(undo.standing_since(target.id))
    if later := db.scalar(sa.select(sa.func.max(moved.entry)).where(theirs, since)):
        raise undo.Blocked(db, target, later, "closed or reopened days since")
    moves = {each: before[each.id] for each in closing.matching(db, closings.c.id.in_(before))}
    unpaid = UNPAID in entry.confirmed
    last = _move(entry, moves, unpaid=unpaid, command=f"undo {target.id}", undoes=target.id)
    entry.tally.notes.append(
        f"Days are now closed through {last}." if last else "No day is closed now for these people."
    )


def _move(
    entry: Entry, moves: Moves, *, unpaid: bool, command: str, undoes: int = 0
) -> date | None:
    """Returns the last day that is then closed for any of their people."""
    db, ids = entry.db, [each.id for each in moves]
    thawing = [e for e, to in moves.items() if (to or date.min) < (e.kept_through or date.min)]
    _check_may_thaw(db, thawing, unpaid=unpaid)
    in_them = sa.select(closing_lines.c.employee).where(closing_lines.c.closing.in_(ids))
    people, (before, _) = set(db.scalars(in_them.distinct())), closing.survey(db)
    bulk.update(db, closings, ["id", "kept_through"], [(e.id, to) for e, to in moves.items()])
    log = [(entry.id, each.id, each.kept_through) for each in moves]
    bulk.insert(db, closing_moves, closing_moves.c.keys(), log)
    closed.follow_closings(db, people)
    after, spans = closed.last_closed_days(db, people), {}
    for who in people & before.keys():
        low, high = sorted(day or date.min for day in (before[who].closed, after.get(who)))
        if low < high:
            spans[who] = Span(low + timedelta(1), high)
    count = sum(before[who].days_in(span, entry.app) for who, span in spans.items())
    if closing.is_too_much(entry.app, count, spans):
        deed, in_steps = ("reopen", ", or reopen the latest first") if thawing else ("close", "")
        raise TooLarge(
            f"That would {deed} {count:,} days, too many for one request. "
            f"Have `daykeeper {command}` run{in_steps}."
        )
    if thawing:
        is_closed = (
            progress.c.employee == _version.employee,
            progress.c.closed_through >= _version.date,
        )
        theirs = tables.versions.update().where(among(_version.employee, spans), versions.stands)
        db.execute(theirs.where(~sa.exists().where(*is_closed)).values(thawed_by=entry.id))
    else:
        _refreeze(entry, spans, ids, undoes)
    planning.record_from(db, {who: span.padded(1, 0).first for who, span in spans.items()})
    entry.tally.changed += len(moves)
    return max(after.values(), default=None)


def _check_may_thaw(db: Connection, thawing: Collection[Closing], *, unpaid: bool) -> None:
    others = closings.c.kept_through.is_not(None), closings.c.id.not_in([e.id for e in thawing])
    for each in thawing:
        later = closings.c.id.in_(closing.sharing_people_with([each.id])), closings.c.id > each.id
        for other in closing.matching(db, *others, *later, closings.c.last_day > each.last_day):
            raise Refusal(
                f"Some of these people have since been closed with {other.group_name}, through "
                f"{other.last_day}. Reopen that first."
            )
        if each.stands and each.taken_at is not None and not unpaid:
            raise AlreadyTaken(each)


def _refreeze(entry: Entry, spans: Mapping[str, Span], ids: list[int], thawed_by: int) -> None:
    db = entry.db
    # Of a bare column with a new value a planner expects one row, and searches the list for each.
    set_aside = (
        among(_version.employee, spans),
        sa.func.coalesce(_version.thawed_by, 0) == thawed_by,
    )
    db.execute(tables.versions.update().where(*set_aside).values(thawed_by=None))
    first = min((span.first for span in spans.values()), default=date.min)
    for some in days.batches(entry.app, spans, Span(first, date.max)):
        wanted, differences = {who: [spans[who]] for who in some}, Differences()
        frozen, stored = versions.load(db, wanted, versions.is_frozen), inputs.stored(db, wanted)
        for who in some:
            differences.compare(versions.last_rows(frozen[who]).values(), stored[who])
        differences.write(db)
    # Healing passed these days by while they were open, so any new rules have yet to reach them.
    under_others = sa.func.coalesce(closings.c.rules, "") != site_settings.rules_digest(entry.app)
    if closing.matching(db, closings.c.id.in_(ids), under_others):
        # Each person's latest closing took in all the input before it.
        own = closed.has_line, closing_lines.c.employee == progress.c.employee
        latest = sa.select(sa.func.max(closings.c.entry)).where(closings.c.id.in_(ids), *own)
        since = sa.func.coalesce(latest.scalar_subquery(), thawed_by)
        states = progress.update().where(among(progress.c.employee, spans))
        db.execute(states.values(rules=None, entry=since))


REVERSALS = {closing.KIND: reverse, KIND: reverse}
