"""The likeliest answers to a pending day, best first. They are only ever suggested."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from statistics import median_low
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.attendance import decisions, who_is_in, wording
from shared.attendance.explain import Worked
from shared.attendance.healing import inputs
from shared.attendance.rules import ladder, reading
from shared.core.clock import Instant, Minutes, hours_and_minutes, local
from shared.core.lists import grouped
from shared.core.spans import Span, merged
from shared.core.vocabulary import DecidedStatus, Doubt, RowSource, Status
from shared.db.rows import Values
from shared.db.tables import attendance

PRESENT, ABSENT, LEAVE = DecidedStatus.PRESENT, DecidedStatus.ABSENT, DecidedStatus.LEAVE
_LEAST_FOR_HALF_A_DAY: Minutes = 60  # Less is a visit.
_NO_END = (Doubt.MISSING_IN, Doubt.MISSING_OUT)
_DAYS_AROUND, _LEAST_DAYS = 28, 2  # from which a usual time is taken
_ALIKE = timedelta(hours=2)  # Days whose other end is further off were another shift.
_STEP = timedelta(minutes=5)

Ends = tuple[Instant | None, Instant | None]  # an arrival and a departure


class Settled(NamedTuple):
    """A day that its own punches settled."""

    date: date
    first_in: Instant
    last_out: Instant


_IS_SETTLED = sa.and_(
    attendance.c.doubt.is_(None),
    attendance.c.source == RowSource.SYSTEM,
    *(end.is_not(None) for end in attendance.c["first_in", "last_out"]),
)


class Answer(NamedTuple):
    words: str
    status: DecidedStatus
    first_in: time | None = None
    last_out: time | None = None
    worked_minutes: Minutes | None = None
    paid: float | None = None
    remote: bool | None = None
    excused: bool | None = None
    reason: str | None = None
    asks: str | None = None  # the time or type that the decider gives, or may change
    as_scheduled: bool | None = None  # the times are each day's shift's

    def decision(self, worked: Worked) -> Values:
        row = {name: value for name, value in self._asdict().items() if name in decisions.CHOSEN}
        run, work = worked.day.schedule.run, worked.day.work  # An end that was punched stands.
        if self.as_scheduled and run and not worked.day.is_halved:
            row["first_in"] = None if work and work.first_in else _clock(worked, run.start)
            row["last_out"] = None if work and work.last_out else _clock(worked, run.end)
        return row | {"employee": worked.employee.id, "date": worked.day.date}


class GuessedEnds(NamedTuple):
    """A time for the end that nobody punched."""

    ends: Ends = (None, None)
    basis: str = ""  # It follows "The suggested time is".


def to(worked: Worked, read: reading.PunchAccount, guess: GuessedEnds) -> list[Answer]:
    doubt = worked.row.doubt
    if doubt is Doubt.CONTRADICTED:
        return _to_contradiction(worked)
    if doubt is Doubt.LEAVE_TYPE:  # HR answers it, for all its days at once.
        return []
    if worked.row.status is Status.LEAVE:
        return _to_leave(worked)
    if doubt is Doubt.NO_PUNCHES:
        return _to_absence(worked)
    if doubt in _NO_END:
        return _to_missing_end(worked, guess)
    if doubt is Doubt.SHORT:
        return _to_short_day(worked)
    return [_as_read(worked), *_other_hours(worked, read)] if doubt else []


def _to_absence(worked: Worked) -> list[Answer]:
    day = worked.day
    present = "Worked the shift" if day.schedule.run and not day.is_halved else "Present"
    return [
        Answer("Absent for the other half" if day.is_halved else "Absent", ABSENT),
        Answer(present, PRESENT, as_scheduled=True),
        Answer("On leave", LEAVE, asks="leave_type"),
        *([Answer("Had the holiday", DecidedStatus.HOLIDAY)] if day.works_holiday else []),
    ]


def _to_missing_end(worked: Worked, guess: GuessedEnds) -> list[Answer]:
    status, (arrival, departure) = _worked_status(worked), guess.ends
    if worked.row.doubt is Doubt.MISSING_IN:
        timed = Answer("Arrived at", status, first_in=_clock(worked, arrival), asks="first_in")
    else:
        timed = Answer("Left at", status, last_out=_clock(worked, departure), asks="last_out")
    if status is not PRESENT:
        return [timed, Answer("Did not work", status, worked_minutes=0)]
    present = [timed, Answer("Present, hours unknown", status)]
    is_one_tap = timed.first_in is not None or timed.last_out is not None
    return [*(present if is_one_tap else present[::-1]), Answer("Absent", ABSENT)]


def _to_short_day(worked: Worked) -> list[Answer]:
    absent = Answer("Absent", ABSENT)
    if worked.day.is_halved:
        paid = [Answer("Count the half as worked", PRESENT)]
    else:
        paid = [Answer("Half a day", PRESENT, paid=0.5), Answer("A full day", PRESENT)]
    is_a_visit = (worked.row.worked_minutes or 0) < _LEAST_FOR_HALF_A_DAY
    return [absent, *paid] if is_a_visit else [*paid, absent]


def _to_leave(worked: Worked) -> list[Answer]:
    on_leave = Answer(f"On leave ({worked.day.leave.name})", LEAVE)
    if (worked.row.worked_minutes or 0) >= ladder.WORK_ON_LEAVE:
        return [Answer("Present, no leave taken", PRESENT), on_leave]
    return [on_leave, Answer("Absent", ABSENT)]


def _to_contradiction(worked: Worked) -> list[Answer]:
    found, old = ladder.undecided(worked.day, worked.rules), worked.latest or {}
    is_work = ladder.has_unseen_work(worked.day, found) or not found.leave.days
    news = "the punches" if is_work else f"the {found.leave.name} leave"
    kept = {name: old[name] for name in Answer._fields if name in old}
    return [
        Answer(f"Go by {news}", DecidedStatus.CLEAR),
        Answer(f"Keep it as {wording.chosen(old)}", **kept),
    ]


def confirm(worked: Worked) -> Answer:
    """For a day that was closed while it waited, and that the rules no longer doubt."""
    if worked.row.status is Status.PRESENT:
        return _as_read(worked)
    return Answer("Confirm", DecidedStatus(worked.row.status))


def _as_read(worked: Worked) -> Answer:
    minutes = worked.row.worked_minutes
    words = "Approve" if minutes is None else f"Approve {hours_and_minutes(minutes)}"
    if worked.row.doubt is Doubt.WORKED_ON_LEAVE:
        words = "Present, no leave taken"
    return Answer(words, _worked_status(worked))


def _other_hours(worked: Worked, read: reading.PunchAccount) -> Iterator[Answer]:
    day, row, status = worked.day, worked.row, _worked_status(worked)
    if row.doubt is Doubt.LONG and row.shift_minutes:
        length = day.policy.net(row.shift_minutes)
        if length < (row.worked_minutes or 0):
            yield Answer("Only the shift", status, worked_minutes=length)
    elif row.doubt is Doubt.WORKED_ON_LEAVE:
        half = (row.shift_minutes or row.worked_minutes or 0) // 2
        yield Answer("Keep the half day of leave", status, worked_minutes=half)
    elif row.doubt is Doubt.UNSURE:
        other = next((work for work in read.rival if work.date == row.date), None)
        if other is None:
            idle = ABSENT if status is PRESENT else status
            yield Answer("Did not work this day", idle, worked_minutes=0)
        elif other.minutes is not None:
            ends = _clock(worked, other.first_in), _clock(worked, other.last_out)
            words = f"{ends[0]:%H:%M} to {ends[1]:%H:%M}, {hours_and_minutes(other.minutes)}"
            yield Answer(words, status, *ends, other.minutes if other.periods[1:] else None)


def _worked_status(worked: Worked) -> DecidedStatus:
    return decisions.worked_status(worked.row.status)


def _clock(worked: Worked, at: Instant | None) -> time | None:
    return None if at is None else local(at, worked.day.terms.location.zone).time()


def settled_around(db: Connection, days: Iterable[Worked]) -> dict[str, list[Settled]]:
    """By employee, near those of these days that lack an end."""
    lacking = (each.row for each in days if each.row.doubt in _NO_END)
    near = grouped((e.employee, Span.around(e.date, _DAYS_AROUND, _DAYS_AROUND)) for e in lacking)
    spans = {who: merged(each) for who, each in near.items()}
    found = inputs.over(db, attendance, spans, Settled._fields, _IS_SETTLED)
    return grouped((who, Settled(*values)) for who, *values in found)


def guessed(worked: Worked, settled: Sequence[Settled]) -> GuessedEnds:
    """The shift's own time comes first, so that a guess gives no overtime and no late mark."""
    day, work = worked.day, worked.day.work
    if work is None or worked.row.doubt not in _NO_END:
        return GuessedEnds()
    if work.first_in and who_is_in.ends_with_out_key(day, worked.punches):
        departure = work.last_punch if work.last_punch > work.first_in else None
        return GuessedEnds((None, departure), "that of their last out key")
    earliest = work.periods[0][0] if work.periods else work.last_punch
    for basis, (start, end) in (
        ("from the shift", _shift_ends(worked)),
        ("the usual one on days like this", _usual_ends(worked, settled)),
    ):
        # Only an end that is missing, and that the other punches allow.
        start = start if start and work.first_in is None and start < earliest else None
        end = end if end and work.last_out is None and end > work.last_punch else None
        if start or end:
            return GuessedEnds((start, end), basis)
    return GuessedEnds()


