"""How a change arrived."""

from enum import StrEnum, auto


class Via(StrEnum):
    COMMAND = auto()
    ROUTE = auto()
    PAGE = auto()
