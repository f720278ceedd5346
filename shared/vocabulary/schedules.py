"""Places and calendars."""

from enum import StrEnum, auto


class Directions(StrEnum):
    TRUST = auto()
    IGNORE = auto()


class HolidayKind(StrEnum):
    PUBLIC = auto()
    OPTIONAL = auto()  # an ordinary day
    HALF = auto()  # half the work is expected
    WORKING = auto()  # a weekend that is worked


class ScheduleSource(StrEnum):
    """What said that a day is worked or not. The first that speaks decides."""

    ROSTER = auto()
    PATTERN = auto()
    OWN_WEEKEND = auto()
    WEEKEND = auto()  # the location's
    SHIFT = auto()  # the assigned one
    NONE = auto()  # a working day whose shift is inferred
