"""Drains the outbox: claim one mail under a lease, send it, and record that at once.

A sender that dies between the send and its record has sent one mail that will go again when the
lease ends. That duplicate is the price of never losing one.
"""

import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import closing, suppress
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.core.clock import DAY, Instant, Seconds
from shared.core.vocabulary import MailKind, MailState
from shared.db.json_tables import among
from shared.db.tables import bodies, outbox
from shared.db.types import Timestamp, constant
from shared.mail import alerts, transports
from shared.mail.outbox import Mail
from shared.mail.transports import (
    Deferred,
    Held,
    Outgoing,
    Rejected,
    Transport,
    Undelivered,
)

# Given the time, a condition on an outbox row. It is part of the statement that claims the mail.
StillApplies = Callable[[ColumnElement[int]], ColumnElement[bool]]
# The keys of those mails that are still wanted. It may also `composer.rewrite` them.
StillWanted = Callable[[Connection, App, Sequence[Mail]], Collection[str]]

NOW = sa.bindparam("now", type_=Timestamp())
is_due = (outbox.c.state == constant(MailState.QUEUED)) & (outbox.c.due_at <= NOW)

_BATCH = 50
_is_reminder = outbox.c.kind == MailKind.REMINDER
_rank = sa.case((_is_reminder, 0), else_=1)
_expired = outbox.c.expires_at <= NOW


class Due(NamedTuple):
    id: int
    kind: MailKind
    recipient: str
    attempts: int
    queued_at: Instant
    message: str


def anything(db: Connection, now: Instant) -> bool:
    return db.scalar(sa.select(outbox.c.id).where(is_due).limit(1), {"now": now}) is not None


class Chooser:
    """A kind with neither sort of check is wanted until it expires."""

    def __init__(
        self,
        app: App,
        applies: Mapping[MailKind, StillApplies],
        wanted: Mapping[MailKind, StillWanted],
    ) -> None:
        self._app, self._wanted = app, wanted
        each = ((outbox.c.kind != kind) | check(NOW) for kind, check in applies.items())
        self.applies = sa.and_(~_expired, *each)
        self.only_reminders = False

    def next(self, db: Connection, *, far_end: bool) -> tuple[list[Due], int]:
        """With the number that were dropped instead. From the far end, it is one fresh mail."""
        order = [_rank, outbox.c.attempts, outbox.c.id]
        if far_end:
            order = [outbox.c.attempts, _rank.desc(), outbox.c.id.desc()]
        query = sa.select(*outbox.c["id", "kind", *Mail._fields]).where(is_due).order_by(*order)
        if self.only_reminders:
            query = query.where(_is_reminder)
        rows = db.execute(query.limit(1 if far_end else _BATCH), self._now).all()
        dropped = 0
        for kind, wanted in self._wanted.items():
            if mails := [Mail(*row[2:]) for row in rows if row.kind is kind]:
                unwanted = {each.mail_key for each in mails} - set(wanted(db, self._app, mails))
                dropped += self._drop(db, among(outbox.c.mail_key, unwanted)) if unwanted else 0
        message = sa.select(bodies.c.message).where(bodies.c.mail_key == outbox.c.mail_key)
        query = sa.select(*outbox.c[Due._fields[:-1]], message.scalar_subquery())
        chosen = query.where(among(outbox.c.id, [row.id for row in rows]), is_due).order_by(*order)
        return list(map(Due._make, db.execute(chosen, self._now))) if rows else [], dropped

    def drop_stale(self, db: Connection, *which: ColumnElement[bool]) -> int:
        return self._drop(db, ~self.applies, *which)

    def _drop(self, db: Connection, *which: ColumnElement[bool]) -> int:
        why = sa.case((_expired, "It expired unsent."), else_="It no longer applies.")
        drop = outbox.update().where(is_due, *which).values(state=MailState.DROPPED, reason=why)
        return db.execute(drop, self._now).rowcount

    @property
    def _now(self) -> dict[str, Instant]:
        return {"now": self._app.clock.running}


_FAULTS_IN_A_ROW = 3

_is_this = outbox.c.id == sa.bindparam("mail")
# A rising count of attempts is the fence: whoever raises it holds the lease.
_as_seen = _is_this & (outbox.c.attempts == sa.bindparam("seen"))
_change = outbox.update().where(_is_this)


class _Stop(Exception):
    """Nothing more can go in this run. The mail keeps."""


class _ChooseAgain(Exception):
    """The rest of this batch is no longer what should go next."""


def drain(
    app: App, applies: Mapping[MailKind, StillApplies], wanted: Mapping[MailKind, StillWanted]
) -> Counter[str]:
    app.check_may_mail()
    if not app.database.read(anything, app.clock.running):
        return Counter()
    with closing(transports.for_app(app)) as transport:
        return _Sender(app, transport, Chooser(app, applies, wanted)).run()


