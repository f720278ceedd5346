"""A day is measured against the person's own days around it."""

import pytest

from shared.attendance.rules.day import Circumstances, days_of
from shared.attendance.rules.rows import row_of
from shared.core.spans import Span, Timeline
from shared.people.rules import Policies, Policy
from tests.attendance.reading.punching import OFFICE, RULES, daily, instant, punches, worker

LONG = "04:00 in", "16:10 out"
LUNCH = "09:00 in", "13:00 out", "14:00 in", "19:00 out"
SPLIT = "08:00 in", "12:00 out", "16:00 in", "20:00 out"


def fifth(text, employee, breaks=(), **policy):
    """The minutes and the doubt of the 5th."""
    day = employee.date_at(instant("5 12:00", employee))
    policies = Policies({"default": Timeline([(None, Policy(**policy))])})
    known = Circumstances({}, {}, policies, {"a": breaks})
    log, now = punches(text, employee), instant("30 12:00", employee)
    (found,) = days_of(employee, Span(day, day), log, known, RULES, now)
    row = row_of("a", found, RULES)
    return row.worked_minutes, row.doubt


@pytest.mark.parametrize("shifts", ["", "Early 04:00 12:00"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (daily(2, 5, *LONG), (730, None)),
        (daily(5, 8, *LONG), (730, None)),
        (daily(3, 5, *LONG), (730, "long")),
        (daily(1, 4, *LONG) + ", 5 04:00 in, 5 17:10 out", (790, None)),
        (daily(1, 4, *LONG) + ", 5 04:00 in, 5 17:11 out", (791, "long")),
        (daily(1, 3, "04:00 in", "12:00 out") + ", " + daily(4, 6, *LONG), (730, "long")),
        (daily(1, 3, "04:00 in", "12:00 out") + ", " + daily(4, 7, *LONG), (730, None)),
    ],
)
def test_a_day_as_long_as_most_around_it_is_not_long(shifts, text, expected):
    assert fifth(text, worker(shifts)) == expected


def test_the_habit_holds_where_paid_breaks_make_the_days_long():
    habit = "04:00 in", "10:00 out", "10:30 in", "16:10 out"
    assert fifth(daily(1, 5, *habit), worker(), paid_break_minutes=30) == (730, None)
    assert fifth(daily(5, 5, *habit), worker(), paid_break_minutes=30) == (730, "long")


def test_no_habit_excuses_a_timer():
    assert fifth(daily(1, 8, "04:00 in r", "16:10 out r"), worker()) == (730, "long")


def test_a_long_day_that_could_be_a_night_waits_although_a_break_shortens_it():
    employee = worker()
    stated = [(instant("5 12:00", employee), 60)]
    assert fifth("5 07:50, 5 20:10, 6 07:50", employee, stated) == (680, "unsure")


@pytest.mark.parametrize(
    ("usual", "day", "expected"),
    [
        (LUNCH, ("14:00 in", "19:23 out"), (323, "short")),
        (LUNCH, ("13:00 in", "18:24 out"), (324, None)),
        (("09:00 in", "18:00 out"), ("14:00 in", "19:00 out"), (300, None)),
        (SPLIT, ("08:00 in", "12:30 out"), (270, "short")),
        (SPLIT, ("08:00 in", "20:00 out"), (720, "missing_punch")),
    ],
)
def test_a_day_without_its_usual_break_may_have_lost_two_punches(usual, day, expected):
    assert fifth(f"{daily(1, 4, *usual)}, {daily(5, 5, *day)}", worker()) == expected


def test_lunch_may_be_skipped():
    text = f"{daily(1, 4, *LUNCH)}, 5 09:00 in, 5 18:00 out"
    assert fifth(text, worker(OFFICE)) == (540, None)


@pytest.mark.parametrize(
    ("first", "out", "expected"),
    [(1, "19:00", (600, "missing_punch")), (1, "18:29", (569, None)), (2, "19:00", (600, None))],
)
def test_whoever_always_punches_a_break_is_not_paid_for_one_unasked(first, out, expected):
    text = f"{daily(first, 4, *LUNCH)}, 5 09:00 in, 5 {out} out, {daily(6, 13, *LUNCH)}"
    assert fifth(text, worker(OFFICE)) == expected


@pytest.mark.parametrize(
    ("usual", "expected"),
    [(range(7, 20), (720, "missing_punch")), ((7, 11, 15, 19), (480, None))],
)
def test_rounds_that_a_watchman_skips_are_not_docked_as_breaks(usual, expected):
    days = daily(1, 4, *(f"{hour:02}:00" for hour in usual))
    assert fifth(f"{days}, 5 07:00, 5 11:00, 5 15:00, 5 19:00", worker()) == expected
