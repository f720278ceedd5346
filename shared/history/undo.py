"""Taking an entry back. An undo is an entry too, so it can be taken back in its turn."""

from collections.abc import Callable, Iterable, Mapping

import sqlalchemy as sa
from sqlalchemy import ColumnElement

from shared.db.tables import entries
from shared.errors import Refusal
from shared.history import conflicts, listing, restoring
from shared.history.entries import Entry
from shared.history.listing import Listed

KIND = "undo"
_NONE = sa.false()
Reversal = Callable[[Entry, Listed], None]


def undo(entry: Entry, target: Listed, special: Mapping[str, Reversal]) -> None:
    """`special` reverses the kinds of entry that did more than change rows."""
    if target.undone:
        later = listing.newest(entry.db, 1, entries.c.undoes == target.id)
        cure = f" To bring it back, undo entry {later[0].id}." if later else ""
        raise Refusal(f"Entry {target.id} is already undone.{cure}")
    chain = [target]
    while chain[-1].undoes:
        chain.append(listing.one(entry.db, chain[-1].undoes))
    special.get(chain[-1].kind, put_rows_back)(entry, target)
    entry.keep_even_if_empty(undoes=target.id)
    for depth, each in enumerate(chain):
        entry.db.execute(
            entries.update().where(entries.c.id == each.id).values(undone=depth % 2 == 0)
        )


def put_rows_back(
    entry: Entry,
    target: Listed,
    but: ColumnElement[bool] = _NONE,
    their_conflicts: Iterable[conflicts.Conflict] = (),
) -> None:
    """`but` picks the bundles that the caller compares and reverses in its own way."""
    if found := [*conflicts.every(entry.db, target.id, ~but), *their_conflicts]:
        raise blocked(entry, target, *max(found))  # The newest is the one to undo first.
    restoring.restore(entry, target.id, ~but)


def blocked(entry: Entry, target: Listed, later: int, deed: str) -> Refusal:
    return Refusal(
        f"Entry {target.id} cannot be undone: the later {listing.one(entry.db, later)} {deed}. "
        "Undo that one first."
    )


def never(entry: Entry, target: Listed) -> None:
    raise Refusal(
        f"Entry {target.id} erased a person, which cannot be undone. "
        "To undo an earlier entry, give its number."
    )
