"""Saving and removing leave."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

from sqlalchemy import Connection

from shared.core.clock import long_date, utc_date
from shared.core.errors import BadRows, BadValue, Problem, Refusal, Use, check_each
from shared.core.spans import Span
from shared.core.vocabulary import Half, LeaveStatus, type_key
from shared.db.json_tables import among
from shared.db.names import StoredNames
from shared.db.rows import matching
from shared.db.tables import leaves
from shared.history.entries import Entry
from shared.leave import leave_types
from shared.leave.rules import MOST_PERMISSION_HOURS, VOID, Booking
from shared.people import policies, records

Given = Mapping[str, Any]

# Leave that comes without an id is given one, so that a later row finds the leave that it is about.
# That id is `employee/first day`. Other leave that begins on that day takes a suffix.
_SUFFIXES = ("", "/second", "/2", "/3", "/4", "/5")
_MANY = 1000
_MOST_NOTES = 20
_NEAR_DAYS = 31
_WHOLE = {"employee", "from", "to", "type"}


class Likeness(NamedTuple):
    """What tells apart leaves that begin on one day. None is unsaid, or the whole day."""

    type: str | None
    half: Half | None
    is_rejected: bool  # One that was turned down is often asked for again.

    @classmethod
    def of(cls, row: Given) -> "Likeness":
        half = row.get("half") or (Half.SECOND if row.get("from_half") is Half.SECOND else None)
        type_ = row["type"].casefold() if "type" in row else None
        return cls(type_, half, row.get("status") is LeaveStatus.REJECTED)

    def is_other_half(self, other: "Likeness") -> bool:
        if not (self.half and other.half):
            return False
        if Half.EITHER in (self.half, other.half):
            return not self.has_type_of(other)
        return self.half is not other.half

    def has_type_of(self, other: "Likeness") -> bool:
        return self.type in (None, other.type)

    def is_like(self, other: "Likeness") -> bool:
        return self.has_type_of(other) and not self.is_other_half(other)


def given_ids(db: Connection, rows: Sequence[Given]) -> list[Given]:
    """The same rows in the same order, each with an id."""
    result = list(rows)
    for stem, places, stored in _by_first_day(db, rows):
        if len(places) == 1 and _is_alone(row := rows[places[0]], stem, stored):
            result[places[0]] = {**row, "id": stem}
            continue
        ids = _matches({Likeness.of(rows[place]): rows[place] for place in places}, stored)
        taken = stored.keys() | ids.values()
        free = (stem + suffix for suffix in _SUFFIXES if stem + suffix not in taken)
        for place in sorted(places, key=lambda n: Likeness.of(rows[n]).half is Half.SECOND):
            likeness = Likeness.of(rows[place])
            if not (id_ := ids.get(likeness) or next(free, None)):
                cause = "too many leaves begin that day; give ids"
                raise BadRows([Problem(cause, "id", place=place)])
            ids[likeness], result[place] = id_, {**rows[place], "id": id_}
    return result


def named_by(db: Connection, rows: Sequence[Given]) -> list[str]:
    """The ids that these rows name. A row that names nothing stored gives an empty one."""
    ids = [row["id"] for row in rows if row.get("id")]
    for _, places, stored in _by_first_day(db, rows):
        for wanted in (Likeness.of(rows[place]) for place in places):
            ids += [id_ for id_, old in stored.items() if wanted.is_like(Likeness.of(old))] or [""]
    return ids


def _by_first_day(
    db: Connection, rows: Sequence[Given]
) -> Iterator[tuple[str, list[int], dict[str, Given]]]:
    """For each employee and first day: the places of rows without ids, and what is stored."""
    stems = defaultdict(list)
    for place, row in enumerate(rows):
        if not row.get("id"):
            stems[f"{row['employee']}/{row['from']}"].append(place)
    if len(stems) < _MANY:
        wanted = among(leaves.c.id, (stem + suffix for stem in stems for suffix in _SUFFIXES))
    else:  # Few have a suffix, so it is quicker to read all of those.
        wanted = among(leaves.c.id, stems) | leaves.c.id.like("%/____-__-__/%")
    stored = {row["id"]: row for row in matching(db, leaves, wanted)} if stems else {}
    for stem, places in stems.items():
        ids = [stem + suffix for suffix in _SUFFIXES] if stored else ()
        yield stem, places, {id_: stored[id_] for id_ in ids if id_ in stored}


def _is_alone(row: Given, stem: str, stored: Mapping[str, Given]) -> bool:
    """Most leave has its first day to itself, and so needs no matching."""
    return not stored or (stored.keys() == {stem} and Likeness.of(row) == Likeness.of(stored[stem]))


def _matches(new: Mapping[Likeness, Given], stored: Mapping[str, Given]) -> dict[Likeness, str]:
    """The closest pairs first. Only leave that stands may replace one of another type."""
    tests: list[Callable[[Likeness, Likeness], bool]] = [
        Likeness.__eq__,
        Likeness.is_like,
        lambda one, old: new[one].get("status") not in VOID and not one.is_other_half(old),
    ]
    standing_first = sorted(stored, key=lambda id_: stored[id_]["status"] in VOID)
    unmatched = {id_: Likeness.of(stored[id_]) for id_ in standing_first}
    found: dict[Likeness, str] = {}
    for test in tests if stored else ():
        for one in [each for each in new if each not in found]:
            if id_ := next((id_ for id_, old in unmatched.items() if test(one, old)), None):
                found[one] = id_
                del unmatched[id_]
    return found


def save(entry: Entry, rows: Sequence[Given]) -> None:
    """A row that changes a stored leave needs only its key, and what changes."""
    _check_keys(entry, rows)
    entry.save(leaves, given_ids(entry.db, rows), _is_in_order)


def save_list(entry: Entry, rows: Sequence[Given]) -> None:
    """For another system's list. Without ids, it may hold stored leave under new dates."""
    _check_keys(entry, rows)
    rows = _without_reused_ids(entry, rows)
    named = given_ids(entry.db, rows)
    listed = [new for row, new in zip(rows, named, strict=True) if _is_dated_only(row)]
    moves = _moves(entry, listed, {row["id"] for row in named}) if listed else []
    entry.save(leaves, named, _is_in_order)
    entry.remove(leaves, [old for old, _ in moves], counted=False)
    entry.tally.added -= len(moves)
    entry.tally.changed += len(moves)
    entry.tally.notes += [
        f"{_described(old)} has moved to {_dates(new)}. If both stand, list both in the file."
        for old, new in moves[:_MOST_NOTES]
    ]


