"""The report as a PDF. It runs as a process of its own: a pickled report in, the PDF out."""

import pickle
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from fpdf import FPDF

from shared.core.phrases import short_date
from shared.reports import month
from shared.reports.month import AWAY, AWAY_KEY, MARKS, Away, Holds, Person, Report, Table

MARGIN, WIDTH = 10, 277  # millimetres
_BOTTOM = 197
_LEAST_ROOM = 32  # for a section to begin on the page that the last one ended on
_FONTS = Path(__file__).with_name("fonts")

Item = TypeVar("Item")


class Column(NamedTuple):
    heading: str  # its first space breaks the line
    width: float
    is_number: bool = False


class Section(NamedTuple):
    name: str
    key: str
    columns: Sequence[Column]


class Pages(FPDF):
    def __init__(self, heading: str, footing: str) -> None:
        super().__init__("landscape", "mm", "A4")
        self._heading, self._footing = heading, footing
        self.set_title(heading)
        self.set_auto_page_break(False)
        self.set_draw_color(215)
        self.set_line_width(0.1)
        self.c_margin = 0
        self._scripts: list[str] = []
        self._letters: set[int] = set()

    def rows(
        self, section: Section, groups: Iterable[tuple[str, Iterable[Item]]], height: float
    ) -> Iterator[Item]:
        """Each item, with `y` at the top of its row. A group's name is repeated on a new page."""
        self._begin(section, on_new_page=not self.page or self.y + _LEAST_ROOM > _BOTTOM)
        self.start_section(section.name)
        for name, items in groups:
            is_named = not name
            for item in items:
                if self.y + height + (0 if is_named else 5) > _BOTTOM:
                    self._begin(section, on_new_page=True)
                    is_named = not name
                if not is_named:
                    self._band(name)
                    is_named = True
                top = self.y
                yield item
                self.line(MARGIN, top + height, MARGIN + WIDTH, top + height)
                self.y = top + height

    def across(
        self, baseline: float, columns: Sequence[Column], texts: Iterable[str], size: float
    ) -> None:
        x: float = MARGIN
        for text, (_, width, is_number) in zip(texts, columns, strict=False):
            if is_number:
                self.set_font("helvetica", "", size)
                self.text(x + width - 1 - self.get_string_width(text), baseline, text)
            else:
                self.line_of(x + 1, baseline, text, width - 1.5, size)
            x += width

    def _band(self, name: str) -> None:
        self.set_fill_color("#eef0ed")
        self.rect(MARGIN, self.y + 0.2, WIDTH, 4.6, "F")
        self.set_fill_color(0)
        self.line_of(MARGIN + 1, self.y + 3.5, name, WIDTH, 8, "B")
        self.y += 5

    def _begin(self, section: Section, *, on_new_page: bool) -> None:
        if on_new_page:
            self.add_page()
            self.line_of(MARGIN, 202, self._footing, WIDTH - 20, 7)
            self.across(202, [Column("", WIDTH, True)], [f"Page {self.page_no()}"], 7)
        top = 14 if on_new_page else self.y + 8
        title = f"{section.name}: {self._heading}" if on_new_page else section.name
        self.line_of(MARGIN, top, title, WIDTH, 13, "B")
        self.line_of(MARGIN, top + 5.5, section.key, WIDTH, 7.5)
        lines = [["", *each.heading.split(" ", 1)][-2:] for each in section.columns]
        self.across(top + 11.5, section.columns, (above for above, _ in lines), 7)
        self.across(top + 14.5, section.columns, (below for _, below in lines), 7)
        self.line(MARGIN, top + 16, MARGIN + WIDTH, top + 16)
        self.y = top + 16

    def line_of(
        self, x: float, baseline: float, text: str, width: float, size: float, style: str = ""
    ) -> None:
        """One line, made smaller and then cut to fit."""
        text = " ".join(text.split())
        if not text:
            return
        plain = max(text) <= "\xff"
        if plain:  # A built-in font needs no shaping, which is slow.
            self.set_font("helvetica", style, size)
        else:
            self._shape_for(text, size)
            text = "".join(letter if ord(letter) in self._letters else "?" for letter in text)
        if len(text) * size * 0.36 > width:  # No letter is wider than this.
            text = self._fitted(text, width, size)
        if plain:
            self.text(x, baseline, text)
            return
        y = self.y
        self.set_xy(x, baseline - 0.8 * self.font_size)
        self.cell(width, self.font_size, text)
        self.set_text_shaping(False)
        self.y = y

    def _fitted(self, text: str, width: float, size: float) -> str:
        if (needed := self.get_string_width(text)) > width:
            self.set_font_size(max(0.78 * size, 0.99 * size * width / needed))
        while len(text) > 4 and (needed := self.get_string_width(text)) > width:
            text = text[: max(1, min(len(text) - 4, int(len(text) * width / needed) - 2))] + "..."
        return text

    def _shape_for(self, text: str, size: float) -> None:
        scripts = {unicodedata.name(letter, " ").partition(" ")[0].title() for letter in text}
        for script in ["", *sorted(scripts)]:
            path = _FONTS / f"NotoSans{script}-Regular.ttf"
            if script not in self._scripts and path.exists():
                self.add_font(f"noto{script}", fname=path)
                self._scripts.append(script)
                self._letters.update(getattr(self.fonts[f"noto{script.lower()}"], "cmap", ()))
        # The text's own script leads, so that its joiners and marks are shaped with its letters.
        own = sorted(scripts.intersection(self._scripts) - {""})
        self.set_font(f"noto{own[0] if own else ''}", "", size)
        self.set_fallback_fonts([f"noto{script}" for script in self._scripts])
        self.set_text_shaping(True)


