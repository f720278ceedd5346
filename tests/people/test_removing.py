"""What was paid is a fact, also once its employee is gone."""

import pytest

PERSON = "id,name,location,joined,exempt\nE1,Asha,Pune,{},true"
WAYS = {
    "file": lambda site: site.load("employees", "id\nE1", "--remove"),
    "undo": lambda site: site.run("undo", site.export("history --employee E1", "id")[0]),
    "sql": lambda site: site.sql("DELETE FROM employees WHERE id = 'E1'"),
}


@pytest.fixture(autouse=True)
def june_is_paid(site):
    site.at("2026-08-03T12:00Z")
    site.load("locations", "name,timezone\nPune,UTC")
    site.load("employees", "id,name,location,joined\nE2,Bala,Pune,2026-06-01")
    site.load("employees", PERSON.format("2026-06-01"))
    site.run("close 2026-06")


def paid(site, period):
    return site.export(f"payroll {period}", "employee paid_days arrears_paid_days")


@pytest.mark.parametrize("way", WAYS)
def test_a_deleted_employee_keeps_their_closed_pay(site, way):
    WAYS[way](site)
    assert site.export("arrears") == []
    assert "E1,30,0" in paid(site, "--from 2026-06-01 --to 2026-06-30")
    site.run("close 2026-07")
    assert [line for line in paid(site, "--closing last") if "E1" in line] == []


@pytest.mark.parametrize("way", WAYS)
def test_one_who_is_added_again_is_paid_once(site, way):
    WAYS[way](site)
    site.run("run gap-fill")
    later = site.file(PERSON.format("2026-07-01"))
    assert "closed days from 2026-06-01" in site.refusal("import employees", later)
    site.load("employees", PERSON.format("2026-06-01"))
    site.run("close 2026-07")
    assert "E1,31,0" in paid(site, "--closing last")
