"""Is anything overdue, stuck or waiting for a person?"""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core import cron
from shared.core.clock import MINUTE, Instant, iso
from shared.core.settings import Settings
from shared.core.vocabulary import Environment, Job, MailState
from shared.db import rows, stamps
from shared.db.tables import outbox
from shared.telemetry import heartbeats, incidents
from shared.telemetry.heartbeats import JobState


def check(db: Connection, settings: Settings, now: Instant) -> dict[str, Any]:
    states = heartbeats.load(db)
    # Outside a laptop, a timer that has never fired is overdue too.
    expected = None if settings.env is Environment.LOCAL else stamps.when(db)
    jobs = [_job(states[job], expected, settings, now) for job in Job]
    mail = _mail(db, settings, now)
    unresolved = incidents.unresolved(db)
    problems = [f"{job['job']} is overdue" for job in jobs if job["overdue"]]
    problems += ["mail is stuck"] if mail["stuck"] else []
    problems += [f"incident {each['id']} is open" for each in unresolved]
    return {
        "healthy": not problems,
        "problems": problems,
        "jobs": jobs,
        "outbox": mail,
        "incidents": unresolved,
    }


def _job(
    state: JobState, expected: Instant | None, settings: Settings, now: Instant
) -> dict[str, Any]:
    since = state.succeeded_at or expected
    late = cron.seconds_late(settings.schedule(state.name), since, now) if since else 0
    return {
        "job": state.name,
        "last_run": iso(state.started_at),
        "outcome": state.outcome,
        "last_success": iso(state.succeeded_at),
        "overdue": late > settings.overdue_minutes * MINUTE,
    }


def _mail(db: Connection, settings: Settings, now: Instant) -> dict[str, int]:
    counts = sa.select(outbox.c.state, sa.func.count()).group_by(outbox.c.state)
    is_old = outbox.c.queued_at < now - settings.mail_stuck_minutes * MINUTE
    stuck = rows.count(db, outbox.c.state == MailState.QUEUED, is_old)
    found = dict(db.execute(counts).all())
    return {str(s): found.get(s, 0) for s in MailState} | {"stuck": stuck}
