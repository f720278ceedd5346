"""Employees and their terms."""

import sqlalchemy as sa
from sqlalchemy import Date, ForeignKey

from shared.db.tables.columns import (
    Address,
    Id,
    Label,
    key,
    optional,
    required,
    serial,
    table,
    unique_with_null,
)

employees = table(
    "employees",
    key("id", Id),
    required("name", Label),
    optional("email", Address),
    required("joined", Date),
    optional("left", Date),
    # While this equals `joined`, that date is only a guess from a punch log.
    optional("first_punch", Date),
)

assignments = table(
    "assignments",
    serial(),
    required("employee", Id, ForeignKey("employees.id", ondelete="CASCADE")),
    optional("from", Date),
    required("location", Id, ForeignKey("locations.name")),
    optional("shift", Id),
    optional("badge", Id),
    *unique_with_null("assignments", "employee", "from"),
    sa.Index("ix_assignments_employee", "employee"),
    known_by=("employee", "from"),
)
