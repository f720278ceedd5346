import pytest
import sqlalchemy as sa

from shared.web import apps, current, fields
from tests.support import databases
from tests.support.console import words
from tests.support.people import punch

QUEUE = "/console/queue"
SICK = "employee,from,to,type,status\nE2,2026-06-01,2026-06-02,Sick,approved"


@pytest.fixture
def meera(company, sign_in):
    return sign_in("meera@example.com")


def titles(page):
    return [words(each) for each in page.tree.xpath("//article//h2")]


def day(site, who, columns="status worked_minutes approval", date="2026-06-02"):
    return site.export(f"attendance --employee {who} --from {date} --to {date}", columns)[0]


def asha_asks(sign_in, last_out="19:30"):
    page = sign_in("asha@example.com").get(ashas_day(sign_in))
    return page.press("Send the request", last_out=last_out, reason="At a <b>client</b>")


def ashas_day(sign_in):
    return sign_in().get(QUEUE).follow("Asha Secret").path


def test_a_manager_has_their_own_teams_days_and_an_absence_is_one_item(meera):
    page = meera.get(QUEUE)
    assert titles(page) == [
        "Asha Secret E/1 · Tue 2 Jun",
        "Carl Colleague E2 · Mon 1 Jun to Tue 2 Jun",
    ]
    assert "3 days to decide" in page


def test_month_end_can_ask_for_the_days_up_to_a_date(meera):
    page = meera.get(f"{QUEUE}?to=2026-06-01").press("Find", q="e")
    assert titles(page) == ["Carl Colleague E2 · Mon 1 Jun"]
    assert len(titles(page.follow("Show them too"))) == 2


def test_the_boss_sees_every_depth_and_hr_everybody_but_nobody_themselves(company, sign_in):
    company.set(DAYKEEPER_HR_ADDRESSES="tara@example.com")
    everybody = {"Asha", "Bina", "Carl", "Meera", "Omar", "Tara"}
    for name in ("Bina", "Tara"):
        page = sign_in(f"{name.lower()}@example.com").get(QUEUE)
        assert {title.split()[0] for title in titles(page)} == everybody - {name}
    refused = page.visitor.post("/console/people/E3/decisions", status="present", day="2026-06-02")
    assert "Nobody decides their own day" in refused
    assert company.export("decisions") == []


def test_one_tap_takes_the_suggested_time_shows_the_result_and_can_be_undone(company, meera):
    page = meera.get(QUEUE).press("Save", near="Asha")
    assert page.said == "Asha Secret, Tue 2 Jun: present, 9 h 07 min."
    assert len(titles(page)) == 1
    assert day(company, "E/1") == "present,547,approved"
    assert len(titles(page.press("Undo"))) == 2
    assert day(company, "E/1") == "incomplete,,pending"


def test_without_a_shift_one_tap_takes_their_usual_time(site, sign_in):
    site.at("2026-06-03T12:00+05:30")
    site.load("locations", "name,timezone\nGoa,Asia/Kolkata")
    site.load("employees", "id,name,joined,location\nG1,Gita,2026-05-28,Goa")
    usual = (f"G1,2026-{day} {at}" for day in ("05-28", "05-29") for at in ("08:00", "14:29"))
    site.load("punches", "\n".join(["employee,time", *usual, "G1,2026-06-01 08:00"]))
    page = sign_in().get(QUEUE)
    assert "The suggested time is the usual one" in page
    assert page.press("Save").said == "Gita, Mon 1 Jun: present, 6 h 30 min."


def test_a_guess_on_a_stale_page_does_not_replace_the_punch_that_has_arrived(company, meera):
    stale = meera.get(QUEUE)
    company.load("punches", "employee,time,direction\nE/1,2026-06-02 19:30,out")
    assert "Tue 2 Jun: present, 10 h 37 min" in stale.press("Save", near="Asha").problem
    assert company.export("decisions") == []


def test_one_tap_settles_a_whole_absence_with_each_days_own_shift(company, meera):
    company.load("shifts", "name,start,end\nHalf,09:00,13:00")
    company.load("rosters", "employee,date,shift\nE2,2026-06-01,Half")
    meera.get(QUEUE).press("Worked the shift", near="Carl")
    assert day(company, "E2", date="2026-06-01") == "present,240,approved"
    assert day(company, "E2") == "present,540,approved"


