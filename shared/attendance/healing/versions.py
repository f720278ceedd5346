"""The one list of closed days' versions. A closing adds the first, and healing the others.

A version holds its row and its figures as JSON, so a new column or figure needs no change here.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy import Connection

from shared.app import App
from shared.attendance.healing import inputs, planning, site_settings
from shared.attendance.healing.inputs import Fetched, Rows
from shared.attendance.healing.planning import Changed
from shared.attendance.rules import closed_day, pay
from shared.attendance.rules.closed_day import NO_DAY, Version, Worth
from shared.attendance.rules.figures import Figures
from shared.attendance.rules.reading import REACH_DAYS
from shared.attendance.rules.rows import Row
from shared.core.lists import grouped
from shared.core.spans import Span, Spans, merged
from shared.core.vocabulary import Cause, RowSource, Via
from shared.db import bulk
from shared.db.json_tables import among
from shared.db.tables import CORRECTED, changes, closings, entries, versions
from shared.history import undo
from shared.history.entries import Actor, Entry
from shared.people import pay_groups, policies
from shared.people.staff import Staff

Lists = dict[str, dict[date, list[Version]]]  # by employee and day, oldest first
Priced = Iterator[tuple[str, date, Worth]]
WorkOut = Callable[[Collection[str]], tuple[Staff, Rows]]  # all days of these people

stands = versions.c.thawed_by.is_(None)
CORRECTION = stands, sa.text(CORRECTED)  # as its partial index has it
is_frozen = versions.c.cause == Cause.FROZEN
_COLUMNS = ("date", "id", "cause", "cells", "note", "figures", "month_ends", "entry")
_decode_row = msgspec.json.Decoder(Row).decode
decode_figures = msgspec.json.Decoder(dict[str, int | float]).decode


def encode(value: Row | Figures) -> str:
    return msgspec.json.encode(value).decode()


def load(db: Connection, spans: Spans, *where: Any) -> Lists:
    return as_lists(inputs.over(db, versions, spans, _COLUMNS, stands, *where))


def select_later(spans: Spans) -> sa.Select[Any]:
    return inputs.select_over(versions, spans, _COLUMNS, stands, ~is_frozen)


def select_corrected(spans: Spans, *where: Any) -> sa.Select[Any]:
    """All the versions of the days that input has touched."""
    touched = inputs.select_over(versions, spans, ["date"], *CORRECTION, *where)
    days, every = touched.distinct().subquery(), versions.alias()
    same_day = (every.c.employee == days.c.employee) & (every.c.date == days.c.date)
    query = sa.select(days.c.employee, *every.c[_COLUMNS]).join_from(days, every, same_day)
    return query.where(every.c.thawed_by.is_(None))


def as_lists(stored: Fetched) -> Lists:
    found: Lists = defaultdict(lambda: defaultdict(list))
    for who, day, id_, cause, cells, note, figures, *rest in sorted(stored, key=itemgetter(2)):
        row = _decode_row(cells) if cells else None
        if row:
            row.employee, row.note = who, note
        found[who][day].append(Version(id_, cause, Worth(row, decode_figures(figures)), *rest))
    return found


def as_stored(
    who: str, day: date, cause: Cause, worth: Worth, month_ends: int, entry: int, shown: Row | None
) -> tuple[object, ...]:
    """`shown` is the row that pages then show, whose doubt is for the review queue."""
    row, figures = worth
    cells, note = (encode(replace(row, employee="", note=None)), row.note) if row else (None, None)
    doubt, place = (shown.doubt, shown.location) if shown and shown.doubt else (None, None)
    return who, day, cause, cells, note, encode(figures), month_ends, entry, doubt, place


def append(db: Connection, new: Sequence[tuple[object, ...]]) -> None:
    bulk.insert(db, versions, versions.c.keys()[1:-1], new)


class ClosedDays(NamedTuple):
    """Where one person's stand."""

    through: date
    entry: int  # Their versions take in the history up to here.
    has_new_rules: bool
    is_rebuilt: bool  # So any input may have changed, unrecorded.


class News(NamedTuple):
    """What a chunk of healing has found."""

    people: Staff
    seen: Spans  # the days that it looked at
    rows: Rows  # what the inputs give for them
    written: Sequence[Row]  # of open days
    recorded: Sequence[Changed]


