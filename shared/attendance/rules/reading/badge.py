"""From marks to days: the plain ones at a glance, and the stretches between them by search.

Most days are plain: whole, cheap, and with a clear rest on both sides. They part the search into
short stretches. Whatever needs more than its neighbours, such as weeks of twelve-hour shifts with
no keys, is read a fixed week at a time, with some days on both sides in view. So a day's reading is
the same however history is cut into chunks.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise, repeat
from operator import sub
from typing import NamedTuple

from shared.attendance.rules.reading import costs
from shared.attendance.rules.reading.costs import FULL_REST, Lean, Points
from shared.attendance.rules.reading.guesses import MEMORY, SAME_HOURS, Clerk, Guess, cost_of
from shared.attendance.rules.reading.marks import (
    NO_KEY,
    OUT_AND_IN,
    TOUCH,
    Marks,
    has_touches,
    ways_to_take,
)
from shared.attendance.rules.reading.search import Finding, Paths, Stretch, search
from shared.core.clock import DAY, HOUR, Instant, utc_date, utc_midnight
from shared.core.spans import Span

_WEEK = 7
_IN_VIEW = 6
# Whether a punch at the edge of the view is part of a plain day depends on this many days more.
_BEYOND = 5
# A timer can continue the badge's day of an earlier or a later date.
TIMER_DAYS = 2
# No punch and no schedule further than this from a day has a say in it.
REACH_DAYS = TIMER_DAYS + _WEEK - 1 + _IN_VIEW + _BEYOND

# A day's date is within so many days of the UTC dates of its punches.
_DATE_SLACK = 2
# Between an out key and an in key, this much is a rest even if some shift is as long.
_KEYED_REST = 8 * HOUR
# So is a night between two gaps under this, which must be parts of days with breaks.
_PART_OF_A_DAY = 7 * HOUR
_SHORT_STRETCH = 2 * DAY
_NO_LEAN = {0: 0}


def needed_for(span: Span) -> tuple[Instant, Instant]:
    """The punches from the first instant until the second decide these days."""
    weeks = _whole_weeks(span.padded(TIMER_DAYS, TIMER_DAYS))
    return _instants(weeks.padded(_IN_VIEW + _BEYOND, _IN_VIEW + _BEYOND))


def reached_from(changed: Span) -> Span:
    """The days that punches on these UTC dates, or schedules on these dates, help to decide."""
    weeks = _whole_weeks(changed.padded(_IN_VIEW + _BEYOND, _IN_VIEW + _BEYOND))
    return weeks.padded(TIMER_DAYS, TIMER_DAYS)


def _whole_weeks(span: Span) -> Span:
    return span.padded(span.first.weekday(), _WEEK - 1 - span.last.weekday())


def _instants(span: Span) -> tuple[Instant, Instant]:
    return utc_midnight(span.first), utc_midnight(span.last) + DAY


class Week(NamedTuple):
    dates: Span
    opens: Instant  # Punches from the first instant until the second are in its view.
    closes: Instant


@lru_cache(maxsize=4096)
def week_of(day: date) -> Week:
    dates = _whole_weeks(Span(day, day))
    return Week(dates, *_instants(dates.padded(_IN_VIEW, _IN_VIEW)))


class Badge:
    """One person's marks, as plain days and the stretches between them."""

    def __init__(self, clerk: Clerk, marks: Marks, now: Instant) -> None:
        self._clerk, self._times, self._now = clerk, marks.times, now
        self.plain: list[Guess] = []
        self._stretches: list[Stretch] = []
        self._searched: dict[tuple[object, ...], Paths] = {}
        done = 0
        for first, day in plain_days(clerk, marks):
            if done < first:
                self._add_stretches(marks.part(done, first), day)
            self.plain.append(day)
            done = first + len(day.times)
        if done < len(marks.times):
            self._add_stretches(marks.part(done, len(marks.times)), None)
        self._firsts = [day.times[0] for day in self.plain]
        self._lasts = [day.times[-1] for day in self.plain]

    def days(self, span: Span) -> list[Finding]:
        """In order, the span's days and some beyond it."""
        found: list[Finding] = []
        opens, closes = _instants(span.padded(_DATE_SLACK, _DATE_SLACK))
        for stretch in self._stretches:
            start, end = stretch.marks.times[0], stretch.marks.times[-1]
            if end < opens or start >= closes:
                continue
            if end - start <= _SHORT_STRETCH and not self._search(stretch).clerk.round_the_clock:
                found += self._search(stretch).findings(_NO_LEAN)
            else:
                dates = Span(utc_date(start), utc_date(end)).padded(_DATE_SLACK, _DATE_SLACK)
                for week in dict.fromkeys(map(week_of, dates.within(span).dates())):
                    found += self._read(stretch, week)
        every: list[Finding] = list(zip(self.plain, repeat(())))
        for each in sorted(found, key=lambda each: each[0].times[0])[::-1]:
            every.insert(bisect_left(self._firsts, each[0].times[0]), each)
        return every

    def plain_in(self, week: Week) -> slice:
        """Which of the plain days are in the week's view."""
        return slice(bisect_left(self._firsts, week.opens), bisect_left(self._lasts, week.closes))

    def marks_in(self, week: Week) -> int:
        return bisect_left(self._times, week.closes) - bisect_left(self._times, week.opens)

    def days_in(self, week: Week) -> list[Guess]:
        """All the days in the week's view, sure or not."""
        found = (paths.findings(_NO_LEAN) for paths in self._searches_in(week))
        return [*self.plain[self.plain_in(week)], *(day for each in found for day, _ in each)]

    def _add_stretches(self, marks: Marks, after: Guess | None) -> None:
        times, before = marks.times, self.plain[-1] if self.plain else None
        silences = [n for n in range(1, len(times)) if times[n] - times[n - 1] > MEMORY]
        for first, stop in pairwise([0, *silences, len(times)]):
            start, end = times[first], times[stop - 1]
            stretch = Stretch(
                marks.part(first, stop),
                before if before and start - before.times[-1] <= MEMORY else None,
                after if after and after.times[0] - end <= MEMORY else None,
                start - MEMORY,
                min(self._now, end + MEMORY),
            )
            self._stretches.append(stretch)

    def _read(self, stretch: Stretch, week: Week) -> list[Finding]:
        """The week's days in this stretch."""
        if (view := _in_view(stretch, week)) is None:
            return []
        paths, (first, last) = self._search(view), week.dates
        found = paths.findings(self._leans_in(week) if paths.clerk.round_the_clock else _NO_LEAN)
        return [each for each in found if first <= each[0].date <= last]

    def _leans_in(self, week: Week) -> dict[Lean, Points]:
        """How well each way of leaning explains all the days in view, the best first.

        A run of days that could be nights suits either way, so only the other days tell them apart.
        """
        plain, searches = self.plain[self.plain_in(week)], self._searches_in(week)
        totals = {
            lean: cost
            + sum(day.leaning(lean) for day in plain)
            + sum(paths.total(lean) for paths in searches)
            for lean, cost in costs.LEANS.items()
        }
        least = min(totals.values())
        ranked = sorted((total - least, lean) for lean, total in totals.items())
        return {lean: behind for behind, lean in ranked if behind < costs.WIDE_MARGIN}

    def _searches_in(self, week: Week) -> list[Paths]:
        first = bisect_left(self._stretches, week.opens, key=lambda each: each.marks.times[-1])
        stop = bisect_left(self._stretches, week.closes, key=lambda each: each.marks.times[0])
        views = (_in_view(stretch, week) for stretch in self._stretches[first:stop])
        return [self._search(view) for view in views if view]

    def _search(self, view: Stretch) -> Paths:
        times, clerk = view.marks.times, self._clerk
        key = times[0], times[-1], not view.before, not view.after, view.opens, view.closes
        if key not in self._searched:
            if self._is_round_the_clock(view):
                clerk = Clerk(clerk.employee, clerk.rules, round_the_clock=True)
            self._searched[key] = search(clerk, view)
        return self._searched[key]

    def _is_round_the_clock(self, view: Stretch) -> bool:
        """Gaps that could each be twelve hours of work or of rest follow each other, or prevail."""
        times = view.marks.times
        gaps = dict(enumerate(map(sub, times[1:], times), 1))
        if max(gaps.values(), default=0) < FULL_REST:
            return False
        unclear = {place for place, gap in gaps.items() if gap >= FULL_REST}
        # Whatever the keys say, since here some of them are wrong or lost.
        unclear.difference_update(_rests(self._clerk, Marks(times, NO_KEY * len(times))))
        beside = [day.times[1] - day.times[0] for day in (view.before, view.after) if day]
        alike = len(unclear) + sum(gap >= FULL_REST for gap in beside) if unclear else 0
        shorter = sum(TOUCH < gap < FULL_REST for gap in (*gaps.values(), *beside))
        return alike > max(1, shorter) or any(place + 1 in unclear for place in unclear)


