"""Giving an owner another address, and erasing one. Both reach every table."""

from functools import partial

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.db import locks, rows, tables
from shared.db.locks import Lock
from shared.db.tables import applications, entries, entry_rows, outbox
from shared.errors import BadField, NotFound, Refusal
from shared.follow_ups import ledger, owners
from shared.history import bundles, persons, renaming
from shared.history.bundles import Person
from shared.history.entries import Actor, Done, Entry, record
from shared.mail import addresses

RENAME, ERASE = "owner rename", "owner erase"
_LONGEST_ADDRESS = 254


def record_rename(app: App, actor: Actor, old: str, new: str) -> Done[None]:
    return record(app, actor, RENAME, lambda entry: rename(entry, old, new))


def record_erase(app: App, actor: Actor, address: str) -> Done[None]:
    return record(app, actor, ERASE, lambda entry: erase(entry, address))


def rename(entry: Entry, old: str, new: str) -> None:
    db, old, new = entry.db, owners.named(entry.db, old).address, new.strip().lower()
    if not (addresses.is_valid(new) and len(new) <= _LONGEST_ADDRESS):
        raise BadField("new", f"{new[:100]!r} is not one mail address.")
    if new == old:
        return
    if _is_known(db, new):
        raise Refusal(
            f"{new} already has a board. To join the two, export the applications of one and "
            "import them for the other. To replace it, first run "
            f"`daykeeper owner erase {new} --yes`."
        )
    with ledger.kept(db):
        _move(db, old, new)
    renaming.remember(entry, tables.owners, Person(owner=new), old, new)


def erase(entry: Entry, address: str) -> None:
    db, address = entry.db, address.strip().lower()
    if not _is_known(db, address):
        raise NotFound(f"There is no owner {address[:254]}. Check the address.")
    locks.take(db, Lock.FOLLOW_UPS)
    earlier = {each for each in _earlier_addresses(db, address) if not _is_known(db, each)}
    _blank_name_in_files(db, address)
    persons.delete_history(db, entry_rows.c.owner == address)
    db.execute(applications.delete().where(applications.c.owner == address))
    persons.delete(db, "owner", address)
    db.execute(tables.owners.delete().where(tables.owners.c.address == address))
    persons.delete_mail(db, outbox.c.about == address)
    entry.tally.removed += 1
    entry.finish()  # First, so that an owner who erases themselves is not named in this entry.
    for each in {address, *earlier}:
        persons.delete_incidents(db, each)
        persons.forget_address(db, each)


def _is_known(db: Connection, address: str) -> bool:
    has_history = sa.select(entry_rows.c.id).where(entry_rows.c.owner == address).limit(1)
    return bool(owners.find(db, address) or db.scalar(has_history))


def _move(db: Connection, old: str, new: str) -> None:
    """No key cascades on update, so the new applications come first and the old ones go last."""
    theirs = rows.matching(db, applications, applications.c.owner == old)
    rows.insert(db, applications, [row | {"owner": new} for row in theirs])
    named = [*persons.columns_named("owner"), tables.owners.c.address, outbox.c.about]
    signed = entries.c.id.in_(sa.select(entry_rows.c.entry).where(entry_rows.c.owner == old))
    db.execute(entries.update().where(signed, entries.c.by == old).values(by=new))
    for column in named:
        if column.table is not applications:
            db.execute(column.table.update().where(column == old).values({column: new}))
    db.execute(applications.delete().where(applications.c.owner == old))
    persons.edit_history(db, named, old, lambda each: new if each == old else each)
    persons.delete_incidents(db, old)


def _blank_name_in_files(db: Connection, address: str) -> None:
    """An entry that was about others too stays, and its file may be named after them."""
    if name := owners.load(db, [address])[address].name():
        blank = partial(persons.mention(name).sub, persons.ERASED)
        persons.edit_column(db, entries.c.file, name, lambda file: blank(file)[-1000:])


def _earlier_addresses(db: Connection, address: str) -> set[str]:
    found = bundles.find(
        db, entry_rows.c.owner == address, entry_rows.c.table_name == tables.owners.name
    )
    return {each for bundle in found for each in bundle.packed.renamed or ()}
