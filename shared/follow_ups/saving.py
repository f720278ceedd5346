"""Adding, changing and removing applications, from a file, a route or the board."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import TypedDict

from shared.db import bulk, locks, rows, tables
from shared.db.locks import Lock
from shared.db.rows import Values
from shared.errors import BadValue
from shared.follow_ups import applications, contacts, interviews, ledger, matching, owners
from shared.follow_ups.applications import Holders
from shared.follow_ups.cadences import Application, Key
from shared.history import references
from shared.history.checks import check_each
from shared.history.entries import Entry
from shared.vocabulary import ApplicationStatus

Stored = Mapping[Key, Application]


class Given(TypedDict, total=False):
    id: str | None  # Without one, the company and role say which it is.
    linkedin_id: str  # LinkedIn's row only adds: it knows less than the owner does.
    owner: str
    company: str
    role: str
    applied: date | None
    status: ApplicationStatus
    replied: date | None
    muted: bool | None
    interview: date | None
    contact: str | None
    contact_email: str | None
    timezone: str | None
    owner_name: str | None


def save(entry: Entry, given: Sequence[Given]) -> list[Key]:
    """No row moves an application to another owner, or undoes what its owner said."""
    new, stored = _identified(entry, given, _has_owner)
    keys = [Key(row["owner"], row["id"]) for row in new]
    added = [key for key in keys if key not in stored]
    twins = _twins(new, stored)
    owners.welcome(entry, {key.owner for key in added})
    columns = [_columns(row, stored.get(key)) for key, row in zip(keys, new, strict=True)]
    inherited = entry.stored(tables.applications, [old._asdict() for old in twins.values()])
    entry.save(
        tables.applications,
        [
            inherited.get(twins.get(key, ()), {}) | row
            for key, row in zip(keys, columns, strict=True)
        ],
    )
    _take_over(entry, twins)
    _note_overruled(entry, dict(zip(keys, columns, strict=True)), stored)
    ledger.bring_back_tasks(entry, added)
    met = {
        key: row["interview"] for key, row in zip(keys, new, strict=True) if row.get("interview")
    }
    interviews.save_from_sheet(entry, met)
    return keys


def add(entry: Entry, given: Given) -> Key:
    """Unless it is there already. Much later, the same job is a second application."""
    theirs = applications.of_owners(entry.db, [given["owner"]]).values()
    job = matching.job(given["company"], given["role"])
    tries = [old for old in theirs if matching.job(old.company, old.role) == job]
    if same := matching.take_nearest(tries, given.get("applied")):
        return same.key
    id_ = matching.new_id(given["company"], given["role"], {old.id for old in theirs})
    return save(entry, [given | {"id": id_}])[0]


def remove(entry: Entry, given: Sequence[Given]) -> None:
    """With their interviews, tasks and ledger entries, so that importing them starts afresh."""
    named, stored = _identified(entry, given)
    keys = stored.keys() & {Key(row.get("owner", ""), row.get("id", "")) for row in named}
    owners.welcome(entry, {key.owner for key in keys})
    locks.take(entry.db, Lock.FOLLOW_UPS)  # Or a step written meanwhile would go unrecorded.
    written = ledger.rows_of(entry.db, keys)
    entry.remember(tables.ledger, [(row, None) for row in written], counted=False)
    entry.remove(tables.applications, named)


def _identified(
    entry: Entry, given: Sequence[Given], *checks: Callable[[Values], None]
) -> tuple[list[Values], Stored]:
    """The rows with their owners and ids, and all that those owners have."""
    named: list[Values] = [dict(row) for row in given]
    holders = Holders(entry.db, tables.applications, "id", [r for r in named if "owner" not in r])
    check_each(named, holders.name_owner, _has_key, *checks)
    stored = applications.of_owners(entry.db, {row["owner"] for row in named if "owner" in row})
    if not all(row.get("id") for row in named):
        matching.give_ids(named, stored.values())
    return named, stored


def _has_key(row: Values) -> None:
    if not row.get("id"):
        if not (row.get("company") and row.get("role")):
            raise BadValue("id", "give an id, or else both a company and a role")
        _has_owner(row)


def _has_owner(row: Values) -> None:
    if not row.get("owner"):
        raise BadValue("owner", "it does not say whose this is; add the column, or give --owner")


def _columns(row: Values, old: Application | None) -> Values:
    if old and "linkedin_id" in row:
        row = old.key._asdict() | _news_from_linkedin(row, old)
    columns = {name: value for name, value in row.items() if name in tables.applications.c}
    if row.get("muted"):  # Only the owner can lift it.
        columns["owner_muted"] = True
    if old:
        # An export shows the owner's answers, and importing it again must change nothing.
        for name in ("status", "replied"):
            if name in columns and columns[name] == getattr(old, name):
                del columns[name]
    return columns | _contact(row, old)


def _news_from_linkedin(row: Values, old: Application) -> Values:
    """It has a status or a reply only where its owner has added that column."""
    news = {n: row[n] for n in ("timezone", "owner_name", "status", "replied") if row.get(n)}
    if not old.applied:
        news["applied"] = row["applied"]
        if old.status is ApplicationStatus.SAVED:
            news.setdefault("status", ApplicationStatus.APPLIED)
    return news


def _contact(row: Values, old: Application | None) -> Values:
    """A new name never keeps the last person's address, nor does an old cell hide a new one."""
    cell = row.get("contact", old and old.contact)
    if "contact_email" not in row:
        return {"contact_email": None} if old and old.contact and cell != old.contact else {}
    address = row["contact_email"]
    if address and contacts.address_in(cell) not in (None, address):
        return {"contact": contacts.without_address(cell) or None}
    return {}


