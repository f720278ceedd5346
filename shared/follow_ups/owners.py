"""An owner: their name, their zone, and their say over their mail and their links."""

import json
from collections.abc import Collection
from datetime import date
from functools import partial
from typing import Any, NamedTuple, TypedDict, Unpack
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlalchemy import Column, Connection

from shared.app import App
from shared.core.clock import DAY, Instant, local, zone_named
from shared.core.errors import BadField, NotFound, Refusal, Run
from shared.core.links import BadLink, Links, Purpose
from shared.core.vocabulary import Via
from shared.db import bulk, locks, rows
from shared.db.json_tables import among
from shared.db.locks import Lock
from shared.db.tables import applications, entries, entry_rows, outbox, owners
from shared.follow_ups import ledger
from shared.follow_ups.cadences import Cadences, ChosenDays, with_own_days
from shared.history import bundles, listing, persons, undo
from shared.history.bundles import Whose
from shared.history.entries import Entry
from shared.history.listing import Listed
from shared.mail import addresses

KIND, RENAME, REVOKE, ERASE = "owners", "owner rename", "owner revoke", "owner erase"
_UNDO_FOR, _MOST_CHANGES = 7 * DAY, 50


class Choices(TypedDict, total=False):
    digests: bool
    name: str | None
    timezone: str | None
    days: str | None  # `ChosenDays`, as JSON


class Owner(NamedTuple):
    address: str
    digests: bool = True
    link_version: int = 0
    chosen_name: str | None = None
    chosen_zone: str | None = None
    chosen_days: str | None = None
    usual_name: str | None = None  # on their latest application that gives one
    usual_zone: str | None = None

    def name(self, stated: str | None = None) -> str:
        """`stated` is what one application says."""
        return self.chosen_name or stated or self.usual_name or ""

    def zone(self, app: App, stated: str | None = None) -> str:
        return self.chosen_zone or stated or self.usual_zone or app.settings.timezone

    @property
    def own_days(self) -> ChosenDays:
        return json.loads(self.chosen_days) if self.chosen_days else {}

    def cadences(self, site: Cadences) -> Cadences:
        return with_own_days(site, self.own_days) if self.chosen_days else site

    def tzinfo(self, app: App, stated: str | None = None) -> ZoneInfo:
        try:
            return zone_named(self.zone(app, stated))
        except ValueError:  # It came by plain SQL, and the writer reports it.
            return zone_named(app.settings.timezone)

    def today(self, app: App, stated: str | None = None) -> date:
        return local(app.now, self.tzinfo(app, stated)).date()

    def board_link(self, links: Links) -> str:
        return links.make(Purpose.BOARD, self.address, self.link_version)


def load(db: Connection, addresses: Collection[str]) -> dict[str, Owner]:
    query = sa.select(owners).where(among(owners.c.address, addresses))
    stored = {row.address: row for row in db.execute(query)}
    names = _latest(db, applications.c.owner_name, addresses)
    zones = _latest(db, applications.c.timezone, addresses)
    return {
        each: Owner(*stored.get(each, [each]))._replace(
            usual_name=names.get(each), usual_zone=zones.get(each)
        )
        for each in addresses
    }


def find(db: Connection, address: str) -> Owner | None:
    address = address.strip().lower()
    for column in (owners.c.address, applications.c.owner):
        if rows.exists(db, column == address):
            return load(db, [address])[address]
    return None


def named(db: Connection, address: str) -> Owner:
    if owner := find(db, address):
        return owner
    raise NotFound(f"{address} has no applications. Check the address.")


def behind_link(db: Connection, links: Links, token: str) -> Owner:
    address, version = links.open(Purpose.BOARD, token)
    owner = find(db, address)
    if not owner or owner.link_version != version:
        raise BadLink
    return owner


