"""Excel workbooks, with each cell as text that says what the cell shows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any

import xlrd
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string

from shared.core.errors import Refusal, TooLarge
from shared.imports.formats import MOST_COLUMNS, Grid, Line, Merged
from shared.imports.options import BLOCK, MEGABYTE, Upload

_MOST_UNPACKED_MB = 500
_MOST_PACKING = 100  # Real sheets shrink ten or twenty times.
_MOST_SHEETS = 200
_MOST_STYLES_MB = 6
_MOST_WIDE_ROWS = 5000  # with empty cells beyond the last column that is read
_MOST_ROWS = 1 << 20  # Excel's own limit
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


def xlsx(upload: Upload, stack: ExitStack) -> list[Grid]:
    file = stack.enter_context(upload.open())
    # About styles and extensions, which are not read.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _as_damage(upload):
        _check_size(archive := zipfile.ZipFile(file), upload)
        reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
        reader.read()
        parts = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
        return [
            Grid(partial(_lines, s, upload), s.title, merged=_merged(archive, parts[s.title]))
            for s in reader.wb.worksheets
            if s.sheet_state == "visible"
        ]


def _merged(archive: zipfile.ZipFile, part: str) -> list[Merged]:
    """openpyxl tells them only if it holds the whole sheet in memory."""
    found, tail = list[Merged](), b""
    with archive.open(part) as sheet:
        while (block := sheet.read(BLOCK)) and len(found) < _MOST_ROWS:
            found += [
                Merged(column_index_from_string(column.decode()) - 1, int(first), int(last))
                for column, first, last in _MERGED.findall(tail + block)
            ]
            tail = block[-50:]
    return found


def xls(upload: Upload) -> list[Grid]:
    with _as_damage(upload):
        book = xlrd.open_workbook(
            file_contents=upload.head(),
            formatting_info=True,
            ragged_rows=True,
            logfile=io.StringIO(),
        )

    def cell_text(cell: Any) -> str:
        form = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        if cell.ctype != xlrd.XL_CELL_DATE:
            return _as_text(cell.value, form)
        moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
        return _as_text(moment.time() if cell.value < 2 else moment, form)

    def lines(sheet: Any) -> Iterator[Line]:
        with _as_damage(upload):
            for number, row in enumerate(sheet.get_rows(), 1):
                yield number, [cell_text(cell) for cell in row]

    def grid(sheet: Any) -> Grid:
        merged = [Merged(left, above + 1, last) for above, last, left, _ in sheet.merged_cells]
        return Grid(partial(lines, sheet), sheet.name, merged=merged)

    return [grid(sheet) for sheet in book.sheets() if not sheet.visibility]


def _check_size(archive: zipfile.ZipFile, upload: Upload) -> None:
    """Before openpyxl, which holds a whole row, and every part but the sheets, in memory."""
    unpacked = sum(member.file_size for member in archive.infolist())
    most = min(_MOST_UNPACKED_MB * MEGABYTE, max(2 * MEGABYTE, _MOST_PACKING * upload.size))
    if unpacked > most:
        raise TooLarge(f"{upload.name} unpacks to over {most // MEGABYTE} MB. Save it as CSV.")
    for member in archive.infolist():
        is_read_whole = re.search(r"(styles|workbook|Types\])\.xml$|\.rels$", member.filename)
        if is_read_whole and member.file_size > _MOST_STYLES_MB * MEGABYTE:
            raise TooLarge(f"{upload.name} has too many styles or names. Save it as CSV.")
    sheets = [name for name in archive.namelist() if re.search(r"worksheets/[^/]+\.xml$", name)]
    if len(sheets) > _MOST_SHEETS:
        raise TooLarge(f"{upload.name} has over {_MOST_SHEETS} sheets. Save one of them as CSV.")
    for name in sheets:
        with archive.open(name) as sheet:
            for block in iter(partial(sheet.read, BLOCK), b""):
                if len(block) == BLOCK and b"row>" not in block and b"row " not in block:
                    raise _too_wide(upload)


def _lines(sheet: Any, upload: Upload) -> Iterator[Line]:
    """openpyxl pads a sheet out to every row and column that it so much as formats."""
    sheet.reset_dimensions()
    wide = 0
    with _as_damage(upload):
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if number > _MOST_ROWS:
                raise ValueError(number)
            wide += len(cells) > MOST_COLUMNS
            if wide > _MOST_WIDE_ROWS or (cells[MOST_COLUMNS:] and cells[-1].value is not None):
                raise _too_wide(upload)
            row = [
                "" if cell.value is None else _as_text(cell.value, cell.number_format)
                for cell in cells[:MOST_COLUMNS]
            ]
            if any(row):
                while not row[-1]:
                    row.pop()
                yield number, row


def _too_wide(upload: Upload) -> TooLarge:
    return TooLarge(
        f"{upload.name} has a row of over {MOST_COLUMNS:,} columns. "
        "Delete those beyond the table, or copy the table to a new workbook."
    )


@contextmanager
def _as_damage(upload: Upload) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:  # Neither library has one error for a damaged file.
        raise Refusal(
            f"{upload.name} is damaged, locked with a password, or not an Excel workbook. "
            "Save it again as .xlsx or CSV."
        ) from None


def _as_text(value: object, form: str | None) -> str:
    match value:
        case None:
            return ""
        case datetime() if value.year <= 1900:  # A time of day, at or past 24:00.
            return _as_text(value.time(), form)
        case datetime():
            moment = (value + timedelta(microseconds=500_000)).replace(microsecond=0)
            timed = moment.time() != time.min or "h" in (form or "").lower()
            return moment.isoformat(" ") if timed else moment.date().isoformat()
        case time():
            return _as_text(datetime.combine(date.min, value) - datetime.min, form)  # noqa: DTZ901
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        case int() | float() if value == int(value) and abs(value) < 10**15:
            # 7 in a column formatted 000 is the id 007.
            return str(int(value)).zfill(len(form) if form and re.fullmatch("0+", form) else 0)
        case int() | float() if abs(value) >= 10**15:
            return f"{value:E}"  # Its last digits are lost, and an id's reader will say so.
    return str(value)