def _note_overruled(entry: Entry, saved: Mapping[Key, Values], stored: Stored) -> None:
    given = {key: row["status"] for key, row in saved.items() if "status" in row and key in stored}
    now = applications.with_keys(entry.db, given)
    if kept := [each.company for key, each in now.items() if each.status is not given[key]]:
        names = ", ".join(sorted(kept)[:10]) + (" and more" if kept[10:] else "")
        entry.tally.notes.append(f"The status that was set on the board holds for {names}.")


def _twins(new: Sequence[Values], stored: Stored) -> dict[Key, Key]:
    """For each application that a sheet now numbers, the same one under an id that we made up."""
    named = {Key(row["owner"], row["id"]): row for row in new}
    spare = defaultdict(list)
    for key, old in stored.items():
        if matching.is_made_up(key.id) and key not in named:
            spare[key.owner, matching.job(old.company, old.role)].append(old)
    found = {}
    for key, row in named.items() if spare else ():
        if key not in stored and not matching.is_made_up(key.id):
            tries = spare[key.owner, matching.job(row.get("company", ""), row.get("role", ""))]
            if twin := matching.take_nearest(tries, row.get("applied")):
                found[key] = twin.key
    return found


def _take_over(entry: Entry, twins: Mapping[Key, Key]) -> None:
    """Everything passes to the sheet's id, and the ledger is copied, so nothing comes twice."""
    if not twins:
        return
    db, ids = entry.db, {old: new.id for new, old in twins.items()}

    def passed(found: Sequence[Values]) -> list[Values]:
        return [row | {"application": ids[Key(row["owner"], row["application"])]} for row in found]

    for table in (tables.interviews, tables.tasks, tables.imported_tasks):
        theirs = references.holding(db, list(table.c["owner", "application"]), ids.keys())
        reworded = {"stale": True} if table is tables.tasks else {}
        entry.save(table, [row | reworded for row in passed(theirs)], counted=False)
    names = rows.column_names(tables.ledger)
    copies = [tuple(row[name] for name in names) for row in passed(ledger.rows_of(db, ids))]
    bulk.insert_missing(db, tables.ledger, names, copies)
    with ledger.kept(db):
        entry.remove(tables.applications, [old._asdict() for old in ids], counted=False)
    entry.tally.added -= len(twins)
    entry.tally.changed += len(twins)
    entry.tally.notes.append(
        f"{len(twins)} of these were here already, from LinkedIn or with no id, and now have this "
        "file's ids."
    )
