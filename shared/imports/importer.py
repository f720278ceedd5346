"""An import: every file is read first, and then all are stored in one transaction.

So a slow file holds no lock while it is read, and a refusal leaves nothing half-done.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from copy import deepcopy
from dataclasses import replace

from sqlalchemy import Connection

from shared.app import App
from shared.core.clock import iso_date
from shared.core.errors import BadField, BadValue, Omit, Problem, Refusal
from shared.core.vocabulary import Via
from shared.history import entries, wording
from shared.history.entries import MOST_EXAMPLES, Actor
from shared.history.own_changes import set_aside
from shared.imports import kinds, reader, values
from shared.imports.kind import File
from shared.imports.kinds import Kind
from shared.imports.mappings import Mappings
from shared.imports.options import Options, Upload
from shared.imports.receipt import NotLoaded, Receipt
from shared.imports.table import Table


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
        with reader.opened(app, upload, shape, options, known) as table:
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
    return reader.opened(app, upload, kinds.of(kind), options, known)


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
