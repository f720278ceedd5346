"""Files of leave, with their many ways to say that a day is not whole: sessions, flags, counts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time
from functools import partial
from typing import Any, NamedTuple

from shared.app import App
from shared.attendance import time_away
from shared.core.clock import HOUR, days
from shared.core.errors import BadValue, Problem, Use
from shared.core.spans import Span
from shared.core.vocabulary import Half, LeaveStatus
from shared.db.rows import Values
from shared.db.tables import leaves
from shared.history.entries import Entry
from shared.imports import cells, values
from shared.imports.columns import DATE, NAMED, NEW, OPTIONAL, Column
from shared.imports.dates import time_of_day
from shared.imports.headers import Places, plain
from shared.imports.kind import File, FileKind, by_name, every_row, resolve_names
from shared.imports.leave_ends import HALVES, Ends
from shared.imports.options import Options
from shared.imports.table import FileRow, Table, Written
from shared.imports.values import flag, folded, identifier, length, meaning, one_of, text, tidy
from shared.leave import leaves as leave
from shared.leave.rules import MOST_PERMISSION_HOURS, PAID, VOID, usual

FIRST, SECOND, EITHER = Half
_UNPLACED = "unplaced"  # One of the row's days is half, and the file does not say which.
_NOON = time(12)
_MOST_HOURS = 5  # in half a day
_UNPAID_WORDS = ("no", "n", "false", "0", "unpaid", "withoutpay")
_IN_HOURS = re.compile(r"(?!.*day).*(hour|hrs|\(hr?\.?\))")
_SAYS_HALF = r"(first|second|1st|2nd) ?half|half[- ]?day\b.{0,15}"
_HAS_A_HALF = r"-?(\d?\d?[.,]50*|\d? ?(½|1/2))( ?(d|days?|day\(s\)))?"

leave_status = one_of(LeaveStatus, {
    LeaveStatus.APPLIED: "pending, requested, submitted, open, filed, new, to approve, "
    "pending approval, awaiting approval, waiting for approval, waiting, in review, under review, "
    "in progress, second approval, pending for approval, approval pending, on hold, validate1, "
    "pending manager approval, awaiting manager approval, pending hr approval",
    LeaveStatus.APPROVED: "granted, accepted, sanctioned, authorised, authorized, scheduled, "
    "validated, validate, auto approved, fully approved",
    LeaveStatus.UTILISED: "utilized, taken, availed, used, completed",
    LeaveStatus.REJECTED: "declined, denied, refused, disapproved, not approved, refuse",
    LeaveStatus.CANCELLED: "canceled, cancel, withdrawn, revoked, recalled, deleted, void, "
    "superseded, superceded, draft, to submit",
})  # fmt: skip


def _void(cell: str) -> LeaveStatus | None:
    return leave_status(cell) if leave_status.knows(cell) and leave_status(cell) in VOID else None


def _with_half_day(words: str) -> str:
    forms = "{0}, half day {0}, {0} half day, {0} half, {0} session, {0} only"
    return ", ".join(map(forms.format, words.split(", ")))


_MORNING = "first, first half, 1st, 1st half, am, morning, forenoon, fn, session 1"
_AFTERNOON = "second, second half, 2nd, 2nd half, pm, afternoon, an, session 2"
_PARTS = {
    FIRST: f"{_with_half_day(_MORNING)}, half 1, fh, h1",
    SECOND: f"{_with_half_day(_AFTERNOON)}, half 2, sh, h2",
    EITHER: "half, half day, half day leave",
    None: "full, full day, full days, whole, whole day, all day, both, none, multiple days",
}
_TICKS = {SECOND: "2", EITHER: "yes, y, true, 0.5", None: "no, n, false, 0"}
_TICKED = {each: f"{words}, {_TICKS.get(each, words)}" for each, words in _PARTS.items()}
_part = one_of(Half, _PARTS)
_half = one_of(Half, _TICKED | {EITHER: f"{_TICKED[EITHER]}, 1"})
_session = one_of(Half, _TICKED | {FIRST: f"{_TICKED[FIRST]}, 1"})


class _Length(NamedTuple):
    """One cell may hold days, hours or the name of a half."""

    days: float | None = None
    hours: float | None = None
    half: Half | None = None


def _length(cell: str) -> _Length:
    if _part.knows(cell):
        return _Length(half=_part(cell))
    if (count := meaning(values.days, cell)) is not None:
        return _Length(days=abs(count))
    if (hours := meaning(_hours, cell)) is not None:
        return _Length(hours=hours)
    raise ValueError(f"{cell!r} is not a number of days, such as 2 or 0.5")


def _hours(cell: str) -> float:
    return length(cell.removeprefix("-")).total_seconds() / HOUR


def _clock(cell: str) -> time | None:
    """Whole days often have words here."""
    return time_of_day(cell).replace(tzinfo=None) if any(map(str.isdigit, cell)) else None


COLUMNS = (
    Column("id", OPTIONAL, identifier, "leave id, request id"),
    NAMED._replace(need=NEW),
    Column("from", NEW, DATE, "from date, start date, start, first day, date from, leave from, "
           "leave start date, leave start, leave from date, begin date, leave date, date, "
           "leave dates, dates, leave period, date range, period"),
    Column("to", NEW, DATE, "to date, end date, end, last day, until, date to, leave to, "
           "leave end date, leave end, leave to date, till, till date, finish date, finish",
           instead="back"),
    Column("back", OPTIONAL, DATE, "return date, date of return, return to work date, "
           "resume date, resumption date, rejoining date", instead="to"),
    Column("type", NEW, text(100), "leave type, time off type, absence type, type of leave, "
           "leave type name, *, leave name, leave code, leave category"),
    Column("status", NEW, leave_status, "leave status, approval status, request status, "
           "application status, *, state, approved, is approved", guarded=True),
    Column("half", OPTIONAL, _half, "half day, is half day, session, day part, day type",
           guarded=True, hints="half", signs=_SAYS_HALF, instead="from_half"),
    Column("from_half", OPTIONAL, _session, "from session, start session, start half, "
           "start date type, start period, start half day, from half day, first day half, "
           "from date session, start day session, start type", guarded=True, hints="session"),
    Column("to_half", OPTIONAL, _session, "to session, end session, end half, "
           "end date type, end period, end half day, to half day, last day half, to date session, "
           "end day session, end type", guarded=True, hints="session"),
    Column("half_date", OPTIONAL, DATE, "half day date", hints="half"),
    Column("days", OPTIONAL, _length, "no of days, number of days, total days, no of day, "
           "total leave days, leave days, days taken, days applied, day count, duration, "
           "duration days, duration in days, leave duration, total duration, days hours taken, "
           "applied days, approved days, days requested, no of leaves, leave count, qty, quantity, "
           "leave requested, leave taken, amount, units", signs=_HAS_A_HALF,
           instead="half, from_half, hours"),
    Column("hours", OPTIONAL, _hours, "leave hours, total hours, no of hours, hrs, "
           "number of hours, hours taken, hours requested, duration hours", hints="hours, hrs",
           instead="days, half, from_half"),
    Column("unit", OPTIONAL, folded, "units, uom"),
    Column("from_time", OPTIONAL, _clock, "start time, time from"),
    Column("to_time", OPTIONAL, _clock, "end time, time to"),
    Column("paid", OPTIONAL, folded, "is paid, pay type, paid unpaid, type"),
    Column("unpaid_days", OPTIONAL, _length, "lop days, lwp days, loss of pay days"),
    # Beside a status, these can only take the leave back.
    Column("state", OPTIONAL, _void, "status, hr status, final status, workflow state",
           signs="rejected|cancell?ed"),
    Column("cancelled", OPTIONAL, flag, "canceled, is cancelled, is canceled"),
)  # fmt: skip


def _rematch(cells: Sequence[str], places: Places, options: Options) -> Places:
    unsure = {name: plain(cells[at]) for name, at in places.items() if name not in options.headers}
    places = dict(places)
    if unsure.get("employee", "").endswith("name") and "id" in places and "from" not in places:
        del places["employee"]  # The file only updates, and the id says whose leave it is.
    if unsure.get("days") == "amount" and "unit" not in places:
        del places["days"]  # It may be money.
    # In `From, Session, To, Session`, each of the two belongs to the date before it.
    sessions = [at for at, cell in enumerate(cells) if plain(cell) == unsure.get("half")]
    if "from_half" not in places and sessions == [places.get(n, -2) + 1 for n in ("from", "to")]:
        del places["half"]
        places["from_half"], places["to_half"] = sessions
    return places


class _LeaveFile(File):
    def __init__(self, app: App, shape: FileKind, table: Table) -> None:
        super().__init__(app, replace(shape, read=partial(_read, Ends(app.database, table))), table)


def _read(ends: Ends, table: Table) -> list[FileRow]:
    # Unless it is the number of a session, 1 says that the day is half.
    header, names = table.header, ("from_half", "to_half")
    is_numbered = any(cell == "2" for _, cell in header.cells_under(*names))
    ticks = [n for n in names if not is_numbered and "session" not in folded(header.name_of(n))]
    is_a_list = folded(header.name_of("from")) in ("date", "leavedate")
    # Some systems count all leave as negative. Others take a day back that way.
    counts = header.cells_under("days", "hours")
    signs = {cell[0] == "-": line for line, cell in counts if re.search("[1-9]", cell)}
    if len(signs) > 1:
        cause = "a negative count among positive ones may take leave back"
        table.reject(signs[True], Problem(cause, "days", ["list each leave once, as it stands"]))
    records, good = table.records(partial(_gather, ends, ticks)), []
    ends.make_inclusive(records)
    for record in records:
        try:
            _finish(record.values, is_a_list)
            good.append(record)
        except BadValue as error:
            table.reject(record.line, error.problem)
    return good


def _gather(ends: Ends, ticks: list[str], table: Table, row: Values, written: Written) -> None:
    """Puts what several columns may say into one."""
    state, is_cancelled = row.pop("state", None), row.pop("cancelled", None)
    if state or is_cancelled:
        row["status"] = state or LeaveStatus.CANCELLED
    for name in ticks:
        if name in written and tidy(written[name] or "") == "1":
            row[name] = EITHER
    _take_length(row, table)
    _take_pay(row)
    ends.take_times(row, written)
    if back := row.pop("back", None):
        row.setdefault("to", max(back - days(1), row.get("from", date.min)))
    for clock, half in ("from_time", "from_half"), ("to_time", "to_half"):
        if clock in written and not row.get(half):  # It may say only AM or PM.
            row[half] = meaning(_part, written[clock] or "")
    if "half_date" in row and tidy(written.get("half") or "") and not row["half"]:
        row["half_date"] = None  # A form keeps it after the box is unticked.
    if "halfday" in folded(row.get("type", "")) and not row.get("half"):
        row["half"] = EITHER


def _finish(row: Values, is_a_list: bool) -> None:
    """Puts the row's parts of days into the columns that are stored."""
    opens, closes = row.pop("from_time", None), row.pop("to_time", None)
    if "to" not in row and "from" in row and 0 < (row.get("days") or is_a_list) <= 1:
        row["to"] = row["from"]
    if "from" in row and "to" in row:
        if opens is not None and closes is not None and opens != closes:
            _take_times(row, opens, closes)
        if "hours" in row:
            _take_hours(row)
        if row["from"] <= row["to"] and not row.keys().isdisjoint((*HALVES, "days")):
            _place_halves(row)
    row.pop("days", None)


