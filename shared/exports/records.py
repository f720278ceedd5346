"""The history, tasks and terminals."""

from shared.app import App
from shared.core.clock import iso
from shared.db import tables
from shared.db.rows import Filter
from shared.db.tables import entries
from shared.exports.export import CsvRows, as_cell, as_text, employee_ids
from shared.follow_ups import tasks
from shared.history import listing
from shared.schedules import calendars
from shared.terminals import terminals

ROWS_AT_ONCE = 40_000
_HISTORY_COLUMNS = "id, time, by, via, kind, file, added, changed, removed, undone, undoes"


def export_history(app: App, only: Filter) -> CsvRows:
    people = employee_ids(app, only) if only.employees else ()
    yield _HISTORY_COLUMNS.split(", ")
    last = 0
    while found := app.database.read(
        listing.oldest, ROWS_AT_ONCE, entries.c.id > last, employees=people
    ):
        for each in found:
            what = each.id, iso(each.time), as_text(each.by), each.via, each.kind
            counts = each.added, each.changed, each.removed
            yield (*what, as_text(each.file), *counts, as_cell(each.undone), each.undoes)
        last = found[-1].id


_TASK_COLUMNS = "id, owner, application, cadence, step, due, state, title, note, overtaken"


def export_tasks(app: App, only: Filter) -> CsvRows:
    task = tables.tasks.c
    where, last = only.where(owner=task.owner, date=task.due), 0
    yield _TASK_COLUMNS.split(", ")
    while found := app.database.read(tasks.load, *where, task.id > last, most=ROWS_AT_ONCE // 4):
        for each in found:
            step = each.cadence, each.step, each.due, each.state
            rest = map(as_cell, (each.title, each.note, bool(each.overtaken)))
            yield each.id, *map(as_text, each.application.key), *step, *rest
        last = found[-1].id


def export_terminals(app: App, only: Filter) -> CsvRows:
    """With those that have called and are not approved."""
    zones = app.database.read(calendars.zones)
    yield terminals.Terminal._fields[:9]
    for each in app.database.read(terminals.every, app):
        times = (iso(time, zones[each.location]) for time in (each.last_contact, each.last_punch))
        yield (*map(as_text, each[:5]), *times, each.clock_error_seconds, each.held)
