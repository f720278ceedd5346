"""Where a pay group's month-end stands, for the page that leads HR through it."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import days
from shared.attendance.days import Days
from shared.core.clock import utc_date
from shared.core.errors import Refusal
from shared.core.spans import Span
from shared.db.tables import punches
from shared.pay import closing, payroll
from shared.pay.closing import Closing, Outcome, Plan
from shared.pay.payroll import Line
from shared.people import pay_groups, teams
from shared.people.pay_groups import Group


class MonthEnd(NamedTuple):
    groups: list[str]  # that have people
    group: Group
    closings: list[Closing]  # the group's that stand, latest first
    closed_through: date | None
    latest_closed: date | None  # for anybody
    period: Span  # that is to be closed next
    is_first: bool  # Its closing takes in all earlier days too.
    outcome: Outcome
    people: list[str]  # who are employed in the period or have arrears, in natural order
    obstacle: Refusal | None  # why it cannot be closed now
    fresh: Days
    so_far: Span  # of the period

    def lines(self, ids: Sequence[str]) -> list[Line]:
        return payroll.lines(self.fresh, ids, self.so_far)


def standing(app: App, group: str | None = None, through: date | None = None) -> MonthEnd | None:
    """Of the group whose period ends first, unless one is named. None where nobody works."""
    read, today = app.database.read, utc_date(app.now)
    everybody, made = read(closing.survey)
    members, periods, firsts = closing.by_group(everybody), {}, set()
    for each, theirs in members.items():
        paid = _through(each, (c for c in made if c.stands), [m.paid for m in theirs.values()])
        if paid and paid >= app.settings.epoch:  # An odd date does not move the calendar.
            periods[each] = each.period.of(paid + timedelta(1)).within(Span.after(paid))
        else:
            periods[each] = read(_first_period, each, today)
            firsts.add(each)
    soonest = min(periods, key=lambda each: periods[each].last, default=None)
    chosen = read(pay_groups.named, group) if group else soonest
    if chosen is None or chosen not in periods:
        return None
    period, is_first = periods[chosen], chosen in firsts
    if through:
        period = Span(chosen.period.of(through).first if is_first else period.first, through)
    # A period that is still running cannot be closed, so nobody's latest days need be healed.
    until = today - timedelta(2) if period.last > today else period.last
    fresh = days.fresh(app, members[chosen] if len(members) > 1 else None, until, lenient=True)
    people = members[chosen]
    if any(each.is_open_by(until) for each in people.values()):  # As it was before that healing.
        people = closing.by_group(read(closing.survey)[0]).get(chosen, people)
    plan = Plan.of(people, period.last)
    outcome, obstacle = read(closing.outcome, fresh, plan), None
    try:
        closing.check_may_close(fresh, [plan])
    except Refusal as refusal:
        obstacle = refusal
    employed = {
        w for w, e in plan.people.items() if e.employed and e.employed.within(period).length
    }
    return MonthEnd(
        [each.name for each in periods],
        chosen,
        [each for each in reversed(made) if each.stands and each.group_name == chosen.name],
        _through(chosen, made, [each.closed for each in people.values()]),
        max(filter(None, (each.kept_through for each in made)), default=None),
        period,
        is_first,
        outcome,
        [] if fresh.behind else sorted({*employed, *outcome.arrears}, key=teams.natural),
        obstacle,
        fresh,
        Span(period.first, max(period.first, until)),
    )


def _through(group: Group, made: Iterable[Closing], each: Sequence[date | None]) -> date | None:
    """How far a group is closed: by its own closings or, while it has none, by all its people's."""
    own = (c.kept_through for c in made if c.group_name == group.name and not c.employee)
    return max(filter(None, own), default=min(filter(None, each)) if all(each) else None)


def _first_period(db: Connection, group: Group, today: date) -> Span:
    """The last one that is over, unless the punches stop before it."""
    period = group.period.of(group.period.of(today).first - timedelta(1))
    latest = db.scalar(sa.select(sa.func.max(punches.c.time)))
    return min(period, group.period.of(utc_date(latest))) if latest else period
