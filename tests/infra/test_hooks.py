import io
import json
import re

import pytest
import sqlalchemy as sa
from google.auth import jwt

from infra import hooks
from shared.core.errors import Refusal
from shared.core.host import QUEUE
from shared.core.vocabulary import Job
from shared.db import stamps
from tests.support import databases, tsql
from tests.support.site import ROOT

STAGING = {
    "DAYKEEPER_ENV": "staging",
    "DAYKEEPER_EPOCH": "2027-01-01",
    "DAYKEEPER_HR_ADDRESSES": "hr@example.com",
    "ALERT_ADDRESS": "oncall@example.com",
    "DAYKEEPER_SMTP_URL": "smtps://user:secret@sandbox.example.com",
}
APP_URL = "mssql+pymssql://daykeeper_app:it%27s@server/daykeeper"
KEYS = (200, {"functionKeys": {"default": "k1"}})


configure, migrate, verify = (
    each.callback for each in (hooks.configure, hooks.migrate, hooks.verify)
)


def infra(name):
    return (ROOT / "infra" / name).read_text()


def test_a_first_run_asks_for_what_it_lacks_and_keeps_secrets_apart(azure, monkeypatch):
    monkeypatch.setenv("DAYKEEPER_HOME", "of another site")
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(["prod", *STAGING.values()])))
    configure()
    assert azure.values.items() >= STAGING.items()
    assert json.loads(azure.values["APP_SECRETS"]).keys() == {"DAYKEEPER_SMTP_URL"}
    assert json.loads(azure.values["APP_SETTINGS"]).keys() == {
        "ALERT_ADDRESS",
        "DAYKEEPER_ENV",
        "DAYKEEPER_EPOCH",
        "DAYKEEPER_HR_ADDRESSES",
    }
    assert azure.values["AZURE_KEY_VAULT_NAME"] == ""


def deploy(azure, **changes):
    azure.set(**changes)
    configure()
    azure.provision()
    return json.loads(azure.values["APP_SETTINGS"]) | json.loads(azure.values["APP_SECRETS"])


def test_a_second_checkout_keeps_the_sites_settings_and_secrets(azure):
    first = deploy(azure, **STAGING, DAYKEEPER_TIMEZONE="Asia/Kolkata", DATABASE_SIZE="S3")
    with azure.another_checkout():
        assert deploy(azure) == first
        assert azure.values["AZURE_KEY_VAULT_NAME"] == "daykeeper-abc"
        assert azure.values["DATABASE_SIZE"] == "S3"


def test_each_checkout_changes_only_what_was_changed_in_it(azure):
    deploy(azure, **STAGING, DAYKEEPER_TIMEZONE="Asia/Kolkata", DAYKEEPER_NUDGES="true")
    deploy(azure, DAYKEEPER_SESSION_DAYS="2")
    with azure.another_checkout():
        deploy(azure)
        deploy(azure, DAYKEEPER_TIMEZONE="Asia/Dubai", DAYKEEPER_NUDGES="")
    expected = STAGING | {"DAYKEEPER_TIMEZONE": "Asia/Dubai", "DAYKEEPER_SESSION_DAYS": "3"}
    assert deploy(azure, DAYKEEPER_SESSION_DAYS="3") == expected


@pytest.mark.parametrize(("answer", "day"), [("y", "2027-03-01"), ("n", "2027-01-01")])
def test_a_value_that_would_replace_one_never_seen_is_asked_about(azure, monkeypatch, answer, day):
    deploy(azure, **STAGING)
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    with azure.another_checkout():
        assert deploy(azure, DAYKEEPER_EPOCH="2027-03-01")["DAYKEEPER_EPOCH"] == day


def test_a_second_person_is_given_the_role_that_reads_the_vault(azure):
    deploy(azure, **STAGING)
    azure.answers["GET", "/secrets/link-secret"][:0] = [(403, {})] * 2
    azure.answers["PUT", "/vaults/daykeeper-abc/.*/roleAssignments/.*"] = [(201, {})]
    configure()
    [given] = (each.json["properties"] for each in azure.requests if each.method == "PUT")
    assert given["principalId"] == "me"
    assert given["roleDefinitionId"].rpartition("/")[2] in infra("vault.bicep")


def test_a_vault_that_cannot_be_looked_for_stops_the_deployment(azure):
    azure.set(**STAGING)
    azure.answers["GET", "/vaults"] = [(403, {})]
    with pytest.raises(OSError, match="403"):
        configure()
    assert "AZURE_KEY_VAULT_NAME" not in azure.values


@pytest.mark.parametrize(
    ("name", "value"),
    [("DAYKEEPER_EPOCH", "1/2/27"), ("DAYKEEPER_EPOC", "x"), ("DAYKEEPER_LINK_SECRET", "x" * 20)],
)
def test_a_bad_setting_is_named_before_anything_is_made(azure, name, value):
    azure.set(**STAGING | {name: value})
    with pytest.raises(Refusal, match=name):
        configure()
    assert "APP_SETTINGS" not in azure.values


