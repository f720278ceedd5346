"""What each mail has used of the day's quota."""

import sqlalchemy as sa
from alembic import context, op

from shared.clock import DAY
from shared.db.tables.columns import required
from shared.db.types import Timestamp

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("outbox", required("quota_used", sa.Float, default="0"))
    _, now = context.config.attributes["stamp"]
    attempted, reason = sa.column("attempted_at", Timestamp()), sa.column("reason", sa.Unicode)
    outbox = sa.table("outbox", attempted, reason, sa.column("quota_used"))
    op.execute(outbox.update().where(attempted >= now - DAY, reason.is_(None)).values(quota_used=1))
