"""An employee, and where and when they work on any date."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple, TypeVar

from shared.clock import Instant, days, local, midnight
from shared.schedules.schedule import Holiday, Pattern, Routine, Schedule
from shared.schedules.workplace import Location, ShiftRun, Weekend
from shared.spans import Span, merged

T = TypeVar("T")


def periods(dated: Iterable[T], since: Callable[[T], date | None]) -> list[tuple[Span, T]]:
    """Assignments in order, each with the dates that it covers. The first covers earlier ones."""
    ordered = sorted(dated, key=lambda each: since(each) or date.min)
    later = [since(each) or date.min for each in ordered[1:]]
    spans = map(Span, [date.min, *later], [*(start - days(1) for start in later), date.max])
    return list(zip(spans, ordered, strict=False))


class Assignment(NamedTuple):
    """The terms on which somebody works, from a date."""

    since: date | None
    location: Location
    shift: str | None  # a fixed one
    pattern: Pattern | None = None
    weekend: Weekend | None = None  # their own
    policy: str | None = None
    exempt: bool = False

    def routine(self, holidays: Mapping[date, Holiday]) -> Routine:
        return Routine(self.location, self.shift, self.pattern, self.weekend, holidays)


class Employee:
    def __init__(
        self,
        id: str,
        name: str,
        email: str | None,
        employed: Span,
        assignments: Sequence[Assignment],
        *,
        earlier: Sequence[Span] = (),
        manager: str | None = None,
        department: str | None = None,
        roster: Mapping[date, str] | None = None,
        routine_of: Callable[[Assignment], Routine] = lambda terms: terms.routine({}),
    ) -> None:
        self.id = id
        self.name = name
        self.email = email
        self.manager = manager
        self.department = department
        self.employments = merged([*earlier, employed])  # more than one after a rehire
        self.employed = Span(self.employments[0].first, self.employments[-1].last)  # with any gaps
        self.roster = roster or {}
        self._periods = periods(assignments, lambda each: each.since)
        self.assignments = [each for _, each in self._periods]
        self._routines = [routine_of(each) for each in self.assignments]
        later = self._periods[1:]
        self._start_dates = [span.first for span, _ in later]
        self._start_instants = [midnight(span.first, each.location.zone) for span, each in later]

    def schedule_on(self, day: date) -> Schedule:
        """What they were meant to work. Everything that needs to know asks this."""
        routine = self._routines[bisect_right(self._start_dates, day)]
        if day in self.roster:
            return routine.rostered(day, self.roster[day])
        return routine[day]

    def unrostered_on(self, day: date) -> Schedule:
        """What they would be meant to work if the roster said nothing."""
        return self._routines[bisect_right(self._start_dates, day)][day]

    def assigned_run(self, day: date) -> ShiftRun | None:
        """The shift that they would be expected on, if they came in."""
        schedule = self.schedule_on(day)
        return schedule.run or schedule.usual

    def assignment_on(self, day: date) -> Assignment:
        return self.assignments[bisect_right(self._start_dates, day)]

    def assignment_at(self, instant: Instant) -> Assignment:
        return self.assignments[bisect_right(self._start_instants, instant)]

    def is_employed_on(self, day: date) -> bool:
        return any(first <= day <= last for first, last in self.employments)

    def terms_over(self, span: Span) -> Iterator[tuple[Assignment, Span]]:
        """The span's days of employment, in order, cut at each change of terms."""
        for employment in self.employments:
            for period, assignment in self._periods:
                if (part := period.within(span).within(employment)).length:
                    yield assignment, part

    def locations_over(self, span: Span) -> Iterator[tuple[Location, Span]]:
        return ((assignment.location, part) for assignment, part in self.terms_over(span))

    def local(self, instant: Instant) -> datetime:
        return local(instant, self.assignment_at(instant).location.zone)

    def date_at(self, instant: Instant) -> date:
        return self.local(instant).date()

    def end_of(self, day: date) -> int:
        return midnight(day + days(1), self.assignment_on(day).location.zone)

    def attendance_span(self, epoch: date, now: Instant) -> Span:
        """From the first day that has a row to the last."""
        return self.employed.within(Span(epoch, self.date_at(now)))
