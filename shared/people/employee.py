"""An employee, and where and when they work on any date."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple, TypeVar

from shared.clock import Instant, days, local, midnight
from shared.schedules.workplace import Location, ShiftRun
from shared.spans import Span

T = TypeVar("T")


def periods(dated: Iterable[T], since: Callable[[T], date | None]) -> list[tuple[Span, T]]:
    """Assignments in order, each with the dates that it covers. The first covers earlier ones."""
    ordered = sorted(dated, key=lambda each: since(each) or date.min)
    later = [since(each) or date.min for each in ordered[1:]]
    spans = map(Span, [date.min, *later], [*(start - days(1) for start in later), date.max])
    return list(zip(spans, ordered, strict=False))


class Assignment(NamedTuple):
    since: date | None
    location: Location
    shift: str | None


class Employee:
    def __init__(
        self,
        id: str,
        name: str,
        email: str | None,
        employed: Span,
        assignments: Sequence[Assignment],
    ) -> None:
        self.id = id
        self.name = name
        self.email = email
        self.employed = employed
        self._periods = periods(assignments, lambda each: each.since)
        self.assignments = [each for _, each in self._periods]
        later = self._periods[1:]
        self._start_dates = [span.first for span, _ in later]
        self._start_instants = [midnight(span.first, each.location.zone) for span, each in later]

    def assignment_on(self, day: date) -> Assignment:
        return self.assignments[bisect_right(self._start_dates, day)]

    def assignment_at(self, instant: Instant) -> Assignment:
        return self.assignments[bisect_right(self._start_instants, instant)]

    def locations_over(self, span: Span) -> Iterator[tuple[Location, Span]]:
        """The span, cut at each change of assignment."""
        for period, assignment in self._periods:
            if (part := period.within(span)).length:
                yield assignment.location, part

    def assigned_run(self, day: date) -> ShiftRun | None:
        _, location, shift = self.assignment_on(day)
        return location.run(shift, day) if shift else None

    def local(self, instant: Instant) -> datetime:
        return local(instant, self.assignment_at(instant).location.zone)

    def date_at(self, instant: Instant) -> date:
        return self.local(instant).date()

    def end_of(self, day: date) -> int:
        return midnight(day + days(1), self.assignment_on(day).location.zone)

    def attendance_span(self, epoch: date, now: Instant) -> Span:
        """The days that have a row."""
        return self.employed.within(Span(epoch, self.date_at(now)))
