"""What an HR officer asks of a report. 1 June 2026 is a Monday."""

import io
from datetime import date, time

import openpyxl
import pypdf
import pytest

from shared.db import tables
from shared.reports.month import PAYROLL
from tests.support.people import office

PEOPLE = ["E10", "E2", "E1", "E3"]


@pytest.fixture(autouse=True)
def june(site):
    """Everybody works every day, but E10 and E3 miss the 11th. E3 is in Goa, under E2, under E1."""
    site.at("2026-07-02T12:00+05:30")
    office(site, *PEOPLE, shift="Day")
    site.load("locations", "name,timezone\nGoa,Asia/Kolkata")
    site.load("employees", "id,location,from\nE3,Goa,2026-06-01")
    site.load(
        "employees",
        "id,name,department,manager\nE1,Zoë Roy,Stores,\nE2,Bala,Stores,E1\nE3,Chitra,Ops,E2",
    )
    rows = [
        (who, f"2026-06-{day:02} {time}")
        for who in PEOPLE
        for day in range(1, 31)
        for time in ("09:00", "17:45")
        if day % 7 not in (6, 0) and (day != 11 or who in ("E1", "E2"))
    ]
    site.load_rows("punches", "employee,time", rows)


def written(site, suffix, options="2026-06"):
    site.run(f"report {options} --output", path := site.folder / f"report.{suffix}")
    return path


def sheet(site, name, options="2026-06"):
    """Its rows, by the headings."""
    headings, *rows = openpyxl.load_workbook(written(site, "xlsx", options))[name].iter_rows(
        2, values_only=True
    )
    return [dict(zip(headings, row, strict=True)) for row in rows]


def column(rows, name):
    return [row[name] for row in rows]


def shown(page, section):
    return page.locator(f"#{section} [data-who]:visible").evaluate_all(
        "rows => rows.map(row => row.dataset.who)"
    )


def test_who_was_absent_on_the_11th(site, browser, axe):
    page = browser.new_page()
    page.goto(written(site, "html").as_uri())
    assert shown(page, "roll") == ["E3", "E1", "E2", "E10"]
    assert "As of Thursday 2 July 2026, 12:00 IST" in page.inner_text("main > header")

    page.get_by_label("Status").select_option("absent")
    page.get_by_label("Day", exact=True).select_option("2026-06-11")
    assert shown(page, "roll") == shown(page, "payroll") == ["E3", "E10"]
    assert page.inner_text("output") == "2 of 4 people"
    page.get_by_label("Location").select_option("Kochi")
    assert shown(page, "days") == shown(page, "waiting") == ["E10"]

    page.get_by_text("Clear").click()
    page.get_by_label("Search").fill("zoe")
    assert shown(page, "summary") == ["E1"]
    page.get_by_label("Search").fill("e1")
    assert shown(page, "roll") == ["E1"]
    printed = pypdf.PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert ["Payroll" in each.extract_text() for each in printed] == [True, False]
    assert axe(page) == []


def test_every_printed_page_of_the_roll_has_its_key_and_dates(site, browser):
    many = [(f"P{n}", f"Person {n}", "Kochi", "2026-06-01") for n in range(50)]
    site.load_rows("employees", "id,name,location,joined", many)
    page = browser.new_page(viewport={"width": 1440, "height": 600})
    page.goto(written(site, "html").as_uri())
    page.mouse.wheel(0, 1500)
    printed = pypdf.PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    for pages in (printed, pypdf.PdfReader(written(site, "pdf")).pages):
        for text in (each.extract_text() for each in pages[:2]):
            assert all(words in text for words in ("Muster roll", "half a day of leave", "As of"))


def test_one_persons_pdf_is_one_page(site):
    site.run("close 2026-06")
    site.load("decisions", "employee,date,status,by\nE10,2026-06-11,present,hr")
    (page,) = pypdf.PdfReader(written(site, "pdf", "2026-06 --employee E10")).pages
    assert all(words in page.extract_text() for words in ("Name E10", "P+", "Payroll", "Waiting"))
    assert all(words in page.extract_text() for words in ("Register", "09:00", "17:45"))


