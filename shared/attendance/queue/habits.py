"""When somebody usually comes and goes, for suggesting a missing time where no shift gives one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from statistics import median_low
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.attendance.explaining.facts import Worked
from shared.attendance.healing.circumstances import as_table
from shared.clock import Instant, local
from shared.db.tables import attendance
from shared.spans import Span, extent, merged
from shared.vocabulary import Doubt, RowSource

_DAYS_AROUND = 28
_LEAST_DAYS = 2
_ALIKE = timedelta(hours=2)  # Days whose other end is further off were another shift.
_STEP = timedelta(minutes=5)

Ends = tuple[Instant | None, Instant | None]  # an arrival and a departure


class Settled(NamedTuple):
    """A day that its own punches settled."""

    date: date
    first_in: Instant
    last_out: Instant


def lacks_an_end(worked: Worked) -> bool:
    return worked.row.doubt in (Doubt.MISSING_IN, Doubt.MISSING_OUT)


def load(db: Connection, days: Iterable[Worked]) -> dict[str, list[Settled]]:
    """By employee, around those of these days that lack an end."""
    near, found = defaultdict(list), defaultdict(list)
    for each in filter(lacks_an_end, days):
        near[each.employee.id].append(_around(each.day.date))
    if spans := {who: merged(each) for who, each in near.items()}:
        wanted, row = as_table(spans), attendance.c
        query = (
            sa.select(wanted.c.employee, *row[Settled._fields])
            .join_from(wanted, attendance, row.employee == wanted.c.employee)
            .where(row.date.between(wanted.c.first_day, wanted.c.last_day))
            .where(row.date.between(*extent(spans)), row.source == RowSource.SYSTEM)
            .where(row.doubt.is_(None), row.first_in.is_not(None), row.last_out.is_not(None))
        )
        for who, *values in db.execute(query):
            found[who].append(Settled(*values))
    return found


def usual_ends(worked: Worked, settled: Sequence[Settled]) -> Ends:
    """The middle times of the days near this one that began, or ended, as it did."""
    day, zone = worked.day, worked.day.terms.location.zone
    known = (day.work.first_in, day.work.last_out) if day.work else (None, None)
    ours = [None if at is None else _into(day.date, at, zone) for at in known]
    first, last = _around(day.date)
    near = (each for each in settled if first <= each.date <= last)
    theirs = ([_into(when, at, zone) for at in ends] for when, *ends in near)
    alike = [
        other
        for other in theirs
        if all(a is None or abs(a - b) <= _ALIKE for a, b in zip(ours, other, strict=True))
    ]
    if len(alike) < _LEAST_DAYS:
        return None, None
    arrival, departure = (_at(day.date, median_low(end), zone) for end in zip(*alike, strict=True))
    return arrival, departure


def _around(day: date) -> Span:
    return Span(day, day).padded(_DAYS_AROUND, _DAYS_AROUND)


def _into(day: date, at: Instant, zone: tzinfo) -> timedelta:
    """By the clock on the wall, so that a change to summer time moves nothing."""
    return local(at, zone).replace(tzinfo=None) - datetime.combine(day, time())


def _at(day: date, into: timedelta, zone: tzinfo) -> Instant:
    return int((datetime.combine(day, time(), zone) + round(into / _STEP) * _STEP).timestamp())
