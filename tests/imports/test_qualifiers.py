"""Columns and titles that change what the rest of a row means."""

import openpyxl
import pytest
import xlwt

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
        "employee,date,time,AM/PM\na,2026-06-02,9:00,AM\na,2026-06-02,6:00,PM",
        "employee,date,in,,out,Period\na,2026-06-02,9:00,am,6:00,p.m.",
        "employee,date,in,out,Shift\na,2026-06-02,9:00,18:00,AM",
        "employee,time,Event\na,2026-06-02 09:00,Approved\na,2026-06-02 18:00,Break",
        "employee,timestamp\na,1780371000\na,1780403400000",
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
    done = site.call("import punches", path)
    assert done.exit_code == 3 and "line 3: 'Event' says 'Access Denied'" in done.stderr
    assert "1 skipped" in site.run("import punches --map outcome=Event", path)
    assert times(site) == ["09:00"]


def test_a_vacation_with_times_is_no_work_but_a_holidays_punches_are(site):
    rows = "a,2026-06-02,9:00,18:00,Mill,Holiday\na,2026-06-03,8:00,16:00,Sick,"
    path = site.file(f"employee,date,in,out,Job Code,Status\n{rows}")
    assert "'Job Code' says 'Sick'" in site.call("import punches", path).stderr
    assert times(site) == ["09:00", "18:00"]


def test_digits_beside_letters_give_no_direction(site):
    rows = "a,2026-06-02 09:00,I\na,2026-06-02 13:00,0\na,2026-06-02 14:00,1"
    site.load("punches", f"USERID,CHECKTIME,CHECKTYPE\n{rows}")
    assert site.export("punches", "direction") == ["in", "", ""]


def test_a_newcomer_joins_on_the_local_date_of_a_unix_time(site):
    evening = "employee,time\n77,1780455600"  # 03:00 on 3 June in UTC
    site.load("punches", evening, "--add-employees", "--timezone", "America/Denver")
    assert site.export("employees --employee 77", "joined") == ["2026-06-02"]


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("2026-01-25T18:30:00.000Z", "2026-01-26"),  # midnight in Pune
        ("2026-01-26T07:00:00Z", "2026-01-26"),  # and in Denver
        ("2026-01-26T00:00:00Z", "2026-01-26"),
        ("2026-01-26T19:00:00Z", "2026-01-26"),
        ("2026-01-26T18:30:00+05:30", "2026-01-26"),
    ],
)
def test_a_date_pickers_midnight_in_utc_is_of_the_local_date(site, sent, meant):
    site.load("locations", "name,timezone\nPune,Asia/Kolkata\nDenver,America/Denver")
    site.load("holidays", f"date,name\n{sent},Republic Day")
    site.load("employees", f"id,name,joined,location\n77,Asha,{sent},Pune")
    assert site.export("holidays", "date") == [meant]
    assert site.export("employees --employee 77", "joined") == [meant]


def merged_xlsx(times):
    book = openpyxl.Workbook()
    for row in zip(["employee", "a", None, None], times, strict=True):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    return book


def merged_xls(times):
    sheet = (book := xlwt.Workbook()).add_sheet("Log")
    sheet.write(0, 0, "employee")
    sheet.write_merge(1, 2, 0, 0, "a")
    for line, time in enumerate(times):
        sheet.write(line, 1, time)
    return book


@pytest.mark.parametrize("merged", [merged_xlsx, merged_xls])
def test_merged_ids_stand_for_each_of_their_rows(site, tmp_path, merged):
    merged(["time", *(f"2026-06-02 {hour}:00" for hour in (10, 11, 12))]).save(tmp_path / "log")
    assert "line 4" in site.call("import punches", tmp_path / "log").stderr
    assert times(site) == ["10:00", "11:00"]


