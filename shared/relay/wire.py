"""What a relay and the site say to each other, and the limits that both keep."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from shared.core.clock import MINUTE, Instant
from shared.core.vocabulary import Direction

ROUTE = "api/relay"
IDLE_SECONDS = 5 * MINUTE
MOST_PUNCHES = 20_000  # in one delivery
MOST_PUSHES = 500
MOST_BYTES = 4 << 20
MOST_FILE_BYTES = 32 << 20

SERIAL = r"[A-Za-z0-9][A-Za-z0-9._-]{0,49}"
BADGE = r"[!-~]{1,50}"
# What a terminal's clock showed, in seconds since it would have shown 1970: the years 1901 to 2998.
EARLIEST, LATEST = -2_177_452_800, 32_472_143_999

BadgeText = Annotated[str, Meta(pattern=rf"\A{BADGE}\Z")]
WallTime = Annotated[int, Meta(ge=EARLIEST, le=LATEST)]
PunchLine = tuple[BadgeText, WallTime, Direction | None]


class Withheld(StrEnum):
    """Why only a file's name comes."""

    LARGE = auto()
    PRIVATE = auto()
    UNREADABLE = auto()


class Push(Struct):
    """One request of a terminal. With no lines, it says only that the terminal was there."""

    serial: Annotated[str, Meta(pattern=rf"\A{SERIAL}\Z")]
    ip: Annotated[str, Meta(pattern=r"\A[\w.:%-]{1,60}\Z")]
    at: Annotated[Instant, Meta(ge=0, le=LATEST)]  # by the relay's clock
    lines: list[PunchLine] = []
    is_live: bool = False  # The terminal had no backlog, so these were punched just now.
    unreadable: Annotated[int, Meta(ge=0, le=MOST_BYTES)] = 0  # lines


class Delivery(Struct):
    at: Annotated[Instant, Meta(ge=0, le=LATEST)]  # by the relay's clock, which may be wrong
    pushes: Annotated[list[Push], Meta(max_length=MOST_PUSHES)]


class Reply(Struct):
    location: str
    timezone: str
    now: Instant
    again: list[int] = []  # the places of pushes that met a limit, which the relay must keep
    stamped: Instant = 0  # It changes when the site is restored from a backup.
