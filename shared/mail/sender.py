"""Drains the outbox: claim one mail under a lease, send it, and record that at once.

A sender that dies between the send and its record has sent one mail that will go again when the
lease ends. That duplicate is the price of never losing one.
"""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.clock import DAY, Instant, local
from shared.db.tables import bodies, outbox
from shared.db.types import Timestamp
from shared.mail import addresses, transports
from shared.mail.transports.contract import Deferred, Held, Outage, Outgoing, Rejected, Transport
from shared.telemetry import incidents
from shared.vocabulary import MailKind, MailState

# Given the time, a condition on an outbox row: is this mail still worth sending?
StillApplies = Callable[[ColumnElement[int]], ColumnElement[bool]]

_BATCH = 50
_FAULTS_IN_A_ROW = 3
_OUTAGE = "mail/outage"

_now = sa.bindparam("now", type_=Timestamp())
_is_due = (outbox.c.state == sa.literal_column(f"'{MailState.QUEUED}'")) & (outbox.c.due_at <= _now)
_is_this = outbox.c.id == sa.bindparam("mail")
# A rising count of attempts is the fence: whoever raises it holds the lease.
_as_seen = _is_this & (outbox.c.attempts == sa.bindparam("seen"))
_change = outbox.update().where(_is_this)


class _Due(NamedTuple):
    id: int
    kind: MailKind
    recipient: str
    attempts: int
    queued_at: Instant
    message: str


class _Stop(Exception):
    """Nothing more can go in this run. The mail keeps."""


def drain(app: App, checks: Mapping[MailKind, StillApplies]) -> Counter[str]:
    app.check_may_mail()
    if not app.database.read(_due, app.clock.running, 1):
        return Counter()
    with closing(transports.for_environment(app.settings)) as transport:
        return _Sender(app, transport, checks).run()


def _due(db: Connection, now: Instant, most: int) -> list[_Due]:
    reminders_first = sa.case((outbox.c.kind == MailKind.REMINDER, 0), else_=1)
    message = sa.select(bodies.c.message).where(bodies.c.mail_key == outbox.c.mail_key)
    chosen = (
        sa.select(outbox.c.id).where(_is_due).order_by(reminders_first, outbox.c.id).limit(most)
    )
    query = (
        sa.select(*(outbox.c[name] for name in _Due._fields[:-1]), message.scalar_subquery())
        .where(outbox.c.id.in_(chosen.correlate(None)))
        .order_by(reminders_first, outbox.c.id)
    )
    return list(map(_Due._make, db.execute(query, {"now": now})))


