"""Allowances and leave credits: saving them, and finding those that hold for a person."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.errors import BadValue, check_each
from shared.core.spans import Timeline
from shared.core.vocabulary import MONTHS, Accrual, type_key
from shared.db import rows
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.db.tables import allowances, leave_credits
from shared.history import dated
from shared.history.entries import Entry
from shared.leave import balance, leave_types
from shared.leave.balance import Allowance
from shared.leave.rules import PAID
from shared.people import policies
from shared.people.rules import DEFAULT

# Each is a person's policy, if they have one, from a date. The first is from the start.
PolicyChanges = tuple[tuple[date, str | None], ...]


class Allowances:
    def __init__(self, stored: Iterable[Values]) -> None:
        self.types: dict[str, str] = {}  # by `type_key`
        self._rows: dict[str, list[Values]] = defaultdict(list)
        self._known: dict[PolicyChanges, dict[str, Timeline[Allowance | None]]] = {}
        for row in sorted(stored, key=dated.start):
            self.types.setdefault(type_key(row["type"]), row["type"])
            self._rows[type_key(row["type"])].append(row)

    def began(self, type_: str) -> date:
        """For anybody."""
        return min(map(dated.start, self._rows.get(type_key(type_), ())), default=date.min)

    def under(self, changes: PolicyChanges) -> dict[str, Timeline[Allowance | None]]:
        """By `type_key`, those that somebody with these policies ever has."""
        if changes not in self._known:
            each = ((key, list(_held(theirs, changes))) for key, theirs in self._rows.items())
            self._known[changes] = {k: Timeline([(None, None), *held]) for k, held in each if held}
        return self._known[changes]


def load(db: Connection) -> Allowances:
    return Allowances(rows.matching(db, allowances))


def _held(
    theirs: Sequence[Values], changes: PolicyChanges
) -> Iterator[tuple[date, Allowance | None]]:
    """A row for their own policy comes before one for everybody."""
    policy, has_begun = Timeline(changes), False
    for day in sorted({*policy.changes, *(row["from"] for row in theirs)}):
        latest = {(row["policy"] or "").casefold(): row for row in theirs if row["from"] <= day}
        row = latest.get((policy.on(day) or DEFAULT).casefold()) or latest.get("")
        if has_begun := has_begun or bool(row):
            yield day, _allowance(row) if row else None


def _allowance(row: Values) -> Allowance:
    accrual, month = row["accrual"] or Accrual.YEARLY, MONTHS.index(row["year_starts"] or "Jan") + 1
    return Allowance(row["days"], accrual, row["carry_over"], row["overdraft"] or 0, month)


def save(entry: Entry, given: Sequence[Values]) -> None:
    types, found = leave_types.load(entry.db), _resolved(entry, given)

    def check(row: Values) -> None:
        for name in ("days", "carry_over", "overdraft"):
            if (row[name] or 0) < 0:
                raise BadValue(name, f"{row[name]:g} is less than 0")
        if not (types.of(row["type"], date.max) or PAID).is_leave:
            raise BadValue("type", f"{row['type']} is work, so it takes nothing from a balance")

    dated.Dated(allowances).save(entry, found, check)
    for row in entry.stored(allowances, found).values():
        allowance, since = _allowance(row), row["from"]
        starts_year = (since.month, since.day) == (allowance.year_starts, 1)
        if allowance.accrual is Accrual.YEARLY and not starts_year:
            entry.tally.notes.append(
                f"{since} is within a leave year, so only joiners get {row['type']} by this before "
                "the next one starts. Give the others opening balances, as leave credits."
            )


def remove(entry: Entry, given: Sequence[Values]) -> None:
    dated.Dated(allowances).remove(entry, _resolved(entry, given))


def _resolved(entry: Entry, given: Sequence[Values]) -> list[Values]:
    found = leave_types.respelled(given, "type", load(entry.db).types.values())
    check_each(found, policies.names(entry.db).resolve_in)
    return [{"policy": None} | row for row in found]


def save_credits(entry: Entry, given: Sequence[Values]) -> None:
    known = load(entry.db)

    def check(row: Values) -> None:
        began = known.began(row["type"])
        if not balance.counts(row["date"], began):
            cause = f"the allowance of {row['type']} begins on {began}, so this would not count"
            raise BadValue("date", cause, "give the balance as it was on that day")
        if row["expires"] and row["days"] < 0:
            raise BadValue("expires", "days that are taken away cannot expire")
        if row["expires"] and row["expires"] < max(row["date"], began):
            raise BadValue("expires", f"{row['expires']} is before the days are credited")

    found = _credits(entry, given, known)
    entry.save(leave_credits, found, check)
    if others := {row["type"] for row in found if type_key(row["type"]) not in known.types}:
        entry.tally.notes.append(
            f"These have no allowance, so each has its own balance: {', '.join(sorted(others))}."
        )


def remove_credits(entry: Entry, given: Sequence[Values]) -> None:
    entry.remove(leave_credits, _credits(entry, given, load(entry.db)))


def _credits(entry: Entry, given: Sequence[Values], known: Allowances) -> list[Values]:
    stored = entry.db.scalars(sa.select(leave_credits.c.type).distinct())
    found = leave_types.respelled(given, "type", [*known.types.values(), *stored])
    check_each(found, StoredNames.employees_in(entry.db, found).resolve_in)
    return found
