"""What an import is asked to do, and the limits within which it will."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

from shared.core.errors import BadField, TooLarge
from shared.core.spans import Span

MEGABYTE = 1 << 20
BLOCK = MEGABYTE


class DateOrder(StrEnum):
    DMY = auto()
    MDY = auto()
    YMD = auto()


class Upload(NamedTuple):
    name: str
    open: Callable[[], BinaryIO]  # A file may be read more than once.
    size: int

    @classmethod
    def of_path(cls, path: Path) -> "Upload":
        if not path.is_file():  # A pipe can be read only once.
            return cls.of_bytes(str(path), path.read_bytes())
        return cls(str(path), lambda: path.open("rb"), path.stat().st_size)

    @classmethod
    def of_bytes(cls, name: str, content: bytes) -> "Upload":
        return cls(name, lambda: io.BytesIO(content), len(content))

    def limit(self, megabytes: int, what: str) -> None:
        if self.size > megabytes * MEGABYTE:
            raise TooLarge(f"{self.name} is over {megabytes} MB, the limit for {what}. Split it.")

    def text(self, encoding: str, newline: str | None = "") -> TextIO:
        """Bytes that do not decode become U+FFFD, which makes their row a bad one."""
        return io.TextIOWrapper(self.open(), encoding, "replace", newline)

    def head(self, size: int = -1) -> bytes:
        with self.open() as file:
            return file.read(size)

    def blocks(self) -> Iterator[bytes]:
        with self.open() as file:
            while block := file.read(BLOCK):
                yield block


@dataclass(frozen=True)
class Options:
    dry_run: bool = False
    add_employees: bool = False
    date_order: DateOrder | None = None
    encoding: str | None = None
    sheet: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)  # column: the file's header for it
    defaults: Mapping[str, str] = field(default_factory=dict)  # column: value where rows give none
    remove: bool = False
    month: Span | None = None  # of a grid whose columns are day numbers
    ignored: Sequence[str] = ()  # headers
    words: Mapping[str, str] = field(default_factory=dict)  # the file's word: ours
    keep: Sequence[str] = ()  # the holidays of a calendar to load, by name, or `all`
    forget: bool = False  # what was remembered for this header
    usual_order: DateOrder | None = None  # as remembered, for dates that do not show their own
    own_rows_only: bool = False  # a job seeker's upload, which has no part in the site's mappings


DEFAULTABLE = ("location", "timezone", "owner", "by")
_FORMS = {
    "map": "COLUMN=HEADER, such as employee=Staff No",
    "fill": "COLUMN=VALUE, such as status=approved",
    "word": "THEIRS=OURS, such as Signed=approved",
}


def pairs(option: str, given: Iterable[str]) -> dict[str, str]:
    found = {}
    for pair in given:
        left, _, right = (part.strip() for part in pair.partition("="))
        if not (left and right and pair.isprintable()):
            raise BadField(option, f"{pair[:100]!r} is not {_FORMS[option]}.")
        found[left] = right
    return found
