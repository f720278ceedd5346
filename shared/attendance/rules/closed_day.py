"""What a closed day is owed, from the list of its versions. Pure.

What was paid is a fact, and only input changes it. A version that new rules made owes nothing, but
later input is measured from it. So the day is then owed just the difference that the input makes.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from shared.attendance.rules import pay
from shared.attendance.rules.figures import NOTHING, Figures, is_minutes, less, total
from shared.attendance.rules.rows import Row
from shared.core.vocabulary import Approval, Cause, Status
from shared.people.rules import Policy

_WAITING = "pending_overtime_minutes"
_APPROVED = ("overtime_minutes", "rest_day_minutes", "holiday_minutes")


class Worth(NamedTuple):
    row: Row | None = None  # None for a day outside somebody's employment
    pay: Figures = NOTHING

    @property
    def waits(self) -> bool:
        return self.row is not None and self.row.approval is Approval.PENDING


NO_DAY = Worth()


def priced(
    rows: Mapping[date, Row],
    policy_on: Callable[[date], Policy],
    month_ends_on: Callable[[date], int],
) -> dict[date, Worth]:
    """One person's days, each with its pay by today's rules."""
    paid = pay.reckon(rows, policy_on, month_ends_on)
    return {day: Worth(rows[day], figures) for day, figures in paid.items()}


class Version(NamedTuple):
    id: int
    cause: Cause
    worth: Worth  # by the rules and the inputs of its time
    month_ends: int
    entry: int


class Correction(NamedTuple):
    version: int
    row: Row | None
    pay: Figures | None  # what the day should be paid in all, or None if that is left as it was


def frozen(versions: Sequence[Version]) -> Worth:
    return versions[0].worth if versions and versions[0].cause is Cause.FROZEN else NO_DAY


def corrected(versions: Sequence[Version]) -> Row | None:
    """The row that pages show."""
    return [frozen(versions).row, *(each.row for each in corrections(versions))][-1]


def owed(versions: Sequence[Version]) -> Figures:
    """In all, with its arrears."""
    later = (each.pay for each in corrections(versions) if each.pay is not None)
    return [frozen(versions).pay, *later][-1]


def corrections(versions: Sequence[Version]) -> Iterator[Correction]:
    first = frozen(versions)
    # `baseline` is what the rules of the time made of the day, and `exempt` what they left unpaid.
    shown, baseline, exempt = first, first.pay, NOTHING
    untouched, has_input = first, False
    for id_, cause, worth, _, _ in versions:
        if cause is Cause.INPUT and worth == untouched:  # The input was taken back.
            shown, baseline, has_input = first, baseline if worth.waits else worth.pay, False
            yield Correction(id_, first.row, None if first.waits else first.pay)
        elif cause is Cause.INPUT:
            shown, baseline, has_input = worth, baseline if worth.waits else worth.pay, True
            yield Correction(id_, worth.row, None if worth.waits else _owed(worth, exempt, first))
        elif cause is not Cause.FROZEN:
            if cause is Cause.EARLIER:
                shown = first = Worth(worth.row, first.pay)
                yield Correction(id_, worth.row, None)
            # A day that waits has not been paid, so new rules have nothing to leave alone.
            if not (shown.waits or worth.waits):
                baseline, exempt = worth.pay, total([exempt, less(baseline, worth.pay)])
            untouched = untouched if has_input else worth


def arrears(versions: Sequence[Version], settled: Sequence[int]) -> list[Figures | None]:
    """What each of a person's closings settled, given the last version of each, and then what is
    due. None where there was nothing to deal with."""
    left, paid = list(corrections(versions)), frozen(versions).pay
    found: list[Figures | None] = []
    for last in (*settled, versions[-1].id):
        theirs = [each.pay for each in left if each.version <= last]
        left = left[len(theirs) :]
        owed = theirs[-1] if theirs else None
        found.append(None if owed is None else less(owed, paid))
        paid = paid if owed is None else owed
    return found


def _decided_pay(row: Row | None) -> float | None:
    if row is None or row.approval is not Approval.APPROVED:
        return None
    is_absent = row.status is Status.ABSENT and not row.leave_days
    return 0 if is_absent and row.paid is None else row.paid


def _owed(worth: Worth, exempt: Figures, first: Worth) -> Figures:
    """Nobody is paid less than nothing, twice for one day, or for a day that they do not have."""
    if _decided_pay(worth.row) not in (None, _decided_pay(first.row)):  # It is so by any rules.
        exempt = {**exempt, "paid_days": 0, "unpaid_days": 0}
    # Overtime that old rules paid, and that new ones would have wait, is not paid again.
    unapproved = max(0, -exempt.get(_WAITING, 0))
    answered = max(0, unapproved - worth.pay.get(_WAITING, 0))
    again = {name: -min(answered, max(0, exempt.get(name, 0))) for name in _APPROVED}
    whole = total([worth.pay, exempt, again]) if worth.row else NOTHING
    return {name: n if is_minutes(name) else min(n, 1) for name, n in whole.items() if n > 0}
