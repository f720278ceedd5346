from tests.support.console import HR

ASHA = "/console/people/E~2F1"


def terms(site, who="E/1"):
    return site.export(f"employees --employee {who}", "from location shift badge")


def test_search_takes_words_in_any_case_and_no_wildcards(company, sign_in):
    page = sign_in().get("/console/people")
    found = page.press("Search", q="secret ASHA")
    assert "Meera Manager" in found and "Carl" not in found
    assert found.follow("Asha Secret").path == ASHA
    assert "Nobody matches" in page.press("Search", q="%")


def test_a_long_list_comes_a_page_at_a_time(company, sign_in):
    rows = [(f"Z{n}", f"Zed {n:02}", "Pune", "2026-06-01") for n in range(60)]
    company.load_rows("employees", "id,name,location,joined", rows)
    first = sign_in().get("/console/people?q=zed")
    second = first.follow("Next")
    assert "Zed 49" in first and "Zed 50" not in first
    assert "Zed 50" in second and "Next" not in second


def test_a_new_person_cannot_take_an_id(company, sign_in):
    page = sign_in().get("/console/new-person").press("Add", id="E2", name="Nia", manager="M1")
    assert "belongs to Carl Colleague" in page.problem
    page = page.press("Add", id="E9")
    assert (page.path, page.said) == ("/console/people/E9", "Nia is added.")
    page = page.press("Undo")  # and its page is gone
    assert (page.status, page.said) == (200, "Undone.")


def test_details_are_saved_and_a_circle_of_managers_is_refused(company, sign_in):
    hr = sign_in()
    hr.get(ASHA).press("Save details", department="Stores", manager="omar@example.com")
    assert company.export("employees --employee E/1", "department manager") == ["Stores,M2"]
    page = hr.get("/console/people/B1").press("Save details", manager="E/1")
    assert page.status == 400 and page.tree.xpath("//*[@aria-invalid]/@name") == ["manager"]


def test_a_change_of_terms_names_only_what_was_chosen(company, sign_in):
    page = sign_in().get(ASHA)
    assert "Nothing was chosen" in page.press("Change terms").problem
    page = page.press("Change terms", badge="77").press(
        "Change terms", shift="-", **{"from": "2026-06-02"}
    )
    assert terms(company) == [",Pune,Day,", "2026-06-02,Pune,,", "2026-06-03,Pune,,77"]
    page.press("Remove the change of 2 Jun 2026")
    assert terms(company) == [",Pune,Day,", "2026-06-03,Pune,Day,77"]


def test_a_leaver_can_be_rehired(company, sign_in):
    page = sign_in().get(ASHA).press("Save details", left="2026-06-02")
    page = page.press("Save details", joined="2026-07-01")
    assert "Also worked here from 1 Jun 2026 to 2 Jun 2026" in page


def test_a_rename_keeps_the_person_signed_in_and_can_be_undone(company, sign_in):
    asha = sign_in("asha@example.com")
    page = sign_in().get(ASHA).press("Rename", new="..")
    assert page.said == "E/1 is now ...", page
    assert "Asha Secret (..)" in asha.get("/console/account")
    assert page.press("Undo").said == "Undone." and terms(company)


def test_erasing_asks_for_the_id_and_leaves_no_session(company, sign_in):
    sign_in("asha@example.com")
    page = sign_in().get(ASHA).press("Erase for good", confirm="yes")
    assert "type E/1" in page.problem
    page = page.press("Erase for good", confirm="E/1")
    assert page.said == "E/1 is erased." and "Undo" not in page
    assert "asha" not in repr(company.snapshot()).lower()


def test_nobody_erases_themselves(company, sign_in):
    company.set(DAYKEEPER_HR_ADDRESSES=f"{HR},asha@example.com")
    page = sign_in("asha@example.com").get(ASHA).press("Erase for good", confirm="E/1")
    assert "cannot erase yourself" in page.problem


def test_hr_can_sign_somebody_out(company, sign_in):
    asha = sign_in("asha@example.com")
    assert sign_in().get(ASHA).press("Sign them out").said == "Signed out of 1 browser."
    assert asha.get("/console").path == "/console/sign-in"
