"""On SQLite, a new punch's trigger asks before it opens `attendance_changes`, which is faster."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    if op.get_bind().dialect.name != "sqlite":
        return
    op.execute("DROP TRIGGER punches_after_insert")
    op.execute(
        """CREATE TRIGGER punches_after_insert AFTER INSERT ON punches
        WHEN EXISTS (
            SELECT 1 FROM attendance_progress
            WHERE employee = NEW.employee AND settled_through IS NOT NULL AND NOT writing
        ) AND NOT EXISTS (
            SELECT 1 FROM attendance_changes
            WHERE employee = NEW.employee AND first_day = date(NEW.time)
        )
        BEGIN
            INSERT INTO attendance_changes (employee, first_day, last_day)
            VALUES (NEW.employee, date(NEW.time), date(NEW.time));
        END"""
    )
