"""Policies as an input."""

import pytest
import sqlalchemy as sa

from shared.db import tables

JUNE = "payroll --to 2026-06-30 --employee E1"


def test_a_dated_row_keeps_what_its_file_lacks_and_resets_what_it_leaves_blank(site):
    site.load("policies", "name,grace_minutes,break_minutes,week_starts\nPlant,5,30,sunday")
    site.load("policies", "name,from,break_minutes\nPLANT,2026-06-01,")
    found = site.export("policies", "name from grace_minutes break_minutes week_starts")
    assert found == ["Plant,,5,30,Sun", "Plant,2026-06-01,5,,Sun"]


def test_the_export_imports_again_unchanged(site):
    site.load(
        "policies",
        "name,daily_overtime_minutes,approve_overtime,unpaid_leave,full_day_minutes\n"
        'Default,Shift,yes,"LOP, Study",off',
    )
    exported = site.run("export policies")
    site.load("policies", exported + "\n")
    assert site.export("history", "kind") == ["policies"]
    assert site.export("policies", "name daily_overtime_minutes") == ["default,shift"]


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("grace_minutes", "-1"),
        ("daily_overtime_minutes", "8h"),
        ("daily_overtime_minutes", "1441"),
        ("overtime_step_minutes", "0"),
        ("week_starts", "Someday"),
        ("approve_overtime", "perhaps"),
    ],
)
def test_a_bad_value_is_refused_by_file_and_by_sql(site, column, value):
    assert column in site.refusal("import policies", site.file(f"name,{column}\ndefault,{value}"))
    if value != "1441":
        with pytest.raises(sa.exc.DBAPIError):
            site.sql(f"INSERT INTO policies (name, {column}) VALUES ('default', '{value}')")


def test_a_policy_by_plain_sql_heals_the_hours(june):
    june.run("run gap-fill")
    june.sql(tables.policies.insert().values(name="default", break_minutes=60))
    assert june.export(JUNE, "worked_minutes") == ["480"]


def test_a_policy_in_use_is_not_removed_and_a_removal_is_undone(june):
    june.load("policies", "name,daily_overtime_minutes\nPlant,500\ndefault,400")
    june.load("employees", "id,policy,from\nE1,plant,2026-06-01")
    assert june.export(JUNE, "overtime_minutes") == ["40"]
    assert "still name it" in june.refusal("import policies --remove", june.file("name\nPlant"))
    june.load("policies", "name\ndefault", "--remove")
    june.run("undo last")
    assert june.export("policies", "name") == ["Plant", "default"]
