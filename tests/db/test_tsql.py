"""The SQL that only SQL Server is sent. `conftest` checks all that the engines share."""

import json

import pymssql
import pytest
import sqlalchemy as sa
from alembic.config import Config
from alembic.operations import Operations
from alembic.runtime.environment import EnvironmentContext
from alembic.script import ScriptDirectory

from shared.db import bulk, faults, locks, packed_punches, schema, stamps, tables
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


_latest = sa.select(sa.func.max(tables.punches.c.time)).scalar_subquery()
_count = sa.func.count()


@pytest.mark.parametrize(
    ("number", "statement"),
    [
        (130, sa.select(sa.func.min(sa.func.coalesce(_latest, people.c.joined)))),
        (130, sa.select(sa.func.sum(sa.case((sa.exists(people.select()), 1))))),
        (130, people.delete().where(people.c.id == sa.select(sa.func.max(_count)).label("a"))),
        (144, sa.select(_count).select_from(people).group_by(_latest)),
        (164, sa.select(_count).select_from(people).group_by(sa.null())),
        (169, people.select().order_by(people.c.id, people.c.name, people.c.id.desc())),
        (408, people.select().order_by(sa.literal("a"))),
        (8117, sa.select(sa.func.max(tables.templates.c.active))),
        (8120, sa.select(people.c.name, _count).group_by(people.c.id)),
    ],
)
def test_what_parses_and_does_not_compile_is_found(number, statement):
    assert f"error {number}," in tsql.faults(statement)[0]


def test_their_lawful_forms_pass():
    each = sa.select(_latest.label("time"), people.c.id, people.c.name).subquery()
    name = sa.func.lower(each.c.name).label("name")
    grouped = sa.select(name, sa.func.min(each.c.time), sa.func.sum(_count).over()).group_by(name)
    assert tsql.faults(grouped.order_by(name.desc(), _count)) == []


@pytest.mark.parametrize(("number", "is_retried"), [(1205, True), (245, False)])
def test_a_fault_that_ends_the_transaction_is_not_hidden_by_its_savepoint(number, is_retried):
    def answer(sql, *_):
        if sql.startswith(("INSERT", "ROLLBACK")):
            raise pymssql.OperationalError(3903 if sql.startswith("ROLLBACK") else number, b"No.")

    with pytest.raises(sa.exc.DBAPIError, match="3903") as raised, tsql.recorder([]).begin() as db:
        db.connection.cursor().execute.side_effect = answer
        packed_punches.insert_new(db, {"a": [8]}, entry=1)
    assert faults.is_passing(raised.value) is is_retried


@pytest.mark.parametrize("write", [bulk.insert, bulk.insert_missing, bulk.update, bulk.delete])
def test_no_statement_writes_enough_rows_to_lock_its_table(write):
    table, rows = tables.bodies, [(str(number), "") for number in range(9000)]
    with tsql.recorder([]).connect() as db:
        write(db, table, *[table.c.keys()] * (write is not bulk.delete), rows)
        calls = db.connection.cursor().execute.call_args_list
    assert [len(json.loads(call.args[1]["listed"])) for call in calls] == [4000, 4000, 1000]
