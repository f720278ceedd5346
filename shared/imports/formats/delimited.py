"""CSV with any usual separator, read as a stream."""

import csv
import io
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from shared.errors import BadField, Refusal
from shared.imports.formats.grid import MISQUOTED, Grid, Line
from shared.imports.request import Upload

_SAMPLE_BYTES = 1 << 18
_SEPARATORS = ",;\t|"


def grids(upload: Upload, encoding: str) -> list[Grid]:
    """One reading for each separator. The header will show which is right."""
    if upload.size > _SAMPLE_BYTES and not {*b"\r\n"} & {*upload.head(_SAMPLE_BYTES)}:
        raise Refusal(f"{upload.name} is not a table: its first line never seems to end.")
    return [
        Grid(
            partial(_lines, upload, encoding, separator),
            unquoted=partial(_split, upload, encoding, separator),
        )
        for separator in _SEPARATORS
    ]


def encoding_of(upload: Upload, given: str | None) -> str:
    if given:
        try:
            b" ".decode(given, "replace")
        except LookupError:
            raise BadField("encoding", f"{given!r} is not one, as cp1251 or utf-8 is.") from None
        return given
    from charset_normalizer import from_bytes

    sample = upload.head(_SAMPLE_BYTES)
    if upload.size > _SAMPLE_BYTES:  # The sample must not end in half a character.
        sample = sample.rstrip(bytes(range(128, 256)))
        sample += b"\0" * (len(sample) % 2)
    best = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    return "utf_8_sig" if best is None or best.encoding == "utf_8" else best.encoding


def _open(upload: Upload, encoding: str) -> TextIO:
    """Bytes that do not decode become U+FFFD, which makes their row a bad one."""
    return io.TextIOWrapper(upload.open(), encoding, "replace", newline="")


def _lines(upload: Upload, encoding: str, separator: str) -> Iterator[Line]:
    with _open(upload, encoding) as file:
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
    with _open(upload, encoding) as file:
        for number, line in enumerate(file, 1):
            yield number, line.replace('"', "").split(separator)
