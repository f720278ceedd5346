"""What days are made from, the attendance table, its healing, and month-end."""

from sqlalchemy import Boolean, Column, Date, Float, ForeignKey, Integer, Time

from shared.core import vocabulary
from shared.db.tables.columns import (
    Address,
    Id,
    Label,
    Sentence,
    dated,
    employee,
    key,
    optional,
    required,
    serial,
    table,
    word,
)
from shared.db.types import LongText, Name, Serial, Timestamp

leaves = table(
    "leaves",
    key("id", Label),
    required("employee", Id, ForeignKey("employees.id")),
    required("from", Date),
    required("to", Date),
    required("type", Id),
    required("status", word(vocabulary.LeaveStatus)),
    optional("half", word(vocabulary.Half)),  # of each day
    optional("from_half", word(vocabulary.Half)),  # `second` when it begins at midday
    optional("to_half", word(vocabulary.Half)),  # `first` when it ends at midday
    optional("half_date", Date),  # a day of which it takes only half, whichever that is
    optional("hours", Float),  # of a permission: two or fewer, on each of its days
)

# NULL stands for what the name says, or else for paid leave.
leave_types = table(
    "leave_types",
    serial(),
    required("name", Id),
    *dated(),
    optional("paid", Float),
    optional("counts_as", word(vocabulary.CountsAs)),
    known_by=("name", "from"),
)

overtime = table(
    "overtime",
    employee(),
    key("date", Date),
    required("minutes", Integer),
    optional("by", Address),
    optional("saw_minutes", Integer),  # Those of them that were not approved were refused.
)

decisions = table(
    "decisions",
    serial(),
    required("employee", Id, ForeignKey("employees.id")),
    required("date", Date),
    required("status", word(vocabulary.DecidedStatus)),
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
    optional("saw", word(vocabulary.Status)),
    optional("saw_leave_days", Float),
    optional("saw_doubt", word(vocabulary.Doubt)),
    optional("saw_in", Timestamp()),  # as punched
    optional("saw_out", Timestamp()),
    optional("saw_minutes", Integer),  # that the decider saw or gave, before the policy's breaks
    optional("saw_overtime", Integer),  # likewise, and so approved
)

attendance = table(
    "attendance",
    key("employee", Id),
    key("date", Date),
    required("status", word(vocabulary.Status)),
    optional("shift", Id),
    optional("first_in", Timestamp()),
    optional("last_out", Timestamp()),
    optional("worked_minutes", Integer),
    required("leave_days", Float),
    required("remote", Boolean),
    required("approval", word(vocabulary.Approval)),
    required("source", word(vocabulary.RowSource)),
    optional("note", Sentence),
    required("location", Id),
    optional("first_half_leave", Id),
    optional("second_half_leave", Id),
    optional("doubt", word(vocabulary.Doubt)),
    optional("late_minutes", Integer),
    optional("early_minutes", Integer),
    optional("shift_minutes", Integer),
    required("half_holiday", Boolean, default="0"),
    required("rest_day", Boolean, default="0"),
    optional("paid", Float),
    required("excused", Boolean, default="0"),
    optional("particulars", Sentence),
)


punches = table(
    "punches",
    key("employee", Id, ForeignKey("employees.id")),
    key("time", Timestamp()),
    optional("direction", word(vocabulary.Direction)),
    Column("source", word(vocabulary.PunchSource), primary_key=True, server_default="badge"),
    optional("entry", Serial),  # the history's entry that added it
    optional("terminal", Id),  # the one that pushed it
)

# Those of which only the length is known.
breaks = table(
    "breaks",
    employee(),
    key("time", Timestamp()),  # any instant of the day's work; a sheet gives its start
    required("minutes", Integer),
)

timer_stops = table(
    "timer_stops",
    key("employee", Id),
    key("started", Timestamp()),
    required("stopped", Timestamp()),
)


# Written by triggers. With no employee, a change is everybody's at `location`, or everywhere.
changes = table(
    "attendance_changes",
    serial(),
    optional("employee", Id),
    optional("location", Id),
    optional("first_day", Date),
    optional("last_day", Date),
)

# The attendance settings of production's function app.
healing_settings = table("attendance_settings", key("name", Id), required("value", Id))

