"""Stretches in which a location or a terminal gave no punches. Each is one matter of the queue."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, FromClause

from shared.app import App
from shared.attendance.rules.rows import Row
from shared.core.clock import days, local, midnight, utc_date
from shared.core.errors import Problem, Setting
from shared.core.lists import grouped
from shared.core.spans import PLAUSIBLE, Span
from shared.core.vocabulary import Doubt, PunchSource, RowSource
from shared.db.closed import latest_closed_day
from shared.db.json_tables import json_table, json_table_like
from shared.db.tables import assignments, attendance, contacts, employees, punches, terminals
from shared.db.types import Timestamp, as_seconds
from shared.people import staff
from shared.schedules import calendars
from shared.schedules.shifts import whereabouts

# With fewer people and fewer dates than these, they may well just have been absent.
LEAST_PEOPLE, LEAST_DATES = 5, 14
_REACH = 31  # days, on each side of a terminal's silent date, in which its others are sought
_LACKING = (Doubt.NO_PUNCHES, Doubt.MISSING_IN, Doubt.MISSING_OUT)
_PLACE = attendance.c["location", "date"].values()
_is_unpunched = attendance.c.doubt.is_not(None) & (attendance.c.doubt == Doubt.NO_PUNCHES)

Place = tuple[str, date]  # a location on a date


class WaitingDay(NamedTuple):
    employee: str
    date: date
    location: str
    doubt: Doubt | None


class Silence(NamedTuple):
    location: str
    span: Span
    people: int = 0
    days: int = 0  # that wait because of it
    terminal: str | None = None  # its name or serial, where others there went on working
    keys: frozenset[tuple[str, date]] = frozenset()  # the days that wait for that terminal

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return _LACKING if self.terminal else _LACKING[:1]

    def covers(self, day: WaitingDay | Row) -> bool:
        if self.terminal:
            return (day.employee, day.date) in self.keys
        is_here = day.location == self.location and self.span.holds(day.date)
        return is_here and day.doubt is Doubt.NO_PUNCHES

    def among(self, rows: FromClause) -> ColumnElement[bool]:
        """`covers`, in SQL."""
        if self.terminal:
            ours = json_table_like([attendance.c.employee, attendance.c.date], self.keys)
            return sa.exists().where(*(each == rows.c[each.name] for each in ours.c))
        here = rows.c.location == self.location
        return here & rows.c.date.between(*self.span) & (rows.c.doubt == Doubt.NO_PUNCHES)

    def __str__(self) -> str:
        first, last = self.span
        if self.terminal:
            return f"The terminal {self.terminal} gave no punches"
        when = f"on {first}" if first == last else f"from {first} to {last}"
        return f"Nobody at {self.location} punched {when}"


def find(db: Connection, span: Span) -> list[Silence]:
    """Those of locations, in the table as it is, cut to the span."""
    query = sa.select(attendance.c.employee, *_PLACE, attendance.c.doubt).where(_is_unpunched)
    rows = query.where(attendance.c.date.between(*span)).subquery()
    places = db.execute(sa.select(*rows.c["location", "date"]).distinct())
    return sorted(_of_locations(db, {(at, day) for at, day in places}, span, rows))


def around(
    db: Connection,
    some: Iterable[WaitingDay],
    within: Span,
    rows: FromClause,
    known: Sequence[Silence] = (),
) -> list[Silence]:
    """Those that hold any of these days, and are not yet known. Only `rows` are counted."""
    some = [day for day in some if day.doubt in _LACKING and not any(e.covers(day) for e in known)]
    unpunched = {(day.location, day.date) for day in some if day.doubt is Doubt.NO_PUNCHES}
    found = sorted(_of_locations(db, unpunched, within, rows))
    rest = {(day.location, day.date) for day in some if not any(e.covers(day) for e in found)}
    return [*found, *_of_terminals(db, rest, within, rows, [*known, *found])]


def _counted(db: Connection, silence: Silence, rows: FromClause) -> Silence:
    """Cut to the days that wait."""
    day, people = rows.c.date, sa.func.count(rows.c.employee.distinct())
    query = sa.select(sa.func.min(day), sa.func.max(day), people, sa.func.count())
    first, last, whose, count = db.execute(query.where(silence.among(rows))).one()
    return silence._replace(span=Span(first, last), people=whose, days=count) if count else silence


def _of_locations(
    db: Connection, places: Collection[Place], within: Span, rows: FromClause
) -> Iterator[Silence]:
    quiet, half = _quiet(db, places), days(LEAST_DATES // 2)
    crowded = {place for place, people in quiet.items() if people >= LEAST_PEOPLE}
    # Where one person works alone each absence is quiet, and measuring them all would be slow.
    beside = {(at, d): {(at, d - half), (at, d + half)} for at, d in quiet.keys() - crowded}
    also_quiet = _quiet(db, set().union(*beside.values()))
    lasting = [place for place, near in beside.items() if near & also_quiet.keys()]
    measured: list[Silence] = []
    for location, day in [*sorted(crowded), *sorted(lasting)]:
        if not any(each.location == location and each.span.holds(day) for each in measured):
            measured.append(Silence(location, _extent(db, location, day).within(within)))
            found = _counted(db, measured[-1], rows)
            if found.days and ((location, day) in crowded or found.span.length >= LEAST_DATES):
                yield found


def _quiet(db: Connection, places: Collection[Place]) -> dict[Place, int]:
    """Those at which nobody punched, and how many people wait for it there.

    It stops at the first person who did, so an ordinary date costs next to nothing.
    """
    if not places:
        return {}
    wanted, row = json_table_like(_PLACE, places), attendance.c
    there = row.location == wanted.c.location, row.date == wanted.c.date
    ends = [row.first_in, row.last_out]
    # A decision can give times that nobody punched.
    really = sa.exists().where(punches.c.employee == row.employee, punches.c.time.in_(ends))
    theirs = (
        sa.select(row.employee)
        .where(row.employee == assignments.c.employee, *there)
        .where(sa.or_(*(end.is_not(None) for end in ends)))
        .where((row.source == RowSource.SYSTEM) | really.correlate(attendance))
        .correlate(assignments, wanted)
    )
    somebody = sa.select(assignments.c.employee).where(
        assignments.c.location == wanted.c.location, theirs.scalar_subquery().is_not(None)
    )
    people = sa.select(sa.func.count()).where(_is_unpunched, *there).scalar_subquery()
    nobody = somebody.correlate(wanted).limit(1).scalar_subquery().is_(None)
    return {(at, day): n for at, day, n in db.execute(sa.select(wanted, people).where(nobody))}


def _extent(db: Connection, location: str, day: date) -> Span:
    """A night's last punch falls on the next date, so the table has the last word at each end."""
    first, last = _between_punches(db, location, day)
    eve, last = min(first, day) - days(1), max(last, day)
    quiet = _quiet(db, {(location, eve), (location, last)})
    return Span(
        eve if (location, eve) in quiet else eve + days(1),
        last if (location, last) in quiet else last - days(1),
    )


