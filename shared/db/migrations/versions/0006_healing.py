"""Healing sees rows that are replaced or slipped in, and notes the closed days that it passes."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Date

from shared.db.migrations import triggers
from shared.db.migrations.columns import Id, Name, dialect, key, optional, required, serial
from shared.db.migrations.tables import add_column, create_table

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    create_table(
        "closed_changes",
        serial(),
        required("employee", Id),
        required("first_day", Date),
        required("last_day", Date),
        sa.Index("ix_closed_changes_employee", "employee"),
    )
    create_table("attendance_settings", key("name", Id), required("value", Id))
    add_column("backfills", optional("inputs", Name(16)))
    watch_new_attendance()
    watch_replaced_inputs()
    # Rows that earlier releases left behind go at the next run.
    op.execute(
        "INSERT INTO attendance_changes (employee) SELECT DISTINCT a.employee FROM attendance a "
        "WHERE NOT EXISTS (SELECT 1 FROM employees e WHERE e.id = a.employee)"
    )


def watch_new_attendance() -> None:
    """Also for somebody whom healing has never met, and so has no other reason to look at."""
    by_healer = "SELECT 1 FROM attendance_progress p WHERE p.employee = {0} AND p.writing = '1'"
    record = "INSERT INTO attendance_changes (employee, first_day, last_day)"
    if dialect() != "sqlite":
        change = (
            f'{record} SELECT r.employee, MIN(r."date"), MAX(r."date") FROM {{rows}} r '
            f"WHERE NOT EXISTS ({by_healer.format('r.employee')}) GROUP BY r.employee"
        )
        triggers.after("attendance", "INSERT", "after_insert", [], change)
        return
    op.execute(
        f"""CREATE TRIGGER attendance_after_insert AFTER INSERT ON attendance
        WHEN NOT EXISTS ({by_healer.format("NEW.employee")})
        BEGIN {record} VALUES (NEW.employee, NEW.date, NEW.date); END"""
    )


def watch_replaced_inputs() -> None:
    replaced, mine = triggers.watch_replaced, "r.employee"
    replaced("leaves", ["id"], employee=mine, first='r."from"', last='r."to"')
    replaced("assignments", ["id"], employee=mine, first='r."from"')
    replaced("holidays", ["id"], location="r.location", first='r."date"', last='r."date"')
    replaced("shifts", ["id"], location="r.location")
    if dialect() == "sqlite":
        op.execute(
            "CREATE TRIGGER decisions_no_replace BEFORE INSERT ON decisions "
            "WHEN EXISTS (SELECT 1 FROM decisions WHERE id = NEW.id) "
            "BEGIN SELECT RAISE(ABORT, 'Decisions are append-only: insert a newer one.'); END"
        )
