"""What the board's forms do. Each posts to the page that it is on, and names its `action`."""

import json
import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import cast

from flask import request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from shared.core.clock import iso_date
from shared.core.errors import BadField, NotFound
from shared.core.phrases import count
from shared.core.vocabulary import ApplicationStatus as Status
from shared.core.vocabulary import TaskState
from shared.follow_ups import (
    applications,
    cadences,
    interviews,
    ledger,
    notes,
    owners,
    steps,
    tasks,
    tracker,
    writer,
)
from shared.follow_ups.cadences import Application, Key
from shared.follow_ups.tasks import Task
from shared.history.entries import Entry
from shared.history.submissions import Reply
from shared.imports import values
from shared.web import forms, saving
from shared.web.failures import NotAllowed
from shared.web.fields import one_of, optional, required, row_id
from shared.web.links.board import words
from shared.web.links.board.visit import visit

_MOST_DAYS = 365
_DETAILS = ("company", "role", "applied", "contact", "contact_email")


def change(kind: str, write: Callable[[Entry], str], to: str | None = None) -> Response:
    """`write` gives the message, which also names the change among the owner's recent ones."""

    def write_and_describe(entry: Entry) -> str:
        entry.describe(said := write(entry))
        return said

    return saving.change(kind, write_and_describe, to=to)


def on_task(write: Callable[[Entry, Task], str]) -> Response:
    id_, owner = required(request.form, "id", row_id), visit().owner.address
    return change(tasks.KIND, lambda entry: write(entry, tasks.find(entry.db, id_, owner)))


def on_application(
    write: Callable[[Entry, Application], str], kind: str = applications.KIND
) -> Response:
    """The message goes on to say what follows from the change."""

    def write_and_tell(entry: Entry) -> str:
        application = _application(entry)
        before = tasks.of(entry.db, application.key)
        said = write(entry, application)
        entry.describe(f"{application.role} at {application.company}: {said}")
        return f"{said} {_consequences(entry, application.key, before)}"

    return saving.change(kind, write_and_tell, unchanged="")


def outlook(db: Connection, application: Application) -> str:
    app, owner = visit().app, visit().owner
    written = ledger.load(db, [application.key])[application.key]
    today, theirs = owner.today(app, application.timezone), owner.cadences(steps.load(db))
    return words.outlook(application, theirs, written, today, app.settings.lapse_days)


def tick(entry: Entry, task: Task) -> str:
    tasks.set_state(entry, task, TaskState.DONE)
    return f"Done: {task.title[:100]}"


def put_back(entry: Entry, task: Task) -> str:
    tasks.set_state(entry, task, TaskState.OPEN)
    if tasks.find(entry.db, task.id).overtaken:
        tasks.move(entry, task, task.due)
    return f"Back on your list: {task.title[:100]}"


def move(entry: Entry, task: Task) -> str:
    due, today = required(request.form, "date", iso_date), visit().today
    tasks.move(entry, task, due, needs_mail=due > today)
    is_mailed = due > today and visit().owner.digests and entry.app.settings.digests
    is_mailed = is_mailed and task.state is TaskState.OPEN
    return f"Moved to {words.day(due, today)}{', with a mail then' * is_mailed}: {task.title[:100]}"


def delete_task(entry: Entry, task: Task) -> str:
    tasks.delete(entry, task)
    return f"Deleted: {task.title[:100]}"


def replied(entry: Entry, application: Application) -> str:
    day = _not_ahead("date") or visit().today
    applications.correct_reply(entry, application, day)
    return f"They replied {words.on(day, visit().today)}."


def not_replied(entry: Entry, application: Application) -> str:
    applications.correct_reply(entry, application, None)
    return "The reply is removed."


def set_status(entry: Entry, application: Application) -> str:
    status = required(request.form, "status", one_of(Status))
    if not forms.edited(["status"]):
        return "The status is as it was."
    applications.set_status(entry, application, status)
    if application.status is Status.SAVED and status is Status.APPLIED and not application.applied:
        applications.edit(entry, application, {"applied": visit().today})
    return f"Marked “{words.STATUSES[status][0]}”."


def mute(entry: Entry, application: Application) -> str:
    applications.set_muted(entry, application, True)
    return "You will not be reminded."


