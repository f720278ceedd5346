"""Month-end."""

from sqlalchemy import Date

from shared.db.tables.columns import (
    optional,
    required,
    serial,
    table,
)
from shared.db.types import Timestamp

closings = table(
    "closings",
    serial(),
    optional("closed_through", Date),
    required("recorded_at", Timestamp()),
)
