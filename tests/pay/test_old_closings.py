"""What 0.2.0 closed is an adjustment only when its input has changed."""

from datetime import date

import pytest

from shared.db import tables
from tests.support.people import office, punch


@pytest.fixture
def upgraded(site):
    """0.2.0 saw no break without directions, and approved Tuesday's five hours."""
    site.at("2026-07-02T12:00+05:30")
    office(site, "E1", shift="Day")
    punch(site, "E1", "01 09:00", "01 13:00", "01 14:00", "01 18:00", "02 09:00 in", "02 14:00 out")
    site.run("run gap-fill")
    days = tables.attendance
    site.sql(days.update().values(late_minutes=None, early_minutes=None, shift_minutes=None))
    site.sql(days.update().where(days.c.date == date(2026, 6, 1)).values(worked_minutes=540))
    approved = {"approval": "auto", "doubt": None, "note": None}
    site.sql(days.update().where(days.c.date == date(2026, 6, 2)).values(approved))
    site.sql(tables.closings.insert().values(closed_through=date(2026, 6, 30), recorded_at=0))
    return site


def test_new_rules_and_policies_alone_list_nothing(upgraded):
    upgraded.load("policies", "name,break_minutes\ndefault,90")
    assert upgraded.export("adjustments") == []


@pytest.mark.parametrize(
    ("kind", "content", "day"),
    [
        ("punches", "employee,time\nE1,2026-06-01 19:00", 1),
        ("punches", "employee,time\nE1,2026-06-01 16:00", 1),
        ("punches", "employee,time,direction\nE1,2026-06-02 11:00,out\nE1,2026-06-02 11:30,in", 2),
        ("punches --remove", "employee,time\nE1,2026-06-02 14:00", 2),
        ("leaves", "employee,from,to,type,status\nE1,2026-06-02,2026-06-02,Sick,approved", 2),
        ("holidays", "date,name\n2026-06-01,Fair", 1),
        ("decisions", "employee,date,status,by\nE1,2026-06-02,half day,hr", 2),
    ],
)
def test_late_input_is_listed(upgraded, kind, content, day):
    upgraded.load(kind, content)
    assert upgraded.export("adjustments", "date arrears_paid_days") == [f"2026-06-0{day},"]
