import csv
from datetime import date

import pytest

from shared.web.console.pages.month_end import _month_to


def payroll(page, near):
    links = page.tree.xpath("//section[contains(., $near)]//a[.='Payroll']/@href", near=near)
    rows = csv.DictReader(page.visitor.get(links[0]).text.splitlines())
    return {row["employee"]: row for row in rows}


@pytest.fixture
def july(company, sign_in):
    company.at("2026-07-02T12:00+05:30")
    return sign_in().get("/console/month-end")


def test_closing_twice_closes_once_and_can_be_undone(company, july):
    assert "June 2026 Open" in july and "131 days wait" in july
    form = july.form("Close through 30 Jun 2026, with 131 days pending")
    page = july.visitor.send(*form)
    assert page.said == "Closed through 30 Jun 2026, with 131 days pending."
    assert "June 2026 Closed" in page and "July 2026 Open" in page and "can be closed once" in page
    assert "already" in july.visitor.send(*form).said
    assert "Closing through 30 Jun 2026" in july.visitor.get("/console/history")
    assert "Nothing has been closed" in page.press("Undo")


def test_an_empty_queue_does_not_hide_days_that_were_closed_undecided(company, july):
    july.press("Close through")
    company.load("holidays", "date,name\n2026-07-01,Founders")
    page = july.visitor.get("/console/queue")
    assert "Nothing waits" not in page and "131 days to decide" in page.follow("Decide them")


def test_a_first_closing_is_of_the_month_in_which_the_punches_stop(company, sign_in):
    company.at("2026-09-10T12:00+05:30")
    assert "June 2026 Open" in sign_in().get("/console/month-end")


def test_a_stale_page_freezes_no_pending_day_that_it_did_not_show(company, july):
    company.load("employees", "id,name,location,joined\nE9,New,Pune,2026-06-29")
    page = july.press("Close through")
    assert "nothing was closed" in page.problem and "133 days wait" in page


def test_a_late_decision_is_shown_as_arrears_until_the_month_is_reopened(company, july):
    july.press("Close through")
    company.load("decisions", "employee,date,status,by\nE2,2026-06-01,present,Meera")
    page = july.visitor.get("/console/month-end")
    assert "Carl Colleague +1 day paid" in page
    assert payroll(page, "Closed")["E2"]["paid_days"] == "8"
    assert payroll(page, "July")["E2"]["arrears_paid_days"] == "1"
    page = page.press("Reopen")
    assert page.said == "Days are open again from 1 Jun 2026."
    assert payroll(page, "June")["E2"]["paid_days"] == "9"


def test_another_date_gives_the_next_period(july):
    page = july.press("Show", through="2026-06-07").press("Close through")
    page = page.press("Show", through="2026-06-14").press("Close through")
    assert "8 Jun 2026 to 14 Jun 2026 Closed" in page
    assert "no open day" in page.press("Show", through="2026-06-01")


@pytest.mark.parametrize(
    ("last", "first"),
    [("06-30", "06-01"), ("06-20", "05-21"), ("03-29", "03-01"), ("02-28", "02-01")],
)
def test_a_month_back(last, first):
    assert str(_month_to(date.fromisoformat(f"2026-{last}")).first) == f"2026-{first}"


def test_downloads_are_the_exports(company, july):
    page = july.visitor.get("/console/downloads")
    file = page.press("Download CSV", name="attendance", employee="E2, E3")
    options = "--from 2026-06-01 --to 2026-06-30 --employee E2 --employee E3"
    assert file.text == company.run(f"export attendance {options}")
    assert "attendance-2026-06-01-to-2026-06-30.csv" in file.answer.headers["Content-Disposition"]
    assert page.follow("Shifts").text == company.run("export shifts")
    assert "Asha Secret" in page.press("View").html
    assert page.press("Excel", location="Pune").answer.get_body().startswith(b"PK")
    assert "E404" in page.press("Download CSV", employee="E404")
    for theirs in ("applications", "tasks", "history"):
        assert page.press("Download CSV", name=theirs).status == 400
