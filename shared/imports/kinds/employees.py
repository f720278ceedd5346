"""Files of employees."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from sqlalchemy import Connection

from shared.app import App
from shared.attendance.review import silences
from shared.core.errors import BadValue, Problem, Refusal, Use
from shared.core.spans import Span
from shared.db import tables
from shared.db.names import StoredNames
from shared.db.rows import Filter, Values, is_empty
from shared.history.entries import Entry
from shared.imports import roster_grid, values
from shared.imports.columns import (
    DATE,
    EFFECTIVE,
    EMPLOYEE_ID,
    FULL_NAME,
    KEY,
    LOCATION,
    NEW,
    OPTIONAL,
    Column,
)
from shared.imports.headers import Header
from shared.imports.kind import File, FileKind
from shared.imports.table import FileRow, Table, Written
from shared.imports.values import flag, folded, identifier, text
from shared.people import personnel, records, teams
from shared.people.records import TermChange
from shared.schedules import calendars
from shared.terminals import held

_GONE = (
    "inactive", "terminated", "left", "exited", "separated", "relieved", "retired", "former",
    "resigned", "absconded", "absconding", "dismissed", "deceased", "exemployee", "leaver",
)  # fmt: skip
_ROSTER_DATES = {"date", "day", "rosterdate", "shiftdate"}
_IS_A_ROSTER = "This looks like a roster, with shifts by date. Load it as rosters."


def _gone(status: str) -> bool | None:
    return any(folded(word) in _GONE for word in status.split()) or None


def _inactive(cell: str) -> bool:
    return folded(cell) in ("no", "n", "false", "0", *_GONE)


COLUMNS = (
    Column("id", KEY, identifier, f"{EMPLOYEE_ID}, code, employee"),
    Column("name", NEW, text(200), f"{FULL_NAME}, legal name, worker, last name first name"),
    Column("email", OPTIONAL, values.address, "work email, email address, email id, mail, "
           "company email, official email", blanks="na, none, nil"),
    LOCATION._replace(need=NEW),
    Column("joined", NEW, DATE, "joining date, date of joining, doj, join date, date joined, "
           "hire date, date of hire, date hired, joined on, hired on, employment start date, "
           "start date", guarded=True),
    Column("rehired", OPTIONAL, DATE, "rehire date, date of rehire, rejoining date"),
    Column("left", OPTIONAL, DATE, "leaving date, date of leaving, dol, exit date, date of exit, "
           "last working day, last working date, lwd, termination date, date of termination, "
           "term date, relieving date, date of relieving, separation date, date of separation, "
           "date left, left on, exited on, relieved on, terminated on, departure date, "
           "employment end date, last day of work, end date", guarded=True,
           hints="exit leaving terminat separat reliev",
           blanks="active, present, current, na, 0000-00-00"),
    Column("badge", OPTIONAL, identifier, "badge no, badge number, badge id, biometric id, "
           "attendance device id, biometric code, biometric no, device code", blanks="0, na"),
    Column("shift", OPTIONAL, identifier, "shift name, shift code, default shift",
           takes_words=True),
    EFFECTIVE,
    Column("manager", OPTIONAL, text(254), "manager id, manager code, manager employee id, "
           "reporting manager id, supervisor id, *, reports to, reporting manager, manager email, "
           "reporting to, manager no, line manager", blanks="none, na"),
    Column("department", OPTIONAL, text(200), "department name, dept"),
    Column("pay_group", OPTIONAL, identifier, "payroll group, pay calendar"),
    Column("weekend", OPTIONAL, values.weekend, "weekly off, week off, rest days, off day"),
    Column("policy", OPTIONAL, identifier, "pay policy, attendance policy"),
    Column("exempt", OPTIONAL, flag, "exempt from punching", False),
    Column("remote", OPTIONAL, flag, "may work from home, wfh allowed", False),
    Column("stated", OPTIONAL, text(100)),
    Column("first_name", OPTIONAL, text(99), "given name, legal first name"),
    Column("last_name", OPTIONAL, text(100), "surname, family name, legal last name"),
    Column("status", OPTIONAL, _gone, "employment status, employee status",
           guarded=True, signs="|".join(_GONE), instead="left"),
    Column("active", OPTIONAL, _inactive, "is active"),
)  # fmt: skip


def _refuse_a_roster(header: Header) -> None:
    """Read as employees, it would change nothing, or move people's joining and leaving."""
    options, have, unread = header.options, header.places.keys(), list(header.unread.values())
    if sum(map(roster_grid.is_a_day, unread)) > 1:
        raise Refusal(_IS_A_ROSTER)
    dates = [cell for cell in unread if folded(cell) in _ROSTER_DATES]
    if dates and "shift" in have and not {"from", "joined"} & have:
        raise Refusal(_IS_A_ROSTER, Use("map", f"from={dates[0]}", "for lasting changes"))
    if (
        have & {"location", "email"}
        or "joined" in options.headers
        or "location" in options.defaults
    ):
        return
    span = [folded(header.name_of(name)) for name in ("joined", "left")]
    is_range = span == ["startdate", "enddate"] or ("from" in have and "to" in map(folded, unread))
    if ("shift" in have and is_range) or sum(map(roster_grid.is_a_weekday, unread)) > 2:
        cures = Use("map", "joined=HEADER", "if it is not"), Use("ignore", "HEADER")
        raise Refusal(_IS_A_ROSTER, *cures)


