"""The job. It asks the ledger what was written, never the board, so deleted stays deleted."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.clock import zone_named
from shared.db import bulk, locks, tables
from shared.db.json_tables import among
from shared.db.locks import Lock
from shared.follow_ups import (
    applications,
    digests,
    due,
    earlier_tasks,
    ledger,
    notes,
    owners,
    steps,
    tasks,
)
from shared.follow_ups.cadences import Application, Cadences, Key, Owed, owed
from shared.follow_ups.digests import Item
from shared.follow_ups.owners import Owner
from shared.telemetry import incidents
from shared.vocabulary import TaskState

_BATCH = 2000  # applications to a transaction, with each owner's kept together
_TASK = "owner application cadence step due first_due title note written_at mailed_at"

Work = Mapping[str, list[Key]]  # An owner with none has a moved task.


@dataclass
class _Run:
    app: App
    cadences: Cadences
    mails: bool = True
    problems: dict[str, str] = field(default_factory=dict)


def run(app: App) -> dict[str, int]:
    this = _Run(app, app.database.read(steps.load))
    this.problems |= _broken_steps(this.cadences)
    counts = Counter(applications=0, tasks=0, adopted=0, digests=0)
    for work in _batches(app.database.read(_work, this)):
        counts.update(app.database.write(_write, work, this))
    for ids in bulk.batches(app.database.read(_stale), _BATCH):
        app.database.write(_reword, ids)
    app.database.write(incidents.reconcile, "follow-ups-data", this.problems, app.now)
    return dict(counts)


def catch_up(db: Connection, app: App, owner: str) -> None:
    """For an owner who is looking at their board, and so needs no mail."""
    this = _Run(app, steps.load(db), mails=False)
    if work := _work(db, this, owner):
        _write(db, work, this)


def _work(db: Connection, this: _Run, owner: str | None = None) -> Work:
    def theirs(table: sa.Table) -> list[sa.ColumnElement[bool]]:
        return [table.c.owner == owner] if owner else []

    when = this.app.now, this.app.settings.lapse_days
    moved = sa.select(tables.tasks.c.owner).where(
        due.is_moved_to_about(*when), *theirs(tables.tasks)
    )
    work: dict[str, list[Key]] = defaultdict(list, {each: [] for each in db.scalars(moved)})
    for key in due.applications_with_a_step(db, this.cadences, *when, *theirs(tables.applications)):
        work[key.owner].append(key)
    return work


def _batches(work: Work) -> Iterator[Work]:
    batch, size = {}, 0
    for owner in sorted(work):
        batch[owner] = work[owner]
        size += len(work[owner]) or 1
        if size >= _BATCH:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


def _write(db: Connection, work: Work, this: _Run) -> dict[str, int]:
    # A second writer waits here, and then finds this one's entries in the ledger.
    locks.take(db, Lock.FOLLOW_UPS)
    keys = [key for theirs in work.values() for key in theirs]
    _hold(db, keys)  # So that none is deleted before its ledger entry.
    jobs, people, now = applications.with_keys(db, keys), owners.load(db, work), this.app.now
    written = ledger.load(db, keys)
    unwritten = {
        key: step
        for key in sorted(jobs)
        if (step := _owed(jobs[key], people[key.owner], this)) and step.entry not in written[key]
    }
    ledger.record(db, {key: step.entry for key, step in unwritten.items()}, now)
    adopted = earlier_tasks.adopt(db, unwritten)
    items, rows = [], []
    for key, step in unwritten.items():
        if key not in adopted:
            words = notes.write_anyhow(
                step, jobs[key], people[key.owner].name(jobs[key].owner_name)
            )
            items.append(Item(jobs[key], step.due, *words))
            rows.append((*key, step.cadence, step.step.days, step.due, step.due, *words, now, now))
    moved = _moved_to_today(db, people, this.app)
    bulk.insert(db, tables.tasks, _TASK.split(), rows)
    return {
        "applications": len(jobs),
        "tasks": len(rows),
        "adopted": len(adopted),
        "digests": digests.queue(db, moved + items, people, this.app) if this.mails else 0,
    }


def _hold(db: Connection, keys: Collection[Key]) -> None:
    table = tables.applications
    theirs = among(table.c.owner, {key.owner for key in keys})
    locks.hold(db, table, theirs & among(table.c.id, {key.id for key in keys}))


def _owed(application: Application, owner: Owner, this: _Run) -> Owed | None:
    app, zone = this.app, owner.zone(this.app, application.timezone)
    try:
        zone_named(zone)
    except ValueError as error:
        what = f"Application {application.id} of {owner.address}"
        this.problems[f"zone/{zone}"] = f"{what} gets no tasks: {error}."
        return None
    today = owner.today(app, application.timezone)
    return owed(application, this.cadences, today, app.settings.lapse_days)


def _moved_to_today(db: Connection, people: Mapping[str, Owner], app: App) -> list[Item]:
    table = tables.tasks
    near = due.is_moved_to_about(app.now, app.settings.lapse_days)
    found = [
        task
        for task in tasks.load(db, among(table.c.owner, people), near)
        if task.due <= people[task.application.owner].today(app, task.application.timezone)
    ]
    bulk.update(
        db, table, ["id", "mailed_for", "mailed_at"], [(t.id, t.due, app.now) for t in found]
    )
    return list(map(Item.of, found))


def _stale(db: Connection) -> list[int]:
    task = tables.tasks.c
    query = sa.select(task.id).where(task.stale == sa.true(), task.state == TaskState.OPEN)
    return list(db.scalars(query))


def _reword(db: Connection, ids: list[int]) -> None:
    """Our own pages reword as they read. This is for the systems that read the table."""
    table = tables.tasks
    keys = db.execute(sa.select(table.c.owner, table.c.application).where(among(table.c.id, ids)))
    _hold(db, list(map(Key._make, keys)))
    fresh = [(t.id, t.title, t.note, False) for t in tasks.load(db, among(table.c.id, ids))]
    bulk.update(db, table, ["id", "title", "note", "stale"], fresh)


def _broken_steps(cadences: Cadences) -> Iterator[tuple[str, str]]:
    for cadence, step in ((name, step) for name, own in cadences.items() for step in own):
        try:
            notes.check(step.title)
            notes.check(step.note)
        except ValueError as error:
            yield (
                f"cadence/{cadence}/{step.days}",
                f"Step {step.days} of the {cadence} cadence is broken ({error}), so built-in words "
                "are used. Import the cadence again.",
            )