def welcome(entry: Entry, addresses: Collection[str]) -> None:
    """Before their applications change. A board outlasts them, and so no undo takes its row.

    A newcomer's links get a version of their own, or those of an erased owner would work again.
    """
    db, owner = entry.db, applications.c.owner
    known = set(db.scalars(sa.select(owner).where(among(owner, addresses)).distinct()))
    new = [(each, 0 if each in known else entry.id) for each in addresses]
    bulk.insert_missing(db, owners, ["address", "link_version"], new)


def choose(entry: Entry, address: str, **choices: Unpack[Choices]) -> None:
    _change(entry, named(entry.db, address), **choices)


def revoke_links(entry: Entry, address: str) -> None:
    """No version is used twice, even after an undo."""
    owner = named(entry.db, address)
    _change(entry, owner, link_version=max(owner.link_version + 1, entry.id))


def own_changes(db: Connection, address: str, now: Instant, id_: int | None = None) -> list[Listed]:
    """What they lately did on their board and may undo there, or that one of it."""
    whose, entry = entry_rows.c.owner, entries.c
    others = sa.exists().where(entry_rows.c.entry == entry.id, whose.is_(None) | (whose != address))
    theirs = entry.id.in_(sa.select(entry_rows.c.entry).where(whose == address)), ~others
    own = entry.by == address, entry.via == Via.PAGE, entry.kind != REVOKE
    which = entry.undoes.is_(None) if id_ is None else entry.id == id_
    return listing.newest(db, _MOST_CHANGES, *theirs, *own, entry.time > now - _UNDO_FOR, which)


def _change(entry: Entry, owner: Owner, **values: Any) -> None:
    welcome(entry, [owner.address])
    entry.save(owners, [{"address": owner.address, **values}])


def _latest(db: Connection, column: Column[str], addresses: Collection[str]) -> dict[str, str]:
    owner = applications.c.owner
    query = sa.select(owner, column, sa.func.max(applications.c.applied)).group_by(owner, column)
    found = db.execute(query.where(among(owner, addresses), column != "")).all()
    in_order = sorted(found, key=lambda row: (row[2] or date.min, row[1]))
    return {address: value for address, value, _ in in_order}


def rename(entry: Entry, old: str, new: str) -> None:
    db, old, new = entry.db, named(entry.db, old).address, new.strip().lower()
    if not addresses.is_valid(new):
        raise BadField("new", f"{new[:100]!r} is not one mail address.")
    if new == old:
        return
    if _is_known(db, new):
        raise Refusal(
            f"{new} already has a board.",
            "to join the two, export the applications of one and import them for the other",
            Run(f"owner erase {new} --yes", when="to replace it"),
        )
    with ledger.kept(db):
        _move(db, old, new)
    persons.remember_rename(entry, owners, Whose(owner=new), old, new)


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
    db.execute(owners.delete().where(owners.c.address == address))
    persons.delete_mail(db, outbox.c.about == address)
    entry.tally.removed += 1
    entry.finish()  # First, so that an owner who erases themselves is not named in this entry.
    for each in {address, *earlier}:
        persons.delete_incidents(db, each)
        persons.forget_address(db, each)


def _is_known(db: Connection, address: str) -> bool:
    return bool(find(db, address)) or rows.exists(db, entry_rows.c.owner == address)


def _move(db: Connection, old: str, new: str) -> None:
    """No key cascades on update, so the new applications come first and the old ones go last."""
    theirs = rows.matching(db, applications, applications.c.owner == old)
    rows.insert(db, applications, [row | {"owner": new} for row in theirs])
    named = [*persons.columns_named("owner"), owners.c.address, outbox.c.about]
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
    if name := load(db, [address])[address].name():
        blank = partial(persons.mention(name).sub, persons.ERASED)
        persons.edit_column(db, entries.c.file, name, lambda file: blank(file)[-1000:])


def _earlier_addresses(db: Connection, address: str) -> set[str]:
    found = bundles.find(db, entry_rows.c.owner == address, entry_rows.c.table_name == owners.name)
    return {each for bundle in found for each in bundle.packed.renamed or ()}


REVERSALS = {RENAME: persons.reversal(rename), ERASE: undo.refuse_for_erasure}
