"""Requests with their answers, balances, and the register of all that makes them."""

from collections.abc import Iterator, Sequence
from datetime import date

import sqlalchemy as sa

from shared.app import App
from shared.attendance import balances, days, requests
from shared.core.clock import iso, local, zone_named
from shared.core.spans import Span
from shared.db import bulk, tables
from shared.db.rows import Filter, Values
from shared.exports.export import CsvRows, as_cell, as_text, employee_ids
from shared.leave import balance, leave_types
from shared.leave.balance import Account, Balance
from shared.leave.rules import PAID

_PEOPLE_AT_ONCE = 500
_OF_CORRECTIONS = (
    *("employee", "date", "number", "first_in", "last_out", "remote", "reason", "asked_at"),
    *("state", "by", "answer", "answered_at", "id", "break_minutes"),
)
_OF_ALL = ("id", "employee", "kind", "type", "date", "to", "from_half", "to_half", "leave")


def _requests(
    names: Sequence[str], which: sa.ColumnElement[bool], app: App, only: Filter
) -> CsvRows:
    if only.employees:
        employee_ids(app, only)
    asked = tables.requests.c
    wanted = only.where(employee=asked.employee, date=asked.date, until=requests.last_day)
    types = app.database.read(leave_types.load)
    yield names
    for each in app.database.read(requests.matching, which, *wanted):
        kind = (types.of(each.type, each.date) or PAID).counts_as if each.type else "correction"
        row: Values = each._asdict() | {"kind": "give back" if each.gives_back else kind}
        yield [(iso if name.endswith("_at") else as_cell)(row[name]) for name in names]


def export_requests(app: App, only: Filter) -> CsvRows:
    return _requests(list(dict.fromkeys(_OF_ALL + _OF_CORRECTIONS)), sa.true(), app, only)


def export_corrections(app: App, only: Filter) -> CsvRows:
    return _requests(_OF_CORRECTIONS, requests.is_correction, app, only)


def _accounts(app: App, only: Filter) -> tuple[date, Iterator[tuple[str, Account]]]:
    """With the day on which they are wanted, which is today unless one is given."""
    today = local(app.now, zone_named(app.settings.timezone)).date()
    day = today if only.span.last == date.max else only.span.last
    yesterday = Span(today, today).padded(1, 0).first  # Today's work earns nothing yet.
    ids, fresh = employee_ids(app, only), days.fresh(app, only.employees or None, yesterday).warn()

    def each() -> Iterator[tuple[str, Account]]:
        for some in bulk.batches(ids, _PEOPLE_AT_ONCE):
            found = app.database.read(balances.load, fresh, some)
            yield from ((who, one) for who in found for one in found[who].accounts.values())

    return day, (pair for pair in each() if max(pair[1].began, pair[1].employments[0].first) <= day)


def export_balances(app: App, only: Filter) -> CsvRows:
    day, accounts = _accounts(app, only)
    yield "employee", "type", *Balance._fields
    for who, account in accounts:
        if account.employments[-1].last >= only.span.first:
            yield as_text(who), as_text(account.type), *map(as_cell, balance.on(account, day))


def export_leave_register(app: App, only: Filter) -> CsvRows:
    last, accounts = _accounts(app, only)
    yield "employee", "type", "date", "event", "days", "balance", "expires", "reason"
    for who, account in accounts:
        lines, whose = balance.replay(account, last), (as_text(who), as_text(account.type))
        for line in [each for each in lines if each.date < only.span.first][-1:]:
            yield *whose, only.span.first, "brought forward", None, _days(line.balance), None, None
        for day, event, count, left, reason, expires in lines:
            if Span(only.span.first, last).holds(day):
                yield *whose, day, event, _days(count), _days(left), expires, as_text(reason)


def _days(count: float) -> object:
    return as_cell(round(count, 2))
