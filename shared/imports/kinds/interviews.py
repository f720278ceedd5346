"""Files of interviews."""

from typing import Any

from sqlalchemy import Connection

from shared.db import tables
from shared.db.filters import Filter
from shared.follow_ups import interviews
from shared.imports import values
from shared.imports.columns import APPLICATION, DATE, NEW, OPTIONAL, Column
from shared.imports.kind import FileKind


def _export(db: Connection, only: Filter) -> list[dict[str, Any]]:
    where = only.where(owner=tables.interviews.c.owner, date=tables.interviews.c.date)
    return [each._asdict() for each in interviews.load(db, *where)]


COLUMNS = (
    Column("id", OPTIONAL, values.identifier, "interview id"),
    APPLICATION._replace(need=NEW),
    Column("date", NEW, DATE, "interview date"),
    Column("owner", OPTIONAL, values.owner, "owner email, applicant email"),
)

KIND = FileKind(COLUMNS, interviews.save, interviews.remove, _export, filters="dates, owner")
