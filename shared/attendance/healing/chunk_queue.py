"""A backfill's chunks on the Storage queue: only a few at once, and each puts on the next."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.attendance.healing import backfill
from shared.attendance.healing.backfill import Chunk, unfinished
from shared.clock import MINUTE, Instant, iso
from shared.db import locks
from shared.db.locks import Lock
from shared.db.tables import backfills, chunks
from shared.errors import NotFound
from shared.telemetry import incidents
from shared.vocabulary import ChunkState

Queue = Callable[[list[str]], None]


def on_message(app: App, message: bytes, queue: Queue) -> None:
    chunk = msgspec.json.decode(message, type=Chunk)
    app.database.write(backfill.run_chunk, chunk, app)
    app.database.write(backfill.conclude, chunk.backfill, app)
    dispatch(app, queue)


def on_poison(app: App, message: bytes, queue: Queue) -> None:
    """The host has given up on a chunk. The others go on, and `sweep` tries it again later."""
    try:
        chunk = msgspec.json.decode(message, type=Chunk)
    except msgspec.DecodeError:
        summary = "The backfill queue held a message that is not Daykeeper's. Find its sender."
        app.database.write(incidents.report, "backfill/foreign-message", summary, app.now)
        return

    def mark(db: Connection) -> None:
        poisoned = {"state": ChunkState.POISONED, "queued_at": app.now}
        if db.execute(chunks.update().where(chunk.row, unfinished).values(poisoned)).rowcount:
            _report(db, chunk, "failed on every try", app.now)

    app.database.write(mark)
    dispatch(app, queue)


def sweep(app: App, queue: Queue) -> int:
    """Pick up chunks that were poisoned or lost, or recorded but never queued."""
    waiting = sa.select(chunks.c.number).where(unfinished).limit(1)
    if app.database.read(lambda db: db.scalar(waiting)) is None:
        return 0

    def release(db: Connection) -> None:
        stalled = unfinished & _is_overdue(app)
        lost = sa.select(*chunks.c["backfill", "number"]).where(
            stalled, chunks.c.state == ChunkState.QUEUED
        )
        for row in db.execute(lost).all():
            _report(db, Chunk(*row), "was queued and never finished", app.now)
        db.execute(chunks.update().where(stalled).values(state=ChunkState.WAITING, queued_at=None))

    app.database.write(release)
    return dispatch(app, queue)


def dispatch(app: App, queue: Queue) -> int:
    def claim(db: Connection) -> list[Chunk]:
        locks.take(db, Lock.PLANNING)
        busy = db.scalar(sa.select(sa.func.count()).where(chunks.c.state == ChunkState.QUEUED))
        room = app.settings.backfill_concurrency - (busy or 0)
        if room <= 0:
            return []
        waiting = chunks.c.state == ChunkState.WAITING
        next_up = (
            sa.select(*chunks.c["backfill", "number"])
            .where(waiting)
            .order_by(chunks.c.attempts, chunks.c.number)
            .limit(room)
        )
        claimed = [Chunk(*row) for row in db.execute(next_up).all()]
        if claimed:
            db.execute(
                chunks.update()
                .where(waiting, sa.or_(*(chunk.row for chunk in claimed)))
                .values(state=ChunkState.QUEUED, queued_at=app.now, attempts=chunks.c.attempts + 1)
            )
        return claimed

    if claimed := app.database.write(claim):
        queue([msgspec.json.encode(chunk).decode() for chunk in claimed])
    return len(claimed)


def status(db: Connection, id_: str, app: App) -> dict[str, Any]:
    asked = db.execute(backfills.select().where(backfills.c.id == id_)).one_or_none()
    if asked is None:
        raise NotFound(f"There is no backfill {id_}. Use the status URL that started it.")
    overdue = sa.case((_is_overdue(app), 1), else_=0).label("overdue")
    query = sa.select(*chunks.c["state", "written", "skipped"], overdue)
    rows = db.execute(query.where(chunks.c.backfill == id_)).all()
    states = Counter(
        "lost" if row.overdue and row.state is ChunkState.QUEUED else row.state for row in rows
    )
    running = "stalled" if states["lost"] or states[ChunkState.POISONED] else "running"
    return {
        "id": id_,
        "state": "done" if states[ChunkState.DONE] == len(rows) else running,
        "from": asked.first_day,
        "to": asked.last_day,
        "created_at": iso(asked.created_at),
        "chunks": {"total": len(rows)} | {str(s): states[s] for s in (*ChunkState, "lost")},
        "rows_written": sum(row.written for row in rows),
        "employees_skipped": sum(row.skipped for row in rows),
    }


def _is_overdue(app: App) -> ColumnElement[bool]:
    return chunks.c.queued_at < app.now - app.settings.chunk_lost_minutes * MINUTE


def _report(db: Connection, chunk: Chunk, what: str, now: Instant) -> None:
    summary = (
        f"Chunk {chunk.number} of backfill {chunk.backfill} {what}. It will be queued again; "
        "if this count grows, read the queue function's log."
    )
    incidents.report(db, f"backfill/{chunk.backfill}", summary, now)
