"""Adding, changing and removing employees, and undoing that."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy import Connection

from shared.core.clock import days, local
from shared.core.errors import (
    BadRows,
    BadValue,
    Code,
    Problem,
    Refusal,
    Use,
    check_each,
    check_numbered,
    one_for_each_key,
)
from shared.core.lists import grouped
from shared.core.phrases import some
from shared.core.spans import Span
from shared.db import rows
from shared.db.closed import DEFAULT_GROUP, last_closed_days
from shared.db.json_tables import among
from shared.db.names import StoredNames
from shared.db.rows import Key, Values
from shared.db.tables import assignments, employees, entry_rows, rosters, undated_terms
from shared.history import bundles, undo
from shared.history.entries import Entry
from shared.history.listing import Listed
from shared.people import clashes, pay_groups, policies, records, sessions
from shared.people.records import CARRIED, DETAILS, TERMS, Pairs, Record, TermHistory
from shared.people.teams import Directory
from shared.schedules import calendars
from shared.schedules.shifts import Offer

_FROM_TODAY = (
    "With no `from`, a change of terms takes effect today: {}. Give `from` to date the change."
)
_SPARES_CLOSED = (
    "With no `from`, a change of terms leaves closed days as they were: {}. "
    "Give `from` to correct those too."
)
_UNDONE_FROM = "Closed days stay as they were: for {} this is undone from the first open day."
_OVERTAKEN = (
    "A dated change stands, since this row says what the last one without `from` did: {}. "
    "Give `from` to change it."
)


def save(entry: Entry, rows: Sequence[Values]) -> None:
    """A row changes only the columns that it has. Where it has `stated`, as an export's rows do,
    its other terms count only if they change something."""
    db, tally = entry.db, entry.tally
    named = {who for row in rows for who in (row["id"], row.get("manager")) if who}
    known = StoredNames.employees(db, named)
    numbered = one_for_each_key(_checked(db, rows, known), ["id", "joined", "from"])
    # Each row builds on the one dated before it, wherever that is in the file.
    numbered.sort(key=lambda n: (n[1].get("joined") or date.min, n[1].get("from") or date.min))
    theirs = grouped((row["id"], row) for _, row in numbered)
    before, zones = records.load(db, known.names & theirs.keys()), calendars.zones(db)
    closed = last_closed_days(db, before)
    today_at = cache(lambda location: local(entry.app.now, zones[location]).date())
    revisions = {}
    for who, own in theirs.items():
        stored = before.get(who) or Record(who)
        today = today_at(stored.timeline.on(date.max)["location"])
        revisions[who] = _Revision(stored, own, today, closed.get(who))
    check_numbered(numbered, lambda row: tally.count(*revisions[row["id"]].apply(row)))
    tally.unchanged += len(rows) - len(numbered)
    pairs = records.changed(before, (each.record for each in revisions.values()))
    _store(entry, rows, pairs)
    sessions.end_slips(db, [new.id for old, new in pairs if len(new.periods) > len(old.periods)])
    for note in (_FROM_TODAY, _SPARES_CLOSED, _OVERTAKEN):
        if ids := [who for who, each in revisions.items() if note in each.notes]:
            tally.notes.append(note.format(some(ids)))


def remove(entry: Entry, rows: Sequence[Values]) -> None:
    """With `from`, only that change of terms. With `joined`, only that period of a rehire."""
    theirs = grouped((row["id"], row) for row in rows)
    before = records.load(entry.db, theirs)
    after = {who: rest for who, each in before.items() if (rest := _without(each, theirs[who]))}
    pairs = records.changed(before, after.values())
    _store(entry, rows, pairs)
    entry.tally.unchanged += len(after) - len(pairs)
    for old, new in pairs:
        entry.tally.removed += len(old.timeline) - len(new.timeline)
        entry.tally.removed += len(old.periods) - len(new.periods)
    gone = [who for who in theirs if who not in after]
    entry.remove(employees, [{"id": who} for who in gone])
    reports = sa.select(*employees.c["manager", "id"]).where(among(employees.c.manager, gone))
    if found := entry.db.execute(reports.limit(1)).first():
        raise Refusal(
            f"{found.manager} cannot be removed, because they are the manager of {found.id}. "
            "Change that first."
        )


def _store(entry: Entry, rows: Sequence[Values], pairs: Pairs) -> None:
    records.store(entry, pairs)
    problems: dict[tuple[str, str], Problem] = {}
    for who, error in chain(clashes.late_joiners(entry.db, pairs), clashes.check(entry, pairs)):
        problems.setdefault((who, error.column), error.problem)
    if problems:
        places = {row["id"]: place for place, row in enumerate(rows)}
        raise BadRows(each._replace(place=places[who]) for (who, _), each in problems.items())


def _checked(db: Connection, rows: Sequence[Values], stored: StoredNames) -> list[Values]:
    """With each name in them as it is stored."""
    given = [dict(row) for row in rows]
    directory, ids, offer = Directory(db, given), {row["id"] for row in given}, Offer(db)
    spellings: dict[str, str] = {}

    def id_(row: Values) -> None:
        who = row["id"]
        if (like := stored.lookalike(who)) and like not in ids:
            raise BadValue(
                "id",
                f"{who!r} is new, but looks like employee {like!r} with its zeros or case changed; "
                "write it so or, if they are two people, list both",
            )
        if spellings.setdefault(who.casefold(), who) != who:  # SQL Server could not hold both.
            raise BadValue("id", f"{who!r} differs from another id only in case")

    def manager(row: Values) -> None:
        """HR systems often give a manager's name or address, which will do if only one has it."""
        name = row.get("manager")
        if not name or name in ids or name in stored.names:
            return
        found = directory.ids(name)
        if len(found) != 1:
            like = stored.lookalike(name)
            cure = f"if {like!r} is meant, write it so" if like else "give the manager's id"
            cause = "several employees are called" if found else "there is no employee"
            code = None if found else Code.UNKNOWN
            raise BadValue("manager", f"{cause} {name!r}", cure, Use("ignore"), code=code)
        (row["manager"],) = found

    def shift_and_group(row: Values) -> None:
        if name := row.get("shift"):
            row["shift"] = offer.spelling(name)
        if row.get("pay_group") == DEFAULT_GROUP:
            row["pay_group"] = None

    named = StoredNames.locations(db), policies.names(db), pay_groups.names(db)
    check_each(given, id_, manager, *(each.resolve_in for each in named), shift_and_group)
    return given


