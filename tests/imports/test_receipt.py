"""What an import says."""

import pytest

from shared.core.errors import Problem
from shared.core.vocabulary import Via
from shared.db.names import StoredNames
from shared.history.entries import Actor
from shared.imports import importer
from shared.imports.kinds import Kind
from shared.imports.options import Options, Upload
from shared.imports.receipt import Receipt
from tests.support.people import office, punch

LEAVES = "employee,from,to,type,status\n"


def said(*causes):
    receipt = Receipt(file="f")
    for line, cause in enumerate(causes, 2):
        receipt.reject(line, "c", Problem(cause) if isinstance(cause, str) else cause.problem)
    return receipt.problem_lines()


@pytest.mark.parametrize("count", [400, 4000])
def test_one_cause_on_many_lines_is_one_message_with_a_count(count):
    (message,) = said(*["'x' is wrong"] * count)
    assert message.startswith(
        f"f, line 2, column c: 'x' is wrong. So it is on {count:,} lines: 2, 3"
    )


def test_many_unknown_names_are_one_message_and_other_causes_are_each_named():
    (message,) = said(*(StoredNames("employee", []).unknown(f"e{n}") for n in range(30)))
    assert "30 lines" in message and "'e29'" in message
    assert len(said("'x' is wrong", "'y' is wrong", "it is empty", "'x' is wrong")) == 3


def test_over_http_a_cause_is_one_problem_with_its_lines(site):
    office(site, "a")
    content = LEAVES + "a,2026-06-02,2026-06-02,Sick,Signed\n" * 400
    answer = site.http("POST", "/api/imports/leaves", content.encode()).json
    (problem,) = answer["problems"]
    assert (problem["rows"], problem["lines"][-1], answer["cures"]) == (400, 401, ["word"])


def test_a_preview_that_would_be_refused_still_says_what_was_made_out(site):
    office(site, "a")
    content = b"Emp Code,from,to,type,status,Boss\na,2026-06-02,2026-06-02,Sick,Signed,Esha"
    upload, hr = Upload.of_bytes("f.csv", content), Actor("hr", Via.PAGE)
    receipt = importer.preview(site.app, hr, Kind.LEAVES, upload, Options())
    assert receipt.is_refused and "approved" in receipt.unknown_words["Signed"]
    assert (receipt.columns["employee"], receipt.unread) == ("Emp Code", ["Boss"])
    assert list(receipt.unknown_words) == ["Signed"]
    cured = importer.preview(site.app, hr, Kind.LEAVES, upload, Options(words={"Signed": "taken"}))
    assert (cured.is_refused, cured.added, site.export("leaves")) == (False, 1, [])


@pytest.mark.parametrize(
    ("kind", "content", "touches"),
    [
        ("punches", "employee,time\na,2026-06-07 23:00", True),
        ("punches", "employee,time\na,2026-06-08 01:00", False),
        ("leaves", f"{LEAVES}a,2026-06-05,2026-06-09,Sick,approved", True),
        ("leaves", f"{LEAVES}a,2026-06-08,2026-06-09,Sick,approved", False),
        ("holidays", "date,name\n2026-06-02,Fair", True),
        ("rosters", "employee,date,shift\na,2026-06-02,off", True),
        ("shifts", "name,start\nDay,08:00", False),
        ("shifts", "name,start,end\nLate,14:00,22:00", False),
        ("policies", "name,grace_minutes\ndefault,5", False),
        ("locations", "name,weekend,from\nKochi,Sun,2026-06-08", False),
        ("employees", "id,left\na,2026-06-06", True),
        ("employees", "id,left\na,2026-06-07", False),
        ("employees", "id,name,shift\na,Ann,Night", False),
        ("employees", "id,shift,from\na,Night,2026-06-03", True),
        ("employees", "id,name,location,joined\nb,B,Kochi,2026-06-08", False),
        ("employees", "id,name,location,joined\nb,B,Kochi,2026-06-07", True),
    ],
)
def test_an_import_says_when_it_touches_closed_days(site, kind, content, touches):
    site.at("2026-06-10T06:00Z")
    office(site, "a")
    site.run("close 2026-06-07")
    result = site.call(f"import {kind}", site.file(content))
    assert (result.exit_code, "closed days" in result.stderr) == (0, touches)


def test_an_import_says_when_it_leaves_weeks_in_which_nobody_punched(site):
    site.at("2026-07-02T06:00Z")
    office(site, "a")
    log = site.call("import punches", site.file("employee,time\na,2026-07-01 09:00"))
    assert "Nobody at Kochi punched from 2026-06-01 to 2026-06-30" in log.stderr
    punch(site, "a", "01 09:00", "10 09:00", "20 09:00")
    master = site.file("id,name,location,joined\nb,B,Kochi,2026-01-05")
    assert "from 2026-01-05 to 2026-05-31" in site.call("import employees", master).stderr
