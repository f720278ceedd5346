"""Sorting things into lists."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


def grouped(pairs: Iterable[tuple[K, T]]) -> defaultdict[K, list[T]]:
    """Each key's values, in their order. Any other key has an empty list."""
    found = defaultdict(list)
    for key, value in pairs:
        found[key].append(value)
    return found
