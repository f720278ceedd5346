"""What has happened at the sample company by today, whatever day that is.

It all goes through the importer and the write functions, so the history shows it.
"""

import csv
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from functools import partial

import sqlalchemy as sa

from shared.app import App
from shared.attendance import requests, time_away
from shared.attendance.days import fresh
from shared.attendance.requests import Request
from shared.core.clock import days, local, zone_named
from shared.core.spans import Span
from shared.core.vocabulary import Doubt, Via
from shared.db.tables import attendance, employees
from shared.demo import job_search, plant
from shared.demo.company import Company, FileRows
from shared.demo.plant import CREWS, GUARDS, SUPERVISOR, Mishap, Plant, Worker
from shared.history import entries
from shared.history.entries import Actor
from shared.imports import importer
from shared.imports.kinds import Kind
from shared.imports.options import Options, Upload
from shared.pay import closing
from shared.people import teams

HR = "hr@example.com"
PLANNER = Worker("E001", "Asha Rao", "Production")  # in the office, and often at home
_OFFICE, _HISTORY_DAYS = 15, 120
_DEPARTMENTS = ("Finance", "Sales", "Support")  # by site
OFFICE = "Office"  # Its payroll takes days lost.
_LAYOUT = (
    ("name", "header", "value"),
    (OFFICE, "Employee No", "employee"),
    (OFFICE, "Name", "name"),
    (OFFICE, "LOP Days", "unpaid_days + arrears_unpaid_days"),
)
_OPEN_DAYS = 12  # Older days have been decided, and their month closed if it is over.