def test_a_double_tap_saves_once_even_from_two_tabs(company, meera):
    form, other = (meera.get(QUEUE).form("Absent", near="Carl") for _ in range(2))
    pages = [meera.send(*each) for each in (form, form, other)]
    assert pages[0].said == pages[1].said == "Carl Colleague, Mon 1 Jun to Tue 2 Jun: absent."
    assert "As it is now" in pages[2].problem
    assert len(company.export("decisions")) == 2


def test_a_stale_page_does_not_replace_a_newer_decision(company, meera, sign_in):
    stale = meera.get(QUEUE)
    sign_in().get(QUEUE).press("On leave", near="Carl", leave_type="Sick")
    page = stale.press("Absent", near="Carl")
    assert "has changed since you opened the page" in page.problem
    assert company.export("leaves", "employee from to type") == ["E2,2026-06-01,2026-06-02,Sick"]
    assert not company.export("decisions")


def test_leave_that_came_after_the_page_was_loaded_is_not_overruled(company, meera):
    stale = meera.get(QUEUE)
    company.load("leaves", SICK)
    assert "Tue 2 Jun: Sick leave" in stale.press("Absent", near="Carl").problem
    assert company.export("decisions") == []


def test_a_decision_that_later_punches_contradict_is_kept_or_dropped(company, meera):
    meera.get(QUEUE).press("Absent", near="Carl")
    punch(company, "E2", "02 09:00 in", "02 18:00 out")
    kept = meera.get(QUEUE).press("Keep it as absent")
    assert day(company, "E2", "status approval") == "absent,approved"
    kept.press("Undo").press("Go by the punches")
    assert day(company, "E2") == "present,540,auto"


def test_changing_a_decision_drops_what_went_with_the_old_one(company, meera):
    page = meera.get("/console/people/E2/days/2026-06-02")
    page = page.press("Save the decision", status="present", paid="0.5", hours="4h30")
    page = page.press("Save the decision", first_in="09:00", last_out="14:00")
    assert page.said.endswith("present, 5 h 00 min, half paid.")
    assert "Nothing changed" in page.press("Save the decision").said
    page = page.visitor.get(page.path)
    assert page.press("Save the decision", status="absent").said.endswith(": absent.")
    assert day(company, "E2", "status first_in") == "absent,"


@pytest.mark.parametrize("typed", ["7:30", "7h30", "7 h 30 min", "7.5", "7,5h"])
def test_hours_are_taken_as_people_type_them(typed):
    assert fields.length_of_day(typed) == 450


@pytest.mark.parametrize("typed", ["25:00", "24:01", "7.30", "7:5", "-1", "soon"])
def test_hours_that_cannot_be_right_are_refused(typed):
    with pytest.raises(ValueError, match="hours"):
        fields.length_of_day(typed)


def test_input_that_settles_a_day_takes_it_off_the_queue(company, meera):
    meera.get(QUEUE)
    company.load("leaves", SICK)
    punch(company, "E/1", "02 18:00 out")
    assert "Nothing waits" in meera.get(QUEUE)


def test_a_night_at_its_break_is_not_yet_asked_about(company, meera):
    company.load("shifts", "name,start,end\nNight,22:00,06:00")
    company.load("rosters", "employee,date,shift\nE2,2026-06-03,Night")
    company.at("2026-06-04T01:10+05:30")
    punch(company, "E2", "03 22:00 in", "04 01:00 out")
    assert "Short day" not in meera.get(QUEUE)
    company.at("2026-06-04T06:00+05:30")
    assert "Short day" in meera.get(QUEUE)


