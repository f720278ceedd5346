"""Adding, changing and removing applications, from a file, a route or the board."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from operator import attrgetter, itemgetter
from typing import Any, TypedDict

from shared.core.errors import BadValue, Use, check_each, check_numbered, one_for_each_key
from shared.core.phrases import plain_date, some
from shared.core.vocabulary import ApplicationStatus as Status
from shared.core.vocabulary import Via
from shared.db import bulk, locks, rows, tables
from shared.db.locks import Lock
from shared.db.rows import Values
from shared.follow_ups import applications, interviews, ledger, matching, notes, owners
from shared.follow_ups.applications import Holders
from shared.follow_ups.cadences import Application, Key
from shared.history import references
from shared.history.entries import MOST_EXAMPLES, Entry

Stored = Mapping[Key, Application]

_STORED = frozenset(rows.column_names(tables.applications))
_SHOWN = {
    "company": "company",
    "role": "role",
    "applied": "date applied",
    "status": "status",
    "replied": "reply",
    "interviews": "interviews",
    "contact": "contact",
    "contact_email": "contact's address",
    "muted": "muted",
    "timezone": "time zone",
    "owner_name": "owner's name",
    "id": "id",
}
_as_shown = attrgetter(*_SHOWN)


class ApplicationRow(TypedDict, total=False):
    id: str | None  # Without one, the company, role and date say which it is.
    linkedin_id: str  # LinkedIn's row only adds: it knows less than the owner does.
    owner: str
    company: str
    role: str
    applied: date | None
    status: Status | None
    replied: date | None
    heard_back: bool | None  # on a day that is not known
    muted: bool | None
    interview: date | None
    contact: str | None
    contact_email: str | None
    timezone: str | None
    owner_name: str | None


def save(entry: Entry, given: Sequence[ApplicationRow]) -> None:
    """No row moves an application to another owner, or undoes what its owner did."""
    named, stored, deleted = _with_owners(entry, given, _has_owner)
    is_own = entry.actor.via is Via.PAGE and all(row["owner"] == entry.actor.by for row in named)
    olds = matching.match(named, {**deleted, **stored}, may_rename=not is_own)
    # A person's sheet is one of several that know a job, so its empty cells say nothing.
    said = [_filled(row) for row in named] if is_own else named
    numbered = one_for_each_key(list(map(_columns, said, olds)), Key._fields)

    added, news, known, left_out = [], {}, {}, []
    for place, row in numbered:
        key, old = Key(row["owner"], row["id"]), olds[place]
        if old and old.key in stored:
            known[key], news[key] = old, _news(row, old)
        elif old and not matching.is_another_try(said[place], old):
            left_out.append(old)
        else:
            added.append((place, row))
    check_numbered(added, _is_whole)
    new = {Key(row["owner"], row["id"]): row for _, row in added}
    met = {
        key: row["interview"]
        for row in said
        if row.get("interview") and ((key := Key(row["owner"], row["id"])) in new or key in known)
    }

    _add(entry, new, deleted)
    _renumber(entry, {old.key: key.id for key, old in known.items() if old.key != key})
    changed = [key._asdict() | row for key, row in news.items() if row]
    entry.save(tables.applications, changed, counted=False)
    interviews.save_from_sheet(entry, met)

    touched = [key for key, old in known.items() if news[key] or key in met or key != old.key]
    now = known | applications.with_keys(entry.db, touched)
    changes = [(known[k], now[k]) for k in touched if _as_shown(known[k]) != _as_shown(now[k])]
    entry.tally.lines += islice(_lines(new.values(), changes, is_own=is_own), MOST_EXAMPLES)
    entry.tally.added += len(new)
    entry.tally.changed += len(changes)
    entry.tally.skipped += len(left_out)
    entry.tally.unchanged += len(given) - len(new) - len(changes) - len(left_out)
    entry.tally.notes += _remarks(given, said, now, left_out)


def add(entry: Entry, given: ApplicationRow) -> Key:
    """As its owner, unless it is there already. Much later, the same job is a second try."""
    (row,), stored, deleted = _with_owners(entry, [given])
    (old,) = matching.match([row], {**deleted, **stored})
    if not (old and old.key in stored):
        entry.remove(tables.deleted_applications, [row], counted=False)
        contact = {name: given.get(name) for name in ("contact", "contact_email")}
        edited: Any = row | matching.edited({}, contact)
        save(entry, [edited])
    return Key(row["owner"], row["id"])


def edit(entry: Entry, old: Application, details: ApplicationRow) -> None:
    """As its owner, who sees a contact as a name and an address, and changes only some details."""
    columns: Values = dict(details)
    if columns.keys() & {"contact", "contact_email"}:
        columns.setdefault("contact", notes.without_address(old.contact) or None)
        columns.setdefault("contact_email", notes.contact_of(old).address)
    applications.edit(entry, old, columns | _contact(columns, old))


def delete(entry: Entry, old: Application) -> None:
    """As its owner, so that no file brings it back."""
    remove(entry, [{"owner": old.owner, "id": old.id}])
    kept = {name: getattr(old, name) for name in rows.column_names(tables.deleted_applications)}
    entry.save(tables.deleted_applications, [kept], counted=False)


def remove(entry: Entry, given: Sequence[ApplicationRow]) -> None:
    """With their interviews, tasks and ledger entries, so that importing them starts afresh."""
    named, stored, deleted = _with_owners(entry, given)
    keys = {old.key for old in matching.match(named, {**deleted, **stored}) if old}
    owners.welcome(entry, {key.owner for key in keys})
    locks.take(entry.db, Lock.FOLLOW_UPS)  # Or a step written meanwhile would go unrecorded.
    written = ledger.rows_of(entry.db, keys)
    entry.remember(tables.ledger, [(row, None) for row in written], counted=False)
    entry.remove(tables.applications, [key._asdict() for key in keys])
    _forget_deleted(entry, keys & deleted.keys())
    entry.tally.unchanged += len(given) - len(keys)


def _with_owners(
    entry: Entry, given: Sequence[ApplicationRow], *more: Callable[[Values], None]
) -> tuple[list[Values], Stored, Stored]:
    """The rows with their owners, all that those owners have, and all that they deleted."""
    named: list[Values] = [dict(row) for row in given]
    holders = Holders(entry.db, tables.applications, "id", [r for r in named if "owner" not in r])
    check_each(named, holders.name_owner, _has_key, *more)
    whose = {row["owner"] for row in named if "owner" in row}
    return named, applications.of_owners(entry.db, whose), applications.deleted(entry.db, whose)


def _has_key(row: Values) -> None:
    if not row.get("id"):
        if not (row.get("company") and row.get("role")):
            raise BadValue("id", "give an id, or else both a company and a role")
        _has_owner(row)


def _has_owner(row: Values) -> None:
    if not row.get("owner"):
        raise BadValue("owner", "it does not say whose this is", "add the column", Use("owner"))


def _is_whole(row: Values) -> None:
    for name in ("company", "role"):
        if name not in row:
            raise BadValue.missing(name)


def _filled(row: Values) -> Values:
    return {name: value for name, value in row.items() if value is not None}


def _columns(row: Values, old: Application | None) -> Values:
    """What the row says, in the table's terms."""
    columns = {name: value for name, value in row.items() if name in _STORED}
    if old and "linkedin_id" in row:
        known = ("company", "role", "applied") if old.applied else ("company", "role")
        columns = {name: value for name, value in _filled(columns).items() if name not in known}
    if row.get("muted"):  # Only the owner can lift it.
        columns["owner_muted"] = True
    if row.get("heard_back") and not row.get("replied"):
        columns["replied"] = (old and old.replied) or row.get("applied", old and old.applied)
    if not columns.get("status"):  # An empty status reopens nothing.
        columns.pop("status", None)
        if old and old.status is Status.SAVED and not old.applied and row.get("applied"):
            columns["status"] = Status.APPLIED
    return columns if old else columns | _contact(columns, None)


