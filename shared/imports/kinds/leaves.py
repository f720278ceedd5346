"""Files of leave."""

import re
from collections.abc import Iterable

from sqlalchemy import Connection

from shared.attendance import leave
from shared.db import rows
from shared.db.filters import Filter
from shared.db.rows import Values
from shared.db.tables import leaves
from shared.imports import half_days
from shared.imports.columns import DATE, NEW, OPTIONAL, PERSON, Column
from shared.imports.kind import FileKind
from shared.imports.values import folded, identifier, one_of, text
from shared.vocabulary import Half, LeaveStatus

_FIRST = "first half, 1st, 1st half, am, morning, forenoon, fn, session 1, first session, half 1"
_SECOND = "second half, 2nd, 2nd half, pm, afternoon, an, session 2, second session, half 2"
_SOME_HALF = "half, half day, half day leave"
_SIGNS = "first half, second half, 1st half, 2nd half, half day"
_WHOLE = "full, full day, whole, whole day, all day, both, none"


def _count(cell: str) -> float:
    if (word := folded(cell)) in ("half", "halfday", "full", "fullday"):
        return 0.5 if word.startswith("half") else 1
    found = re.fullmatch(r"-?(\d{0,4}[.,]\d+|\d{1,4}) ?(d|days?|day\(s\))?", cell, re.IGNORECASE)
    if not found:
        raise ValueError(f"{cell!r} is not a number of days, such as 2 or 0.5")
    return float(found[1].replace(",", "."))


def _hours(cell: str) -> float:
    found = re.fullmatch(r"-?(\d{1,4})(?::([0-5]\d)(?::\d\d)?|[.,](\d+))? ?(?:h\w*)?", cell.lower())
    if not found:
        raise ValueError(f"{cell!r} is not a number of hours, such as 4 or 3:30")
    return float(f"{found[1]}.{found[3] or 0}") + int(found[2] or 0) / 60


def _export(db: Connection, only: Filter) -> Iterable[Values]:
    wanted = only.where(employee=leaves.c.employee, date=leaves.c["from"], until=leaves.c["to"])
    found = rows.matching(db, leaves, *wanted)
    return sorted(found, key=lambda row: (row["employee"], row["from"], row["id"]))


_status = one_of(LeaveStatus, {
    LeaveStatus.APPLIED: "pending, requested, submitted, open, filed, new, to approve, "
    "pending approval, awaiting approval, waiting for approval, waiting, in review, under review, "
    "in progress, second approval",
    LeaveStatus.APPROVED: "granted, accepted, sanctioned, authorised, authorized, scheduled, "
    "validated, auto approved",
    LeaveStatus.UTILISED: "utilized, taken, availed, used, completed",
    LeaveStatus.REJECTED: "declined, denied, refused, disapproved, not approved",
    LeaveStatus.CANCELLED: "canceled, withdrawn, revoked, recalled, deleted, void, superseded, "
    "superceded, draft, to submit",
})  # fmt: skip
_half = one_of(Half, {
    Half.FIRST: _FIRST,
    Half.SECOND: f"{_SECOND}, 2",
    Half.EITHER: f"{_SOME_HALF}, yes, y, true, 1, 0.5",
    None: f"{_WHOLE}, no, n, false, 0",
})  # fmt: skip
_session = one_of(
    Half, {Half.FIRST: _FIRST, Half.SECOND: _SECOND, Half.EITHER: _SOME_HALF, None: _WHOLE}
)

COLUMNS = (
    Column("id", OPTIONAL, identifier, "leave id, request id"),
    PERSON._replace(need=NEW),
    Column("from", NEW, DATE, "from date, start date, start, first day, date from, leave from, "
           "leave date, date"),
    Column("to", NEW, DATE, "to date, end date, end, last day, until, date to, leave to"),
    Column("type", NEW, text(100), "leave type, time off type, absence type, *, leave name"),
    Column("status", NEW, _status, "leave status, approval status, request status", guarded=True),
    Column("half", OPTIONAL, _half, "half day, is half day, session, day part, day type",
           guarded=True, hints="half", signs=_SIGNS, instead="from_half"),
    Column("from_half", OPTIONAL, _session, "from session, start session, start half, "
           "start date type, start period", guarded=True, hints="session"),
    Column("to_half", OPTIONAL, _session, "to session, end session, end half, end date type, "
           "end period", guarded=True, hints="session"),
    Column("half_date", OPTIONAL, DATE, "half day date", hints="half"),
    Column("days", OPTIONAL, _count, "no of days, number of days, total days, total leave days, "
           "leave days, days taken, days applied, day count, duration, duration days, "
           "applied days, approved days, no of leaves, leave count, units",
           hints="days duration", signs="0.5", instead="half, from_half"),
    Column("hours", OPTIONAL, _hours, "leave hours, total hours, no of hours, number of hours"),
)  # fmt: skip

KIND = FileKind(
    COLUMNS,
    leave.save,
    leave.remove,
    _export,
    exported=", ".join(leaves.c.keys()),
    filters="dates, employee",
    read=half_days.read,
    harmless="balance remaining available entitle accru notice",
)
