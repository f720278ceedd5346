"""Healing for a page that is about many people. It must not heal a whole company at each tap."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance.healing import gap_fill
from shared.clock import MINUTE, Instant
from shared.db.json_tables import among
from shared.db.tables import changes, employees, progress

MOST_AT_ONCE = 500
_MOST_NAMED = 3
# With no new input, a day changes only as time passes.
_FRESH_FOR = 10 * MINUTE


def catch_up(app: App, team: Collection[str] | None) -> bool:
    """Heals those who are behind, unless they are too many. Says whether all are now up to date."""
    behind = app.database.read(_behind, team, app.now)
    if len(behind) > MOST_AT_ONCE:
        return False
    if behind:
        gap_fill.heal_people(app, behind)
    return True


def troubled(db: Connection, team: Collection[str] | None) -> list[tuple[str, str]]:
    """The first few whose days cannot be worked out: their names, and what is wrong."""
    query = sa.select(employees.c.name, progress.c.problem).where(progress.c.problem.is_not(None))
    query = query.join_from(progress, employees, employees.c.id == progress.c.employee)
    if team is not None:
        query = query.where(among(progress.c.employee, team))
    return [(name, problem) for name, problem in db.execute(query.limit(_MOST_NAMED))]


def _behind(db: Connection, team: Collection[str] | None, now: Instant) -> Collection[str]:
    query = sa.select(employees.c.id).outerjoin(progress, progress.c.employee == employees.c.id)
    if team is not None:
        query = query.where(among(employees.c.id, team))
    for_everybody = sa.select(changes.c.id).where(changes.c.employee.is_(None)).limit(1)
    if db.scalar(for_everybody) is None:
        settled, left = progress.c.settled_through, employees.c.left
        is_old = (progress.c.as_of < now - _FRESH_FOR) & (left.is_(None) | (left >= settled))
        has_input = sa.exists().where(changes.c.employee == employees.c.id)
        query = query.where(settled.is_(None) | is_old | has_input)
    return db.scalars(query.limit(MOST_AT_ONCE + 1)).all()
