"""Doubts and days in a few plain words, for pages, reports and mail."""

from collections.abc import Mapping
from datetime import date, tzinfo
from typing import Any

from shared.attendance.requests import Request
from shared.attendance.rules.rows import NOTES, Row
from shared.core.clock import Instant, hours_and_minutes, local, needs_seconds
from shared.core.vocabulary import DecidedStatus, Doubt, Half, Status
from shared.leave.rules import Booking

DOUBTS = NOTES | {
    Doubt.NO_PUNCHES: "No punches",
    Doubt.LEAVE_APPLIED: "Leave not yet approved",
    Doubt.LEAVE_OVERLAP: "Two leaves overlap",
    Doubt.WORKED_ON_LEAVE: "Worked on leave",
    Doubt.OVERTIME: "Overtime to approve",
    Doubt.LEAVE_TYPE: "Unknown type of leave",
    Doubt.CONTRADICTED: "Changed since decided",
}
_PAID = {0: "unpaid", 0.5: "half paid", 1: "fully paid"}


def counts_as(row: Row) -> str:
    """Such as `present, 8 h 05 min`, or `Sick leave`."""
    types = " and ".join(dict.fromkeys(row.leave_types))
    leave = types if "leave" in types.casefold() else f"{types} leave"
    named = {Status.LEAVE: leave, Status.WEEKEND: "a day off", Status.HOLIDAY: "a holiday"}
    parts = [named.get(row.status, row.status)]
    if row.status is not Status.LEAVE and row.leave_days:
        parts.append(f"with half a day of {leave}")
    if row.worked_minutes and row.status is not Status.ABSENT:
        worked = hours_and_minutes(row.worked_minutes)
        parts.append(worked if row.status is Status.PRESENT else f"with {worked} at work")
    if row.paid is not None:
        parts.append(_PAID[row.paid])
    return ", ".join(parts)


def detail(row: Row) -> str:
    """What its status leaves unsaid."""
    half = "half a day of leave" if row.leave_days and row.status is not Status.LEAVE else None
    counted = row.worked_minutes if row.status is not Status.ABSENT else None
    parts = (counted and hours_and_minutes(counted), half, row.doubt and DOUBTS[row.doubt].lower())
    return ", ".join(part for part in parts if part)


def chosen(decision: Mapping[str, Any]) -> str:
    """A row of `decisions`, such as `present, out at 18:00, late mark excused`."""
    if decision["status"] is DecidedStatus.CLEAR:
        return "back to the rules"
    minutes, remote = decision["worked_minutes"], decision["remote"]
    parts = [
        decision["status"],
        times(decision),
        None if minutes is None else hours_and_minutes(minutes),
        None if remote is None else "from home" if remote else "not from home",
        _PAID.get(decision["paid"]),
        "late mark excused" if decision["excused"] else None,
    ]
    return ", ".join(filter(None, parts))


def asked(request: Request) -> str:
    """Such as `Annual, Mon 8 Jun 2026`, or `present, out at 18:00`."""
    if request.type:
        return f"{'giving back ' * request.gives_back}{request.type}, {dates(request.booking)}"
    pause = request.break_minutes
    said = None if pause is None else f"a break of {pause} min" if pause else "no break"
    parts = "present", times(request._asdict()), said, "from home" if request.remote else None
    return ", ".join(filter(None, parts))


def dates(leave: Booking) -> str:
    """Such as `Mon 8 Jun (second half) to Wed 10 Jun 2026`."""

    def end(day: date, year: str = "") -> str:
        part = leave.part_on(day)
        half = "" if part is None else " (half)" if part is Half.EITHER else f" ({part} half)"
        return f"{day:%a} {day.day} {day:%b}{year}{half}"

    last = end(leave.last, f" {leave.last.year}") + (f" ({leave.hours:g} h)" if leave.hours else "")
    return last if leave.first == leave.last else f"{end(leave.first)} to {last}"


def times(stated: Mapping[str, Any]) -> str:
    first_in, last_out = stated["first_in"], stated["last_out"]
    if first_in and last_out:
        return f"{first_in:%H:%M} to {last_out:%H:%M}"
    if first_in:
        return f"in at {first_in:%H:%M}"
    return f"out at {last_out:%H:%M}" if last_out else ""


def between(first: Instant, last: Instant, zone: tzinfo, day: date) -> str:
    """With seconds, where the length would otherwise look a minute out."""
    exact = needs_seconds([(first, last)])
    return f"{clock(first, zone, day, exact)} to {clock(last, zone, day, exact)}"


def clock(instant: Instant, zone: tzinfo, day: date, exact: bool = False) -> str:
    """With its date, when that is another."""
    moment = local(instant, zone)
    when = "" if moment.date() == day else f" on {moment.day} {moment:%b}"
    return f"{moment:%H:%M{':%S' * exact}}{when}"
