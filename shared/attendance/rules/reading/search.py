"""The cheapest way to cut some punches into days, and the days that a close rival reads otherwise.

A path is a row of guesses that uses each punch once. Going forwards, each guess learns the cheapest
paths that lead to it. Going back from the end then finds every guess on a path within the margin.
"""

from collections.abc import Iterator, Sequence
from operator import attrgetter, itemgetter
from typing import NamedTuple

from msgspec import Struct

from shared.attendance.rules.reading import costs
from shared.attendance.rules.reading.costs import MARGIN, Points
from shared.attendance.rules.reading.guesses import Clerk, Guess, expects_a_break
from shared.attendance.rules.reading.marks import IN_KEY, OUT_KEY, Marks
from shared.attendance.rules.reading.turns import Turns, ways_to_take
from shared.attendance.rules.reading.work import STAYS_OPEN
from shared.clock import HOUR, Instant

# A path that falls this far behind the best at the same punch does not catch up again.
_BEAM = MARGIN + 2 * costs.CHANGE
# Two days lie at least this far apart, unless the keys and a shift's start say otherwise.
_LEAST_REST = 2 * HOUR


class Stretch(NamedTuple):
    """Marks to be read together."""

    marks: Marks
    before: Guess | None  # the plain days on either side
    after: Guess | None
    opens: Instant  # punches outside these are out of view, or still to come
    closes: Instant


class Finding(NamedTuple):
    day: Guess
    rival: list[Guess]  # what a close reading makes of the same punches


class _Step(Struct, eq=False):
    """A guess as a part of paths."""

    guess: Guess | None
    first: int
    total: Points  # of the cheapest path that ends with it
    ways_here: list[tuple[Points, "_Step"]]  # each step before it, and the total by that way
    behind: Points = costs.RULED_OUT  # how much dearer than the best its best whole path is
    next: "_Step | None" = None  # on that path


def search(clerk: Clerk, stretch: Stretch) -> list[Finding]:
    count = len(stretch.marks.times)
    cuts = _cuts(clerk, stretch.marks)
    ending = {0: [_Step(stretch.before, 0, 0, [])]}
    for number, stop in enumerate(cuts[1:], 1):
        ending[stop] = _steps_to(clerk, stretch, cuts[:number], stop, ending)
    end = _step(clerk, stretch.after, count, 0, ending[count])
    return _findings(list(_path_to(end))[::-1], _close_steps(end, ending))


def _cuts(clerk: Clerk, marks: Marks) -> list[int]:
    """The places at which a day may begin, and the end."""
    times, keys = marks
    cuts = [0]
    for place in range(1, len(times)):
        at = times[place]
        if (
            at - times[place - 1] >= _LEAST_REST
            or at - times[cuts[-1]] > clerk.unbroken  # Even endless punches must make days.
            or (keys[place - 1 : place + 1] == OUT_KEY + IN_KEY and _is_due(clerk, at))
        ):
            cuts.append(place)
    return [*cuts, len(times)]


def _is_due(clerk: Clerk, at: Instant) -> bool:
    runs = clerk.timetable_at(at).runs_starting(at // HOUR)
    return any(clerk.employee.schedule_on(run.day).run == run for run in runs)


def _steps_to(
    clerk: Clerk, stretch: Stretch, cuts: list[int], stop: int, ending: dict[int, list[_Step]]
) -> list[_Step]:
    """The days worth going on from that end just before this place, the cheapest first."""
    times, keys = stretch.marks
    hopes, best = [], 1 << 60
    for first in reversed(cuts):
        timetable = clerk.timetable_at(times[first])
        if hopes and times[stop - 1] - times[first] > _longest_day(clerk, timetable.lengths):
            break
        runs, these = timetable.runs_around(times[first] // HOUR), times[first:stop]
        has_a_break = expects_a_break(ending[first][0].guess, these)
        for turns in ways_to_take(keys[first:stop], has_a_break):
            so_far = ending[first][0].total - _excused(stretch, these, turns)
            if so_far + turns.cost > best + _BEAM:
                continue
            for guess in clerk.guesses(these, turns, runs, timetable, best + _BEAM - so_far):
                best = min(best, so_far + guess.cost)
                hope = so_far + guess.cost - costs.forgiven(guess.oddness)
                hopes.append((hope, first, guess))
    hopes.sort(key=itemgetter(0))
    steps, best = [], 1 << 60
    for hope, first, guess in hopes:
        if hope > best + _BEAM:
            break
        cost = guess.cost - _excused(stretch, guess.times, guess.turns)
        steps.append(step := _step(clerk, guess, first, cost, ending[first]))
        best = min(best, step.total)
    return sorted((step for step in steps if step.total <= best + _BEAM), key=attrgetter("total"))


def _longest_day(clerk: Clerk, lengths: list[int]) -> int:
    return clerk.longest_stretch(lengths[-1] if lengths else 0) + _LEAST_REST


def _excused(stretch: Stretch, times: Sequence[Instant], turns: Turns) -> Points:
    """A punch is not missing if it may be just out of view, or still to come."""
    unseen = not turns.arrives and times[0] - stretch.opens < STAYS_OPEN
    to_come = not turns.departs and stretch.closes - times[-1] < STAYS_OPEN
    return (unseen + to_come) * costs.MISSING_END


def _step(
    clerk: Clerk, guess: Guess | None, first: int, cost: Points, earlier: list[_Step]
) -> _Step:
    ways = [
        (
            step.total + cost + (clerk.following(step.guess, guess) if step.guess and guess else 0),
            step,
        )
        for step in earlier
    ]
    ways.sort(key=itemgetter(0))
    return _Step(guess, first, ways[0][0], ways)


def _path_to(step: _Step) -> Iterator[_Step]:
    """The steps before this one on its cheapest path, the latest first."""
    while (step := step.ways_here[0][1]).ways_here:
        yield step


def _close_steps(end: _Step, ending: dict[int, list[_Step]]) -> list[_Step]:
    """Every step on a path within the margin of the best, the closest first."""
    end.behind, close = 0, []
    for step in [end, *(step for steps in reversed(ending.values()) for step in steps)]:
        if step.behind >= MARGIN or not step.ways_here:
            continue
        close.append(step)
        for total, earlier in step.ways_here:
            behind = step.behind + total - step.total
            if behind < earlier.behind:
                earlier.behind, earlier.next = behind, step
    return sorted(close[1:], key=attrgetter("behind"))


def _findings(best: list[_Step], close: list[_Step]) -> list[Finding]:
    days = [Finding(step.guess, []) for step in best if step.guess]
    owners = [finding for finding in days for _ in finding.day.times]
    taken = [(finding.day.date, way) for finding in days for way in finding.day.turns.ways]
    for step in close:
        guess = step.guess
        theirs = slice(step.first, step.first + len(guess.times))
        # Another shift on the same date changes nobody's hours, so it is no rival.
        if taken[theirs] != [(guess.date, way) for way in guess.turns.ways]:
            for finding in owners[theirs]:
                if not finding.rival:
                    finding.rival.extend(_instead_of(finding.day, step))
    return days


def _instead_of(day: Guess, step: _Step) -> list[Guess]:
    """The days on this step's best path that hold any of the day's punches."""
    path = [*_path_to(step)][::-1]
    while step.next:
        path.append(step)
        step = step.next
    guesses = (each.guess for each in path if each.guess)
    return [g for g in guesses if g.times[0] <= day.times[-1] and g.times[-1] >= day.times[0]]
