"""A report as plain tables, which each format lays out in its own way."""

from collections.abc import Iterator, Sequence
from datetime import date
from enum import StrEnum, auto
from math import ceil
from typing import Any, NamedTuple

from shared.attendance.rules.figures import FIGURES, number
from shared.core.clock import Minutes
from shared.core.phrases import short_date
from shared.core.spans import Span
from shared.core.vocabulary import Status


class Symbol(NamedTuple):
    letter: str
    fill: str  # as in look/colours.css: light, so that black text reads on it and it prints


MARKS = {
    Status.PRESENT: Symbol("P", "#dcf2e2"),
    Status.INCOMPLETE: Symbol("I", "#fdeec6"),
    Status.ABSENT: Symbol("A", "#fce1dd"),
    Status.LEAVE: Symbol("L", "#dfeafc"),
    Status.HOLIDAY: Symbol("H", "#ece3fa"),
    Status.WEEKEND: Symbol("W", "#eef0ed"),
    Status.OPEN: Symbol("O", "#ffffff"),
}
MEANINGS = {status: str(status) for status in MARKS} | {Status.OPEN: "not over yet"}
SIGNS = {
    "/L": "half a day of leave",
    "½": "decided as a half day",
    "*": "waits for a decision",
    "+": "corrected since closing",
}
LEGEND = ", ".join(
    [
        *(f"{mark.letter} {MEANINGS[status]}" for status, mark in MARKS.items()),
        *(f"{sign} {meaning}" for sign, meaning in SIGNS.items()),
    ]
)
AWAY = {Status.ABSENT: "Absent", Status.LEAVE: "On leave", Status.INCOMPLETE: "Incomplete"}
AWAY_KEY = "Who was away, or missed a punch. * waits for a decision."
REGISTER_KEY = "Each date has the shift, in and out, or the roll's mark. * waits, + corrected."
SUMMARY_KEY = (
    "Days of each status. The average is over present and absent days. "
    "The total has the hours of days that still wait, which payroll leaves out."
)
PAYROLL_KEY = (
    "Each person's whole period, wherever they worked. A pending day is neither paid nor unpaid. "
    "Arrears correct days that were closed earlier."
)
_MOST_DATES = 31  # on a printed page


class Holds(StrEnum):
    TEXT = auto()
    DATE = auto()
    NUMBER = auto()
    MINUTES = auto()
    MARK = auto()  # a `Cell`
    TIMES = auto()  # a shift or a mark, the time in and the time out


class Column(NamedTuple):
    heading: str | date
    holds: Holds = Holds.NUMBER
    width: float = 8  # in letters

    @property
    def is_number(self) -> bool:
        return self.holds in (Holds.NUMBER, Holds.MINUTES)

    def shown(self, value: Any) -> str:
        if value is None or self.holds is Holds.TEXT:
            return value or ""
        if self.holds is Holds.DATE:
            return short_date(value)
        return hours(round(value)) if self.holds is Holds.MINUTES else number(round(value, 1))


SUMMARY = [
    *(Column(status.title()) for status in Status if status is not Status.OPEN),
    *map(Column, ("Leave days", "Remote days", "Approved %")),
    *(Column(words, Holds.MINUTES) for words in ("Average hours", "Total hours")),
    Column("Leave by type", Holds.TEXT, 24),
]
_HEADINGS = [(name, words.heading) for name, words in FIGURES.items()]
_ARREARS = {
    "paid_days": "days",
    "overtime_minutes": "overtime",
    "rest_day_minutes": "rest-day",
    "remote_days": "remote",
    "unpaid_days": "unpaid",
}
_HEADINGS[9:9] = [(f"arrears_{name}", f"Arrears: {words}") for name, words in _ARREARS.items()]
PAYROLL = {  # by the column of the payroll export
    name: Column(
        words, Holds.MINUTES if "_minutes" in name else Holds.NUMBER, 9 if len(words) > 14 else 8
    )
    for name, words in _HEADINGS
}
WAITING = [
    Column("Date", Holds.DATE, 11),
    Column("Found", Holds.TEXT, 11),
    Column("Why", Holds.TEXT, 32),
    *(Column(words, Holds.TEXT, 9) for words in ("In", "Out")),
    Column("Hours", Holds.MINUTES),
]
WORKED = [Column("Days worked"), Column("Overtime", Holds.MINUTES)]  # after the register's dates