progress = table(
    "attendance_progress",
    key("employee", Id),
    optional("settled_through", Date),  # later days are open or not yet written
    optional("rules", Name(16)),  # a digest of the settings that the rows were made under
    optional("as_of", Timestamp()),
    optional("problem", Sentence),
    # These two follow from their closings: their last closed day, and the last settled version.
    optional("closed_through", Date),
    optional("last_version", Serial),
    optional("entry", Serial),  # Their closed days' versions take in the history up to this entry.
    # True only inside the healer's own transaction, whose writes the triggers pass over.
    required("writing", Boolean, default="0"),
)

backfills = table(
    "backfills",
    key("id", Name(32)),
    required("request", Name(16)),  # a digest, by which an interrupted one is found again
    required("rebuild", Boolean),
    optional("first_day", Date),
    optional("last_day", Date),
    required("created_at", Timestamp()),
    optional("inputs", Name(16)),  # a digest of their sizes
)

chunks = table(
    "backfill_chunks",
    key("backfill", Name(32), ForeignKey("backfills.id", ondelete="CASCADE")),
    key("number", Integer),
    required("employees", LongText),
    required("state", word(vocabulary.ChunkState)),
    required("attempts", Integer, default="0"),
    optional("queued_at", Timestamp()),
    required("written", Integer, default="0"),
    required("skipped", Integer, default="0"),
)


# NULL stands for a rule's default.
policies = table(
    "policies",
    serial(),
    required("name", Id),
    *dated(),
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
    optional("days_off", word(vocabulary.DaysOff)),
    optional("overtime_from", word(vocabulary.OvertimeFrom)),
    optional("overtime_minimum_minutes", Integer),
    optional("early_marks", Boolean),
    optional("works_holidays", Boolean),
    optional("rest_day_work", word(vocabulary.RestDayWork)),
    optional("time_off_days", Integer),
    known_by=("name", "from"),
)

# A row for each column of a payroll system's file. Without a position, they go by id.
layouts = table(
    "layouts",
    serial(),
    required("name", Id),
    required("header", Label),
    optional("value", Sentence),
    optional("text", Label),
    optional("position", Integer),
    known_by=("name", "header"),
    affects_pay=False,
)

pay_groups = table("pay_groups", key("name", Id), required("period", Id))

closings = table(
    "closings",
    serial(),
    required("group_name", Id),
    required("period", Id),  # the group's, at the time
    optional("employee", Id),  # who was closed alone
    required("first_day", Date),
    required("last_day", Date),
    optional("kept_through", Date),  # `last_day` until it is reopened, and NULL once wholly so
    required("last_version", Serial),  # It settles its people's versions up to this one.
    optional("epoch", Date),
    optional("rules", Name(16)),  # a digest of the settings and of the rules' version
    optional("entry", Serial),
    required("recorded_at", Timestamp()),
    optional("taken_at", Timestamp()),  # when its payroll was first exported
)

# Everybody in a closing, and their line of its payroll. Figures are JSON, by name.
closing_lines = table(
    "closing_lines",
    key("employee", Id),
    key("closing", Serial),
    optional("first_day", Date),  # NULL in their first closing
    optional("paid_on", Date),  # the day to which the arrears belong
    optional("name", Label),
    optional("department", Label),
    optional("location", Id),
    optional("figures", LongText),
    optional("arrears", LongText),
)

# Each time that an entry changed a closing's `kept_through`, for its undo.
closing_moves = table(
    "closing_moves", key("entry", Serial), key("closing", Serial), optional("was", Date)
)

CORRECTED = "cause IN ('input', 'earlier')"

# Every form that a closed day has had. Reopening sets versions aside, and nothing else edits one.
versions = table(
    "closed_versions",
    serial(),
    required("employee", Id),
    required("date", Date),
    required("cause", word(vocabulary.Cause)),
    optional("cells", Name(2000)),  # the row as a JSON array, or NULL where the day has none
    optional("note", Sentence),  # apart from the cells, so that erasing a person finds it
    required("figures", Name(2000)),
    required("month_ends", Integer),
    required("entry", Serial),  # It was made from the inputs as they were after this entry.
    optional("doubt", word(vocabulary.Doubt)),  # This and the next are for the review queue.
    optional("location", Id),
    optional("thawed_by", Serial),  # the entry that set it aside
)

# What each export of open days told payroll, so that their closing can say who differs.
exported_lines = table(
    "exported_lines",
    key("employee", Id),
    key("first_day", Date),
    key("last_day", Date),
    required("digest", Name(16)),
    required("is_of_everybody", Boolean),
    required("exported_at", Timestamp()),
)
