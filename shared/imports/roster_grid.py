"""A supervisor's roster, with people down the side and days across the top, as plain rows."""

import calendar
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from shared.errors import BadField, Refusal
from shared.imports import headers
from shared.imports.columns import DATE, EMPLOYEE_ID, KEY, NEW, PERSON, Column
from shared.imports.formats.grid import MISQUOTED, Grid, Line
from shared.imports.request import Options
from shared.imports.values import BLANKS, folded, identifier, tidy
from shared.spans import Span

EMPLOYEE = PERSON._replace(aliases=f"{EMPLOYEE_ID}, id, code")
DAY = Column("date", KEY, DATE, "roster date, shift date, from, from date, start date, day")
SHIFT = Column(
    "shift", NEW, identifier, "shift name, shift code, shift type, duty", takes_words=True
)

_TITLE_ROWS = 50
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAY = re.compile(rf"\(?(?<![a-z])({'|'.join(_WEEKDAYS)})[a-z]*[.,)]*")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*"
_DAY = re.compile(rf"(?:day ?|{_MONTH}[-/. ]*)?(\d\d?)(?:\.0|st|nd|rd|th)?(?:[-/. ]*{_MONTH})?")
_WHOLE_DATE = re.compile(
    rf"(\d+[-/.]\d+[-/.]\d+|\d\d?[-/. ]*{_MONTH}[-/., ]*\d\d+|{_MONTH} \d\d?,? \d{{4}})"
    r"( 00:00(:00)?)?|[45]\d{4}"  # or a spreadsheet's serial number
)


class Top(NamedTuple):
    """The grid's header, which may take two rows."""

    line: int  # its last
    cells: Sequence[str]
    employee: int
    days: Sequence[int]  # which columns


def find_top(grid: Grid, options: Options) -> Top | None:
    rows = [(0, list(grid.header))] if grid.header is not None else []
    with suppress(Refusal):  # Read with the wrong separator, quotes may not balance.
        rows = rows or [(n, _tidied(cells)) for n, cells in islice(grid.lines(), _TITLE_ROWS)]
    for place, (line, cells) in enumerate(rows):
        found = headers.match(cells, [EMPLOYEE, DAY, SHIFT], options.headers)
        if (who := found.get("employee")) is None:
            continue
        if found.keys() >= {"date", "shift"}:
            return None
        beside = [*rows[place + 1 : place + 2], *rows[max(0, place - 1) : place]]
        near = [(n, texts) for n, texts in beside if not any(texts[who : who + 1])]
        for other, texts in [(line, cells), *near]:
            if days := [n for n, text in enumerate(texts) if n != who and _is_a_day(text)]:
                return Top(
                    max(line, other),
                    _joined(texts, days, [cells, *(r[1] for r in near)]),
                    who,
                    days,
                )
        return None
    return None


def as_rows(grid: Grid, options: Options) -> Grid | None:
    """A blank cell says nothing."""
    top = find_top(grid, options)
    if top is None:
        return None

    def lines() -> Iterator[Line]:
        dates = _dates([top.cells[place] for place in top.days], options.month)
        for line, raw in grid.lines():
            if line > top.line and raw is MISQUOTED:
                yield line, raw
            elif line > top.line:
                cells = _tidied(raw) + [""] * len(top.cells)
                yield from ((line, row) for row in _rows(cells, top, dates))

    note = f"Read as a grid of people by {len(top.days)} dates."
    return Grid(lines, grid.sheet, (top.cells[top.employee], "date", "shift"), [*grid.notes, note])


def _rows(cells: Sequence[str], top: Top, dates: Sequence[str]) -> list[tuple[str, str, str]]:
    who, shifts = cells[top.employee], [cells[place] for place in top.days]
    rows = [(who, d, s) for d, s in zip(dates, shifts, strict=True) if s.lower() not in BLANKS]
    is_caption = not who or folded(who).startswith("total")
    is_headcount = is_caption and all(shift.isdigit() for _, _, shift in rows)
    is_weekdays = not who and all(_is_a_weekday(shift) for _, _, shift in rows)
    return [] if is_headcount or is_weekdays or who == top.cells[top.employee] else rows


def _tidied(cells: Sequence[str | None]) -> list[str]:
    return [tidy(cell or "") for cell in cells]


def _is_a_weekday(text: str) -> bool:
    return any(name.lower().startswith(text.lower()) for name in calendar.day_name)


def _without_weekday(text: str) -> str:
    return " ".join(_WEEKDAY.sub("", text.lower()).split()).strip("-/ ")


def _is_a_day(text: str) -> bool:
    text = _without_weekday(text)
    found = _DAY.fullmatch(text)
    return 1 <= int(found[2]) <= 31 if found else bool(_WHOLE_DATE.fullmatch(text))


def _joined(
    texts: Sequence[str], days: Sequence[int], others: Sequence[Sequence[str]]
) -> list[str]:
    """The days with any weekdays that another row gives them, and the other headers."""
    return [
        " ".join([text, *filter(_WEEKDAY.fullmatch, map(str.lower, rest))])
        if n in days
        else rest[0]
        for n, (text, *rest) in enumerate(zip_longest(texts, *others, fillvalue=""))
    ]


def _dates(cells: Sequence[str], month: Span | None) -> list[str]:
    """Whole dates stay as they are written, to be read like any file's."""
    found = [_DAY.fullmatch(_without_weekday(cell)) for cell in cells]
    numbers = [int(each[2]) for each in found if each and not (each[1] or each[3])]
    if any(later <= earlier for earlier, later in pairwise(numbers)):
        raise Refusal(
            "The grid's day numbers start again, so --month cannot tell which month each is in. "
            "Head the columns with dates such as 26 Feb, or give each month a file."
        )
    return [
        _in_month(cell, each, month) if each else _without_weekday(cell)
        for cell, each in zip(cells, found, strict=True)
    ]


def _in_month(cell: str, found: re.Match[str], month: Span | None) -> str:
    if month is None:
        raise BadField(
            "month", f"the grid's column {cell!r} is no whole date; give --month YYYY-MM."
        )
    name, day = found[1] or found[3], int(found[2])
    number = _MONTHS.index(name) + 1 if name else month.first.month
    year = month.first.year + round((month.first.month - number) / 12)
    weekday = _WEEKDAY.search(cell.lower())
    if weekday and day <= calendar.monthrange(year, number)[1]:
        when = date(year, number, day)
        if _WEEKDAYS[when.weekday()] != weekday[1]:
            raise BadField("month", f"the grid's column is {cell!r}, but {when} is a {when:%A}.")
    return f"{year}-{number:02}-{day:02}"
