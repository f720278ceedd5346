import pytest

from tests.support.people import office, punch


@pytest.fixture
def june(site):
    """Two people's first month, healed six months on. It gives a way to read one day of it."""
    site.at("2026-12-01T03:00+05:30")
    office(site, "a", "b")
    punch(site, "a", "01 09:00 in", "01 18:00 out")
    site.run("run gap-fill")

    def read(day, who="a"):
        only = f"--from 2026-06-{day} --to 2026-06-{day} --employee {who}"
        return "".join(site.export(f"attendance {only}", "status worked_minutes"))

    return read
