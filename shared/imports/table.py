"""A file whose header is known, as rows of cells or of checked values."""

from collections.abc import Iterator, Sequence, Set
from operator import itemgetter
from typing import Any, NamedTuple

from shared.errors import TooLarge
from shared.imports.columns import KEY, NEW, OPTIONAL, Column
from shared.imports.dates import Dates
from shared.imports.formats.grid import MISQUOTED, Line
from shared.imports.headers import Header
from shared.imports.receipt import BadCell, Receipt
from shared.imports.request import Options
from shared.imports.values import tidy

MOST_ROWS = 250_000  # for every kind but punches, which stream
BLANKS = {"", "-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "null"}


class Record(NamedTuple):
    line: int
    values: dict[str, Any]  # only the columns that the row has


class Table:
    def __init__(
        self, header: Header, columns: Sequence[Column], options: Options, receipt: Receipt
    ) -> None:
        self.header = header
        self.columns = columns
        self.options = options
        self.receipt = receipt
        self.dates = Dates(
            receipt.file, self._date_cells, options.date_order, bool(header.grid.sheet)
        )

    def rows(self) -> Iterator[Line]:
        """Each row's cells as they are in the file, in the order of `columns`."""
        header, receipt = self.header, self.receipt
        if not header.cells:  # JSON with no values in it.
            return
        top, width, heading = header.line, len(header.cells), header.cells[-1]
        pick = itemgetter(*(header.places.get(column.name, -1) for column in self.columns))
        for line, cells in header.grid.lines():
            if line <= top:
                continue
            # Few rows need a closer look, and a log has millions.
            if len(cells) != width or cells[-1] == heading or not (cells[0] or "").strip():
                if not "".join(filter(None, cells)).strip():
                    continue
                if top and [tidy(cell or "") for cell in cells] == header.cells:
                    continue  # The header again, where files were joined.
                if fault := _misfit(cells, width):
                    receipt.read += 1
                    receipt.reject(line, None, fault)
                    continue
                cells = [*cells, *[""] * (width - len(cells))]
            receipt.read += 1
            yield line, pick([*cells, None])

    def records(self, prefilled: Set[str] = frozenset()) -> list[Record]:
        """The good rows, as values. The bad ones are on the receipt.

        A row with nothing but `prefilled` columns is a form's line that nobody filled in.
        """
        records = []
        for line, cells in self.rows():
            if self.receipt.read > MOST_ROWS:
                raise TooLarge(f"{self.receipt.file} has over {MOST_ROWS:,} rows. Split it.")
            if prefilled and self._filled(cells) <= prefilled:
                self.receipt.skipped += 1
                continue
            try:
                records.append(Record(line, self._values(cells)))
            except BadCell as error:
                self.receipt.reject(line, error.column, error)
        return records

    def _filled(self, cells: Sequence[str | None]) -> set[str]:
        pairs = zip(self.columns, cells, strict=True)
        return {column.name for column, cell in pairs if tidy(cell or "")}

    def _values(self, cells: Sequence[str | None]) -> dict[str, Any]:
        values = {}
        for column, raw in zip(self.columns, cells, strict=True):
            cell = tidy(raw or "")
            if self.options.remove and column.need is NEW and not cell:
                continue
            if column.need is OPTIONAL and cell.lower() in {*BLANKS, *column.blanks.split(", ")}:
                cell = ""
            cell = cell or self.options.defaults.get(column.name, "")
            try:
                if cell:
                    values[column.name] = (column.read or self.dates.day)(cell)
                elif column.need is KEY or (raw is not None and column.need is not OPTIONAL):
                    raise ValueError("it is empty, and needs a value")
                elif raw is not None:
                    values[column.name] = column.blank
            except ValueError as error:
                raise BadCell(self.header.name_of(column.name), str(error)) from None
        return values

    def _date_cells(self) -> Iterator[tuple[int, str]]:
        known = self.header.places
        places = [known[c.name] for c in self.columns if c.read is None and c.name in known]
        for line, cells in self.header.grid.lines():
            for place in places:
                if line > self.header.line and place < len(cells) and (cell := cells[place]):
                    yield line, tidy(cell)


def _misfit(cells: Sequence[str | None], width: int) -> str | None:
    if cells is MISQUOTED:
        return "a quote is out of place"
    if any(cell and cell.strip() for cell in cells[width:]):
        return "it has more cells than the header; put quotes around a value that holds a separator"
    return None
