"""Reads a period into a `Report`, and gives it in the format asked for."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date, tzinfo
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import days, requests, wording
from shared.attendance.days import Days
from shared.attendance.review import silences
from shared.attendance.rules import summary
from shared.attendance.rules.figures import number, total
from shared.attendance.rules.pay import counts_work
from shared.attendance.rules.rows import Row
from shared.attendance.rules.summary import Summary
from shared.core import phrases
from shared.core.clock import Instant, local, long_date
from shared.core.errors import BadField, TooLarge
from shared.core.lists import grouped
from shared.core.spans import Span
from shared.core.vocabulary import Doubt, Status
from shared.db import closed, tables
from shared.db.json_tables import among
from shared.pay import arrears, payroll
from shared.pay.payroll import Line
from shared.people import pay_groups, teams
from shared.reports import month
from shared.reports.month import Cell, Column, Holds, Person, Report, SilentDates, Table
from shared.schedules import calendars

LONGEST_DAYS = 93
_LEAVE_DOUBTS = (Doubt.LEAVE_APPLIED, Doubt.WORKED_ON_LEAVE)


class Format(StrEnum):
    HTML = auto()
    XLSX = auto()
    PDF = auto()


class Choice(NamedTuple):
    location: str | None = None  # only the days assigned to it
    manager: str | None = None  # only their team, at any depth
    department: str | None = None
    group: str | None = None
    employee: str | None = None


EVERYBODY = Choice()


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


def file_name(span: Span) -> str:
    is_month = span == Span.month_of(span.first)
    return (
        f"attendance-{span.first:%Y-%m}" if is_month else f"attendance-{span.first}-to-{span.last}"
    )


def gather(app: App, span: Span, choice: Choice = EVERYBODY) -> Report:
    """Its payroll counts as taken."""
    if span.length > LONGEST_DAYS:
        raise BadField(
            "to",
            f"a report covers at most {LONGEST_DAYS} days, and this is {span.length:,}. "
            "For longer, export the payroll or the summary.",
        )
    ids, only, words = app.database.read(_choose, choice)
    is_narrowed = choice.manager or choice.department or choice.employee
    fresh = days.fresh(app, ids if is_narrowed else None, span.last)
    title = ", ".join(["Attendance", phrases.period(span), *words])
    report = app.database.read(lambda db: _Gatherer(db, fresh, span, only).report(ids, title))
    app.database.write(payroll.note_taken, app.now, [p.id for p, _ in report.payroll.rows], span)
    return report


def _choose(db: Connection, choice: Choice) -> tuple[list[str], Choice, list[str]]:
    """The people, the choice as it is spelt, and words for the title."""
    ids, staff = set(days.everybody(db)), {each.id: each for each in teams.people(db)}
    for field, who in (("manager", choice.manager), ("employee", choice.employee)):
        if who and who not in staff:
            raise BadField(field, f"there is no employee {who}. Give their id.")
    places = db.scalars(sa.select(tables.locations.c.name)).all()
    location = _spelt("location", choice.location, places) if choice.location else None
    words = [location] if location else []
    if choice.department:
        # A closed period keeps its departments, so these are all who ever were in it.
        line, now = tables.closing_lines.c, tables.employees.c
        ever = sa.union(
            sa.select(*line["employee", "department"]), sa.select(*now["id", "department"])
        )
        theirs = [(who, name) for who, name in db.execute(ever) if name]
        words.append(_spelt("department", choice.department, {name for _, name in theirs}))
        ids &= {who for who, name in theirs if name.casefold() == words[-1].casefold()}
    if choice.manager:
        if not (team := {each.id for each in teams.under(db, choice.manager)}):
            raise BadField("manager", f"nobody has {choice.manager} as their manager.")
        ids &= team
        words.append(f"the team of {staff[choice.manager].name}")
    if group := choice.group and pay_groups.named(db, choice.group).name:
        words.append(f"pay group {group}")
    if choice.employee:
        ids &= {choice.employee}
        words.append(staff[choice.employee].name)
    return sorted(ids, key=teams.natural), choice._replace(location=location, group=group), words


def _spelt(field: str, given: str, known: Iterable[str]) -> str:
    names = sorted(known)
    if alike := [name for name in names if name.casefold() == given.strip().casefold()]:
        return given if given in alike else alike[0]
    others = f"There is {phrases.some(names, 30)}." if names else "None has been given."
    raise BadField(field, f"there is no {given!r}. {others}")


class _Gatherer:
    """Fills the report's tables, one person at a time."""

    def __init__(self, db: Connection, fresh: Days, span: Span, only: Choice) -> None:
        self._db, self._fresh, self._span = db, fresh, span
        self._location, self._group = only.location, only.group
        self._department = only.department and only.department.strip().casefold()
        self._zones, self._cell = calendars.Zones(db), cache(Cell)
        self._silent = {each: list[str]() for each in silences.find(db, span)}  # whose days wait
        marks, times = ([Column(day, e) for day in span.dates()] for e in (Holds.MARK, Holds.TIMES))
        self._roll = Table("Muster roll", f"{month.LEGEND}.", marks, [])
        self._summary = Table("Summary", month.SUMMARY_KEY, month.SUMMARY, [])
        self._payroll = Table("Payroll", month.PAYROLL_KEY, list(month.PAYROLL.values()), [])
        self._waiting = Table("Waiting for a decision", "", month.WAITING, [])
        self._register = Table("Register", month.REGISTER_KEY, times + month.WORKED, [])

    def report(self, ids: list[str], title: str) -> Report:
        db, fresh, span, asks = self._db, self._fresh, self._span, tables.requests.c
        for some in days.batches(fresh.app, ids, span):
            lines = payroll.lines_of(db, fresh, some, span, self._group)
            if self._department:
                lines = [e for e in lines if (e.department or "").casefold() == self._department]
            shown, corrected = fresh.shown(db, span.of_each([line.employee for line in lines]))
            adjusted = arrears.adjustments(db, fresh, some, span)
            owed = grouped((e.employee, part.figures) for e in adjusted for part in e.parts)
            theirs = requests.is_waiting, among(asks.employee, some), asks.date.between(*span)
            asked = {
                (each.employee, each.date): each.reason for each in requests.matching(db, *theirs)
            }
            for line in lines:
                every = shown[line.employee]
                rows = [
                    every[d] for d in sorted(every) if self._location in (None, every[d].location)
                ]
                if rows or (not every and self._location in (None, line.location)):
                    pay = total([line.pay, *owed[line.employee]])
                    self._add(line, pay.get("overtime_minutes", 0), rows, corrected, asked)
        filled = self._roll, self._summary, self._payroll, self._waiting, self._register
        for table in filled:
            table.rows.sort(key=lambda row: teams.natural(row[0].location))
        places = Counter(person.location for person, _ in self._roll.rows).most_common(1)
        now = local(fresh.app.now, self._zones.on(places[0][0], date.max) if places else UTC)
        as_of = f"As of {long_date(now.date())}, {now:%H:%M %Z}."
        note = " ".join(self._notes(closed.last_closed_days(db, ids)))
        stretches = [_stretch(silence, whose) for silence, whose in self._silent.items() if whose]
        return Report(title, as_of, note, list(span.dates()), *filled, stretches)

    def _add(
        self,
        line: Line,
        overtime: float,  # as corrected
        rows: Sequence[Row],
        corrected: set[days.DayKey],
        asked: Mapping[days.DayKey, str],
    ) -> None:
        who, location = line.employee, rows[-1].location if rows else line.location or ""
        person = Person(who, line.name or who, location, line.department or "", [], {}, set())
        self._payroll.rows.append((person, tuple(map(line.figure, month.PAYROLL))))
        if not rows:
            return
        person.cells.extend([None] * self._span.length)
        register = [("", "", "")] * self._span.length
        for row in rows:
            key, place = (who, row.date), (row.date - self._span.first).days
            zone = self._zones.on(row.location, row.date)
            silence = next((s for s in self._silent if s.covers(row)), None) if row.doubt else None
            half_leave = bool(row.leave_days) and row.status is not Status.LEAVE
            signs = half_leave, row.paid == 0.5, key in corrected, silence and row.location
            cell = self._cell(row.status, summary.minutes(row), bool(row.doubt), *signs)
            person.cells[place], register[place] = cell, _times(row, cell, zone)
            if silence and key not in asked:
                self._silent[silence].append(who)
            elif row.doubt or key in asked:
                self._waiting.rows.append((person, _waiting(row, asked.get(key), zone)))
            if row.doubt is Doubt.CONTRADICTED:
                person.contradicted.add(row.date)
        statuses, leave_days, remote, share, average, minutes, leave = Summary.of(rows)
        person.leave.update(leave)
        counts = (statuses[status] for status in Status if status is not Status.OPEN)
        taken = ", ".join(f"{kind} {number(count)}" for kind, count in sorted(leave.items()))
        worked = sum(row.status is Status.PRESENT or bool(summary.minutes(row)) for row in rows)
        self._roll.rows.append((person, person.cells))
        self._summary.rows.append(
            (person, (*counts, leave_days, remote, 100 * share, average, minutes, taken))
        )
        self._register.rows.append((person, (*register, worked, overtime)))

    def _notes(self, through: Mapping[str, date]) -> Iterator[str]:
        first, last = self._span
        lasts = {min(through.get(person.id, date.min), last) for person, _ in self._payroll.rows}
        if max(lasts, default=date.min) < first:
            yield "Not closed for payroll, so the figures can still change."
        else:
            others = " for some of these people, and not so far for others" * (len(lasts) > 1)
            yield f"Closed for payroll through {long_date(max(lasts))}{others}."
        if count := sum(cell.corrected for _, cells in self._roll.rows for cell in cells if cell):
            yield f"Closed days shown as corrected, not as frozen: {count:,}."
        if stale := sorted(self._fresh.problems):
            yield f"Bad data keeps {phrases.some(stale, 5)} out of date: correct it before you pay."


