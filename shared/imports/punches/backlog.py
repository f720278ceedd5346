"""Punches that are read and not yet stored.

A terminal logs in time order, and the table keeps punches by person. Stored as they came, every
batch would touch everybody's pages. So they wait, packed small, until each person has a run.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, MutableSequence
from itertools import islice
from typing import Any

from shared.imports.punches.details import BY_NUMBER, Details

BATCH = 50_000
_WAITING_EACH = 64  # on average, before any is stored

Run = MutableSequence[int]  # one person's lines: a time, the number of its words, and so on
Stated = tuple[Any, ...]  # an employee, a time, and the values that the line has


class Batch:
    """Rows made ready to store, which needs no database."""

    def __init__(self) -> None:
        self.size = self.clashes = 0
        self.by_columns: dict[tuple[str, ...], list[Stated]] = defaultdict(list)

    def take(self, who: str, run: Run) -> None:
        times, numbers = run[::2], run[1::2]
        del run[:]
        latest = dict(zip(times, numbers, strict=True))
        self.size += len(times)
        if len(latest) < len(times):
            self.clashes += sum(latest[at] != each for at, each in zip(times, numbers, strict=True))
        for at, number in latest.items():
            words = BY_NUMBER[number]
            self.by_columns[words.columns].append((who, at, *words.values))


class Backlog:
    def __init__(self) -> None:
        self.runs: dict[str, Run] = defaultdict(lambda: array("q"))

    def batches(self, lines: Iterator[tuple[Run, int, Details]]) -> Iterator[Batch]:
        people, waiting = self._in_turn(), 0
        while (read := _gather(islice(lines, BATCH))) or waiting:
            waiting += read
            if read and waiting < _WAITING_EACH * len(self.runs):
                continue
            batch = Batch()
            while batch.size < min(BATCH, waiting):
                batch.take(*next(people))
            waiting -= batch.size
            yield batch

    def _in_turn(self) -> Iterator[tuple[str, Run]]:
        while True:
            yield from sorted(self.runs.items())


def _gather(lines: Iterator[tuple[Run, int, Details]]) -> int:
    count = 0
    for run, at, words in lines:
        run.append(at)
        run.append(words.number)
        count += 1
    return count
