"""Every route that writes, sent twice, and sent from a page that has gone stale.

A new route fails `test_every_route_that_takes_a_post_is_listed` until it has a line here.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from shared.db.tables import outbox, work_accounts
from shared.web import apps
from shared.web.links.board import actions
from tests.support.board import SAM, link_to_board, three_due
from tests.support.console import HR, Visitor, link_for, sign_in
from tests.support.people import punch
from tests.support.relays import Relay
from tests.support.site import link

ASHA, MEERA = "asha@example.com", "meera@example.com"
TUESDAY = "/console/people/E~2F1/days/2026-06-02"
AWAY = "/console/people/E~2F1/time-away"
DUTY = f"{AWAY}/new?type=On+duty&date=2026-06-08&to=2026-06-09"
CARL, SHIFT = "/console/people/E2", "/console/settings/shifts/edit?name=Day&location=&from="


class Form(NamedTuple):
    endpoint: str
    page: Callable  # from the site to the page, with whatever it needs set up
    button: str
    typed: dict
    # What makes the page stale. None where the form rests on nothing that can change.
    meanwhile: Callable | None
    has_undo: bool = True


def seen_by(address, url, *first):
    def page(site):
        for step in first:
            step(site)
        return sign_in(site, address).get(url)

    return page


def load(kind, text):
    return lambda site: site.load(kind, text)


def run(*commands):
    return lambda site: [site.run(each) for each in commands]


def ask(site, last_out="17:30"):
    assert seen_by(ASHA, TUESDAY)(site).press("Send", last_out=last_out, reason="Dentist").said


def ask_for_duty(site):
    assert seen_by(ASHA, DUTY)(site).press("Send").said


def grant_duty(site):
    assert seen_by(MEERA, DUTY)(site).press("Record it").said


def ask_again(site):
    ask(site, "23:55")


def punch_out(site):
    punch(site, "E/1", "02 19:30 out")


def a_silent_day(site):
    site.at("2026-06-04T12:00+05:30")


def the_log_arrives(site):
    punch(site, "E2", "03 09:00 in", "03 18:00 out")


def an_incident(site):
    site.sql("UPDATE assignments SET shift = 'Gone' WHERE employee = 'E2'")
    site.run("run gap-fill")


def a_preview(site):
    file = Path(site.file("date,name\n2026-06-20,Fair\n"))
    return sign_in(site).get("/console/upload").press("Preview", kind="holidays", file=file)


def short_days(site, first=4, last=13):
    site.at("2026-06-20T12:00+05:30")
    site.load("employees", "id,shift,weekend,from\nE3,,none,2026-06-01")
    ends = ("14:00 in", "17:00 out")
    punch(site, "E3", *(f"{day:02} {end}" for day in range(first, last) for end in ends))


def a_terminal(site, serial="G1"):
    site.load("terminals", "serial,location\nG1,Pune")
    site.relay = Relay(site, "Pune")
    site.relay.push(serial, ("E2", "03 09:00"), ("77", "03 09:00"))


def her_own_rows(site):
    site.set(DAYKEEPER_HR_ADDRESSES=f"{HR},{ASHA}")
    site.load("rosters", "employee,date,shift\nE/1,2026-06-08,off")
    sign_in(site, ASHA).get("/console/history").press("Undo")


def a_newcomer(site):
    site.sql(work_accounts.insert().values(address=ASHA, issuer="i", account="a", newcomer="b"))


def a_change(site):
    return sign_in(site).get(CARL).press("Save details", name="Karl")


def timer_page(site):
    punch(site, "E2", "03 01:00 in", source="remote")
    site.run("run swipe-out")
    return Visitor(site).get(link(site.mails()[-1], "timer"))


def board(*path, after=None, **typed):
    """Sam's page at the end of these links, or the one that its button `after` leads to."""

    def page(site):
        three_due(site)
        found = Visitor(site).get(link_to_board(site))
        for label in path:
            found = found.follow(label)
        return found.press(after, **typed) if after else found

    return page


def a_done_task(site):
    return board(after="Done")(site).follow("Past")


def in_another_tab(button, *path, **typed):
    def press(site):
        found = Visitor(site).get(link_to_board(site))
        for label in path:
            found = found.follow(label)
        assert found.press(button, **typed).said

    return press


def revoked(site):
    return board("Settings", "Revoke", after="Revoke")(site).visitor.get("/api/board?token=old")


def unsubscribe_page(site):
    three_due(site)
    return Visitor(site).get(link(site.mails()[0], "unsubscribe"))


def a_failed_mail(site):
    three_due(site)
    site.sql(outbox.update().values(state="set-aside", reason="Refused"))


