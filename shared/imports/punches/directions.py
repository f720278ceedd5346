"""What a whole log shows about its terminal's in and out keys."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, pairwise

from shared.clock import HOUR
from shared.db.packed_punches import IN, OUT, REMOTE, SECOND, Runs
from shared.errors import Refusal
from shared.imports.punches.log import Site

_FEW_OUTS, _SEVERAL_DAYS = 0.1, 3
_REST, _WORK = 13 * HOUR * SECOND, 4 * HOUR * SECOND
_SAMPLE = 200  # people, and punches of each


def check_way_round(file: str, states: Collection[str], runs: Iterable[Sequence[int]]) -> None:
    """Makers disagree on which digit means in. After a long rest, people come in."""
    digits = {state for state in states if state.isdigit()} - {"255"}
    if digits == {"1", "2"} == set(states):
        cause, cure = "its directions are 1 and 2", '--word "1=in" --word "2=out"'
    elif {"0", "1"} <= digits and _is_reversed(runs):
        cause, cure = "its days begin with 1 and end with 0", '--word "1=in" --word "0=out"'
    else:
        return
    raise Refusal(
        f"{file}: {cause}, but to most terminals 0 is in, and 1 and 2 are out. If 1 means in "
        f'here, give {cure}. If it does not, give --word "1=out". Nothing was loaded.'
    )


def unpressed(location: str, site: Site, runs: Runs) -> tuple[str, bool] | None:
    """If it seems that nobody presses the out key: the evidence, and whether it will do harm."""
    ways: Counter[int] = Counter()
    for who in site.people:
        ways.update(map((SECOND - 1).__and__, runs[who]))
    outs, total = ways[OUT], sum(count for way, count in ways.items() if way < REMOTE)
    if outs >= _FEW_OUTS * total:
        return None
    found = f"Under a tenth of the badge punches at {location} are outs ({outs:,} of {total:,})"
    return found, ways[IN] > total / 2 and len(site.midnights) >= _SEVERAL_DAYS


def _is_reversed(runs: Iterable[Sequence[int]]) -> bool:
    votes = Counter(vote for run in islice(runs, _SAMPLE) for vote in _votes(run[:_SAMPLE]))
    return votes[True] >= 2 and votes[True] >= 3 * votes[False]


def _votes(run: Sequence[int]) -> Iterator[bool]:
    """For each punch beside a rest, whether it is the wrong way round."""
    beside = [(run[-1], run[0])] if run and run[-1] - run[0] >= _WORK else []
    beside += [(before, after) for before, after in pairwise(run) if after - before >= _REST]
    for before, after in beside:
        yield from (each % REMOTE == wrong for each, wrong in ((before, IN), (after, OUT)))
