"""The site's steps, and the search for applications that are owed one."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import zip_longest
from typing import NotRequired, TypedDict

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.core.clock import days
from shared.core.lists import grouped
from shared.core.vocabulary import ApplicationStatus, Cadence
from shared.db import rows
from shared.db.json_tables import json_table
from shared.db.tables import applications, cadences, interviews, ledger, owners
from shared.follow_ups.applications import REPLIED, STATUS
from shared.follow_ups.cadences import BUILT_IN, LIVE, THANKS, Cadences, Key, Step
from shared.follow_ups.owners import Owner
from shared.history.entries import Entry

_app = applications.c
_SITE = ""  # in place of an owner, for all who keep the site's days
_WINDOW = {"owner": _app.owner.type, "step": sa.Integer(), "first": sa.Date(), "last": sa.Date()}


class StepRow(TypedDict):
    cadence: Cadence
    step: int
    title: NotRequired[str]
    note: NotRequired[str]


def load(db: Connection) -> Cadences:
    """A cadence with no rows has the built-in steps."""
    found = db.execute(sa.select(cadences).order_by("step"))
    return {**BUILT_IN, **grouped((name, Step(days, days, *words)) for name, days, *words in found)}


def save(entry: Entry, given: Sequence[StepRow]) -> None:
    """Each cadence that is named gets these steps and no others."""
    entry.save(cadences, given)
    kept = {rows.key_of(cadences, row) for row in given}
    named = rows.matching(entry.db, cadences, cadences.c.cadence.in_({name for name, _ in kept}))
    entry.remove(cadences, [row for row in named if rows.key_of(cadences, row) not in kept])


def remove(entry: Entry, given: Sequence[StepRow]) -> None:
    entry.remove(cadences, given)


def owing(
    db: Connection, site: Cadences, today: date, lapse: int, owner: str | None = None
) -> set[Key]:
    """All that are owed an unwritten step in some zone. `cadences.owed` has the last word.

    The database finds them, so that a lapsed application is never read.
    """
    choosers = sa.select(owners.c.address).where(owners.c.days.is_not(None))
    only = [] if owner is None else [_app.owner == owner]
    if owner is not None:
        choosers = choosers.where(owners.c.address == owner)
    own = {
        address: Owner(address, chosen_days=chosen).cadences(site)
        for address, chosen in db.execute(choosers.add_columns(owners.c.days))
    }
    others = [_app.owner.not_in(choosers)] if own else []
    return {
        *_owing(db, {_SITE: site}, today, lapse, *only, *others),
        *_owing(db, own, today, lapse),
    }


def _owing(
    db: Connection,
    by_owner: Mapping[str, Cadences],
    today: date,
    lapse: int,
    *where: ColumnElement[bool],
) -> Iterator[Key]:
    for cadence in Cadence:
        windows = [
            (owner, *window)
            for owner, theirs in by_owner.items()
            for window in _windows(theirs[cadence], today, lapse)
        ]
        if not windows:
            continue
        steps, other = json_table(_WINDOW, windows), interviews.alias("other")
        met = sa.exists().where(other.c.owner == _app.owner, other.c.application == _app.id)
        source: sa.FromClause
        is_wanted: ColumnElement[bool]
        if cadence is Cadence.APPLIED:
            source, anchor = applications, _app.applied
            is_wanted = (STATUS == ApplicationStatus.APPLIED) & REPLIED.is_(None) & ~met
        else:
            source, anchor = applications.join(interviews), interviews.c.date
            is_wanted = sa.and_(
                STATUS.in_(LIVE),
                REPLIED.is_(None) | (anchor >= REPLIED),
                (steps.c.step <= THANKS) | ~met.where(other.c.date > anchor),
            )
        is_written = sa.exists().where(
            ledger.c.owner == _app.owner,
            ledger.c.application == _app.id,
            ledger.c.cadence == cadence,
            ledger.c.anchor == anchor,
            ledger.c.step >= steps.c.step,
        )
        in_step: ColumnElement[bool] = anchor.between(steps.c.first, steps.c.last)
        if _SITE not in by_owner:
            in_step &= steps.c.owner == _app.owner
        query = sa.select(_app.owner, _app.id).where(
            anchor.between(min(each[2] for each in windows), max(each[3] for each in windows)),
            is_wanted,
            _app.owner_muted == sa.false(),
            ~is_written,
            *where,
        )
        yield from map(Key._make, db.execute(query.select_from(source.join(steps, in_step))).all())


def _windows(steps: Sequence[Step], today: date, lapse: int) -> Iterator[tuple[int, date, date]]:
    """Each step, with the first and last anchor for which it is the latest one due in some zone."""
    for step, following in zip_longest(steps, steps[1:]):
        oldest = following.days - 1 if following else step.days + lapse
        yield step.number, today - days(oldest + 1), today - days(step.days - 1)
