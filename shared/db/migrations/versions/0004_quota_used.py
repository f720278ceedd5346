"""What each mail has used of the day's quota."""

import sqlalchemy as sa
from alembic import context, op

from shared.db.migrations.columns import instant, required

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("outbox", required("quota_used", sa.Float, default="0"))
    a_day_ago = instant(context.config.attributes["now"] - 24 * 60 * 60)
    op.execute(
        f"UPDATE outbox SET quota_used = 1 WHERE attempted_at >= {a_day_ago} AND reason IS NULL"
    )
