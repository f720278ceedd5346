"""Files of text: CSV with any usual separator, read as a stream, ZKTeco's logs, and JSON."""

import codecs
import csv
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, pairwise

import msgspec

from shared.core.errors import BadField, Omit, Refusal, Use
from shared.imports.formats import MISQUOTED, Cells, Grid, Line
from shared.imports.options import BLOCK, Upload

WINDOWS = "cp1252"
JSON_OPENING = re.compile(r'\[\s*[{\]]|\{\s*["}]')
_SEPARATORS = ",;\t|"
# Any more, and a detector takes Peña for Polish or Thai in a list with few accents.
_USUAL_ENCODINGS = ["utf_8", "utf_16", WINDOWS]
# Python knows these as encodings of text, but no program saves a file in them.
_NOT_OF_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}
_MOST_JSON_NAMES = 200


def encoding_of(upload: Upload, given: str | None) -> str:
    if given:
        name = _checked(given, upload)
    else:
        from charset_normalizer import from_bytes

        # Blocks of plain ASCII say nothing, and a long log need not be held in memory for them.
        content = b"".join(block for block in upload.blocks() if not block.isascii())
        fitting = from_bytes(content, cp_isolation=_USUAL_ENCODINGS, threshold=math.inf)
        # Text that is valid UTF-8 is that, however rare its signs.
        best = min(fitting, key=lambda each: each.encoding != "utf_8", default=None)
        name = codecs.lookup(best.encoding).name if best else "utf-8"
    return "utf-8-sig" if name == "utf-8" else name


def _checked(given: str, upload: Upload) -> str:
    try:
        name = codecs.lookup(given).name
        b" ".decode(name, "replace")
    except (LookupError, ValueError):
        name = ""
    if not name or name in _NOT_OF_FILES:
        raise BadField("encoding", f"{given[:40]!r} is not one, as cp1251 or utf-8 is.")
    try:
        with upload.text(name) as file:
            file.read(1)
    except UnicodeError:
        cause = f"{upload.name} does not begin as a {name} file does."
        raise BadField("encoding", cause, Omit("encoding"), Use("encoding", f"{name}-le")) from None
    return name


def json_grid(upload: Upload, encoding: str) -> Grid:
    """A list of objects, one object, or `{"rows": [...]}`. Each object counts as a line."""
    try:
        found = msgspec.json.decode(upload.head().decode(encoding, "replace"))
        if isinstance(found, dict):
            found = found.get("rows", [found])
        rows = msgspec.convert(found, list[dict[str, str | int | float | bool | None]])
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"{upload.name} is not a JSON list of rows: {error}.") from None
    header = list(dict.fromkeys(name for row in rows for name in row))
    if len(header) > _MOST_JSON_NAMES:
        raise Refusal(f"{upload.name} has over {_MOST_JSON_NAMES} different columns.")

    def lines() -> Iterator[Line]:
        for number, row in enumerate(rows, 1):
            yield number, [_as_text(row[name]) if name in row else None for name in header]

    return Grid(lines, header=header)


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def csv_grids(upload: Upload, encoding: str) -> list[Grid]:
    """One reading for each separator. The header will show which is right."""
    for block in upload.blocks():
        if len(block) == BLOCK and b"\n" not in block and b"\r" not in block:
            raise Refusal(f"{upload.name} is not a table: one of its lines never seems to end.")
    is_quoted = any(b'"' in block for block in upload.blocks())
    return [
        Grid(
            partial(_lines if is_quoted else _split, upload, encoding, separator),
            unquoted=partial(_split, upload, encoding, separator, is_quoted),
        )
        for separator in _SEPARATORS
    ]


def _lines(upload: Upload, encoding: str, separator: str) -> Iterator[Line]:
    parse = partial(csv.reader, delimiter=separator, skipinitialspace=separator != "\t")
    with upload.text(encoding) as file:
        reader, line, has_columns = parse(file, strict=True), 1, False
        while True:
            try:
                for cells in reader:
                    if len(cells) > 1:
                        has_columns = True
                    elif cells and _is_quoted_whole(cells[0], separator, has_columns):
                        cells = next(parse(cells))
                    yield line, cells
                    line = reader.line_num + 1
                return
            except csv.Error as error:
                if reader.line_num > line:  # It has swallowed lines, so the rest is unsafe.
                    raise Refusal(
                        f"{upload.name}, line {line}: a quote is opened and not closed ({error})."
                    ) from None
                yield line, MISQUOTED
                line += 1


def _is_quoted_whole(cell: str, separator: str, has_columns: bool) -> bool:
    """As a spreadsheet saves a file that it opened with the wrong separator."""
    is_prose = not has_columns and cell.count(separator) == cell.count(f"{separator} ")
    return separator in cell and not is_prose and "\n" not in cell and "\r" not in cell


def _split(upload: Upload, encoding: str, separator: str, unquote: bool = False) -> Iterator[Line]:
    """Quicker than a parser, for text in which quotes mean nothing."""
    with upload.text(encoding, newline=None) as file:
        for number, line in enumerate(file, 1):
            yield number, (line.replace('"', "") if unquote else line).rstrip("\n").split(separator)


# A ZKTeco log has no header. It has an id, a time and then, by how it left the terminal:
# a device, a state, a verify mode and a work code, if by USB;
# a state, a verify mode and up to seven more fields, if it was pushed.
_SHAPES = (r"[\w.-]+", r".{6,}\d:\d\d.*|\d{5}[.,]\d+", r"\d+", r"\d+")
_STATES = {"0", "1", "2", "3", "4", "5", "255"}
_PUSHED, _USB = 2, 3  # the place of the state
_SAMPLE = 2000


def zkteco_places(grid: Grid) -> dict[str, int] | None:
    """Where the log has each column, if the grid has a log's shape."""
    if not any(_is_punch(cells) for _, cells in islice(grid.lines(), 50)):
        return None
    rows = (cells for _, cells in islice(grid.lines(), _SAMPLE) if _is_punch(cells))
    fields = [[(cell or "").strip() for cell in cells] for cells in rows]
    return {"employee": 0, "time": 1, "direction": _place_of_state(fields)}


def _is_punch(cells: Cells) -> bool:
    fields = [(cell or "").strip()[:100] for cell in cells[:4]]
    return len(fields) == len(_SHAPES) and all(map(re.fullmatch, _SHAPES, fields))


def _place_of_state(rows: Sequence[Sequence[str]]) -> int:
    could_be = [
        place
        for place in (_PUSHED, _USB)
        if sum(row[place] in _STATES for row in rows) > 0.9 * len(rows)
    ]
    if len(could_be) == 1:
        return could_be[0]
    # From one of a person's punches to the next a state changes, and the other fields seldom do.
    pushed, usb = _changes(rows, _PUSHED), _changes(rows, _USB)
    if len(rows[0]) > 6 and all(rows[0][:4]) and any(rows[0][6:]):
        return _PUSHED
    if abs(pushed - usb) > 0.4 and max(pushed, usb) > 2 * min(pushed, usb):
        is_a_gate = pushed > usb and not {"0", "255"} & {row[_PUSHED] for row in rows}
        return _USB if usb > pushed or is_a_gate else _PUSHED
    has_no_device = any(row[_PUSHED] in ("0", "255") for row in rows)
    return _PUSHED if has_no_device or len(rows[0]) > 7 else _USB


def _changes(rows: Sequence[Sequence[str]], place: int) -> float:
    theirs = defaultdict(list)
    for row in rows:
        theirs[row[0]].append(row[place])
    pairs = [before != after for each in theirs.values() for before, after in pairwise(each)]
    return sum(pairs) / max(1, len(pairs))
