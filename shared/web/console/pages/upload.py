"""HR's uploads, of every kind but the job seekers'."""

from dataclasses import replace

from flask import Blueprint, request, url_for
from werkzeug import Response

from shared.core.phrases import count
from shared.db import tables
from shared.history import own_changes
from shared.imports import kinds
from shared.imports.kinds import Kind
from shared.imports.options import Options
from shared.imports.receipt import Receipt
from shared.web import current, uploads
from shared.web.console import menu, rows
from shared.web.console.access import Who, allow, viewer
from shared.web.console.sheets import SHEETS
from shared.web.fields import one_of, required
from shared.web.rendering import render
from shared.web.saving import say

routes = Blueprint("upload", __name__)

MOST_MEGABYTES = 50
KINDS = {
    Kind.PUNCHES: ("Punches", "A terminal's log, or a timesheet"),
    Kind.EMPLOYEES: ("People", "The list from your HR system"),
    Kind.LEAVES: ("Leave", "Requests, with their status"),
    Kind.LEAVE_CREDITS: ("Leave credits", "Opening balances, and grants"),
    Kind.ALLOWANCES: ("Allowances", "The leave that people earn"),
    Kind.ROSTERS: ("Rosters", "A list, or a grid of people by dates"),
    Kind.HOLIDAYS: ("Holidays", "A list, or a calendar file"),
    Kind.BREAKS: ("Breaks", "Lengths without times, as downloaded"),
    Kind.DECISIONS: ("Decisions", "Answers for days that wait"),
    Kind.OVERTIME: ("Overtime", "Minutes that are approved"),
    Kind.TERMINALS: ("Terminals", "Serial numbers, to approve them"),
    Kind.LOCATIONS: ("Locations", "With time zones and weekends"),
    Kind.SHIFTS: ("Shifts", "When each starts and ends"),
    Kind.PATTERNS: ("Patterns", "How crews rotate"),
    Kind.PAY_GROUPS: ("Pay groups", "Each with its calendar"),
    Kind.LEAVE_TYPES: ("Leave types", "What each pays"),
    Kind.LAYOUTS: ("Layouts", "The columns that payroll takes"),
    Kind.POLICIES: ("Policies", "Grace, breaks and overtime"),
}


@routes.get("/upload")
@allow(Who.HR)
def choose() -> Response:
    return render("console/upload/choose.html", kinds=KINDS, most=MOST_MEGABYTES)


@routes.post("/upload")
@allow(Who.HR)
def preview_or_load() -> Response:
    kind = required(request.form, "kind", one_of(KINDS))
    columns = {each.name: uploads.label_of(each.name) for each in kinds.of(kind).columns}
    is_punches = kind is Kind.PUNCHES
    only_if = {name: is_punches or name in columns for name in ("location", "timezone")}
    only_if |= {"source": is_punches, "add_employees": is_punches, "month": kind is Kind.ROSTERS}
    options = [name for name in uploads.LABELS if only_if.get(name, True)]
    page = uploads.Page(
        kind,
        viewer().actor,
        MOST_MEGABYTES,
        columns,
        options,
        _at_the_only_location,
        _show,
        _loaded,
    )
    return uploads.answer(page)


def _at_the_only_location(options: Options) -> Options:
    """With one location, nobody need say where new people work."""
    if options.add_employees and not options.defaults.keys() & {"location", "timezone"}:
        match current.read(rows.names_in(tables.locations)):
            case [(only, _)]:
                return replace(options, defaults={**options.defaults, "location": only})
    return options


def _show(preview: uploads.Preview, status: int) -> Response:
    return render(
        "console/upload/preview.html",
        status,
        preview=preview,
        kind_name=KINDS[preview.page.kind][0],
        locations=current.read(rows.names_in(tables.locations)),
        tables={k: url_for("tables.listing", table=k) for k in preview.kinds_to_add if k in SHEETS},
    )


def _loaded(receipt: Receipt) -> Response:
    onward = menu.onward() or url_for(".choose", kind=request.form["kind"])
    waiting = current.read(own_changes.waiting) if receipt.entry else []
    own = (each for each in waiting if each.id > (receipt.entry or 0))
    said = [_outcome(receipt), *(f"Your {each.own} must first be accepted." for each in own)]
    return say(" ".join(said), receipt.entry, to=onward)


def _outcome(receipt: Receipt) -> str:
    done = {name: getattr(receipt, name) for name in ("added", "changed", "removed")}
    parts = ", ".join(f"{number:,} {name}" for name, number in done.items() if number)
    rejected = f" {count(receipt.rejected, 'row')} could not be loaded." if receipt.rejected else ""
    if receipt.entry is None:
        return f"{receipt.file} changed nothing: it has been loaded already.{rejected}"
    return f"{receipt.file} is loaded: {parts}.{rejected}"
