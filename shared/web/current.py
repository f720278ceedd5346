"""What the request in hand works with."""

from flask import g, request

from shared.app import App
from shared.attendance.healing.chunk_queue import Queue

QUEUE = "daykeeper.queue"


def app() -> App:
    """One for each request, so that all of it sees the same time."""
    if "app" not in g:
        g.app = App.start()
    started: App = g.app
    return started


def queue() -> Queue:
    """Only `start_backfill` is bound to one."""
    bound: Queue = request.environ[QUEUE]
    return bound
