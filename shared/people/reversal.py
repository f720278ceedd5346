"""Undoing a change to people. Each dated term has a history of its own, and is undone by itself.

A row of `assignments` also carries the terms of the rows before it. So where somebody's terms were
changed again, the old rows are not put back. What the entry stated is taken out of today's.
"""

from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy import Connection

from shared.core.clock import days
from shared.core.errors import (
    Refusal,
)
from shared.core.lists import grouped
from shared.core.phrases import some
from shared.db import rows
from shared.db.closed import last_closed_days
from shared.db.json_tables import among
from shared.db.rows import Key
from shared.db.tables import assignments, employees, entry_rows, rosters, undated_terms
from shared.history import bundles, undo
from shared.history.entries import Entry
from shared.history.listing import Listed
from shared.people import clashes, records
from shared.people.records import Pairs, TermHistory

_UNDONE_FROM = "Closed days stay as they were: for {} this is undone from the first open day."
_OF_TERMS = entry_rows.c.table_name.in_([assignments.name, undated_terms.name])


class _Edit(NamedTuple):
    """What one entry did to one person's terms."""

    entry: int
    employee: str
    before: TermHistory
    touched: set[tuple[date | None, str]]  # each a term from a date

    def taken_out_of(self, timeline: TermHistory) -> TermHistory:
        was_stated = _stated(self.before)
        for since, term in self.touched:
            timeline = timeline.stating(since, {term: self.before.on(since)[term]})
            change = timeline.change_on(since)
            if since and change is not timeline[0] and (since, term) not in was_stated:
                others = {each: change.terms[each] for each in change.stated - {term}}
                timeline = timeline.without(since).stating(since, others)
        return timeline


def _reverse(entry: Entry, target: Listed) -> None:
    db, is_later = entry.db, entry_rows.c.entry.in_(undo.standing_since(target.id))
    people = bundles.employees_in(db, target.id)
    again = set(db.scalars(sa.select(entry_rows.c.employee).where(is_later, _OF_TERMS).distinct()))
    again &= set(bundles.employees_in(db, target.id, _OF_TERMS))
    before, edits = records.load(db, people), list(_edits_since(db, target.id, again))
    ours = {each.employee: each for each in edits if each.entry == target.id}
    standing = set(db.scalars(undo.standing_since(target.id)))
    restated = (
        (edit.entry, f"changed the {term} of {edit.employee}{f' from {day}' if day else ''} again")
        for edit in edits
        if edit.entry in standing and edit.employee in ours
        for day, term in edit.touched & ours[edit.employee].touched
    )
    undo.put_rows_back(entry, target, _OF_TERMS & among(entry_rows.c.employee, again), restated)
    _take_out(entry, target.id, ours)
    pairs = records.changed(before, records.load(db, people).values())
    pairs = _spare_closed_days(entry, target.id, pairs)
    for who, cause in clashes.check(entry, pairs):
        tables = entry_rows.c.table_name.in_([assignments.name, rosters.name, employees.name])
        theirs = is_later, tables, entry_rows.c.entry != entry.id, entry_rows.c.employee == who
        if later := db.scalar(sa.select(sa.func.max(entry_rows.c.entry)).where(*theirs)):
            raise undo.Blocked(db, target, later, f"depends on it: {cause}")
        raise Refusal(f"Entry {target.id} cannot be undone, after a later change: {cause}.")


def _spare_closed_days(entry: Entry, target: int, pairs: Pairs) -> Pairs:
    """Terms that were given with no date are undone only from each person's first open day."""
    closed, spared = last_closed_days(entry.db, [old.id for old, _ in pairs]), {}
    said = bundles.changes_by(entry.db, target, undated_terms)
    for old, new in pairs:
        if old.id not in closed or len(old.periods) != len(new.periods):
            continue
        first, timeline = closed[old.id] + days(1), new.timeline
        starts = {each.start for each in (*old.timeline, *timeline)}
        for day in sorted(each for each in starts if each < first):
            for term, value in timeline.differing(day, old.timeline.on(day)).items():
                was, now = said.get((old.id, term), (None, None))
                if records.says(now, value) or records.says(was, timeline.on(day)[term]):
                    timeline = timeline.stating(None if day == date.min else day, {term: value})
                    timeline = timeline.stating(first, {term: new.timeline.on(first)[term]})
                    spared[old.id] = new, replace(new, timeline=timeline)
    if spared:
        records.store(entry, list(spared.values()))
        entry.tally.notes.append(_UNDONE_FROM.format(some(list(spared))))
    return [(old, spared.get(old.id, [new])[-1]) for old, new in pairs]


def _edits_since(db: Connection, target: int, people: Collection[str]) -> Iterator[_Edit]:
    """Newest first, found by walking back from the rows as they are now."""
    now = rows.matching(db, assignments, among(assignments.c.employee, people))
    stored = grouped((row["employee"], row) for row in now)
    since = entry_rows.c.entry >= target, among(entry_rows.c.employee, people)
    found = bundles.find(db, entry_rows.c.table_name == assignments.name, *since)
    made = grouped(((each.entry, str(each.person.employee)), each) for each in found)
    for (entry, who), theirs in reversed(made.items()):
        after, changes = TermHistory.of(stored[who]), bundles.net_changes(assignments, theirs)
        stored[who] = [row for row in stored[who] if rows.key_of(assignments, row) not in changes]
        stored[who] += [old for old, _ in changes.values() if old]
        before = TermHistory.of(stored[who])
        touched = {each for each, _ in _stated(before).items() ^ _stated(after).items()}
        yield _Edit(entry, who, before, touched)


def _take_out(entry: Entry, target: int, ours: dict[str, _Edit]) -> None:
    now = records.load(entry.db, ours)
    after = (replace(r, timeline=ours[who].taken_out_of(r.timeline)) for who, r in now.items())
    records.store(entry, records.changed(now, after))
    entry.tally.changed += len(now)
    # What it said with no date goes too, or its file would change nothing when imported again.
    changes = bundles.changes_by(entry.db, target, undated_terms)
    keys: set[Key] = {(who, term) for who in now for _, term in ours[who].touched} & changes.keys()
    stored = rows.stored(entry.db, undated_terms, keys)
    last = [changes[key] for key in keys if changes[key][1] == stored.get(key)]
    entry.replace(undated_terms, [new for _, new in last if new], [old for old, _ in last if old])


def _stated(timeline: TermHistory) -> dict[tuple[date | None, str], object]:
    return {(each.since, term): each.terms[term] for each in timeline for term in each.stated}


REVERSALS = {"employees": _reverse}
