"""Policies: what counts as late, as a break and as overtime, and which leave is unpaid. Pure."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import Final, Literal

from msgspec import Struct

from shared.core.clock import Minutes
from shared.core.spans import Timeline
from shared.core.vocabulary import DaysOff, OvertimeFrom, RestDayWork, type_key
from shared.people.employee import Employee

DEFAULT = "default"  # covers people who have no policy
SHIFT: Final = "shift"


def leave_types(text: str) -> frozenset[str]:
    return frozenset(filter(None, map(type_key, re.split(r"[,;|]", text))))


class Policy(Struct, frozen=True, gc=False):
    """A rule that is None is off."""

    name: str | None = None
    since: date | None = None
    grace_minutes: Minutes = 10
    late_marks_per_half_day: int | None = None
    full_day_minutes: Minutes | None = None
    break_minutes: Minutes | None = None
    break_after_minutes: Minutes = 0
    paid_break_minutes: Minutes = 0
    daily_overtime_minutes: Minutes | Literal["shift"] | None = None
    weekly_overtime_minutes: Minutes | None = None
    week_starts: int = 0  # as `date.weekday` counts
    overtime_step_minutes: Minutes = 1
    approve_overtime: bool = False
    unpaid_leave: frozenset[str] = frozenset()  # by `type_key`
    days_off: DaysOff = DaysOff.PAID
    overtime_from: OvertimeFrom = OvertimeFrom.ANY
    overtime_minimum_minutes: Minutes = 0
    early_marks: bool = False
    works_holidays: bool = False
    rest_day_work: RestDayWork = RestDayWork.PAID
    time_off_days: int = 90

    def net(self, length: Minutes) -> Minutes:
        """A shift's length, less the break that is taken off a day so long."""
        return max(0, length - (self.break_minutes or 0) * (length > self.break_after_minutes))

    def daily_limit(self, shift_minutes: Minutes | None) -> Minutes | None:
        """Work over this is overtime. `shift` sets no limit on a day that has none."""
        if isinstance(limit := self.daily_overtime_minutes, str):
            return shift_minutes and self.net(shift_minutes)
        return limit


NO_POLICY = Policy()


class Policies:
    """Every policy, with its changes by date."""

    def __init__(self, named: Mapping[str, Timeline[Policy | None]] | None = None) -> None:
        """By name, in lower case."""
        self._named = named or {}
        self.named = cache(self._named_on)
        every = [each for theirs in self._named.values() for each in theirs.values if each]
        # Whether any of them does, since these rules cost more to work out.
        self.approve_overtime = any(each.approve_overtime for each in every)
        self.sandwich = any(each.days_off is DaysOff.SANDWICH for each in every)
        gives = (each for each in every if each.rest_day_work is RestDayWork.TIME_OFF)
        self.time_off_since = min((each.since or date.min for each in gives), default=None)

    @property
    def differ_by_person(self) -> bool:
        return bool(self._named.keys() - {DEFAULT})

    def on(self, employee: Employee, day: date) -> Policy:
        return self.named(employee.terms_on(day).policy, day) if self._named else NO_POLICY

    def _named_on(self, name: str | None, day: date) -> Policy:
        """Where a policy does not hold the default does, and otherwise none."""
        return (name and self._find(name.casefold(), day)) or self._find(DEFAULT, day) or NO_POLICY

    def _find(self, name: str, day: date) -> Policy | None:
        return self._named[name].on(day) if name in self._named else None
