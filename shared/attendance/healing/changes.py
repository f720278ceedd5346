"""The record of what has changed in the inputs. Triggers write it, and healing uses it up."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.db.json_tables import among
from shared.db.tables import assignments, changes, employees
from shared.spans import Span

# A deleted employee has changes too.
_with_employee = changes.outerjoin(employees, employees.c.id == changes.c.employee)
_ends = changes.c.first_day, changes.c.last_day  # NULL is an open end
_who = sa.func.coalesce(employees.c.id, changes.c.employee)


class Change(NamedTuple):
    id: int
    employee: str
    span: Span


def of(db: Connection, ids: Collection[str]) -> list[Change]:
    query = sa.select(changes.c.id, _who, *_ends).select_from(_with_employee)
    rows = db.execute(query.where(among(changes.c.employee, ids)))
    return [
        Change(id_, who, Span(first or date.min, last or date.max))
        for id_, who, first, last in rows
    ]


def extents(db: Connection, only: Collection[str] | None) -> dict[str, Span]:
    """From each employee's first changed day to their last."""
    whose = changes.c.employee.is_not(None) if only is None else among(changes.c.employee, only)
    first, last = (
        sa.case((sa.func.count(end) == sa.func.count(), extreme))
        for end, extreme in zip(_ends, (sa.func.min(_ends[0]), sa.func.max(_ends[1])), strict=True)
    )
    query = sa.select(_who, first, last).select_from(_with_employee).where(whose).group_by(_who)
    return {who: Span(a or date.min, z or date.max) for who, a, z in db.execute(query)}


def forget(db: Connection, ids: Collection[int]) -> None:
    if ids:
        db.execute(changes.delete().where(among(changes.c.id, ids)))


def record_for_everyone(db: Connection, span: Span) -> None:
    db.execute(changes.insert().values(first_day=span.first, last_day=span.last))


def share_out(db: Connection) -> None:
    """Turn a change to a holiday, shift or location into one for each employee that it touches.

    Not in the trigger, which cannot see an employee whom another transaction is still adding.
    """
    general = changes.alias("general")
    ids = db.scalars(sa.select(general.c.id).where(general.c.employee.is_(None))).all()
    if not ids:
        return
    touched = general.c.location.is_(None) | (general.c.location == assignments.c.location)
    each = (
        sa.select(assignments.c.employee, general.c.first_day, general.c.last_day)
        .join_from(general, assignments, touched)
        .where(among(general.c.id, ids))
        .distinct()
    )
    db.execute(changes.insert().from_select(["employee", "first_day", "last_day"], each))
    forget(db, ids)