class _Sender:
    def __init__(self, app: App, transport: Transport, chooser: Chooser) -> None:
        self.app, self.transport, self.chooser = app, transport, chooser
        self.write = app.database.write
        self.counts: Counter[str] = Counter()
        self.faults_in_a_row = 0
        self.just_sent: tuple[Due, str] | None = None
        self.deadline = app.clock.elapsed + app.settings.drain_seconds
        self.claim = (
            outbox.update()
            .where(_as_seen, is_due, chooser.applies, outbox.c.queued_at == sa.bindparam("since"))
            .values(attempts=outbox.c.attempts + 1, attempted_at=NOW, reason=sa.null())
            .values(quota_used=outbox.c.quota_used + sa.bindparam("cost"))
        )

    def run(self) -> Counter[str]:
        self.counts["mail_dropped"] += self.write(self.chooser.drop_stale)
        with suppress(_Stop):
            while batch := self._next_batch():
                try:
                    with suppress(_ChooseAgain):
                        for mail in batch:
                            self._deal_with(mail)
                finally:
                    self.write(self._record)
                    self.just_sent = None
        self.write(alerts.close_those_over, self.app.now)
        return +self.counts

    def _next_batch(self) -> list[Due]:
        # After a fault, one from the far end shows whether it is the service or only some mails.
        far_end = self.faults_in_a_row % 2 == 1
        while True:
            batch, dropped = self.write(self.chooser.next, far_end=far_end)
            self.counts["mail_dropped"] += dropped
            if batch or not dropped:
                return batch

    def _deal_with(self, mail: Due) -> None:
        if self._take(mail):
            self._send(mail)
        else:  # Another sender has it, or it no longer applies.
            stale = self.write(self.chooser.drop_stale, outbox.c.id == mail.id)
            self.counts["mail_dropped"] += stale

    def _take(self, mail: Due) -> bool:
        wait, cost = 0, self._cost(mail)
        while self.app.clock.elapsed + wait < self.deadline:
            if wait:
                time.sleep(wait)
            claimed, wait = self.write(self._claim, mail, cost)
            self.just_sent = None
            if not wait:
                return claimed
            if wait == DAY and mail.kind is not MailKind.REMINDER:
                self.chooser.only_reminders = True
                raise _ChooseAgain
        raise _Stop

    def _claim(self, db: Connection, mail: Due, cost: float) -> tuple[bool, Seconds]:
        """Whether the mail is now ours, or else how long the quota says to wait."""
        self._record(db)  # The send before this one shares the commit.
        now, quota = self.app.clock.running, self.transport.quota
        if quota and (wait := quota.wait(db, mail.kind, cost, now)):
            if wait == DAY:
                alerts.quota_reached(db, mail.kind, self.app.now)
            return False, wait
        seen = {"mail": mail.id, "seen": mail.attempts, "since": mail.queued_at}
        lease = {"now": now, "due_at": now + self.app.settings.lease_seconds, "cost": cost}
        return db.execute(self.claim, seen | lease).rowcount > 0, 0

    def _cost(self, mail: Due) -> float:
        return self.transport.quota.cost(mail.message) if self.transport.quota else 0

    def _send(self, mail: Due) -> None:
        outgoing = Outgoing.of(mail.id, mail.kind, mail.queued_at, mail.message)
        try:
            receipt = transports.attempt(self.transport, mail.recipient, outgoing)
        except Rejected as error:
            self.write(self._set_aside, mail, error)
            self.counts["mail_set_aside"] += 1
        except Deferred as error:
            self.write(self._back_off, mail, error)
            self.counts["mail_deferred"] += 1
            self.faults_in_a_row += 1
            is_hopeless = isinstance(error, Held) or self.faults_in_a_row >= _FAULTS_IN_A_ROW
            raise (_Stop if is_hopeless else _ChooseAgain) from None
        else:
            self.just_sent = mail, receipt
            self.counts["mail_sent"] += 1
            self.faults_in_a_row = 0

    def _record(self, db: Connection) -> None:
        if self.just_sent is None:
            return
        mail, receipt = self.just_sent
        sent = {"state": MailState.SENT, "transport_id": receipt, "reason": None}
        db.execute(_change, {"mail": mail.id, **sent})
        if self.counts["mail_sent"] == 1:
            alerts.sent(db, mail.kind, self.app.now)

    def _set_aside(self, db: Connection, mail: Due, error: Rejected) -> None:
        self._release(db, mail, error, state=MailState.SET_ASIDE)
        alerts.rejected(db, mail.id, mail.recipient, error, self.app.now)

    def _back_off(self, db: Connection, mail: Due, error: Deferred) -> None:
        settings, now = self.app.settings, self.app.clock.running
        held = min(error.seconds, DAY) if isinstance(error, Held) else 0
        pause = settings.backoff_seconds << min(mail.attempts, 20)
        pause = max(min(pause, settings.backoff_max_seconds), held)
        self._release(db, mail, error, due_at=now + pause)
        if held > 0:  # The limit is the mailbox's, so the rest of the mail waits too.
            wait = outbox.update().where(is_due).values(due_at=now + held, reason=error.reason)
            db.execute(wait, {"now": now})
        alerts.deferred(db, error, mail.queued_at, self.app.now)

    def _release(self, db: Connection, mail: Due, error: Undelivered, **values: Any) -> None:
        if error.is_certain:
            values["quota_used"] = outbox.c.quota_used - self._cost(mail)
        still_ours = outbox.update().where(_as_seen, outbox.c.state == MailState.QUEUED)
        seen = {"mail": mail.id, "seen": mail.attempts + 1}
        db.execute(still_ours.values(reason=error.reason, **values), seen)
