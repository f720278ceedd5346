"""The hours that count: work as the policy, or the person who decided the day, sees it. Pure."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from shared.attendance.rules.reading import Work, is_long
from shared.attendance_settings import AttendanceRules
from shared.clock import DAY, MINUTE, Instant, Minutes, Seconds
from shared.people.policy import Policy
from shared.schedules.workplace import ShiftRun
from shared.vocabulary import Doubt

Period = tuple[Instant, Instant]


class Hours(Struct, gc=False):
    shift: ShiftRun | None
    first_in: Instant | None
    last_out: Instant | None
    minutes: Minutes | None  # unknown when an end is missing
    remote: bool
    doubt: Doubt | None


class Arithmetic(NamedTuple):
    length: Seconds  # from the first in to the last out
    paid_breaks: Seconds
    unpaid_breaks: Seconds
    assumed_break: Seconds  # the least that the policy takes off

    @property
    def minutes(self) -> Minutes:
        return max(0, self.length - max(self.unpaid_breaks, self.assumed_break)) // MINUTE


def arithmetic(periods: Sequence[Period], policy: Policy) -> Arithmetic:
    length = periods[-1][1] - periods[0][0]
    gaps = [back - left for (_, left), (back, _) in pairwise(periods)]
    # In whole minutes, as people count: 15 minutes and 20 seconds is a 15-minute break.
    paid = sum(gap for gap in gaps if 0 < policy.paid_break_minutes >= gap // MINUTE)
    is_long_enough = length // MINUTE > policy.break_after_minutes
    assumed = (policy.break_minutes or 0) * MINUTE if is_long_enough else 0
    return Arithmetic(length, paid, sum(gaps) - paid, assumed)


def hours_of(work: Work, policy: Policy, rules: AttendanceRules) -> Hours:
    minutes, doubt = work.minutes, work.doubt
    if minutes is not None and (policy.break_minutes or policy.paid_break_minutes):
        counted = arithmetic(work.periods, policy)
        minutes = counted.minutes
        pays_every_break = policy.paid_break_minutes * MINUTE >= DAY
        if doubt is Doubt.MISSING_PUNCH and (counted.assumed_break or pays_every_break):
            doubt = None  # Wherever the break was, the minutes are the same.
        if not doubt and is_long(minutes, work.shift, work.remote, rules):
            doubt = Doubt.LONG  # with its paid breaks
    return Hours(work.shift, work.first_in, work.last_out, minutes, work.remote, doubt)


def overtime(hours: Hours, policy: Policy) -> Minutes:
    """Over the daily limit, in the policy's steps."""
    limit = policy.daily_limit(hours.shift)
    over = 0 if limit is None else max(0, (hours.minutes or 0) - limit)
    return over - over % policy.overtime_step_minutes
