"""How a trial fails. One that succeeds returns what it found, in a sentence."""

TIMEOUT_SECONDS = 15


class Ailment(Exception):
    def __init__(self, detail: str, cure: str) -> None:
        super().__init__(detail)
        self.detail, self.cure = detail, cure
