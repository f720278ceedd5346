"""From the search's paths to the best one's days, each with its close rival if it has one."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from shared.attendance.rules.reading.costs import MARGIN, Points
from shared.attendance.rules.reading.guesses import Guess


class Finding(NamedTuple):
    day: Guess
    rival: list[Guess]  # what a close reading makes of the same punches


class Step(Struct, eq=False):
    """A guess as a part of paths. Those at the two ends are the plain days there, if any."""

    guess: Guess | None
    first: int  # the place of its first mark
    total: Points  # of the cheapest path that ends with it
    ways_here: list[tuple[Points, "Step"]]  # each step before it and the total by that way
    behind: Points = MARGIN  # how much dearer than the best its cheapest whole path is
    next: "Step | None" = None  # on that path


def findings(end: Step, latest_first: Iterable[Step]) -> list[Finding]:
    days = [Finding(guess, []) for guess in _before(end)]
    owners = [finding for finding in days for _ in finding.day.times]
    taken = [(finding.day.date, way) for finding in days for way in finding.day.turns.ways]
    for step in _close(end, latest_first):
        assert step.guess
        theirs = slice(step.first, step.first + len(step.guess.times))
        # Another shift on the same date changes nobody's hours, so it is no rival.
        if taken[theirs] != [(step.guess.date, way) for way in step.guess.turns.ways]:
            for finding in owners[theirs]:
                if not finding.rival:
                    finding.rival.extend(_instead_of(finding.day, step))
    return days


def _close(end: Step, latest_first: Iterable[Step]) -> list[Step]:
    """Every step on a path within the margin of the best, the closest first."""
    end.behind, close = 0, []
    for step in (end, *latest_first):
        if step.behind < MARGIN and step.ways_here:
            close.append(step)
            for total, earlier in step.ways_here:
                behind = step.behind + total - step.total
                if behind < earlier.behind:
                    earlier.behind, earlier.next = behind, step
    return sorted(close[1:], key=attrgetter("behind"))


def _before(step: Step) -> list[Guess]:
    """The days before this step on its cheapest path, in order."""
    days = []
    while (step := step.ways_here[0][1]).ways_here and step.guess:
        days.append(step.guess)
    return days[::-1]


def _instead_of(day: Guess, step: Step) -> list[Guess]:
    """The days on this step's cheapest whole path that hold any of the day's punches."""
    path = _before(step)
    while step.next and step.guess:
        path.append(step.guess)
        step = step.next
    first, last = day.times[0], day.times[-1]
    return [each for each in path if each.times[0] <= last and each.times[-1] >= first]
