"""How much waits for whom, for mail that nudges them."""

from collections import Counter, defaultdict
from datetime import date

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.attendance import corrections
from shared.attendance.healing.closed_days import closed_through
from shared.attendance.queue.scope import Scope
from shared.clock import days
from shared.db import tables
from shared.db.tables import employees, progress
from shared.spans import ALWAYS, Span
from shared.vocabulary import Doubt

_asked = tables.corrections


def open_span(db: Connection, today: date) -> Span:
    """The days that are over and not closed."""
    closed = closed_through(db)
    return Span(closed + days(1) if closed else date.min, today - days(1))


def unexplained_days(db: Connection, span: Span) -> dict[str, list[tuple[date, Doubt]]]:
    """Each person's pending days, in order, but for those that they have already asked about."""
    query = _unasked(span.within(open_span(db, ALWAYS.last)))
    found = defaultdict(list)
    for who, day, _, doubt in sorted(db.execute(query)):
        found[who].append((day, doubt))
    return dict(found)


def by_manager(db: Connection, today: date) -> dict[str, tuple[int, int]]:
    """The days and the requests that wait in each manager's own team, not in those below it."""
    pending = _unasked(open_span(db, today)).subquery()
    requests = sa.select(_asked.c.employee).where(corrections.is_waiting).subquery()
    counts = []
    for each in (pending, requests):
        query = sa.select(employees.c.manager, sa.func.count())
        query = query.join_from(each, employees, employees.c.id == each.c.employee)
        query = query.where(employees.c.manager != employees.c.id).group_by(employees.c.manager)
        counts.append(Counter(dict(db.execute(query).all())))
    return {who: (counts[0][who], counts[1][who]) for who in counts[0] | counts[1]}


def _unasked(span: Span) -> sa.Select[str, date, str, Doubt]:
    waiting = Scope(span).waiting()
    same_day = _asked.c.employee == waiting.c.employee, _asked.c.date == waiting.c.date
    return (
        sa.select(waiting)
        .join(progress, progress.c.employee == waiting.c.employee)
        .where(waiting.c.date <= progress.c.settled_through)
        .where(~sa.exists().where(corrections.is_waiting, *same_day))
    )