def _without_reused_ids(entry: Entry, rows: Sequence[Given]) -> Sequence[Given]:
    """Some systems number each file's rows afresh. Such an id must not replace other leave."""
    whole = {n: row for n, row in enumerate(rows) if row.get("id") and row.keys() >= _WHOLE}
    stored = entry.stored(leaves, whole.values()) if whole else {}
    olds = {n: old for n, row in whole.items() if (old := stored.get((row["id"],)))}
    apart = {n: old for n, old in olds.items() if not _overlap(old, rows[n])}
    # Its dates may be corrected, or whose it is, but hardly both.
    changes = {n: {c for c in _WHOLE if old[c] != rows[n][c]} for n, old in apart.items()}
    reused = {n for n, changed in changes.items() if changed > {"employee"}}
    is_counted = [row.get("id") for row in rows] == [str(n + 1) for n in range(len(rows))]
    if is_counted and not reused and len(apart) == len(olds):
        reused = _all_replaced(entry, rows, apart)
    if reused:
        old, reused = apart[min(reused)], set(whole) if is_counted else reused
        entry.tally.notes.append(
            f"{_described(old)} has the id {old['id']} already, and stays. Rows that go by their "
            f"employee and first day instead: {len(reused):,}."
        )
    entry.tally.notes += [
        f"{_described(old)} is now that of {rows[n]['employee']} for {_dates(rows[n])}, by its id."
        for n, old in apart.items()
        if n not in reused
    ][:_MOST_NOTES]
    return _by_sameness(entry.db, rows, reused) if reused else rows


def _overlap(old: Given, new: Given) -> bool:
    return not _passes(old, new) and old["from"] <= new["to"] and new["from"] <= old["to"]


def _passes(old: Given, new: Given) -> bool:
    return bool(old["employee"] != new["employee"])


def _all_replaced(entry: Entry, rows: Sequence[Given], apart: Mapping[int, Given]) -> set[int]:
    """Of ids 1, 2, 3, none of which names the leave that it did. One alone may be a correction."""
    today = utc_date(entry.app.now)
    past = {n for n, old in apart.items() if old["to"] < today and old["status"] not in VOID}
    if len(past) > 1:
        return past
    for place, old in apart.items():
        is_retyped = place in past and type_key(old["type"]) != type_key(rows[place]["type"])
        if is_retyped or _passes(old, rows[place]):
            cause = f"{old['employee']}'s leave for {_dates(old)} has this id, and would be lost"
            cures = (
                Use("ignore", when="if the ids start again in each file"),
                "to change that leave, leave out the columns that stay the same",
            )
            raise BadRows([Problem(cause, "id", cures, place=place)])
    return set()


def _by_sameness(db: Connection, rows: Sequence[Given], places: Set[int]) -> list[Given]:
    """These rows lose their ids, or take the one under which the same leave is stored."""

    def key(row: Given) -> tuple[object, ...]:
        return row["employee"], row["from"], Likeness.of(row)[:2]

    theirs = among(leaves.c.employee, {rows[n]["employee"] for n in places})
    found = matching(db, leaves, theirs, leaves.c["from"] >= min(rows[n]["from"] for n in places))
    ids = {key(row): row["id"] for row in found if f"/{row['from']}" not in row["id"]}
    return [{**row, "id": ids.get(key(row))} if n in places else row for n, row in enumerate(rows)]


def _is_dated_only(row: Given) -> bool:
    return not row.get("id") and row.keys() >= {"from", "to", "type", "status"}


