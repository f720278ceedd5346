"""The incident log: only what a person must act on, and each cause once."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.core.clock import Instant, iso
from shared.core.errors import NotFound, Run
from shared.db import locks
from shared.db.json_tables import among
from shared.db.locks import Lock
from shared.db.tables import incidents

LONGEST_CAUSE = 200
_open = incidents.c.resolved_at.is_(None)


def report(db: Connection, cause: str, summary: str, now: Instant) -> None:
    locks.take(db, Lock.INCIDENTS)
    cause, latest = cause[:LONGEST_CAUSE], {"summary": summary[:1000], "last_seen": now}
    again = incidents.update().where(_open, incidents.c.cause == cause)
    if not db.execute(again.values(occurrences=incidents.c.occurrences + 1, **latest)).rowcount:
        db.execute(incidents.insert().values(cause=cause, occurrences=1, first_seen=now, **latest))


def recover(db: Connection, cause: str, now: Instant) -> None:
    close(db, incidents.c.cause == cause[:LONGEST_CAUSE], now)


def reconcile(db: Connection, family: str, current: Mapping[str, str], now: Instant) -> None:
    """Report these causes of a family, and close its others."""
    causes = {f"{family}/{name}"[:LONGEST_CAUSE]: summary for name, summary in current.items()}
    others = incidents.c.cause.startswith(f"{family}/") & ~among(incidents.c.cause, causes)
    close(db, others, now)
    for cause, summary in causes.items():
        report(db, cause, summary, now)


def resolve(db: Connection, id_: int, now: Instant) -> None:
    if not close(db, incidents.c.id == id_, now):
        raise NotFound(f"There is no open incident {id_}.", Run("status", "to list them"))


def unresolved(db: Connection) -> list[dict[str, Any]]:
    query = sa.select(incidents).where(_open).order_by(incidents.c.id)
    return [
        {
            "id": row.id,
            "cause": row.cause,
            "summary": row.summary,
            "count": row.occurrences,
            "first_seen": iso(row.first_seen),
            "last_seen": iso(row.last_seen),
        }
        for row in db.execute(query)
    ]


def close(db: Connection, which: ColumnElement[bool], now: Instant) -> int:
    return db.execute(incidents.update().where(_open, which).values(resolved_at=now)).rowcount
