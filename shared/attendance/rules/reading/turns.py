"""The ways in which one day's punches can take turns as in and out."""

from functools import lru_cache
from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import replace

from shared.attendance.rules.reading import costs
from shared.attendance.rules.reading.costs import Points
from shared.attendance.rules.reading.marks import IN_KEY, NO_KEY, OUT_KEY


class Turns(Struct, frozen=True, gc=False):
    ways: str  # a key for each punch. Inside a day with an unpaired punch, nobody knows.
    arrives: bool  # the first punch is the arrival
    departs: bool  # the last is the departure
    paired: bool  # no punch is missing between them
    is_as_pressed: bool  # every punch has a key, and is taken for it
    cost: Points  # for missing punches and wrong keys


@lru_cache(maxsize=4096)
def ways_to_take(keys: str, expects_a_break: bool = False) -> tuple[Turns, ...]:
    """The cheapest first."""
    count = len(keys)
    found = [_taken(keys, _alternating(IN_KEY, count))]
    if count % 2:
        found.append(_taken(keys, _alternating(OUT_KEY, count)))
    if count % 2 and count > 1:
        found.append(_taken(keys, _with_one_lost(keys)))
    # Any day could have lost two punches, so it takes keys or a habit to suggest that it did.
    if NO_KEY not in keys:
        found.append(as_pressed(keys))
    if expects_a_break and count == 2:
        found += [_taken(keys, IN_KEY * 2), _taken(keys, OUT_KEY * 2)]
    cheapest = {each.ways: each for each in sorted(found, key=_cost, reverse=True)}
    return tuple(sorted(cheapest.values(), key=_cost))


@lru_cache(maxsize=256)
def as_pressed(keys: str) -> Turns:
    return _taken(keys, keys)


def unpaired(turns: Turns) -> Turns:
    ways = turns.ways
    return replace(turns, ways=ways[0] + NO_KEY * (len(ways) - 2) + ways[-1], paired=False)


def _alternating(first: str, count: int) -> str:
    return ((IN_KEY + OUT_KEY if first == IN_KEY else OUT_KEY + IN_KEY) * count)[:count]


def _with_one_lost(keys: str) -> str:
    """A whole day's turns, less the one inside it whose loss contradicts the fewest keys."""
    whole = _alternating(IN_KEY, len(keys) + 1)
    # Each key before the loss keeps its turn, and each one after it has the other.
    agreeing = (0 if key == NO_KEY else 1 if key == whole[n] else -1 for n, key in enumerate(keys))
    so_far = list(accumulate(agreeing))[:-1]
    lost = so_far.index(max(so_far)) + 1
    return whole[:lost] + whole[lost + 1 :]


def _taken(keys: str, ways: str) -> Turns:
    arrives, departs = ways[0] == IN_KEY, ways[-1] == OUT_KEY
    lost = sum(one == other for one, other in pairwise(ways))
    wrong = sum(key not in (way, NO_KEY) for key, way in zip(keys, ways, strict=True))
    cost = (2 - arrives - departs) * costs.MISSING_END
    cost += lost * costs.MISSING_INSIDE + wrong * costs.WRONG_KEY
    turns = Turns(ways, arrives, departs, True, ways == keys, cost)
    return unpaired(turns) if lost else turns


def _cost(turns: Turns) -> Points:
    return turns.cost
