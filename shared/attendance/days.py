"""The one way to get days. Writers never heal: whoever reads does, by asking here.

A few days come straight from the inputs, with all that went into them: `load`. Many come from the
attendance table, through the `Days` that `fresh` gives once it has healed them.
"""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection, Subquery

from shared.app import App
from shared.attendance.healing import alerts, backfill, chunk, inputs, planning, versions
from shared.attendance.healing.inputs import Rows
from shared.attendance.healing.planning import Healing
from shared.attendance.rules import closed_day, pay
from shared.attendance.rules.closed_day import Worth
from shared.attendance.rules.day import Day
from shared.attendance.rules.reading import Punch
from shared.core.clock import MINUTE
from shared.core.errors import NotFound, Refusal, Run, Unavailable
from shared.core.lists import grouped
from shared.core.spans import Span, Spans, extent, merged
from shared.db import bulk, rows, tables
from shared.db.json_tables import among
from shared.db.tables import attendance, employees, progress
from shared.people import pay_groups, policies, staff
from shared.people.employee import Employee
from shared.people.staff import Staff

log = logging.getLogger("daykeeper.days")

# With no new input, a day changes only as time passes.
_PAGES_ALLOW = 10 * MINUTE
_DAYS_AT_ONCE = 30_000
_FEW_DAYS = 3_000


class Behind(NamedTuple):
    """How far the queue has come with healing that was too much for one request."""

    done: int
    people: int


class StillHealing(Unavailable):
    def __init__(self, behind: Behind) -> None:
        super().__init__(
            f"Days are being brought up to date: {behind.done:,} of {behind.people:,} people are "
            "done. Try again shortly.",
            Run("run gap-fill", when="to have it done at once"),
        )
        self.behind = behind


class CannotHeal(Refusal):
    def __init__(self, problems: Mapping[str, str]) -> None:
        who, problem = min(problems.items())
        others = f" So it is for {len(problems) - 1:,} more." if len(problems) > 1 else ""
        super().__init__(
            f"Attendance cannot be worked out for {who}. {problem}. Correct it first.{others}"
        )


class Shown(NamedTuple):
    rows: Rows
    corrected: set[tuple[str, date]]  # the closed days that differ from what was frozen


@dataclass(frozen=True)
class Days:
    """Stored days that were just healed. Only `fresh` and `fresh_in` make one."""

    app: App
    problems: dict[str, str]  # what is wrong with the data of those who could not be healed
    behind: Behind | None = None

    def check(self, ids: Collection[str] | None = None) -> "Days":
        """Payroll never guesses."""
        if theirs := {w: p for w, p in self.problems.items() if ids is None or w in ids}:
            raise CannotHeal(theirs)
        return self

    def warn(self) -> "Days":
        """For a file, which has no place to say whose days are out of date."""
        if self.problems:
            log.warning("%s Their days are out of date.", CannotHeal(self.problems))
        return self

    def frozen(self, db: Connection, spans: Spans) -> Rows:
        """Closed days as they were frozen."""
        return inputs.stored(db, spans)

    def shown(self, db: Connection, spans: Spans, columns: Sequence[Any] = inputs.ROW) -> Shown:
        """Closed days as they were corrected."""
        stored, lists = _with_versions(db, spans, columns, versions.select_corrected(spans))
        found = Shown(stored, set())
        for who, days in lists.items():
            for day, every in days.items():
                if (row := closed_day.corrected(every)) != closed_day.frozen(every).row:
                    found.corrected.add((who, day))
                    stored[who].pop(day, None)
                    stored[who] |= {day: row} if row else {}
        return found

    def pay(
        self, db: Connection, spans: Mapping[str, Span]
    ) -> Iterator[tuple[str, dict[date, Worth]]]:
        """What the rules now make of these days. Closed days count by their latest version."""
        spans = {who: span for who, span in spans.items() if span.length}
        if not spans:
            return
        ends = {who: each.period.month_ends for who, each in pay_groups.of(db, spans).items()}
        known, kept = policies.load(db), Span(self.app.settings.epoch, date.max)
        around = partial(pay.needed_for, sandwich=known.sandwich)
        needed = {w: [around(s.pulled_into(kept), ends[w]).within(kept)] for w, s in spans.items()}
        stored, later = _with_versions(db, needed, inputs.ROW, versions.select_later(needed))
        # Their terms are wanted, not their schedules, so the shortest span will do.
        one_day = Span.around(extent(needed).last)
        people = staff.load(db, spans, one_day).employees if known.differ_by_person else {}
        for who, span in spans.items():
            latest = stored[who] | {day: every[-1].worth.row for day, every in later[who].items()}
            policy_on = (
                partial(known.on, people[who]) if who in people else partial(known.named, None)
            )
            theirs = {day: row for day, row in latest.items() if row}
            worths = closed_day.priced(
                theirs, policy_on, dict.fromkeys(theirs, ends[who]).__getitem__
            )
            yield who, {day: worth for day, worth in worths.items() if span.holds(day)}


def _with_versions(
    db: Connection, spans: Spans, columns: Sequence[Any], which: rows.Query
) -> tuple[Rows, versions.Lists]:
    """For many days, a second round trip costs less than a union's wider rows."""
    both = inputs.select_over(attendance, spans, columns), which
    is_small = len(spans) == 1 or sum(s.length for e in spans.values() for s in e) <= _FEW_DAYS
    stored, lists = rows.together(db, *both) if is_small else [db.execute(e).all() for e in both]
    return inputs.as_rows(stored), versions.as_lists(lists)


