"""From punches to days, without a database."""

import random
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from shared.attendance.rules.placement import Punch, place
from shared.attendance.rules.work import judge
from shared.attendance_settings import AttendanceRules
from shared.people.employee import Assignment, Employee
from shared.schedules.workplace import Location, Shift, Weekend
from shared.spans import ALWAYS
from shared.vocabulary import Direction

RULES = AttendanceRules()
SHIFTS = (
    Shift("Early", time(6), time(14)),
    Shift("Day", time(9), time(18)),
    Shift("Late", time(14), time(22)),
    Shift("Night", time(22), time(6)),
)


def worker(shift=None, shifts=SHIFTS, zone="Asia/Kolkata", trusted=True):
    location = Location("Here", ZoneInfo(zone), Weekend.parse("Sun"), trusted, tuple(shifts))
    return Employee("a", "A", None, ALWAYS, [Assignment(None, location, shift)])


def days_of(punches, month="2026-06", **options):
    """`1 09:00 in` is a badge punch on the 1st, and `1 09:00 in r` a remote one."""
    employee, read = worker(**options), []
    for each in punches.split(","):
        day, clock, *words = each.split()
        moment = datetime.fromisoformat(f"{month}-{int(day):02} {clock}")
        at = int(moment.replace(tzinfo=employee.assignments[0].location.zone).timestamp())
        read.append(Punch(at, next((d for d in Direction if d in words), None), "r" in words))
    found = []
    for day in place(read, employee, RULES).values():
        work = judge(day, employee, RULES)
        found.append(f"{day.date.day} {day.shift} {work.minutes}{'?' if work.doubt else ''}")
    return ", ".join(found)


@pytest.mark.parametrize(
    ("punches", "days"),
    [
        ("1 09:00 in, 1 12:30 out, 1 13:10 in, 1 18:00 out", "1 Day 500"),
        ("1 09:00 in, 1 12:30 out, 1 18:00 out", "1 Day 540"),
        ("1 09:00:30 in, 1 17:00:29 out", "1 Day 479"),
        ("1 09:00, 1 09:02:00", "1 Day None?"),
        ("1 09:00, 1 09:02:01", "1 Day 2"),
        ("1 09:00, 1 09:01:30, 1 09:03, 1 18:00", "1 Day 540"),
        ("1 09:00 in, 1 12:00 out, 1 12:01 in, 1 18:00 out", "1 Day 539"),
        ("1 09:00, 1 12:00, 1 18:00", "1 Day 540?"),
        ("1 09:00 in, 1 21:00:59 out", "1 Day 720"),
        ("1 09:00 in, 1 21:01 out", "1 Day 721?"),
        ("1 09:00 in, 1 23:00 out", "1 Day 840?"),
        ("1 09:00 in, 1 23:01 out", "1 Day None?"),
        ("1 09:00 in, 2 18:00 out", "1 Day None?, 2 Day None?"),
        ("1 21:50 in, 2 02:00 out, 2 02:40 in, 2 06:00 out", "1 Night 450"),
        ("2 01:00 in, 2 06:00 out", "1 Night 300"),
        ("2 06:00 out, 2 22:00 in, 3 06:00 out", "1 Night None?, 2 Night 480"),
        ("1 14:00 in, 1 22:00 out, 2 06:00 in, 2 14:00 out", "1 Late 480, 2 Early 480"),
        ("1 09:00 in, 1 13:00 out, 2 06:00 out", "1 Day 240, 2 Early None?"),
        ("1 22:00, 2 06:00", "1 Night 480?"),
        ("1 14:00, 2 00:30", "1 Late 630"),
        ("1 09:00 in r, 1 19:00 out r", "1 Day 600"),
        ("1 09:00 in r, 1 19:01 out r", "1 Day 601?"),
        ("1 09:00 in r, 4 08:00 out r, 4 09:00 in r, 4 17:00 out r", "1 Day None?, 4 Day 480"),
        ("1 09:00 in r, 1 17:00 out r, 2 08:00 out r", "1 Day 480"),
        ("1 09:00, 1 16:00 in r, 1 17:00, 1 19:00 out r", "1 Day 600"),
        ("1 09:00 in, 1 17:00 out, 1 20:00 in r", "1 Day None?"),
    ],
)
def test_inferred_shifts(punches, days):
    assert days_of(punches) == days


