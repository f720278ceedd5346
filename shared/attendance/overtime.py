"""Approvals of overtime and rest-day work. Each records how much there was to see."""

from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Connection

from shared.app import App
from shared.attendance import days
from shared.attendance.days import CurrentDays, DayKey, Days
from shared.attendance.healing import versions
from shared.attendance.rules import closed_day, pay
from shared.attendance.rules.day import Day
from shared.attendance.rules.rows import Row, row_of
from shared.core.clock import Minutes
from shared.core.errors import BadValue, check_each
from shared.core.lists import grouped
from shared.core.spans import Span, merged
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.db.tables import overtime
from shared.history.entries import Entry
from shared.people import policies

MOST_MINUTES = 1800
DAYS_IN_VIEW = 91  # of the queue and the nudges
_WAITING = "pending_overtime_minutes"
day_key = itemgetter("employee", "date")


class Unapproved(NamedTuple):
    row: Row
    minutes: Minutes

    @property
    def approved(self) -> Minutes:
        return self.row.more.approved or 0

    @property
    def done(self) -> Minutes:
        """With those that were approved or refused before."""
        return max(self.approved, self.row.more.seen) + self.minutes


def waiting(db: Connection, fresh: Days, ids: Sequence[str], span: Span) -> list[Unapproved]:
    """In the order of the ids, and then of the dates."""
    found = [
        Unapproved(worth.row, int(worth.pay[_WAITING]))
        for _, theirs in fresh.pay(db, dict.fromkeys(ids, span))
        for worth in theirs.values()
        if worth.row and _WAITING in worth.pay
    ]
    dates = grouped((row.employee, Span.around(row.date)) for row, _ in found)
    closed = versions.load(db, {who: merged(each) for who, each in dates.items()})
    # Earlier rules may have paid a closed day's without asking.
    return [
        each
        for each in found
        if not (every := closed[each.row.employee].get(each.row.date))
        or _WAITING in closed_day.owed(every)
    ]


def save(entry: Entry, given: Sequence[Values]) -> None:
    """A row that is stored already keeps what it saw, so an old file refuses no later minutes."""
    check_each(given, StoredNames.employees_in(entry.db, given).resolve_in)
    stored = entry.stored(overtime, given)
    rows = [{n: v for n, v in row.items() if n != "saw_minutes" or v is not None} for row in given]
    new = [
        row
        for row in rows
        if "saw_minutes" not in row and not row.items() <= stored.get(day_key(row), {}).items()
    ]
    if new:
        known = days.load(entry.db, entry.app, map(day_key, new))
        seen = done_on(entry.db, entry.app, known.days, known)
        for row in new:
            row["saw_minutes"] = seen.get(day_key(row), 0)
    entry.save(overtime, rows, _check)
    if new and not policies.load(entry.db).approve_overtime:
        entry.tally.notes.append("No policy asks for approval of overtime, so all of it is paid.")


def remove(entry: Entry, given: Sequence[Values]) -> None:
    check_each(given, StoredNames.employees_in(entry.db, given).resolve_in)
    entry.remove(overtime, given)


def with_weeks(keys: Iterable[DayKey]) -> set[DayKey]:
    """These days, and the earlier ones on which their weekly overtime depends."""
    return {(who, day) for who, last in keys for day in Span.around(last, 6).dates()}


def done_on(
    db: Connection, app: App, wanted: Mapping[DayKey, Day], known: CurrentDays | None = None
) -> dict[DayKey, Minutes]:
    """The overtime and rest-day work of these days, approved or not."""
    weekly = [key for key, day in wanted.items() if day.policy.weekly_overtime_minutes is not None]
    missing, every = with_weeks(weekly), dict(known.days if known else {})
    if known:
        people = known.people.employees
        missing = {(w, day) for w, day in missing - every.keys() if people[w].is_employed_on(day)}
    every |= {**(days.load(db, app, missing).days if missing else {}), **wanted}
    rules, found = app.settings.attendance_rules, dict[DayKey, Minutes]()
    for who, theirs in grouped((who, day) for (who, _), day in every.items()).items():
        rows = {day.date: row_of(who, day, rules) for day in theirs}
        done = pay.extra_minutes(rows, {day.date: day.policy for day in theirs})
        found |= {(who, when): minutes for when, minutes in done.items()}
    return found


def _check(row: Values) -> None:
    if not 0 <= row["minutes"] <= MOST_MINUTES:
        raise BadValue("minutes", f"{row['minutes']} is not from 0 to {MOST_MINUTES}")