def fresh(
    app: App, ids: Collection[str] | None = None, through: date = date.max, *, lenient: bool = False
) -> Days:
    """Heal these people, or everybody, as far as that day. Ask outside any transaction.

    A request heals a bounded amount, and hands the rest to the queue. It is then refused, unless it
    is `lenient`: a page that can show its days with `behind` beside them.
    """
    healing = Healing(through=through, healed_since=app.now - _PAGES_ALLOW if lenient else None)
    database, behind = app.database, None
    costs, has_unshared, problems = database.read(planning.backlog, healing, ids, app)
    if not (costs or has_unshared):
        return Days(app, problems)
    chunks = database.write(planning.plan, healing, ids, app)
    if app.is_request and len(chunks) > (1 if lenient else app.settings.inline_chunks):
        # It still does one, so that it gets there even if the queue is stuck.
        *queued, last = chunks
        backfill.hand_over(app, queued)
        people = len(database.read(everybody) if ids is None else ids)
        chunks, behind = [last], Behind(people - sum(map(len, queued)), people)
    if backfill.heal_each(app, chunks, healing).skipped:
        database.write(alerts.bad_data, app.now)
    if behind and not lenient:
        raise StillHealing(behind)
    return Days(app, database.read(problems_of, ids), behind)


def fresh_in(db: Connection, app: App, ids: Collection[str] | None = None) -> Days:
    """In the caller's transaction, with the input that has come since `fresh`."""
    healing = Healing(through=date.min)
    costs, has_unshared, problems = planning.backlog(db, healing, ids, app)
    if not (costs or has_unshared):
        return Days(app, problems)
    chunks = planning.plan(db, healing, ids, app)
    if app.is_request and len(chunks) > app.settings.inline_chunks:
        raise StillHealing(Behind(0, sum(map(len, chunks))))
    for some in chunks:
        chunk.heal(db, some, healing, app)
    return Days(app, problems_of(db, ids))


def problems_of(db: Connection, ids: Collection[str] | None) -> dict[str, str]:
    """As the last healing found them."""
    query = sa.select(*progress.c["employee", "problem"]).where(progress.c.problem.is_not(None))
    if ids is not None:
        query = query.where(among(progress.c.employee, ids))
    return dict(db.execute(query).all())


def everybody(db: Connection) -> list[str]:
    """With those who were deleted, whose closed days remain."""
    return list(db.scalars(sa.union(sa.select(employees.c.id), sa.select(progress.c.employee))))


def batches(app: App, ids: Collection[str], span: Span) -> Iterator[list[str]]:
    """As many people as can have these days in memory at once."""
    length = span.within(planning.kept_days(app)).length
    return bulk.batches(ids, max(1, _DAYS_AT_ONCE // max(31, length)))


def waiting(span: Span, *, closed: bool) -> Subquery:
    """The `employee`, `date`, `location` and `doubt` of the open days that wait, or the closed."""
    table = tables.versions if closed else attendance
    query = sa.select(*table.c["employee", "date", "location", "doubt"])
    query = query.where(table.c.doubt.is_not(None), table.c.date.between(*span))
    if not closed:
        theirs = progress.c.employee == table.c.employee, progress.c.closed_through >= table.c.date
        return query.where(~sa.exists().where(*theirs)).subquery()
    later = table.alias("later")
    same_day = later.c.employee == table.c.employee, later.c.date == table.c.date
    is_replaced = sa.exists().where(*same_day, later.c.id > table.c.id, later.c.thawed_by.is_(None))
    return query.where(versions.stands, ~is_replaced).subquery()


DayKey = tuple[str, date]  # an employee's id, and a date
# Days this close are cheaper to read in one go.
_NEARBY_DAYS = 7


class CurrentDays(NamedTuple):
    people: Staff
    days: dict[DayKey, Day]  # none outside somebody's employment, or where their data is bad
    punches: dict[DayKey, list[Punch]]  # all that bear on each day

    def require(self, who: str, day: date) -> tuple[Employee, Day]:
        if problem := self.people.problems.get(who):
            raise CannotHeal({who: problem})
        if who not in self.people.employees:
            raise NotFound(f"There is no employee {who}.")
        employee = self.people.employees[who]
        if (who, day) not in self.days:
            raise NotFound(f"{employee.name} ({who}) was not employed on {day}.")
        return employee, self.days[who, day]


def load(
    db: Connection, app: App, wanted: Iterable[DayKey], people: Staff | None = None
) -> CurrentDays:
    """`people` are from an earlier load of these days, if no schedule can have changed since."""
    dates = grouped((who, Span(day, day)) for who, day in wanted)
    spans = {who: merged(each, across=_NEARBY_DAYS) for who, each in dates.items()}
    people = people or staff.load(db, spans, {w: extent({w: each}) for w, each in spans.items()})
    spans = {who: spans[who] for who in people.employees if who in spans}
    found = CurrentDays(people, {}, {})
    for who, punches, every in inputs.days_in(db, app, people, spans):
        for each in every:
            found.days[who, each.date], found.punches[who, each.date] = each, punches
    return found
