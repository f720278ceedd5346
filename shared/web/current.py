"""What the request in hand works with."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from flask import current_app, g, request
from sqlalchemy import Connection

from shared.app import App, Queue
from shared.core.clock import Seconds
from shared.core.settings import variable

P = ParamSpec("P")
T = TypeVar("T")

QUEUE = "daykeeper.queue"
PATIENCE = "DATABASE_PATIENCE"  # the longest that this Flask app retries, if it has a limit


def app() -> App:
    """One for each request, so that all of it sees the same time."""
    if "app" not in g:
        started = _start(current_app.config.get(PATIENCE))
        g.app = replace(started, is_request=True, queue=request.environ.get(QUEUE))
    ours: App = g.app
    return ours


def read(work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
    return app().database.read(work, *args, **kwargs)


def queue() -> Queue:
    """Only `start_backfill` is bound to one."""
    bound: Queue = request.environ[QUEUE]
    return bound


def _start(patience: Seconds | None) -> App:
    usual = App.start()
    if patience is None or usual.settings.database_retry_seconds <= patience:
        return usual
    shorter = {variable("database_retry_seconds"): str(patience)}
    if usual.database.has_one_writer:  # There the timeout only bounds the wait for that writer.
        timeout = min(patience, usual.settings.database_timeout_seconds)
        shorter[variable("database_timeout_seconds")] = str(timeout)
    return App.start({**os.environ, **shorter})
