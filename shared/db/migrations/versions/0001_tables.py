"""The tables, their constraints and triggers, and the summary views."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Boolean, Date, Float, ForeignKey, Integer, Time

from shared.db.migrations import triggers
from shared.db.migrations.columns import (
    ROW_IN_0_2,
    Address,
    Id,
    Label,
    LongText,
    Name,
    Sentence,
    Serial,
    Timestamp,
    Word,
    dialect,
    key,
    one_of,
    optional,
    partial_index,
    required,
    serial,
    unique_with_null,
)
from shared.db.migrations.tables import create_summary_view, month
from shared.db.migrations.tables import create_table as table

revision = "0001"
down_revision = None

ENVIRONMENTS = "local staging production"
CADENCES = "applied interview"
MAIL_KINDS = "reminder digest"
PUNCH = "employee time direction source"


def upgrade() -> None:
    for define in (attendance_inputs, attendance_output, follow_ups, service):
        define()
    attendance_triggers()
    follow_up_triggers()
    summary_views()
    seed("jobs", "swipe-out gap-fill follow-ups")
    seed("locks", "imports planning follow-ups incidents mail")


def attendance_inputs() -> None:
    table(
        "locations",
        key("name", Id),
        required("timezone", Id),
        required("weekend", Id, default="Sat Sun"),
        required("directions", Word, default="trust"),
        one_of("directions", "trust ignore"),
    )
    table(
        "shifts",
        serial(),
        required("name", Id),
        required("start", Time),
        required("end", Time),
        optional("location", Id, ForeignKey("locations.name")),
        *unique_with_null("shifts", "name", "location"),
    )
    table(
        "employees",
        key("id", Id),
        required("name", Label),
        optional("email", Address),
        required("joined", Date),
        optional("left", Date),
        optional("first_punch", Date),
        sa.CheckConstraint('"left" >= joined', "left_after_joined"),
    )
    table(
        "assignments",
        serial(),
        required("employee", Id, ForeignKey("employees.id", ondelete="CASCADE")),
        optional("from", Date),
        required("location", Id, ForeignKey("locations.name")),
        optional("shift", Id),
        optional("badge", Id),
        *unique_with_null("assignments", "employee", "from"),
        sa.Index("ix_assignments_employee", "employee"),
    )
    table(
        "holidays",
        serial(),
        required("date", Date),
        required("name", Sentence),
        optional("location", Id, ForeignKey("locations.name")),
        *unique_with_null("holidays", "date", "location"),
    )
    table(
        "leaves",
        key("id", Label),
        required("employee", Id, ForeignKey("employees.id")),
        required("from", Date),
        required("to", Date),
        required("type", Id),
        required("status", Word),
        optional("half", Word),
        one_of("status", "applied approved utilised rejected cancelled"),
        one_of("half", "first second"),
        sa.CheckConstraint("type <> ''", "type"),
        sa.CheckConstraint('"to" >= "from"', "to_after_from"),
        sa.Index("ix_leaves_employee", "employee", "to"),
    )
    table(
        "punches",
        key("employee", Id, ForeignKey("employees.id")),
        key("time", Timestamp()),
        optional("direction", Word),
        required("source", Word, default="badge"),
        one_of("direction", "in out"),
        one_of("source", "badge remote"),
        # With `source` in it, or SQLite prefers the primary key and walks through years of badges.
        partial_index(
            "ix_punches_remote",
            "employee",
            "source",
            "time",
            "direction",
            where="source = 'remote'",
        ),
        clustered=True,
    )
    table(
        "decisions",
        serial(),
        required("employee", Id, ForeignKey("employees.id")),
        required("date", Date),
        required("status", Word),
        optional("worked_minutes", Integer),
        required("by", Address),
        optional("reason", Sentence),
        optional("recorded_at", Timestamp()),
        one_of("status", "present absent leave holiday weekend clear"),
        sa.CheckConstraint("worked_minutes >= 0", "worked_minutes"),
        sa.Index("ix_decisions_employee", "employee", "date"),
    )
    table(
        "timer_stops",
        key("employee", Id),
        key("started", Timestamp()),
        required("stopped", Timestamp()),
    )


def attendance_output() -> None:
    table(
        "attendance",
        key("employee", Id),
        key("date", Date),
        required("status", Word),
        optional("shift", Id),
        optional("first_in", Timestamp()),
        optional("last_out", Timestamp()),
        optional("worked_minutes", Integer),
        required("leave_days", Float),
        required("remote", Boolean),
        required("approval", Word),
        required("source", Word),
        optional("note", Sentence),
        required("location", Id),
        optional("first_half_leave", Id),
        optional("second_half_leave", Id),
        one_of("status", "present weekend absent leave holiday incomplete open"),
        one_of("approval", "auto pending approved"),
        one_of("source", "system person"),
        sa.CheckConstraint("leave_days = 0 OR leave_days = 1 OR leave_days = 0.5", "leave_days"),
        sa.CheckConstraint(
            "worked_minutes IS NULL OR (worked_minutes >= 0 "
            "AND status <> 'incomplete' AND status <> 'open')",
            "worked_minutes",
        ),
        typed=False,
        clustered=True,
    )
    table(
        "attendance_changes",
        serial(),
        optional("employee", Id),
        optional("location", Id),
        optional("first_day", Date),
        optional("last_day", Date),
        sa.Index("ix_attendance_changes_employee", "employee", "first_day"),
        typed=False,
    )
    table(
        "attendance_progress",
        key("employee", Id),
        optional("settled_through", Date),
        optional("rules", Name(16)),
        optional("as_of", Timestamp()),
        optional("problem", Sentence),
        required("writing", Boolean, default="0"),
    )
    table(
        "closings", serial(), optional("closed_through", Date), required("recorded_at", Timestamp())
    )
    table(
        "backfills",
        key("id", Name(32)),
        required("request", Name(16)),
        required("rebuild", Boolean),
        optional("first_day", Date),
        optional("last_day", Date),
        required("created_at", Timestamp()),
    )
    table(
        "backfill_chunks",
        key("backfill", Name(32), ForeignKey("backfills.id", ondelete="CASCADE")),
        key("number", Integer),
        required("employees", LongText),
        required("state", Word),
        required("attempts", Integer, default="0"),
        optional("queued_at", Timestamp()),
        required("written", Integer, default="0"),
        required("skipped", Integer, default="0"),
        one_of("state", "waiting queued poisoned done"),
    )


def follow_ups() -> None:
    def application() -> tuple[Any, ...]:
        return "application", Id, ForeignKey("applications.id", ondelete="CASCADE")

    table(
        "applications",
        key("id", Id),
        required("owner", Address),
        required("company", Label),
        required("role", Label),
        optional("applied", Date),
        required("status", Word, default="applied"),
        optional("replied", Date),
        optional("contact", Name(400)),
        optional("timezone", Id),
        optional("owner_name", Label),
        optional("owner_replied", Date),
        required("owner_muted", Boolean, default="0"),
        one_of("status", "saved applied interviewing offer rejected withdrawn muted"),
        sa.CheckConstraint("owner = LOWER(owner)", "owner_in_lower_case"),
        sa.Index("ix_applications_owner", "owner"),
    )
    table(
        "interviews",
        key("id", Label),
        required(*application()),
        required("date", Date),
        sa.Index("ix_interviews_application", "application"),
    )
    table(
        "cadences",
        key("cadence", Word),
        key("step", Integer),
        required("title", Label),
        required("note", LongText),
        one_of("cadence", CADENCES),
        sa.CheckConstraint("step BETWEEN 0 AND 3650", "step"),
    )
    table(
        "tasks",
        serial(),
        required(*application()),
        optional("cadence", Word),
        optional("step", Integer),
        required("due", Date),
        required("state", Word, default="open"),
        required("title", Sentence),
        optional("note", LongText),
        optional("written_at", Timestamp()),
        one_of("cadence", CADENCES),
        one_of("state", "open done"),
        sa.Index("ix_tasks_application", "application"),
    )
    table(
        "imported_tasks",
        serial(),
        required(*application()),
        required("title", Sentence),
        required("due", Date),
        sa.Index("ix_imported_tasks_application", "application"),
    )
    table(
        "ledger",
        key(*application()),
        key("cadence", Word),
        key("anchor", Date),
        key("step", Integer),
        required("written_at", Timestamp()),
        one_of("cadence", CADENCES),
        clustered=True,
    )
    table(
        "owners",
        key("address", Address),
        required("digests", Boolean, default="1"),
        required("link_version", Integer, default="0"),
    )


def service() -> None:
    table(
        "stamp",
        key("id", Integer),
        required("environment", Word),
        required("server", Sentence),
        required("server_identity", Sentence),
        required("database_name", Sentence),
        required("stamped_at", Timestamp()),
        one_of("environment", ENVIRONMENTS),
        sa.CheckConstraint("id = 1", "one_row"),
    )
    table("locks", key("name", Id))
    table(
        "jobs",
        key("name", Word),
        optional("started_at", Timestamp()),
        optional("outcome", Word),
        optional("succeeded_at", Timestamp()),
        one_of("outcome", "ok failed"),
    )
    table(
        "incidents",
        serial(),
        required("cause", Label),
        required("summary", Sentence),
        required("occurrences", Integer),
        required("first_seen", Timestamp()),
        required("last_seen", Timestamp()),
        optional("resolved_at", Timestamp()),
        partial_index("uq_incidents_open", "cause", where="resolved_at IS NULL", unique=True),
    )
    table(
        "templates",
        serial(),
        required("name", Word),
        optional("environment", Word),
        required("active", Boolean, default="1"),
        required("subject", Sentence),
        required("html", LongText),
        optional("cc", Sentence),
        one_of("name", MAIL_KINDS),
        one_of("environment", ENVIRONMENTS),
    )
    table(
        "template_images",
        key("template", Serial, ForeignKey("templates.id", ondelete="CASCADE")),
        key("cid", Id),
        required("content_type", Id),
        required("base64", LongText),
    )
    table(
        "outbox",
        serial(),
        required("mail_key", Name(400)),
        required("kind", Word),
        required("recipient", Address),
        required("about", Address),
        required("about_time", Timestamp()),
        required("state", Word),
        required("attempts", Integer, default="0"),
        required("queued_at", Timestamp()),
        required("due_at", Timestamp()),
        required("expires_at", Timestamp()),
        optional("attempted_at", Timestamp()),
        optional("transport_id", Label),
        optional("reason", Sentence),
        one_of("kind", MAIL_KINDS),
        one_of("state", "queued sent dropped set-aside"),
        sa.UniqueConstraint("mail_key"),
        sa.Index("ix_outbox_state", "state", "kind", "id"),
        sa.Index("ix_outbox_attempted_at", "attempted_at"),
    )
    table("outbox_bodies", key("mail_key", Name(400)), required("message", LongText))


def attendance_triggers() -> None:
    watch, mine = triggers.watch, "r.employee"
    watch("locations", ["name", "timezone", "weekend", "directions"], location="r.name")
    watch("shifts", ["name", "start", "end", "location"], location="r.location")
    watch("employees", ["id", "joined", "left"], employee="r.id")
    watch("assignments", ["employee", "from", "location", "shift"], employee=mine, first='r."from"')
    on_date = {"first": 'r."date"', "last": 'r."date"'}
    watch("holidays", ["date", "name", "location"], location="r.location", **on_date)
    watch("decisions", ["employee", "date"], employee=mine, **on_date)
    leave = ["employee", "from", "to", "type", "status", "half"]
    watch("leaves", leave, employee=mine, first='r."from"', last='r."to"')
    triggers.watch_daily("punches", PUNCH.split(), triggers.utc_date("time"))
    triggers.watch_daily("attendance", ROW_IN_0_2.split(), 'r."date"', ["UPDATE", "DELETE"])
    for event in ("UPDATE", "DELETE"):
        triggers.forbid("decisions", event, "Decisions are append-only: insert a newer one.")


def follow_up_triggers() -> None:
    triggers.forbid("ledger", "UPDATE", "The ledger records the past and cannot be edited.")
    triggers.forbid(
        "ledger",
        "DELETE",
        "A ledger entry is deleted only with its application.",
        when="EXISTS (SELECT 1 FROM applications a WHERE a.id = r.application)",
    )
    triggers.after(
        "tasks",
        "INSERT",
        "remember_imported",
        [],
        "INSERT INTO imported_tasks (application, title, due) "
        "SELECT r.application, r.title, r.due FROM {rows} r WHERE r.cadence IS NULL",
    )
    if dialect() == "sqlite":
        # A plain SQLite connection has foreign keys off, so it would not cascade.
        for child in ("interviews", "tasks", "imported_tasks", "ledger"):
            forget = f"DELETE FROM {child} WHERE application = r.id"
            triggers.after("applications", "DELETE", f"forget_{child}", [], forget)


def summary_views() -> None:
    create_summary_view("""CASE WHEN status IN ('present', 'absent')
            THEN CAST(worked_minutes AS FLOAT) END""")
    halves = " UNION ALL ".join(
        f"SELECT employee, {month()} AS month, {half} AS type FROM attendance "
        f"WHERE {half} IS NOT NULL"
        for half in ("first_half_leave", "second_half_leave")
    )
    op.execute(
        "CREATE VIEW leave_summary AS "
        "SELECT employee, month, type, CAST(count(*) AS FLOAT) * 0.5 AS days "
        f"FROM ({halves}) AS halves GROUP BY employee, month, type"
    )


def seed(name: str, names: str) -> None:
    rows = ", ".join(f"('{each}')" for each in names.split())
    op.execute(f"INSERT INTO {name} (name) VALUES {rows}")
