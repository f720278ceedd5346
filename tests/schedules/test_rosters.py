"""2 March 2026 is a Monday."""

import io
from datetime import date

import openpyxl
import pytest

from shared.people import staff


@pytest.fixture(autouse=True)
def basics(site):
    site.at("2026-03-20T12:00+05:30")
    site.load("locations", "name,timezone\nPune,Asia/Kolkata\nGoa,Asia/Kolkata")
    site.load("shifts", "name,start,end,location\nA,06:00,14:00,\nB,14:00,22:00,\nG,9:00,17:00,Goa")
    site.load("employees", "id,name,location,joined\nE1,Asha,Pune,2026-02-02")


def worked(site, first, last):
    employee = site.write(staff.load, ["E1"]).employees["E1"]
    days = [employee.schedule_on(date(2026, 3, day)) for day in range(first, last + 1)]
    return " ".join(each.run.name if each.run else "off" if each.is_off else "?" for each in days)


def test_a_day_wins_over_a_range_and_a_later_range_over_an_earlier(site):
    site.load(
        "rosters",
        "employee,date,shift,to\nE1,2026-03-03,rest,\nE1,2026-03-05,b,2026-03-06\nE1,2026-03-02,A,2026-03-07",
    )
    assert worked(site, 2, 9) == "A off A B B A off ?"
    site.load("rosters", "employee,date,to\nE1,2026-03-05,2026-03-07", "--remove")
    assert worked(site, 2, 9) == "A off A ? ? off off ?"


def test_one_day_of_a_range_that_plain_sql_wrote_changes_alone(site):
    site.sql("INSERT INTO rosters VALUES ('E1', '2026-03-02', 'A', '2026-03-05')")
    before = site.export("rosters")
    site.load("rosters", "employee,date,shift\nE1,2026-03-02,B")
    site.load("rosters", "employee,date\nE1,2026-03-04", "--remove")
    assert worked(site, 2, 6) == "B A ? A ?"
    site.run("undo last")
    site.run("undo last")
    assert site.export("rosters") == before


def test_a_shift_must_be_one_of_the_location_on_that_date(site):
    site.load("employees", "id,from,location\nE1,2026-03-04,Goa")
    assert "Pune has no shift 'G'" in site.refusal(
        "import rosters", site.file("employee,date,shift,to\nE1,2026-03-03,G,2026-03-05")
    )
    site.load("rosters", "employee,date,shift,to\nE1,2026-03-04,G,2026-03-05")
    assert worked(site, 3, 5) == "? G G"


@pytest.mark.parametrize(
    "grid",
    [
        "Plant roster,,,,\nEmp Code,Name,2,3,4\nE1,Asha,A,,WO\nTotal,,1,0,0\nA = morning,,,,",
        "Sr,Emp Code,2,3,4,Total\n,,Mon,Tue,Wed,\n1,E1,a,-,W/O,1",
        ",M,T,W\nID,2,3,4\nE1,A,,off",
        "Employee,Name,March,,\n,,2,3,4\nE1,Asha,A,,off",
        "Employee;Mon 2;Tue 3;Wed 4\nE1;A;;off",
        "Employee,2-Mar,3-Mar,Mar 4\nE1,A,,off",
        "Employee,2026-03-02,Tue 03-Mar-26,4 March 2026\nE1,A,,off",
        "Employee,46083,46084,46085\nE1,A,,off",
        '[{"employee": "E1", "2": "A", "4": "off"}]',
        "E1,Day,Date\nA,,2026-03-02\n,,2026-03-03\noff,,2026-03-04",
        "March roster,,,\n\nDay,Date,Asha,Notes\nMon,2,A,late\nTue,3,-,\nWed,4,WO,\n,Total,1,",
        "Date;Day;E1\nMon 2 Mar;Mon;A\nDate;Day;E1\n\nWed 4 Mar;Wed;off",
    ],
)
def test_a_grid_in_its_usual_shapes(site, grid):
    site.load("rosters", "employee,date,shift\nE1,2026-03-03,B")
    site.load("rosters", grid, "--month", "2026-03")
    assert worked(site, 2, 5) == "A B off ?"
    site.load("rosters", grid, "--month", "2026-03", "--remove")
    assert worked(site, 2, 5) == "? B ? ?"


