"""Reads a month into a `Report`."""

from collections import defaultdict
from datetime import date, tzinfo
from functools import cache

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.attendance.healing.chunk import closed_through
from shared.attendance.rules.rows import Row
from shared.clock import Instant, local, long_date
from shared.db import bulk, summaries
from shared.db.json_tables import among
from shared.db.tables import attendance, employees
from shared.people import staff
from shared.reports.month import Cell, Person, Report, Waiting
from shared.spans import Span
from shared.vocabulary import Approval, Status

_COUNTED = [status for status in Status if status is not Status.OPEN]
_HEADINGS = [
    *(status.title() for status in _COUNTED),
    *("Leave days", "Remote days", "Approved %", "Average hours", "Total hours"),
]


def gather(db: Connection, month: Span, location: str | None) -> Report:
    names = dict(db.execute(sa.select(employees.c.id, employees.c.name)).all())
    title = f"Attendance, {month.first:%B %Y}" + (f", {location}" if location else "")
    closed = closed_through(db)
    note = ""
    if closed and closed >= month.first:
        note = f"Closed for payroll through {long_date(min(closed, month.last))}."
    report = Report(title, note, list(month.dates()), [], [], [])
    taken: dict[str, dict[str, float]] = defaultdict(dict)
    for ids in bulk.batches(sorted(names), 1000):
        days = among(attendance.c.employee, ids) & attendance.c.date.between(*month)
        if location:
            days &= attendance.c.location == location
        _add_people(db, report, days, names)
        for who, _, type_, count in db.execute(summaries.leave_by_type(days)):
            taken[who][type_] = count
    types = sorted({type_ for each in taken.values() for type_ in each})
    report.headings = _HEADINGS + types
    for person in report.people:
        person.figures += [taken[person.id].get(type_, 0) for type_ in types]
    return report


def _add_people(
    db: Connection, report: Report, days: ColumnElement[bool], names: dict[str, str]
) -> None:
    zones, cell = staff.zones(db), cache(Cell)
    people: dict[str, Person] = {}
    for values in db.execute(sa.select(attendance).where(days).order_by(*attendance.primary_key)):
        row = Row(*values)
        who, pending = row.employee, row.approval is Approval.PENDING
        if who not in people:
            people[who] = Person(who, names[who], "", [None] * len(report.dates), [])
        people[who].location = row.location
        people[who].cells[row.date.day - 1] = cell(row.status, row.worked_minutes, pending)
        if pending and row.status is not Status.OPEN:
            report.waiting.append(_waiting(row, names[who], zones[row.location]))
    for month in db.execute(summaries.months(days)).mappings():
        if person := people.get(month["employee"]):
            average = month["average_minutes"]
            person.figures = [
                *(month[status.value] for status in _COUNTED),
                month["leave_days"],
                month["approved_remote_days"],
                100 * month["approved_share"],
                None if average is None else average / 60,
                sum(each.minutes or 0 for each in person.cells if each) / 60,
            ]
    report.people += people.values()


def _waiting(row: Row, name: str, zone: tzinfo) -> Waiting:
    why = row.note or "No punches"
    if row.status is Status.LEAVE and not (row.first_in or row.last_out):
        why = f"{row.note} leave is applied for, not approved"
    elif row.status in (Status.LEAVE, Status.HOLIDAY):
        why = f"Punches during {row.note}"
    first_in, last_out = (
        _wall_clock(each, row.date, zone) for each in (row.first_in, row.last_out)
    )
    return Waiting(
        row.employee, name, row.date, row.status, why, first_in, last_out, row.worked_minutes
    )


def _wall_clock(instant: Instant | None, day: date, zone: tzinfo) -> str:
    if instant is None:
        return ""
    moment = local(instant, zone)
    later = (moment.date() - day).days
    return f"{moment:%H:%M}" + (f" ({later:+})" if later else "")
