"""Tasks as they stand, what an owner can do to them, and those from an earlier tracker."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import NamedTuple, NotRequired, TypedDict

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.core.clock import Instant
from shared.core.errors import NotFound, check_each
from shared.core.vocabulary import Cadence, TaskState
from shared.db import bulk, rows, tables
from shared.db.json_tables import among
from shared.db.rows import Values
from shared.db.tables import imported_tasks, tasks
from shared.follow_ups import applications, cadences, ledger, notes, owners, steps
from shared.follow_ups.applications import Holders, only
from shared.follow_ups.cadences import (
    BUILT_IN,
    Application,
    Cadences,
    Key,
    Owed,
    Reason,
    WrittenStep,
)
from shared.follow_ups.owners import Owner
from shared.history.entries import Entry

KIND = "tasks"
_IMPORTED_KEY = ("owner", "application", "title", "due")


class Task(NamedTuple):
    id: int
    application: Application
    cadence: Cadence | None
    step: int | None
    due: date
    state: TaskState
    title: str
    note: str | None
    mailed_at: Instant | None
    overtaken: Reason | None
    objections: str  # all that stand against it, to be ignored if its owner moves it now

    @property
    def is_to_do(self) -> bool:
        return self.state is TaskState.OPEN and not self.overtaken


class _Stored(NamedTuple):
    id: int
    cadence: Cadence | None
    step: int | None
    due: date
    state: TaskState
    title: str
    note: str | None
    moved: bool
    mailed_at: Instant | None
    first_due: date | None
    written_at: Instant | None
    stale: bool
    anchor: date | None
    moved_despite: str | None

    @property
    def entry(self) -> WrittenStep | None:
        if self.cadence is None or self.step is None:
            return None
        anchor = max(1, (self.first_due or self.due).toordinal() - self.step)
        return WrittenStep(self.cadence, self.anchor or date.fromordinal(anchor), self.step)

    @property
    def needs_words(self) -> bool:
        return bool(self.stale and self.written_at and self.state is TaskState.OPEN)


# With the application's own spelling of its key, for SQL Server ignores case.
_READ = sa.select(*tables.applications.c[Key._fields], *tasks.c[_Stored._fields]).join_from(
    tasks, tables.applications
)


def load(db: Connection, *where: ColumnElement[bool], most: int | None = None) -> list[Task]:
    """By id, each with words that follow its application, and whether it is overtaken."""
    read = db.execute(_READ.where(*where).order_by(tasks.c.id).limit(most)).all()
    stored = [(Key._make(row[:2]), _Stored._make(row[2:])) for row in read]
    jobs = applications.with_keys(db, {key for key, _ in stored})
    written = ledger.load(db, {key for key, row in stored if row.state is TaskState.OPEN})
    stale = {key.owner for key, row in stored if row.needs_words}
    theirs, site = (owners.load(db, stale), steps.load(db)) if stale else ({}, {})
    found = []
    for key, row in stored:
        if application := jobs.get(key):
            task = _task(row, application, written[key])
            if row.needs_words:
                task = _reworded(task, row.entry, theirs[key.owner], site)
            found.append(task)
    return found


def of(db: Connection, key: Key) -> list[Task]:
    return load(db, tasks.c.owner == key.owner, tasks.c.application == key.id)


def find(db: Connection, id_: int, owner: str | None = None) -> Task:
    theirs = [] if owner is None else [tasks.c.owner == owner]
    for found in load(db, tasks.c.id == id_, *theirs):
        return found
    raise NotFound(f"There is no task {id_}. It may have been deleted already.")


def set_state(entry: Entry, task: Task, state: TaskState) -> None:
    if state is not task.state:  # A task that is done keeps the words that were sent.
        entry.save(tasks, [{"id": task.id, "state": state, "title": task.title, "note": task.note}])


def move(entry: Entry, task: Task, due: date, *, needs_mail: bool = True) -> None:
    """Its owner wants it on that day, so only what happens from now on can overtake it."""
    seen = {} if needs_mail else {"mailed_for": due}
    moved = {"due": due, "moved": True, "moved_despite": task.objections or None}
    entry.save(tasks, [{"id": task.id, **moved, **seen}])


def delete(entry: Entry, task: Task) -> None:
    # Its application may change before an undo brings it back.
    entry.db.execute(tasks.update().where(tasks.c.id == task.id).values(stale=True))
    entry.remove(tasks, [{"id": task.id}])


def _task(row: _Stored, application: Application, written: Collection[WrittenStep]) -> Task:
    first_due = row.first_due or row.due
    if step := row.entry:
        found = cadences.objections(step, application, written)
    else:
        found = cadences.objections_to_imported(min(first_due, row.due), application)
    standing = {f"{reason}:{detail}": reason for reason, detail in found}
    reasons = list(standing.values())
    if row.moved or row.due != first_due:
        ignored, harmless = (row.moved_despite or "").split(), (Reason.NEW_DATE, Reason.LATER_STEP)
        reasons = [r for name, r in standing.items() if name not in ignored and r not in harmless]
    reason = reasons[0] if reasons and row.state is TaskState.OPEN else None
    shown = row.cadence, row.step, row.due, row.state, row.title, row.note
    return Task(row.id, application, *shown, row.mailed_at, reason, " ".join(standing))


def _reworded(task: Task, step: WrittenStep | None, owner: Owner, site: Cadences) -> Task:
    if step is None:
        return task
    # The site may have replaced the step since.
    words = min(
        [*site[step.cadence], *BUILT_IN[step.cadence]], key=lambda s: abs(s.days - step.step)
    )
    signature = owner.name(task.application.owner_name)
    title, note = notes.write_anyhow(Owed(*step[:2], words), task.application, signature)
    return task._replace(title=title, note=note)


class Imported(TypedDict):
    """A task of an earlier tracker."""

    owner: NotRequired[str | None]
    application: str
    title: str
    due: date
    state: NotRequired[TaskState]
    note: NotRequired[str | None]


def save_imported(entry: Entry, given: Sequence[Imported]) -> None:
    """Each is remembered as it arrived, so it is never added twice."""
    named: list[Values] = [dict(row) for row in given]
    check_each(named, Holders(entry.db, tables.applications, "application", named).require)
    named = applications.without_deleted(entry.db, named)
    seen = {*_remembered(entry.db, named), *_on_boards(entry.db, named)}
    new = list({_key(row): row for row in reversed(named) if _key(row) not in seen}.values())[::-1]
    blank = {"state": TaskState.OPEN, "note": None}
    entry.append(tasks, [blank | row | {"first_due": row["due"]} for row in new])
    entry.append(
        imported_tasks, [{name: row[name] for name in _IMPORTED_KEY} for row in new], counted=False
    )
    if skipped := len(given) - len(new):
        entry.tally.skipped += skipped
        entry.tally.notes.append(
            f"Skipped as deleted, or identical to tasks that came before: {skipped}."
        )


def remove_imported(entry: Entry, given: Sequence[Imported]) -> None:
    """Even if they have been moved since. They can then be imported again."""
    named: list[Values] = [dict(row) for row in given]
    check_each(named, Holders(entry.db, tables.applications, "application", named).name_owner)
    wanted, shown = set(map(_key, named)), _on_boards(entry.db, named)
    theirs = rows.matching(entry.db, tasks, among(tasks.c.owner, _owners(named)))
    shown |= {_key(row | {"due": row["first_due"]}): row["id"] for row in theirs}
    ids = {shown[key] for key in wanted & shown.keys()}
    entry.remove(tasks, [{"id": id_} for id_ in ids])
    entry.tally.unchanged += len(named) - len(ids)
    forgotten = [row for key, row in _remembered(entry.db, named).items() if key in wanted]
    entry.remove(imported_tasks, forgotten, counted=False)


def adopt(db: Connection, owed: Mapping[Key, Owed]) -> set[Key]:
    """The applications whose step an earlier tracker wrote, as its exact due date shows."""
    if not owed:
        return set()
    query = sa.select(*imported_tasks.c[_IMPORTED_KEY])
    found = db.execute(query.select_from(only(imported_tasks, imported_tasks.c.application, owed)))
    titles = {
        key: title
        for *named, title, due in found
        if (key := Key(*named)) in owed and due == owed[key].due
    }
    if titles:
        query = sa.select(*tasks.c["id", "owner", "application", "title", "first_due"])
        query = query.select_from(only(tasks, tasks.c.application, titles))
        labels = [
            (id_, *owed[key].entry)
            for id_, *named, title, due in db.execute(query.where(tasks.c.cadence.is_(None))).all()
            if (key := Key(*named)) in titles and (title, due) == (titles[key], owed[key].due)
        ]
        bulk.update(db, tasks, ["id", "cadence", "anchor", "step"], labels)
    return set(titles)


def _remembered(db: Connection, named: Sequence[Values]) -> dict[rows.Key, Values]:
    found = rows.matching(db, imported_tasks, among(imported_tasks.c.owner, _owners(named)))
    return {_key(row): row for row in found}


def _on_boards(db: Connection, named: Sequence[Values]) -> dict[rows.Key, int]:
    """As an export shows them."""
    found = load(db, among(tasks.c.owner, _owners(named)))
    return {(*task.application.key, task.title, task.due): task.id for task in found}


def _owners(named: Sequence[Values]) -> set[str]:
    return {row["owner"] for row in named if row.get("owner")}


def _key(row: Values) -> rows.Key:
    return tuple(map(row.get, _IMPORTED_KEY))
