"""What some marks might be as one day of work, and what each guess costs."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache, lru_cache
from operator import attrgetter

from msgspec import Struct

from shared.attendance.rules.reading import costs
from shared.attendance.rules.reading.costs import FULL_REST, Lean, Points
from shared.attendance.rules.reading.marks import Turns, apart, unpaired
from shared.core.clock import DAY, HOUR, MINUTE, Instant, Seconds, local, utc_date
from shared.core.settings import AttendanceRules
from shared.core.vocabulary import ScheduleSource
from shared.people.employee import Employee
from shared.schedules.schedule import Location, ShiftRun

# After a silence this long, the day before says nothing about the next.
MEMORY = 3 * DAY
# Starts this near each other are the same hours.
SAME_HOURS = 2 * HOUR
# Where an arrival or a departure is missing, the work is supposed to have lasted at least the
# first beyond the nearest punch and, with no shift to go by, the second in all.
_LEAST_STRETCH, _USUAL_DAY = 2 * HOUR, 8 * HOUR
_TWELVE_HOURS = 12 * HOUR
_PAST_THE_SHIFT = 6 * HOUR
_SMALL_HOURS = 3 * HOUR
# Rounds: breaks of over the first in all, each between stretches of under the second together.
_LONG_BREAKS, _SHORT_STRETCHES = 90 * MINUTE, 6 * HOUR
_MOST_BELIEVED = 60  # marks in a day. Any more come from a faulty reader.
_ROTAS = (ScheduleSource.ROSTER, ScheduleSource.PATTERN)
# Every zone is a whole number of quarter hours from UTC.
_QUARTER = HOUR // 4
_SOME_DATE = date(2001, 1, 15)
_FREE = False, 0  # Nothing is scheduled, so nothing is against it.


class Guess(Struct, gc=False):
    times: Sequence[Instant]  # of the marks that count
    turns: Turns
    date: date
    shift: ShiftRun | None
    start: Instant  # the arrival, punched or supposed
    end: Instant
    is_scheduled: bool  # something was scheduled for the date, if not this
    oddness: Points  # the part of the cost that a habit forgives
    cost: Points

    def leaning(self, lean: Lean) -> Points:
        """Whoever comes early and stays on punches outside their shift, and seems to punch inside
        it when their nights are read as days. With no shift, that shows only against twelve hours.
        """
        turns, run = self.turns, self.shift
        if run is None:
            over = (self.end - self.start - _TWELVE_HOURS) // MINUTE
            return costs.leaning(lean * over) if turns.is_whole else 0
        early, late = (run.start - self.start) // MINUTE, (self.end - run.end) // MINUTE
        return turns.arrives * costs.leaning(lean * early) + turns.departs * costs.leaning(
            lean * late
        )


cost_of = attrgetter("cost")


class Clerk:
    """Prices guesses at one person's days.

    `round_the_clock` is for marks whose rests are as long as their work, so that nights can be read
    as days. Such a clerk favours neither coming early nor working by day, and wants a wider margin.
    """

    def __init__(
        self, employee: Employee, rules: AttendanceRules, round_the_clock: bool = False
    ) -> None:
        self.employee, self.rules = employee, rules
        self.timetable_at = _timetables_of(employee)
        self.unbroken = rules.unbroken_hours * HOUR
        self.margin = costs.WIDE_MARGIN if round_the_clock else costs.MARGIN
        self.round_the_clock = round_the_clock
        self._arriving = costs.either_way if round_the_clock else costs.arriving
        self._leaving = costs.either_way if round_the_clock else costs.leaving
        has_terms = any(each.shift or each.pattern for each in employee.terms)
        self._has_schedule = has_terms or bool(employee.roster)

    def longest_stretch(self, shift: ShiftRun | None) -> Seconds:
        """From an in to the next out."""
        return max(self.unbroken, shift.end - shift.start + _PAST_THE_SHIFT if shift else 0)

    def longest_stretch_at(self, at: Instant) -> Seconds:
        """On any shift of the place where they then work."""
        return self.longest_stretch(self.timetable_at(at).longest_shift)

    def guesses(
        self,
        times: Sequence[Instant],
        turns: Turns,
        runs: Iterable[ShiftRun],
        timetable: "Timetable",
        ceiling: Points,
    ) -> list[Guess]:
        """These marks on each of the shifts, and on none, unless that costs over the ceiling."""
        first, last, base, pauses, found = times[0], times[-1], turns.cost, 0, []
        count = len(times)
        has_only_a_meal = count == 4 and turns.arrives and times[2] - times[1] <= _LONG_BREAKS
        if count > 2 and turns.paired and not has_only_a_meal:
            if count > _MOST_BELIEVED or (not turns.is_as_pressed and _are_rounds(times, turns)):
                turns = unpaired(turns)
            else:
                pauses = _cost_of_breaks(times, turns)
        stretch = _longest_stretch(times, turns) if last - first > self.unbroken else 0
        is_as_scheduled = True
        for run in runs:
            start = first if turns.arrives else min(run.start, first - _LEAST_STRETCH)
            end = last if turns.departs else max(run.end, last + _LEAST_STRETCH)
            cost = base + self._arriving((start - run.start) // MINUTE)
            cost += self._leaving((end - run.end) // MINUTE)
            if cost > ceiling or not (
                start <= run.midpoint <= end or run.start <= (start + end) // 2 <= run.end
            ):
                continue
            if stretch and stretch > self.longest_stretch(run):
                continue
            is_scheduled, odd = (
                self._against_schedule(run.day, run) if self._has_schedule else _FREE
            )
            is_as_scheduled = is_as_scheduled and is_scheduled and not odd
            odd += pauses
            found.append(
                Guess(times, turns, run.day, run, start, end, is_scheduled, odd, cost + odd)
            )
        unlisted = costs.NO_SHIFT if timetable.has_shifts else 0
        if base + unlisted <= ceiling and stretch <= self.unbroken:
            found += self._without_a_shift(times, turns, timetable, unlisted + pauses)
            is_as_scheduled = False
        may_be_due = self._has_schedule and turns.arrives and not is_as_scheduled
        if may_be_due and (due := self.due_at(first)):
            # Another shift may explain the hours better, but they came for their own.
            for guess in found:
                guess.date, guess.shift, guess.is_scheduled = due.day, due, True
        return found

    def best(self, times: Sequence[Instant], turns: Turns, day: date | None = None) -> Guess | None:
        """The cheapest by itself, on the date if one is given."""
        timetable = self.timetable_at(times[0])
        runs = timetable.runs_on(day) if day else timetable.runs_around(times[0] // HOUR)
        # A fair fit to a shift is the usual answer, and nothing else need be priced to know it.
        for ceiling in (turns.cost + costs.PLAIN, costs.RULED_OUT):
            found = self.guesses(times, turns, runs, timetable, ceiling)
            if found and (best := min(found, key=cost_of)).cost <= ceiling:
                return best
        return None

    def due_at(self, arrival: Instant) -> ShiftRun | None:
        """The scheduled shift that starts within two hours of this."""
        if self._has_schedule:
            for run in self.timetable_at(arrival).runs_around(arrival // HOUR):
                is_near = abs(run.start - arrival) <= SAME_HOURS
                if is_near and self.employee.schedule_on(run.day).run == run:
                    return run
        return None

    def following(self, before: Guess, day: Guess) -> Points:
        """What it costs for one day to come next after another."""
        if not (before.turns.departs or day.turns.arrives):
            # An in and the next out are one stretch. If too long for that, they can share a date.
            if day.times[0] - before.times[-1] <= self.longest_stretch(before.shift):
                return costs.RULED_OUT
            if day.date == before.date:
                return 0
        rest = day.start - before.end
        cost = costs.SAME_DATE if day.date <= before.date else 0
        if rest < FULL_REST and not (_is_as_scheduled(before) and _is_as_scheduled(day)):
            cost += costs.resting(rest)
        if rest > MEMORY:
            return cost
        moved = apart((day.shift or day).start, (before.shift or before).start)
        if moved <= SAME_HOURS:
            return cost - costs.forgiven(min(before.oddness, day.oddness))
        return cost if day.is_scheduled else cost + costs.changing(moved, rest > DAY + 6 * HOUR)

    def _without_a_shift(
        self, times: Sequence[Instant], turns: Turns, timetable: "Timetable", oddness: Points
    ) -> list[Guess]:
        start, end = times[0], times[-1]
        usual = _TWELVE_HOURS if self.round_the_clock else _USUAL_DAY
        if not turns.arrives:
            start = min(start - _LEAST_STRETCH, end - usual)
        if not turns.departs:
            end = max(end + _LEAST_STRETCH, start + usual)
        minutes = (end - start) // MINUTE
        cost = turns.cost + (
            costs.running_long(minutes, turns.is_whole) if end - start > usual else 0
        )
        oddness += costs.falling_short(minutes)
        if not self.round_the_clock:
            oddness += timetable.from_midday((start + end) // 2 // _QUARTER)
        # A night that begins just after midnight may be yesterday's, and a lone out either day's.
        date_at = timetable.date_at
        if turns.arrives:
            dates = {date_at((start - _SMALL_HOURS) // _QUARTER): costs.OTHER_DATE}
        else:
            dates = {date_at(at // _QUARTER): 1 for at in (times[0], end - _TWELVE_HOURS)}
        dates[date_at(start // _QUARTER)] = 0
        found = []
        for day, extra in dates.items():
            is_scheduled, odd = self._against_schedule(day, None)
            odd += oddness
            found.append(
                Guess(times, turns, day, None, start, end, is_scheduled, odd, cost + extra + odd)
            )
        return found

    def _against_schedule(self, day: date, run: ShiftRun | None) -> tuple[bool, Points]:
        if not self._has_schedule:
            return _FREE
        schedule = self.employee.schedule_on(day)
        if expected := schedule.run or schedule.usual:
            return True, 0 if run and run.name == expected.name else costs.OFF_SCHEDULE
        return (True, costs.OFF_SCHEDULE) if schedule.source in _ROTAS else _FREE


def _is_as_scheduled(guess: Guess) -> bool:
    return guess.is_scheduled and not guess.oddness


def _are_rounds(times: Sequence[Instant], turns: Turns) -> bool:
    """A watchman punches every hour or two. Taking those in turn would dock half of his night."""
    away = 0
    for back in range(3 - turns.arrives, len(times) - 1, 2):
        pause = times[back] - times[back - 1]
        beside = times[back + 1] - times[back - 2] - pause
        if beside < _SHORT_STRETCHES and 8 * pause >= beside:  # Any less is a tea break.
            away += pause
    return away > _LONG_BREAKS


def _cost_of_breaks(times: Sequence[Instant], turns: Turns) -> Points:
    cost = 0
    for back in range(1 + turns.arrives, len(times), 2):
        cost += costs.pausing((times[back] - times[back - 1]) // MINUTE)
    return cost


def _longest_stretch(times: Sequence[Instant], turns: Turns) -> Seconds:
    """Where a punch is unpaired, any gap may be work."""
    outs = range(2 - turns.arrives, len(times), 2) if turns.paired else range(1, len(times))
    return max((times[out] - times[out - 1] for out in outs), default=0)


class Timetable:
    """What the reading asks of a location, remembered for everybody who works there.

    Times are asked for by the hour or the quarter since 1970, so that answers can be shared.
    """

    def __init__(self, location: Location) -> None:
        self._location = location
        self.runs_on = cache(self._runs_on)
        self._runs_near = cache(self._runs_near_utc_day)
        self.has_shifts = bool(location.shifts)
        by_length = {run.end - run.start: run for run in self.runs_on(_SOME_DATE)}
        self._lengths = set(by_length)
        self.longest_shift = by_length.get(max(by_length, default=0))
        self.runs_around = cache(self._runs_around)
        self.runs_starting = cache(self._runs_starting)
        self.date_at = cache(self._date_at)
        self.from_midday = cache(self._from_midday)
        self.is_rest = cache(self._is_rest)

    def _runs_on(self, day: date) -> list[ShiftRun]:
        return [self._location.run(name, day) for name in self._location.shifts]

    def _runs_near_utc_day(self, number: int) -> list[ShiftRun]:
        dates = (utc_date(each * DAY) for each in range(number - 2, number + 2))
        return [run for day in dates for run in self.runs_on(day)]

    def _runs_around(self, hour: int) -> list[ShiftRun]:
        """The shifts to which a day that has its first punch in this hour could belong."""
        at = hour * HOUR
        runs = self._runs_near(at // DAY)
        return [run for run in runs if run.start - 6 * HOUR <= at <= run.end + 8 * HOUR]

    def _runs_starting(self, hour: int) -> list[ShiftRun]:
        middle = hour * HOUR + HOUR // 2
        return [
            run for run in self._runs_near(middle // DAY) if abs(run.start - middle) <= 2 * HOUR
        ]

    def _date_at(self, quarter: int) -> date:
        return local(quarter * _QUARTER, self._location.zone).date()

    def _from_midday(self, quarter: int) -> Points:
        """For work whose middle is then. That of an office's day is 13:00."""
        hour = local(quarter * _QUARTER, self._location.zone).hour
        return costs.FROM_MIDDAY * (apart(hour * HOUR, 13 * HOUR) // HOUR)

    def _is_rest(self, hours: int) -> bool:
        """A gap of so many whole hours is a night long, and unlike any shift."""
        gap = hours * HOUR + HOUR // 2
        lengths = self._lengths or {_TWELVE_HOURS}
        return gap >= FULL_REST and all(abs(gap - length) > 2 * HOUR for length in lengths)


def _timetables_of(employee: Employee) -> Callable[[Instant], Timetable]:
    first = employee.terms[0].location
    if all(each.location is first for each in employee.terms):
        only = _timetable(first)
        return lambda at: only
    return lambda at: _timetable(employee.terms_at(at).location)


_timetable = lru_cache(maxsize=128)(Timetable)
