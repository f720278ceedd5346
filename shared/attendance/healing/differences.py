"""How the stored table differs from what the inputs give."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.attendance.healing import circumstances, punch_log
from shared.attendance.rules.rows import Row, rows_for
from shared.attendance_settings import AttendanceRules
from shared.clock import Instant
from shared.db.tables import attendance
from shared.people.staff import Staff
from shared.spans import Spans, extent, merged
from shared.vocabulary import Status


@dataclass
class Differences:
    added: list[Row] = field(default_factory=list)
    changed: list[tuple[Row, Row]] = field(default_factory=list)  # as stored, and as it should be
    removed: list[Row] = field(default_factory=list)
    first_open: dict[str, date] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.added) + len(self.changed) + len(self.removed)

    def compare(self, rows: list[Row], stored: dict[date, Row]) -> None:
        """Takes the rows that it matches out of `stored`."""
        if not stored:
            self.added += rows
            return
        for row in rows:
            old = stored.pop(row.date, None)
            if old is None:
                self.added.append(row)
            elif old != row:
                self.changed.append((old, row))


def find(
    db: Connection, people: Staff, spans: Spans, rules: AttendanceRules, now: Instant
) -> Differences:
    """Employees with a problem are left out. One who no longer exists should have no rows."""
    found = Differences(problems=dict(people.problems))
    spans = {who: each for who, each in spans.items() if each and who not in people.problems}
    stored = _stored(db, spans)
    expected = _expected(db, people, spans, rules, now, found.problems)
    is_open = Status.OPEN
    for who in sorted(spans.keys() - found.problems.keys()):
        found.compare(expected[who], stored[who])
        found.removed += stored[who].values()
        if open_days := [row.date for row in expected[who] if row.status is is_open]:
            found.first_open[who] = min(open_days)
    return found


def _expected(
    db: Connection,
    people: Staff,
    spans: Spans,
    rules: AttendanceRules,
    now: Instant,
    problems: dict[str, str],
) -> dict[str, list[Row]]:
    employed = {}
    for who in spans.keys() & people.employees.keys():
        whole = people.employees[who].attendance_span(rules.epoch, now)
        if parts := merged(span.within(whole) for span in spans[who]):
            employed[who] = parts
    rows: dict[str, list[Row]] = defaultdict(list)
    if not employed:
        return rows
    known = circumstances.load(db, employed)
    for who, span, punches in punch_log.for_days(db, employed, rules):
        try:
            rows[who] += rows_for(people.employees[who], span, punches, known, rules, now)
        except (ValueError, OverflowError) as error:
            problems[who] = f"A date in their data cannot be used: {error}"
    return rows


def _stored(db: Connection, spans: Spans) -> dict[str, dict[date, Row]]:
    stored: dict[str, dict[date, Row]] = defaultdict(dict)
    if not spans:
        return stored
    wanted = circumstances.as_table(spans)
    query = (
        sa.select(wanted.c.employee, *attendance.c[Row.__struct_fields__[1:]])
        .join_from(wanted, attendance, attendance.c.employee == wanted.c.employee)
        .where(attendance.c.date.between(wanted.c.first_day, wanted.c.last_day))
        # A planner cannot see into the list, and without this may choose to read all history.
        .where(attendance.c.date.between(*extent(spans)))
    )
    for values in db.execute(query).all():
        row = Row(*values)
        stored[row.employee][row.date] = row
    return stored
