"""From a person's rows to their pay, day by day. Pure.

Any period's pay is the sum of its days'. A day's pay may depend on the rows that `needed_for`
gives, and on nothing but rows, policies and the pay month. Given a list, each rule says why.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date

from msgspec.structs import replace

from shared.attendance.rules.figures import LEAVE, SHIFT, Figures, number, without_noughts
from shared.attendance.rules.rows import Row
from shared.core.clock import Minutes, days
from shared.core.spans import MONTH_END, Span
from shared.core.vocabulary import Approval, DaysOff, RestDayWork, RowSource, Status
from shared.leave.rules import LONG_LEAVE_DAYS, NO_TYPES, PAID
from shared.people.rules import Policy
from shared.schedules.schedule import WEEKDAYS

Reasons = list[str] | None

_HALF = 0.5
_DAYS_OFF = (Status.WEEKEND, Status.HOLIDAY)
_PENDING, _PRESENT, _ABSENT = Approval.PENDING, Status.PRESENT, Status.ABSENT
_BY_PERSON = RowSource.PERSON
_WAITING: Figures = {"days": 1, "pending_days": 1}
_LONGEST_MONTH = 31
LONGEST_REST = 14  # days from a day off to the working day on either side
TIME_OFF = ((420, 1), (240, _HALF))  # minutes of work, and the days that they earn


def needed_for(span: Span, month_ends: int | None = None, *, sandwich: bool = True) -> Span:
    """The days whose rows decide these days' pay. Without `month_ends`, whatever that is."""
    around = span.padded(LONGEST_REST, LONGEST_REST) if sandwich else span.padded(6, 0)
    if month_ends is None or span.first == date.min:
        return Span(span.padded(_LONGEST_MONTH, 0).first, around.last)
    return Span(min(Span.month_of(span.first, month_ends).first, around.first), around.last)


def reached_from(span: Span, *, sandwich: bool = True) -> Span:
    """The days whose pay these days' rows help to decide."""
    return span.padded(LONGEST_REST if sandwich else 0, _LONGEST_MONTH)


def reckon(
    rows: Mapping[date, Row],
    policy_on: Callable[[date], Policy],
    month_ends_on: Callable[[date], int] = lambda _: MONTH_END,
    reasons: Mapping[date, list[str]] | None = None,
) -> dict[date, Figures]:
    """One person's days. Each is right if the rows that it needs are among them."""
    pay, why = _Reckoner(rows, policy_on, month_ends_on).pay, (reasons or {}).get
    return {day: pay(rows[day], policy_on(day), why(day)) for day in sorted(rows)}


def extra_minutes(rows: Mapping[date, Row], policies: Mapping[date, Policy]) -> dict[date, Minutes]:
    """Each day's overtime or rest-day work, before any approval."""
    unasked = {"approve_overtime": False, "rest_day_work": RestDayWork.PAID}
    paid = reckon(rows, lambda day: replace(policies[day], **unasked))
    names = "overtime_minutes", "rest_day_minutes"
    return {day: int(sum(each.get(name, 0) for name in names)) for day, each in paid.items()}


