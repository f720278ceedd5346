"""What later input changed in closed days' pay. A person's next closing settles it, once."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.attendance.days import Days
from shared.attendance.healing import inputs, versions
from shared.attendance.rules import closed_day
from shared.attendance.rules.closed_day import Version, Worth
from shared.attendance.rules.figures import Figures, total
from shared.core.lists import grouped
from shared.core.spans import ALWAYS, Span
from shared.db import bulk, closed, rows, tables
from shared.db.json_tables import among
from shared.db.tables import closing_lines, closings, progress

_PEOPLE_AT_ONCE = 200


class Part(NamedTuple):
    figures: Figures
    settled_in: date | None  # the last day of the closing that settled it, or None while it is due


class Adjustment(NamedTuple):
    """A closed day that input has changed."""

    employee: str
    day: date
    frozen: Worth
    new: Worth  # with the pay that it is owed in all
    parts: list[Part]
    latest: Part | None  # of its present form, unless that can give no arrears


def of_whom(db: Connection, ids: Collection[str], span: Span, *where: Any) -> list[list[str]]:
    """Those who may have adjustments, as many at a time as memory allows."""
    if len(ids) <= _PEOPLE_AT_ONCE:
        return [list(ids)] if ids else []
    anybody = inputs.select_over(
        tables.versions, span.of_each(ids), [], *versions.CORRECTION, *where
    )
    corrected = set(db.scalars(anybody.distinct()))
    return list(bulk.batches((who for who in ids if who in corrected), _PEOPLE_AT_ONCE))


def adjustments(
    db: Connection, fresh: Days, ids: Collection[str], span: Span, *where: Any
) -> list[Adjustment]:
    """In the order of the ids, and then of the dates."""
    stored, closed_in = rows.together(
        db,
        versions.select_corrected(span.of_each(ids), *where),
        sa.select(closing_lines.c.employee, *closings.c["id", "last_version", "last_day"])
        .join_from(closing_lines, closings, closed.has_line)
        .where(closed.stands, among(closing_lines.c.employee, ids)),
    )
    # Of two closings with the same last version, the earlier settled it.
    ends = grouped((row[0], row[2:]) for row in sorted(closed_in, reverse=True))
    lists = versions.as_lists(stored)
    every = (_adjustment(w, *day, dict(ends[w])) for w in ids for day in sorted(lists[w].items()))
    return [e for e in every if e.new != e.frozen or any(part.figures for part in e.parts)]


def due(db: Connection, fresh: Days, ids: Collection[str]) -> dict[str, Figures]:
    """Of those who have any."""
    version, owed = tables.versions.c, dict[str, Figures]()
    settled = sa.select(progress.c.last_version).where(progress.c.employee == version.employee)
    is_new = version.id > sa.func.coalesce(settled.scalar_subquery(), 0)
    for some in of_whom(db, ids, ALWAYS, is_new):
        found = adjustments(db, fresh, some, ALWAYS, is_new)
        parts = grouped((e.employee, p.figures) for e in found for p in e.parts if not p.settled_in)
        owed |= {who: figures for who, each in parts.items() if (figures := total(each))}
    return owed


def _adjustment(who: str, day: date, every: list[Version], ends: dict[int, date]) -> Adjustment:
    marks = sorted(ends)
    owed = zip(closed_day.arrears(every, marks), [*map(ends.get, marks), None], strict=True)
    parts = [Part(figures, end) for figures, end in owed if figures is not None]
    *_, last = closed_day.corrections(every)
    frozen = closed_day.frozen(every)
    if last.pay is not None:
        return Adjustment(who, day, frozen, Worth(last.row, last.pay), parts, parts[-1])
    shown = next(each.worth for each in reversed(every) if each.worth.row == last.row)
    return Adjustment(who, day, frozen, frozen if last.row == frozen.row else shown, parts, None)
