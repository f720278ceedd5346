"""The attendance table, each person's months, and punches."""

from collections.abc import Callable, Sequence
from datetime import UTC
from itertools import groupby

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import days
from shared.attendance.healing.inputs import BRIEF_ROW
from shared.attendance.rules.rows import Row
from shared.attendance.rules.summary import Summary
from shared.core.clock import iso, local, utc_midnight
from shared.core.spans import ALWAYS, PLAUSIBLE
from shared.core.vocabulary import Status
from shared.db import bulk
from shared.db.json_tables import among
from shared.db.rows import Filter
from shared.db.tables import punches
from shared.exports.export import CsvRows, as_cell, as_text, employee_ids
from shared.people import staff
from shared.schedules import calendars

COLUMNS = (
    *("employee", "date", "status", "shift", "first_in", "last_out", "worked_minutes"),
    *("leave_days", "remote", "approval", "source", "note"),
    *("location", "doubt", "late_minutes", "early_minutes"),
)


def export_attendance(app: App, only: Filter) -> CsvRows:
    ids, shown = employee_ids(app, only), formatter(app)
    fresh = days.fresh(app, only.employees or None, only.span.last).warn()
    yield COLUMNS
    for some in days.batches(app, ids, only.span):
        found = app.database.read(fresh.frozen, only.span.of_each(some))
        yield from (shown(found[who][day]) for who in some for day in sorted(found[who]))


def export_summary(app: App, only: Filter) -> CsvRows:
    ids, months = employee_ids(app, only), []
    fresh = days.fresh(app, only.employees or None, only.span.last).warn()
    for some in days.batches(app, ids, only.span):
        found = app.database.read(fresh.shown, only.span.of_each(some), BRIEF_ROW).rows
        for who in some:
            for month, each in groupby(sorted(found[who]), lambda day: (day.year, day.month)):
                months.append((who, month, Summary.of([found[who][day] for day in each])))
    # Every type of leave is a column, so all of them must be known before the first row.
    types = sorted({type_ for *_, summary in months for type_ in summary.leave})
    others = "leave_days", "approved_remote_days", "approved_share", "average_minutes"
    yield "employee", "month", "days", *Status, *others, *(f"leave: {type_}" for type_ in types)
    for who, (year, number), (statuses, leave_days, remote, share, average, _, leave) in months:
        counts = statuses.total(), *(statuses[status] for status in Status), leave_days, remote
        means = round(share, 4), None if average is None else round(average, 1)
        figures = *counts, *means, *(leave.get(type_, 0) for type_ in types)
        yield as_text(who), f"{year}-{number:02}", *map(as_cell, figures)


def formatter(app: App) -> Callable[[Row], Sequence[object]]:
    zones = app.database.read(calendars.Zones)

    def shown(row: Row) -> Sequence[object]:
        zone = zones.on(row.location, row.date)
        return (
            as_text(row.employee),
            row.date,
            row.status,
            as_text(row.shift),
            iso(row.first_in, zone),
            iso(row.last_out, zone),
            row.worked_minutes,
            f"{row.leave_days:g}",
            "true" if row.remote else "false",
            row.approval,
            row.source,
            as_text(row.note),
            as_text(row.location),
            row.doubt,
            row.late_minutes,
            row.early_minutes,
        )

    return shown


_PUNCH_COLUMNS = ("employee", "time", "direction", "source", "terminal")
_PEOPLE_AT_ONCE = 25


def export_punches(app: App, only: Filter) -> CsvRows:
    everybody = employee_ids(app, only)
    yield _PUNCH_COLUMNS
    for ids in bulk.batches(everybody, _PEOPLE_AT_ONCE):
        yield from app.database.read(_punches_of, ids, only)


def _punches_of(db: Connection, ids: list[str], only: Filter) -> Sequence[Sequence[object]]:
    query = sa.select(*punches.c[_PUNCH_COLUMNS]).where(among(punches.c.employee, ids))
    if only.span != ALWAYS:
        first, last = map(utc_midnight, only.span.padded(1, 2).pulled_into(PLAUSIBLE))
        query = query.where(punches.c.time.between(first, last))
    people, found = staff.load(db, ids).employees, []
    for who, at, direction, source, terminal in db.execute(query.order_by(*punches.primary_key)):
        moment = people[who].local(at) if who in people else local(at, UTC)
        if only.span.first <= moment.date() <= only.span.last:
            found.append((as_text(who), moment.isoformat(), direction, source, as_text(terminal)))
    return found
