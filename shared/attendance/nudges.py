"""At most one mail a day to people about their days that wait, and to managers about their queue.

The answer to a request is mailed as it is given. Each mail is written again before it is sent.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import days, overtime, requests, wording
from shared.attendance.days import Days
from shared.attendance.requests import Request, is_waiting, last_day
from shared.core import cron
from shared.core.clock import DAY, local, long_date, utc_date
from shared.core.lists import grouped
from shared.core.spans import Span
from shared.core.vocabulary import Doubt, Job, MailKind, RequestState
from shared.db import rows, tables
from shared.db.json_tables import among
from shared.db.names import any_case
from shared.db.tables import employees, progress
from shared.history.entries import Entry
from shared.mail import composer, outbox
from shared.mail.composer import Letter
from shared.mail.outbox import Mail
from shared.people import policies, staff
from shared.people.employee import Employee
from shared.schedules import calendars
from shared.telemetry import heartbeats

Only = set[str] | None  # None is everybody
Letters = Iterator[tuple[Employee, Letter]]

_DAYS_BACK = 7
_PAGES = {MailKind.NUDGE: "me/month", MailKind.QUEUE: "queue", MailKind.ANSWER: "me/requests"}
_asked = tables.requests.c


def queue(app: App) -> dict[str, int]:
    if not _are_on(app):
        return {}
    is_morning, schedule = (
        app.database.read(_is_morning, app),
        app.settings.schedule(Job.FOLLOW_UPS),
    )
    fresh = days.fresh(app, through=date.max if is_morning else date.min)

    def due(db: Connection, kind: MailKind) -> list[Letter]:
        # Overtime is slow to add up, so what comes during the day is told the next morning.
        found = _letters(db, fresh, kind, None, counts_overtime=is_morning)
        letters = [e for to, e in found if not cron.waits_for_morning(schedule, to.local(app.now))]
        sent = outbox.taken(db, [each.mail.mail_key for each in letters])
        return [each for each in letters if each.mail.mail_key not in sent]

    each = ((kind, app.database.read(due, kind)) for kind in (MailKind.NUDGE, MailKind.QUEUE))
    return {"nudges": sum(app.database.write(composer.post, *pair, app) for pair in each)}


def answered(entry: Entry, request: Request) -> None:
    if _are_on(entry.app):
        letters = _about_answers(entry.db, entry.app, {request.employee}, _asked.id == request.id)
        composer.post(entry.db, MailKind.ANSWER, [letter for _, letter in letters], entry.app)


def still_wanted(db: Connection, app: App, mails: Sequence[Mail]) -> list[str]:
    """They are of one kind. Each is written again, with only what still waits."""
    if not _are_on(app):
        return []
    kind, whose = MailKind(mails[0].mail_key.partition("/")[0]), {mail.about for mail in mails}
    if kind is MailKind.ANSWER:
        now = _about_answers(db, app, whose)
    else:
        now = _letters(db, days.fresh_in(db, app), kind, whose, counts_overtime=True)
    queued = {(mail.mail_key, mail.recipient) for mail in mails}
    letters = [each for _, each in now if (each.mail.mail_key, each.mail.recipient) in queued]
    composer.rewrite(db, kind, letters, app)
    return [each.mail.mail_key for each in letters]


def _are_on(app: App) -> bool:
    """They lead to the console, so they need it."""
    return app.settings.nudges and app.settings.has_console


def _is_morning(db: Connection, app: App) -> bool:
    """Whether one has come anywhere since the last run, so that yesterday is now over."""
    last_run = heartbeats.load(db)[Job.FOLLOW_UPS].succeeded_at or 0
    zones = set(calendars.zones(db, local(app.now).date()).values())
    mornings = (cron.morning_of(local(app.now - ago, zone)) for zone in zones for ago in (0, DAY))
    return any(last_run < morning <= app.now for morning in mornings)


def _letters(
    db: Connection, fresh: Days, kind: MailKind, only: Only, *, counts_overtime: bool
) -> Letters:
    if kind is MailKind.NUDGE:
        return _about_own_days(db, fresh.app, only)
    return _about_queues(db, fresh, only, counts_overtime)


def _unasked(span: Span) -> sa.Subquery:
    """The days that wait and are over, but for those about which a request waits."""
    waiting = days.waiting(span, closed=False)
    who, day = waiting.c.employee, waiting.c.date
    is_asked = is_waiting, _asked.employee == who, day.between(_asked.date, last_day)
    query = sa.select(who, day, waiting.c.doubt).join(progress, progress.c.employee == who)
    query = query.where(day <= progress.c.settled_through, waiting.c.doubt != Doubt.LEAVE_TYPE)
    return query.where(~sa.exists().where(*is_asked)).subquery()


def _about_own_days(db: Connection, app: App, only: Only) -> Letters:
    found = db.execute(_unasked(Span.around(utc_date(app.now), _DAYS_BACK + 1, 1)).select())
    waiting = grouped((who, (day, doubt)) for who, day, doubt in sorted(found))
    for person in _reachable(db, app, waiting.keys() & only if only else waiting):
        since = Span.around(person.date_at(app.now), _DAYS_BACK).first
        theirs = [(day, doubt) for day, doubt in waiting[person.id] if day >= since]
        if listed := [{"Date": long_date(d), "Why": wording.DOUBTS[doubt]} for d, doubt in theirs]:
            yield person, _letter(app, MailKind.NUDGE, person, Count=len(listed), Days=listed)


def _about_queues(db: Connection, fresh: Days, only: Only, counts_overtime: bool) -> Letters:
    """A manager's queue also has what waits in the teams below theirs."""
    app, today = fresh.app, utc_date(fresh.app.now)
    unasked = _unasked(Span(date.min, today)).c.employee
    waiting, asked, bosses = rows.together(
        db,
        sa.select(unasked, sa.func.count()).group_by(unasked),
        sa.select(_asked.employee, sa.func.count()).where(is_waiting).group_by(_asked.employee),
        sa.select(employees.c.id, employees.c.manager).where(employees.c.manager.is_not(None)),
    )
    managers: dict[str, str] = dict(bosses)
    told = {who: [m for m in _above(who, managers) if not only or m in only] for who in managers}
    extra, span = Counter[str](), Span.around(today, overtime.DAYS_IN_VIEW)
    if counts_overtime and policies.load(db).approve_overtime:
        for some in days.batches(app, list(filter(told.get, told)), span):
            extra.update(each.row.employee for each in overtime.waiting(db, fresh, some, span))
    counts = {"PendingDays": waiting, "Requests": asked, "OvertimeDays": list(extra.items())}
    queues: dict[str, dict[str, int]] = defaultdict(lambda: dict.fromkeys(counts, 0))
    for name, each in counts.items():
        for who, count in each:
            for manager in told.get(who, ()):
                queues[manager][name] += count
    for person in _reachable(db, app, queues):
        theirs = queues[person.id]
        yield person, _letter(app, MailKind.QUEUE, person, Count=sum(theirs.values()), **theirs)


