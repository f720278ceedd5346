"""The console's sessions and sign-in links."""

import sqlalchemy as sa
from sqlalchemy import Boolean

from shared.db.migrations.columns import Address, Id, Serial, Timestamp, key, optional, required
from shared.db.migrations.tables import create_table

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    create_table(
        "console_sessions",
        key("id", Id),
        required("address", Address),
        optional("employee", Id),
        required("browser", Id),
        required("started_at", Timestamp()),
        required("expires_at", Timestamp()),
        optional("last_form", Id),
        optional("last_entry", Serial),
        sa.Index("ix_console_sessions_address", "address"),
    )
    create_table(
        "console_links",
        key("id", Id),
        required("address", Address),
        required("expires_at", Timestamp()),
        required("used", Boolean, default="0"),
    )