def test_a_grid_in_a_workbook_with_real_dates(site):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Emp Code", date(2026, 3, 2), date(2026, 3, 3)])
    book.active.append(["E1", "A", "X"])
    book.save(content)
    site.load("rosters", content.getvalue(), "--word", "X=off")
    assert worked(site, 2, 3) == "A off"


def test_a_grid_that_spans_new_year_takes_the_nearest_year(site):
    site.load("rosters", "Employee,31 Dec,1 Jan\nE1,A,B", "--month", "2027-01")
    assert site.export("rosters", "date") == ["2026-12-31", "2027-01-01"]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("Employee,2,3\nE1,A,B", "", "--month"),
        ("Employee,2,3\n,Mon,Tue\nE1,A,B", "--month 2026-04", "is a Thursday"),
        ("Employee,30,31\nE1,A,B", "--month 2026-04", "not a date that exists"),
        ("Employee,29,30,1\nE1,A,B,A", "--month 2026-03", "start again"),
        ("Employee,2,3\nE1,A,CL", "--month 2026-03", "no shift 'CL'"),
        ("Employee,2,3\nE1,A,B\nE1,B,B", "--month 2026-03", "another value"),
        ("Employee,2,3\nE1,A,B\n,B,B", "--month 2026-03", "line 3"),
        ("Date,E1\n2,A\n3,B", "", "--month"),
        ("Date,E1\n2026-03-02,A\nsoon,B", "", "line 3"),
        ("Date,E1,E9\n2026-03-02,A,B", "", "no employee 'E9'"),
        ("Date,Wer,Was\n2026-03-02,E1,A\n2026-03-02,E2,B", "", "--map employee="),
        ("employee,date,shift\nE9,2026-03-02,A", "", "no employee 'E9'"),
        ("employee,date,shift\n,2026-03-02,A\nE1,2026-03-03,A", "", "it is empty"),
        ("employee,date\nE1,2026-03-02", "", "give a shift"),
        ("employee,date,shift,to\nE1,2026-03-02,A,2026-03-01", "", "before the first day"),
        ("employee,date,shift,to\nE1,2026-03-02,A,2999-03-01", "", "ten years"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(site, content, options, cause):
    assert cause in site.refusal(f"import rosters {options}", site.file(content))
    assert not site.export("rosters")


def test_a_roster_beats_a_pattern_which_beats_a_weekend(site):
    site.load("patterns", "name,days,start\nCrew 1,a A B WO,2026-03-10")
    site.load("employees", "id,shift,weekend,from\nE1,crew 1,Mon,2026-03-02")
    site.load("rosters", "employee,date,shift\nE1,2026-03-05,B")
    assert worked(site, 2, 9) == "A A B B A A B off"
    site.load("employees", "id,shift,from\nE1,A,2026-03-07")
    assert worked(site, 7, 10) == "A A off A"


def test_plain_sql_on_rosters_and_patterns_is_healed(site):
    site.load("patterns", "name,days,start\nCrew,A A,2026-03-02")
    site.load("employees", "id,shift,from\nE1,Crew,2026-03-02")
    site.run("run gap-fill")
    site.sql("UPDATE patterns SET days = 'A off'")
    site.sql("INSERT INTO rosters VALUES ('E1', '2026-03-04', 'off', '2026-03-06')")
    site.run("run gap-fill")
    statuses = site.export("attendance --from 2026-03-02 --to 2026-03-08", "status")
    assert statuses == ["absent", *["weekend"] * 5, "absent"]
