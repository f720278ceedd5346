"""Pages, answers, routes and a tick, in a warm process, with the statements that each runs."""

import os
import resource
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import Any, NamedTuple
from unittest.mock import patch

import lxml.html
import sqlalchemy as sa
from flask.testing import FlaskClient
from werkzeug.datastructures import MultiDict

from benchmarks.rig import HR, Installation, timed
from shared import jobs
from shared.app import App, pinned_now
from shared.core.clock import iso
from shared.core.vocabulary import Job
from shared.follow_ups.owners import named
from shared.people import sessions
from shared.relay.wire import Delivery, Push
from shared.terminals import relays
from shared.web import apps

# E002 manages the same twenty people at every size, and E005 is one of them.
_EMPLOYEE, _MANAGER = "e005@example.com", "e002@example.com"
_PAGES = {
    ("Employee", _EMPLOYEE): "me me/month me/requests me/time-away people/E005/days/2026-09-10",
    ("Manager", _MANAGER): "queue team team/months roster",
    ("HR", HR): "queue team team/months roster month-end people people?q=rao people/E005 "
    "terminals history settings/leaves settings/shifts downloads health",
}
_AUGUST = "from=2026-08-01&to=2026-08-31"
_ROUTES = (
    "explain/E005/2026-09-10",
    f"exports/payroll?employee=E005&{_AUGUST}",
    f"exports/payroll?{_AUGUST}",
    "reports/2026-08?manager=E002",
)
_DOWNLOADS = (
    *(f"exports/{name}?{_AUGUST}" for name in ("attendance", "pay", "punches", "leave_register")),
    *(f"exports/{name}" for name in ("balances", "summary", "employees", "leaves")),
    "exports/payroll?closing=last",
    *(f"reports/2026-08?format={each}" for each in ("html", "xlsx")),
)
_RUNS = 3


class Cost(NamedTuple):
    seconds: float
    statements: int

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.0f} ms ({self.statements})"


def once(work: Callable[[], object]) -> Cost:
    statements = []

    def note(*_: object) -> None:
        statements.append(1)

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    seconds = timed(work)
    sa.event.remove(sa.Engine, "before_cursor_execute", note)
    return Cost(seconds, len(statements))


def _usual(prepare: Callable[[], Callable[[], object]]) -> Cost:
    """Of the work that `prepare` gives. A median leaves out the first run, which compiles."""
    return statistics.median_low(once(prepare()) for _ in range(_RUNS))


@contextmanager
def serving(site: Installation) -> Iterator[None]:
    """This process is the site's."""
    pinned_now.set(site.now)
    with patch.dict(os.environ, site.env, clear=True):
        yield
        App.start().database.engine.dispose()
    pinned_now.set(None)


def _send(client: FlaskClient, method: str, path: str, **options: Any) -> bytes:
    answer = client.open(path, method=method, follow_redirects=method == "GET", **options)
    if answer.status_code >= 400:
        raise SystemExit(f"{path} answered {answer.status_code}: {answer.text[-2000:]}")
    return answer.data


class Visitor:
    def __init__(self, address: str) -> None:
        app, self._client = App.start(), apps.pages().test_client()
        link = app.database.write(sessions.new_link, app, address)
        self.button(link.partition("console/")[2], "Sign in")()

    def page(self, path: str) -> Callable[[], bytes]:
        return partial(_send, self._client, "GET", f"/console/{path}")

    def button(self, path: str, label: str, **typed: str) -> Callable[[], bytes]:
        """Loads the page. The result presses its first such button, and goes no further."""
        tree = lxml.html.fromstring(self.page(path)())
        button = tree.xpath("//button[starts-with(normalize-space(), $label)]", label=label)[0]
        form = next(button.iterancestors("form"))
        fields = [(name, typed.get(name, value)) for name, value in form.form_values()]
        fields.append((button.get("name", "button"), button.get("value", "")))
        action = button.get("formaction") or form.action or f"/console/{path}"
        return partial(_send, self._client, "POST", action, data=MultiDict(fields))


def reading() -> Iterator[tuple[str, Cost]]:
    for (role, address), pages in _PAGES.items():
        visitor = Visitor(address)
        for path in pages.split():
            yield f"{role}: `{path}`", _usual(partial(visitor.page, path))
    app, api = App.start(), apps.api().test_client()
    for path in _ROUTES:
        yield f"`GET {path}`", _usual(partial(partial, _send, api, "GET", f"/api/{path}"))
    link = app.database.read(named, "o1@example.com").board_link(app.links)
    board = partial(_send, apps.pages().test_client(), "GET", link[link.index("/api/") :])
    yield "The board", _usual(lambda: board)


def downloading() -> Iterator[tuple[str, object]]:
    """For everybody. One that is refused as too large has answered too."""
    api = apps.api().test_client()
    for path in _DOWNLOADS:
        start, status = time.perf_counter(), api.get(f"/api/{path}").status_code
        yield f"`GET {path}`", f"{time.perf_counter() - start:.1f} s, status {status}"


def peak_memory() -> str:
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB"


def writing() -> Iterator[tuple[str, Cost]]:
    app, api = App.start(), apps.api().test_client()
    employee, manager = Visitor(_EMPLOYEE), Visitor(_MANAGER)
    mondays, seconds = (f"2026-10-{day:02}" for day in count(5, 7)), count(app.now - 3600, 600)
    days = (f"2026-09-{day}" for day in count(21))

    def ask() -> Callable[[], bytes]:
        return employee.button(
            f"people/E005/time-away/new?type=Annual&date={next(mondays)}", "Send"
        )

    def post(kind: str, **row: str) -> Callable[[], bytes]:
        return partial(_send, api, "POST", f"/api/imports/{kind}", json={"employee": "E003", **row})

    def leave() -> Callable[[], bytes]:
        return post(
            "leaves", **dict.fromkeys(("from", "to"), next(days)), type="Sick", status="approved"
        )

    def push() -> Callable[[], object]:
        pushed = Delivery(app.now, [Push("G1", "10.0.0.7", app.now, [("1", next(seconds), None)])])
        return partial(app.database.write, relays.receive, "Pune", pushed, app.now)

    yield "A quiet tick", _usual(lambda: partial(jobs.run, Job.SWIPE_OUT, queue=lambda _: None))
    yield "A manager's answer", _usual(partial(manager.button, "queue", "Absent"))
    yield "A request for leave", _usual(ask)
    yield "Its approval", _usual(partial(manager.button, "queue", "Approve"))
    yield "One row of leave", _usual(leave)
    yield "One swipe", _usual(lambda: post("punches", time=iso(next(seconds))))
    yield "One punch from a relay", _usual(push)