class Story:
    def __init__(self, app: App) -> None:
        self.app = app
        self.clock = local(app.now, zone_named(plant.ZONE)).replace(tzinfo=None)
        self.today = self.clock.date()
        last_closed = (self.today - days(_OPEN_DAYS)).replace(day=1) - days(1)
        self.closed = Span(last_closed.replace(day=1), last_closed)
        self._office = Company(_OFFICE, _HISTORY_DAYS, app.now)
        self._plant = Plant(self._office.span.first, app.now)
        befall, lately = self._plant.befall, self.today - days(2)
        self._was_sick = befall(CREWS[0], Mishap.NO_PUNCHES, last_closed - days(14))
        self._stayed_on = befall(CREWS[3], Mishap.STAYED_ON, last_closed - days(9))
        self._forgot_badge = befall(CREWS[2], Mishap.NO_PUNCHES, lately)
        self.no_out = befall(CREWS[1], Mishap.NO_OUT, lately)
        for worker, by in ((CREWS[4], lately), (CREWS[5], lately), (CREWS[7], lately - days(1))):
            befall(worker, Mishap.STAYED_ON, by)
        befall(CREWS[6], Mishap.LEFT_EARLY, lately)
        befall(GUARDS[0], Mishap.NO_OUT, lately)

    def tell(self) -> None:
        office = self._office.tables()
        punches, timer_forgotten = self._with_planners_timers(office[Kind.PUNCHES])
        self._load("office", office | {Kind.PUNCHES: punches, Kind.LAYOUTS: iter(_LAYOUT)})
        self._load("plant", self._plant.tables())
        self._load("managers", {Kind.EMPLOYEES: self._managers()})
        at_home = ((each.id, "true") for each in self._office.people if each.from_home)
        self._load("remote", {Kind.EMPLOYEES: [("id", "remote"), *at_home]})
        self._load("job-search", job_search.tables(self.today), job_search.OWNER)
        fresh(self.app)
        self._load("earlier", {Kind.DECISIONS: self._decisions()})
        closing.close(self.app, Actor(HR, Via.COMMAND), self.closed)
        self._load("late", self._late_papers())
        hours = self._plant.hours(CREWS[2], self._forgot_badge)
        self._ask(Request(CREWS[2].id, self._forgot_badge, "I left my badge at home.", *hours))
        self._ask(
            Request(PLANNER.id, timer_forgotten, "I forgot to stop my timer.", None, time(18, 10))
        )
        self._load("leave", self._leave())
        monday = self.today + days(14 - self.today.weekday())
        wedding = "My sister's wedding."
        self._ask(Request(PLANNER.id, monday, wedding, type="Annual", to=monday + days(2)))

    def _leave(self) -> dict[Kind, Iterable[Sequence[object]]]:
        """Balances came from another system as the closed month began."""
        since, away = self.closed.first, self.today + days(15 - self.today.weekday())
        people = [each.id for each in self.app.database.read(teams.people)]
        return {
            Kind.ALLOWANCES: [
                ("type", "from", "days", "accrual", "carry_over"),
                ("Annual", since, 18, "monthly", 15),
                ("Sick", since, 8, "yearly", 0),
            ],
            Kind.LEAVE_CREDITS: [
                ("Employee ID", "As of", "Annual Leave", "Sick Leave"),
                *((who, since, 9 + n % 7 / 2, 2 + n % 3) for n, who in enumerate(people)),
            ],
            Kind.LEAVES: [
                ("employee", "from", "to", "type", "status"),
                (CREWS[5].id, away, away + days(5), "Annual", "approved"),
            ],
        }

    def _with_planners_timers(self, punches: FileRows) -> tuple[FileRows, date]:
        """One was forgotten a few days ago, and one has run for ten and a half hours."""
        started = self.clock - timedelta(hours=10, minutes=30)
        forgotten = self.today - days(3)
        forgotten -= days(max(0, forgotten.weekday() - 4))

        def is_kept(row: Sequence[object]) -> bool:
            when = str(row[1])
            return row[0] != PLANNER.id or (
                when < str(started - days(1)) and not when.startswith(str(forgotten))
            )

        ins = (datetime.combine(forgotten, time(9, 4)), started)
        timers = [(PLANNER.id, at, "in", "remote") for at in ins]
        return iter([*filter(is_kept, punches), *timers]), forgotten

    def _managers(self) -> FileRows:
        """Each site has a manager, and the last of those is over everybody."""
        yield "id", "email", "department", "manager"
        _, *others = self._office.people
        heads = {each.site: each.id for each in reversed(others)}
        top = others[2].id
        for each in others:
            manager = heads[each.site] if each.id not in heads.values() else top
            department = _DEPARTMENTS[self._office.sites.index(each.site)]
            yield each.id, f"{each.id.lower()}@example.com", department, manager * (each.id != top)
        yield PLANNER.id, PLANNER.email, PLANNER.department, SUPERVISOR.id
        yield SUPERVISOR.id, SUPERVISOR.email, SUPERVISOR.department, top

    def _decisions(self) -> FileRows:
        manager, day = employees.alias("manager"), attendance.c
        query = (
            sa.select(day.employee, day.date, day.doubt, day.worked_minutes, manager.c.email)
            .join_from(attendance, employees, employees.c.id == day.employee)
            .outerjoin(manager, manager.c.id == employees.c.manager)
            .where(day.doubt.is_not(None), day.date < self.today - days(_OPEN_DAYS))
        )
        yield "employee", "date", "status", "worked_minutes", "by", "reason"
        for who, when, doubt, minutes, by in self.app.database.read(
            lambda db: db.execute(query).all()
        ):
            if doubt is Doubt.NO_PUNCHES:
                yield who, when, "absent", "", by or HR, "No word from them"
            else:
                yield who, when, "present", minutes or 480, by or HR, "Seen at work"

    def _late_papers(self) -> dict[Kind, FileRows]:
        """They come after the month is closed, and so give arrears."""
        sick, by = (CREWS[0].id, self._was_sick), SUPERVISOR.email
        leaves: list[Sequence[object]] = [
            ("employee", "from", "to", "type", "status"),
            (*sick, self._was_sick, "Sick", "approved"),
        ]
        slips: list[Sequence[object]] = [
            ("employee", "date", "minutes", "by"),
            (CREWS[3].id, self._stayed_on, 120, by),
        ]
        return {Kind.LEAVES: iter(leaves), Kind.OVERTIME: iter(slips)}

    def _ask(self, wish: Request) -> None:
        (who,) = self.app.database.read(teams.people, [wish.employee])
        actor = Actor(who.email or who.id, Via.PAGE)
        ask = time_away.ask if wish.type else requests.ask
        entries.record(self.app, actor, requests.KIND, partial(ask, wish=wish))

    def _load(
        self, name: str, files: Mapping[Kind, Iterable[Sequence[object]]], by: str = HR
    ) -> None:
        for kind, rows in files.items():
            path = self.app.settings.home_folder / "input" / f"{name}-{kind}.csv"
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows)
            upload = Upload.of_path(path)._replace(name=path.name)
            importer.load(self.app, Actor(by, Via.COMMAND), kind, [upload], Options())
