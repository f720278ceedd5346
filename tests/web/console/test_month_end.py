import csv

import pytest

from shared.attendance import days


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
    assert july.visitor.send(*form).said == page.said
    assert "Closed through 30 Jun 2026" in july.visitor.get("/console/history")
    assert "Nothing has been closed" in page.press("Undo")


def test_an_empty_queue_does_not_hide_days_that_were_closed_undecided(company, july):
    july.press("Close through")
    company.load("holidays", "date,name\n2026-07-01,Founders")
    page = july.visitor.get("/console/queue")
    assert "Nothing waits" not in page and "131 days to decide" in page.follow("Decide them")


def test_a_first_closing_is_of_the_month_in_which_the_punches_stop(company, sign_in):
    company.at("2026-09-10T12:00+05:30")
    assert "June 2026 Open" in sign_in().get("/console/month-end")


def test_too_many_days_for_one_request_are_closed_in_steps(company, sign_in, monkeypatch):
    monkeypatch.setattr("shared.pay.closing.MOST_DAYS", 10)
    company.at("2026-09-10T12:00+05:30")
    hr = sign_in()
    page = hr.get("/console/month-end?through=2026-08-31")
    assert "Close through 2026-06-30 first" in page and "Close through 31 Aug" not in page
    hr.get("/console/month-end?through=2026-06-30").press("Close through 30 Jun")
    assert "Close through 2026-07-31 first" in hr.get("/console/month-end?through=2026-08-31")
    assert hr.post("/console/month-end/close", through="2026-08-31", pending="999").status == 413


def test_nor_does_a_request_reopen_too_many_or_undo_that(company, sign_in, monkeypatch):
    monkeypatch.setattr("shared.pay.closing.MOST_DAYS", 10)
    company.at("2026-09-10T12:00+05:30")
    company.run("close 2026-08")
    page = sign_in().get("/console/month-end")
    assert "552 days, too many" in page.press("Reopen", since="2026-06-01").problem
    assert "Undone" in page.press("Reopen", since="2026-08-01").press("Undo").said
    entry = company.run("reopen 2026-06").split()[-1]
    assert f"daykeeper undo {entry}" in sign_in().post(f"/console/undo/{entry}")
    assert company.http("POST", f"/api/history/{entry}/undo").status_code == 413
    company.run(f"undo {entry}")
    assert company.export("closings", "state") == ["closed"]


def test_a_closing_heals_no_flood_of_input_that_comes_at_the_last_moment(
    company, july, monkeypatch
):
    def then_a_holiday(*given, fresh=days.fresh):
        healed = fresh(*given)
        company.sql("INSERT INTO holidays (date, name) VALUES ('2026-06-10', 'Flood')")
        return healed

    company.set(DAYKEEPER_CHUNK_DAYS=1, DAYKEEPER_INLINE_CHUNKS=2)
    monkeypatch.setattr(days, "fresh", then_a_holiday)
    assert "Nothing was saved" in july.press("Close through")
    assert company.export("closings") == []


def test_month_end_and_a_days_page_take_few_round_trips(company, july, statements):
    company.load("policies", "name,weekly_overtime_minutes,approve_overtime\ndefault,2400,true")
    company.run("close 2026-06-15")
    for path in ("month-end", "people/E2/days/2026-06-02", "people/E2/days/2026-06-22"):
        july.visitor.get(f"/console/{path}")
        statements.clear()
        assert july.visitor.get(f"/console/{path}").status == 200
        assert len([each for each in statements if not each.startswith("BEGIN")]) <= 25


def test_a_stale_page_freezes_no_pending_day_that_it_did_not_show(company, july):
    company.load("employees", "id,name,location,joined\nE9,New,Pune,2026-06-29")
    page = july.press("Close through")
    assert "nothing was closed" in page.problem and "133 days wait" in page


def test_a_late_decision_is_shown_as_arrears_until_the_month_is_reopened(company, july):
    july.press("Close through")
    company.load("decisions", "employee,date,status,by\nE2,2026-06-01,present,Meera")
    page = july.visitor.get("/console/month-end")
    assert "+1 day paid, -1 day pending" in page and "130 closed days wait" in page
    assert payroll(page, "Closed")["E2"]["paid_days"] == "8"
    page = page.press("Reopen").press("Yes")
    assert page.said == "Days are open again from 1 Jun 2026."
    assert payroll(page.press("Close through"), "Closed")["E2"]["paid_days"] == "9"


