"""How each punch was taken, in words."""

from datetime import date

from shared.attendance.rules import reading
from tests.attendance.reading.punching import GATE, OFFICE, RULES, instant, punches, shown, worker


def account(text, employee, day=1, now="12-31 12:00"):
    found = punches(text, employee)
    return reading.account(found, employee, date(2026, 6, day), RULES, instant(now, employee))


def words(text, employee, **options):
    return [
        (f"{employee.local(each.punch.at):%H:%M}", each.taken_as, each.how)
        for each in account(text, employee, **options).punches
    ]


def test_keys_repeats_and_slips():
    text = "1 09:00 in, 1 09:02 in, 1 12:00 in, 1 12:30, 1 17:59 in, 1 18:00 out, 2 09:00 in"
    assert words(text.replace("12:30", "12:30 in"), worker(OFFICE)) == [
        ("09:00", "in", "in, as pressed"),
        ("09:02", None, "ignored: it repeats the punch before it"),
        ("12:00", "out", "out, although the in key was pressed"),
        ("12:30", "in", "in, as pressed"),
        ("17:59", None, "ignored: the other key was pressed straight after"),
        ("18:00", "out", "out, as pressed"),
    ]


def test_second_touches():
    assert words(
        "1 09:00 in, 1 09:12 in, 1 17:50 out, 1 18:00 out, 1 18:01 out", worker(OFFICE)
    ) == [
        ("09:00", "in", "in, as pressed"),
        ("09:12", None, "ignored: a second touch on arriving or leaving"),
        ("17:50", None, "ignored: a second touch on arriving or leaving"),
        ("18:00", None, "ignored: a second touch on arriving or leaving"),
        ("18:01", "out", "out, as pressed"),
    ]


def test_punches_without_a_key_that_counts():
    assert words("1 09:00, 1 12:00 in, 1 18:00 in", worker(OFFICE, trusted=False)) == [
        ("09:00", "in", "in, by its time and its turn: it has no direction"),
        ("12:00", None, "neither in nor out: the punches inside this day do not pair up"),
        ("18:00", "out", "out, by its time and its turn: this location ignores the keys"),
    ]


def test_a_punch_of_the_next_duty_is_not_called_a_repeat():
    duty, text = (
        worker("Duty 08:00 08:00", "Duty"),
        "1 08:00 in, 2 08:00 out, 2 08:01 in, 2 08:02 in, 3 08:00 out",
    )
    assert [way for _, way, _ in words(text, duty)][:2] == ["in", "out"]
    assert [(at, way) for at, way, _ in words(text, duty, day=2)] == [
        ("08:01", "in"),
        ("08:02", None),
        ("08:00", "out"),
    ]


def test_a_timer_beside_a_badge():
    timer = "07:00 in", "07:01 in", "07:30 in", "08:00 out", "08:30 out", "20:00 in"
    text = ", ".join(f"1 {each} r" for each in timer) + ", 1 09:00 in, 2 19:00 out r, 2 19:30 in r"
    assert words(text, worker(OFFICE)) == [
        ("07:00", "in", "in: the timer started"),
        ("07:01", None, "ignored: it repeats the punch before it"),
        ("07:30", "in", "in, although the timer was running already"),
        ("08:00", "out", "out: the timer stopped"),
        ("08:30", None, "ignored: the timer had stopped already"),
        ("09:00", "in", "in, as pressed"),
        ("20:00", "in", "in: the timer started"),
        ("19:00", None, "ignored: it stopped the timer too late to show when the work ended"),
    ]
    assert words("1 09:00 in r, 2 09:00 in r", worker(OFFICE), day=2) == [
        ("09:00", "in", "in: the timer started")
    ]


def test_a_remote_punch_that_had_to_take_its_turn():
    assert [way for _, way, _ in words("1 09:00 r, 1 18:00 r", worker(OFFICE))] == ["in", "out"]


def test_a_punch_whose_time_has_not_come():
    assert words("1 09:00 in, 1 18:00 out, 2 09:00 in", worker(OFFICE), now="1 09:00") == [
        ("09:00", "in", "in, as pressed"),
        ("18:00", None, "not counted yet: its time has not come"),
    ]


def test_the_rival_is_what_a_close_reading_makes_of_the_same_punches():
    text = "1 07:52 in, 1 20:07 out, 2 20:00, 3 08:00, 4 07:52 in, 4 20:07 out"
    found = account(text, worker(GATE), day=2)
    assert shown([found.work]) == "2 Night 720 unsure"
    assert shown(found.rival) == "2 Day missing_in, 3 Day missing_out"
    assert account(text, worker(GATE), day=1).rival == []


def test_a_day_without_punches():
    assert account("1 09:00, 1 18:00", worker(OFFICE), day=2) == reading.PunchAccount(None, [], [])


def test_a_rival_is_shown_as_if_it_were_believed():
    found = account("1 08:00, 1 20:00, 2 08:00", worker(GATE))
    assert shown([found.work]) == "1 Day 720 unsure"
    assert shown(found.rival) == "31 Night missing_in, 1 Night 720"
