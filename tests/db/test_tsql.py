"""The SQL that only SQL Server is sent. `conftest` checks all that the engines share."""

import pytest
import sqlalchemy as sa
from alembic.config import Config
from alembic.operations import Operations
from alembic.runtime.environment import EnvironmentContext
from alembic.script import ScriptDirectory

from shared.db import bulk, locks, schema, stamps, tables
from shared.db.migrations import online
from tests.support import tsql

needs_parser = pytest.mark.skipif(not tsql.PARSER, reason="Needs TEST_TSQL_PARSER.")
SCRIPTS = ScriptDirectory(str(schema.MIGRATIONS))
people = tables.employees


def sent(work):
    batches = []
    alembic = EnvironmentContext(Config(attributes={"now": 1_800_000_000}), SCRIPTS)
    with tsql.recorder(batches).connect() as db, alembic:
        alembic.configure(db)
        with Operations.context(alembic.get_context()), alembic.begin_transaction():
            work(db)
    return batches


def refused(batches):
    assert batches
    return [error for batch in batches for error in tsql.syntax_errors(batch)]


@needs_parser
def test_every_migration_parses():
    def migrate(db):
        for revision in reversed(list(SCRIPTS.walk_revisions())):
            revision.module.upgrade()

    assert not refused(sent(migrate))


@needs_parser
def test_online_changes_parse():
    def change(db):
        online.create_index("ix", "punches", ["time"], "source = 'remote'")
        online.add_check("ck", "punches", "time IS NOT NULL")

    assert not refused(sent(change))


@needs_parser
@pytest.mark.parametrize("table", tables.metadata.sorted_tables, ids=str)
@pytest.mark.parametrize("cell", [None, "a\\b"])
def test_bulk_writes_parse(table, cell):
    names = table.c.keys()
    rows = [(cell,) * len(names)]

    def write(db):
        bulk.insert(db, table, names, rows)
        bulk.insert_missing(db, table, names, rows)
        bulk.delete(db, table, rows)
        if len(names) > len(table.primary_key):
            bulk.update(db, table, names, rows)
            locks.hold(db, table, sa.true())

    assert not refused(sent(write))


@needs_parser
def test_reading_the_stamp_parses():
    def read(db):
        with pytest.raises(sa.exc.NoResultFound):
            stamps.read(db)

    assert not refused(sent(read))


@needs_parser
@pytest.mark.parametrize(
    "statement",
    [
        people.select().where(people.c.id.is_(True)),
        people.select().where(sa.tuple_(people.c.id, people.c.name).in_([("a", "b")])),
        sa.select(sa.exists(people.select())),
        sa.select(people.c.id == "a"),
    ],
)
def test_the_parser_refuses_what_other_engines_take(statement):
    assert "Incorrect syntax" in tsql.faults(statement)[0]


def test_a_lock_that_sql_server_would_ignore_is_found():
    assert "lock hint" in tsql.faults(people.select().with_for_update())[0]


def test_more_parameters_than_sql_server_takes_are_found():
    statement = people.select().where(people.c.id.in_([*map(str, range(2100))]))
    assert "too many" in tsql.faults(statement)[0]
