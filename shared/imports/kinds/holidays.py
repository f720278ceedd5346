"""Files of holidays."""

import re
from collections.abc import Iterator

from sqlalchemy import Connection

from shared.db import rows, tables
from shared.db.filters import Filter
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.history.checks import BadRows
from shared.history.entries import Entry
from shared.imports.columns import DATE, KEY, LOCATION, NEW, OPTIONAL, Column
from shared.imports.kind import FileKind, Write
from shared.imports.table import Record, Table
from shared.imports.values import flag, folded, one_of, text
from shared.schedules import holidays
from shared.spans import Span
from shared.vocabulary import HolidayKind

_LONGEST_DAYS = 92
_EVERYWHERE = {"all", "alllocations", "alloffices", "allsites", "allbranches", "everywhere", "any"}
_SAID_TO_BE_OPTIONAL = re.compile(
    r"\((rh|restricted|optional|floating)( holiday)?\)", re.IGNORECASE
)

_kind = one_of(HolidayKind, {
    HolidayKind.PUBLIC: "public holiday, mandatory, mandatory holiday, compulsory, fixed, "
    "fixed holiday, gazetted, gazetted holiday, national, national holiday, federal, "
    "federal holiday, state holiday, regional, regional holiday, festival, festival holiday, "
    "bank holiday, statutory, general, general holiday, regular, regular holiday, company holiday, "
    "closed, full, full day, holiday",
    HolidayKind.OPTIONAL: "optional holiday, restricted, restricted holiday, rh, floating, "
    "floating holiday, floater, flexi, flexi holiday, flexible, observance",
    HolidayKind.HALF: "half day, half holiday, half day holiday",
    HolidayKind.WORKING: "working day, workday, working saturday, compensatory working day",
})  # fmt: skip

COLUMNS = (
    Column("date", KEY, DATE, "holiday date, from date, start date, from"),
    Column("name", NEW, text(1000), "holiday, holiday name, occasion, festival, title, "
           "description"),
    LOCATION._replace(read=text(1000), takes_words=True,
                      hints="location applicable province state region country county city",
                      aliases=f"{LOCATION.aliases}, locations, applicable to, "
                      "applicable locations"),
    Column("kind", OPTIONAL, _kind, "holiday type, type, type of holiday, category, classification",
           HolidayKind.PUBLIC, guarded=True),
    Column("to", OPTIONAL, DATE, "to date, end date, until", guarded=True),
    Column("optional", OPTIONAL, flag, "is optional, restricted, is restricted, "
           "optional holiday, restricted holiday, floating", hints="optional restricted"),
    Column("half", OPTIONAL, flag, "half day, is half day", hints="half"),
)  # fmt: skip


def _read(table: Table) -> list[Record]:
    days = []
    for line, row in table.records():
        _settle_kind(row)
        span = Span(row["date"], row.pop("to", None) or row["date"])
        if 0 < span.length <= _LONGEST_DAYS:
            days += [Record(line, row | {"date": day}) for day in span.dates()]
        else:
            cause = f"a holiday ends within {_LONGEST_DAYS} days of its first, {span.first}"
            table.receipt.reject(line, table.header.name_of("to"), cause)
    return days


def _settle_kind(row: Values) -> None:
    """Some lists give the kind as a flag, or in brackets after the name."""
    flags = {
        kind: row.pop(kind) for kind in (HolidayKind.OPTIONAL, HolidayKind.HALF) if kind in row
    }
    if flagged := [kind for kind, is_set in flags.items() if is_set]:
        row["kind"] = flagged[0]
    elif _SAID_TO_BE_OPTIONAL.search(row.get("name", "")):
        row.setdefault("kind", HolidayKind.OPTIONAL)
    elif flags:
        row.setdefault("kind", HolidayKind.PUBLIC)


def _at_each_location(write: Write) -> Write:
    def spread(entry: Entry, given: list[Values]) -> None:
        known = StoredNames.locations(entry.db)
        each = [
            (place, row | {"location": location})
            for place, row in enumerate(given)
            for location in _locations(row.get("location"), known)
        ]
        try:
            write(entry, [row for _, row in each])
        except BadRows as error:
            raise BadRows([p._replace(place=each[p.place][0]) for p in error.problems]) from None

    return spread


def _locations(cell: str | None, known: StoredNames) -> list[str | None]:
    if not cell or known.spelling(cell) in known.names:
        return [cell]
    if folded(cell) in _EVERYWHERE:
        return [None]
    parts = [part.strip() for part in re.split(r"[,;/|&\n]|\band\b", cell)]
    return [part for part in parts if part] or [cell]


def _export(db: Connection, only: Filter) -> Iterator[Values]:
    found = rows.matching(db, tables.holidays, *only.where(date=tables.holidays.c.date))
    yield from sorted(found, key=lambda row: (row["date"], row["location"] or ""))


KIND = FileKind(
    COLUMNS,
    _at_each_location(holidays.save),
    _at_each_location(holidays.remove),
    _export,
    exported="date, name, location, kind",
    filters="dates",
    read=_read,
    harmless="created updated modified",
)
