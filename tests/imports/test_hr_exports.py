"""Leave, holidays, staff and rosters as HR systems and supervisors lay them out."""

import pytest

from tests.support.people import office


@pytest.fixture(autouse=True)
def staff(site):
    office(site, "a")


@pytest.mark.parametrize(
    ("headings", "cells", "stored"),
    [
        ("status,Amount,Units", "approved,4,hours", "approved,either"),
        ("status,Amount,Units", "approved,8,hours", "approved,"),
        ("status,Days,Unit", "approved,1,HR", "approved,"),
        ("status,Duration (Hours)", "approved,4", "approved,either"),
        ("status,Duration", "approved,Half Day (PM)", "approved,second"),
        ("status,No. of Day(s)", "approved,½", "approved,either"),
        ("status,Start Time,End Time", "approved,09:00,13:00", "approved,first"),
        ("status,Shift", "approved,Morning", "approved,"),
        ("Status,Approval Status", "Submitted,Rejected", "rejected,"),
        ("Status,Approval Status", "Withdrawn,Approved", "cancelled,"),
        ("status,Cancelled", "approved,Yes", "cancelled,"),
    ],
)
def test_one_day_of_leave(site, headings, cells, stored):
    site.load("leaves", f"employee,from,to,type,{headings}\na,2026-06-02,2026-06-02,Sick,{cells}")
    assert site.export("leaves", "status half") == [stored]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("from,Session,to,Session", "2026-06-02,Session 2,2026-06-04,Session 2"),
        ("from,From Session,to,To Session", "2026-06-02,2,2026-06-04,2"),
        ("from,Start Half Day,to,End Half Day", "2026-06-02,1,2026-06-04,0"),
    ],
)
def test_leave_that_begins_at_noon(site, headings, cells):
    site.load("leaves", f"employee,type,status,{headings}\na,Sick,approved,{cells}")
    assert site.export("leaves", "half from_half to_half") == [",second,"]


def test_an_unread_column_with_a_half_in_it_stops_leave(site):
    path = site.file("employee,from,to,type,status,Charged\na,2026-06-02,2026-06-03,Sick,open,1.50")
    assert "--map days=Charged" in site.refusal("import leaves", path)


@pytest.mark.parametrize(
    "content",
    [
        "date,name,Mandatory\n2026-06-02,Fair,No",
        "date,name,Remarks\n2026-06-02,Fair,Restricted Holiday",
        "date,name\n2-Jun-2026 (Tue),Fair - Optional",
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20260602\nDESCRIPTION:Observance\nEND:VEVENT\n"
        "END:VCALENDAR",
    ],
)
def test_an_optional_holiday_is_not_everybodys(site, content):
    site.load("holidays", content)
    assert site.export("holidays", "date kind") == ["2026-06-02,optional"]


def test_a_holiday_list_with_a_column_for_each_location(site):
    site.load("locations", "name,timezone\nGoa,Asia/Kolkata")
    content = "Date,Holiday,KOCHI,Goa\n2026-06-02,Fair,X,Working\n2026-06-03,Feast,,Optional"
    assert "--word X=" in site.refusal("import holidays", site.file(content))
    site.load("holidays", content, "--word", "X=yes")
    assert site.export("holidays", "name location kind") == [
        "Fair,Kochi,public",
        "Feast,Goa,optional",
    ]


def test_a_column_for_a_locations_town_stops_holidays_but_one_country_does_not(site):
    site.load("locations", "name,timezone\nPune Plant,Asia/Kolkata")
    path = site.file("date,name,Country,Pune\n2026-06-02,Fair,India,Y", "list.csv")
    assert "--map puneplant=Pune" in site.refusal("import holidays", path)
    site.run("import holidays --map puneplant=Pune", path)
    assert site.export("holidays", "location") == ["Pune Plant"]


@pytest.mark.parametrize("manager", ["Name a (a)", '"A, Name"', "a - Name a"])
def test_a_manager_may_be_given_by_name_and_id(site, manager):
    site.load("employees", f"id,name,location,joined,Reports To\nb,B,Kochi,2026-06-01,{manager}")
    assert "b,a" in site.export("employees", "id manager")


def test_managers_from_another_list_are_left_out_but_one_slip_is_refused(site):
    master = "id,name,location,joined,ManagerID\nb,B,Kochi,2026-06-01,22"
    slip = site.file(f"{master}\nc,C,Kochi,2026-06-01,a")
    assert "--ignore ManagerID" in site.refusal("import employees", slip)
    assert "'ManagerID' is left out" in site.call("import employees", site.file(master)).stderr


@pytest.mark.parametrize(
    "content",
    [
        "id,name,Mon,Tue,Wed\na,A,Day,Day,off",
        "id,Start Date,End Date,shift\na,2026-06-02,2026-06-05,Day",
    ],
)
def test_a_roster_is_not_taken_for_employees(site, content):
    assert "roster" in site.refusal("import employees", site.file(content))


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_stray_byte_garbles_no_name(site, mark):
    master = "id,name,location,joined,remarks\nb,Zoë à Müller,Kochi,2026-06-01,".encode()
    path = site.file(mark + master + b"caf\xe9\n")
    assert "--encoding utf-8" in site.refusal("import employees", path)
    site.run("import employees --encoding utf-8", path)
    assert "Zoë à Müller" in site.export("employees", "name")


def test_a_leaving_date_before_work_loads_and_names_the_days(site):
    site.load("punches", "employee,date,in,out\na,2026-06-09,09:00,18:00")
    said = site.call("import employees", site.file("id,left\na,2026-06-05")).output
    assert "worked on 1 day, 2026-06-09" in said
    assert site.export("employees", "left") == ["2026-06-05"]
    later = site.load("punches", "employee,time\na,2026-06-10 09:00")
    assert "after an employee left make no attendance: a." in later


@pytest.mark.parametrize(
    ("content", "days"),
    [
        ("id,31,1,2,3\na,Day,,,Night", "05-31 06-03"),
        ("id,28,29,30,1\na,Day,,,Night", "06-28 07-01"),
        ("Date,30,1\nName,Tu,We\nName a,Day,Night", "06-30 07-01"),
        ("id,06/05,06/06\na,09:00-18:00,Night (10PM - 6AM)", "06-05 06-06"),
        ("id,1,2,3\na,Day,L,\nTotal,1,0,0\nid,8,9,10\na,Night,,\nPrepared by,,,HR", "06-01 06-08"),
        ("id,date,shift,status\na,2026-06-01,Day,\na,2026-06-02,Night,\na,2026-06-03,Day,Inactive",
         "06-01 06-02"),
    ],
)  # fmt: skip
def test_a_roster_gives_a_day_and_a_night(site, content, days):
    site.load("rosters", content, "--month", "2026-06", "--word", "L=-")
    first, second = days.split()
    assert site.export("rosters", "date shift") == [f"2026-{first},Day", f"2026-{second},Night"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,24,25,26\na,Day,,\nid,31,1,2,3\na,Day,,,", "more than one month"),
        ("id,30,31,1,2\na,Day,,,", "more than one month"),
        ("name,1,2\nName a,Day,", "write the id"),
    ],
)
def test_a_roster_that_could_be_misread_is_refused(site, content, cause):
    site.load("employees", "id,name,location,joined\nb,Name a,Kochi,2026-06-01")
    assert cause in site.refusal("import rosters --month 2026-08", site.file(content))
