"""Files of policies, pay groups, types of leave, approvals of overtime, and layouts."""

from collections.abc import Callable

from shared.attendance import overtime
from shared.core.vocabulary import CountsAs, DaysOff, LeaveStatus, OvertimeFrom, RestDayWork
from shared.db import tables
from shared.db.rows import Values
from shared.history import dated
from shared.imports import values
from shared.imports.columns import DATE, EFFECTIVE, KEY, NEW, OPTIONAL, PERSON, Column
from shared.imports.kind import FileKind, by_name, every_row
from shared.imports.kinds.decisions import part_of_day
from shared.imports.kinds.leave import leave_status
from shared.imports.table import FileRow, Table, Written
from shared.imports.values import flag, folded, identifier, one_of, whole_number
from shared.leave import leave_types
from shared.leave.rules import UNPAID, VOID, usual
from shared.pay import layouts
from shared.people import pay_groups, policies
from shared.people.rules import SHIFT
from shared.schedules.schedule import WEEKDAYS, weekday

_minutes, _marks = whole_number(1440), whole_number(31)


def _unless_off(read: Callable[[str], object]) -> Callable[[str], object]:
    return lambda cell: None if folded(cell) in ("off", "none", "no") else read(cell)


def _daily_limit(cell: str) -> str:
    try:
        return SHIFT if folded(cell) == SHIFT else str(_minutes(cell))
    except ValueError:
        raise ValueError(f"{cell!r} is not minutes up to 1440, {SHIFT} or off") from None


def _weekday(cell: str) -> str:
    if (number := weekday(cell)) is None:
        raise ValueError(f"{cell!r} is not a weekday such as Mon")
    return WEEKDAYS[number]


_POLICY = (
    Column("name", KEY, identifier, "policy, policy name"),
    Column("from", OPTIONAL, DATE, "effective from, effective date, valid from, since"),
    Column("grace_minutes", OPTIONAL, _minutes, "grace", hints="grace"),
    Column("late_marks_per_half_day", OPTIONAL, _unless_off(lambda cell: _marks(cell) or None),
           hints="marks"),
    Column("full_day_minutes", OPTIONAL, _unless_off(_minutes), hints="full"),
    Column("break_minutes", OPTIONAL, _unless_off(_minutes), hints="break"),
    Column("break_after_minutes", OPTIONAL, _unless_off(_minutes), hints="after"),
    Column("paid_break_minutes", OPTIONAL, _unless_off(_minutes), hints="paid"),
    Column("daily_overtime_minutes", OPTIONAL, _unless_off(_daily_limit), hints="daily overtime"),
    Column("weekly_overtime_minutes", OPTIONAL, _unless_off(whole_number(7 * 1440)),
           hints="weekly"),
    Column("week_starts", OPTIONAL, _weekday, "week start, week starts on", hints="week"),
    Column("overtime_step_minutes", OPTIONAL, whole_number(1440, least=1), hints="step"),
    Column("approve_overtime", OPTIONAL, flag, hints="approve approval"),
    Column("unpaid_leave", OPTIONAL, values.text(1000), "unpaid leave types", hints="unpaid"),
    Column("days_off", OPTIONAL, one_of(DaysOff), hints="sandwich"),
    Column("overtime_from", OPTIONAL, one_of(OvertimeFrom)),
    Column("overtime_minimum_minutes", OPTIONAL, _unless_off(_minutes), hints="minimum"),
    Column("early_marks", OPTIONAL, flag, hints="early"),
    Column("works_holidays", OPTIONAL, flag, hints="holiday"),
    Column("rest_day_work", OPTIONAL, one_of(RestDayWork, {RestDayWork.TIME_OFF: "comp off"})),
    Column("time_off_days", OPTIONAL, whole_number(3660, least=1)),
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


def _read_types(table: Table) -> list[FileRow]:
    if usual(table.header.name_of("paid")) == UNPAID:  # Under such a heading, yes pays nothing.
        table.readers["paid"] = lambda cell: 1 - _pays(cell) if flag.knows(cell) else _pays(cell)
    return table.records()


LEAVE_TYPES = FileKind(
    [
        Column("name", KEY, values.text(100), "leave type, type, leave name, leave type name"),
        EFFECTIVE,
        Column("paid", OPTIONAL, _pays, "is paid, pay, is lwp", hints="paid pay lwp lop"),
        Column("counts_as", OPTIONAL, one_of(CountsAs, {CountsAs.REMOTE: "wfh, work from home"})),
    ],
    leave_types.save,
    leave_types.remove,
    lambda db, only: dated.standing(db, tables.leave_types),
    read=_read_types,
)


def _take_approval(table: Table, row: Values, written: Written) -> bool:
    """A list of requests has those that were turned down too, and those that still wait."""
    if (status := row.pop("status", None)) in VOID:
        row["minutes"] = 0
    return status is not LeaveStatus.APPLIED


OVERTIME = FileKind(
    [
        PERSON,
        Column("date", KEY, DATE, "day, ot date, overtime date"),
        Column("minutes", NEW, whole_number(overtime.MOST_MINUTES),
               "overtime minutes, ot minutes, approved minutes, approved hours, overtime hours, "
               "ot hours, hours"),
        Column("status", OPTIONAL, leave_status, "approval status, ot status", guarded=True),
        Column("by", OPTIONAL, values.text(254), "approved by, approver"),
        Column("saw_minutes", OPTIONAL, whole_number(9999)),
    ],
    by_name(overtime.save),
    by_name(overtime.remove),
    every_row(tables.overtime, "employee", "date"),
    exported="employee, date, minutes, by, saw_minutes",
    read=lambda table: table.records(_take_approval),
    filters="dates, employee",
)  # fmt: skip

LAYOUTS = FileKind(
    [
        Column("name", KEY, identifier, "layout"),
        Column("header", KEY, values.text(200), "column, heading"),
        Column("value", OPTIONAL, values.text(1000), "figure"),
        Column("text", OPTIONAL, values.text(200), "constant"),
        Column("position", OPTIONAL, whole_number(9999)),
    ],
    layouts.save,
    layouts.remove,
    lambda db, only: layouts.every(db),
)
