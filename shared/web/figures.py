"""The geometry of a month as a calendar, and of a day as a timeline."""

from calendar import Calendar
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, tzinfo
from functools import cached_property
from typing import NamedTuple

from shared.core.clock import HOUR, Instant, Seconds, local, needs_seconds
from shared.core.spans import Span

Stretch = tuple[Instant, Instant]

_LEAST_SHOWN = 8 * HOUR
_LABEL_WIDTH = 13  # in hundredths of a timeline as wide as a phone


class Cell(NamedTuple):
    """One day of a calendar."""

    status: str  # which gives its colour
    label: str = ""  # in place of the status's own name
    detail: str = ""  # a few characters, such as 8:05
    href: str = ""
    pending: bool = False


def weeks(month: Span) -> list[list[date | None]]:
    every = Calendar().monthdatescalendar(month.first.year, month.first.month)
    return [[day if month.first <= day <= month.last else None for day in week] for week in every]


class Mark(NamedTuple):
    """One punch on a timeline."""

    at: Instant
    kind: str  # in, out, ignored, or suggested for one that is only proposed


@dataclass(frozen=True)
class TimeBar:
    zone: tzinfo
    shift: Stretch | None = None
    marks: Sequence[Mark] = ()
    worked: Sequence[Stretch] = ()
    doubtful: Sequence[Stretch] = ()  # drawn in outline

    @property
    def is_empty(self) -> bool:
        return not self._instants

    def x(self, instant: Instant) -> float:
        """In hundredths of the width."""
        first, last = self._window
        return round(100 * (instant - first) / (last - first), 2)

    def width(self, stretch: Stretch) -> float:
        return round(max(0, self.x(stretch[1]) - self.x(stretch[0])), 2)

    def drawn(self) -> list[Mark]:
        """One for each hundredth of the width, since a stuck reader can give thousands."""
        return sorted({(int(self.x(mark.at)), mark.kind): mark for mark in self.marks}.values())

    def time(self, instant: Instant) -> str:
        return f"{local(instant, self.zone):%H:%M{':%S' * self._needs_seconds}}"

    def labelled(self) -> list[Mark]:
        """The marks that have room for their time, beginning with the first and the last."""
        ordered, shown = sorted(self.marks), list[Mark]()
        room = _LABEL_WIDTH * len(self.time(0)) / len("00:00")
        for mark in [*ordered[:1], *ordered[:0:-1]]:
            if all(abs(self.x(mark.at) - self.x(other.at)) >= room for other in shown):
                shown.append(mark)
        return shown

    def hours(self) -> list[Instant]:
        """The whole hours on the clock there."""
        first, last = self._window
        then = local(first, self.zone)
        return list(range(first - 60 * then.minute - then.second + HOUR, last, HOUR))

    @cached_property
    def _needs_seconds(self) -> bool:
        return needs_seconds([*self.worked, *self.doubtful])

    @property
    def _instants(self) -> list[Instant]:
        stretches = [*self.worked, *self.doubtful, self.shift or ()]
        return [mark.at for mark in self.marks] + [end for each in stretches for end in each]

    @cached_property
    def _window(self) -> Stretch:
        first, last = min(self._instants), max(self._instants)
        margin: Seconds = max((last - first) // 10, (_LEAST_SHOWN - (last - first)) // 2)
        return first - margin, last + margin
