"""The one reader behind every kind and every entrance: it finds the table in a file."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import date
from functools import partial

from shared.app import App
from shared.core.clock import utc_date
from shared.core.errors import Problem, Refusal, Use
from shared.imports import cells, headers
from shared.imports.checks import doubtful_columns
from shared.imports.formats import Grid, text
from shared.imports.headers import Header
from shared.imports.kind import FileKind
from shared.imports.kinds import Kind
from shared.imports.mappings import Mappings
from shared.imports.options import Options, Upload
from shared.imports.receipt import NotLoaded, Receipt
from shared.imports.table import Table
from shared.imports.values import folded
from shared.schedules import calendars

_SAMPLE_ROWS = 3
_XLSX, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@contextmanager
def opened(
    app: App, upload: Upload, shape: FileKind, options: Options, known: Mappings
) -> Iterator[Table]:
    """A refusal while it is open joins the file's other problems, on its receipt."""
    receipt, kind = Receipt(file=upload.name), known.kind
    with receipt.gathering(), ExitStack() as stack:
        options = replace(options, headers=headers.check_map(options.headers, shape.columns))
        grids, encoding = _grids(upload, kind, options, utc_date(app.now), stack)
        grids = _of_sheet(grids, upload, kind, options)
        if reshaped := list(_reshaped(grids, shape, options)):
            # It has made what it could of the options that name columns.
            grids, options = reshaped, replace(options, headers={}, ignored=())
        options = known.recalled(grids, options, receipt)
        header = _choose([_header(grid, kind, shape, options) for grid in grids], upload, kind)
        header = shape.mend(cells.unmerged(header))
        if known_export := shape.recognise(header):
            header = known_export
        else:
            receipt.assumed += _assumed(header)
        _describe(header, receipt)
        is_guess = encoding == text.WINDOWS and not options.encoding
        zones = partial(app.database.read, lambda db: set(calendars.zones(db).values()))
        table = Table(header, receipt, shape.harmless, is_guess, zones)
        if header.cells:  # An empty JSON list needs no columns.
            receipt.faults += [*header.grid.faults, *doubtful_columns(header, upload.name)]
        if header.cells and not header.is_usable:
            if header.places and kind is not Kind.PUNCHES:
                table.records()  # So that one refusal names all that the file needs.
            table.check_columns()
            raise NotLoaded(receipt)
        yield table


def _grids(
    upload: Upload, kind: Kind, options: Options, today: date, stack: ExitStack
) -> tuple[list[Grid], str | None]:
    """With the encoding, if it is text. A name may be wrong, so the format is told by content."""
    if (mark := upload.head(4)) in (_XLSX, _XLS):
        from shared.imports.formats import spreadsheets

        upload.limit(50, "a workbook")
        return spreadsheets.xlsx(upload, stack) if mark == _XLSX else spreadsheets.xls(upload), None
    if mark == b"%PDF":
        raise Refusal(f"{upload.name} is a PDF. Export the table as CSV or Excel.")
    upload.limit(*((1000, "a punch log") if kind is Kind.PUNCHES else (50, f"a file of {kind}")))
    encoding = text.encoding_of(upload, options.encoding)
    opening = upload.head(1000).decode(encoding, "replace").lstrip()
    if opening.upper().startswith("BEGIN:VCALENDAR"):
        from shared.imports.formats import calendars

        if kind is not Kind.HOLIDAYS:
            raise Refusal(f"{upload.name} is a calendar, which loads only as holidays.")
        upload.limit(2, "a calendar")
        return [calendars.grid(upload, encoding, today)], encoding
    if text.JSON_OPENING.match(opening):
        upload.limit(16, "JSON")
        return [text.json_grid(upload, encoding)], encoding
    if opening.lower().startswith(("<html", "<!doctype", "<table", "<?xml")):
        raise Refusal(
            f"{upload.name} is a web page or XML, whatever its name says. "
            "Open it in a spreadsheet, and save it as CSV or .xlsx."
        )
    return text.csv_grids(upload, encoding), encoding


