import random
import threading
from collections import Counter
from itertools import pairwise

import pytest
import sqlalchemy as sa

from shared.core.clock import iso
from shared.db import tables
from tests.support.people import TEN_HOURS_ON, applications, forgotten_timers, punch
from tests.support.site import instant


def states(site):
    return Counter(state for (state,) in site.sql(sa.select(tables.outbox.c.state)))


def later(site, minutes):
    site.at(iso(instant(site.now) + 60 * minutes))


def test_a_sender_killed_twenty_times_loses_nothing(site, inbox):
    everyone, chance = forgotten_timers(site, 120), random.Random(7)
    site.become("staging", **inbox.settings)
    for _ in range(20):
        fatal, delay = (
            len(inbox.envelopes) + chance.randint(1, 4),
            chance.choice([0, 0, 0.001, 0.004]),
        )
        process = site.fork("run swipe-out")

        def maybe_kill(process=process, fatal=fatal, delay=delay):
            if len(inbox.envelopes) == fatal and delay:
                threading.Timer(delay, process.kill).start()
            elif len(inbox.envelopes) >= fatal:  # Accepted, and the sender never hears so.
                process.kill()

        inbox.accepted = maybe_kill
        process.communicate(timeout=120)
        assert process.returncode != 0
        later(site, 5)
    inbox.accepted = lambda: None
    site.run("run swipe-out")
    assert sorted(set(inbox.recipients)) == everyone
    assert 120 < len(inbox.recipients) <= 120 + 20
    assert states(site) == {"sent": 120}


def test_four_senders_at_once_repeat_nothing(site, inbox):
    everyone = forgotten_timers(site, 150)
    site.become("staging", **inbox.settings)
    for process in [site.fork("run swipe-out") for _ in range(4)]:
        output, _ = process.communicate(timeout=300)
        assert process.returncode == 0, output
    assert sorted(inbox.recipients) == everyone


def test_a_passing_fault_backs_off_further_each_time(site, inbox):
    forgotten_timers(site, 1)
    site.become("staging", **inbox.settings)
    tries = []
    inbox.answer = lambda _: tries.append(site.now) or "451 Later"
    for _ in range(10):
        site.run("run swipe-out")
        later(site, 2)
    minutes = [(instant(each) - instant(TEN_HOURS_ON)) // 60 for each in tries]
    gaps = [b - a for a, b in pairwise(minutes)]
    assert 4 <= len(tries) <= 5 and gaps == sorted(gaps) and gaps[-1] >= 6
    assert site.incidents() == []


def test_a_rejected_mail_is_set_aside_and_blocks_nobody(site, inbox):
    everyone = forgotten_timers(site, 3)
    site.become("staging", **inbox.settings)
    inbox.answer = lambda envelope: "550 No such user" if b"p000@" in envelope.content else None
    site.run("run swipe-out")
    site.run("run swipe-out")
    assert sorted(inbox.recipients) == everyone[1:]
    assert [count for _, count in site.incidents()] == [1]
    assert "No such user" in site.run("outbox list --state set-aside")

    inbox.answer = lambda _: None
    assert "neither" in site.refusal("outbox retry 999999")
    assert site.http("POST", "/api/outbox/retry").json == {"retried": 1}
    site.run("run swipe-out")
    assert sorted(inbox.recipients) == everyone
    assert site.incidents() == []


def test_an_address_spoiled_by_plain_sql_is_an_incident_until_it_is_corrected_and_retried(site):
    forgotten_timers(site, 2)
    spoiled = tables.employees.update().values(email="x@example.com\nBcc: y@example.com")
    site.sql(spoiled.where(tables.employees.c.id == "p000"))
    site.run("run swipe-out")
    assert site.recipients() == ["p001@example.com"]
    assert states(site) == {"sent": 1, "set-aside": 1} and len(site.incidents()) == 1
    site.load("employees", "id,email\np000,new@example.com")
    site.run("outbox retry")
    for _ in range(2):
        site.run("run swipe-out")
    assert site.recipients() == ["new@example.com", "p001@example.com"]
    assert site.incidents() == []


def test_a_reminder_is_dropped_if_the_timer_stops_and_queued_again_if_it_resumes(site, inbox):
    forgotten_timers(site, 1)
    site.become("staging", **inbox.settings)
    inbox.answer = lambda _: "451 Later"
    site.run("run swipe-out")
    inbox.answer = lambda _: None
    punch(site, "p000", "01 19:06 out", source="remote")
    later(site, 5)
    site.run("run swipe-out")
    assert (inbox.mails, states(site)) == ([], {"dropped": 1})
    punch(site, "p000", "01 19:12 in", source="remote")
    later(site, 5)
    site.run("run swipe-out")
    assert (len(inbox.mails), states(site)) == (1, {"sent": 1})


def test_a_timer_that_stops_during_a_drain_gets_no_mail(site, inbox):
    forgotten_timers(site, 3)
    site.become("staging", **inbox.settings)
    out = {"time": instant("2026-06-01T19:04+05:30"), "direction": "out", "source": "remote"}

    def stop_the_last():
        if len(inbox.envelopes) == 1:
            last = sa.select(tables.outbox.c.about).order_by(tables.outbox.c.id.desc())
            site.sql(tables.punches.insert().values(employee=site.sql(last)[0][0], **out))

    inbox.accepted = stop_the_last
    site.run("run swipe-out")
    assert states(site) == {"sent": 2, "dropped": 1}


def test_the_five_minute_tick_sends_reminders_first_and_then_digests(site, inbox):
    forgotten_timers(site, 1)
    applications(site, "A", applied="2026-05-25")
    site.become("staging", **inbox.settings)
    inbox.answer = lambda _: "451 Later"
    site.run("run follow-ups")
    inbox.answer = lambda _: None
    later(site, 5)
    site.run("run swipe-out")
    assert inbox.recipients == ["p000@example.com", "sam@example.com"]


def test_a_drain_stops_at_its_deadline(site, inbox, monkeypatch):
    forgotten_timers(site, 5)
    site.become("staging", **inbox.settings)
    monkeypatch.setattr(
        "shared.core.clock.Clock.elapsed", property(lambda _: 100 * len(inbox.envelopes))
    )
    site.run("run swipe-out")
    assert states(site) == {"sent": 3, "queued": 2}


@pytest.mark.parametrize(("days", "bodies"), [(29, 1), (31, 0)])
def test_old_bodies_go_and_their_record_stays(site, days, bodies):
    forgotten_timers(site, 1)
    site.run("run swipe-out")
    later(site, days * 24 * 60)
    site.run("run gap-fill")
    assert len(site.sql(tables.bodies.select())) == bodies
    assert states(site) == {"sent": 1}
