"""The nightly job, and healing on demand for those who are about to read the table."""

from collections.abc import Collection

from sqlalchemy import Connection

from shared.app import App
from shared.attendance import backfill, chunk_queue, healing, planning, review
from shared.attendance.chunk_queue import Queue
from shared.attendance.healing import Scope, Tally
from shared.attendance.spans import ALWAYS, Span


def run(app: App, queue: Queue | None) -> dict[str, int]:
    chunks = app.db.write(planning.plan, Scope(), None, app.settings, app.now)
    if queue and len(chunks) > app.settings.inline_chunks:
        app.db.write(backfill.record, chunks, Scope(), app.settings, app.now)
        chunk_queue.dispatch(app, queue)
        return {"chunks_queued": len(chunks)}
    tally = _heal(app, chunks, Scope())
    app.db.write(review.bad_data, app.now)
    app.db.write(review.silent_feeds, app.settings, app.now)
    return tally._asdict()


def heal_now(app: App, span: Span = ALWAYS, only: Collection[str] | None = None) -> Tally:
    chunks = app.db.write(planning.plan, Scope(span), only, app.settings, app.now)
    tally = _heal(app, chunks, Scope(span))
    if tally.skipped:
        app.db.write(review.bad_data, app.now)
    return tally


def _heal(app: App, chunks: list[list[str]], scope: Scope) -> Tally:
    rules = app.settings.attendance_rules

    def heal(db: Connection, ids: list[str]) -> Tally:
        return healing.heal(db, ids, scope, rules, app.now)

    return Tally.total(app.db.write_each(heal, chunks))