SWAP = run("employee rename E2 X", "employee rename E3 E2", "employee rename X E3")
RENAME = load("employees", "id,name\nE2,Charles")
RETIME = load("shifts", "name,start,end\nDay,08:00,18:00")
MOVE = load("employees", "id,from,weekend\nE2,2026-06-10,Sun")
EDIT_MAIL = run("template set reminder --subject Ours")
TERMINALS = "/console/terminals"
NAME_TERMINAL = load("terminals", "serial,name\nG1,Door")
PERSON = {"id": "E9", "name": "Nina"}
HOLIDAY = {"name": "Fair", "date": "2026-06-20"}
REMOTE = load("employees", "id,remote\nE/1,yes")
FAIR = load("holidays", "date,name\n2026-06-09,Fair")
FIRM, JOB = ("Applications", "Firm A"), {"company": "Acme", "role": "Chef"}
ON_THE_20TH, FIRST_STEP = {"date": "2026-06-20"}, "applied-7"
INTERVIEWING = board(*FIRM, after="Add interview", **ON_THE_20TH)
MOVE_INTERVIEW = in_another_tab("Change interview 1", *FIRM, date="2026-06-22")
DELETE_FIRM = in_another_tab("Delete application", *FIRM)
ASKS = load("policies", "name,daily_overtime_minutes,approve_overtime\ndefault,500,true")
APPROVED = load("overtime", "employee,date,minutes\nE/1,2026-06-01,20")
GRANT = load("leaves", "employee,from,to,type,status\nE2,2026-06-01,2026-06-01,Grant,approved")
FORMS = [
    Form("history.accept", seen_by(MEERA, "/console/queue", her_own_rows), "Accept", {},
         lambda site: seen_by(HR, "/console/queue")(site).press("Decline")),
    Form("history.decline", seen_by(MEERA, "/console/queue", her_own_rows), "Decline", {},
         lambda site: seen_by(HR, "/console/queue")(site).press("Accept")),
    Form("overtime.answer", seen_by(MEERA, "/console/overtime", ASKS), "Approve", {}, APPROVED),
    Form("overtime.approve", seen_by(MEERA, TUESDAY.replace("-02", "-01"), ASKS), "Approve so much",
         {}, APPROVED),
    Form("queue.describe", seen_by(HR, "/console/queue", GRANT), "Half pay", {},
         load("leave_types", "name,paid\nGrant,0")),
    Form("time_away.ask", seen_by(ASHA, DUTY), "Send", {}, FAIR),
    Form("day.answer", seen_by(MEERA, "/console/queue", ask_for_duty), "Approve", {}, FAIR),
    Form("time_away.give_back", seen_by(ASHA, AWAY, grant_duty), "Give back", {}, run("undo last")),
    Form("me.timer", seen_by(ASHA, "/console/me", REMOTE), "Start", {}, None),
    Form("me.ask", seen_by(ASHA, TUESDAY), "Send", {"reason": "Forgot"}, ask_again),
    Form("me.withdraw", seen_by(ASHA, TUESDAY, ask), "Withdraw", {}, ask_again),
    Form("day.decide", seen_by(MEERA, TUESDAY), "Absent", {}, punch_out),
    Form("day.answer", seen_by(MEERA, TUESDAY, ask), "Approve", {}, ask_again),
    Form("day.answer", seen_by(MEERA, TUESDAY, ask), "Reject", {}, punch_out),
    Form("queue.sweep", seen_by(HR, "/console/queue", a_silent_day), "All absent", {},
         the_log_arrives),
    Form("roster.save", seen_by(MEERA, "/console/roster"), "Save", {"2026-06-06 E2": "Day"},
         load("rosters", "employee,date,shift\nE2,2026-06-06,off")),
    Form("people.add", seen_by(HR, "/console/new-person"), "Add", PERSON,
         load("employees", "id,name,location,joined\nE9,Noor,Pune,2026-06-01")),
    Form("people.save_details", seen_by(HR, CARL), "Save details", {"name": "Karl"}, RENAME),
    Form("people.save_details", seen_by(HR, CARL), "Save details", {"department": "Mill"}, SWAP),
    Form("people.change_terms", seen_by(HR, CARL), "Change terms",
         {"from": "2026-06-10", "weekend": "Fri"}, MOVE),
    Form("people.remove_terms", seen_by(HR, CARL, MOVE), "Remove", {},
         load("employees", "id,from,badge\nE2,2026-06-10,77")),
    Form("people.rename", seen_by(HR, CARL), "Rename", {"new": "E20"}, SWAP),
    Form("people.erase", seen_by(HR, CARL), "Erase", {"confirm": "E2"}, SWAP, has_undo=False),
    Form("people.sign_out", seen_by(HR, CARL), "Sign them out", {}, SWAP, has_undo=False),
    Form("tables.add", seen_by(HR, "/console/settings/holidays/new"), "Add", HOLIDAY,
         load("holidays", "date,name\n2026-06-20,Fete")),
    Form("tables.save", seen_by(HR, SHIFT), "Save", {"start": "10:00"}, RETIME),
    Form("tables.remove",
         seen_by(HR, "/console/settings/holidays/edit?date=2026-06-20&location=",
                 load("holidays", "date,name\n2026-06-20,Fair")),
         "Remove", {}, load("holidays", "date,name\n2026-06-20,Fete")),
    Form("mail.save", seen_by(HR, "/console/mail/reminder"), "Save", {"subject": "Hi"}, EDIT_MAIL),
    Form("mail.reset", seen_by(HR, "/console/mail/reminder", EDIT_MAIL), "standard words", {},
         run("template set reminder --subject Theirs")),
    Form("upload.preview_or_load", a_preview, "Load this file", {},
         load("holidays", "date,name\n2026-06-20,Fete")),
    Form("month_end.close", seen_by(HR, "/console/month-end?through=2026-06-01"), "Close", {},
         load("employees", "id,name,location,joined\nE9,Noor,Pune,2026-06-01")),
    Form("month_end.close_one", seen_by(HR, "/console/month-end"), "Close their days",
         {"employee": "E2", "last": "2026-06-01"}, None),
    Form("month_end.reopen", seen_by(HR, "/console/month-end", run("close 2026-06-01")), "Reopen",
         {}, run("close 2026-06-02")),
    Form("history.undo", a_change, "Undo", {}, RENAME),
    Form("health.resolve", seen_by(HR, "/console/health", an_incident), "Dealt with", {}, None,
         has_undo=False),
    Form("health.answer_for_account", seen_by(HR, "/console/health", a_newcomer), "Accept it", {},
         lambda site: site.sql(work_accounts.update().values(newcomer="c")), has_undo=False),
    Form("tables.add_suggested", seen_by(HR, "/console/settings/shifts", short_days), "Add it", {},
         load("shifts", "name,start,end\nTea,14:00,17:00")),
    Form("queue.schedule", seen_by(HR, "/console/queue?q=tara", short_days), "Schedule", {},
         lambda site: punch(site, "E3", *(f"{day:02} 22:00 out" for day in range(4, 13)))),
    Form("terminals.save", seen_by(HR, TERMINALS, a_terminal), "Save", {"name": "Gate"},
         NAME_TERMINAL),
    Form("terminals.remove", seen_by(HR, TERMINALS, a_terminal), "Remove this", {}, NAME_TERMINAL),
    Form("terminals.answer", seen_by(HR, TERMINALS, a_terminal), "Give them", {"employee": "E3"},
         load("employees", "id,badge\nM2,77")),
    Form("terminals.take_back", seen_by(HR, TERMINALS, a_terminal), "Take back",
         {"from": "2026-06-03", "to": "2026-06-03"}, None),
    Form("terminals.turn_away", seen_by(HR, TERMINALS, lambda site: a_terminal(site, "X1")),
         "not ours", {}, load("terminals", "serial,location\nX1,Pune")),
    Form("terminals.revoke", seen_by(HR, TERMINALS, a_terminal), "Revoke", {}, None),
    Form("account.sign_out", seen_by(ASHA, "/console/account"), "Sign out", {}, None,
         has_undo=False),
    Form("timer.handle", timer_page, "I stopped then", {"time": "10:00"},
         lambda site: punch(site, "E2", "03 11:00 out", source="remote")),
    Form("board.show", board("Settings", "Erase"), "Erase", {"address": SAM}, None, has_undo=False),
    Form("board.show", board("Settings", "Revoke"), "Revoke", {}, None, has_undo=False),
    Form("board.show", board(), "Delete task", {}, in_another_tab("Delete task")),
    Form("board.show", board(), "Done", {}, in_another_tab("Delete task")),
    Form("board.show", board(), "Move", ON_THE_20TH, in_another_tab("Move", date="2026-06-21")),
    Form("board.show", a_done_task, "Put back", {}, in_another_tab("Delete task", "Past")),
    Form("board.show", board(after="Done"), "Undo", {}, in_another_tab("Put back", "Past")),
    Form("board.show", board(*FIRM), "They replied", {},
         in_another_tab("They replied", *FIRM, date="2026-06-05")),
    Form("board.show", board(*FIRM, after="They replied"), "Remove reply", {},
         in_another_tab("Change date", *FIRM, date="2026-06-05")),
    Form("board.show", board(*FIRM), "Set status", {"status": "rejected"},
         in_another_tab("Set status", *FIRM, status="offer")),
    Form("board.show", board(*FIRM), "Stop reminding", {}, DELETE_FIRM),
    Form("board.show", board(*FIRM, after="Stop reminding"), "Remind me again", {}, DELETE_FIRM),
    Form("board.show", board(*FIRM), "Save details", {"contact": "Ann"},
         in_another_tab("Save details", *FIRM, contact="Bob")),
    Form("board.show", board(*FIRM), "Add interview", ON_THE_20TH, DELETE_FIRM),
    Form("board.show", INTERVIEWING, "Change interview 1", {"date": "2026-06-21"}, MOVE_INTERVIEW),
    Form("board.show", INTERVIEWING, "Remove interview 1", {}, MOVE_INTERVIEW),
    Form("board.show", board(*FIRM), "Delete application", {},
         in_another_tab("Save details", *FIRM, contact="Bob")),
    Form("board.show", board("Add application"), "Add application", JOB, None),
    Form("board.show", board("Settings"), "Save", {"name": "Sam"},
         in_another_tab("Save", "Settings", name="Samuel")),
    Form("board.show", board("Settings"), "Keep these days", {FIRST_STEP: "5"},
         in_another_tab("Keep these days", "Settings", **{FIRST_STEP: "6"})),
    Form("board.show", board("Settings"), "Stop the mail", {},
         in_another_tab("Stop the mail", "Settings")),
    Form("board.show", board("Settings", after="Stop the mail"), "Send me the mail", {},
         in_another_tab("Send me the mail", "Settings")),
]  # fmt: skip

