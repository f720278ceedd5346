"""Each guard stops the work before any mail leaves or any row changes."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from shared.core.errors import Misconfigured
from shared.db import tables
from tests.support import databases, loopback
from tests.support.people import applications, forgotten_timers

LAPTOP = {"WEBSITE_SITE_NAME": None, "WEBSITE_POD_NAME": None}
GUARDS = {
    "a laptop": (LAPTOP, "outside Azure"),
    "a laptop with the site's name": ({"WEBSITE_POD_NAME": None}, "outside Azure"),
    "func start": ({"FUNCTIONS_CORETOOLS_ENVIRONMENT": "true"}, "outside Azure"),
    "a slot": ({"WEBSITE_SLOT_NAME": "canary"}, "slot canary"),
    "another app": ({"WEBSITE_SITE_NAME": "daykeeper-test"}, "daykeeper-test"),
    "no named app": ({"DAYKEEPER_PRODUCTION_SITE": None}, "DAYKEEPER_PRODUCTION_SITE"),
    "local in Azure": ({"DAYKEEPER_ENV": None}, "silently"),
    "local on production's data": (LAPTOP | {"DAYKEEPER_ENV": "local"}, "stamped production"),
    "no epoch": ({"DAYKEEPER_EPOCH": None}, "DAYKEEPER_EPOCH"),
    "no link secret": ({"DAYKEEPER_LINK_SECRET": None}, "DAYKEEPER_LINK_SECRET"),
    "plain HTTP": ({"DAYKEEPER_BASE_URL": "http://daykeeper.example.com"}, "https://"),
    "no key": ({"DAYKEEPER_GMAIL_KEY": None}, "DAYKEEPER_GMAIL_KEY"),
    "a key that is not one": ({"DAYKEEPER_GMAIL_KEY": "key.json"}, "DAYKEEPER_GMAIL_KEY"),
    "an unresolved secret": ({"DAYKEEPER_LINK_SECRET": "@Microsoft.KeyVault(x)"}, "Key Vault"),
    "a misspelled environment": ({"DAYKEEPER_ENV": "prod"}, "DAYKEEPER_ENV"),
    "a word for a flag": ({"DAYKEEPER_NUDGES": "yes"}, "give true or false"),
    "a five-field schedule": ({"DAYKEEPER_GAP_FILL_SCHEDULE": "0 2 * * *"}, "six fields"),
    "a lease shorter than a send": ({"DAYKEEPER_LEASE_SECONDS": 20}, "LEASE_SECONDS"),
}


@pytest.fixture
def live(site, google):
    forgotten_timers(site, 1)
    applications(site, "A", applied="2026-05-25")
    site.become("production", **google.settings)
    return site


@pytest.mark.parametrize("guard", GUARDS)
def test_a_guard_lets_no_mail_out_and_changes_no_row(live, google, guard):
    variables, cause = GUARDS[guard]
    before = live.snapshot()
    live.set(**variables)
    for command in ("run swipe-out", "run follow-ups", "outbox retry"):
        assert cause in live.refusal(command)
    with pytest.raises(Misconfigured):
        live.tick("swipe_out")
    assert live.http("GET", "/api/health").status_code == 503
    assert (google.requests, live.mails()) == (0, [])
    assert live.snapshot() == before


@pytest.mark.parametrize("mark", ["WEBSITE_INSTANCE_ID", "WEBSITE_POD_NAME", "CONTAINER_NAME"])
def test_the_named_app_may_send_on_every_plan(live, google, mark):
    live.set(**{"WEBSITE_POD_NAME": None, mark: "1", "WEBSITE_SLOT_NAME": "Production"})
    live.tick("swipe_out")
    assert len(google.mails) == 1


def test_a_laptop_may_still_migrate_import_backfill_and_export(live):
    live.set(**LAPTOP, DAYKEEPER_GMAIL_KEY=None, DAYKEEPER_LINK_SECRET=None)
    live.run("db upgrade")
    live.load("holidays", "date,name\n2026-06-01,Fair")
    live.run("backfill")
    assert live.export("attendance", "status") == ["holiday"]


def test_production_keeps_real_time_and_does_not_serve(live):
    assert "--now" in live.refusal("--now 2026-01-01T00:00Z run gap-fill")
    assert "never runs in production" in live.refusal("serve")


def test_another_environment_may_read_but_not_write_migrate_or_adopt(live):
    live.set(**LAPTOP, DAYKEEPER_ENV="local")
    before = live.snapshot()
    for command in ("db upgrade", "backfill", "run gap-fill", "application delete A"):
        assert "stamped production" in live.refusal(command)
    assert "live production database" in live.refusal("db adopt")
    assert live.export("tasks") == []
    assert live.snapshot() == before


def test_an_adopted_copy_sends_none_of_the_originals_mail(live, google):
    google.revoked = True
    live.tick("follow_ups")
    if databases.SERVER:
        live.sql(tables.stamp.update().values(database_name="the original"))
    else:
        copy = live.folder / "copy.db"
        with closing(sqlite3.connect(sa.make_url(live.url).database)) as db:
            db.execute("VACUUM INTO ?", [str(copy)])
        live.url = f"sqlite:///{copy}"
    live.set(**LAPTOP, DAYKEEPER_ENV="local", DAYKEEPER_DATABASE_URL=live.url)
    assert "expired: 1" in live.run("db adopt")
    live.at("2026-06-01T22:00+05:30")
    live.run("run follow-ups")
    assert live.mails() == []


def test_no_password_is_ever_shown(site):
    with loopback.refusing_port() as port:
        for password in ("hunter@2", "hunter2"):
            url = f"postgresql://me:{password}@127.0.0.1:{port}/x"
            site.set(DAYKEEPER_DATABASE_URL=url, DAYKEEPER_DATABASE_RETRY_SECONDS=0)
            assert "hunter" not in site.refusal("status") + repr(site.app.settings)
