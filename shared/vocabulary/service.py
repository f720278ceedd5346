"""Jobs and environments."""

from enum import StrEnum, auto


class Job(StrEnum):
    SWIPE_OUT = "swipe-out"
    GAP_FILL = "gap-fill"
    FOLLOW_UPS = "follow-ups"


class Outcome(StrEnum):
    OK = auto()
    FAILED = auto()


class Environment(StrEnum):
    LOCAL = auto()
    STAGING = auto()
    PRODUCTION = auto()
