"""What the reading makes of a day. It knows nothing of leave, decisions or policy."""

from datetime import date
from enum import StrEnum, auto

from msgspec import Struct

from shared.attendance.rules.placement import Punch
from shared.clock import Instant, Minutes
from shared.schedules.workplace import ShiftRun
from shared.vocabulary import Direction


class Doubt(StrEnum):
    MISSING_IN = auto()
    MISSING_OUT = auto()
    MISSING_PUNCH = auto()
    UNSURE = auto()
    LONG = auto()


class Work(Struct, gc=False):
    date: date
    shift: ShiftRun | None  # the one that was really worked
    first_in: Instant | None
    last_out: Instant | None
    last_punch: Instant
    periods: list[tuple[Instant, Instant]]  # at work, in order and apart; the gaps are breaks
    minutes: Minutes | None  # None when the arrival or the departure is missing
    remote: bool  # all of it was on a timer
    # The gravest that applies. `missing_punch` is the least, so a policy can pardon it alone.
    doubt: Doubt | None
    open_until: Instant  # before this, a missing punch may still come


class TakenPunch(Struct, frozen=True):
    punch: Punch
    taken_as: Direction | None  # None when it does not count
    how: str  # in plain words, such as "out, although the in key was pressed"


class Account(Struct, frozen=True):
    """How a day was read."""

    work: Work | None
    punches: list[TakenPunch]
    rival: list[Work]  # the days that a close reading makes of the same punches, if there is one
