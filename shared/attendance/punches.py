"""Adding and removing punches. One swipe and a log of millions go the same way."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from operator import sub
from typing import NamedTuple, NotRequired, TypedDict

from sqlalchemy import Connection

from shared.app import App
from shared.core.clock import HOUR, Instant, Minutes, days, utc_date, utc_midnight
from shared.core.errors import BadValue, check_each
from shared.core.lists import grouped
from shared.core.spans import Span
from shared.core.vocabulary import Direction, PunchSource
from shared.db import packed_punches
from shared.db.json_tables import among
from shared.db.names import StoredNames
from shared.db.packed_punches import REMOTE, SECOND, UNSTATED, WAYS, Runs, size_of, unpacked
from shared.db.rows import Values, matching
from shared.db.tables import breaks, punches
from shared.history import entries, punch_logs
from shared.history.entries import Actor, Done, Entry

KIND = "punches"
_FIRST_REAL_DAY = date(2002, 1, 1)  # Terminals that lose power start again in 2000 or 2001.
_MENDED_BY = 2 * HOUR  # how much later than before a sheet may say that a day began


class PunchRow(TypedDict):
    employee: str
    time: Instant
    direction: NotRequired[Direction | None]  # Left out, a stored punch keeps its own.
    source: NotRequired[PunchSource]  # a badge, unless it says otherwise


class StatedBreak(NamedTuple):
    """What a sheet says of one stretch of work. No minutes is no break."""

    employee: str
    start: Instant
    end: Instant  # the second after its last punch
    minutes: Minutes


def swipe(app: App, actor: Actor, punch: PunchRow) -> Done[None]:
    """It waits for no other entry, and is listed only in its employee's own history."""
    return entries.record(app, actor, KIND, lambda entry: save(entry, [punch]), swipe=True)


def save(entry: Entry, rows: Sequence[PunchRow]) -> None:
    first, last = map(utc_midnight, real_days(entry.app.now))

    def is_real(row: PunchRow) -> None:
        if not first <= row["time"] <= last:
            raise wrong_clock("that date")

    check_each(rows, StoredNames.employees_in(entry.db, rows).resolve_in, is_real)
    runs = {who: distinct(run)[0] for who, run in _packed(rows).items()}
    entry.tally.unchanged += len(rows) - size_of(runs)
    save_runs(entry, runs)


def remove(entry: Entry, rows: Sequence[PunchRow]) -> None:
    remove_runs(entry, _packed(rows))


def save_breaks(entry: Entry, rows: Sequence[Values]) -> None:
    """Each has an employee, a time within a day's work, and minutes. 0 takes it back."""
    check_each(rows, StoredNames.employees_in(entry.db, rows).resolve_in)
    none = [row for row in rows if row.get("minutes") == 0]
    entry.save(breaks, [row for row in rows if row.get("minutes") != 0])
    if stored := none and list(entry.stored(breaks, none).values()):
        entry.remove(breaks, stored)


def restate_breaks(entry: Entry, stated: Sequence[StatedBreak]) -> None:
    """Each takes the place of its day's others, which may be stored under a time since mended."""
    if not stated:
        return
    theirs = grouped((each.employee, (each.start - _MENDED_BY, each.end)) for each in stated)
    since, until = min(each.start for each in stated), max(each.end for each in stated)
    near = among(breaks.c.employee, theirs), breaks.c.time.between(since - _MENDED_BY, until)
    wanted = {(each.employee, each.start): each.minutes for each in stated if each.minutes}
    replaced = [
        row
        for row in matching(entry.db, breaks, *near)
        if (row["employee"], row["time"]) not in wanted
        and any(start <= row["time"] < end for start, end in theirs[row["employee"]])
    ]
    entry.remove(breaks, replaced)
    entry.save(breaks, [{"employee": w, "time": t, "minutes": n} for (w, t), n in wanted.items()])


