"""Follow-ups: their inputs, the board and the ledger."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import Boolean, Date, Integer

from shared.core import vocabulary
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
from shared.db.types import LongText, Name, Serial, Timestamp


def _of_application(name: str) -> tuple[Any, ...]:
    """A trigger fills in an owner that plain SQL leaves out."""
    return (
        optional("owner", Address),
        required("application", Id),
        sa.ForeignKeyConstraint(
            ["owner", "application"], ["applications.owner", "applications.id"], ondelete="CASCADE"
        ),
    )


applications = table(
    "applications",
    key("owner", Address),
    key("id", Id),
    required("company", Label),
    required("role", Label),
    optional("applied", Date),
    required("status", word(vocabulary.ApplicationStatus), default="applied"),
    optional("replied", Date),
    optional("contact", Name(400)),
    optional("contact_email", Address),
    optional("timezone", Id),
    optional("owner_name", Label),
    # What the owner said has its own columns, so that no sync can undo it.
    optional("owner_replied", Date),
    optional("owner_status", word(vocabulary.ApplicationStatus)),
    optional("overruled_status", word(vocabulary.ApplicationStatus)),  # `status`, when they said so
    sa.Column("overruled", LongText, info={"unshown": True}),  # what their other edits replaced
    required("owner_muted", Boolean, default="0"),
)

# What owners deleted on their boards, so that no file brings it back.
deleted_applications = table(
    "deleted_applications",
    key("owner", Address),
    key("id", Id),
    required("company", Label),
    required("role", Label),
    optional("applied", Date),
    optional("overruled", LongText),
)

interviews = table(
    "interviews",
    sa.Column("number", Serial, primary_key=True, autoincrement=True),
    *_of_application("interviews"),
    required("id", Label),
    required("date", Date),
    known_by=("owner", "id"),
)

cadences = table(
    "cadences",
    key("cadence", word(vocabulary.Cadence)),
    key("step", Integer),
    required("title", Label),
    required("note", LongText),
)

tasks = table(
    "tasks",
    serial(),
    *_of_application("tasks"),
    required("title", Sentence),
    optional("cadence", word(vocabulary.Cadence)),
    optional("step", Integer),
    required("due", Date),
    required("state", word(vocabulary.TaskState), default="open"),
    optional("note", LongText),
    optional("written_at", Timestamp()),  # NULL for an earlier tracker's, whose words are its own
    optional("first_due", Date),
    required("moved", Boolean, default="0"),  # even if to the day on which it was first due
    optional("mailed_for", Date),  # its due date when it was last in a digest
    optional("mailed_at", Timestamp()),
    required("stale", Boolean, default="0"),  # A trigger says that its words' details changed.
    optional("anchor", Date),  # what its step counts from; NULL for `step` days before `first_due`
    optional("moved_despite", Label),  # what had overtaken it when its owner moved it
)

# Every task that ever came from an earlier tracker, as it arrived.
imported_tasks = table(
    "imported_tasks",
    serial(),
    *_of_application("imported_tasks"),
    required("title", Sentence),
    required("due", Date),
)

# A trigger, not a foreign key, deletes it with its application: an undo must leave it.
ledger = table(
    "ledger",
    key("owner", Address),
    key("application", Id),
    key("cadence", word(vocabulary.Cadence)),
    key("anchor", Date),
    key("step", Integer),
    required("written_at", Timestamp()),
)

# An owner whose applications all came by plain SQL may have no row.
owners = table(
    "owners",
    key("address", Address),
    required("digests", Boolean, default="1"),
    required("link_version", Integer, default="0"),
    optional("name", Label),
    optional("timezone", Id),
    optional("days", LongText),  # their own for the site's steps, as JSON
)
