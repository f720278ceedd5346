"""Reads the policies."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from shared.db import rows
from shared.db.tables import policies
from shared.people.policy import SHIFT, WEEKDAYS, Policies, Policy, leave_types


def load(db: Connection) -> Policies:
    return Policies(map(_policy, rows.matching(db, policies)))


def _policy(row: Mapping[str, Any]) -> Policy:
    given = {name: row[name] for name in Policy.__struct_fields__ if row.get(name) is not None}
    if given.get("daily_overtime_minutes", SHIFT).lower() != SHIFT:
        given["daily_overtime_minutes"] = int(given["daily_overtime_minutes"])
    if "week_starts" in given:
        given["week_starts"] = WEEKDAYS.index(given["week_starts"].title())
    if "unpaid_leave" in given:
        given["unpaid_leave"] = leave_types(given["unpaid_leave"])
    return Policy(since=row["from"], **given)
