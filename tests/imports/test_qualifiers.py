"""Columns and titles that change what the rest of a row means."""

import pytest

from shared.schedules.schedule import Weekend
from tests.support.people import office

LEAVE = "employee,type,status,from"


@pytest.fixture(autouse=True)
def staff(site):
    office(site, "a")
    site.load("employees", "id,name\na,Asha Rao")


def times(site):
    return [each[11:16] for each in site.export("punches", "time")]


@pytest.mark.parametrize(
    "content",
    [
        "employee,Time (UTC)\na,2026-06-02 03:30\na,2026-06-02 12:30",
        "employee,time,Time Zone\na,2026-06-02 03:30,UTC\na,2026-06-02 13:30,Europe/London",
        "employee,time,Time Zone\na,2026-06-02 09:00,IST\na,2026-06-02 18:00,GMT",
        "Employee,Check In,Check Out\nAsha Rao,2026-06-02 09:00,2026-06-02 18:00",
    ],
)
def test_nine_to_six(site, content):
    site.load("punches", content)
    assert times(site) == ["09:00", "18:00"]


def test_a_nights_listed_punches_stand_between_its_first_and_last(site):
    listed = "22:00:in(A),23:50:out(A),00:20:in(A),06:00:out(A),"
    header = "employee,date,in,out,Break,Punch Records"
    site.load("punches", f'{header}\na,2026-06-02,22:00:30,06:00:10,30,"{listed}"')
    assert times(site) == ["22:00", "23:50", "00:20", "06:00"]
    assert site.export("breaks", "minutes") == []


def test_a_denied_entry_is_no_punch(site):
    lines = "a,2026-06-02 09:00,Access Granted\na,2026-06-02 23:00,Access Denied"
    path = site.file(f"employee,time,Event\n{lines}")
    assert "--map outcome=Event" in site.refusal("import punches", path)
    assert "1 skipped" in site.run("import punches --map outcome=Event", path)
    assert times(site) == ["09:00"]


def test_a_rehire_date_begins_a_period(site):
    header = "id,name,location,Hire Date,Termination Date,Rehire Date"
    site.load("employees", f"{header}\nb,B,Kochi,2020-03-16,2024-06-30,2026-01-05")
    periods = site.export("employees --employee b", "joined left")
    assert periods == ["2020-03-16,2024-06-30", "2026-01-05,"]


@pytest.mark.parametrize(
    ("headings", "cells", "stored"),
    [
        ("Return Date", "2026-06-04", "2026-06-03,Sick"),
        ("Days", "0.5", "2026-06-02,Sick"),
        ("to,Paid", "2026-06-02,No", "2026-06-02,Sick (unpaid)"),
        ("to,Days,LOP Days", "2026-06-03,2,2", "2026-06-03,Sick (unpaid)"),
    ],
)
def test_a_leaves_end_and_pay(site, headings, cells, stored):
    site.load("leaves", f"{LEAVE},{headings}\na,Sick,approved,2026-06-02,{cells}")
    assert site.export("leaves", "to type") == [stored]


def test_leave_that_is_partly_unpaid_or_taken_back_is_not_guessed(site):
    row = "a,Sick,approved,2026-06-02,2026-06-03"
    path = site.file(f"{LEAVE},to,Days,LOP Days\n{row},2,1\n{row},-2,0")
    message = site.refusal("import leaves", path)
    assert "which of the days are unpaid" in message and "may take leave back" in message


def test_an_employees_id_beside_their_name_is_not_the_leaves(site):
    for day, type_ in ("2026-06-02", "Sick"), ("2026-06-22", "Annual"):
        site.load("leaves", f"ID,Name,type,status,from,to\na,Asha Rao,{type_},approved,{day},{day}")
    assert site.export("leaves", "type") == ["Sick", "Annual"]


@pytest.mark.parametrize(
    ("content", "stored"),
    [
        ("Restricted Holidays 2026\ndate,name\n2026-06-02,Fair", ["2026-06-02,optional"]),
        ("Public Holidays and Optional Holidays\ndate,name\n2026-06-02,F", ["2026-06-02,public"]),
        (
            "date,name\n2026-06-02,Fair\nOptional Holidays\n2026-06-03,Fete",
            ["2026-06-02,public", "2026-06-03,optional"],
        ),
        ("date,name,Observed Date\n2026-06-06,Fair,2026-06-05", ["2026-06-05,public"]),
        ("Subject,date,End Date,End Time\nF,2026-06-02,2026-06-03,12:00 AM", ["2026-06-02,public"]),
    ],
)
def test_a_holidays_days_and_kind(site, content, stored):
    site.load("holidays", content)
    assert site.export("holidays", "date kind") == stored


@pytest.mark.parametrize(
    ("headings", "cells", "stored"),
    [
        ("date,Is Week Off", "2026-06-02,Yes", ["off"]),
        ("date,to,Weekly Off", "2026-06-02,2026-06-04,Wednesday", ["N", "off", "N"]),
        ("Start Date,End Date", "2026-06-02 22:00,2026-06-03 06:00", ["N"]),
        ("Start Date,End Date", "2026-06-02 00:00,2026-06-03 00:00", ["N", "N"]),
    ],
)
def test_a_rostered_shifts_days(site, headings, cells, stored):
    site.load("shifts", "name,start,end\nN,22:00,06:00\nOff,00:00,00:00")
    site.load("rosters", f"employee,shift,{headings}\na,N,{cells}")
    assert site.export("rosters", "shift") == stored
    assert "Off" not in site.export("shifts", "name")


def test_only_approved_overtime_is_approved(site):
    rows = "a,2026-06-02,1.5,Approved\na,2026-06-03,2:30,Rejected\na,2026-06-04,2,Pending"
    site.load("overtime", f"employee,date,OT Hours,Status\n{rows}")
    assert site.export("overtime", "date minutes") == ["2026-06-02,90", "2026-06-03,0"]


def test_hours_are_not_taken_for_minutes_or_days(site):
    site.load("policies", "name,Limit (h)\nP,7.5", "--map", "daily_overtime_minutes=Limit (h)")
    assert site.export("policies", "daily_overtime_minutes") == ["450"]
    path = site.file("type,from,Entitlement (hours)\nSick,2026-01-01,80")
    assert "in hours" in site.refusal("import allowances", path)


def test_a_correction_that_was_turned_down_decides_nothing(site):
    rows = "a,2026-06-02,P,hr,Rejected\na,2026-06-03,P,hr,Approved"
    site.load("decisions", f"employee,date,status,by,Approval Status\n{rows}")
    assert site.export("decisions", "date") == ["2026-06-03"]


def test_a_start_time_of_pm_is_a_half(site):
    row = "a,Sick,approved,2026-06-02,2026-06-03,PM,AM"
    site.load("leaves", f"{LEAVE},to,Start Time,End Time\n{row}")
    assert site.export("leaves", "from_half to_half") == ["second,first"]


def test_only_neighbouring_days_make_a_weekend_with_a_dash():
    assert Weekend.parse("Sat-Sun") == Weekend.parse("Sat Sun")
    with pytest.raises(ValueError, match="not a weekend"):
        Weekend.parse("Fri-Sun")


def test_a_flag_for_leave_without_pay_is_not_one_for_pay(site):
    site.load("leave_types", "name,Is LWP\nJury,0\nStudy,1")
    assert site.export("leave_types", "name paid") == ["Jury,1", "Study,0"]
