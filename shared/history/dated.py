"""Dated rows: each holds from its `from` until the next one of the same name, or its `until`.

A row with no `from` holds from the start while nothing is closed, and otherwise from the day after
the latest closing. So only a date that somebody gave reaches closed days.

A dated table has `tables.columns.dated()`, and `from` in its `known_by`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any, TypeVar

from sqlalchemy import Connection, Table

from shared.core.clock import days
from shared.core.errors import BadValue, check_numbered, one_for_each_key
from shared.core.lists import grouped
from shared.core.spans import Timeline
from shared.db import rows
from shared.db.closed import latest_closed_day
from shared.db.names import StoredNames
from shared.db.rows import Key, Values
from shared.db.tables import entries, entry_rows
from shared.history import bundles, undo
from shared.history.entries import Entry
from shared.history.listing import Listed

T = TypeVar("T")
Rule = Callable[[Values], object]

_DATING = ("id", "from", "until", "implied")
_FROM_FIRST_OPEN = (
    "Closed days stay as they were: for {names} this holds from {day}. "
    "To correct those too, give the date from which it holds."
)
_OVERTAKEN = (
    "A dated change of {names} stands, since this says what it last said with no date. "
    "To change it, give a date."
)
_UNDONE_FROM = "Closed days stay as they were: for {names} this is undone from {day}."
_GONE = "Closed days stay as they were: {names} is gone from {day}."
_UNTIL_CHANGED = "With no date, {names} is so only until its change on {day}."


def never(row: Values) -> bool:
    return False


def by_name(table: Table, found: Iterable[Values]) -> dict[Key, list[Values]]:
    """Each name's rows, in order of date. Any other name has none."""
    return grouped((name_of(table, row), row) for row in sorted(found, key=start))


def name_of(table: Table, row: Values) -> Key:
    return tuple(row.get(column) for column in rows.key_names(table) if column != "from")


def timeline(theirs: Sequence[Values], make: Callable[[Values], T]) -> Timeline[T | None]:
    """Of one name's rows, in order. It gives None where none of them holds."""
    found: dict[date, T | None] = {date.min: None}
    for row in theirs:
        found = {since: value for since, value in found.items() if since < start(row)}
        found[start(row)] = make(row)
        if row.get("until"):
            found[row["until"] + days(1)] = None
    return Timeline(found.items())


def timelines(
    found: Iterable[Values], make: Callable[[Values], T], key: Callable[[str], str] = str.casefold
) -> dict[str, Timeline[T | None]]:
    """By the `key` of each name, since plain SQL may spell one in two ways."""
    named = grouped((key(row["name"]), row) for row in sorted(found, key=start))
    return {name: timeline(theirs, make) for name, theirs in named.items()}


def standing(db: Connection, table: Table) -> list[Values]:
    """By name and date, without what was removed and is kept only for closed days."""
    named = by_name(table, rows.matching(db, table))
    in_order = sorted(named, key=lambda name: [part or "" for part in name])
    return [row for name in in_order if _stands(named[name]) for row in named[name]]


def start(row: Mapping[str, Any]) -> date:
    return row.get("from") or date.min


@dataclass(frozen=True)
class Dated:
    """A dated table, which is saved, removed from and undone in this one way."""

    table: Table
    # Whether a row bears on people who do not name it, as a shift does on those whose shift is
    # inferred. Any other can come and go without touching a closed day.
    is_general: Callable[[Values], bool] = lambda row: True
    # In these columns, a change goes on through later rows that did not change it.
    carried: Collection[str] = ()

    def read(self, db: Connection) -> list[Values]:
        return rows.matching(db, self.table)

    def write(self, entry: Entry, stored: Sequence[Values], wanted: Sequence[Values]) -> None:
        entry.replace(self.table, stored, wanted)

    def save(self, entry: Entry, given: Sequence[Values], *rules: Rule) -> None:
        """A row with a new date takes the columns that it lacks from the row before it."""
        draft = _Draft(entry, self)
        draft.apply(draft.respelled(given), *rules)
        draft.store()

    def remove(self, entry: Entry, given: Sequence[Values]) -> None:
        """With `from`, only that row. Without, the name is gone from the first open day."""
        draft = _Draft(entry, self)
        for row in draft.respelled(given):
            draft.remove(row)
        draft.store()

    def reverse(self, entry: Entry, target: Listed) -> None:
        """Undoing an edit that had no date leaves closed days alone, as the edit itself does."""
        db, before = entry.db, by_name(self.table, self.read(entry.db))
        undo.put_rows_back(entry, target)
        draft = _Draft(entry, self)
        if not (spared := draft.keep_closed_days(before)):
            return
        # The old values are about to hold from the first open day, over any later edit's.
        later = undo.standing_since(target.id).where(entries.c.kind == entry.kind)
        for bundle in reversed(bundles.find(db, entry_rows.c.entry.in_(later))):
            for row in bundle.rows():
                if (name := row.get("name") or row["location"]) in spared:
                    raise undo.Blocked(db, target, bundle.entry, f"changed {name} again")
        draft.store()


