"""Reads employees with their terms and schedules, and sets aside those whose data is bad."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.clock import days
from shared.core.spans import ALWAYS, Span
from shared.db.tables import employees, past_employments
from shared.people import records
from shared.people.employee import Employee, Terms
from shared.people.records import Record, TermChange
from shared.schedules.calendars import Calendars
from shared.schedules.schedule import OFF, Weekend, require_shift

# A day is read with its neighbours in view, so rosters and holidays are loaded this far beyond.
PADDING_DAYS = 21

_earliest = sa.select(sa.func.min(past_employments.c.joined))
# For queries on `employees`, whose own `joined` is the latest rehire's.
first_joined = sa.func.coalesce(
    _earliest.where(past_employments.c.employee == employees.c.id).scalar_subquery(),
    employees.c.joined,
)


class Staff(NamedTuple):
    employees: dict[str, Employee]
    problems: dict[str, str]


def load(db: Connection, ids: Collection[str], span: Span | Mapping[str, Span] = ALWAYS) -> Staff:
    """Schedules are right only in and near the span, which may be each person's own."""
    staff, people = Staff({}, {}), records.load(db, ids)
    if not people:
        return staff
    spans = {}
    for who, record in people.items():
        wanted = span if isinstance(span, Span) else span.get(who, ALWAYS)
        employed = Span(record.periods[0].first, record.periods[-1].last)
        spans[who] = wanted.pulled_into(employed).padded(PADDING_DAYS, PADDING_DAYS)
    places = {change.terms["location"] for each in people.values() for change in each.timeline}
    calendars = Calendars(db, places, spans)
    for who, record in people.items():
        try:
            staff.employees[who] = _employee(record, calendars)
        except (ValueError, OverflowError) as error:
            staff.problems[who] = str(error)
    return staff


def _employee(record: Record, calendars: Calendars) -> Employee:
    if not record.timeline:
        raise ValueError("They have no row in `assignments`")
    roster, details = calendars.rosters.get(record.id, {}), record.details
    employee = Employee(
        record.id,
        details["name"],
        details["email"],
        record.periods[-1],
        [each for dated in record.timeline.spans for each in _terms(*dated, roster, calendars)],
        earlier=record.periods[:-1],
        manager=details["manager"],
        department=details["department"],
        roster=roster,
    )
    named = set(roster.values())
    if any(named - each.location.shifts.keys() - {OFF} for each in employee.terms):
        for day, name in sorted(roster.items()):
            require_shift(employee.terms_on(day).location, name, f"Their roster for {day}")
    return employee


def _terms(
    span: Span, change: TermChange, roster: Mapping[date, str], calendars: Calendars
) -> Iterator[Terms]:
    """Cut where the location or pattern changes, or a shift is rostered before its time."""
    terms, name = change.terms, change.terms["shift"]
    places = calendars.location(terms["location"])
    is_shift = not name or name in places.on(date.max).shifts
    patterns = None if is_shift else calendars.pattern(name)
    weekend = Weekend.parse(terms["weekend"]) if terms["weekend"] else None
    own = weekend, terms["policy"], bool(terms["exempt"]), bool(terms["remote"])
    changes = {*places.changes, *(patterns.changes if patterns else ())}
    if any(each.others for each in places.values):
        early = [day for day, shift in roster.items() if shift in places.on(day).others]
        changes.update(early, (day + days(1) for day in early))
    for day in [span.first, *sorted(d for d in changes if span.first < d <= span.last)]:
        pattern = patterns.on(day) if patterns else None
        named = frozenset([*(pattern.days if pattern else [name]), roster.get(day)])
        location = places.on(day).offering(named)
        if name and not pattern and name not in location.shifts:
            raise ValueError(f"Location {location.name} has no shift named {name}")
        for each in pattern.days if pattern else ():
            require_shift(location, each, f"Pattern {name}")
        since = change.since if day == span.first else day
        yield Terms(since, location, None if pattern else name, pattern, *own)
