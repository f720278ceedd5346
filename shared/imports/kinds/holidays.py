"""Files of holidays."""

import re
from collections import Counter
from dataclasses import replace
from datetime import time, timedelta
from functools import partial
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection

from shared.core.errors import Problem, Use
from shared.core.spans import Span
from shared.core.vocabulary import HolidayKind
from shared.db import tables
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.history.entries import Entry
from shared.imports import cells, values
from shared.imports.columns import DATE, KEY, LOCATION, NEW, OPTIONAL, VOID, Column
from shared.imports.dates import time_of_day
from shared.imports.kind import FileKind, every_row
from shared.imports.table import FileRow, Table
from shared.imports.values import OneOf, flag, folded, one_of, text, tidy
from shared.schedules import locations
from shared.schedules.schedule import weekday

_LONGEST_DAYS = 92
_MOST_IN_A_YEAR = 24
_EVERYWHERE = re.compile(
    "all(locations?|offices|sites|branches|employees|india)?|everywhere|any|panindia|companywide"
)
_AT = "@"  # before the name of a location's own column
# At the end of a name, or alone in a remark.
_TAG = re.compile(
    r"(?:^|[-(\[:,] *)(?:(rh|(?<=\()r|restricted|optional|floating|floater)|half[- ]?day)"
    r"( holiday)?[)\]]?$",
    re.IGNORECASE,
)

_TOWN = re.compile(r"^\S{4,}(?= )")  # A column headed `Pune` may well be for `Pune Plant`.
_SECTION = re.compile(r"(?:list of )?(\w+) holidays\b(?!.*(?:holiday|restricted|optional)).*")

_KINDS: dict[HolidayKind | None, str] = {
    HolidayKind.PUBLIC: "public holiday, mandatory, mandatory holiday, compulsory, fixed, "
    "fixed holiday, gazetted, gazetted holiday, national, national holiday, federal, "
    "federal holiday, state holiday, regional, regional holiday, festival, festival holiday, "
    "bank holiday, statutory, general, general holiday, regular, regular holiday, company holiday, "
    "closed, closed holiday, full, full day, holiday, g, gh, nh, ph, h, m",
    HolidayKind.OPTIONAL: "optional holiday, restricted, restricted holiday, rh, floating, "
    "floating holiday, floater, floater holiday, flexi, flexi holiday, flexible, observance, r, "
    "o, oh",
    HolidayKind.HALF: "half day, half holiday, half day holiday",
    HolidayKind.WORKING: "working day, workday, working saturday, compensatory working day",
}  # fmt: skip
_kind = one_of(HolidayKind, _KINDS)
# In a location's column, `Working` only says that the holiday is not kept there.
_mark = OneOf(
    ["yes", "no", "optional", "half"],
    {word: kind for kind, words in _KINDS.items() for word in f"{kind}, {words}".split(", ")}
    | dict.fromkeys(["yes", "y", "true", "1", "applicable", "off", *"✓✔√☑✅"], HolidayKind.PUBLIC)
    | dict.fromkeys(["no", "n", "false", "0", "na", "working", "working day", "w", *"✗✘❌"]),
)


def _count(cell: str) -> float | None:
    """Under `Days`, a list may have weekdays instead."""
    if _kind.knows(cell):
        return 0.5 if _kind(cell) is HolidayKind.HALF else None
    return None if weekday(cell[:3]) is not None else values.days(cell)


