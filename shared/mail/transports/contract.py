"""What a transport does, and the ways in which it can fail."""

from typing import NamedTuple, Protocol

from shared.clock import Seconds
from shared.mail.quota import Quota


class Outgoing(NamedTuple):
    name: str  # the same on every attempt
    message: bytes


class Rejected(Exception):
    """This mail's own fault. Trying again would not help."""


class Deferred(Exception):
    """A fault that should pass. The mail may or may not have gone."""


class Held(Deferred):
    """The mail did not go, and no other would just now."""

    def __init__(self, cause: str, seconds: Seconds = 0) -> None:
        super().__init__(cause)
        self.seconds = seconds  # for how long, if the transport said


class Outage(Held):
    """No mail can go until a person acts."""


class Transport(Protocol):
    quota: Quota | None

    def send(self, mail: Outgoing) -> str:
        """Make one attempt, and return the transport's id for the mail."""

    def close(self) -> None: ...
