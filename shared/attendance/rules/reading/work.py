"""One piece of work for each date, from the badge's days and the timer's.

It knows nothing of leave, decisions or policy.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from datetime import date
from operator import attrgetter
from statistics import median_low

from msgspec import Struct

from shared.attendance.rules.reading import badge
from shared.attendance.rules.reading.costs import STAYS_OPEN
from shared.attendance.rules.reading.guesses import Clerk, Guess
from shared.attendance.rules.reading.marks import (
    HALF_A_DAY,
    IN,
    IN_AND_OUT,
    IN_KEY,
    KEYS,
    OUT_KEY,
    Punch,
    Turns,
    as_pressed,
    sift,
    unpaired,
)
from shared.core.clock import HOUR, MINUTE, Instant, Minutes, Seconds
from shared.core.settings import AttendanceRules
from shared.core.spans import Span
from shared.core.vocabulary import Doubt
from shared.people.employee import Employee
from shared.schedules.schedule import ShiftRun

Interval = tuple[Instant, Instant]

# Staying this long past a shift's length is ordinary.
_OVERRUN = 2 * HOUR
_AS_USUAL: Minutes = 60  # past the length of most of a person's days
_LEAST_FOR_A_HABIT, _NEAREST = 4, 7  # days
_SPLIT = 2 * HOUR  # A longer break makes a split day.
_MEAL = 30 * MINUTE
_UNFAILING = 12  # So many days with a break, and no other without, are more than a habit.
_LEAST_ROUNDS = 5  # marks in a day
_FULL_DAY = 7 * HOUR
_GRAVEST_FIRST = (
    Doubt.MISSING_OUT,
    Doubt.MISSING_IN,
    Doubt.LONG,
    Doubt.UNSURE,
    Doubt.MISSING_PUNCH,
    None,
)


class Work(Struct, gc=False):
    date: date
    shift: ShiftRun | None  # the one that was really worked
    first_in: Instant | None
    last_out: Instant | None
    last_punch: Instant
    edges: Sequence[Instant]  # the start and the end of each period in turn
    minutes: Minutes | None  # None when the arrival or the departure is missing
    remote: bool  # all of it was on a timer
    # The gravest that applies. `missing_punch` is the least, so a policy can pardon it alone.
    doubt: Doubt | None
    open_until: Instant  # before this, a missing punch may still come
    is_unsure: bool = False  # even where a graver doubt hides it
    # Of the person's days around. It is known only where this one is long, or lacks their break.
    usual_minutes: Minutes | None = None

    @property
    def periods(self) -> list[Interval]:
        """At work, in order and apart. The gaps are breaks."""
        return list(zip(self.edges[::2], self.edges[1::2], strict=True))


def _work(
    day: date,
    shift: ShiftRun | None,
    times: Sequence[Instant],
    turns: Turns,
    rules: AttendanceRules,
    remote: bool,
    unsure: bool = False,
    usual: Minutes | None = None,
) -> Work:
    first, last = times[0], times[-1]
    edges, until = times if turns.paired else [first, last], _open_until(last, shift)
    if not turns.is_whole:
        edges = _padded(times, turns) if turns.paired else edges
        first_in, last_out = first if turns.arrives else None, last if turns.departs else None
        missing = Doubt.MISSING_OUT if turns.arrives else Doubt.MISSING_IN
        return Work(day, shift, first_in, last_out, last, edges, None, remote, missing, until)
    minutes = (last - first if len(edges) == 2 else _seconds(edges)) // MINUTE
    doubt = Doubt.UNSURE if unsure else None if turns.paired else Doubt.MISSING_PUNCH
    if (remote or minutes > rules.long_day_minutes) and is_long(
        minutes, shift, remote, rules, usual
    ):
        doubt = Doubt.LONG
    return Work(day, shift, first, last, last, edges, minutes, remote, doubt, until, unsure, usual)


def _joined(parts: Sequence[Work], shift: ShiftRun | None, rules: AttendanceRules) -> Work:
    """One date's parts, such as the badge's and the timer's. They are in order of first punch."""
    closing = max(parts, key=lambda part: part.last_punch)
    edges = _merged(sorted(period for part in parts for period in part.periods))
    remote = all(part.remote for part in parts)
    doubts = [part.doubt for part in parts]
    minutes = None if any(part.minutes is None for part in parts) else _seconds(edges) // MINUTE
    usual = next((part.usual_minutes for part in parts if part.usual_minutes), None)
    if minutes is not None and is_long(minutes, shift, remote, rules, usual):
        doubts.append(Doubt.LONG)
    doubt = min(doubts, key=_GRAVEST_FIRST.index)
    ends = parts[0].first_in, closing.last_out, closing.last_punch
    until, unsure = _open_until(closing.last_punch, shift), any(part.is_unsure for part in parts)
    return Work(closing.date, shift, *ends, edges, minutes, remote, doubt, until, unsure, usual)


