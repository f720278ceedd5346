"""Reads what bears on a day besides its punches: holidays, leave and decisions."""

from collections import defaultdict
from datetime import date

import sqlalchemy as sa
from sqlalchemy import Connection, Subquery

from shared.attendance.rules.ladder import Decision, Leave
from shared.attendance.rules.rows import Circumstances
from shared.db.json_tables import json_table
from shared.db.tables import decisions, employees, holidays, leaves, locations
from shared.spans import Span, Spans, extent
from shared.vocabulary import DecidedStatus, Half, LeaveStatus, Status

_COUNTED = (LeaveStatus.APPLIED, LeaveStatus.APPROVED, LeaveStatus.UTILISED)


def as_table(spans: Spans) -> Subquery:
    types = {"employee": employees.c.id.type, "first_day": sa.Date(), "last_day": sa.Date()}
    return json_table(types, ((who, *span) for who, each in spans.items() for span in each))


def load(db: Connection, spans: Spans) -> Circumstances:
    wanted = as_table(spans)
    return Circumstances(_holidays(db, extent(spans)), _leave(db, wanted), _decisions(db, wanted))


def _holidays(db: Connection, span: Span) -> dict[str | None, dict[date, str]]:
    found: dict[str | None, dict[date, str]] = defaultdict(dict)
    query = (
        sa.select(
            sa.func.coalesce(locations.c.name, holidays.c.location), *holidays.c["date", "name"]
        )
        .outerjoin_from(holidays, locations)
        .where(holidays.c.date.between(*span))
    )
    for location, day, name in db.execute(query):
        found[location][day] = name
    everywhere = found[None]
    return {location: everywhere | own for location, own in found.items()}


def _leave(db: Connection, wanted: Subquery) -> dict[str, dict[date, Leave]]:
    only_applied = sa.case((leaves.c.status == LeaveStatus.APPLIED, 1), else_=0)
    query = (
        sa.select(wanted, *leaves.c["from", "to", "type", "half"], only_applied)
        .join_from(wanted, leaves, leaves.c.employee == wanted.c.employee)
        .where(leaves.c["to"] >= wanted.c.first_day, leaves.c["from"] <= wanted.c.last_day)
        .where(leaves.c.status.in_(_COUNTED))
        .order_by(only_applied, leaves.c.id)
    )
    found: dict[str, dict[date, Leave]] = defaultdict(dict)
    for employee, first, last, start, end, type_, half, applied in db.execute(query):
        new = Leave(
            None if half is Half.SECOND else type_,
            None if half is Half.FIRST else type_,
            bool(applied),
        )
        theirs = found[employee]
        for day in Span(start, end).within(Span(first, last)).dates():
            theirs[day] = _filled(theirs[day], new) if day in theirs else new
    return found


def _filled(old: Leave, new: Leave) -> Leave:
    """Granted leave is read first, so an application matters only where it fills a half."""
    both = Leave(old.first or new.first, old.second or new.second, new.only_applied)
    return both if both.days > old.days else old


def _decisions(db: Connection, wanted: Subquery) -> dict[str, dict[date, Decision]]:
    query = (
        sa.select(wanted.c.employee, *decisions.c["date", "status", "worked_minutes", "reason"])
        .join_from(wanted, decisions, decisions.c.employee == wanted.c.employee)
        .where(decisions.c.date.between(wanted.c.first_day, wanted.c.last_day))
        .order_by(decisions.c.id)
    )
    found: dict[str, dict[date, Decision]] = defaultdict(dict)
    for employee, day, status, minutes, reason in db.execute(query):
        if status is DecidedStatus.CLEAR:
            found[employee].pop(day, None)
        else:
            found[employee][day] = Decision(Status(status), minutes, reason)
    return found
