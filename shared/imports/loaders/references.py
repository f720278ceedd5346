"""Names in a file that must already be in the database."""

from collections.abc import Iterable
from functools import cached_property

import sqlalchemy as sa
from sqlalchemy import Column, Connection

from shared.db.json_tables import among
from shared.db.tables import applications, employees, locations
from shared.imports.receipt import BadCell
from shared.imports.table import Record


class StoredNames:
    def __init__(self, what: str, names: Iterable[str], *, any_case: bool = False) -> None:
        self.what = what
        self.names = set(names)
        self._any_case = any_case

    @classmethod
    def locations(cls, db: Connection) -> "StoredNames":
        return cls("location", db.scalars(sa.select(locations.c.name)), any_case=True)

    @classmethod
    def employees(cls, db: Connection) -> "StoredNames":
        return cls("employee", db.scalars(sa.select(employees.c.id)))

    @classmethod
    def applications(cls, db: Connection, records: list[Record]) -> "StoredNames":
        id_: Column[str] = applications.c.id
        named = {record.values.get("application", "") for record in records}
        return cls("application", db.scalars(sa.select(id_).where(among(id_, named))))

    def spelling(self, name: str) -> str:
        """The name as it is stored, if it is."""
        like = self.lookalike(name)
        return like if self._any_case and like and like.casefold() == name.casefold() else name

    def require(self, name: str) -> str:
        name = self.spelling(name)
        if name not in self.names:
            raise BadCell(self.what, self.unknown(name))
        return name

    def resolve_in(self, record: Record) -> None:
        if name := record.values.get(self.what):
            record.values[self.what] = self.require(name)

    def unknown(self, name: str) -> str:
        like = self.lookalike(name)
        cure = f"if {like!r} is meant, write it so" if like else f"import {self.what}s first"
        return f"there is no {self.what} {name[:100]!r}; {cure}"

    def lookalike(self, name: str) -> str | None:
        return None if name in self.names else self._by_skeleton.get(_skeleton(name))

    @cached_property
    def _by_skeleton(self) -> dict[str, str]:
        return {_skeleton(name): name for name in sorted(self.names)}


def _skeleton(name: str) -> str:
    return name.casefold().removesuffix(".0").lstrip("0")