def test_a_closed_day_says_that_it_will_be_paid_as_arrears(company, meera):
    stale = meera.get(QUEUE)
    company.run("close 2026-06-02")
    asked = stale.press("Save", near="Asha")
    assert "arrears" in asked.problem and company.export("decisions") == []
    page = asked.press("Yes, go ahead")
    assert "No open day waits" in page
    assert day(company, "E/1") == "incomplete,,pending"
    closed = page.follow("Closed months")
    assert titles(closed) == ["Carl Colleague E2 · Mon 1 Jun to Tue 2 Jun"]
    assert "Nothing waits" in closed.press("On leave", leave_type="Sick").press("Yes, go ahead")
    arrears = company.export(
        "payroll --from 2026-06-03 --to 2026-06-03", "employee arrears_paid_days"
    )
    assert {"E/1,1", "E2,2"} <= set(arrears)


def test_a_database_that_is_down_loses_nothing(company, meera):
    page = meera.get(QUEUE)

    def fail(connection, cursor, sql, *_):
        if sql.startswith("INSERT INTO decisions"):
            raise sa.exc.OperationalError(sql, None, Exception("the server went away"))

    company.set(DAYKEEPER_DATABASE_RETRY_SECONDS=0)
    sa.event.listen(sa.Engine, "before_cursor_execute", fail)
    try:
        down = page.press("Save", near="Asha", last_out="17:53")
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", fail)
    assert (down.status, company.export("decisions")) == (503, [])
    assert "9 h 00 min" in down.press("again").said


@pytest.mark.skipif(databases.DIALECT != "sqlite", reason="Only there does a writer lock it all.")
def test_a_page_does_not_wait_long_for_a_locked_database(company, meera, monkeypatch):
    page = meera.get(QUEUE)
    monkeypatch.setitem(apps.pages().config, current.PATIENCE, 1)
    busy = company.app.database.write(lambda _: page.press("Save", near="Asha", last_out="17:53"))
    assert busy.status == 503
    assert "9 h 00 min" in busy.press("again").said


def test_a_slip_in_a_time_is_refused_and_kept(company, meera):
    page = meera.get(QUEUE).follow("Asha Secret")
    page = page.press("Save the decision", first_in="09:00", last_out="06:00", reason="Forgot")
    assert "21 h 00 min" in page.problem
    assert page.tree.xpath("//*[@id='decide']//*[@name='reason']/@value") == ["Forgot"]
    page = page.press("Save the decision", last_out="18:00")
    assert (page.path, day(company, "E/1", "worked_minutes note")) == (QUEUE, "540,Forgot")


def test_any_day_can_be_decided_and_handed_back(company, meera):
    page = meera.get("/console/people/E2/days/2026-06-10")
    page = page.press("Save the decision", hours="7:30", paid="0.5", excused="true")
    assert "present, 7 h 30 min, half paid" in page.said
    assert page.value("hours") == "7:30"
    assert "Decided" not in page.press("Hand it back to the rules")
    assert meera.get("/console/people/E2/days/2026-05-31").status == 404


def test_a_request_comes_first_and_an_approved_one_is_a_decision(company, meera, sign_in):
    asha_asks(sign_in)
    page = meera.get(QUEUE)
    assert "1 request and 2 days to decide" in page
    assert "At a <b>client</b>" in page
    page = page.press("Approve", answer="Thanks")
    assert page.said == "Approved. Asha Secret, Tue 2 Jun: present, 10 h 37 min."
    assert day(company, "E/1", "last_out note") == "2026-06-02T19:30:00+05:30,At a <b>client</b>"
    assert "Asks for a correction" in page.press("Undo")
    assert company.export("decisions") == []


def test_a_rejected_request_leaves_the_day_waiting_and_keeps_its_answer(company, meera, sign_in):
    asha_asks(sign_in)
    stale = sign_in().get(QUEUE)
    page = meera.get(QUEUE).press("Reject", answer="You left at five")
    assert "No punch on leaving" in page
    assert "already rejected by meera@example.com" in stale.press("Approve").problem
    assert "Answer: You left at five" in sign_in("asha@example.com").get(ashas_day(sign_in))


def test_a_request_that_was_changed_meanwhile_is_not_approved_unseen(company, meera, sign_in):
    asha_asks(sign_in)
    stale = meera.get(QUEUE)
    asha_asks(sign_in, "23:00")
    page = stale.press("Approve")
    assert "already withdrawn" in page.problem
    assert "23:00" in page
    assert company.export("decisions") == []


