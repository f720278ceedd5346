"""An owner: their name, their zone, and their say over their mail and their links."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple, TypedDict, Unpack

import sqlalchemy as sa
from sqlalchemy import Column, Connection

from shared.app import App
from shared.clock import local, zone_named
from shared.db import bulk
from shared.db.json_tables import among
from shared.db.tables import applications, owners
from shared.errors import NotFound
from shared.history.entries import Entry
from shared.links import BadLink, Links, Purpose

KIND = "owners"


class Choices(TypedDict, total=False):
    digests: bool
    name: str | None
    timezone: str | None


class Owner(NamedTuple):
    address: str
    digests: bool = True
    link_version: int = 0
    chosen_name: str | None = None
    chosen_zone: str | None = None
    usual_name: str | None = None  # on their latest application that gives one
    usual_zone: str | None = None

    def name(self, stated: str | None = None) -> str:
        """`stated` is what one application says."""
        return self.chosen_name or stated or self.usual_name or ""

    def zone(self, app: App, stated: str | None = None) -> str:
        return self.chosen_zone or stated or self.usual_zone or app.settings.timezone

    def today(self, app: App, stated: str | None = None) -> date:
        try:
            zone = zone_named(self.zone(app, stated))
        except ValueError:  # It came by plain SQL, and the writer reports it.
            zone = zone_named(app.settings.timezone)
        return local(app.now, zone).date()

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
        if db.scalar(sa.select(column).where(column == address).limit(1)):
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
    rows = [(each, 0 if each in known else entry.id) for each in addresses]
    bulk.insert_missing(db, owners, ["address", "link_version"], rows)


def choose(entry: Entry, address: str, **choices: Unpack[Choices]) -> None:
    _change(entry, named(entry.db, address), **choices)


def revoke_links(entry: Entry, address: str) -> None:
    """No version is used twice, even after an undo."""
    owner = named(entry.db, address)
    _change(entry, owner, link_version=max(owner.link_version + 1, entry.id))


def _change(entry: Entry, owner: Owner, **values: Any) -> None:
    welcome(entry, [owner.address])
    entry.save(owners, [{"address": owner.address, **values}])


def _latest(db: Connection, column: Column[str], addresses: Collection[str]) -> dict[str, str]:
    owner = applications.c.owner
    query = sa.select(owner, column, sa.func.max(applications.c.applied)).group_by(owner, column)
    found = db.execute(query.where(among(owner, addresses), column != "")).all()
    in_order = sorted(found, key=lambda row: (row[2] or date.min, row[1]))
    return {address: value for address, value, _ in in_order}
