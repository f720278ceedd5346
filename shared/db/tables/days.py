"""Leave, decisions, and the attendance table."""

import sqlalchemy as sa
from sqlalchemy import Boolean, Date, Float, ForeignKey, Integer, Time

from shared import vocabulary as words
from shared.db.tables.columns import (
    Address,
    Id,
    Label,
    Sentence,
    key,
    optional,
    partial_index,
    required,
    serial,
    table,
    word,
)
from shared.db.types import Timestamp

DOUBTED = "doubt IS NOT NULL"

leaves = table(
    "leaves",
    key("id", Label),
    required("employee", Id, ForeignKey("employees.id")),
    required("from", Date),
    required("to", Date),
    required("type", Id),
    required("status", word(words.LeaveStatus)),
    optional("half", word(words.Half)),  # of each day
    optional("from_half", word(words.Half)),  # `second` when it begins at midday
    optional("to_half", word(words.Half)),  # `first` when it ends at midday
    optional("half_date", Date),  # a day of which it takes only half, whichever that is
    sa.Index("ix_leaves_employee", "employee", "to"),
)

decisions = table(
    "decisions",
    serial(),
    required("employee", Id, ForeignKey("employees.id")),
    required("date", Date),
    required("status", word(words.DecidedStatus)),
    optional("worked_minutes", Integer),
    required("by", Address),
    optional("reason", Sentence),
    optional("recorded_at", Timestamp()),
    required("undone", Boolean, default="0"),
    optional("first_in", Time),
    optional("last_out", Time),
    optional("remote", Boolean),
    optional("paid", Float),
    optional("excused", Boolean),
    # What the ladder said without it. Where that is unknown, nothing can contradict it.
    optional("saw", word(words.Status)),
    optional("saw_leave_days", Float),
    sa.Index("ix_decisions_employee", "employee", "date"),
)

attendance = table(
    "attendance",
    key("employee", Id),
    key("date", Date),
    required("status", word(words.Status)),
    optional("shift", Id),
    optional("first_in", Timestamp()),
    optional("last_out", Timestamp()),
    optional("worked_minutes", Integer),
    required("leave_days", Float),
    required("remote", Boolean),
    required("approval", word(words.Approval)),
    required("source", word(words.RowSource)),
    optional("note", Sentence),
    required("location", Id),
    optional("first_half_leave", Id),
    optional("second_half_leave", Id),
    optional("doubt", word(words.Doubt)),
    optional("late_minutes", Integer),
    optional("early_minutes", Integer),
    optional("shift_minutes", Integer),
    required("half_holiday", Boolean, default="0"),
    required("rest_day", Boolean, default="0"),
    optional("paid", Float),
    required("excused", Boolean, default="0"),
    partial_index("ix_attendance_doubts", "date", "employee", "location", "doubt", where=DOUBTED),
    partial_index(
        "ix_attendance_own_doubts", "employee", "date", "location", "doubt", where=DOUBTED
    ),
)
