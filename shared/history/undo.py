"""Taking an entry back. An undo is an entry too, so it can be taken back in its turn.

Most entries are undone by putting their rows back. A module whose entries do more gives the
function for each such kind in its `REVERSALS`, and is named in `_WITH_REVERSALS`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import accumulate

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, Table
from sqlalchemy.exc import IntegrityError

from shared.app import App
from shared.core.clock import HOUR
from shared.core.errors import Refusal
from shared.core.lists import grouped
from shared.db import rows
from shared.db.json_tables import among
from shared.db.rows import Key, Values
from shared.db.tables import entries, entry_rows, ledger, metadata, punches
from shared.history import bundles, listing, punch_logs
from shared.history.bundles import Bundle
from shared.history.entries import Actor, Done, Entry, SetAside, record
from shared.history.listing import SET_ASIDE, Listed
from shared.history.references import EVERY_REFERENCE, Reference, holding, plural, values_of

KIND = "undo"
# After this, others may have relied on a change, and its maker is like anybody else to it.
OWN_CHANGES_FOR = HOUR
Reversal = Callable[[Entry, Listed], None]
Conflict = tuple[int, str]  # a later entry that stands in the way, and what it did
# They are on higher floors, and are imported only for an undo.
_WITH_REVERSALS = (
    "shared.attendance.time_away",
    "shared.follow_ups.ledger",
    "shared.follow_ups.owners",
    "shared.leave.leave_types",
    "shared.pay.reopening",
    "shared.people.identity",
    "shared.people.policies",
    "shared.people.reversal",
    "shared.schedules.locations",
    "shared.schedules.shifts",
)
_TEXT_AT_ONCE = 3_000_000  # characters of JSON, whose rows take some 30 times that in memory
_NONE = sa.false()
_ours = entry_rows.alias("ours")


def take_back(
    app: App,
    actor: Actor,
    id_: int | None,
    confirmed: Collection[str] = (),
    set_aside: SetAside | None = None,
) -> Done[Listed]:
    """With no id, the last entry that still stands. The result is the entry that was undone.

    `confirmed` is what the user has vouched for, which a reversal may ask of them.
    """

    def write(entry: Entry) -> Listed:
        db, entry.confirmed, entry.set_aside = entry.db, confirmed, set_aside
        target = listing.last_to_undo(db) if id_ is None else listing.one(db, id_)
        if target.undone:
            later = listing.undo_of(db, target)
            cures = [f"to bring it back, undo entry {later.id}"] if later else []
            raise Refusal(f"Entry {target.id} is already undone.", *cures)
        if target.file and target.kind != SET_ASIDE:  # What waits of that upload goes with it.
            its = (entries.c[name] == getattr(target, name) for name in ("by", "time", "file"))
            decline(entry, entries.c.id > target.id, *its)
        reverse(entry, target)
        return target

    return record(app, actor, KIND, write)


def decline(entry: Entry, *which: ColumnElement[bool]) -> None:
    """These parts of uploads were set aside, and wait no longer, until `entry` is undone."""
    found = rows.matching(entry.db, entries, listing.WAITS, *which)
    entry.write(entries, [(row, row | {"own": None}) for row in found], counted=False)


def reverse(entry: Entry, target: Listed) -> None:
    chain = listing.chain(entry.db, target)
    first, is_theirs = chain[-1], chain[-1].by == entry.actor.by
    entry.kind, entry.file = first.kind, first.file
    if any(each.kind == SET_ASIDE for each in chain):
        entry.file, may_be_own = None, not is_theirs  # Only somebody else accepts it.
    else:
        may_be_own = is_theirs and not first.file and first.time > entry.app.now - OWN_CHANGES_FOR
    if may_be_own:
        entry.allow_own()
    _reversals().get(first.kind, put_rows_back)(entry, target)
    entry.keep_even_if_empty(undoes=target.id)
    for depth, each in enumerate(chain):
        marked = entries.update().where(entries.c.id == each.id)
        entry.db.execute(marked.values(undone=depth % 2 == 0))


@cache
def _reversals() -> Mapping[str, Reversal]:
    modules = map(import_module, _WITH_REVERSALS)
    return {kind: each for module in modules for kind, each in module.REVERSALS.items()}


def put_rows_back(
    entry: Entry,
    target: Listed,
    but: ColumnElement[bool] = _NONE,
    their_conflicts: Iterable[Conflict] = (),
) -> None:
    """`but` picks the bundles that the caller compares and reverses in its own way."""
    if found := [*_conflicts(entry.db, target.id, ~but), *their_conflicts]:
        raise Blocked(entry.db, target, *max(found))  # The newest is the one to undo first.
    _restore(entry, target.id, ~but)


class Blocked(Refusal):
    def __init__(self, db: Connection, target: Listed, later: int, deed: str) -> None:
        self.later = listing.one(db, later)
        cause = f"Entry {target.id} cannot be undone: the later {self.later} {deed}."
        super().__init__(cause, "undo that one first")


def refuse_for_erasure(entry: Entry, target: Listed) -> None:
    raise Refusal(
        f"Entry {target.id} erased a person, which cannot be undone. "
        "To undo an earlier entry, give its number."
    )


def wind_back(scratch: Entry, ids: Collection[str], after: int, through: int | None) -> None:
    """Put these people's rows, and those of nobody in particular, as they were after an entry.

    It checks no conflicts, so it is for a savepoint that will be rolled back. It passes over
    swipes, which are many, and over any entry that cannot be taken back.
    """
    db, whose, own = scratch.db, entry_rows.c.employee, scratch.id
    theirs = among(whose, ids) | (whose.is_(None) & entry_rows.c.owner.is_(None))
    later = sa.select(entries.c.id).where(entries.c.id.between(after + 1, through or own - 1))
    later = later.where(sa.exists().where(entry_rows.c.entry == entries.c.id, theirs))
    later = later.where(entries.c.swipe == sa.false()).order_by(entries.c.id.desc())
    for id_ in db.scalars(later).all():
        with suppress(Refusal, IntegrityError), db.begin_nested():
            _restore(scratch, id_, theirs, is_scratch=True)


def _restore(
    entry: Entry, target: int, which: ColumnElement[bool], *, is_scratch: bool = False
) -> None:
    db, ours = entry.db, which & (entry_rows.c.entry == target)
    names = _table_names(db, ours)
    parents_first = [table for table in metadata.sorted_tables if table.name in names]
    added = defaultdict(list)
    for table in parents_first:
        for found in _batches(db, table, ours):
            others = punch_logs.put_back_runs(entry, found) if table is punches else found
            added[table].append(_bring_back(entry, table, others))
    for table in reversed(parents_first):
        if table is punches and is_scratch:
            punch_logs.wind_back(db, target, which)
        elif table is punches:
            punch_logs.take_out(entry, target)
        elif table is not ledger:  # It goes only with its application.
            for keys in added[table]:
                entry.remove(table, keys)


def _batches(db: Connection, table: Table, ours: ColumnElement[bool]) -> Iterator[list[Bundle]]:
    """Some people at a time, where rows come by the day and cannot pass to somebody else."""
    ours &= entry_rows.c.table_name == table.name
    if not ({"employee", "date"} <= set(table.c.keys()) or table is punches):
        yield bundles.find(db, ours)
        return
    who, size = entry_rows.c.employee, sa.func.sum(sa.func.length(entry_rows.c.changes))
    sizes = db.execute(sa.select(who, size).where(ours).group_by(who)).all()
    places = (total // _TEXT_AT_ONCE for total in accumulate(each[1] for each in sizes))
    for some in grouped(zip(places, (each[0] for each in sizes), strict=True)).values():
        yield bundles.find(db, ours, among(who, some))


def _bring_back(entry: Entry, table: Table, found: Sequence[Bundle]) -> list[Values]:
    """Returns the keys of the rows that were added. What plain SQL has done since stands."""
    changes = bundles.net_changes(table, found)
    stored = entry.stored(table, (before for before, _ in changes.values() if before))
    wanted: list[Values] = []
    added = []
    for key, (before, after) in changes.items():
        named = dict(zip(rows.key_names(table), key, strict=True))
        if before and not after:
            wanted.append(before)
        elif after and not before:
            added.append(named)
        elif before and after and key in stored:
            wanted.append(named | {name: old for name, old in before.items() if after[name] != old})
    entry.save(table, wanted)
    return added


def _conflicts(db: Connection, target: int, compared: ColumnElement[bool]) -> list[Conflict]:
    """Only the bundles that are `compared` conflict by having the same rows."""
    later = entry_rows.c.entry.in_(standing_since(target))
    touched = {metadata.tables[name] for name in _table_names(db, entry_rows.c.entry == target)}
    since = {metadata.tables[name] for name in _table_names(db, later)}
    found = [
        c for table in touched & since for c in _same_rows(db, target, table, later & compared)
    ]
    for reference in EVERY_REFERENCE:
        if reference.parent in touched and reference.child in since:
            found += _dependents(db, target, reference, later)
        if reference.child in touched and reference.parent in since:
            found += _lost_parents(db, target, reference, later)
    return found


def standing_since(target: int) -> sa.Select[int]:
    """A later entry and its undo cancel out."""
    entry = entries.c
    on_earlier = entry.undoes.is_(None) | (entry.undoes < target)
    return sa.select(entry.id).where(entry.id > target, entry.undone == sa.false(), on_earlier)


def _table_names(db: Connection, where: ColumnElement[bool]) -> list[str]:
    return list(db.scalars(sa.select(entry_rows.c.table_name).where(where).distinct()))


def _same_rows(
    db: Connection, target: int, table: Table, later: ColumnElement[bool]
) -> Iterator[Conflict]:
    where = [later, entry_rows.c.table_name == table.name]
    # Where a row cannot pass to somebody else, only the same people's bundles need be read.
    if "owner" in table.c or "employee" in rows.key_names(table):
        whose = "owner" if "owner" in table.c else "employee"
        people = sa.select(_ours.c[whose]).where(_ours.c.entry == target)
        where.append(entry_rows.c[whose].in_(people))
    if not (theirs := [each for each in bundles.find(db, *where) if each.packed.rows]):
        return
    keys = bundles.keys_in(db, bundles.written_by(target, table))
    ours = {each.id for each in listing.chain(db, listing.one(db, target))}
    for bundle in theirs:
        for before, after in bundle.changes():
            key = rows.key_of(table, after or before or {})
            if (table, key) in keys or (before and before.get("entry") in ours):
                yield bundle.entry, f"changed {_shown(key)} in {plural(table)} again"
                break


def _dependents(
    db: Connection, target: int, reference: Reference, later: ColumnElement[bool]
) -> Iterator[Conflict]:
    gone, child = _vanishing(db, target, reference), reference.child
    if not gone:
        return
    where = [later, entry_rows.c.table_name == child.name]
    # A bundle names them itself, so a long log need not be read.
    if reference.columns[0].name == "employee":
        query = sa.select(*entry_rows.c["entry", "employee"])
        theirs = among(entry_rows.c.employee, (who for (who,) in gone))
        for entry, who in db.execute(query.where(*where, theirs)):
            yield entry, f"has {plural(child)} of {who}"
        return
    for bundle in bundles.find(db, *where):
        for before, after in bundle.changes():
            if needed := (_named(reference, after) - _named(reference, before)) & gone:
                yield bundle.entry, f"names {_shown(min(needed))} in {plural(child)}"
                break


def _vanishing(db: Connection, target: int, reference: Reference) -> set[Key]:
    """The names that only the target's new rows have."""
    table, to = reference.parent, reference.to
    changes = bundles.changes_by(db, target, table)
    added = {key: new for key, (old, new) in changes.items() if new and not old}
    names = {values_of(to, row) for row in added.values()}
    others = (row for row in holding(db, to, names) if rows.key_of(table, row) not in added)
    return names - {values_of(to, row) for row in others}


def _lost_parents(
    db: Connection, target: int, reference: Reference, later: ColumnElement[bool]
) -> Iterator[Conflict]:
    """A row cannot come back when what it named has since been removed."""
    parent, to = reference.parent, reference.to
    removals = {
        values_of(to, before): bundle.entry
        for bundle in bundles.find(db, later, entry_rows.c.table_name == parent.name)
        for before, after in bundle.changes()
        if before and not after
    }
    if not removals:
        return
    lost = removals.keys() - {values_of(to, row) for row in holding(db, to, removals.keys())}
    for before, _ in bundles.changes_by(db, target, reference.child).values():
        for name in _named(reference, before) & lost:
            yield removals[name], f"removed {_shown(name)} from {plural(parent)}"


def _named(reference: Reference, row: Values | None) -> set[Key]:
    name = values_of(reference.columns, row or {})
    if not all(name):
        return set()
    if reference.columns[0].name == "days":  # a pattern's
        return set(zip(name[0].split(", " if "," in name[0] else None)))
    return {name}


def _shown(key: Key) -> str:
    return " ".join(str(part) for part in key if part is not None)