class _Sender:
    def __init__(
        self, app: App, transport: Transport, checks: Mapping[MailKind, StillApplies]
    ) -> None:
        self.app = app
        self.transport = transport
        self.counts: Counter[str] = Counter()
        self.faults_in_a_row = 0
        self.just_sent: tuple[_Due, str] | None = None
        self.deadline = app.clock.elapsed + app.settings.drain_seconds
        expired = outbox.c.expires_at <= _now
        wanted = ~expired & sa.or_(
            *((outbox.c.kind == kind) & applies(_now) for kind, applies in checks.items())
        )
        why = sa.case((expired, "It expired unsent."), else_="It no longer applies.")
        self.drop = (
            outbox.update().where(_is_due, ~wanted).values(state=MailState.DROPPED, reason=why)
        )
        self.claim = (
            outbox.update()
            .where(_as_seen, _is_due, wanted, outbox.c.queued_at == sa.bindparam("since"))
            .values(attempts=outbox.c.attempts + 1, attempted_at=_now, reason=sa.null())
            .values(quota_used=outbox.c.quota_used + sa.bindparam("cost"))
        )

    def run(self) -> Counter[str]:
        self._drop_unwanted()
        with suppress(_Stop):
            while batch := self.app.database.read(_due, self.app.clock.running, _BATCH):
                try:
                    for mail in batch:
                        if self._take(mail):
                            self._send(mail)
                        else:  # Another sender has it, or it no longer applies.
                            self._drop_unwanted(outbox.c.id == mail.id)
                finally:
                    self.app.database.write(self._record)
                    self.just_sent = None
        return +self.counts

    def _drop_unwanted(self, *among: ColumnElement[bool]) -> None:
        drop, now = self.drop.where(*among), {"now": self.app.clock.running}
        self.counts["mail_dropped"] += self.app.database.write(
            lambda db: db.execute(drop, now).rowcount
        )

    def _take(self, mail: _Due) -> bool:
        wait, cost = 0, self._cost(mail)
        while self.app.clock.elapsed + wait < self.deadline:
            if wait:
                time.sleep(wait)
            claimed, wait = self.app.database.write(self._claim, mail, cost)
            self.just_sent = None
            if not wait:
                return claimed
        raise _Stop

    def _claim(self, db: Connection, mail: _Due, cost: float) -> tuple[bool, int]:
        """Whether the mail is now ours, or else how long the quota says to wait."""
        self._record(db)  # The send before this one shares the commit.
        now, quota = self.app.clock.running, self.transport.quota
        if quota and (wait := quota.wait(db, mail.kind, cost, now)):
            return False, wait
        seen = {"mail": mail.id, "seen": mail.attempts, "since": mail.queued_at}
        lease = {"now": now, "due_at": now + self.app.settings.lease_seconds, "cost": cost}
        return db.execute(self.claim, seen | lease).rowcount > 0, 0

    def _cost(self, mail: _Due) -> float:
        return self.transport.quota.cost(mail.message) if self.transport.quota else 0

    def _send(self, mail: _Due) -> None:
        try:
            if not addresses.is_valid(mail.recipient):
                raise Rejected("That is not a mail address.")
            name = f"{local(mail.queued_at):%Y%m%d-%H%M%S}-{mail.kind}-{mail.id}"
            receipt = self.transport.send(Outgoing(name, mail.message.encode()))
        except Rejected as error:
            self.app.database.write(self._set_aside, mail, error)
            self.counts["mail_set_aside"] += 1
        except Deferred as error:
            self.app.database.write(self._back_off, mail, error)
            self.counts["mail_deferred"] += 1
            self.faults_in_a_row += 1
            if isinstance(error, Held) or self.faults_in_a_row >= _FAULTS_IN_A_ROW:
                raise _Stop from None
        else:
            self.just_sent = mail, receipt
            self.counts["mail_sent"] += 1
            self.faults_in_a_row = 0

    def _record(self, db: Connection) -> None:
        if self.just_sent is None:
            return
        mail, receipt = self.just_sent
        sent = {"state": MailState.SENT, "transport_id": receipt[:200], "reason": None}
        db.execute(_change, {"mail": mail.id, **sent})
        if self.counts["mail_sent"] == 1:
            incidents.recover(db, _OUTAGE, self.app.now)
        if mail.attempts:
            incidents.recover(db, _rejection(mail), self.app.now)

    def _set_aside(self, db: Connection, mail: _Due, error: Rejected) -> None:
        self._release(db, mail, error, state=MailState.SET_ASIDE)
        summary = (
            f"Mail {mail.id} to {mail.recipient!r} was rejected and set aside. {error} "
            "Correct the cause, then retry it."
        )
        incidents.report(db, _rejection(mail), summary, self.app.now)

    def _back_off(self, db: Connection, mail: _Due, error: Deferred) -> None:
        settings, now = self.app.settings, self.app.clock.running
        held = min(error.seconds, DAY) if isinstance(error, Held) else 0
        pause = settings.backoff_seconds << min(mail.attempts, 20)
        pause = max(min(pause, settings.backoff_max_seconds), held)
        self._release(db, mail, error, due_at=now + pause)
        if held > 0:  # The limit is the mailbox's, so the rest of the mail waits too.
            wait = outbox.update().where(_is_due).values(due_at=now + held, reason=_reason(error))
            db.execute(wait, {"now": now})
        if isinstance(error, Outage):
            summary = f"No mail can be sent, and all of it is being kept. {error}"
            incidents.report(db, _OUTAGE, summary, self.app.now)

    def _release(self, db: Connection, mail: _Due, error: Exception, **values: Any) -> None:
        if isinstance(error, Rejected | Held):  # It certainly did not go.
            values["quota_used"] = outbox.c.quota_used - self._cost(mail)
        still_ours = outbox.update().where(_as_seen, outbox.c.state == MailState.QUEUED)
        seen = {"mail": mail.id, "seen": mail.attempts + 1}
        db.execute(still_ours.values(reason=_reason(error), **values), seen)


def _reason(error: Exception) -> str:
    return str(error)[:1000]


def _rejection(mail: _Due) -> str:
    return f"mail/rejected/{mail.recipient}"
