"""A new link to the timer page, for somebody whose own has expired or been cut short."""

from contextlib import suppress

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance.healing.closed_days import closed_through
from shared.clock import long_date
from shared.db.any_case import any_case
from shared.db.tables import outbox
from shared.errors import Refusal
from shared.links import Purpose
from shared.mail import asked_for
from shared.swipe_out import stopping
from shared.swipe_out.stopping import Link
from shared.swipe_out.timer_day import TimerDay
from shared.vocabulary import MailKind


def timer_of(db: Connection, app: App, link: Link | None) -> TimerDay | None:
    with suppress(Refusal):
        return stopping.find(db, app, *link) if link else None
    return None


def is_closed(db: Connection, timer: TimerDay) -> bool:
    through = closed_through(db)
    return through is not None and timer.date <= through


def mail(app: App, address: str, old: Link | None) -> None:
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
            "Link": app.links.make(Purpose.TIMER, *link),
        }
        return asked_for.Addressee(link.who, model)

    asked_for.send(app, MailKind.TIMER_LINK, address, prepare)


def _latest_reminder(db: Connection, address: str) -> Link | None:
    theirs = any_case(outbox.c.recipient) == any_case(sa.literal(address, sa.Unicode()))
    query = sa.select(outbox.c.about, outbox.c.about_time).order_by(outbox.c.about_time.desc())
    found = db.execute(query.where(outbox.c.kind == MailKind.REMINDER, theirs).limit(1)).first()
    return Link(*found) if found else None


def _is_theirs(timer: TimerDay, address: str) -> bool:
    employee = timer.employee
    is_here = employee.is_employed_on(employee.date_at(timer.now))
    return is_here and (employee.email or "").lower() == address.lower()
