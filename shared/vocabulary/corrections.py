"""Employees' requests to have a day corrected."""

from enum import StrEnum, auto


class RequestState(StrEnum):
    WAITING = auto()
    APPROVED = auto()
    REJECTED = auto()
    WITHDRAWN = auto()