def _take_pay(row: Values) -> None:
    """Leave is paid by its type, so one that the file calls unpaid must say so in its name."""
    lost, paid = (row.pop("unpaid_days", None) or _Length()).days, row.pop("paid", None)
    if paid and not row.get("half") and _part.knows(paid):  # A second `Type` may say this instead.
        row["half"] = _part(paid)
    if (lost or paid in _UNPAID_WORDS) and usual(row.get("type", "")) == PAID:
        if lost and lost != row.get("days"):
            cures = "give the unpaid days a row of their own", Use("ignore")
            raise BadValue("unpaid_days", "it does not say which of the days are unpaid", *cures)
        row["type"] = f"{row['type'][:90]} (unpaid)"


def _take_length(row: Values, table: Table) -> None:
    unit, taken = row.pop("unit", None) or "", row.get("days")
    if taken is None:
        return
    heading = table.header.name_of("days").lower()
    is_hours = unit in ("h", "hrs", "hour", "hours") or _IN_HOURS.match(heading)
    row["days"], hours = (None, taken.days or taken.hours) if is_hours else taken[:2]
    row["hours"] = hours or row.get("hours")
    if taken.half is EITHER:
        row["days"] = 0.5
    elif taken.half and not row.get("half"):
        row["half"] = taken.half


