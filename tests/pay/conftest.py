import pytest

from tests.support.people import office, punch


@pytest.fixture
def june(site):
    """It is July. E1 worked on Monday 1 June, and was decided absent on the 2nd."""
    site.at("2026-07-02T12:00+05:30")
    office(site, "E1", "E2", shift="Day")
    punch(site, "E1", "01 09:00 in", "01 18:00 out")
    site.load("decisions", "employee,date,status,by\nE1,2026-06-02,absent,hr@example.com")
    return site
