"""An import: every file in one transaction, so that a refusal leaves nothing half-done."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import replace

from sqlalchemy import Connection

from shared.app import App
from shared.clock import utc_date
from shared.db import locks
from shared.db.locks import Lock
from shared.errors import BadField
from shared.history import checks, entries
from shared.history.entries import Actor
from shared.imports import kinds, punches, reader, values
from shared.imports.kind import Write
from shared.imports.loaders import employees, follow_ups, timekeeping
from shared.imports.receipt import Receipt
from shared.imports.request import Kind, Options, Upload
from shared.imports.table import Record, Table
from shared.vocabulary import Via

_LOADERS: dict[Kind, Callable[[Connection, Table, App], None]] = {
    Kind.LOCATIONS: timekeeping.locations,
    Kind.SHIFTS: timekeeping.shifts,
    Kind.EMPLOYEES: employees.load,
    Kind.HOLIDAYS: timekeeping.holidays,
    Kind.LEAVES: timekeeping.leaves,
    Kind.PUNCHES: punches.load,
    Kind.DECISIONS: timekeeping.decisions,
    Kind.APPLICATIONS: follow_ups.applications,
    Kind.INTERVIEWS: follow_ups.interviews,
    Kind.CADENCES: follow_ups.cadences,
    Kind.TASKS: follow_ups.tasks,
}


def run(app: App, kind: Kind, uploads: Sequence[Upload], options: Options) -> list[Receipt]:
    return load(app, Actor("api", Via.ROUTE), kind, uploads, options)


def load(
    app: App, actor: Actor, kind: Kind, uploads: Sequence[Upload], options: Options
) -> list[Receipt]:
    if actor.via is Via.PAGE:
        options = replace(options, defaults={"by": actor.by, **options.defaults})
    _check_options(kind, options)
    shape = kinds.of(kind)
    write = shape.remove if options.remove else shape.save
    if write is None:
        return _load_unrecorded(app, kind, uploads, options)
    files = []
    for upload in uploads:
        with ExitStack() as stack:
            table = reader.open_table(upload, kind, options, utc_date(app.now), stack)
            files.append((table, shape.read(table)))

    def store(db: Connection) -> list[Receipt]:
        entries.take_turn(db)
        receipts = [_store(db, app, actor, kind, write, *file) for file in files]
        if options.dry_run:
            db.rollback()
        return receipts

    return app.database.write(store)


def _store(
    db: Connection,
    app: App,
    actor: Actor,
    kind: Kind,
    write: Write,
    table: Table,
    records: list[Record],
) -> Receipt:
    receipt, rows = deepcopy(table.receipt), [dict(record.values) for record in records]
    try:
        done = entries.record_in(db, app, actor, kind, lambda e: write(e, rows), file=receipt.file)
    except checks.BadRows as error:
        for place, column, cause in error.problems:
            receipt.reject(records[place].line, table.header.name_of(column), cause)
    receipt.stop_if_rejected()
    for name in ("added", "changed", "removed", "unchanged", "skipped", "notes", "examples"):
        setattr(receipt, name, getattr(receipt, name) + getattr(done.tally, name))
    receipt.entry = None if table.options.dry_run else done.id
    return receipt


def _load_unrecorded(
    app: App, kind: Kind, uploads: Sequence[Upload], options: Options
) -> list[Receipt]:
    if options.remove:
        raise BadField("remove", f"{kind} cannot be removed.")

    def load(db: Connection) -> list[Receipt]:
        # Swipes need no turn, and must not wait behind a large file.
        if kind is not Kind.PUNCHES or options.add_employees:
            locks.take(db, Lock.IMPORTS)
        receipts = []
        for upload in uploads:
            with ExitStack() as stack:
                table = reader.open_table(upload, kind, options, utc_date(app.now), stack)
                _LOADERS[kind](db, table, app)
            receipts.append(table.receipt)
        if options.dry_run:
            db.rollback()
        return receipts

    return app.database.write(load)


def _check_options(kind: Kind, options: Options) -> None:
    readers = {column.name: column.read for column in kinds.of(kind).columns if column.read}
    if kind is Kind.PUNCHES:
        readers = {"location": values.identifier, "timezone": values.zone}
    elif options.add_employees:
        raise BadField("add-employees", "it applies only to punches.")
    for name, value in options.defaults.items():
        if name == "by" and name not in readers:
            continue  # It is for the history alone.
        if name not in readers:
            raise BadField(name, f"{kind} have no such column. Leave the option out.")
        try:
            readers[name](value)
        except ValueError as error:
            raise BadField(name, f"{error}.") from None
