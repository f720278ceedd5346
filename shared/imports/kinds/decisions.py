"""Files of decisions."""

from shared import vocabulary as words
from shared.imports.columns import (
    DATE,
    KEY,
    OPTIONAL,
    PERSON,
    Column,
)
from shared.imports.kind import FileKind
from shared.imports.values import one_of, text, whole_number

COLUMNS = (
    PERSON,
    Column("date", KEY, DATE, "day"),
    Column("status", KEY, one_of(words.DecidedStatus), "decision"),
    Column("worked_minutes", OPTIONAL, whole_number(1500), "minutes"),
    Column("by", KEY, text(254), "decided by, approved by, approver"),
    Column("reason", OPTIONAL, text(1000), "remarks, comment"),
)  # fmt: skip

KIND = FileKind(COLUMNS)
