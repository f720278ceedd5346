"""An employee, and where and when they work on any date."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from shared.core.clock import Instant, days, local, midnight
from shared.core.spans import Span, Timeline, merged
from shared.schedules.schedule import Location, Pattern, Schedule, ShiftRun, Weekend


class Terms(NamedTuple):
    """The terms on which somebody works, until they or their location or pattern change."""

    since: date | None
    location: Location
    shift: str | None  # a fixed one
    pattern: Pattern | None = None
    weekend: Weekend | None = None  # their own
    policy: str | None = None
    exempt: bool = False
    remote: bool = False  # They may work from home.


class Employee:
    def __init__(
        self,
        id: str,
        name: str,
        email: str | None,
        employed: Span,
        terms: Sequence[Terms],
        *,
        earlier: Sequence[Span] = (),
        manager: str | None = None,
        department: str | None = None,
        roster: Mapping[date, str] | None = None,
    ) -> None:
        self.id = id
        self.name = name
        self.email = email
        self.manager = manager
        self.department = department
        self.employments = merged([*earlier, employed])  # more than one after a rehire
        self.employed = Span(self.employments[0].first, self.employments[-1].last)  # with any gaps
        self.roster = roster or {}
        # They are in order, and the first covers earlier dates whatever its own.
        self._periods = Timeline((a.since if n else None, a) for n, a in enumerate(terms)).spans
        self.terms = [each for _, each in self._periods]
        self._routines = [t.location.routine(t.shift, t.pattern, t.weekend) for t in self.terms]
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

    def terms_on(self, day: date) -> Terms:
        return self.terms[bisect_right(self._start_dates, day)]

    def terms_at(self, instant: Instant) -> Terms:
        return self.terms[bisect_right(self._start_instants, instant)]

    def is_employed_on(self, day: date) -> bool:
        return any(first <= day <= last for first, last in self.employments)

    def terms_over(self, span: Span) -> Iterator[tuple[Terms, Span]]:
        """The span's days of employment, in order, cut at each change of terms."""
        for employment in self.employments:
            for period, terms in self._periods:
                if (part := period.within(span).within(employment)).length:
                    yield terms, part

    def local(self, instant: Instant) -> datetime:
        return local(instant, self.terms_at(instant).location.zone)

    def date_at(self, instant: Instant) -> date:
        return self.local(instant).date()

    def end_of(self, day: date) -> int:
        return midnight(day + days(1), self.terms_on(day).location.zone)

    def attendance_span(self, epoch: date, now: Instant) -> Span:
        """From the first day that has a row to the last."""
        return self.employed.within(Span(epoch, self.date_at(now)))
