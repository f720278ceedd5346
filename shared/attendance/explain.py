"""One day in full: what went into it, and what the rules made of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import pairwise
from math import ceil
from pathlib import PureWindowsPath
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import days, decisions, requests, wording
from shared.attendance.days import CurrentDays, DayKey
from shared.attendance.healing import inputs
from shared.attendance.requests import Request
from shared.attendance.rules import ladder, pay, reading, stated_times
from shared.attendance.rules.day import Day, arithmetic, finished_at
from shared.attendance.rules.reading import Punch
from shared.attendance.rules.rows import Row, row_of
from shared.core.clock import MINUTE, Instant, Seconds, hours_and_minutes, local
from shared.core.errors import NotFound
from shared.core.settings import AttendanceRules
from shared.core.spans import Span
from shared.core.vocabulary import (
    Doubt,
    HolidayKind,
    PunchSource,
    RequestState,
    ScheduleSource,
    Status,
)
from shared.db import closed, rows, tables
from shared.db.rows import Values
from shared.db.tables import entries, leaves, punches
from shared.history.listing import Listed
from shared.leave.rules import VOID
from shared.people.employee import Employee


class Worked(NamedTuple):
    """A day as the inputs now give it. Many can be had at once."""

    employee: Employee
    day: Day
    row: Row
    punches: list[Punch]  # all that bear on it
    latest: Values | None  # the row of its latest decision
    rules: AttendanceRules
    now: Instant

    @classmethod
    def of(cls, app: App, known: CurrentDays, key: DayKey, latest: Values | None) -> "Worked":
        (employee, day), rules = known.require(*key), app.settings.attendance_rules
        row = row_of(employee.id, day, rules)
        return cls(employee, day, row, known.punches[key], latest, rules, app.now)

    @property
    def seen(self) -> tuple[object, ...]:
        """All that an answer rests on. If it has changed, the decider has not seen this day."""
        work = self.day.work
        return self.row, self.day.decision, self.day.leave, work and (work.edges, work.last_punch)

    @property
    def is_finished(self) -> bool:
        return finished_at(self.employee, self.day) <= self.now

    def reading(self) -> reading.PunchAccount:
        return reading.account(self.punches, self.employee, self.day.date, self.rules, self.now)


class DayInFull(NamedTuple):
    worked: Worked
    around: CurrentDays  # the days on which its pay depends
    reading: reading.PunchAccount
    brought_by: Mapping[tuple[Instant, bool], Listed]  # by a punch's time, and whether it is remote
    leave: list[Values]  # whatever its status
    decisions: list[Values]  # oldest first, with those that were taken back
    requests: list[Request]
    closed_through: date | None  # None unless this day is closed
    frozen: Row | None  # the row that was closed

    @property
    def is_closed(self) -> bool:
        return self.closed_through is not None


def worked(db: Connection, app: App, keys: list[DayKey]) -> dict[DayKey, Worked]:
    """Of these days, those that exist and can be worked out."""
    known = days.load(db, app, keys)
    keys = [key for key in keys if key in known.days]
    made = decisions.standing(db, (key for key in keys if known.days[key].decision))
    latest = {(row["employee"], row["date"]): row for row in made}
    return {key: Worked.of(app, known, key, latest.get(key)) for key in keys}


def of(db: Connection, app: App, who: str, day: date) -> DayInFull:
    span = Span.around(day)
    known = days.load(db, app, ((who, each) for each in pay.needed_for(span).dates()))
    found = Worked.of(app, known, (who, day), None)
    read = found.reading()
    times = [each.punch.at for each in read.punches] or [0]
    stored, last_days, brought, booked, decided = rows.together(
        db,
        inputs.select_over(tables.attendance, {who: [span]}, inputs.ROW),
        closed.select_last_days([who]),
        sa.select(*punches.c["time", "source"], *entries.c[Listed._fields])
        .join_from(punches, entries, entries.c.id == punches.c.entry)
        .where(punches.c.employee == who, punches.c.time.between(min(times), max(times))),
        leaves.select().where(
            leaves.c.employee == who, leaves.c["from"] <= day, leaves.c.to >= day
        ),
        tables.decisions.select().filter_by(employee=who, date=day),
    )
    through = next((last for _, last in last_days if day <= last), None)
    frozen = inputs.as_rows(stored)[who].get(day) if through else None
    if day < app.settings.epoch and not frozen:
        raise NotFound(f"Attendance is kept from {app.settings.epoch}, so there is none for {day}.")
    made = rows.as_values(tables.decisions, sorted(decided))
    return DayInFull(
        found._replace(latest=next((row for row in reversed(made) if not row["undone"]), None)),
        known,
        read,
        {(at, source is PunchSource.REMOTE): Listed(*entry) for at, source, *entry in brought},
        rows.as_values(leaves, sorted(booked)),
        made,
        requests.of(db, who, span),
        through,
        frozen,
    )


_RUNGS: dict[ladder.Rung, str] = {
    ladder.decided: "A person decided the day, and that comes before every rule.",
    ladder.weekend: "It is a day off, and that comes before holidays, leave and punches.",
    ladder.holiday: "It is a holiday, and that comes before leave and punches.",
    ladder.on_leave: "Leave covers the working day, and that comes before punches.",
    ladder.away: "Duty or remote work covers the day, so it needs no punches and takes no leave.",
    ladder.punched: "It is a working day, so the punches decide it.",
    ladder.exempt: "It is a working day without punches, for somebody who need not punch.",
    ladder.nothing: "It is a working day without punches.",
}
_OVERTAKEN = "Leave was granted after the day was decided as absent."
_PLAINLY = {
    Doubt.NO_PUNCHES: "There are no punches, and no leave for the whole day.",
    Doubt.MISSING_IN: "There is no punch on arriving, so the hours are unknown.",
    Doubt.MISSING_OUT: "There is no punch on leaving, so the hours are unknown.",
    Doubt.MISSING_PUNCH: "A punch inside the day has no partner, so a break may be missing.",
    Doubt.UNSURE: "Another reading of the punches is nearly as good.",
    Doubt.LEAVE_APPLIED: "The leave is applied for, and not yet approved.",
    Doubt.LEAVE_OVERLAP: "Two leaves of different types have an equal claim to the day.",
}


def rung(worked: Worked) -> str:
    day, found = worked.day, next(r for r in ladder.LADDER if r(worked.day, worked.rules))
    if day.decision and found is not ladder.decided:
        said = "The decision only excuses the mark." if day.decision.is_excuse else _OVERTAKEN
        return f"{said} {_RUNGS[found]}"
    if day.decision and day.decision.status is not worked.row.status:
        return f"{_OVERTAKEN} Its punches stay set aside."
    expected = "The policy expects a shift on a holiday. " if day.works_holiday else ""
    return expected + _RUNGS[found]


def outcome(worked: Worked) -> str:
    row = worked.row
    if row.status is Status.OPEN:
        return "The day is not over yet."
    if not (worked.is_finished or worked.day.decision):
        return f"So far it counts as {wording.counts_as(row)}."
    if row.doubt:
        return f"For now it counts as {wording.counts_as(row)}, and waits for a decision."
    return f"It counts as {wording.counts_as(row)}."


def why_pending(worked: Worked) -> str | None:
    day, doubt = worked.day, worked.row.doubt
    if doubt is Doubt.CONTRADICTED:
        found = ladder.undecided(day, worked.rules)
        said = f"It was decided as {worked.row.status}"
        if not (day.decision and ladder.has_unseen_work(day, found)):
            news = f"{day.leave.name} leave arrived" if day.leave.days else "its leave has gone"
            return f"{said}. Since then, {news}."
        if not day.decision.saw_minutes:
            return f"{said}. Since then, punches arrived that its decider did not see."
        now = stated_times.covered_minutes(day, stated_times.with_later_punches(day, day.decision))
        was, moved = hours_and_minutes(day.decision.saw_minutes), now and hours_and_minutes(now)
        return f"{said}, for {was}. Since then, the punches give {moved or 'no hours'}."
    if doubt is Doubt.LEAVE_TYPE:
        return f"HR has not yet said whether {day.leave.unknown} is paid."
    if doubt is None or doubt in _PLAINLY or day.hours is None:
        return _PLAINLY[doubt] if doubt else None
    length = hours_and_minutes(day.hours.minutes or 0)
    match doubt:
        case Doubt.SHORT:
            least = ceil(ladder.least_minutes(day, day.hours, worked.rules))
            return f"{length} is short of the {hours_and_minutes(least)} that settle by themselves."
        case Doubt.WORKED_ON_LEAVE:
            part = "a full day" if day.leave.days == 1 else "half a day"
            return f"There are {length} of work on {part} of leave."
    length = hours_and_minutes(max(day.hours.minutes or 0, (day.work and day.work.minutes) or 0))
    return f"{length} is too long {'on a timer ' if day.hours.remote else ''}to be taken on trust."


_HOLIDAYS = {
    HolidayKind.PUBLIC: "is a holiday",
    HolidayKind.OPTIONAL: "is an optional holiday, which changes nothing",
    HolidayKind.HALF: "is a half holiday, on which half the work is expected",
    HolidayKind.WORKING: "is worked even where it falls on a weekend",
}


class Section(NamedTuple):
    title: str
    lines: list[str]


def sections_of(account: DayInFull) -> list[Section]:
    """Only those that have something to say."""
    parts = {
        "Schedule": _schedule,
        "Leave": _leave,
        "Punches": _punches,
        "Hours": _hours,
        "Another reading": _rival,
        "Verdict": _verdict,
        "Decisions": _decisions,
        "Requests": _requests,
    }
    told = (Section(title, list(tell(account))) for title, tell in parts.items())
    return [each for each in told if each.lines]


def _schedule(account: DayInFull) -> Iterator[str]:
    day = account.worked.day
    schedule, terms = day.schedule, day.terms
    source = {
        ScheduleSource.ROSTER: "by the roster",
        ScheduleSource.PATTERN: f"by the pattern {terms.pattern and terms.pattern.name}",
        ScheduleSource.OWN_WEEKEND: "by a personal weekend",
        ScheduleSource.WEEKEND: f"by the weekend at {terms.location.name}",
        ScheduleSource.SHIFT: "as assigned",
        ScheduleSource.NONE: "with no shift assigned",
    }[schedule.source]
    if run := schedule.run:
        yield f"Shift {run.name}, {_between(account, run.start, run.end)}, {source}."
    else:
        yield f"A {'day off' if schedule.is_off else 'working day'}, {source}."
    if schedule.holiday:
        yield f"{schedule.holiday.name} {_HOLIDAYS[schedule.holiday.kind]}."
    yield f"Times are those of {terms.location.name} ({terms.location.zone.key})."


def _leave(account: DayInFull) -> Iterator[str]:
    for row in account.leave:
        dates = row["from"] if row["from"] == row["to"] else f"{row['from']} to {row['to']}"
        void = ", so it does not count" if row["status"] in VOID else ""
        yield f"{row['type']}, {dates}: {row['status']}{void}."
    leave = account.worked.day.leave
    if leave.permission:
        yield f"It is a permission, which takes no leave and excuses {leave.permission} min."
    if leave.away:
        yield f"{leave.away_as} counts as {'remote work' if leave.is_remote else 'duty'}."
    if leave.first != leave.second or len(account.leave) > 1:
        halves = (("first", leave.first), ("second", leave.second))
        yield from (f"The {half} half is {type_}." for half, type_ in halves if type_)


def _punches(account: DayInFull) -> Iterator[str]:
    brought = defaultdict(list)
    for taken in account.reading.punches:
        punch, when = taken.punch, _clock(account, taken.punch.at)
        brought[account.brought_by.get((punch.at, punch.remote))].append(when)
        yield f"{when} {taken.how}."
    for entry, times in brought.items():
        which = ", ".join(times) if len(brought) > 1 else "All" if times[1:] else "It"
        yield f"{which} came {_origin(entry)}."
    if not brought:
        yield "None."


def _origin(entry: Listed | None) -> str:
    if entry is None:
        return "by plain SQL, or before the history began"
    file = f"{PureWindowsPath(entry.file).name}, " if entry.file else ""  # It takes either slash.
    return f"with change {entry.id} ({file}by {entry.by})"


def _hours(account: DayInFull) -> Iterator[str]:
    day, row = account.worked.day, account.worked.row
    if row.shift and not (day.schedule.run and day.schedule.run.name == row.shift):
        yield f"The times fit shift {row.shift}."
    if row.first_in is not None and row.last_out is not None:
        yield from _arithmetic(account, row.first_in, row.last_out)
    elif row.first_in is not None or row.last_out is not None:
        yield f"Without the time of {'leaving' if row.first_in else 'arriving'}, they are unknown."
    if day.decision and day.decision.worked_minutes is not None:
        yield f"The decision sets them at {hours_and_minutes(day.decision.worked_minutes)}."
    if row.late_minutes:
        yield f"The arrival was {row.late_minutes} min after the shift's start."
    if row.early_minutes:
        yield f"The departure was {row.early_minutes} min before the shift's end."


def _arithmetic(account: DayInFull, arrival: Instant, departure: Instant) -> Iterator[str]:
    day = account.worked.day
    periods = stated_times.periods_between(day, arrival, departure)
    counted = arithmetic(periods, day.policy, day.stated_break)
    yield f"{_between(account, arrival, departure)} is {_length(counted.length)}."
    if len(periods) > 1:
        gaps = pairwise(periods)
        listed = ", ".join(_between(account, left, back) for (_, left), (back, _) in gaps)
        yield f"Breaks take {_length(counted.paid_breaks + counted.unpaid_breaks)}: {listed}."
    if counted.paid_breaks:
        yield f"The policy counts {_length(counted.paid_breaks)} of them as work."
    if day.stated_break:
        yield f"A break of {day.stated_break} min was stated, without its times."
    if counted.assumed_break > max(counted.unpaid_breaks, day.stated_break * 60):
        yield f"The policy takes off at least {_length(counted.assumed_break)} for breaks."
    if counted.assumed_break or counted.unpaid_breaks:
        yield f"That leaves {hours_and_minutes(counted.minutes)}."


def _rival(account: DayInFull) -> Iterator[str]:
    for work in account.reading.rival:
        ends = (("in", work.first_in), ("out", work.last_out))
        times = (f"{way} at {_clock(account, at)}" if at else f"no {way}" for way, at in ends)
        length = "" if work.minutes is None else f", {hours_and_minutes(work.minutes)}"
        shift = f" on shift {work.shift.name}" if work.shift else ""
        yield f"{work.date}{shift}: {', '.join(times)}{length}."


def _verdict(account: DayInFull) -> Iterator[str]:
    worked, frozen = account.worked, account.frozen
    yield from filter(None, (rung(worked), why_pending(worked), outcome(worked)))
    if account.is_closed and _in_short(frozen) == _in_short(worked.row):
        yield "The day is closed for payroll."
    elif account.is_closed:
        yield f"It was closed for payroll as {_in_short(frozen)}, and payroll keeps that."


def _in_short(row: Row | None) -> str:
    if row is None:
        return "no day of employment"
    return wording.counts_as(row) + (" (pending)" if row.doubt else "")


def _decisions(account: DayInFull) -> Iterator[str]:
    for row in account.decisions:
        when = f" on {_date(account, row['recorded_at'])}" if row["recorded_at"] else ""
        reason = f" Reason: {row['reason']}" if row["reason"] else ""
        if row["undone"]:
            fate = " (taken back)"
        else:
            fate = "" if row is account.worked.latest else " (replaced)"
        yield f"{row['by']}{when}: {wording.chosen(row)}{fate}.{reason}"


def _requests(account: DayInFull) -> Iterator[str]:
    for request in account.requests:
        asked = wording.asked(request)
        state = "waiting for an answer" if request.state is RequestState.WAITING else request.state
        by = f" by {request.by}" if request.by else ""
        if state is RequestState.OVERRULED:
            state, by = RequestState.APPROVED, f"{by}, and overruled since"
        when = _date(account, request.asked_at)
        reason = f" Reason: {request.reason}" if request.reason else ""
        yield f"Asked on {when} for {asked}: {state}{by}.{reason}"
        if request.answer:
            yield f"Answer: {request.answer}"


def _clock(account: DayInFull, at: Instant) -> str:
    day = account.worked.day
    return wording.clock(at, day.terms.location.zone, day.date)


def _between(account: DayInFull, first: Instant, last: Instant) -> str:
    day = account.worked.day
    return wording.between(first, last, day.terms.location.zone, day.date)


def _date(account: DayInFull, at: Instant) -> str:
    return f"{local(at, account.worked.day.terms.location.zone):%Y-%m-%d}"


def _length(seconds: Seconds) -> str:
    return hours_and_minutes(seconds // MINUTE)
