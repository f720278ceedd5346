"""CSV with any usual separator, read as a stream."""

import csv
from collections.abc import Iterator
from functools import partial

from shared.errors import Refusal
from shared.imports.formats.grid import MISQUOTED, Grid, Line
from shared.imports.request import Upload

_LONGEST_LINE = 1 << 18
_SEPARATORS = ",;\t|"


def grids(upload: Upload, encoding: str) -> list[Grid]:
    """One reading for each separator. The header will show which is right."""
    if upload.size > _LONGEST_LINE and not {*b"\r\n"} & {*upload.head(_LONGEST_LINE)}:
        raise Refusal(f"{upload.name} is not a table: its first line never seems to end.")
    return [
        Grid(
            partial(_lines, upload, encoding, separator),
            unquoted=partial(_split, upload, encoding, separator),
        )
        for separator in _SEPARATORS
    ]


def _lines(upload: Upload, encoding: str, separator: str) -> Iterator[Line]:
    with upload.text(encoding) as file:
        reader = csv.reader(
            file, delimiter=separator, skipinitialspace=separator != "\t", strict=True
        )
        line = 1
        while True:
            try:
                for cells in reader:
                    yield line, cells
                    line = reader.line_num + 1
                return
            except csv.Error as error:
                if reader.line_num > line:  # It has swallowed lines, so the rest is unsafe.
                    raise Refusal(
                        f"{upload.name}, line {line}: a quote is opened and not closed ({error}). "
                        "Nothing was loaded."
                    ) from None
                yield line, MISQUOTED
                line += 1


def _split(upload: Upload, encoding: str, separator: str) -> Iterator[Line]:
    with upload.text(encoding) as file:
        for number, line in enumerate(file, 1):
            yield number, line.replace('"', "").split(separator)
