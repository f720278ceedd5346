"""Each format of file comes down to grids of text."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from shared.core.errors import Problem, Refusal
from shared.imports.values import tidy

Cells = Sequence[str | None]  # None is a cell that the row does not have at all.
Line = tuple[int, Cells]  # with its number
Top = list[tuple[int, list[str]]]  # the first lines that are filled, tidied
MISQUOTED: Sequence[str] = ("(misquoted)",)  # stands for a line that could not be split
MOST_COLUMNS = 1000
MOST_ROWS = 250_000  # for every kind but punches
_TITLE_ROWS = 50
_SAMPLE_ROWS = 2000
_LONGEST_HEADING = 200


class Merged(NamedTuple):
    """Cells of one column, from one line to another."""

    place: int
    first: int
    last: int


@dataclass(frozen=True)
class Grid:
    lines: Callable[[], Iterator[Line]]  # from the top at each call
    sheet: str | None = None
    header: Sequence[str] | None = None  # where the format has no header row
    notes: Sequence[str] = ()
    faults: Sequence[Problem] = ()  # It cannot load, but is read on to find what else it needs.
    # For a log, where a stray quote in a line of garbage must not swallow the lines after it.
    unquoted: Callable[[], Iterator[Line]] | None = None
    is_calendar: bool = False
    merged: Sequence[Merged] = ()

    @cached_property
    def top(self) -> Top:
        rows: Top = []
        # Read with the wrong separator, quotes may not balance. A workbook has no such excuse.
        with suppress(*([] if self.sheet else [Refusal])):
            for line, cells in islice(self.lines(), _TITLE_ROWS):
                if any(row := _as_headings(cells)):
                    rows.append((line, row))
        return rows

    @cached_property
    def sample(self) -> list[Line]:
        return list(islice(self.lines(), _SAMPLE_ROWS))

    @property
    def possible_headers(self) -> Top:
        return self.top if self.header is None else [(0, _as_headings(self.header))]


def _as_headings(cells: Cells) -> list[str]:
    return [tidy(cell or "")[:_LONGEST_HEADING] for cell in cells[:MOST_COLUMNS]]