def _in_view(stretch: Stretch, week: Week) -> Stretch | None:
    times, before, after = stretch.marks.times, stretch.before, stretch.after
    first, stop = bisect_left(times, week.opens), bisect_left(times, week.closes)
    if first == stop:
        return None
    return Stretch(
        stretch.marks.part(first, stop),
        before if before and before.times[-1] >= week.opens else None,
        after if after and after.times[0] < week.closes else None,
        # Edges that are too far off to matter are made alike, so that one search serves two weeks.
        max(week.opens, times[first] - MEMORY),
        min(week.closes, stretch.closes, times[stop - 1] + MEMORY),
    )


def plain_days(clerk: Clerk, marks: Marks) -> Iterator[tuple[int, Guess]]:
    """Each with the place of its first mark. It takes only the marks within a few days to tell."""
    times, keys = marks
    rests, timetable_at, guesses = _rests(clerk, marks), clerk.timetable_at, clerk.guesses
    for number, (first, stop) in enumerate(pairwise(rests)):
        these, turns = times[first:stop], ways_to_take(keys[first:stop])[0]
        if not (turns.is_whole and turns.paired):
            continue
        if turns.is_as_pressed:
            most = costs.PLAIN_AS_PRESSED
        elif has_touches(these) or (len(these) == 2 and not _is_borne_out(times, rests, number)):
            continue
        else:
            most = costs.PLAIN
        timetable = timetable_at(these[0])
        runs = timetable.runs_starting(these[0] // HOUR)
        found = guesses(these, turns, runs, timetable, most)
        if len(found) > 1 and all(each.date == found[0].date for each in found):
            found = [min(found, key=cost_of)]
        if len(found) == 1 and found[0].cost <= most:
            yield first, found[0]


def _rests(clerk: Clerk, marks: Marks) -> list[int]:
    """The places of the marks that follow a clear rest, and both ends."""
    times, keys = marks
    gaps = [DAY, *map(sub, times[1:], times), DAY]
    clear = [
        place
        for place, gap in enumerate(gaps[1:-1], 1)
        if gap >= _KEYED_REST
        and (
            keys[place - 1 : place + 1] == OUT_AND_IN
            or clerk.timetable_at(times[place]).is_rest(gap // HOUR)
            or (gap >= FULL_REST and TOUCH < max(gaps[place - 1], gaps[place + 1]) < _PART_OF_A_DAY)
        )
    ]
    return [0, *clear, len(times)] if times else []


def _is_borne_out(times: Sequence[Instant], rests: list[int], number: int) -> bool:
    """Two punches that no keys vouch for could be the ends of a rest, between two odd days.

    So the day before or after must keep the same hours, and neither may be a lone punch.
    """
    first = rests[number]
    start, end = times[first], times[first + 1]
    is_habit = False
    if first and start - times[first - 1] <= DAY:
        if times[first - 1] - times[rests[number - 1]] <= TOUCH:
            return False
        is_habit = abs(end - times[first - 1] - DAY) <= SAME_HOURS
    if first + 2 < len(times) and times[first + 2] - end <= DAY:
        if times[rests[number + 2] - 1] - times[first + 2] <= TOUCH:
            return False
        is_habit = is_habit or abs(times[first + 2] - start - DAY) <= SAME_HOURS
    return is_habit
