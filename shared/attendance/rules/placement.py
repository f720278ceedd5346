"""Which working day each punch belongs to. Pure: gap-fill and the reminder both use it."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from msgspec import Struct

from shared.attendance_settings import AttendanceRules
from shared.clock import HOUR, MINUTE, Instant
from shared.people.employee import Employee
from shared.schedules.workplace import Location, ShiftRun
from shared.vocabulary import Direction

IN, OUT = Direction.IN, Direction.OUT
_ONE_DAY = timedelta(1)


class Punch(Struct, array_like=True, frozen=True, gc=False):
    at: Instant
    direction: Direction | None
    remote: bool


class WorkingDay(Struct, gc=False):
    """Work belongs to the date on which its shift starts, so a night is one day."""

    date: date
    shift: str | None
    badge: list[Punch]
    remote: list[Punch]


class _Source(Struct, gc=False):
    """The badge's or the timer's latest punch, repeats included, and the day that holds it."""

    last: Punch | None = None
    day: WorkingDay | None = None


class _Stretch(Struct, gc=False):
    """The day in progress. Any punch before `until` continues it."""

    day: WorkingDay
    began: Instant
    until: Instant


def place(
    punches: Sequence[Punch], employee: Employee, rules: AttendanceRules
) -> dict[date, WorkingDay]:
    """`punches` are in time order."""
    repeat, unbroken = rules.repeat_minutes * MINUTE, rules.unbroken_hours * HOUR
    calendar = _Calendar(employee, rules)
    badge, timer = _Source(), _Source()
    stretch: _Stretch | None = None
    latest: Punch | None = None
    for punch in _as_understood(punches, employee):
        at, direction = punch.at, punch.direction
        source = timer if punch.remote else badge
        before, source.last = source.last, punch
        gap, was = (at - before.at, before.direction) if before else (unbroken, None)
        if gap <= repeat and (direction is was or direction is None or was is None):
            continue
        day = source.day
        if direction is OUT and was is OUT and punch.remote:
            continue  # The timer stopped at its first out.
        if direction is OUT and was is IN and day and (gap <= unbroken or punch.remote):
            if gap <= unbroken:
                latest = punch
        else:
            if stretch is None or at >= stretch.until:
                stretch = calendar.stretch_for(punch, stretch, latest)
            day = source.day = stretch.day
            latest = punch
        (day.remote if punch.remote else day.badge).append(punch)
    return calendar.days


def _as_understood(punches: Sequence[Punch], employee: Employee) -> Iterable[Punch]:
    if all(each.location.trusts_directions for each in employee.assignments):
        return punches
    return (
        punch
        if punch.remote or employee.assignment_at(punch.at).location.trusts_directions
        else Punch(punch.at, None, False)
        for punch in punches
    )


class _Calendar:
    """Finds the day for a punch that closes no in and plainly continues no day."""

    def __init__(self, employee: Employee, rules: AttendanceRules) -> None:
        self.days: dict[date, WorkingDay] = {}
        self._employee = employee
        self._unbroken = rules.unbroken_hours * HOUR
        self._past_midpoint = rules.past_midpoint_hours * HOUR
        self._longest_break = rules.break_hours * HOUR
        self._early = rules.early_arrival_hours * HOUR
        self._late = rules.late_departure_hours * HOUR
        self._night = rules.night_ends_hour * HOUR

    def stretch_for(self, punch: Punch, current: _Stretch | None, latest: Punch | None) -> _Stretch:
        at = punch.at
        location, shift = self._employee.assignment_at(at)[1:3]
        if shift:
            return self._nearest_midpoint(at)
        recent = current if current and at - current.began <= self._unbroken else None
        if recent and latest and self._ends_a_break(punch, latest):
            return recent
        if punch.direction is OUT:
            run = self._ending_nearest(at, location, current)
        else:
            run = self._starting_nearest(at, location)
        if run:
            return self._begin(at, run.day, run.name, run.midpoint + self._past_midpoint)
        # A day with no shift has no midpoint. It lasts into the small hours, unless an in says no.
        if (
            recent
            and punch.direction is not IN
            and recent.day.shift is None
            and at <= self._employee.end_of(recent.day.date) + self._night
        ):
            return recent
        today = self._employee.date_at(at)
        return self._begin(at, today, None, self._employee.end_of(today))

    def _ends_a_break(self, punch: Punch, latest: Punch) -> bool:
        return (
            punch.direction is IN
            and latest.direction is not IN
            and punch.at - latest.at <= self._longest_break
        )

    def _nearest_midpoint(self, at: Instant) -> _Stretch:
        assigned_run = self._employee.assigned_run
        today = self._employee.date_at(at)
        run = assigned_run(today)
        if run is None:  # Between two zones' midnights, on the day of a move.
            return self._begin(at, today, None, at)
        other = assigned_run(today + _ONE_DAY if at >= run.midpoint else today - _ONE_DAY)
        if other:
            earlier, later = (run, other) if run.day < other.day else (other, run)
            run = earlier if 2 * at < earlier.midpoint + later.midpoint else later
        following = assigned_run(run.day + _ONE_DAY)
        reach = (following.midpoint - run.midpoint) // 2 if following else self._past_midpoint
        return self._begin(at, run.day, run.name, run.midpoint + reach)

    def _starting_nearest(self, at: Instant, location: Location) -> ShiftRun | None:
        best = None
        for run in location.runs_near(at // HOUR, self._early, 0):
            if run.start - self._early <= at < run.end and (
                best is None or abs(run.start - at) < abs(best.start - at)
            ):
                best = run
        return best

    def _ending_nearest(
        self, at: Instant, location: Location, current: _Stretch | None
    ) -> ShiftRun | None:
        today = self._employee.date_at(at)
        worked = current.day.date if current else date.min
        runs = [
            run
            for run in location.runs_near(at // HOUR, self._early, self._late)
            if run.start - self._early <= at <= run.end + self._late
            and (run.day >= today or run.day > worked)
        ]
        return min(runs, key=lambda run: abs(run.end - at), default=None)

    def _begin(self, at: Instant, day: date, shift: str | None, until: Instant) -> _Stretch:
        working_day = self.days.get(day)
        if working_day is None:
            working_day = self.days[day] = WorkingDay(day, shift, [], [])
        return _Stretch(working_day, at, min(until, at + self._unbroken + 1))