def _take_times(row: Values, opens: time, closes: time) -> None:
    """Where dates come with times of day, and no other column speaks of halves."""
    if any(map(row.get, HALVES)):
        return
    if row["from"] != row["to"]:
        row["from_half"] = SECOND if _NOON <= opens <= time(15) else None
        row["to_half"] = FIRST if time(11) <= closes <= time(14) else None
        return
    hours = closes.hour - opens.hour + (closes.minute - opens.minute) / 60
    row["half"] = (FIRST if opens < _NOON else SECOND) if 0 < hours <= _MOST_HOURS else None
    row["hours"] = row.get("hours") or hours


def _take_hours(row: Values) -> None:
    """Only a permission keeps its hours."""
    hours, count = row["hours"] or 0, row.get("days") or 0
    is_permission = 0 < hours <= MOST_PERMISSION_HOURS and count < 1
    row["hours"] = hours if is_permission else None
    if is_permission:
        row.update(dict.fromkeys(HALVES), days=None)
    elif hours > 0 and row["from"] == row["to"] and (not count or count % 0.5):
        row["days"] = 0.5 if hours <= _MOST_HOURS else 1
    elif not count:
        row["days"] = None
        span = Span(row["from"], min(row["to"], row["from"] + days(time_away.MOST_DAYS)))
        weekdays = sum(day.weekday() < 5 for day in span.dates())
        row[_UNPLACED] = 0 < hours <= 7 * weekdays - 2 and not any(map(row.get, HALVES))


