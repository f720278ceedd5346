from datetime import date

import pytest

from shared.core.vocabulary import ApplicationStatus as Status
from shared.core.vocabulary import Cadence
from shared.follow_ups.cadences import (
    Application,
    Reason,
    WrittenStep,
    objections,
    objections_to_imported,
)
from tests.support.board import SAM, tasks_on, three_due, to_do
from tests.support.people import applications
from tests.support.site import body


def june(day):
    return date(2026, 6, day)


def overtaken(*args):
    return next(objections(*args), [None])[0]


def overtaken_import(*args):
    return next(objections_to_imported(*args), [None])[0]


JOB = Application(SAM, "A", "Firm", "Chef", june(1))
CHECK_IN = WrittenStep(Cadence.APPLIED, june(1), 7)
THANKS, CHASER = (WrittenStep(Cadence.INTERVIEW, june(10), step) for step in (1, 5))


@pytest.mark.parametrize(
    ("step", "since", "reason"),
    [
        (CHECK_IN, {}, None),
        (CHECK_IN, {"replied": june(9)}, Reason.REPLY),
        (CHECK_IN, {"interviews": [june(20)]}, Reason.INTERVIEW),
        (CHECK_IN, {"status": Status.INTERVIEWING}, Reason.INTERVIEW),
        (CHECK_IN, {"status": Status.OFFER}, Reason.STATUS),
        (CHECK_IN, {"status": Status.MUTED}, Reason.MUTED),
        (CHECK_IN, {"muted": True}, Reason.MUTED),
        (CHECK_IN, {"applied": june(2)}, Reason.NEW_DATE),
        (THANKS, {"interviews": [june(5), june(10)], "replied": june(9)}, None),
        (THANKS, {"interviews": [june(10)], "replied": june(10)}, None),
        (CHASER, {"interviews": [june(10)], "replied": june(10)}, Reason.REPLY),
        (THANKS, {"interviews": [june(10)], "replied": june(11)}, Reason.REPLY),
        (CHASER, {"interviews": [june(10), june(20)]}, Reason.INTERVIEW),
        (THANKS, {"interviews": [june(10), june(20)]}, None),
        (THANKS, {}, Reason.NEW_DATE),
    ],
)
def test_what_overtakes_a_task(step, since, reason):
    assert overtaken(step, JOB._replace(**since), [step]) is reason


def test_only_a_later_step_from_the_same_date_overtakes():
    assert overtaken(CHECK_IN, JOB, [CHECK_IN._replace(step=14)]) is Reason.LATER_STEP
    assert not overtaken(CHECK_IN, JOB, [WrittenStep(Cadence.APPLIED, june(2), 14)])


def test_an_earlier_trackers_task_outlasts_a_reply_before_its_day():
    assert not overtaken_import(june(10), JOB._replace(replied=june(9), interviews=[june(12)]))
    assert not overtaken_import(june(10), JOB._replace(status=Status.SAVED))
    assert overtaken_import(june(10), JOB._replace(replied=june(10))) is Reason.REPLY
    assert overtaken_import(june(10), JOB._replace(status=Status.REJECTED)) is Reason.STATUS


@pytest.mark.parametrize("how", ["command", "sql"])
def test_a_moved_task_outlasts_its_step_and_is_in_the_digest_of_its_new_day(site, how):
    ids = three_due(site)
    if how == "command":
        site.run(f"task move {ids['A']} 2026-06-11")
    else:
        site.sql(f"UPDATE tasks SET due = '2026-06-11' WHERE id = {ids['A']}")
    site.load("applications", "id,applied,replied\nA,2026-06-09,\nB,2026-06-01,2026-06-09")
    for day, mails in (("06-10", 1), ("06-11", 2), ("06-12", 2)):
        tasks_on(site, day)
        assert site.recipients().count(SAM) == mails
    assert "Firm A" in body(site.mails()[-1]) and "Firm C" not in body(site.mails()[-1])
    assert to_do(site) == ["A,7", "C,7"]


@pytest.mark.parametrize(
    "news",
    [
        {"replied": "2026-06-09"},
        {"status": "rejected"},
        {"muted": True},
        {"interview": "2026-06-30"},
    ],
)
def test_what_happens_after_a_move_stops_the_mail_but_what_came_before_does_not(site, news):
    ids = three_due(site)
    site.run(f"task move {ids['A']} 2026-06-11")
    for id_ in "AB":
        site.http("PATCH", f"/api/applications/{id_}", news)
    site.run(f"task move {ids['B']} 2026-06-12")
    for day, mails in (("06-11", 1), ("06-12", 2)):
        tasks_on(site, day)
        assert site.recipients().count(SAM) == mails
    assert to_do(site) == ["B,7", "C,7"] and "Firm A" not in body(site.mails()[-1])
    site.http("PATCH", "/api/applications/B", {"status": "withdrawn"})
    assert to_do(site) == ["C,7"]


def test_each_interview_has_its_thank_you_and_only_the_latest_is_chased(site):
    applications(site, "A")
    site.load("interviews", "application,date\nA,2026-06-10\nA,2026-06-17")
    for day, wanted in (
        ("06-11", ["1,2026-06-11"]),
        ("06-15", ["1,2026-06-11"]),
        ("06-18", ["1,2026-06-11", "1,2026-06-18"]),
        ("06-22", ["5,2026-06-22"]),
    ):
        tasks_on(site, day)
        assert to_do(site, "step due") == wanted
    assert site.recipients().count(SAM) == 3


def test_a_digest_that_waited_lists_only_what_is_still_to_do(site, inbox):
    site.at("2026-06-08T06:00Z")
    applications(site, "A", "B", "C")
    applications(site, "X", owner="other@example.com")
    site.become("staging", **inbox.settings)
    with pytest.MonkeyPatch.context() as patch:  # as if the run were killed before it sent
        patch.setattr("shared.mail.sender.drain", lambda *_: {})
        site.run("run follow-ups")
    for id_ in "AX":
        site.http("PATCH", f"/api/applications/{id_}", {"muted": True})
    site.load("applications", "id,contact\nB,Ana Ruiz")
    site.at("2026-06-08T06:05Z")
    site.run("run swipe-out")
    (mail,) = inbox.mails
    assert "Firm A" not in body(mail) and "Hello Ana Ruiz," in body(mail)
    assert "2 follow-ups" in mail["Subject"]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE applications SET contact = 'Ana Ruiz', company = 'Acme, Inc.'",
        "UPDATE applications SET owner_name = 'Ana Ruiz' WHERE id = 'C'",
        f"UPDATE owners SET name = 'Ana Ruiz' WHERE address = '{SAM}'",
    ],
)
def test_an_open_note_follows_its_details_and_one_that_was_sent_does_not(site, statement):
    ids = three_due(site)
    site.run(f"task done {ids['B']}")
    site.sql(statement)
    assert all("Ana Ruiz" in note for note in to_do(site, "note"))
    tasks_on(site, "06-09")
    stored = dict(site.sql("SELECT application, note FROM tasks"))
    assert "Ana Ruiz" in stored["A"] and "Ana Ruiz" not in stored["B"]