def update(
    db: Connection, app: App, closed: Mapping[str, ClosedDays], news: News, work_out: WorkOut
) -> int:
    """Add a version to each closed day that now differs. Returns the history's latest entry."""
    if not closed:
        return 0
    # An earlier epoch is a change of settings, and brings no days into what was closed.
    firsts = sa.select(closings.c.epoch).where(closings.c.kept_through.is_not(None))
    first = firsts.order_by(closings.c.id).limit(1).scalar_subquery()
    entry, epoch = db.execute(
        sa.select(sa.func.coalesce(sa.func.max(entries.c.id), 0), first)
    ).one()
    since, sandwich = max(app.settings.epoch, epoch or date.min), policies.load(db).sandwich
    spans = {who: Span(since, each.through) for who, each in closed.items()}
    # Only rows and terms decide pay, and a change of terms has no last day.
    others = {who for who, each in closed.items() if each.has_new_rules or each.is_rebuilt}
    others |= {who for _, who, span in news.recorded if span.last == date.max}
    same = _with_same_rows(db, {w: spans[w] for w in spans.keys() - others}, news, sandwich)
    reach = partial(pay.reached_from, sandwich=sandwich)
    reached = {
        who: parts
        for who in spans.keys() - same
        if (parts := merged(reach(span).within(spans[who]) for span in news.seen[who]))
    }
    if reached:
        days = _Repricing(db, spans, reached, news.seen, sandwich)
        marks = {who: closed[who].entry for who in reached if closed[who].has_new_rules}
        for who, day, worth in _baselines(days, app, marks, news, work_out):
            is_by_hand = days.known[who][day][-1].cause is Cause.EARLIER
            days.add(who, day, Cause.EARLIER if is_by_hand else Cause.RULES, worth, entry)
        for who, now in days.priced(news.people, {who: news.rows[who] for who in reached}):
            for day in sorted(now.keys() | days.known[who].keys()):
                days.add(who, day, Cause.INPUT, now.get(day, NO_DAY), entry)
        # Asked last, since such an edit may have come at any time since this chunk was planned.
        if days.new and len(marks) < len(reached) and site_settings.has_undated_edit(db):
            edited = {who: each._replace(has_new_rules=True) for who, each in closed.items()}
            return update(db, app, edited, news, work_out)
        append(db, days.new)
    return int(entry)


def _with_same_rows(
    db: Connection, closed: Mapping[str, Span], news: News, sandwich: bool
) -> set[str]:
    """For weeks after a closing, every new punch is within reach of days that it leaves alone."""
    known = load(db, {w: [s.within(span) for s in news.seen[w]] for w, span in closed.items()})
    needed = {
        who: pay.needed_for(span, sandwich=sandwich).last
        for who, span in closed.items()
        if last_rows(known[who]) == {d: row for d, row in news.rows[who].items() if span.holds(d)}
    }
    return set(needed) - {
        r.employee for r in news.written if r.date <= needed.get(r.employee, date.min)
    }


def last_rows(theirs: Mapping[date, list[Version]]) -> dict[date, Row]:
    return {day: row for day, every in theirs.items() if (row := every[-1].worth.row)}


class _Repricing:
    """The closed days whose pay may have moved, with the versions and the rows around them."""

    def __init__(
        self, db: Connection, closed: Mapping[str, Span], spans: Spans, seen: Spans, sandwich: bool
    ) -> None:
        self.db, self.spans, self._closed = db, spans, closed
        self.new: list[tuple[object, ...]] = []
        needed = {
            who: merged(pay.needed_for(span, sandwich=sandwich) for span in each)
            for who, each in spans.items()
        }
        self.known, self._groups = load(db, needed), pay_groups.of(db, needed)
        later = {w: [s.within(Span.after(closed[w].last)) for s in needed[w]] for w in needed}
        self._unseen = inputs.stored(db, later)
        for who in needed:
            around = self._unseen[who] | last_rows(self.known[who])
            self._unseen[who] = {d: row for d, row in around.items() if not _in(seen[who], d)}

    def priced(self, people: Staff, rows: Rows) -> Iterator[tuple[str, dict[date, Worth]]]:
        """These rows take the place of all the days that healing looked at."""
        known = policies.load(self.db)  # Afresh, since history may be wound back.
        for who in rows.keys() & people.employees.keys():
            every, first = self._unseen[who] | rows[who], self._closed[who].first
            kept = {day: row for day, row in every.items() if day >= first}
            policy_on = partial(known.on, people.employees[who])
            yield who, closed_day.priced(kept, policy_on, partial(self._month_ends, who))

    def add(self, who: str, day: date, cause: Cause, worth: Worth, entry: int) -> None:
        """Unless the day is so already."""
        every = self.known[who].get(day, [])
        if worth != (every[-1].worth if every else NO_DAY) and _in(self.spans[who], day):
            new = cause, worth, self._month_ends(who, day), entry
            self.known[who][day] = every = [*every, Version(0, *new)]
            self.new.append(as_stored(who, day, *new, closed_day.corrected(every)))

    def _month_ends(self, who: str, day: date) -> int:
        """A closed day keeps the calendar that it was closed by."""
        every = self.known[who].get(day)
        return every[0].month_ends if every else self._groups[who].period.month_ends