@dataclass
class _Reckoner:
    """Takes one person's days in order, and remembers their late marks and their week's work."""

    _rows: Mapping[date, Row]
    _policy_on: Callable[[date], Policy]
    _month_ends_on: Callable[[date], int]  # Late marks count within the month that ends then.
    _marks: list[date] = field(default_factory=list)
    _regular: dict[int, Minutes] = field(default_factory=dict)  # by the date's ordinal

    def pay(self, day: Row, policy: Policy, why: Reasons) -> Figures:
        if why is not None:
            why.append(_named(policy))
        if is_off(day):
            return self._day_off(day, policy, why)
        if day.approval is not _PENDING:
            return self._working_day(day, policy, why)
        if day.status is Status.OPEN:
            _say(why, "Until the day is over, payroll counts it as neither paid nor unpaid.")
        else:
            _say(why, "A pending day is neither paid nor unpaid, and its minutes are not counted.")
        return _WAITING

    def _working_day(self, day: Row, policy: Policy, why: Reasons) -> Figures:
        figures: dict[str, float] = {"days": 1}
        paid, for_leave = _earned(day, policy, why)
        if (day.late_minutes or day.early_minutes) and _is_mark(day, policy, why):
            figures["late_marks"] = 1
            paid = self._after_mark(paid, day, policy, why)
        paid = _as_decided(paid, day, why)
        if paid:
            figures["paid_days"] = paid
        if paid < 1:
            figures["unpaid_days"] = 1 - paid
        if day.leave_days:
            for name in day.leave_types:
                figures[LEAVE + name] = figures.get(LEAVE + name, 0) + _HALF
        if paid > for_leave and (day.status is _PRESENT or day.more.away):
            figures["worked_days"] = paid - for_leave
        if worked := _add_work(figures, day, why):
            over = self._overtime(worked, day, policy, why)
            if over:
                approved, waiting = _approved(over, day, policy, why)
                figures |= without_noughts(
                    {"overtime_minutes": approved, "pending_overtime_minutes": waiting}
                )
        return figures

    def _day_off(self, day: Row, policy: Policy, why: Reasons) -> Figures:
        is_pending = day.approval is _PENDING
        figures: dict[str, float] = {"days": 1}
        work = waiting = 0
        if is_pending:
            _say(why, "Its work is not counted while the day is pending.")
        elif worked := _add_work(figures, day, why):
            _say(why, "The {} min are rest-day work, not overtime.", worked)
            work, waiting = _approved(worked, day, policy, why)
            figures |= _for_rest_day_work(work, day, policy, why)
            figures["pending_overtime_minutes"] = waiting
        if work or (day.status is _PRESENT and not (day.worked_minutes or is_pending)):
            figures["worked_days"] = _for_hours(day, policy, None) if day.paid is None else day.paid
        paid: float = 1
        if cause := self._unpaid_because(day, policy):
            _say(why, cause)
            if is_pending or (waiting and not work):
                return without_noughts({**figures, **_WAITING})
            paid = figures.get("worked_days", 0)
        else:
            _say(why, "A day off is paid.")
        if day.status is not _PRESENT and not is_pending:  # Approving work takes nothing from it.
            paid = _as_decided(paid, day, why)
        return without_noughts(figures | {"paid_days": paid, "unpaid_days": 1 - paid})

    def _unpaid_because(self, day: Row, policy: Policy) -> str | None:
        """Why a day off is paid only as far as it is worked."""
        if policy.days_off is DaysOff.WORKED:
            return "The policy pays a day off only when it is worked."
        if day.particulars and day.more.in_unpaid_leave:
            return f"A day off is unpaid within unpaid leave of {LONG_LEAVE_DAYS} days or more."
        is_idle = policy.days_off is DaysOff.SANDWICH and not day.worked_minutes
        if is_idle and all(self._next_is_unpaid(day.date, way) for way in (-1, 1)):
            return "The working days on both sides are unpaid, so the policy does not pay it."
        return None

    def _next_is_unpaid(self, start: date, way: int) -> bool:
        for distance in range(1, LONGEST_REST + 1):
            day = self._rows.get(start + days(way * distance))
            if day is None or day.approval is _PENDING:
                return False
            if not is_off(day):
                earned, _ = _earned(day, self._policy_on(day.date), None)
                return not _as_decided(earned, day, None)
            if day.worked_minutes:
                return False
        return False

    def _after_mark(self, paid: float, day: Row, policy: Policy, why: Reasons) -> float:
        month = Span.month_of(day.date, self._month_ends_on(day.date))
        self._marks.append(day.date)
        count = sum(mark >= month.first for mark in self._marks[-_LONGEST_MONTH:])
        every = policy.late_marks_per_half_day
        _say(why, "It is late mark {} of the month.", count)
        if not every or count % every or day.paid is not None:
            return paid
        _say(why, "One mark in every {} takes half a day's pay, and this is it.", every)
        if paid < 1:
            _say(why, "Deductions do not add up, so half is still paid.")
        return _HALF

    def _overtime(self, worked: Minutes, day: Row, policy: Policy, why: Reasons) -> Minutes:
        if early := min(worked, day.more.before_shift):
            _say(why, "The {} min before the shift's start are never overtime.", early)
            worked -= early
        limit = policy.daily_limit(day.shift_minutes)
        regular = worked if limit is None else min(worked, limit)
        self._regular[day.date.toordinal()] = regular
        over = worked - regular
        if over:
            _say(why, "Worked {} min, less the daily limit of {}: {} over.", worked, regular, over)
        if policy.weekly_overtime_minutes is not None:
            over += self._over_the_week(regular, day.date, policy, why)
        if 0 < over < (least := policy.overtime_minimum_minutes):
            _say(why, "{} min is under the {} from which overtime counts.", over, least)
            return 0
        step = policy.overtime_step_minutes
        if rest := over % step:
            _say(why, "{} min, rounded down to a step of {}, is {}.", over, step, over - rest)
        return over - rest

    def _over_the_week(self, regular: Minutes, day: date, policy: Policy, why: Reasons) -> Minutes:
        today, limit = day.toordinal(), policy.weekly_overtime_minutes or 0
        start = today - (day.weekday() - policy.week_starts) % 7
        so_far = sum([self._regular.get(each, 0) for each in range(start, today + 1)])
        over = min(regular, max(0, so_far - limit))
        if why is not None:
            why.append(
                f"Without daily overtime, the week since {WEEKDAYS[policy.week_starts]} has "
                f"{so_far} min against a limit of {limit}: {over} over on this day."
            )
        return over


