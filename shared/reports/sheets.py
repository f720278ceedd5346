"""What the workbook's sheets share: a title, the employee's id and name, filters, and printing."""

from collections.abc import Sequence
from datetime import date
from itertools import accumulate
from math import ceil
from typing import Any, NamedTuple

from shared.reports.month import Report

FIRST_ROW = 2
_A4 = 9
_NARROW = 5  # letters
_NAMES = ("employee", "name", "location", "department")  # shrunk where they are too long
_TITLE_WIDTH, _PAGE_WIDTH = 170, 250  # in letters; any more on a page is too small to read


class Column(NamedTuple):
    heading: str | date
    width: float
    align: str = "left"


def add_sheet(
    book: Any,
    report: Report,
    name: str,
    words: str,
    columns: Sequence[Column],
    rows: int,
    unprinted: int = 0,
) -> Any:
    sheet = book.add_worksheet(name)
    longest = max((len(person.name) for person in report.paid), default=0)
    columns = [Column("employee", 10), Column("name", min(max(longest + 2, 18), 26)), *columns]
    for place, column in enumerate(columns):
        style = book.add_format({"shrink": True}) if column.heading in _NAMES else None
        sheet.set_column(place, place, column.width, style)
    edges = list(accumulate(column.width for column in columns[: len(columns) - unprinted]))
    sheet.print_area(0, 0, 1 + rows, len(edges) - 1)
    _print_on(sheet, ceil(edges[-1] / _PAGE_WIDTH))
    title = f"{report.title}. {report.as_of} {report.note}\n{words}"
    _write_title(book, sheet, title, sum(edge <= _TITLE_WIDTH for edge in edges))
    _write_headings(book, sheet, columns)
    sheet.freeze_panes(FIRST_ROW, 2)
    sheet.autofilter(1, 0, 1 + rows, len(columns) - 1)
    return sheet


def write_texts(sheet: Any, row: int, first: int, *texts: str) -> None:
    # Never `write`, which makes a formula of `{=...}` whatever the options say.
    for column, text in enumerate(texts, first):
        if text:
            sheet.write_string(row, column, text)


def _print_on(sheet: Any, pages_across: int) -> None:
    sheet.set_landscape()
    sheet.set_paper(_A4)
    sheet.set_margins(0.4, 0.4, 0.5, 0.6)
    sheet.set_footer("&L&A&RPage &P of &N")
    sheet.hide_gridlines(0)
    sheet.fit_to_pages(pages_across, 0)
    sheet.repeat_rows(0, 1)
    sheet.repeat_columns(0, 1)


def _write_title(book: Any, sheet: Any, title: str, columns: int) -> None:
    style = book.add_format({"text_wrap": True, "valign": "top"})
    sheet.set_row(0, 48)
    sheet.merge_range(0, 0, 0, columns - 1, "", style)
    sheet.write_string(0, 0, title, style)


def _write_headings(book: Any, sheet: Any, columns: Sequence[Column]) -> None:
    """At the top of a tall row, clear of the filters' buttons."""
    sheet.set_row(1, 32)
    for place, (heading, width, align) in enumerate(columns):
        style = {"bold": True, "bottom": 1, "valign": "top", "align": align}
        if isinstance(heading, str):
            sheet.write_string(1, place, heading, book.add_format(style | {"text_wrap": True}))
        else:
            shown = "ddd d" if width > _NARROW else "d"
            dated = book.add_format(style | {"num_format": shown, "shrink": True})
            sheet.write_datetime(1, place, heading, dated)
