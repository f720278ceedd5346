"""Follow-up tasks."""

from shared.app import App
from shared.db import tables
from shared.db.filters import Filter
from shared.exports.export import ROWS_AT_ONCE, Export, Rows, as_text
from shared.follow_ups import tasks

_COLUMNS = "id, owner, application, cadence, step, due, state, title, note, overtaken"


def _rows(app: App, only: Filter) -> Rows:
    task = tables.tasks.c
    where, last = only.where(owner=task.owner, date=task.due), 0
    yield _COLUMNS.split(", ")
    while found := app.database.read(tasks.load, *where, task.id > last, most=ROWS_AT_ONCE // 4):
        for each in found:
            step = each.cadence, each.step, each.due, each.state
            words = as_text(each.title), as_text(each.note)
            overtaken = "true" if each.overtaken else "false"
            yield each.id, *map(as_text, each.application.key), *step, *words, overtaken
        last = found[-1].id


EXPORT = Export(_rows, "dates, owner")
