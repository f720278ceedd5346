import pytest

from tests.support.board import SAM, tasks_on, three_due, to_do
from tests.support.people import applications


@pytest.mark.parametrize("sync", ["file", "sql"])
def test_a_trackers_next_sync_undoes_nothing_that_the_owner_did(site, sync):
    ids = three_due(site)
    for path, change in (
        ("applications/A", {"replied": "2026-06-08"}),
        ("applications/B", {"muted": True}),
        ("applications/C", {"interview": "2026-06-12"}),
        ("applications/C", {"interview": "2026-06-14"}),
        (f"tasks/{ids['A']}", {"state": "done", "due": "2026-06-09"}),
    ):
        assert site.http("PATCH", f"/api/{path}", change).status_code == 204
    assert site.http("DELETE", f"/api/tasks/{ids['B']}").status_code == 204
    if sync == "file":
        site.load("applications", "id,status,replied\nA,applied,\nB,applied,\nC,applied,")
    else:
        site.sql("UPDATE applications SET status = 'applied', replied = NULL")
    assert tasks_on(site, "06-15") == [
        "A,7,2026-06-09,done",
        "C,1,2026-06-15,open",
        "C,7,2026-06-08,open",
    ]


@pytest.mark.parametrize("day", [None, "2026-06-03"])
def test_a_files_reply_can_be_removed_or_put_earlier_as_on_the_board(site, day):
    applications(site, "A")
    site.load("applications", "id,replied\nA,2026-06-05")
    site.http("PATCH", "/api/applications/A", {"replied": day})
    site.load("applications", "id,replied\nA,2026-06-05")
    assert site.export("applications", "replied") == [day or ""]


def test_a_deleted_application_is_forgotten(site):
    three_due(site)
    assert site.http("DELETE", "/api/applications/X?owner=sam@example.com").status_code == 404
    assert site.http("DELETE", "/api/applications/A").status_code == 204
    site.run("application delete B")
    applications(site, "A")
    assert tasks_on(site, "06-09") == ["A,7,2026-06-08,open", "C,7,2026-06-08,open"]


@pytest.mark.parametrize(
    ("change", "field"), [({}, "body"), ({"state": "gone"}, "state"), ({"due": "soon"}, "due")]
)
def test_a_bad_change_names_its_field(site, change, field):
    answer = site.http("PATCH", "/api/tasks/1", change)
    assert (answer.status_code, answer.json["field"]) == (400, field)


def test_an_empty_owner_never_means_every_owner(site):
    ids = three_due(site)
    before = site.snapshot()
    for method, path in (
        ("GET", "exports/tasks"),
        ("DELETE", f"tasks/{ids['X']}"),
        ("DELETE", "applications/X"),
    ):
        answer = site.http(method, f"/api/{path}?code=key&owner=")
        assert (answer.status_code, answer.json["field"]) == (400, "owner")
    assert site.export("tasks --owner ''") == []
    assert site.snapshot() == before


def test_an_id_that_two_owners_have_needs_its_owner(site):
    three_due(site)
    applications(site, "A", owner="other@example.com")
    answer = site.http("PATCH", "/api/applications/A", {"status": "rejected"})
    assert (answer.status_code, answer.json["field"]) == (400, "owner")
    assert "several owners" in site.refusal("application delete A")
    site.http("PATCH", f"/api/applications/A?owner={SAM}&by=tracker", {"status": "rejected"})
    site.run("application delete A --owner Other@example.com")
    assert site.export("applications", "id status")[:2] == ["X,applied", "A,rejected"]
    assert site.export("history", "by via")[-2] == "tracker,route"


def test_one_date_replaces_the_last_that_is_ahead_and_a_list_replaces_all(site):
    three_due(site)
    for day in ("06-05", "06-20", "06-12"):
        site.http("PATCH", "/api/applications/A", {"interview": f"2026-{day}"})
    assert site.export("interviews", "date") == ["2026-06-05", "2026-06-12"]
    site.http("PATCH", "/api/applications/A", {"interviews": ["2026-06-12", "2026-06-19"]})
    assert site.export("interviews", "date") == ["2026-06-12", "2026-06-19"]
    assert site.http("PATCH", "/api/applications/A", {"interviews": "soon"}).status_code == 400
    site.http("PATCH", "/api/applications/A", {"interviews": []})
    assert to_do(site) == ["A,7", "B,7", "C,7"]


def test_an_owner_is_renamed_and_erased(site):
    three_due(site)
    answer = site.http("POST", "/api/owners/rename", {"old": SAM, "new": "New@example.com"})
    assert answer.json["entry"] and len(site.export("tasks --owner new@example.com")) == 3
    erase = {"address": "new@example.com"}
    assert site.http("POST", "/api/owners/erase", erase).json["field"] == "yes"
    assert site.http("POST", "/api/owners/erase", erase | {"yes": True}).status_code == 200
    assert site.http("POST", "/api/owners/erase", erase | {"yes": True}).status_code == 404
    assert site.export("tasks", "application") == ["X"]
