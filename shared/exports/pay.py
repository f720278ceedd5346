"""Payroll, closings, and what later input changed in closed days."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import chain

from shared.app import App
from shared.attendance import days
from shared.attendance.rules import figures
from shared.attendance.rules.closed_day import Worth
from shared.attendance.rules.figures import FIGURES, Figures, total
from shared.attendance.rules.rows import Row
from shared.core.errors import BadField, Omit
from shared.core.spans import ALWAYS
from shared.db import closed
from shared.db.rows import Filter
from shared.db.tables import closings
from shared.exports.days import COLUMNS, formatter
from shared.exports.export import CsvRows, as_cell, as_text, employee_ids
from shared.pay import arrears, closing, layouts, payroll
from shared.pay.arrears import Adjustment
from shared.pay.payroll import ARREARS, Line
from shared.people import pay_groups, teams

log = logging.getLogger("daykeeper.exports")


def _payroll_lines(app: App, only: Filter) -> list[Line]:
    """They count as taken by payroll."""
    ids, database = employee_ids(app, only), app.database
    if only.closing:
        if only.span != ALWAYS:
            raise BadField("closing", "a closing has its own dates.", Omit("from"), Omit("to"))
        found = database.read(closing.named, only.closing, only.group)
        wanted = [each.id for each in found]
        if not found[0].stands:
            log.warning("Closing %d has been reopened, so pay nobody by it.", found[0].id)
        database.write(payroll.mark_taken, app.now, closings.c.id.in_(wanted))
        asked = set(ids)
        return [e for e in database.read(payroll.of_closings, wanted) if e.employee in asked]
    group = only.group and database.read(pay_groups.named, only.group).name
    fresh = days.fresh(app, only.employees or None, only.span.last)
    if fresh.problems:  # They cannot move a period that is closed, or another group's.
        people, _ = database.read(closing.survey)
        theirs = {who: each for who, each in people.items() if group in (None, each.group.name)}
        fresh.check([w for w, each in theirs.items() if (each.closed or date.min) < only.span.last])
    lines = payroll.lines(fresh, ids, only.span, group)
    is_whole = not only.employees
    database.write(payroll.note_exported, app.now, lines, only.span, is_of_everybody=is_whole)
    return lines


def export_payroll(app: App, only: Filter) -> CsvRows:
    layout = app.database.read(layouts.named, only.layout) if only.layout else None
    lines = _payroll_lines(app, only)
    columns = layout or [layouts.Column(name, [(1, name)]) for name in payroll.columns(lines)]
    yield [as_text(column.header) for column in columns]
    yield from ([as_cell(column.of(line)) for column in columns] for line in lines)


def export_pay(app: App, only: Filter) -> CsvRows:
    """Closed days as they were frozen, as in payroll."""
    ids = sorted(employee_ids(app, only), key=teams.natural)
    fresh = days.fresh(app, only.employees or None, only.span.last).check()

    def read(some: list[str]) -> dict[str, dict[date, Figures]]:
        through = app.database.read(closed.last_closed_days, some)
        frozen, open_ = app.database.read(payroll.by_day, fresh, some, only.span, through)
        return {who: frozen[who] | open_[who] for who in some}

    # Every type of leave and every shift is a column, so all must be known before the first row.
    batches = list(days.batches(app, ids, only.span))
    first = read(batches[0]) if batches else {}
    every = (theirs for each in chain([first], map(read, batches[1:])) for theirs in each.values())
    names = figures.names_in(day for theirs in every for day in theirs.values())
    yield "employee", "date", *map(as_text, names)
    for found in chain([first], map(read, batches[1:])):
        for who, theirs in found.items():
            for day in sorted(theirs):
                yield as_text(who), day, *(as_cell(theirs[day].get(name, 0)) for name in names)


def export_closings(app: App, only: Filter) -> CsvRows:
    found = app.database.read(closing.matching)
    group = only.group and app.database.read(pay_groups.named, only.group).name
    yield "id", "group", "from", "to", "state", "employee", "closed_through", "entry"
    for each in found:
        if group in (None, each.group_name) and each.span.within(only.span).length:
            about = each.id, as_text(each.group_name), *each.span, each.state
            yield *about, as_text(each.employee), each.kept_through, each.entry


def _adjusted(app: App, only: Filter) -> Iterator[Adjustment]:
    ids = sorted(employee_ids(app, only), key=teams.natural)
    fresh = days.fresh(app, only.employees or None, date.min).check()
    every = app.database.read(arrears.of_whom, ids, only.span)
    return (
        e for some in every for e in app.database.read(arrears.adjustments, fresh, some, only.span)
    )


def export_arrears(app: App, only: Filter) -> CsvRows:
    parts: dict[tuple[str, str, date | None], list[Figures]] = defaultdict(list)
    for each in _adjusted(app, only):
        for part in each.parts:
            parts[each.employee, f"{each.day:%Y-%m}", part.settled_in].append(part.figures)
    sums = {key: owed for key, each in parts.items() if (owed := total(each))}
    names = figures.names_in(sums.values())
    yield "employee", "month", "settled_in", *names
    for key in sorted(sums, key=lambda k: (teams.natural(k[0]), k[1], k[2] or date.max)):
        yield *map(as_cell, key), *(as_cell(sums[key].get(name, 0)) for name in names)


def export_adjustments(app: App, only: Filter) -> CsvRows:
    found, shown = _adjusted(app, only), formatter(app)
    # What `export attendance` leaves out is compared too, since a day can differ in that alone.
    others = [name for name in Row.__struct_fields__ if name not in (*COLUMNS, "particulars")]
    paid = [name for name in list(FIGURES)[1:9] if name not in Row.__struct_fields__]
    first = [name for name in payroll.FIRST_FIGURES if name.startswith(ARREARS)]
    later = [ARREARS + name for name in FIGURES if ARREARS + name not in first]

    def side(worth: Worth) -> Iterator[object]:
        yield from shown(worth.row)[2:] if worth.row else [None] * len(COLUMNS[2:])
        yield from (as_cell(getattr(worth.row, name, None)) for name in others)
        yield from (as_cell(worth.pay.get(name, 0)) for name in paid)

    compared = [*COLUMNS[2:], *others, *paid]
    pairs = (f"{which}_{name}" for name in compared for which in ("frozen", "new"))
    yield "employee", "date", *pairs, *first, "settled_in", *later
    for who, day, frozen, new, _, latest in found:
        owed = {n: latest and latest.figures.get(n.removeprefix(ARREARS), 0) for n in first + later}
        last = *map(owed.get, first), latest and latest.settled_in, *map(owed.get, later)
        sides = chain(*zip(side(frozen), side(new), strict=True))
        yield as_text(who), day, *sides, *map(as_cell, last)
