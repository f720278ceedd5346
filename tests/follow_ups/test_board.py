from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.people import applications
from tests.support.site import link


def set_up(site):
    site.at("2026-06-08T06:00Z")
    applications(site, "A", "B", "C")
    applications(site, "X", owner="other@example.com")
    site.run("run follow-ups")
    site.ids = {row["application"]: row["id"] for row in site.export("tasks")}
    return next(mail for mail in site.mails() if "sam@" in mail["To"])


def tasks_on(site, day):
    site.at(f"2026-06-{day}T06:00Z")
    site.run("run follow-ups")
    return sorted(site.export("tasks --owner sam@example.com", "application step due state"))


def test_the_boards_actions_in_a_browser(site, served, browser):
    url = link(set_up(site), "board")
    site.load("applications", "id,contact,role\nA,Ana <ana@example.com>,<script>alert(1)</script>")
    served()
    page = browser.new_context(
        viewport={"width": 360, "height": 700}, permissions=["clipboard-read", "clipboard-write"]
    ).new_page()
    page.goto(url)

    def card(name, *, opened=True):
        found = page.get_by_role("article", name=f"Firm {name}")
        if opened:
            found.locator("summary").press("Enter")
        return found

    def press(found, name):
        with page.expect_navigation():
            found.get_by_role("button", name=name, exact=True).press("Enter")

    first = card("A", opened=False)
    assert "<script>alert(1)</script>" in first.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    note = first.locator("pre").text_content()
    mailto = urlsplit(first.get_by_role("link").get_attribute("href"))
    assert mailto.path == "ana@example.com"
    assert parse_qs(mailto.query)["body"] == [note.replace("\n", "\r\n")]
    first.get_by_role("button", name="Copy note").press("Enter")
    first.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == note

    press(card("A"), "They replied")
    press(card("A"), "Done")
    (second := card("B")).get_by_label("Move to").fill("2026-06-20")
    press(second, "Move")
    (second := card("B")).get_by_label("Interview on").fill("2026-06-14")
    press(second, "Add interview")
    press(card("C"), "Stop reminding me")
    press(card("C"), "Delete task")
    assert page.get_by_role("status").inner_text() == "Deleted. It will not come back."
    assert tasks_on(site, "15") == [
        "A,7,2026-06-08,done",
        "B,1,2026-06-15,open",
        "B,7,2026-06-20,open",
    ]


def test_a_link_opens_only_its_owners_data(site):
    url = link(set_up(site), "board")
    before = site.snapshot()
    assert "Firm X" not in site.http("GET", url).text
    for action in ("done", "move", "delete", "replied", "interview", "mute"):
        id_ = site.ids["X"] if action in ("done", "move", "delete") else "X"
        form = {"action": action, "id": id_, "date": "2026-06-20"}
        assert site.http("POST", url, form=form).status_code == 404
    assert site.snapshot() == before


@pytest.mark.parametrize("how", ["page", "command"])
def test_a_revoked_link_stops_and_a_new_one_works(site, how):
    url = link(set_up(site), "board")
    if how == "page":
        assert "token" not in site.http("POST", url, form={"action": "revoke"}).text
    else:
        site.run("owner revoke Sam@example.com")
    assert site.http("GET", url).status_code == 403
    assert site.http("GET", site.run("owner link sam@example.com").strip()).status_code == 200


def test_one_click_stops_the_mail_but_opening_the_link_does_not(site):
    mail = set_up(site)
    url = mail["List-Unsubscribe"].strip("<>")
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    site.http("GET", url)
    tasks_on(site, "15")
    site.http("POST", url, form={"List-Unsubscribe": "One-Click"})
    assert len(tasks_on(site, "22")) == 9
    assert site.recipients().count("sam@example.com") == 2
    assert site.http("GET", url.replace("unsubscribe", "board")).status_code == 403


@pytest.mark.parametrize("sync", ["file", "sql"])
def test_a_trackers_next_sync_undoes_nothing_that_the_owner_did(site, sync):
    set_up(site)
    for path, change in (
        ("applications/A", {"replied": "2026-06-08"}),
        ("applications/B", {"muted": True}),
        ("applications/C", {"interview": "2026-06-12"}),
        ("applications/C", {"interview": "2026-06-14"}),
        (f"tasks/{site.ids['A']}", {"state": "done", "due": "2026-06-09"}),
    ):
        assert site.http("PATCH", f"/api/{path}", change).status_code == 204
    assert site.http("DELETE", f"/api/tasks/{site.ids['B']}").status_code == 204
    if sync == "file":
        site.load("applications", "id,status,replied\nA,applied,\nB,applied,\nC,applied,")
    else:
        site.sql("UPDATE applications SET status = 'applied', replied = NULL")
    assert tasks_on(site, "15") == [
        "A,7,2026-06-09,done",
        "C,1,2026-06-15,open",
        "C,7,2026-06-08,open",
    ]


def test_a_deleted_application_is_forgotten(site):
    set_up(site)
    assert site.http("DELETE", "/api/applications/X?owner=sam@example.com").status_code == 404
    assert site.http("DELETE", "/api/applications/A").status_code == 204
    site.run("application delete B")
    applications(site, "A")
    assert tasks_on(site, "09") == ["A,7,2026-06-08,open", "C,7,2026-06-08,open"]


@pytest.mark.parametrize(
    ("change", "field"), [({}, "body"), ({"state": "gone"}, "state"), ({"due": "soon"}, "due")]
)
def test_a_bad_change_names_its_field(site, change, field):
    answer = site.http("PATCH", "/api/tasks/1", change)
    assert (answer.status_code, answer.json["field"]) == (400, field)


def test_an_empty_owner_never_means_every_owner(site):
    set_up(site)
    before = site.snapshot()
    for method, path in (
        ("GET", "exports/tasks"),
        ("DELETE", f"tasks/{site.ids['X']}"),
        ("DELETE", "applications/X"),
    ):
        answer = site.http(method, f"/api/{path}?code=key&owner=")
        assert (answer.status_code, answer.json["field"]) == (400, "owner")
    assert site.export("tasks --owner ''") == []
    assert site.snapshot() == before
