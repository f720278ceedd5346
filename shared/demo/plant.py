"""A made-up plant: four rotating crews, two guards on a roster, and their supervisor."""

import random
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from typing import NamedTuple

from shared.core.clock import Instant, days, local, zone_named
from shared.core.spans import Span
from shared.demo.company import FileRows
from shared.imports.kinds import Kind

NAME, ZONE = "Chakan", "Asia/Kolkata"
OFF = "off"
# Each shift's start and length, in hours. The office has the first three.
_SHIFTS = {
    "Morning": (6, 8),
    "General": (9, 9),
    "Night": (22, 8),
    "Evening": (14, 8),
    "Gate": (8, 12),
}
_ROTATION = ("Morning", "Morning", "Evening", "Evening", "Night", "Night", OFF, OFF)
# Its payroll pays by the hour, with an allowance for nights.
GROUP = "Plant"
_LAYOUT = (
    (GROUP, "Site", "", "CHK"),
    (GROUP, "Token No", "employee", ""),
    (GROUP, "Days Paid", "paid_days + arrears_paid_days", ""),
    (GROUP, "Hours", "worked_hours + arrears_worked_hours", ""),
    (GROUP, "OT Hours", "overtime_hours + arrears_overtime_hours", ""),
    (GROUP, "Holiday Hours", "rest_day_hours + arrears_rest_day_hours", ""),
    (GROUP, "Nights", "shift: Night + arrears_shift: Night", ""),
)
_ROSTERED_AHEAD = 21
_SUNDAY = 6


class Worker(NamedTuple):
    id: str
    name: str
    department: str
    crew: int | None = None

    @property
    def email(self) -> str:
        return f"{self.name.split()[0].lower()}@example.com"


class Mishap(Enum):
    NO_OUT = auto()
    NO_PUNCHES = auto()
    STAYED_ON = auto()
    LEFT_EARLY = auto()


SUPERVISOR = Worker("P01", "Ravi Menon", "Production")
_NAMES = (
    "Sunil Pawar, Rekha Jadhav, Ganesh More, Salma Shaikh, Vijay Kale, Usha Shinde, "
    "Tukaram Bhosale, Joseph D'Souza"
)
CREWS = [
    Worker(f"P{number + 2:02}", name, "Production", number // 2)
    for number, name in enumerate(_NAMES.split(", "))
]
GUARDS = [Worker("P10", "Bahadur Thapa", "Security"), Worker("P11", "Omkar Yadav", "Security")]


class Plant:
    def __init__(self, first: date, now: Instant) -> None:
        self._clock = local(now, zone_named(ZONE)).replace(tzinfo=None)
        self._span = Span(first, self._clock.date() + days(_ROSTERED_AHEAD))
        self._mishaps: dict[tuple[Worker, date], Mishap] = {}

    def befall(self, worker: Worker, mishap: Mishap, by: date) -> date:
        """On their last day of work up to that date, which is returned."""
        day = next(d for n in range(8) if self._shift(worker, d := by - days(n)) != OFF)
        self._mishaps[worker, day] = mishap
        return day

    def hours(self, worker: Worker, day: date) -> tuple[time, time]:
        start, length = _SHIFTS[self._shift(worker, day)]
        return time(start), time((start + length) % 24)

    def tables(self) -> dict[Kind, FileRows]:
        return {
            Kind.LOCATIONS: iter([("name", "timezone", "weekend"), (NAME, ZONE, "Sun")]),
            Kind.SHIFTS: self._shifts(),
            Kind.PATTERNS: self._patterns(),
            Kind.POLICIES: self._policies(),
            Kind.PAY_GROUPS: iter([("name", "period"), (GROUP, "month to 25")]),
            Kind.LAYOUTS: iter([("name", "header", "value", "text"), *_LAYOUT]),
            Kind.EMPLOYEES: self._employees(),
            Kind.ROSTERS: self._rosters(),
            Kind.PUNCHES: self._punches(),
        }

    def _shifts(self) -> FileRows:
        yield "name", "start", "end", "location"
        for name in ("Evening", "Gate"):
            start, length = _SHIFTS[name]
            yield name, time(start), time(start + length), NAME

    def _patterns(self) -> FileRows:
        yield "name", "days", "start"
        for crew in range(4):
            yield f"Crew {crew + 1}", " ".join(_ROTATION), self._span.first + days(2 * crew)

    def _policies(self) -> FileRows:
        breaks = "break_minutes", "break_after_minutes"
        overtime = "daily_overtime_minutes", "overtime_step_minutes", "approve_overtime"
        yield "name", "grace_minutes", "late_marks_per_half_day", *breaks, *overtime
        yield "default", 20, 3, "", "", "", "", ""
        yield "Plant", 10, 3, 30, 360, "shift", 30, "true"

    def _employees(self) -> FileRows:
        yield (
            "id",
            "name",
            "email",
            "department",
            "location",
            "joined",
            "shift",
            "policy",
            "manager",
            "pay_group",
        )
        here = NAME, self._span.first
        yield *_named(SUPERVISOR), *here, "General", "", "", ""
        for each in CREWS + GUARDS:
            shift = "" if each.crew is None else f"Crew {each.crew + 1}"
            yield *_named(each), *here, shift, "Plant", SUPERVISOR.id, GROUP

    def _rosters(self) -> FileRows:
        yield "employee", "date", "shift"
        yield from ((g.id, day, self._shift(g, day)) for g in GUARDS for day in self._span.dates())

    def _shift(self, worker: Worker, day: date) -> str:
        number = (day - self._span.first).days
        if worker.crew is not None:
            return _ROTATION[(number - 2 * worker.crew) % len(_ROTATION)]
        if worker in GUARDS:  # three days on, and three off
            return "Gate" if number // 3 % 2 == GUARDS.index(worker) else OFF
        return OFF if day.weekday() == _SUNDAY else "General"

    def _punches(self) -> FileRows:
        yield "employee", "time", "direction"
        for worker in (SUPERVISOR, *CREWS, *GUARDS):
            for day in self._span.dates():
                yield from ((worker.id, *p) for p in self._day(worker, day) if p[0] <= self._clock)

    def _day(self, worker: Worker, day: date) -> Iterator[tuple[datetime, str]]:
        shift, mishap = self._shift(worker, day), self._mishaps.get((worker, day))
        if shift == OFF or mishap is Mishap.NO_PUNCHES:
            return
        chance, (start, length) = random.Random(f"{worker.id} {day}"), _SHIFTS[shift]
        late = chance.uniform(0.2, 0.5) if chance.random() < 0.05 else chance.uniform(-0.2, 0.05)
        over = {Mishap.STAYED_ON: 2.6, Mishap.LEFT_EARLY: -5, None: 0}.get(mishap)
        opening = datetime.combine(day, time(start))
        yield opening + timedelta(seconds=int(late * 3600)), "in"
        if over is not None:
            hours = length + over + chance.uniform(0, 0.2)
            yield opening + timedelta(seconds=int(hours * 3600)), "out"


def _named(worker: Worker) -> tuple[str, ...]:
    return worker.id, worker.name, worker.email, worker.department