def _named(policy: Policy) -> str:
    if policy.name is None:
        return "No policy applies, so nothing is deducted and nothing is overtime."
    return f"The policy is {policy.name}" + (f", from {policy.since}." if policy.since else ".")


def is_off(day: Row) -> bool:
    return day.rest_day or day.status in _DAYS_OFF


def _as_decided(paid: float, day: Row, why: Reasons) -> float:
    if day.paid is None:
        return paid
    _say(why, "The decision sets the day's pay at {}.", day.paid)
    return day.paid


def _earned(day: Row, policy: Policy, why: Reasons) -> tuple[float, float]:
    """A working day's pay before marks, and how much of that is for leave and holiday."""
    if day.leave_days or day.half_holiday or (day.particulars and day.more.away):
        return _earned_by_parts(day, policy, why)
    if day.status is _PRESENT:
        return _for_hours(day, policy, why), 0
    _say(why, "An absence is not paid.")
    return 0, 0


def _for_hours(day: Row, policy: Policy, why: Reasons) -> float:
    full, worked = policy.full_day_minutes, day.worked_minutes
    if not full or worked is None or worked + day.more.permission >= full:
        _say(why, "A present day is paid.")
    elif day.source is _BY_PERSON and not day.more.by_hours:
        _say(why, "It was decided as present, so its {} min pay a full day.", worked)
    elif day.shift_minutes and not day.more.is_inferred and policy.net(day.shift_minutes) < full:
        _say(why, "The shift is shorter than the {} min of a full day, so the day is paid.", full)
    else:
        _say(why, "{} min is under the {} of a full day, so half is paid.", worked, full)
        return _HALF
    return 1


