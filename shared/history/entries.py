"""The one way to change an input: as a numbered entry that knows who did it and what it replaced.

record(app, Actor("hr@example.com", Via.PAGE), "leaves", lambda entry: leave.save(entry, rows))
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

import sqlalchemy as sa
from sqlalchemy import Connection, Table

from shared.app import App
from shared.core.errors import BadValue, check_numbered, one_for_each_key
from shared.core.vocabulary import Via
from shared.db import bulk, locks, rows
from shared.db.locks import Lock
from shared.db.rows import Key, Values
from shared.db.tables import entries
from shared.history import bundles, guards, references
from shared.history.bundles import Change, Packed, Whose
from shared.history.guards import Effect, OwnPay, Touched

MOST_EXAMPLES = 50  # lines of a preview
_ROWS_AT_ONCE = 10_000
_ID = itemgetter("id")
_FINISH = entries.update().where(entries.c.id == sa.bindparam("entry"))


@dataclass
class Tally:
    added: int = 0
    changed: int = 0
    removed: int = 0
    unchanged: int = 0
    skipped: int = 0
    notes: list[str] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # a preview's, where the rows would mislead

    def count(self, old: object, new: object) -> None:
        """One row, which is None where it is not there."""
        if old == new:
            self.unchanged += 1
        elif old is None:
            self.added += 1
        elif new is None:
            self.removed += 1
        else:
            self.changed += 1


T = TypeVar("T")


class Actor(NamedTuple):
    by: str
    via: Via


@dataclass(frozen=True)
class Done(Generic[T]):
    id: int | None  # None when nothing changed, so that there is nothing to undo
    tally: Tally
    result: T


# `own_changes.set_aside`. Without it, a file that touches its uploader's own pay is refused.
SetAside = Callable[["Entry", OwnPay], bool]


class Entry:
    """A change in the making. What is written through it can be undone."""

    def __init__(self, db: Connection, app: App, actor: Actor, **about: object) -> None:
        self.db, self.app, self.actor = db, app, actor
        self.tally = Tally()
        self.written = Touched()
        self.confirmed: Collection[str] = ()  # what the user has vouched for, such as `unpaid`
        self.set_aside: SetAside | None = None
        # An undo takes these from the entry that began its chain.
        self.kind, self.file = about["kind"], about.get("file")
        self._allows_own = bool(about.get("swipe"))
        self._about = about
        self._id: int | None = None
        self._is_kept = False

    @property
    def id(self) -> int:
        if self._id is None:
            by, via = self.actor
            row = {"time": self.app.now, "by": by[:254], "via": via, **self._about}
            self._id = rows.add(self.db, entries, row)
        return self._id

    def stored(self, table: Table, given: Iterable[Mapping[str, Any]]) -> dict[Key, Values]:
        """The stored rows that have the keys of these."""
        return rows.stored(self.db, table, [rows.key_of(table, row) for row in given])

    def save(
        self,
        table: Table,
        given: Sequence[Mapping[str, Any]],
        *rules: Callable[[Any], object],
        counted: bool = True,
    ) -> None:
        """Add new keys and update known ones. A column that a row lacks keeps its value.

        Each rule sees each row as it would be stored. A write function that counts by something
        other than this table's rows passes `counted=False`, and calls `tally.count` itself.
        """
        if not given:
            return
        numbered = one_for_each_key(given, rows.key_names(table))
        stored = self.stored(table, (row for _, row in numbered))
        blank, needed = rows.defaults(table), set(rows.column_names(table))
        olds = [stored.get(rows.key_of(table, row)) for _, row in numbered]
        merged = [
            (n, {**(old or blank), **row}) for (n, row), old in zip(numbered, olds, strict=True)
        ]

        def is_whole(row: Values) -> None:
            if not needed <= row.keys():
                lacking = next(name for name in rows.column_names(table) if name not in row)
                raise BadValue.missing(lacking)

        check_numbered(merged, is_whole, *rules)
        pairs = [(old, new) for old, (_, new) in zip(olds, merged, strict=True) if old != new]
        self.write(table, pairs, counted)
        if counted:
            self.tally.unchanged += len(given) - len(pairs)

    def write(
        self, table: Table, pairs: Sequence[tuple[Values | None, Values]], counted: bool = True
    ) -> None:
        """Whole rows, each as the caller has read it, if it is stored, and as it should be."""
        rows.insert(self.db, table, [new for old, new in pairs if old is None])
        rows.update(self.db, table, [(old, new) for old, new in pairs if old])
        self.remember(table, pairs, counted=counted)

    def append(
        self, table: Table, given: Sequence[Mapping[str, Any]], *, counted: bool = True
    ) -> list[Values]:
        """Add rows to a table that numbers them, and return them with their ids."""
        batches = bulk.batches(given, _ROWS_AT_ONCE)
        return [row for some in batches for row in self._append(table, some, counted)]

    def _append(
        self, table: Table, given: Sequence[Mapping[str, Any]], counted: bool
    ) -> list[Values]:
        whole = [{**rows.defaults(table), **row} for row in given]
        if len(whole) == 1:  # A page's answer, which should take few round trips
            added = [whole[0] | {"id": rows.add(self.db, table, whole[0])}]
        else:
            before = self.db.scalar(sa.select(sa.func.max(table.c.id))) or 0
            rows.insert(self.db, table, whole)
            # Another writer's rows may lie among ours.
            values, added = itemgetter(*whole[0]), []
            ours = Counter(map(values, whole))
            for row in sorted(rows.matching(self.db, table, table.c.id > before), key=_ID):
                if ours[values(row)]:
                    ours[values(row)] -= 1
                    added.append(row)
        self.remember(table, [(None, row) for row in added], counted=counted)
        return added

    def remove(
        self, table: Table, given: Sequence[Mapping[str, Any]], *, counted: bool = True
    ) -> None:
        """Delete the rows that have these keys, with all that cascades. Raises `InUse`."""
        found = list(self.stored(table, given).values())
        if rows.is_append_only(table):
            found = [row for row in found if not row["undone"]]
            pairs = [(row, row | {"undone": True}) for row in found]
            rows.update(self.db, table, pairs)
            self.remember(table, pairs, counted=False)
        else:
            for each, theirs in references.with_cascades(self.db, table, found):
                self.remember(each, [(row, None) for row in theirs], counted=False)
                if rows.is_append_only(each):  # These do not cascade.
                    rows.delete(self.db, each, theirs)
            rows.delete(self.db, table, found)
        if counted:
            self.tally.unchanged += len(given) - len(found)
            self.tally.removed += len(found)

    def replace(self, table: Table, stored: Sequence[Values], wanted: Sequence[Values]) -> None:
        """Put whole rows in the place of those, as they were read. The caller counts them."""
        old, new = ({rows.key_of(table, row): row for row in each} for each in (stored, wanted))
        self.remove(table, [row for key, row in old.items() if key not in new], counted=False)
        blank = rows.defaults(table)
        pairs = ((old.get(key), {**old.get(key, blank), **row}) for key, row in new.items())
        self.write(table, [pair for pair in pairs if pair[0] != pair[1]], counted=False)

    def remember(self, table: Table, changes: Sequence[Change], *, counted: bool = True) -> None:
        """Record whole rows that the caller writes itself. Call it before a delete."""
        if not changes:
            return
        bundles.keep(self.db, self.id, table, changes)
        self.written.add(table, changes)
        self._is_kept = True
        for before, after in changes if counted else ():
            self.tally.count(before, after)

    def remember_packed(self, table: Table, each: Mapping[Whose, Packed]) -> None:
        """For rows by the million. The caller counts them."""
        if each:
            bundles.keep_packed(self.db, self.id, table, each)
            self._is_kept = True

    def allow_own(self) -> None:
        """For what people do for themselves, such as asking for leave."""
        self._allows_own = True

    def describe(self, summary: str) -> None:
        """The history's words for an entry whose rows do not say what it did."""
        self._about["summary"] = summary[:1000]

    def keep_even_if_empty(self, **about: object) -> None:
        self._about |= about
        self._is_kept = True

    def finish(self) -> int | None:
        counts = {name: getattr(self.tally, name) for name in ("added", "changed", "removed")}
        if self._is_kept or any(counts.values()):
            self._guard()
            self.db.execute(_FINISH, {"entry": self.id, **counts, **self._about})
            return self.id
        if self._id is not None:
            self.db.execute(entries.delete().where(entries.c.id == self._id))
        return None

    def _guard(self) -> None:
        """A form may not touch its user's own pay, and an upload's part that does is set aside.
        Month end lists the rest: those by a command or a route, and those that nobody could accept.
        """
        own = None if self._allows_own else guards.own_pay(self.db, self.actor.by, self.written)
        if own and self.actor.via is Via.PAGE:
            if not (self.file and self.set_aside):
                raise own.refusal()
            own = None if self.set_aside(self, own) else own
        if own:
            self._about["own"] = own.words
        self.tally.effects += guards.closed_days(self.db, self.written)


def record(
    app: App, actor: Actor, kind: str, write: Callable[[Entry], T], *, swipe: bool = False
) -> Done[T]:
    """One entry in a transaction of its own. `write` may run twice, so it has no other effects."""

    def transact(db: Connection) -> Done[T]:
        if not swipe:  # A swipe needs no turn, and must not wait behind a large file.
            take_turn(db)
        return record_in(db, app, actor, kind, write, swipe=swipe)

    return app.database.write(transact)


def record_in(
    db: Connection,
    app: App,
    actor: Actor,
    kind: str,
    write: Callable[[Entry], T],
    *,
    file: str | None = None,
    swipe: bool = False,
    set_aside: SetAside | None = None,
) -> Done[T]:
    """One entry in the caller's transaction, which has taken its turn if it needs one."""
    entry = Entry(db, app, actor, kind=kind, file=file and file[-1000:], swipe=swipe)
    entry.set_aside = set_aside
    result = write(entry)
    return Done(entry.finish(), entry.tally, result)


def take_turn(db: Connection) -> None:
    """Entries are made one at a time, so that each sees the rows that it replaces."""
    locks.take(db, Lock.IMPORTS)
