"""Who had each badge at a location, and when: for a log that is imported and for a live punch."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.clock import (
    days,
)
from shared.core.spans import Span
from shared.db.json_tables import among
from shared.db.tables import assignments
from shared.people import records


class Holder(NamedTuple):
    """An employee, over the dates for which one location and badge are theirs."""

    employee: str
    dates: Span
    location: str
    badge: str | None = None
    name: str = ""
    email: str | None = None


class Badges:
    """Somebody who has no badge punches with their id."""

    def __init__(self, db: Connection, location: str, numbers: Collection[str] | None) -> None:
        """Given `numbers`, it reads only the people who have one as a badge or an id."""
        if numbers is not None:  # Two searches, since with OR each punch would read everybody.
            theirs = sa.select(assignments.c.employee).where(among(assignments.c.badge, numbers))
            numbers = {*numbers, *db.scalars(theirs)}
        self.anywhere: list[Holder] = []
        self.here: dict[str, list[Holder]] = {}  # by badge, and only while they were employed
        for who, record in records.load(db, numbers).items():
            for dates, change in record.timeline.spans:
                at, badge = change.terms["location"], change.terms["badge"]
                holder = Holder(
                    who, dates, at, badge, record.details["name"], record.details["email"]
                )
                self.anywhere.append(holder)
                if at == location:
                    self.here.setdefault(badge or who, []).extend(
                        holder._replace(dates=dates.within(span)) for span in record.periods
                    )

    def for_good(self) -> dict[str, str]:
        """By badge, the holders whom no date could change, as nearly all are."""
        sole = ((badge, each[0]) for badge, each in self.here.items() if len(each) == 1)
        return {badge: each.employee for badge, each in sole if each.dates.last == date.max}

    def holder(self, badge: str, day: date) -> str | None:
        """Whoever had it then, or else whoever was given it next."""
        holders = [each for each in self.here.get(badge, ()) if each.dates.length]
        later = min((each.dates.first for each in holders if each.dates.first > day), default=day)
        found = {each.employee for each in holding(day, holders) or holding(later, holders)}
        return found.pop() if len(found) == 1 else None


def holding(day: date, holders: Sequence[Holder]) -> list[Holder]:
    """On that day or, for the out of somebody's last night, on its eve."""
    current = [each for each in holders if each.dates.holds(day)]
    return current or [each for each in holders if each.dates.holds(day - days(1))]
