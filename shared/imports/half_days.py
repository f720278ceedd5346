"""The ways in which a file of leave says that a day is only half: sessions, a flag, a count."""

from datetime import date

from shared.attendance.rules.leave import VOID
from shared.db.rows import Values
from shared.errors import BadValue
from shared.imports.table import Record, Table
from shared.imports.values import folded
from shared.spans import Span
from shared.vocabulary import Half

FIRST, SECOND, EITHER = Half
_HALVES = ("half", "from_half", "to_half", "half_date")
_MOST_LINES = 20


def read(table: Table) -> list[Record]:
    records, guessed = [], []
    flags = _flags(table)
    for record in table.records():
        try:
            _complete(record.values, table)
            if record.line in flags and not record.values["half"]:
                record.values["half_date"] = None  # A form keeps it after the box is unticked.
            if _settle(record.values):
                guessed.append(str(record.line))
            records.append(record)
        except BadValue as error:
            table.receipt.reject(record.line, table.header.name_of(error.column), error)
    if guessed:
        lines = ", ".join(guessed[:_MOST_LINES]) + (" and more" if guessed[_MOST_LINES:] else "")
        table.receipt.notes.append(
            f"Nothing says which day is the half, so the last was taken: line {lines}. "
            "To choose another, add a half_date column."
        )
    return records


def _complete(row: Values, table: Table) -> None:
    """A list with one date for each leave is a list of single days."""
    if "halfday" in folded(row.get("type", "")) and not row.get("half"):
        row["half"] = EITHER
    heading = folded(table.header.name_of("from"))
    if heading in ("date", "leavedate") and "from" in row and (row.get("days") or 1) <= 1:
        row.setdefault("to", row["from"])


def _flags(table: Table) -> set[int]:
    """The lines whose `half` is filled in, in a file that also has a date for it."""
    places = table.header.places
    if not places.keys() >= {"half", "half_date"}:
        return set()
    lines, place = table.header.grid.lines(), places["half"]
    return {
        line for line, cells in lines if any(cell and cell.strip() for cell in cells[place:][:1])
    }


def _settle(row: Values) -> bool:
    """Rewrites the row in the table's own columns, and says whether a day had to be guessed."""
    says_halves = not row.keys().isdisjoint((*_HALVES, "days"))
    count = row.pop("days", None)
    if not (says_halves and row.keys() >= {"from", "to"} and row["from"] <= row["to"]):
        return False
    span, said = Span(row["from"], row["to"]), [row.get(name) for name in _HALVES]
    halves = _of_one_day(*said) if span.length == 1 else _of_many_days(span, *said)
    if count and row.get("status") not in VOID and _has_unplaced_half(count, span, halves):
        halves = {"half": EITHER} if span.length == 1 else {"to_half": FIRST}
        guessed = span.length > 1
    else:
        guessed = False
    row.update(dict.fromkeys(_HALVES) | halves)
    return guessed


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


def _has_unplaced_half(count: float, span: Span, halves: Values) -> bool:
    cure = "if this column is not a count of days, leave it out with --ignore"
    if count % 0.5:
        raise BadValue("days", f"leave is taken in whole and half days, not {count:g}; {cure}")
    if count > span.length:
        raise BadValue("days", f"{count:g} is more days than the leave's dates hold; {cure}")
    is_each_day = halves == {"half": EITHER} and count <= span.length / 2
    return bool(count % 1) and halves in ({}, {"half": EITHER}) and not is_each_day
