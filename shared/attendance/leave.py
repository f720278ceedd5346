"""Saving and removing leave."""

from collections.abc import Sequence
from datetime import date
from typing import TypedDict

from shared.attendance import leave_ids
from shared.db.names import StoredNames
from shared.db.tables import leaves
from shared.errors import BadValue
from shared.history.checks import check_each
from shared.history.entries import Entry
from shared.vocabulary import Half, LeaveStatus

# A row that changes a stored leave needs only its key, and what changes.
LeaveRow = TypedDict(
    "LeaveRow",
    {
        "id": str | None,  # Without one, a leave is known by its employee and first day.
        "employee": str,
        "from": date,
        "to": date,
        "type": str,
        "status": LeaveStatus,
        "half": Half | None,
        "from_half": Half | None,
        "to_half": Half | None,
        "half_date": date | None,
    },
    total=False,
)


def save(entry: Entry, rows: Sequence[LeaveRow]) -> None:
    check_each(rows, _has_key, _employees(entry, rows).resolve_in)
    entry.save(leaves, leave_ids.given_ids(entry.db, rows), _is_in_order)


def remove(entry: Entry, rows: Sequence[LeaveRow]) -> None:
    check_each(rows, _has_key, _employees(entry, rows).resolve_in)
    entry.remove(leaves, [{"id": id_} for id_ in leave_ids.named_by(entry.db, rows)])


def _employees(entry: Entry, rows: Sequence[LeaveRow]) -> StoredNames:
    return StoredNames.employees(entry.db, {row["employee"] for row in rows if "employee" in row})


def _has_key(row: LeaveRow) -> None:
    if not (row.get("id") or row.keys() >= {"employee", "from"}):
        raise BadValue("id", "a leave needs an id, or else an employee and a from date")


def _is_in_order(row: LeaveRow) -> None:
    if row["to"] < row["from"]:
        raise BadValue("to", f"{row['to']} is before the first day, {row['from']}")
    if row["to"] == row["from"] and (row["from_half"], row["to_half"]) == (Half.SECOND, Half.FIRST):
        raise BadValue("to_half", "the leave would end at midday, before it begins")
