"""The likeliest answers to a pending day, best first. They are only ever suggested."""

from collections.abc import Iterator, Sequence
from datetime import time
from typing import NamedTuple

from shared.attendance import page_decisions
from shared.attendance.decisions import DecisionRow
from shared.attendance.explaining import wording
from shared.attendance.explaining.facts import Worked
from shared.attendance.queue import habits
from shared.attendance.queue.habits import Ends, Settled
from shared.attendance.rules import ladder, reading
from shared.clock import MINUTE, Instant, Minutes, hours_and_minutes, local
from shared.vocabulary import DecidedStatus, Doubt, Status

PRESENT, ABSENT, LEAVE = DecidedStatus.PRESENT, DecidedStatus.ABSENT, DecidedStatus.LEAVE
# Less than this is a visit, not half a day's work.
_LEAST_FOR_HALF_A_DAY: Minutes = 60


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
    asks: str | None = None  # the time that the decider gives, or may change
    as_scheduled: bool | None = None  # the times are each day's shift's

    @property
    def states_times(self) -> bool:
        return bool(self.as_scheduled or self.first_in or self.last_out)

    def decision(self, worked: Worked, by: str) -> DecisionRow:
        first_in, last_out, run = self.first_in, self.last_out, worked.day.schedule.run
        if self.as_scheduled and run and not worked.day.is_halved:
            first_in, last_out = _clock(worked, run.start), _clock(worked, run.end)
        return DecisionRow(
            employee=worked.employee.id,
            date=worked.day.date,
            status=self.status,
            by=by,
            reason=self.reason,
            worked_minutes=self.worked_minutes,
            first_in=first_in,
            last_out=last_out,
            remote=self.remote,
            paid=self.paid,
            excused=self.excused,
        )


class Guess(NamedTuple):
    """A time for the end that nobody punched."""

    ends: Ends = (None, None)
    is_usual: bool = False  # It is from their other days, and not from the shift.


def to(worked: Worked, read: reading.Account, guess: Guess) -> list[Answer]:
    doubt = worked.row.doubt
    if doubt is Doubt.CONTRADICTED:
        return _to_contradiction(worked)
    if worked.row.status is Status.LEAVE:
        return _to_leave(worked)
    if doubt is Doubt.NO_PUNCHES:
        return _to_absence(worked)
    if habits.lacks_an_end(worked):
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
        Answer("On leave", LEAVE),
    ]


def _to_missing_end(worked: Worked, guess: Guess) -> list[Answer]:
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


def guessed(worked: Worked, settled: Sequence[Settled]) -> Guess:
    """The shift's own time comes first, so that a guess gives no overtime and no late mark."""
    if not habits.lacks_an_end(worked):
        return Guess()
    if any(ends := _that_fit(worked, _shift_ends(worked))):
        return Guess(ends)
    ends = _that_fit(worked, habits.usual_ends(worked, settled))
    return Guess(ends, is_usual=any(ends))


def _shift_ends(worked: Worked) -> Ends:
    day = worked.day
    if not (run := (day.work and day.work.shift) or day.schedule.run):
        return None, None
    return (
        run.midpoint if day.leave.first else run.start,
        run.midpoint if day.leave.second or day.schedule.is_half_holiday else run.end,
    )


def _that_fit(worked: Worked, ends: Ends) -> Ends:
    """Only an end that is missing, and that the other punches allow."""
    work, (start, end) = worked.day.work, ends
    if not (work and start and end):
        return None, None
    earliest = work.periods[0][0] if work.periods else work.last_punch
    return (
        start if work.first_in is None and start < earliest else None,
        end if work.last_out is None and end > work.last_punch else None,
    )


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
    news = f"the {found.leave.name} leave" if found.leave.name else "the punches"
    kept = {name: old[name] for name in Answer._fields if name in old}
    return [
        Answer(f"Go by {news}", DecidedStatus.CLEAR),
        Answer(f"Keep it as {wording.chosen(old)}", **kept),
    ]


def _as_read(worked: Worked) -> Answer:
    minutes = worked.row.worked_minutes
    words = "Approve" if minutes is None else f"Approve {hours_and_minutes(minutes)}"
    return Answer(words, _worked_status(worked))


def _other_hours(worked: Worked, read: reading.Account) -> Iterator[Answer]:
    day, row, status = worked.day, worked.row, _worked_status(worked)
    if row.doubt is Doubt.OVERTIME and day.hours:
        limit = day.policy.daily_limit(day.hours.shift)
        yield Answer("Without the overtime", status, worked_minutes=limit)
    elif row.doubt is Doubt.LONG and day.hours and (run := day.hours.shift):
        length = (run.end - run.start) // MINUTE
        if length < (row.worked_minutes or 0):
            ends = _clock(worked, run.start), _clock(worked, run.end)
            yield Answer("Only the shift", status, *ends)
    elif row.doubt is Doubt.UNSURE:
        yield from _other_reading(worked, read)


def _other_reading(worked: Worked, read: reading.Account) -> Iterator[Answer]:
    row, status = worked.row, _worked_status(worked)
    other = next((work for work in read.rival if work.date == row.date), None)
    if other and other.minutes is not None:
        first_in, last_out = _clock(worked, other.first_in), _clock(worked, other.last_out)
        words = f"{first_in:%H:%M} to {last_out:%H:%M}, {hours_and_minutes(other.minutes)}"
        minutes = other.minutes if other.periods[1:] else None
        yield Answer(words, status, first_in, last_out, minutes)
    elif other is None:
        idle = ABSENT if status is PRESENT else status
        yield Answer("Did not work this day", idle, worked_minutes=0)


def _worked_status(worked: Worked) -> DecidedStatus:
    return page_decisions.worked_status(worked.row.status)


def _clock(worked: Worked, at: Instant | None) -> time | None:
    return None if at is None else local(at, worked.day.terms.location.zone).time()
