import os
from contextlib import nullcontext
from datetime import date
from pathlib import Path

import pymssql
import pytest
import sqlalchemy as sa
import stamina

from shared.db import bulk, faults, tables
from tests.support import databases

punches = tables.punches


def mssql_error(*arguments):
    return sa.exc.OperationalError("SELECT 1", {}, pymssql.OperationalError(*arguments))


@pytest.mark.parametrize(
    ("error", "passing"),
    [
        (mssql_error((40613, b"Database is not currently available")), True),
        (mssql_error(1205, b"Deadlock victim"), True),
        (mssql_error((18456, b"Login failed")), False),
        (mssql_error(2627, b"Duplicate key"), False),
    ],
)
def test_only_passing_faults_are_retried_and_each_try_is_rolled_back(site, error, passing):
    tries = []

    def work(db):
        db.execute(tables.locations.insert().values(name=str(len(tries)), timezone="UTC"))
        tries.append(1)
        if len(tries) < 4:
            raise error

    with (
        stamina.set_testing(True, attempts=10),
        nullcontext() if passing else pytest.raises(type(error)),
    ):
        site.app.database.write(work)
    assert [name for name, *_ in site.sql(tables.locations.select())] == (["3"] if passing else [])
    assert "SELECT" not in faults.describe(error)


def test_sql_server_is_reached_encrypted_verified_and_with_timeouts(monkeypatch):
    asked = {}

    def connect(**arguments):
        asked.update(arguments, configuration=Path(os.environ["FREETDSCONF"]).read_text())
        raise pymssql.OperationalError((18456, b"Login failed"))

    monkeypatch.setattr(pymssql, "connect", connect)
    monkeypatch.setenv("FREETDSCONF", "")
    with pytest.raises(sa.exc.OperationalError):
        databases.engine_at("mssql+pymssql://me:secret@127.0.0.1:1/defaults").connect()
    assert (asked["encryption"], asked["timeout"], asked["login_timeout"]) == ("require", 120, 30)
    assert "ca file = " in asked["configuration"] and "hostname = yes" in asked["configuration"]


@pytest.mark.skipif("TEST_DATABASE_CA_FILE" not in os.environ, reason="Needs a server with TLS.")
def test_a_server_with_an_unknown_certificate_is_refused(site):
    site.set(DAYKEEPER_DATABASE_CA_FILE=None)
    output, _ = site.spawn("status").communicate()
    assert "DAYKEEPER_DATABASE_CA_FILE" in output and "Healthy" not in output


def test_bulk_writes_carry_any_text_and_any_instant(site):
    texts = [
        'say "hi"',
        "a\\nb\\",
        "line\r\nbreak\t",
        "~0~1~",
        "%(x)s :y ?",
        "'; --",
        "मीरा 😀",
        "null",
        "12",
    ]
    rows = [(f"id {n}", text, date(2026, 1, 1)) for n, text in enumerate(texts)]
    site.write(bulk.insert, tables.employees, ["id", "name", "joined"], rows)
    assert sorted(site.sql(sa.select(*tables.employees.c["id", "name", "joined"]))) == rows
    swapped = [(id_, name.swapcase() + "x" * (name == name.swapcase())) for id_, name, _ in rows]
    assert site.write(bulk.update, tables.employees, ["id", "name"], swapped) == len(rows)
    assert site.write(bulk.update, tables.employees, ["id", "name"], swapped) == 0

    long_rows = [("key", "".join(texts) * 500)]
    site.write(bulk.insert, tables.bodies, tables.bodies.c.keys(), long_rows)
    assert site.sql(tables.bodies.select()) == long_rows

    instants = [("id 0", at) for at in (1, 1_780_000_059, 2**31 + 61, 4_200_000_001)]
    assert site.write(bulk.insert_missing, punches, ["employee", "time"], instants[:2]) == 2
    assert site.write(bulk.insert_missing, punches, ["employee", "time"], instants) == 2
    site.write(bulk.delete, punches, [(*instants[0], "badge")])
    assert sorted(row[:2] for row in site.sql(punches.select())) == instants[1:]


def test_columns_have_sql_servers_unicode_and_precise_types():
    dialect = sa.dialects.mssql.dialect()
    dialect.server_version_info = (16,)
    for table in tables.metadata.tables.values():
        assert not table.implicit_returning
        for column in table.c:
            kind = column.type.compile(dialect).partition("(")[0]
            assert kind not in ("DATETIME", "TEXT", "NTEXT"), column
            assert kind != "VARCHAR" or isinstance(column.type, sa.Enum), column