def _place_halves(row: Values) -> None:
    count = row.get("days")
    span, said = Span(row["from"], row["to"]), [row.get(name) for name in HALVES]
    halves = _of_one_day(*said) if span.length == 1 else _of_many_days(span, *said)
    if count and row.get("status") not in VOID and _has_spare_half(count, span, halves):
        halves = {"half": EITHER} if span.length == 1 else {"to_half": FIRST, _UNPLACED: True}
    row.update(dict.fromkeys(HALVES) | halves)
    row.setdefault("hours", None)


def _of_one_day(
    half: Half | None, opening: Half | None, closing: Half | None, day: date | None
) -> Values:
    if (opening, closing) == (SECOND, FIRST):
        return {"from_half": opening, "to_half": closing}  # Saving it names the fault.
    sessions = {opening, closing} - {None, EITHER}
    if half in (FIRST, SECOND):
        return {"half": half}
    if len(sessions) == 1:
        return {"half": sessions.pop()}
    return {"half": EITHER} if half or day or EITHER in (opening, closing) else {}


def _of_many_days(
    span: Span, half: Half | None, opening: Half | None, closing: Half | None, day: date | None
) -> Values:
    """A flag is about each day, unless a date or a session says which."""
    if day and not span.first <= day <= span.last:
        raise BadValue("half_date", f"{day} is not one of the leave's days")
    found: Values = {}
    if opening in (SECOND, EITHER) or (day == span.first and half is SECOND):
        found["from_half"] = SECOND
    if closing in (FIRST, EITHER) or (day == span.last and half is FIRST):
        found["to_half"] = FIRST
    if day and not (half in (FIRST, SECOND) and found):
        found["half_date"] = day
    return found or ({"half": half} if half else {})


def _has_spare_half(count: float, span: Span, halves: Values) -> bool:
    cure = Use("ignore", when="if this column is not a count of days")
    if count % 0.5:
        raise BadValue("days", f"leave is taken in whole and half days, not {count:g}", cure)
    if count > span.length:
        raise BadValue("days", f"{count:g} is more days than the leave's dates hold", cure)
    is_each_day = halves == {"half": EITHER} and count <= span.length / 2
    return bool(count % 1) and halves in ({}, {"half": EITHER}) and not is_each_day


def _save(entry: Entry, given: list[Any]) -> None:
    written = [row.get("employee") for row in given]
    resolve_names(entry, given)
    # Beside names, a column `ID` may be the employee's.
    if all(r.get("id") == r.get("employee") != was for r, was in zip(given, written, strict=True)):
        given = [row | {"id": None} for row in given]
    time_away.place_halves(entry, [row for row in given if row.pop(_UNPLACED, False)])
    leave.save_list(entry, given)


LEAVES = FileKind(
    COLUMNS,
    _save,
    by_name(leave.remove),
    every_row(leaves, "employee", "from", "id"),
    exported=", ".join(leaves.c.keys()),
    filters="dates, employee",
    rematch=_rematch,
    mend=lambda h: h if "back" in h.places else cells.with_range_split(h, "from"),
    file=_LeaveFile,
    harmless="balance remaining available entitle accru notice shift tenure experience rating fte "
    "rate opening closing carried",
)
