"""The job: it writes the tasks that are due, and mails each owner a digest of them.

It asks the ledger what was written, never the board, so a deleted task stays deleted.
"""

import uuid
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.core import cron
from shared.core.clock import HOUR, days, local, long_date, utc_date, zone_named
from shared.core.links import Purpose
from shared.core.lists import grouped
from shared.core.vocabulary import Job, MailKind, TaskState
from shared.db import bulk, locks, tables
from shared.db.json_tables import among
from shared.db.locks import Lock
from shared.follow_ups import applications, ledger, notes, owners, steps, tasks
from shared.follow_ups.cadences import Application, Cadences, Key, Owed, WrittenStep, owed
from shared.follow_ups.owners import Owner
from shared.mail import composer
from shared.mail.composer import Letter
from shared.mail.outbox import Mail
from shared.telemetry import incidents

# The due date for which a task was last put in a digest, or would have been.
_MAILED_FOR = sa.func.coalesce(tables.tasks.c.mailed_for, tables.tasks.c.first_due)
_MOST_LISTED = 20
_BATCH = 2000  # applications to a transaction, with each owner's kept together
_TASK = "owner application cadence anchor step due first_due title note written_at mailed_at"

Owing = Mapping[str, list[Key]]  # An owner with none has a moved task.


class _Item(NamedTuple):
    application: Application
    due: date
    title: str
    note: str | None

    @classmethod
    def of(cls, task: tasks.Task) -> "_Item":
        return cls(task.application, task.due, task.title, task.note)


@dataclass
class _Run:
    app: App
    cadences: Cadences
    lets_sleep: bool = False
    problems: dict[str, str] = field(default_factory=dict)
    _zones: dict[str, tuple[date, bool]] = field(default_factory=dict)

    def today(self, owner: Owner, application: Application) -> date | None:
        """The owner's, unless this run must leave the application alone."""
        zone = owner.zone(self.app, application.timezone)
        if zone not in self._zones:
            try:
                there = local(self.app.now, zone_named(zone))
            except ValueError as error:
                what = f"Application {application.id} of {owner.address}"
                self.problems[f"zone/{zone}"] = f"{what} gets no tasks: {error}."
                return None
            schedule = self.app.settings.schedule(Job.FOLLOW_UPS)
            self._zones[zone] = there.date(), cron.waits_for_morning(schedule, there)
        today, is_night = self._zones[zone]
        return None if is_night and self.lets_sleep and owner.digests else today


def run(app: App, *, lets_sleep: bool) -> dict[str, int]:
    """`lets_sleep` leaves to the morning's run whoever would be mailed in their night."""
    this = _Run(app, app.database.read(steps.load), lets_sleep and app.settings.digests)
    this.problems |= _broken_steps(this.cadences)
    counts = Counter(applications=0, tasks=0, adopted=0, digests=0)
    for work in _batches(app.database.read(_work, this)):
        counts.update(app.database.write(_write, work, this))
    for ids in bulk.batches(app.database.read(_stale), _BATCH):
        app.database.write(_reword, ids)
    app.database.write(incidents.reconcile, "follow-ups-data", this.problems, app.now)
    return dict(counts)


def write_now(db: Connection, app: App, owner: str, id_: str | None = None) -> int:
    """What an owner is owed, or one application is. The board tells them, so no mail does."""
    this = _Run(app, steps.load(db))
    owing = steps.owing(db, this.cadences, utc_date(app.now), app.settings.lapse_days, owner)
    if keys := [key for key in owing if id_ in (None, key.id)]:
        return len(_write_steps(db, keys, owners.load(db, [owner]), this)[0])
    return 0


def _work(db: Connection, this: _Run) -> Owing:
    moved = sa.select(tables.tasks.c.owner).where(_is_moved_to_about_now(this.app))
    work: dict[str, list[Key]] = defaultdict(list, {each: [] for each in db.scalars(moved)})
    for key in steps.owing(db, this.cadences, utc_date(this.app.now), this.app.settings.lapse_days):
        work[key.owner].append(key)
    return work


def _batches(work: Owing) -> Iterator[Owing]:
    batch, size = {}, 0
    for owner in sorted(work):
        batch[owner] = work[owner]
        size += len(work[owner]) or 1
        if size >= _BATCH:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


def _write(db: Connection, work: Owing, this: _Run) -> dict[str, int]:
    keys, people = [key for theirs in work.values() for key in theirs], owners.load(db, work)
    items, adopted = _write_steps(db, keys, people, this)
    moved = _moved_to_today(db, people, this)
    return {
        "applications": len(keys),
        "tasks": len(items),
        "adopted": adopted,
        "digests": _queue_digests(db, moved + items, people, this.app),
    }


