"""Finding somebody's timer, and starting, pausing and stopping it now."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import punches as clocking
from shared.attendance.healing import punch_log
from shared.attendance.healing.punch_log import is_remote
from shared.attendance.punches import PunchRow
from shared.attendance.rules import reading
from shared.attendance.rules.reading import Punch
from shared.clock import Instant, utc_date
from shared.db import locks
from shared.db.tables import employees, entries, punches, timer_stops
from shared.errors import NotFound, Refusal
from shared.history.entries import Entry
from shared.people import staff
from shared.people.employee import Employee
from shared.spans import Span
from shared.swipe_out.timer_day import IN, OUT, TimerDay, stretch_from
from shared.vocabulary import Direction, PunchSource

# More than a day's own punches, with their repeats and those that follow.
_MOST_PUNCHES = 500


class Press(StrEnum):
    """Also the kind of its entry, which is all that tells a pause from a stop."""

    START = "timer start"
    PAUSE = "timer pause"
    STOP = "timer stop"


def employee_near(db: Connection, who: str, instant: Instant) -> Employee:
    around = Span(utc_date(instant), utc_date(instant))
    people = staff.load(db, [who], around)
    if problem := people.problems.get(who):
        raise Refusal(f"Your attendance cannot be worked out. Tell HR this: {problem}.")
    if who not in people.employees:
        raise NotFound("This timer is no longer on record, so there is nothing to stop.")
    return people.employees[who]


def day_around(db: Connection, app: App, employee: Employee, instant: Instant) -> TimerDay | None:
    """The working day of the timer's last start up to this instant, if that was about then."""
    rules, near = app.settings.attendance_rules, employee.date_at(instant)
    span = Span(near, near).padded(2, 1)
    ((_, _, every),) = punch_log.for_days(db, {employee.id: [span]})
    starts = {
        day: [punch.at for punch in counted if punch.direction is IN]
        for day, counted in reading.timers(every, employee, span, rules, app.now).items()
    }
    begun = [(at, day) for day, each in starts.items() for at in each if at <= instant]
    return _day(db, app, employee, max(begun)[1], starts[max(begun)[1]]) if begun else None


def is_paused(db: Connection, timer: TimerDay) -> bool:
    stopped = timer.last.swiped_out
    if stopped is None or timer.last.answer:
        return False
    its_entry = sa.select(entries.c.kind).join_from(
        punches, entries, punches.c.entry == entries.c.id
    )
    theirs = punches.c.employee == timer.employee.id, is_remote(punches), punches.c.time == stopped
    return bool(db.scalar(its_entry.where(*theirs)) == Press.PAUSE)


def press(entry: Entry, who: str, button: Press) -> None:
    """Starting a timer that runs, or stopping one that does not, changes nothing."""
    db, now = entry.db, entry.app.now
    take_turn(db, who)
    employee = employee_near(db, who, now)
    timer = day_around(db, entry.app, employee, now)
    if (button is Press.START) == bool(timer and timer.is_running):
        return
    if button is Press.START and not employee.is_employed_on(employee.date_at(now)):
        raise Refusal(
            "You are not employed today, so the timer cannot start. Ask HR if that is wrong."
        )
    new = remote_punch(who, now, IN if button is Press.START else OUT)
    if entry.stored(punches, [new]):  # The other button, in this very second: the two cancel out.
        clocking.remove(entry, [new])
    else:
        clocking.save(entry, [new])


def take_turn(db: Connection, who: str) -> None:
    """Two taps at once are taken one after the other, and wait for nobody else."""
    locks.hold(db, employees, employees.c.id == who)


def remote_punch(who: str, at: Instant, direction: Direction) -> PunchRow:
    return PunchRow(employee=who, time=at, direction=direction, source=PunchSource.REMOTE)


def _day(
    db: Connection, app: App, employee: Employee, day: date, starts: Sequence[Instant]
) -> TimerDay:
    who, rules = employee.id, app.settings.attendance_rules
    query = (
        sa.select(*punches.c["time", "direction"])
        .where(punches.c.employee == who, is_remote(punches))
        .where(punches.c.time > starts[0], punches.c.time <= app.now)
        .order_by(punches.c.time)
    )
    later = [Punch(at, direction, True) for at, direction in db.execute(query.limit(_MOST_PUNCHES))]
    stops = sa.select(*timer_stops.c["started", "stopped"]).where(
        timer_stops.c.employee == who, timer_stops.c.started >= starts[0]
    )
    said: dict[Instant, Instant] = dict(db.execute(stops).all())
    stretches = [stretch_from(at, [p for p in later if p.at > at], said, rules) for at in starts]
    return TimerDay(employee, day, stretches, rules, app.now)
