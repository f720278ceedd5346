from playwright.sync_api import expect

from tests.support import console
from tests.support.people import punch


def test_a_manager_clears_the_queue_by_keyboard_and_the_export_shows_it(company, served, browser):
    punch(company, "E2", "02 09:00 in", "02 13:00 out")
    served()
    tab = console.open_browser(browser, company, "meera@example.com")
    said = tab.get_by_role("status")

    def press(*keys):
        with tab.expect_navigation():
            for key in keys:
                tab.keyboard.press(key)

    tab.wait_for_load_state()
    press("j", "3")
    expect(said).to_have_text("Carl Colleague, Tue 2 Jun: absent.")
    expect(tab.locator("#item-2")).to_be_focused()
    press("u")
    expect(said).to_have_text("Undone.")
    expect(tab.locator("#item-2")).to_be_focused()
    for _ in range(3):
        press("1")
    expect(tab.get_by_text("Nothing waits")).to_be_visible()
    rows = company.export(
        "payroll --from 2026-06-01 --to 2026-06-02", "employee paid_days pending_days"
    )
    assert {"E/1,2,0", "E2,0.5,0"} <= set(rows)


def test_every_page_is_accessible_and_fits_a_phone(company, served, browser, axe, sign_in):
    company.at("2026-06-05T12:00+05:30")
    punch(company, "E/1", "04 09:00 in", "04 12:00 out")
    ask = sign_in("carl@example.com").get("/console/people/E2/days/2026-06-01")
    ask.press("Send the request", first_in="09:00", last_out="18:00", reason="x" * 300)
    address = served().address
    for width, scheme in ((360, "dark"), (1280, "light")):
        tab = console.open_browser(browser, company, width=width, color_scheme=scheme)
        for page in (
            "queue",
            "team",
            "team/months",
            "people/E2/days/2026-06-02?then=/console/queue",
        ):
            tab.goto(f"{address}/console/{page}")
            assert axe(tab) == [], (page, width)
