"""The report as xlsx, with real dates and numbers. Its last sheet imports as decisions."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from itertools import accumulate
from math import ceil
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from shared.reports.month import AWAY, AWAY_KEY, MARKS, PAYROLL, Cell, Holds, Person, Report

_FIRST_ROW, _A4 = 2, 9
_TITLE_WIDTH, _PAGE_WIDTH = 170, 250  # in letters; any more on a page is too small to read
Style = dict[str, object]
_SHRUNK, _RIGHT, _CENTRE = Style(shrink=True), Style(align="right"), Style(align="center")
_DECIMAL = _RIGHT | {"num_format": "0.00"}
_YELLOW = Style(bg_color="#fff9db", border=1, border_color="#dddddd")


class Column(NamedTuple):
    heading: str | date
    width: float
    style: Style = Style()
    of_cell: Callable[[Cell], object] | None = None  # where it holds the muster roll's cells
    choices: Sequence[str] = ()


class Sheet(NamedTuple):
    name: str
    key: str
    columns: Sequence[Column]  # after the employee's id and name
    rows: Iterable[tuple[Person | None, Sequence[Any]]]
    unprinted: int = 0  # of the last columns
    height: float | None = None


_PLACE = _LOCATION, _DEPARTMENT = Column("location", 14, _SHRUNK), Column("department", 18, _SHRUNK)
_STATUSES = ["present", "half day", "absent", "leave", "holiday", "weekend", "clear"]
_DECISIONS = [
    Column("date", 12, {"num_format": "yyyy-mm-dd", "align": "left"}),
    *map(
        Column,
        ("found", "why", "punched in", "punched out", "punched minutes"),
        (11, 34, 12, 13, 11),
    ),
    Column("status", 11, _YELLOW, choices=_STATUSES),
    Column("worked_minutes", 16, _YELLOW),
    *(Column(name, 24, _YELLOW) for name in ("by", "reason")),
    *(Column(name, 9, _YELLOW) for name in ("first_in", "last_out")),
    Column("remote", 9, _YELLOW, choices=["yes", "no"]),
    Column("paid", 7, _YELLOW),
    Column("excused", 10, _YELLOW, choices=["yes", "no"]),
    Column("leave_type", 14, _YELLOW),
]


def render(report: Report) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True}) as book:
        for sheet in _sheets(report):
            _write(book, report, sheet)
    return file.getvalue()


def _sheets(report: Report) -> Iterator[Sheet]:
    """The department is for filtering. On paper, a month needs its room."""
    roll = [(p, (*cells, p.location, p.department)) for p, cells in report.roll.rows]
    marks = (Column(day, 3.7, _CENTRE | _SHRUNK, lambda cell: cell.letter) for day in report.dates)
    yield Sheet("Muster roll", report.roll.key, [*marks, *_PLACE], roll, unprinted=1)

    key = "Hours worked, as decimals: 8.75 is 8 h 45 min. Blank where they are unknown."
    hours = (
        Column(day, 5.3, _DECIMAL, lambda c: c.minutes and c.minutes / 60) for day in report.dates
    )
    yield Sheet("Hours", key, [*hours, *_PLACE], roll, unprinted=1)

    key = "Hours are decimals, as on the Hours sheet. The last columns are leave days by type."
    kinds = sorted({kind for person in report.people for kind in person.leave})
    in_hours = {each.heading: each.holds is Holds.MINUTES for each in report.summary.columns[:-1]}
    figures = [
        Column(name, 12, _DECIMAL if in_hours.get(name) else _RIGHT) for name in (*in_hours, *kinds)
    ]
    summary = (
        (
            p,
            (
                p.location,
                *map(_rounded, values, in_hours.values()),
                *(p.leave.get(k, 0) for k in kinds),
            ),
        )
        for p, values in report.summary.rows
    )
    yield Sheet("Summary", key, [_LOCATION, *figures], summary)

    key = " ".join([AWAY_KEY, *(each.words for each in report.stretches)])
    dated = Column("day", 14, {"num_format": "ddd d mmm", "align": "left"})
    away = (
        (p, (day, AWAY[status], cell.letter, p.location, p.department))
        for day, people, _ in report.by_day()
        for status in people
        for p, cell in people[status]
    )
    yield Sheet("By day", key, [dated, Column("was", 12), Column("mark", 8), *_PLACE], away)

    key = "As in the payroll export. A pending day is neither paid nor unpaid."
    figures = [Column(name, max(len(name) + 3, 8), _RIGHT) for name in PAYROLL]
    paid = ((p, (p.department, *values)) for p, values in report.payroll.rows)
    yield Sheet("Payroll", key, [_DEPARTMENT, *figures], paid)

    lines = _CENTRE | {"text_wrap": True, "valign": "top", "font_size": 9}
    totals = Column("days worked", 8, _RIGHT), Column("overtime hours", 9, _RIGHT), _LOCATION
    register = (
        (p, (*map(str.rstrip, map("\n".join, times)), worked, _rounded(over, True), p.location))
        for p, (*times, worked, over) in report.register.rows
    )
    firsts = (each[0] for _, row in report.register.rows for each in row[: len(report.dates)])
    width = max(8, max(map(len, firsts), default=0) * 0.9)  # A wrapped name would hide the times.
    columns = [*(Column(day, width, lines) for day in report.dates), *totals]
    yield Sheet("Register", report.register.key, columns, register, height=38)

    key = (
        "For each day that you decide, fill in status, by and any leave_type, then import this "
        "file as decisions. The rest may stay empty. first_in and last_out are times, and paid is "
        "1, 0.5 or 0."
    )
    yield Sheet("Decisions", key, _DECISIONS, _to_decide(report))


def _rounded(value: float | None, in_hours: bool) -> float | None:
    return value and (round(value / 60, 2) if in_hours else round(value, 1))


def _to_decide(report: Report) -> Iterator[tuple[Person | None, Sequence[Any]]]:
    for person, found in report.waiting.rows:
        # Without a reason of its own, the same decision again would be skipped as an old one.
        again = (
            {"reason": f"Looked at again. {report.as_of}"}
            if found[0] in person.contradicted
            else {}
        )
        yield person, (*found, *(again.get(str(each.heading)) for each in _DECISIONS[len(found) :]))
    cure = "Import its punches, add a holiday, or decide it in the console's queue."
    yield from ((None, (None, None, f"{each.words} {cure}")) for each in report.stretches)


def _write(book: Any, report: Report, given: Sheet) -> None:
    sheet, row = book.add_worksheet(given.name), _FIRST_ROW - 1
    longest = max((len(person.name) for person, _ in report.payroll.rows), default=0)
    names = Column("employee", 10, _SHRUNK), Column("name", min(max(longest + 2, 18), 26), _SHRUNK)
    columns = [*names, *given.columns]
    edges = list(accumulate(each.width for each in columns[: len(columns) - given.unprinted]))
    title = f"{report.title}. {report.as_of} {report.note}\n{given.key}"
    _write_top(book, sheet, title, sum(edge <= _TITLE_WIDTH for edge in edges), columns)

    @cache
    def style(place: int, fill: str = "") -> Any:
        return book.add_format(columns[place].style | ({"bg_color": fill} if fill else {}))

    for row, (person, values) in enumerate(given.rows, _FIRST_ROW):
        if given.height:
            sheet.set_row(row, given.height)
        line: list[Any] = [*(person[:2] if person else (None, None)), *values]
        for place, value in enumerate(line):
            if value and (of_cell := columns[place].of_cell):
                _put(sheet, row, place, of_cell(value), style(place, MARKS[value.status].fill))
            else:
                _put(sheet, row, place, value, style(place))
    for place, column in enumerate(columns):
        if column.choices:
            rule = {"validate": "list", "source": column.choices, "error_type": "information"}
            sheet.data_validation(_FIRST_ROW, place, row + 1, place, rule)
    sheet.freeze_panes(_FIRST_ROW, len(names))
    sheet.autofilter(1, 0, row, len(columns) - 1)
    sheet.print_area(0, 0, row, len(edges) - 1)
    sheet.fit_to_pages(ceil(edges[-1] / _PAGE_WIDTH), 0)
    sheet.set_landscape()
    sheet.set_paper(_A4)
    sheet.set_margins(0.4, 0.4, 0.5, 0.6)
    sheet.set_footer("&L&A&RPage &P of &N")
    sheet.hide_gridlines(0)
    sheet.repeat_rows(0, 1)
    sheet.repeat_columns(0, 1)


def _write_top(book: Any, sheet: Any, title: str, width: int, columns: Sequence[Column]) -> None:
    """The headings are at the top of a tall row, clear of the filters' buttons."""
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    sheet.set_row(0, 48)
    sheet.merge_range(0, 0, 0, width - 1, "", wrapped)
    _put(sheet, 0, 0, title, wrapped)
    sheet.set_row(1, 32)
    for place, (heading, letters, own, *_) in enumerate(columns):
        style = {"bold": True, "bottom": 1, "valign": "top", "align": own.get("align", "left")}
        dated = {"num_format": "ddd d" if letters > 5 else "d", "shrink": True}
        style |= {"text_wrap": True} if isinstance(heading, str) else dated
        sheet.set_column(place, place, letters)
        _put(sheet, 1, place, heading, book.add_format(style))


def _put(sheet: Any, row: int, place: int, value: object, style: Any) -> None:
    # Never `write`, which makes a formula of `{=...}` whatever the options say.
    if value is None or value == "":
        sheet.write_blank(row, place, None, style)
    elif isinstance(value, str):
        sheet.write_string(row, place, value, style)
    elif isinstance(value, date):
        sheet.write_datetime(row, place, value, style)
    else:
        sheet.write_number(row, place, value, style)
