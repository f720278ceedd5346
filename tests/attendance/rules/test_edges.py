"""Both sides of each limit in the rules of a day."""

from datetime import time, timedelta

import pytest

from shared.attendance.decisions import check_times
from shared.attendance.rules import ladder
from shared.attendance.rules.day import first_unfinished
from shared.core.clock import HOUR
from shared.core.errors import BadValue
from tests.support.days import DAY, RULES, at, day, decision, leave, person, row, told

NIGHT, LUNCH = "22:00-06:00", "09:00 in, 13:00 out, 13:30 in, 17:00 out"


@pytest.mark.parametrize(
    ("shift", "first_in", "arrival"),
    [
        (NIGHT, "04:00", at("+04:00")),
        (NIGHT, "04:01", at("04:01")),
        ("02:00-10:00", "22:00", at("22:00") - 24 * HOUR),
        ("02:00-10:00", "21:59", at("21:59")),
    ],
)
def test_the_date_of_a_stated_arrival(shift, first_in, arrival):
    assert row(shift=shift, decided=decision(first_in=first_in)).first_in == arrival


@pytest.mark.parametrize(
    ("shift", "stated", "departure"),
    [
        ("08:00-08:00", {"first_in": "08:00", "last_out": "12:00"}, "+12:00"),
        ("08:00-08:00", {"first_in": "08:00", "last_out": "12:01"}, "12:01"),
        (NIGHT, {"last_out": "21:00"}, "+21:00"),
        (None, {"last_out": "05:00"}, "05:00"),
    ],
)
def test_the_date_of_a_stated_departure(shift, stated, departure):
    assert row(shift=shift, decided=decision(**stated)).last_out == at(departure)


@pytest.mark.parametrize(
    ("first_in", "shift"),
    [
        ("10:00", "06:00-14:00"),
        ("10:01", "13:00-21:00"),
        ("17:00", "13:00-21:00"),
        ("17:01", "06:00-14:00"),
    ],
)
def test_the_shift_of_a_stated_arrival(first_in, shift):
    stated = decision(first_in=first_in)
    assert row(shift="06:00-14:00", others=["13:00-21:00"], decided=stated).shift == shift


def test_stated_times_at_the_edges_of_what_was_punched():
    assert told(row(LUNCH, decided=decision(first_in="17:00")), "last_out") == "None"
    assert row(LUNCH, decided=decision(first_in="12:59")).worked_minutes == 211
    assert row(LUNCH, decided=decision(last_out="13:31")).worked_minutes == 241
    assert told(row(decided=decision()), "worked_minutes remote excused") == "0 False False"


@pytest.mark.parametrize(
    ("shift", "first_in", "last_out"), [(None, 8, 2), (NIGHT, 22, 16), ("08:00-08:00", 5, 11)]
)
def test_the_longest_day_that_can_be_stated(shift, first_in, last_out):
    check_times(day(shift=shift), time(first_in), time(last_out))
    with pytest.raises(BadValue, match="too long"):
        check_times(day(shift=shift), time(first_in), time(last_out, 1))


def test_a_note_is_the_verdicts_or_else_the_doubts():
    assert row("09:00 in").note == "No punch on leaving"
    assert row("09:00 in", holiday="public").note == "Fair"


def test_what_a_row_passes_on_to_pay():
    names = "shift_minutes half_holiday rest_day leave_days remote"
    assert told(row(LUNCH), names) == "480 False False 0.0 False"
    assert told(row(LUNCH, holiday="half"), names) == "480 True False 0.0 False"
    assert told(row(holiday="public"), names) == "None False True 0.0 False"
    assert told(row(decided=decision("absent"), off=True), names) == "None False False 0.0 False"


@pytest.mark.parametrize(
    ("status", "booked", "terms", "expected"),
    [
        ("leave", [], {}, "Unspecified Unspecified"),
        ("leave", [leave(half="second")], {}, "Casual Casual"),
        ("leave", [leave(half="first"), leave("Sick", half="second")], {}, "Casual Sick"),
        ("present", [leave(half="first")], {}, "Casual None"),
        ("present", [leave(half="first")], {"off": True}, "None None"),
        ("absent", [leave(half="first")], {"holiday": "public"}, "None None"),
        ("present", [leave()], {}, "None None"),
    ],
)
def test_the_leave_that_a_decided_day_takes(status, booked, terms, expected):
    found = row(decided=decision(status), leaves=booked, **terms)
    assert told(found, "first_half_leave second_half_leave") == expected


def test_a_day_is_over_at_the_very_instant():
    assert [row(now=now).status for now in ("23:59", "+00:00")] == ["open", "absent"]
    statuses = [row("09:00 in", now=now).status for now in ("22:59", "23:00")]
    assert statuses == ["open", "incomplete"]


def test_the_first_day_that_may_not_be_closed():
    def unfinished(now):
        return first_unfinished(person(), [day("13:00 in, 22:30 out", now=now)], at(now))

    assert [unfinished(now) for now in ("+02:29", "+02:30")] == [DAY, None]


def test_how_long_a_leave_is():
    later = DAY + timedelta(3)
    assert leave(last=later).days == 4
    assert leave(last=later, half="first").days == 2
    assert leave(last=later, half_date=later).days == leave(last=later, half_date=DAY).days == 3.5


def test_a_stated_time_at_the_edge_of_a_break_leaves_the_break_out():
    stated = ({"first_in": "13:00"}, {"last_out": "13:30"})
    assert [row(LUNCH, decided=decision(**each)).worked_minutes for each in stated] == [240, 270]


def test_a_day_whose_work_is_over_may_not_be_closed_before_its_date_is():
    early = day("01:00 in, 06:00 out", now="23:00", shift=None)
    assert early.is_over
    assert first_unfinished(person(shift=None), [early], at("23:00")) == DAY


def test_a_day_of_leave_is_noted_by_its_types():
    assert row(leaves=[leave()]).note == "Casual"
    assert row(leaves=[leave(half="first"), leave("Sick", half="second")]).note == "Casual / Sick"


def test_half_of_a_long_shifts_share_is_enough_for_half_a_day():
    halved = day("08:00 in, 14:00 out", shift="08:00-20:00", leaves=[leave(half="second")])
    assert ladder.least_minutes(halved, halved.hours, RULES) == 216


def test_only_a_decision_excuses_a_day():
    assert row(LUNCH).excused is False