def unmute(entry: Entry, application: Application) -> str:
    applications.set_muted(entry, application, False)
    if application.status is Status.MUTED:
        applications.set_status(entry, application, Status.APPLIED)
    return "Reminders are on again."


def add_interview(entry: Entry, application: Application) -> str:
    day = _interview_day(application)
    if day in application.interviews:
        return f"You already have an interview {words.on(day, visit().today)}."
    interviews.add(entry, application.key, [day])
    return f"Interview added for {words.day(day, visit().today)}."


def move_interview(entry: Entry, application: Application) -> str:
    day, old = _interview_day(application), _interview(entry, application)
    if day != old.date and day in application.interviews:
        raise BadField("date", f"you already have an interview {words.on(day, visit().today)}.")
    interviews.change(entry, application, old, day)
    return f"That interview is now {words.on(day, visit().today)}."


def remove_interview(entry: Entry, application: Application) -> str:
    interviews.change(entry, application, _interview(entry, application), None)
    return "The interview is removed."


def edit(entry: Entry, application: Application) -> str:
    edited = forms.edited(_DETAILS)
    tracker.edit(entry, application, _details(edited))
    return "The details are saved." if edited else "Nothing was changed."


def add() -> Response:
    status = optional(request.form, "status", one_of(Status)) or Status.APPLIED
    given = _details({name: request.form.get(name, "") for name in _DETAILS})
    given |= {"owner": visit().owner.address, "status": status}
    if status is Status.SAVED:
        given["applied"] = None

    def write(entry: Entry) -> Reply:
        key = tracker.add(entry, given)
        page = visit().url("application", id=key.id)
        if entry.tally.added:
            entry.describe(f"Added {given['role']} at {given['company']}.")
            return Reply(f"Added. {_consequences(entry, key, [])}", page)
        return Reply("You already have this application, so nothing was added. Here it is.", page)

    return saving.change(applications.KIND, write, unchanged="")


def delete_application() -> Response:
    def write(entry: Entry) -> str:
        tracker.delete(entry, application := _application(entry))
        job = f"{application.role} at {application.company}"
        return f"Deleted {job}, with its tasks. No upload will bring it back."

    return change(applications.KIND, write, visit().url("applications"))


def describe(entry: Entry) -> str:
    edited, choices = forms.edited(["name", "timezone"]), owners.Choices()
    if "name" in edited:
        choices["name"] = optional(edited, "name", _line(200)) or None
    if "timezone" in edited:
        choices["timezone"] = required(edited, "timezone", values.zone)
    owners.choose(entry, visit().owner.address, **choices)
    owner = owners.named(entry.db, visit().owner.address)
    signed = f"signed {owner.name()}" if owner.name() else "not signed"
    return f"Your notes are {signed}, and your time zone is {owner.zone(entry.app)}."


def choose_days(entry: Entry) -> str:
    owner, own = owners.named(entry.db, visit().owner.address), dict[str, int | None]()
    for cadence, theirs in steps.load(entry.db).items():
        last = -1
        for step in theirs:
            name = cadences.name_of(cadence, step)
            days = owner.own_days.get(name, step.days)
            if edited := forms.edited([name]):
                days = optional(edited, name, values.whole_number(_MOST_DAYS))
            if days is not None and days <= last:
                raise BadField(name, f"it must come after the one before it, on day {last}.")
            last = last if days is None else days
            own |= {name: days} if days != step.days else {}
    owners.choose(entry, owner.address, days=json.dumps(own) if own else None)
    written = writer.write_now(entry.db, entry.app, owner.address)
    news = f" {count(written, 'task')} came onto your list." if written else ""
    return f"Follow-ups that are still to come will keep to the days that you chose.{news}"


def set_mail(entry: Entry, *, wanted: bool) -> str:
    owners.choose(entry, visit().owner.address, digests=wanted)
    if not wanted:
        return "You will get no more mail. When this link expires, it offers you a new one."
    if not entry.app.settings.digests:
        return "Saved, but this site sends no follow-up mail at the moment."
    return "You will get a mail when there is something new to do."


