"""Undoing punches, which come by the million and so are not copied into the history.

Each punch names the entry that added it. A later log that has it too leaves a note of that in
`repeated_punches`, and the punch then stays until both are undone.
"""

import zlib
from array import array
from base64 import b64decode, b64encode
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import accumulate, chain
from operator import sub
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.core.lists import grouped
from shared.db import bulk, rows
from shared.db.json_tables import among
from shared.db.packed_punches import REMOTE, SECOND, Runs, identity
from shared.db.tables import entries, entry_rows, punches, repeated_punches
from shared.history import bundles
from shared.history.bundles import Bundle, Cells, Packed, Whose
from shared.history.entries import Entry

_PEOPLE_AT_ONCE = 50  # Each may have years of punches.
_NAMES = rows.column_names(punches)
_EMPLOYEE, _TIME, _SOURCE, _ENTRY = map(_NAMES.index, ("employee", "time", "source", "entry"))
_repeats = repeated_punches.c
# A log that added nothing has no entry, though it had a number.
_has_no_entry = ~sa.exists().where(entries.c.id == _repeats.entry)
_undone = sa.select(entries.c.id).where(entries.c.undone == sa.true())


class LaterLog(NamedTuple):
    entry: int
    is_an_entry: bool
    punches: set[int]


LaterLogs = Mapping[str, list[LaterLog]]  # by employee


