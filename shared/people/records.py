"""All that is stored of some employees, read and written whole."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import chain
from operator import attrgetter

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy import Connection

from shared.core.lists import grouped
from shared.core.spans import Span, Timeline
from shared.db import rows
from shared.db.json_tables import Slot, among
from shared.db.rows import Values
from shared.db.tables import assignments, employees, locations, past_employments, undated_terms
from shared.history.entries import Entry

DETAILS = ("name", "email", "manager", "department", "pay_group")
# Every stored row has these as they then stood, since plain SQL reads and writes them so.
CARRIED = ("location", "shift", "badge")
# In these, NULL leaves the term as it was, so each has another value that ends it.
SPARSE = {"weekend": "", "policy": "", "exempt": False, "remote": False}
TERMS = (*CARRIED, *SPARSE)
_OF_TERMS = (*TERMS, "from", "stated")  # the columns of `assignments`
_NO_TERMS: Values = dict.fromkeys(TERMS)


class TermChange(Struct, frozen=True, gc=False):
    """All the terms from a date. One is None where there is none, or where it is false."""

    since: date | None
    terms: Values
    stated: frozenset[str]  # The others follow the change before.

    @property
    def start(self) -> date:
        return self.since or date.min

    @property
    def stated_text(self) -> str:
        return " ".join(filter(self.stated.__contains__, TERMS))


class TermHistory(tuple[TermChange, ...]):
    """In order of date. The first change covers earlier dates too.

    A row of `history.dated` replaces the one before it. Here each term has a history of its own.
    """

    @classmethod
    def of(cls, stored: Iterable[Values]) -> "TermHistory":
        """From rows of `assignments`. A row states whatever it changes, whoever wrote it."""
        changes: list[TermChange] = []
        terms = _NO_TERMS
        for row in sorted(stored, key=lambda row: row["from"] or date.min):
            given = {t: row[t] or None for t in TERMS if t in CARRIED or row[t] is not None}
            stated = set((row["stated"] or "").split())
            if changes or row["stated"] is None:
                stated |= {t for t, value in given.items() if t in SPARSE or value != terms[t]}
            terms = terms | given
            changes.append(TermChange(row["from"], terms, frozenset(stated)))
        return cls(changes)

    @property
    def spans(self) -> list[tuple[Span, TermChange]]:
        return Timeline((change.since, change) for change in self).spans

    def change_on(self, day: date | None) -> TermChange:
        return self[bisect_right(self, day or date.min, 1, key=attrgetter("start")) - 1]

    def on(self, day: date | None) -> Values:
        return self.change_on(day).terms if self else _NO_TERMS

    def differing(self, day: date | None, terms: Values) -> Values:
        current = self.on(day)
        return {term: value for term, value in terms.items() if value != current[term]}

    def stating(self, since: date | None, terms: Values) -> "TermHistory":
        """With these terms from that date, each until the next change that states it."""
        if not terms:
            return self
        if not self:
            return TermHistory([TermChange(since, _NO_TERMS | terms, frozenset(terms))])
        stated = [change.stated for change in self if change.since == since]
        new = TermChange(since, self.on(since) | terms, frozenset(terms).union(*stated))
        return self.without(since, new)

    def without(self, since: date | None, *instead: TermChange) -> "TermHistory":
        kept = [change for change in self if change.since != since]
        changes = sorted([*instead, *kept], key=attrgetter("start"))
        for place, change in enumerate(changes[1:]):
            terms = changes[place].terms | {term: change.terms[term] for term in change.stated}
            changes[place + 1] = TermChange(change.since, terms, change.stated)
        return TermHistory(changes)


class Record(Struct, frozen=True, gc=False):
    """With only its id, it is of somebody who is not stored."""

    id: str
    details: Values = {}
    periods: Sequence[Span] = ()  # in order; one that has not ended lasts until `date.max`
    timeline: TermHistory = TermHistory()
    undated: Values = {}  # what the last row without `from` said of each term


Pairs = Sequence[tuple[Record, Record]]  # each as it was, and as it is


def changed(before: dict[str, Record], after: Iterable[Record]) -> Pairs:
    return [(old, new) for new in after if (old := before.get(new.id) or Record(new.id)) != new]


def load(db: Connection, ids: Collection[str] | None = None) -> dict[str, Record]:
    """These, or everybody, in one round trip."""
    people, past, undated = rows.prepared_together(db, _select, ids=ids)
    earlier = grouped((who, Span(joined, last)) for who, joined, last in past)
    said = grouped((who, (term, _from_text(term, value))) for who, term, value in undated)
    found, split = {}, 3 + len(DETAILS)
    for who, theirs in sorted(grouped((row[0], row) for row in people).items()):
        _, joined, last, *details = theirs[0][:split]
        terms = [dict(zip(_OF_TERMS, row[split:], strict=True)) for row in theirs]
        found[who] = Record(
            who,
            dict(zip(DETAILS, details, strict=True)),
            sorted([Span(joined, last or date.max), *earlier.get(who, ())]),
            TermHistory.of(row for row in terms if row["location"] is not None),
            _first_said(terms) | dict(said.get(who, ())),
        )
    return found


def _select(ids: Slot | None = None) -> list[rows.Query]:
    person = sa.select(employees.c.id).where(among(employees.c.id, ids) if ids else sa.true())
    # Names are from their own tables, since SQL Server lets others spell them otherwise.
    place = sa.func.coalesce(locations.c.name, assignments.c.location).label("location")
    own = *employees.c["joined", "left", *DETAILS], place, *assignments.c[_OF_TERMS[1:]]
    return [
        person.add_columns(*own).select_from(employees.outerjoin(assignments).outerjoin(locations)),
        person.add_columns(*past_employments.c["joined", "left"]).join(past_employments),
        person.add_columns(*undated_terms.c["term", "value"]).join(undated_terms),
    ]


def store(entry: Entry, pairs: Pairs) -> None:
    db, known, is_news = entry.db, [old.id for old, _ in pairs if old.details], False
    for whose, rows_of in (
        (employees.c.id, _employee),
        (past_employments.c.employee, _past),
        (assignments.c.employee, _assignments),
    ):
        each = ((new.id, rows_of(new), rows_of(old) if old.details else []) for old, new in pairs)
        wanted = {who: now for who, now, was in each if now != was}
        ids = wanted.keys() & known
        stored = rows.matching(db, whose.table, among(whose, ids)) if ids else []
        entry.replace(whose.table, stored, list(chain(*wanted.values())))
        is_news = is_news or bool(wanted)
    undated = [row for old, new in pairs for row in _undated(old, new)]
    if is_news:
        entry.save(undated_terms, undated, counted=False)
    else:  # What changes nothing has no entry, but is still the last row without `from`.
        rows.delete(db, undated_terms, list(entry.stored(undated_terms, undated).values()))
        rows.insert(db, undated_terms, undated)


def left(period: Span) -> date | None:
    return None if period.last == date.max else period.last


def _employee(record: Record) -> list[Values]:
    latest = record.periods[-1]
    return [{"id": record.id, **record.details, "joined": latest.first, "left": left(latest)}]


def _past(record: Record) -> list[Values]:
    return [{"employee": record.id, "joined": a, "left": z} for a, z in record.periods[:-1]]


def _assignments(record: Record) -> list[Values]:
    found: list[Values] = []
    for change in record.timeline:
        row: Values = {"employee": record.id, "from": change.since, "stated": change.stated_text}
        row |= change.terms
        for term, ended in SPARSE.items():
            if term in change.stated:
                row[term] = row[term] or ended
            elif found:
                row[term] = None
        found.append(row)
    return found


def _first_said(terms: Iterable[Values]) -> Values:
    """A person's first row says what it stated, so a newcomer needs no `undated_terms`."""
    first = next((row for row in terms if not row["from"] and row["stated"]), None)
    return {term: first[term] or None for term in first["stated"].split()} if first else {}


def _undated(old: Record, new: Record) -> list[Values]:
    if old.details:
        is_stored = (old.timeline, old.undated) == (new.timeline, new.undated)
    else:
        first = new.timeline[0]
        is_stored = not first.since and new.undated == {t: first.terms[t] for t in first.stated}
    return [
        {"employee": new.id, "term": term, "value": "true" if value is True else value}
        for term, value in new.undated.items()
        if not is_stored
    ]


def says(row: Values | None, value: object) -> bool:
    """Of a row of `undated_terms`."""
    return row is not None and _from_text(row["term"], row["value"]) == value


def _from_text(term: str, value: str | None) -> object:
    return True if SPARSE.get(term) is False and value else value
