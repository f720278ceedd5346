"""The shifts that people work and the site has not defined, as their punches show them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, time, tzinfo
from itertools import product
from statistics import median_low
from typing import NamedTuple

import sqlalchemy as sa
from msgspec.structs import asdict
from sqlalchemy import Connection

from shared.app import App
from shared.attendance.days import load
from shared.attendance.healing import inputs
from shared.attendance.rules import reading
from shared.attendance.rules.day import Day
from shared.attendance.rules.reading import Work
from shared.core.clock import Instant, Minutes, days, local, utc_date
from shared.core.settings import AttendanceRules
from shared.core.spans import Span
from shared.core.vocabulary import ScheduleSource
from shared.db import bulk
from shared.db.json_tables import among
from shared.db.names import StoredNames
from shared.db.tables import assignments, employees, punches
from shared.history.entries import Entry
from shared.people import personnel, staff
from shared.schedules import rosters, shifts
from shared.schedules.calendars import Calendars
from shared.schedules.schedule import Shift

LEAST_DAYS = 8
SAMPLE = 100  # people, where somebody is waiting for a page
_DAYS_READ = 84
_PEOPLE_AT_ONCE = 200
_STEP: Minutes = 30
_DAY: Minutes = 24 * 60
_STEPS_IN_A_DAY = _DAY // _STEP
# Somebody's hours are a habit if they recur, on one in so many of their days. The rest is chance.
_ONE_IN = 5

HalfHours = tuple[int, int]  # a start and an end, each in half hours since midnight


class Suggestion(NamedTuple):
    location: str
    start: time
    end: time

    @property
    def shift(self) -> Shift:
        return Shift(f"{self.start:%H:%M}-{self.end:%H:%M}", self.start, self.end)

    def __str__(self) -> str:
        return f"{self.start:%H:%M} to {self.end:%H:%M} at {self.location}"


def lacking(
    db: Connection,
    app: App,
    location: str | None = None,
    *,
    ids: Collection[str] | None = None,
    most_people: int | None = None,
) -> list[Suggestion]:
    """By each person's last twelve weeks of punches. `most_people` keeps it quick, by a sample."""
    location = location and StoredNames.locations(db).require(location)
    spans = _last_weeks(db, app.now, location, ids, most_people)
    hours: dict[str, list[HalfHours]] = defaultdict(list)
    for some in bulk.batches(spans, _PEOPLE_AT_ONCE):
        known = staff.load(db, some, spans).employees
        for who, span, log in inputs.punches_for(db, {who: [spans[who]] for who in known}):
            employee, theirs = known[who], defaultdict(list)
            worked = reading.read(log, employee, span, app.settings.attendance_rules, app.now)
            for day, work in worked.items():
                place = employee.terms_on(day).location
                if location in (None, place.name) and (kept := _hours_of(work, place.zone)):
                    theirs[place.name].append(kept)
            for name, each in theirs.items():
                hours[name] += _habitual(each)
    found = [each for name in sorted(hours) for each in peaks(name, hours[name], LEAST_DAYS)]
    if not found:
        return []
    # A shift that was added after those days were closed is not lacking.
    latest = Calendars(db, hours, {}).location
    return [s for s in found if not _shift_like(s, latest(s.location).on(date.max).shifts.values())]


