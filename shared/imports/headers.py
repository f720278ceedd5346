"""Finding a file's header row, and which of its cells is which column."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise, product, starmap, zip_longest
from typing import NamedTuple

from shared.core.errors import BadField
from shared.imports.columns import KEY, Column
from shared.imports.dates import could_be_one
from shared.imports.formats import MISQUOTED, Cells, Grid, Line, Top
from shared.imports.options import Options
from shared.imports.values import folded, tidy

# The `In` and `Out` under such a heading are not punches.
_PLANNED = re.compile(
    "(scheduled?|planned|plan|roster(ed)?|expected|timetable|shift)(time|timing)?s?"
)
_FOOTER = re.compile(
    r"(grand |sub ?)?totals?\b|(record |row |head ?)?count\b|(number|no\.?) of \w+|page \d"
    r"|\d+ (rows?|records?|employees)\b|(report )?(generated|printed|exported)\b|end of (the )?\w+$"
    r"|\*+ ?\w+ \w+|notes? ?:|```$|[-=_]{3,}$|(strictly )?confidential$|legend\b|signature\b"
    r"|(prepared|approved|checked|verified) by\b|this (report )?is (an? )?(system|computer|auto)",
    re.IGNORECASE,
)

Places = dict[str, int]  # by column
Rematch = Callable[[Sequence[str], Places, Options], Places]


class Header(NamedTuple):
    """A row that is taken for the header of these columns, with what the options say of it."""

    grid: Grid
    columns: Sequence[Column]
    options: Options
    line: int
    cells: Sequence[str]
    places: Places
    is_numbered: bool = False  # The file has no header, so its columns go by 1, 2, 3.
    captions: int = 0  # how many of the last cells are not in the header's row
    joined: Set[int] = frozenset()  # the places that are read as a part of another column

    @property
    def written(self) -> Sequence[str]:
        return self.cells[: len(self.cells) - self.captions]

    @property
    def lacking(self) -> list[Column]:
        have = self.places.keys() | self.options.defaults.keys()
        return [each for each in self.columns if not have & {each.name, *each.instead.split(", ")}]

    @property
    def is_usable(self) -> bool:
        return bool(self.places) and not any(each.need is KEY for each in self.lacking)

    @property
    def unread_cells(self) -> dict[int, str]:
        """By place, but for those that were to be ignored."""
        free = free_cells(self.cells, self.places, self.options.ignored)
        return {place: self.cells[place] for place in free if place not in self.joined}

    @property
    def unread(self) -> dict[int, str]:
        return {place: heading for place, heading in self.unread_cells.items() if heading}

    def sample_at(self, place: int) -> set[str]:
        """The values in the first rows."""
        rows = (row for line, row in self.grid.sample if line > self.line and place < len(row))
        return {tidy(cell)[:200] for cell in {row[place] for row in rows} if cell} - {""}

    def name_of(self, column: str) -> str:
        if column not in self.places or self.is_numbered:
            return column
        return self.cells[self.places[column]] or column

    def cells_under(self, *columns: str) -> Iterator[tuple[int, str]]:
        """The filled cells of those that the file has, each with its line."""
        places = [self.places[name] for name in columns if name in self.places]
        for line, cells in self.grid.lines() if places else ():
            for place in places if line > self.line else ():
                if place < len(cells) and (text := tidy(cells[place] or "")):
                    yield line, text

    def numbered(self, grid: Grid, places: Places) -> "Header":
        """In its place, for a file that has none."""
        width = max((len(cells) for _, cells in grid.top), default=0)
        first = next((line for line, cells in grid.top if has_a_date(cells)), 1)
        inside = {name: place for name, place in places.items() if place < width}
        numbers = [str(number) for number in range(1, width + 1)]
        return Header(grid, self.columns, self.options, first - 1, numbers, inside, True)


def candidates(grid: Grid) -> Top:
    """Each row that could be the header, and then each two that could be one together."""
    found = [(line, cells) for line, cells in grid.possible_headers if not has_a_date(cells)]
    return grid.possible_headers + [
        (line, cells)
        for (above, upper), (line, lower) in pairwise(found)
        if line == above + 1
        for cells in _stacked(upper, lower)
    ]


def find(grid: Grid, columns: Sequence[Column], options: Options, rematch: Rematch) -> Header:
    """The row near the top that names the most columns."""

    def header(line: int, cells: Sequence[str]) -> Header:
        places = match(cells, columns, options.headers, options.ignored)
        return Header(grid, columns, options, line, cells, rematch(cells, places, options))

    best = max(starmap(header, candidates(grid) or [(0, [])]), key=_merit)
    # Some terminals line their header up with an extra tab that the rows do not have.
    named = list(filter(None, best.cells))
    widths = {len(cells) for line, cells in grid.top if line > best.line}
    is_padded = best.line and best.cells[-1] and widths == {len(named)}
    return header(best.line, named) if is_padded else best


def _merit(header: Header) -> tuple[int, int]:
    """`in2` adds less than `employee` does, or a header's lower row could beat the whole."""
    return len({name.rstrip("0123456789") for name in header.places}), len(header.places)


