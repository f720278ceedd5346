"""From a person's punches to their days of work, as a careful clerk would read them. Pure.

Every way of cutting the punches into days gets points for whatever is unlikely in it. The cheapest
is believed, and a day is unsure where another is nearly as cheap. Read the files in this order:

    marks      which punches count, and the turns that they could take as in and out
    costs      the points
    guesses    what some marks might be as one day, and what each guess costs
    search     the cheapest row of guesses, and its close rivals
    badge      which days need no search, and how far a day's reading looks
    work       dates the timer's work, joins it to the badge's, and applies the person's habits
    accounts   how each punch was taken, in words

Every function here takes punches in time order.
"""

from collections.abc import Sequence
from datetime import date

from shared.attendance.rules.reading.accounts import PunchAccount, TakenPunch, account_of
from shared.attendance.rules.reading.badge import REACH_DAYS, needed_for, reached_from
from shared.attendance.rules.reading.marks import Punch
from shared.attendance.rules.reading.work import Reading, Work, is_long
from shared.core.clock import Instant
from shared.core.settings import AttendanceRules
from shared.core.spans import Span
from shared.people.employee import Employee

__all__ = [
    "REACH_DAYS",
    "Punch",
    "PunchAccount",
    "TakenPunch",
    "Work",
    "account",
    "is_long",
    "needed_for",
    "reached_from",
    "read",
    "timers",
]


def read(
    punches: Sequence[Punch], employee: Employee, span: Span, rules: AttendanceRules, now: Instant
) -> dict[date, Work]:
    """The work on each date of the span that has any."""
    return Reading(punches, employee, span, rules, now).work()


def account(
    punches: Sequence[Punch], employee: Employee, day: date, rules: AttendanceRules, now: Instant
) -> PunchAccount:
    span = Span(day, day)
    to_come = [each for each in punches if now < each.at < needed_for(span)[1]]
    return account_of(Reading(punches, employee, span, rules, now), day, to_come)


def timers(
    punches: Sequence[Punch], employee: Employee, span: Span, rules: AttendanceRules, now: Instant
) -> dict[date, list[Punch]]:
    """The timer's punches that count, on each date of the span that has any."""
    found = Reading(punches, employee, span, rules, now).timer
    return {day: each for day, each in found.items() if span.first <= day <= span.last}
