"""The one reader behind every kind and every entrance: tells the format and finds the table."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import date

from shared.errors import Refusal
from shared.imports import headers, kinds
from shared.imports.columns import KEY, Column
from shared.imports.formats import delimited, json_rows, zkteco
from shared.imports.formats.encodings import encoding_of
from shared.imports.formats.grid import Grid
from shared.imports.headers import Header
from shared.imports.receipt import Receipt
from shared.imports.request import Kind, Options, Upload
from shared.imports.table import Table
from shared.imports.values import folded

_XLSX, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def open_table(
    upload: Upload, kind: Kind, options: Options, today: date, stack: ExitStack
) -> Table:
    shape = kinds.of(kind)
    columns = shape.columns
    given = headers.check_map(options.headers, columns)
    grids = _grids(upload, kind, options, today, stack)
    grids = [shape.reshape(grid, options) or grid for grid in grids]
    header = _choose([headers.find(grid, columns, given) for grid in grids], upload, kind, options)
    names = {folded(cell) for cell in header.cells}
    notes = _notes(header)
    for layout in shape.layouts:
        if "id" not in header.places and names >= set(map(folded, layout.headers.split(","))):
            columns, notes = layout.columns, [layout.note]
            options = replace(options, date_order=options.date_order or layout.date_order)
            header = header._replace(places=headers.match(header.cells, columns, {}))
    if header.cells or header.grid.header is None:  # An empty JSON list has no columns to check.
        _check(header, columns, given, upload, kind, options)
    return Table(header, columns, options, Receipt(upload.name, notes=notes))


def _grids(
    upload: Upload, kind: Kind, options: Options, today: date, stack: ExitStack
) -> list[Grid]:
    """The format is told by content, since a name may be wrong and a request has none."""
    if (mark := upload.head(4)) in (_XLSX, _XLS):
        from shared.imports.formats import spreadsheets

        upload.limit(50, "a workbook")
        return spreadsheets.xlsx(upload, stack) if mark == _XLSX else spreadsheets.xls(upload)
    upload.limit(*((1000, "a punch log") if kind is Kind.PUNCHES else (50, f"a file of {kind}")))
    encoding = encoding_of(upload, options.encoding)
    opening = upload.head(1000).decode(encoding, "replace").lstrip()
    if opening.upper().startswith("BEGIN:VCALENDAR"):
        from shared.imports.formats import calendars

        if kind is not Kind.HOLIDAYS:
            raise Refusal(f"{upload.name} is a calendar, which imports only as holidays.")
        upload.limit(2, "a calendar")
        return [calendars.grid(upload, encoding, today)]
    if json_rows.OPENING.match(opening):
        upload.limit(16, "JSON")
        return [json_rows.grid(upload, encoding)]
    return delimited.grids(upload, encoding)


def _choose(found: list[Header], upload: Upload, kind: Kind, options: Options) -> Header:
    sheets = {header.grid.sheet: header for header in found if header.grid.sheet}
    if options.sheet and sheets:
        if options.sheet not in sheets:
            raise Refusal(
                f"{upload.name} has no sheet {options.sheet}. It has {', '.join(sheets)}."
            )
        found = [sheets[options.sheet]]
    usable = [header for header in found if not _missing(header, kinds.of(kind).columns, options)]
    if kind is Kind.PUNCHES and not usable:
        logs = (zkteco.as_log(header.grid) for header in found)
        usable = [headers.find(log, kinds.of(kind).columns, {}) for log in logs if log]
    if sheets and len(usable) > 1:
        named = [header for header in usable if folded(header.grid.sheet or "") == kind]
        most = max(len(header.places) for header in usable)
        usable = named or [header for header in usable if len(header.places) >= most - 1]
        if len(usable) > 1:
            names = ", ".join(header.grid.sheet or "" for header in usable)
            raise Refusal(f"{upload.name} has {kind} on the sheets {names}. Give --sheet for each.")
    if not found:
        raise Refusal(f"{upload.name} has no visible sheet.")
    return max(usable or found, key=lambda header: (len(header.places), len(header.cells)))


def _missing(header: Header, columns: Sequence[Column], options: Options) -> list[str]:
    have = header.places.keys() | options.defaults.keys()
    return [column.name for column in columns if column.need is KEY and column.name not in have]


def _check(
    header: Header,
    columns: Sequence[Column],
    given: Mapping[str, str],
    upload: Upload,
    kind: Kind,
    options: Options,
) -> None:
    if not header.cells:
        raise Refusal(f"{upload.name} is empty, or a quote in its first line is not closed.")
    seen = f"Its header seems to be {', '.join(repr(cell[:40]) for cell in header.cells[:20])}"
    if unmatched := [cell for column, cell in given.items() if column not in header.places]:
        raise Refusal(f"{upload.name} has no column {unmatched[0]!r}, which --map names. {seen}.")
    if missing := _missing(header, columns, options) or (
        [] if header.places else [columns[0].name]
    ):
        raise Refusal(
            f"{upload.name} has no column for {' or '.join(missing)}, which {kind} need. {seen}. "
            f"Rename a column, or give --map {missing[0]}=HEADER."
        )
    # Either could be a row number, and a row number would name the wrong people.
    vague = [cell for cell in header.cells if folded(cell) in ("no", "id")]
    if len(vague) > 1 and header.name_of("employee") in vague and "employee" not in given:
        raise Refusal(
            f"{upload.name}: the employee could be {' or '.join(map(repr, vague))}. "
            "Give --map employee=HEADER."
        )
    if twice := headers.repeated(header):
        raise Refusal(f"{upload.name}, line {header.line}: two columns are headed {twice!r}.")


def _notes(header: Header) -> list[str]:
    """Whatever was assumed about the header, so that none of it is silent."""
    notes = list(header.grid.notes)
    renamed = [
        f"{header.cells[place]!r} as {column}"
        for column, place in header.places.items()
        if folded(header.cells[place]) != folded(column)
    ]
    used = set(header.places.values())
    unused = [repr(cell) for place, cell in enumerate(header.cells) if cell and place not in used]
    if renamed:
        notes.append(f"Read {', '.join(renamed)}.")
    if unused:
        notes.append(f"Not read: {', '.join(unused)}. To use one, give --map COLUMN=HEADER.")
    return notes