def _earned_by_parts(day: Row, policy: Policy, why: Reasons) -> tuple[float, float]:
    holiday = _HALF if day.half_holiday else 0
    leave = min(day.leave_days, 1 - holiday)
    away = min(day.more.away, 1 - holiday - leave)
    rest = 1 - holiday - leave - away
    rate = day.more.leave_pays
    if rate is None:  # Only the names can say.
        types = [NO_TYPES.of(name, day.date, policy) or PAID for name in day.leave_types]
        rate = sum(each.paid for each in types) / max(1, len(types))
    is_lost = policy.days_off is DaysOff.WORKED or day.more.in_unpaid_leave
    holiday_pays = day.status is _PRESENT or not is_lost
    parts = [
        (holiday, "is a holiday", holiday_pays),
        (leave, f"is {' and '.join(dict.fromkeys(day.leave_types))} leave", rate),
        (away, "is duty or remote work", 1),
        (rest, "was worked", 1) if day.status is _PRESENT else (rest, "is an absence", 0),
    ]
    for share, what, pays in parts:
        if share and why is not None:
            paid = "paid" if pays == 1 else f"{pays:.0%} paid" if pays else "unpaid"
            why.append(f"{'The day' if share == 1 else 'Half'} {what}: {paid}.")
    return sum(share * pays for share, _, pays in parts), holiday * holiday_pays + leave * rate


def _is_mark(day: Row, policy: Policy, why: Reasons) -> bool:
    if day.status is not _PRESENT:
        return False
    permission, grace = day.more.permission, policy.grace_minutes
    early = day.early_minutes if policy.early_marks else 0
    for minutes, what in ((day.late_minutes, "late"), (early, "early")):
        if not minutes:
            continue
        if minutes <= grace:
            _say(why, f"{{}} min {what} is within the grace of {{}}.", minutes, grace)
        elif day.excused:
            _say(why, f"{{}} min {what} is excused, so there is no late mark.", minutes)
        elif minutes <= permission + grace:
            _say(why, f"{{}} min {what} is covered by a permission of {{}}.", minutes, permission)
            permission = max(0, permission - minutes)
        else:
            _say(why, f"{{}} min {what} is over the grace of {{}}.", minutes, grace)
            return True
    return False


def counts_work(day: Row) -> bool:
    """Whoever decides that a day was absence or leave sets its punches aside."""
    return not (day.status is _ABSENT or (day.status is Status.LEAVE and day.source is _BY_PERSON))


def _add_work(figures: dict[str, float], day: Row, why: Reasons) -> Minutes:
    worked = day.worked_minutes or 0
    if not counts_work(day):
        if worked:
            _say(why, f"The day was decided as {day.status}, so its {{}} min do not count.", worked)
        return 0
    if day.remote:
        figures["remote_days"] = 1
    if worked:
        figures["worked_minutes"] = worked
    if day.shift and day.status is not Status.LEAVE and day.worked_minutes != 0:
        figures[SHIFT + day.shift] = 1
    return worked


def _approved(done: Minutes, day: Row, policy: Policy, why: Reasons) -> tuple[Minutes, Minutes]:
    """Of a day's overtime or rest-day work: what is paid, and what waits. The rest was refused."""
    most = day.more.approved
    if not policy.approve_overtime or (most is None and day.source is _BY_PERSON):
        return done, 0
    approved = min(done, most or 0)
    waiting = max(0, done - max(approved, day.more.seen))
    said = "The policy asks for approval. Of {} min, {} are approved, {} refused and {} wait."
    _say(why, said, done, approved, done - approved - waiting, waiting)
    return approved, waiting


def _for_rest_day_work(work: Minutes, day: Row, policy: Policy, why: Reasons) -> Figures:
    if policy.rest_day_work is RestDayWork.TIME_OFF:
        earned = next((time_off for least, time_off in TIME_OFF if work >= least), 0)
        _say(why, "The policy gives time off for it: {} min earn {} of a day.", work, earned)
        return {"time_off_earned": earned}
    is_holiday = day.status is Status.HOLIDAY or day.more.is_holiday
    return {"rest_day_minutes": work, "holiday_minutes": work if is_holiday else 0}


def _say(why: Reasons, sentence: str, *figures: float) -> None:
    if why is not None:
        why.append(sentence.format(*map(number, figures)))
