"""Places and calendars."""

from enum import StrEnum, auto


class Directions(StrEnum):
    TRUST = auto()
    IGNORE = auto()
