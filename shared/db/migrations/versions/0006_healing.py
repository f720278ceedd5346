"""Healing sees rows that are replaced or slipped in, and notes the closed days that it passes."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Date

from shared.db.migrations import triggers
from shared.db.migrations.columns import Id, Name, dialect, key, optional, required, serial
from shared.db.migrations.tables import (
    add_column,
    create_table,
    hold_new_rows,
    hold_to_clock_times,
    hold_to_plausible_years,
)

revision = "0006"
down_revision = "0005"

SQLITE_DATE = "{} IS date({}, '+0 days') AND {} >= '1900-01-01' AND {} < '3000-01-01'"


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
    refuse_odd_values()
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
        BEGIN
            SELECT RAISE(ABORT, 'CHECK constraint failed: ck_attendance_date_year')
            WHERE NOT ({SQLITE_DATE.replace("{}", "NEW.date")});
            {record} VALUES (NEW.employee, NEW.date, NEW.date);
        END"""
    )
    op.execute(
        f"""CREATE TRIGGER ck_attendance_date_year AFTER UPDATE OF date ON attendance
        WHEN NOT ({SQLITE_DATE.replace("{}", "NEW.date")})
        BEGIN SELECT RAISE(ABORT, 'CHECK constraint failed: ck_attendance_date_year'); END"""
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


def refuse_odd_values() -> None:
    if dialect() == "postgresql":  # Python has none of these values, and their meaning is plain.
        op.execute("""UPDATE employees SET "left" = NULL WHERE "left" > '9999-12-31'""")
        never = "'9999-12-31'"
        op.execute(f'UPDATE leaves SET "to" = {never} WHERE "to" > {never} AND "from" <= {never}')
        for end in ("start", "end"):
            op.execute(f"""UPDATE shifts SET "{end}" = '00:00' WHERE "{end}" = '24:00'""")
        # Other systems write 9999-12-31 for "never", so only later dates are refused here.
        hold_new_rows("employees", "left", "year", "{} <= '9999-12-31'")
        hold_new_rows("leaves", "to", "year", "{} <= '9999-12-31'")
    if dialect() == "sqlite":
        hold_new_rows("decisions", "worked_minutes", "is_whole", "{} IS CAST({} AS INTEGER)")
    hold_to_clock_times("shifts", "start", "end")
    hold_to_plausible_years("employees", "joined", "first_punch")
    hold_to_plausible_years("assignments", "from")
    hold_to_plausible_years("holidays", "date")
    hold_to_plausible_years("leaves", "from")
    hold_to_plausible_years("decisions", "date", "recorded_at")
    hold_to_plausible_years("punches", "time")
    # No input gives such a day, and healing could not read it to remove it.
    op.execute("""DELETE FROM attendance WHERE "date" < '1900-01-01' OR "date" >= '3000-01-01'""")
    if dialect() != "sqlite":  # There the healer's own inserts are spared the check.
        hold_to_plausible_years("attendance", "date")
