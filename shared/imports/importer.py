"""An import: every file is read first, and then all are stored in one transaction.

So a slow file holds no lock while it is read, and a refusal leaves nothing half-done.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, date
from functools import partial

from sqlalchemy import Connection

from shared.app import App
from shared.attendance.review import silences
from shared.core.clock import iso_date, utc_date
from shared.core.errors import BadField, BadRows, BadValue, Code, Omit, Problem, Refusal, Use
from shared.core.vocabulary import Via
from shared.history import entries, wording
from shared.history.entries import Actor, Entry
from shared.history.guards import Harm
from shared.imports import kinds, mappings, reader, values
from shared.imports.kind import FileKind
from shared.imports.kinds import Kind
from shared.imports.mappings import Choices, Mappings
from shared.imports.options import Options, Upload
from shared.imports.punches.loading import PunchFile, read_badges
from shared.imports.punches.log import Log
from shared.imports.receipt import MOST_EXAMPLES, NotLoaded, Receipt
from shared.imports.table import Record, Table
from shared.schedules import calendars


def load(
    app: App, actor: Actor, kind: Kind, uploads: Sequence[Upload], options: Options
) -> list[Receipt]:
    """Each file that changes anything becomes one entry of the history."""
    if actor.via is Via.PAGE:  # Its preview shows the work that would go unpaid.
        options = replace(options, unpaid=True, defaults={"by": actor.by, **options.defaults})
    _check_options(kind, options)
    app.database.check_may_write()
    is_shared = not options.own_rows_only
    known = Mappings(kind, app.database.read(mappings.standing, kind) if is_shared else ())
    shape = kinds.of(kind)
    shape = app.database.read(shape.at_site) if shape.at_site else shape
    files: list[_File] = []
    for upload in uploads:
        with _opened(app, upload, kind, shape, options, known) as table:
            files.append(PunchFile(app, table) if kind is Kind.PUNCHES else _RowFile(kind, table))

    def store(db: Connection) -> list[Receipt]:
        if any(file.needs_turn for file in files):
            entries.take_turn(db)
        receipts = [_store(db, app, actor, kind, file) for file in files]
        for file, receipt in zip(files, receipts, strict=True) if is_shared else ():
            _remember(db, known, file.table, receipt)
        if options.dry_run:
            db.rollback()
        return receipts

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


def read_log(app: App, upload: Upload, location: str) -> tuple[Log, Receipt]:
    """A location's punches by their badges as written, with the remembered options. No writes."""
    kind, options = Kind.PUNCHES, Options(defaults={"location": location})
    known = Mappings(kind, app.database.read(mappings.standing, kind))
    with _opened(app, upload, kind, kinds.of(kind), options, known) as table:
        return read_badges(app, table), table.receipt


@contextmanager
def _opened(
    app: App, upload: Upload, kind: Kind, shape: FileKind, options: Options, known: Mappings
) -> Iterator[Table]:
    receipt, today = Receipt(file=upload.name), utc_date(app.now)
    with _refusals_on(receipt), ExitStack() as stack:
        yield reader.open_table(upload, kind, shape, options, known, receipt, today, stack)


@contextmanager
def _refusals_on(receipt: Receipt) -> Iterator[None]:
    """A plain one joins the file's other problems. Each of the others has its own answer."""
    try:
        yield
    except Refusal as error:
        if type(error) is not Refusal:
            raise
        receipt.faults += error.problems
        raise NotLoaded(receipt) from None


def _store(db: Connection, app: App, actor: Actor, kind: Kind, file: "_File") -> Receipt:
    receipt = deepcopy(file.table.receipt)  # The transaction may be tried again.
    write, is_swipe = partial(file.write, receipt=receipt), file.is_swipe(actor.via)
    with _refusals_on(receipt):
        done = entries.record_in(db, app, actor, kind, write, file=receipt.file, swipe=is_swipe)
    receipt.add(done.tally)
    receipt.warnings[:0] = [Problem(effect.text) for effect in done.tally.effects]
    if not file.table.options.dry_run:
        receipt.entry = done.id
    elif done.id:
        receipt.examples = done.tally.lines or wording.lines(db, done.id, MOST_EXAMPLES, file.zone)
    return receipt