def _in(spans: Sequence[Span], day: date) -> bool:
    return any(first <= day <= last for first, last in spans)


def _baselines(
    days: _Repricing, app: App, marks: Mapping[str, int], news: News, work_out: WorkOut
) -> list[tuple[str, date, Worth]]:
    """What new rules make of each closed day, without the input that has come since its version.

    An earlier release's rules are gone, so they cannot say what that input is worth. The old inputs
    are not: the history is wound back in a savepoint, as far as the entry that each day took in.
    """
    late = grouped(
        (who, span)
        for _, who, span in news.recorded
        if who in marks and span.padded(REACH_DAYS, 0).first <= days.spans[who][-1].last
    )
    untouched = {who: news.rows[who] for who in marks if who not in late}
    found = list(_without_input(days, news.people, untouched, {}))
    if not late:
        return found
    stops = grouped(
        (max(marks[who], every[-1].entry), (who, day))
        for who in late
        for day, every in days.known[who].items()
    )
    db, undone = days.db, None
    with db.begin_nested() as savepoint:
        db.execute(changes.delete().where(among(changes.c.employee, late) | planning.is_general))
        for mark in sorted(stops, reverse=True):
            scratch = Entry(db, app, Actor("", Via.COMMAND), kind=undo.KIND)
            undo.wind_back(scratch, late, mark, undone)
            undone, wanted = mark, set(stops[mark])
            # Winding back records the same changes again. Any others came by plain SQL.
            by_sql = {who: _dates(late[who]) for who in {who for who, _ in wanted}}
            for _, who, span in planning.changes_of(db, by_sql):
                by_sql[who] -= _dates([span])
            each = _without_input(days, *work_out(by_sql), by_sql)
            found += [(who, day, worth) for who, day, worth in each if (who, day) in wanted]
        savepoint.rollback()
    return found


def _dates(spans: Sequence[Span]) -> set[date]:
    """Of changes with two ends, as a punch, a leave, a decision, a roster or a holiday makes."""
    return {d for s in spans if date.min < s.first and s.last < date.max for d in s.dates()}


def _without_input(
    days: _Repricing, people: Staff, rows: Rows, by_sql: Mapping[str, set[date]]
) -> Priced:
    """Plain SQL has no history, so where it changed a day, the day's last row stands in."""
    before: Rows = {}
    for who in rows.keys() | by_sql.keys():
        theirs, known, changed = rows[who], days.known[who], by_sql.get(who, set())
        before[who] = {day: row for day, row in theirs.items() if day > days.spans[who][-1].last}
        for day, old in last_rows(known).items():
            new = theirs.get(day, old)
            is_by_hand = known[day][-1].cause is Cause.EARLIER
            before[who][day] = new if is_by_hand or not _has_input(old, new, changed) else old
    for who, worths in days.priced(people, before) if before else ():
        yield from ((who, day, worth) for day, worth in worths.items() if day in days.known[who])


def _has_input(old: Row, new: Row, changed: set[date]) -> bool:
    """No rule makes a decision. A punch's change has its UTC date, which may be a neighbour's."""
    if old.date in changed or (old.source is RowSource.SYSTEM and new.source is RowSource.PERSON):
        return True
    has_other_times = (old.first_in, old.last_out) != (new.first_in, new.last_out)
    return has_other_times and not changed.isdisjoint(Span.around(old.date, 1, 1).dates())
