"""Runs of dates, both ends included, and values that change from a date."""

import re
from bisect import bisect_right
from calendar import monthrange
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Generic, NamedTuple, TypeVar

from shared.core.clock import date_numbered, days
from shared.core.errors import BadField

T = TypeVar("T")
MONTH_END = 31  # A shorter month ends on its last day.
_LAST_ORDINAL = date.max.toordinal()


class Span(NamedTuple):
    first: date
    last: date

    @classmethod
    def between(cls, first: date | None, last: date | None) -> "Span":
        """An end that is not given is open."""
        if first and last and first > last:
            raise BadField("from", f"{first} is after `to`, {last}. Swap them.")
        return cls(first or date.min, last or date.max)

    @classmethod
    def around(cls, day: date, before: int = 0, after: int = 0) -> "Span":
        return cls(day, day).padded(before, after) if before or after else cls(day, day)

    @classmethod
    def month(cls, text: str) -> "Span":
        if not re.fullmatch(r"(19|2\d)\d\d-(0[1-9]|1[0-2])", text):
            raise ValueError(f"{text!r} is not a month; write it like 2026-03")
        return cls.month_of(date.fromisoformat(f"{text}-01"))

    @classmethod
    def month_of(cls, day: date, ends: int = MONTH_END) -> "Span":
        """The month that holds a day. One that ends on the 25th begins on the 26th."""

        def end(months_on: int) -> date:
            year, month = divmod(day.year * 12 + day.month - 1 + months_on, 12)
            return date(year, month + 1, min(ends, monthrange(year, month + 1)[1]))

        on = int(day > end(0))
        return cls(date_numbered(end(on - 1).toordinal() + 1), end(on))

    @classmethod
    def after(cls, day: date | None) -> "Span":
        """Every later day, or with no day every one."""
        return cls(date_numbered(day.toordinal() + 1) if day else date.min, date.max)

    def of_each(self, ids: Iterable[str]) -> "Spans":
        return {who: [self] for who in ids}

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def length(self) -> int:
        return max(0, (self.last - self.first).days + 1)

    def dates(self) -> Iterator[date]:
        return map(date_numbered, range(self.first.toordinal(), self.last.toordinal() + 1))

    def within(self, other: "Span") -> "Span":
        """The overlap, whose length may be 0."""
        return Span(max(self.first, other.first), min(self.last, other.last))

    def pulled_into(self, other: "Span") -> "Span":
        """The overlap or, if there is none, the nearest date of `other`."""
        return Span(*(min(max(end, other.first), other.last) for end in self))

    def padded(self, before: int, after: int) -> "Span":
        return Span(
            date.fromordinal(max(1, self.first.toordinal() - before)),
            date.fromordinal(min(_LAST_ORDINAL, self.last.toordinal() + after)),
        )


ALWAYS = Span(date.min, date.max)
PLAUSIBLE = Span(date(1900, 1, 1), date(2999, 12, 31))  # The tables refuse other dates.
Spans = Mapping[str, Sequence[Span]]  # by employee


def extent(spans: Spans) -> Span:
    """From anybody's first day to anybody's last."""
    every = [span for each in spans.values() for span in each]
    return Span(min(span.first for span in every), max(span.last for span in every))


def merged(spans: Iterable[Span], across: int = 0) -> list[Span]:
    """In order, with overlaps and gaps of up to `across` days closed."""
    result: list[Span] = []
    for span in sorted(spans):
        if span.first > span.last:
            continue
        if result and (span.first - result[-1].last).days <= across + 1:
            result[-1] = Span(result[-1].first, max(result[-1].last, span.last))
        else:
            result.append(span)
    return result


class Timeline(Generic[T]):
    """Values by the date from which each holds. The first covers earlier dates too."""

    def __init__(self, dated: Iterable[tuple[date | None, T]]) -> None:
        ordered = sorted(dated, key=lambda each: each[0] or date.min)
        self.values = [value for _, value in ordered]
        self.changes = [since or date.min for since, _ in ordered[1:]]

    def on(self, day: date) -> T:
        return self.values[bisect_right(self.changes, day)]

    @property
    def spans(self) -> list[tuple[Span, T]]:
        lasts = [*(day - days(1) for day in self.changes), date.max]
        return list(zip(map(Span, [date.min, *self.changes], lasts), self.values, strict=False))
