"""A month's report as plain values, which each format lays out in its own way."""

from datetime import date
from typing import NamedTuple

from msgspec import Struct

from shared.clock import Minutes
from shared.vocabulary import Status


class Mark(NamedTuple):
    letter: str
    fill: str  # light, so that black text reads on it and it prints


MARKS = {
    Status.PRESENT: Mark("P", "#cdebd3"),
    Status.INCOMPLETE: Mark("I", "#ffe29a"),
    Status.ABSENT: Mark("A", "#f8c2be"),
    Status.LEAVE: Mark("L", "#c9dcfb"),
    Status.HOLIDAY: Mark("H", "#e2d3f6"),
    Status.WEEKEND: Mark("W", "#eceef1"),
    Status.OPEN: Mark("O", "#ffffff"),
}
PENDING_MARK = "*"
LEGEND = ", ".join(
    [*(f"{mark.letter} {status}" for status, mark in MARKS.items()), f"{PENDING_MARK} pending"]
)


class Cell(Struct, array_like=True, frozen=True, gc=False):
    status: Status
    minutes: Minutes | None
    pending: bool

    @property
    def letter(self) -> str:
        waits = self.pending and self.status is not Status.OPEN
        return MARKS[self.status].letter + (PENDING_MARK if waits else "")

    @property
    def hours(self) -> str:
        return clock_hours(self.minutes) if self.minutes else ""


class Person(Struct, array_like=True):
    id: str
    name: str
    location: str
    cells: list[Cell | None]  # one for each day of the month
    figures: list[float | None]  # under `Report.headings`


class Waiting(Struct, array_like=True):
    """A day that needs a decision. Times are the wall clock's."""

    employee: str
    name: str
    date: date
    found: Status
    why: str
    first_in: str
    last_out: str
    minutes: Minutes | None


class Report(Struct):
    title: str
    note: str
    dates: list[date]
    headings: list[str]
    people: list[Person]
    waiting: list[Waiting]


def clock_hours(minutes: Minutes) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


def figure(value: float | None) -> str:
    return "" if value is None else f"{round(value, 1):g}"
