import pytest

from shared.db import tables
from tests.support.people import TEN_HOURS_ON, forgotten_timers, office, punch
from tests.support.site import body


def tick(site, time):
    site.at(f"2026-06-{time}+05:30")
    site.run("run swipe-out")
    return len(site.mails())


def remote(site, *punches):
    punch(site, "a", *punches, source="remote")


@pytest.fixture(autouse=True)
def employee(site):
    site.at(TEN_HOURS_ON)
    office(site, "a")


def test_the_reminder_comes_once_just_after_ten_hours(site):
    remote(site, "01 09:00 in")
    assert [tick(site, f"01T{time}") for time in ("19:00", "19:05", "19:10")] == [0, 1, 1]
    text = " ".join(body(site.mails()[0], "plain").split())
    assert "09:00 on Monday 1 June 2026 (Asia/Kolkata)" in text and "10 h 05 min" in text


def test_pauses_are_left_out_and_resuming_brings_no_second_mail(site):
    remote(site, "01 07:00 in", "01 12:00 out", "01 15:00 in")
    assert [tick(site, "01T20:00"), tick(site, "01T20:05")] == [0, 1]
    remote(site, "01 20:10 out", "01 20:20 in")
    assert tick(site, "02T09:00") == 1


def test_a_new_working_day_can_be_reminded_again(site):
    remote(site, "01 22:00 in")
    assert tick(site, "02T08:05") == 1
    remote(site, "02 08:30 out", "02 22:00 in")
    assert [tick(site, "03T07:55"), tick(site, "03T08:05")] == [1, 2]


@pytest.mark.parametrize(("time", "mails"), [("02T23:55", 1), ("03T00:00", 0)])
def test_a_timer_from_before_yesterday_gets_no_mail(site, time, mails):
    remote(site, "01 09:00 in")
    assert tick(site, time) == mails


def test_stopped_timers_and_badges_get_no_mail(site):
    remote(site, "01 06:00 in", "01 18:00 out")
    punch(site, "a", "02 06:00 in")
    assert tick(site, "01T19:00") == tick(site, "02T19:00") == 0


def test_a_leaver_gets_no_mail(site):
    remote(site, "01 22:00 in")
    site.load("employees", "id,left\na,2026-06-01")
    assert tick(site, "02T09:00") == 0


def test_somebody_without_an_address_is_counted_in_the_heartbeat(site):
    remote(site, "01 09:00 in")
    site.load("employees", "id,email\na,")
    assert tick(site, "01T19:05") == 0
    assert site.heartbeats()[-1]["counts"]["without_address"] == 1


def test_a_tick_with_nothing_new_takes_at_most_ten_statements(site, statements):
    forgotten_timers(site, 30)
    site.tick("swipe_out")
    statements.clear()
    site.tick("swipe_out")
    assert len(statements) <= 10
    assert len(site.sql(tables.outbox.select())) == 30
    assert site.heartbeats()[-1]["counts"]["overdue"] == 30


@pytest.mark.parametrize("time", ["02T15:00", "03T15:00", "04T08:00"])
def test_a_quiet_tick_takes_at_most_eight_statements(site, google, statements, time):
    """One timer was forgotten and has had its mail. Another runs, after a whole day before it."""
    office(site, "b")
    site.become("production", **google.settings)
    remote(site, "01 09:00 in")
    site.tick("swipe_out")
    site.at(f"2026-06-{time}+05:30")
    today, yesterday = time[:2], f"{int(time[:2]) - 1:02}"
    worked = [f"{yesterday} {each}" for each in ("08:00 in", "13:00 out", "14:00 in", "18:00 out")]
    punch(site, "b", *worked, f"{today} 07:40 in", source="remote")
    statements.clear()
    site.tick("swipe_out")
    assert len(google.mails) == 1 and len(statements) <= 8, statements


@pytest.mark.parametrize(
    ("punches", "hour"),
    [
        ("01 05:00 in, 01 12:00 out, 01 19:00 in", "01T22"),
        ("01 09:00 in, 02 07:55 out, 02 08:00 in, 02 13:00 out, 02 18:00 in", "02T23"),
    ],
)
def test_sittings_of_one_day_add_up_though_a_long_rest_parts_them(site, punches, hour):
    remote(site, *punches.split(", "))
    assert [tick(site, f"{hour}:00"), tick(site, f"{hour}:05")] == [0, 1]


def test_sittings_at_both_ends_of_one_date_add_up(site):
    site.load("shifts", "name\nDay\nNight", "--remove")
    remote(site, "02 00:30 in", "02 09:30 out", "02 23:00 in")
    assert [tick(site, "03T00:00"), tick(site, "03T00:05")] == [0, 1]