class _Draft:
    """A dated table's rows in memory, as a file is applied to them."""

    def __init__(self, entry: Entry, dated: Dated) -> None:
        self._entry, self._tally, self._dated, self._table = entry, entry.tally, dated, dated.table
        self._stored = dated.read(entry.db)
        self._named = by_name(dated.table, map(dict, self._stored))
        closed = latest_closed_day(entry.db)
        self._first_open = closed and closed + days(1)
        self._notes: dict[tuple[str, date | None], dict[str, None]] = defaultdict(dict)

    def respelled(self, given: Sequence[Values]) -> Sequence[Values]:
        names = StoredNames("name", (name for name, *_ in self._named), any_case=True)
        return names.respelled(given) if "name" in self._table.c else given

    def store(self) -> None:
        for (text, day), names in self._notes.items():
            self._tally.notes.append(text.format(names=", ".join(names), day=day))
        self._dated.write(self._entry, self._stored, list(chain(*self._named.values())))

    def apply(self, given: Sequence[Values], *rules: Rule) -> None:
        keys = dict.fromkeys([*rows.key_names(self._table), "from"])
        numbered = one_for_each_key(given, list(keys))
        numbered.sort(key=lambda each: start(each[1]))
        dates = by_name(self._table, (row for _, row in numbered if row.get("from")))

        def apply_one(row: Values) -> None:
            name = name_of(self._table, row)
            theirs, values = self._named[name], _values(row)
            if row.get("from"):
                old, new = self._set_dated(theirs, row["from"], values)
            else:
                old, new = self._set_undated(theirs, values, list(map(start, dates.get(name, ()))))
            if old != new:
                for rule in rules:
                    rule(new)
            self._tally.count(old, new)

        check_numbered(numbered, apply_one)
        self._tally.unchanged += len(given) - len(numbered)

    def remove(self, row: Values) -> None:
        name, since = name_of(self._table, row), row.get("from")
        theirs = self._named[name]
        if len(theirs) == 1 and theirs[0]["implied"] and theirs[0]["from"] == since:
            since = None  # A list shows that date, but nobody gave it.
        found = [each for each in theirs if since in (None, each["from"]) and _stands(theirs)]
        self._tally.count(found[0] if found else None, None)
        closed = self._first_open if not since and self._dated.is_general(row) else None
        theirs[:] = [
            each for each in theirs if each not in found or start(each) < (closed or date.min)
        ]
        if found and closed and theirs:
            theirs[-1]["until"] = theirs[-1]["until"] or closed - days(1)
            self._note(row, _GONE, closed)

    def keep_closed_days(self, before: Mapping[Key, list[Values]]) -> list[str]:
        """After an undo, gives closed days the rows that they had `before` it, and moves its
        change to the first open day. Not where somebody gave a date. Returns the names."""
        if not (first := self._first_open):
            return []
        spared = []
        for name in {**before, **self._named}:
            old, new = before.get(name, []), self._named[name]
            closed = [dict(row) for row in old if start(row) < first]
            if (
                _as_closed(old, first) == _as_closed(new, first)
                or _dated_by_hand(old, first) != _dated_by_hand(new, first)
                or not ((old and new) or self._dated.is_general((old or new)[0]))
            ):
                continue
            was, now = (timeline(each, _values).on(first - days(1)) for each in (old, new))
            new[:] = [*closed, *(row for row in new if start(row) >= first)]
            if was and not now:
                new[len(closed) - 1]["until"] = first - days(1)
            elif now and now != was:
                values = {n: v for n, v in now.items() if not was or was[n] != v}
                self._put(new, first, values, implied=True)
            self._note((old or new)[0], _UNDONE_FROM, first)
            spared.append(name[0])
        return spared

    def _set_dated(
        self, theirs: list[Values], since: date, values: Values
    ) -> tuple[Values | None, Values]:
        old = next((_values(row) for row in theirs if row["from"] == since), None)
        if old and _stands(theirs) and _says(old, values):
            return old, old
        was_standing = _stands(theirs)
        new = self._put(theirs, since, values, implied=False)
        return old if was_standing else None, _values(new)

    def _set_undated(
        self, theirs: list[Values], values: Values, dates: Sequence[date]
    ) -> tuple[Values | None, Values]:
        """`dates` are those of the same name in the same file, as in an export."""
        since = self._first_open if theirs or self._dated.is_general(values) else None
        held = _on(theirs, since) if _stands(theirs) else None
        undated = [row for row in theirs if not row["from"] or (row["implied"] and not dates)]
        if (
            held
            and _says(held, values)
            and not any(each["implied"] for each in _after(theirs, since))
        ):
            return values, values
        if (held and undated and _says(undated[-1], values)) or (theirs and since in dates):
            if not dates and held and not _says(held, values):
                self._note(values, _OVERTAKEN)
            return values, values
        old = held and _values(held)
        new = self._put(theirs, since, values, implied=since is not None)
        if since:
            self._note(values, _FROM_FIRST_OPEN, since)
        later = [row["from"] for row in _after(theirs, since) if not _says(row, values)]
        if later and later[0] not in dates:
            self._note(values, _UNTIL_CHANGED, later[0])
        return old, _values(new)

    def _put(
        self, theirs: list[Values], since: date | None, values: Values, implied: bool
    ) -> Values:
        before = _on(theirs, since)
        base = _values(before or rows.defaults(self._table))
        new = base | values | {"from": since, "until": None, "implied": implied}
        if lacking := [n for n in rows.column_names(self._table) if n not in {*new, *_DATING}]:
            raise BadValue.missing(lacking[0])
        earlier = [row for row in theirs if start(row) < start(new)]
        later = _after(theirs, since)
        self._carry_on(base, values, later, is_undated=implied or since is None)
        last = earlier[-1] if earlier else None
        if last and last.get("until") and last["until"] + days(1) >= start(new):
            last["until"] = None
        is_needless = implied and last and not last.get("until") and _says(last, _values(new))
        theirs[:] = [*earlier, *([] if is_needless else [new]), *later]
        return new

    def _carry_on(self, old: Values, values: Values, later: list[Values], is_undated: bool) -> None:
        """A date that a closing implied is no reason for a change to stop there."""
        for column, value in values.items():
            for row in later:
                if row[column] == old.get(column):
                    follows = row["implied"] or column in self._dated.carried
                else:
                    follows = row["implied"] and is_undated
                if not follows:
                    break
                row[column] = value

    def _note(self, row: Values, text: str, day: date | None = None) -> None:
        self._notes[text, day][row[rows.key_names(self._table)[0]]] = None


def _values(row: Mapping[str, Any]) -> Values:
    return {name: value for name, value in row.items() if name not in _DATING}


def _says(row: Values, values: Values) -> bool:
    return all(row[name] == value for name, value in values.items())


def _dated_by_hand(theirs: Sequence[Values], first_open: date) -> list[tuple[date, Values]]:
    closed = (row for row in theirs if row["from"] and row["from"] < first_open)
    return [(row["from"], _values(row)) for row in closed if not row["implied"]]


def _as_closed(theirs: Sequence[Values], first_open: date) -> list[tuple[date, Values | None]]:
    spans = timeline(theirs, _values).spans
    return [(span.first, values) for span, values in spans if span.first < first_open]


def _stands(theirs: Sequence[Values]) -> bool:
    return bool(theirs) and not theirs[-1].get("until")


def _on(theirs: Sequence[Values], day: date | None) -> Values | None:
    return next((row for row in reversed(theirs) if start(row) <= (day or date.min)), None)


def _after(theirs: Sequence[Values], day: date | None) -> list[Values]:
    return [row for row in theirs if start(row) > (day or date.min)]