def _padded(times: Sequence[Instant], turns: Turns) -> list[Instant]:
    """A punch whose partner is missing is a period of no length."""
    return [times[0]] * (not turns.arrives) + [*times] + [times[-1]] * (not turns.departs)


def _seconds(edges: Sequence[Instant]) -> Seconds:
    seconds = 0
    for edge in edges:
        seconds = edge - seconds  # So each end is added, and each start taken away.
    return seconds


def is_long(
    minutes: Minutes,
    shift: ShiftRun | None,
    remote: bool,
    rules: AttendanceRules,
    usual: Minutes | None = None,
) -> bool:
    """No habit excuses a timer, since forgetting it can be one."""
    if remote:
        return minutes > rules.long_remote_day_minutes
    if minutes <= rules.long_day_minutes or (usual and minutes <= usual + _AS_USUAL):
        return False
    return shift is None or minutes > (shift.end - shift.start + _OVERRUN) // MINUTE


def _open_until(last_punch: Instant, shift: ShiftRun | None) -> Instant:
    until = last_punch + STAYS_OPEN
    return shift.end + _OVERRUN if shift and shift.end + _OVERRUN > until else until


def _merged(ordered: Sequence[Interval]) -> list[Instant]:
    """An overlap counts once."""
    edges: list[Instant] = []
    for start, end in ordered:
        if edges and start <= edges[-1]:
            edges[-1] = max(edges[-1], end)
        else:
            edges += start, end
    return edges


# An in after this long without work begins a day, unless that day's date has begun already.
NIGHTS_REST = 5 * HOUR


def timer_days(
    clerk: Clerk, punches: Sequence[Punch], badge_days: Sequence[Guess], used_before: bool
) -> dict[date, list[Punch]]:
    """The punches that count, by date."""
    days: dict[date, list[Punch]] = {}
    repeat = clerk.rules.repeat_minutes * MINUTE
    dating = _Dating(clerk, badge_days)
    running: tuple[date, Instant] | None = None
    before = None
    for punch in punches:
        at, was, before = punch.at, before, punch
        if punch.direction is IN:
            if was is None or was.direction is not IN or at - was.at > repeat:
                running = dating.date_of_in(at), at
                days.setdefault(running[0], []).append(punch)
        elif was is None and not used_before:
            days.setdefault(dating.date_by_itself(at, OUT_KEY), []).append(punch)
        elif running:
            # An out that comes too late stops the timer, but does not say when the work ended.
            day, started = running
            if at - started <= clerk.longest_stretch(clerk.employee.assigned_run(day)):
                days[day].append(punch)
                dating.stopped(started, at)
            running = None
    return days


class _Dating:
    """Follows a sitting: the timer's stretches with no night's rest between them."""

    def __init__(self, clerk: Clerk, badge_days: Sequence[Guess]) -> None:
        self._clerk, self._badge_days = clerk, badge_days
        self._arrivals = [day.times[0] for day in badge_days]
        self._sitting: tuple[date, Instant] | None = None
        self._last_at_work: Instant | None = None

    def date_of_in(self, at: Instant) -> date:
        last, self._last_at_work = self._last_at_work, at
        if last is None or at - last >= NIGHTS_REST:
            self._sitting = self.date_by_itself(at, IN_KEY), at
        if self._sitting and at - self._sitting[1] <= self._clerk.unbroken:
            return self._sitting[0]
        return self.date_by_itself(at, IN_KEY)

    def stopped(self, started: Instant, at: Instant) -> None:
        # A timer that ran for too long was forgotten, and so may have run through the night's rest.
        is_forgotten = at - started > self._clerk.rules.long_remote_day_minutes * MINUTE
        self._last_at_work = None if is_forgotten else at

    def date_by_itself(self, at: Instant, key: str) -> date:
        """That of the badge's day which it continues, or else of the shift which it fits."""
        begun = bisect_right(self._arrivals, at)
        if begun and at - self._badge_days[begun - 1].times[-1] < NIGHTS_REST:
            return self._badge_days[begun - 1].date
        guess = self._clerk.best([at], as_pressed(key))
        assert guess, "one punch always makes a day"
        return guess.date


