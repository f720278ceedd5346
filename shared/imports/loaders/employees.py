"""Employees, whose location, shift and badge are dated rows."""

from collections import defaultdict
from datetime import date
from operator import itemgetter

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.clock import Instant, local
from shared.db import bulk, tables
from shared.db.json_tables import among
from shared.imports.loaders.merging import Values, checked, count, distinct
from shared.imports.loaders.references import StoredNames
from shared.imports.receipt import BadCell
from shared.imports.table import Record, Table
from shared.people import staff
from shared.people.employee import periods

_PERSONAL = ("id", "name", "email", "joined", "left")
_DATED = ("location", "shift", "badge")


def load(db: Connection, table: Table, app: App) -> None:
    records = checked(table, table.records(), _join_name, StoredNames.locations(db).resolve_in)
    records = distinct(table, records, ["id", "from"])
    staff = _Staff(db, table, records, app.now)
    # Each row builds on the one dated before it, wherever that is in the file.
    checked(table, sorted(records, key=lambda r: r.values.get("from") or date.min), staff.apply)
    table.receipt.stop_if_rejected()
    staff.save(db)
    if staff.moved_today:
        table.receipt.notes.append(
            f"With no `from`, a new location, shift or badge takes effect today: "
            f"{', '.join(staff.moved_today[:20])}{' and more' if staff.moved_today[20:] else ''}. "
            "Give `from` to date the change."
        )


def _join_name(record: Record) -> None:
    parts = [record.values.pop(name, None) for name in ("first_name", "last_name")]
    if any(parts):
        record.values.setdefault("name", " ".join(filter(None, parts)))


class _Staff:
    """The stored employees that a file names, changed in memory and saved at the end."""

    def __init__(self, db: Connection, table: Table, records: list[Record], now: Instant) -> None:
        ids = {record.values["id"] for record in records}
        self._dated = {record.values["id"] for record in records if record.values.get("from")}
        self.moved_today: list[str] = []
        self._receipt, self._now, self._in_file = table.receipt, now, ids
        self._known = StoredNames.employees(db)
        people = sa.select(*tables.employees.c[_PERSONAL]).where(among(tables.employees.c.id, ids))
        self._people = {row["id"]: dict(row) for row in db.execute(people).mappings()}
        self._assignments: dict[str, list[Values]] = defaultdict(list)
        dated = tables.assignments.select().where(among(tables.assignments.c.employee, ids))
        for row in db.execute(dated).mappings():
            self._assignments[row["employee"]].append(dict(row))
        self._zones = staff.zones(db)
        offered = db.execute(sa.select(*tables.shifts.c["name", "location"])).all()
        self._shifts = {
            at: StoredNames(
                "shift", (name for name, only in offered if only in (None, at)), any_case=True
            )
            for at in StoredNames.locations(db).names
        }
        self._spellings: dict[str, str] = {}
        self._stated: dict[str, Values] = defaultdict(dict)

    def apply(self, record: Record) -> None:
        who = record.values["id"]
        stored = self._people.get(who)
        person = self._person(record.values, stored)
        since, before = self._starting_point(record.values)
        after = {name: record.values.get(name, before.get(name)) for name in _DATED}
        if not after["location"]:
            raise BadCell("location", "a new employee needs this column, and the file has none")
        if after["shift"]:
            after["shift"] = self._shifts[after["location"]].require(after["shift"])
        before = {name: before.get(name) for name in _DATED}
        history = self._assignments[who]
        if record.values.get("from") or after != before:
            if since and not record.values.get("from"):
                self.moved_today.append(who)
            same_day = next((each for each in history if each["from"] == since), None)
            if same_day is None:
                history.append(same_day := {"employee": who, "from": since})
            same_day.update(after)
        self._people[who] = person
        count(self._receipt, [who], stored and stored | before, person | after)

    def save(self, db: Connection) -> None:
        people = [tuple(person[name] for name in _PERSONAL) for person in self._people.values()]
        known = self._known.names
        bulk.insert(db, tables.employees, _PERSONAL, [p for p in people if p[0] not in known])
        bulk.update(db, tables.employees, _PERSONAL, [p for p in people if p[0] in known])
        names = ["employee", "from", *_DATED]
        rows = [each for history in self._assignments.values() for each in history]
        new = [tuple(row[name] for name in names) for row in rows if "id" not in row]
        old = [(row["id"], *(row[name] for name in _DATED)) for row in rows if "id" in row]
        bulk.insert(db, tables.assignments, names, new)
        bulk.update(db, tables.assignments, ["id", *_DATED], old)

    def _person(self, values: Values, stored: Values | None) -> Values:
        who = values["id"]
        if (like := self._known.lookalike(who)) and like not in self._in_file:
            raise BadCell(
                "id",
                f"{who!r} is new, but looks like employee {like!r} with its zeros or case changed; "
                "write it so or, if they are two people, list both",
            )
        # SQL Server could not hold both.
        if self._spellings.setdefault(who.casefold(), who) != who:
            raise BadCell("id", f"{who!r} differs from another id only in case")
        given = {name: values[name] for name in _PERSONAL if name in values}
        stated = self._stated[who]
        if differing := [name for name, value in given.items() if stated.get(name, value) != value]:
            raise BadCell(differing[0], f"another row for {who} has another value")
        stated.update(given)
        person = (stored or {"email": None, "left": None}) | given
        if lacking := [name for name in _PERSONAL if name not in person]:
            raise BadCell(lacking[0], "a new employee needs this column, and the file has none")
        if person["left"] and person["left"] < person["joined"]:
            raise BadCell("left", f"{person['left']} is before they joined, on {person['joined']}")
        return person

    def _starting_point(self, values: Values) -> tuple[date | None, Values]:
        """When the row takes effect, and the assignment that it changes."""
        history = periods(self._assignments[values["id"]], itemgetter("from"))
        if not history:
            return values.get("from"), {}
        (_, first), (_, latest) = history[0], history[-1]
        if values["id"] in self._dated and not values.get("from"):
            return None, first  # Beside dated rows, an undated one is where they began.
        since = values.get("from") or local(self._now, self._zones[latest["location"]]).date()
        return since, next(each for span, each in history if since <= span.last)
