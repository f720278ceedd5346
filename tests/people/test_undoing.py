"""A dated change is undone by itself, whatever else has changed since."""

import random

import pytest


@pytest.fixture(autouse=True)
def basics(site):
    site.at("2026-03-20T12:00+05:30")
    site.load("locations", "name,timezone\nPune,Asia/Kolkata\nGoa,Asia/Kolkata")
    site.load("shifts", "name,start,end,location\nA,6:00,14:00,\nB,14:00,22:00,\nG,9:00,17:00,Goa")
    site.load("employees", "id,name,location,joined\nE1,Asha,Pune,2026-03-02")


def change(site, columns, values, who="E1"):
    site.load("employees", f"id,{columns}\n{who},{values}")
    return site.export("history", "id")[-1]


def terms(site, who="E1"):
    return site.export(f"employees --employee {who}", "from location shift badge exempt")


@pytest.mark.parametrize(
    ("columns", "values", "left"),
    [
        ("from,shift", "2026-03-16,A", "2026-03-16,Pune,A,,false"),
        ("from,shift", "2026-03-10,A", "2026-03-10,Pune,A,,false"),
        ("from,shift", "2026-03-05,A", "2026-03-05,Pune,A,,false"),
        ("from,location", "2026-03-16,Goa", "2026-03-16,Goa,,,false"),
        ("name,location,badge", "Asha R,Pune,7", "2026-03-20,Pune,,7,false"),
    ],
)
def test_a_transfer_is_undone_and_redone_under_a_later_change(site, columns, values, left):
    transfer = change(site, "from,location", "2026-03-10,Goa")
    change(site, columns, values)
    both = terms(site)
    site.run("undo", transfer)
    assert terms(site) == [",Pune,,,false", left]
    site.run("undo", site.export("history", "id")[-1])
    assert terms(site) == both


def test_the_same_term_from_the_same_date_is_refused(site):
    first = change(site, "from,shift", "2026-03-10,A")
    second = change(site, "from,shift", "2026-03-10,B")
    message = site.refusal("undo", first)
    assert f"later entry {second} " in message and "shift of E1 from 2026-03-10" in message


def test_a_transfer_that_a_later_shift_needs_is_refused(site):
    transfer = change(site, "from,location", "2026-03-10,Goa")
    shift = change(site, "from,shift", "2026-03-16,G")
    before = site.snapshot()
    assert f"later entry {shift} " in site.refusal("undo", transfer)
    assert site.snapshot() == before


def test_an_undone_master_can_be_imported_again(site):
    master = change(site, "shift,exempt", "A,true")
    change(site, "from,badge", "2026-03-10,7")
    both = terms(site)
    site.run("undo", master)
    assert terms(site) == [",Pune,,,false", "2026-03-10,Pune,,7,false"]
    change(site, "shift,exempt", "A,true")
    assert terms(site) == both


@pytest.mark.parametrize("seed", range(4))
def test_what_is_left_is_as_if_the_undone_had_never_come(site, seed):
    dice = random.Random(seed)
    change(site, "name,location,joined", "Bala,Pune,2026-03-02", "E2")
    choices = {"location": ["Pune", "Goa"], "shift": ["A", "B", ""], "exempt": ["true", "false"]}
    places = dice.sample([(day, term) for day in (10, 12, 14) for term in choices], 7)
    edits = [(f"from,{t}", f"2026-03-{day},{dice.choice(choices[t])}") for day, t in places]
    made = {change(site, *each): each for each in edits}
    for entry in dice.sample(list(made), 4):
        site.run("undo", entry)
        del made[entry]
    for each in made.values():
        change(site, *each, "E2")
    assert terms(site) == terms(site, "E2")
