"""Saying afterwards when a timer really stopped, by a link that can be renewed."""

from contextlib import suppress
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import punches
from shared.core.clock import Instant, long_date
from shared.core.errors import NotFound, Refusal
from shared.core.vocabulary import MailKind
from shared.db import closed
from shared.db.names import equals_in_any_case
from shared.db.tables import employees, entry_rows, outbox, timer_stops
from shared.history import bundles
from shared.history.entries import Entry
from shared.mail import asked_for
from shared.people import teams
from shared.people.employee import Employee
from shared.swipe_out import timers
from shared.swipe_out.timer_day import OUT, TimerDay, TimerRun
from shared.swipe_out.timers import Link

KIND = "timer answer"


def holder_of(db: Connection, app: App, link: Link) -> Employee | None:
    """Whoever the link was made for, while they work here under that id."""
    if not teams.people(db, [link.who]):
        return None
    employee = timers.employee_near(db, link.who, link.named)
    if link.holder:
        is_theirs = link == Link.to(employee, link.named)
    else:
        own = entry_rows.c.employee == link.who, entry_rows.c.table_name == employees.name
        is_theirs = not any(each.packed.renamed for each in bundles.find(db, *own))
    return employee if is_theirs and employee.is_employed_on(employee.date_at(app.now)) else None


def find(db: Connection, app: App, who: str, named: Instant) -> TimerDay:
    timer = timers.day_around(db, app, timers.employee_near(db, who, named), named)
    # If that start has been removed, the one before may be another day's.
    if timer is None or not _is_about(timer, named):
        raise NotFound("This timer is no longer on record, so there is nothing to stop.")
    return timer


def answer(entry: Entry, who: str, named: Instant, wall_clock: datetime) -> None:
    """It takes the place of an earlier answer for the same stretch."""
    stretch, at = find(entry.db, entry.app, who, named).place(wall_clock)
    if at == stretch.stopped:
        return
    _forget(entry, who, stretch)
    if at != stretch.swiped_out:
        punches.save(entry, [timers.remote_punch(who, at, OUT)])
        said = {"employee": who, "started": stretch.started, "stopped": at}
        entry.save(timer_stops, [said], counted=False)


def take_back(entry: Entry, who: str, named: Instant, started: Instant) -> bool:
    """Whether that stretch had an answer."""
    for stretch in find(entry.db, entry.app, who, named).stretches:
        if stretch.started == started and stretch.answer:
            _forget(entry, who, stretch)
            return True
    return False


def _forget(entry: Entry, who: str, stretch: TimerRun) -> None:
    if said := stretch.answer:
        punches.remove(entry, [timers.remote_punch(who, said.at, OUT)])
        entry.remove(timer_stops, [{"employee": who, "started": said.started}], counted=False)


def _is_about(timer: TimerDay, named: Instant) -> bool:
    is_a_start = any(each.started <= named <= each.repeated for each in timer.stretches)
    return is_a_start or timer.date == timer.employee.date_at(named)


def timer_of(db: Connection, app: App, link: Link | None) -> TimerDay | None:
    with suppress(Refusal):
        if link and holder_of(db, app, link):
            return find(db, app, link.who, link.named)
    return None


def is_closed(db: Connection, timer: TimerDay) -> bool:
    return closed.is_closed(db, timer.employee.id, timer.date)


def mail_new_link(app: App, address: str, old: Link | None, asking: str) -> None:
    """For the old link's day, if that is known, or else that of their latest reminder."""

    def prepare(db: Connection) -> asked_for.Addressee | None:
        link = old if timer_of(db, app, old) else _latest_reminder(db, address)
        timer = timer_of(db, app, link)
        if not (link and timer and _is_theirs(timer, address)) or is_closed(db, timer):
            return None
        model = {
            "Name": timer.employee.name,
            "Date": long_date(timer.date),
            "Days": app.settings.timer_link_days,
            "Link": Link.to(timer.employee, link.named).address(app),
        }
        return asked_for.Addressee(link.who, model)

    asked_for.send(app, MailKind.TIMER_LINK, address, prepare, asking)


def _latest_reminder(db: Connection, address: str) -> Link | None:
    theirs = equals_in_any_case(outbox.c.recipient, address)
    query = sa.select(outbox.c.about, outbox.c.about_time).order_by(outbox.c.about_time.desc())
    found = db.execute(query.where(outbox.c.kind == MailKind.REMINDER, theirs).limit(1)).first()
    if not found or not teams.people(db, [found.about]):
        return None
    return Link.to(timers.employee_near(db, *found), found.about_time)


def _is_theirs(timer: TimerDay, address: str) -> bool:
    return (timer.employee.email or "").lower() == address.lower()
