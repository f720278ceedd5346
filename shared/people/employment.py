"""Somebody's periods of employment, and what a row's `joined` and `left` do to them. Pure."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from shared.errors import BadValue
from shared.spans import Span


class Placed(NamedTuple):
    periods: list[Span]  # in order; one that has not ended lasts until `date.max`
    period: Span  # the one that the row is about
    was: Span | None  # None if it is a new one


def place(periods: Sequence[Span], row: Mapping[str, Any], joinings: Collection[date]) -> Placed:
    """`joinings` has the `joined` of all this person's rows, which are placed in that order."""
    was = _meant(periods, row, joinings)
    if was is None and "joined" not in row:
        raise BadValue("joined", "a new employee needs this column, and none was given")
    first, last = was or (row["joined"], date.max)
    period = Span(row.get("joined", first), row.get("left", last) or date.max)
    if not period.length:
        raise BadValue("left", f"{period.last} is before they joined, on {period.first}")
    after = sorted([period, *(each for each in periods if each != was)])
    for earlier, later in pairwise(after):
        # A row that is still to come may move the later one.
        is_settled = later.first in joinings or max(joinings, default=date.min) <= period.first
        if later.first <= earlier.last and is_settled:
            raise BadValue(
                "left" if period == earlier else "joined",
                f"they joined on {earlier.first} and again on {later.first}, "
                "so they must have left in between",
            )
    return Placed(after, period, was)


def _meant(
    periods: Sequence[Span], row: Mapping[str, Any], joinings: Collection[date]
) -> Span | None:
    if "joined" not in row:
        return periods[-1] if periods else None
    joined = row["joined"]
    free = (each for each in periods if each.first == joined or each.first not in joinings)
    found = next((each for each in free if joined <= each.last), None)
    ends_before = found and (row.get("left") or date.max) < found.first and joined != found.first
    # Alone, a row corrects somebody's only period. Among others, it is one more.
    return None if ends_before and max(len(periods), len(joinings)) > 1 else found
