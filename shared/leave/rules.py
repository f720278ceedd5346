"""What a type of leave is, and which leave has each half of a day. Pure."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from shared.core.clock import Minutes
from shared.core.spans import Span, Timeline, merged
from shared.core.vocabulary import CountsAs, Doubt, Half, LeaveStatus, type_key
from shared.people.rules import NO_POLICY, Policy

FIRST, SECOND, EITHER = Half.FIRST, Half.SECOND, Half.EITHER
COUNTED = (LeaveStatus.APPLIED, LeaveStatus.APPROVED, LeaveStatus.UTILISED)
MOST_PERMISSION_HOURS = 2
LONG_LEAVE_DAYS = 7
VOID = (LeaveStatus.REJECTED, LeaveStatus.CANCELLED)


class LeaveType(NamedTuple):
    paid: float = 1
    counts_as: CountsAs = CountsAs.LEAVE

    @property
    def is_leave(self) -> bool:
        return self.counts_as is CountsAs.LEAVE


PAID, UNPAID = LeaveType(), LeaveType(0)
# The first that a name says stands. A space in these may be there or not.
_USUAL = {
    "un pa(i|ye)d|(no|non|not|nil|zero) (pay|paid)|l(eave)? w o p|lop|lwp|"
    "(no|without|w o|loss of) (pay|salary|wages?|earnings)": UNPAID,
    "(half|1 2|½) (pay|paid)|hpl": LeaveType(0.5),
    r"\d+ %|partial|partly|quarter|reduced|extended|injury|non|not|no|half salary": None,
    "work(ing)? (from|at) home|wfh|home (office|working)|remote(ly)?|telework(ing)?": LeaveType(
        counts_as=CountsAs.REMOTE
    ),
    "^duty( leave)?$|(on|outdoor|official) duty|od|business (trips?|travel)|(official|on) tour|"
    "(client|site) visit|field work": LeaveType(counts_as=CountsAs.DUTY),
    "annual|casual|sick|sickness|earned|privileged?|vacation|holidays?|medical|paid|maternity|"
    "paternity|adoption|bereavement|compassionate|marriage|wedding|jury|compensatory|comp off|"
    "in lieu|unspecified|pto|toil|[acemps]l": PAID,
}


@lru_cache(maxsize=1024)
def usual(name: str) -> LeaveType | None:
    """What a type's name says, if it says anything for sure."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", name)  # as in HalfPayLeave
    words = " ".join(re.findall(r"[^\W_]+|%", spaced.casefold().replace(".", "")))
    for pattern, found in _USUAL.items():
        if re.search(rf"(?<!\w)(leave)?({pattern.replace(' ', ' ?')})(leaves?)?(?!\w)", words):
            return found
    return None


class Leave(Struct, frozen=True, gc=False):
    """The type of leave that covers each half of a day."""

    first: str | None = None
    second: str | None = None
    doubt: Doubt | None = None
    permission: Minutes = 0
    is_long: bool = False  # The day lies within granted leave of `LONG_LEAVE_DAYS` or more.
    # `LeaveTypes.applied` fills in the rest, and takes duty and remote work out of the halves.
    pays: float | None = None  # for each day of it
    away: float = 0  # the part of the day that is duty or remote work
    away_as: str | None = None
    is_remote: bool = False
    unknown: str | None = None  # a type that nobody has described

    @property
    def days(self) -> float:
        return (bool(self.first) + bool(self.second)) / 2

    @property
    def covers(self) -> float:
        """The part of the day that needs no punches."""
        return self.days + self.away

    @property
    def name(self) -> str | None:
        names = filter(None, (self.first, self.second, self.away_as))
        return " / ".join(dict.fromkeys(names)) or None


NO_LEAVE = Leave()


class LeaveTypes(NamedTuple):
    named: Mapping[str, Timeline[LeaveType | None]]  # by `type_key`
    names: Sequence[str] = ()  # of those that have not been removed

    def of(self, name: str, day: date, policy: Policy = NO_POLICY) -> LeaveType | None:
        """None if neither the policy, nor a row, nor its name says."""
        if (key := type_key(name)) in policy.unpaid_leave:
            return UNPAID
        return (self.named[key].on(day) if key in self.named else None) or usual(name)

    def applied(self, leave: Leave, day: date, policy: Policy) -> Leave:
        names = [name for name in (leave.first, leave.second) if name]
        found = {name: self.of(name, day, policy) for name in names}
        unknown = next((name for name in names if found[name] is None), None)
        types = {name: each or PAID for name, each in found.items()}
        taken = [name for name in names if types[name].is_leave]
        away = [name for name in names if name not in taken]
        return replace(
            leave,
            first=leave.first if leave.first in taken else None,
            second=leave.second if leave.second in taken else None,
            doubt=leave.doubt or (Doubt.LEAVE_TYPE if unknown else None),
            pays=sum(types[name].paid for name in taken) / len(taken) if taken else None,
            away=len(away) / 2,
            away_as=away[0] if away else None,
            is_remote=any(types[name].counts_as is CountsAs.REMOTE for name in away),
            unknown=unknown,
        )


