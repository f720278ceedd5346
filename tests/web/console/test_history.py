from tests.support.people import applications


def test_an_entry_is_read_undone_and_brought_back(company, sign_in):
    company.load("shifts", "name,end\nDay,17:00", "--by", "Ravi")
    page = sign_in().get("/console/history").follow("Shift Day changed")
    assert "Ravi, at the command line" in page and "end 17:00 instead of 18:00" in page
    page = page.press("Undo this change")
    assert company.export("shifts", "end") == ["18:00"] and "hr@example.com undid this" in page
    page.follow("that change").press("Undo this change")
    assert company.export("shifts", "end") == ["17:00"]


def test_the_list_says_whose_day_an_entry_was_about(company, sign_in):
    sign_in().get("/console/queue").press("Absent", near="Carl")
    page = sign_in().get("/console/history")
    assert "Decision added for Carl Colleague" in page and "Shift Day added" in page


def test_everybody_finds_their_own_changes_and_can_undo_them_for_an_hour(company, sign_in):
    meera = sign_in("meera@example.com")
    meera.get("/console/queue").press("Save", near="Asha")
    company.at("2026-06-03T13:30+05:30")
    meera.get("/console/queue").press("Absent", near="Carl")
    page = meera.get("/console/team").follow("My changes")
    assert "3 Jun 2026, 13:30 Undo" in page and "3 Jun 2026, 12:00" in page
    assert page.text.count("Undo") == 1 and "Shift" not in page
    page.press("Undo")
    assert company.export("decisions", "employee") == ["E/1"]
    assert "changed nothing yet" in sign_in("carl@example.com").get(page.url)


def asha_is_rejected(sign_in):
    asha = sign_in("asha@example.com")
    day = asha.get("/console/me").follow("Explain")
    sent = day.press("Send the request", reason="The gate was down")
    sign_in("meera@example.com").get("/console/queue").press("Reject")
    return sent


def test_a_request_and_its_answer_are_told_as_people_would(company, sign_in):
    asked = "for Asha Secret (E/1) on 2 Jun 2026: out at 18:00, “The gate was down”"
    own = asha_is_rejected(sign_in).visitor.get("/console/my-changes")
    assert f"Correction requested {asked}" in own
    assert f"Correction rejected {asked}" in sign_in("meera@example.com").get(own.url)


def test_an_employee_is_not_sent_to_undo_their_managers_answer(company, sign_in):
    page = asha_is_rejected(sign_in).press("Undo")
    assert "Request rejected" in page.visitor.get("/console/me")
    assert page.problem == "That cannot be undone, because it has been changed since."


def test_hr_undoes_neither_the_answer_to_their_request_nor_their_own_address(company, sign_in):
    asha_is_rejected(sign_in)
    company.load("employees", "id,email\nE/1,rao@example.com")
    company.set(DAYKEEPER_HR_ADDRESSES="rao@example.com")
    page = sign_in("rao@example.com").get("/console/history")
    assert "waits until" in page.press("Undo").said
    assert company.export("employees --employee E/1", "email") == ["rao@example.com"]
    assert "Nobody decides their own day" in page.press("Undo", near="meera@").problem


def test_an_undo_that_later_entries_forbid_names_one(company, sign_in):
    page = sign_in().get("/console/history").press("Undo", near="Location Pune")
    assert "later change by" in page.problem and "joins on" in page.problem
    assert "ntry" not in page.problem and page.status == 400


def test_older_entries_and_one_persons_are_found(company, sign_in):
    for minute in range(50):
        swipe = {"employee": "E3", "time": f"2026-06-01T09:{minute:02}+05:30"}
        company.http("POST", "/api/imports/punches", [swipe])
    page = sign_in().get("/console/history")
    assert "by another system" not in page
    page = page.press("Show", employee="E3")
    assert page.text.count("by another system") == 50 and "joins on" in page.follow("Older")


def test_a_job_seekers_entries_are_not_hrs(company, sign_in):
    applications(company, "A")
    id_, hr = company.export("history", "id")[-1], sign_in()
    assert "Applications" not in hr.get("/console/history")
    assert hr.get(f"/console/history/{id_}").status == 404
    assert hr.post(f"/console/undo/{id_}").status == 404 and company.export("applications")
