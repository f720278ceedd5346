"""azd as a small program on PATH, and Azure as a server on loopback."""

import json
import os
import sys
import threading

import cloud
import pytest
from werkzeug import Request, Response
from werkzeug.serving import make_server

AZD = """
import json, pathlib, sys
file = pathlib.Path(__file__).with_name("values.json")
values = json.loads(file.read_text())
match sys.argv[1:]:
    case ["env", "get-values", "--output", "json"]:
        print(json.dumps(values))
    case ["env", "set", name, value]:
        file.write_text(json.dumps(values | {name: value}))
    case ["auth", "token", "--scope", scope, "--output", "json"]:
        print(json.dumps({"token": scope}))
    case _:
        sys.exit(2)
"""


class Azure:
    def __init__(self, file):
        self._file = file
        self.answers = {}  # by method and end of path: each is given once, and the last for ever
        self.requests = []

    @property
    def values(self):
        return json.loads(self._file.read_text())

    def set(self, **values):
        self._file.write_text(json.dumps(self.values | values))

    def answer(self, request):
        request.get_data()
        self.requests.append(request)
        for (method, ending), answers in self.answers.items():
            if request.method == method and request.path.endswith(ending):
                status, body = answers.pop(0) if len(answers) > 1 else answers[0]
                return Response(json.dumps(body), status)
        return Response(status=404)


@pytest.fixture
def azure(tmp_path, monkeypatch):
    (tmp_path / "azd").write_text(f"#!{sys.executable} -IS\n{AZD}")
    (tmp_path / "azd").chmod(0o755)
    (tmp_path / "values.json").write_text("{}")
    azure = Azure(tmp_path / "values.json")
    server = make_server("127.0.0.1", 0, Request.application(azure.answer))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    address = f"http://127.0.0.1:{server.port}"
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("AZURE_RESOURCE_MANAGER", address)
    monkeypatch.setattr(cloud.time, "sleep", lambda seconds: None)
    azure.set(
        AZURE_ENV_NAME="acme",
        AZURE_SUBSCRIPTION_ID="s1",
        AZURE_KEY_VAULT_ENDPOINT=f"{address}/",
        APP_URL=address,
        APP_ID="/sites/app",
        DATABASE_SERVER_ID="/servers/sql",
    )
    yield azure
    server.shutdown()
