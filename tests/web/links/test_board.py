"""The board with no scripts, slips and all."""

from urllib.parse import parse_qs, urlsplit

import pytest

from shared.core.links import Links, Purpose
from tests.support.board import SAM, link_to_board, open_board, tasks_on, three_due, to_do
from tests.support.console import Visitor
from tests.support.site import link


@pytest.fixture
def board(site):
    site.ids = three_due(site)
    return open_board(site)


@pytest.fixture
def firm_a(board):
    return board.follow("Chef at Firm A")


def inputs(site):
    return [site.export(kind) for kind in ("applications", "interviews")], to_do(
        site, "id due note"
    )


@pytest.mark.parametrize(
    ("button", "typed"),
    [
        ("Done", {}),
        ("Move", {"date": "2026-06-20"}),
        ("Delete task", {}),
        ("They replied", {}),
        ("Set status", {"status": "rejected"}),
        ("Stop reminding me", {}),
        ("Add interview", {"date": "2026-06-07"}),
        ("Save details", {"contact": "Ana Ruiz"}),
        ("Delete application", {}),
    ],
)
def test_every_change_is_saved_once_and_can_be_undone(site, firm_a, button, typed):
    before = inputs(site)
    changed = firm_a.press(button, **typed)
    assert inputs(site) != before
    after = site.snapshot()
    again = firm_a.press(button, **typed)
    assert again.said == changed.said and site.snapshot() == after
    assert again.press("Undo").said == again.press("Undo").said == "Undone."
    tasks_on(site, "06-09")
    assert inputs(site) == before


def test_a_change_to_one_application_leaves_the_others_tasks_to_be_mailed(site, firm_a):
    site.at("2026-06-15T01:00Z")
    firm_a.press("Save details", contact="Ana Ruiz")
    assert to_do(site) == ["A,14", "B,7", "C,7"]
    tasks_on(site, "06-15")
    assert "2 follow-ups to send" in [mail["Subject"] for mail in site.mails()]


