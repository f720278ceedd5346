"""An import: every file is read first, and then all are stored in one transaction.

So a slow file holds no lock while it is read, and a refusal leaves nothing half-done.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from copy import deepcopy
from dataclasses import replace
from datetime import date
from functools import partial

from sqlalchemy import Connection

from shared.app import App
from shared.core.clock import iso_date, utc_date
from shared.core.errors import BadField, BadValue, Omit, Problem, Refusal, Use
from shared.core.vocabulary import Via
from shared.history import entries, wording
from shared.history.entries import MOST_EXAMPLES, Actor
from shared.history.own_changes import set_aside
from shared.imports import cells, headers, kinds, values
from shared.imports.formats import Grid, text
from shared.imports.headers import Header
from shared.imports.kind import File, FileKind
from shared.imports.kinds import Kind
from shared.imports.mappings import Mappings
from shared.imports.options import Options, Upload
from shared.imports.receipt import NotLoaded, Receipt
from shared.imports.table import Table, doubtful_columns
from shared.imports.values import folded
from shared.schedules import calendars

_SAMPLE_ROWS = 3
_XLSX, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def load(
    app: App, actor: Actor, kind: Kind, uploads: Sequence[Upload], options: Options
) -> list[Receipt]:
    """Each file that changes anything becomes one entry of the history."""
    if actor.via is Via.PAGE:
        options = replace(options, defaults={"by": actor.by, **options.defaults})
    _check_options(kind, options)
    app.database.check_may_write()
    known, shape = app.database.read(Mappings, kind, options), kinds.of(kind)
    shape = app.database.read(shape.at_site) if shape.at_site else shape
    files = []
    for upload in uploads:
        with _opened(app, upload, shape, options, known) as table:
            files.append((shape.file(app, shape, table), table.receipt))

    def store(db: Connection) -> list[Receipt]:
        if any(file.needs_turn for file, _ in files):
            entries.take_turn(db)
        for file, as_read in files:
            file.table.receipt = deepcopy(as_read)  # The transaction may be tried again.
            _store(db, app, actor, kind, file)
            known.keep(db, file.table)
        if options.dry_run:
            db.rollback()
        return [file.table.receipt for file, _ in files]

    return app.database.write(store)


def preview(app: App, actor: Actor, kind: Kind, upload: Upload, options: Options) -> Receipt:
    """A dry run that is never refused: the receipt says so, and has all that was made out."""
    try:
        return load(app, actor, kind, [upload], replace(options, dry_run=True))[0]
    except NotLoaded as error:
        return error.receipt
    except Refusal as error:
        faults = list(error.problems)
        if isinstance(error, BadField):  # Its cause is a clause, which follows the field's name.
            faults = [p._replace(cause=p.cause[:1].upper() + p.cause[1:]) for p in faults]
        return Receipt(file=upload.name, is_refused=True, faults=faults)


def opened(app: App, kind: Kind, upload: Upload, options: Options) -> AbstractContextManager[Table]:
    """For a caller that reads the rows itself. The options that are remembered apply."""
    known = app.database.read(Mappings, kind, options)
    return _opened(app, upload, kinds.of(kind), options, known)


def _store(db: Connection, app: App, actor: Actor, kind: Kind, file: File) -> None:
    receipt, is_swipe = file.table.receipt, file.is_one_punch and actor.via is Via.ROUTE
    with receipt.gathering():
        done = entries.record_in(
            db, app, actor, kind, file.write, file=receipt.file, swipe=is_swipe, set_aside=set_aside
        )
    receipt.add(done.tally)
    receipt.warnings[:0] = [Problem(effect.text) for effect in done.tally.effects]
    if not file.table.options.dry_run:
        receipt.entry = done.id
    elif done.id:
        receipt.examples = done.tally.lines or wording.lines(db, done.id, MOST_EXAMPLES, file.zone)


def _check_options(kind: Kind, options: Options) -> None:
    readers = {column.name: column.read or iso_date for column in kinds.of(kind).columns}
    if kind is Kind.PUNCHES:
        readers = {name: readers[name] for name in ("employee", "date", "source")}
        readers |= {"location": values.identifier, "timezone": values.zone}
    if options.add_employees and (kind is not Kind.PUNCHES or options.remove):
        raise BadField("add_employees", "people are added only along with their punches.")
    if options.month and kind is not Kind.ROSTERS:
        raise BadField("month", "it applies only to rosters.", Omit("month"))
    if options.keep and kind is not Kind.HOLIDAYS:
        raise BadField("keep", "it applies only to holidays.", Omit("keep"))
    for name, value in options.defaults.items():
        if name == "by" and name not in readers:
            continue  # It is for the history alone.
        if name not in readers:
            raise BadField(name, f"{kind} have no column {name} to fill. Leave it out.")
        try:
            readers[name](value)
        except ValueError as error:
            raise BadValue.of(name, error).refusal() from None


@contextmanager
def _opened(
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
