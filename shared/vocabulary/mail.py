"""Mail."""

from enum import StrEnum, auto


class MailKind(StrEnum):
    """Also the names of the templates."""

    REMINDER = auto()
    DIGEST = auto()


class MailState(StrEnum):
    QUEUED = auto()
    SENT = auto()
    DROPPED = auto()
    SET_ASIDE = "set-aside"
