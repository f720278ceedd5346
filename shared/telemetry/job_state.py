"""When each job last ran, and how that went: one row for each job."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.clock import Instant
from shared.db.tables import jobs
from shared.telemetry import incidents
from shared.vocabulary import Job, Outcome


class JobState(NamedTuple):
    name: Job
    started_at: Instant | None
    outcome: Outcome | None
    succeeded_at: Instant | None


def load(db: Connection) -> dict[Job, JobState]:
    return {row.name: JobState(*row) for row in db.execute(sa.select(jobs))}


def succeeded(db: Connection, job: Job, now: Instant) -> None:
    latest = {"started_at": now, "outcome": Outcome.OK, "succeeded_at": now}
    mine = jobs.update().where(jobs.c.name == job).values(latest)
    # Asked of the row itself, since a run beside this one may have failed meanwhile.
    if not db.execute(mine.where(jobs.c.outcome == Outcome.OK)).rowcount:
        db.execute(mine)
        incidents.recover(db, f"job/{job}", now)


def failed(db: Connection, job: Job, cause: str, now: Instant) -> None:
    db.execute(
        jobs.update().where(jobs.c.name == job).values(started_at=now, outcome=Outcome.FAILED)
    )
    incidents.report(db, f"job/{job}", f"{job} failed. {cause}", now)
