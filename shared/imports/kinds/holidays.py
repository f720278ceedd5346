"""Files of holidays."""

from shared.imports.columns import DATE, KEY, LOCATION, NEW, Column
from shared.imports.kind import FileKind
from shared.imports.values import text

COLUMNS = (
    Column("date", KEY, DATE, "holiday date"),
    Column("name", NEW, text(400), "holiday, holiday name, occasion, title, description"),
    LOCATION,
)  # fmt: skip

KIND = FileKind(COLUMNS)
