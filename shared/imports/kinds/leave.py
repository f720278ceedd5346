"""Files of leave, with their many ways to say that a day is not whole: sessions, flags, counts."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, time
from functools import lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple

from shared.attendance import days as attendance
from shared.core.clock import days
from shared.core.errors import BadValue, Use
from shared.core.spans import Span
from shared.core.vocabulary import Half, LeaveStatus
from shared.db.rows import Values
from shared.db.tables import leaves
from shared.history.entries import Entry
from shared.imports.columns import DATE, FULL_NAME, NEW, OPTIONAL, PERSON, Column, meaning
from shared.imports.dates import time_of_day
from shared.imports.headers import Places, plain
from shared.imports.kind import FileKind, by_name, every_row
from shared.imports.options import Options
from shared.imports.table import FileRow, Table, Written
from shared.imports.values import flag, folded, identifier, one_of, text, tidy
from shared.leave import leaves as leave
from shared.leave.rules import MOST_PERMISSION_HOURS, VOID

FIRST, SECOND, EITHER = Half
_HALVES = ("half", "from_half", "to_half", "half_date")
_UNPLACED = "unplaced"  # One of the row's days is half, and the file does not say which.
_NOON = time(12)
_MOST_HOURS = 5  # in half a day
_IN_HOURS = re.compile(r"(?!.*day).*(hour|hrs|\(hr?\.?\))")
_SAYS_HALF = r"(first|second|1st|2nd) ?half|half[- ]?day\b.{0,15}"
_HAS_A_HALF = r"-?(\d?\d?[.,]50*|\d? ?(½|1/2))( ?(d|days?|day\(s\)))?"

_status = one_of(LeaveStatus, {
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
    return _status(cell) if _status.knows(cell) and _status(cell) in VOID else None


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
    written = re.sub(r" ?(½|1/2)", ".5", cell.lower())
    if found := re.fullmatch(r"-?(\d{0,4}[.,]\d+|\d{1,4}) ?(d|days?|day\(s\))?", written):
        return _Length(days=float(found[1].replace(",", ".")))
    with suppress(ValueError):
        return _Length(hours=_hours(cell))
    raise ValueError(f"{cell!r} is not a number of days, such as 2 or 0.5")


def _hours(cell: str) -> float:
    pattern = r"-?(\d{1,4})(?::([0-5]\d)(?::\d\d)?|[.,](\d+))? ?(?:h\w*(?:\(s\))?)?"
    if not (found := re.fullmatch(pattern, cell.lower())):
        raise ValueError(f"{cell!r} is not a number of hours, such as 4 or 3:30")
    return float(f"{found[1]}.{found[3] or 0}") + int(found[2] or 0) / 60


def _clock(cell: str) -> time | None:
    """Whole days often have words here."""
    return time_of_day(cell).replace(tzinfo=None) if any(map(str.isdigit, cell)) else None


COLUMNS = (
    Column("id", OPTIONAL, identifier, "leave id, request id"),
    PERSON._replace(need=NEW, aliases=f"{PERSON.aliases}, user id, {FULL_NAME}, email, name"),
    Column("from", NEW, DATE, "from date, start date, start, first day, date from, leave from, "
           "leave start date, leave start, leave from date, begin date, leave date, date"),
    Column("to", NEW, DATE, "to date, end date, end, last day, until, date to, leave to, "
           "leave end date, leave end, leave to date, till, till date, finish date, finish"),
    Column("type", NEW, text(100), "leave type, time off type, absence type, type of leave, "
           "leave type name, *, leave name, leave code, leave category"),
    Column("status", NEW, _status, "leave status, approval status, request status, "
           "application status, *, state", guarded=True),
    Column("half", OPTIONAL, _half, "half day, is half day, session, day part, day type",
           guarded=True, hints="half", signs=_SAYS_HALF, instead="from_half"),
    Column("from_half", OPTIONAL, _session, "from session, start session, start half, "
           "start date type, start period, start half day, from half day, first day half, "
           "from date session, start day session", guarded=True, hints="session"),
    Column("to_half", OPTIONAL, _session, "to session, end session, end half, "
           "end date type, end period, end half day, to half day, last day half, to date session, "
           "end day session", guarded=True, hints="session"),
    Column("half_date", OPTIONAL, DATE, "half day date", hints="half"),
    Column("days", OPTIONAL, _length, "no of days, number of days, total days, no of day, "
           "total leave days, leave days, days taken, days applied, day count, duration, "
           "duration days, duration in days, leave duration, total duration, days hours taken, "
           "applied days, approved days, days requested, no of leaves, leave count, qty, quantity, "
           "leave requested, leave taken, amount, units", signs=_HAS_A_HALF, guarded=True,
           resembles=_HAS_A_HALF, instead="half, from_half, hours"),
    Column("hours", OPTIONAL, _hours, "leave hours, total hours, no of hours, hrs, "
           "number of hours, hours taken, hours requested, duration hours", hints="hours, hrs",
           instead="days, half, from_half"),
    Column("unit", OPTIONAL, folded, "units, uom"),
    Column("from_time", OPTIONAL, _clock, "start time, time from"),
    Column("to_time", OPTIONAL, _clock, "end time, time to"),
    # Beside a status, these can only take the leave back.
    Column("state", OPTIONAL, _void, "status, hr status, final status, workflow state"),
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


def _read(table: Table) -> list[FileRow]:
    # Unless it is the number of a session, 1 says that the day is half.
    header, names = table.header, ("from_half", "to_half")
    is_numbered = any(cell == "2" for _, cell in header.cells_under(*names))
    ticks = [n for n in names if not is_numbered and "session" not in folded(header.name_of(n))]
    is_a_list = folded(header.name_of("from")) in ("date", "leavedate")
    return table.records(partial(_finish, ticks, is_a_list))


def _finish(ticks: list[str], is_a_list: bool, table: Table, row: Values, written: Written) -> None:
    """Puts the row's parts of days into the columns that are stored."""
    state, is_cancelled = row.pop("state", None), row.pop("cancelled", None)
    if state or is_cancelled:
        row["status"] = state or LeaveStatus.CANCELLED
    for name in ticks:
        if name in written and tidy(written[name] or "") == "1":
            row[name] = EITHER
    _take_length(row, table)
    opens = row.pop("from_time", None) or _time_in(written.get("from"), table)
    closes = row.pop("to_time", None) or _time_in(written.get("to"), table)
    if "half_date" in row and tidy(written.get("half") or "") and not row["half"]:
        row["half_date"] = None  # A form keeps it after the box is unticked.
    if _says_half_day(row.get("type", "")) and not row.get("half"):
        row["half"] = EITHER
    if is_a_list and "to" not in row and "from" in row and (row.get("days") or 1) <= 1:
        row["to"] = row["from"]  # of single days
    if "from" in row and "to" in row:
        if opens is not None and closes is not None and opens != closes:
            _take_times(row, opens, closes)
        if "hours" in row:
            _take_hours(row)
        if row["from"] <= row["to"] and not row.keys().isdisjoint((*_HALVES, "days")):
            _place_halves(row)
    row.pop("days", None)


