"""Punches."""

from sqlalchemy import Column, ForeignKey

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
from shared.db.types import Serial, Timestamp

punches = table(
    "punches",
    key("employee", Id, ForeignKey("employees.id")),
    key("time", Timestamp()),
    optional("direction", word(words.Direction)),
    Column("source", word(words.PunchSource), primary_key=True, server_default="badge"),
    optional("entry", Serial),  # the history's entry that added it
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
