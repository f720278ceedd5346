"""Set-ups that many tests share. 1 June 2026 is a Monday."""

from shared.attendance.healing import site_settings
from shared.attendance.rules import pay
from shared.demo.company import Company
from tests.support.set_ups import remembered
from tests.support.site import instant

TEN_HOURS_ON = "2026-06-01T19:05+05:30"


@remembered
def office(site, *ids, shift=""):
    site.load("locations", "name,timezone\nKochi,Asia/Kolkata")
    site.load("shifts", "name,start,end\nDay,09:00,18:00\nNight,22:00,06:00")
    rows = [(who, f"Name {who}", f"{who}@example.com", "Kochi", "2026-06-01", shift) for who in ids]
    site.load_rows("employees", "id,name,email,location,joined,shift", rows)


def punch(site, who, *punches, source="badge"):
    """Each is like `2026-06-01 09:00 in`, or `01 09:00 in` for that month."""
    rows = []
    for each in punches:
        day, time, *direction = each.split()
        day = day if "-" in day else f"2026-06-{day}"
        rows.append((who, f"{day} {time}", "".join(direction), source))
    site.load_rows("punches", "employee,time,direction,source", rows)


@remembered
def forgotten_timers(site, count):
    ids = [f"p{number:03}" for number in range(count)]
    site.at(TEN_HOURS_ON)
    office(site, *ids)
    rows = [(who, "2026-06-01 09:00", "in", "remote") for who in ids]
    site.load_rows("punches", "employee,time,direction,source", rows)
    return [f"{who}@example.com" for who in ids]


@remembered
def applications(site, *ids, owner="sam@example.com", applied="2026-06-01"):
    rows = [(id_, owner, f"Firm {id_}", "Chef", applied) for id_ in ids]
    site.load_rows("applications", "id,owner,company,role,applied", rows)


@remembered
def company(site, size, days):
    for kind, rows in Company(size, days, instant(site.now)).tables().items():
        site.load_rows(kind, ",".join(next(rows)), rows)


def new_rules(monkeypatch, more):
    """As a release would bring: a day that has overtime gets this many minutes more."""
    old = pay._Reckoner._overtime

    def overtime(*given):
        return (minutes := old(*given)) and max(1, minutes + more)

    monkeypatch.setattr(pay._Reckoner, "_overtime", overtime)
    monkeypatch.setattr(site_settings, "RULES_VERSION", site_settings.RULES_VERSION + 1)
