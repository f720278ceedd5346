"""Pages of landscape A4, with headings on each, and text in any script that the fonts have."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from fpdf import FPDF

MARGIN, WIDTH = 10, 277  # millimetres
_TOP, _BOTTOM = 30, 197
_FONTS = Path(__file__).with_name("fonts")

Item = TypeVar("Item")


class Column(NamedTuple):
    heading: str  # its last space breaks the line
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
        self._new_page(section)
        self.start_section(section.name)
        for name, items in groups:
            is_named = not name
            for item in items:
                if self.y + height + (0 if is_named else 5) > _BOTTOM:
                    self._new_page(section)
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

    def _new_page(self, section: Section) -> None:
        self.add_page()
        self.line_of(MARGIN, 14, f"{section.name}: {self._heading}", WIDTH, 13, "B")
        self.line_of(MARGIN, 19.5, section.key, WIDTH, 7.5)
        self.line_of(MARGIN, 202, self._footing, WIDTH - 20, 7)
        self.across(202, [Column("", WIDTH, True)], [f"Page {self.page_no()}"], 7)
        lines = [each.heading.rpartition(" ") for each in section.columns]
        self.across(25.5, section.columns, (above for above, _, _ in lines), 7)
        self.across(28.5, section.columns, (below for _, _, below in lines), 7)
        self.line(MARGIN, _TOP, MARGIN + WIDTH, _TOP)
        self.y = _TOP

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
