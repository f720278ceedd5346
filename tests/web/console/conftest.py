import pytest

from tests.support.console import HR

PEOPLE = """
    id,name,email,joined,left,location,shift,manager
    B1,Bina Boss,bina@example.com,2026-06-01,,Pune,Day,
    M1,Meera Manager,meera@example.com,2026-06-01,,Pune,Day,B1
    M2,Omar Other,omar@example.com,2026-06-01,,Pune,Day,B1
    E/1,Asha Secret,asha@example.com,2026-06-01,,Pune,Day,M1
    E2,Carl Colleague,carl@example.com,2026-06-01,,Pune,Day,M1
    E3,Tara Third,tara@example.com,2026-06-01,,Pune,Day,M2
"""


@pytest.fixture
def company(site):
    """Two teams under one boss, on a Wednesday. Asha forgot to punch out on Tuesday."""
    site.at("2026-06-03T12:00+05:30")
    site.set(DAYKEEPER_HR_ADDRESSES=HR)
    site.load("locations", "name,timezone\nPune,Asia/Kolkata")
    site.load("shifts", "name,start,end\nDay,09:00,18:00")
    site.load("employees", PEOPLE)
    site.load(
        "punches",
        """
        employee,time,direction
        E/1,2026-06-01 09:02,in
        E/1,2026-06-01 18:07,out
        E/1,2026-06-02 08:53,in
        """,
    )
    return site
