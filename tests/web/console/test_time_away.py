"""Asking for time away, answering, balances and slips. It is Wednesday 3 June 2026."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial

import pytest

from shared.attendance import requests, time_away
from shared.core.errors import Refusal
from shared.core.vocabulary import Via
from shared.history.entries import Actor, record
from shared.people import personnel
from tests.support.console import HR, Visitor, sign_in
from tests.support.people import punch
from tests.support.site import body

ASHA, CARL, MEERA = "asha@example.com", "carl@example.com", "meera@example.com"
BALANCE = "credited taken expired balance booked"


@pytest.fixture
def five_days(company):
    company.load("allowances", "type,from,days,carry_over,year_starts\nAnnual,2026-06-01,5,2,Jun")
    return company


def quote(site, first, last="", who=ASHA, **more):
    page = sign_in(site, who).get("/console/me/time-away").follow("Ask for time away")
    return page.press("See what it takes", date=first, to=last, **more)


def ask(site, first, last="", who=ASHA, **more):
    page = quote(site, first, last, who, **more).press("Send the request", reason="A wedding")
    assert "is sent" in page.said, page
    return page


def answer(site, button="Approve", **typed):
    return sign_in(site, MEERA).get("/console/queue").press(button, **typed)


def balance(site, options=""):
    return site.export(f"balances --employee E/1 {options}", BALANCE)[0]


def test_a_request_shows_its_cost_and_becomes_leave_that_every_screen_agrees_on(five_days):
    site = five_days
    site.load("holidays", "date,name\n2026-06-15,Fair")
    site.load("leaves", "employee,from,to,type,status\nE2,2026-06-16,2026-06-17,Annual,approved")
    page = quote(site, "2026-06-12", "2026-06-17", part="until")
    assert "2.5 days" in page and "That leaves 2.5 days on 17 Jun 2026" in page
    page.press("Send the request", reason="A wedding")
    assert balance(site) == "5,0,0,5,2.5" and site.export("leaves --employee E/1") == []
    queue = sign_in(site, MEERA).get("/console/queue")
    assert "Annual, 2.5 days. That leaves 2.5 on" in queue
    assert "Carl Colleague : Tue 16 Jun to Wed 17 Jun 2026" in queue
    said = queue.press("Approve").said
    assert "Approved. Asha Secret: Annual, Fri 12 Jun to Wed 17 Jun 2026 (first half)" in said
    assert site.export("requests", "kind type date to state") == [
        "leave,Annual,2026-06-12,2026-06-17,approved"
    ]
    assert site.export("corrections") == []
    assert balance(site) == "5,0,0,5,2.5"
    assert len(queue.follow("The team's June").tree.xpath("//td/*[contains(@class, 'leave')]")) == 5
    site.at("2026-06-20T12:00+05:30")
    assert balance(site) == "5,2.5,0,2.5,0"
    assert sum(map(float, site.export("attendance --employee E/1", "leave_days"))) == 2.5
    home = sign_in(site, ASHA).get("/console/me/time-away")
    assert "Annual 2.5 days" in home
    assert "Taken 17 Jun 2026 −0.5 2.5" in home.follow("Annual")  # noqa: RUF001
    assert site.export("leave_register --employee E/1 --from 2026-06-17", "event days balance") == [
        "brought forward,,3",
        "taken,-0.5,2.5",
    ]


def test_a_late_holiday_and_backdated_leave_move_the_balance_and_what_lapsed(five_days):
    site = five_days
    ask(site, "2026-06-08", "2026-06-09")
    answer(site)
    site.at("2027-06-10T12:00+05:30")
    assert balance(site) == "10,2,1,7,0"
    site.run("close 2026-06")
    site.load("holidays", "date,name\n2026-06-09,Fair")
    assert balance(site) == "10,1,2,7,0"
    site.load("leaves", "employee,from,to,type,status\nE/1,2026-06-22,2026-06-26,AL,approved")
    assert balance(site) == "10,6,0,4,0"
    assert "Annual 4 days" in sign_in(site, ASHA).get("/console/me/time-away")


def test_a_half_holiday_takes_half_a_day_from_a_request_and_from_its_balance(five_days):
    five_days.load("holidays", "date,name,kind\n2026-06-09,Eve,half")
    page = quote(five_days, "2026-06-08", "2026-06-15")
    assert "5.5 days" in page and "0.5 days without pay" in page
    page.press("Send the request, with the rest unpaid")
    assert five_days.export("requests", "type date to to_half")[0].endswith("2026-06-15,first")
    answer(five_days)
    assert balance(five_days) == "5,0,0,5,5"
    five_days.at("2026-06-10T12:00+05:30")
    assert balance(five_days) == "5,2.5,0,2.5,2.5"


def test_leave_can_be_asked_for_on_a_holiday_that_is_worked(five_days):
    five_days.load("holidays", "date,name\n2026-06-09,Fair")
    five_days.load("policies", "name,works_holidays\ndefault,true")
    assert "That leaves 4 days" in quote(five_days, "2026-06-09")


def test_beyond_the_balance_the_rest_is_offered_unpaid(five_days):
    ask(five_days, "2026-06-04", part="from")
    page = quote(five_days, "2026-06-08", "2026-06-15")
    assert "covers only 4.5 days" in page and "1.5 days without pay" in page
    page.press("Send the request, with the rest unpaid")
    assert five_days.export("requests", "type date from_half to to_half")[1:] == [
        "Annual,2026-06-08,,2026-06-12,first",
        "Unpaid,2026-06-12,second,2026-06-15,",
    ]
    for _ in range(3):
        assert "Approved" in answer(five_days).said
    assert balance(five_days, "--to 2026-06-30") == "5,5,0,0,0"


@pytest.mark.parametrize(
    ("policy", "type_", "last", "cost"),
    [
        ("paid,", "Unpaid", "2026-06-15", "2 days without pay."),
        ("sandwich,", "Unpaid", "2026-06-15", "4 days without pay, counting 2 days off."),
        ("paid,", "Unpaid", "2026-06-18", "7 days without pay, counting 2 days off."),
        ("worked,", "Unpaid", "2026-06-18", "5 days without pay."),
        ("paid,Annual", "Annual", "2026-06-15", "2 days without pay."),
    ],
)
def test_both_are_told_the_pay_that_payroll_will_take(five_days, policy, type_, last, cost):
    five_days.load("policies", f"name,days_off,unpaid_leave\ndefault,{policy}")
    page = quote(five_days, "2026-06-12", last, type=type_)
    assert cost in page.text.replace(" .", ".").replace(" ,", ",")
    page.press("Send the request")
    assert cost.split(" pay")[0] in sign_in(five_days, MEERA).get("/console/queue")


@pytest.mark.parametrize(
    ("policy", "granted", "first", "last", "cost"),
    [
        ("paid", "2026-06-11,2026-06-16", "2026-06-17", "", 3),  # It makes that leave a long one.
        ("paid", "2026-06-08,2026-06-19", "2026-06-20", "2026-06-22", 3),
        ("sandwich", "2026-06-12,2026-06-12", "2026-06-15", "", 3),
        ("sandwich", "2026-06-10,2026-06-10", "2026-06-15", "", 1),
    ],
)
def test_the_cost_allows_for_unpaid_leave_beside_it(five_days, policy, granted, first, last, cost):
    def unpaid():
        five_days.at("2026-07-01T12:00Z")
        (days,) = five_days.export("payroll --employee E2 --from 2026-06-06", "unpaid_days")
        return float(days)

    five_days.load("policies", f"name,days_off\ndefault,{policy}")
    five_days.load("employees", "id,exempt\nE2,true")
    five_days.load("leaves", f"employee,from,to,type,status\nE2,{granted},Unpaid,approved")
    page = quote(five_days, first, last, who=CARL, type="Unpaid")
    assert f"That is {cost} day" in page
    before = unpaid()
    asked = f"E2,{first},{last or first},Unpaid,approved"
    five_days.load("leaves", f"id,employee,from,to,type,status\nL1,{asked}")
    assert unpaid() - before == cost


def test_leave_on_a_day_that_was_worked_is_pointed_out_and_the_day_shows_the_request(five_days):
    punch(five_days, "E/1", "02 09:00 in", "02 18:00 out")
    warning, page = "there was work on Tue 2 Jun.", quote(five_days, "2026-06-02")
    assert warning in page and warning not in quote(five_days, "2026-06-02", type="On duty")
    page.press("Send the request")
    assert warning in sign_in(five_days, MEERA).get("/console/queue")
    day = sign_in(five_days, ASHA).get("/console/people/E~2F1/days/2026-06-02")
    assert "A request waits for Annual, Tue 2 Jun 2026" in day
    month = ask(five_days, "2026-06-05", "2026-06-08").follow("My month")
    dotted = month.tree.xpath("//div[contains(@class, 'waits')]/@id")
    assert dotted == ["day-2026-06-05", "day-2026-06-08"]


@pytest.mark.parametrize(
    ("first", "last", "cause"),
    [
        ("2026-06-06", "2026-06-07", "would change nothing"),
        ("2026-06-09", "2026-06-08", "before the first day"),
        ("2026-06-05", "2026-06-08", "8 June 2026 already has a request for Annual"),
        ("2062-06-09", "", "Check the year"),
        ("2026-06-09", "2062-06-09", "over a year"),
        ("2026-05-29", "", "only from"),
        ("soon", "", "not a date"),
    ],
)
def test_what_cannot_be_had_says_why(five_days, first, last, cause):
    ask(five_days, "2026-06-08")
    assert cause in quote(five_days, first, last).problem


@pytest.mark.parametrize("second", [date(2026, 6, 8), date(2026, 6, 15)])
def test_two_requests_at_once_cannot_share_a_day_or_a_balance(five_days, second):
    def send(first):
        wish = requests.Request("E/1", first, type="Annual", to=first.replace(day=first.day + 2))
        actor, write = Actor(ASHA, Via.PAGE), partial(time_away.ask, wish=wish)
        try:
            return record(five_days.app, actor, requests.KIND, write).result[0].covered == 3
        except Refusal:
            return False

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(send, [date(2026, 6, 8), second])) == [False, True]


def test_leave_that_came_by_file_is_never_refused_and_then_stops_an_approval(five_days):
    ask(five_days, "2026-06-08", "2026-06-09")
    five_days.load(
        "leaves", "employee,from,to,type,status\nE/1,2026-07-06,2026-07-13,Annual,approved"
    )
    assert "covers only 0 of those 2 days" in answer(five_days).problem
    assert "Rejected" in answer(five_days, "Reject").said


def test_leave_is_given_back_at_once_until_it_begins_and_then_by_consent(five_days):
    site = five_days
    ask(site, "2026-06-08", "2026-06-12")
    answer(site)
    page = sign_in(site, ASHA).get("/console/me/time-away").press("Give back")
    assert balance(site) == "5,0,0,5,0" and site.export("requests", "state") == ["withdrawn"]
    assert "Undone" in page.press("Undo").said
    site.at("2026-06-10T12:00+05:30")
    sign_in(site, ASHA).get("/console/me/time-away").press("Ask to give it back")
    assert balance(site) == "5,3,0,2,2"
    assert "giving back Annual, Wed 10 Jun to Fri 12 Jun" in answer(site).said
    assert balance(site) == "5,2,0,3,0"


def test_an_undo_cannot_bring_back_days_that_were_spent_since(five_days):
    page = ask(five_days, "2026-06-08", "2026-06-12").press("Withdraw")
    ask(five_days, "2026-06-15")
    assert "spent since" in page.press("Undo").problem
    assert balance(five_days) == "5,0,0,5,1"


def test_a_manager_records_for_others_and_only_asks_for_herself(five_days):
    meera = sign_in(five_days, MEERA)
    page = meera.get("/console/people/E2/time-away/new").press("See", date="2026-06-01")
    assert "Recorded" in page.press("Record it").said
    assert five_days.export("attendance --employee E2 --to 2026-06-01", "status") == ["leave"]
    ask(five_days, "2026-06-08", who=MEERA)
    (own,) = five_days.export("requests --employee M1", "id")
    assert meera.post(f"/console/people/M1/requests/{own}", approves="true").status == 403
    assert meera.get("/console/people/E3/time-away").status == 403


def test_a_request_into_a_closed_month_gives_arrears(five_days):
    five_days.load("decisions", "employee,date,status,by\nE/1,2026-06-03,absent,hr")
    five_days.at("2026-07-06T12:00+05:30")
    five_days.run("close 2026-06")
    ask(five_days, "2026-06-04")
    asked = answer(five_days)
    assert "arrears" in asked.problem
    asked.press("Yes, go ahead")
    assert five_days.export("payroll --from 2026-07-01 --employee E/1", "arrears_paid_days") == [
        "1"
    ]
    assert balance(five_days) == "5,1,0,4,0"


def test_a_site_with_no_allowances_offers_only_duty_and_home_and_leaves_its_leave_alone(company):
    company.load("leaves", "employee,from,to,type,status\nE/1,2026-06-22,2026-06-23,Sick,approved")
    page = quote(company, "2026-06-08", "2026-06-09")
    assert page.tree.xpath("//*[@name='type']/*/@value") == ["On duty", "Work from home"]
    assert "Give back" not in page.press("Send the request")
    other = page.visitor.get(page.url.replace("On+duty", "Sick").replace("06-0", "07-0"))
    assert "no allowance of Sick" in other.problem
    assert company.export("balances") == []


def test_the_answer_is_mailed_when_nudges_are_on_unless_it_is_undone(five_days):
    ask(five_days, "2026-06-08")
    answer(five_days, "Reject")
    five_days.set(DAYKEEPER_NUDGES="true")
    ask(five_days, "2026-06-09")
    answer(five_days, "Reject").press("Undo")
    answer(five_days, answer="Enjoy <it>")
    five_days.run("run swipe-out")
    (mail,) = five_days.mails()
    assert mail["Subject"] == "Your request is approved: Annual, Tue 9 Jun 2026"
    assert "Enjoy &lt;it&gt;" in body(mail) and five_days.recipients() == [ASHA]


def test_a_forgotten_resume_is_corrected_by_a_break(company):
    punch(
        company, "E2", "02 09:00 in", "02 13:00 out", "02 17:00 in", "02 18:00 out", source="remote"
    )
    day = sign_in(company, CARL).get("/console/people/E2/days/2026-06-02")
    assert "counts as present, 8 h 15 min" in day.press("Send", break_minutes="45", reason="Forgot")
    assert "8 h 15 min" in answer(company).said


def test_a_correction_that_would_change_nothing_says_so(company):
    day = sign_in(company, ASHA).get("/console/people/E~2F1/days/2026-06-01")
    assert "would change nothing" in day.press("Send", last_out="18:07", reason="Check").problem


def test_a_slip_signs_one_phone_in_for_90_days_until_hr_ends_it(company):
    company.load("employees", "id,name,location,joined,manager\nP1,Pia Plant,Pune,2026-06-01,M1")
    record_page = sign_in(company).get("/console/people/P1")
    first, again = (
        record_page.press("Make a slip").tree.xpath("//section/small/text()") for _ in "12"
    )
    assert first == again
    link = company.run("console link --employee P1").strip()
    assert Visitor(company).get(first[0]).status == 403
    company.at("2026-06-10T11:00+05:30")
    phone = Visitor(company)
    assert "Pia Plant" in phone.get(link).press("Sign in").html
    assert Visitor(company).get(link).status == 403
    page = phone.get("/console/people/P1/time-away/new").press("See", date="2026-06-11")
    assert "Undone" in page.press("Send the request").press("Undo").said
    company.run("employee rename P1 P2")
    company.at("2026-09-08T10:00+05:30")
    assert phone.get("/console/people/E2/time-away").status == 403
    assert (
        "Signed out of 1" in sign_in(company).get("/console/people/P2").press("Sign them out").said
    )
    assert phone.get("/console/me").path == "/console/sign-in"


def test_a_slip_expires_and_gives_nobody_more_power(company):
    link = company.run("console link --employee E2").strip()
    company.load("employees", f"id,email\nE2,{HR}\nM1,")
    hr = sign_in(company)
    assert "They decide your days" in hr.get("/console/people/M1").press("Make a slip").problem
    assert "address of their own" in hr.get("/console/people/E3").press("Make a slip").problem
    phone = Visitor(company)
    phone.get(link).press("Sign in")
    assert phone.get("/console/people").status == 403
    link = company.run("console link --employee M1").strip()
    company.at("2026-06-10T12:00+05:30")
    assert Visitor(company).get(link).status == 403


def test_leave_may_fall_within_a_longer_time_at_home(five_days):
    five_days.load("leave_types", "name,counts_as\nTraining,duty\nAnnual,leave")
    page = quote(five_days, "2026-06-08", "2026-06-12", type="Training")
    assert page.tree.xpath("//*[@name='type']/*/@value")[:3] == ["Annual", "Training", "Unpaid"]
    page.press("Send")
    answer(five_days)
    assert "already has Training" in quote(five_days, "2026-06-09", type="On duty").problem
    ask(five_days, "2026-06-09")
    answer(five_days)
    five_days.at("2026-06-15T12:00+05:30")
    days = five_days.export("attendance --employee E/1 --from 2026-06-08", "status")
    assert days[:3] == ["present", "leave", "present"] and balance(five_days) == "5,1,0,4,0"
    assert five_days.export("requests", "kind") == ["duty", "leave"]


def test_hr_corrects_an_allowance_whose_first_days_are_closed(five_days):
    five_days.at("2026-07-06T12:00+05:30")
    five_days.run("close 2026-06")
    hr = sign_in(five_days)
    hr.get("/console/settings/allowances").follow("Annual").press("Save", days="7")
    form = hr.get("/console/people/E~2F1/time-away").follow("Credit or take away")
    assert form.press("Add", type="Annual", date="2026-06-10", days="-1.5").said
    assert balance(five_days) == "5.5,0,0,5.5,0"


def test_a_day_with_no_punches_leads_to_a_request_that_takes_its_place_in_the_queue(five_days):
    day = sign_in(five_days, CARL).get("/console/people/E2/days/2026-06-02")
    day.follow("I was on leave").press("See what it takes", type="On duty").press("Send")
    queue = sign_in(five_days, MEERA).get("/console/queue?q=Carl")
    assert "1 request and 1 day to decide" in queue
    queue.press("Approve")
    assert five_days.export("attendance --employee E2", "status")[:2] == ["absent", "present"]


@pytest.mark.parametrize("is_used", [True, False])
@pytest.mark.parametrize("is_removed", [True, False])
def test_a_leavers_slip_does_not_pass_with_their_id(company, is_used, is_removed):
    people = "id,name,location,joined,left\nP1,{},Pune,{}"
    company.load("employees", people.format("Pia Plant", "2026-06-01,2026-06-03"))
    link, phone = company.run("console link --employee P1").strip(), Visitor(company)
    if is_used:
        phone.get(link).press("Sign in")
    company.at("2026-06-08T12:00+05:30")
    assert phone.get("/console/me").path == "/console/sign-in"
    if is_removed:
        record(company.app, Actor(HR, Via.PAGE), "employees", remove_pia)
    company.load("employees", people.format("Noor New", "2026-06-08,"))
    assert phone.get("/console/me").path == "/console/sign-in"
    assert Visitor(company).get(link).status == 403


def remove_pia(entry):
    personnel.remove(entry, [{"id": "P1"}])


def test_hr_cannot_bring_back_their_own_leave_long_after_giving_it_back(five_days):
    five_days.set(DAYKEEPER_HR_ADDRESSES=ASHA)
    ask(five_days, "2026-06-08")
    answer(five_days)
    page = sign_in(five_days, ASHA).get("/console/me/time-away").press("Give back")
    five_days.at("2026-06-09T12:00+05:30")
    assert "cannot change your own leave" in page.press("Undo").problem
    assert balance(five_days) == "5,0,0,5,0"


def test_consent_to_give_back_covers_only_the_days_that_were_asked(five_days):
    leave = "id,employee,from,to,type,status\nL1,E/1,2026-06-03,{},Annual,approved"
    five_days.load("leaves", leave.format("2026-06-04"))
    sign_in(five_days, ASHA).get("/console/me/time-away").press("Ask to give it back")
    five_days.load("leaves", leave.format("2026-06-09"))
    assert "changed since this was asked" in answer(five_days).problem
    assert five_days.export("leaves", "to status") == ["2026-06-09,approved"]


def test_a_request_takes_the_name_of_its_balance_however_it_is_spelt(five_days):
    five_days.load("allowances", "type,from,days,year_starts\nUnpaid,2026-06-01,5,Jun")
    address = "/console/people/E2/time-away/new?type=U+n+paid&date=2026-06-02"
    sign_in(five_days, CARL).get(address).press("Send")
    answer(five_days)
    assert five_days.export("leaves", "type") == ["Unpaid"]
    assert five_days.export("pay --employee E2 --from 2026-06-02", "unpaid_days")[0] == "1"


def test_leave_from_the_queue_overdraws_only_after_a_question(five_days):
    five_days.load("leave_credits", "employee,type,date,days\nE2,Annual,2026-06-01,-4")
    page = answer(five_days, "On leave", near="Carl", leave_type="Annual")
    assert "more Annual than their balance covers" in page.problem
    page.press("Yes, go ahead")
    assert five_days.export("balances --employee E2", "balance") == ["-1"]
    page = sign_in(five_days).get("/console/queue?q=Tara")
    assert "Annual leave" in page.press("On leave", leave_type="Annual").said


def test_past_leave_stands_in_the_way_of_a_request_and_of_an_undo(five_days):
    page = ask(five_days, "2026-06-01").press("Withdraw")
    leave = "employee,from,to,type,status\nE/1,2026-06-01,2026-06-01,Sick,approved"
    five_days.load("leaves", leave)
    assert "already has Sick" in quote(five_days, "2026-06-01").problem
    assert "asked for again" in page.press("Undo").problem
