"""Which punches count, and whose directions are certain."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from shared.attendance_settings import AttendanceRules
from shared.clock import HOUR, MINUTE, Instant
from shared.people.employee import Employee
from shared.vocabulary import Direction

IN, OUT = Direction.IN, Direction.OUT
# A letter for each key, so that a day's keys are one short word such as "ioio".
IN_KEY, OUT_KEY, NO_KEY = "i", "o", "-"
KEYS = {IN: IN_KEY, OUT: OUT_KEY, None: NO_KEY}
# Nobody is at work for longer without a punch: 6 hours past a 24-hour shift.
_STILL_IN = 30 * HOUR


class Punch(Struct, array_like=True, frozen=True, gc=False):
    at: Instant
    direction: Direction | None
    remote: bool


class Marks(NamedTuple):
    """The punches whose turn, in or out, is still to be found. Repeats are left out."""

    times: list[Instant]
    keys: str


def sift(
    punches: Iterable[Punch], employee: Employee, rules: AttendanceRules
) -> tuple[Marks, list[Punch], set[Instant]]:
    """The marks, the timer's punches, and the times of remote punches that had to become marks."""
    trusted = {each.location.trusts_directions for each in employee.assignments}
    varies, trusts = len(trusted) > 1, True in trusted
    repeat = rules.repeat_minutes * MINUTE
    times: list[Instant] = []
    keys: list[str] = []
    timer: list[Punch] = []
    keyless: set[Instant] = set()
    last_at, last_key = 0, NO_KEY
    for punch in punches:
        at = punch.at
        if punch.remote:
            if punch.direction or _is_running(timer, at, rules):
                timer.append(punch if punch.direction else Punch(at, OUT, True))
                continue
            keyless.add(at)
        if varies:
            trusts = employee.assignment_at(at).location.trusts_directions
        key = KEYS[punch.direction] if trusts else NO_KEY
        if at - last_at > repeat or not times:
            times.append(at)
            keys.append(key)
        elif {last_key, key} == {IN_KEY, OUT_KEY}:
            if _was_a_slip(times, keys):
                del times[-1], keys[-1]
            times.append(at)
            keys.append(key)
        last_at, last_key = at, key
    return Marks(times, "".join(keys)), timer, keyless


def _is_running(timer: list[Punch], at: Instant, rules: AttendanceRules) -> bool:
    if not timer or timer[-1].direction is OUT:
        return False
    return rules.repeat_minutes * MINUTE < at - timer[-1].at <= rules.unbroken_hours * HOUR


def _was_a_slip(times: list[Instant], keys: list[str]) -> bool:
    """The other key followed at once. That is a correction if the first key was out of turn."""
    follows = len(times) > 1 and times[-1] - times[-2] <= _STILL_IN
    return keys[-1] == (keys[-2] if follows else OUT_KEY)
