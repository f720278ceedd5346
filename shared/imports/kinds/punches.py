"""Files of punches."""

from shared.imports.columns import DATE, EMPLOYEE_ID, FULL_NAME, KEY, OPTIONAL, PERSON, Column
from shared.imports.kind import FileKind
from shared.imports.values import one_of, text
from shared.vocabulary import Direction, PunchSource

direction = one_of(
    Direction,
    {
        # The digits are ZKTeco's states.
        Direction.IN: "i, check in, c/in, clock in, punch in, swipe in, sign in, entry, duty on, "
        "break in, overtime in, ot in, 0, 3, 4",
        Direction.OUT: "o, check out, c/out, clock out, punch out, swipe out, sign out, exit, "
        "duty off, break out, overtime out, ot out, 1, 2, 5",
        # Makers disagree on whether S and E are start and end, or salida and entrada.
        None: "255, s, e, unknown, none, undefined",
    },
)
source = one_of(
    PunchSource,
    {PunchSource.BADGE: "terminal, device, biometric", PunchSource.REMOTE: "wfh, work from home"},
)


COLUMNS = (
    PERSON._replace(aliases=f"{EMPLOYEE_ID}, enno, enroll number, enroll no, enroll id, "
                     "user id, ac no, badge, badge no, badge number, person id, pin, no, id"),
    Column("time", KEY, DATE, "date time, timestamp, punch time, check time, log time, "
           "punch date time, log date, date"),
    Column("date", OPTIONAL, DATE, "punch date, log date"),
    Column("direction", OPTIONAL, direction,
           "in out, punch state, punch type, check type, state, status, type"),
    Column("source", OPTIONAL, source, "", PunchSource.BADGE),
    Column("name", OPTIONAL, text(200), f"{FULL_NAME}, first name"),
)  # fmt: skip

KIND = FileKind(COLUMNS)
