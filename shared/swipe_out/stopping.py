"""Recording when somebody really stopped. A link names one in, and can record one out for it."""

from datetime import date, datetime, time
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance.healing import gap_fill
from shared.attendance.healing.punch_log import is_remote
from shared.clock import MINUTE, Instant, local, long_date
from shared.db import bulk
from shared.db.tables import punches, timer_stops
from shared.errors import NotFound, Refusal
from shared.people import staff
from shared.people.employee import Employee
from shared.spans import Span
from shared.vocabulary import Direction, PunchSource


class ImpossibleTime(Refusal):
    pass


class Timer(NamedTuple):
    employee: Employee
    started: Instant
    stopped: Instant | None  # as recorded through the link
    next_punch: tuple[int, Direction | None] | None

    def shown(self, instant: Instant) -> str:
        moment = self.employee.local(instant)
        return f"{moment:%H:%M} on {long_date(moment.date())}"


def find(db: Connection, who: str, started: Instant) -> Timer:
    employee = staff.load(db, [who]).employees.get(who)
    query = (
        sa.select(*punches.c["time", "direction"])
        .where(punches.c.employee == who, is_remote(punches), punches.c.time >= started)
        .order_by(punches.c.time)
    )
    found = [(at, direction) for at, direction in db.execute(query.limit(2))]
    if employee is None or found[:1] != [(started, Direction.IN)]:
        raise NotFound("This timer is no longer on record, so there is nothing to stop.")
    stopped = sa.select(timer_stops.c.stopped).where(
        timer_stops.c.employee == who, timer_stops.c.started == started
    )
    return Timer(employee, started, db.scalar(stopped), found[1] if found[1:] else None)


def stop(app: App, who: str, started: Instant, day: date, at: time) -> Timer:
    timer = app.database.write(_record, who, started, datetime.combine(day, at), app.now)
    began = timer.employee.date_at(started)
    gap_fill.heal_now(app, Span(began, max(began, day)).padded(1, 1), [who])
    return timer


def _record(
    db: Connection, who: str, started: Instant, wall_clock: datetime, now: Instant
) -> Timer:
    timer = find(db, who, started)
    if timer.stopped is not None:
        return timer
    stopped = _checked(timer, wall_clock, now)
    if not bulk.insert_missing(db, timer_stops, timer_stops.c.keys(), [(who, started, stopped)]):
        return find(db, who, started)  # A second click got here first.
    if timer.next_punch != (stopped, Direction.OUT):
        # Another remote punch may hold that very second.
        for instant in range(stopped, stopped + MINUTE):
            out = (who, instant, Direction.OUT, PunchSource.REMOTE)
            if bulk.insert_missing(db, punches, punches.c.keys()[:4], [out]):
                break
    return timer._replace(stopped=stopped)


def _checked(timer: Timer, wall_clock: datetime, now: Instant) -> int:
    zone = timer.employee.assignment_at(timer.started).location.zone
    readings = [int(wall_clock.replace(tzinfo=zone, fold=fold).timestamp()) for fold in (0, 1)]
    # When the clocks go back an hour happens twice. The earlier reading never inflates the hours.
    stopped = min((each for each in readings if each > timer.started), default=None)
    if stopped is None:
        raise ImpossibleTime(f"That is before the timer started, at {timer.shown(timer.started)}.")
    if stopped > now:
        raise ImpossibleTime("That is in the future. Give the date and time at which you stopped.")
    if local(stopped, zone).replace(tzinfo=None) != wall_clock:
        raise ImpossibleTime("The clocks skipped that time. Give one before or after the change.")
    match timer.next_punch:
        case (at, Direction.OUT) if stopped > at:
            raise ImpossibleTime(
                f"The timer was stopped at {timer.shown(at)}. Give an earlier time."
            )
        case (at, direction) if direction is not Direction.OUT and stopped >= at:
            raise ImpossibleTime(f"You started again at {timer.shown(at)}. Give an earlier time.")
    return stopped
