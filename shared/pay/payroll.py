"""Each person's figures for a period: frozen where it is closed, and worked out where it is not."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import cache
from hashlib import blake2s
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.attendance import days
from shared.attendance.days import Days
from shared.attendance.healing import inputs, versions
from shared.attendance.healing.versions import decode_figures
from shared.attendance.rules import figures
from shared.attendance.rules.figures import FIGURES, NOTHING, Figures, total
from shared.core.clock import Instant
from shared.core.lists import grouped
from shared.core.spans import Span
from shared.db import bulk, closed, rows, tables
from shared.db.closed import DEFAULT_GROUP
from shared.db.json_tables import among
from shared.db.tables import assignments, closing_lines, closings, employees, exported_lines
from shared.pay import arrears
from shared.people import pay_groups, teams

ARREARS = "arrears_"
# Payroll systems may go by position, so new columns come after these.
FIRST_FIGURES = (
    *list(FIGURES)[:9],
    *(ARREARS + n for n in ("paid_days", "overtime_minutes", "rest_day_minutes", "remote_days")),
)
ABOUT = ("employee", "name", "department", "pay_group", "location", "closed")

_line, _told = closing_lines.c, exported_lines.c
_CLOSED_LINES = (
    sa.select(*_line["employee", "name", "department"], closings.c.group_name, _line.location)
    .add_columns(*_line["figures", "arrears", "closing"])
    .join_from(closing_lines, closings, closed.has_line)
    .where(_line.figures.is_not(None))
)


class Line(NamedTuple):
    employee: str
    name: str | None = None  # None for somebody who was deleted
    department: str | None = None
    pay_group: str = DEFAULT_GROUP
    location: str | None = None
    pay: Figures = NOTHING
    arrears: Figures = NOTHING
    # Of its open days and the arrears that are due, by pay period, since each is closed by itself.
    digests: Mapping[Span, str] = {}

    @property
    def closed(self) -> bool:
        """Nothing can change it."""
        return not self.digests

    def figure(self, column: str) -> float:
        of = self.arrears if column.startswith(ARREARS) else self.pay
        return of.get(column.removeprefix(ARREARS), 0)


def columns(lines: Sequence[Line]) -> list[str]:
    """Every figure has its arrears."""
    names = figures.names_in(each for line in lines for each in (line.pay, line.arrears))
    paired = (prefix + name for name in names for prefix in ("", ARREARS))
    return list(dict.fromkeys([*ABOUT[:3], *FIRST_FIGURES, *ABOUT[3:], *paired]))


def lines(fresh: Days, ids: Collection[str], span: Span, group: str | None = None) -> list[Line]:
    """Of those who have days or arrears in the span, in natural order."""
    ordered = sorted(ids, key=teams.natural)
    read, each = fresh.app.database.read, days.batches(fresh.app, ordered, span)
    return [line for some in each for line in read(lines_of, fresh, some, span, group)]


def lines_of(
    db: Connection, fresh: Days, ids: Sequence[str], span: Span, group: str | None = None
) -> list[Line]:
    theirs = _CLOSED_LINES.where(among(_line.employee, ids))
    # A period that ends in a closing has the names, departments and groups of that closing.
    began = _line.first_day.is_(None) | (_line.first_day <= span.last)
    groups, people, last_days, as_closed, settling = rows.together(
        db,
        pay_groups.EVERY,
        _select_people(ids, span.last),
        closed.select_last_days(ids),
        theirs.where(began, closings.c.kept_through >= span.last),
        theirs.where(closed.stands, _line.paid_on.between(*span)),
    )
    about = *zip(ids), *people, *sorted(as_closed, key=lambda row: row[-1])
    named = {row[0]: Line(*row[:5]) for row in about}
    wanted = [who for who in ids if group in (None, named[who].pay_group)]
    through, settled = dict(last_days), grouped((r[0], decode_figures(r[-2])) for r in settling)
    frozen, open_ = by_day(db, fresh, wanted, span, through)
    due = arrears.due(db, fresh, [w for w in through if span.holds(Span.after(through[w]).first)])
    # A server shows each statement the latest, so a closing could have passed between two of them.
    if closed.last_closed_days(db, ids) != through:
        return lines_of(db, fresh, ids, span, group)
    found, known = [], pay_groups.known(groups)
    period_of = cache(lambda name, day: (known.get(name) or known[DEFAULT_GROUP]).period.of(day))
    for who in wanted:
        line, owed = named[who], due.get(who, NOTHING)
        parts = grouped((period_of(line.pay_group, day), each) for day, each in open_[who].items())
        told = {period: total(each) for period, each in parts.items()}
        pay = total([*frozen[who].values(), *told.values()])
        if owed:
            period = period_of(line.pay_group, through[who] + timedelta(1))
            told[period] = {**told.get(period, NOTHING), **{ARREARS + n: owed[n] for n in owed}}
        digests = {period.within(span): _digest(each) for period, each in told.items()}
        if (all_owed := total([*settled[who], owed])) or pay:
            found.append(line._replace(pay=pay, arrears=all_owed, digests=digests))
    return found


def _digest(told: Figures) -> str:
    ordered = sorted((name, float(n)) for name, n in told.items())
    return blake2s(repr(ordered).encode(), digest_size=8).hexdigest()


def unpriced(db: Connection, ids: Collection[str], day: date) -> list[Line]:
    """Lines with no figures yet."""
    people = {row[0]: row for row in db.execute(_select_people(ids, day))}
    return [Line(*people.get(who, [who])) for who in ids]


def _select_people(ids: Collection[str], day: date) -> rows.Query:
    """The location is theirs on that day."""
    since = assignments.c["from"]
    location = (
        sa.select(assignments.c.location)
        .where(assignments.c.employee == employees.c.id, since.is_(None) | (since <= day))
        .order_by(sa.case((since.is_(None), 1), else_=0), since.desc())
        .limit(1)
    )
    about = *employees.c["id", "name", "department"], closed.group_name, location.label("location")
    return sa.select(*about).where(among(employees.c.id, ids))


ByDay = defaultdict[str, dict[date, Figures]]  # by employee


def by_day(
    db: Connection, fresh: Days, ids: Sequence[str], span: Span, through: Mapping[str, date]
) -> tuple[ByDay, ByDay]:
    """The days that are closed `through`, as they were frozen, and the others."""
    open_ = ByDay(dict)
    for who, theirs in fresh.pay(db, {w: span.within(Span.after(through.get(w))) for w in ids}):
        open_[who] = {day: worth.pay for day, worth in theirs.items()}
    frozen = {who: span.within(Span(date.min, through[who])) for who in ids if who in through}
    return frozen_pay(db, frozen), open_


def frozen_pay(db: Connection, spans: Mapping[str, Span]) -> ByDay:
    found, each = ByDay(dict), {who: [span] for who, span in spans.items()}
    is_frozen = versions.stands, versions.is_frozen
    for who, day, text in inputs.over(db, tables.versions, each, ["date", "figures"], *is_frozen):
        found[who][day] = decode_figures(text)
    return found


def of_closings(db: Connection, ids: Collection[int]) -> list[Line]:
    """All that they froze and settled."""
    found = [
        Line(*about)._replace(pay=decode_figures(pay), arrears=decode_figures(owed))
        for *about, pay, owed, _ in db.execute(_CLOSED_LINES.where(closings.c.id.in_(ids)))
    ]
    return sorted(found, key=lambda line: teams.natural(line.employee))


def note_taken(db: Connection, now: Instant, ids: Iterable[str], span: Span) -> None:
    """Payroll now has these people's figures, so their closings are hard to reopen."""
    theirs = sa.exists().where(
        closed.has_line, among(_line.employee, ids), _line.figures.is_not(None)
    )
    mark_taken(
        db, now, theirs, closings.c.first_day <= span.last, closings.c.kept_through >= span.first
    )


