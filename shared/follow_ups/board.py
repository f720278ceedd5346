"""What an owner can see and do. None of it touches the ledger, or a column that a sync writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import blake2s

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, RowMapping

from shared.clock import Instant, local, utc_date, zone_named
from shared.db import bulk
from shared.db.tables import applications, interviews, tasks
from shared.errors import NotFound
from shared.settings import Settings
from shared.vocabulary import TaskState


@dataclass(frozen=True)
class Board:
    """With no owner, it is the whole site's: for the command line and function keys."""

    db: Connection
    owner: str | None = None

    def tasks(self) -> Sequence[RowMapping]:
        own = tasks.c["id", "due", "state", "title", "note"]
        query = (
            sa.select(*own, applications.c.id.label("application"))
            .join_from(applications, tasks)
            .where(self._mine)
        )
        return self.db.execute(query.order_by(tasks.c.due, tasks.c.id)).mappings().all()

    def applications(self) -> Sequence[RowMapping]:
        latest = sa.select(sa.func.max(interviews.c.date)).where(
            interviews.c.application == applications.c.id
        )
        query = sa.select(applications, latest.scalar_subquery().label("interview"))
        ordered = query.where(self._mine).order_by(applications.c.company, applications.c.id)
        return self.db.execute(ordered).mappings().all()

    def today(self, settings: Settings, now: Instant) -> date:
        stated = self.db.scalar(sa.select(sa.func.max(applications.c.timezone)).where(self._mine))
        try:
            return local(now, zone_named(stated or settings.timezone)).date()
        except ValueError:  # The writer reports a bad zone.
            return utc_date(now)

    def change_task(
        self, id_: int, state: TaskState | None = None, due: date | None = None
    ) -> None:
        values = {"state": state or tasks.c.state, "due": due or tasks.c.due}
        self._on_task(id_, tasks.update().values(values))

    def delete_task(self, id_: int) -> None:
        self._on_task(id_, tasks.delete())

    def set_replied(self, id_: str, day: date | None) -> None:
        self._on_application(id_, applications.update().values(owner_replied=day))

    def set_muted(self, id_: str, muted: bool) -> None:
        self._on_application(id_, applications.update().values(owner_muted=muted))

    def add_interview(self, id_: str, day: date, today: date) -> None:
        """It replaces one that the owner gave before and that is still to come: that one moved."""
        self._on_application(id_, applications.update().values(owner=applications.c.owner))
        prefix = f"board-{blake2s(id_.encode(), digest_size=8).hexdigest()}-"
        superseded = interviews.c.id.startswith(prefix) & (interviews.c.date > today)
        self.db.execute(interviews.delete().where(interviews.c.application == id_, superseded))
        bulk.insert_missing(
            self.db, interviews, interviews.c.keys(), [(f"{prefix}{day}", id_, day)]
        )

    def delete_application(self, id_: str) -> None:
        self._on_application(id_, applications.delete())

    @property
    def _mine(self) -> ColumnElement[bool]:
        return sa.true() if self.owner is None else applications.c.owner == self.owner

    def _on_task(self, id_: int, statement: sa.Update | sa.Delete) -> None:
        mine = sa.exists().where(applications.c.id == tasks.c.application, self._mine)
        if not self.db.execute(statement.where(tasks.c.id == id_, mine)).rowcount:
            raise NotFound(f"There is no task {id_}. It may have been deleted already.")

    def _on_application(self, id_: str, statement: sa.Update | sa.Delete) -> None:
        if not self.db.execute(statement.where(applications.c.id == id_, self._mine)).rowcount:
            raise NotFound(f"There is no application {id_}. It may have been deleted already.")
