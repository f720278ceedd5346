"""A job seeker, Sam, and their board."""

from tests.support.console import Visitor
from tests.support.people import applications
from tests.support.set_ups import remembered

SAM = "sam@example.com"


@remembered
def three_due(site):
    """Sam has a task for each of A, B and C on 8 June, and somebody else has one for X."""
    site.at("2026-06-08T06:00Z")
    applications(site, "A", "B", "C")
    applications(site, "X", owner="other@example.com")
    site.run("run follow-ups")
    return {row["application"]: row["id"] for row in site.export("tasks")}


def link_to_board(site, owner=SAM):
    return site.run("owner link", owner).strip()


def open_board(site, owner=SAM):
    return Visitor(site).get(link_to_board(site, owner))


def tasks_on(site, day, columns="application step due state", owner=SAM):
    site.at(f"2026-{day}T06:00Z")
    site.run("run follow-ups")
    return sorted(site.export(f"tasks --owner {owner}", columns))


def to_do(site, columns="application step"):
    rows = site.export(f"tasks --owner {SAM}")
    wanted = (row for row in rows if (row["state"], row["overtaken"]) == ("open", "false"))
    return sorted(",".join(row[name] for name in columns.split()) for row in wanted)
