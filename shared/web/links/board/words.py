"""What the board says about an application or a task. Each sentence comes from the rules."""

from collections.abc import Collection
from datetime import date
from urllib.parse import quote, urlencode

from shared.core.phrases import count, plain_date, short_date
from shared.core.vocabulary import ApplicationStatus as Status
from shared.follow_ups import cadences, notes
from shared.follow_ups.cadences import Application, Cadences, Reason, WrittenStep
from shared.follow_ups.tasks import Task

STATUSES = {
    Status.SAVED: ("Not applied yet", "plain"),
    Status.APPLIED: ("Applied", "info"),
    Status.INTERVIEWING: ("Interviewing", "holiday"),
    Status.OFFER: ("Offer", "good"),
    Status.REJECTED: ("Rejected", "bad"),
    Status.WITHDRAWN: ("Withdrawn", "plain"),
    Status.MUTED: ("Muted", "plain"),
}
_WHY = {
    Reason.MUTED: "Reminders are off",
    Reason.REPLY: "They replied",
    Reason.INTERVIEW: "An interview has come up",
    Reason.NEW_DATE: "The date it was about was changed or removed",
    Reason.LATER_STEP: "A later follow-up replaced it",
}
_NO_FOLLOW_UPS = {
    Reason.MUTED: "Reminders are off, so there will be no new follow-ups.",
    Reason.REPLY: "There is nothing to chase until your next interview.",
    Reason.INTERVIEW: "Add the interview's date to get a thank-you note and follow-ups.",
    Reason.NO_DATE: "Add the date on which you applied to get follow-ups.",
}
_NEAR_DAYS = 180


def day(when: date, today: date) -> str:
    """With its year if it is far off, which shows up a slip."""
    if near := {0: "today", 1: "tomorrow", -1: "yesterday"}.get((when - today).days):
        return near
    return short_date(when) if abs((when - today).days) < _NEAR_DAYS else plain_date(when)


def on(when: date, today: date) -> str:
    return day(when, today) if abs((when - today).days) <= 1 else f"on {day(when, today)}"


def outlook(
    application: Application,
    steps: Cadences,
    written: Collection[WrittenStep],
    today: date,
    lapse: int,
) -> str:
    """What will be written for it from now on."""
    reason = cadences.stopped(application)
    if reason is Reason.STATUS:
        if application.status is Status.SAVED:
            return "Follow-ups begin once you have applied."
        return f"No follow-ups come while it is marked “{STATUSES[application.status][0]}”."
    if reason:
        return _NO_FOLLOW_UPS[reason]
    if cadences.owed(application, steps, written, today, lapse):
        return "A follow-up is due, and will soon be on your list."
    met = application.interviews
    if step := cadences.coming(application, steps, written, today):
        since = f"your interview {on(step.anchor, today)}" if met else "when you applied"
        return f"The next follow-up comes {on(step.due, today)}, counted from {since}."
    since = "your latest interview" if met else "when you applied"
    return f"No more follow-ups will come. They count from {since}."


def standing(application: Application, today: date) -> str:
    """The latest thing that happened, or that is to come."""
    met, replied = application.interviews, application.replied
    if ahead := [each for each in met if each >= today]:
        return f"Interview {on(ahead[0], today)}"
    if replied and not (met and met[-1] > replied):
        return f"They replied {on(replied, today)}"
    if met:
        return f"Interviewed {on(met[-1], today)}"
    return f"Applied {on(application.applied, today)}" if application.applied else ""


def why_overtaken(task: Task) -> str:
    if task.overtaken is Reason.STATUS:
        return f"The application is marked “{STATUSES[task.application.status][0]}”"
    return _WHY[task.overtaken] if task.overtaken else ""


def to_do_change(before: Collection[Task], after: Collection[Task]) -> str:
    """What a change to one application did to its part of the to-do list."""
    was, now = ({task.id for task in each if task.is_to_do} for each in (before, after))
    parts = (
        (len(was - now), "left your list"),
        (len(now - was), "came onto your list"),
    )
    return " ".join(f"{count(number, 'task')} {what}." for number, what in parts if number)


def mailto(task: Task) -> str:
    application = task.application
    subject = " ".join(f"{application.role} role at {application.company}".split())
    body = (task.note or "").replace("\n", "\r\n")
    fields = urlencode({"subject": subject, "body": body}, quote_via=quote)
    return f"mailto:{quote(notes.contact_of(application).address or '', safe='@')}?{fields}"
