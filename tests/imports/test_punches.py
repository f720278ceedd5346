import random

import pytest
import sqlalchemy as sa

from shared.db import tables
from tests.support.people import office
from tests.support.site import instant


def log(*lines):
    """A ZKTeco log from lines like `5 01 09:00 0`."""
    fields = (line.split() for line in lines)
    return "".join(
        f"{n:>9}\t2026-06-{d} {t}:00\t1\t{state}\t1\t0\r\n" for n, d, t, state in fields
    ).encode()


def stored(site):
    return [row[:4] for row in site.sql(tables.punches.select().order_by("time", "source"))]


def whose(site):
    return sorted(who for who, *_ in site.sql(tables.punches.select()))


def test_a_log_alone_gives_attendance(site):
    site.at("2026-06-03T12:00+08:00")
    content = log("5 02 08:00 0", "5 02 17:00 1", "7 03 08:00 255", "5 01 08:00 4", "5 01 12:30 5")
    site.load("punches", content, "--add-employees", "--timezone", "Asia/Manila")
    site.run("run gap-fill")
    assert site.export("attendance", "employee first_in worked_minutes") == [
        "5,2026-06-01T08:00:00+08:00,270",
        "5,2026-06-02T08:00:00+08:00,540",
        "5,,",
        "7,2026-06-03T08:00:00+08:00,",
    ]
    before = site.snapshot()
    site.load("punches", content, "--add-employees", "--timezone", "Asia/Manila")
    assert site.snapshot() | {"repeated_punches": []} == before


def test_an_older_log_moves_a_guessed_joining_date_but_not_a_stated_one(site):
    adding = "--add-employees", "--timezone", "UTC"
    site.load("punches", log("1 10 09:00 0", "2 10 09:00 0"), *adding)
    site.load("employees", "id,joined\n2,2026-06-05")
    assert "before an employee joined" in site.load(
        "punches", log("1 01 09:00 0", "2 01 09:00 0"), *adding
    )
    assert sorted(str(row[3]) for row in site.sql(tables.employees.select())) == [
        "2026-06-01",
        "2026-06-05",
    ]


NO_OUTS = log(*(f"5 0{day} {time} 0" for day in (1, 2, 3) for time in ("09:00", "17:00")))


def test_a_new_location_whose_log_has_no_outs_ignores_directions(site):
    site.at("2026-06-03T23:00Z")
    assert "ignores directions" in site.load(
        "punches", NO_OUTS, "--add-employees", "--timezone", "UTC"
    )
    site.run("run gap-fill")
    assert site.export("attendance", "worked_minutes") == ["480"] * 3


def test_a_trusting_location_gets_a_warning_with_the_cure(site):
    office(site, "5")
    assert "directions set to ignore" in site.call("import punches", site.file(NO_OUTS)).stderr


def test_good_lines_load_and_the_rest_are_listed_until_they_can_load_too(site):
    office(site, "5")
    garbage = b'\xff\xfe"\x00 junk\r\n        5\t2000-01-01 00:00:09\t1\t0\t1\t0\r\n'
    path = site.file(log("5 01 09:00 0") + garbage + log("6 01 09:00 0", "5 01 18:00 1"), "log.dat")
    result = site.call("import punches", path)
    assert result.exit_code == 3
    assert [line.split(", ")[1][:6] for line in result.stderr.splitlines()] == [
        "line 2",
        "line 3",
        "line 4",
    ]
    assert whose(site) == ["5", "5"]
    office(site, "6")
    site.call("import punches", path)
    assert whose(site) == ["5", "5", "6"]


