"""Reading, saving and removing policies."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.db import rows
from shared.db.names import StoredNames, equals_in_any_case
from shared.db.rows import Values
from shared.db.tables import assignments, policies
from shared.history import dated
from shared.history.entries import Entry
from shared.history.references import InUse
from shared.people.rules import DEFAULT, SHIFT, Policies, Policy, leave_types
from shared.schedules.schedule import WEEKDAYS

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
    _POLICIES.save(entry, names(entry.db).respelled(given))


def remove(entry: Entry, given: Sequence[Values]) -> None:
    known = names(entry.db)
    _POLICIES.remove(entry, given)
    for name in sorted(known.names - names(entry.db).names):
        if rows.exists(entry.db, equals_in_any_case(assignments.c.policy, name)):
            raise InUse(policies.name, name, "employees")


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
