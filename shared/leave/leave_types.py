"""Reading, saving and removing the types of leave that a site has described."""

from collections.abc import Iterable, Sequence
from datetime import date

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.errors import BadValue
from shared.core.lists import grouped
from shared.core.vocabulary import type_key
from shared.db import closed, rows
from shared.db.rows import Values
from shared.db.tables import allowances, closings, leave_types, leaves
from shared.history import dated
from shared.history.entries import Entry
from shared.history.listing import Listed
from shared.leave.rules import PAID, LeaveType, LeaveTypes, usual

_TYPES = dated.Dated(leave_types, is_general=lambda row: usual(row["name"]) is not None)


def load(db: Connection) -> LeaveTypes:
    return of(rows.matching(db, leave_types))


def of(stored: Iterable[Values]) -> LeaveTypes:
    """From all the table's rows."""
    named = grouped((type_key(row["name"]), row) for row in sorted(stored, key=dated.start))
    timelines = {key: dated.timeline(theirs, _type) for key, theirs in named.items()}
    standing = (named[key][-1]["name"] for key, each in timelines.items() if each.on(date.max))
    return LeaveTypes(timelines, sorted(standing))


def save(entry: Entry, given: Sequence[Values]) -> None:
    """The first row of an unknown type holds from the start, since closed days wait for it too."""
    _TYPES.save(entry, _respelled(entry.db, given), _check)


def remove(entry: Entry, given: Sequence[Values]) -> None:
    dated.Dated(leave_types).remove(entry, _respelled(entry.db, given))


def _reverse(entry: Entry, target: Listed) -> None:
    """A type's first row stays for closed days once a closing has paid by it."""
    has_paid = rows.exists(entry.db, closings.c.entry > target.id, closed.stands)
    (dated.Dated(leave_types) if has_paid else _TYPES).reverse(entry, target)


def _respelled(db: Connection, given: Sequence[Values]) -> list[Values]:
    return respelled(given, "name", db.scalars(sa.select(leave_types.c.name)))


def respelled(given: Sequence[Values], column: str, stored: Iterable[str]) -> list[Values]:
    """Each row's type as it is stored or, if it is new, as it is first written."""
    known = {type_key(name): name for name in stored}
    return [row | {column: known.setdefault(type_key(row[column]), row[column])} for row in given]


def _check(row: Values) -> None:
    if row["paid"] not in (None, 0, 0.5, 1):
        raise BadValue("paid", f"{row['paid']} is not 1, 0.5 or 0")
    if row["paid"] not in (None, 1) and not _type(row).is_leave:
        raise BadValue("paid", "duty and remote work are paid as any day of work is")


def _type(row: Values) -> LeaveType:
    """What a row leaves empty, its name says."""
    by_name = usual(row["name"]) or PAID
    paid = by_name.paid if row["paid"] is None else row["paid"]
    return LeaveType(paid, row["counts_as"] or by_name.counts_as)


def to_offer(db: Connection) -> list[str]:
    """The site's own names first, and then usual ones that it lacks."""
    some = sa.select(leaves.c.type).limit(1000).subquery()
    own = sa.union(*map(sa.select, (leave_types.c.name, allowances.c.type, some.c.type)))
    names: dict[str, str] = {}
    for name in (*sorted(db.scalars(own)), "Annual", "Sick", "Unpaid", "On duty"):
        names.setdefault(type_key(name), name)
    return list(names.values())


REVERSALS = {"leave_types": _reverse}
