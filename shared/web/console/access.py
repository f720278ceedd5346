"""Who may open what. Every console request passes `check`, which refuses a view with no rule."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, tzinfo
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar

from flask import current_app, g
from sqlalchemy import Connection

from shared.app import App
from shared.core.clock import local, utc_date, zone_named
from shared.core.errors import Misconfigured
from shared.core.vocabulary import Via
from shared.history.entries import Actor
from shared.mail import addresses
from shared.people import teams
from shared.people.sessions import Bearer
from shared.people.teams import Person
from shared.web.failures import NotAllowed

NOT_YOURS = "That is somebody else's. If it should be yours, ask HR to check who your manager is."
YOUR_OWN = "Nobody decides their own day. Ask for a correction, and somebody else will answer it."


@dataclass(frozen=True)
class Viewer:
    app: App
    address: str  # empty for somebody who came by a slip
    employee: Person | None  # Somebody in HR need not be one.
    own_ids: frozenset[str]  # several where people in HR share an address
    is_hr: bool

    @property
    def name(self) -> str:
        return self.employee.name if self.employee else self.address

    @property
    def actor(self) -> Actor:
        return Actor(self.address or min(self.own_ids), Via.PAGE)

    @property
    def holder(self) -> Bearer:
        return Bearer(self.address, self.employee and self.employee.id)

    @property
    def today(self) -> date:
        return local(self.app.now, self.zone).date()

    @cached_property
    def zone(self) -> tzinfo:
        """For the date today, and for times that belong to no one employee."""
        who, today = self.employee and self.employee.id, utc_date(self.app.now)
        found = self.app.database.read(teams.zone_of, who, today)
        return found or zone_named(self.app.settings.timezone)

    @cached_property
    def _direct(self) -> frozenset[str]:
        """Most requests are about these, and so need not read the whole team."""
        read = self.app.database.read
        return frozenset(read(teams.directly_under, self.employee.id) if self.employee else ())

    @property
    def is_manager(self) -> bool:
        return bool(self._direct)

    @cached_property
    def team_ids(self) -> Collection[str] | None:
        """Those who answer to them at any depth, leavers included. For HR, None: everybody."""
        if self.is_hr:
            return None
        read, boss = self.app.database.read, self.is_manager and self.employee
        return frozenset(each.id for each in read(teams.under, boss.id)) if boss else ()

    def sees(self, employee: str) -> bool:
        is_near = self.is_hr or employee in self.own_ids or employee in self._direct
        return is_near or employee in (self.team_ids or ())

    def decides_for(self, employee: str) -> bool:
        return not self._is(employee) and self.sees(employee)

    def check_sees(self, ids: Iterable[str]) -> None:
        if not all(map(self.sees, ids)):
            raise NotAllowed(NOT_YOURS)

    def check_decides_for(self, ids: Iterable[str]) -> None:
        for each in ids:
            if not self.decides_for(each):
                raise NotAllowed(YOUR_OWN if self._is(each) else NOT_YOURS)

    def _is(self, employee: str) -> bool:
        # SQL Server finds a row whatever its case and trailing spaces.
        return employee.strip().casefold() in map(str.casefold, self.own_ids)


def viewer() -> Viewer:
    """The signed-in person, on any page that is not open to anybody."""
    found: Viewer = g.viewer
    return found


def find(db: Connection, app: App, address: str, employee: str | None = None) -> Viewer | None:
    """None if the console is not open to them. Leaving shuts out HR too, and no slip is HR's."""
    if not address:
        person = teams.by_id(db, employee or "", app.now)
        return person and Viewer(app, "", person, frozenset([person.id]), is_hr=False)
    is_hr = address in hr_addresses(app)
    person = teams.by_address(db, address, app.now)
    if person:
        return Viewer(app, address, person, frozenset([person.id]), is_hr)
    if not is_hr:
        return None
    holders = teams.with_address(db, address)
    if len(holders) == 1 or (holders and all(_is_past(app, each.left) for each in holders)):
        return None
    return Viewer(app, address, None, frozenset(each.id for each in holders), is_hr)


def _is_past(app: App, day: date | None) -> bool:
    return day is not None and day < utc_date(app.now)


def hr_addresses(app: App) -> list[str]:
    return addresses.split(app.settings.hr_addresses.lower())


def check_is_on(app: App) -> None:
    if not app.settings.has_console:
        raise Misconfigured(
            "The console is off. To turn it on, set DAYKEEPER_HR_ADDRESSES to the addresses of HR."
        )


View = TypeVar("View", bound=Callable[..., Any])


class Who(Enum):
    """Besides this, an address with an `<employee>` is only for those who see that person."""

    ANYBODY = auto()  # even if they are not signed in
    SIGNED_IN = auto()
    EMPLOYEES = auto()  # somebody with days of their own
    MANAGERS = auto()  # and HR
    DECIDERS = auto()  # the same, but never for themselves as `<employee>`
    HR = auto()


_RULES: dict[Callable[..., Any], Who] = {}
_WHOSE = {
    Who.EMPLOYEES: "This page is for employees, and no employee has your address.",
    Who.MANAGERS: "This page is for managers and HR.",
    Who.DECIDERS: "This is for managers and HR to decide.",
    Who.HR: "This page is for HR.",
}


def allow(who: Who) -> Callable[[View], View]:
    def declare(view: View) -> View:
        _RULES[view] = who
        return view

    return declare


def rule_of(endpoint: str) -> Who | None:
    return _RULES.get(current_app.view_functions[endpoint])


def admits(who: Who | None, viewer: Viewer) -> bool:
    match who:
        case Who.ANYBODY | Who.SIGNED_IN:
            return True
        case Who.EMPLOYEES:
            return viewer.employee is not None
        case Who.MANAGERS | Who.DECIDERS:
            return viewer.is_hr or viewer.is_manager
        case Who.HR:
            return viewer.is_hr
    return False


def check(who: Who | None, viewer: Viewer, arguments: Mapping[str, Any]) -> None:
    if who is None or not admits(who, viewer):
        raise NotAllowed(_WHOSE[who] if who else "This page is open to nobody.")
    if "employee" in arguments:
        within_reach = viewer.check_decides_for if who is Who.DECIDERS else viewer.check_sees
        within_reach([arguments["employee"]])
