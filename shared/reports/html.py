"""The report as one HTML file that needs nothing else. Its script only filters."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from shared.core import look, phrases
from shared.core.vocabulary import Status
from shared.reports import month
from shared.reports.month import Cell, Column, Holds, Report


def render(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader("shared.reports", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.filters.update(phrases.FILTERS, cells=_cells)
    columns = zip(*(person.cells for person in report.people), strict=True)
    presence = [Counter(cell.status for cell in column if cell) for column in columns]
    style = look.stylesheet("colours", "text", "layout", "controls", "components")
    script = _own("report.js")  # The content security policy lets only this one run.
    return environment.get_template("report.html").render(
        report=report,
        month=month,
        presence=presence,
        most=max((day.total() for day in presence), default=0),
        totals=sum(presence, Counter[Status]()),
        style=Markup(style + _own("report.css")),
        script=Markup(script),
        script_source=f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'",
    )


def _own(name: str) -> str:
    return files("shared.reports").joinpath("page", name).read_text("utf-8")


def _cells(values: Sequence[Any], columns: Sequence[Column]) -> Markup:
    """Here, since a template is too slow for so many."""
    return Markup("".join(map(_cell, columns, values)))


def _cell(column: Column, value: Any) -> str:
    if column.holds is Holds.MARK:
        return _mark(value)
    if column.holds is Holds.TIMES:
        return f"<td>{escape(value[0])}<br>{value[1]}<br>{value[2]}</td>"
    if column.is_number:  # Noughts are faint, so that what is not nought stands out.
        return f'<td class="number{"" if value else " nought"}">{column.shown(value)}</td>'
    if isinstance(value, Status):
        return f'<td><span class="badge {value}">{value.title()}</span></td>'
    return f"<td>{escape(column.shown(value))}</td>"


@cache
def _mark(cell: Cell | None) -> str:
    """It holds none of a user's text."""
    if cell is None:
        return "<td></td>"
    classes = cell.status + " waits" * cell.waits + " half-leave" * cell.half_leave
    return f'<td class="{classes}"><b>{cell.letter}</b>{cell.hours}</td>'