def test_a_badge_is_read_by_its_location_and_its_date(site):
    office(site)
    site.load("locations", "name,timezone\nDubai,Asia/Dubai")
    site.load(
        "employees",
        """
        id,name,location,joined,left,badge
        old,A,Dubai,2026-01-01,2026-06-09,5
        new,B,Dubai,2026-06-10,,5
        5,C,Kochi,2026-01-01,,
        6,D,Kochi,2026-01-01,,
        """,
    )
    content = log("5 09 09:00 0", "5 10 09:00 0", "6 10 09:00 0")
    assert (
        "nobody's badge" in site.call("import punches --location Dubai", site.file(content)).stderr
    )
    site.load("employees", "id,badge,from\n6,77,2026-01-01")
    assert "give --location" in site.call("import punches", site.file(log("77 10 09:00 0"))).stderr
    assert sorted(row[:2] for row in site.sql(tables.punches.select())) == [
        ("new", instant("2026-06-10T09:00+04:00")),
        ("old", instant("2026-06-09T09:00+04:00")),
    ]
    for _ in range(2):
        site.load("punches", content, "--location", "Dubai", "--add-employees")
    assert whose(site) == ["Dubai-6", "new", "old"]


def test_an_id_that_lost_its_zeros_is_not_made_a_second_person(site):
    office(site, "007")
    result = site.call(
        "import punches --add-employees --location Kochi", site.file(log("7 01 09:00 0"))
    )
    assert result.exit_code == 3 and "'007'" in result.stderr


def test_a_row_number_is_not_taken_for_the_employee(site):
    office(site, "1", "2")
    content = "No,ID,Time\n1,2,2026-06-01 09:00"
    assert "--map employee=" in site.refusal("import punches", site.file(content))
    site.load("punches", content, "--map", "employee=ID")
    assert whose(site) == ["2"]


def test_a_known_punch_is_updated_and_an_absent_column_keeps_its_value(site):
    office(site, "a")
    site.load("punches", "employee,time,direction\na,2026-06-01 09:00,out")
    assert "1 changed" in site.load("punches", "employee,time,direction\na,2026-06-01 09:00,in")
    assert "1 unchanged" in site.load("punches", "employee,time\na,2026-06-01 09:00")
    assert stored(site)[0][2:] == ("in", "badge")
    site.run("undo last")
    assert stored(site)[0][2:] == ("out", "badge")


def test_the_hour_that_happens_twice_is_told_by_the_order_of_lines(site):
    content = "employee,time,direction\na,2026-11-01 01:50,out\na,2026-11-01 01:10,in"
    site.load("punches", content, "--add-employees", "--timezone", "America/New_York")
    out, back = (at for _, at, *_ in site.sql(tables.punches.select().order_by("time")))
    assert back - out == 20 * 60


def test_logs_that_overlap_across_the_clock_change_add_no_punch_twice(site):
    lines = "a,2026-11-01 01:50\na,2026-11-01 01:10\na,2026-11-03 09:00\n"
    options = "--add-employees", "--timezone", "America/New_York"
    assert "3 added" in site.load("punches", f"employee,time\n{lines}{lines}", *options)


@pytest.mark.parametrize(("ids", "status"), [("a", 200), ("az", 207), ("z", 400), ("", 200)])
def test_a_web_app_can_tell_whether_its_swipes_were_stored(site, ids, status):
    office(site, "a")
    swipes = [{"employee": who, "time": "2026-06-01T09:00Z"} for who in ids]
    answer = site.http("POST", "/api/imports/punches", swipes)
    assert (answer.status_code, answer.json["rejected"]) == (status, ids.count("z"))


@pytest.fixture
def tiny_batches(monkeypatch):
    monkeypatch.setattr("shared.db.packed_punches.BATCH", 2)
    monkeypatch.setattr("shared.db.packed_punches.LARGE", 2)
    monkeypatch.setattr("shared.db.packed_punches.MANY", 2)


def indexes(site):
    return site.write(lambda db: sorted(i["name"] for i in sa.inspect(db).get_indexes("punches")))


