"""Files of leaves."""

from shared.imports.columns import DATE, NEW, OPTIONAL, PERSON, Column
from shared.imports.kind import FileKind
from shared.imports.values import identifier, one_of, text
from shared.vocabulary import Half, LeaveStatus

COLUMNS = (
    Column("id", OPTIONAL, identifier, "leave id, request id"),
    PERSON._replace(need=NEW),
    Column("from", NEW, DATE, "from date, start date, start, first day"),
    Column("to", NEW, DATE, "to date, end date, end, last day, until"),
    Column("type", NEW, text(100), "leave type"),
    Column("status", NEW, one_of(LeaveStatus, {
        LeaveStatus.APPLIED: "pending, requested, submitted",
        LeaveStatus.UTILISED: "utilized, taken, availed",
        LeaveStatus.REJECTED: "declined, denied",
        LeaveStatus.CANCELLED: "canceled, withdrawn",
    }), "leave status, approval status"),
    Column("half", OPTIONAL, one_of(Half, {
        Half.FIRST: "first half, 1st, 1st half, am, morning",
        Half.SECOND: "second half, 2nd, 2nd half, pm, afternoon",
        None: "full, full day, no, false",
    }), "half day, session"),
)  # fmt: skip

KIND = FileKind(COLUMNS)
