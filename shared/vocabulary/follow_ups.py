"""Applications and their tasks."""

from enum import StrEnum, auto


class ApplicationStatus(StrEnum):
    SAVED = auto()
    APPLIED = auto()
    INTERVIEWING = auto()
    OFFER = auto()
    REJECTED = auto()
    WITHDRAWN = auto()
    MUTED = auto()


class Cadence(StrEnum):
    APPLIED = auto()
    INTERVIEW = auto()


class TaskState(StrEnum):
    OPEN = auto()
    DONE = auto()