def _finish(table: Table, row: Values, written: Written) -> None:
    if any(parts := (row.pop("first_name", None), row.pop("last_name", None))):
        row.setdefault("name", " ".join(filter(None, parts)))
    says_gone = [name for name in ("status", "active") if row.pop(name, None)]
    if says_gone and not (row.get("left") or table.options.remove):
        raise BadValue(says_gone[0], "a leaver needs a leaving date", "give one", Use("ignore"))


def _read(table: Table) -> list[FileRow]:
    """A master keeps a rehire's first `joined`, and often the `left` of that period too."""
    found: list[FileRow] = []
    for line, row in table.records(_finish):
        if (rehired := row.pop("rehired", None)) and (row.get("left") or rehired) < rehired:
            found += FileRow(line, row), FileRow(line, row | {"joined": rehired, "left": None})
        else:
            found.append(FileRow(line, row | {"joined": rehired} if rehired else row))
    return found


class _StaffFile(File):
    def __init__(self, app: App, shape: FileKind, table: Table) -> None:
        super().__init__(app, shape, table)
        heading, rows = table.header.name_of("manager"), [row for _, row in self.records]
        is_chosen = "manager" in (heading, *table.options.headers) or table.options.remove
        if not is_chosen and app.database.read(_has_only_strange_managers, rows):
            table.receipt.warnings.append(
                Problem(f"{heading!r} is left out: it names nobody here.")
            )
            for row in rows:
                row.pop("manager", None)

    def write(self, entry: Entry) -> None:
        super().write(entry)
        if entry.tally.added and not is_empty(entry.db, tables.punches):
            self.table.receipt.warnings += _of_early_joiners(entry, self.records)


def _has_only_strange_managers(db: Connection, rows: list[Values]) -> bool:
    """An HR system's `ManagerID` may be from a list of its own, and then means nothing here."""
    managers = {row["manager"] for row in rows if row.get("manager")}
    if not managers or any(row["id"] in managers for row in rows):
        return False
    directory = teams.Directory(db, rows)
    return not (StoredNames.employees(db, managers).names or any(map(directory.ids, managers)))


def _of_early_joiners(entry: Entry, records: list[FileRow]) -> list[Problem]:
    """A master with joining dates of years ago makes years of absences."""
    spelt = {name.casefold(): name for name in calendars.zones(entry.db)}
    earliest: dict[str, date] = {}
    for _, row in records:
        if row.get("joined") and (name := spelt.get(row.get("location", "").casefold())):
            day = max(row["joined"], entry.app.settings.epoch)
            earliest[name] = min(day, earliest.get(name, day))
    return silences.warnings(entry.db, entry.app, sorted(earliest.items()))


def _export(db: Connection, only: Filter) -> Iterator[Values]:
    """A row for each change of terms, and at least one for each period of employment."""
    everybody = records.load(db, only.employees or None)
    for who in sorted(everybody, key=teams.natural):
        record = everybody[who]
        for period, change in _changes_by_period(record):
            dates = {"joined": period.first, "left": records.left(period), "from": change.since}
            terms = change.terms | {
                "exempt": bool(change.terms["exempt"]),
                "remote": bool(change.terms["remote"]),
                "stated": change.stated_text,
            }
            yield {"id": who} | record.details | dates | terms


def _changes_by_period(record: records.Record) -> Iterator[tuple[Span, TermChange]]:
    # Plain SQL can leave somebody without terms.
    changes = list(record.timeline) or [TermChange(None, record.timeline.on(None), frozenset())]
    last = changes[0]
    for period in record.periods:
        own = [s for s in changes if s.start <= period.last or period == record.periods[-1]]
        changes = changes[len(own) :]
        yield from ((period, change) for change in own or [last])
        last = own[-1] if own else last


def _save(entry: Entry, rows: list[Any]) -> None:
    personnel.save(entry, rows)
    held.release(entry)


EMPLOYEES = FileKind(
    COLUMNS,
    _save,
    personnel.remove,
    _export,
    exported="id, name, email, location, joined, left, badge, shift, from, manager, department, "
    "weekend, policy, exempt, stated, pay_group, remote",
    filters="employee",
    recognise=_refuse_a_roster,
    read=_read,
    file=_StaffFile,
    harmless="birth dob birthday anniversary marriage review appraisal confirmation probation "
    "promotion created updated modified passport visa increment expiry expiration licence "
    "license login offer training revision original continuous seniority",
)
