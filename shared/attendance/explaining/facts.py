"""One day in full: what went into it, and what the rules made of it."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import corrections, current_days, decisions
from shared.attendance.corrections import Request
from shared.attendance.current_days import CurrentDays, DayKey
from shared.attendance.healing.closed_days import closed_through
from shared.attendance.page_decisions import Seen
from shared.attendance.rules import reading
from shared.attendance.rules.day import Day, finished_at
from shared.attendance.rules.reading import Punch
from shared.attendance.rules.rows import Row, row_of
from shared.attendance_settings import AttendanceRules
from shared.clock import Instant
from shared.db import rows
from shared.db.rows import Values
from shared.db.tables import attendance, entries, leaves, punches
from shared.errors import NotFound
from shared.history.listing import Listed
from shared.people.employee import Employee
from shared.spans import Span
from shared.vocabulary import PunchSource


class Worked(NamedTuple):
    """A day as the inputs now give it. Many can be had at once."""

    employee: Employee
    day: Day
    row: Row
    punches: list[Punch]  # all that bear on it
    latest: Values | None  # its latest decision, even one that only clears it
    rules: AttendanceRules
    now: Instant

    @classmethod
    def of(cls, app: App, known: CurrentDays, key: DayKey, latest: Values | None) -> "Worked":
        (employee, day), rules = known.require(*key), app.settings.attendance_rules
        row = row_of(employee.id, day, rules)
        return cls(employee, day, row, known.punches[key], latest, rules, app.now)

    @property
    def seen(self) -> Seen:
        return Seen.of(self.day, self.latest, self.rules)

    @property
    def is_finished(self) -> bool:
        return finished_at(self.employee, self.day) <= self.now

    def reading(self) -> reading.Account:
        return reading.account(self.punches, self.employee, self.day.date, self.rules, self.now)


class Account(NamedTuple):
    worked: Worked
    reading: reading.Account
    brought_by: Mapping[tuple[Instant, bool], Listed]  # by a punch's time, and whether it is remote
    leave: list[Values]  # whatever its status
    decisions: list[Values]  # oldest first, with those that were taken back
    requests: list[Request]
    is_closed: bool
    frozen: Row | None  # the row that was closed


def worked(db: Connection, app: App, keys: list[DayKey]) -> dict[DayKey, Worked]:
    """Of these days, those that exist and can be worked out."""
    known = current_days.load(db, app, keys)
    latest = {(row["employee"], row["date"]): row for row in decisions.standing(db, keys)}
    return {key: Worked.of(app, known, key, latest.get(key)) for key in keys if key in known.days}


def of(db: Connection, app: App, who: str, day: date) -> Account:
    known, key = current_days.load(db, app, [(who, day)]), (who, day)
    made = decisions.every(db, who, day)
    latest = next((row for row in reversed(made) if not row["undone"]), None)
    found, closed = Worked.of(app, known, key, latest), closed_through(db)
    is_closed = closed is not None and day <= closed
    frozen = _stored(db, key) if is_closed else None
    if day < app.settings.epoch and not frozen:
        raise NotFound(f"Attendance is kept from {app.settings.epoch}, so there is none for {day}.")
    read = found.reading()
    theirs = leaves.c.employee == who, leaves.c["from"] <= day, leaves.c["to"] >= day
    return Account(
        found,
        read,
        _brought_by(db, who, [each.punch.at for each in read.punches]),
        sorted(rows.matching(db, leaves, *theirs), key=lambda row: row["id"]),
        made,
        corrections.of(db, who, Span(day, day)),
        is_closed,
        frozen,
    )


def _stored(db: Connection, key: DayKey) -> Row | None:
    who, day = key
    query = attendance.select().where(attendance.c.employee == who, attendance.c.date == day)
    return Row(*values) if (values := db.execute(query).first()) else None


def _brought_by(
    db: Connection, who: str, times: list[Instant]
) -> dict[tuple[Instant, bool], Listed]:
    if not times:
        return {}
    query = (
        sa.select(*punches.c["time", "source"], *entries.c[Listed._fields])
        .join_from(punches, entries, entries.c.id == punches.c.entry)
        .where(punches.c.employee == who, punches.c.time.between(min(times), max(times)))
    )
    return {
        (at, source is PunchSource.REMOTE): Listed(*entry)
        for at, source, *entry in db.execute(query)
    }
