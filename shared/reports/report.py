"""Reads a period into a `Report`, and gives it in the format asked for."""

import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, tzinfo
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import days, requests, wording
from shared.attendance.days import Days
from shared.attendance.review import silences
from shared.attendance.rules import summary
from shared.attendance.rules.pay import counts_work
from shared.attendance.rules.rows import Row
from shared.attendance.rules.summary import Summary
from shared.core.clock import Instant, local, long_date
from shared.core.errors import BadField, TooLarge
from shared.core.spans import Span
from shared.core.vocabulary import Doubt, Status
from shared.db import tables
from shared.db.json_tables import among
from shared.db.tables import employees, locations
from shared.pay import payroll
from shared.pay.payroll import Line
from shared.people import pay_groups, teams
from shared.reports import month
from shared.reports.month import AWAY, Away, Cell, Person, Report, Stretch, Waiting
from shared.schedules import calendars

LONGEST_DAYS = 93


class Choice(NamedTuple):
    location: str | None = None  # only the days assigned to it
    manager: str | None = None  # only their team, at any depth
    department: str | None = None
    group: str | None = None
    employee: str | None = None


EVERYBODY = Choice()


class Chosen(NamedTuple):
    ids: list[str]
    location: str | None
    words: list[str]  # for the title


def period(
    app: App, month: Span | None, first: date | None, last: date | None, group: str | None
) -> Span:
    """A pay group's month is its periods that end in it. Either date takes the place of an end."""
    if month and group:
        month = app.database.read(pay_groups.named, group).period.meant_by(month)
    if month:
        first, last = first or month.first, last or month.last
    if not (first and last):
        raise BadField("to" if first else "from", "give a month, or both from and to.")
    return Span.between(first, last)


def check_length(span: Span) -> None:
    if span.length > LONGEST_DAYS:
        raise BadField(
            "to",
            f"a report covers at most {LONGEST_DAYS} days, and this is {span.length:,}. "
            "For longer, export the payroll or the summary.",
        )


def is_month(span: Span) -> bool:
    return span == Span.month(f"{span.first:%Y-%m}")


def period_name(span: Span) -> str:
    first, last = span
    if is_month(span):
        return f"{first:%B %Y}"
    end = f"{last.day} {last:%B %Y}"
    start = f"{first.day} {first:%B}" + ("" if first.year == last.year else f" {first.year}")
    return end if first == last else f"{start} to {end}"


def file_name(span: Span) -> str:
    period = f"{span.first:%Y-%m}" if is_month(span) else f"{span.first}-to-{span.last}"
    return f"attendance-{period}"


def choose(db: Connection, choice: Choice) -> Chosen:
    ids, location, words = sorted(days.everybody(db), key=teams.natural), None, []
    if choice.location:
        location = _spelt("location", choice.location, db.scalars(sa.select(locations.c.name)))
        words.append(location)
    if choice.department:
        staff = [each for each in teams.people(db) if each.department]
        department = _spelt("department", choice.department, {str(p.department) for p in staff})
        ids = [
            each.id for each in staff if str(each.department).casefold() == department.casefold()
        ]
        words.append(department)
    if choice.manager:
        name = db.scalar(sa.select(employees.c.name).where(employees.c.id == choice.manager))
        if name is None:
            raise BadField("manager", f"there is no employee {choice.manager}. Give their id.")
        if not (team := {each.id for each in teams.under(db, choice.manager)}):
            raise BadField("manager", f"nobody has {choice.manager} as their manager.")
        ids = [who for who in ids if who in team]
        words.append(f"the team of {name}")
    if choice.group:
        group = pay_groups.named(db, choice.group)
        ids = [who for who, theirs in pay_groups.of(db, ids).items() if theirs == group]
        words.append(f"pay group {group.name}")
    if choice.employee:
        name = db.scalar(sa.select(employees.c.name).where(employees.c.id == choice.employee))
        if name is None:
            raise BadField("employee", f"there is no employee {choice.employee}. Give their id.")
        ids = [who for who in ids if who == choice.employee]
        words.append(name)
    return Chosen(ids, location, words)


def _spelt(field: str, given: str, known: Iterable[str]) -> str:
    names = sorted(known)
    if given in names:
        return given
    for name in names:
        if name.casefold() == given.strip().casefold():
            return name
    others = f"There is {', '.join(names[:30])}." if names else "None has been given."
    raise BadField(field, f"there is no {given!r}. {others}")


_LEAVE_DOUBTS = (Doubt.LEAVE_APPLIED, Doubt.WORKED_ON_LEAVE)


