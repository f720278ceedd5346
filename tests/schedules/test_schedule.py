"""What somebody was meant to work, without a database. 1 June 2026 is a Monday."""

from datetime import date

import pytest

from shared.core.vocabulary import HolidayKind
from shared.schedules.schedule import Holiday, Pattern, Routine, Weekend, require_shift
from tests.attendance.reading.punching import MILL, location

HERE = location(MILL, weekend="Sun")
MONDAY, TUESDAY, SUNDAY = (date(2026, 6, day) for day in (1, 2, 7))


def routine(shift=None, pattern=None, weekend=None, holiday=None):
    place = location(MILL, weekend="Sun")
    place.holidays = {SUNDAY: Holiday("Fair", holiday)} if holiday else {}
    rota = pattern and Pattern.parse("Rota", pattern, MONDAY)
    return Routine(place, shift, rota, weekend and Weekend.parse(weekend))


def shown(schedule):
    run, usual = (each and each.name for each in (schedule.run, schedule.usual))
    return run, schedule.is_off, schedule.source.name.lower(), usual


def test_an_assigned_shift_or_none():
    assert shown(routine("A")[MONDAY]) == ("A", False, "shift", None)
    assert shown(routine()[MONDAY]) == (None, False, "none", None)


def test_ones_own_weekend_hides_the_locations():
    assert shown(routine("A")[SUNDAY]) == (None, True, "weekend", "A")
    assert shown(routine("A", weekend="Mon")[MONDAY]) == (None, True, "own_weekend", "A")
    assert not routine("A", weekend="Mon")[SUNDAY].is_off


@pytest.mark.parametrize("kind", HolidayKind)
def test_only_a_working_holiday_takes_a_weekend_away(kind):
    schedule = routine("A", holiday=kind)[SUNDAY]
    assert (schedule.is_off, schedule.holiday.kind) == (kind is not HolidayKind.WORKING, kind)


def test_a_pattern_repeats_both_ways_and_knows_no_weekend():
    rota = routine(pattern="A off C")
    assert shown(rota[SUNDAY]) == ("A", False, "pattern", None)
    assert shown(rota[TUESDAY]) == (None, True, "pattern", None)
    assert shown(rota[date(2026, 5, 31)]) == ("C", False, "pattern", None)


def test_a_roster_speaks_first():
    usual = routine("A", holiday=HolidayKind.PUBLIC)
    assert shown(usual.rostered(SUNDAY, "C")) == ("C", False, "roster", None)
    assert shown(usual.rostered(SUNDAY, "WO")) == (None, True, "roster", None)
    assert usual.rostered(SUNDAY, "C").holiday.name == "Fair"


@pytest.mark.parametrize(
    ("text", "written"),
    [("A  A off", "A A off"), ("A;B", "A B"), ("Late one,off", "Late one, off")],
)
def test_a_pattern_is_written_so_that_it_reads_again(text, written):
    assert Pattern.parse("Rota", text, MONDAY).text == written


@pytest.mark.parametrize("text", ["", "A,,B"])
def test_a_pattern_needs_all_of_its_days(text):
    with pytest.raises(ValueError, match="is not a pattern"):
        Pattern.parse("Rota", text, MONDAY)


def test_a_name_is_a_shift_of_the_location_or_a_day_off():
    require_shift(HERE, "A", "The roster")
    require_shift(HERE, "Rest", "The roster")
    with pytest.raises(ValueError, match="The roster names shift Z"):
        require_shift(HERE, "Z", "The roster")


@pytest.mark.parametrize(
    "text", ["Sun 2nd 4th Sat", "Sunday, 2nd and 4th Saturdays", "second & fourth Sat, Sun"]
)
def test_a_weekend_is_read_as_people_say_it(text):
    assert Weekend.parse(text) == Weekend.parse("Sun Sat2 Sat4")


@pytest.mark.parametrize("text", ["Sun Sat 2nd", "6th Sat", "Sa"])
def test_a_weekend_that_could_mean_something_else_is_refused(text):
    with pytest.raises(ValueError, match="is not a weekend"):
        Weekend.parse(text)
