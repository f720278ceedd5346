import re

import pytest

from tests.support.people import office, punch
from tests.support.relays import Relay

IDS = [f"p{n}" for n in range(6)]
CUT_OFF = "UPDATE terminal_contacts SET last_contact = '2026-06-06 03:00:00'"


@pytest.fixture
def hr(site, sign_in):
    site.at("2026-06-10T12:00+05:30")
    office(site, *IDS, "guard", shift="Day")
    return sign_in()


def terminals(hr):
    return hr.get("/console/terminals")


def test_get_started_leads_from_a_token_to_a_punch_that_counts(site, hr):
    page = hr.get("/console/set-up").follow("Connect terminals")
    first, again = (page.press("Make a token") for _ in range(2))
    relay = Relay(site)
    relay.token = first.value("token").strip()
    assert again.value("token").strip() == relay.token not in repr(site.snapshot())
    assert site.sql("SELECT COUNT(*) FROM relays") == [(2,)]
    relay.push("G1", ("p0", "10 09:00"))
    assert "Not approved" in hr.get("/console/health")
    page = terminals(hr).press("Approve", name="<b>Gate</b>", direction="in")
    assert "now count: 1" in page.said and "<b>Gate</b> · G1 · only in" in page
    assert site.export("punches", "employee direction") == ["p0,in"]
    assert "Working" in page.press("Save", name="Gate")
    assert site.export("terminals", "name direction") == ["Gate,in"]
    terminals(hr).press("Revoke").press("Yes")
    assert relay.deliver().status_code == 401


def test_each_kind_of_held_punch_has_its_answer(site, hr):
    site.load("terminals", "serial,location\nG1,Kochi")
    relay = Relay(site)
    relay.push("G1", ("77", "09 09:00"), ("78", "09 09:00"), ("p1", "10 14:00"))
    relay.push("G1", ("p2", "10 09:00"), ip="10.0.0.9")
    relay.push("X1", ("p3", "10 09:00"))
    give = "Give them the badge"
    assert "no employee 'zz'" in terminals(hr).press(give, near="badge 77", employee="zz").problem
    terminals(hr).press(give, near="badge 77", employee="p0")
    terminals(hr).press("Discard", near="badge 78")
    assert "future" in terminals(hr).press("Count them").problem
    terminals(hr).press("Count them", really="2026-06-10T09:00")
    terminals(hr).press("It is the same terminal")
    terminals(hr).press("It is not ours")
    assert [each[:19] for each in site.export("punches", "employee time")] == [
        "p0,2026-06-09T09:00",
        "p1,2026-06-10T09:00",
        "p2,2026-06-10T09:00",
    ]
    assert site.export("terminals", "serial state held") == ["G1,ok,0"]
    page = terminals(hr).press("Take back", **{"from": "2026-06-10", "to": "2026-06-10"})
    assert "2 punches will stop counting" in page
    page = page.press("Yes")
    assert len(site.export("punches")) == 1 and "2 punches taken back" in page
    page.press("Undo")
    assert len(site.export("punches")) == 3


def works(relay, serial, ids, days, ends=("09:00", "18:00")):
    relay.push(serial, *((who, f"{day:02} {end}") for day in days for end in ends for who in ids))


def items(hr):
    return [
        " ".join(each.text_content().split())
        for each in hr.get("/console/queue").tree.iter("article")
    ]


@pytest.fixture
def relay(site, hr):
    site.load("terminals", "serial,location,name\nG1,Kochi,Gate\nG2,Kochi,Lodge")
    made = Relay(site)
    works(made, "G2", ["guard"], [1, 2, 3, 4, 5, 8, 9])
    return made


def test_the_days_of_a_dead_terminals_people_are_one_item(site, hr, relay):
    works(relay, "G1", IDS[:5], [1, 2, 3])
    works(relay, "G1", IDS[:5], [4], ["09:10"])
    works(relay, "G2", IDS[5:], [1, 2, 3, 4, 5, 8])
    silence, absence = sorted(items(hr), key=lambda text: "Gate" not in text)
    assert re.search("terminal Gate .* 4 Jun 2026 and 9 Jun 2026 20 days", silence)
    assert "Name p5" in absence
    hr.get("/console/queue").press("All worked")
    assert items(hr) == [absence]
    day = site.export("attendance --employee p0 --from 2026-06-04 --to 2026-06-04")[0]
    assert (day["first_in"][11:16], day["last_out"][11:16]) == ("09:10", "18:00")


def test_a_manager_sees_and_decides_only_their_own_teams_part(site, hr, relay, sign_in):
    site.load("employees", "id,manager\np0,guard")
    works(relay, "G1", IDS, [1, 2, 3, 4, 5])
    site.run("run gap-fill")
    page = sign_in("guard@example.com").get("/console/queue")
    assert "1 person has days" in page and "2 days" in page.press("All worked").said
    assert "5 people have days" in items(hr)[0]


def test_an_absence_is_not_the_terminals_once_its_log_is_uploaded(site, hr, relay):
    works(relay, "G1", IDS, [1, 2, 3, 4, 5])
    site.sql(CUT_OFF)
    for who in IDS[1:]:
        punch(site, who, "08 09:00", "08 18:00", "09 09:00", "09 18:00")
    [absence] = items(hr)
    assert "Name p0" in absence and "Gate" not in absence


def test_those_days_settle_when_the_terminal_is_back(site, hr, relay):
    works(relay, "G1", IDS, [1, 2, 3, 4, 5])
    stale = hr.get("/console/queue")
    works(relay, "G1", IDS[1:], [8, 9])
    stale.press("All worked")
    assert site.export("decisions") == []
    [absence] = items(hr)
    assert "Name p0" in absence and "Gate" not in absence


def test_a_few_people_are_only_absent_unless_their_terminal_has_stopped_calling(site, hr, relay):
    works(relay, "G2", IDS[2:], [1, 2, 3, 4, 5, 8, 9])
    works(relay, "G1", IDS[:2], [1, 2, 3, 4, 5])
    assert len(items(hr)) == 2
    site.sql(CUT_OFF)
    [silence] = items(hr)
    assert "terminal Gate" in silence


def test_month_end_asks_before_closing_days_with_held_punches(site, hr):
    Relay(site).push("G1", ("p0", "05 09:00"))
    page = hr.get("/console/month-end?through=2026-06-06")
    assert "Punches may be missing. Punches at Kochi that are held, and do not count: 1." in page
    question = page.press("Close through")
    assert "become arrears" in question and site.export("closings") == []
    assert "Closed through" in question.press("Yes").said


def test_month_end_asks_before_closing_over_a_leavers_later_work(site, hr, relay):
    site.load("employees", "id,left\np0,2026-06-02")
    site.load("punches", "employee,time\np0,2026-06-04 09:00")
    page = hr.get("/console/month-end?through=2026-06-06")
    assert "Some work is not paid" in page
    assert "while not employed" in page.press("Close through") and site.export("closings") == []


def test_a_change_that_asks_two_questions_is_saved_after_both(site, hr, relay):
    site.run("close 2026-06-07")
    page = terminals(hr).press(
        "Take back", near="Lodge", **{"from": "2026-06-01", "to": "2026-06-01"}
    )
    assert "2 punches will stop counting" in page
    page = page.press("Yes")
    assert "touches closed days" in page
    assert page.press("Yes").said.startswith("Taken back: 2 punches.")