def revoke() -> Response:
    """Whoever holds a leaked link could press this too, so the new one goes only by mail."""
    write = partial(owners.revoke_links, address=visit().owner.address)
    return saving.change(
        owners.REVOKE, write, "Revoked.", to=visit().url("revoked"), undoable=False
    )


def erase() -> Response:
    address = visit().owner.address
    if request.form.get("address", "").strip().lower() != address:
        raise BadField("address", f"type {address} to erase everything. Nothing was erased.")
    write, page = partial(owners.erase, address=address), url_for("board_entrance.erased")
    return saving.change(owners.ERASE, write, "Erased.", to=page, undoable=False)


def undo() -> Response:
    app, id_ = visit().app, required(request.form, "entry", row_id)
    if not app.database.read(owners.own_changes, visit().owner.address, app.now, id_):
        raise NotAllowed("Only what you did on this board in the last week can be undone here.")
    return saving.undo(id_)


def _application(entry: Entry) -> Application:
    return applications.find(entry.db, required(request.form, "id", str), visit().owner.address)


def _consequences(entry: Entry, key: Key, before: list[Task]) -> str:
    writer.write_now(entry.db, entry.app, *key)
    now, after = applications.find(entry.db, key.id, key.owner), tasks.of(entry.db, key)
    return f"{words.to_do_change(before, after)} {outlook(entry.db, now)}".strip()


def _details(typed: Mapping[str, str]) -> tracker.ApplicationRow:
    form = {name: text.strip() for name, text in typed.items()}
    readers: dict[str, Callable[[], object]] = {
        "company": lambda: required(form, "company", _line(200)),
        "role": lambda: required(form, "role", _line(200)),
        "applied": lambda: _not_ahead("applied"),
        "contact": lambda: optional(form, "contact", _line(400)),
        "contact_email": lambda: optional(form, "contact_email", _address),
    }
    return cast(tracker.ApplicationRow, {name: readers[name]() for name in form})


def _line(most: int) -> Callable[[str], str]:
    return lambda text: values.text(most)(" ".join(text.split()))


def _address(text: str) -> str:
    named = re.fullmatch(r"[^@<>]*<(.*)>", text)  # as a mail program copies it
    found = notes.address_in(_line(254)(text))
    if not found or notes.without_address(named[1] if named else text) or text.count("@") > 1:
        raise ValueError(f"{text[:100]!r} is not one mail address")
    return found


def _not_ahead(name: str) -> date | None:
    day = optional(request.form, name, iso_date)
    if day and (day - visit().today).days > 1:  # Their zone may be ahead of the one we know.
        raise BadField(name, f"{words.day(day, visit().today)} is still to come.")
    return day


def _interview_day(application: Application) -> date:
    day, applied = required(request.form, "date", iso_date), application.applied
    if applied and day < applied:
        raise BadField("date", f"that is before you applied, {words.on(applied, visit().today)}.")
    return day


def _interview(entry: Entry, application: Application) -> interviews.Interview:
    id_ = required(request.form, "interview", str)
    for each in interviews.of(entry.db, application.key):
        if each.id == id_:
            return each
    raise NotFound("That interview has been removed already.")


ACTIONS: dict[str, Callable[[], Response]] = {
    "done": partial(on_task, tick),
    "reopen": partial(on_task, put_back),
    "move": partial(on_task, move),
    "delete": partial(on_task, delete_task),
    "replied": partial(on_application, replied),
    "unreplied": partial(on_application, not_replied),
    "status": partial(on_application, set_status),
    "mute": partial(on_application, mute),
    "unmute": partial(on_application, unmute),
    "edit": partial(on_application, edit),
    "interview": partial(on_application, add_interview, interviews.KIND),
    "move-interview": partial(on_application, move_interview, interviews.KIND),
    "remove-interview": partial(on_application, remove_interview, interviews.KIND),
    "add": add,
    "delete-application": delete_application,
    "describe": partial(change, owners.KIND, describe),
    "days": partial(change, owners.KIND, choose_days),
    "digests-on": partial(change, owners.KIND, partial(set_mail, wanted=True)),
    "digests-off": partial(change, owners.KIND, partial(set_mail, wanted=False)),
    "revoke": revoke,
    "erase": erase,
    "undo": undo,
}
