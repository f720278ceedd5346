"""Names that somebody typed, which must already be in the database."""

from collections.abc import Callable, Collection, Iterable, Mapping, MutableMapping
from functools import cached_property
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Column, ColumnElement, Connection, Unicode
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from shared.core.errors import Add, BadValue, Code
from shared.db.json_tables import among
from shared.db.tables import employees, locations


class StoredNames:
    def __init__(
        self,
        what: str,
        names: Iterable[str],
        *,
        any_case: bool = False,
        every: Callable[[], Iterable[str]] | None = None,
    ) -> None:
        """Where `names` are only some, `every` gives all: it is asked once a name is unknown."""
        self.what, self._column = what, what.replace(" ", "_")
        self.names = set(names)
        self._any_case = any_case
        self._every = every or (lambda: self.names)

    @classmethod
    def locations(cls, db: Connection) -> "StoredNames":
        return cls.of(db, "location", locations)

    @classmethod
    def of(cls, db: Connection, what: str, table: sa.Table) -> "StoredNames":
        return cls(what, db.scalars(sa.select(table.c.name)), any_case=True)

    @classmethod
    def employees(cls, db: Connection, wanted: Collection[str]) -> "StoredNames":
        return cls.among(db, "employee", employees.c.id, wanted)

    @classmethod
    def employees_in(cls, db: Connection, rows: Iterable[Mapping[str, Any]]) -> "StoredNames":
        return cls.employees(db, {row["employee"] for row in rows if "employee" in row})

    @classmethod
    def among(
        cls, db: Connection, what: str, column: Column[str], wanted: Collection[str]
    ) -> "StoredNames":
        found = db.scalars(sa.select(column).where(among(column, wanted)))
        return cls(what, found, every=lambda: db.scalars(sa.select(column)))

    def spelling(self, name: str) -> str:
        """The name as it is stored, if it is."""
        like = self._any_case and self.lookalike(name)
        return like if like and like.casefold() == name.casefold() else name

    def has(self, name: str) -> bool:
        return self.spelling(name) in self.names

    def respelled(self, rows: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """Each row's `name` as it is stored or, if it is new, as it is first written."""
        new: dict[str, str] = {}
        return [
            {**row, "name": new.setdefault(row["name"].casefold(), self.spelling(row["name"]))}
            for row in rows
        ]

    def require(self, name: str) -> str:
        name = self.spelling(name)
        if name not in self.names:
            raise self.unknown(name)
        return name

    def resolve_in(self, row: Any) -> None:
        """A check for `check_each`: the row's column of this name gets the stored spelling."""
        values: MutableMapping[str, Any] = row
        if name := values.get(self._column):
            values[self._column] = self.require(name)

    def unknown(self, name: str) -> BadValue:
        like = self.lookalike(name)
        kind = f"{self._column}s".replace("cys", "cies")
        cure = f"if {like!r} is meant, write it so" if like else Add(kind)
        cause = f"there is no {self.what} {name[:100]!r}"
        return BadValue(self._column, cause, cure, code=Code.UNKNOWN, value=name)

    def lookalike(self, name: str) -> str | None:
        return None if name in self.names else self._by_skeleton.get(_skeleton(name))

    @cached_property
    def _by_skeleton(self) -> dict[str, str]:
        return {_skeleton(name): name for name in sorted(self._every())}


def _skeleton(name: str) -> str:
    return name.casefold().removesuffix(".0").lstrip("0")


class any_case(FunctionElement[str]):
    type = Unicode()
    inherit_cache = True


def equals_in_any_case(column: Column[str], text: str) -> ColumnElement[bool]:
    return any_case(column) == any_case(sa.literal(text, Unicode()))


@compiles(any_case)
def _any_case(element: any_case, compiler: SQLCompiler, **options: Any) -> str:
    text = compiler.process(element.clauses, **options)
    return text if compiler.dialect.name == "mssql" else f"lower({text})"
