"""The ladder's verdict on a day, in sentences. Every figure comes from the rules themselves."""

from math import ceil

from shared.attendance.explaining import wording
from shared.attendance.explaining.facts import Worked
from shared.attendance.rules import ladder
from shared.attendance.rules.hours import overtime
from shared.clock import hours_and_minutes
from shared.vocabulary import Doubt, Status

_RUNGS: dict[ladder.Rung, str] = {
    ladder.decided: "A person decided the day, and that comes before every rule.",
    ladder.weekend: "It is a day off, and that comes before holidays, leave and punches.",
    ladder.holiday: "It is a holiday, and that comes before leave and punches.",
    ladder.on_leave: "Leave covers the working day, and that comes before punches.",
    ladder.punched: "It is a working day, so the punches decide it.",
    ladder.exempt: "It is a working day without punches, for somebody who need not punch.",
    ladder.nothing: "It is a working day without punches.",
}
_PLAINLY = {
    Doubt.NO_PUNCHES: "There are no punches, and no leave for the whole day.",
    Doubt.MISSING_IN: "There is no punch on arriving, so the hours are unknown.",
    Doubt.MISSING_OUT: "There is no punch on leaving, so the hours are unknown.",
    Doubt.MISSING_PUNCH: "A punch inside the day has no partner, so a break may be missing.",
    Doubt.UNSURE: "Another reading of the punches is nearly as good.",
    Doubt.LEAVE_APPLIED: "The leave is applied for, and not yet approved.",
    Doubt.LEAVE_OVERLAP: "Two leaves of different types have an equal claim to the day.",
}


def rung(worked: Worked) -> str:
    return _RUNGS[ladder.deciding_rung(worked.day, worked.rules)]


def outcome(worked: Worked) -> str:
    row = worked.row
    if row.status is Status.OPEN:
        return "The day is not over yet."
    if not (worked.is_finished or worked.day.decision):
        return f"So far it counts as {wording.counts_as(row)}."
    if row.doubt:
        return f"For now it counts as {wording.counts_as(row)}, and waits for a decision."
    return f"It counts as {wording.counts_as(row)}."


def why_pending(worked: Worked) -> str | None:
    day, doubt = worked.day, worked.row.doubt
    if doubt is Doubt.CONTRADICTED:
        found = ladder.undecided(day, worked.rules)
        news = f"{found.leave.name} leave" if found.leave.name else "punches for a day's work"
        return f"It was decided as {worked.row.status}. Since then, {news} arrived."
    if doubt is None or doubt in _PLAINLY or day.hours is None:
        return _PLAINLY[doubt] if doubt else None
    length = hours_and_minutes(day.hours.minutes or 0)
    match doubt:
        case Doubt.SHORT:
            least = ceil(ladder.least_minutes(day, day.hours, worked.rules))
            return f"{length} is short of the {hours_and_minutes(least)} that settle by themselves."
        case Doubt.OVERTIME:
            over = hours_and_minutes(overtime(day.hours, day.policy))
            return f"{length} holds {over} of overtime, which the policy wants approved."
        case Doubt.WORKED_ON_LEAVE:
            return f"There are {length} of work on a full day of leave."
    length = hours_and_minutes(max(day.hours.minutes or 0, (day.work and day.work.minutes) or 0))
    return f"{length} is too long {'on a timer ' if day.hours.remote else ''}to be taken on trust."