_at = attrgetter("at")


class _Habits:
    """What most of a person's days around a date are like."""

    def __init__(self, days: badge.Badge) -> None:
        self._days = days
        self._lengths: dict[badge.Week, tuple[list[date], list[Minutes]]] = {}
        self._rounds: dict[Instant, bool] = {}
        self._breaks = [e.times[2] - e.times[1] if len(e.times) > 2 else 0 for e in days.plain]
        self._paired = [each.turns.paired for each in days.plain]
        self.longest_break = max(self._breaks, default=0)

    def minutes(self, day: date) -> Minutes | None:
        """Most of the whole days next to it, three on each side, are at least so long."""
        week = badge.week_of(day)
        if week not in self._lengths:
            whole = [each for each in self._days.days_in(week) if each.turns.is_whole]
            whole.sort(key=attrgetter("start"))
            self._lengths[week] = [each.date for each in whole], list(map(_at_work, whole))
        dates, lengths = self._lengths[week]
        first = max(0, min(bisect_left(dates, day) - _NEAREST // 2, len(dates) - _NEAREST))
        return _most(lengths[first : first + _NEAREST])

    def usual_break(self, day: date) -> Seconds:
        """Most of the plain days in its week's view have one at least so long."""
        return _most(self._breaks_around(day)) or 0

    def always_breaks(self, day: date) -> bool:
        """Every other plain day in its week's view has one, and most are long enough for a meal."""
        breaks = self._breaks_around(day)
        return len(breaks) > _UNFAILING and breaks.count(0) <= 1 and self.usual_break(day) >= _MEAL

    def makes_rounds(self, day: date) -> bool:
        """Most of the days in its week's view have many marks that do not pair up."""
        week = badge.week_of(day)
        if week.opens not in self._rounds:
            # Seldom are there marks enough to outnumber the plain days, and then none is searched.
            least = _LEAST_ROUNDS * sum(self._paired[self._days.plain_in(week)])
            every = self._days.days_in(week) if self._days.marks_in(week) >= least else ()
            marks = [len(each.times) * (not each.turns.paired) for each in every]
            self._rounds[week.opens] = (_most(marks) or 0) >= _LEAST_ROUNDS
        return self._rounds[week.opens]

    def _breaks_around(self, day: date) -> list[Seconds]:
        return self._breaks[self._days.plain_in(badge.week_of(day))]


def _at_work(day: Guess) -> Minutes:
    return (_seconds(day.times) if day.turns.paired else day.end - day.start) // MINUTE


def _most(values: Sequence[int]) -> int | None:
    return median_low(values) if len(values) >= _LEAST_FOR_A_HABIT else None


class Reading:
    """One person's punches, read for some dates. `punches` are in time order."""

    def __init__(
        self,
        punches: Sequence[Punch],
        employee: Employee,
        span: Span,
        rules: AttendanceRules,
        now: Instant,
    ) -> None:
        self.clerk, self._span, self._rules = Clerk(employee, rules), span, rules
        opens, closes = badge.needed_for(span)
        first = bisect_left(punches, opens, key=_at)
        self.punches = punches[first : bisect_right(punches, min(now, closes - 1), key=_at)]
        self.sifted = sift(self.punches, employee, rules, self.clerk.longest_stretch_at)
        marks, self._last_repeats, timer, self._remote_marks = self.sifted
        around = span.padded(badge.TIMER_DAYS, badge.TIMER_DAYS)
        by_badge = badge.Badge(self.clerk, marks, now)
        self.badge, self._habits = by_badge.days(around), _Habits(by_badge)
        self.timer: dict[date, list[Punch]] = {}
        if timer:
            # An out closes its in however late it comes, so any earlier remote punch matters.
            used_before = any(each.remote and each.direction for each in punches[:first])
            days = [day for day, _ in self.badge]
            self.timer = timer_days(self.clerk, timer, days, used_before)

    def work(self) -> dict[date, Work]:
        first, last = self._span
        found: dict[date, Work] = {}
        shared: dict[date, list[tuple[Instant, Work]]] = {}
        for guess, rival in self.badge:
            day = guess.date
            if first <= day <= last:
                if day in found:
                    shared[day] = []
                found[day] = self.work_of(guess, bool(rival))
        for day, punches in self.timer.items():
            if first <= day <= last:
                if day in found:
                    shared[day] = [(punches[0].at, self._on_timer(day, punches))]
                else:
                    found[day] = self._on_timer(day, punches)
        if shared:
            for guess, rival in self.badge:
                if guess.date in shared:
                    shared[guess.date].append((guess.times[0], self.work_of(guess, bool(rival))))
            found |= {day: self._together(day, parts) for day, parts in shared.items()}
        return found

    def counted(self, guess: Guess) -> Sequence[Instant]:
        """Its marks' times. Of a departure's repeats, the last stands."""
        times = guess.times
        if times[-1] in self._last_repeats and guess.turns.departs:
            return [*times[:-1], self._last_repeats[times[-1]]]
        return times

    def work_of(self, guess: Guess, unsure: bool = False) -> Work:
        day, shift, times, turns = guess.date, guess.shift, guess.times, guess.turns
        remote = times[0] in self._remote_marks and self._remote_marks.issuperset(times)
        if times[-1] in self._last_repeats:
            times = self.counted(guess)
        habits, rules, length, usual = self._habits, self._rules, times[-1] - times[0], None
        if habits.longest_break and turns.ways == IN_AND_OUT:
            # Without its usual break, two of its four punches may have been lost.
            if shift is None and length < _FULL_DAY and habits.usual_break(day):
                usual = habits.minutes(day)
            is_split = habits.longest_break > _SPLIT and habits.usual_break(day) > _SPLIT
            if length > HALF_A_DAY and (is_split or self._hides_a_break(day, length)):
                turns = unpaired(turns)
        elif len(times) > 2 and not turns.is_as_pressed and habits.makes_rounds(day):
            turns = unpaired(turns)  # Its gaps are rounds that were skipped, and not breaks.
        if length > rules.long_day_minutes * MINUTE and turns.is_whole:
            with_paid_breaks = min(length // MINUTE, _at_work(guess) + _SPLIT // MINUTE)
            if is_long(with_paid_breaks, shift, remote, rules):
                usual = habits.minutes(day)
        return _work(day, shift, times, turns, rules, remote, unsure, usual)

    def _hides_a_break(self, day: date, length: Seconds) -> bool:
        """It lacks the break that they always punch, and would pay more than their days do."""
        usual = self._habits.always_breaks(day) and self._habits.minutes(day)
        return bool(usual and length >= usual * MINUTE + _MEAL)

    def _on_timer(self, day: date, punches: Sequence[Punch]) -> Work:
        times = [each.at for each in punches]
        turns = as_pressed("".join([KEYS[each.direction] for each in punches]))
        return _work(day, self._shift(day, times, turns), times, turns, self._rules, remote=True)

    def _together(self, day: date, begun: list[tuple[Instant, Work]]) -> Work:
        begun.sort(key=lambda each: each[0])
        parts = [part for _, part in begun]
        closing = max(parts, key=attrgetter("last_punch"))
        keys = (IN_KEY if parts[0].first_in else OUT_KEY) + (
            OUT_KEY if closing.last_out else IN_KEY
        )
        shift = self._shift(day, [begun[0][0], closing.last_punch], as_pressed(keys))
        return _joined(parts, shift or parts[0].shift, self._rules)

    def _shift(self, day: date, times: Sequence[Instant], turns: Turns) -> ShiftRun | None:
        guess = self.clerk.best(times, turns, day)
        return guess.shift if guess else None