def _without(record: Record, rows: Sequence[Values]) -> Record | None:
    """None when the rows name the whole person."""
    timeline, joinings = record.timeline, set[date | None]()
    for row in rows:
        if row.get("from"):
            timeline = timeline.without(row["from"])
        elif row.get("joined") and len(record.periods) > 1:
            joinings.update(each.get("joined") for each in rows)
        else:
            return None
    periods = [each for each in record.periods if each.first not in joinings]
    return replace(record, timeline=timeline, periods=periods) if timeline and periods else None


class _Revision:
    """One person's record, as their rows are applied to it in order."""

    def __init__(
        self, stored: Record, rows: Sequence[Values], today: date, closed: date | None
    ) -> None:
        """`closed` is their last closed day, which no row without `from` reaches."""
        self.record, self.notes = stored, set[str]()
        self._rows, self._timeline, self._undated = rows, stored.timeline, stored.undated
        self._first_open = closed + days(1) if closed and stored.timeline else None
        self._today = max(today, self._first_open or today)
        self._joinings = {row["joined"] for row in rows if "joined" in row}
        self._said: dict[tuple[date | None, str], object] = {}
        if stored.timeline and not (stored.undated or stored.timeline[0].since):
            # Plain SQL notes no rows without `from`, so the last one said what holds today.
            self._undated = {term: stored.timeline.on(self._today)[term] for term in CARRIED}
        self._details = dict(stored.details or dict.fromkeys(DETAILS))
        # These have no dates, so where rows differ, it is the one for today that counts.
        for row in sorted(rows, key=lambda row: (row.get("from") or today) <= today):
            self._details.update({name: row[name] for name in DETAILS if name in row})

    def apply(self, row: Values) -> tuple[object, object]:
        """Returns the person before and after, for counting."""
        old = self.record
        self._check(row)
        periods, period, is_new = _place(old.periods, row, self._joinings)
        self._set_terms(row, periods, period, is_new)
        self.record = Record(old.id, self._details, periods, self._timeline, self._undated)
        was = (old.details, old.periods, old.timeline) if old.details else None
        return was, (self._details, periods, self._timeline)

    def _check(self, row: Values) -> None:
        for name in (name for name in ("name", "email", "left") if name in row):
            if self._said.setdefault((row.get("joined"), name), row[name]) != row[name]:
                raise BadValue(name, f"another row for {row['id']} has another value")
        if not self._details["name"]:
            raise BadValue.missing("name")
        if not (self._timeline or row.get("location")):
            raise BadValue.missing("location")

    def _set_terms(self, row: Values, periods: list[Span], period: Span, is_new: bool) -> None:
        since = row.get("from")
        terms = {term: row[term] or None for term in TERMS if term in row}
        if row.get("stated") is not None:  # An export's rows show more than they state.
            stated = {term: terms[term] for term in row["stated"].split() if term in terms}
            terms = stated | self._timeline.differing(since, terms)
        if since or not self._timeline:
            self._state(since, terms, undated={} if since else terms)
        elif is_new:
            self._open_period(terms, periods, period)
        elif period == periods[0] and any(each.get("from") for each in self._rows):
            self._correct_first(self._timeline.differing(None, self._unrepeated(terms)), period)
        elif period == periods[-1] and max(self._joinings, default=date.min) <= period.first:
            self._change_today(terms)

    def _open_period(self, terms: Values, periods: list[Span], period: Span) -> None:
        since = None if period == periods[0] else period.first
        new = self._timeline.differing(since, terms)
        if following := [each.first for each in periods if each > period]:
            resumed = self._timeline.on(following[0])
            self._state(following[0], {term: resumed[term] for term in new}, undated={})
        self._state(since, new, undated={} if following else terms)

    def _correct_first(self, terms: Values, period: Span) -> None:
        since = self._first_open
        if since is None or since <= period.first:
            self._state(None, terms, undated=terms)
            return
        overtaken = {t for each in self._timeline[1:] if each.start <= since for t in each.stated}
        if terms:
            self.notes.add(_SPARES_CLOSED)
        self._state(since, {t: v for t, v in terms.items() if t not in overtaken}, undated=terms)

    def _change_today(self, terms: Values) -> None:
        unrepeated = self._unrepeated(terms)
        changes = self._timeline.differing(self._today, unrepeated)
        if changes:
            self.notes.add(_FROM_TODAY)
        if changes != self._timeline.differing(self._today, terms):
            self.notes.add(_OVERTAKEN)
        self._state(self._today, changes, undated=unrepeated)

    def _unrepeated(self, terms: Values) -> Values:
        """Those that the last row without `from` did not say already."""
        return dict(terms.items() - self._undated.items())

    def _state(self, since: date | None, terms: Values, undated: Values) -> None:
        self._timeline = self._timeline.stating(since, terms)
        self._undated = self._undated | undated