def _news(row: Values, old: Application) -> Values:
    """An export shows the owner's answers, and importing it again must change nothing."""
    if old.overruled:
        row = matching.news_in(row, old)
    return {
        name: value
        for name, value in (row | _contact(row, old)).items()
        if name != "id" and value != getattr(old, "muted" if name == "owner_muted" else name)
    }


def _contact(row: Values, old: Application | None) -> Values:
    """A new name never keeps the last person's address, nor does an old cell hide a new one."""
    cell = row.get("contact", old and old.contact)
    if "contact_email" not in row:
        return {"contact_email": None} if old and old.contact and cell != old.contact else {}
    address = row["contact_email"]
    if address and notes.address_in(cell) not in (None, address):
        return {"contact": notes.without_address(cell) or None}
    return {}


def _add(entry: Entry, new: Mapping[Key, Values], deleted: Stored) -> None:
    if not new:
        return
    owners.welcome(entry, {key.owner for key in new})
    _forget_deleted(entry, new.keys() & deleted.keys())  # They have applied again.
    blank, given = rows.defaults(tables.applications), sorted(set().union(*new.values()))
    whole = [{**blank, **row} for row in new.values()]
    bulk.insert(entry.db, tables.applications, given, list(map(itemgetter(*given), whole)))
    entry.remember(tables.applications, [(None, row) for row in whole], counted=False)
    ledger.bring_back_tasks(entry, new)