# These have no message with an Undo, and rest on nothing that a page shows.
OTHERS = [
    Form("health.retry_mail", seen_by(HR, "/console/health", a_failed_mail), "again", {}, None),
    Form("terminals.make_token", seen_by(HR, TERMINALS), "token", {}, None),
    Form("people.slip", seen_by(HR, CARL, load("employees", "id,email\nE2,")), "slip", {}, None),
    Form("sign_in.send_link", lambda site: Visitor(site).get("/console"), "Mail me",
         {"address": ASHA}, None),
    Form("sign_in.use_link", lambda site: Visitor(site).get(link_for(site, HR)), "Sign in", {},
         None),
    Form("board_entrance.new_link", revoked, "link", {"address": SAM}, None),
    Form("board_entrance.unsubscribe", unsubscribe_page, "Stop the mail", {}, None),
]  # fmt: skip
READ_ONLY = {"mail.preview", "health.try_parts"}


def each_of(forms):
    return pytest.mark.parametrize("form", forms, ids=[each.endpoint for each in forms])


def test_every_route_that_takes_a_post_is_listed():
    taken = {rule.endpoint for rule in apps.pages().url_map.iter_rules() if "POST" in rule.methods}
    assert taken == {each.endpoint for each in FORMS + OTHERS} | READ_ONLY


