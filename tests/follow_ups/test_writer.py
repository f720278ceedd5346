import random
import time
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import sqlalchemy as sa
from cronsim import CronSim

from shared.core import cron
from shared.core.vocabulary import Job
from shared.db import tables
from shared.follow_ups.cadences import BUILT_IN
from tests.support.people import applications
from tests.support.site import body


def run_on(site, day, columns="application step due"):
    site.at(f"2026-{day}T06:00Z")
    site.run("run follow-ups")
    return sorted(site.export("tasks", columns))


@pytest.mark.parametrize(
    ("applied", "status", "replied", "interviews", "task"),
    [
        ("06-24", "applied", "", [], None),
        ("06-23", "applied", "", [], "applied,7,2026-06-30"),
        ("06-14", "applied", "", [], "applied,14,2026-06-28"),
        ("05-26", "applied", "", [], "applied,21,2026-06-16"),
        ("05-25", "applied", "", [], None),
        ("06-23", "applied", "06-25", [], None),
        *(("06-23", status, "", [], None) for status in ("saved", "interviewing", "muted")),
        *(("06-01", status, "", ["06-29"], None) for status in ("offer", "rejected", "withdrawn")),
        ("06-23", "applied", "", ["07-05"], None),
        ("06-01", "applied", "", ["06-30"], None),
        ("06-01", "applied", "06-29", ["06-10", "06-29"], "interview,1,2026-06-30"),
        ("06-01", "interviewing", "06-24", ["06-24"], None),
        ("06-01", "interviewing", "", ["06-24"], "interview,5,2026-06-29"),
        ("06-01", "interviewing", "06-25", ["06-24"], None),
        ("06-01", "interviewing", "", ["06-24", "07-01"], None),
    ],
)
def test_the_step_that_is_owed_on_30_june(site, applied, status, replied, interviews, task):
    row = (
        "A",
        "sam@example.com",
        "Firm",
        "Chef",
        f"2026-{applied}",
        status,
        replied and f"2026-{replied}",
    )
    site.load_rows("applications", "id,owner,company,role,applied,status,replied", [row])
    site.load_rows("interviews", "id,application,date", [(d, "A", f"2026-{d}") for d in interviews])
    assert run_on(site, "06-30", "cadence step due") == ([task] if task else [])


def test_a_task_comes_on_its_owners_day(site):
    applications(site, "east", "also-east", owner="east@example.com")
    applications(site, "west", owner="west@example.com")
    site.load("applications", "id,timezone\neast,Pacific/Auckland\nwest,America/Denver")
    site.at("2026-06-07T12:00Z")
    site.run("run follow-ups")
    assert sorted(site.export("tasks", "application")) == ["also-east", "east"]


def test_ticked_moved_and_deleted_tasks_stay_so(site):
    applications(site, "A", "B", "C")
    run_on(site, "06-08")
    ids = {row["application"]: row["id"] for row in site.export("tasks")}
    for command in ("done {A}", "move {B} 2026-07-01", "delete {C}"):
        site.run("task " + command.format(**ids))
    assert run_on(site, "06-09", "application due state") == [
        "A,2026-06-08,done",
        "B,2026-07-01,open",
    ]
    assert "no task" in site.refusal(f"task delete {ids['C']}")


def test_a_corrected_date_restarts_the_schedule_and_correcting_it_back_repeats_nothing(site):
    for applied in ("06-01", "06-02", "06-01"):
        applications(site, "A", applied=f"2026-{applied}")
        tasks = run_on(site, "06-10")
    assert tasks == ["A,7,2026-06-08", "A,7,2026-06-09"]


def test_an_earlier_trackers_task_counts_only_on_its_exact_date(site):
    applications(site, "exact", "moved", "deleted")
    earlier = "application,title,due\nexact,Chase,2026-06-08\nmoved,Chase,2026-06-12\n"
    site.load("tasks", earlier + "deleted,Chase,2026-06-08")
    site.sql("DELETE FROM tasks WHERE application = 'deleted'")
    assert "3 skipped" in site.load("tasks", earlier + "deleted,Chase,2026-06-08")
    assert run_on(site, "06-08") == [
        "exact,7,2026-06-08",
        "moved,,2026-06-12",
        "moved,7,2026-06-08",
    ]