def _gather(db: Connection, fresh: Days, span: Span, chosen: Chosen) -> tuple[Report, list[Line]]:
    """With the payroll's lines that it shows."""
    app, gatherer = fresh.app, _Gatherer(db, fresh, span, chosen.location)
    for ids in days.batches(app, chosen.ids, span):
        gatherer.add(ids)
    paid = sorted(gatherer.people, key=lambda person: teams.natural(person.location))
    people = [person for person in paid if person.cells]
    places = Counter(person.location for person in people)
    zone = gatherer.zones.on(places.most_common(1)[0][0], date.max) if places else UTC
    now = local(app.now, zone)
    report = Report(
        ", ".join(["Attendance", period_name(span), *chosen.words]),
        f"As of {long_date(now.date())}, {now:%H:%M %Z}.",
        _note(payroll.closed_through(db, chosen.ids), gatherer, span),
        list(span.dates()),
        people,
        paid,
        list(gatherer.away.values()),
        gatherer.waiting,
        [_stretch(silence, whose) for silence, whose in gatherer.silent.items() if whose],
    )
    return report, gatherer.lines


class _Gatherer:
    def __init__(self, db: Connection, fresh: Days, span: Span, location: str | None) -> None:
        self._db, self._fresh, self._span, self._location = db, fresh, span, location
        self.lines: list[Line] = []
        self._cell = cache(Cell)
        self.zones = calendars.Zones(db)
        self.people: list[Person] = []
        self.waiting: list[Waiting] = []
        self.away = {day: Away(day, {status: [] for status in AWAY}, []) for day in span.dates()}
        self.silent: dict[silences.Silence, list[str]] = {s: [] for s in silences.find(db, span)}
        self.corrected = 0

    def add(self, ids: list[str]) -> None:
        shown, corrected = self._fresh.shown(self._db, self._span.of_each(ids))
        theirs = among(tables.requests.c.employee, ids), tables.requests.c.date.between(*self._span)
        waiting = requests.matching(self._db, requests.is_waiting, *theirs)
        asked = {(each.employee, each.date): each.reason for each in waiting}
        for line in payroll.lines_of(self._db, self._fresh, ids, self._span):
            who, name = line.employee, line.name or line.employee
            rows = self._here(shown[who].values())
            location = rows[-1].location if rows else line.location or ""
            if not rows and (shown[who] or self._location not in (None, location)):
                continue
            cells, figures = self._cells(rows, corrected), tuple(map(line.figure, month.PAYROLL))
            about = who, name, location, line.department or ""
            worked = sum(map(_was_worked, rows)), line.figure("overtime_minutes")
            register = self._register(rows, cells)
            self.people.append(Person(*about, cells, *_summary(rows), figures, register, worked))
            self.lines.append(line)
            self._note_away(rows)
            self._note_waiting(rows, name, asked)
            self.corrected += sum((who, row.date) in corrected for row in rows)

    def _here(self, rows: Iterable[Row]) -> list[Row]:
        here = (row for row in rows if self._location in (None, row.location))
        return sorted(here, key=lambda row: row.date)

    def _cells(self, rows: Sequence[Row], corrected: set[tuple[str, date]]) -> list[Cell | None]:
        cells: list[Cell | None] = [None] * self._span.length if rows else []
        for row in rows:
            half_leave = bool(row.leave_days) and row.status is not Status.LEAVE
            signs = half_leave, row.paid == 0.5, (row.employee, row.date) in corrected
            cell = self._cell(row.status, summary.minutes(row), bool(row.doubt), *signs)
            cells[(row.date - self._span.first).days] = cell
        return cells

    def _register(
        self, rows: Sequence[Row], cells: Sequence[Cell | None]
    ) -> list[tuple[str, str, str]]:
        found = [(cell.letter if cell else "", "", "") for cell in cells]
        for row in rows:
            if (row.first_in or row.last_out) and counts_work(row):
                place, zone = (
                    (row.date - self._span.first).days,
                    self.zones.on(row.location, row.date),
                )
                came, left = (
                    f"{local(at, zone):%H:%M}" if at else "" for at in (row.first_in, row.last_out)
                )
                found[place] = row.shift or found[place][0], came, left
        return found

    def _silence_of(self, row: Row) -> silences.Silence | None:
        return next((s for s in self.silent if s.covers(row)), None)

    def _note_away(self, rows: Sequence[Row]) -> None:
        for row in rows:
            away = self.away[row.date]
            if row.leave_days:
                away.people[Status.LEAVE].append(row.employee)
            if row.doubt and self._silence_of(row):
                away.silent = sorted({*away.silent, row.location})
            elif row.status in (Status.ABSENT, Status.INCOMPLETE):
                away.people[row.status].append(row.employee)

    def _note_waiting(
        self, rows: Sequence[Row], name: str, asked: Mapping[tuple[str, date], str]
    ) -> None:
        for row in rows:
            reason = asked.get((row.employee, row.date))
            if row.doubt and reason is None and (silence := self._silence_of(row)):
                self.silent[silence].append(row.employee)
            elif row.doubt or reason is not None:
                zone = self.zones.on(row.location, row.date)
                self.waiting.append(_waiting(row, reason, name, zone))


