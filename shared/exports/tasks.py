"""Follow-up tasks."""

import sqlalchemy as sa

from shared.app import App
from shared.db.filters import Filter
from shared.db.tables import applications, tasks
from shared.exports.export import ROWS_AT_ONCE, Export, Rows, all_rows, as_text

_TASKS = ("id", "owner", "application", "cadence", "step", "due", "state", "title", "note")


def _tasks(app: App, only: Filter) -> Rows:
    query = (
        sa.select(*(applications.c.owner if name == "owner" else tasks.c[name] for name in _TASKS))
        .join_from(tasks, applications)
        .where(tasks.c.due.between(*only.span))
        .order_by(tasks.c.id)
        .limit(ROWS_AT_ONCE // 4)
    )
    if only.owner is not None:
        query = query.where(applications.c.owner == only.owner.strip().lower())
    yield _TASKS
    last = 0
    while rows := app.database.read(all_rows, query.where(tasks.c.id > last)):
        yield from ([as_text(v) if isinstance(v, str) else v for v in row] for row in rows)
        last = rows[-1].id


EXPORT = Export(_tasks, "dates, owner")