NO_TYPES = LeaveTypes({})


class Booking(NamedTuple):
    """A row of `leaves` that counts."""

    first: date
    last: date
    type: str
    status: LeaveStatus
    half: Half | None = None
    from_half: Half | None = None
    to_half: Half | None = None
    half_date: date | None = None
    hours: float | None = None  # Set for a permission, which takes no part of the day.

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "Booking":
        return cls._make([row["from"], row["to"], *map(row.get, cls._fields[2:])])

    @property
    def span(self) -> Span:
        return Span(self.first, self.last)

    def part_on(self, day: date) -> Half | None:
        """None for the whole day."""
        if day == self.first and self.from_half is SECOND:
            return SECOND
        if day == self.last and self.to_half is FIRST:
            return FIRST
        return self.half or (EITHER if day == self.half_date else None)

    def shared_day(self, other: "Booking") -> date | None:
        """The first of which both want the same half. A permission wants neither."""
        for day in () if self.hours or other.hours else self.span.within(other.span).dates():
            parts = {self.part_on(day), other.part_on(day)}
            if None in parts or parts in ({FIRST}, {SECOND}):
                return day
        return None

    @property
    def days(self) -> float:
        """Calendar days, days off included."""
        span = self.span
        if self.half:
            return span.length / 2
        ends = {day for day in (*span, self.half_date) if day and span.first <= day <= span.last}
        return span.length - sum(self.part_on(day) is not None for day in ends) / 2

    @property
    def rank(self) -> tuple[bool, float]:
        """The lowest has the day. An application takes nothing from leave that is granted."""
        return self.status is LeaveStatus.APPLIED, self.days


def by_day(bookings: Iterable[Booking], span: Span) -> dict[date, Leave]:
    """To tell a long leave, it needs the bookings of a week on either side too."""
    claims, granted = defaultdict(list), defaultdict(list)
    for booking in bookings:
        if not (booking.hours or booking.half or booking.status is LeaveStatus.APPLIED):
            granted[type_key(booking.type)].append(booking.span)
        for day in booking.span.within(span).dates():
            claims[day].append(booking)
    found = {day: _shared_out(day, theirs) for day, theirs in claims.items()}
    for key, spans in granted.items():
        for long in (each for each in merged(spans) if each.length >= LONG_LEAVE_DAYS):
            for day in long.within(span).dates():
                if found[day].days == 1 and type_key(found[day].first or "") == key:
                    found[day] = replace(found[day], is_long=True)
    return found


def _shared_out(day: date, bookings: Sequence[Booking]) -> Leave:
    hours = sum(each.hours or 0 for each in bookings if each.status is not LeaveStatus.APPLIED)
    ranked = sorted((each for each in bookings if not each.hours), key=lambda b: (b.rank, b.type))
    halves = _claims(day, ranked)
    first, second = (claims[0].type if claims else None for claims in halves)
    doubt = Doubt.LEAVE_OVERLAP if any(map(_is_tied, halves)) else None
    if any(claims and claims[0].status is LeaveStatus.APPLIED for claims in halves):
        doubt = Doubt.LEAVE_APPLIED
    return Leave(first, second, doubt, round(hours * 60))


def _claims(day: date, ranked: Sequence[Booking]) -> tuple[list[Booking], list[Booking]]:
    """On the first half and on the second, strongest first."""
    first = [each for each in ranked if each.part_on(day) in (None, FIRST)]
    second = [each for each in ranked if each.part_on(day) in (None, SECOND)]
    for booking in ranked:
        if booking.part_on(day) is EITHER:
            freer = first if len(first) <= len(second) else second
            freer.append(booking)
            freer.sort(key=ranked.index)
    return first, second


def _is_tied(claims: Sequence[Booking]) -> bool:
    return any(
        other.rank == claims[0].rank and type_key(other.type) != type_key(claims[0].type)
        for other in claims[1:]
    )