def test_a_file_replaces_only_the_cadences_that_it_names(site):
    applications(site, "A", "B")
    site.load("interviews", "id,application,date\nI,B,2026-06-03")
    site.load("cadences", "cadence,step,title,note\napplied,3,Old,Old")
    site.load(
        "cadences", "cadence,step,title,note\napplied,2,Ring #{Model.Company},Hi #{Model.Role}"
    )
    assert run_on(site, "06-04", "step title") == [
        "1,Thank Firm B for the interview",
        "2,Ring Firm A",
    ]


def test_bad_data_by_plain_sql_costs_incidents_and_nobody_elses_tasks(site):
    applications(site, "A")
    applications(site, "B", owner="lost@example.com")
    site.sql("UPDATE applications SET timezone = 'Mars/Base' WHERE id = 'B'")
    site.sql(
        tables.cadences.insert().values(cadence="applied", step=6, title="#{Model.X}", note=".")
    )
    assert run_on(site, "06-08", "application title") == ["A,Check in with Firm A"]
    assert len(site.incidents()) == 2


def test_a_note_reads_naturally_whatever_is_missing(site):
    applications(site, "A")
    site.load("applications", 'id,company,contact\nA,"Acme, Inc.",TBD')
    (note,) = run_on(site, "06-08", "note")
    assert note.startswith("Hello,\n\n") and note.endswith("Thank you.")
    site.load("cadences", "cadence,step,title,note\napplied,9,T,I like #{Model.Company}. A lot...")
    assert "I like Acme, Inc. A lot..." in run_on(site, "06-10", "note")


@pytest.mark.parametrize(
    ("zone", "settings", "when"),
    [
        ("UTC", {}, "06:00"),
        ("America/Los_Angeles", {}, "06:00"),
        ("Asia/Kathmandu", {}, "06:45"),
        ("Pacific/Kiritimati", {}, "06:00"),
        ("Europe/London", {"DAYKEEPER_DIGESTS": "false"}, "00:00"),
        ("America/New_York", {"DAYKEEPER_FOLLOW_UPS_SCHEDULE": "0 0 6,18 * * *"}, "02:00"),
    ],
)
def test_the_timer_brings_a_task_by_its_owners_morning_and_wakes_nobody(site, zone, settings, when):
    applications(site, "A")
    site.load("applications", f"id,timezone\nA,{zone}")
    site.set(**settings)
    evening = datetime(2026, 6, 7, 22, tzinfo=ZoneInfo(zone)).astimezone(UTC)
    for tick in CronSim(cron.for_host(Job.FOLLOW_UPS), evening):
        site.at(tick.isoformat())
        site.tick("follow_ups")
        if site.export("tasks"):
            break
    assert f"{tick.astimezone(ZoneInfo(zone)):%d %H:%M}" == f"08 {when}"
    assert len(site.mails()) == ("DAYKEEPER_DIGESTS" not in settings)


def test_a_run_by_hand_does_not_wait_for_the_morning(site):
    applications(site, "A")
    site.at("2026-06-08T01:00Z")
    site.run("run follow-ups")
    applications(site, "B")
    site.at("2026-06-08T01:20Z")
    site.tick("follow_ups")  # from Azure's portal
    assert len(site.mails()) == 2


def test_only_applications_that_are_owed_a_step_are_read(site):
    applications(site, "lapsed", applied="2026-01-01")
    applications(site, "A", "answered")
    site.load("applications", "id,replied\nanswered,2026-06-02")
    for day in ("06-08", "06-09"):
        run_on(site, day)
    assert [beat["counts"]["applications"] for beat in site.heartbeats()] == [1, 0]


def test_the_six_built_in_notes_differ_and_name_the_job():
    texts = {step.note for steps in BUILT_IN.values() for step in steps}
    assert len(texts) == 6
    assert all("Model.Company" in text and "Model.Role" in text for text in texts)


def test_each_owner_gets_one_digest_unless_digests_are_off(site):
    applications(site, "A", "B")
    applications(site, "C", owner="Kim@Example.com")
    run_on(site, "06-08")
    run_on(site, "06-09")
    assert site.recipients() == ["kim@example.com", "sam@example.com"]
    assert sorted(body(mail).count("Firm") > 3 for mail in site.mails()) == [False, True]
    site.set(DAYKEEPER_DIGESTS="false")
    assert len(run_on(site, "06-15")) == 6
    assert len(site.mails()) == 2


