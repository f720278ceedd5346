"""Asha is in HR, and Meera is her manager. Her own rows of a file wait for somebody else."""

import pytest

from tests.support.console import HR

ASHA, MEERA = "asha@example.com", "meera@example.com"
LEAVE = """
    employee,from,to,type,status
    E/1,2026-06-02,2026-06-02,Sick,approved
    E2,2026-06-02,2026-06-02,Sick,approved
"""
LOG = "employee,time\nE/1,2026-06-02 18:00\nE2,2026-06-02 18:00"


@pytest.fixture
def upload(company, sign_in):
    company.set(DAYKEEPER_HR_ADDRESSES=ASHA)

    def send(kind, content, by=ASHA):
        form = sign_in(by).get("/console/upload")
        preview = form.press("Preview", kind=kind, file=company.file(content))
        return preview, preview.press("Load this file")

    return send


def queue(sign_in, who):
    return sign_in(who).get("/console/queue")


def test_the_rest_loads_and_her_own_counts_once_her_manager_accepts(company, sign_in, upload):
    preview, loaded = upload("leaves", LEAVE)
    assert "your own leave waits" in preview and "must first be accepted" in loaded.said
    assert company.export("leaves", "employee") == ["E2"]
    assert "would change" not in queue(sign_in, "omar@example.com")
    page = queue(sign_in, MEERA)
    assert "Leave added for Asha Secret (E/1) on 2 Jun 2026: Sick, approved" in page
    accepted = page.press("Accept")
    assert company.export("leaves", "employee") == ["E/1", "E2"]
    assert "would change" not in accepted
    assert "would change" in accepted.press("Undo")
    assert company.export("leaves", "employee") == ["E2"]


def test_she_cannot_accept_it_herself_by_any_button(company, sign_in, upload):
    upload("leaves", LEAVE)
    asha, id_ = sign_in(ASHA), company.export("history", "id")[-1]
    for url in (f"/console/own-changes/{id_}/accept", f"/console/undo/{id_}"):
        assert "You cannot change your own leave" in asha.post(url)
    assert company.export("leaves", "employee") == ["E2"]


@pytest.mark.parametrize(("who", "button"), [(MEERA, "Decline"), (ASHA, "Withdraw")])
def test_what_is_declined_never_counts(company, sign_in, upload, who, button):
    upload("leaves", LEAVE)
    stale = queue(sign_in, "bina@example.com")
    assert "would change" not in queue(sign_in, who).press(button)
    assert "no longer waits" in stale.press("Accept")
    assert company.export("leaves", "employee") == ["E2"]


def test_what_is_declined_by_a_slip_waits_again_after_undo(company, sign_in, upload):
    upload("leaves", LEAVE)
    mine = queue(sign_in, MEERA).press("Decline").follow("My changes")
    assert "Declined what a file would change of its uploader's own leave" in mine
    mine.press("Undo").follow("Queue").press("Accept")
    assert company.export("leaves", "employee") == ["E/1", "E2"]


def test_undoing_the_upload_takes_what_waits_with_it_and_redo_brings_it(company, sign_in, upload):
    undone = upload("leaves", LEAVE)[1].press("Undo")
    assert company.export("leaves") == [] and "would change" not in queue(sign_in, MEERA)
    assert "would change your own leave" in undone.press("Redo").follow("Queue")


def test_a_log_that_grows_waits_once_and_shows_each_punch(company, sign_in, upload):
    upload("punches", LOG)
    upload("punches", f"{LOG}\nE/1,2026-06-03 09:00")
    assert len(company.export("punches --employee E/1")) == 3
    page = queue(sign_in, MEERA)
    assert page.text.count("would change") == 1 and "on 2 Jun 2026, 18:00" in page
    page.press("Accept")
    assert len(company.export("punches --employee E/1")) == 5


@pytest.mark.parametrize(
    "master",
    [
        "id,exempt\nE/1,true\nE2,true",
        "id,email,exempt\nE/1,other@example.com,false\nE2,carl@example.com,true",
        "id,email,exempt\nM1,other@example.com,false\nE2,carl@example.com,true",
    ],
)
def test_so_it_is_with_her_terms_her_address_and_her_managers(company, sign_in, upload, master):
    def hers():
        return company.export("employees --employee E/1 --employee M1", "email exempt")

    before = hers()
    upload("employees", master)
    assert hers() == before and company.export("employees --employee E2", "exempt")[-1] == "true"
    queue(sign_in, "bina@example.com").press("Accept")
    assert hers() != before


def test_undoing_a_file_leaves_her_own_rows_until_that_is_accepted(company, sign_in, upload):
    company.load("leaves", LEAVE.replace("Sick", "Unpaid"))
    assert "waits until" in sign_in(ASHA).get("/console/history").press("Undo").said
    assert company.export("leaves", "employee") == ["E/1"]
    queue(sign_in, MEERA).press("Accept")
    assert company.export("leaves") == []


def test_with_no_manager_it_is_for_others_in_hr_or_else_only_listed(company, sign_in, upload):
    bina, own = "bina@example.com", LEAVE.replace("E/1", "B1")
    company.set(DAYKEEPER_HR_ADDRESSES=f"{bina},{HR}")
    upload("leaves", own, bina)
    assert "bina@example.com would change" in sign_in().get("/console/month-end")
    company.set(DAYKEEPER_HR_ADDRESSES=bina)
    upload("leaves", own, bina)
    assert company.export("leaves", "employee") == ["B1", "E2"]