def test_migrating_is_by_the_administrator_and_opens_the_firewall_for_a_while(
    azure, blank_site, monkeypatch
):
    azure.set(APP_SETTINGS=json.dumps({"DAYKEEPER_ENV": "staging"} | databases.settings_for("")))
    azure.has_site({}, {"database-admin-url": blank_site.url, "database-url": APP_URL})
    admitted = []
    monkeypatch.setattr(hooks, "admit_app", lambda db, url: admitted.append(url.username))
    for method in ("PUT", "DELETE"):
        azure.answers[method, "/servers/sql/firewallRules/daykeeper-migration"] = [(200, {})]
    engine = databases.engine_at(blank_site.url)

    def firewall(*_):
        if [each.method for each in azure.requests if "firewall" in each.path] != ["PUT"]:
            words = b"Client with IP address '203.0.113.7' is not allowed to access the server."
            raise engine.dialect.loaded_dbapi.OperationalError((40615, words))

    sa.event.listen(engine, "do_connect", firewall)
    migrate()
    sa.event.remove(engine, "do_connect", firewall)

    opened, closed = (each for each in azure.requests if "firewall" in each.path)
    assert set(opened.json["properties"].values()) == {"203.0.113.7"} and closed.method == "DELETE"
    token = azure.requests[1].headers["Authorization"].removeprefix("Bearer ")
    assert jwt.decode(token, verify=False)["aud"] == "https://vault.azure.net/.default"
    assert admitted == ["daykeeper_app"]
    stamp = blank_site.write(stamps.read)
    assert (stamp.environment, stamp.version) == ("staging", stamps.SCHEMA_VERSION)


def test_the_apps_login_may_write_rows_and_put_back_ids_and_no_more():
    batches = []
    with tsql.recorder(batches).connect() as db:
        hooks.admit_app(db, sa.make_url(APP_URL))
    assert not [error for batch in batches for error in tsql.syntax_errors(batch)]
    sql = " ".join(batches)
    assert re.findall(r"ALTER ROLE (\w+)", sql) == ["db_datareader", "db_datawriter"]
    granted = set(re.findall(r"GRANT ALTER ON .(\w+)", sql))
    assert "tasks" in granted and "punches" not in granted and "= 'it''s'" in sql
    assert "DAYKEEPER_DATABASE_URL: 'mssql+pymssql://daykeeper_app:" in infra("main.bicep")


def test_verifying_waits_for_the_app_and_shows_its_doctors_words(azure, site, capsys):
    report = json.loads(site.http("GET", "/api/doctor").text)
    azure.answers["POST", "/sites/app/host/default/listkeys"] = [(400, {}), KEYS]
    azure.answers["GET", "/api/doctor"] = [(503, "The host is starting."), (200, report)]
    verify()
    assert azure.requests[-1].headers["x-functions-key"] == "k1"
    assert re.search(r"ok +database: .*Sign in at", capsys.readouterr().out, re.DOTALL)


def test_a_part_that_fails_fails_the_deployment_with_its_cure(azure, blank_site):
    blank_site.set(DAYKEEPER_ENV="staging")
    report = json.loads(blank_site.http("GET", "/api/doctor").text)
    azure.answers |= {("POST", "/listkeys"): [KEYS], ("GET", "/api/doctor"): [(503, report)]}
    with pytest.raises(Refusal, match=r"FAILED schema: .*db upgrade"):
        verify()


def test_only_the_app_ships(tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/left-from-last-time.json").touch()
    hooks.lay_out(tmp_path / "app")
    shipped = {path.name for path in (tmp_path / "app").iterdir()}
    assert shipped == {"function_app.py", "host.json", "requirements.txt", "shared"}
    assert not list((tmp_path / "app").rglob("*.pyc"))


@pytest.mark.parametrize("path", ["local.settings.json", "shared-key.json", ".env", "tests/a.py"])
def test_core_tools_would_ship_no_stray_file(path):
    """It reads each line as a prefix, and lets any `!` line win."""
    lines = (ROOT / ".funcignore").read_text().splitlines()
    assert "/*" in lines
    assert not [line for line in lines if line[0] == "!" and path.startswith(line.lstrip("!/"))]


def test_each_hook_runs_on_the_apps_python_whatever_the_machine_has():
    runs = re.findall(r"uv run .*--python (\S+) .* (\w+)$", infra("../azure.yaml"), re.MULTILINE)
    assert runs == [(infra("python-version").strip(), name) for name in hooks.hooks.commands]


def test_no_name_has_a_word_for_which_azd_says_that_the_deployment_will_fail():
    bicep = "".join(path.read_text() for path in (ROOT / "infra").glob("*.bicep"))
    assert not re.findall(r"name: '(?:login|[^']*(?:windows|microsoft))", bicep, re.IGNORECASE)


def test_productions_database_is_locked_and_its_alerts_allow_for_the_first_day():
    assert "isLocked: stage == 'production'" in infra("main.bicep")
    assert re.search(r"scope: server::database\s+.*'CanNotDelete'", infra("database.bicep"))
    assert re.search(r"beats == 0 and ago\(.*CreationDate", infra("monitoring.bicep"))


def test_each_provisioning_changes_a_setting_so_that_the_app_fetches_its_secrets_again():
    assert re.search(r"settings: union\(.*: deployment\(\)\.name", infra("main.bicep"), re.DOTALL)


def test_the_bicep_knows_every_job_and_the_queue():
    assert set(re.findall(r"'([a-z-]+)': '\d+h'", infra("monitoring.bicep"))) == set(Job)
    assert f"name: '{QUEUE}'" in infra("storage.bicep")


def test_the_hooks_and_the_bicep_give_each_other_what_they_read():
    declared = set(re.findall(r"^param (\w+)", infra("main.bicep"), re.MULTILINE))
    assert json.loads(infra("main.parameters.json"))["parameters"].keys() == declared - {"padding"}
    outputs = set(re.findall(r"^output (\w+)", infra("main.bicep"), re.MULTILINE))
    read = set(re.findall(r"values\[.([A-Z_]+).\]", infra("hooks.py")))
    from_azd = {"AZURE_ENV_NAME", "AZURE_SUBSCRIPTION_ID"}
    assert read - outputs - from_azd == {"APP_SETTINGS", "DAYKEEPER_ENV"}