_NAMED = [month.Column("Id", Holds.TEXT, 9), month.Column("Name", Holds.TEXT, 26)]
_TO_FILL = [month.Column("Decision", Holds.TEXT, 20), month.Column("By", Holds.TEXT, 14)]
_NAMES_ACROSS = 4
PersonRow = tuple[Person, Sequence[Any]]
Lines = Iterable[tuple[str, Iterable[Sequence[str]]]]  # under each band


def muster_roll(pages: Pages, table: Table) -> None:
    section = _calendar(table._replace(key=f"{table.key} 8h45 is hours worked."), 48)
    names, width = (each.width for each in section.columns[:2])
    for person, cells in pages.rows(section, _by_location(table), 7):
        top, about = pages.y, ", ".join(filter(None, [person.id, person.department]))
        pages.line_of(MARGIN + 1, top + 3, person.name, names - 2, 7.5)
        pages.line_of(MARGIN + 1, top + 6, about, names - 2, 6)
        placed = [(MARGIN + names + n * width, cell) for n, cell in enumerate(cells) if cell]
        for x, cell in placed:
            pages.set_fill_color(MARKS[cell.status].fill)
            pages.rect(x, top + 0.2, width - 0.4, 6.6, "F")
        pages.set_fill_color(0)  # Text takes the fill colour, and changing it for each is slow.
        pages.set_font("helvetica", "B", 7)
        for x, cell in placed:
            pages.text(x + 0.8, top + 3, cell.letter)
        pages.set_font("helvetica", "", 5.5)
        for x, cell in placed:
            if cell.minutes:
                pages.text(x + 0.8, top + 5.8, cell.hours)


def register(pages: Pages, table: Table) -> None:
    section = _calendar(table, 32)
    for person, values in pages.rows(section, _by_location(table), 8):
        pairs = zip(table.columns, values, strict=True)
        stacks = ((column.shown(v), "", "") if column.is_number else v for column, v in pairs)
        for n, line in enumerate(zip((person.name, person.id, ""), *stacks, strict=True), 1):
            pages.across(pages.y + 2.4 * n, section.columns, line, 5.5)


def _calendar(table: Table, names: float) -> Section:
    dates = [each.heading for each in table.columns if isinstance(each.heading, date)]
    totals = [Column(str(each.heading), 11, True) for each in table.columns[len(dates) :]]
    width = min(12, (WIDTH - names - 11 * len(totals)) / len(dates))
    days = (Column(f"{day:%a}"[:2] + f" {day.day}", width) for day in dates)
    return Section(table.name, table.key, [Column("Employee", names), *days, *totals])


def by_day(pages: Pages, report: Report) -> None:
    def lines(away: Away) -> Iterator[Sequence[str]]:
        yield from (["", f"Nobody at {location} punched"] for location in away.silent)
        for status, people in away.people.items():
            names = [f"{person.id}  {person.name}{cell.signs}" for person, cell in people]
            for start in range(0, len(names), _NAMES_ACROSS):
                label = "" if start else f"{AWAY[status]}: {len(names)}"
                yield [label, *names[start : start + _NAMES_ACROSS]]

    columns = [Column("", 25), *[Column("", (WIDTH - 25) / _NAMES_ACROSS)] * _NAMES_ACROSS]
    days = ((short_date(each.day), lines(each)) for each in report.by_day())
    _write(pages, Section("By day", AWAY_KEY, columns), days)


def plain(pages: Pages, table: Table, above: Lines = ()) -> None:
    every = [*_NAMED, *table.columns]
    scale = WIDTH / sum(each.width for each in every)
    columns = [Column(str(each.heading), each.width * scale, each.is_number) for each in every]
    lines = (
        (
            name,
            [[p.id, p.name, *map(month.Column.shown, table.columns, values)] for p, values in rows],
        )
        for name, rows in _by_location(table)
    )
    _write(pages, Section(table.name, table.key, columns), [*above, *lines])


def _write(pages: Pages, section: Section, lines: Lines) -> None:
    for line in pages.rows(section, lines, 4.6):
        pages.across(pages.y + 3.3, section.columns, line, 7.5)


def _by_location(table: Table) -> Iterable[tuple[str, Iterable[PersonRow]]]:
    return groupby(table.rows, lambda row: row[0].location)


def main() -> None:
    report: Report = pickle.load(sys.stdin.buffer)
    pages = Pages(report.title, f"{report.as_of} {report.note}")
    for part in report.roll.parts():
        muster_roll(pages, part)
    by_day(pages, report)
    plain(pages, report.summary)
    plain(pages, report.payroll)
    key = f"Days that wait: {report.days_waiting:,}. Write a decision beside each."
    silent = [(e.words, [["", "Import its punches, or add a holiday."]]) for e in report.stretches]
    plain(pages, report.waiting._replace(key=key, columns=month.WAITING + _TO_FILL), silent)
    for part in report.register.parts():
        register(pages, part)
    sys.stdout.buffer.write(pages.output())


if __name__ == "__main__":
    main()
