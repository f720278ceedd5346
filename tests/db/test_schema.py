import re
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from datetime import date

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from shared.core.vocabulary import Job
from shared.db import schema, stamps, tables
from shared.db.locks import Lock
from tests.support import databases
from tests.support.people import applications, office, punch

on_postgresql = pytest.mark.skipif(databases.DIALECT != "postgresql", reason="Needs PostgreSQL.")
NOT_HERE = {"from_half": {"either"}, "to_half": {"either"}}
ONLINE = """
from shared.db.migrations import online
revision, down_revision = "{number:04}", "{previous:04}"
def upgrade():
    online.{call}
"""


@pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")
def test_the_migrations_build_the_tables_that_the_code_uses(site):
    databases.skip_on_babelfish("cannot reflect foreign keys")

    def differences(db):
        options = {"include_name": lambda name, kind, _: kind not in ("index", "unique_constraint")}
        return compare_metadata(MigrationContext.configure(db, opts=options), tables.metadata)

    assert site.write(differences) == []
    assert ScriptDirectory(str(schema.MIGRATIONS)).get_current_head() == stamps.SCHEMA_VERSION


@pytest.mark.skipif(databases.DIALECT == "mssql", reason="SQLAlchemy reads no CHECK from it.")
def test_the_database_allows_exactly_the_words_of_the_vocabulary(site):
    inspector, unchecked = sa.inspect(databases.engine_at(site.url)), set()
    for table in tables.metadata.tables.values():
        checks = {c["name"]: c["sqltext"] for c in inspector.get_check_constraints(table.name)}
        for column in (each for each in table.c if isinstance(each.type, sa.Enum)):
            assert max(map(len, column.type.enums)) <= column.type.length, column
            if check := checks.get(f"ck_{table.name}_{column.name}"):
                words = set(column.type.enums) - NOT_HERE.get(column.name, set())
                assert set(re.findall(r"'(.*?)'", check)) == words, column
            else:
                unchecked.add(table.name)
    assert unchecked == {"jobs", "closed_versions"}  # Only Daykeeper writes these.


def test_every_job_and_lock_has_its_row(site):
    assert {name for name, *_ in site.sql(tables.jobs.select())} == set(Job)
    assert {name for (name,) in site.sql(tables.locks.select())} == set(Lock)


def test_no_migration_imports_live_code():
    for path in schema.MIGRATIONS.rglob("*.py"):
        ours = re.findall(r"^\s*(?:from|import) (shared\S*)", path.read_text(), re.MULTILINE)
        assert all(n.startswith(("shared.db.migrations", "shared.core.errors")) for n in ours), path


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE attendance SET status = 'away'",
        "UPDATE attendance SET approval = 'maybe'",
        "UPDATE attendance SET worked_minutes = -1",
        "UPDATE attendance SET status = 'incomplete', worked_minutes = 5",
        "UPDATE punches SET direction = 'up'",
        "INSERT INTO punches (employee, time) VALUES ('a', 'noon')",
        "INSERT INTO punches (employee, time) VALUES ('nobody', '2026-06-01 09:00:00')",
        "UPDATE employees SET joined = '2026-02-30'",
        "UPDATE shifts SET start = 'nine'",
        "UPDATE decisions SET status = 'absent'",
        "DELETE FROM decisions",
        "UPDATE ledger SET step = 8",
        "DELETE FROM ledger",
        "INSERT INTO ledger SELECT * FROM ledger",
    ],
)
def test_the_database_itself_refuses(site, statement):
    site.at("2026-06-08T06:00Z")
    office(site, "a")
    punch(site, "a", "01 09:00")
    site.load("decisions", "employee,date,status,by\na,2026-06-02,present,hr")
    applications(site, "A")
    site.run("run gap-fill")
    site.run("run follow-ups")
    before = site.snapshot()
    with pytest.raises(sa.exc.DBAPIError):
        site.sql(statement)
    assert site.snapshot() == before


def test_deleting_an_application_by_plain_sql_takes_all_that_is_its(site):
    site.at("2026-06-08T06:00Z")
    applications(site, "A")
    site.load("interviews", "id,application,date\nI,A,2026-06-05")
    site.load("tasks", "application,title,due\nA,Ring,2026-06-20")
    site.run("run follow-ups")
    children = ("interviews", "tasks", "imported_tasks", "ledger")
    assert all(site.snapshot()[name] for name in children)
    if databases.SERVER:
        site.sql("DELETE FROM applications")
    else:  # A plain connection has foreign keys off.
        with closing(sqlite3.connect(sa.make_url(site.url).database)) as plain, plain:
            plain.execute("DELETE FROM applications")
    assert not any(site.snapshot()[name] for name in children)