@pytest.mark.parametrize("seed", range(6))
def test_every_step_owed_is_written_once_and_nothing_deleted_returns(site, seed):
    """A state machine, beside a model that restates the rules."""
    chance, today = random.Random(seed), date(2026, 6, 1)
    jobs = {id_: {"applied": today, "replied": None, "met": None} for id_ in "ABCD"}
    applications(site, *jobs)
    site.set(DAYKEEPER_DIGESTS="false")
    written, board = set(), {}
    for _ in range(70):
        id_, task = chance.choice("ABCD"), chance.choice([*board, None])
        job, recent = jobs[id_], today - timedelta(chance.randint(0, 9))
        match chance.choice(["run"] * 5 + ["tick", "move", "delete", "correct", "reply", "meet"]):
            case "tick" if task:
                site.run(f"task done {task}")
                board[task][2] = "done"
            case "move" if task:
                site.run(f"task move {task} {recent}")
                board[task][1] = str(recent)
            case "delete" if task:
                site.run(f"task delete {task}")
                del board[task]
            case "correct":
                job["applied"] = chance.choice([date(2026, 6, 1), recent])
                applications(site, id_, applied=job["applied"])
            case "reply":
                job["replied"] = chance.choice([None, recent])
                site.load_rows("applications", "id,replied", [(id_, job["replied"])])
            case "meet":
                job["met"] = recent + timedelta(4)
                site.load_rows("interviews", "id,application,date", [(id_, id_, job["met"])])
            case "run":
                today += timedelta(chance.choice([0, 1, 1, 2, 6]))
                run_on(site, f"{today:%m-%d}")
                owed = {key for name, each in jobs.items() for key in _owed(name, each, today)}
                shown = {
                    row["id"]: [row[c] for c in ("application", "due", "state")]
                    for row in site.export("tasks")
                }
                new = [
                    [name, str(day + timedelta(step)), "open"]
                    for name, _, day, step in owed - written
                ]
                assert {task: shown.get(task) for task in board} == board
                assert sorted(row for task, row in shown.items() if task not in board) == sorted(
                    new
                )
                board, written = shown, written | owed
    assert sorted(row[1:5] for row in site.sql(tables.ledger.select())) == sorted(written)
    assert written


def _owed(name, job, today):
    if job["met"]:
        cadence, anchor, steps = "interview", job["met"], [1, 5, 10]
        stopped = job["replied"] and job["replied"] > anchor
        stopped = stopped or (job["replied"] == anchor and (today - anchor).days >= 5)
    else:
        cadence, anchor, steps, stopped = "applied", job["applied"], [7, 14, 21], job["replied"]
    age = (today - anchor).days
    due = [step for step in steps if step <= age <= steps[-1] + 14]
    return [] if stopped else [(name, cadence, anchor, step) for step in due[-1:]]


@pytest.fixture
def crowd(site):
    rows = [(n, f"o{n % 30}@example.com", "Firm", "Chef", "2026-06-01") for n in range(4500)]
    site.load_rows("applications", "id,owner,company,role,applied", rows)
    site.at("2026-06-08T06:00Z")
    yield site
    assert sorted(site.export("tasks", "application")) == sorted(map(str, range(4500)))
    assert site.recipients() == sorted(f"o{n}@example.com" for n in range(30))


def test_two_writers_at_once_write_each_task_and_digest_once(crowd):
    for process in [crowd.fork("run follow-ups") for _ in range(2)]:
        output, _ = process.communicate(timeout=600)
        assert process.returncode == 0, output


def test_a_killed_writer_leaves_the_rest_to_the_next(crowd):
    count = sa.select(sa.func.count()).select_from(tables.tasks)
    process = crowd.fork("run follow-ups")
    while crowd.sql(count) == [(0,)]:
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.005)
    process.kill()
    process.communicate()
    assert crowd.sql(count)[0][0] < 4500
    crowd.run("run follow-ups")


def test_an_owners_own_days_move_only_their_steps(site):
    applications(site, "A", "met")
    applications(site, "X", owner="other@example.com")
    site.load("interviews", "application,date\nmet,2026-06-02")
    days = '{"applied-7": 3, "applied-14": null, "interview-1": 2}'
    site.sql(tables.owners.update().filter_by(address="sam@example.com").values(days=days))
    assert run_on(site, "06-04") == ["A,7,2026-06-04", "met,1,2026-06-04"]
    assert run_on(site, "06-15", "application step") == ["A,7", "X,14", "met,1", "met,10"]
