"""Each role at 360 px with 400 ms of latency, tapping twice and pressing Back."""

import pytest
from playwright.sync_api import expect

from tests.support.console import HR, open_browser
from tests.support.people import punch


@pytest.fixture
def phone(company, served, browser):
    address = served().address

    def open_(who, path):
        tab = open_browser(browser, company, who, width=360)
        tab.set_default_timeout(15_000)
        tab.goto(address + path)
        network = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        session = tab.context.new_cdp_session(tab)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", network | {"latency": 400})
        return tab

    return open_


def tap_twice(tab, name):
    """The second tap abandons the first request, which the server still carries out."""
    button = tab.get_by_role("button", name=name, exact=True).first
    with tab.expect_event("load"):
        button.evaluate("button => { button.click(); setTimeout(() => button.click(), 200) }")


def test_an_employee_asks_once_and_takes_it_back_from_another_page(company, phone):
    tab = phone("asha@example.com", "/console/people/E~2F1/days/2026-06-02")
    tab.get_by_label("What happened?").fill("The gate was down")
    tap_twice(tab, "Send the request")
    tab.reload()
    expect(tab.locator(".toast")).to_contain_text("Your request is sent")
    second_half = "new MouseEvent('click', {detail: 2, bubbles: true, cancelable: true})"
    undo = tab.get_by_role("button", name="Undo")
    assert not undo.evaluate(f"button => button.dispatchEvent({second_half})")
    tab.go_back()
    assert company.export("corrections", "state") == ["waiting"]
    tab.get_by_role("button", name="Menu").click()
    tab.get_by_role("link", name="My changes").click()
    tab.get_by_role("button", name="Undo").click()
    expect(tab.get_by_role("status")).to_have_text("Undone.")
    assert company.export("corrections") == []


def test_half_a_swap_is_not_lost_without_a_question_and_save_stays_in_reach(company, phone):
    tab, questions = phone("meera@example.com", "/console/roster"), []
    tab.on("dialog", lambda dialog: questions.append(dialog.message) or dialog.dismiss())
    tab.get_by_label("Asha Secret, Thu 4 Jun").select_option("off")
    tab.get_by_role("link", name="8 Jun").click()
    tab.get_by_role("button", name="Find").click()
    assert len(questions) == 2 and "not saved" in questions[0]
    tab.get_by_label("Carl Colleague, Sat 6 Jun").select_option("Day")
    tap_twice(tab, "Save")
    expect(tab.get_by_role("status")).to_contain_text("2 days changed")
    save = tab.get_by_role("button", name="Save").bounding_box()
    assert save["y"] + save["height"] <= tab.locator(".toast").bounding_box()["y"]
    tab.get_by_role("link", name="8 Jun").click()
    tab.wait_for_url("**/roster/2026-06-08")
    assert len(questions) == 2 and company.export("history", "kind").count("rosters") == 1


def test_hr_is_asked_before_days_are_cut_and_erases_once(company, phone, axe):
    punch(company, "E/1", "03 08:00 in", "03 11:00 out")
    tab = phone(HR, "/console/people/E~2F1")
    tab.get_by_label("Last day").fill("2026-06-01")
    tap_twice(tab, "Save details")
    expect(tab.get_by_role("alert")).to_contain_text("Nothing is saved yet")
    assert axe(tab) == [] and company.export("employees --employee E/1", "left") == [""]
    tap_twice(tab, "Yes, go ahead")
    expect(tab.get_by_role("status")).to_contain_text("The details are saved")
    tab.get_by_text("Another id,").click()
    tab.get_by_label("to confirm").fill("E/1")
    tap_twice(tab, "Erase for good")
    expect(tab.get_by_role("status")).to_contain_text("E/1 is erased")
