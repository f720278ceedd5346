"""The night's gap-fill, and large work as recorded chunks, which a queue or a command runs."""

import gc
import multiprocessing
import os
import threading
import uuid
from collections import Counter
from collections.abc import Collection, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App, Queue
from shared.attendance.healing import alerts, planning, site_settings
from shared.attendance.healing.chunk import Ahead, Healed, heal, watch, work_ahead
from shared.attendance.healing.planning import Healing
from shared.attendance.healing.site_settings import digest
from shared.core.clock import DAY, HOUR, MINUTE, Clock, Instant, iso, utc_date, utc_midnight
from shared.core.errors import BadField, NotFound
from shared.core.host import Host
from shared.core.phrases import some
from shared.core.settings import Settings
from shared.core.spans import ALWAYS, Span
from shared.core.vocabulary import ChunkState
from shared.db import bulk, locks, rows
from shared.db.json_tables import among
from shared.db.locks import Lock
from shared.db.tables import backfills, chunks, employees, metadata, punches
from shared.telemetry import incidents

unfinished = chunks.c.state != ChunkState.DONE
_is_queued = chunks.c.state == ChunkState.QUEUED
_KEYS = sa.select(*chunks.c["backfill", "number"])
# A resumed run passes over its finished chunks, which is safe only while they are fresh.
_RESUMABLE = 6 * HOUR
_LOADED_IN_BULK = ("punches", "leaves", "decisions", "assignments", "rosters", "holidays")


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


def start(app: App, span: Span, only: Collection[str] | None, *, resume: bool = False) -> Backfill:
    healing = Healing(span, rebuild=True)
    app.database.read(_check_exist, only)
    # Counted outside the write, for which swipes would wait.
    inputs = digest(app.database.read(_sizes_of_inputs, app.now) if resume else None)

    def begin(db: Connection) -> Backfill:
        planned = planning.plan(db, healing, only, app)
        everyone = [who for ids in planned for who in ids]
        request = digest(everyone, *span, app.settings.attendance_rules)
        interrupted = _resume(db, request, inputs, app.now) if resume else None
        return interrupted or _record(db, planned, healing, app.now, request, inputs)

    return app.database.write(begin)


def _check_exist(db: Connection, ids: Collection[str] | None) -> None:
    existing = sa.select(employees.c.id).where(among(employees.c.id, ids or ()))
    if ids and (unknown := sorted(set(ids) - set(db.scalars(existing)))):
        raise BadField("employees", f"there is no employee {some(unknown, 10)}.")


def _record(
    db: Connection,
    planned: list[list[str]],
    healing: Healing,
    now: Instant,
    request: str = "",
    inputs: str = "",
) -> Backfill:
    """The last two are digests, by which an interrupted backfill is found again."""
    id_ = uuid.uuid4().hex
    first, last = (None if day in ALWAYS else day for day in healing.span)
    about = {"request": request, "inputs": inputs, "first_day": first, "last_day": last}
    db.execute(backfills.insert().values(id=id_, rebuild=healing.rebuild, created_at=now, **about))
    new = [
        (id_, number, msgspec.json.encode(ids).decode(), ChunkState.WAITING)
        for number, ids in enumerate(planned)
    ]
    bulk.insert(db, chunks, ["backfill", "number", "employees", "state"], new)
    return Backfill(id_, len(planned))


def heal_each(app: App, planned: list[list[str]], healing: Healing) -> Healed:
    """At once, with no record."""
    return Healed.total(
        app.database.write_each(lambda db, ids: heal(db, ids, healing, app), planned)
    )


def gap_fill(app: App, queue: Queue | None) -> dict[str, int]:
    """The night's healing. It goes over the queue, as a backfill does, if there is much."""
    planned = app.database.write(planning.plan, Healing(), None, app)
    if queue and len(planned) > app.settings.inline_chunks:
        app.database.write(_record, planned, Healing(), app.now)
        dispatch(app, queue)
        return {"chunks_queued": len(planned)}
    healed = heal_each(app, planned, Healing())
    app.database.write(alerts.bad_data, app.now)
    app.database.write(alerts.silent_feeds, app.settings, app.now)
    return healed._asdict()


