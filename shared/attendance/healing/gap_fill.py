"""The nightly job, and healing on demand for those who are about to read the table."""

from collections.abc import Collection

from shared.app import App
from shared.attendance.healing import alerts, backfill, chunk_queue, planning
from shared.attendance.healing.chunk import Scope, Tally, heal
from shared.attendance.healing.chunk_queue import Queue
from shared.spans import ALWAYS, Span


def run(app: App, queue: Queue | None) -> dict[str, int]:
    chunks = app.database.write(planning.plan, Scope(), None, app.settings, app.now)
    if queue and len(chunks) > app.settings.inline_chunks:
        app.database.write(backfill.record, chunks, Scope(), app.settings, app.now)
        chunk_queue.dispatch(app, queue)
        return {"chunks_queued": len(chunks)}
    tally = _heal(app, chunks, Scope())
    app.database.write(alerts.bad_data, app.now)
    app.database.write(alerts.silent_feeds, app.settings, app.now)
    return tally._asdict()


def heal_now(app: App, span: Span = ALWAYS, only: Collection[str] | None = None) -> Tally:
    chunks = app.database.write(planning.plan, Scope(span), only, app.settings, app.now)
    tally = _heal(app, chunks, Scope(span))
    if tally.skipped:
        app.database.write(alerts.bad_data, app.now)
    return tally


def _heal(app: App, chunks: list[list[str]], scope: Scope) -> Tally:
    rules = app.settings.attendance_rules

    return Tally.total(
        app.database.write_each(lambda db, ids: heal(db, ids, scope, rules, app.now), chunks)
    )