def _of_sheet(grids: list[Grid], upload: Upload, kind: Kind, options: Options) -> list[Grid]:
    if not grids:
        raise Refusal(f"{upload.name} has no visible sheet.")
    sheets = {grid.sheet: grid for grid in grids if grid.sheet}
    if not (options.sheet and sheets):
        return [grid for name, grid in sheets.items() if folded(name) == kind] or grids
    if options.sheet not in sheets:
        cause = f"{upload.name} has no sheet {options.sheet}. It has {', '.join(sheets)}."
        raise Refusal(cause, Use("sheet", next(iter(sheets)), "for the first"))
    return [sheets[options.sheet]]


def _reshaped(grids: list[Grid], shape: FileKind, options: Options) -> Iterator[Grid]:
    for grid in grids:
        try:
            yield from filter(None, [shape.reshape(grid, options)])
        except Refusal as error:
            if grid.sheet and len(grids) > 1:
                cause, cure = f"That is sheet {grid.sheet}.", Use("sheet", "NAME", "for another")
                error.problems = [*error.problems, Problem(cause, None, [cure])]
            raise


def _header(grid: Grid, kind: Kind, shape: FileKind, options: Options) -> Header:
    found, given = headers.find(grid, shape.columns, options, shape.rematch), options.headers
    by_number = {name: int(cell) - 1 for name, cell in given.items() if headers.is_position(cell)}
    named = found.places.keys() - by_number.keys()
    if grid.header is not None:
        return found
    if len(named) < 3 and headers.has_a_date(found.cells) and (by_number or kind is Kind.PUNCHES):
        named = set()  # It is a row, with a cell or two that could be headings.
    if len(by_number) < len(given) or len(named) > 1 or (named and found.is_usable):
        return headers.with_captions(found)
    log = replace(grid, lines=grid.unquoted or grid.lines)
    if kind is Kind.PUNCHES and (usual := text.zkteco_places(log)):
        kept = {n: at for n, at in usual.items() if at not in by_number.values()}
        kept = {n: at for n, at in kept.items() if str(at + 1) not in options.ignored}
        return found.numbered(log, kept | by_number)
    return found.numbered(grid, by_number) if by_number else found


def _choose(found: list[Header], upload: Upload, kind: Kind) -> Header:
    """Among a workbook's sheets, or a text's separators."""
    usable = [header for header in found if header.is_usable]
    best = max(usable or found, key=lambda header: (len(header.places), len(header.cells)))
    names = [h.grid.sheet for h in usable if h.grid.sheet and len(h.places) >= len(best.places) - 1]
    if len(names) > 1:
        cause = f"{upload.name} has {kind} on the sheets {', '.join(names)}. Load each alone."
        raise Refusal(cause, Use("sheet", names[0], "for the first"))
    if not best.cells and best.grid.header is None:
        raise Refusal(f"{upload.name} is empty, or a quote in its first line is not closed.")
    return best


def _describe(header: Header, receipt: Receipt) -> None:
    receipt.header = list(header.written)
    receipt.sample = [row for line, row in header.grid.top if line > header.line][:_SAMPLE_ROWS]
    receipt.columns = {name: header.cells[place] for name, place in header.places.items()}
    free = headers.free_cells(header.cells, header.places, ()).keys() - header.joined
    receipt.unread = [header.cells[place] for place in sorted(free) if header.cells[place]]
    receipt.notes += header.grid.notes


def _assumed(header: Header) -> Iterator[Problem]:
    shown = "column {}".format if header.is_numbered else repr
    renamed = [
        f"{shown(header.cells[place])} as {column}"
        for column, place in header.places.items()
        if folded(header.cells[place]) != folded(column)
    ]
    if renamed:
        yield Problem(f"Read {', '.join(renamed)}.")
    if not header.is_numbered and (unread := list(map(repr, header.unread.values()))):
        cure = Use("map", "COLUMN=HEADER", "to use one")
        yield Problem(f"Not read: {', '.join(unread[:50])}.", None, [cure])
