"""Adding, changing and removing employees."""

from collections.abc import Collection, Sequence
from datetime import date
from functools import cache
from itertools import chain, pairwise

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
from shared.db.closed import DEFAULT_GROUP, last_closed_days
from shared.db.json_tables import among
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.db.tables import employees
from shared.history.entries import Entry
from shared.people import clashes, pay_groups, policies, records, sessions
from shared.people.records import CARRIED, DETAILS, TERMS, Pairs, Record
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
