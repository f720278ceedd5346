"""Files of locations, shifts, rotating patterns and rosters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import time
from functools import partial

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.clock import days
from shared.core.errors import BadValue
from shared.core.spans import Span
from shared.core.vocabulary import Directions
from shared.db import bulk, rows, tables
from shared.db.json_tables import among
from shared.db.rows import Filter, Values
from shared.history import dated
from shared.imports import roster_grid, values
from shared.imports.columns import DATE, EFFECTIVE, KEY, LOCATION, NEW, OPTIONAL, VOID, Column
from shared.imports.dates import could_be_one
from shared.imports.headers import Header, Places
from shared.imports.kind import FileKind, by_name, in_batches
from shared.imports.options import Options
from shared.imports.table import FileRow, Table, Written
from shared.imports.values import folded, identifier, meaning, one_of, shift_time, text, tidy
from shared.people import teams
from shared.schedules import locations, rosters, shifts
from shared.schedules.schedule import OFF, WEEKDAYS, Weekend, means_off, weekday


def _from_to(cells: Sequence[str], places: Places, options: Options) -> Places:
    """Beside `To`, `From` is the time at which the shift starts."""
    if "start" in places or "from" in options.headers or not places.keys() >= {"from", "end"}:
        return places
    if values.folded(cells[places["end"]]) == "end":
        return places
    return {"start" if name == "from" else name: place for name, place in places.items()}


def _take_working_days(table: Table, row: Values, written: Written) -> None:
    """The others are the weekend, unless the row names that too."""
    said = row.pop("working_days", None)
    if not said or tidy(written.get("weekend") or ""):
        return
    worked = set[int]()
    for part in re.split(r"[\s,;/&+]+", _THROUGH.sub("-", said.replace(" and ", " "))):
        ends = [weekday(name.rstrip(".")) for name in part.split("-")]
        if None in ends or len(ends) > 2:
            cause = f"{said[:60]!r} does not say which days are off"
            raise BadValue("working_days", cause, "write it like Mon-Sat, or add a column weekend")
        first, last = ends[0] or 0, ends[-1] or 0
        worked.update((first + n) % 7 for n in range((last - first) % 7 + 1))
    row["weekend"] = " ".join(day for n, day in enumerate(WEEKDAYS) if n not in worked) or "none"


_THROUGH = re.compile(r"\s*(?:[-\N{EN DASH}]|\b(?:to|through|thru)\b)\s*", re.IGNORECASE)
LOCATIONS = FileKind(
    [
        Column("name", KEY, identifier, "location, location name, site, office, branch"),
        Column("timezone", NEW, values.zone, "zone, tz"),
        Column("weekend", OPTIONAL, values.weekend, "weekends, weekly off, week off", "Sat Sun",
               hints="weekend"),
        Column("working_days", OPTIONAL, str, "work days, work week, working week, business days",
               instead="weekend"),
        Column("directions", OPTIONAL, one_of(Directions), "", Directions.TRUST),
        EFFECTIVE,
    ],
    locations.save,
    locations.remove,
    lambda db, only: locations.every(db),
    exported="name, timezone, weekend, directions, from",
    read=lambda table: table.records(_take_working_days),
)  # fmt: skip

SHIFTS = FileKind(
    [
        Column("name", KEY, identifier, "shift, shift name, shift code"),
        Column("start", NEW, shift_time, "start time, starts, in time, shift start, begin time"),
        Column("end", NEW, shift_time, "end time, ends, to, out time, shift end"),
        LOCATION,
        EFFECTIVE,
    ],
    shifts.save,
    shifts.remove,
    lambda db, only: dated.standing(db, tables.shifts),
    rematch=_from_to,
    # A terminal's list has its weekly off as a shift from midnight to midnight.
    read=lambda table: table.records(
        lambda _, row, __: not (means_off(row["name"]) and row.get("start", 0) == row.get("end"))
    ),
)

PATTERNS = FileKind(
    [
        Column("name", KEY, identifier, "pattern name, pattern, crew"),
        Column("days", NEW, text(1000), "sequence, shifts, cycle, rotation, pattern"),
        Column("start", NEW, DATE, "start date, starts, first day"),
        EFFECTIVE,
    ],
    shifts.save_patterns,
    shifts.remove_patterns,
    lambda db, only: dated.standing(db, tables.patterns),
)


_PEOPLE_AT_ONCE = 100

_ROSTER = (
    roster_grid.EMPLOYEE,
    roster_grid.DAY,
    roster_grid.SHIFT,
    Column("to", OPTIONAL, DATE, "to date, end date, until", guarded=True),
    Column("start", OPTIONAL, DATE, "start time, shift start, from time, time from, from, begin, "
           "in, in time, time in"),
    Column("end", OPTIONAL, DATE, "end time, shift end, to time, time to, stop, stop time, finish, "
           "finish time, out, out time, time out"),
    Column("status", OPTIONAL, str, signs=VOID, voids=VOID),
    Column("off", OPTIONAL, str, "week off, weekly off, is week off, is weekly off, is off, "
           "day off, rest day, day type"),
)  # fmt: skip


def _at_site(db: Connection) -> FileKind:
    names = sorted(db.scalars(sa.select(tables.shifts.c.name)))
    shift = roster_grid.SHIFT
    shift = shift._replace(meanings={**dict.fromkeys(names, ""), **shift.meanings})
    columns = [shift if each.name == "shift" else each for each in _ROSTER]
    reshape = partial(roster_grid.as_rows, set(map(folded, names)))
    return replace(ROSTERS, columns=columns, reshape=reshape)


def _rematch(cells: Sequence[str], places: Places, options: Options) -> Places:
    """Beside a start, `To` is its end."""
    if "start" in places and "to" in places and not places.keys() & {"end", *options.headers}:
        return {"end" if name == "to" else name: place for name, place in places.items()}
    return places


def _refuse_weeks(header: Header) -> None:
    if not header.places.keys() & {"date", "start"} and "date" not in header.options.defaults:
        roster_grid.refuse_weeks(header.cells)


def _read(table: Table) -> list[FileRow]:
    table.readers |= {"start": str, "end": str}
    records = table.records(_finish)
    # Beside a shift, `off` says that the day is off all the same, or which weekdays of a range are.
    for line, row in [each for each in records if "off" in each.values]:
        if means_off(said := row.pop("off") or "") or meaning(values.flag, said):
            row["shift"] = OFF
        elif row.get("to") and (weekend := meaning(Weekend.parse, said)):
            span = Span(row["date"], min(row["to"], row["date"] + days(rosters.LONGEST_RANGE_DAYS)))
            off = filter(weekend.includes, span.dates())
            records += [FileRow(line, row | {"date": d, "to": None, "shift": OFF}) for d in off]
    return records


def _finish(table: Table, row: Values, written: Written) -> bool:
    """Times stand for the shift that has those hours. Dates alone are a range."""
    start, end = row.pop("start", None) or "", row.pop("end", None) or ""
    try:
        row["date"] = day = row.get("date") or table.dates.day(start)
        if could_be_one(end) and ":" not in end:
            row["to"] = row.get("to") or table.dates.day(end)
        elif all(re.search(r"\d[:.h]\d\d|\d ?[ap]m", each.lower()) for each in (start, end)):
            opens, closes = (table.dates.moment(each, str(day)).time() for each in (start, end))
            start = f"{opens:%H:%M}-{closes:%H:%M}"
        if row.get("to") == day + days(1) and _is_a_night(table, written):
            row["to"] = None  # That is only the morning on which it ends.
        if "shift" not in row and "start" in table.header.places and not table.options.remove:
            row["shift"] = table.readers["shift"](start or "-")
    except ValueError as error:
        raise BadValue.of("start", error) from None
    return row.get("shift") != "-"


def _is_a_night(table: Table, written: Written) -> bool:
    """Its times may be in columns of their own, or with its dates."""
    ends = (written.get("start") or written.get("date"), written.get("end") or written.get("to"))
    read = partial(table.dates.moment, day="2000-01-01")
    opens, closes = (meaning(read, tidy(each or "")) for each in ends)
    return bool(opens and closes and time.min != opens.time() >= closes.time())


def _export(db: Connection, only: Filter) -> Iterator[Values]:
    day = tables.rosters.c
    first, last = only.span
    dates = day.date <= last, (day.date >= first) | (day["to"] >= first)
    everybody = [person.id for person in teams.people(db, only.employees or None)]
    for some in bulk.batches(everybody, _PEOPLE_AT_ONCE):
        places = {who: place for place, who in enumerate(some)}
        found = rows.matching(db, tables.rosters, among(day.employee, some), *dates)
        yield from sorted(found, key=lambda row: (places.get(row["employee"], 0), row["date"]))


ROSTERS = FileKind(
    _ROSTER,
    by_name(in_batches(rosters.save)),
    by_name(in_batches(rosters.remove)),
    _export,
    exported="employee, date, shift, to",
    read=_read,
    filters="dates, employee",
    at_site=_at_site,
    rematch=_rematch,
    recognise=_refuse_weeks,
    harmless="created updated modified joining joined birth",
)
