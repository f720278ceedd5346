import re

import pytest

from shared.db import tables
from tests.support.people import applications, office

FILES = {
    "locations": "name,timezone,weekend\nGoa,Asia/Kolkata,Sun Sat2",
    "shifts": "name,start,end,location\nDay,8:30 AM,5:30 PM,Kochi\nLate,16:00,24:00,",
    "employees": "id,name,location,joined,shift,from\nb,B,Kochi,2026-06-01,,\n"
    "b,B,Kochi,2026-06-01,Night,2026-06-05",
    "patterns": "name,days,start\nWeek,Day Night off,2026-06-01",
    "policies": "name,from,grace_minutes,approve_overtime\nplant,2026-06-01,5,true",
    "rosters": "employee,date,shift,to\na,2026-06-02,Night,2026-06-04",
    "holidays": "date,name,location\n2026-06-02,Fair,\n2026-06-02,Feast,Kochi",
    "leaves": "employee,from,to,type,status\na,2026-06-02,2026-06-03,Sick,Approved",
    "punches": "employee,time\na,2026-06-01 09:00",
    "decisions": "employee,date,status,by\na,2026-06-01,present,hr@example.com",
    "applications": "id,owner,company,role\nB,kim@example.com,Firm,Chef",
    "interviews": "id,application,date\nI,A,2026-06-05",
    "cadences": "cadence,step,title,note\napplied,3,Ring,Hello",
    "tasks": "application,title,due\nA,Ring,2026-06-05",
}
LINKEDIN = (
    "Application Date,Contact Email,Contact Phone Number,Company Name,Job Title,Job Url,"
    "Resume Name,Question And Answers\n"
    '"6/1/26, 2:22 PM",me@example.com,555,Acme,Chef,http://example.com/jobs/view/1,cv.pdf,Salary?:99\n'
)


@pytest.fixture(autouse=True)
def basics(site):
    site.at("2026-06-10T06:00Z")
    office(site, "a")
    applications(site, "A")


@pytest.mark.parametrize("kind", FILES)
def test_a_dry_run_and_a_second_import_change_nothing(site, kind):
    before = site.snapshot()
    assert re.search(r"\n  .* (added|joins|set)", site.load(kind, FILES[kind], "--dry-run"))
    assert site.snapshot() == before
    assert site.http("POST", f"/api/imports/{kind}", FILES[kind].encode()).json["added"] > 0
    after = site.snapshot()
    assert "0 added, 0 changed" in site.load(kind, FILES[kind])
    assert site.snapshot() | {"repeated_punches": []} == after != before


@pytest.mark.parametrize("kind", FILES)
def test_an_export_imports_again_and_a_file_removes_what_it_added(site, kind):
    before = site.run(f"export {kind}")
    site.load(kind, FILES[kind])
    exported = site.http("GET", f"/api/exports/{kind}").text
    assert exported != before
    assert "0 added, 0 changed" in site.load(kind, exported)
    site.http("POST", f"/api/imports/{kind}?remove=true", FILES[kind].encode())
    assert site.run(f"export {kind}") != exported
    site.run("undo last")
    assert site.run(f"export {kind}") == exported


def test_an_absent_column_keeps_its_value_and_an_empty_cell_clears_it(site):
    assert "name NAME A instead of Name a" in site.load(
        "employees", "id,name\na,NAME A", "--dry-run"
    )
    site.load("employees", "id,name\na,NAME A")
    assert site.sql(tables.employees.select())[0][1:3] == ("NAME A", "a@example.com")
    site.load("employees", "id,email\na,")
    assert site.sql(tables.employees.select())[0][1:3] == ("NAME A", None)


def test_a_change_without_a_date_takes_effect_today_and_says_so(site):
    assert "takes effect today" in site.load("employees", "id,shift\na,night")
    assert {(str(row[2]), row[4]) for row in site.sql(tables.assignments.select())} == {
        ("None", None),
        ("2026-06-10", "Night"),
    }


@pytest.mark.parametrize(
    ("kind", "content", "cause"),
    [
        ("locations", "name,timezone\nGoa,Moon/Base", "Moon/Base"),
        ("locations", "name,weekend\nKochi,Caturday", "not a weekend"),
        ("employees", "id,shift\na,Dusk", "no shift 'Dusk'"),
        ("employees", "id,left\na,2026-01-01", "before they joined"),
        ("employees", "id,email\na,a at example.com", "not one mail address"),
        ("leaves", "employee,from,to,type,status\na,2026-06-03,2026-06-02,Sick,applied", "before"),
        (
            "leaves",
            "employee,from,to,type,status\nA,2026-06-02,2026-06-02,Sick,applied",
            "'a' is meant",
        ),
        ("decisions", "employee,date,status,by\na,2026-06-01,present,", "column by"),
        ("interviews", "id,application,date\nI,Z,2026-06-05", "no application 'Z'"),
        ("cadences", "cadence,step,title,note\napplied,3,Ring,#{Model.Frim}", "Frim"),
        ("applications", LINKEDIN, "owner=ADDRESS"),
    ],
)
def test_a_bad_row_is_named_over_http_too(site, kind, content, cause):
    before = site.snapshot()
    answer = site.http("POST", f"/api/imports/{kind}", content.encode())
    assert answer.status_code == 400 and cause in answer.json["error"]
    assert site.snapshot() == before


def test_a_newer_linkedin_export_repeats_nothing_and_undoes_no_status(site):
    site.load("applications", LINKEDIN, "--owner", "me@example.com")
    site.run("run follow-ups")
    (task,) = site.export("tasks --owner me@example.com")
    assert task["due"] == "2026-06-08"
    site.load("applications", f"id,status\n{task['application']},rejected")
    newer = LINKEDIN + '"6/9/26, 9:00 AM",,,Birch,Cook,,,\n'
    assert "1 added, 0 changed" in site.load("applications", newer, "--owner", "me@example.com")
    mine = site.sql(
        tables.applications.select().where(tables.applications.c.owner == "me@example.com")
    )
    assert sorted((row[2], row[5], row[7]) for row in mine) == [
        ("Acme", "rejected", None),
        ("Birch", "applied", None),
    ]
    assert "Salary" not in str(site.snapshot())


def test_a_form_upload_is_read_like_a_body(site):
    content = (
        b'--x\r\nContent-Disposition: form-data; name="file"; filename="h.csv"\r\n\r\n'
        b"When,name\n02/06/2026,Fair\r\n--x--\r\n"
    )
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    url = "/api/imports/holidays?map=date=When&date_order=dmy&dry_run=true"
    (example,) = site.http("POST", url, content, headers=headers).json["examples"]
    assert example == "Holiday Fair added on 2 Jun 2026"
