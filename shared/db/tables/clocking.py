"""Punches."""

from sqlalchemy import ForeignKey

from shared import vocabulary as words
from shared.db.tables.columns import (
    Id,
    key,
    optional,
    partial_index,
    required,
    table,
    word,
)
from shared.db.types import Timestamp

punches = table(
    "punches",
    key("employee", Id, ForeignKey("employees.id")),
    key("time", Timestamp()),
    optional("direction", word(words.Direction)),
    required("source", word(words.PunchSource), default="badge"),
    # With `source` in it, or SQLite prefers the primary key and walks through years of badges.
    partial_index(
        "ix_punches_remote", "employee", "source", "time", "direction", where="source = 'remote'"
    ),
    partial_index("ix_punches_timers", "time", "direction", "employee", where="source = 'remote'"),
)

timer_stops = table(
    "timer_stops",
    key("employee", Id),
    key("started", Timestamp()),
    required("stopped", Timestamp()),
)
