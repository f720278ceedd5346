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


class RowSource(StrEnum):
    SYSTEM = auto()
    PERSON = auto()


class ChunkState(StrEnum):
    WAITING = auto()
    QUEUED = auto()
    POISONED = auto()
    DONE = auto()