def match(
    cells: Sequence[str],
    columns: Sequence[Column],
    given: Mapping[str, str],
    ignored: Sequence[str] = (),
) -> Places:
    found = {name: place_of(cell, cells) for name, cell in given.items()}
    places = {name: place for name, place in found.items() if place is not None}
    free = {name: at for at, name in reversed(free_cells(cells, places, ignored).items())}
    for ending in ("", "s", "es"):
        stems = {cell.removesuffix(ending) for cell in free if cell.endswith(ending)}
        for column in columns if stems else ():
            names = _names(column.name, column.aliases)
            if stems.isdisjoint(names) or column.name in given or column.name in places:
                continue
            name = next(name for name in names if name in stems)
            stems.remove(name)
            places[column.name] = free.pop(name + ending)
    return places


def free_cells(cells: Sequence[str], taken: Places, ignored: Sequence[str]) -> dict[int, str]:
    """By place, the `plain` headings that are neither taken nor ignored."""
    names, used = set(filter(None, map(plain, ignored))), set(taken.values())
    return {
        place: plain(cell)
        for place, cell in enumerate(cells)
        if not (place in used or cell in ignored or str(place + 1) in ignored)
        if plain(cell) not in names
    }


def with_captions(header: Header) -> Header:
    """A report gives what its rows share on a line above them, as in `Date: 2 March 2026`.

    Each such value becomes a column, which changes wherever the line comes again. That is only for
    a key, or for the date of times that have none: a title is no other column.
    """
    top, labels = header.grid.top, {}
    timed = [cells for line, cells in top if line > header.line and _has_a_time(cells)]
    is_undated = timed and not any(map(could_be_one, timed[0]))
    wanted = [c for c in header.lacking if c.need is KEY or (c.name == "date" and is_undated)]
    for column, (line, cells) in product(wanted, top):
        texts = _texts(cells) if line != header.line else []
        for label, value in pairwise(texts if line < header.line else texts[:2]):
            is_dated = could_be_one(value) and len(re.findall(r"\b20\d\d\b", " ".join(texts))) < 2
            if plain(label) in _names(column.name, column.aliases) and (column.read or is_dated):
                labels[column.name] = label, texts[0]
    if not labels:
        return header
    # What opens a line of the first page's top opens such lines of the other pages too.
    openings = {first for line, cells in top if line <= header.line for first in _texts(cells)[:1]}
    openings |= {first for _, first in labels.values()}
    names, width = [label for label, _ in labels.values()], len(header.cells)

    def lines() -> Iterator[Line]:
        shared = dict.fromkeys(names, "")
        for line, cells in header.grid.lines():
            texts = _texts(cells)
            if not texts or cells is MISQUOTED or is_footer(texts[0], cells, width):
                yield line, cells
            elif texts[0] in openings:
                shared |= {label: value for label, value in pairwise(texts) if label in shared}
            else:
                padding = [""] * (width - len(cells))
                yield line, [*cells[:width], *padding, *shared.values(), *cells[width:]]

    places = header.places | {name: place for place, name in enumerate(labels, width)}
    notes = [
        f"The lines {label!r} give the {name} of the rows below."
        for name, (label, _) in labels.items()
    ]
    grid, cells = replace(header.grid, lines=lines, notes=notes), [*header.cells, *names]
    return header._replace(grid=grid, cells=cells, places=places, captions=len(names))


