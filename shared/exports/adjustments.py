"""What later input would change in closed days, and whether it has been paid."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import chain

from shared.app import App
from shared.attendance.rules.rows import Row
from shared.db.filters import Filter
from shared.exports.attendance import COLUMNS, formatter
from shared.exports.export import Export, Rows, as_text, employee_ids
from shared.pay import freshness, listing
from shared.pay.adjusting import ARREARS_COLUMNS
from shared.pay.figures import Pay, number

# What `export attendance` leaves out. A day can differ in these alone.
_OTHERS = [name for name in Row.__struct_fields__ if name not in COLUMNS]
_PAY = [name for name in Pay._fields if name not in COLUMNS]
_COMPARED = [*COLUMNS[2:], *_OTHERS, *_PAY]


def _adjustments(app: App, only: Filter) -> Rows:
    employee_ids(app, only)  # It refuses an unknown one.
    freshness.refuse(freshness.catch_up(app, only.employees or None, through=date.min))
    shown = formatter(app)

    def side(row: Row | None, pay: Pay | None) -> list[object]:
        day = shown(row)[2:] if row else [None] * len(COLUMNS[2:])
        return [*day, *_cells(row, _OTHERS), *_cells(pay, _PAY)]

    pairs = (f"{which}_{name}" for name in _COMPARED for which in ("frozen", "new"))
    yield ["employee", "date", *pairs, *ARREARS_COLUMNS, "settled_in"]
    for each in listing.every(app, only.employees, only.span):
        sides = zip(side(each.frozen, each.frozen_pay), side(each.new, each.new_pay), strict=True)
        arrears = map(_cell, each.arrears or [None] * len(ARREARS_COLUMNS))
        yield [as_text(each.employee), each.day, *chain(*sides), *arrears, each.settled_in]


def _cells(holder: Row | Pay | None, names: Sequence[str]) -> Iterable[object]:
    return (_cell(getattr(holder, name, None)) for name in names)


def _cell(value: str | float | None) -> str | None:
    if isinstance(value, bool):
        return str(value).lower()
    return number(value) if isinstance(value, int | float) else as_text(value)


EXPORT = Export(_adjustments, "dates, employee")
