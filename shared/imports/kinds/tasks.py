"""Files of tasks."""

from shared.imports.columns import APPLICATION, DATE, KEY, Column
from shared.imports.kind import FileKind
from shared.imports.values import text

COLUMNS = (
    APPLICATION,
    Column("title", KEY, text(1000), "task"),
    Column("due", KEY, DATE, "due date"),
)  # fmt: skip

KIND = FileKind(COLUMNS)