def _between_punches(db: Connection, location: str, day: date) -> Span:
    """From the date after the location's last punch before noon, to the eve of its next."""
    zone = calendars.zones(db)[location]
    noon = (midnight(day, zone) + midnight(day + days(1), zone)) // 2
    ever = sa.select(assignments.c.employee).where(assignments.c.location == location)
    ever = ever.where(sa.exists().where(punches.c.employee == assignments.c.employee))
    stays = [
        (who, [midnight(end, zone) for end in span.pulled_into(PLAUSIBLE).padded(0, 1)])
        for who, places in whereabouts(db, set(db.scalars(ever))).items()
        for span, where in places.spans
        if (where or "").casefold() == location.casefold()
    ]
    types = dict.fromkeys(("opens", "until", "since", "closes"), Timestamp())
    halves = ((who, start, min(end, noon), max(start, noon), end) for who, (start, end) in stays)
    stay, time = json_table({"employee": punches.c.employee.type, **types}, halves), punches.c.time
    theirs = sa.select(as_seconds(time)).where(punches.c.employee == stay.c.employee).limit(1)
    before = theirs.where(time >= stay.c.opens, time < stay.c.until).order_by(time.desc())
    after = theirs.where(time >= stay.c.since, time < stay.c.closes).order_by(time)
    query = sa.select(before.scalar_subquery(), after.scalar_subquery()).select_from(stay)
    edges = db.execute(query).all()
    earlier, later = ([local(e[n], zone).date() for e in edges if e[n] is not None] for n in (0, 1))
    return Span(
        max(earlier) + days(1) if earlier else PLAUSIBLE.first,
        min(later) - days(1) if later else PLAUSIBLE.last,
    )


def warnings(db: Connection, app: App, places: Iterable[Place]) -> list[Problem]:
    """Of the long silences that hold these dates. It is for an import, so it reads the inputs."""
    found = dict.fromkeys((_waiting_dates(db, app, at, day), at) for at, day in places)
    early = Setting("DAYKEEPER_EPOCH", "to have Daykeeper begin after them")
    cures = "load the punches for them, or close those days", early
    return [
        Problem(f"{Silence(', '.join(names), span)}, so those days wait as absences.", None, cures)
        for span, names in grouped(found).items()
        if span and span.length >= LEAST_DATES
    ]


