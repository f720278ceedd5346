"""Files of cadences."""

from shared import vocabulary as words
from shared.follow_ups import notes
from shared.imports.columns import (
    KEY,
    NEW,
    Column,
)
from shared.imports.kind import FileKind
from shared.imports.values import one_of, text, whole_number


def _note(cell: str) -> str:
    return notes.check(text(20_000)(cell))


def _title(cell: str) -> str:
    return notes.check(text(200)(cell))


COLUMNS = (
    Column("cadence", KEY, one_of(words.Cadence)),
    Column("step", KEY, whole_number(3650), "days, step days"),
    Column("title", NEW, _title),
    Column("note", NEW, _note, "message, body"),
)  # fmt: skip

KIND = FileKind(COLUMNS)
