"""Locations, shifts, holidays, leave and decisions."""

from collections import defaultdict
from datetime import date, datetime, timedelta

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.db import tables
from shared.db.json_tables import among
from shared.imports.loaders.merging import Values, append_new, checked, merge
from shared.imports.loaders.references import StoredNames
from shared.imports.receipt import BadCell
from shared.imports.table import Record, Table
from shared.vocabulary import Half

_LONGEST_SHIFT_HOURS = 18
_DECISION = ("employee", "date", "status", "worked_minutes", "by", "reason")


def locations(db: Connection, table: Table, app: App) -> None:
    records = _respelled(table.records(), StoredNames.locations(db))
    merge(db, table, tables.locations, ["name"], records)


def shifts(db: Connection, table: Table, app: App) -> None:
    def is_plausible(row: Values) -> None:
        start, end = (datetime.combine(date.min, row[name]) for name in ("start", "end"))
        hours = (end - start) % timedelta(1) / timedelta(hours=1) or 24
        if hours > _LONGEST_SHIFT_HOURS:
            raise BadCell("end", f"the shift would last {hours:g} hours; use the 24-hour clock")

    records = checked(table, table.records(), StoredNames.locations(db).resolve_in)
    names = StoredNames("shift", db.scalars(sa.select(tables.shifts.c.name)), any_case=True)
    merge(db, table, tables.shifts, ["name", "location"], _respelled(records, names), is_plausible)


def holidays(db: Connection, table: Table, app: App) -> None:
    records = checked(table, table.records(), StoredNames.locations(db).resolve_in)
    named = [record.values for record in records if "name" in record.values]
    names: dict[tuple[date, str | None], dict[str, None]] = defaultdict(dict)
    for values in named:
        names[values["date"], values.get("location")][values["name"]] = None
    for values in named:  # Two festivals can fall on one day.
        values["name"] = " / ".join(sorted(names[values["date"], values.get("location")]))[:1000]
    merge(db, table, tables.holidays, ["date", "location"], records)


def leaves(db: Connection, table: Table, app: App) -> None:
    def is_in_order(row: Values) -> None:
        if row["to"] < row["from"]:
            raise BadCell("to", f"{row['to']} is before the first day, {row['from']}")

    def has_key(record: Record) -> None:
        if not (record.values.get("id") or record.values.keys() >= {"employee", "from"}):
            raise BadCell("id", "a leave needs an id, or else an employee and a from date")

    records = checked(table, table.records(), has_key, StoredNames.employees(db).resolve_in)
    _give_ids(db, [record.values for record in records if not record.values.get("id")])
    merge(db, table, tables.leaves, ["id"], records, is_in_order)


def decisions(db: Connection, table: Table, app: App) -> None:
    records = table.records(prefilled={"employee", "date", "by"})  # as in the xlsx report
    records = checked(table, records, StoredNames.employees(db).resolve_in)
    if unfilled := table.receipt.skipped:
        table.receipt.notes.append(f"Skipped with no status filled in: {unfilled} of the rows.")
    theirs = among(tables.decisions.c.employee, {record.values["employee"] for record in records})
    earlier = db.execute(sa.select(*tables.decisions.c[_DECISION]).where(theirs))
    seen = {tuple(row) for row in earlier}
    append_new(db, table, tables.decisions, _DECISION, records, seen, recorded_at=app.now)


def _respelled(records: list[Record], known: StoredNames) -> list[Record]:
    for record in records:
        record.values["name"] = known.spelling(record.values["name"])
    return records


def _give_ids(db: Connection, rows: list[Values]) -> None:
    """Without an id, a leave is known by its employee and first day, or by its half of that day."""
    if not rows:
        return
    for row in rows:
        row["id"] = f"{row['employee']}/{row['from']}"
    firsts = {row["id"] for row in rows if row.get("half") is Half.FIRST}
    seconds = {f"{row['id']}/second": row for row in rows if row.get("half") is Half.SECOND}
    id_ = tables.leaves.c.id
    stored = set(db.scalars(sa.select(id_).where(among(id_, seconds))))
    for own_id, row in seconds.items():
        if row["id"] in firsts or own_id in stored:
            row["id"] = own_id
