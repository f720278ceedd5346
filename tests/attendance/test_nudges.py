import pytest

from tests.support.people import office, punch
from tests.support.site import body


@pytest.fixture(autouse=True)
def team(site):
    """Asha has no punches since 1 June. Her manager is exempt, so has no days that wait."""
    site.at("2026-06-12T06:00+05:30")
    office(site, "asha", "boss")
    site.load("employees", "id,from,manager,exempt\nasha,2026-06-01,boss,\nboss,2026-06-01,,true")
    site.run("run gap-fill")
    site.set(DAYKEEPER_NUDGES="true")


def run_at(site, when):
    site.at(f"2026-06-{when}+05:30")
    site.run("run follow-ups")
    return [address.partition("@")[0] for address in site.recipients()]


def decide(site, *days):
    rows = [("asha", f"2026-06-{day:02}", "absent", "boss") for day in days]
    site.load_rows("decisions", "employee,date,status,by", rows)


def test_one_mail_a_day_each_from_their_own_morning(site):
    assert run_at(site, "12T05:30") == []
    assert run_at(site, "12T06:30") == run_at(site, "12T23:30") == ["asha", "boss"]
    own, queue = site.mails()
    assert own["Subject"] == "5 of your days are not settled"
    assert "Friday 5 June" in body(own) and "Thursday 4 June" not in body(own)
    assert queue["Subject"] == "9 items in your attendance queue"
    assert run_at(site, "13T06:30") == ["asha", "asha", "boss", "boss"]


def test_a_queue_is_counted_at_any_depth_even_past_a_leaver(site):
    office(site, "chief")
    site.load("employees", "id,manager,left\nboss,chief,2026-06-10")
    site.load("employees", "id,from,exempt\nchief,2026-06-01,true")
    assert run_at(site, "12T06:30") == ["asha", "chief"]
    assert site.mails()[-1]["Subject"] == "9 items in your attendance queue"


def test_a_day_that_was_asked_about_counts_once_and_a_closed_one_not_at_all(site, sign_in):
    page = sign_in("asha@example.com").get("/console/people/asha/days/2026-06-11")
    page.press("Send the request", first_in="09:00", last_out="18:00", reason="No card")
    site.run("close 2026-06-05")
    run_at(site, "12T06:30")
    own, queue = site.mails()
    assert own["Subject"] == "3 of your days are not settled"
    assert "1 request to" in body(queue) and "3 days that" in body(queue)


@pytest.mark.parametrize("is_checked_again", [False, True])
def test_overtime_that_waits_is_counted(site, is_checked_again):
    site.load("policies", "name,daily_overtime_minutes,approve_overtime\ndefault,480,true")
    decide(site, 1, 2, 3, 4, 5, 8)
    punch(site, "asha", *(f"{d:02} {at}" for d in (9, 10, 11) for at in ("09:00 in", "19:00 out")))
    site.load("overtime", "employee,date,minutes\nasha,2026-06-09,0")
    with pytest.MonkeyPatch.context() as patch:
        if is_checked_again:
            patch.setattr("shared.mail.sender.drain", lambda *_: {})
        run_at(site, "12T06:30")
    site.at("2026-06-12T06:35+05:30")
    site.run("run swipe-out")
    (mail,) = site.mails()
    assert mail["Subject"] == "2 items in your attendance queue"
    assert "2 days with overtime to approve" in body(mail)


def test_everybody_is_healed_once_a_morning_and_not_every_hour(site, statements):
    run_at(site, "12T06:30")
    run_at(site, "13T05:30")
    statements.clear()
    run_at(site, "13T06:30")
    assert "Friday 12 June" in body(site.mails()[-2])
    assert any("FROM punches" in each for each in statements)
    statements.clear()
    run_at(site, "13T07:30")
    assert not any("FROM punches" in each for each in statements)


def test_a_schedule_that_runs_only_at_night_still_nudges(site):
    site.set(DAYKEEPER_FOLLOW_UPS_SCHEDULE="0 0 22 * * *")
    assert run_at(site, "12T03:30") == ["asha", "boss"]


def test_they_are_off_by_default(site):
    site.set(DAYKEEPER_NUDGES=None)
    assert run_at(site, "12T06:30") == []


def test_they_are_off_while_the_console_is(site, inbox):
    site.become("staging", **inbox.settings)
    run_at(site, "12T06:30")
    assert not inbox.mails
    site.set(DAYKEEPER_HR_ADDRESSES="hr@example.com")
    run_at(site, "12T07:30")
    assert len(inbox.mails) == 2


@pytest.mark.parametrize(
    "change", ["id,left\nasha,2026-06-11", "id,email\nasha,", "id,email\nboss,Asha@example.com"]
)
def test_whoever_cannot_sign_in_is_not_nudged(site, change):
    site.load("employees", change)
    assert "asha" not in run_at(site, "12T06:30")


@pytest.mark.parametrize(
    ("decided", "subjects"),
    [
        (range(1, 12), []),
        (range(1, 11), ["1 item in your attendance queue", "1 of your days is not settled"]),
    ],
)
def test_a_nudge_that_waited_is_checked_again(site, decided, subjects):
    with pytest.MonkeyPatch.context() as patch:  # as if the run were killed before it sent
        patch.setattr("shared.mail.sender.drain", lambda *_: {})
        run_at(site, "12T06:30")
    decide(site, *decided)
    site.at("2026-06-12T06:35+05:30")
    site.run("run swipe-out")
    assert sorted(mail["Subject"] for mail in site.mails()) == subjects
