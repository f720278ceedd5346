"""An import: every file in one transaction, so that a refusal leaves nothing half-done."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from sqlalchemy import Connection

from shared.app import App
from shared.clock import utc_date
from shared.db import locks
from shared.db.locks import Lock
from shared.errors import BadField
from shared.imports import punches, reader, values
from shared.imports.columns import COLUMNS
from shared.imports.loaders import employees, follow_ups, timekeeping
from shared.imports.receipt import Receipt
from shared.imports.request import Kind, Options, Upload
from shared.imports.table import Table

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
    _check_options(kind, options)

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
    readers = {column.name: column.read for column in COLUMNS[kind] if column.read}
    if kind is Kind.PUNCHES:
        readers = {"location": values.identifier, "timezone": values.zone}
    elif options.add_employees:
        raise BadField("add-employees", "it applies only to punches.")
    for name, value in options.defaults.items():
        if name not in readers:
            raise BadField(name, f"{kind} have no such column. Leave the option out.")
        try:
            readers[name](value)
        except ValueError as error:
            raise BadField(name, f"{error}.") from None