def _forget_deleted(entry: Entry, keys: Collection[Key]) -> None:
    entry.remove(tables.deleted_applications, [key._asdict() for key in keys], counted=False)


def _renumber(entry: Entry, ids: Mapping[Key, str]) -> None:
    """Everything passes to the new id, and the ledger is copied, so that nothing comes twice."""
    if not ids:
        return
    db, olds = entry.db, [key._asdict() for key in ids]

    def passed(found: Collection[Values], column: str = "application") -> list[Values]:
        return [row | {column: ids[Key(row["owner"], row[column])]} for row in found]

    stored = entry.stored(tables.applications, olds).values()
    entry.save(tables.applications, passed(stored, "id"), counted=False)
    for table in (tables.interviews, tables.tasks, tables.imported_tasks):
        theirs = references.holding(db, list(table.c["owner", "application"]), ids.keys())
        entry.save(table, passed(theirs), counted=False)
    names = rows.column_names(tables.ledger)
    copies = [tuple(row[name] for name in names) for row in passed(ledger.rows_of(db, ids))]
    bulk.insert_missing(db, tables.ledger, names, copies)
    with ledger.kept(db):
        entry.remove(tables.applications, olds, counted=False)


def _lines(
    new: Iterable[Values], changes: Iterable[tuple[Application, Application]], *, is_own: bool
) -> Iterator[str]:
    """By job and by value. Changes come first, since they are the ones to check."""

    def job(row: Values) -> str:
        aside = [f"applied {_shown(row['applied'])}"] if row.get("applied") else []
        aside += [] if is_own else [f"{row['id']} of {row['owner']}"]
        return f"{row['role']} at {row['company']}" + (f" ({', '.join(aside)})" if aside else "")

    for old, now in changes:
        differences = (
            f"{label} {_shown(getattr(now, name))} instead of {_shown(getattr(old, name))}"
            for name, label in _SHOWN.items()
            if getattr(old, name) != getattr(now, name)
        )
        yield f"{job(old._asdict())} changed: {', '.join(differences)}"
    for row in new:
        facts = [f"{_SHOWN[n]} {_shown(row[n])}" for n in ("status", "replied") if row.get(n)]
        yield f"{job(row)} added" + (f": {', '.join(facts)}" if facts else "")


def _shown(value: object) -> str:
    """A month by its name, which shows up a wrong order of day and month."""
    match value:
        case bool():
            return "yes" if value else "no"
        case date():
            return plain_date(value)
        case list():
            return " and ".join(map(_shown, value))
    return str(value or "none")


def _remarks(
    given: Sequence[ApplicationRow], said: list[Values], now: Stored, left_out: list[Application]
) -> list[str]:
    """Where the file does not get its way."""
    held, moved = [], []
    for was, row in zip(given, said, strict=True):
        each = now.get(Key(row["owner"], row["id"])) if now and "linkedin_id" not in row else None
        names = _SHOWN if each and each.overruled else row.keys() & {"status"}
        if each and any(row.get(name) not in (None, getattr(each, name)) for name in names):
            held.append(each.company)
        if was.get("id") and was["id"] != row["id"] and "company" in row:
            moved.append(row["company"])
    remarks = {
        "What was changed on the board holds for": held,
        "Left out, because they were deleted on the board:": [old.company for old in left_out],
        "Their ids belong to other jobs, so these go by company, role and date:": moved,
    }
    return [f"{remark} {some(names, 10)}." for remark, names in remarks.items() if names]