def test_a_request_waits_though_its_day_does_not(site):
    site.sql(
        tables.requests.insert().values(
            employee="E1",
            date=date(2026, 6, 2),
            number=1,
            last_out=time(19),
            reason="I stayed on.",
            asked_at=0,
            state="waiting",
        )
    )
    rows = [row for row in sheet(site, "Decisions") if row["employee"] == "E1"]
    assert column(rows, "why") == ["They ask for a correction: I stayed on."]


def test_halves_have_marks_and_a_day_decided_absent_has_no_hours(site):
    site.load(
        "leaves", "employee,from,to,type,status,half\nE1,2026-06-01,2026-06-01,Sick,approved,first"
    )
    decided = "E1,2026-06-02,absent,hr\nE1,2026-06-03,half day,hr"
    site.load("decisions", f"employee,date,status,by\n{decided}")
    assert list(sheet(site, "Muster roll")[1].values())[2:6] == ["P/L*", "A", "P½", "P"]
    summary = sheet(site, "Summary")[1]
    assert (summary["Total hours"], summary["Sick"]) == (21 * 8.75, 0.5)
    average = site.export("summary --to 2026-06-30 --employee E1", "average_minutes")
    assert average == [str(round(21 * 525 / 22, 1))]
    assert summary["Average hours"] == pytest.approx(21 * 8.75 / 22, abs=0.01)


def test_the_reason_for_waiting_is_the_doubt(site):
    site.load(
        "leaves", "employee,from,to,type,status,half\nE1,2026-06-01,2026-06-01,Sick,applied,first"
    )
    assert column(sheet(site, "Decisions"), "why")[1] == "Leave not yet approved (Sick)"


def test_the_payroll_sheet_is_the_export_and_has_a_leaver_with_arrears(site):
    site.load("employees", "id,left\nE10,2026-06-30")
    site.run("close 2026-06")
    site.load("decisions", "employee,date,status,by\nE10,2026-06-11,present,hr")
    names = ["employee", *PAYROLL]
    found = [",".join(str(row[n]) for n in names) for row in sheet(site, "Payroll", "2026-07")]
    assert sorted(found) == sorted(site.export("payroll --from 2026-07-01", " ".join(names)))
    assert "E10" not in column(sheet(site, "Muster roll", "2026-07"), "employee")
    assert column(sheet(site, "Payroll", "2026-07 --location Goa"), "employee") == ["E3"]


def test_a_closed_day_that_was_decided_since_no_longer_waits(site):
    site.run("close 2026-06")
    site.load("decisions", "employee,date,status,by\nE10,2026-06-11,present,hr")
    assert column(sheet(site, "Decisions"), "employee") == ["E3"]
    assert "shown as corrected, not as frozen: 1" in site.run("report 2026-06")
    assert "P+" in (site.folder / "attendance-2026-06.html").read_text("utf-8")


def test_the_new_columns_of_the_decisions_sheet_import(site):
    book = openpyxl.load_workbook(path := written(site, "xlsx"))
    places = {cell.value: cell.column for cell in book["Decisions"][2]}
    filled = {"status": "half day", "by": "hr", "first_in": "9:40", "last_out": "13:40"}
    for name, value in (filled | {"remote": "yes", "excused": "yes"}).items():
        book["Decisions"].cell(3, places[name], value)
    book.save(path)
    assert "1 added" in site.run("import decisions", path)
    day = "payroll --from 2026-06-11 --to 2026-06-11 --employee E3"
    assert site.export(day, "paid_days late_marks worked_minutes remote_days") == ["0.5,0,240,1"]


