"""Five more kinds of mail, and no odd dates or times in the tables changed since 0006."""

from shared.db.migrations.tables import hold_to_clock_times, hold_to_plausible_years, set_words

revision = "0013"
down_revision = "0012"

MAIL_KINDS = "reminder digest nudge queue sign-in board-link timer-link"


def upgrade() -> None:
    set_words("templates", "name", MAIL_KINDS)
    set_words("outbox", "kind", MAIL_KINDS)
    hold_to_plausible_years("applications", "applied", "replied", "owner_replied")
    hold_to_plausible_years("interviews", "date")
    hold_to_plausible_years("tasks", "due")
    hold_to_plausible_years("leaves", "half_date")
    hold_to_clock_times("decisions", "first_in", "last_out")
