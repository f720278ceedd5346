import os
import time
from contextlib import contextmanager
from datetime import date
from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa

from shared.attendance.healing import backfill, chunk, planning
from shared.attendance.rules.rows import Row
from shared.core.spans import ALWAYS
from shared.core.vocabulary import Status
from shared.db import bulk, tables
from tests.support import databases
from tests.support.oracle import rebuilt, stored
from tests.support.people import company

needs_server = pytest.mark.skipif(not databases.SERVER, reason="SQLite has one writer at a time.")
needs_postgresql = pytest.mark.skipif(databases.DIALECT != "postgresql", reason="Needs PostgreSQL.")
ADDING_DAYS = ("INSERT INTO attendance ", "COPY attendance ")


@pytest.fixture(autouse=True)
def six_chunks(site):
    site.at("2026-06-10T12:00Z")
    site.set(DAYKEEPER_CHUNK_DAYS=1, DAYKEEPER_BACKFILL_CONCURRENCY=2)
    company(site, 6, 30)


def start(site, request=b""):
    answer = site.http("POST", "/api/backfills?code=key", request)
    assert answer.status_code == 202
    assert answer.headers["Location"] == answer.json["status_url"]
    assert "key" not in urlsplit(answer.json["status_url"]).query
    return lambda: site.http("GET", answer.json["status_url"]).json


def test_a_backfill_answers_at_once_and_keeps_few_chunks_on_the_queue(site):
    status = start(site)
    assert stored(site) == []
    assert status()["state"] == "running"
    while site.queue:
        assert len(site.queue) <= 2
        site.deliver(site.queue.pop())
    assert (status()["state"], status()["rows_written"]) == ("done", 180)
    assert stored(site) == rebuilt(site)


def test_a_backfill_keeps_to_its_range_and_its_people(site):
    start(site, {"from": "2026-06-01", "to": "2026-06-02", "employees": ["E002"]})
    site.drain_queue()
    assert [f"{who},{day}" for who, day, *_ in stored(site)] == [
        "E002,2026-06-01",
        "E002,2026-06-02",
    ]
    site.run("run gap-fill")
    assert stored(site) == rebuilt(site)


@pytest.mark.parametrize(
    ("request_", "field"),
    [
        ({"from": "2026-02-30"}, "from"),
        ({"to": 20260101}, "to"),
        ({"from": "2026-06-02", "to": "2026-06-01"}, "from"),
        ({"employees": ["E001", "nobody"]}, "employees"),
        ({"employees": []}, "employees"),
        ({"employee": "E001"}, "employee"),
        (b"[1", "body"),
    ],
)
def test_a_bad_request_names_its_field_and_starts_nothing(site, request_, field):
    answer = site.http("POST", "/api/backfills", request_)
    assert (answer.status_code, answer.json["field"]) == (400, field)
    assert site.queue == site.sql(tables.backfills.select()) == []


def test_an_empty_list_in_the_query_does_not_mean_everybody(site):
    assert site.http("POST", "/api/backfills?employees=").json["field"] == "employees"
    assert site.http("GET", "/api/exports/attendance?employee=").json["field"] == "employee"


def test_a_long_backfill_by_command_is_shared_among_processes(site, monkeypatch, statements):
    monkeypatch.setattr("shared.attendance.healing.backfill.WORTHWHILE_DAYS", 6)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    assert "wrote 180 rows" in site.run("backfill")
    assert not [sql for sql in statements if sql.startswith(ADDING_DAYS)]
    assert stored(site) == rebuilt(site)


PUNCH = "INSERT INTO punches (employee, time) VALUES ('E001', '2026-05-17 {}:00:07')"


