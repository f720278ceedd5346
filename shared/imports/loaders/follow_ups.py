"""Applications, interviews, cadences, and tasks from an earlier tracker."""

from hashlib import blake2s

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.db import bulk, tables
from shared.db.json_tables import among
from shared.errors import BadField
from shared.imports import values
from shared.imports.kinds.applications import COLUMNS, LINKEDIN
from shared.imports.loaders.merging import append_new, checked, merge
from shared.imports.loaders.references import StoredNames
from shared.imports.table import Record, Table

_TASK = ("application", "title", "due")


def applications(db: Connection, table: Table, app: App) -> None:
    records = _from_linkedin(table) if table.columns is LINKEDIN.columns else table.records()
    merge(db, table, tables.applications, ["id"], records)


def interviews(db: Connection, table: Table, app: App) -> None:
    merge(db, table, tables.interviews, ["id"], _of_known_applications(db, table))


def cadences(db: Connection, table: Table, app: App) -> None:
    records = table.records()
    merge(db, table, tables.cadences, ["cadence", "step"], records)
    kept = {(record.values["cadence"], record.values["step"]) for record in records}
    named = {cadence for cadence, _ in kept}
    stored = {tuple(row) for row in db.execute(sa.select(*tables.cadences.c["cadence", "step"]))}
    replaced = sorted(key for key in stored - kept if key[0] in named)
    bulk.delete(db, tables.cadences, replaced)
    table.receipt.removed += len(replaced)
    for cadence, step in replaced:
        table.receipt.example(f"remove {cadence} {step}")


def tasks(db: Connection, table: Table, app: App) -> None:
    records = _of_known_applications(db, table)
    named = {record.values["application"] for record in records}
    seen = {
        tuple(row)
        for each in (tables.imported_tasks, tables.tasks)
        for row in db.execute(sa.select(*each.c[_TASK]).where(among(each.c.application, named)))
    }
    append_new(db, table, tables.tasks, _TASK, records, seen)


def _of_known_applications(db: Connection, table: Table) -> list[Record]:
    records = table.records()
    return checked(table, records, StoredNames.applications(db, records).resolve_in)


def _from_linkedin(table: Table) -> list[Record]:
    """The rows as plain applications, with ids that a newer export will give again."""
    defaults = table.options.defaults
    if "owner" not in defaults:
        raise BadField("owner", "LinkedIn's export does not say whose it is. Give --owner ADDRESS.")
    given = {"owner": values.owner(defaults["owner"])}
    if "timezone" in defaults:
        given["timezone"] = values.zone(defaults["timezone"])
    records: dict[str, Record] = {}
    for line, row in table.records():
        if not (row.get("company") and row.get("role")):
            table.receipt.skipped += 1
            table.receipt.notes.append(f"Line {line} is skipped: LinkedIn no longer names the job.")
            continue
        job = (row.pop("job_url", None) or "").partition("?")[0].rstrip("/").rpartition("/")[2]
        identity = f"{given['owner']}|{job or (row['company'], row['role'])}|{row['applied']}"
        id_ = f"li-{blake2s(identity.encode(), digest_size=8).hexdigest()}"
        table.receipt.unchanged += id_ in records
        records[id_] = Record(line, {"id": id_, **row, **given})
    table.columns = COLUMNS
    return list(records.values())
