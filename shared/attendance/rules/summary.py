"""One person's days summed up, for the report and the summary export. Pure."""

from collections import Counter
from collections.abc import Collection
from statistics import fmean
from typing import NamedTuple

from shared.attendance.rules.pay import counts_work
from shared.attendance.rules.rows import Row
from shared.core.clock import Minutes
from shared.core.vocabulary import Approval, Status

_EXPECTED, _PENDING = (Status.PRESENT, Status.ABSENT), Approval.PENDING


class Summary(NamedTuple):
    statuses: Counter[Status]
    leave_days: float
    approved_remote_days: int
    approved_share: float
    average_minutes: float | None  # Unknown hours do not lower it.
    minutes: Minutes
    leave: dict[str, float]  # days by type

    @classmethod
    def of(cls, rows: Collection[Row]) -> "Summary":
        approved = [row for row in rows if row.approval is not _PENDING]
        counted = [(row.status, each) for row in rows if (each := minutes(row)) is not None]
        known = [each for status, each in counted if status in _EXPECTED]
        halves = Counter(kind for row in rows if row.leave_days for kind in row.leave_types)
        return cls(
            Counter(row.status for row in rows),
            sum(row.leave_days for row in rows),
            sum(row.remote and row.status is Status.PRESENT for row in approved),
            len(approved) / len(rows),
            fmean(known) if known else None,
            sum(each for _, each in counted),
            {kind: count / 2 for kind, count in halves.items()},
        )


def minutes(row: Row) -> Minutes | None:
    return row.worked_minutes if counts_work(row) else 0
