"""How far days are closed. Each person has their own last closed day."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import Any

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.db.json_tables import among, prepared
from shared.db.names import any_case
from shared.db.tables import closing_lines, closings, employees, pay_groups, progress

DEFAULT_GROUP = "default"  # covers people who have no pay group

# For queries on `employees`. Plain SQL can name a group that does not exist.
group_name = sa.func.coalesce(
    sa.select(sa.func.min(pay_groups.c.name))
    .where(any_case(pay_groups.c.name) == any_case(employees.c.pay_group))
    .correlate(employees)
    .scalar_subquery(),
    sa.literal_column(f"'{DEFAULT_GROUP}'", pay_groups.c.name.type),
)
stands = closings.c.kept_through == closings.c.last_day  # No day of it has been reopened.
has_line = closing_lines.c.closing == closings.c.id
_of_their_group = (closings.c.group_name == group_name) & closings.c.employee.is_(None)


_LATEST = sa.select(sa.func.max(closings.c.kept_through))


def latest_closed_day(db: Connection) -> date | None:
    """The latest day that is closed for anybody. Edits with no date hold from the day after."""
    through: date | None = db.scalar(_LATEST)
    return through


def last_closed_days(db: Connection, ids: Collection[str]) -> dict[str, date]:
    """Those who have none are left out."""
    return dict(db.execute(*prepared(select_last_days, ids=ids)).all())


def select_last_days(ids: Iterable[Any]) -> sa.CompoundSelect[Any, Any]:
    """Somebody whom healing has not met yet will join their group's closings."""
    who, day = progress.c["employee", "closed_through"]
    groups = _LATEST.where(_of_their_group).scalar_subquery()
    is_new = among(employees.c.id, ids), ~sa.exists().where(who == employees.c.id)
    return sa.union_all(
        sa.select(who, day).where(among(who, ids), day.is_not(None)),
        sa.select(employees.c.id, groups).where(*is_new, groups.is_not(None)),
    )


def is_closed(db: Connection, who: str, day: date) -> bool:
    return day <= last_closed_days(db, [who]).get(who, date.min)


def admit(db: Connection, ids: Collection[str]) -> None:
    """Newcomers join their group's closings, so any days of theirs in those come as arrears."""
    theirs = (
        sa.select(employees.c.id, closings.c.id)
        .join_from(employees, closings, _of_their_group)
        .where(among(employees.c.id, ids), closings.c.kept_through.is_not(None))
        .where(~sa.exists().where(has_line, closing_lines.c.employee == employees.c.id))
    )
    db.execute(closing_lines.insert().from_select(["employee", "closing"], theirs))
    follow_closings(db, ids)


def follow_closings(db: Connection, ids: Collection[str]) -> None:
    """Bring `attendance_progress` into line with these people's closings."""

    def latest(column: ColumnElement[Any], *where: ColumnElement[bool]) -> ColumnElement[Any]:
        query = sa.select(sa.func.max(column)).join_from(closing_lines, closings, has_line)
        theirs = closing_lines.c.employee == progress.c.employee
        return query.where(theirs, *where).scalar_subquery()

    db.execute(
        progress.update()
        .where(among(progress.c.employee, ids))
        .values(
            closed_through=latest(closings.c.kept_through),
            last_version=latest(closings.c.last_version, stands),
        )
    )
