"""Files of policies, pay groups, types of leave, approvals of overtime, and layouts."""

from collections.abc import Callable

from shared.attendance import overtime
from shared.core.vocabulary import CountsAs, DaysOff, OvertimeFrom, RestDayWork
from shared.db import tables
from shared.history import dated
from shared.imports import values
from shared.imports.columns import DATE, EFFECTIVE, KEY, NEW, OPTIONAL, PERSON, Column
from shared.imports.kind import FileKind, by_name, every_row
from shared.imports.kinds.decisions import part_of_day
from shared.imports.values import folded, identifier, one_of
from shared.leave import leave_types
from shared.pay import layouts
from shared.people import pay_groups, policies
from shared.people.rules import SHIFT
from shared.schedules.schedule import WEEKDAYS, weekday

_number = values.whole_number(7 * 1440)


def _unless_off(read: Callable[[str], object]) -> Callable[[str], object]:
    return lambda cell: None if folded(cell) in ("off", "none", "no") else read(cell)


def _count(cell: str) -> int | None:
    return _number(cell) or None


def _daily_limit(cell: str) -> str:
    try:
        return SHIFT if folded(cell) == SHIFT else str(_number(cell))
    except ValueError:
        raise ValueError(f"{cell!r} is not a number of minutes, {SHIFT} or off") from None


def _weekday(cell: str) -> str:
    if (number := weekday(cell)) is None:
        raise ValueError(f"{cell!r} is not a weekday such as Mon")
    return WEEKDAYS[number]


_POLICY = (
    Column("name", KEY, identifier, "policy, policy name"),
    Column("from", OPTIONAL, DATE, "effective from, effective date, valid from, since"),
    Column("grace_minutes", OPTIONAL, _number, "grace", hints="grace"),
    Column("late_marks_per_half_day", OPTIONAL, _unless_off(_count), hints="marks"),
    Column("full_day_minutes", OPTIONAL, _unless_off(_number), hints="full"),
    Column("break_minutes", OPTIONAL, _unless_off(_number), hints="break"),
    Column("break_after_minutes", OPTIONAL, _unless_off(_number), hints="after"),
    Column("paid_break_minutes", OPTIONAL, _unless_off(_number), hints="paid"),
    Column("daily_overtime_minutes", OPTIONAL, _unless_off(_daily_limit), hints="daily overtime"),
    Column("weekly_overtime_minutes", OPTIONAL, _unless_off(_number), hints="weekly"),
    Column("week_starts", OPTIONAL, _weekday, "week start, week starts on", hints="week"),
    Column("overtime_step_minutes", OPTIONAL, _number, hints="step"),
    Column("approve_overtime", OPTIONAL, values.flag, hints="approve approval"),
    Column("unpaid_leave", OPTIONAL, values.text(1000), "unpaid leave types", hints="unpaid"),
    Column("days_off", OPTIONAL, one_of(DaysOff), hints="sandwich"),
    Column("overtime_from", OPTIONAL, one_of(OvertimeFrom)),
    Column("overtime_minimum_minutes", OPTIONAL, _unless_off(_number), hints="minimum"),
    Column("early_marks", OPTIONAL, values.flag, hints="early"),
    Column("works_holidays", OPTIONAL, values.flag, hints="holiday"),
    Column("rest_day_work", OPTIONAL, one_of(RestDayWork, {RestDayWork.TIME_OFF: "comp off"})),
    Column("time_off_days", OPTIONAL, _number),
)  # fmt: skip

POLICIES = FileKind(
    _POLICY, policies.save, policies.remove, lambda db, only: dated.standing(db, tables.policies)
)


def _period(cell: str) -> str:
    return str(pay_groups.Period.parse(cell))


PAY_GROUPS = FileKind(
    [
        Column("name", KEY, identifier, "pay group, group"),
        Column("period", NEW, _period, "pay period, calendar"),
    ],
    pay_groups.save,
    pay_groups.remove,
    every_row(tables.pay_groups, "name"),
)


def _pays(cell: str) -> float:
    words = {"paid": 1, "full": 1, "100": 1, "half": 0.5, "50": 0.5, "unpaid": 0, "none": 0}
    word = cell.casefold().removesuffix("%").removesuffix("pay").strip()
    return words[word] if word in words else part_of_day(word)


LEAVE_TYPES = FileKind(
    [
        Column("name", KEY, values.text(100), "leave type, type, leave name, leave type name"),
        EFFECTIVE,
        Column("paid", OPTIONAL, _pays, "is paid, pay", hints="paid pay lwp lop"),
        Column("counts_as", OPTIONAL, one_of(CountsAs, {CountsAs.REMOTE: "wfh, work from home"})),
    ],
    leave_types.save,
    leave_types.remove,
    lambda db, only: dated.standing(db, tables.leave_types),
)

OVERTIME = FileKind(
    [
        PERSON,
        Column("date", KEY, DATE, "day, ot date, overtime date"),
        Column("minutes", NEW, values.whole_number(overtime.MOST_MINUTES),
               "overtime minutes, ot minutes, approved minutes"),
        Column("by", OPTIONAL, values.text(254), "approved by, approver"),
        Column("saw_minutes", OPTIONAL, values.whole_number(9999)),
    ],
    by_name(overtime.save),
    by_name(overtime.remove),
    every_row(tables.overtime, "employee", "date"),
    filters="dates, employee",
)  # fmt: skip

LAYOUTS = FileKind(
    [
        Column("name", KEY, identifier, "layout"),
        Column("header", KEY, values.text(200), "column, heading"),
        Column("value", OPTIONAL, values.text(1000), "figure"),
        Column("text", OPTIONAL, values.text(200), "constant"),
        Column("position", OPTIONAL, values.whole_number(9999)),
    ],
    layouts.save,
    layouts.remove,
    lambda db, only: layouts.every(db),
)
