"""Tables as CSV: every kind of input, and the results."""

import csv
from functools import partial
from importlib import import_module
from typing import TextIO

from shared.app import App
from shared.core.errors import BadField, NotFound, TooLarge
from shared.core.spans import ALWAYS
from shared.db.rows import Filter
from shared.imports import kinds
from shared.imports.kinds import Kind

MOST_ROWS = 1_000_000  # of one response, which is held in memory whole
_USUAL = "dates, employee"
# The module that has a function of each one's name, loaded when it is asked for, and its filters.
_RESULTS = {
    "attendance": ("days", _USUAL),
    "summary": ("days", _USUAL),
    "payroll": ("pay", f"{_USUAL}, group, closing, layout"),
    "pay": ("pay", _USUAL),
    "closings": ("pay", "dates, group"),
    "arrears": ("pay", _USUAL),
    "adjustments": ("pay", _USUAL),
    "tasks": ("records", "dates, owner"),
    "history": ("records", "employee"),
    "requests": ("time_away", _USUAL),
    "corrections": ("time_away", _USUAL),
    "balances": ("time_away", _USUAL),
    "leave_register": ("time_away", _USUAL),
    "punches": ("days", _USUAL),
    "terminals": ("records", ""),
}
NAMES = tuple(dict.fromkeys([*_RESULTS, *map(str, Kind)]))


def write(app: App, name: str, only: Filter, out: TextIO) -> None:
    from shared.exports import export  # Kept out of a timer's cold start.

    if name not in NAMES:
        raise NotFound(f"There is no export {name[:100]!r}. There are {', '.join(NAMES)}.")
    if name in _RESULTS:
        module, filters = _RESULTS[name]
        rows = getattr(import_module(f"{__name__}.{module}"), f"export_{name}")
    else:
        rows, filters = partial(export.of_kind, Kind(name)), kinds.of(Kind(name)).filters
    asked = {"dates": only.span != ALWAYS, "employee": only.employees, "owner": only.owner}
    asked |= {"group": only.group, "closing": only.closing, "layout": only.layout}
    for filter_ in (each for each in asked if asked[each] and each not in filters):
        option = "from, to" if filter_ == "dates" else filter_
        raise BadField(option, f"{name} cannot be chosen by {filter_}. Leave it out.")
    if app.is_request and app.database.read(export.cost, app, name, only) > MOST_ROWS:
        raise TooLarge(
            "That is too much for one response. "
            "Narrow it with from, to or employee, or use the command line."
        )
    app.database.stamp.check_version()  # Before the header is written.
    csv.writer(out, lineterminator="\n").writerows(rows(app, only))
