"""The console's menu. Each person gets the pages that they may open."""

from collections import defaultdict
from typing import NamedTuple

from flask import request, url_for

from shared.db import rows
from shared.db.tables import punches
from shared.web import current
from shared.web.console import access
from shared.web.console.access import viewer

# The group, the words, and the endpoint.
_PAGES = (
    ("You", "Today", "me.today"),
    ("You", "My month", "me.month"),
    ("You", "Time away", "time_away.own"),
    ("You", "Requests", "me.requests"),
    ("Team", "Queue", "queue.show"),
    ("Team", "Who is in", "team.today"),
    ("Team", "Month", "team.month"),
    ("Team", "Roster", "roster.show"),
    ("HR", "Get started", "home.set_up"),
    ("HR", "Month end", "month_end.show"),
    ("HR", "Upload", "upload.choose"),
    ("HR", "Terminals", "terminals.show"),
    ("HR", "People", "people.index"),
    ("HR", "Settings", "tables.index"),
    ("HR", "Downloads", "downloads.index"),
    ("HR", "History", "history.index"),
    ("HR", "Mail", "mail.index"),
    ("HR", "Health", "health.show"),
)


class MenuItem(NamedTuple):
    words: str
    href: str
    is_current: bool
    endpoint: str


def groups(section: str | None = None) -> dict[str, list[MenuItem]]:
    """`section` is the endpoint of the entry that this page belongs under."""
    found, marked = defaultdict(list), section or _section()
    for group, words, endpoint in _PAGES:
        if is_open(endpoint):
            found[group].append(MenuItem(words, url_for(endpoint), endpoint == marked, endpoint))
    return found


def onward() -> str | None:
    """While a site is being set up, each step leads back to the list of steps."""
    return url_for("home.set_up") if is_open("home.set_up") else None


def is_open(endpoint: str) -> bool:
    is_allowed = access.admits(access.rule_of(endpoint), viewer())
    return is_allowed and (endpoint != "home.set_up" or current.read(rows.is_empty, punches))


def _section() -> str | None:
    """This page's own entry, or else the only one of its module."""
    alike = [each for *_, each in _PAGES if each.startswith(f"{request.blueprint}.")]
    return alike[0] if len(alike) == 1 else request.endpoint