def _shift_ends(worked: Worked) -> Ends:
    day = worked.day
    if not (run := (day.work and day.work.shift) or day.schedule.run):
        return None, None
    return (
        run.midpoint if day.leave.first else run.start,
        run.midpoint if day.leave.second or day.schedule.is_half_holiday else run.end,
    )


def _usual_ends(worked: Worked, settled: Sequence[Settled]) -> Ends:
    """The middle times of the days near this one that began, or ended, as it did."""
    row, zone = worked.row, worked.day.terms.location.zone

    def into(day: date, at: Instant) -> timedelta:
        """By the clock on the wall, so that a change to summer time moves nothing."""
        return local(at, zone).replace(tzinfo=None) - datetime.combine(day, time())

    ours = {n: into(row.date, at) for n, at in enumerate((row.first_in, row.last_out)) if at}
    near = (each for each in settled if abs((each.date - row.date).days) <= _DAYS_AROUND)
    theirs = ([into(day, at) for at in ends] for day, *ends in near)
    alike = [ends for ends in theirs if all(abs(ends[n] - ours[n]) <= _ALIKE for n in ours)]
    if len(alike) < _LEAST_DAYS:
        return None, None
    midnight = datetime.combine(row.date, time(), zone)
    start, end = (midnight + round(median_low(e) / _STEP) * _STEP for e in zip(*alike, strict=True))
    return int(start.timestamp()), int(end.timestamp())
