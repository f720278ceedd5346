"""A manager's roster. 1 June 2026 is a Monday."""

import pytest

from tests.support import console
from tests.support.people import office

BOSS, WEEK = "m@example.com", "/console/roster"


@pytest.fixture(autouse=True)
def staff(site):
    site.at("2026-06-10T09:00+05:30")
    office(site, "a", "EMP/2", "m", "other", shift="Day")
    site.load("employees", "id,manager\na,m\nEMP/2,m")


def rostered(site):
    return site.export("rosters", "employee date shift")


def test_a_week_is_saved_as_one_entry_and_undone(site, sign_in):
    site.load("rosters", "employee,date,shift\na,2026-06-08,Night")
    page = sign_in(BOSS).get(WEEK)
    assert "Name other" not in page and "Name m" not in page
    changes = {"2026-06-08 a": "", "2026-06-09 a": "off", "2026-06-13 EMP/2": "Night"}
    page = page.press("Save", **changes)
    assert "3 days changed" in page.said
    assert rostered(site) == ["a,2026-06-09,off", "EMP/2,2026-06-13,Night"]
    assert site.export("attendance --employee a --from 2026-06-09", "status")[0] == "weekend"
    assert "Nothing was different" in page.press("Undo").press("Save").said
    assert rostered(site) == ["a,2026-06-08,Night"]


def test_a_stale_page_leaves_other_cells_alone_and_asks_about_its_own(site, sign_in):
    page = sign_in(BOSS).get(WEEK)
    site.load("rosters", "employee,date,shift\na,2026-06-11,Night\na,2026-06-12,Night")
    page = page.press("Save", **{"2026-06-11 a": "off"})
    assert "somebody made Thursday 11 June 2026 Night for a" in page.problem
    page.press("Save")
    assert rostered(site) == ["a,2026-06-11,off", "a,2026-06-12,Night"]


def test_last_week_fills_only_empty_days_and_only_once_saved(site, sign_in):
    site.load("rosters", "employee,date,shift,to\na,2026-06-04,Night,2026-06-05\na,2026-06-12,off,")
    page = sign_in(BOSS).get(WEEK).follow("Fill from last week")
    assert len(rostered(site)) == 3
    page.press("Save")
    assert rostered(site)[2:] == ["a,2026-06-11,Night", "a,2026-06-12,off"]


@pytest.mark.parametrize("who", ["other", "m"])
def test_a_manager_rosters_only_their_team(site, sign_in, who):
    cell = {f"was 2026-06-11 {who}": "", f"2026-06-11 {who}": "off"}
    assert sign_in(BOSS).post(f"{WEEK}/2026-06-08", **cell).status == 403
    assert not rostered(site)


def test_closed_days_are_shown_but_not_offered(site, sign_in):
    site.run("close 2026-06-03")
    page = sign_in(BOSS).get(f"{WEEK}/2026-06-02")
    assert page.text.count("Closed") == 6 and len(page.tree.xpath("//select")) == 8


def test_a_page_takes_as_many_statements_for_many_as_for_few(site, sign_in, statements):
    def count():
        hr = sign_in()
        statements.clear()
        assert hr.get(WEEK).status == 200
        return len(statements)

    few = count()
    office(site, *(f"p{n}" for n in range(40)))
    assert count() == few


def test_in_a_browser(site, served, browser, axe):
    served()
    tab = console.open_browser(browser, site, BOSS, width=360)
    tab.get_by_role("link", name="Roster").click()
    tab.get_by_label("Name a, Sat 13 Jun").select_option("Night")
    assert axe(tab) == []
    tab.get_by_role("button", name="Save").click()
    tab.get_by_text("1 day changed").wait_for()
    assert rostered(site) == ["a,2026-06-13,Night"]
