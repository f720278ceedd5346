"""The five-minute job: one reminder for each working day whose timer has run too long."""

from collections.abc import Collection, Sequence
from datetime import date
from operator import itemgetter
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection

from shared.app import App
from shared.attendance.healing import inputs
from shared.attendance.healing.inputs import is_remote
from shared.core.clock import DAY, MINUTE, Instant, days, hours_and_minutes, long_date, utc_date
from shared.core.lists import grouped
from shared.core.spans import Span
from shared.core.vocabulary import Direction, MailKind, MailState
from shared.db import rows
from shared.db.json_tables import among
from shared.db.tables import employees, locations, outbox, punches, weekends
from shared.mail.outbox import Mail
from shared.people import staff
from shared.people.employee import Employee
from shared.schedules.calendars import zone_or_utc
from shared.swipe_out.overdue import OverdueTimer, may_be_overdue, overdue_timer, recent_days
from shared.swipe_out.timers import Link

_RECENT_DAYS = 3


class _Sent(NamedTuple):
    about_time: Instant  # the in that it names
    expires_at: Instant


def queue(app: App) -> dict[str, int]:
    running, sent = app.database.read(_running_and_reminded, app)
    # A timer that has had its reminder since its last in need not be read again at every tick.
    known = {
        who: mail
        for who, last_in in running.items()
        for key in _keys_near(who, app.now)
        if (mail := sent.get(key)) and mail.about_time == last_in
    }
    suspects = sorted(running.keys() - known.keys())
    overdue = app.database.read(_overdue, suspects, app) if suspects else []
    reachable = [timer for timer in overdue if timer.employee.email]
    new = [timer for timer in reachable if _key(timer.employee.id, timer.day) not in sent]
    return {
        "overdue": len(overdue) + sum(mail.expires_at > app.now for mail in known.values()),
        "without_address": len(overdue) - len(reachable),
        "reminders": app.database.write(_post, new, app) if new else 0,
    }


def still_applies(now: ColumnElement[int]) -> ColumnElement[bool]:
    """The in that the mail names is still the last remote punch, and the address still theirs."""
    theirs = (punches.c.employee == outbox.c.about) & is_remote(punches)
    named = (punches.c.time == outbox.c.about_time) & (punches.c.direction == Direction.IN)
    since = (punches.c.time > outbox.c.about_time) & (punches.c.time <= now)
    addressed = (employees.c.id == outbox.c.about) & (employees.c.email == outbox.c.recipient)
    return (
        sa.exists().where(theirs, named)
        & ~sa.exists().where(theirs, since)
        & sa.exists().where(addressed)
    )


def still_wanted(db: Connection, app: App, mails: Sequence[Mail]) -> set[str]:
    """The keys of those whose person has not left since the mail was queued."""
    people = _people(db, {mail.about for mail in mails}, app.now)
    gone = {who for who, each in people.items() if not each.is_employed_on(each.date_at(app.now))}
    return {mail.mail_key for mail in mails if mail.about not in gone}


def _people(db: Connection, ids: Collection[str], now: Instant) -> dict[str, Employee]:
    """Gap-fill reports those with bad data."""
    return staff.load(db, ids, Span.around(utc_date(now), 2, 2)).employees


def _running_and_reminded(db: Connection, app: App) -> tuple[dict[str, Instant], dict[str, _Sent]]:
    """Each suspect's last in, and their recent reminders by key. A dropped one can go again."""
    named = sa.union(sa.select(locations.c.timezone), sa.select(weekends.c.timezone)).subquery()
    punched, names = rows.together(db, _running_timers(app.now), sa.select(named))
    remote = grouped((who, (at, way)) for who, at, way in sorted(punched, key=itemgetter(1)))
    zones = {zone_or_utc(name) for (name,) in names if name}
    running = {
        who: theirs[-1][0]
        for who, theirs in remote.items()
        if may_be_overdue(theirs, zones, app.settings, app.now)
    }
    if not running:
        return {}, {}
    keys = [key for who in running for key in _keys_near(who, app.now)]
    query = sa.select(*outbox.c["mail_key", "about_time", "expires_at"]).where(
        among(outbox.c.mail_key, keys), outbox.c.state != MailState.DROPPED
    )
    return running, {key: _Sent(*times) for key, *times in db.execute(query)}


def _overdue(db: Connection, suspects: Sequence[str], app: App) -> list[OverdueTimer]:
    settings, now = app.settings, app.now
    people = _people(db, suspects, now)
    spans = {who: [recent_days(employee, now)] for who, employee in people.items()}
    found = (
        overdue_timer(people[who], theirs, settings, now)
        for who, _, theirs in inputs.punches_for(db, spans)
    )
    return [timer for timer in found if timer]


def _running_timers(now: Instant) -> sa.Select[str, Instant, Direction]:
    """The recent remote punches of those whose last was an in."""
    last, later = punches.alias("latest"), punches.alias("later")
    recently = now - _RECENT_DAYS * DAY
    stopped = (
        (later.c.employee == last.c.employee) & is_remote(later) & (later.c.time > last.c.time)
    )
    running = sa.select(last.c.employee).where(
        is_remote(last),
        last.c.direction == Direction.IN,
        last.c.time.between(recently, now),
        ~sa.exists().where(stopped, later.c.time <= now),
    )
    return sa.select(*punches.c["employee", "time", "direction"]).where(
        is_remote(punches), punches.c.time.between(recently, now), punches.c.employee.in_(running)
    )


def _key(who: str, day: date) -> str:
    return f"{MailKind.REMINDER}/{who}/{day}"


def _keys_near(who: str, now: Instant) -> list[str]:
    """For their recent days, in any zone."""
    return [_key(who, utc_date(now) + days(offset)) for offset in range(-_RECENT_DAYS - 1, 2)]


def _post(db: Connection, overdue: list[OverdueTimer], app: App) -> int:
    from shared.mail import composer  # A quiet tick should not load a template engine.

    letters = []
    for timer in overdue:
        employee = timer.employee
        start = employee.local(timer.started)
        aged_out = employee.end_of(min(timer.day + days(1), employee.employed.last))
        mail = Mail(
            _key(employee.id, timer.day), employee.email or "", employee.id, timer.last_in, aged_out
        )
        model = {
            "Employee": {"Id": employee.id, "Name": employee.name, "Email": employee.email},
            "Timer": {
                "Date": long_date(start.date()),
                "Started": f"{start:%H:%M}",
                "Zone": str(start.tzinfo),
                "Hours": hours_and_minutes(timer.seconds // MINUTE),
            },
            "Link": Link.to(employee, timer.last_in).address(app),
        }
        letters.append(composer.Letter(mail, employee.name, model))
    return composer.post(db, MailKind.REMINDER, letters, app)
