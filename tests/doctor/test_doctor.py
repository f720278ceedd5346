"""A production site whose every part is on loopback, with one part broken at a time."""

from contextlib import ExitStack
from unittest.mock import ANY

import pytest
import sqlalchemy as sa
import trustme
from google.auth import jwt

from shared import doctor
from tests.support import loopback
from tests.support.gmail import AUDIENCES, CLIENT_ID, ISSUER, PRINCIPAL
from tests.support.people import office

PARTS = ["settings", "database", "schema", "import", "queue", "mail", "base address", "sign-in"]


@pytest.fixture
def serve(tmp_path, monkeypatch):
    loopback.keep_to_loopback(monkeypatch)
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
    with ExitStack() as stack:
        yield lambda answer: stack.enter_context(loopback.serving(answer, authority))


@pytest.fixture
def live(site, google, serve):
    def itself(request):
        answer = site.http(
            request.command, request.path, request.body, headers=dict(request.headers)
        )
        return site.tamper(request, answer) or (
            answer.status_code,
            answer.get_body(),
            answer.headers,
        )

    def storage(request):
        token = request.headers["Authorization"].removeprefix("Bearer ")
        if jwt.decode(token, verify=False)["aud"] != "https://storage.azure.com/":
            return 401, b""
        return site.storage_answer

    site.at("2026-06-01T12:00Z")
    site.tamper = lambda request, answer: None
    site.storage_answer = 200, b"", {"x-ms-approximate-messages-count": "0"}
    site.become("production", **google.keyless)
    site.set(
        DAYKEEPER_BASE_URL=serve(itself),
        DAYKEEPER_HR_ADDRESSES="hr@example.com",
        AzureWebJobsStorage__queueServiceUri=f"{serve(storage)}/account",
        AzureWebJobsStorage__clientId=CLIENT_ID,
    )
    return site


def failures():
    return {c.part: f"{c.detail} {c.cure}" for c in doctor.examine().checks if not c.ok}


def test_a_sound_site_passes_and_nothing_is_sent_or_changed(live, google):
    office(live, "a")
    live.at("2026-07-01T12:00Z")
    live.run("close 2026-06")
    before = live.snapshot()
    answer = live.http("GET", "/api/doctor")
    assert (answer.status_code, answer.json["healthy"]) == (200, True), answer.text
    assert [(c["part"], c["cure"]) for c in answer.json["checks"]] == [(p, None) for p in PARTS]
    assert "not tried" not in answer.text
    assert (google.mails, live.snapshot()) == ([], before)


def test_a_new_laptop_passes(site, serve):
    assert site.run("doctor").count("ok ") == len(PARTS)


def test_a_test_mail_goes_only_when_it_is_asked_for(live, google):
    assert live.http("GET", "/api/doctor?send_to=me@example.com").status_code == 400
    assert live.http("POST", "/api/doctor", {"send_to": "me"}).json["field"] == "send_to"
    assert "gmail-1" in live.run("doctor --send-to me@example.com")
    assert [mail["To"] for mail in google.mails] == ["me@example.com"]


def test_a_laptop_with_productions_key_tries_it_and_may_not_send(live, google):
    live.set(**google.settings, DAYKEEPER_GMAIL_IDENTITY_PROVIDER=None)
    live.set(WEBSITE_POD_NAME=None)
    assert failures() == {}
    assert "outside Azure" in live.call("doctor --send-to me@example.com").stdout
    assert google.mails == []


@pytest.mark.parametrize(
    ("variables", "part", "words"),
    [
        ({"DAYKEEPER_BASE_URL": "http://127.0.0.1"}, "settings", "https://"),
        ({"DAYKEEPER_LINK_SECRET": "@Microsoft.KeyVault(x)"}, "settings", "read the secret"),
        ({"AzureWebJobsStorage__queueServiceUri": None}, "queue", "is not set"),
        ({"AzureWebJobsStorage__clientId": "another"}, "queue", "__clientId"),
        ({"AzureWebJobsStorage": "AccountKey=hunter2"}, "queue", "not a connection string"),
        ({"AZURE_CLIENT_ID": "another"}, "mail", "AZURE_CLIENT_ID"),
        ({"DAYKEEPER_GMAIL_TOKEN_AUDIENCE": "api://other"}, "mail", "aud api://other"),
        ({"DAYKEEPER_GMAIL_SERVICE_ACCOUNT": "other@example.com"}, "mail", "Token Creator"),
        ({"DAYKEEPER_GMAIL_SENDER": "other@example.com"}, "mail", "delegate"),
        ({"WEBSITE_SLOT_NAME": "canary"}, "mail", "main slot"),
        ({"DAYKEEPER_HR_ADDRESSES": "HR <hr@example.com>"}, "sign-in", "plain addresses"),
    ],
)
def test_each_fault_is_named_with_its_cure(live, variables, part, words):
    live.set(**variables)
    ((failed, text),) = failures().items()
    assert failed == part and words in text and "hunter2" not in text