@pytest.mark.parametrize("healed_before", [False, True])
@pytest.mark.parametrize("meanwhile", ["nothing", "a punch", "a punch, and a night"])
def test_working_ahead_loses_nothing_that_comes_before_the_write(
    site, statements, healed_before, meanwhile
):
    if healed_before:
        site.run("run gap-fill")
    site.sql(PUNCH.format("05"))
    app, healing = site.app, planning.Healing(rebuild=True)
    ids = [who for each in site.write(planning.plan, healing, None, app) for who in each]
    assert site.write(chunk.work_ahead, ids, healing, app) is None
    site.write(chunk.watch, ids, app)
    ahead = site.write(chunk.work_ahead, ids, healing, app)
    if "punch" in meanwhile:
        site.sql(PUNCH.format("13"))
    if "night" in meanwhile:
        site.run("run gap-fill")
    statements.clear()
    site.write(chunk.heal, ids, healing, app, ahead)
    assert any("FROM punches" in sql for sql in statements) == (meanwhile != "nothing")
    assert stored(site) == rebuilt(site)
    assert site.sql(tables.changes.select()) == []


def test_days_that_were_worked_ahead_and_never_written_heal_at_night(site):
    healing = planning.Healing(rebuild=True)
    for ids in site.write(planning.plan, healing, None, site.app):
        site.write(chunk.watch, ids, site.app)
        assert site.write(chunk.work_ahead, ids, healing, site.app)
    site.run("run gap-fill")
    assert stored(site) == rebuilt(site)


def test_a_chunk_delivered_twice_changes_nothing(site):
    status = start(site)
    while site.queue:
        message = site.queue.pop()
        site.deliver(message)
        site.deliver(message)
    assert status()["rows_written"] == 180
    assert stored(site) == rebuilt(site)


@pytest.mark.parametrize("fate", ["lost", "poisoned"])
def test_a_chunk_that_goes_astray_is_shown_and_picked_up_again(site, fate):
    status = start(site)
    astray = site.queue.pop()
    if fate == "poisoned":
        site.deliver(astray, "backfill_poison")
    site.drain_queue()
    site.tick("swipe_out")
    assert site.queue == []

    site.at("2026-06-10T12:40Z")
    assert (status()["state"], status()["chunks"][fate]) == ("stalled", 1)
    site.tick("swipe_out")
    assert len(site.incidents()) == 1
    site.drain_queue()
    assert status()["state"] == "done"
    assert site.incidents() == []
    assert stored(site) == rebuilt(site)


def test_a_night_with_too_much_work_goes_over_the_queue(site):
    site.set(DAYKEEPER_INLINE_CHUNKS=5)
    site.tick("gap_fill")
    assert site.queue and not stored(site)
    site.drain_queue()
    assert stored(site) == rebuilt(site)


def finish(*running):
    for process in running:
        output, _ = process.communicate(timeout=300)
        assert process.returncode == 0, output
    return output


def wait_for_rows(site, process):
    count = sa.select(sa.func.count()).select_from(tables.attendance)
    while site.sql(count) == [(0,)]:
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.005)


def test_a_killed_backfill_resumes(site):
    company(site, 40, 30)
    process = site.fork("backfill")
    wait_for_rows(site, process)
    process.kill()
    process.communicate()
    assert 0 < len(stored(site)) < 1200
    site.sql("UPDATE punches SET direction = NULL WHERE employee = 'E001'")
    assert "finished part is kept" in finish(site.fork("backfill"))
    assert stored(site) == rebuilt(site)


@contextmanager
def held_while_writing(site):
    """A long backfill, and the server's process in which it waits to add its rows."""
    site.set(DAYKEEPER_CHUNK_DAYS=backfill.WORTHWHILE_DAYS)
    waiting = "SELECT pid FROM pg_locks WHERE NOT granted AND relation = 'attendance'::regclass"
    waiting += " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    with databases.engine_at(site.url).begin() as db:
        db.exec_driver_sql("LOCK attendance IN SHARE MODE")
        process = site.spawn("backfill")
        while not (pid := db.exec_driver_sql(waiting).scalar()):
            assert process.poll() is None, process.stdout.read()
            time.sleep(0.02)
        yield process, pid


@needs_postgresql
def test_the_processes_of_a_killed_backfill_die_with_it(site):
    with held_while_writing(site) as (process, _):
        process.kill()
        process.communicate(timeout=60)  # It ends when the last of them has let go of the pipe.
    assert stored(site) == []
    finish(site.spawn("backfill"))
    assert stored(site) == rebuilt(site)


@needs_postgresql
def test_a_connection_lost_while_rows_are_sent_is_tried_again(site):
    with held_while_writing(site) as (process, pid):
        site.sql(f"SELECT pg_terminate_backend({pid})")
    assert "wrote 180 rows" in finish(process)
    assert stored(site) == rebuilt(site)


