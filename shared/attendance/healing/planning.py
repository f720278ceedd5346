"""Finds who needs work, and cuts them into chunks of about the same size."""

from collections.abc import Collection, Iterator
from datetime import date

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.attendance.healing import changes
from shared.attendance.healing.chunk import Scope, digest
from shared.clock import Instant, days, utc_date
from shared.db import bulk, locks
from shared.db.json_tables import among
from shared.db.locks import Lock
from shared.db.tables import employees, progress
from shared.errors import BadField
from shared.settings import Settings
from shared.spans import Span

# About what it costs to look at an employee at all, in days recomputed.
_OVERHEAD_DAYS = 20


def plan(
    db: Connection, scope: Scope, only: Collection[str] | None, settings: Settings, now: Instant
) -> list[list[str]]:
    locks.take(db, Lock.PLANNING)
    changes.share_out(db)
    costs = dict(sorted(_costs(db, scope, only, settings, now)))
    if unknown := sorted(set(only or ()) - _existing(db, only)):
        raise BadField("employees", f"there is no employee {', '.join(unknown[:10])}.")
    bulk.insert_missing(db, progress, ["employee"], [(who,) for who in costs])
    chunks: list[list[str]] = []
    size = settings.chunk_days
    for who, cost in costs.items():
        if size + cost > settings.chunk_days:
            chunks.append([])
            size = 0
        chunks[-1].append(who)
        size += cost
    return chunks


def _existing(db: Connection, ids: Collection[str] | None) -> set[str]:
    if not ids:
        return set()
    return set(db.scalars(sa.select(employees.c.id).where(among(employees.c.id, ids))))


def _costs(
    db: Connection, scope: Scope, only: Collection[str] | None, settings: Settings, now: Instant
) -> Iterator[tuple[str, int]]:
    """Each employee who needs work, with an estimate of the days to recompute."""
    staff = sa.select(
        *employees.c["id", "joined", "left"], *progress.c["settled_through", "rules"]
    ).outerjoin_from(employees, progress, progress.c.employee == employees.c.id)
    if only is not None:
        staff = staff.where(among(employees.c.id, only))
    changed = changes.extents(db, only)
    rules, so_far = digest(settings.attendance_rules), Span(settings.epoch, utc_date(now))
    for who, joined, left, settled, made_under in db.execute(staff).all():
        history = Span(joined, left or date.max).within(so_far).within(scope.span)
        change = changed.pop(who, None)
        if scope.rebuild or settled is None or made_under != rules:
            yield who, _OVERHEAD_DAYS + history.length
        elif change or left is None or settled < left or left >= so_far.last:
            new = Span(settled + days(1), date.max).within(history)
            yield (
                who,
                _OVERHEAD_DAYS + new.length + (change.within(history).length if change else 0),
            )
    for who in changed:  # Deleted, so their rows must go.
        yield who, _OVERHEAD_DAYS
