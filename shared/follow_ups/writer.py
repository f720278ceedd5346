"""The daily job. It asks the ledger what was written, never the board, so deleted stays deleted."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.clock import local, zone_named
from shared.db import bulk, locks
from shared.db.json_tables import among
from shared.db.locks import Lock
from shared.db.tables import applications, imported_tasks, interviews, ledger, tasks
from shared.follow_ups import digests, notes
from shared.follow_ups.cadences import Application, Cadences, Owed, owed
from shared.follow_ups.digests import NewTask
from shared.mail.placeholders import BrokenTemplate
from shared.telemetry import incidents
from shared.vocabulary import ApplicationStatus

_BATCH = 2000  # applications to a transaction, with each owner's kept together
_TASK_COLUMNS = ("application", "cadence", "step", "due", "title", "note", "written_at")

_is_live = applications.c.status.in_(
    [ApplicationStatus.APPLIED, ApplicationStatus.INTERVIEWING]
) & (applications.c.owner_muted == sa.false())


@dataclass
class _Run:
    app: App
    cadences: Cadences
    problems: dict[str, str] = field(default_factory=dict)


def run(app: App) -> dict[str, int]:
    this = _Run(app, app.database.read(notes.load))
    counts = Counter(applications=0, tasks=0, adopted=0, digests=0)
    for owners in app.database.read(lambda db: list(_batches_of_owners(db))):
        counts.update(app.database.write(_write, owners, this))
    app.database.write(incidents.reconcile, "follow-ups-data", this.problems, app.now)
    return dict(counts)


def _batches_of_owners(db: Connection) -> Iterator[list[str]]:
    owner = applications.c.owner
    batch, size = [], 0
    for address, count in db.execute(
        sa.select(owner, sa.func.count()).where(_is_live).group_by(owner).order_by(owner)
    ):
        batch.append(address)
        size += count
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _write(db: Connection, owners: list[str], this: _Run) -> dict[str, int]:
    # A second writer waits here, and then finds this one's entries in the ledger.
    locks.take(db, Lock.FOLLOW_UPS)
    live, now = _live_applications(db, owners), this.app.now
    due = {}
    for application in live:
        if today := _today(application, this):
            step = owed(application, this.cadences, today, this.app.settings.lapse_days)
            if step:
                due[application.id] = application, step
    for id_, *key in db.execute(sa.select(ledger).where(among(ledger.c.application, due))).all():
        if id_ in due and tuple(key[:3]) == _ledger_key(due[id_][1]):
            del due[id_]

    entries = [(id_, *_ledger_key(step), now) for id_, (_, step) in due.items()]
    bulk.insert(db, ledger, ledger.c.keys(), entries)
    adopted = _adopt(db, {id_: step for id_, (_, step) in due.items()})
    new = [_task(*due[id_], this) for id_ in due if id_ not in adopted]
    rows = [
        (application.id, step.cadence, step.step.days, step.due, title, note, now)
        for application, step, title, note in new
    ]
    bulk.insert(db, tasks, _TASK_COLUMNS, rows)
    return {
        "applications": len(live),
        "tasks": len(new),
        "adopted": len(adopted),
        "digests": digests.queue(db, new, this.app),
    }


def _live_applications(db: Connection, owners: Sequence[str]) -> list[Application]:
    theirs = among(applications.c.owner, owners)
    locks.hold(db, applications, theirs)  # So that none is deleted before its ledger entry.
    query = sa.select(applications, sa.case((_is_live, 1), else_=0).label("live")).where(theirs)
    rows = db.execute(query.order_by(applications.c.id)).all()
    met = defaultdict(list)
    held = sa.select(applications.c.id, interviews.c.date).join_from(applications, interviews)
    for id_, day in db.execute(held.where(theirs)):
        met[id_].append(day)
    # A zone or a name that an owner gave once holds for their other applications.
    zones = {row.owner: row.timezone for row in rows if row.timezone}
    names = {row.owner: row.owner_name for row in rows if row.owner_name}
    return [
        Application(
            row.id,
            row.owner.lower(),
            row.company,
            row.role,
            row.applied,
            row.status,
            max(filter(None, (row.replied, row.owner_replied)), default=None),
            row.contact,
            row.timezone or zones.get(row.owner),
            row.owner_name or names.get(row.owner),
            met[row.id],
        )
        for row in rows
        if row.live
    ]


def _today(application: Application, this: _Run) -> date | None:
    zone = application.timezone or this.app.settings.timezone
    try:
        return local(this.app.now, zone_named(zone)).date()
    except ValueError as error:
        this.problems[f"zone/{zone}"] = f"Application {application.id} gets no tasks: {error}."
        return None


def _ledger_key(step: Owed) -> tuple[Any, ...]:
    return step.cadence, step.anchor, step.step.days


def _adopt(db: Connection, steps: dict[str, Owed]) -> set[str]:
    """The applications whose step an earlier tracker wrote, as its exact due date shows."""
    if not steps:
        return set()
    query = (
        sa.select(applications.c.id, *imported_tasks.c["due", "title"])
        .join_from(applications, imported_tasks)
        .where(among(applications.c.id, steps))
    )
    titles = {id_: title for id_, due, title in db.execute(query) if due == steps[id_].due}
    if titles:
        unlabelled = (
            sa.select(tasks.c.id, applications.c.id, *tasks.c["title", "due"])
            .join_from(applications, tasks)
            .where(among(applications.c.id, titles), tasks.c.cadence.is_(None))
        )
        labels = [
            (task, steps[id_].cadence, steps[id_].step.days)
            for task, id_, title, due in db.execute(unlabelled).all()
            if (title, due) == (titles[id_], steps[id_].due)
        ]
        bulk.update(db, tasks, ["id", "cadence", "step"], labels)
    return set(titles)


def _task(application: Application, step: Owed, this: _Run) -> NewTask:
    try:
        title, note = notes.write(step.step, application, step.anchor)
    except BrokenTemplate as error:
        this.problems[f"cadence/{step.cadence}/{step.step.days}"] = (
            f"Step {step.step.days} of the {step.cadence} cadence is broken ({error}), so built-in "
            "words were used. Import the cadence again."
        )
        built_in = notes.nearest_built_in(step.cadence, step.step)
        title, note = notes.write(built_in, application, step.anchor)
    return NewTask(application, step, title, note)