@pytest.mark.usefixtures("tiny_batches")
def test_a_log_of_many_batches_loads_as_one_batch_would(site):
    before = indexes(site)
    lines = "1 09 09:00 0", "2 09 09:00 0", "3 09 09:00 0", "1 02 09:00 0", "1 09 09:00 1"
    shown = site.load("punches", log(*lines), "--add-employees", "--timezone", "UTC")
    assert (
        "4 added, 0 changed" in shown
        and "later one stands" in shown
        and "Added 3 employees" in shown
    )
    joined = sorted((row[0], row[3].day) for row in site.sql(tables.employees.select()))
    assert joined == [("1", 2), ("2", 9), ("3", 9)]
    assert indexes(site) == before != []


@pytest.mark.usefixtures("tiny_batches")
@pytest.mark.parametrize("options", [(), ("--dry-run",)])
def test_a_long_log_heals_and_leaves_plain_sql_watched_and_checked(site, options):
    site.at("2026-12-01T12:00Z")
    office(site, "a")
    site.run("run gap-fill")
    days = [f"a,2026-{month}-01 {hour}:00" for month in ("06", "09") for hour in ("09", "18")]
    site.load("punches", "\n".join(["employee,time", *days]), *options)
    for hour in ("03", "12"):
        site.sql(f"INSERT INTO punches (employee, time) VALUES ('a', '2026-11-02 {hour}:30:00')")
    for time, way in (("2026-11-03", "up"), ("0001-11-03", "in")):
        with pytest.raises(sa.exc.DBAPIError):
            site.sql(
                "INSERT INTO punches (employee, time, direction) "
                f"VALUES ('a', '{time} 09:00:00', '{way}')"
            )
    site.run("run gap-fill")
    present = [day[:10] for day in site.export("attendance", "date status") if "present" in day]
    assert present == ["2026-06-01", "2026-09-01"] * (not options) + ["2026-11-02"]


@pytest.mark.parametrize("batch", [1, 7, 1000])
def test_however_lines_are_batched_the_last_for_each_key_stands(site, monkeypatch, batch):
    monkeypatch.setattr("shared.db.packed_punches.BATCH", batch)
    pick = random.Random(batch).choice
    times = [f"2026-06-0{day}T{hour}:00" for day in "123" for hour in ("09", "18")]
    lines = [
        (pick(["a", " a", "b", "c", "d"]), pick(times), pick(["in", "out", ""]), pick(["wfh", ""]))
        for _ in range(60)
    ]
    content = "\n".join(map(",".join, [("employee", "time", "direction", "source"), *lines]))
    shown = site.load("punches", content, "--add-employees", "--timezone", "UTC")
    expected = {
        (who.strip(), instant(f"{time}Z"), "remote" if source else "badge"): way or None
        for who, time, way, source in lines
    }
    assert {(who, at, source): way for who, at, way, source in stored(site)} == expected
    assert f"read 60 rows of punches: {len(expected)} added" in shown


@pytest.mark.parametrize("many", [1, 1000])
def test_a_log_that_overlaps_the_last_adds_and_changes_only_what_differs(site, monkeypatch, many):
    monkeypatch.setattr("shared.db.packed_punches.MANY", many)
    office(site, "a")
    header, day = "employee,time,direction,source", "a,2026-06-01 "
    site.load("punches", f"{header}\n{day}09:00,in,\n{day}13:00,,\n{day}18:00,in,")
    before = stored(site)
    later = f"{header}\n{day}09:00,in,\n{day}09:00,in,remote\n{day}13:00,,\n{day}18:00,out,"
    assert "1 added, 1 changed, 2 unchanged" in site.load("punches", later)
    assert "0 added, 0 changed" in site.load("punches", f"employee,time\n{day}18:00")
    site.run("undo last")
    assert stored(site) == before


@pytest.mark.usefixtures("tiny_batches")
def test_a_fault_late_in_a_long_log_leaves_the_database_as_it_was(site):
    office(site, "a")
    before = site.snapshot(), indexes(site)
    lines = "".join(f"a,2026-06-01 09:0{minute}\n" for minute in range(9))
    path = site.file(f'employee,time\n{lines}"a,2026-06-02 09:00\n{lines}')
    assert "a quote is opened" in site.refusal("import punches", path)
    assert (site.snapshot(), indexes(site)) == before