def _moves(entry: Entry, listed: Sequence[Given], named: Set[str]) -> list[tuple[Given, Given]]:
    """Stored leave that the list has dropped, each with the new row that takes its place."""
    first, last = min(row["from"] for row in listed), max(row["to"] for row in listed)
    theirs = among(leaves.c.employee, {row["employee"] for row in listed})
    since, until = Span(first, last).padded(_NEAR_DAYS, _NEAR_DAYS)
    found = matching(entry.db, leaves, theirs, leaves.c["to"] >= since, leaves.c["from"] <= until)
    near = {row["id"]: row for row in found if f"/{row['from']}" in row["id"]}
    stored = {id_: row for id_, row in near.items() if row["to"] >= first and row["from"] <= last}
    dropped = [row for id_, row in stored.items() if id_ not in named and row["status"] not in VOID]
    # A list that repeats what is stored is a newer copy of it, and so is complete for its dates.
    repeated = [row["status"] for id_, row in stored.items() if id_ in named]
    whole_for = set(repeated) if len(repeated) >= len(dropped) else set()
    new = defaultdict(list)
    for row in listed:
        if row["id"] not in stored and row["status"] not in VOID:
            new[row["employee"], row["type"].casefold()].append(row)
    moves: list[tuple[Given, Given]] = []
    types = {type_ for _, type_ in new} | {
        stored[i]["type"].casefold() for i in stored.keys() & named
    }
    unsure = []
    for old in sorted(dropped, key=lambda row: (row["from"], row["id"])):
        alike = new[old["employee"], old["type"].casefold()]
        is_missed = old["status"] in whole_for and old["from"] >= first
        overlapping = [row for row in alike if Booking.of(old).shared_day(Booking.of(row))]
        if candidates := overlapping or (alike if is_missed else []):
            alike.remove(row := min(candidates, key=lambda row: abs(row["from"] - old["from"])))
            del near[old["id"]]
            moves.append((old, row))
        elif is_missed and old["type"].casefold() in types:
            unsure.append((old, "is no longer in this file"))
    # A list of only what is new looks the same whether leave moved or more was taken.
    unsure += [
        (old, f"may have moved to {_dates(row)}")
        for id_, old in sorted(near.items())
        for row in new[old["employee"], old["type"].casefold()]
        if id_ not in named and _may_have_moved(old, row)
    ]
    _check_left_out(entry, unsure)
    return moves


def _check_left_out(entry: Entry, unsure: Sequence[tuple[Given, str]]) -> None:
    """Each of these stored leaves may stand or not. Punches will tell, since a day of leave that
    is worked waits. So a feed is stopped only by leave that docks somebody who never punches."""
    if not unsure:
        return
    people = records.load(entry.db, {old["employee"] for old, _ in unsure})
    types, named, docking = leave_types.load(entry.db), policies.load(entry.db).named, []
    for old, why in unsure:
        day = old["from"]
        terms = people[old["employee"]].timeline.on(day)
        type_ = types.of(old["type"], day, named(terms["policy"], day))
        if terms["exempt"] and (type_ is None or type_.paid < 1):
            docking.append(f"{_described(old)} {why}.")
    if docking:
        cure = "give each such leave a row: as it is if it stands, or as cancelled if it does not"
        raise Refusal(" ".join(docking[:_MOST_NOTES]), cure)
    entry.tally.notes += [
        f"{_described(old)} {why}. It counts until it is cancelled."
        for old, why in unsure[:_MOST_NOTES]
    ]


def _may_have_moved(old: Given, new: Given) -> bool:
    is_as_long = old["to"] - old["from"] == new["to"] - new["from"]
    is_near = 0 < abs((new["from"] - old["from"]).days) <= _NEAR_DAYS
    return is_as_long and is_near and old["status"] not in (*VOID, LeaveStatus.UTILISED)


def _described(row: Given) -> str:
    return f"The {row['type']} leave of {row['employee']} for {_dates(row)}"


def _dates(row: Given) -> str:
    return " to ".join(map(long_date, dict.fromkeys((row["from"], row["to"]))))


def remove(entry: Entry, rows: Sequence[Given]) -> None:
    _check_keys(entry, rows)
    entry.remove(leaves, [{"id": id_} for id_ in named_by(entry.db, rows)])


def _check_keys(entry: Entry, rows: Sequence[Given]) -> None:
    check_each(rows, _has_key, StoredNames.employees_in(entry.db, rows).resolve_in)


def _has_key(row: Given) -> None:
    if not (row.get("id") or row.keys() >= {"employee", "from"}):
        raise BadValue("id", "a leave needs an id, or else an employee and a from date")


def _is_in_order(row: Given) -> None:
    if row["hours"] is not None and not 0 < row["hours"] <= MOST_PERMISSION_HOURS:
        raise BadValue("hours", f"leave of over {MOST_PERMISSION_HOURS} hours is a half or a day")
    if row["to"] < row["from"]:
        raise BadValue("to", f"{row['to']} is before the first day, {row['from']}")
    if row["to"] == row["from"] and (row["from_half"], row["to_half"]) == (Half.SECOND, Half.FIRST):
        raise BadValue("to_half", "the leave would end at midday, before it begins")
