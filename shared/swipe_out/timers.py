"""Finding somebody's timer, and starting, pausing and stopping it now."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import explain
from shared.attendance import punches as clocking
from shared.attendance.days import load as load_days
from shared.attendance.explain import Worked
from shared.attendance.healing import inputs
from shared.attendance.healing.inputs import is_remote
from shared.attendance.punches import PunchRow
from shared.attendance.rules import ladder, reading
from shared.attendance.rules.day import Day, days_of
from shared.attendance.rules.reading import Punch, is_long
from shared.attendance.rules.rows import Row, row_of
from shared.core.clock import Instant, utc_date
from shared.core.errors import NotFound, Refusal
from shared.core.links import Purpose
from shared.core.spans import Span
from shared.core.vocabulary import Direction, Doubt, PunchSource, RowSource, Status
from shared.db import locks
from shared.db.tables import employees, entries, punches, timer_stops
from shared.history.entries import Entry
from shared.people import staff, teams
from shared.people.employee import Employee
from shared.swipe_out.timer_day import IN, OUT, TimerDay, TimerRun, stretch_from

# More than a day's own punches, with their repeats and those that follow.
_MOST_PUNCHES = 500


class Press(StrEnum):
    """Also the kind of its entry, which is all that tells a pause from a stop."""

    START = "timer start"
    PAUSE = "timer pause"
    STOP = "timer stop"


class Link(NamedTuple):
    """It names its working day by one of that day's starts."""

    who: str
    named: Instant
    holder: str | None = None  # An id can pass to somebody else. Links of 0.3.0 lack this.

    @classmethod
    def to(cls, employee: Employee, named: Instant) -> "Link":
        holder = (employee.email or employee.name).lower()
        return cls(employee.id, named, sha256(holder.encode()).hexdigest()[:12])

    def address(self, app: App) -> str:
        return app.links.make(Purpose.TIMER, self.who, self.named, self.holder or "")


def employee_near(db: Connection, who: str, instant: Instant) -> Employee:
    people = staff.load(db, [who], Span.around(utc_date(instant)))
    if problem := people.problems.get(who):
        raise Refusal(f"Your attendance cannot be worked out. Tell HR this: {problem}.")
    if who not in people.employees:
        raise NotFound("This timer is no longer on record, so there is nothing to stop.")
    return people.employees[who]


def day_around(db: Connection, app: App, employee: Employee, instant: Instant) -> TimerDay | None:
    """The working day of the timer's last start up to this instant, if that was about then."""
    rules, span = app.settings.attendance_rules, Span.around(employee.date_at(instant), 2, 1)
    ((_, _, every),) = inputs.punches_for(db, {employee.id: [span]})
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
    is_afresh = button is Press.START and not (timer and timer.is_resumable)
    if is_afresh and not _may_work_remotely(entry, employee):
        raise Refusal("The timer is for those who may work from home today. Ask under Time away.")
    new = remote_punch(who, now, IN if button is Press.START else OUT)
    if entry.stored(punches, [new]):  # The other button, in this very second: the two cancel out.
        clocking.remove(entry, [new])
    else:
        clocking.save(entry, [new])


def _may_work_remotely(entry: Entry, employee: Employee) -> bool:
    key = employee.id, employee.date_at(entry.app.now)
    is_their_term = employee.terms_on(key[1]).remote  # This saves reading the day.
    return is_their_term or load_days(entry.db, entry.app, [key]).require(*key)[1].may_work_remotely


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


_OF_HOURS = (Doubt.SHORT, Doubt.LONG, Doubt.MISSING_OUT, Doubt.MISSING_PUNCH)


class TimerResult(NamedTuple):
    timer: TimerDay
    worked: Worked
    is_closed: bool
    decider: str  # whom to ask: their manager's name, or HR

    @property
    def day(self) -> Day:
        return self.worked.day

    @property
    def row(self) -> Row:
        return self.worked.row

    @property
    def is_overruled(self) -> bool:
        """A person's decision gives the day other hours than the timer does, or none."""
        row, hours = self.row, self.day.hours
        if row.source is RowSource.SYSTEM:
            return False
        follows = hours and (row.last_out, row.worked_minutes) == (hours.last_out, hours.minutes)
        return not follows or row.status in (Status.ABSENT, Status.LEAVE)

    @property
    def is_settled(self) -> bool:
        """Whether the day follows the timer."""
        is_whole = self.row.status not in (Status.OPEN, Status.INCOMPLETE)
        return is_whole and not self.is_overruled

    @property
    def is_long(self) -> bool:
        return is_long(self.timer.minutes, None, True, self.timer.rules)

    @property
    def is_doubtful(self) -> bool:
        """Whether the hours look like a slip, whatever else has been said of the day."""
        timer, hours = self.timer, self.day.hours
        if hours is None or hours.minutes is None or self.is_long:
            return True
        is_short = hours.minutes < ladder.least_minutes(self.day, hours, timer.rules)
        return is_short or hours.doubt in _OF_HOURS


def of(db: Connection, app: App, timer: TimerDay) -> TimerResult:
    who, today = timer.employee.id, timer.employee.date_at(timer.now)
    account = explain.of(db, app, who, timer.date)
    here = (boss.name for boss in teams.above(db, who) if (boss.left or today) >= today)
    return TimerResult(timer, account.worked, account.is_closed, next(here, "HR"))


def if_stopped(db: Connection, now: TimerResult, stretch: TimerRun, at: Instant) -> TimerResult:
    worked, span = now.worked, Span.around(now.timer.date)
    replaced = {at, stretch.answer and stretch.answer.at}
    kept = [punch for punch in worked.punches if not (punch.remote and punch.at in replaced)]
    every = sorted([*kept, Punch(at, OUT, True)], key=lambda punch: punch.at)
    known = inputs.circumstances(db, {worked.employee.id: [span]})
    (day,) = days_of(worked.employee, span, every, known, worked.rules, worked.now)
    would = worked._replace(day=day, row=row_of(worked.employee.id, day, worked.rules))
    return now._replace(timer=now.timer.stopped_at(stretch, at), worked=would)