def _above(who: str, managers: dict[str, str]) -> list[str]:
    found = [who]
    while (who := managers.get(who, "")) and who not in found:  # Plain SQL can make a circle.
        found.append(who)
    return found[1:]


def _about_answers(
    db: Connection, app: App, only: set[str], *where: sa.ColumnElement[bool]
) -> Letters:
    """Those that stand. One that is undone before its mail has gone is never sent."""
    recent = among(_asked.employee, only), _asked.answered_at > app.now - _DAYS_BACK * DAY
    people = {each.id: each for each in _reachable(db, app, only)}
    for each in requests.matching(db, *recent, *where):
        if each.employee in people and each.state in (RequestState.APPROVED, RequestState.REJECTED):
            to, what = people[each.employee], wording.asked(each)
            what = what if each.type else f"{long_date(each.date)}: {what}"
            model = {"Request": what, "State": each.state, "By": each.by, "Note": each.answer or ""}
            letter = _letter(app, MailKind.ANSWER, to, **model)
            key = f"{MailKind.ANSWER}/{each.id}/{each.state}/{each.answered_at}"
            mail = letter.mail._replace(mail_key=key, expires_at=app.now + _DAYS_BACK * DAY)
            yield to, letter._replace(mail=mail)


def _reachable(db: Connection, app: App, ids: Collection[str]) -> list[Employee]:
    """Those who can sign in: they have not left, and their address is theirs alone."""
    if not ids:
        return []
    near = Span.around(utc_date(app.now), 1, 1)
    here = employees.c.left.is_(None) | (employees.c.left >= near.first)
    named, address = employees.alias("named"), any_case(employees.c.email)
    theirs = sa.select(any_case(named.c.email)).where(among(named.c.id, ids), named.c.email != "")
    addresses = db.scalars(sa.select(employees.c.email).where(here, address.in_(theirs)))
    holders = Counter(address.lower() for address in addresses)
    return [
        each
        for each in staff.load(db, ids, near).employees.values()
        if holders[(each.email or "").lower()] == 1 and each.is_employed_on(each.date_at(app.now))
    ]


def _letter(app: App, kind: MailKind, to: Employee, **model: Any) -> Letter:
    today, role = to.date_at(app.now), "Manager" if kind is MailKind.QUEUE else "Employee"
    model[role] = {"Id": to.id, "Name": to.name, "Email": to.email}
    model["Link"] = f"{str(app.settings.base_url).rstrip('/')}/console/{_PAGES[kind]}"
    mail = Mail(f"{kind}/{to.id}/{today}", to.email or "", to.id, app.now, to.end_of(today))
    return Letter(mail, to.name, model)
