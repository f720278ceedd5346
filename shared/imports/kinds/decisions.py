"""Files of decisions."""

import re
from collections.abc import Iterable
from datetime import datetime, time

from sqlalchemy import Connection

from shared.attendance import decisions
from shared.core.clock import iso
from shared.core.errors import BadValue
from shared.core.vocabulary import DecidedStatus, Doubt, Status
from shared.db import rows, tables
from shared.db.rows import Filter, Values
from shared.imports import values
from shared.imports.columns import DATE, KEY, NEW, OPTIONAL, PERSON, VOID, Column
from shared.imports.kind import FileKind, in_batches
from shared.imports.table import FileRow, Table, Written
from shared.imports.values import OneOf, flag, folded, instant, one_of, shift_time, text

_HALF_DAY = "half day"
_UNKNOWN = "unknown"  # what a decision by plain SQL, or from an earlier release, saw


def _time(cell: str) -> time | datetime:
    """Or a whole timestamp, as `export attendance` and spreadsheets give it."""
    if re.match(r"\d{4}-\d\d-\d\d[T ]\d\d:", cell):
        return datetime.fromisoformat(cell)
    return shift_time(cell)


def part_of_day(cell: str) -> float:
    if re.fullmatch(r"[01]([.,]0+)?|0?[.,]50*", cell):
        return float(cell.replace(",", "."))
    if folded(cell) in ("yes", "no", "true", "false"):
        return float(bool(flag(cell)))
    raise ValueError(f"{cell!r} is not 1, 0.5 or 0")


def _saw(cell: str) -> Status | str | None:
    return _UNKNOWN if cell == _UNKNOWN else one_of(Status)(cell)


def _read(table: Table) -> list[FileRow]:
    prefilled = set() if table.options.remove else {"employee", "date", "by"}  # as in the report
    records = table.records(_finish, prefilled)
    if unfilled := table.receipt.skipped:
        table.receipt.notes.append(f"Skipped as blank or not approved: {unfilled} of the rows.")
    return records


def _finish(table: Table, row: Values, written: Written) -> None:
    for name in () if table.options.remove else ("status", "by"):
        if name not in row:
            raise BadValue.missing(name)
    if row.get("status") == _HALF_DAY:
        if row.get("paid") not in (None, 0.5):
            raise BadValue("paid", "a half day pays 0.5")
        row.update(status=DecidedStatus.PRESENT, paid=0.5)
    for name in ("saw", "recorded_at"):  # Left empty, they are filled in.
        if row.get(name) is None:
            row.pop(name, None)
    if row.get("saw") == _UNKNOWN:
        row["saw"] = None


def _export(db: Connection, only: Filter) -> Iterable[Values]:
    table = tables.decisions
    wanted = only.where(employee=table.c.employee, date=table.c.date)
    for row in sorted(rows.matching(db, table, decisions.stands, *wanted), key=lambda r: r["id"]):
        times = {name: iso(row[name]) for name in ("recorded_at", "saw_in", "saw_out")}
        yield row | times | {"leave_type": None, "saw": row["saw"] or _UNKNOWN}


_status = OneOf(
    [*DecidedStatus, _HALF_DAY],
    {each: each for each in DecidedStatus}
    | dict.fromkeys(["P", "OD", "on duty"], DecidedStatus.PRESENT)
    | dict.fromkeys([_HALF_DAY, "half", "HD"], _HALF_DAY)
    | dict.fromkeys(["A", "LOP", "loss of pay"], DecidedStatus.ABSENT)
    | dict.fromkeys(["off", "WO", "week off", "weekly off"], DecidedStatus.WEEKEND),
)

COLUMNS = (
    PERSON,
    Column("date", KEY, DATE, "day"),
    Column("status", NEW, _status, "decision"),
    Column("worked_minutes", OPTIONAL, values.whole_number(1800), "minutes"),
    Column("by", NEW, text(254), "decided by, approved by, approver"),
    Column("reason", OPTIONAL, text(1000), "remarks, comment"),
    Column("first_in", OPTIONAL, _time, "in time, time in, check in"),
    Column("last_out", OPTIONAL, _time, "out time, time out, check out"),
    Column("remote", OPTIONAL, flag, "wfh, work from home"),
    Column("paid", OPTIONAL, part_of_day, "paid days"),
    Column("excused", OPTIONAL, flag, "late excused"),
    Column("saw", OPTIONAL, _saw),
    Column("saw_leave_days", OPTIONAL, part_of_day),
    Column("recorded_at", OPTIONAL, instant),
    Column("saw_doubt", OPTIONAL, one_of(Doubt)),
    Column("saw_in", OPTIONAL, instant),
    Column("saw_out", OPTIONAL, instant),
    Column("saw_minutes", OPTIONAL, values.whole_number(9999)),
    Column("saw_overtime", OPTIONAL, values.whole_number(9999)),
    Column("leave_type", OPTIONAL, text(100)),
)

DECISIONS = FileKind(
    [*COLUMNS, Column("approval", OPTIONAL, str, "approval status", voids=f"{VOID}|pending|open")],
    in_batches(decisions.save),
    decisions.remove,
    _export,
    exported=", ".join(column.name for column in COLUMNS),
    filters="dates, employee",
    read=_read,
)
