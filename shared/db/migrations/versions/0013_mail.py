"""Four more kinds of mail."""

from shared.db.migrations.tables import set_words

revision = "0013"
down_revision = "0012"

MAIL_KINDS = "reminder digest nudge queue sign-in board-link"


def upgrade() -> None:
    set_words("templates", "name", MAIL_KINDS)
    set_words("outbox", "kind", MAIL_KINDS)
