"""Large work as recorded chunks, which a queue or the command line runs."""

import uuid
from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.attendance.healing import alerts, planning
from shared.attendance.healing.chunk import Scope, Tally, digest, heal
from shared.clock import DAY, Instant
from shared.db import bulk
from shared.db.tables import backfills, chunks
from shared.settings import Settings
from shared.spans import Span
from shared.telemetry import incidents
from shared.vocabulary import ChunkState

unfinished = chunks.c.state != ChunkState.DONE


class Chunk(msgspec.Struct, frozen=True):
    """Also the queue's message."""

    backfill: str
    number: int

    @property
    def row(self) -> ColumnElement[bool]:
        return (chunks.c.backfill == self.backfill) & (chunks.c.number == self.number)


class Backfill(NamedTuple):
    id: str
    chunks: int
    resumed: bool = False


def start(app: App, span: Span, only: Collection[str] | None, *, resume: bool = False) -> Backfill:
    scope = Scope(span, rebuild=True)

    def begin(db: Connection) -> Backfill:
        planned = planning.plan(db, scope, only, app.settings, app.now)
        interrupted = sa.select(backfills.c.id).where(
            backfills.c.request == _request(planned, scope, app.settings),
            sa.exists().where(chunks.c.backfill == backfills.c.id, unfinished),
        )
        if resume and (id_ := db.scalar(interrupted.limit(1))):
            count = db.scalar(sa.select(sa.func.count()).where(chunks.c.backfill == id_))
            return Backfill(id_, count or 0, resumed=True)
        return record(db, planned, scope, app.settings, app.now)

    return app.database.write(begin)


def record(
    db: Connection, planned: list[list[str]], scope: Scope, settings: Settings, now: Instant
) -> Backfill:
    id_ = uuid.uuid4().hex
    db.execute(
        backfills.insert().values(
            id=id_,
            request=_request(planned, scope, settings),
            rebuild=scope.rebuild,
            first_day=None if scope.span.first == date.min else scope.span.first,
            last_day=None if scope.span.last == date.max else scope.span.last,
            created_at=now,
        )
    )
    rows = [
        (id_, number, msgspec.json.encode(ids).decode(), ChunkState.WAITING)
        for number, ids in enumerate(planned)
    ]
    bulk.insert(db, chunks, ["backfill", "number", "employees", "state"], rows)
    return Backfill(id_, len(planned))


def run_here(app: App, backfill: Backfill) -> Iterator[Tally]:
    each = [Chunk(backfill.id, number) for number in range(backfill.chunks)]
    yield from app.database.write_each(lambda db, chunk: run_chunk(db, chunk, app), each)
    app.database.write(conclude, backfill.id, app)


def forget_old(db: Connection, settings: Settings, now: Instant) -> None:
    db.execute(
        backfills.delete().where(
            backfills.c.created_at < now - settings.retention_days * DAY,
            ~sa.exists().where(chunks.c.backfill == backfills.c.id, unfinished),
        )
    )


def run_chunk(db: Connection, chunk: Chunk, app: App) -> Tally:
    query = sa.select(backfills, *chunks.c["employees", "state"]).join_from(backfills, chunks)
    row = db.execute(query.where(chunk.row)).one_or_none()
    if row is None:
        return Tally()
    # A finished chunk, met again, only catches up with what has changed since.
    rebuild = row.rebuild and row.state is not ChunkState.DONE
    scope = Scope(Span.between(row.first_day, row.last_day), rebuild)
    ids = msgspec.json.decode(row.employees)
    tally = heal(db, ids, scope, app.settings.attendance_rules, app.now)
    done = {"state": ChunkState.DONE, "written": tally.written, "skipped": tally.skipped}
    db.execute(chunks.update().where(chunk.row, unfinished).values(done))
    return tally


def conclude(db: Connection, id_: str, app: App) -> None:
    left = sa.select(sa.func.count()).where(chunks.c.backfill == id_, unfinished)
    if db.scalar(left):
        return
    incidents.recover(db, f"backfill/{id_}", app.now)
    alerts.bad_data(db, app.now)
    if db.scalar(sa.select(backfills.c.rebuild).where(backfills.c.id == id_)) is False:
        alerts.silent_feeds(db, app.settings, app.now)  # This was a night's work.


def _request(planned: list[list[str]], scope: Scope, settings: Settings) -> str:
    everyone = [who for ids in planned for who in ids]
    return digest(everyone, *scope.span, scope.rebuild, settings.attendance_rules)