def save_runs(entry: Entry, runs: Runs) -> None:
    """Each run is `distinct`, of a known employee, and on `real_days`."""
    with packed_punches.unwatched(entry.db, runs) as record_changes:
        for batch in packed_punches.batches(entry.db, runs):
            record_changes(_save_batch(entry, batch))


def add_pushed(db: Connection, runs: Runs, terminal: str, entry: Entry | None = None) -> None:
    """A terminal's punches only ever add. They come all day, so they are no entry of their own."""
    for batch in packed_punches.batches(db, {who: distinct(run)[0] for who, run in runs.items()}):
        count = packed_punches.insert_new(db, batch, entry.id if entry else None, terminal)
        if count < size_of(batch):
            packed_punches.claim(db, batch, terminal)
    if entry:
        punch_logs.mark(entry, runs)


def remove_runs(entry: Entry, runs: Runs) -> None:
    for batch in packed_punches.batches(entry.db, runs):
        given = [_row(who, packed) for who, run in batch.items() for packed in run]
        found = list(entry.stored(punches, given).values())
        entry.remove(punches, found, counted=False)
        entry.remove(breaks, list(entry.stored(breaks, given).values()))  # They go with their day.
        entry.tally.removed += len(found)
        entry.tally.unchanged += len(given) - len(found)


def distinct(run: Sequence[int]) -> tuple[Sequence[int], int]:
    """In order of time, with the last of each second and source; and how many others differed."""
    ordered = sorted(run)
    if min(map(sub, ordered[1:], ordered), default=REMOTE) >= REMOTE:
        return array("q", ordered), 0
    latest = {packed // REMOTE: packed for packed in run}
    differing = sum(latest[packed // REMOTE] != packed for packed in run)
    return array("q", sorted(latest.values())), differing


def real_days(now: Instant) -> Span:
    return Span(_FIRST_REAL_DAY, utc_date(now) + days(366))


def wrong_clock(day: object) -> BadValue:
    return BadValue("time", f"{day} cannot be right; the terminal's clock was reset or wrong")


def _save_batch(entry: Entry, batch: Runs) -> Runs:
    """Returns those that were new. A long log often repeats an earlier one, so it looks first."""
    size = size_of(batch)
    added, known, changed = (
        _sorted_out(entry, batch) if size >= packed_punches.MANY else (batch, {}, [])
    )
    count = packed_punches.insert_new(entry.db, added, entry.id) if added else 0
    if count < size_of(added):
        added, known, changed = _sorted_out(entry, batch)
    punch_logs.mark(entry, added)
    entry.save(punches, changed, counted=False)
    punch_logs.note_repeats(entry, known)
    entry.tally.added += count
    entry.tally.changed += len(changed)
    entry.tally.unchanged += size - count - len(changed)
    return added


def _sorted_out(entry: Entry, batch: Runs) -> tuple[Runs, Runs, list[Values]]:
    """The new ones, those that are stored, and the rows of these that have another direction."""
    new, known, changed = dict(batch), {}, []
    for who, stored in packed_punches.stored_among(entry.db, batch, entry.id).items():
        known[who] = run = new.pop(who)
        if differing := [packed for packed in run if packed not in stored]:
            times = {packed // REMOTE for packed in stored}
            known[who] = [packed for packed in run if packed // REMOTE in times]
            new[who] = [packed for packed in differing if packed // REMOTE not in times]
            changed += [
                _row(who, p) for p in differing if p // REMOTE in times and p % REMOTE != UNSTATED
            ]
    return {who: run for who, run in new.items() if run}, known, changed


def _packed(rows: Iterable[PunchRow]) -> Runs:
    runs = defaultdict(list)
    for row in rows:
        way = WAYS[row["direction"]] if "direction" in row else UNSTATED
        source = REMOTE if row.get("source") == PunchSource.REMOTE else 0
        runs[row["employee"]].append(row["time"] * SECOND + source + way)
    return runs


def _row(who: str, packed: int) -> Values:
    time, direction, source = unpacked(packed)
    return {"employee": who, "time": time, "direction": direction, "source": source}
