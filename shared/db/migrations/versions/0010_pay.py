"""Policies, frozen pay and arrears."""

import sqlalchemy as sa
from sqlalchemy import Boolean, Date, Integer

from shared.db.migrations import triggers
from shared.db.migrations.columns import (
    Id,
    Name,
    Sentence,
    dialect,
    one_of,
    optional,
    required,
    serial,
    unique_with_null,
)
from shared.db.migrations.tables import create_table

revision = "0010"
down_revision = "0009"

_DIGITS = {
    "sqlite": "{0} NOT GLOB '*[^0-9]*' AND length({0}) BETWEEN 1 AND 4",
    "postgresql": "{0} ~ '^[0-9]{{1,4}}$'",
    "mssql": "{0} NOT LIKE '%[^0-9]%' AND LEN({0}) BETWEEN 1 AND 4",
}


def upgrade() -> None:
    policies()


def policies() -> None:
    daily = "daily_overtime_minutes"
    flag = sa.CheckConstraint("approve_overtime = 0 OR approve_overtime = 1", "approve_overtime")
    parts = [
        required("name", Id),
        optional("from", Date),
        sa.CheckConstraint("\"from\" >= '1900-01-01' AND \"from\" < '3000-01-01'", "from_year"),
        *number("grace_minutes", 0, 1440),
        *number("late_marks_per_half_day", 1, 31),
        *number("full_day_minutes", 0, 1440),
        *number("break_minutes", 0, 1440),
        *number("break_after_minutes", 0, 1440),
        *number("paid_break_minutes", 0, 1440),
        optional(daily, Name(16)),
        sa.CheckConstraint(f"{daily} = 'shift' OR ({_DIGITS[dialect()].format(daily)})", daily),
        *number("weekly_overtime_minutes", 0, 10080),
        optional("week_starts", Name(16)),
        one_of("week_starts", "Mon Tue Wed Thu Fri Sat Sun"),
        *number("overtime_step_minutes", 1, 1440),
        optional("approve_overtime", Boolean),
        *([flag] if dialect() == "sqlite" else []),
        optional("unpaid_leave", Sentence),
    ]
    create_table("policies", serial(), *parts, *unique_with_null("policies", "name", "from"))
    columns = [part.name for part in parts if isinstance(part, sa.Column)]
    triggers.watch("policies", columns, first='r."from"')


def number(name: str, least: int, most: int) -> tuple[sa.Column[int], sa.CheckConstraint]:
    whole = f" AND {name} = CAST({name} AS INTEGER)" if dialect() == "sqlite" else ""
    within = sa.CheckConstraint(f"{name} BETWEEN {least} AND {most}{whole}", name)
    return optional(name, Integer), within