@pytest.mark.parametrize(
    ("shift", "punches", "days"),
    [
        ("Night", "1 22:00, 2 06:00, 2 22:00, 3 06:00", "1 Night 480, 2 Night 480"),
        ("Night", "2 06:00, 2 22:00, 3 06:00", "1 Night None?, 2 Night 480"),
        ("Day", "1 13:00 in, 2 02:30 out", "1 Day 810?"),
        ("Early", "1 23:00, 2 09:00", "2 Early 600"),
    ],
)
def test_assigned_shifts(shift, punches, days):
    assert days_of(punches, shift=shift) == days


@pytest.mark.parametrize(
    ("punches", "days"),
    [
        ("1 19:00, 2 09:00, 2 18:00", "1 None None?, 2 None 540"),
        ("1 17:00, 2 01:30", "1 None 510"),
        ("1 22:00 in, 2 06:00 out", "1 None 480"),
        ("1 22:00, 2 06:00", "1 None None?, 2 None None?"),
        ("1 15:00 in, 1 19:00 out, 2 01:00 in, 2 06:00 out", "1 None 240, 2 None 300"),
    ],
)
def test_a_location_without_shifts(punches, days):
    assert days_of(punches, shifts=()) == days


def test_ignoring_directions_leaves_remote_timers_alone():
    punches = "1 09:00 in, 1 18:00 in, 2 09:00 in r, 2 12:00 out r, 2 13:00 in r, 2 18:00 out r"
    assert days_of(punches, trusted=False) == "1 Day 540, 2 Day 480"


@pytest.mark.parametrize(
    ("month", "punches", "days"),
    [
        ("2026-03", "28 22:00 in, 29 06:00 out", "28 Night 420"),
        ("2026-10", "24 22:00 in, 25 06:00 out", "24 Night 540"),
    ],
)
def test_a_night_across_a_clock_change_counts_real_time(month, punches, days):
    assert days_of(punches, month, zone="Europe/Berlin") == days


@pytest.mark.parametrize("seed", range(12))
def test_no_day_with_a_wrong_date_or_pairing_is_approved(seed):
    """Rosters whose truth is known, with 5% of the punches dropped."""
    chance, approved, worked = random.Random(seed), 0, 0
    for _ in range(12):
        zone = chance.choice(["Asia/Kolkata", "America/New_York", "Australia/Lord_Howe"])
        assigned = chance.choice([None, None, *SHIFTS])
        employee = worker(assigned and assigned.name, zone=zone, trusted=chance.random() < 0.7)
        truth = _true_roster(chance, employee, assigned)
        kept = sorted((p for p in truth if chance.random() > 0.05), key=lambda punch: punch.at)
        true_day = {punch.at: day for punch, day in truth.items()}
        worked += len(set(truth.values()))
        for day in place(kept, employee, RULES).values():
            work = judge(day, employee, RULES)
            if work.doubt is None and work.minutes >= RULES.short_day_minutes:
                approved += 1
                assert {true_day[punch.at] for punch in day.badge} == {day.date}
    assert approved > 0.7 * worked


def _true_roster(chance, employee, assigned):
    location, truth, shift = employee.assignments[0].location, {}, assigned
    for number in range(300):
        day = date(2026, 1, 5) + timedelta(number)
        if day.weekday() == 0:
            shift = assigned or chance.choice(SHIFTS)
        if day.weekday() == 6 or chance.random() < 0.1:
            continue
        run = location.run(shift.name, day)
        times = [run.start + chance.gauss(-300, 900), run.end + chance.gauss(600, 1500)]
        if chance.random() < 0.5:
            times[1:1] = [run.midpoint - chance.uniform(600, 1800), run.midpoint + 900]
        for place_, at in enumerate(times):
            truth[Punch(int(at), Direction.OUT if place_ % 2 else Direction.IN, False)] = day
    return truth
