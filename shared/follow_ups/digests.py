"""One mail for each owner, listing the tasks that a run wrote."""

import uuid
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.clock import HOUR, long_date
from shared.db.tables import applications, outbox, tasks
from shared.db.tables import owners as preferences
from shared.follow_ups import owners
from shared.follow_ups.cadences import Application, Owed
from shared.links import Purpose
from shared.mail.outbox import Mail
from shared.vocabulary import MailKind, TaskState

_MOST_LISTED = 20


class NewTask(NamedTuple):
    application: Application
    step: Owed
    title: str
    note: str


def queue(db: Connection, new: Sequence[NewTask], app: App) -> int:
    from shared.mail.composer import (
        Letter,
        post,  # Every tick imports `still_applies` from here.
    )

    if not (new and app.settings.digests):
        return 0
    by_owner = defaultdict(list)
    for task in new:
        by_owner[task.application.owner].append(task)
    letters, stale = [], app.now + app.settings.digest_stale_hours * HOUR
    for owner in owners.load(db, by_owner):
        if not owner.digests:
            continue
        theirs = sorted(by_owner[owner.address], key=lambda task: task.step.due)
        name = theirs[0].application.owner_name or ""
        model = {
            "Owner": {"Name": name, "Email": owner.address},
            "Count": len(theirs),
            "More": max(0, len(theirs) - _MOST_LISTED),
            "Tasks": [_shown(task) for task in theirs[:_MOST_LISTED]],
            "Link": owner.board_link(app.links),
            "UnsubscribeLink": app.links.make(Purpose.UNSUBSCRIBE, owner.address),
        }
        # The ledger, written in this transaction, is what stops a second digest.
        key = f"{MailKind.DIGEST}/{uuid.uuid4().hex}"
        letters.append(Letter(Mail(key, owner.address, owner.address, app.now, stale), name, model))
    return post(db, MailKind.DIGEST, letters, app)


def still_applies(now: ColumnElement[int]) -> ColumnElement[bool]:
    """The owner still wants mail, and one of its tasks is still to do."""
    stopped = (preferences.c.address == outbox.c.about) & (preferences.c.digests == sa.false())
    to_do = sa.exists().where(
        applications.c.owner == outbox.c.about,
        tasks.c.application == applications.c.id,
        tasks.c.written_at == outbox.c.about_time,
        tasks.c.state == TaskState.OPEN,
    )
    return to_do & ~sa.exists().where(stopped)


def _shown(task: NewTask) -> dict[str, str]:
    return {
        "Title": task.title,
        "Company": task.application.company,
        "Role": task.application.role,
        "Due": long_date(task.step.due),
        "Note": task.note,
    }
