"""In Azure each statement is a round trip, so every answer and page has a limit."""

import pytest

from tests.support import databases

QUEUE, AWAY = "/console/queue", "/console/people/E2/time-away"
NEW = f"{AWAY}/new?type=Annual&date=2026-06-08&to=2026-06-09"
MEERA, CARL = "meera@example.com", "carl@example.com"


@pytest.fixture(autouse=True)
def full_site(company):
    company.load("allowances", "type,from,days,year_starts\nAnnual,2026-06-01,9,Jun")
    rules = "name,daily_overtime_minutes,weekly_overtime_minutes,approve_overtime,rest_day_work"
    company.load("policies", f"{rules}\ndefault,480,2400,true,time off")
    company.load("leaves", "employee,from,to,type,status\nE2,2026-06-03,2026-06-04,Annual,approved")


def correction(sign_in):
    page = sign_in(CARL).get("/console/people/E2/days/2026-06-02")
    page.press("Send the request", first_in="09:00", last_out="18:00", reason="No card")


def leave(sign_in):
    sign_in(CARL).get(NEW).press("Send the request")


def giving_back(sign_in):
    sign_in(CARL).get(AWAY).press("Ask to give it back")


@pytest.mark.parametrize(
    ("asked", "who", "page", "button", "typed"),
    [
        (None, MEERA, QUEUE, "Save", {}),
        (None, MEERA, QUEUE, "On leave", {"leave_type": "Annual"}),
        (None, MEERA, "/console/overtime", "Approve ticked", {}),
        (None, MEERA, "/console/people/E2/days/2026-06-02", "Approve so much", {}),
        (None, MEERA, NEW, "Record it", {}),
        (correction, MEERA, QUEUE, "Approve", {}),
        (leave, MEERA, QUEUE, "Approve", {}),
        (giving_back, MEERA, QUEUE, "Approve", {}),
        (None, CARL, NEW, "Send the request", {}),
    ],
)
def test_a_form_takes_at_most_25(company, sign_in, statements, asked, who, page, button, typed):
    if asked:
        asked(sign_in)
    visitor = sign_in(who)
    form = visitor.get(page).form(button, **typed)
    # A later entry, against which the form must be checked
    company.load("leave_credits", "employee,type,date,days\nE3,Annual,2026-06-01,1")
    visitor.get = lambda url: url  # The next page is a request of its own.
    statements.clear()
    assert "done=" in visitor.send(*form)
    # SQL Server asks apart for each new row's id, and recording leave makes the most rows.
    assert len(statements) <= 25 + (button == "Record it" and databases.DIALECT == "mssql")


def test_a_queue_with_every_kind_of_item(sign_in, statements):
    correction(sign_in)
    leave(sign_in)
    meera = sign_in(MEERA)
    meera.get(QUEUE)
    statements.clear()
    page = meera.get(QUEUE)
    assert "2 requests and 2 days" in page and "of overtime waits" in page
    assert len(statements) <= 35