def test_the_claims_that_google_must_trust_are_shown_as_they_came(live, google):
    claims = f"iss {ISSUER}, aud {AUDIENCES['api://AzureADTokenExchange']}, sub {PRINCIPAL}."
    assert claims in live.run("doctor")
    google.trusted = ["https://sts.windows.net/TENANT_ID/", "api://AzureADTokenExchange"]
    assert claims in failures()["mail"]


def test_a_statement_that_only_an_import_sends_is_tried(live):
    def refuse(connection, cursor, sql, *_):
        if sql.startswith("SELECT") and "past_employments" in sql:
            raise sa.exc.ProgrammingError(sql, None, Exception("Cannot perform an aggregate"))

    before = live.snapshot()
    sa.event.listen(live.app.database.engine, "before_cursor_execute", refuse)
    found = failures()
    sa.event.remove(live.app.database.engine, "before_cursor_execute", refuse)
    assert "Cannot perform an aggregate" in found["import"] and live.snapshot() == before


@pytest.mark.parametrize(("lost", "status"), [((500, b""), 500), ((303, b""), 303)])
def test_a_sign_in_whose_answer_or_cookie_is_lost_fails_and_leaves_nothing(live, lost, status):
    before = live.snapshot()
    live.tamper = lambda request, answer: request.command == "POST" and lost
    assert failures() == {"sign-in": ANY} and f"status {status}" in failures()["sign-in"]
    assert live.snapshot() == before


def test_a_site_whose_only_hr_has_left_fails(live):
    office(live, "hr")
    live.at("2026-06-09T12:00Z")
    live.load("employees", "id,left\nhr,2026-06-02")
    assert "none of HR" in failures()["sign-in"]
    live.set(DAYKEEPER_HR_ADDRESSES="hr@example.com, new@example.com")
    assert failures() == {}


def test_a_failure_is_exit_code_1_and_status_503(live):
    live.storage_answer = 403, b""
    result = live.call("doctor")
    assert result.exit_code == 1 and "Storage Queue Data Contributor" in result.stdout
    assert live.http("GET", "/api/doctor").status_code == 503


def test_a_queue_that_is_not_made_yet_is_no_fault(live):
    live.storage_answer = 404, b"", {"x-ms-error-code": "QueueNotFound"}
    assert failures() == {}


@pytest.mark.parametrize("url", ["postgresql://{}/x", "mssql+pymssql://{}/x?encryption=off"])
def test_a_database_that_is_down_is_not_waited_for_and_hides_no_other_part(live, url):
    with loopback.refusing_port() as port:
        live.set(DAYKEEPER_DATABASE_URL=url.format(f"me:hunter2@127.0.0.1:{port}"))
        found = failures()
    said = found.pop("database")
    assert "Check that the server is running" in said and "hunter2" not in said
    assert found == dict.fromkeys(
        ["schema", "import", "sign-in"], "It was not tried. Mend the database first."
    )


def test_an_old_schema_is_named(blank_site, serve):
    blank_site.set(DAYKEEPER_ENV="staging")
    assert "db upgrade" in failures()["schema"]


@pytest.mark.parametrize(
    ("status", "words"), [(200, "own address"), (404, "own address"), (403, "LINK_SECRET")]
)
def test_an_address_that_is_somebody_elses_is_found(live, serve, status, words):
    live.set(DAYKEEPER_BASE_URL=serve(lambda _: (status, b"")))
    assert words in failures()["base address"]


@pytest.mark.parametrize(
    ("tenant", "error", "words"),
    [("", "invalid_grant", ""), ("/{id}", "", "its issuer is"), ("", "invalid_client", "expired")],
)
def test_the_sign_in_provider_is_asked(live, serve, tenant, error, words):
    def provider(request):
        if request.path == "/.well-known/openid-configuration":
            return 200, {"issuer": issuer + tenant, "token_endpoint": f"{issuer}/token"}
        return 400, {"error": error}

    issuer = serve(provider)
    live.set(DAYKEEPER_OIDC_ISSUER=issuer, DAYKEEPER_OIDC_CLIENT_ID="daykeeper")
    assert "OIDC_CLIENT_SECRET" in failures()["sign-in"]
    live.set(DAYKEEPER_OIDC_CLIENT_SECRET="secret")
    found = failures().get("sign-in", "")
    assert words in found and bool(found) == bool(words)


def test_the_sandbox_is_greeted_and_sent_nothing(live, inbox):
    live.set(DAYKEEPER_ENV="staging", **inbox.settings)
    assert "stamped production" in failures()["schema"]
    assert "mail" not in failures() and inbox.envelopes == []
    with loopback.refusing_port() as port:
        live.set(DAYKEEPER_SMTP_URL=f"smtp://127.0.0.1:{port}")
        assert "SMTP server" in failures()["mail"]
