"""Files of shifts."""

from shared.imports import values
from shared.imports.columns import KEY, LOCATION, NEW, Column
from shared.imports.kind import FileKind
from shared.imports.values import identifier

COLUMNS = (
    Column("name", KEY, identifier, "shift, shift name"),
    Column("start", NEW, values.shift_time, "start time, starts, from, in time"),
    Column("end", NEW, values.shift_time, "end time, ends, to, out time"),
    LOCATION,
)  # fmt: skip

KIND = FileKind(COLUMNS)