@lru_cache
def _says_half_day(type_: str) -> bool:
    return "halfday" in folded(type_)


def _take_length(row: Values, table: Table) -> None:
    unit, length = row.pop("unit", None) or "", row.get("days")
    if length is None:
        return
    heading = table.header.name_of("days").lower()
    is_hours = unit in ("h", "hrs", "hour", "hours") or _IN_HOURS.match(heading)
    row["days"], hours = (None, length.days or length.hours) if is_hours else length[:2]
    row["hours"] = hours or row.get("hours")
    if length.half is EITHER:
        row["days"] = 0.5
    elif length.half and not row.get("half"):
        row["half"] = length.half


def _time_in(cell: str | None, table: Table) -> time | None:
    moment = meaning(table.dates.moment, tidy(cell)) if cell and ":" in cell else None
    return moment.time() if moment else None


def _take_times(row: Values, opens: time, closes: time) -> None:
    """Where dates come with times of day, and no other column speaks of halves."""
    if any(map(row.get, _HALVES)):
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
        row.update(dict.fromkeys(_HALVES), days=None)
    elif hours > 0 and row["from"] == row["to"] and (not count or count % 0.5):
        row["days"] = 0.5 if hours <= _MOST_HOURS else 1
    elif not count:
        row["days"] = None
        weekdays = sum(day.weekday() < 5 for day in _first_year(row).dates())
        row[_UNPLACED] = 0 < hours <= 7 * weekdays - 2 and not any(map(row.get, _HALVES))


def _place_halves(row: Values) -> None:
    count = row.get("days")
    span, said = Span(row["from"], row["to"]), [row.get(name) for name in _HALVES]
    halves = _of_one_day(*said) if span.length == 1 else _of_many_days(span, *said)
    if count and row.get("status") not in VOID and _has_spare_half(count, span, halves):
        halves = {"half": EITHER} if span.length == 1 else {"to_half": FIRST, _UNPLACED: True}
    row.update(dict.fromkeys(_HALVES) | halves)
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
    """The half is the one day that was worked. Until punches show it, it is the last working day,
    which then waits unless it is worked."""
    unplaced = [row for row in given if row.pop(_UNPLACED, False) and "employee" in row]
    keys = [[(row["employee"], day) for day in _first_year(row).dates()] for row in unplaced]
    known = attendance.load(entry.db, entry.app, chain(*keys)).days if unplaced else {}
    for row, theirs in zip(unplaced, keys, strict=True):
        due = [known[key] for key in theirs if key in known and not known[key].schedule.is_rest_day]
        worked = [day for day in due if day.work]
        is_known = theirs[-1] in known and theirs[-1][1] == row["to"]
        if len(worked) == 1 or (due and is_known and row.get("to_half")):
            day = (worked if len(worked) == 1 else due)[-1].date
            row["from_half"] = SECOND if day == row["from"] else None
            row["to_half"] = FIRST if day == row["to"] else None
            row["half_date"] = day if row["from"] < day < row["to"] else None
    leave.save_list(entry, given)


def _first_year(row: Values) -> Span:
    return Span(row["from"], min(row["to"], row["from"] + days(366)))


LEAVES = FileKind(
    COLUMNS,
    by_name(_save),
    by_name(leave.remove),
    every_row(leaves, "employee", "from", "id"),
    exported=", ".join(leaves.c.keys()),
    filters="dates, employee",
    rematch=_rematch,
    read=_read,
    harmless="balance remaining available entitle accru notice shift tenure experience rating fte "
    "rate opening closing carried",
)