def test_days_added_in_bulk_are_still_watched_afterwards(site, monkeypatch):
    monkeypatch.setattr("shared.db.bulk._MANY_ROWS", 1)
    site.run("backfill")
    assert site.sql(tables.changes.select()) == []
    site.write(bulk.load, tables.attendance, [Row("E001", date(2026, 7, 1), Status.PRESENT)])
    site.run("run gap-fill")
    assert stored(site) == rebuilt(site)


@pytest.mark.parametrize(
    ("load", "when", "option"),
    [
        ("DELETE FROM punches", "06-10T12:05", ""),
        ("UPDATE punches SET source = 'remote'", "06-10T20:00", ""),
        ("UPDATE punches SET source = 'remote'", "06-10T12:05", "--afresh"),
    ],
)
def test_an_interrupted_backfill_hides_no_load_that_the_triggers_missed(site, load, when, option):
    site.sql("DELETE FROM punches WHERE source = 'remote'")
    interrupted = backfill.start(site.app, ALWAYS, None, resume=True)
    site.app.database.write(backfill.run_chunk, backfill.Chunk(interrupted.id, 0), site.app)
    site.sql(load)
    site.sql(tables.changes.delete())
    site.at(f"2026-{when}Z")
    site.run(f"backfill {option}")
    assert stored(site) == rebuilt(site)


def test_an_abandoned_backfill_is_forgotten(site):
    backfill.start(site.app, ALWAYS, None, resume=True)
    site.at("2026-07-20T12:00Z")
    site.run("run gap-fill")
    assert site.sql(tables.backfills.select()) == []


def test_backfills_beside_a_nightly_run(site):
    company(site, 30, 30)
    finish(*(site.fork(command) for command in ("backfill", "run gap-fill", "backfill")))
    assert stored(site) == rebuilt(site)


@needs_server
def test_a_punch_that_commits_after_a_later_one_is_not_missed(site):
    site.run("run gap-fill")
    insert = "INSERT INTO punches (employee, time) VALUES ('E001', '2026-05-{} 05:00:07')"
    with databases.engine_at(site.url).begin() as slow:
        slow.exec_driver_sql(insert.format(17))
        site.sql(insert.format(24))
        finish(site.fork("run gap-fill"))
    assert stored(site) != rebuilt(site)
    finish(site.fork("run gap-fill"))
    assert stored(site) == rebuilt(site)


@needs_server
def test_a_punch_committed_while_a_chunk_is_writing_waits_for_the_next_run(site):
    site.set(DAYKEEPER_CHUNK_DAYS=None)
    arrived = []

    def arrive(connection, cursor, sql, *_):
        if sql.startswith(ADDING_DAYS) and not arrived:
            arrived.append(site.file("employee,time\nE001,2026-05-17 10:00"))
            finish(site.fork(f"import punches '{arrived[0]}'"))

    sa.event.listen(sa.Engine, "before_cursor_execute", arrive)
    try:
        site.run("run gap-fill")
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", arrive)
    assert stored(site) != rebuilt(site)
    site.run("run gap-fill")
    assert stored(site) == rebuilt(site)


@pytest.mark.skipif("TEST_STORAGE" not in os.environ, reason="TEST_STORAGE names no Azurite.")
def test_chunks_travel_through_a_real_storage_queue(site):
    from azure.storage.queue import QueueClient, TextBase64DecodePolicy, TextBase64EncodePolicy

    queue = QueueClient.from_connection_string(
        os.environ["TEST_STORAGE"],
        f"backfill-{os.getpid()}",
        message_encode_policy=TextBase64EncodePolicy(),
        message_decode_policy=TextBase64DecodePolicy(),
    )
    queue.create_queue()
    status, carried = start(site), 0
    while True:
        while site.queue:
            queue.send_message(site.queue.pop())
        if (message := queue.receive_message()) is None:
            break
        site.deliver(message.content)
        queue.delete_message(message)
        carried += 1
    queue.delete_queue()
    assert (status()["state"], carried) == ("done", 6)
    assert stored(site) == rebuilt(site)
