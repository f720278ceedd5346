"""The real client, against a loopback server."""

from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from shared.db import tables
from tests.support.gmail import DROP
from tests.support.people import applications, forgotten_timers

outbox = tables.outbox.c


@pytest.fixture
def live(site, google):
    forgotten_timers(site, 2)
    site.become("production", **google.settings)
    return site


def recipients(google):
    return sorted(mail["To"].addresses[0].username for mail in google.mails)


def test_mail_goes_as_the_mailbox_and_gmails_id_is_kept(live, google):
    live.tick("swipe_out")
    assert google.mails[0]["From"] == "Daykeeper <hr@example.com>"
    assert sorted(live.sql(sa.select(outbox.transport_id))) == [("gmail-1",), ("gmail-2",)]


@pytest.mark.parametrize(
    ("fault", "sent_at_once", "incidents"),
    [
        ((429, "rateLimitExceeded"), 0, 0),
        ((403, "rateLimitExceeded"), 0, 0),
        ((403, "userRateLimitExceeded"), 0, 0),
        ((500, "backendError"), 1, 0),
        ((503, "backendError"), 1, 0),
        ((403, "dailyLimitExceeded"), 0, 1),
        ((403, "domainPolicy"), 0, 1),
        ((400, "failedPrecondition"), 0, 1),
    ],
)
def test_mail_outlives_a_fault(live, google, fault, sent_at_once, incidents):
    google.faults = [fault]
    live.tick("swipe_out")
    assert (len(google.mails), len(live.incidents())) == (sent_at_once, incidents)
    live.at("2026-06-01T19:10+05:30")
    live.tick("swipe_out")
    assert (recipients(google), live.incidents()) == (["p000", "p001"], [])


def test_a_bad_message_is_set_aside(live, google):
    google.faults = [(400, "invalidArgument")]
    live.tick("swipe_out")
    assert sorted(live.sql(sa.select(outbox.state))) == [("sent",), ("set-aside",)]


def test_a_lost_reply_is_not_repeated_behind_the_outboxs_back(live, google):
    google.faults = [None, DROP]
    live.tick("swipe_out")
    assert len(google.mails) == 2
    live.at("2026-06-01T19:10+05:30")
    live.tick("swipe_out")
    assert len(google.mails) == 3
    assert sorted(live.sql(sa.select(outbox.attempts))) == [(1,), (2,)]


def test_after_a_days_outage_what_applies_is_sent_and_the_rest_is_on_record(live, google, caplog):
    applications(live, "A", applied="2026-05-25")
    google.revoked = True
    for now in ("01T19:05", "01T23:00", "02T09:00", "02T19:00"):
        live.at(f"2026-06-{now}+05:30")
        live.tick("swipe_out")
        live.tick("follow_ups")
    ((summary, _),) = live.incidents()
    assert "invalid_grant" in summary and "PRIVATE KEY" not in summary + caplog.text
    assert "mail is stuck" in live.http("GET", "/api/health").json["problems"]

    swipe = {"employee": "p000", "time": "2026-06-02 19:30", "direction": "out", "source": "remote"}
    live.http("POST", "/api/imports/punches", [swipe])
    google.revoked = False
    live.at("2026-06-02T20:30+05:30")
    live.tick("swipe_out")
    assert recipients(google) == ["p001", "sam"]
    dropped = sa.select(outbox.about, outbox.reason).where(outbox.state == "dropped")
    assert live.sql(dropped) == [("p000", "It no longer applies.")]
    assert live.incidents() == []


def test_a_digest_that_waited_too_long_is_dropped(site, google):
    site.at("2026-06-08T06:00Z")
    applications(site, "A")
    site.become("production", **google.settings)
    google.revoked = True
    site.tick("follow_ups")
    google.revoked = False
    site.at("2026-06-10T06:01Z")
    site.tick("swipe_out")
    assert site.sql(sa.select(outbox.state, outbox.reason)) == [("dropped", "It expired unsent.")]


def test_the_minutes_quota_holds_across_runs(site, google):
    forgotten_timers(site, 5)
    site.become(
        "production", **google.settings, DAYKEEPER_GMAIL_PER_MINUTE=3, DAYKEEPER_DRAIN_SECONDS=20
    )
    sent = []
    for now in ("19:05:00", "19:05:20", "19:10:00"):
        site.at(f"2026-06-01T{now}+05:30")
        site.tick("swipe_out")
        sent.append(len(google.mails))
    assert sent == [3, 3, 5]


def test_digests_leave_reminders_a_share_of_the_day(site, google):
    forgotten_timers(site, 3)
    for number in range(8):
        applications(site, f"A{number}", owner=f"o{number}@example.com", applied="2026-05-25")
    site.become("production", **google.settings, DAYKEEPER_GMAIL_PER_DAY=8)
    site.tick("follow_ups")
    assert len(google.mails) == 6
    site.tick("swipe_out")
    assert [name[0] for name in recipients(google)] == [*"oooooopp"]


