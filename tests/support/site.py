"""A Daykeeper installation, driven as its users drive it."""

import csv
import email
import email.policy
import html
import io
import json
import os
import re
import shlex
import subprocess
import sys
import textwrap
from datetime import datetime
from functools import cache
from inspect import signature
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import azure.functions as func
import sqlalchemy as sa
from click.testing import CliRunner
from werkzeug.routing import Map, Rule

import function_app
from shared.app import App
from shared.cli import daykeeper
from shared.db import stamps, tables
from tests.support import databases
from tests.support.forks import Fork
from tests.support.set_ups import remembered

ROOT = Path(__file__).parents[2]
_whole = cache(sa.select)


def instant(text):
    return int(datetime.fromisoformat(text).timestamp())


def parse_mail(content):
    return email.message_from_bytes(content, policy=email.policy.default)


def body(mail, kind="html"):
    return mail.get_body((kind,)).get_content()


def link(mail, purpose):
    return html.unescape(re.search(rf'href="([^"]*/api/{purpose}\?[^"]*)"', body(mail))[1])


@cache
def functions():
    """Cached, because `get_functions` raises on its second call."""
    return {each.get_function_name(): each for each in function_app.app.get_functions()}


class Output(func.Out):
    def __init__(self):
        self.messages = []

    def set(self, val):
        self.messages = val  # A second call replaces the first, as it does in Azure.

    def get(self):
        return self.messages


