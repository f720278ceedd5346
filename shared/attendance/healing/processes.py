"""A long backfill from the command line, on several cores. Threads would share one."""

import gc
import multiprocessing
import os
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from shared.app import App
from shared.attendance.healing.backfill import Backfill, Chunk, conclude, run_chunk, run_here
from shared.attendance.healing.chunk import Tally
from shared.clock import Clock
from shared.host import Host
from shared.settings import Settings

# Fewer days than this are done before the processes have started.
WORTHWHILE_DAYS = 150_000


def run(app: App, backfill: Backfill) -> Iterator[Tally]:
    workers = min(os.cpu_count() or 1, app.settings.backfill_concurrency)
    is_long = backfill.chunks * app.settings.chunk_days >= WORTHWHILE_DAYS
    if workers < 2 or not is_long or app.database.has_one_writer:
        yield from run_here(app, backfill)
        return
    app.database.engine.dispose()  # Or forked processes would share its connections.
    pool = ProcessPoolExecutor(workers, initializer=_prepare, initargs=(gc.get_threshold(),))
    try:
        chunks = (Chunk(backfill.id, number) for number in range(backfill.chunks))
        yield from pool.map(partial(_run_one, app.settings, app.host, app.clock), chunks)
    finally:
        pool.shutdown(cancel_futures=True)
    app.database.write(conclude, backfill.id, app)


def _prepare(collecting: tuple[int, ...]) -> None:
    gc.set_threshold(*collecting)  # Only a forked process inherits it.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_one(settings: Settings, host: Host, clock: Clock, chunk: Chunk) -> Tally:
    app = App.of(settings, host, clock)
    return app.database.write(run_chunk, chunk, app)
