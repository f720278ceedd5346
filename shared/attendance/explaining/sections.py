"""A day's account in plain words, section by section."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PureWindowsPath
from typing import NamedTuple

from shared.attendance.explaining import verdicts, wording
from shared.attendance.explaining.facts import Account
from shared.attendance.rules import stated_times
from shared.attendance.rules.hours import arithmetic
from shared.attendance.rules.leave import VOID
from shared.attendance.rules.reading import Work
from shared.attendance.rules.rows import Row
from shared.clock import MINUTE, Instant, Seconds, hours_and_minutes, local
from shared.history.listing import Listed
from shared.vocabulary import HolidayKind, RequestState, ScheduleSource

_HOLIDAYS = {
    HolidayKind.PUBLIC: "is a holiday",
    HolidayKind.OPTIONAL: "is an optional holiday, which changes nothing",
    HolidayKind.HALF: "is a half holiday, on which half the work is expected",
    HolidayKind.WORKING: "is worked even where it falls on a weekend",
}


class Section(NamedTuple):
    title: str
    lines: list[str]


def of(account: Account) -> list[Section]:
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


def _schedule(account: Account) -> Iterator[str]:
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


def _leave(account: Account) -> Iterator[str]:
    for row in account.leave:
        dates = row["from"] if row["from"] == row["to"] else f"{row['from']} to {row['to']}"
        void = ", so it does not count" if row["status"] in VOID else ""
        yield f"{row['type']}, {dates}: {row['status']}{void}."
    leave = account.worked.day.leave
    if leave.first != leave.second or len(account.leave) > 1:
        halves = (("first", leave.first), ("second", leave.second))
        yield from (f"The {half} half is {type_}." for half, type_ in halves if type_)


def _punches(account: Account) -> Iterator[str]:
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
    return f"with entry {entry.id} ({file}by {entry.by})"


def _hours(account: Account) -> Iterator[str]:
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


def _arithmetic(account: Account, arrival: Instant, departure: Instant) -> Iterator[str]:
    day = account.worked.day
    periods = stated_times.periods_between(day, arrival, departure)
    counted = arithmetic(periods, day.policy)
    yield f"{_between(account, arrival, departure)} is {_length(counted.length)}."
    if len(periods) > 1:
        gaps = pairwise(periods)
        listed = ", ".join(_between(account, left, back) for (_, left), (back, _) in gaps)
        yield f"Breaks take {_length(counted.paid_breaks + counted.unpaid_breaks)}: {listed}."
    if counted.paid_breaks:
        yield f"The policy counts {_length(counted.paid_breaks)} of them as work."
    if counted.assumed_break > counted.unpaid_breaks:
        yield f"The policy takes off at least {_length(counted.assumed_break)} for breaks."
    if counted.assumed_break or counted.unpaid_breaks:
        yield f"That leaves {hours_and_minutes(counted.minutes)}."


def _rival(account: Account) -> Iterator[str]:
    return (_other_day(account, work) for work in account.reading.rival)


def _other_day(account: Account, work: Work) -> str:
    ends = (("in", work.first_in), ("out", work.last_out))
    times = (f"{way} at {_clock(account, at)}" if at else f"no {way}" for way, at in ends)
    length = "" if work.minutes is None else f", {hours_and_minutes(work.minutes)}"
    shift = f" on shift {work.shift.name}" if work.shift else ""
    return f"{work.date}{shift}: {', '.join(times)}{length}."


def _verdict(account: Account) -> Iterator[str]:
    worked, frozen = account.worked, account.frozen
    yield from filter(None, (verdicts.rung(worked), verdicts.why_pending(worked)))
    yield verdicts.outcome(worked)
    if account.is_closed and _in_short(frozen) == _in_short(worked.row):
        yield "The day is closed for payroll."
    elif account.is_closed:
        yield f"It was closed for payroll as {_in_short(frozen)}, and exports still show that."


def _in_short(row: Row | None) -> str:
    if row is None:
        return "no day of employment"
    return wording.counts_as(row) + (" (pending)" if row.doubt else "")


def _decisions(account: Account) -> Iterator[str]:
    for row in account.decisions:
        when = f" on {_date(account, row['recorded_at'])}" if row["recorded_at"] else ""
        reason = f" Reason: {row['reason']}" if row["reason"] else ""
        if row["undone"]:
            fate = " (taken back)"
        else:
            fate = "" if row is account.worked.latest else " (replaced)"
        yield f"{row['by']}{when}: {wording.chosen(row)}{fate}.{reason}"


def _requests(account: Account) -> Iterator[str]:
    for request in account.requests:
        asked = ", ".join(filter(None, ("present", wording.times(request._asdict()))))
        state = "waiting for an answer" if request.state is RequestState.WAITING else request.state
        by = f" by {request.by}" if request.by else ""
        when = _date(account, request.asked_at)
        yield f"Asked on {when} for {asked}: {state}{by}. Reason: {request.reason}"
        if request.answer:
            yield f"Answer: {request.answer}"


def _clock(account: Account, at: Instant) -> str:
    day = account.worked.day
    return wording.clock(at, day.terms.location.zone, day.date)


def _between(account: Account, first: Instant, last: Instant) -> str:
    return f"{_clock(account, first)} to {_clock(account, last)}"


def _date(account: Account, at: Instant) -> str:
    return f"{local(at, account.worked.day.terms.location.zone):%Y-%m-%d}"


def _length(seconds: Seconds) -> str:
    return hours_and_minutes(seconds // MINUTE)