class Site:
    def __init__(self, folder, url, monkeypatch, scratch=None):
        self.folder, self.url, self._monkeypatch = folder, url, monkeypatch
        self.scratch = scratch  # With one, set-ups are remembered.
        self.home = folder / "home"
        self.now = None
        self.queue = []
        self.set(DAYKEEPER_HOME=self.home, **databases.settings_for(url))

    def set(self, **variables):
        for name, value in variables.items():
            if value is None:
                self._monkeypatch.delenv(name, raising=False)
            else:
                self._monkeypatch.setenv(name, str(value))

    def at(self, text):
        """Sets the real clock, so that it works in production too."""
        self.now = text
        self._monkeypatch.setattr(
            "shared.core.clock.Clock.read", classmethod(lambda c: c(instant(text)))
        )

    def become(self, environment, **variables):
        self.write(stamps.apply, environment, instant(self.now))
        self.set(
            DAYKEEPER_ENV=environment,
            DAYKEEPER_BASE_URL="https://daykeeper.example.com",
            DAYKEEPER_LINK_SECRET="a secret for the tests",
            DAYKEEPER_EPOCH="2019-01-01",
            **variables,
        )

    @property
    def app(self):
        return App.start()

    def call(self, *words):
        words = shlex.split(words[0]) + [str(word) for word in words[1:]]
        return CliRunner().invoke(daykeeper, words, catch_exceptions=False)

    def run(self, *words):
        in_fixture = os.environ["PYTEST_CURRENT_TEST"].endswith("(setup)")
        return self._run_remembered(*words) if in_fixture else self._run(*words)

    def _run(self, *words):
        result = self.call(*words)
        assert result.exit_code == 0, result.output
        return result.stdout

    _run_remembered = remembered(_run)

    def refusal(self, *words):
        result = self.call(*words)
        assert result.exit_code == 1, result.output
        return result.stderr

    def fork(self, command):
        return Fork(self._for_a_process(command))

    def _for_a_process(self, command):
        self.scratch = None  # Nothing may be put back under it.
        return [*(["--now", self.now] if self.now else []), *shlex.split(command)]

    def spawn(self, command, **options):
        """In a new interpreter, where `fork` will not do."""
        path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        return subprocess.Popen(
            [sys.executable, "-m", "shared.cli", *self._for_a_process(command)],
            env=os.environ | {"PYTHONPATH": path},
            text=True,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options,
        )

    def file(self, content, name="input.csv"):
        path = self.folder / name
        if isinstance(content, str):
            content = (textwrap.dedent(content).strip("\n") + "\n").encode()
        path.write_bytes(content)
        return path

    def load(self, kind, content, *options):
        return self.run(f"import {kind}", self.file(content), *options)

    def load_rows(self, kind, header, rows):
        text = io.StringIO()
        csv.writer(text).writerows([header.split(","), *rows])
        return self.load(kind, text.getvalue().encode())

    def export(self, what, columns=None):
        rows = list(csv.DictReader(io.StringIO(self.run(f"export {what}"))))
        return (
            [",".join(row[name] for name in columns.split()) for row in rows] if columns else rows
        )

    def write(self, work, *args):
        with databases.engine_at(self.url).begin() as db:
            return work(db, *args)

    def sql(self, statement):
        """As another system would."""
        statement = sa.text(statement) if isinstance(statement, str) else statement

        def execute(db):
            result = db.execute(statement)
            return [tuple(row) for row in result] if result.returns_rows else None

        return self.write(execute)

    def snapshot(self):
        """All that is stored, but for what forms were told, which nobody can read."""
        every = set(tables.metadata.sorted_tables) - {tables.form_answers}
        with databases.engine_at(self.url).connect() as db:
            used = databases.with_rows(db)
            return {
                table.name: sorted(map(tuple, db.execute(_whole(table))), key=repr)
                if table.name in used
                else []
                for table in every
            }

    def mails(self):
        paths = sorted(self.home.glob("mail/*.eml"), key=lambda path: path.stat().st_mtime_ns)
        return [parse_mail(path.read_bytes()) for path in paths]

    def recipients(self):
        return sorted(mail["To"].addresses[0].addr_spec for mail in self.mails())

    def heartbeats(self):
        return [
            json.loads(line) for line in (self.home / "telemetry.jsonl").read_text().splitlines()
        ]

    def incidents(self):
        log = tables.incidents.c
        return self.sql(sa.select(log.summary, log.occurrences).where(log.resolved_at.is_(None)))

    def invoke(self, name, trigger):
        """Call a function as the host would. Its output reaches the queue only if it succeeds."""
        handler, output = functions()[name].get_user_function(), Output()
        answer = handler(trigger, *([output] if "chunks" in signature(handler).parameters else []))
        self.queue += output.messages
        return answer

    def tick(self, name, past_due=False):
        return self.invoke(name, func.timer.TimerRequest(past_due=past_due))

    def deliver(self, message, function="backfill_chunk"):
        return self.invoke(function, func.QueueMessage(body=message.encode()))

    def drain_queue(self):
        while self.queue:
            self.deliver(self.queue.pop(0))

    def http(self, method, url, content=b"", *, form=None, headers=None):
        if isinstance(content, dict | list):
            content = json.dumps(content).encode()
        if form:
            headers = {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {})
        parts = urlsplit(url)
        function, values = host_routes().bind("localhost").match(parts.path, method)
        request = func.HttpRequest(
            method,
            url if parts.netloc else f"https://daykeeper.example.com{url}",
            headers=headers,
            params=dict(parse_qsl(parts.query)),  # The host leaves out empty values.
            route_params=values,
            body=urlencode(form).encode() if form else content,
        )
        answer = self.invoke(function.get_function_name(), request)
        answer.text = answer.get_body().decode(errors="replace")
        answer.json = json.loads(answer.text) if answer.mimetype == "application/json" else None
        return answer


@cache
def host_routes():
    """Each HTTP function under its route, as the Functions host would have it."""
    triggers = [(each, each.get_trigger()) for each in functions().values()]
    return Map(
        Rule(
            "/" + route.replace("{*", "<path:").replace("{", "<").replace("}", ">"),
            endpoint=function,
            methods=[method.value for method in trigger.methods],
            strict_slashes=False,
        )
        for function, trigger in triggers
        if trigger.type == "httpTrigger"
        for route in {trigger.route, trigger.route.partition("/{*")[0]}
    )
