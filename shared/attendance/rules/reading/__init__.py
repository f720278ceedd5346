"""From a person's punches to their days of work. Pure."""

from collections.abc import Sequence
from datetime import date

from shared.attendance.rules import work as old
from shared.attendance.rules.placement import IN, OUT, Punch, WorkingDay, place
from shared.attendance.rules.reading.work import Account, Doubt, TakenPunch, Work
from shared.attendance_settings import AttendanceRules
from shared.clock import HOUR, Instant
from shared.people.employee import Employee
from shared.spans import Span

__all__ = ["Account", "Punch", "TakenPunch", "Work", "account", "read"]


def read(
    punches: Sequence[Punch], employee: Employee, span: Span, rules: AttendanceRules, now: Instant
) -> dict[date, Work]:
    """The work on each date of the span that has any. `punches` are in time order."""
    days = place([each for each in punches if each.at <= now], employee, rules)
    return {
        day: _work(each, employee, rules)
        for day, each in days.items()
        if span.first <= day <= span.last
    }


def account(
    punches: Sequence[Punch], employee: Employee, day: date, rules: AttendanceRules, now: Instant
) -> Account:
    found = place([each for each in punches if each.at <= now], employee, rules).get(day)
    if found is None:
        return Account(None, [], [])
    ways = [(p, p.direction or (IN, OUT)[n % 2]) for n, p in enumerate(found.badge + found.remote)]
    taken = [TakenPunch(punch, way, way) for punch, way in ways]
    return Account(_work(found, employee, rules), taken, [])


def _work(day: WorkingDay, employee: Employee, rules: AttendanceRules) -> Work:
    w = old.judge(day, employee, rules)
    doubts = {
        None: None,
        old.Doubt.NO_IN: Doubt.MISSING_IN,
        old.Doubt.ODD_PUNCHES: Doubt.MISSING_PUNCH,
        old.Doubt.UNSURE_NIGHT: Doubt.UNSURE,
        old.Doubt.LONG: Doubt.LONG,
    }
    location = employee.assignment_on(day.date).location
    run = location.run(day.shift, day.date) if day.shift in location.shifts else None
    doubt, until = doubts.get(w.doubt, Doubt.MISSING_OUT), w.last_punch + 14 * HOUR
    times = w.first_in, w.last_out, w.last_punch
    return Work(day.date, run, *times, w.periods, w.minutes, w.remote, doubt, until)
