"""One tick of a job, with its guards, its state and its heartbeat. Timers and the CLI call this."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from shared.app import App, Queue
from shared.attendance.healing import backfill, site_settings
from shared.core import cron
from shared.core.clock import MINUTE, Clock, iso
from shared.core.errors import Misconfigured, Unavailable
from shared.core.vocabulary import Job, MailKind, Outcome
from shared.db import faults
from shared.history import submissions
from shared.mail import outbox, sender
from shared.mail.sender import StillWanted
from shared.swipe_out import reminders
from shared.telemetry import heartbeats
from shared.telemetry.heartbeats import Heartbeat
from shared.terminals import relays, terminals

Counts = dict[str, int]

# Azure's portal runs a timer by hand, and only the time tells that from a tick.
_ON_TIME = 5 * MINUTE


class _Tick(NamedTuple):
    queue: Queue | None
    is_scheduled: bool


_STILL_APPLIES = {MailKind.REMINDER: reminders.still_applies}


def _digests_still_wanted(db: Connection, app: App, mails: Sequence[outbox.Mail]) -> list[str]:
    from shared.follow_ups import writer  # It loads the template engine.

    return writer.digests_still_wanted(db, app, mails)


def _nudges_still_wanted(db: Connection, app: App, mails: Sequence[outbox.Mail]) -> list[str]:
    from shared.attendance import nudges  # So does this.

    return nudges.still_wanted(db, app, mails)


_STILL_WANTED: dict[MailKind, StillWanted] = {
    MailKind.REMINDER: reminders.still_wanted,
    MailKind.DIGEST: _digests_still_wanted,
    MailKind.NUDGE: _nudges_still_wanted,
    MailKind.QUEUE: _nudges_still_wanted,
    MailKind.ANSWER: _nudges_still_wanted,
}


def run(
    job: Job,
    start: Callable[[], App] = App.start,
    queue: Queue | None = None,
    past_due: bool = False,
    by_timer: bool = False,
) -> Counts:
    """A failure is raised again, so that the invocation fails and Azure's own alerts see it."""
    app, late, error = None, 0, None
    counts: Counts = {}
    try:
        app = start()
        if job is not Job.GAP_FILL:
            app.check_may_mail()
        app.database.check_may_write()
        site_settings.record(app)
        late = _seconds_late(app, job, past_due)
        _WORK[job](app, _Tick(queue, by_timer and (past_due or late < _ON_TIME)), counts)
        app.database.write(heartbeats.succeeded, job, app.now)
    except BaseException as failure:
        error = type(failure).__name__
        may_record = not isinstance(failure, Misconfigured | Unavailable)
        if app and isinstance(failure, Exception) and may_record:
            with suppress(Exception):  # The database may be what failed.
                app.database.write(heartbeats.failed, job, faults.describe(failure), app.now)
        raise
    finally:
        clock = app.clock if app else Clock.read()
        outcome, duration = Outcome.FAILED if error else Outcome.OK, int(clock.elapsed * 1000)
        beat = Heartbeat(job, outcome, iso(clock.now), duration, late, past_due, counts, error)
        heartbeats.send(beat, app)
    return counts


def _seconds_late(app: App, job: Job, past_due: bool) -> int:
    """Since the latest tick or, after downtime, since the first one that was missed."""
    schedule = app.settings.schedule(job)
    last_run = app.database.read(heartbeats.load)[job].started_at if past_due else None
    return cron.seconds_late(schedule, last_run, app.now)


def _swipe_out(app: App, tick: _Tick, counts: Counts) -> None:
    try:
        counts.update(reminders.queue(app))
    finally:  # Mail that is already queued goes, whatever happened above.
        counts.update(sender.drain(app, _STILL_APPLIES, _STILL_WANTED))
    terminals.watch(app)
    if tick.queue:
        counts["chunks_queued"] = backfill.sweep(app, tick.queue)


def _gap_fill(app: App, tick: _Tick, counts: Counts) -> None:
    relays.release(app)
    counts.update(backfill.gap_fill(app, tick.queue))
    app.database.write(backfill.forget_old, app.settings, app.now)
    app.database.write(submissions.forget_old, app.now)
    app.database.write(outbox.forget_old_bodies, app.settings, app.now)


def _follow_ups(app: App, tick: _Tick, counts: Counts) -> None:
    from shared.attendance import nudges  # These load the template engine.
    from shared.follow_ups import writer

    try:
        counts.update(writer.run(app, lets_sleep=tick.is_scheduled))
        counts.update(nudges.queue(app))
    finally:
        wanted = _STILL_WANTED
        if counts.get("digests") or counts.get("nudges"):
            wanted = {kind: _unless_just_written(check) for kind, check in wanted.items()}
        counts.update(sender.drain(app, _STILL_APPLIES, wanted))
    app.database.write(outbox.forget_old_bodies, app.settings, app.now)


def _unless_just_written(check: StillWanted) -> StillWanted:
    """A run need not work out again the mail that it sends straight after writing it."""

    def wanted(db: Connection, app: App, mails: Sequence[outbox.Mail]) -> list[str]:
        is_soon = app.clock.running - app.now < MINUTE
        fresh = [mail.mail_key for mail in mails if is_soon and mail.about_time == app.now]
        waited = [mail for mail in mails if mail.mail_key not in fresh]
        return [*fresh, *(check(db, app, waited) if waited else ())]

    return wanted


_WORK = {Job.SWIPE_OUT: _swipe_out, Job.GAP_FILL: _gap_fill, Job.FOLLOW_UPS: _follow_ups}