COLUMNS = (
    Column("date", KEY, DATE, "holiday date, from date, start date, from, date of holiday"),
    Column("name", NEW, text(1000), "holiday, holiday name, occasion, festival, title, "
           "name of holiday, name of the holiday, holidays, festival name, event, particulars, "
           "holiday description, subject, description"),
    LOCATION._replace(read=text(1000), takes_words=True,
                      hints="location applicable province state region county counties city",
                      divides="country",
                      aliases=f"{LOCATION.aliases}, locations, applicable to, "
                      "applicable locations, applicable location, "
                      "applicable for, offices, branches"),
    Column("kind", OPTIONAL, _kind, "holiday type, type, type of holiday, category, "
           "classification, holiday classification, holiday category, g r",
           HolidayKind.PUBLIC, guarded=True, signs="(restricted|optional|floating)( holiday)?|rh"),
    Column("to", OPTIONAL, DATE, "to date, end date, until", guarded=True),
    Column("days", OPTIONAL, _count, "no of days, number of days, "
           "total days, no of holidays, duration, day count"),
    Column("year", OPTIONAL, str),
    Column("end_time", OPTIONAL, time_of_day),
    Column("observed", OPTIONAL, DATE, "observed date, observed on, date observed"),
    Column("optional", OPTIONAL, flag, "is optional, restricted, is restricted, optional holiday, "
           "restricted holiday, floating, floater, is floater, floater holiday",
           hints="optional restricted floater floating"),
    Column("mandatory", OPTIONAL, flag, "is mandatory, compulsory, mandatory holiday"),
    Column("half", OPTIONAL, flag, "half day, is half day", hints="half"),
    Column("weekly_off", OPTIONAL, str, voids="1|y|yes|true"),
    Column("status", OPTIONAL, str, "holiday status, approval status", signs=VOID),
    Column("active", OPTIONAL, flag, "is active, enabled", True),
    Column("cancelled", OPTIONAL, flag, "canceled, is cancelled, is canceled"),
    Column("remarks", OPTIONAL, str, "remark, note, notes, comment, comments, description"),
)  # fmt: skip


def _at_site(db: Connection) -> FileKind:
    """Each location may have a column of its own."""
    taken = {folded(column.name) for column in COLUMNS}
    known = StoredNames.locations(db)
    own = [
        Column(_AT + name, OPTIONAL, _mark, hints="".join(_TOWN.findall(name)), instead="location")
        for name in sorted(known.names)
        if folded(name) not in taken
    ]
    return replace(HOLIDAYS, columns=[*COLUMNS, *own], read=partial(_read, known))


def _read(known: StoredNames, table: Table) -> list[FileRow]:
    days, sections = [], _take_titles(table)
    records = table.records()
    _take_counts(table, records)
    for line, row in records:
        row.pop("year", None)
        said = [row.pop(name, None) or "" for name in ("status", "remarks")]
        is_void = re.fullmatch(VOID, folded(said[0])) or re.match("cancel", folded(said[1]))
        row["void"] = any([is_void, row.pop("cancelled", None), not row.pop("active", True)])
        if _kind.knows(said[0]):
            row.setdefault("kind", _kind(said[0]))
        _take_kind(row, said)
        if above := [kind for top, kind in sections.items() if top < line]:
            row.setdefault("kind", above[-1])
        span = _take_span(row)
        places = _by_location(row, known)
        table.receipt.skipped += not places
        if 0 < span.length <= _LONGEST_DAYS:
            days += [FileRow(line, each | {"date": day}) for day in span.dates() for each in places]
        else:
            cause = f"a holiday ends within {_LONGEST_DAYS} days of its first, {span.first}"
            table.reject(line, Problem(cause, "to"))
    days.sort(key=lambda day: day.values["void"])
    return _chosen(days, table) if table.header.grid.is_calendar or table.options.keep else days


def _take_titles(table: Table) -> dict[int, HolidayKind | None]:
    """By line, those such as `Optional Holidays`, which give the kind of the rows below."""
    grid = table.header.grid
    lines = ((n, [t for cell in cells if (t := tidy(cell or ""))]) for n, cells in grid.lines())
    titles = {0: grid.sheet or ""} | {n: each[0] for n, each in lines if len(each) == 1}
    words = {n: found[1] for n, title in titles.items() if (found := _SECTION.match(title.lower()))}
    table.titles = kinds = {line: _kind(word) for line, word in words.items() if _kind.knows(word)}
    return kinds


def _take_counts(table: Table, records: list[FileRow]) -> None:
    """A count of days makes a run of them, unless the list has a row for each."""
    listed = {(row["date"], row.get("days"), row.get("location")) for _, row in records}
    for line, row in records:
        count, first = row.pop("days", None) or 1, row.get("observed") or row["date"]
        beside = {(row["date"] + timedelta(n), count, row.get("location")) for n in (-1, 1)}
        if count == 0.5:
            row["half"] = True
        elif count % 1 or count < 0:
            cause = f"{count:g} does not say which days are whole"
            table.reject(line, Problem(cause, "days", ["give a half day a row of its own"]))
        elif count > 1 and not beside & listed and row.get("to") in (None, first):
            row["to"] = first + timedelta(count - 1)


def _take_span(row: Values) -> Span:
    first, last = row.pop("observed", None) or row["date"], row.pop("to", None)
    if row.pop("end_time", None) == time.min and last and last > first:  # as Outlook ends a day
        last -= timedelta(1)
    return Span(first, last or first)