def _place(
    periods: Sequence[Span], row: Values, joinings: Collection[date]
) -> tuple[list[Span], Span, bool]:
    """The periods after this row, the one that it is about, and whether that is a new one.

    `joinings` has the `joined` of all this person's rows, which are placed in that order.
    """
    was = _meant(periods, row, joinings) if periods else None
    if was is None and "joined" not in row:
        raise BadValue.missing("joined")
    first, last = was or (row["joined"], date.max)
    period = Span(row.get("joined") or first, row.get("left", last) or date.max)
    if period.last < period.first:
        raise BadValue("left", f"{period.last} is before they joined, on {period.first}")
    after = sorted([period, *(each for each in periods if each != was)])
    for earlier, later in pairwise(after):
        # A row that is still to come may move the later one.
        is_settled = later.first in joinings or max(joinings, default=date.min) <= period.first
        if later.first <= earlier.last and is_settled:
            raise BadValue(
                "left" if period == earlier else "joined",
                f"they joined on {earlier.first} and again on {later.first}, "
                "so they must have left in between",
            )
    return after, period, was is None


def _meant(periods: Sequence[Span], row: Values, joinings: Collection[date]) -> Span | None:
    if "joined" not in row:
        return periods[-1]
    joined = row["joined"]
    free = (each for each in periods if each.first == joined or each.first not in joinings)
    found = next((each for each in free if joined <= each.last), None)
    ends_before = found and (row.get("left") or date.max) < found.first and joined != found.first
    # Alone, a row corrects somebody's only period. Among others, it is one more.
    return None if ends_before and max(len(periods), len(joinings)) > 1 else found


# Undoing a change to people. Each dated term has its own history, and is undone by itself.
# A row of `assignments` also carries the terms of the rows before it. So where somebody's terms
# were changed again, the old rows are not put back. What the entry stated is taken out of today's.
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
