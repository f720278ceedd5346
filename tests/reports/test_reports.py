import io
import os
import subprocess
from datetime import datetime

import openpyxl
import pypdf
import pytest

from tests.support.people import office, punch

NAMES = {
    "a": "=1+1",
    "b": "<script>alert(1)</script>",
    "c": "{=SUM(A1)}",
    "d": "मीरा",
    "e": "Li 雷",
}


@pytest.fixture(autouse=True)
def june(site):
    site.at("2026-07-02T12:00+05:30")
    office(site, *NAMES)
    site.load_rows("employees", "id,name", NAMES.items())
    site.load("holidays", "date,name\n2026-06-03,@cmd|calc")
    for who in "cde":  # Or nobody would have punched for weeks, which is one matter.
        punch(
            site, who, *(f"{day:02} {time}" for day in range(1, 31) for time in ("09:00", "18:00"))
        )
    punch(site, "a", "01 09:00 in", "01 17:30 out", "02 09:00 in")


def report(site, suffix, *options):
    site.run("report 2026-06 --output", path := site.folder / f"june.{suffix}", *options)
    return path


def test_the_html_report_heals_first_and_keeps_names_as_text(site, browser):
    page = browser.new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report(site, "html").as_uri())
    rows = page.locator(".roll tbody tr")
    assert rows.first.locator("td").all_inner_texts()[:4] == ["P\n8h30", "I*", "H", "A*"]
    assert NAMES["b"] in rows.nth(1).inner_text()
    assert page.locator("svg rect.present").count() == 21
    assert (page.locator("script").count(), len(requests)) == (1, 1)


def test_the_workbook_has_real_dates_and_numbers_and_no_formula(site):
    book = openpyxl.load_workbook(report(site, "xlsx"))
    hours = book["Hours"]
    assert (hours["C2"].value, hours["C3"].value) == (datetime.fromisoformat("2026-06-01"), 8.5)
    assert [cell.value for cell in hours["B"][2:]] == list(NAMES.values())
    assert not [c for sheet in book for row in sheet.iter_rows() for c in row if c.data_type == "f"]


def test_the_list_of_waiting_days_filled_in_imports_as_decisions(site):
    book = openpyxl.load_workbook(path := report(site, "xlsx"))
    sheet = book["Decisions"]
    sheet["I3"], sheet["J3"], sheet["K3"] = "present", 480, "hr@example.com"
    book.save(path)
    assert "1 added" in site.run("import decisions", path)
    site.run("run gap-fill")
    assert site.export("attendance", "status worked_minutes source")[1] == "present,480,person"


def test_the_pdf_holds_every_section_and_indian_scripts(site):
    pages = pypdf.PdfReader(report(site, "pdf")).pages
    text = "\n".join(page.extract_text() for page in pages)
    for words in (
        "Muster roll",
        "8h30",
        "Summary",
        "No punch on leaving",
        "Li ?",
        NAMES["a"],
        NAMES["b"],
    ):
        assert words in text
    fonts = pages[0]["/Resources"]["/Font"].values()
    assert any("Devanagari" in font.get_object()["/BaseFont"] for font in fonts)


def test_a_pdf_that_overruns_is_stopped_and_leaves_no_process(site, monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[-1]
    )
    site.set(DAYKEEPER_PDF_SECONDS=0.02)
    assert "one location at a time" in site.refusal("report 2026-06 --output june.pdf")
    assert site.http("GET", "/api/reports/2026-06?format=pdf").status_code == 413
    assert [process.returncode not in (None, 0) for process in started] == [True, True]
    if os.name == "posix":
        for process in started:
            with pytest.raises(ProcessLookupError):
                os.kill(process.pid, 0)
    assert not list(site.folder.glob("*june*"))


def test_a_report_by_location_holds_only_the_days_spent_there(site):
    site.load("locations", "name,timezone\nGoa,Asia/Kolkata")
    site.load("employees", "id,location,from\nb,Goa,2026-06-30")
    answer = site.http("GET", "/api/reports/2026-06?format=xlsx&location=Goa")
    (row,) = openpyxl.load_workbook(io.BytesIO(answer.get_body()))["Muster roll"].iter_rows(
        3, values_only=True
    )
    assert [cell for cell in row if cell] == ["b", NAMES["b"], "A*", "Goa"]
    assert site.http("GET", "/api/reports/2026-06?location=Mars").json["field"] == "location"
    assert site.http("GET", "/api/reports/June").json["field"] == "month"


@pytest.mark.parametrize("suffix", ["html", "xlsx", "pdf"])
def test_a_month_with_nobody_in_it_still_gives_a_report(site, suffix):
    assert "0 people" in site.run(f"report 2020-01 --output empty.{suffix}")


def test_an_export_keeps_text_from_being_a_formula_and_is_the_same_everywhere(site):
    site.run("run gap-fill")
    assert site.export("attendance --from 2026-06-03", "note")[0] == "'@cmd|calc"
    site.run("export attendance --employee a --output out.csv")
    answer = site.http("GET", "/api/exports/attendance?employee=a")
    assert answer.text == (site.folder / "out.csv").read_text("utf-8")
    assert answer.text.splitlines()[:2] == [
        "employee,date,status,shift,first_in,last_out,worked_minutes,leave_days,remote,approval,"
        "source,note,location,doubt,late_minutes,early_minutes",
        "a,2026-06-01,present,Day,2026-06-01T09:00:00+05:30,2026-06-01T17:30:00+05:30,510,0,false,"
        "auto,system,,Kochi,,0,30",
    ]


def test_a_failed_export_leaves_the_earlier_file_alone(site):
    path = site.file("last month's", "out.csv")
    assert "no employee z" in site.refusal("export attendance --employee z --output", path)
    assert path.read_text() == "last month's\n"


def test_an_export_too_large_for_a_response_says_how_to_narrow_it(site, monkeypatch):
    monkeypatch.setattr("shared.exports.MOST_ROWS", 70)
    for name in ("summary", "payroll"):
        assert site.http("GET", f"/api/exports/{name}").status_code == 413
        assert site.http("GET", f"/api/exports/{name}?to=2026-06-20").status_code == 200
    assert site.http("GET", "/api/exports/attendance").status_code == 413
    assert site.http("GET", "/api/exports/attendance?to=2026-06-10").status_code == 200
    site.load_rows(
        "overtime",
        "employee,date,minutes",
        [(w, f"2026-06-1{n}", 5) for w in NAMES for n in range(9)],
    )
    assert site.http("GET", "/api/exports/overtime").status_code == 413
    assert site.http("GET", "/api/exports/overtime?employee=a").status_code == 200
