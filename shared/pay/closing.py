"""Freezing days for payroll, and what later input would have changed in them."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance.healing import changes, differences, gap_fill
from shared.attendance.healing.chunk import closed_through
from shared.attendance.rules.rows import Row
from shared.clock import Instant, days, utc_date
from shared.db import bulk, locks
from shared.db.locks import Lock
from shared.db.tables import attendance, closings, employees, progress
from shared.errors import Refusal
from shared.people import staff
from shared.spans import Span
from shared.vocabulary import Approval, Status


class Closed(NamedTuple):
    through: date
    pending: int  # among the days that this closing froze


def close(app: App, through: date) -> Closed:
    gap_fill.heal_now(app)
    return app.database.write(_close, through, app.now)


def reopen(db: Connection, since: date, now: Instant) -> bool:
    """Whether there was anything to thaw."""
    closed = _lock_everyone(db)
    if closed is None or since > closed:
        return False
    still = since - days(1) if since > date.min else None
    db.execute(closings.insert().values(closed_through=still, recorded_at=now))
    changes.record_for_everyone(db, Span(since, closed))
    return True


def adjustments(app: App, span: Span, ids: list[str]) -> Iterator[tuple[Row | None, Row | None]]:
    """Each closed day that the inputs now disagree with: its frozen row, and its new one."""
    closed = app.database.read(closed_through)
    if closed is None:
        return
    span = span.within(Span(date.min, closed))
    history = span.within(Span(app.settings.epoch, utc_date(app.now))).length

    def compare(db: Connection, batch: list[str]) -> differences.Differences:
        spans = {who: [span] for who in batch}
        rules = app.settings.attendance_rules
        return differences.find(db, staff.load(db, batch), spans, rules, app.now)

    for batch in bulk.batches(ids, max(1, app.settings.chunk_days // max(history, 31))):
        found = app.database.read(compare, batch)
        if found.problems:
            raise _bad_data(*min(found.problems.items()))
        pairs: dict[tuple[str, date], tuple[Row | None, Row | None]] = {}
        pairs.update(((old.employee, old.date), (old, new)) for old, new in found.changed)
        pairs.update(((new.employee, new.date), (None, new)) for new in found.added)
        pairs.update(((old.employee, old.date), (old, None)) for old in found.removed)
        yield from (pairs[key] for key in sorted(pairs))


def _close(db: Connection, through: date, now: Instant) -> Closed:
    closed = _lock_everyone(db)
    if closed and through <= closed:
        return Closed(closed, 0)
    troubled = sa.select(*progress.c["employee", "problem"]).where(progress.c.problem.is_not(None))
    if trouble := db.execute(troubled.limit(1)).first():
        raise _bad_data(*trouble)
    _check_is_over(db, through, now)
    frozen = attendance.c.date.between(closed + days(1) if closed else date.min, through)
    pending = sa.select(sa.func.count()).where(frozen, attendance.c.approval == Approval.PENDING)
    db.execute(closings.insert().values(closed_through=through, recorded_at=now))
    return Closed(through, db.scalar(pending) or 0)


def _check_is_over(db: Connection, through: date, now: Instant) -> None:
    """A day is unsettled while it is open, and before it has begun."""
    settled = progress.c.settled_through
    unsettled = (
        sa.select(employees.c.id, settled)
        .join_from(employees, progress, progress.c.employee == employees.c.id)
        .where(settled < through, employees.c.joined <= through)
        .where(employees.c.left.is_(None) | (employees.c.left > settled))
        .order_by(settled, employees.c.id)
    )
    if first := db.execute(unsettled.limit(1)).first():
        who, last = first
        raise Refusal(
            f"Cannot close through {through}: {last + days(1)} is still {Status.OPEN} for {who}. "
            f"Wait until it is over, or close through {last}."
        )
    if through > utc_date(now) + days(1):
        raise Refusal(f"Cannot close through {through}: days to come are still {Status.OPEN}.")


def _lock_everyone(db: Connection) -> date | None:
    """Wait for every running chunk, so that none writes by a closing date that has moved."""
    locks.take(db, Lock.PLANNING)
    locks.hold(db, progress, sa.true())
    return closed_through(db)


def _bad_data(employee: str, problem: str) -> Refusal:
    return Refusal(f"Attendance cannot be worked out for {employee}. {problem}. Correct it first.")
