"""How each of a day's punches was taken, in plain words."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date
from operator import attrgetter

from msgspec import Struct

from shared.attendance.rules.reading.guesses import Guess
from shared.attendance.rules.reading.marks import IN, KEYS, OUT, TOUCH, Punch
from shared.attendance.rules.reading.work import Reading, Work
from shared.core.clock import DAY, MINUTE
from shared.core.vocabulary import Direction

_DIRECTIONS = {key: direction for direction, key in KEYS.items()}
_at = attrgetter("at")
_REPEAT = "ignored: it repeats the punch before it"
_UNPAIRED = "neither in nor out: the punches inside this day do not pair up"


class TakenPunch(Struct, frozen=True):
    punch: Punch
    taken_as: Direction | None  # None when it does not count
    how: str  # in plain words, such as "out, although the in key was pressed"


class PunchAccount(Struct, frozen=True):
    """How a day was read."""

    work: Work | None
    punches: list[TakenPunch]
    rival: list[Work]  # the days that a close reading makes of the same punches, if there is one


def account_of(reading: Reading, day: date, to_come: list[Punch]) -> PunchAccount:
    guesses = [(guess, rival) for guess, rival in reading.badge if guess.date == day]
    taken = [each for guess, _ in guesses for each in _marks(reading, guess)]
    taken += _timer(reading, day)
    date_at = reading.clerk.employee.date_at
    taken += (
        TakenPunch(punch, None, "not counted yet: its time has not come")
        for punch in to_come
        if date_at(punch.at) == day
    )
    taken.sort(key=lambda each: each.punch.at)
    rivals = [reading.work_of(each) for _, rival in guesses for each in rival or ()]
    return PunchAccount(reading.work().get(day), taken, rivals)


def _marks(reading: Reading, guess: Guess) -> Iterator[TakenPunch]:
    """The day's marks, and the punches that were dropped among and beside them."""
    times = reading.counted(guess)
    ways = dict(zip(times, guess.turns.ways, strict=True))
    punches, remote_marks = reading.punches, reading.sifted.remote_marks
    first = bisect_left(punches, times[0] - TOUCH, key=_at)
    near = punches[first : bisect_right(punches, times[-1] + TOUCH, key=_at)]
    days = [each for each, _ in reading.badge]
    opens = max((reading.counted(d)[-1] for d in days if d.times[0] < guess.times[0]), default=0)
    closes = min((d.times[0] for d in days if d.times[0] > times[-1]), default=times[-1] + DAY)
    near = [
        each
        for each in near
        if opens < each.at < closes and (not each.remote or each.at in remote_marks)
    ]
    repeat = reading.clerk.rules.repeat_minutes * MINUTE
    for before, punch, after in zip([None, *near], near, [*near[1:], None], strict=False):
        if punch.at in ways:
            way = _DIRECTIONS[ways.pop(punch.at)]
            yield TakenPunch(punch, way, _how(reading, punch, way))
        elif (
            after
            and after.at - punch.at <= repeat
            and {punch.direction, after.direction} == {IN, OUT}
        ):
            yield TakenPunch(punch, None, "ignored: the other key was pressed straight after")
        elif before and punch.at - before.at <= repeat:
            yield TakenPunch(punch, None, _REPEAT)
        else:
            yield TakenPunch(punch, None, "ignored: a second touch on arriving or leaving")


def _how(reading: Reading, punch: Punch, way: Direction | None) -> str:
    if way is None:
        return _UNPAIRED
    if punch.direction is None:
        return f"{way}, by its time and its turn: it has no direction"
    if not reading.clerk.employee.terms_at(punch.at).location.trusts_directions:
        return f"{way}, by its time and its turn: this location ignores the keys"
    if punch.direction is not way:
        return f"{way}, although the {punch.direction} key was pressed"
    return f"{way}, as pressed"


def _timer(reading: Reading, day: date) -> Iterator[TakenPunch]:
    """A punch that does not count is shown on the day of the last one that did."""
    dates = {punch.at: its for its, each in reading.timer.items() for punch in each}
    current, last = None, None
    for punch in reading.sifted.timer:
        if punch.at in dates:
            is_running = last is IN and current == dates[punch.at]
            current, way, how = dates[punch.at], punch.direction, _counted(punch, is_running)
        else:
            way, how = None, _ignored(punch, is_running=last is IN)
        last = punch.direction
        if current == day:
            yield TakenPunch(punch, way, how)


def _counted(punch: Punch, is_running: bool) -> str:
    if punch.direction is OUT:
        return "out: the timer stopped"
    return "in, although the timer was running already" if is_running else "in: the timer started"


def _ignored(punch: Punch, is_running: bool) -> str:
    if punch.direction is IN:
        return _REPEAT
    if is_running:
        return "ignored: it stopped the timer too late to show when the work ended"
    return "ignored: the timer had stopped already"