def hand_over(app: App, planned: list[list[str]]) -> None:
    """Healing that is too much for a request. Without a queue, the next tick's sweep finds it."""

    def begin(db: Connection) -> None:
        locks.take(db, Lock.PLANNING)
        is_healing = chunks.c.backfill == backfills.c.id, backfills.c.rebuild == sa.false()
        if not rows.exists(db, unfinished, *is_healing):
            _record(db, planned, Healing(), app.now)

    app.database.write(begin)
    if app.queue:
        dispatch(app, app.queue)


def forget_old(db: Connection, settings: Settings, now: Instant) -> None:
    on_the_queue = unfinished & (chunks.c.attempts > 0)
    db.execute(
        backfills.delete().where(
            backfills.c.created_at < now - settings.retention_days * DAY,
            ~sa.exists().where(chunks.c.backfill == backfills.c.id, on_the_queue),
        )
    )


def _work_of(db: Connection, chunk: Chunk) -> tuple[list[str], Healing]:
    query = sa.select(backfills, *chunks.c["employees", "state"]).join_from(backfills, chunks)
    row = db.execute(query.where(chunk.row)).one_or_none()
    if row is None:
        return [], Healing()
    # A finished chunk, met again, only heals what has changed since.
    rebuild = row.rebuild and row.state is not ChunkState.DONE
    healing = Healing(Span.between(row.first_day, row.last_day), rebuild)
    return msgspec.json.decode(row.employees), healing


def run_chunk(db: Connection, chunk: Chunk, app: App, ahead: Ahead | None = None) -> Healed:
    ids, healing = _work_of(db, chunk)
    if not ids:
        return Healed()
    site_settings.check(db, app)
    healed = heal(db, ids, healing, app, ahead)
    done = {"state": ChunkState.DONE, "written": healed.written, "skipped": healed.skipped}
    db.execute(chunks.update().where(chunk.row, unfinished).values(done))
    return healed


def conclude(db: Connection, id_: str, app: App) -> None:
    if rows.exists(db, chunks.c.backfill == id_, unfinished):
        return
    incidents.recover(db, f"backfill/{id_}", app.now)
    alerts.bad_data(db, app.now)
    if rows.exists(db, backfills.c.id == id_, backfills.c.rebuild == sa.false()):
        alerts.silent_feeds(db, app.settings, app.now)  # This was a night's work.


def _resume(db: Connection, request: str, inputs: str, now: Instant) -> Backfill | None:
    query = sa.select(*backfills.c["id", "inputs"]).where(
        backfills.c.request == request,
        backfills.c.created_at.between(now - _RESUMABLE, now),
        sa.exists().where(chunks.c.backfill == backfills.c.id, unfinished),
    )
    found = db.execute(query.order_by(backfills.c.created_at.desc()).limit(1)).first()
    if found is None:
        return None
    its = chunks.c.backfill == found.id
    if inputs_changed := found.inputs != inputs:
        db.execute(chunks.update().where(its, ~unfinished).values(state=ChunkState.WAITING))
        db.execute(backfills.update().where(backfills.c.id == found.id).values(inputs=inputs))
    return Backfill(found.id, rows.count(db, its), resumed=True, inputs_changed=inputs_changed)


def _sizes_of_inputs(db: Connection, now: Instant) -> list[int | None]:
    """A load with the triggers off shows only here. Today's swipes must not count as one."""
    count, midnight = sa.select(sa.func.count()), utc_midnight(utc_date(now))
    # By their people, so that today's are found by the key, and the rest need not be read.
    todays = punches.c.employee.in_(sa.select(employees.c.id)), punches.c.time >= midnight
    sizes = [count.select_from(metadata.tables[name]).scalar_subquery() for name in _LOADED_IN_BULK]
    earlier = sizes[0] - count.where(*todays).scalar_subquery()
    return list(db.execute(sa.select(earlier, *sizes[1:])).one())