def _waiting_dates(db: Connection, app: App, location: str, day: date) -> Span | None:
    if (span := _between_punches(db, location, day)) == PLAUSIBLE:
        return None  # A new site has its people before its first log.
    each = sa.select(staff.first_joined.label("day")).join_from(employees, assignments)
    joined = sa.select(sa.func.min(each.where(assignments.c.location == location).subquery().c.day))
    since = max(db.scalar(joined) or date.max, app.settings.epoch)
    kept = Span(since, utc_date(app.now) - days(1))
    return span.within(kept).within(Span.after(latest_closed_day(db)))


def _of_terminals(
    db: Connection,
    places: Collection[Place],
    within: Span,
    rows: FromClause,
    known: Sequence[Silence],
) -> Iterator[Silence]:
    silent = {(day.location, day.date) for day in _unheard(db, places, known)}
    near = ((at, Span.around(day, _REACH, _REACH).within(within)) for at, day in silent)
    unheard = _unheard(db, {(at, day) for at, span in near for day in span.dates()}, known)
    each = grouped(((d.location, d.name or d.terminal), (d.employee, d.date)) for d in unheard)
    for (location, terminal), keys in sorted(each.items()):
        found = _counted(db, Silence(location, within, 0, 0, terminal, frozenset(keys)), rows)
        if found.days:
            yield found


def _unheard(db: Connection, places: Collection[Place], known: Sequence[Silence]) -> Sequence[Any]:
    """Days that lack a punch from their usual terminal, which gave nobody on that shift one."""
    if not places:
        return []
    lacking = db.execute(_with_usual_terminal(places, known)).all()
    zones = calendars.zones(db) if lacking else {}

    def telling(some: Sequence[Any]) -> list[Any]:
        people = Counter((day.terminal, day.date) for day in some)
        return [
            day
            for day in some
            if people[day.terminal, day.date] >= LEAST_PEOPLE
            or local(day.last_contact, zones[day.location]).date() <= day.date
        ]

    if not (lacking := telling(lacking)):
        return []
    about = [punches.c.terminal, *attendance.c["location", "date", "shift", "doubt"]]
    crew = json_table_like(about, {day[:5] for day in lacking})
    somebody = (
        sa.select(assignments.c.employee)
        .join(attendance, attendance.c.employee == assignments.c.employee)
        .join(punches, _gave(attendance, crew.c.doubt))
        .where(assignments.c.location == crew.c.location, attendance.c.date == crew.c.date)
        .where(crew.c.shift.is_(None) | (attendance.c.shift == crew.c.shift))
        # A punch that names no terminal may be from this one's log, which HR has uploaded.
        .where(sa.func.coalesce(punches.c.terminal, crew.c.terminal) == crew.c.terminal)
    )
    query = sa.select(crew).where(somebody.limit(1).scalar_subquery().is_(None))
    silent = set(map(tuple, db.execute(query)))
    return telling([day for day in lacking if day[:5] in silent])


def _with_usual_terminal(places: Collection[Place], known: Sequence[Silence]) -> sa.Select[Any]:
    """That is the one which last gave the person the end of a day that they now lack."""
    day, earlier, wanted = attendance.c, attendance.alias(), json_table_like(_PLACE, places)
    there = (day.location == wanted.c.location) & (day.date == wanted.c.date)
    since = min(when for _, when in places) - days(2 * _REACH)
    usual = (
        sa.select(punches.c.terminal)
        .join_from(earlier, punches, _gave(earlier, day.doubt))
        .where(earlier.c.employee == day.employee)
        .where(earlier.c.date >= since, earlier.c.date < day.date)
        .order_by(earlier.c.date.desc())
        .limit(1)
        .correlate(attendance)
    )
    lacking = (
        sa.select(usual.scalar_subquery().label("terminal"))
        .add_columns(*day["location", "date", "shift", "doubt", "employee"])
        .join_from(wanted, attendance, there)
        .where(wanted.c.location.in_(sa.select(terminals.c.location)))
        .where(day.doubt.is_not(None), day.doubt.in_(_LACKING))
        .where(*(~each.among(attendance) for each in known))
        .subquery()
    )
    approved = terminals.c.serial == lacking.c.terminal
    heard = (contacts.c.serial == terminals.c.serial) & (
        contacts.c.location == terminals.c.location
    )
    query = sa.select(lacking, terminals.c.name, contacts.c.last_contact)
    return query.join_from(lacking, terminals, approved).join(contacts, heard)


def _gave(rows: FromClause, doubt: ColumnElement[Any]) -> ColumnElement[bool]:
    """The punch is that end of the row which a day with this doubt lacks."""
    end = sa.case((doubt == Doubt.MISSING_OUT, rows.c.last_out), else_=rows.c.first_in)
    is_badge = punches.c.source == PunchSource.BADGE
    return (punches.c.employee == rows.c.employee) & (punches.c.time == end) & is_badge
