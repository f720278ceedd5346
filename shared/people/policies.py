"""Reading, saving and removing policies."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.errors import BadValue
from shared.db import rows
from shared.db.names import StoredNames, equals_in_any_case
from shared.db.rows import Values
from shared.db.tables import assignments, policies
from shared.history import dated
from shared.history.entries import Entry
from shared.history.references import InUse
from shared.people.rules import DEFAULT, SHIFT, Policies, Policy, leave_types
from shared.schedules.schedule import WEEKDAYS

_DAY, _WEEK = 1440, 7 * 1440
_RANGES = {
    "grace_minutes": (0, _DAY),
    "late_marks_per_half_day": (1, 31),
    "full_day_minutes": (0, _DAY),
    "break_minutes": (0, _DAY),
    "break_after_minutes": (0, _DAY),
    "paid_break_minutes": (0, _DAY),
    "daily_overtime_minutes": (0, _DAY),
    "weekly_overtime_minutes": (0, _WEEK),
    "overtime_step_minutes": (1, _DAY),
    "overtime_minimum_minutes": (0, _DAY),
    "time_off_days": (1, 3660),
}
_POLICIES = dated.Dated(policies, is_general=lambda row: row["name"].casefold() == DEFAULT)


def load(db: Connection) -> Policies:
    return of(_POLICIES.read(db))


def of(stored: Iterable[Values]) -> Policies:
    return Policies(dated.timelines(stored, _policy))


def names(db: Connection) -> StoredNames:
    stored = db.scalars(sa.select(policies.c.name))
    return StoredNames("policy", [DEFAULT, *stored], any_case=True)


def save(entry: Entry, given: Sequence[Values]) -> None:
    """None in a column stands for its default."""
    _POLICIES.save(entry, names(entry.db).respelled(given), _check)


def remove(entry: Entry, given: Sequence[Values]) -> None:
    known = names(entry.db)
    _POLICIES.remove(entry, given)
    for name in sorted(known.names - names(entry.db).names):
        if rows.exists(entry.db, equals_in_any_case(assignments.c.policy, name)):
            raise InUse(policies.name, name, "employees")


def _check(row: Values) -> None:
    for name, (least, most) in _RANGES.items():
        if row[name] not in (None, SHIFT) and not least <= int(row[name]) <= most:
            raise BadValue(name, f"{row[name]} is not from {least} to {most}")


def _policy(row: Values) -> Policy:
    given = {name: row[name] for name in Policy.__struct_fields__ if row.get(name) is not None}
    if given.get("daily_overtime_minutes", SHIFT).lower() != SHIFT:
        given["daily_overtime_minutes"] = int(given["daily_overtime_minutes"])
    if "week_starts" in given:
        given["week_starts"] = WEEKDAYS.index(given["week_starts"].title())
    if "unpaid_leave" in given:
        given["unpaid_leave"] = leave_types(given["unpaid_leave"])
    return Policy(since=row["from"], **given)


REVERSALS = {"policies": _POLICIES.reverse}
