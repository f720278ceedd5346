"""An owner's say over their mail and their links."""

from collections.abc import Collection
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.db import bulk
from shared.db.json_tables import among
from shared.db.tables import applications, owners
from shared.errors import NotFound
from shared.links import BadLink, Links, Purpose


class Owner(NamedTuple):
    address: str
    digests: bool = True
    link_version: int = 0

    def board_link(self, links: Links) -> str:
        return links.make(Purpose.BOARD, self.address, self.link_version)


def load(db: Connection, addresses: Collection[str]) -> list[Owner]:
    query = sa.select(owners).where(among(owners.c.address, addresses))
    stored = {row.address: Owner(*row) for row in db.execute(query)}
    return [stored.get(address, Owner(address)) for address in addresses]


def named(db: Connection, address: str) -> Owner:
    address = address.strip().lower()
    if not db.scalar(sa.select(applications.c.id).where(applications.c.owner == address).limit(1)):
        raise NotFound(f"{address} has no applications. Check the address.")
    return load(db, [address])[0]


def behind_link(db: Connection, links: Links, token: str) -> Owner:
    address, version = links.open(Purpose.BOARD, token)
    (owner,) = load(db, [address])
    if owner.link_version != version:
        raise BadLink
    return owner


def set_digests(db: Connection, address: str, wanted: bool) -> None:
    _change(db, address, digests=wanted)


def revoke_links(db: Connection, address: str) -> None:
    _change(db, address, link_version=owners.c.link_version + 1)


def _change(db: Connection, address: str, **values: Any) -> None:
    bulk.insert_missing(db, owners, ["address"], [(address,)])
    db.execute(owners.update().where(owners.c.address == address).values(values))
