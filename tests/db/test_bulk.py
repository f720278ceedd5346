from datetime import date, timedelta

import msgspec
import pytest
import sqlalchemy as sa

from shared.attendance.rules.rows import Row
from shared.core.vocabulary import Doubt, Status
from shared.db import bulk, tables
from shared.db.rows import together
from tests.support import databases
from tests.support.oracle import stored
from tests.support.people import company

punches, attendance = tables.punches, tables.attendance
JUNE = date(2026, 6, 1)
INSTANTS = (0, 946_684_799, 1_780_000_059, 2**31 + 61, 4_200_000_001)
TEXTS = [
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


def test_bulk_writes_carry_any_text_and_any_instant(site):
    rows = [(f"id {n}", text, date(2026, 1, 1)) for n, text in enumerate(TEXTS)]
    site.write(bulk.insert, tables.employees, ["id", "name", "joined"], rows)
    assert sorted(site.sql(sa.select(*tables.employees.c["id", "name", "joined"]))) == rows
    swapped = [(id_, name.swapcase() + "x" * (name == name.swapcase())) for id_, name, _ in rows]
    assert site.write(bulk.update, tables.employees, ["id", "name"], swapped) == len(rows)
    assert site.write(bulk.update, tables.employees, ["id", "name"], swapped) == 0

    long_rows = [("key", "".join(TEXTS) * 500)]
    site.write(bulk.insert, tables.bodies, tables.bodies.c.keys(), long_rows)
    assert site.sql(tables.bodies.select()) == long_rows

    key = ["employee", "time", "source"]
    instants = [("id 0", at, "badge") for at in (1, *INSTANTS[2:])]
    assert site.write(bulk.insert_missing, punches, key, instants[:2]) == 2
    assert site.write(bulk.insert_missing, punches, key, instants) == 2
    site.write(bulk.delete, punches, instants[:1])
    assert sorted(site.sql(sa.select(*punches.primary_key))) == instants[1:]


def test_a_load_carries_any_text_and_any_instant(site):
    worded = [Row(text, JUNE, Status.LEAVE, text, note=text, paid=0.5) for text in TEXTS]
    timed = [Row(f"at {at}", JUNE, Status.PRESENT, None, at, at + 1, None) for at in INSTANTS]
    rows = [*worded, *timed, Row("x", JUNE, Status.ABSENT, doubt=Doubt.SHORT, excused=True)]
    site.write(bulk.load, attendance, rows)
    assert stored(site) == sorted(map(msgspec.structs.astuple, rows))


def test_a_load_with_one_bad_row_is_a_database_error_and_stores_nothing(site):
    rows = [Row("a", JUNE + timedelta(n), Status.ABSENT) for n in range(850)]
    with pytest.raises(sa.exc.DBAPIError):
        site.write(bulk.load, attendance, [*rows, Row("b", JUNE, Status.OPEN, worked_minutes=5)])
    assert stored(site) == []


@pytest.mark.parametrize("count", [1, 399, 400, 401, 800, 857])
def test_generated_ids_follow_the_rows_however_many(site, count):
    rows = [(f"E{count - n}",) for n in range(count)]
    site.sql(tables.changes.delete())
    site.write(bulk.insert, tables.changes, ["employee"], rows)
    assert site.sql(sa.select(tables.changes.c.employee).order_by(tables.changes.c.id)) == rows


@pytest.mark.skipif(databases.DIALECT != "sqlite", reason="A server keeps its triggers.")
def test_a_trigger_that_was_set_aside_comes_back_whatever_happens(site):
    def load(db, *rows):
        with bulk.without_triggers(db, "attendance_after_insert"):
            bulk.load(db, attendance, rows)

    row = Row("unseen", JUNE, Status.ABSENT)
    site.write(load, row)
    with pytest.raises(sa.exc.IntegrityError):
        site.write(load, row)
    site.write(bulk.load, attendance, [Row("seen", JUNE, Status.ABSENT)])
    assert site.sql(sa.select(tables.changes.c.employee)) == [("seen",)]


def test_queries_asked_together_again_take_their_new_values(site):
    for one, other in ((1, "a"), (2, "b")):
        queries = sa.select(sa.literal(one)), sa.select(sa.literal(other))
        assert site.write(together, *queries) == [[(one,)], [(other,)]]


def test_queries_asked_together_give_what_they_give_apart(site, statements):
    site.at("2026-06-10T12:00Z")
    company(site, 6, 30)
    site.run("run gap-fill")
    whole = (tables.shifts, tables.attendance, tables.layouts, tables.leaves, tables.punches)
    latest = sa.select(tables.employees.c.id).order_by(tables.employees.c.id.desc()).limit(1)
    queries = [
        *(each.select() for each in whole),
        latest,
        sa.select(sa.func.count(tables.leaves.c.id)),
    ]
    apart = [sorted(site.sql(query), key=repr) for query in queries]
    statements.clear()
    found = site.write(together, *queries)
    assert len([sql for sql in statements if "SELECT" in sql]) == 1
    assert repr([sorted(each, key=repr) for each in found]) == repr(apart)
