"""What every entry is checked for, whatever its kind."""

from datetime import date

import pytest

from shared.attendance import punches
from shared.core.errors import Refusal
from shared.core.vocabulary import Via
from shared.history import own_changes, undo
from shared.history.entries import Actor, record
from shared.imports import kinds
from shared.imports.kinds import Kind
from tests.support.site import instant

HR = Actor("Hana@example.com", Via.PAGE)
DAY = date(2026, 6, 2)
LEAVE = {"from": DAY, "to": DAY, "type": "Sick", "status": "approved"}


@pytest.fixture(autouse=True)
def staff(site):
    site.at("2026-06-20T12:00Z")
    site.load("locations", "name,timezone\nPune,UTC")
    site.load(
        "employees",
        """
        id,name,email,location,joined,manager
        T,Tom,,Pune,2026-06-01,
        M,Mira,mira@example.com,Pune,2026-06-01,T
        H,Hana,hana@example.com,Pune,2026-06-01,M
        E,Eli,eli@example.com,Pune,2026-06-01,M
        """,
    )


def form(site, kind, row):
    return record(site.app, HR, kind, lambda entry: kinds.of(Kind(kind)).save(entry, [row]))


def effects(site, row):
    return [tuple(each) for each in form(site, "employees", row).tally.effects]


def listed(site):
    return [each.own for each in site.app.database.read(own_changes.made_alone, 0)]


@pytest.mark.parametrize(
    ("kind", "row", "whose"),
    [
        ("leaves", {"employee": "H", **LEAVE}, "own leave"),
        ("rosters", {"employee": "H", "date": DAY, "shift": "off"}, "own roster"),
        ("employees", {"id": "H", "exempt": True, "from": DAY}, "own employment"),
        ("employees", {"id": "H", "manager": "E"}, "own employment"),
        ("employees", {"id": "H", "email": None}, "own employment"),
        ("employees", {"id": "M", "email": "hana@home.example"}, "manager's work address"),
        ("employees", {"id": "T", "email": "hana@home.example"}, "manager's work address"),
    ],
)
def test_a_form_cannot_touch_its_users_own_pay(site, kind, row, whose):
    before = site.export(kind), site.export("history")
    with pytest.raises(Refusal, match=f"You cannot change your {whose}"):
        form(site, kind, row)
    assert (site.export(kind), site.export("history")) == before


def test_their_own_punches_count_only_as_a_swipe(site):
    punch = {"employee": "H", "time": instant("2026-06-20T09:00Z")}
    with pytest.raises(Refusal, match="own punches"):
        record(site.app, HR, "punches", lambda entry: punches.save(entry, [punch]))
    assert punches.swipe(site.app, HR, punch).id


def test_other_people_and_their_own_name_are_theirs_to_change(site):
    assert form(site, "leaves", {"employee": "E", **LEAVE}).id
    assert form(site, "employees", {"id": "E", "email": "eli@work.example"}).id
    assert form(site, "employees", {"id": "H", "name": "Hana Ito"}).id
    assert listed(site) == []


def test_a_file_may_and_is_listed_while_it_stands(site):
    leave = "employee,from,to,type,status\nH,2026-06-02,2026-06-02,Sick,approved"
    site.load("leaves", leave, "--by", HR.by)
    assert listed(site) == ["own leave"]
    site.run("undo last")
    assert listed(site) == []


def test_they_cannot_undo_what_somebody_else_entered_about_them(site):
    row, mira = {"employee": "H", **LEAVE}, Actor("mira@example.com", Via.PAGE)
    record(site.app, mira, "leaves", lambda entry: kinds.of(Kind.LEAVES).save(entry, [row]))
    with pytest.raises(Refusal, match="own leave"):
        undo.take_back(site.app, HR, None)


def test_a_last_day_before_later_work_says_how_many_days_go(site):
    times = ["2026-06-03 22:00", "2026-06-04 06:00", "2026-06-08 09:00", "2026-06-09 09:00"]
    site.load_rows("punches", "employee,time", [("E", each) for each in times])
    text = "Eli (E) worked on 2 days, from 2026-06-08 to 2026-06-09, which will no longer be paid."
    assert effects(site, {"id": "E", "left": date(2026, 6, 3)}) == [("days_cut", text)]
    assert effects(site, {"id": "E", "left": date(2026, 6, 9)}) == []


def test_a_rehires_first_day_that_falls_in_their_earlier_employment_is_noticed(site):
    site.load("employees", "id,joined,left\nE,2026-06-01,2026-06-10\nE,2026-06-15,")
    assert effects(site, {"id": "E", "joined": date(2026, 6, 16)}) == []
    ((code, text),) = effects(site, {"id": "E", "joined": date(2026, 6, 5)})
    assert code == "days_cut" and "2026-06-01 to 2026-06-04 out of Eli (E)'s earlier" in text


def test_an_address_that_two_share_locks_both_out_unless_one_has_left(site):
    ((code, text),) = effects(site, {"id": "E", "email": "MIRA@example.com"})
    assert code == "locked_out" and "Eli (E) and Mira (M) share the address mira@example" in text
    site.run("undo last")
    site.load("employees", "id,left\nM,2026-06-10")
    assert effects(site, {"id": "E", "email": "mira@example.com"}) == []


def test_a_form_and_an_undo_say_when_they_reach_closed_days(site):
    site.run("close 2026-06-05")
    later = LEAVE | dict.fromkeys(["from", "to"], date(2026, 6, 8))
    assert form(site, "leaves", {"employee": "E", **later}).tally.effects == []
    (effect,) = form(site, "leaves", {"employee": "E", **LEAVE}).tally.effects
    assert effect.code == "closed_days" and "2026-06-05" in effect.text
    assert undo.take_back(site.app, HR, None).tally.effects == [effect]
