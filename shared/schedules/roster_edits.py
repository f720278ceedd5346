"""Changing a roster from a page, which may be out of date by the time that it is saved."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from shared.clock import long_date
from shared.errors import Refusal
from shared.history.entries import Entry
from shared.schedules import calendars, rosters
from shared.schedules.rosters import RosterRow
from shared.spans import Span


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
    rows = [RosterRow(employee=who, date=day, shift=shift) for who, day, _, shift in edits]
    rosters.save(entry, [row for row in rows if row["shift"]])
    rosters.remove(entry, [row for row in rows if not row["shift"]])
