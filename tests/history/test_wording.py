"""What the history says that an entry did."""

from datetime import date

import pytest

from shared.db.tables import requests
from shared.history import listing, wording

ASHA = "Asha Rao (E1)"


@pytest.fixture(autouse=True)
def staff(site):
    site.at("2026-06-20T12:00Z")
    site.load("locations", "name,timezone\nPune,UTC\nGoa,UTC")
    site.load("shifts", "name,start,end\nA,06:00,14:00")
    people = "E1,Asha Rao,Pune,2026-03-02,\nE2,Bala Iyer,Pune,2026-03-02,2026-03-31"
    site.load("employees", f"id,name,location,joined,left\n{people}")


def told(site):
    def read(db):
        (last,) = listing.newest(db, 1)
        return wording.titles(db, [last])[last.id], wording.lines(db, last.id)

    return site.app.database.read(read)


@pytest.mark.parametrize(
    ("command", "content", "line"),
    [
        (
            "employees",
            "id,from,location\nE1,2026-03-16,Goa",
            f"{ASHA} moves to Goa from 16 Mar 2026",
        ),
        ("employees", "id,from,shift\nE1,2026-03-16,A", f"{ASHA} has shift A from 16 Mar 2026"),
        ("employees", "id,left\nE1,2026-04-03", f"{ASHA} leaves on 3 Apr 2026"),
        ("employees", "id,joined\nE2,2026-06-01", "Bala Iyer (E2) is rehired on 1 Jun 2026"),
        ("employees", "id,manager\nE1,E2", f"{ASHA}: manager Bala Iyer (E2)"),
        ("employees --remove", "id\nE1", f"{ASHA} is removed"),
        (
            "employees",
            "id,name,location,joined,shift\nE3,Ravi,Goa,2026-05-04,A",
            "Ravi (E3) joins on 4 May 2026: at Goa, shift A",
        ),
        ("shifts", "name,start\nA,07:00", "Shift A changed: start 07:00 instead of 06:00"),
        (
            "locations",
            "name,weekend,from\nGoa,Sun,2026-04-01",
            "Location Goa set from 1 Apr 2026: weekend Sun",
        ),
        (
            "decisions",
            "employee,date,status,by,reason\nE1,2026-06-02,absent,hr,Bus strike",
            f"Decision added for {ASHA} on 2 Jun 2026: absent, “Bus strike”",
        ),
        (
            "punches",
            "employee,time\nE1,2026-06-02 09:00",
            f"Punch added for {ASHA} on 2 Jun 2026, 09:00 UTC",
        ),
    ],
)
def test_each_change_has_its_own_words(site, command, content, line):
    site.run(f"import {command}", site.file(content))
    assert told(site) == (line, [line])
    site.run("undo last")
    title, lines = told(site)
    assert title == f"Undone: {line}"
    assert lines and "_" not in "".join(lines)


def test_a_large_entry_is_counted_and_a_small_one_says_how_much_more(site):
    site.load("rosters", "employee,date,to,shift\nE1,2026-04-01,2026-05-30,A")
    title, lines = told(site)
    assert (title, len(lines)) == ("Rosters: 60 added", 50)
    site.load("holidays", "date,name\n2026-03-04,Holi\n2026-03-19,Ugadi")
    assert told(site)[0] == "Holiday Holi added on 4 Mar 2026 (and 1 more)"


def test_a_removal_is_told_before_what_went_with_it(site):
    asked = {"date": date(2026, 6, 2), "number": 1, "reason": "Dentist", "asked_at": 0}
    site.sql(requests.insert().values(employee="E1", **asked))
    site.load("employees", "id\nE1", "--remove")
    assert told(site)[0] == f"{ASHA} is removed (and 1 more)"


def test_an_erasure_names_nobody(site):
    site.run("employee erase E1 --yes")
    assert told(site) == ("An employee was erased", ["An employee was erased"])
