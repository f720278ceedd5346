"""A laptop with production's database, and attendance settings of its own."""

import pytest

from shared.db import tables
from tests.support.gmail import IN_AZURE
from tests.support.oracle import rebuilt, stored

ON_A_LAPTOP = {"WEBSITE_POD_NAME": None}


@pytest.fixture
def live(site, june):
    site.become("production", **IN_AZURE)
    site.tick("gap_fill")
    return site


@pytest.mark.parametrize("command", ["run gap-fill", "backfill", "close 2026-06", "export summary"])
def test_other_settings_are_refused_by_name(live, command):
    before = live.snapshot()
    live.set(**ON_A_LAPTOP, DAYKEEPER_EPOCH="2026-07-01")
    assert "DAYKEEPER_EPOCH is 2026-07-01 here and 2019-01-01 there" in live.refusal(command)
    assert live.snapshot() == before


def test_nor_may_it_take_a_chunk_from_productions_queue(live):
    live.http("POST", "/api/backfills")
    live.set(**ON_A_LAPTOP, DAYKEEPER_EPOCH="2026-07-01")
    with pytest.raises(Exception, match="DAYKEEPER_EPOCH"):
        live.drain_queue()


def test_before_the_app_has_recorded_any_the_rows_say_which_made_them(live):
    live.sql(tables.healing_settings.delete())
    live.set(**ON_A_LAPTOP, DAYKEEPER_EPOCH="2026-07-01")
    assert "other settings" in live.refusal("backfill")
    live.set(DAYKEEPER_EPOCH="2019-01-01")
    assert "wrote 0 rows" in live.run("backfill")


def test_the_five_minute_tick_records_a_new_setting(live, google):
    live.set(**google.settings, DAYKEEPER_EPOCH="2026-07-01")
    live.tick("swipe_out")
    live.set(**ON_A_LAPTOP, DAYKEEPER_EPOCH="2019-01-01")
    assert "2026-07-01 there" in live.refusal("backfill")


def test_the_app_may_change_them_and_so_may_a_laptop_that_insists(live):
    live.set(DAYKEEPER_EPOCH="2026-07-01")
    live.tick("gap_fill")
    assert stored(live) == rebuilt(live)
    live.set(**ON_A_LAPTOP)
    live.run("backfill")
    live.set(DAYKEEPER_EPOCH="2026-08-01")
    live.run("backfill --my-settings")
    assert stored(live) == rebuilt(live)