def test_all_mail_waits_for_the_time_that_gmail_names(live, google):
    later = datetime.now(UTC) + timedelta(hours=2)
    words = f"User-rate limit exceeded.  Retry after {later:%Y-%m-%dT%H:%M:%S}.196Z (Mail sending)"
    google.faults = [(429, "rateLimitExceeded", words)]
    sent = []
    for now in ("19:05", "19:10", "21:00", "21:10"):
        live.at(f"2026-06-01T{now}+05:30")
        live.tick("swipe_out")
        sent.append(len(google.mails))
    assert sent == [0, 0, 0, 2]


@pytest.mark.parametrize(
    ("fault", "accepted"), [(DROP, 4), ((429, "rateLimitExceeded"), 4), ((503, "backendError"), 3)]
)
def test_the_days_quota_counts_every_attempt_that_may_have_gone(site, google, fault, accepted):
    forgotten_timers(site, 6)
    site.become("production", **google.settings, DAYKEEPER_GMAIL_PER_DAY=4)
    google.faults = [fault]
    for now in ("19:05", "19:10"):
        site.at(f"2026-06-01T{now}+05:30")
        site.tick("swipe_out")
    assert len(google.mails) == accepted


@pytest.mark.parametrize(
    ("copies", "domain", "sent"), [(4, "example.com", 6), (9, "example.com", 3), (3, "x.in", 3)]
)
def test_a_long_cc_uses_up_the_days_recipients(site, google, copies, domain, sent):
    forgotten_timers(site, 8)
    site.run("template set reminder --cc", ",".join(f"c{n}@{domain}" for n in range(copies)))
    site.become("production", **google.settings, DAYKEEPER_GMAIL_PER_DAY=6)
    site.tick("swipe_out")
    assert len(google.mails) == sent


@pytest.mark.parametrize(
    "odd", [b"", b"<html>", b"{}", b"[]", b"null", b"\xff", b'{"id":"\\u0000"}']
)
def test_a_200_means_sent_whatever_its_body(live, google, odd):
    google.faults = [odd]
    for now in ("19:05", "19:10", "19:15"):
        live.at(f"2026-06-01T{now}+05:30")
        live.tick("swipe_out")
    assert recipients(google) == ["p000", "p001"]


@pytest.mark.parametrize("status", [400, 403, 429, 500])
@pytest.mark.parametrize("odd", [b"[]", b"\xff\0", b'{"error":7}', b'{"error":{"message":[1]}}'])
def test_an_odd_refusal_crashes_no_tick(live, google, status, odd):
    google.answers["/gmail"] = status, odd
    live.tick("swipe_out")
    assert ("sent",) not in live.sql(sa.select(outbox.state))


def test_mail_that_always_fails_starves_no_other_and_becomes_an_incident(site, google):
    forgotten_timers(site, 43)
    site.load_rows("employees", "id,name", [(f"p{n:03}", "Cursed") for n in range(40)])
    applications(site, "A", applied="2026-05-25")
    site.become("production", **google.settings)
    google.cursed = b"Cursed"
    site.tick("swipe_out")
    site.tick("follow_ups")
    assert (recipients(google), site.incidents()) == (["p040", "p041", "p042", "sam"], [])
    assert google.requests < 20  # Every failure counts against the quota.

    site.at("2026-06-01T19:30+05:30")
    site.tick("swipe_out")
    assert "Gmail answered 500" in site.incidents()[0][0]
    google.cursed = b""
    site.at("2026-06-01T19:40+05:30")
    site.tick("swipe_out")
    assert (len(google.mails), site.incidents()) == (44, [])


def test_our_own_quota_is_an_incident_until_the_mail_has_gone(live, google):
    live.set(DAYKEEPER_GMAIL_PER_DAY=1)
    live.tick("swipe_out")
    assert len(google.mails) == 1 and "DAYKEEPER_GMAIL_PER_DAY" in live.incidents()[0][0]
    live.at("2026-06-02T19:10+05:30")
    live.tick("swipe_out")
    assert (len(google.mails), live.incidents()) == (2, [])


def test_a_reminder_that_waited_is_not_sent_to_somebody_who_has_left(site, google):
    forgotten_timers(site, 2)
    site.become("production", **google.settings)
    google.revoked = True
    site.tick("swipe_out")
    site.load("employees", "id,left\np000,2026-06-01")
    google.revoked = False
    site.at("2026-06-02T08:00+05:30")
    site.tick("swipe_out")
    assert recipients(google) == ["p001"]