def _times(row: Row, cell: Cell, zone: tzinfo) -> tuple[str, str, str]:
    if not ((row.first_in or row.last_out) and counts_work(row)):
        return cell.letter, "", ""
    came, left = (_clock(at, zone) for at in (row.first_in, row.last_out))
    # The signs come first, since a long name is cut.
    return f"{cell.letter[1:]} {row.shift}".lstrip() if row.shift else cell.letter, came, left


def _waiting(row: Row, request: str | None, zone: tzinfo) -> Sequence[object]:
    why = wording.DOUBTS[row.doubt] if row.doubt else ""
    if row.doubt in _LEAVE_DOUBTS and row.leave_types:
        why += f" ({', '.join(dict.fromkeys(row.leave_types))})"
    if request is not None:
        why = ". ".join(filter(None, [why, f"They ask for a correction: {request}"]))
    times = (_clock(at, zone, row.date) for at in (row.first_in, row.last_out))
    return row.date, row.status, why, *times, row.worked_minutes or None


def _clock(instant: Instant | None, zone: tzinfo, day: date | None = None) -> str:
    """With how many days after `day` it is."""
    if instant is None:
        return ""
    moment = local(instant, zone)
    later = day and (moment.date() - day).days
    return f"{moment.hour:02}:{moment.minute:02}" + (f" ({later:+})" if later else "")


def _stretch(silence: silences.Silence, whose: list[str]) -> SilentDates:
    people = phrases.count(len(set(whose)), "person", "people")
    words = f"{silence}: {phrases.count(len(whose), 'day')} of {people}."
    return SilentDates(silence.location, silence.span, words, len(whose))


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
            return _render_pdf(report, app.settings.pdf_seconds)


def _render_pdf(report: Report, seconds: float) -> bytes:
    """In a process of its own, which can be stopped."""
    # The Functions worker finds packages through sys.path, which a child does not inherit.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    command, given = [sys.executable, "-P", "-m", "shared.reports.pdf"], pickle.dumps(report)
    try:
        done = subprocess.run(
            command, input=given, capture_output=True, env=environment, timeout=seconds, check=False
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
