"""A file whose header is known, as rows of cells or of checked values."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Set
from datetime import tzinfo
from functools import lru_cache, partial
from itertools import chain, dropwhile
from typing import Any, NamedTuple

from shared.core.errors import BadValue, Code, Problem, TooLarge, Use
from shared.imports.checks import UnreadColumns, missing_columns
from shared.imports.columns import DATE, NEW, OPTIONAL, Column, Reader, readers
from shared.imports.dates import NO_DATE, Dates
from shared.imports.formats import MISQUOTED, MOST_ROWS, Cells, Line
from shared.imports.headers import Header, is_footer
from shared.imports.receipt import Receipt
from shared.imports.values import BLANKS, length, meaning, readable, tidy

_IN_HOURS = r"(?i)(?!.*min).*(hour|hrs|\(h\))"
_UNSAID = object()  # the value of a column about which a row says nothing
_MOST_UNKNOWN_WORDS = 50
_MISQUOTED = "a quote is out of place"
_WIDE = "it has more cells than the header; put quotes around a value that holds a separator"

Written = Mapping[str, str | None]  # a row's cells as they are in the file, by column
# Changes a row's values in place. It may raise `BadValue`, or return False to skip the row.
Finish = Callable[["Table", dict[str, Any], Written], bool | None]


class FileRow(NamedTuple):
    line: int
    values: dict[str, Any]  # only the columns that the row has


class Table:
    def __init__(
        self,
        header: Header,
        receipt: Receipt,
        harmless: str,
        may_be_garbled: bool,
        zones: Callable[[], Iterable[tzinfo]],
    ) -> None:
        self.header, self.options, self.receipt = header, header.options, receipt
        self.may_be_garbled = may_be_garbled  # Its encoding is a guess.
        dated = [column.name for column in header.columns if column.read is DATE]
        cells = partial(header.cells_under, *dated)
        self.dates = Dates(receipt, cells, self.options, bool(header.grid.sheet), zones)
        days = {name: self.dates.last_day if name == "left" else self.dates.day for name in dated}
        self.readers = days | readers(header.columns, self.options.words)
        for name in header.places:
            if name.endswith("minutes") and re.match(_IN_HOURS, header.name_of(name)):
                self.readers[name] = partial(_as_minutes, self.readers[name])
        self.unread = UnreadColumns(header, harmless)
        self._voids = [c for c in header.columns if c.voids and c.name in header.places]
        self._footers = 0
        self.titles: Container[int] = ()  # the lines among the rows that head a section

    def lines(self, watched: int | None = None) -> Iterator[Line]:
        """The lines below the header, as they are. Unread columns are watched for so many."""
        if not self.header.cells:  # JSON with no values in it.
            return iter(())
        top = self.header.line
        below = dropwhile(lambda line: line[0] <= top, self.header.grid.lines())
        return chain(self.unread.watch(below, watched), below)

    def rows(self) -> Iterator[tuple[int, Written]]:
        for line, cells in self.lines():
            if (written := self.row(line, cells)) is not None:
                yield line, written

    def row(self, line: int, cells: Cells) -> Written | None:
        """None for a line that is not a row, or cannot be one. Each other counts as read."""
        header, width = self.header, len(self.header.cells)
        first = tidy(cells[0] or "") if cells else ""
        first = first or next(iter(_filled(cells)), "")
        if not first or line in self.titles:
            return None
        if header.line and first in header.cells and _filled(cells) == _filled(header.cells):
            return None  # Files were joined.
        if header.grid.header is None and is_footer(first, cells, width):
            self._footers += 1
            if self._footers <= 3:
                self.receipt.notes.append(f"Line {line} is a total or a footer: {first[:60]!r}.")
            return None
        self.receipt.read += 1
        is_wide = not header.is_numbered and any(cell and cell.strip() for cell in cells[width:])
        if cells is MISQUOTED or is_wide:
            self.receipt.reject(line, None, Problem(_MISQUOTED if cells is MISQUOTED else _WIDE))
            return None
        whole = cells if len(cells) >= width else [*cells, *[""] * width]
        row = {name: whole[place] for name, place in header.places.items()}
        for column in self._voids:
            if re.fullmatch(column.voids, tidy(row.pop(column.name) or "").lower()):
                self.receipt.skipped += 1
                return None
        return row

    def records(
        self, finish: Finish | None = None, prefilled: Set[str] = frozenset()
    ) -> list[FileRow]:
        """The good rows, as values. Every bad cell of the others is on the receipt.

        A row with nothing but `prefilled` columns is a form's line that nobody filled in.
        """
        records, have = [], self.header.places.keys() | self.options.defaults.keys()
        present = [(c.name, self._reader(c)) for c in self.header.columns if c.name in have]
        to_fill = [name for name, _ in present if name not in prefilled]
        for line, written in self.rows():
            if self.receipt.read > MOST_ROWS:
                raise TooLarge(f"{self.receipt.file} has over {MOST_ROWS:,} rows. Split it.")
            if prefilled and not any(_tidied(map(written.get, to_fill))):
                self.receipt.skipped += 1
                continue
            values, errors = {}, []
            for name, read in present:
                try:
                    if (value := read(written.get(name))) is not _UNSAID:
                        values[name] = value
                except ValueError as error:
                    errors.append(BadValue.of(name, error))
            try:
                if finish and not errors and finish(self, values, written) is False:
                    self.receipt.skipped += 1
                elif not errors:
                    records.append(FileRow(line, values))
            except BadValue as error:
                errors.append(error)
            for each in errors:
                self.reject(line, each.problem)
        self.check_unread()
        return records

    def reject(self, line: int, problem: Problem) -> None:
        """With the cures that only a file has, which a feature's own problem cannot know."""
        receipt, value = self.receipt, problem.value
        heading = self.header.name_of(problem.column or "")
        cures = [
            cure._replace(value=heading)
            if isinstance(cure, Use) and cure[:2] == ("ignore", "")
            else cure
            for cure in problem.cures
        ]
        column = next((each for each in self.header.columns if each.name == problem.column), None)
        if column and value and column.choices and problem.code in (Code.WORD, Code.UNKNOWN):
            meanings = {"NAME": "if it has another name here"} if column.meanings else {}
            meanings |= {ours: when for ours, when in column.meanings.items() if when}
            cures += [Use("word", f"{value}={ours}", when) for ours, when in meanings.items()]
            cures += [Use("ignore", heading)] * (column.need is OPTIONAL)
            if len(receipt.unknown_words) < _MOST_UNKNOWN_WORDS:
                receipt.unknown_words[value] = column.choices
        receipt.reject(line, heading, problem._replace(cures=cures))

    def check_unread(self) -> None:
        """Once the lines have been read."""
        self.receipt.faults += self.unread.problems(self.receipt.file)

    def check_columns(self) -> None:
        """For all that new rows would need."""
        self.receipt.faults += missing_columns(self.header, self.receipt.file)

    def _reader(self, column: Column) -> Callable[[str | None], object]:
        """Most cells of a long file say what an earlier one did."""
        blanks = {*BLANKS, *column.blanks.split(", "), *(() if column.read else NO_DATE)}
        read = partial(self._value, column, blanks if column.need is OPTIONAL else {""})
        return lru_cache(maxsize=4096)(read)

    def _value(self, column: Column, blanks: Set[str], raw: str | None) -> object:
        cell = tidy(readable(raw) if raw and self.may_be_garbled else raw or "")
        if cell.lower() in blanks:
            cell = self.options.defaults.get(column.name, "")
        if cell:
            return self.readers[column.name](cell)
        if column.need is OPTIONAL:
            return _UNSAID if raw is None else column.blank
        if column.need is NEW and (raw is None or self.options.remove):
            return _UNSAID
        raise ValueError("it is empty, and needs a value")


def _as_minutes(read: Reader, hours: str) -> Any:
    span = meaning(length, hours)
    return read(hours if span is None else str(round(span.total_seconds() / 60)))


def _tidied(cells: Iterable[str | None]) -> Iterator[str]:
    return map(tidy, filter(None, cells))


def _filled(cells: Cells) -> list[str]:
    return list(filter(None, _tidied(cells)))