def for_short_days(short: Sequence[Day], rules: AttendanceRules) -> Suggestion | None:
    """The shift that most of these days keep, if they would not be short of it."""
    place = short[-1].terms.location
    worked = [day.work for day in short if day.work and day.terms.location.name == place.name]
    hours = [each for work in worked if (each := _hours_of(work, place.zone))]
    for found in peaks(place.name, hours, len(short) // 2 + 1):
        length = (_minutes(found.end) - _minutes(found.start) - 1) % _DAY + 1
        usual = median_low(work.minutes or 0 for work in worked)
        if length <= rules.short_day_minutes or usual >= rules.short_day_minutes:
            return found
    return None


class Scheduled(NamedTuple):
    shift: str
    since: date | None  # None where it is only rostered, on those days
    added: list[Suggestion]


def schedule(entry: Entry, who: str, dates: Sequence[date], wanted: Suggestion) -> Scheduled:
    """Makes it their own shift or, where they mostly work other hours, rosters it on these days."""
    every = Span(min(dates), max(dates)).dates()
    theirs = load(entry.db, entry.app, [(who, day) for day in every]).days
    place = theirs[who, max(dates)].terms.location
    known = _shift_like(wanted, place.shifts.values())
    added = [] if known else [wanted]
    if not place.shifts:  # Or everybody else would seem to work this one.
        others = lacking(entry.db, entry.app, place.name, most_people=SAMPLE)
        added += (each for each in others if not _shift_like(each, [wanted.shift]))
    add(entry, added)
    name, since = (known or wanted.shift).name, None
    if 2 * len(dates) > sum(day.work is not None for day in theirs.values()):
        since = min(dates)
        personnel.save(entry, [{"id": who, "from": since, "shift": name}])
        dates = [day for day in dates if theirs[who, day].schedule.source is ScheduleSource.ROSTER]
    rosters.save(entry, [{"employee": who, "date": day, "shift": name} for day in dates])
    return Scheduled(name, since, added)


def _hours_of(work: Work, zone: tzinfo) -> HalfHours | None:
    if work.first_in is None or work.last_out is None or work.is_unsure:
        return None
    ends = (_minutes(local(at, zone).time()) for at in (work.first_in, work.last_out))
    start, end = ((each + _STEP // 2) // _STEP % _STEPS_IN_A_DAY for each in ends)
    return start, end


def peaks(location: str, hours: Sequence[HalfHours], least: int) -> list[Suggestion]:
    """The hours around which at least so many days lie, to the half hour."""
    counts = Counter(hours)

    def height(cell: HalfHours) -> tuple[int, HalfHours]:
        """Nearer days weigh more, so that shifts an hour apart stay two."""
        return sum(counts[other] * weight for other, weight in _around(cell)), cell

    found = []
    for cell in sorted(counts):
        near = dict(_around(cell))
        many = sum(counts[each] for each in near)
        if many >= least and cell == max(filter(counts.get, near), key=height):
            found.append(Suggestion(location, _clock(cell[0]), _clock(cell[1])))
    return found


def _shift_like(suggestion: Suggestion, known: Iterable[Shift]) -> Shift | None:
    """One whose start and end are each within half an hour of it."""

    def is_near(one: time, other: time) -> bool:
        return (_minutes(one) - _minutes(other) + _STEP) % _DAY <= 2 * _STEP

    alike = (
        s for s in known if is_near(s.start, suggestion.start) and is_near(s.end, suggestion.end)
    )
    return next(alike, None)


def add(entry: Entry, wanted: Iterable[Suggestion]) -> None:
    shifts.save(entry, [asdict(each.shift) | {"location": each.location} for each in wanted])


def _last_weeks(
    db: Connection,
    now: Instant,
    location: str | None,
    ids: Collection[str] | None,
    most: int | None,
) -> dict[str, Span]:
    """Each person's, up to their latest punch. Whoever left longer ago than that has no say."""
    theirs = punches.c.employee == employees.c.id, punches.c.time.between(0, now)
    latest = sa.select(sa.func.max(punches.c.time)).where(*theirs).scalar_subquery()
    left = employees.c.left
    query = sa.select(employees.c.id, latest)
    query = query.where(left.is_(None) | (left >= utc_date(now) - days(_DAYS_READ)))
    if location:
        here = assignments.c.employee == employees.c.id, assignments.c.location == location
        query = query.where(sa.exists().where(*here))
    if ids is not None:
        query = query.where(among(employees.c.id, ids))
    found = sorted((who, utc_date(at)) for who, at in db.execute(query) if at)
    sample = found[:: -(-len(found) // most)] if most and found else found
    return {who: Span(day, day).padded(_DAYS_READ, 1) for who, day in sample}


def _habitual(hours: Sequence[HalfHours]) -> list[HalfHours]:
    counts = Counter(hours)
    alike = {cell: sum(counts[other] for other, _ in _around(cell)) for cell in counts}
    return [each for each in hours if alike[each] >= max(2, len(hours) / _ONE_IN)]


def _around(cell: HalfHours) -> Iterator[tuple[HalfHours, int]]:
    """Itself and the eight beside it, each with a weight."""
    for early, late in product((-1, 0, 1), repeat=2):
        other = (cell[0] + early) % _STEPS_IN_A_DAY, (cell[1] + late) % _STEPS_IN_A_DAY
        yield other, (2 - abs(early)) * (2 - abs(late))


def _minutes(clock: time) -> Minutes:
    return clock.hour * 60 + clock.minute


def _clock(steps: int) -> time:
    return time(*divmod(steps * _STEP, 60))
