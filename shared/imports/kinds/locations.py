"""Files of locations."""

from shared import vocabulary as words
from shared.imports import values
from shared.imports.columns import (
    KEY,
    NEW,
    OPTIONAL,
    Column,
)
from shared.imports.kind import FileKind
from shared.imports.values import identifier, one_of

COLUMNS = (
    Column("name", KEY, identifier, "location, location name, site, office, branch"),
    Column("timezone", NEW, values.zone, "zone, tz"),
    Column("weekend", OPTIONAL, values.weekend, "weekends, weekly off, week off", "Sat Sun"),
    Column("directions", OPTIONAL, one_of(words.Directions), "", words.Directions.TRUST),
)  # fmt: skip

KIND = FileKind(COLUMNS)
