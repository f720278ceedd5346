"""Month-end."""

from sqlalchemy import Boolean, Date, Integer

from shared.db.tables.columns import (
    Id,
    Sentence,
    optional,
    required,
    serial,
    table,
    unique_with_null,
)
from shared.db.types import Name, Timestamp

# NULL stands for a rule's default.
policies = table(
    "policies",
    serial(),
    required("name", Id),
    optional("from", Date),
    optional("grace_minutes", Integer),
    optional("late_marks_per_half_day", Integer),
    optional("full_day_minutes", Integer),
    optional("break_minutes", Integer),
    optional("break_after_minutes", Integer),
    optional("paid_break_minutes", Integer),
    optional("daily_overtime_minutes", Name(16)),  # a number, or `shift`
    optional("weekly_overtime_minutes", Integer),
    optional("week_starts", Name(16)),
    optional("overtime_step_minutes", Integer),
    optional("approve_overtime", Boolean),
    optional("unpaid_leave", Sentence),
    *unique_with_null("policies", "name", "from"),
    known_by=("name", "from"),
)

closings = table(
    "closings",
    serial(),
    optional("closed_through", Date),
    required("recorded_at", Timestamp()),
)