def _texts(cells: Cells) -> list[str]:
    """The filled cells, with `Label: value` as two."""
    parts = (part for cell in cells if cell for part in re.split(r"(?<!\d):", cell, maxsplit=1))
    return list(filter(None, map(tidy, parts)))


def is_footer(first: str, cells: Cells, width: int) -> bool:
    """A firm may be called Total, but then the rest of its row has words or dates in it."""
    if not _FOOTER.match(first) or (width == 1 and not re.search(r"[:\d]", first)):
        return False
    rest = [text for cell in cells if (text := tidy(cell or ""))][1:]
    return all(re.fullmatch(r"[\d,.: ]+[hm%]?", text) or _FOOTER.match(text) for text in rest)


def place_of(wanted: str, cells: Sequence[str]) -> int | None:
    """A column is named by its header, or by its number counting from 1."""
    if is_position(wanted):
        return int(wanted) - 1 if int(wanted) <= len(cells) else None
    for same in (str.strip, folded, plain):
        if same(wanted) and same(wanted) in (names := list(map(same, cells))):
            return names.index(same(wanted))
    return None


def is_position(text: str) -> bool:
    return re.fullmatch(r"[1-9][0-9]{0,2}", text) is not None


def check_map(given: Mapping[str, str], columns: Sequence[Column]) -> dict[str, str]:
    """`--map`, with each pair put the right way round."""
    names = {folded(column.name): column.name for column in columns}
    checked = {}
    for left, right in given.items():
        column, header = (left, right) if folded(left) in names else (right, left)
        if folded(column) not in names:
            raise BadField("map", f"{left!r} is not one of {', '.join(names.values())}.")
        checked[names[folded(column)]] = header
    return checked


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    """Without a hint such as `(optional)`. One about a zone stays: it changes the values."""
    cell = re.sub(r"\((?![^)]*(utc|gmt))[^)]*\)", "", cell, flags=re.IGNORECASE)
    return folded(re.sub(r"#\s*$", "no", cell))


@lru_cache(maxsize=4096)
def _names(name: str, aliases: str) -> list[str]:
    name = name.replace(",", " ")
    listed = aliases.replace("*", name) if "*" in aliases else f"{name},{aliases}"
    return [each for each in map(plain, listed.split(",")) if each]


def has_a_date(cells: Sequence[str]) -> bool:
    """Or a time, as rows have and headers seldom do."""
    return _has_a_time(cells) or any(map(could_be_one, cells))


def _has_a_time(cells: Sequence[str]) -> bool:
    return any(re.match(r"\d+:\d\d", cell) for cell in cells)


def _stacked(upper: list[str], lower: list[str]) -> list[list[str]]:
    """The lower row names the parts of the upper row's merged cells, alone or together with it."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    if all(above for above, _ in pairs) and all(below for _, below in pairs):
        return []
    tops: list[str] = [above for above, _ in pairs]
    spread = list(accumulate(tops, lambda last, cell: cell or last, initial=""))[1:]
    together = [
        f"{s} {b}".strip() if b and b != s else a for s, (a, b) in zip(spread, pairs, strict=True)
    ]
    alone = [
        both if _PLANNED.fullmatch(folded(top)) else below or above
        for top, both, (above, below) in zip(spread, together, pairs, strict=True)
    ]
    return [together, alone]
