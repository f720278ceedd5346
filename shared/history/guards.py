"""What every entry is checked for, whatever its kind: closed days, and the actor's own pay.

A table counts by its columns: `employee` says whose a row is, and `date` or `from` its first day.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection, Table

from shared.core.clock import DAY, Instant, days, local, utc_date, zone_named
from shared.core.errors import Refusal
from shared.db import rows
from shared.db.closed import last_closed_days, latest_closed_day
from shared.db.json_tables import among
from shared.db.names import equals_in_any_case
from shared.db.rows import Values
from shared.db.tables import (
    assignments,
    employees,
    leave_credits,
    locations,
    past_employments,
    patterns,
    punches,
)
from shared.history.bundles import Change
from shared.history.references import noun, plural

# Whoever holds one of these of a manager's can decide the days of their team.
_POWERS = ("email", "manager")
_HARMLESS = ("name", "department", "first_punch")


class Harm(StrEnum):
    CLOSED_DAYS = auto()
    DAYS_CUT = auto()
    LOCKED_OUT = auto()
    SET_ASIDE = auto()


class Effect(NamedTuple):
    """Something that a change does beyond the obvious, in a sentence that is true anywhere."""

    code: str  # a `Harm`, or a feature's own word
    text: str


class Touched:
    """What the guards must know of an entry's changes, which may be too many to keep."""

    def __init__(self) -> None:
        self.whose: dict[Table, set[str]] = defaultdict(set)
        self.first_days: dict[str | None, date] = {}  # None is for anybody's
        self.first_punches: dict[str, Instant] = {}
        self.people: dict[str, Change] = {}

    def add(self, table: Table, changes: Sequence[Change]) -> None:
        if not table.info["affects_pay"] or "owner" in table.c:
            return
        reach, firsts = _reach_in(table), self.first_days
        for old, new in changes:
            row = new or old or {}
            if table is punches:
                self.add_punch(row["employee"], row["time"])
                continue
            if table is employees:
                people = {row["id"]}
                self.people[row["id"]] = self.people.get(row["id"], (old,))[0], new
            else:
                people = {row.get("employee"), (old or row).get("employee")}
                self.whose[table].update(filter(None, people))
            for day in reach(old, new):
                for who in people:
                    firsts[who] = min(day, firsts.get(who, day))

    def add_punch(self, who: str, time: Instant) -> None:
        self.whose[punches].add(who)
        self.first_punches[who] = min(time, self.first_punches.get(who, time))


def closed_days(db: Connection, written: Touched) -> list[Effect]:
    latest = (written.first_days or written.first_punches) and latest_closed_day(db)
    if not latest:
        return []
    firsts = [*written.first_days.items(), *_days_of_punches(db, written, latest)]
    early = [(who, day) for who, day in firsts if day <= latest]
    if all(who for who, _ in early):
        closed = last_closed_days(db, {str(who) for who, _ in early}) if early else {}
        reached = [closed[who] for who, day in early if who in closed and day <= closed[who]]
        if not reached:
            return []
        latest = max(reached)
    text = (
        f"This touches closed days, up to {latest}. They stay as they were closed, and any "
        "difference in their pay goes into the next payroll as arrears."
    )
    return [Effect(Harm.CLOSED_DAYS, text)]


def _days_of_punches(db: Connection, written: Touched, latest: date) -> Iterator[tuple[str, date]]:
    early = {w: at for w, at in written.first_punches.items() if utc_date(at - DAY) <= latest}
    zones = []
    for name in db.scalars(sa.select(locations.c.timezone).distinct()).all() if early else ():
        with suppress(ValueError):
            zones.append(zone_named(name))
    for who, at in early.items():
        yield who, max((local(at, zone).date() for zone in zones), default=utc_date(at))


def _reach_in(table: Table) -> Callable[[Values | None, Values | None], list[date]]:
    """The function that gives the first days that a change of one of its rows can reach."""
    column = next((name for name in ("date", "from") if name in table.c), None)
    is_named = table in (assignments, patterns, locations)  # Nobody names a new one yet.

    def employment(old: Values | None, new: Values | None) -> list[date]:
        lasts = (day + days(1) for day in _moved(old, new, "left") if day < date.max)
        return [*_moved(old, new, "joined"), *lasts]

    def dated(old: Values | None, new: Values | None) -> list[date]:
        if old and new and (ends := _moved(old, new, "until")):
            return [min(ends) + days(1)]
        firsts = [row.get(column or "") or date.min for row in (old, new) if row]
        return [] if is_named and firsts == [date.min] else firsts

    if table in (employees, past_employments):
        return employment
    if table is leave_credits:  # They are worth pay, but change no day's.
        return lambda old, new: []
    return dated if column or table is locations else lambda old, new: []


def _moved(old: Values | None, new: Values | None, column: str) -> list[date]:
    was, now = (old or {}).get(column), (new or {}).get(column)
    return [] if was == now else [day for day in (was, now) if day]


class OwnPay(NamedTuple):
    """How an entry bears on its author's own pay."""

    words: str  # such as `own leave`
    people: set[str]  # whose rows do so
    above: set[str]  # the author's managers

    def refusal(self) -> Refusal:
        return Refusal(f"You cannot change your {self.words}. Ask somebody else in HR.")


def own_pay(db: Connection, address: str, written: Touched) -> OwnPay | None:
    """It goes by who had the address, and who was above them, before the entry."""
    people = written.people
    if "@" not in address or not (people or any(written.whose.values())):
        return None
    olds = {who: old for who, (old, _) in people.items() if old}
    same = sa.select(employees.c.id).where(equals_in_any_case(employees.c.email, address))
    own = set(db.scalars(same)) - people.keys()
    own |= {who for who, old in olds.items() if (old["email"] or "").lower() == address.lower()}
    details = [name for name in rows.column_names(employees) if name not in _HARMLESS]
    tables = [table for table, theirs in written.whose.items() if own & theirs]
    tables += [employees for who in own & people.keys() if _differs(*people[who], *details)]
    powers = {who for who in olds if _differs(*people[who], *_POWERS)}
    if not own or not (tables or powers):
        return None
    above = managers_above(db, own, {who: old["manager"] for who, old in olds.items()}).keys() - own
    if tables:
        word = plural(tables[0]) if tables[0] is punches else noun(tables[0])
        words = f"own {'employment' if word == 'employee' else word}"
        return OwnPay(words, own | (powers & above), above)
    words = "manager's work address or manager"
    return OwnPay(words, powers & above, above) if powers & above else None


def managers_above(
    db: Connection, ids: Collection[str], instead: Mapping[str, str | None] | None = None
) -> dict[str, str | None]:
    """The manager of each of these, and then of those managers, and so on."""
    found: dict[str, str | None] = {}
    while ids:
        query = sa.select(*employees.c["id", "manager"]).where(among(employees.c.id, ids))
        stored: dict[str, str | None] = dict(db.execute(query).all())
        found |= {who: (instead or {}).get(who, stored.get(who)) for who in ids}
        ids = {boss for who in ids if (boss := found[who]) and boss not in found}
    return found


def _differs(old: Values | None, new: Values | None, *columns: str) -> bool:
    return any((old or {}).get(name) != (new or {}).get(name) for name in columns)
