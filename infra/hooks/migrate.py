"""Migrates the database before the code is published, since old code accepts a newer schema."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager

import cloud
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from shared.app import App
from shared.db import schema

_TURNED_AWAY = re.compile(r"Client with IP address \\?'([\d.]+)\\?' is not allowed")


def main() -> None:
    values = cloud.environment()
    url = _secret(values["AZURE_KEY_VAULT_ENDPOINT"], "database-url")
    app = App.start(json.loads(values["APP_SETTINGS"]) | {"DAYKEEPER_DATABASE_URL": url})
    with _let_in(app.database.engine, values):
        schema.upgrade(app.database)
        print(f"The database is at version {app.database.stamp.version}.")


def _secret(vault: str, name: str) -> str:
    for _ in cloud.tries("your role in the key vault"):
        answer = cloud.call("GET", f"{vault}secrets/{name}?api-version=7.4", cloud.VAULTS)
        if answer.status_code != 403:
            break
    answer.raise_for_status()
    return str(answer.json()["value"])


@contextmanager
def _let_in(engine: Engine, values: Mapping[str, str]) -> Iterator[None]:
    """Opens the firewall to this machine for a while. Its refusal tells us our own address."""
    rule = f"{values['DATABASE_SERVER_ID']}/firewallRules/daykeeper-migration"
    with ExitStack() as stack:
        if address := _refused_address(engine):
            span = {"properties": {"startIpAddress": address, "endIpAddress": address}}
            cloud.manage("PUT", rule, "2021-11-01", span).raise_for_status()
            stack.callback(lambda: cloud.manage("DELETE", rule, "2021-11-01").raise_for_status())
            for _ in cloud.tries("the database's firewall"):
                if not _refused_address(engine):
                    break
        yield


def _refused_address(engine: Engine) -> str | None:
    """Any other failure is left to the migration, which retries it or names it."""
    try:
        engine.connect().close()
    except DBAPIError as error:
        if found := _TURNED_AWAY.search(str(error.orig)):
            return found[1]
    return None


if __name__ == "__main__":
    cloud.run(main)