def test_the_sheet_can_keep_a_decision_that_later_leave_contradicts(site):
    site.load("decisions", "employee,date,status,by\nE3,2026-06-11,absent,hr")
    site.load("leaves", "employee,from,to,type,status\nE3,2026-06-11,2026-06-11,Sick,applied")
    book = openpyxl.load_workbook(path := written(site, "xlsx"))
    book["Decisions"]["I3"], book["Decisions"]["K3"] = "absent", "hr"
    book.save(path)
    assert "1 added" in site.run("import decisions", path)
    day = "payroll --from 2026-06-11 --to 2026-06-11 --employee E3"
    assert site.export(day, "unpaid_days pending_days") == ["1,0"]


def test_a_silent_stretch_is_one_line_that_imports_as_nothing(site):
    site.load("locations", "name,timezone\nAgra,Asia/Kolkata")
    many = [(f"A{n}", f"Person {n}", "Agra", "2026-06-01") for n in range(6)]
    site.load_rows("employees", "id,name,location,joined", many)
    line = "Nobody at Agra punched from 2026-06-01 to 2026-06-30: 132 days of 6 people"
    why = column(sheet(site, "Decisions"), "why")
    assert len(why) == 3
    assert why[2].startswith(line)
    assert "0 added" in site.run("import decisions", site.folder / "report.xlsx")
    assert written(site, "html").read_text("utf-8").count(line) == 1
    assert any(line in each.extract_text() for each in pypdf.PdfReader(written(site, "pdf")).pages)


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ("--manager E1", ["E3", "E2"]),
        ("--department stores", ["E1", "E2"]),
        ("--manager E1 --department Stores --location kochi", ["E2"]),
    ],
)
def test_a_report_is_of_a_team_or_a_department(site, options, ids):
    assert column(sheet(site, "Payroll", f"2026-06 {options}"), "employee") == ids


def test_a_closed_period_keeps_its_departments(site):
    site.run("close 2026-06")
    site.load("employees", "id,department\nE2,Sales\nE3,Stores")
    for options, ids in (
        ("2026-06 --department Stores", ["E1", "E2"]),
        ("2026-06 --department ops", ["E3"]),
        ("2026-07 --department Stores", ["E3", "E1"]),
    ):
        assert column(sheet(site, "Payroll", options), "employee") == ids


def test_a_period_runs_across_months_by_command_and_route(site):
    assert column(sheet(site, "Payroll", "--from 2026-05-21 --to 2026-06-20"), "days") == [20] * 4
    for path in ("period?to=2026-06-20&", "2026-06?to=2026-06-20&"):
        answer = site.http("GET", f"/api/reports/{path}from=2026-05-21&manager=E2")
        assert "<h1>Attendance, 21 May 2026 to 20 Jun 2026, the team of Bala</h1>" in answer.text


def test_a_long_period_has_a_roll_for_each_part(site):
    options = "--from 2026-04-01 --to 2026-06-30"
    assert written(site, "html", options).read_text("utf-8").count('<table class="roll">') == 3
    pages = pypdf.PdfReader(written(site, "pdf", options)).pages
    assert "Muster roll from Tue 2 Jun" in "".join(each.extract_text() for each in pages)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--from 2026-06-01", "both from and to"),
        ("--from 2026-01-01 --to 2026-06-30", "at most 93 days"),
        ("2026-06 --from 2026-07-05", "is after"),
        ("2026-06 --manager Bala", "no employee Bala"),
        ("2026-06 --manager E3", "nobody has E3"),
        ("2026-06 --department Sales", "There is Ops, Stores"),
    ],
)
def test_a_slip_is_named(site, options, cause):
    assert cause in site.refusal(f"report {options}")


def test_a_closed_month_keeps_its_group_and_its_register_is_corrected(site):
    site.load("policies", "name,daily_overtime_minutes\ndefault,540")
    site.load("pay_groups", "name,period\nPlant,month")
    site.run("close 2026-06")
    site.load("employees", "id,pay_group\nE1,Plant")
    site.load("decisions", "employee,date,status,by,last_out\nE1,2026-06-01,present,hr,19:30")
    (row,) = sheet(site, "Register", "2026-06 --group default --employee E1")
    assert row["overtime hours"] == 1.5
    assert "+ Day\n09:00\n19:30" in row.values()