def _was_worked(row: Row) -> bool:
    return row.status is Status.PRESENT or bool(summary.minutes(row))


def _summary(rows: Sequence[Row]) -> tuple[list[float | None], dict[str, float]]:
    if not rows:
        return [], {}
    statuses, leave_days, remote, share, average, minutes, leave = Summary.of(rows)
    counts = (statuses[status] for status in Status if status is not Status.OPEN)
    return [*counts, leave_days, remote, 100 * share, average, minutes], leave


def _waiting(row: Row, request: str | None, name: str, zone: tzinfo) -> Waiting:
    doubt = row.doubt
    why = wording.DOUBTS[doubt] if doubt else ""
    if doubt in _LEAVE_DOUBTS and (kinds := row.leave_types):
        why += f" ({', '.join(dict.fromkeys(kinds))})"
    if request is not None:
        why = ". ".join(filter(None, [why, f"They ask for a correction: {request}"]))
    times = (_wall_clock(each, row.date, zone) for each in (row.first_in, row.last_out))
    first_in, last_out = times
    found = row.status, why, first_in, last_out, row.worked_minutes
    return Waiting(row.employee, name, row.date, *found, doubt is Doubt.CONTRADICTED)


def _wall_clock(instant: Instant | None, day: date, zone: tzinfo) -> str:
    if instant is None:
        return ""
    moment = local(instant, zone)
    later = (moment.date() - day).days
    return f"{moment:%H:%M}" + (f" ({later:+})" if later else "")


def _stretch(silence: silences.Silence, whose: list[str]) -> Stretch:
    count = "1 day" if len(whose) == 1 else f"{len(whose):,} days"
    words = f"{silence}: {count} of {month.people(len(set(whose)))}"
    return Stretch(silence.location, *silence.span, words, len(whose))


def _note(closed: Mapping[str, date], gatherer: _Gatherer, span: Span) -> str:
    lasts = {min(closed.get(person.id, date.min), span.last) for person in gatherer.people}
    if max(lasts, default=date.min) < span.first:
        return "Not closed for payroll, so the figures can still change."
    note = f"Closed for payroll through {long_date(max(lasts))}"
    note += "." if len(lasts) == 1 else " for some of these people, and not so far for others."
    if gatherer.corrected:
        note += f" Closed days shown as corrected, not as frozen: {gatherer.corrected:,}."
    return note


def render_pdf(report: Report, seconds: float) -> bytes:
    # The Functions worker finds packages through sys.path, which a child does not inherit.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "shared.reports.pdf"],
            input=msgspec.json.encode(report),
            capture_output=True,
            env=environment,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:  # `run` has killed it and waited for it.
        raise TooLarge(
            f"This report, of {len(report.people):,} people, is too large to lay out as a PDF in "
            f"{seconds:g} s. Ask for one location at a time, or for HTML or xlsx."
        ) from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RuntimeError(f"The PDF layout failed with exit code {done.returncode}. {cause}")
    return done.stdout


class Format(StrEnum):
    HTML = auto()
    XLSX = auto()
    PDF = auto()


def gather(app: App, span: Span, choice: Choice = EVERYBODY) -> Report:
    check_length(span)
    chosen = app.database.read(choose, choice)
    some = None if choice._replace(location=None) == EVERYBODY else chosen.ids
    fresh = days.fresh(app, some, span.last)
    report, lines = app.database.read(_gather, fresh, span, chosen)
    app.database.write(payroll.note_taken, app.now, lines, span)
    if problems := fresh.problems:
        who = ", ".join(sorted(problems)[:5]) + (" and others" if len(problems) > 5 else "")
        report.note += f" Bad data keeps {who} out of date: correct it before you pay."
    return report


def render(app: App, report: Report, format_: Format) -> bytes:
    # Each format's library is loaded only when it is asked for.
    match format_:
        case Format.HTML:
            from shared.reports import html

            return html.render(report).encode()
        case Format.XLSX:
            from shared.reports import workbook

            return workbook.render(report)
        case Format.PDF:
            return render_pdf(report, app.settings.pdf_seconds)