def mark_taken(db: Connection, now: Instant, *where: sa.ColumnElement[bool]) -> None:
    db.execute(closings.update().where(closings.c.taken_at.is_(None), *where).values(taken_at=now))


def note_exported(
    db: Connection, now: Instant, given: Sequence[Line], span: Span, *, is_of_everybody: bool
) -> None:
    """Remember what payroll was told of open days."""
    ids = [line.employee for line in given]
    note_taken(db, now, ids, span)
    forget_exported(db, ids, span)
    told = [
        (line.employee, *part, digest, is_of_everybody, now)
        for line in given
        for part, digest in line.digests.items()
    ]
    bulk.insert_missing(db, exported_lines, _told.keys(), told)


def forget_exported(db: Connection, ids: Collection[str], span: Span) -> None:
    touching = _told.first_day <= span.last, _told.last_day >= span.first
    db.execute(exported_lines.delete().where(among(_told.employee, ids), *touching))


def unlike_their_export(
    db: Connection, fresh: Days, ids: Collection[str], through: date
) -> list[str]:
    """Those whose figures have changed since the last export of pay periods up to this day."""
    query = exported_lines.select().where(among(_told.employee, ids), _told.first_day <= through)
    stored = db.execute(query).all()
    told = {(row.employee, Span(*row[1:3])): [row.digest] for row in stored}
    # Somebody whom an export of everybody left out differs too, if they have figures now.
    whole = {Span(*row[1:3]) for row in stored if row.is_of_everybody}
    told |= {(who, span): [] for who in {*ids} - {who for who, _ in told} for span in whole}
    differ = set[str]()
    for span, theirs in grouped((span, who) for who, span in told).items():
        for some in days.batches(fresh.app, theirs, span):
            now = {e.employee: [*e.digests.values()] for e in lines_of(db, fresh, some, span)}
            differ.update(who for who in some if now.get(who, []) != told[who, span])
    return sorted(differ, key=teams.natural)
