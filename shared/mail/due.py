"""Which queued mail goes next, and whether it is still worth sending."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.clock import Instant
from shared.db.json_tables import among
from shared.db.tables import bodies, outbox
from shared.db.types import Timestamp
from shared.mail.outbox import Mail
from shared.vocabulary import MailKind, MailState

# Given the time, a condition on an outbox row. It is part of the statement that claims the mail.
StillApplies = Callable[[ColumnElement[int]], ColumnElement[bool]]
# The keys of those mails that are still wanted. It may also `composer.rewrite` them.
StillWanted = Callable[[Connection, App, Sequence[Mail]], Collection[str]]

NOW = sa.bindparam("now", type_=Timestamp())
is_due = (outbox.c.state == sa.literal_column(f"'{MailState.QUEUED}'")) & (outbox.c.due_at <= NOW)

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