@pytest.mark.skipif(databases.DIALECT != "mssql", reason="Only SQL Server ignores case.")
def test_another_systems_spelling_of_an_id_still_heals(site):
    site.at("2026-07-01T06:00Z")
    office(site, "a")
    site.run("run gap-fill")
    site.sql("UPDATE assignments SET location = 'KOCHI'")
    site.run("run gap-fill")
    site.sql("INSERT INTO punches (employee, time) VALUES ('A', '2026-06-01 04:00:00')")
    site.run("run gap-fill")
    assert site.export("attendance", "employee status")[0] == "a,incomplete"


def test_only_a_local_sqlite_database_makes_itself(blank_site):
    blank_site.set(DAYKEEPER_ENV="staging")
    assert "db upgrade" in blank_site.refusal("run gap-fill")
    assert "staging database" in blank_site.run("db upgrade")
    assert "written 0" in blank_site.run("run gap-fill")


@pytest.mark.parametrize("version", ["0001", "0002"])
def test_a_job_refuses_an_older_schema_and_the_upgrade_keeps_the_data(blank_site, version):
    site = blank_site
    site.at("2026-06-02T00:00Z")
    site.set(DAYKEEPER_ENV="staging")
    schema.upgrade(site.app.database, version)
    site.sql("INSERT INTO locations (name, timezone) VALUES ('Goa', 'UTC')")
    site.sql("INSERT INTO employees (id, name, joined) VALUES ('a', 'A', '2026-06-01')")
    site.sql("INSERT INTO assignments (employee, location) VALUES ('a', 'Goa')")
    site.sql("INSERT INTO punches (employee, time) VALUES ('a', '2026-06-01 09:00:00')")
    for key, at in (("old", "'2026-05-31 09:00:00'"), ("recent", "'2026-06-01 09:00:00'")):
        site.sql(
            "INSERT INTO outbox (mail_key, kind, recipient, about, state, about_time, queued_at, "
            f"due_at, expires_at, attempted_at) VALUES ('{key}', 'digest', 'a', 'a', 'sent'"
            f"{f', {at}' * 5})"
        )

    def contents():
        return {name: site.sql(f"SELECT * FROM {name}") for name in ("outbox", "punches")}

    before = contents()
    assert f"version {version}" in site.refusal("run gap-fill")
    site.run("db upgrade")
    old, recent = sorted(before["outbox"])
    after = contents()
    assert [row[: len(old) + 1] for row in sorted(after["outbox"])] == [(*old, 0), (*recent, 1)]
    assert [row[:4] for row in after["punches"]] == before["punches"]

    site.run("run gap-fill")
    site.sql("INSERT INTO punches (employee, time) VALUES ('a', '2026-06-01 17:00:00')")
    assert site.sql(tables.changes.select())


def test_code_runs_on_a_newer_schema_as_it_must_between_migrating_and_publishing(blank_site):
    blank_site.run("db upgrade")
    blank_site.sql("UPDATE alembic_version SET version_num = '0099'")
    assert "0099" in blank_site.run("db upgrade")
    assert "written 0" in blank_site.run("run gap-fill")


def later_migrations(site, *calls):
    scripts = shutil.copytree(schema.MIGRATIONS, site.folder / "migrations")
    for number, call in enumerate(calls, int(stamps.SCHEMA_VERSION) + 1):
        text = ONLINE.format(number=number, previous=number - 1, call=call)
        (scripts / "versions" / f"{number:04}_later.py").write_text(text)
    return lambda: schema.upgrade(site.app.database, scripts=scripts)


@on_postgresql
def test_a_writer_keeps_writing_while_a_migration_waits_its_turn(blank_site):
    """A plain CREATE INDEX would hold every insert until the slow transaction ends."""
    site = blank_site
    site.run("db upgrade")
    site.set(DAYKEEPER_MIGRATION_LOCK_SECONDS=1)
    later = later_migrations(site, "create_index('ix_later', 'holidays', ['name'])")
    migration = threading.Thread(target=later)
    waiting = (
        "SELECT 1 FROM pg_stat_activity "
        "WHERE wait_event_type = 'Lock' AND datname = current_database()"
    )
    with databases.engine_at(site.url).begin() as slow:
        slow.execute(tables.holidays.insert().values(date=date(2000, 1, 1), name="Slow"))
        migration.start()
        while migration.is_alive() and not site.sql(waiting):
            time.sleep(0.01)
        for day in range(1, 21):
            site.sql(tables.holidays.insert().values(date=date(2026, 1, day), name="Quick"))
        assert migration.is_alive()
    migration.join()
    assert site.app.database.stamp.version > stamps.SCHEMA_VERSION
    assert site.sql("SELECT count(*) FROM pg_index WHERE NOT indisvalid") == [(0,)]
