"""Files of interviews."""

from shared.imports.columns import APPLICATION, DATE, KEY, NEW, Column
from shared.imports.kind import FileKind
from shared.imports.values import identifier

COLUMNS = (
    Column("id", KEY, identifier, "interview id"),
    APPLICATION._replace(need=NEW),
    Column("date", NEW, DATE, "interview date"),
)  # fmt: skip

KIND = FileKind(COLUMNS)
