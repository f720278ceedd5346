"""Setting and clearing what people work on given dates. Each day is stored as a row."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from shared.core.clock import long_date
from shared.core.errors import (
    BadValue,
    Refusal,
    TooLarge,
    check_each,
    check_numbered,
    one_for_each_key,
)
from shared.core.spans import Span
from shared.db.json_tables import among
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.db.tables import rosters
from shared.history.entries import Entry
from shared.schedules import calendars
from shared.schedules.shifts import Offer, whereabouts

LONGEST_RANGE_DAYS = 3660
MOST_DAYS = 500_000


def save(entry: Entry, rows: Sequence[Values]) -> None:
    """Where rows overlap, a single day wins over a range, and a later range over an earlier."""
    numbered = one_for_each_key(_checked(entry, rows), ["employee", "date", "to"])
    numbered.sort(key=lambda each: (not each[1]["to"], each[1]["date"], -_span(each[1]).length))
    ids = {row["employee"] for row in rows}
    known, places = Offer(entry.db), whereabouts(entry.db, ids)
    days: dict[tuple[str, date], Values] = {}

    def spread(row: Values) -> None:
        if not row.get("shift"):
            raise BadValue("shift", "give a shift, or `off`")
        who = row["employee"]
        for day in _span(row).dates():
            shift = known.day(row["shift"], places[who].on(day))
            days[who, day] = {"employee": who, "date": day, "shift": shift, "to": None}

    check_numbered(numbered, spread)
    _spell_out_ranges(entry, ids)
    entry.save(rosters, list(days.values()))


def remove(entry: Entry, rows: Sequence[Values]) -> None:
    """Those days go back to the person's pattern, weekend and shift."""
    days = {(row["employee"], day) for row in _checked(entry, rows) for day in _span(row).dates()}
    _spell_out_ranges(entry, {who for who, _ in days})
    entry.remove(rosters, [{"employee": who, "date": day} for who, day in sorted(days)])


def _span(row: Values) -> Span:
    return Span(row["date"], row["to"] or row["date"])


def _checked(entry: Entry, rows: Sequence[Values]) -> list[Values]:
    given = [row | {"to": None if row.get("to") == row["date"] else row.get("to")} for row in rows]
    check_each(given, StoredNames.employees_in(entry.db, rows).resolve_in, _is_a_range)
    if (total := sum(_span(row).length for row in given)) > MOST_DAYS:
        raise TooLarge(
            f"These rows cover {total:,} days, and the most at once is {MOST_DAYS:,}. "
            "Split the file, or use a pattern for what repeats."
        )
    return given


def _is_a_range(row: Values) -> None:
    if not (length := _span(row).length):
        raise BadValue("to", f"{row['to']} is before the first day, {row['date']}")
    if length > LONGEST_RANGE_DAYS:
        raise BadValue("to", "a range is ten years at most; for longer, assign a shift or pattern")


def _spell_out_ranges(entry: Entry, ids: set[str]) -> None:
    """A range that plain SQL wrote becomes days, so that one of them can change alone."""
    who, last = rosters.c.employee, rosters.c["to"]
    query = sa.select(who, sa.func.min(rosters.c.date), sa.func.max(last)).group_by(who)
    found = entry.db.execute(query.where(among(who, ids), last.is_not(None)))
    if spans := {employee: Span(first, to) for employee, first, to in found}:
        days = [
            {"employee": employee, "date": day, "shift": shift, "to": None}
            for employee, roster in calendars.rosters_of(entry.db, spans).items()
            for day, shift in roster.items()
        ]
        entry.save(rosters, days, counted=False)


class Edit(NamedTuple):
    employee: str
    date: date
    was: str  # as the page showed it. Both are empty where the roster says nothing.
    shift: str


def apply(entry: Entry, edits: Sequence[Edit]) -> None:
    if not edits:
        return
    span = Span(min(each.date for each in edits), max(each.date for each in edits))
    stored = calendars.rosters_of(entry.db, {each.employee: span for each in edits})
    for who, day, was, shift in edits:
        if (now := stored[who].get(day, "")) not in (was, shift):
            raise Refusal(
                f"Since this page was loaded, somebody made {long_date(day)} {now or 'as usual'} "
                f"for {who}. Nothing was saved. Save again if yours should stand."
            )
    rows = [{"employee": who, "date": day, "shift": shift} for who, day, _, shift in edits]
    save(entry, [row for row in rows if row["shift"]])
    remove(entry, [row for row in rows if not row["shift"]])