class _RowFile:
    """Of any kind but punches. One bad row stops it all, once the others have been tried."""

    needs_turn = True
    zone = UTC  # in which to show its times

    def __init__(self, kind: Kind, table: Table) -> None:
        shape = kinds.of(kind)
        self.table, self._kind = table, kind
        self._write = shape.remove if table.options.remove else shape.save
        self._records = shape.read(table)

    def is_swipe(self, via: Via) -> bool:
        return False

    def write(self, entry: Entry, receipt: Receipt) -> None:
        records = self._records
        try:
            problems = self._try(entry, records)
            if name := self._foreign_column(problems):
                heading = self.table.header.name_of(name)
                receipt.warnings.append(Problem(f"{heading!r} is left out: it names nobody here."))
                problems = self._try(entry, records, without=name)
            if problems and all(each.column == "employee" for each in problems):
                # People are checked first, and would hide what the other rows need.
                self._reject(problems, records, receipt)
                bad = {each.place for each in problems}
                records = [each for place, each in enumerate(records) if place not in bad]
                problems = self._try(entry, records)
        except Refusal:
            if not (receipt.rejected or receipt.faults):  # Else those may be its cause.
                raise
            problems = []
        self._reject(problems, records, receipt)
        if not (self.table.options.unpaid or self.table.options.remove):
            cures = "correct the leaving date", Use("unpaid", when="if it is right")
            cut = (each for each in entry.tally.effects if each.code == Harm.WORK_CUT)
            receipt.faults += [Problem(each.text, None, cures) for each in cut]
        if receipt.rejected or receipt.faults:
            if not records or any(each.code is Code.MISSING for each in problems):
                receipt.faults += self.table.missing_columns()
            raise NotLoaded(receipt)
        if self._kind is Kind.EMPLOYEES and entry.tally.added:
            receipt.warnings += _of_early_joiners(entry, records)

    def _try(self, entry: Entry, records: list[Record], without: str = "") -> Sequence[Problem]:
        rows = [dict(record.values) for record in records]
        for row in rows if without else ():
            row.pop(without, None)
        try:
            self._write(entry, rows)
        except BadRows as error:
            return error.problems
        return []

    def _reject(self, problems: Sequence[Problem], records: list[Record], on: Receipt) -> None:
        for problem in problems:
            self.table.reject(records[problem.place].line, problem, on)

    def _foreign_column(self, problems: Sequence[Problem]) -> str | None:
        """An HR system's `ManagerID` may be from a list of its own, and then means nothing here."""
        table = self.table
        for name in (each.name for each in table.columns if problems and each.may_be_foreign):
            unknown = sum((each.column, each.code) == (name, Code.UNKNOWN) for each in problems)
            is_chosen = name in (table.header.name_of(name), *table.options.headers)
            if (
                0 < unknown >= sum(bool(row.get(name)) for _, row in self._records)
                and not is_chosen
            ):
                return name
        return None


_File = PunchFile | _RowFile


def _of_early_joiners(entry: Entry, records: Sequence[Record]) -> list[Problem]:
    """A master with joining dates of years ago makes years of absences."""
    spelt = {name.casefold(): name for name in calendars.zones(entry.db)}
    earliest: dict[str, date] = {}
    for _, row in records:
        if row.get("joined") and (name := spelt.get(row.get("location", "").casefold())):
            day = max(row["joined"], entry.app.settings.epoch)
            earliest[name] = min(day, earliest.get(name, day))
    return silences.warnings(entry.db, entry.app, sorted(earliest.items()))


def _remember(db: Connection, known: Mappings, table: Table, receipt: Receipt) -> None:
    options = table.options
    order = options.date_order or table.dates.usual_order
    if options.usual_order and not order:
        receipt.remembered.remove(Use("date_order", options.usual_order))
        receipt.notes.append(f"Its dates are not in {options.usual_order} order, as before.")
    if options.remove or receipt.rejected >= max(1, receipt.read / 2):
        return
    choices = Choices(dict(options.headers), list(options.ignored), dict(options.words), order)
    if known.keep(db, table.header, choices, receipt.entry) and not options.dry_run:
        receipt.taught = choices.as_options()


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
