"""A form as one row of a kind of input. It is read as a file's cells are, by the kind's columns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import time
from typing import Any, NamedTuple

from flask import request
from sqlalchemy import Connection, Table

from shared.core.clock import iso_date
from shared.core.errors import BadValue
from shared.db import rows, tables
from shared.db.rows import Values
from shared.history import dated
from shared.imports import kinds
from shared.imports.columns import OPTIONAL, Column
from shared.imports.kinds import Kind
from shared.imports.values import tidy

Choices = Sequence[tuple[str, str]]  # each a value, and its words


class Field(NamedTuple):
    name: str  # the kind's column
    label: str
    hint: str = ""
    type: str = "text"
    choices: Callable[[Connection], Choices] | None = None
    suggestions: Callable[[], Iterable[str]] | None = None
    required: bool = False
    default: str = ""
    empty: str = ""  # what a list shows for no value


def as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            return f"{value:g}"
        case time():
            return value.isoformat("seconds" if value.second else "minutes")
    return str(value)


def texts(row: Mapping[str, Any]) -> dict[str, str]:
    return {name: as_text(value) for name, value in row.items()}


def choices(db: Connection, fields: Iterable[Field]) -> dict[str, Choices]:
    return {field.name: field.choices(db) for field in fields if field.choices}


def read(kind: Kind, cells: Mapping[str, str]) -> Values:
    columns = {column.name: column for column in kinds.of(kind).columns}
    return {name: _value(columns[name], tidy(cell)) for name, cell in cells.items()}


def sent(names: Iterable[str]) -> dict[str, str]:
    return {name: request.form.get(name, "") for name in names}


def _value(column: Column, cell: str) -> object:
    if not cell and column.need is OPTIONAL:
        return column.blank
    try:
        if not cell:
            raise ValueError("it needs a value")
        return (column.read or iso_date)(cell)
    except ValueError as error:
        raise BadValue.of(column.name, error).refusal() from None


FindChoices = Callable[[Connection], Choices]


def fixed(*pairs: tuple[str, str]) -> FindChoices:
    return lambda db: pairs


def names_in(*sources: Table, first: Choices = ()) -> FindChoices:
    def find(db: Connection) -> Choices:
        return [*first, *((name, name) for each in sources for name in _names(db, each))]

    return find


def _names(db: Connection, table: Table) -> list[str]:
    """Not those that were removed, and are kept only for closed days."""
    found = dated.standing(db, table) if "until" in table.c else rows.matching(db, table)
    return sorted({row["name"] for row in found})


LOCATION_OR_ALL = names_in(tables.locations, first=[("", "Every location")])
NO_OR_YES = fixed(("", "No"), ("true", "Yes"))
