"""The columns of files of punches, of breaks with no times, and of terminals."""

from collections.abc import Iterator, Sequence
from itertools import chain

from sqlalchemy import Connection

from shared.attendance import punches
from shared.core.clock import iso
from shared.core.errors import Refusal
from shared.core.vocabulary import Direction, PunchSource
from shared.db import tables
from shared.db.rows import Filter, Values
from shared.imports import cells, roster_grid
from shared.imports.columns import DATE, EMPLOYEE_ID, FULL_NAME, KEY, NEW, OPTIONAL, PERSON, Column
from shared.imports.headers import Header
from shared.imports.kind import FileKind, every_row
from shared.imports.punches import sheet
from shared.imports.punches.loading import PunchFile
from shared.imports.punches.log import TIME
from shared.imports.table import FileRow, Table
from shared.imports.values import folded, identifier, instant, one_of, text, whole_number
from shared.terminals import terminals

_direction = one_of(Direction, {
    # The digits are ZKTeco's states.
    Direction.IN: "i, check in, c/in, clock in, punch in, swipe in, sign in, log in, time in, "
    "entry, enter, duty on, on duty, break in, overtime in, ot in, 0, 3, 4",
    Direction.OUT: "o, check out, c/out, clock out, punch out, swipe out, sign out, log out, "
    "time out, exit, duty off, off duty, break out, overtime out, ot out, 1, 2, 5",
    # Makers disagree on whether S and E are start and end, or salida and entrada.
    None: "255, s, e, unknown, none, undefined",
})  # fmt: skip
_source = one_of(PunchSource, {
    PunchSource.BADGE: "terminal, device, biometric, office",
    PunchSource.REMOTE: "wfh, work from home",
})  # fmt: skip

COLUMNS = (
    PERSON._replace(aliases=f"{EMPLOYEE_ID}, enno, enroll number, enroll no, enroll id, user id, "
                    "ac no, badge, badge no, badge number, person id, pin, no, id, email"),
    Column("time", KEY, DATE, "date time, timestamp, punch time, check time, log time, "
           "punch date time, swipe time, event time, punch times, punches, swipes, time utc, "
           "timestamp utc, log date, date",
           instead="in"),
    Column("date", OPTIONAL, DATE, "punch date, log date, attendance date, work date, att date"),
    Column("direction", OPTIONAL, _direction, "in out, in out mode, punch state, punch type, "
           "check type, log type, attendance status, io, punch, state, status, type", guarded=True,
           hints="in out, direction", instead="in"),
    Column("source", OPTIONAL, _source, signs="remote|wfh|work.?from.?home", guarded=True),
    Column("outcome", OPTIONAL, str),
    Column("zone", OPTIONAL, str, "time zone, tz"),
    Column("name", OPTIONAL, text(200), f"{FULL_NAME}, first name, given name"),
    Column("last_name", OPTIONAL, text(200), "surname, family name"),
    *sheet.COLUMNS,
)  # fmt: skip


def _mend(header: Header) -> Header:
    rows = [] if header.is_usable else [row for _, row in header.grid.top]
    if any(map(_is_a_row_of_days, rows)) and any(TIME.search(" ".join(row)) for row in rows):
        cure = "export the log itself, or a report with a row for each person and day"
        raise Refusal(
            "It is a grid with a column for each day, which is not read as punches.", cure
        )
    return cells.with_am_pm(header, ["time", *chain(*sheet.PAIRS)])


def _is_a_row_of_days(row: Sequence[str]) -> bool:
    found = set(filter(roster_grid.is_a_day, row))
    are_days = len(found) > 4 or sum(not each.isdigit() for each in found) > 1
    return are_days and not any(map(TIME.fullmatch, row))


PUNCHES = FileKind(
    COLUMNS,
    punches.save,
    punches.remove,
    rematch=sheet.rematch,
    mend=_mend,
    file=PunchFile,
    harmless="verify, data source, device, terminal, shift, schedule, duty, late, early, "
    "total, hours, zone, offset, break type",
)


def _every_break(db: Connection, only: Filter) -> Iterator[Values]:
    for row in every_row(tables.breaks, "employee", "time")(db, only):
        yield {**row, "time": iso(row["time"])}


BREAKS = FileKind(
    [PERSON, Column("time", KEY, instant), Column("minutes", NEW, whole_number(1440))],
    punches.save_breaks,
    lambda entry, rows: entry.remove(tables.breaks, rows),
    _every_break,
    filters="employee",
)


def _approved(table: Table) -> list[FileRow]:
    """An export also lists those that have only called. Importing it must not approve them."""
    kept = table.records(lambda _, row, __: row.pop("state", None) != terminals.State.UNKNOWN)
    if skipped := table.receipt.skipped:
        table.receipt.notes.append(
            f"Skipped, since their state is unknown: {skipped}. To approve one, clear its state."
        )
    return kept


_EITHER_WAY: dict[Direction | None, str] = {None: "both, any, in out"}
TERMINALS = FileKind(
    [
        Column("serial", KEY, identifier, "serial number, serial no, sn, device serial, terminal"),
        Column("location", NEW, identifier, "site, office, branch, area"),
        Column("name", OPTIONAL, text(200), "terminal name, device name, alias"),
        Column("direction", OPTIONAL, one_of(Direction, _EITHER_WAY), "device direction"),
        Column("state", OPTIONAL, folded),
    ],
    terminals.save,
    terminals.remove,
    read=_approved,
    harmless="contact punch clock held",
)
