import json
import shutil
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.support.people import company, forgotten_timers


def test_with_no_settings_mail_goes_to_files_in_a_database_that_makes_itself(site):
    site.set(DAYKEEPER_HOME=None, DAYKEEPER_DATABASE_URL=None)
    site.home = site.folder / ".daykeeper"
    (address,) = forgotten_timers(site, 1)
    site.run("run swipe-out")
    assert site.recipients() == [address]


def test_first_commands_that_start_together_share_one_new_database(site):
    site.set(DAYKEEPER_DATABASE_URL=None)
    for process in [site.spawn(f"run {job}") for job in ("gap-fill", "swipe-out", "follow-ups")]:
        output, _ = process.communicate(timeout=120)
        assert process.returncode == 0, output


def test_after_a_command_a_copy_of_the_database_file_is_a_whole_backup(site):
    site.set(DAYKEEPER_DATABASE_URL=None)
    log = site.file("employee,time\n7,2026-03-02 09:00\n")
    command = site.spawn(f"import punches {log} --add-employees --timezone UTC")
    assert "1 added" in command.communicate(timeout=120)[0]
    backup = shutil.copy(site.home / "daykeeper.db", site.folder / "backup.db")
    site.set(DAYKEEPER_DATABASE_URL=f"sqlite:///{backup}")
    site.at("2026-03-03T12:00Z")
    site.run("run gap-fill")
    assert site.export("attendance", "date status") == ["2026-03-02,incomplete", "2026-03-03,open"]


def test_the_demo_runs_twice_and_touches_nothing_of_the_users(site, google):
    forgotten_timers(site, 1)
    site.become("production", **google.settings)
    before = site.snapshot()
    for number, now in enumerate(("2026-06-01T19:05+05:30", "2027-01-03T03:00+05:30"), 1):
        site.at(now)
        shown = site.run("demo")
        for words in ("Attendance, ", "Your work timer is still running", "Banyan Labs"):
            assert words in shown
        assert shown.count('"outcome":"ok"') == 3
        assert "Muster roll" in (site.home / f"demo-{number}" / "report.html").read_text("utf-8")
    assert (site.snapshot(), google.requests) == (before, 0)


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("--now soon status", 2, "not an instant"),
        ("close 2026-13", 2, "not a month"),
        ("backfill --from 01/02/2026", 2, "not a date"),
        ("report 2026-01 --output x.docx", 2, ".xlsx"),
        ("backfill --from 2026-02-01 --to 2026-01-01", 1, "Swap"),
        ("backfill --employee nobody", 1, "no employee nobody"),
        ("import employees missing.csv", 1, "missing.csv: No such file"),
        ("export tasks --output no/such/folder.csv", 1, "folder.csv"),
        ("owner link nobody@example.com", 1, "no applications"),
    ],
)
def test_an_error_is_a_sentence_with_the_right_exit_code(site, command, code, cause):
    result = site.call(command)
    assert (result.exit_code, result.stdout) == (code, "")
    assert cause in result.stderr


def test_no_day_depends_on_the_machines_zone_or_locale(site):
    site.at("2026-06-10T12:00Z")
    company(site, 8, 20)
    site.run("run gap-fill")
    here = site.run("export attendance")
    site.set(TZ="America/St_Johns", LC_ALL="C", PYTHONUTF8=0)
    assert "wrote 0 rows" in site.spawn("backfill").communicate()[0]
    assert site.spawn("export attendance").communicate()[0] == here


def test_serve_runs_a_backfill_and_turns_web_pages_away_from_keyed_routes(site, serve_command):
    site.at("2026-06-10T12:00Z")
    site.set(DAYKEEPER_CHUNK_DAYS=1)
    company(site, 6, 10)
    api, opener = f"{serve_command().address}/api", build_opener(ProxyHandler({}))

    def fetch(url, content=None, **headers):
        with opener.open(Request(url, content, headers), timeout=60) as answer:
            return json.load(answer)

    for headers in ({"Origin": "https://example.com"}, {"Host": "example.com"}):
        with pytest.raises(HTTPError, match="403"):
            fetch(f"{api}/backfills", b"", **headers)
    url = fetch(f"{api}/backfills", b"")["status_url"]
    while (state := fetch(url)["state"]) == "running":
        time.sleep(0.05)
    assert (state, len(site.export("attendance"))) == ("done", 60)
