"""Mail that somebody has just asked for: a link to sign in, to their board or to their timer.

It goes at once, and only its record is stored, so nobody can read the link in the outbox. Anybody
may ask for any address, so asking is limited, and its outcome is never told.
"""

import time
import uuid
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.core.clock import DAY, MINUTE
from shared.core.vocabulary import Environment, MailKind, MailState
from shared.db import locks, rows
from shared.db.locks import Lock
from shared.db.tables import outbox
from shared.mail import addresses, alerts, composer, transports
from shared.mail.composer import Letter
from shared.mail.outbox import Mail
from shared.mail.placeholders import Model
from shared.mail.transports import Outgoing, Transport, Undelivered

# The most that one address is sent within each length of time.
LIMITS = {15 * MINUTE: 3, DAY: 10}
# Links that failed do not count as sent. This only bounds what one address can cost in an outage.
_MOST_FAILED = {15 * MINUTE: 20}

_is_asked_for = outbox.c.kind.in_([kind for kind in MailKind if kind.is_asked_for])


class Addressee(NamedTuple):
    about: str  # the employee's id, or else the address
    model: Model  # as in `templates.SAMPLES`


Prepare = Callable[[Connection], Addressee | None]


def send(app: App, kind: MailKind, address: str, prepare: Prepare, asking: str) -> None:
    """`prepare` makes the link, or gives None for an address that is not known. It runs in a
    write transaction, and only when a mail may go, so asking too often spoils no earlier link.

    `asking` is the same for both halves of a double tap, which get one mail.
    """
    began, address = time.monotonic(), address.strip().lower()
    app.check_may_mail()
    if addresses.is_valid(address):
        with closing(transports.for_app(app)) as transport:
            claimed = app.database.write(_claim, app, transport, kind, address, prepare, asking)
            if claimed:
                _deliver(app, transport, kind, address, *claimed)
    if app.settings.env is Environment.PRODUCTION:  # Or a quick answer would say "not known".
        time.sleep(max(0, began + app.settings.link_reply_seconds - time.monotonic()))


def _claim(
    db: Connection,
    app: App,
    transport: Transport,
    kind: MailKind,
    address: str,
    prepare: Prepare,
    asking: str,
) -> tuple[int, str] | None:
    locks.take(db, Lock.MAIL)
    if _has_had_enough(db, app, address, asking) or not _is_room(db, app, transport, kind):
        return None
    if (to := prepare(db)) is None:
        return None
    # If this process dies, a sender finds the mail expired, and drops it on record.
    over = app.now + app.settings.lease_seconds
    mail = Mail(f"{kind}/{uuid.uuid4().hex}/{asking}", address, to.about, app.now, over)
    [[(_, message)]] = composer.compose(db, kind, [Letter(mail, to.model["Name"], to.model)], app)
    times = {"queued_at": app.now, "attempted_at": app.now, "due_at": over}
    claim = {"state": MailState.QUEUED, "attempts": 1, "quota_used": 1 if transport.quota else 0}
    return rows.add(db, outbox, {"kind": kind, **mail._asdict(), **times, **claim}), message


def _has_had_enough(db: Connection, app: App, address: str, asking: str) -> bool:
    recent = (outbox.c.recipient == address) & (outbox.c.attempted_at > app.now - max(LIMITS))
    query = sa.select(*outbox.c["attempted_at", "state", "mail_key"]).where(_is_asked_for, recent)
    tries = [
        (app.now - at, state is MailState.DROPPED, key) for at, state, key in db.execute(query)
    ]
    if any(key.endswith(f"/{asking}") and not failed for _, failed, key in tries):
        return True
    return any(
        sum(age < span and failed is of_failed for age, failed, _ in tries) >= most
        for of_failed, limits in ((False, LIMITS), (True, _MOST_FAILED))
        for span, most in limits.items()
    )


def _is_room(db: Connection, app: App, transport: Transport, kind: MailKind) -> bool:
    if (quota := transport.quota) is None:
        return True
    today = _is_asked_for & (outbox.c.attempted_at >= app.now - DAY)
    used = db.scalar(sa.select(sa.func.sum(outbox.c.quota_used)).where(today)) or 0
    is_spent = used >= app.settings.link_share * quota.per_day
    wait = DAY if is_spent else quota.wait(db, kind, 1, app.now)
    if wait == DAY:
        alerts.quota_reached(db, kind, app.now)
    return not wait


def _deliver(
    app: App, transport: Transport, kind: MailKind, address: str, id_: int, message: str
) -> None:
    try:
        receipt = transports.attempt(transport, address, Outgoing.of(id_, kind, app.now, message))
    except Undelivered as error:
        app.database.write(_record_failure, app, id_, error)
    else:
        app.database.write(_record_success, app, id_, kind, receipt)


def _record_success(db: Connection, app: App, id_: int, kind: MailKind, receipt: str) -> None:
    ours = outbox.update().where(outbox.c.id == id_)
    db.execute(ours.values(state=MailState.SENT, transport_id=receipt, reason=None))
    alerts.sent(db, kind, app.now)


def _record_failure(db: Connection, app: App, id_: int, error: Undelivered) -> None:
    """It is not tried again: whoever is waiting asks again."""
    ours = outbox.update().where(outbox.c.id == id_)
    unused = {"quota_used": 0} if error.is_certain else {}
    db.execute(ours.values(state=MailState.DROPPED, reason=error.reason, **unused))
    alerts.link_failed(db, error, app.now)
