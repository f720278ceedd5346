"""One working day on the work-from-home timer, and what a time of stopping would do to it. Pure."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from shared.attendance.rules.reading import Punch
from shared.attendance.rules.reading.work import NIGHTS_REST
from shared.core.clock import HOUR, MINUTE, Instant, Minutes, Seconds, days, local, long_date
from shared.core.errors import Refusal
from shared.core.settings import AttendanceRules
from shared.core.vocabulary import Direction
from shared.people.employee import Employee

IN, OUT = Direction.IN, Direction.OUT
_USUAL_DAY = 8 * HOUR


class ImpossibleTime(Refusal):
    pass


class GivenOut(NamedTuple):
    """An out that was given on the page."""

    started: Instant  # its key in `timer_stops`
    at: Instant


class TimerRun(NamedTuple):
    """The timer, from one start."""

    started: Instant
    repeated: Instant  # the last tap of that start
    answer: GivenOut | None
    next_punch: Punch | None  # apart from the answer

    @property
    def stopped(self) -> Instant | None:
        return self.answer.at if self.answer else self.swiped_out

    @property
    def swiped_out(self) -> Instant | None:
        punch = self.next_punch
        return punch.at if punch and punch.direction is not IN else None


def stretch_from(
    started: Instant,
    later: Sequence[Punch],
    said: Mapping[Instant, Instant],
    rules: AttendanceRules,
) -> TimerRun:
    """`later` has the remote punches after the start. `said` is `timer_stops`."""
    rest, taps = list(later), [started]
    while (
        rest and rest[0].direction is IN and rest[0].at - taps[-1] <= rules.repeat_minutes * MINUTE
    ):
        taps.append(rest.pop(0).at)
    answer = None
    for tap in taps:
        # An earlier release moved the out by a second when a badge punch had that one.
        if tap in said and rest and rest[0].direction is OUT and 0 <= rest[0].at - said[tap] <= 1:
            answer = GivenOut(tap, rest.pop(0).at)
    return TimerRun(started, taps[-1], answer, rest[0] if rest else None)


@dataclass(frozen=True)
class TimerDay:
    employee: Employee
    date: date
    stretches: Sequence[TimerRun]
    rules: AttendanceRules
    now: Instant

    @property
    def last(self) -> TimerRun:
        return self.stretches[-1]

    @property
    def times(self) -> list[tuple[Instant, Instant | None]]:
        return [(each.started, each.stopped) for each in self.stretches]

    @property
    def is_running(self) -> bool:
        """Not so once it has run for longer than anybody works: then it was forgotten."""
        last = self.last
        is_recent = self.now - last.started <= self.rules.unbroken_hours * HOUR
        return is_recent and not (last.answer or last.next_punch)

    @property
    def is_resumable(self) -> bool:
        """Whether a start now would still belong to this day."""
        return self.last.stopped is not None and self.now - self.last.stopped < NIGHTS_REST

    @property
    def minutes(self) -> Minutes:
        return self.seconds // MINUTE

    @property
    def seconds(self) -> Seconds:
        """On the stretches that were stopped, and on one that runs."""
        ends = [each.stopped for each in self.stretches]
        if self.is_running:
            ends[-1] = self.now
        pairs = zip(self.stretches, ends, strict=True)
        return sum(end - each.started for each, end in pairs if end)

    @property
    def likely_stop(self) -> Instant:
        """Its date is the one to offer, which for a night worker is the next."""
        last, run = self.last, self.employee.assigned_run(self.date)
        usual = run.end if run else self.stretches[0].started + _USUAL_DAY
        latest = last.next_punch.at if last.next_punch else self.now
        return last.answer.at if last.answer else min(max(usual, last.started), latest)

    def shown(self, instant: Instant) -> str:
        moment = self.employee.local(instant)
        return f"{moment:%H:%M} on {long_date(moment.date())}"

    def stopped_at(self, stretch: TimerRun, at: Instant) -> "TimerDay":
        new = stretch._replace(answer=GivenOut(stretch.started, at))
        every = [new if each == stretch else each for each in self.stretches]
        return TimerDay(self.employee, self.date, every, self.rules, self.now)

    def place(self, wall_clock: datetime) -> tuple[TimerRun, Instant]:
        """The stretch that this time stops. Raises `ImpossibleTime`."""
        at = self._instant(wall_clock)
        stretch = next(each for each in reversed(self.stretches) if each.repeated < at)
        if stretch != self.last and stretch.swiped_out and not stretch.answer:
            raise ImpossibleTime(
                f"The timer started again at {self.shown(self.last.started)}. Give a later time."
            )
        if stretch.swiped_out and at > stretch.swiped_out:
            raise ImpossibleTime(
                f"The timer was stopped at {self.shown(stretch.swiped_out)}. Give an earlier time."
            )
        if stretch.next_punch and not stretch.swiped_out and at >= stretch.next_punch.at:
            again = self.shown(stretch.next_punch.at)
            raise ImpossibleTime(f"You started again at {again}. Give an earlier time.")
        return stretch, at

    def perhaps_meant(self, wall_clock: datetime) -> datetime | None:
        """The time on another date, or in the other half of the day, if that is likelier."""
        scores = {each: self._oddness(each) for each in self._slips_for(wall_clock)}
        possible = {each: score for each, score in scores.items() if score is not None}
        best = min(possible, key=possible.__getitem__, default=None)
        is_better = best != wall_clock and best is not None and possible[best] < _USUAL_DAY * 3 // 4
        return best if is_better else None

    def _slips_for(self, wall_clock: datetime) -> Iterator[datetime]:
        yield wall_clock
        began = self.employee.date_at(self.last.started)
        for day in (began, began + days(1)):
            yield (same := datetime.combine(day, wall_clock.time()))
            if 0 < same.hour < 12:
                yield same + timedelta(hours=12)

    def _oddness(self, wall_clock: datetime) -> int | None:
        with suppress(ImpossibleTime):
            return abs(self.stopped_at(*self.place(wall_clock)).seconds - _USUAL_DAY)
        return None

    def _instant(self, wall_clock: datetime) -> Instant:
        first = self.stretches[0]
        zone = self.employee.terms_at(self.last.started).location.zone
        readings = [int(wall_clock.replace(tzinfo=zone, fold=fold).timestamp()) for fold in (0, 1)]
        if local(readings[0], zone).replace(tzinfo=None) != wall_clock:
            raise ImpossibleTime(
                "The clocks skipped that time. Give one before or after the change."
            )
        # When the clocks go back an hour happens twice. The earlier never inflates the hours.
        after_last = [each for each in readings if each > self.last.repeated]
        at = min(after_last or readings)
        if at <= first.repeated:
            raise ImpossibleTime(
                f"That is before the timer started, at {self.shown(first.started)}."
            )
        if at > self.now:
            raise ImpossibleTime(
                "That is in the future. Give the date and time at which you stopped."
            )
        return at