@pytest.mark.parametrize(
    ("kind", "content", "cause"),
    [
        ("punches", "id,2026-06-02,2026-06-03\na,09:00-18:00,09:05", "a column for each day"),
        ("rosters", "Name,Week Commencing,Mon,Tue,Wed,Thu,Fri\na,2026-06-01,A,A,A,A,A", "weeks"),
        ("rosters", "Name,W/C,Shift\na,2026-06-01,A", "weeks"),
        ("holidays", "Holidays 2026-27\ndate,name\n26 Jan,Fair", "has no year"),
        ("holidays", "date,name,No. of Days\n2026-06-02,Fair,two", "not a number of days"),
        (
            "leave_credits",
            "employee,type,date,Opening Balance,Credit,Debit\na,S,2026-06-02,5,2,1",
            "closing",
        ),
        ("locations", "name,Working Days\nKochi,6", "which days are off"),
        ("leaves", f"{LEAVE},to,days\na,Sick,approved,2026-06-02,2026-06-04,2", "--map back=to"),
        ("leaves", f"{LEAVE},days\na,Sick,approved,2026-06-01T16:00Z,1", "either of two dates"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_cause(site, kind, content, cause):
    assert cause in site.refusal(f"import {kind}", site.file(content))


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("from,to", "2026-06-01T18:30:00.000Z,2026-06-02T18:30:00.000Z"),
        ("from,to", "2026-06-02T00:00:00Z,2026-06-03T23:59:59Z"),
        ("from,to,days", "2026-06-02 00:00,2026-06-04 00:00,2"),
        ("from,to", "2026-06-02 09:00,2026-06-04 00:00"),
        ("from,to", "2026-06-02 00:00,2026-06-03 00:00"),
        ("Leave Dates", "2026-06-02 to 2026-06-03"),
        ("Period", "2-3 June 2026"),
    ],
)
def test_leave_on_the_second_and_third(site, headings, cells):
    site.load("leaves", f"employee,type,status,{headings}\na,Sick,approved,{cells}")
    assert site.export("leaves", "from to to_half") == ["2026-06-02,2026-06-03,"]


def test_a_holiday_explains_a_count_that_is_short(site):
    site.load("holidays", "date,name\n2026-06-03,Fair")
    site.load("leaves", f"{LEAVE},to,days\na,Sick,approved,2026-06-02,2026-06-04,2")
    assert site.export("leaves", "to") == ["2026-06-04"]


def test_an_id_that_starts_again_replaces_no_other_leave(site):
    def file(who, type_, day):
        return site.file(f"id,{LEAVE},to\n1,{who},{type_},approved,2026-06-{day},2026-06-{day}")

    office(site, "b")
    for row in ("a", "Sick", "02"), ("a", "Sick", "03"), ("b", "Sick", 22), ("b", "Sick", 22):
        site.run("import leaves", file(*row))
    assert "would be lost" in site.refusal("import leaves", file("a", "Annual", 15))
    assert site.export("leaves", "employee from") == ["a,2026-06-03", "b,2026-06-22"]


def test_a_debit_takes_days_away_unless_the_balance_has_it(site):
    site.load("leave_credits", "employee,type,date,Credit,Debit\na,Sick,2026-06-02,,2")
    site.load("leave_credits", "employee,type,date,Debit,Balance\na,Sick,2026-06-03,2,5")
    assert list(map(float, site.export("leave_credits", "days"))) == [-2, 5]


def test_the_days_that_are_not_worked_are_the_weekend(site):
    site.load("locations", "name,timezone,Working Days\nDoha,Asia/Qatar,Sunday to Thursday")
    assert "Doha,Fri Sat" in site.export("locations", "name weekend")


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
        ("date,name,No. of Days\n2026-06-02,F,2", ["2026-06-02,public", "2026-06-03,public"]),
        ("Holidays 2026\ndate,name\n2 - 3 Jun,F", ["2026-06-02,public", "2026-06-03,public"]),
        ("Year,date,name,Days\n2026,June 2 (Tue),F,Tuesday", ["2026-06-02,public"]),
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
