"""The incidents that sending opens, and when each is over."""

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.clock import MINUTE, Instant
from shared.core.vocabulary import MailKind, MailState
from shared.db import rows, tables
from shared.db.tables import outbox
from shared.mail.transports import Deferred, Outage, Rejected, Undelivered
from shared.telemetry import incidents

_OUTAGE, _FAILING, _LINKS, _QUOTA = "mail/outage", "mail/failing", "mail/links", "mail/quota"
_REJECTED = "mail/rejected/"
# One bad tick needs nobody.
_PATIENCE = 20 * MINUTE

_queued = outbox.c.state == MailState.QUEUED


def rejected(db: Connection, id_: int, recipient: str, error: Rejected, now: Instant) -> None:
    summary = (
        f"Mail {id_} to {recipient!r} was rejected and set aside. {error.reason} "
        "Correct the cause, then retry it."
    )
    incidents.report(db, _REJECTED + recipient, summary, now)


def deferred(db: Connection, error: Deferred, queued_at: Instant, now: Instant) -> None:
    if isinstance(error, Outage):
        summary = f"No mail can be sent. What is queued is being kept. {error.reason}"
        incidents.report(db, _OUTAGE, summary, now)
    elif now - queued_at >= _PATIENCE:
        summary = (
            f"Some mail has failed for over {_PATIENCE // MINUTE} minutes, and is still being "
            f"tried. {error.reason} The outbox shows which."
        )
        incidents.report(db, _FAILING, summary, now)


def link_failed(db: Connection, error: Undelivered, now: Instant) -> None:
    """At once, since nothing tries a link again and its owner is told that it is on its way."""
    summary = (
        f"A link that somebody asked for was not sent, so they cannot get in. {error.reason} "
        "`daykeeper console link ADDRESS` prints a link to the console meanwhile."
    )
    incidents.report(db, _LINKS, summary, now)


def quota_reached(db: Connection, kind: MailKind, now: Instant) -> None:
    fate = "is not being sent" if kind.is_asked_for else "waits, and may expire"
    summary = (
        f"Mail of the kind {kind} {fate}: the last 24 hours have used its share of "
        "DAYKEEPER_GMAIL_PER_DAY. If this is usual, raise that as far as Google allows."
    )
    incidents.report(db, _quota(kind), summary, now)


def sent(db: Connection, kind: MailKind, now: Instant) -> None:
    incidents.recover(db, _OUTAGE, now)
    if kind.is_asked_for:
        incidents.recover(db, _LINKS, now)
        incidents.recover(db, _quota(kind), now)


def close_those_over(db: Connection, now: Instant) -> None:
    """A rejection is over once its mail is sent, or dropped because the address was corrected."""
    log = tables.incidents.c
    is_still_set_aside = sa.exists().where(
        outbox.c.state == MailState.SET_ASIDE,
        outbox.c.attempted_at >= log.first_seen,
        sa.func.substring(_REJECTED + outbox.c.recipient, 1, incidents.LONGEST_CAUSE) == log.cause,
    )
    incidents.close(db, log.cause.startswith(_REJECTED) & ~is_still_set_aside, now)
    if not rows.exists(db, _queued, outbox.c.reason.is_not(None)):
        incidents.recover(db, _FAILING, now)
    if not rows.exists(db, _queued):
        incidents.recover(db, _QUOTA, now)


def _quota(kind: MailKind) -> str:
    return f"{_QUOTA}/links" if kind.is_asked_for else _QUOTA
