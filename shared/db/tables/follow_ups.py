"""Follow-ups: their inputs, the board and the ledger."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import Boolean, Date, ForeignKey, Integer

from shared import vocabulary as words
from shared.db.tables.columns import (
    Address,
    Id,
    Label,
    Sentence,
    key,
    optional,
    required,
    serial,
    table,
    word,
)
from shared.db.types import LongText, Name, Timestamp


def _application() -> tuple[Any, ...]:
    return "application", Id, ForeignKey("applications.id", ondelete="CASCADE")


applications = table(
    "applications",
    key("id", Id),
    required("owner", Address),
    required("company", Label),
    required("role", Label),
    optional("applied", Date),
    required("status", word(words.ApplicationStatus), default="applied"),
    optional("replied", Date),
    optional("contact", Name(400)),
    optional("timezone", Id),
    optional("owner_name", Label),
    # What the owner said has its own columns, so that no sync can undo it.
    optional("owner_replied", Date),
    required("owner_muted", Boolean, default="0"),
    sa.Index("ix_applications_owner", "owner"),
)

interviews = table(
    "interviews",
    key("id", Label),
    required(*_application()),
    required("date", Date),
    sa.Index("ix_interviews_application", "application"),
)

cadences = table(
    "cadences",
    key("cadence", word(words.Cadence)),
    key("step", Integer),
    required("title", Label),
    required("note", LongText),
)

tasks = table(
    "tasks",
    serial(),
    required(*_application()),
    optional("cadence", word(words.Cadence)),
    optional("step", Integer),
    required("due", Date),
    required("state", word(words.TaskState), default="open"),
    required("title", Sentence),
    optional("note", LongText),
    optional("written_at", Timestamp()),
    sa.Index("ix_tasks_application", "application"),
)

# Every task that ever came from an earlier tracker, as it arrived. A trigger writes it.
imported_tasks = table(
    "imported_tasks",
    serial(),
    required(*_application()),
    required("title", Sentence),
    required("due", Date),
    sa.Index("ix_imported_tasks_application", "application"),
)

ledger = table(
    "ledger",
    key(*_application()),
    key("cadence", word(words.Cadence)),
    key("anchor", Date),
    key("step", Integer),
    required("written_at", Timestamp()),
)

# Only owners who have changed something have a row.
owners = table(
    "owners",
    key("address", Address),
    required("digests", Boolean, default="1"),
    required("link_version", Integer, default="0"),
)