def mark(entry: Entry, runs: Runs) -> None:
    """These are new, and their `entry` column is this entry's id."""
    firsts = {who: min(run) // SECOND for who, run in runs.items()}
    entry.remember_packed(punches, {Whose(w): Packed(marked_since=at) for w, at in firsts.items()})
    for who, time in firsts.items():
        entry.written.add_punch(who, time)


def note_repeats(entry: Entry, runs: Runs) -> None:
    """These were stored already. Each run is in order."""
    texts = {who: _encoded(run) for who, run in runs.items() if run}
    notes = [
        (who, entry.id, blake2b(f"{who} {text}".encode(), digest_size=8).hexdigest(), text)
        for who, text in texts.items()
    ]
    if notes:  # A log that is sent again and again leaves one note.
        same = among(_repeats.employee, texts), among(_repeats.digest, [n[2] for n in notes])
        entry.db.execute(repeated_punches.delete().where(*same, _has_no_entry))
        bulk.insert(entry.db, repeated_punches, _repeats.keys()[1:], notes)


def _batches(db: Connection, target: int) -> Iterator[tuple[list[str], list[Bundle]]]:
    """Some people at a time, with what the entry did to their punches."""
    ours = bundles.written_by(target, punches)
    repeated = db.scalars(sa.select(_repeats.employee).where(_repeats.entry == target))
    everybody = sorted({*repeated, *bundles.employees_in(db, target, ours)})
    for people in bulk.batches(everybody, _PEOPLE_AT_ONCE):
        yield people, bundles.find(db, ours, among(entry_rows.c.employee, people))


def put_back_runs(entry: Entry, found: Sequence[Bundle]) -> list[Bundle]:
    """A removed run whose places are still free goes back in bulk. Returns the other bundles."""
    runs = {
        each.id: [before for before, _ in each.packed.rows if before]
        for each in found
        if _only_removes(each) and tuple(each.packed.columns) == _NAMES
    }
    if not runs:
        return list(found)
    times = [cells[_TIME] for run in runs.values() for cells in run]
    stored = sa.select(punches).where(
        among(punches.c.employee, {each.person.employee for each in found}),
        punches.c.time.between(min(times), max(times)),
    )
    taken = set(map(_key, entry.db.execute(stored)))
    runs = {id_: run for id_, run in runs.items() if taken.isdisjoint(map(_key, run))}
    bulk.insert(entry.db, punches, _NAMES, list(chain(*runs.values())))
    _remember(entry, ((None, cells) for run in runs.values() for cells in run))
    entry.tally.added += sum(map(len, runs.values()))
    return [each for each in found if each.id not in runs]


def take_out(entry: Entry, target: int) -> None:
    """Remove the punches that only the target stands for."""
    db, kept = entry.db, 0
    is_resent = _was_only_sent_again(db, target)
    for people, found in _batches(db, target):
        repeats = _repeats_of(db, people)
        brought = _brought(db, target, found, repeats)
        others = _only(repeats, lambda r: r.entry != target and (r.is_an_entry or not is_resent))
        doomed = [each for each in brought if not _is_in(each, others)] if others else brought
        kept += len(brought) - len(doomed)
        _remember(entry, ((cells, None) for cells in doomed))
        if doomed and doomed == brought and all(each[_ENTRY] == target for each in doomed):
            since = punches.c.time >= min(each[_TIME] for each in doomed)
            theirs = among(punches.c.employee, {each[_EMPLOYEE] for each in doomed})
            db.execute(punches.delete().where(theirs, since, punches.c.entry == target))
        else:
            bulk.delete(db, punches, list(map(_key, doomed)))
        entry.tally.removed += len(doomed)
    if kept:
        entry.tally.notes.append(f"Punches that stay, because a later log had them too: {kept:,}.")


def wind_back(db: Connection, target: int, which: ColumnElement[bool]) -> None:
    """Remove the punches that these bundles brought, whatever has repeated them since."""
    brought = _brought(db, target, bundles.find(db, bundles.written_by(target, punches), which), {})
    bulk.delete(db, punches, list(map(_key, brought)))


def _is_in(punch: Cells, repeats: LaterLogs) -> bool:
    """Whether one of these had it since it was added."""
    key, added_by = identity(punch[_TIME], punch[_SOURCE]), punch[_ENTRY] or 0
    theirs = repeats.get(punch[_EMPLOYEE], ())
    return any(each.entry > added_by and key in each.punches for each in theirs)


def _brought(
    db: Connection, target: int, found: Sequence[Bundle], repeats: LaterLogs
) -> list[Cells]:
    """The stored punches that it added, and those that stayed for its sake at an earlier undo."""
    firsts = [each.packed.marked_since for each in found if each.packed.marked_since is not None]
    added = {
        _key(after) for each in found for before, after in each.packed.rows if after and not before
    }
    own = _only(repeats, lambda each: each.entry == target)
    firsts += (time for _, time, _ in added)
    firsts += (min(each.punches) * REMOTE // SECOND for ours in own.values() for each in ours)
    if not firsts:
        return []
    theirs = among(punches.c.employee, {*own, *(each.person.employee for each in found)})
    query = sa.select(punches).where(theirs, punches.c.time >= min(firsts))
    if not (added or own):
        return list(map(tuple, db.execute(query.where(punches.c.entry == target))))
    undone = set(db.scalars(_undone))
    return [
        row
        for row in map(tuple, db.execute(query))
        if row[_ENTRY] == target
        or _key(row) in added
        or (row[_ENTRY] in undone and _is_in(row, own))
    ]


def _was_only_sent_again(db: Connection, target: int) -> bool:
    """Whether logs that added nothing had every one of its punches: the same log, most likely."""
    later = sa.select(_repeats.id).where(_repeats.entry > target, _has_no_entry)
    if db.scalar(later.limit(1)) is None:
        return False
    for people, found in _batches(db, target):
        again = _only(_repeats_of(db, people), lambda each: not each.is_an_entry)
        if not all(_is_in(punch, again) for punch in _brought(db, target, found, {})):
            return False
    return True


def _repeats_of(db: Connection, people: Collection[str]) -> LaterLogs:
    """Those of logs that were not undone."""
    query = (
        sa.select(*_repeats["employee", "entry", "punches"], entries.c.id)
        .outerjoin_from(repeated_punches, entries, entries.c.id == _repeats.entry)
        .where(among(_repeats.employee, people), _repeats.entry.not_in(_undone))
    )
    found = map(tuple, db.execute(query))
    return grouped((w, LaterLog(e, id_ is not None, _decoded(text))) for w, e, text, id_ in found)


def _only(repeats: LaterLogs, is_wanted: Callable[[LaterLog], bool]) -> LaterLogs:
    return grouped((who, r) for who, theirs in repeats.items() for r in theirs if is_wanted(r))


def _remember(entry: Entry, changes: Iterable[tuple[Cells | None, Cells | None]]) -> None:
    theirs = grouped(((old or new or ())[_EMPLOYEE], (old, new)) for old, new in changes)
    entry.remember_packed(punches, {Whose(w): Packed(_NAMES, each) for w, each in theirs.items()})
    for who, each in theirs.items():
        entry.written.add_punch(who, min((old or new or ())[_TIME] for old, new in each))


def _only_removes(bundle: Bundle) -> bool:
    return bool(bundle.packed.rows) and not any(after for _, after in bundle.packed.rows)


def _key(cells: Cells) -> tuple[str, int, str]:
    return cells[_EMPLOYEE], cells[_TIME], cells[_SOURCE]


def _encoded(run: Sequence[int]) -> str:
    """The steps from one to the next, which take some three bytes each."""
    steps = array("q", map(sub, run, chain([0], run)))
    return b64encode(zlib.compress(steps, 1)).decode()


def _decoded(text: str) -> set[int]:
    return {packed // REMOTE for packed in accumulate(array("q", zlib.decompress(b64decode(text))))}
