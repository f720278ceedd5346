"""Values that do not have one cell each: two share a cell, or one is spread over several.

Each function gives the same header, over rows in which they do.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from shared.imports import dates
from shared.imports.formats import MISQUOTED, Line
from shared.imports.headers import Header, plain
from shared.imports.values import tidy

_SHARED = ("employee", "name", "last_name", "date", "location")  # unlike a count, or a time
_AM_PM = re.compile(r"[ap](\.? ?m\.?)?", re.IGNORECASE)
_TITLE = re.compile(r"(?i)(?!.*(?:\bFY|financial|fiscal|academic))\D*(20\d\d)\D*")


def unmerged(header: Header) -> Header:
    """A workbook keeps the value of merged cells only in the top one."""
    places = {header.places[name] for name in _SHARED if name in header.places}
    merged = [each for each in header.grid.merged if each.place in places]
    lasts = {(each.first, each.place): each.last for each in merged}
    above: dict[int, tuple[range, str | None]] = {}

    def fill(line: int, row: list[str | None]) -> None:
        for at in places:
            if last := lasts.get((line, at)):
                above[at] = range(line, last + 1), row[at]
            elif at in above and line in above[at][0]:
                row[at] = above[at][1]

    return _edited(header, fill) if merged else header


def with_range_split(header: Header, first: str) -> Header:
    """`16 to 18 March 2026` gives the column `to` as well."""
    has_its_own = header.places.get("to") not in (None, header.places.get(first))
    if has_its_own or not any(dates.ends(cell) for _, cell in header.cells_under(first)):
        return header
    at, width = header.places[first], len(header.cells)

    def split(line: int, row: list[str | None]) -> None:
        cell = tidy(row[at] or "")
        is_a_day = dates.could_be_one(cell, numbers_too=True)
        row[at], last = dates.ends(cell) or (row[at], cell if is_a_day else "")
        row.insert(width, last)

    return _edited(header, split)._replace(
        cells=[*header.cells, f"{header.cells[at]} (end)"],
        places=header.places | {"to": width},
        captions=header.captions + 1,
    )


def with_years(header: Header, *columns: str) -> Header:
    """`26 Jan` is of the year in its row's `year`, or else of the only one that is named above."""
    above = [cell for line, cells in header.grid.top if line <= header.line for cell in cells]
    years = {t[1] for cell in (*above, header.grid.sheet or "") if (t := _TITLE.fullmatch(cell))}
    usual, own = years.pop() if len(years) == 1 else "", header.places.get("year")
    places = [header.places[name] for name in columns if name in header.places]
    if own is None:
        if not (usual and any(dates.in_year(c, usual) for _, c in header.cells_under(*columns))):
            return header
        notes = [*header.grid.notes, f"Dates with no year are of {usual}, as the title says."]
        header = header._replace(grid=replace(header.grid, notes=notes))

    def complete(line: int, row: list[str | None]) -> None:
        year = usual if own is None else tidy(row[own] or "").removesuffix(".0")
        for at in places if re.fullmatch(r"20\d\d", year) else ():
            row[at] = dates.in_year(tidy(row[at] or ""), year) or row[at]

    return _edited(header, complete)


def with_am_pm(header: Header, times: Sequence[str]) -> Header:
    """A column that says only AM or PM belongs to the time before it."""
    places = sorted(header.places[name] for name in times if name in header.places)
    owners = {}
    for at, heading in header.unread_cells.items() if places else ():
        is_named = re.search("am(or)?pm|meridie|meridian", plain(heading))
        is_beside = at - 1 in places and "shift" not in heading.lower()
        said = header.sample_at(at) if is_named or is_beside else ()
        if is_named or (said and all(_AM_PM.fullmatch(each) and each[1:] for each in said)):
            owners[at] = max((each for each in places if each < at), default=places[0])

    def join(line: int, row: list[str | None]) -> None:
        for at, owner in owners.items():
            clock, half = tidy(row[owner] or ""), tidy(row[at] or "")
            if clock[-1:].isdigit() and _AM_PM.fullmatch(half):
                row[owner] = f"{clock} {half[0].upper()}M"

    return _edited(header, join)._replace(joined=set(owners)) if owners else header


def _edited(header: Header, edit: Callable[[int, list[str | None]], None]) -> Header:
    def lines() -> Iterator[Line]:
        for line, cells in header.grid.lines():
            if line <= header.line or cells is MISQUOTED:
                yield line, cells
            else:
                edit(line, row := [*cells, *[""] * (len(header.cells) - len(cells))])
                yield line, row

    return header._replace(grid=replace(header.grid, lines=lines))