def test_every_action_of_the_board_is_listed():
    assert sum(each.endpoint == "board.show" for each in FORMS) == len(actions.ACTIONS)


@each_of(FORMS)
def test_a_repeat_saves_nothing_and_gets_the_first_answer(company, form):
    page = form.page(company)
    sent = page.form(form.button, **form.typed)
    routes = apps.pages().url_map.bind("localhost")
    assert routes.match(urlsplit(sent[1]).path, "POST")[0] == form.endpoint
    cookies, first = dict(page.visitor.cookies), page.visitor.send(*sent)
    if "Nothing is saved yet" in first.problem:
        sent = first.form("Yes, go ahead")
        first = page.visitor.send(*sent)
    assert first.status == 200 and not first.problem, first
    saved, page.visitor.cookies = company.snapshot(), cookies
    again = page.visitor.send(*sent)
    assert (again.status, again.path, again.said) == (200, first.path, first.said)
    assert bool(again.tree.xpath("//dialog//form[@method='post']")) == form.has_undo
    assert company.snapshot() == saved


@each_of(OTHERS)
def test_a_repeat_with_no_undo_saves_and_mails_nothing_more(company, form):
    page = form.page(company)
    sent, cookies = page.form(form.button, **form.typed), dict(page.visitor.cookies)
    routes = apps.pages().url_map.bind("localhost")
    assert routes.match(urlsplit(sent[1]).path, "POST")[0] == form.endpoint
    before, first = company.snapshot(), page.visitor.send(*sent)
    saved, mailed, page.visitor.cookies = company.snapshot(), company.recipients(), cookies
    assert first.status == 200 and saved != before
    assert page.visitor.send(*sent).text == first.text
    assert (company.snapshot(), company.recipients()) == (saved, mailed)


@each_of([each for each in FORMS if each.meanwhile])
def test_a_form_is_not_saved_over_what_it_did_not_show(company, form):
    page = form.page(company)
    form.meanwhile(company)
    history = company.export("history")
    refused = page.press(form.button, **form.typed)
    if "Nothing is saved yet" in refused.problem:
        refused = refused.press("Yes, go ahead")
    assert 400 <= refused.status < 500 or "Nothing changed" in refused.said, refused
    assert company.export("history") == history
