"""The report as a PDF. `pdf_process` runs this module: JSON in, PDF out."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby

import msgspec

from shared.reports.month import (
    AWAY,
    AWAY_KEY,
    LEGEND,
    MARKS,
    PAYROLL,
    PAYROLL_KEY,
    SUMMARY,
    SUMMARY_KEY,
    Cell,
    Heading,
    Person,
    Report,
    hours,
)
from shared.reports.pdf_pages import MARGIN, WIDTH, Column, Pages, Section

Line = Sequence[str]
Groups = Iterable[tuple[str, Iterable[Line]]]
_NAMED = [Column("Id", 18), Column("Name", 62)]
_NAMES_ACROSS = 4


def muster_roll(pages: Pages, report: Report) -> None:
    names = 48
    for part in report.rolls():
        dates = report.dates[part]
        width = min(12, (WIDTH - names) / len(dates))
        columns = [Column("Employee", names), *(Column(_weekday(day), width) for day in dates)]
        name = "Muster roll" if dates == report.dates else f"Muster roll from {_short(dates[0])}"
        section = Section(name, f"{LEGEND}. 8h45 is hours worked.", columns)
        for person in pages.rows(section, _by_location(report.people), 7):
            about = ", ".join(filter(None, [person.id, person.department]))
            pages.line_of(MARGIN + 1, pages.y + 3, person.name, names - 2, 7.5)
            pages.line_of(MARGIN + 1, pages.y + 6, about, names - 2, 6)
            _cells(pages, person.cells[part], MARGIN + names, width)


def by_day(pages: Pages, report: Report) -> None:
    people = {person.id: person for person in report.people}

    def lines(place: int) -> Iterator[Line]:
        day = report.away[place]
        yield from (["", f"Nobody at {location} punched"] for location in day.silent)
        for status, ids in day.people.items():
            names = [_with_signs(people[who], people[who].cells[place]) for who in ids]
            for start in range(0, len(names), _NAMES_ACROSS):
                label = "" if start else f"{AWAY[status]}: {len(names)}"
                yield [label, *names[start : start + _NAMES_ACROSS]]

    columns = [Column("", 25), *[Column("", (WIDTH - 25) / _NAMES_ACROSS)] * _NAMES_ACROSS]
    days = ((_short(day), lines(place)) for place, day in enumerate(report.dates))
    _table(pages, Section("By day", AWAY_KEY, columns), days)


def summary(pages: Pages, report: Report) -> None:
    columns = [*_NAMED, *(Column(each.words, 14.3, True) for each in SUMMARY), Column("", 3)]
    columns.append(Column("Leave by type", WIDTH - sum(each.width for each in columns)))
    lines = _lines(report.people, lambda p: [*_shown(SUMMARY, p.summary), "", p.leave_taken])
    _table(pages, Section("Summary", SUMMARY_KEY, columns), lines)


def payroll(pages: Pages, report: Report) -> None:
    width = (WIDTH - sum(each.width for each in _NAMED)) / len(PAYROLL)
    columns = [*_NAMED, *(Column(each.words, width, True) for each in PAYROLL)]
    lines = _lines(report.paid, lambda person: _shown(PAYROLL, person.pay))
    _table(pages, Section("Payroll", PAYROLL_KEY, columns), lines)


def waiting(pages: Pages, report: Report) -> None:
    widths = {
        "Date": 18,
        "Found": 18,
        "Why": 54,
        "In": 16,
        "Out": 16,
        "Hours": 13,
        "Decision": 36,
        "By": 26,
    }
    key = f"Days that wait: {report.days_waiting:,}. Write a decision beside each."
    section = Section("Waiting", key, [*_NAMED, *(Column(*each) for each in widths.items())])
    lines = (
        [
            *(day.employee, day.name, _short(day.date), day.found, day.why),
            *(day.first_in, day.last_out, hours(day.minutes) if day.minutes else ""),
        ]
        for day in report.waiting
    )
    stretches = [
        (f"{each.words}.", [["", "Import its punches, or add a holiday."]])
        for each in report.stretches
    ]
    _table(pages, section, [*stretches, ("", lines)])


def _table(pages: Pages, section: Section, groups: Groups) -> None:
    for line in pages.rows(section, groups, 4.6):
        pages.across(pages.y + 3.3, section.columns, line, 7.5)


def _by_location(people: Sequence[Person]) -> Iterable[tuple[str, Iterable[Person]]]:
    return groupby(people, lambda person: person.location)


def _lines(people: Sequence[Person], figures: Callable[[Person], Line]) -> Groups:
    for location, theirs in _by_location(people):
        yield location, ([each.id, each.name, *figures(each)] for each in theirs)


def _shown(headings: Sequence[Heading], values: Sequence[float | None]) -> Line:
    return [heading.shown(value) for heading, value in zip(headings, values, strict=True)]


def _with_signs(person: Person, cell: Cell | None) -> str:
    return f"{person.id}  {person.name}{cell.signs if cell else ''}"


def _weekday(day: date) -> str:
    return f"{day:%a}"[:2] + f" {day.day}"


def _short(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def _cells(pages: Pages, cells: Sequence[Cell | None], left: float, width: float) -> None:
    top = pages.y
    placed = [(left + place * width, cell) for place, cell in enumerate(cells) if cell]
    for x, cell in placed:
        pages.set_fill_color(MARKS[cell.status].fill)
        pages.rect(x, top + 0.2, width - 0.4, 6.6, "F")
    pages.set_fill_color(0)  # Text takes the fill colour, and changing it for each is slow.
    pages.set_font("helvetica", "B", 7)
    for x, cell in placed:
        pages.text(x + 0.8, top + 3, cell.letter)
    pages.set_font("helvetica", "", 5.5)
    for x, cell in placed:
        if cell.minutes:
            pages.text(x + 0.8, top + 5.8, cell.hours)


def main() -> None:
    report = msgspec.json.decode(sys.stdin.buffer.read(), type=Report)
    pages = Pages(report.title, f"{report.as_of} {report.note}")
    for section in (muster_roll, by_day, summary, payroll, waiting):
        section(pages, report)
    sys.stdout.buffer.write(pages.output())


if __name__ == "__main__":
    main()