def test_an_application_is_added_once_and_its_task_is_there_at_once(site, board):
    form = board.follow("Add application")
    typed = {"company": "Acme, Inc.", "role": "Cook", "applied": "2026-05-31"}
    added = form.press("Add application", **typed)
    assert added.said == (
        "Added. 1 task came onto your list. "
        "The next follow-up comes on Sun 14 Jun, counted from when you applied."
    )
    assert "already have" in form.press("Add application", **typed | {"company": "ACME"}).said
    assert len(to_do(site)) == 4
    assert added.press("Undo").path == "/api/board/applications"
    assert len(to_do(site)) == 3
    assert site.recipients().count(SAM) == 1


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("company", "  ", "needs a value"),
        ("role", "x" * 201, "over 200"),
        ("applied", "2062-06-01", "still to come"),
        ("contact_email", "ana at example", "not one mail address"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(board, field, value, cause):
    typed = {"company": "Acme", "role": "Cook", "contact": "Ana"} | {field: value}
    page = board.follow("Add application").press("Add application", **typed)
    assert page.status == 400 and cause in page.problem
    assert {name: page.value(name) for name in typed} == typed


def test_interviews_are_added_changed_and_removed(site, firm_a):
    page = firm_a.press("Add interview", date="2026-06-12")
    assert page.said == (
        "Interview added for Fri 12 Jun. 1 task left your list. "
        "The next follow-up comes on Sat 13 Jun, counted from your interview on Fri 12 Jun."
    )
    assert "already have" in page.press("Add interview", date="2026-06-12").said
    page = page.press("Add interview", date="2026-06-10")
    assert "Thu 11 Jun, counted from your interview on Wed 10 Jun" in page.said
    page = page.press("Change interview 2", date="2026-06-11")
    assert site.export("interviews", "date") == ["2026-06-10", "2026-06-11"]
    assert "before you applied" in page.press("Add interview", date="2025-06-12").problem
    page = page.press("Remove interview 2").press("Remove interview 1")
    assert "1 task came onto your list" in page.said
    assert to_do(site) == ["A,7", "B,7", "C,7"]


@pytest.mark.parametrize(
    ("button", "typed", "truth"),
    [
        ("Set status", {"status": "offer"}, "No follow-ups come while it is marked “Offer”."),
        ("Stop reminding me", {}, "Reminders are off"),
        ("They replied", {}, "nothing to chase"),
    ],
)
def test_an_interview_that_will_bring_nothing_says_so(firm_a, button, typed, truth):
    assert truth in firm_a.press(button, **typed).press("Add interview", date="2026-06-05").said


def test_an_overtaken_task_says_why_and_can_be_put_back(site, board):
    page = board.press("They replied", near="Firm A")
    assert "Firm A" not in page and to_do(site) == ["B,7", "C,7"]
    page = page.follow("Past")
    assert "They replied" in page
    page.press("Put back on my list")
    assert to_do(site) == ["A,7", "B,7", "C,7"]


def test_a_reply_or_a_mute_that_a_file_gave_can_be_taken_off(site, firm_a):
    site.load("applications", "id,status,replied\nA,muted,2026-06-07")
    firm_a.visitor.get(firm_a.url).press("Remove reply").press("Remind me again")
    assert "A,7" in to_do(site)


def test_a_note_follows_its_contact_and_its_owners_name(site, firm_a):
    site.load("applications", "id,contact\nA,Old Name <old@example.com>")
    assert "not signed" in open_board(site)
    open_board(site).follow("Settings").press("Save", name="Sam Roy")
    address = "jürgen.müller@firma.example"
    page = firm_a.visitor.get(firm_a.url).press(
        "Save details", contact="Müller, Jürgen", contact_email=f"Jürgen <{address}>"
    )
    mailto = urlsplit(page.tree.xpath("//a[.='Open in mail']/@href")[0])
    (note,) = parse_qs(mailto.query)["body"]
    assert mailto.path == "j%C3%BCrgen.m%C3%BCller@firma.example" and f"To {address}" in page
    assert note.startswith("Hello Jürgen Müller,") and note.endswith("Thank you,\r\nSam Roy")


def test_an_old_tab_saves_only_what_was_typed_into_it(site, firm_a):
    new = firm_a.visitor.get(firm_a.url)
    new = new.press("Save details", contact="Ana Ruiz", contact_email="ana@example.com")
    new.press("Set status", status="offer")
    firm_a.press("Save details", role="Cook")
    firm_a.press("Set status")
    refused = firm_a.press("Save details", contact="Bo Li")
    assert refused.status == 409 and "Changed meanwhile to: Ana Ruiz" in refused
    saved = site.export(f"applications --owner {SAM}", "role status contact contact_email")
    assert saved[0] == "Cook,offer,Ana Ruiz,ana@example.com"


def test_undo_stays_within_reach_for_a_week(site, board, firm_a):
    before = inputs(site)
    board.follow("Settings").press("Save", timezone="Asia/Kolkata")
    firm_a.press("Delete application")
    site.at("2026-06-14T06:00Z")
    page = board.follow("My changes")
    assert "Deleted Chef at Firm A" in page and "Asia/Kolkata. 8 Jun 2026, 11:30" in page
    assert "Undone" in page.press("Undo", near="Firm A") and inputs(site) == before
    site.at("2026-06-15T06:00Z")
    assert "Nothing yet" in board.follow("My changes")


def test_an_owner_chooses_their_own_days_and_no_deleted_task_returns(site, board):
    board.press("Delete task", near="Firm A")
    days = {"applied-7": "8", "applied-14": "", "applied-21": "10"}
    board.follow("Settings").press("Keep these days", **days)
    assert "comes on Thu 11 Jun" in board.follow("Chef at Firm B")
    assert tasks_on(site, "06-10", "application step") == ["B,7", "C,7"]
    tasks_on(site, "06-11")
    assert to_do(site, "due title") == [f"2026-06-11,Send Firm {id_} a last note" for id_ in "ABC"]
    assert len(tasks_on(site, "06-22")) == 5
    assert tasks_on(site, "06-22", "step", "other@example.com") == ["21", "7"]


def test_days_that_are_out_of_order_are_refused(board):
    page = board.follow("Settings").press("Keep these days", **{"interview-5": "1"})
    assert "Ask them about next steps: it must come after" in page.problem
    assert page.value("interview-5") == "1"


def test_a_link_opens_only_its_owners_data(site, board):
    url, theirs = link_to_board(site), open_board(site, "other@example.com").press("Done")
    before = site.snapshot()
    for page in ("", "/past", "/applications", "/application", "/download"):
        there = url.replace("?", f"{page}?") + "&id=X" * (page == "/application")
        assert "Firm X" not in site.http("GET", there + "&what=tasks").text
    on_tasks = ("done", "reopen", "move", "delete")
    others = "replied unreplied status mute unmute edit interview delete-application"
    for action in (*on_tasks, *others.split(), "move-interview", "remove-interview"):
        id_ = site.ids["X"] if action in on_tasks else "X"
        form = {"action": action, "id": id_, "date": "2026-06-07"}
        assert site.http("POST", url, form=form).status_code == 404
    for entry in (theirs.value("entry"), site.export("history")[0]["id"], 987654321):
        assert site.http("POST", url, form={"action": "undo", "entry": entry}).status_code == 403
    assert site.snapshot() == before


@pytest.mark.parametrize("how", ["revoked", "revoked by command", "expired", "mangled"])
def test_a_dead_link_offers_a_new_one_even_with_the_mail_stopped(site, board, how):
    url = link_to_board(site)
    board.follow("Settings").press("Stop the mail")
    if how == "revoked":
        form = board.follow("Settings").follow("Revoke all links")
        for page in (form.press("Revoke all links") for _ in range(2)):
            assert "has stopped working" in page and link_to_board(site)[-20:] not in page.html
    elif how == "revoked by command":
        site.run("owner revoke Sam@example.com")
    elif how == "expired":
        site.at("2026-07-09T06:00Z")
    else:
        url = url.replace("?token=", "/token")
    dead = Visitor(site).get(url)
    assert dead.status == 403 and dead.value("address") == ("" if how == "mangled" else SAM)
    assert SAM in dead.press("Mail me a new link", address="Sam@example.com ").said
    assert "Firm A" in Visitor(site).get(link(site.mails()[-1], "board"))


def test_asking_for_a_link_tells_nothing_and_is_limited(site, board):
    form = Visitor(site).get("/api/board/new-link")
    known, unknown = (form.press("Mail me", address=who) for who in (SAM, "who@example.com"))
    assert SAM in known.said and known.text == unknown.text.replace("who@", "sam@")
    form.press("Mail me", address=SAM)
    assert site.recipients().count(SAM) == 2  # The digest, and one link for two taps.
    for _ in range(5):
        Visitor(site).get(form.url).press("Mail me", address=SAM)
    assert site.recipients() == ["other@example.com", *[SAM] * 4]
    assert "not one mail address" in form.press("Mail me", address="sam").problem


def test_one_click_stops_the_mail_but_opening_the_link_does_not(site, board):
    mail = next(mail for mail in site.mails() if SAM in mail["To"])
    url = mail["List-Unsubscribe"].strip("<>")
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    site.http("GET", url)
    tasks_on(site, "06-15")
    site.http("POST", url, form={"List-Unsubscribe": "One-Click"})
    assert len(tasks_on(site, "06-22")) == 9
    assert site.recipients().count(SAM) == 2
    assert site.http("GET", url.replace("unsubscribe", "board")).status_code == 403
    assert "back on" in Visitor(site).get(url).press("Send me the mail again")


def test_a_link_of_the_last_release_opens_a_board_made_by_plain_sql(site):
    site.at("2026-06-08T06:00Z")
    site.sql(f"INSERT INTO applications (id, owner, company, role) VALUES ('1', '{SAM}', 'F', 'R')")
    page = Visitor(site).get(Links(site.app.settings, site.app.now).make(Purpose.BOARD, SAM, 0))
    page = page.follow("Applications").follow("F · R").press("Delete application")
    assert "No applications yet" in page
    assert "F · R" in page.press("Undo")


def test_erasing_asks_first_and_leaves_nothing(site, board):
    unsubscribe = next(link(mail, "unsubscribe") for mail in site.mails() if SAM in mail["To"])
    page = board.press("Done").follow("Settings").follow("Erase everything")
    assert "Nothing was erased" in page.press("Erase everything", address="yes").problem
    for _ in range(2):
        assert "is erased" in page.press("Erase everything", address=SAM.upper())
    assert site.http("POST", unsubscribe).status_code == 200
    assert SAM not in repr(site.snapshot())
    site.load("applications", f"id,owner,company,role\n1,{SAM},Firm,Chef")
    assert site.http("GET", board.url).status_code == 403


def test_a_message_is_not_shown_once_it_may_be_untrue(site, board):
    done = board.press("Done")
    assert done.said.startswith("Done") and not board.visitor.get(done.url + "x").said
    done.press("Undo")
    assert "undone since" in board.visitor.get(done.url).said


def test_a_search_that_finds_nothing_leads_back_to_all(board):
    page = board.visitor.get(board.follow("Applications").url + "&q=zebra")
    assert "None found" in page and "Firm A" not in page
    page = page.press("Find", q="firm b")
    assert "Firm B" in page and "Firm A" not in page