def on_message(app: App, message: bytes, queue: Queue) -> None:
    chunk = msgspec.json.decode(message, type=Chunk)
    app.database.write(run_chunk, chunk, app)
    app.database.write(conclude, chunk.backfill, app)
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
    if not app.database.read(rows.exists, unfinished):
        return 0

    def release(db: Connection) -> None:
        stalled = unfinished & _is_overdue(app)
        for row in db.execute(_KEYS.where(stalled, _is_queued)).all():
            _report(db, Chunk(*row), "was queued and never finished", app.now)
        db.execute(chunks.update().where(stalled).values(state=ChunkState.WAITING, queued_at=None))

    app.database.write(release)
    return dispatch(app, queue)


def dispatch(app: App, queue: Queue) -> int:
    def claim(db: Connection) -> list[Chunk]:
        locks.take(db, Lock.PLANNING)
        room = app.settings.backfill_concurrency - rows.count(db, _is_queued)
        waiting = chunks.c.state == ChunkState.WAITING
        next_up = _KEYS.where(waiting).order_by(chunks.c.attempts, chunks.c.number).limit(room)
        claimed = [Chunk(*row) for row in db.execute(next_up).all()] if room > 0 else []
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
    every = db.execute(query.where(chunks.c.backfill == id_)).all()
    states = Counter(
        "lost" if row.overdue and row.state is ChunkState.QUEUED else row.state for row in every
    )
    running = "stalled" if states["lost"] or states[ChunkState.POISONED] else "running"
    return {
        "id": id_,
        "state": "done" if states[ChunkState.DONE] == len(every) else running,
        "from": asked.first_day,
        "to": asked.last_day,
        "created_at": iso(asked.created_at),
        "chunks": {"total": len(every)} | {str(s): states[s] for s in (*ChunkState, "lost")},
        "rows_written": sum(row.written for row in every),
        "employees_skipped": sum(row.skipped for row in every),
    }


def _is_overdue(app: App) -> ColumnElement[bool]:
    return chunks.c.queued_at < app.now - app.settings.chunk_lost_minutes * MINUTE


def _report(db: Connection, chunk: Chunk, what: str, now: Instant) -> None:
    summary = (
        f"Chunk {chunk.number} of backfill {chunk.backfill} {what}. It will be queued again; "
        "if this count grows, read the queue function's log."
    )
    incidents.report(db, f"backfill/{chunk.backfill}", summary, now)


# Fewer days than this are done before the processes have started.
WORTHWHILE_DAYS = 150_000


def run(app: App, backfill: Backfill) -> Iterator[Healed]:
    each = [Chunk(backfill.id, number) for number in range(backfill.chunks)]
    cores = min(os.cpu_count() or 1, app.settings.backfill_concurrency)
    if cores > 1 and backfill.chunks * app.settings.chunk_days >= WORTHWHILE_DAYS:
        yield from _in_processes(app, each, cores)
    else:
        yield from app.database.write_each(lambda db, chunk: run_chunk(db, chunk, app), each)
    app.database.write(conclude, backfill.id, app)


def _in_processes(app: App, each: list[Chunk], cores: int) -> Iterator[Healed]:
    def watch_all(db: Connection) -> None:
        work = (_work_of(db, chunk) for chunk in each)
        watch(
            db,
            [who for ids, healing in work if healing == Healing(rebuild=True) for who in ids],
            app,
        )

    if app.database.has_one_writer:
        app.database.write(watch_all)
    app.database.engine.dispose()  # Or forked processes would share its connections.
    spare = not app.database.has_one_writer  # to work while another waits for the server
    workers = min(cores + spare, app.settings.backfill_concurrency)
    pool = ProcessPoolExecutor(workers, initializer=_prepare, initargs=(gc.get_threshold(),))
    with locks.long_run(app.database.engine.url) if app.database.has_one_writer else nullcontext():
        try:
            yield from pool.map(partial(_run_one, app.settings, app.host, app.clock), each)
        finally:
            pool.shutdown(cancel_futures=True)


def _prepare(collecting: tuple[int, ...]) -> None:
    gc.set_threshold(*collecting)  # Only a forked process inherits it.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_one(settings: Settings, host: Host, clock: Clock, chunk: Chunk) -> Healed:
    app, ahead = App.of(settings, host, clock), None
    if app.database.has_one_writer:
        ahead = app.database.read(lambda db: work_ahead(db, *_work_of(db, chunk), app))
        locks.give_way(app.database.engine.url)
    return app.database.write(run_chunk, chunk, app, ahead)
