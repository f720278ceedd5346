"""What the database knows of forms: the answer that each got, and what changed behind its page."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy import Connection, Table
from sqlalchemy.exc import IntegrityError

from shared.core.clock import DAY, Instant
from shared.db import rows
from shared.db.tables import employees, entries, entry_rows, form_answers
from shared.history import bundles
from shared.history.bundles import Bundle

_KEPT_FOR = 7 * DAY
_NEWEST = sa.select(sa.func.max(entries.c.id)).where(entries.c.swipe == sa.false())


class Reply(NamedTuple):
    text: str
    to: str | None = None  # the page that shows it
    entry: int | None = None  # gives it a button
    way_back: str = "undo"  # the word on that button
    by: str | None = None  # Nobody else is shown it.
    is_undone: bool = False


class Repeat(Exception):
    """That form has its answer already, so this transaction must not commit."""


def keep(db: Connection, key: str, answer: Reply, now: Instant) -> None:
    """Sealed with the form's key, which only its browser has.

    An answer names people and can hold a board's link, so it must not outlive an erasure in a
    form that anybody can read.
    """
    from cryptography.fernet import Fernet  # The night, which only deletes, need not load it.

    sealed = Fernet(f"{key}=").encrypt(msgspec.json.encode(answer)).decode()
    new = form_answers.insert().values(id=_id(key), time=now, undoes=answer.entry, sealed=sealed)
    try:
        db.execute(new)
    except IntegrityError:
        raise Repeat from None


def replace_empty(db: Connection, key: str, answer: Reply, now: Instant) -> None:
    """The tap that found nothing left to do may have been answered before the one that did it."""
    db.execute(
        form_answers.delete().where(form_answers.c.id == _id(key), form_answers.c.undoes.is_(None))
    )
    keep(db, key, answer, now)


def find(db: Connection, key: str) -> Reply | None:
    from cryptography.fernet import Fernet

    query = sa.select(form_answers.c.sealed, entries.c.undone).where(form_answers.c.id == _id(key))
    query = query.outerjoin_from(form_answers, entries, entries.c.id == form_answers.c.undoes)
    for sealed, is_undone in db.execute(query).all():
        answer = msgspec.json.decode(Fernet(f"{key}=").decrypt(sealed), type=Reply)
        return answer._replace(is_undone=bool(is_undone))
    return None


def forget_old(db: Connection, now: Instant) -> None:
    db.execute(form_answers.delete().where(form_answers.c.time < now - _KEPT_FOR))


def _id(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


def newest_entry(db: Connection) -> int:
    """Swipes take no turn, so one can commit before an entry with a lower number does."""
    return db.scalar(_NEWEST) or 0


def saves_over_unseen(db: Connection, entry: int, seen: int) -> bool:
    """Whether an entry replaces anything that came after the entry `seen`.

    That is a value which has changed since, a row which has been replaced, or any row of somebody
    whose id has changed hands.
    """
    theirs, ours = entry_rows.c, entry_rows.alias("ours").c
    same_person = [
        sa.func.coalesce(ours[name], "") == sa.func.coalesce(theirs[name], "")
        for name in bundles.Whose._fields
    ]
    same_table = (theirs.table_name == ours.table_name) | (theirs.table_name == employees.name)
    related = sa.exists().where(ours.entry == entry, same_table, *same_person)
    found = bundles.find(db, theirs.entry > seen, related)
    unseen = [each for each in found if each.entry != entry]
    own = [each for each in found if each.entry == entry]
    return any(each.packed.renamed for each in unseen) or any(
        _collide(table, own, unseen) for table in {each.table for each in unseen}
    )


def _collide(table: Table, own: Sequence[Bundle], unseen: Sequence[Bundle]) -> bool:
    own, unseen = ([each for each in some if each.table is table] for some in (own, unseen))
    earlier = bundles.net_changes(table, unseen)
    removed = {
        rows.key_of(table, before)
        for each in unseen
        for before, after in each.changes()
        if before and not after
    }
    for key, (before, after) in bundles.net_changes(table, own).items():
        shown = earlier[key][0] if key in earlier else before
        if shown and before and after and key not in removed:
            names = [c.name for c in table.c if c.name in before and "unshown" not in c.info]
            if any(shown.get(n) != before[n] for n in names if after[n] != before[n]):
                return True
        elif shown != before:
            return True
    return False
