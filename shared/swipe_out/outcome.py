"""What a timer's day counts as, now or with a time that has not been saved yet."""

from typing import NamedTuple

from sqlalchemy import Connection

from shared.app import App
from shared.attendance.explaining import facts
from shared.attendance.explaining.facts import Worked
from shared.attendance.healing import circumstances
from shared.attendance.rules import ladder
from shared.attendance.rules.day import Day, days_of
from shared.attendance.rules.reading import Punch, is_long
from shared.attendance.rules.rows import Row, row_of
from shared.clock import Instant
from shared.people import teams
from shared.spans import Span
from shared.swipe_out.timer_day import OUT, Stretch, TimerDay
from shared.vocabulary import Doubt, RowSource, Status

_OF_HOURS = (Doubt.SHORT, Doubt.LONG, Doubt.MISSING_OUT, Doubt.MISSING_PUNCH)


class Outcome(NamedTuple):
    timer: TimerDay
    worked: Worked
    frozen: Row | None
    is_closed: bool
    decider: str  # whom to ask: their manager's name, or HR

    @property
    def day(self) -> Day:
        return self.worked.day

    @property
    def row(self) -> Row:
        return self.frozen or self.worked.row

    @property
    def is_overruled(self) -> bool:
        """A person's decision gives the day other hours than the timer does, or none."""
        row, hours = self.row, self.day.hours
        if row.source is RowSource.SYSTEM:
            return False
        follows = hours is not None and (row.last_out, row.worked_minutes) == (
            hours.last_out,
            hours.minutes,
        )
        return not follows or row.status in (Status.ABSENT, Status.LEAVE)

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


def of(db: Connection, app: App, timer: TimerDay) -> Outcome:
    who, today = timer.employee.id, timer.employee.date_at(timer.now)
    account = facts.of(db, app, who, timer.date)
    here = (boss.name for boss in teams.above(db, who) if (boss.left or today) >= today)
    return Outcome(timer, account.worked, account.frozen, account.is_closed, next(here, "HR"))


def if_stopped(db: Connection, now: Outcome, stretch: Stretch, at: Instant) -> Outcome:
    worked, span = now.worked, Span(now.timer.date, now.timer.date)
    replaced = {at, stretch.answer and stretch.answer.at}
    kept = [punch for punch in worked.punches if not (punch.remote and punch.at in replaced)]
    every = sorted([*kept, Punch(at, OUT, True)], key=lambda punch: punch.at)
    known = circumstances.load(db, {worked.employee.id: [span]})
    (day,) = days_of(worked.employee, span, every, known, worked.rules, worked.now)
    would = worked._replace(day=day, row=row_of(worked.employee.id, day, worked.rules))
    return now._replace(timer=now.timer.stopped_at(stretch, at), worked=would)
