"""Who is signed in to the console. Both tables hold only hashes of their secrets."""

import sqlalchemy as sa
from sqlalchemy import Boolean

from shared.db.tables.columns import Address, Id, key, optional, required, table
from shared.db.types import Serial, Timestamp

sessions = table(
    "console_sessions",
    key("id", Id),
    required("address", Address),
    optional("employee", Id),  # who had the address then
    required("browser", Id),
    required("started_at", Timestamp()),
    required("expires_at", Timestamp()),
    # The last form that was saved and its entry, so that a double tap saves once.
    optional("last_form", Id),
    optional("last_entry", Serial),
    sa.Index("ix_console_sessions_address", "address"),
)

sign_in_links = table(
    "console_links",
    key("id", Id),
    required("address", Address),
    required("expires_at", Timestamp()),
    required("used", Boolean, default="0"),
)
