"""Punches, leave, decisions and days."""

from enum import StrEnum, auto


class Direction(StrEnum):
    IN = auto()
    OUT = auto()


class PunchSource(StrEnum):
    BADGE = auto()
    REMOTE = auto()


class LeaveStatus(StrEnum):
    APPLIED = auto()
    APPROVED = auto()
    UTILISED = auto()
    REJECTED = auto()
    CANCELLED = auto()


class Half(StrEnum):
    FIRST = auto()
    SECOND = auto()
    EITHER = auto()  # nobody said which


class Status(StrEnum):
    PRESENT = auto()
    INCOMPLETE = auto()
    ABSENT = auto()
    LEAVE = auto()
    HOLIDAY = auto()
    WEEKEND = auto()
    OPEN = auto()


class DecidedStatus(StrEnum):
    PRESENT = auto()
    ABSENT = auto()
    LEAVE = auto()
    HOLIDAY = auto()
    WEEKEND = auto()
    CLEAR = auto()


class Approval(StrEnum):
    AUTO = auto()
    PENDING = auto()
    APPROVED = auto()


class Doubt(StrEnum):
    """Why a day is pending."""

    NO_PUNCHES = auto()
    MISSING_IN = auto()
    MISSING_OUT = auto()
    MISSING_PUNCH = auto()
    UNSURE = auto()
    LONG = auto()
    SHORT = auto()
    LEAVE_APPLIED = auto()
    LEAVE_OVERLAP = auto()
    WORKED_ON_LEAVE = auto()
    OVERTIME = auto()
    CONTRADICTED = auto()


class RowSource(StrEnum):
    SYSTEM = auto()
    PERSON = auto()


class ChunkState(StrEnum):
    WAITING = auto()
    QUEUED = auto()
    POISONED = auto()
    DONE = auto()
