"""Payroll, reports and every table, as files."""

from flask import Blueprint, request
from werkzeug import Response

from shared.attendance.days import problems_of
from shared.core.clock import days, iso_date
from shared.core.errors import Refusal
from shared.core.spans import Span
from shared.db import closed, tables
from shared.db.rows import Filter
from shared.pay import closing, layouts
from shared.reports.report import Choice, Format
from shared.web import answers, current
from shared.web.console import rows
from shared.web.console.access import Who, allow, viewer
from shared.web.fields import one_of, optional, required, row_id
from shared.web.rendering import render

routes = Blueprint("downloads", __name__)

# The job seekers' tables, and the history that names them, are not HR's.
_BY_DATE = {
    "attendance": "Attendance, day by day",
    "pay": "Pay, day by day",
    "summary": "Summary, month by month",
    "adjustments": "Changes to closed days",
    "arrears": "Arrears, by the month that they correct",
    "punches": "Punches",
    "leaves": "Leave",
    "balances": "Leave balances, on the last of these days",
    "leave_register": "Leave register",
    "leave_credits": "Leave credits",
    "requests": "Requests",
    "decisions": "Decisions",
    "overtime": "Approvals of overtime",
    "rosters": "Rosters",
}
_WHOLE = (
    "employees",
    "locations",
    "shifts",
    "patterns",
    "holidays",
    "policies",
    "allowances",
    "terminals",
    "pay_groups",
    "leave_types",
    "layouts",
)


@routes.get("/downloads")
@allow(Who.HR)
def index() -> Response:
    read, last = current.read, viewer().today.replace(day=1) - days(1)
    every = rows.names_in(tables.locations, first=[("", "Every location")])
    return render(
        "console/downloads.html",
        month=Span(last.replace(day=1), last),
        by_date=_BY_DATE,
        whole=_WHOLE,
        locations=read(every),
        groups=read(rows.names_in(tables.pay_groups, first=[("", "Every pay group")])),
        layouts=sorted(read(layouts.names).names),
        stale=len(read(problems_of, None)),
        closings=read(closing.matching, closed.stands)[::-1],
    )


@routes.get("/downloads/payroll")
@allow(Who.HR)
def payroll() -> Response:
    """Only of a closing, so that nobody is paid by figures that can still change."""
    asked = required(request.args, "closing", row_id)
    (found,) = current.read(closing.named, str(asked))
    if not found.stands:
        raise Refusal("Those days have been reopened. Close them again for their payroll.")
    layout = optional(request.args, "layout", str)
    whose = "" if found.group_name == closed.DEFAULT_GROUP else f"-{found.group_name}"
    suffix = f"{whose}-{found.first_day}-to-{found.last_day}"
    return answers.export("payroll", Filter(closing=str(asked), layout=layout), suffix)


@routes.get("/downloads/table")
@allow(Who.HR)
def table() -> Response:
    given = request.args
    name = required(given, "name", one_of([*_BY_DATE, *_WHOLE]))
    if name in _WHOLE:
        return answers.export(name, Filter())
    span = _span()
    ids = [each.strip() for each in given.get("employee", "").split(",") if each.strip()]
    return answers.export(name, Filter(span, ids), f"-{span.first}-to-{span.last}")


@routes.get("/downloads/report")
@allow(Who.HR)
def report() -> Response:
    given = request.args
    format_ = optional(given, "format", one_of(Format)) or Format.HTML
    choice = Choice._make(optional(given, name, str.strip) for name in Choice._fields)
    return answers.report(_span(), format_, choice)


def _span() -> Span:
    return Span.between(*(required(request.args, end, iso_date) for end in ("from", "to")))
