"""Files of employees."""

from shared.imports import values
from shared.imports.columns import (
    DATE,
    EMPLOYEE_ID,
    FULL_NAME,
    KEY,
    LOCATION,
    NEW,
    OPTIONAL,
    Column,
)
from shared.imports.kind import FileKind
from shared.imports.values import identifier, text

COLUMNS = (
    Column("id", KEY, identifier, f"{EMPLOYEE_ID}, code, employee"),
    Column("name", NEW, text(200), FULL_NAME),
    Column("email", OPTIONAL, values.address, "work email, email address, email id, mail"),
    LOCATION._replace(need=NEW),
    Column("joined", NEW, DATE, "joining date, date of joining, doj, join date, date joined, "
           "hire date, date of hire, start date"),
    Column("left", OPTIONAL, DATE, "leaving date, date of leaving, dol, exit date, "
           "last working day, termination date, relieving date, end date"),
    Column("badge", OPTIONAL, identifier, "badge no, badge number, badge id, biometric id"),
    Column("shift", OPTIONAL, identifier, "shift name"),
    Column("from", OPTIONAL, DATE, "effective from, effective date, wef"),
    Column("first_name", OPTIONAL, text(99), "given name"),
    Column("last_name", OPTIONAL, text(100), "surname, family name"),
)  # fmt: skip

KIND = FileKind(COLUMNS)