def test_a_request_that_was_undone_is_never_taken_for_the_next(company, meera, sign_in):
    sent = asha_asks(sign_in, "18:00")
    stale = meera.get(QUEUE)
    sent.press("Undo")
    asha_asks(sign_in, "23:55")
    assert "taken back" in stale.press("Approve").problem
    assert company.export("decisions") == []


def test_a_punch_that_arrives_while_a_request_is_shown_is_not_overruled(company, meera, sign_in):
    asha_asks(sign_in)
    stale = meera.get(QUEUE)
    punch(company, "E/1", "02 17:00 out")
    assert "present, 8 h 07 min" in stale.press("Approve").problem
    assert company.export("decisions") == []


def test_a_request_during_a_pause_does_not_end_the_day(company, meera, sign_in):
    company.at("2026-06-03T13:10+05:30")
    punch(company, "E2", "03 09:30 in", "03 13:00 out", source="remote")
    page = sign_in("carl@example.com").get("/console/people/E2/days/2026-06-03")
    page.press("Send the request", first_in="09:00", reason="I started the timer late")
    company.at("2026-06-03T23:00+05:30")
    punch(company, "E2", "03 14:00 in", "03 18:00 out", source="remote")
    assert "present, 8 h 00 min" in meera.get(QUEUE).press("Approve", near="Carl").said


def test_a_terminal_that_was_down_is_one_item_for_each_persons_own_scope(company, meera, sign_in):
    company.at("2026-06-08T12:00+05:30")
    punch(company, "E/1", "05 09:00 in", "05 18:00 out")
    hr = sign_in()
    silence = "Nobody at Pune punched from 3 Jun 2026 to 4 Jun 2026"
    assert titles(hr.get(QUEUE)).count(silence) == 1
    assert "Carl Colleague E2 · Fri 5 Jun" in titles(hr.get(QUEUE))
    page = sign_in("meera@example.com").get(QUEUE).press("All worked")
    assert page.said == "4 days at Pune: present."
    assert silence not in titles(page)
    assert day(company, "E2", date="2026-06-04") == "present,540,approved"
    assert day(company, "M1", date="2026-06-04") == "absent,0,pending"


def test_nobody_is_swept_in_after_the_missing_log_has_arrived(company, sign_in):
    company.at("2026-06-04T12:00+05:30")
    stale = sign_in().get(QUEUE)
    punch(company, "E2", "03 09:00 in", "03 18:00 out")
    assert "have changed" in stale.press("All worked").problem
    assert company.export("decisions") == []


def test_bad_data_is_named_and_not_passed_off_as_an_empty_queue(company, meera):
    company.sql("UPDATE assignments SET shift = 'Gone' WHERE employee = 'E2'")
    assert "Carl Colleague cannot be shown here" in meera.get(QUEUE)


def test_the_statements_do_not_grow_with_the_rows_and_no_item_is_lost_between_pages(
    company, sign_in, statements
):
    def cost(url):
        hr.get(url)
        statements.clear()
        hr.get(url)
        return len(statements)

    hr, pages = sign_in(), (QUEUE, "/console/team", "/console/team/months")
    few = list(map(cost, pages))
    rows = [(f"N{n}", f"New {n}", "2026-06-01", "Pune") for n in range(70)]
    company.load_rows("employees", "id,name,joined,location", rows)
    assert all(cost(url) <= before + 3 for url, before in zip(pages, few, strict=True))
    seen = [title for n in range(1, 5) for title in titles(hr.get(f"{QUEUE}?page={n}"))]
    assert len(seen) == len(set(seen)) == 76
    assert titles(hr.get(f"{QUEUE}?q=new 69")) == ["New 69 N69 · Mon 1 Jun to Tue 2 Jun"]


def test_a_large_company_is_healed_over_the_queue(company, sign_in):
    company.set(DAYKEEPER_CHUNK_DAYS=1)
    page = sign_in().get(QUEUE)
    assert "of 6 people are done" in page and "Nothing waits" not in page
    company.tick("swipe_out")
    company.drain_queue()
    page = page.visitor.get(QUEUE)
    assert len(titles(page)) == 6 and "brought up to date" not in page