def _write_steps(
    db: Connection, keys: Collection[Key], people: Mapping[str, Owner], this: _Run
) -> tuple[list[_Item], int]:
    """The new tasks, and how many steps an earlier tracker had written."""
    # A second writer waits here, and then finds this one's entries in the ledger.
    locks.take(db, Lock.FOLLOW_UPS)
    _hold(db, keys)  # So that none is deleted before its ledger entry.
    jobs, written, now = applications.with_keys(db, keys), ledger.load(db, keys), this.app.now
    unwritten = {
        key: step
        for key in sorted(jobs)
        if (step := _owed(jobs[key], people[key.owner], written[key], this))
    }
    ledger.record(db, {key: step.entry for key, step in unwritten.items()}, now)
    adopted = tasks.adopt(db, unwritten)
    items, rows = [], []
    for key, step in unwritten.items():
        if key not in adopted:
            words = notes.write_anyhow(
                step, jobs[key], people[key.owner].name(jobs[key].owner_name)
            )
            items.append(_Item(jobs[key], step.due, *words))
            rows.append((*key, *step.entry, step.due, step.due, *words, now, now))
    bulk.insert(db, tables.tasks, _TASK.split(), rows)
    return items, len(adopted)


def _hold(db: Connection, keys: Collection[Key]) -> None:
    table = tables.applications
    theirs = among(table.c.owner, {key.owner for key in keys})
    locks.hold(db, table, theirs & among(table.c.id, {key.id for key in keys}))


def _owed(
    application: Application, owner: Owner, written: Collection[WrittenStep], this: _Run
) -> Owed | None:
    today, lapse = this.today(owner, application), this.app.settings.lapse_days
    return (
        owed(application, owner.cadences(this.cadences), written, today, lapse) if today else None
    )


def _moved_to_today(db: Connection, people: Mapping[str, Owner], this: _Run) -> list[_Item]:
    table, app = tables.tasks, this.app
    found = [
        task
        for task in tasks.load(db, among(table.c.owner, people), _is_moved_to_about_now(app))
        if task.due <= (this.today(people[task.application.owner], task.application) or date.min)
    ]
    bulk.update(
        db, table, ["id", "mailed_for", "mailed_at"], [(t.id, t.due, app.now) for t in found]
    )
    return [_Item.of(task) for task in found if task.is_to_do]


def _is_moved_to_about_now(app: App) -> ColumnElement[bool]:
    """A task that has been in no digest since it was moved to a day that has come somewhere."""
    today, task = utc_date(app.now), tables.tasks.c
    return sa.and_(
        task.due.between(today - days(app.settings.lapse_days + 1), today + days(1)),
        task.state == TaskState.OPEN,
        task.due != _MAILED_FOR,
        (task.moved == sa.true()) | (task.due != task.first_due),
    )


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


def _queue_digests(
    db: Connection, items: Sequence[_Item], people: Mapping[str, Owner], app: App
) -> int:
    by_owner = grouped((item.application.owner, item) for item in items if app.settings.digests)
    letters, stale = [], app.now + app.settings.digest_stale_hours * HOUR
    for address, theirs in by_owner.items():
        if people[address].digests:
            # The ledger, written in this transaction, is what stops a second digest.
            mail = Mail(f"{MailKind.DIGEST}/{uuid.uuid4().hex}", address, address, app.now, stale)
            letters.append(_letter(mail, people[address], theirs, app))
    return composer.post(db, MailKind.DIGEST, letters, app)


def digests_still_wanted(db: Connection, app: App, mails: Sequence[Mail]) -> list[str]:
    """Each is written again, with only what is still to do."""
    people, task = owners.load(db, {mail.about for mail in mails}), tables.tasks.c
    runs = [mail.about_time for mail in mails]
    listed = among(task.owner, people), task.mailed_at.between(min(runs), max(runs))
    found = tasks.load(db, *listed, task.due == _MAILED_FOR)
    to_do = grouped(((t.application.owner, t.mailed_at), _Item.of(t)) for t in found if t.is_to_do)
    wanted = [m for m in mails if people[m.about].digests and to_do[m.recipient, m.about_time]]
    letters = [_letter(m, people[m.about], to_do[m.about, m.about_time], app) for m in wanted]
    composer.rewrite(db, MailKind.DIGEST, letters, app)
    return [mail.mail_key for mail in wanted]


def _letter(mail: Mail, owner: Owner, items: Sequence[_Item], app: App) -> Letter:
    items = sorted(items, key=lambda item: item.due)
    name = owner.name(items[0].application.owner_name)
    model = {
        "Owner": {"Name": name, "Email": owner.address},
        "Count": len(items),
        "More": max(0, len(items) - _MOST_LISTED),
        "Tasks": [_shown(item) for item in items[:_MOST_LISTED]],
        "Link": owner.board_link(app.links),
        "UnsubscribeLink": app.links.make(Purpose.UNSUBSCRIBE, owner.address),
    }
    return Letter(mail, name, model)


def _shown(item: _Item) -> dict[str, str]:
    return {
        "Title": item.title,
        "Company": item.application.company,
        "Role": item.application.role,
        "Due": long_date(item.due),
        "Note": item.note or "",
        "To": notes.contact_of(item.application).address or "",
    }
