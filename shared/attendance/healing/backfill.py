"""Large work as recorded chunks, which a queue or the command line runs."""

import uuid
from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.attendance.healing import alerts, planning, site_settings
from shared.attendance.healing.chunk import Scope, Tally, heal
from shared.attendance.healing.digests import digest
from shared.clock import DAY, HOUR, Instant, utc_date, utc_midnight
from shared.db import bulk
from shared.db.tables import backfills, chunks, metadata, punches
from shared.settings import Settings
from shared.spans import Span
from shared.telemetry import incidents
from shared.vocabulary import ChunkState

unfinished = chunks.c.state != ChunkState.DONE
# A resumed run passes over its finished chunks, which is safe only while they are fresh.
_RESUMABLE = 6 * HOUR
_LOADED_IN_BULK = ("leaves", "decisions", "assignments", "rosters", "holidays")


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
    inputs_changed: bool = False  # so its finished chunks are done again


class Request(NamedTuple):
    """Digests, by which an interrupted backfill is found again."""

    request: str = ""
    inputs: str = ""


def start(app: App, span: Span, only: Collection[str] | None, *, resume: bool = False) -> Backfill:
    scope = Scope(span, rebuild=True)
    app.database.read(planning.check_exist, only)
    # Counted outside the write, for which swipes would wait.
    inputs = app.database.read(_sizes_of_inputs, app.now) if resume else None

    def begin(db: Connection) -> Backfill:
        planned = planning.plan(db, scope, only, app)
        everyone = [who for ids in planned for who in ids]
        request = Request(digest(everyone, *span, app.settings.attendance_rules), digest(inputs))
        interrupted = _resume(db, request, app.now) if resume else None
        return interrupted or record(db, planned, scope, app.now, request)

    return app.database.write(begin)


def record(
    db: Connection,
    planned: list[list[str]],
    scope: Scope,
    now: Instant,
    request: Request | None = None,
) -> Backfill:
    id_ = uuid.uuid4().hex
    db.execute(
        backfills.insert().values(
            id=id_,
            **(request or Request())._asdict(),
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
    on_the_queue = unfinished & (chunks.c.attempts > 0)
    db.execute(
        backfills.delete().where(
            backfills.c.created_at < now - settings.retention_days * DAY,
            ~sa.exists().where(chunks.c.backfill == backfills.c.id, on_the_queue),
        )
    )


def run_chunk(db: Connection, chunk: Chunk, app: App) -> Tally:
    query = sa.select(backfills, *chunks.c["employees", "state"]).join_from(backfills, chunks)
    row = db.execute(query.where(chunk.row)).one_or_none()
    if row is None:
        return Tally()
    site_settings.check(db, app)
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


def _resume(db: Connection, request: Request, now: Instant) -> Backfill | None:
    query = sa.select(*backfills.c["id", "inputs"]).where(
        backfills.c.request == request.request,
        backfills.c.created_at.between(now - _RESUMABLE, now),
        sa.exists().where(chunks.c.backfill == backfills.c.id, unfinished),
    )
    if (
        found := db.execute(query.order_by(backfills.c.created_at.desc()).limit(1)).first()
    ) is None:
        return None
    its = chunks.c.backfill == found.id
    if inputs_changed := found.inputs != request.inputs:
        db.execute(chunks.update().where(its, ~unfinished).values(state=ChunkState.WAITING))
        db.execute(backfills.update().where(backfills.c.id == found.id).values(request._asdict()))
    count = db.scalar(sa.select(sa.func.count()).where(its)) or 0
    return Backfill(found.id, count, resumed=True, inputs_changed=inputs_changed)


def _sizes_of_inputs(db: Connection, now: Instant) -> list[int | None]:
    """A load with the triggers off shows only here. Today's swipes must not count as one."""
    count = sa.select(sa.func.count())
    earlier_punches = count.where(punches.c.time < utc_midnight(utc_date(now)))
    others = (count.select_from(metadata.tables[name]) for name in _LOADED_IN_BULK)
    return [db.scalar(query) for query in (earlier_punches, *others)]
