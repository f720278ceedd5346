"""Gmail with no key: Google's real client, against Azure's and Google's endpoints on loopback."""

import pytest

from tests.support import loopback
from tests.support.people import forgotten_timers


@pytest.fixture
def live(site, google, monkeypatch):
    loopback.keep_to_loopback(monkeypatch)
    forgotten_timers(site, 3)
    site.become("production", **google.keyless)
    return site


def test_mail_goes_with_one_token_for_the_run(live, google):
    live.tick("swipe_out")
    assert (len(google.mails), google.requests) == (3, 4 + 3)


@pytest.mark.parametrize("path", ["/identity", "/v1/token", "/v1/projects", "/token"])
@pytest.mark.parametrize(
    ("answer", "incidents"),
    [((403, b"{}"), 1), ((503, b"Busy"), 0), ((200, b"[]"), None), ((200, b"\xff"), None)],
)
def test_mail_outlives_a_fault_at_any_step(live, google, path, answer, incidents, monkeypatch):
    monkeypatch.setattr("google.auth._exponential_backoff.time.sleep", lambda _: None)
    google.answers[path] = answer
    live.tick("swipe_out")
    assert google.mails == [] and incidents in (None, len(live.incidents()))
    assert live.sql("SELECT SUM(quota_used) FROM outbox") == [(0,)]
    google.answers.clear()
    live.at("2026-06-01T19:10+05:30")
    live.tick("swipe_out")
    assert (len(google.mails), live.incidents()) == (3, [])


def test_with_no_identity_nobody_is_asked(live, google):
    live.set(IDENTITY_ENDPOINT=None)
    live.tick("swipe_out")
    assert google.requests == 0 and "no managed identity" in live.incidents()[0][0]


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"DAYKEEPER_GMAIL_KEY": "{}"}, "two ways"),
        ({"DAYKEEPER_GMAIL_SERVICE_ACCOUNT": None}, "DAYKEEPER_GMAIL_SERVICE_ACCOUNT"),
        ({"DAYKEEPER_GMAIL_IDENTITY_PROVIDER": "azure"}, "projects/NUMBER"),
    ],
)
def test_unclear_settings_are_refused(live, google, variables, words):
    live.set(**variables)
    assert words in live.refusal("run swipe-out") and google.requests == 0
