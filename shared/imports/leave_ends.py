"""The days that a leave's two ends stand for: they may be in UTC, or stop short of the last."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cached_property

from sqlalchemy import Connection

from shared.attendance.time_away import MOST_DAYS
from shared.core.clock import days
from shared.core.errors import BadValue, Problem, Use
from shared.core.spans import Span
from shared.core.vocabulary import Half
from shared.db.database import Database
from shared.db.rows import Values
from shared.imports.table import FileRow, Table, Written
from shared.imports.values import meaning, tidy
from shared.leave.rules import VOID
from shared.people import staff, teams
from shared.schedules import calendars
from shared.terminals.badges import Badges

_SAMPLE = 200  # rows
HALVES = ("half", "from_half", "to_half", "half_date")


class Ends:
    """Few files need anything of the site, so it is read only when one does."""

    def __init__(self, database: Database, table: Table) -> None:
        self._database, self._table = database, table

    def take_times(self, row: Values, written: Written) -> None:
        """Those beside its dates go to `from_time` and `to_time`, as local times."""
        cells = {end: tidy(written.get(end) or "") for end in ("from", "to", "back")}
        read = ((e, meaning(self._table.dates.moment, c)) for e, c in cells.items() if ":" in c)
        moments: dict[str, datetime] = {end: moment for end, moment in read if moment}
        if moments and all(each.utcoffset() == timedelta() for each in moments.values()):
            zone = self._zone(row, list(moments.values()))
            moments = {end: moment.astimezone(zone) for end, moment in moments.items()}
        for end, moment in moments.items():
            row[end] = moment.date()
            if end != "back":
                row[f"{end}_time"] = row.get(f"{end}_time") or moment.time()

    def _zone(self, row: Values, moments: Sequence[datetime]) -> tzinfo:
        """A date picker sends the instant of its own midnight, or the last one before it."""
        edges = {(m + timedelta(minutes=m.minute % 15 == 14)).strftime("%H:%M") for m in moments}
        if edges == {"00:00"}:
            return UTC
        people, zones = self._site
        _, zone = people.get(teams.name_key(row.get("employee", "")), (None, None))
        if not zone and len(zones) != 1:
            raise BadValue("from", "it is in UTC, and names nobody whose zone is known")
        zone, edge = zone or next(iter(zones)), time.fromisoformat(edges.pop())
        if edges or edge.minute % 15:
            return zone
        behind = timedelta(hours=edge.hour, minutes=edge.minute)
        pickers = timezone(-behind if edge <= time(12) else days(1) - behind)
        if moments[0].astimezone(zone).time() == time.min:
            return zone
        if all(m.astimezone(zone).date() == m.astimezone(pickers).date() for m in moments):
            return zone
        if any(moments[0].astimezone(each).time() == time.min for each in zones):
            return pickers
        cause = f"{edge:%H:%M} UTC is not midnight in {zone}, so it could be either of two dates"
        raise BadValue("from", cause, "write the dates without a time")

    def make_inclusive(self, records: Sequence[FileRow]) -> None:
        """Where a time or a count shows that `to` is the first day after the leave."""
        table = self._table
        if "to" not in table.header.places:
            return
        dated = [each for each in records if each.values.keys() >= {"from", "to"}]
        if not any(_includes_its_end(row) for _, row in dated):
            self._of_whole_file(dated)
        for _, row in dated:  # From a time of day until midnight, which ends the day before.
            opens, closes = row.get("from_time"), row.get("to_time")
            if closes == time.min != (opens or time.min) and not _includes_its_end(row):
                row.update(to=row["to"] - days(1), to_time=time(23, 59))
                if opens == time(12):
                    row["from_half"] = row.get("from_half") or Half.SECOND

    def _of_whole_file(self, dated: Sequence[FileRow]) -> None:
        table, heading = self._table, self._table.header.name_of("to")
        timed = [line for line, row in dated if row.get("to_time") == time.min]
        whole = [each for each in dated if _is_whole_days(each.values)]
        counted = [e for e in whole if e.values.get("days") and e.values.get("status") not in VOID]
        back = Use("map", f"back={heading}", "if that is the day of return")
        otherwise = Use("ignore", when="if that day is leave too")
        if line := self._one_day_short(counted[:_SAMPLE]):
            if line not in timed:
                cause = f"the count leaves out the working day under {heading!r}"
                table.reject(line, Problem(cause, "days", [back, otherwise]))
                return
            table.receipt.notes.append(f"By its counts, {heading!r} is the day after each leave.")
            for _, row in dated:
                if row.get("to_time") == time.min:
                    row.update(to=row["to"] - days(1), to_time=None)
        elif "to_time" in table.header.places and not counted:
            for line, row in whole:
                if row.get("from_time") == row.get("to_time") == time.min:
                    cause = "it ends at midnight, which could begin its last day or end it"
                    table.reject(line, Problem(cause, "to_time", [back, otherwise]))

    def _one_day_short(self, counted: Sequence[FileRow]) -> int | None:
        """A line whose count is of the days before its last, if no line counts its own last."""
        counted = [each for each in counted if _span(each.values).length <= MOST_DAYS]
        tests: list[Callable[[date], bool]] = [bool, lambda day: day.weekday() < 5]
        if not any(_shortfall(row, test) == 1 for _, row in counted for test in tests):
            return None
        named = {n: self._site[0].get(teams.name_key(r.get("employee", ""))) for n, r in counted}
        ids = {line: each[0] for line, each in named.items() if each}
        span = Span(min(r["from"] for _, r in counted), max(r["to"] for _, r in counted))
        people = self._database.read(staff.load, set(ids.values()), span).employees
        short = {}
        for line, row in counted:
            if person := people.get(ids.get(line, "")):
                due = {d for d in _span(row).dates() if not person.schedule_on(d).is_rest_day}
                short[line] = _shortfall(row, due.__contains__)
        return None if 0 in short.values() else next((n for n in short if short[n] == 1), None)

    @cached_property
    def _site(self) -> tuple[dict[str, tuple[str, tzinfo]], set[tzinfo]]:
        """Each person's id and zone, by what may name them, and every location's zone."""

        def read(db: Connection) -> tuple[dict[str, tuple[str, tzinfo]], set[tzinfo]]:
            zones, everybody = calendars.zones(db), Badges(db, "", None).anywhere
            people = {
                teams.name_key(words): (each.employee, zones[each.location])
                for each in everybody
                for words in filter(None, (each.name, each.email, each.employee))
            }
            return people, set(zones.values())

        return self._database.read(read)


def _span(row: Values) -> Span:
    return Span(row["from"], row["to"])


def _is_whole_days(row: Values) -> bool:
    is_timed = (row.get("to_time") or time.min) != time.min
    return not (is_timed or any(map(row.get, HALVES)) or (row.get("days") or 0) % 1)


def _includes_its_end(row: Values) -> bool:
    between = (row["to"] - row["from"]).days
    is_timed = (row.get("to_time") or time.min) != time.min
    return not is_timed and (between <= 0 or (row.get("days") or 0) > between)


def _shortfall(row: Values, is_due: Callable[[date], bool]) -> float | None:
    """How many more days are due than it counts. If its last is not, the count shows nothing."""
    return sum(map(is_due, _span(row).dates())) - row["days"] if is_due(row["to"]) else None
