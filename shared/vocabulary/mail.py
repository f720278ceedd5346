"""Mail."""

from enum import StrEnum, auto


class MailKind(StrEnum):
    """Also the names of the templates."""

    REMINDER = auto()
    DIGEST = auto()
    NUDGE = auto()
    QUEUE = auto()
    SIGN_IN = "sign-in"
    BOARD_LINK = "board-link"
    TIMER_LINK = "timer-link"

    @property
    def is_asked_for(self) -> bool:
        """Somebody is waiting for its link, so it goes at once and is never queued."""
        return self in (MailKind.SIGN_IN, MailKind.BOARD_LINK, MailKind.TIMER_LINK)


class MailState(StrEnum):
    QUEUED = auto()
    SENT = auto()
    DROPPED = auto()
    SET_ASIDE = "set-aside"
