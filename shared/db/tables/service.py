"""What all the jobs share: the stamp, mail, incidents, sessions and the history."""

from sqlalchemy import Boolean, Float, ForeignKey, Integer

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

stamp = table(
    "stamp",
    key("id", Integer),
    required("environment", word(vocabulary.Environment)),
    required("server", Sentence),
    required("server_identity", Sentence),
    required("database_name", Sentence),
    required("stamped_at", Timestamp()),
)

locks = table("locks", key("name", Id))

jobs = table(
    "jobs",
    key("name", word(vocabulary.Job)),
    optional("started_at", Timestamp()),
    optional("outcome", word(vocabulary.Outcome)),
    optional("succeeded_at", Timestamp()),
)

incidents = table(
    "incidents",
    serial(),
    required("cause", Label),
    required("summary", Sentence),
    required("occurrences", Integer),
    required("first_seen", Timestamp()),
    required("last_seen", Timestamp()),
    optional("resolved_at", Timestamp()),
)

templates = table(
    "templates",
    serial(),
    required("name", word(vocabulary.MailKind)),
    optional("environment", word(vocabulary.Environment)),
    required("active", Boolean, default="1"),
    required("subject", Sentence),
    required("html", LongText),
    optional("cc", Sentence),
)

template_images = table(
    "template_images",
    key("template", Serial, ForeignKey("templates.id", ondelete="CASCADE")),
    key("cid", Id),
    required("content_type", Id),
    required("base64", LongText),
)

outbox = table(
    "outbox",
    serial(),
    required("mail_key", Name(400)),
    required("kind", word(vocabulary.MailKind)),
    required("recipient", Address),
    required("about", Address),  # the employee or the owner
    required("about_time", Timestamp()),  # the timer's in, or the run that wrote the tasks
    required("state", word(vocabulary.MailState)),
    required("attempts", Integer, default="0"),
    required("queued_at", Timestamp()),
    required("due_at", Timestamp()),  # the end of a lease or of a back-off
    required("expires_at", Timestamp()),
    optional("attempted_at", Timestamp()),
    optional("transport_id", Label),
    optional("reason", Sentence),
    required("quota_used", Float, default="0"),  # by the attempts that may have been accepted
)

# Apart from the outbox, so that claiming a mail rewrites a small row.
bodies = table(
    "outbox_bodies",
    key("mail_key", Name(400)),
    required("message", LongText),
)


sessions = table(
    "console_sessions",
    key("id", Id),
    required("address", Address),
    optional("employee", Id),  # who had the address then
    required("browser", Id),
    required("started_at", Timestamp()),
    required("expires_at", Timestamp()),
    # Only 0.3.0 used these two.
    optional("last_form", Id),
    optional("last_entry", Serial),
)

sign_in_links = table(
    "console_links",
    key("id", Id),
    required("address", Address),
    required("expires_at", Timestamp()),
    required("used", Boolean, default="0"),
    optional("session", Id),  # the one that it started
    optional("employee", Id),  # whose slip it is. The address is then empty, as is its session's.
)

work_accounts = table(
    "console_accounts",
    key("address", Address),
    optional("employee", Id),
    required("issuer", Sentence),
    required("account", Id),  # a digest of the provider's id for it
    optional("newcomer", Id),  # likewise, of another account that came with this address
)


entries = table(
    "history",
    serial(),
    required("time", Timestamp()),
    required("by", Address),
    required("via", word(vocabulary.Via)),
    required("kind", Id),
    optional("file", Sentence),
    required("added", Integer, default="0"),
    required("changed", Integer, default="0"),
    required("removed", Integer, default="0"),
    required("swipe", Boolean, default="0"),  # listed only in its employee's own history
    optional("undoes", Serial),
    required("undone", Boolean, default="0"),
    optional("summary", Sentence),  # what it did, where its rows do not say
    optional("own", Label),  # how it bore on its author's own pay
)

# What one entry did to one table, for one person or for nobody in particular.
entry_rows = table(
    "history_rows",
    serial(),
    required("entry", Serial, ForeignKey("history.id")),
    required("table_name", Id),
    optional("employee", Id),
    optional("owner", Address),
    required("changes", LongText),
)

# The punches of one person that a log had, and that were stored already.
repeated_punches = table(
    "repeated_punches",
    serial(),
    required("employee", Id),
    required("entry", Serial),  # not in the history, if that log added nothing
    required("digest", Name(16)),
    required("punches", LongText),
)

# What each form was told, so that a repeat is told the same.
form_answers = table(
    "form_answers",
    key("id", Id),
    required("time", Timestamp()),
    optional("undoes", Serial),  # the entry that its Undo button takes back
    required("sealed", LongText),
)

# Has a row only inside a transaction of ours that must change an append-only table.
rewriting = table("rewriting", key("id", Integer))


# The options for files with one header. The newest whose entry is not undone holds.
mappings = table(
    "import_mappings",
    serial(),
    required("kind", Id),
    required("digest", Name(32)),
    required("header", Sentence),
    required("choices", LongText),
    optional("taught_by", Serial),  # an entry of the history
)