def test_another_date_gives_the_next_period(july):
    page = july.press("Show", through="2026-06-07").press("Close through")
    page = page.press("Show", through="2026-06-14").press("Close through")
    assert "8 Jun 2026 to 14 Jun 2026 Closed" in page
    assert "no open day" in page.press("Show", through="2026-06-01")


def test_each_pay_group_has_its_own_month_end(company, july):
    company.load("pay_groups", "name,period\nPlant,month to 25")
    company.load("employees", "id,pay_group\nE3,Plant")
    page = july.visitor.get("/console/month-end")
    assert "26 May 2026 to 25 Jun 2026 Open" in page and "Asha" not in page
    page = page.press("Close through 25 Jun")
    assert list(payroll(page, "Closed")) == ["E3"]
    assert "June 2026 Open" in page.follow("Default")


def test_undoing_a_closing_that_payroll_has_taken_asks_first(july):
    page = july.press("Close through")
    payroll(page, "Closed")
    page = page.press("Undo")
    assert "corrections go to the next payroll as arrears" in page and "--unpaid" not in page
    assert "Nothing has been closed" in page.press("Yes")


def test_downloads_are_the_exports(company, july):
    page = july.visitor.get("/console/downloads")
    file = page.press("Download CSV", "Figures and days", name="attendance", employee="E2, E3")
    options = "--from 2026-06-01 --to 2026-06-30 --employee E2 --employee E3"
    assert file.text == company.run(f"export attendance {options}")
    assert "attendance-2026-06-01-to-2026-06-30.csv" in file.answer.headers["Content-Disposition"]
    assert page.follow("Shifts").text == company.run("export shifts")
    assert "Asha Secret" in page.press("View").html
    assert page.press("Excel", location="Pune").answer.get_body().startswith(b"PK")
    wrong = page.press("Download CSV", "Figures and days", employee="E404")
    assert "E404" in wrong.problem and wrong.value("employee") == "E404"
    for theirs in ("applications", "tasks", "history"):
        assert page.press("Download CSV", "Figures and days", name=theirs).status == 400


def test_what_a_file_did_to_its_authors_own_pay_is_listed(company, july):
    assert "bear on the pay" not in july
    leave = "employee,from,to,type,status\nE2,2026-06-02,2026-06-02,Sick,approved"
    company.load("leaves", leave, "--by", "carl@example.com")
    page = july.visitor.get("/console/month-end").follow("carl@example.com changed their own leave")
    assert "Leave added for Carl Colleague (E2)" in page


def test_a_closed_day_is_shown_as_corrected_and_marked(company, july):
    july.press("Close through")
    company.load("decisions", "employee,date,status,by\nE2,2026-06-01,present,Meera")
    page = july.visitor.get("/console/people/E2/months/2026-06")
    assert "Present 1" in page and "paid as arrears: Mon 1 Jun." in page
    page = july.visitor.get("/console/team/months/2026-06")
    assert len(page.tree.xpath("//*[@title='Corrected since closing']")) == 1


def test_a_closed_day_that_new_settings_settle_can_still_be_decided(company, sign_in):
    company.load("punches", "employee,date,in,out\nE2,2026-06-01,07:00,20:00")
    company.run("close 2026-06-01")
    company.set(DAYKEEPER_LONG_DAY_MINUTES=900)
    page = sign_in().get("/console/queue?closed=1&q=Carl")
    assert "Closed while it waited" in page
    assert "Nothing waits" in page.press("Approve 13 h").press("Yes")
    assert company.export("arrears", "employee paid_days") == ["E2,1"]


def test_a_leaver_is_closed_alone(july):
    assert "no employee E404" in july.press("Close their days", employee="E404", last="2026-06-02")
    page = july.press("Close their days", employee="E2", last="2026-06-02")
    assert "the days of Carl Colleague through 2 Jun 2026, with 2 days pending" in page
    page = page.press("Yes")
    assert list(payroll(page, "E2 alone")) == ["E2"] and "June 2026 Open" in page


def test_a_pay_groups_name_cannot_spoil_the_name_of_its_file(company, july):
    company.load("pay_groups", 'name,period\n"Łódź ""A"";x",month')
    company.load("employees", 'id,pay_group\nE2,"Łódź ""A"";x"')
    company.run("close 2026-06 --employee E2")
    (id_,) = company.export("closings", "id")
    file = july.visitor.get(f"/console/downloads/payroll?closing={id_}")
    named = 'attachment; filename="payroll--d-A-x-2026-06-01-to-2026-06-30.csv"'
    assert file.answer.headers["Content-Disposition"] == named
