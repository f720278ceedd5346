"""Every other command and route, on a small site and a large one."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.rig import Installation, installation, report, timed
from benchmarks.ticks import applications
from shared.app import App
from shared.clock import iso
from shared.follow_ups.owners import named

_COMMANDS = (
    "export attendance",
    "export attendance --from 2026-08-01 --to 2026-08-31",
    "export summary",
    "export tasks",
    "report 2026-08 --output r.html",
    "report 2026-08 --output r.xlsx",
    "report 2026-08 --output r.pdf",
    "backfill",
    "close 2026-08",
    "export adjustments",
    "reopen 2026-08",
    "import employees employees.csv",
    "import leaves leaves.csv",
    "import applications applications.csv",
    "task done 1",
    "outbox list",
    "template preview digest",
    "status",
)
_SWIPE = [{"employee": "E001", "time": "2026-09-16 13:31", "direction": "out", "source": "remote"}]
_ROUTES = (
    ("POST", "imports/punches", _SWIPE),
    ("GET", "exports/attendance?employee=E001", None),
    ("GET", "exports/tasks?owner=o1@example.com", None),
    ("GET", "reports/2026-08", None),
    ("GET", "board", None),
    ("PATCH", "tasks/1", {"state": "open"}),
    ("GET", "health", None),
    ("POST", "backfills", {}),
)


def commands() -> None:
    small, large = _costs(20, 60, 40, 2), _costs(1000, 730, 30_000, 100)
    for work in large:
        report(f"`{work}`", large[work], f"{small[work]} on the small site")


def _costs(people: int, days: int, jobs: int, owners: int) -> dict[str, object]:
    with installation() as site:
        site.load("punches", site.staff(people, days))
        site.load("applications", applications(jobs, owners))
        site.run("run gap-fill")
        site.run("run follow-ups")
        costs: dict[str, object] = {command: site.run(command) for command in _COMMANDS}
        app = App.start(site.env, site.now)
        token = app.database.read(named, "o1@example.com").board_link(app.links)
        opener = build_opener(ProxyHandler({}))
        with _served(site) as api:
            for method, path, body in _ROUTES:
                url = api + (token.rpartition("/")[2] if path == "board" else path)
                content = None if body is None else json.dumps(body).encode()
                request = Request(url, content, method=method)
                # The first call pays for imports. A second backfill would wait for the first.
                for _ in range(1 if path == "backfills" else 2):
                    seconds = timed(lambda request=request: opener.open(request).read())
                costs[f"{method} /api/{path}"] = f"{seconds * 1000:,.0f} ms"
        return costs


@contextmanager
def _served(site: Installation) -> Iterator[str]:
    command = [sys.executable, "-m", "shared.cli", "--now", iso(site.now), "serve", "--port", "0"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=site.env, text=True, **streams) as server:
        try:
            yield server.stdout.readline().split()[1]
        finally:
            server.kill()