class Cell(NamedTuple):
    status: Status
    minutes: Minutes | None
    waits: bool
    half_leave: bool
    half_day: bool
    corrected: bool
    silent_at: str | None  # its location, if it waits only as nobody there punched

    @property
    def letter(self) -> str:
        half = "/L" if self.half_leave else "½" if self.half_day else ""
        return MARKS[self.status].letter + half + "*" * self.waits + "+" * self.corrected

    @property
    def signs(self) -> str:
        """Beside a name in the list by day."""
        return " (half)" * self.half_leave + " *" * self.waits + " +" * self.corrected

    @property
    def hours(self) -> str:
        return hours(self.minutes) if self.minutes else ""


class Person(NamedTuple):
    id: str
    name: str
    location: str  # the last in the period
    department: str
    cells: list[Cell | None]  # one for each date, or none if they have only arrears
    leave: dict[str, float]  # days by type
    contradicted: set[date]


class Table(NamedTuple):
    name: str
    key: str
    columns: Sequence[Column]
    rows: list[tuple[Person, Sequence[Any]]]  # by location, then in natural order

    def parts(self) -> Iterator["Table"]:
        """Its dates in even parts, each narrow enough to print. Any other columns go last."""
        dates = [each.heading for each in self.columns if isinstance(each.heading, date)]
        if len(dates) <= _MOST_DATES:
            yield self
            return
        width = ceil(len(dates) / ceil(len(dates) / _MOST_DATES))
        for start in range(0, len(dates), width):
            part = slice(start, start + width if dates[start + width :] else None)
            name, rows = f"{self.name} from {short_date(dates[start])}", self.rows
            yield Table(name, self.key, self.columns[part], [(p, each[part]) for p, each in rows])


class SilentDates(NamedTuple):
    """Dates on which nobody at a location punched. It stands for all the days that wait on it."""

    location: str
    span: Span
    words: str
    days: int


class Away(NamedTuple):
    """Who was not simply at work on a date."""

    day: date
    people: dict[Status, list[tuple[Person, Cell]]]
    silent: list[str]  # locations at which nobody punched, whose people are not listed


class Report(NamedTuple):
    title: str
    as_of: str
    note: str
    dates: list[date]
    roll: Table
    summary: Table
    payroll: Table  # with those who have only arrears
    waiting: Table  # a row for each day
    register: Table
    stretches: list[SilentDates]

    @property
    def people(self) -> list[Person]:
        return [person for person, _ in self.roll.rows]

    @property
    def days_waiting(self) -> int:
        return len(self.waiting.rows) + sum(each.days for each in self.stretches)

    def by_day(self) -> Iterator[Away]:
        for place, day in enumerate(self.dates):
            cells = [(person, cell) for person, each in self.roll.rows if (cell := each[place])]
            people = {
                status: [(person, cell) for person, cell in cells if _is(cell, status)]
                for status in AWAY
            }
            yield Away(day, people, sorted({cell.silent_at for _, cell in cells} - {None}))


def _is(cell: Cell, status: Status) -> bool:
    return (cell.status is status and not cell.silent_at) or (
        cell.half_leave and status is Status.LEAVE
    )


def hours(minutes: Minutes) -> str:
    """Such as 8h45, which cannot be taken for a time of day."""
    return f"{'-' if minutes < 0 else ''}{abs(minutes) // 60}h{abs(minutes) % 60:02}"
