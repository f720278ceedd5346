"""Which punches count, on both sides of each limit."""

import pytest

from shared.attendance.rules.reading.guesses import Clerk
from shared.attendance.rules.reading.marks import sift
from tests.attendance.reading.punching import OFFICE, RULES, punches, worker


def sifted(text):
    employee = worker(OFFICE)
    return sift(punches(text, employee), employee, RULES, Clerk(employee, RULES).longest_stretch_at)


@pytest.mark.parametrize(
    ("text", "timer"),
    [
        ("1 09:00 in r, 1 09:02 r", ["in", "in"]),
        ("1 09:00 in r, 1 09:03 r", ["in", "out"]),
        ("1 09:00 in r, 2 03:00 r", ["in", "out"]),
        ("1 09:00 in r, 2 03:01 r", ["in"]),
        ("1 09:00 out r, 1 10:00 r", ["out"]),
    ],
)
def test_a_remote_punch_without_a_direction_repeats_or_stops_the_timer(text, timer):
    found = sifted(text).timer
    assert [each.direction for each in found] == timer
    assert all(each.remote for each in found)


@pytest.mark.parametrize(("arrived", "keys"), [("1 15:00", "ioi"), ("1 14:59", "ii")])
def test_an_out_before_an_in_is_a_slip_unless_it_can_end_a_stretch(arrived, keys):
    assert sifted(f"{arrived} in, 2 09:00 out, 2 09:01 in").marks.keys == keys