def _chosen(days: list[FileRow], table: Table) -> list[FileRow]:
    """A general calendar has Valentine's Day too, and nothing in it says which days are off."""
    receipt, keep = table.receipt, {folded(name): name for name in table.options.keep}
    paid = [row for _, row in days if not row["void"] and row.get("kind") != HolidayKind.OPTIONAL]
    years = Counter(day.year for day in {row["date"] for row in paid})
    year, count = max(years.items(), key=itemgetter(1), default=(0, 0))
    if table.options.remove or not (keep or count > _MOST_IN_A_YEAR):
        return days
    receipt.may_keep = list(dict.fromkeys(row.get("name", "") for row in paid))
    listed = f"They are: {'; '.join(receipt.may_keep[:200])}."
    if not keep:
        cause = f"{receipt.file} would make {count} paid holidays in {year}. {listed}"
        cures = Use("keep", "NAME", "for each that is a day off"), Use("keep", "all")
        receipt.faults.append(Problem(cause, None, cures))
    for name in sorted(keep.keys() - {folded(row.get("name", "")) for _, row in days} - {"all"}):
        cause = f"{receipt.file} has no holiday {keep[name]!r}. {listed}"
        receipt.faults.append(Problem(cause, None, [Use("keep", "NAME")]))
    kept = [each for each in days if keep.keys() & {"all", folded(each.values.get("name", ""))}]
    receipt.skipped += len(days) - len(kept)
    return kept


def _save(entry: Entry, given: list[Any]) -> None:
    """Holidays that were called off come last. Each is taken back, if it is stored by that name."""
    called_off = [row for row in given if row.pop("void", False)]
    names = {(row["date"], row["location"]): row.get("name") for row in called_off}
    stored = entry.stored(tables.holidays, called_off).values()
    gone = [row for row in stored if names[row["date"], row["location"]] in (None, row["name"])]
    locations.remove_holidays(entry, gone)
    entry.tally.skipped += len(called_off) - len(gone)
    locations.save_holidays(entry, given[: len(given) - len(called_off)])


def _take_kind(row: Values, remarks: list[str]) -> None:
    """Some lists give the kind as a flag, after the name, or in a remark."""
    flags = {
        kind: row.pop(kind) for kind in (HolidayKind.OPTIONAL, HolidayKind.HALF) if kind in row
    }
    if (is_mandatory := row.pop("mandatory", None)) is not None:
        flags[HolidayKind.OPTIONAL] = flags.get(HolidayKind.OPTIONAL) or not is_mandatory
    tag = next(filter(None, map(_TAG.match, remarks)), None) or _TAG.search(row.get("name", ""), 1)
    if flagged := [kind for kind, is_set in flags.items() if is_set]:
        row["kind"] = flagged[0]
    elif tag:
        row.setdefault("kind", HolidayKind.OPTIONAL if tag[1] else HolidayKind.HALF)
    elif flags:
        row.setdefault("kind", HolidayKind.PUBLIC)


def _by_location(row: Values, known: StoredNames) -> list[Values]:
    """Where each location has a column, the holiday is kept at those that have a mark."""
    marks = {name[1:]: row.pop(name) for name in list(row) if name.startswith(_AT)}
    if not marks:
        return [row | {"location": name} for name in _locations(row.get("location"), known)]
    only = folded(row.get("location") or "")
    return [
        row | {"location": name, "kind": row.get("kind", mark) if mark == "public" else mark}
        for name, mark in marks.items()
        if mark and (only in ("", folded(name)) or _EVERYWHERE.fullmatch(only))
    ]


def _locations(cell: str | None, known: StoredNames) -> list[str | None]:
    if not cell or known.spelling(cell) in known.names:
        return [cell and known.spelling(cell)]
    if _EVERYWHERE.fullmatch(folded(cell)):
        return [None]
    parts = [part.strip() for part in re.split(r"[,;/|&\n]|\band\b", cell)]
    return [known.spelling(part) for part in parts if part] or [cell]


HOLIDAYS = FileKind(
    COLUMNS,
    _save,
    locations.remove_holidays,
    every_row(tables.holidays, "date", "location"),
    exported="date, name, location, kind",
    filters="dates",
    at_site=_at_site,
    mend=lambda header: cells.with_range_split(
        cells.with_years(header, "date", "to", "observed"), "date"
    ),
    harmless="created updated modified shift",
)
