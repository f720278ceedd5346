"""Layouts: the columns of the file that a payroll system takes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from difflib import get_close_matches
from typing import NamedTuple

from sqlalchemy import Connection

from shared.attendance.rules.figures import FIGURES, LEAVE, SHIFT
from shared.core.errors import Add, BadField, BadValue
from shared.core.vocabulary import type_key
from shared.db import rows
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.db.tables import layouts
from shared.history.entries import Entry
from shared.pay.payroll import ABOUT, ARREARS, Line

_FIGURES = [*FIGURES, *(n.replace("_minutes", "_hours") for n in FIGURES if "_minutes" in n)]
VALUES = [*ABOUT, *_FIGURES, *(ARREARS + name for name in _FIGURES)]
_BY_NAME = re.compile(rf"({ARREARS})?({LEAVE.strip()}|{SHIFT.strip()}) *(.+)", re.IGNORECASE)
# A sign in the name of a shift or a type is not followed by a figure.
_SIGN = re.compile(rf" *([+-]) *(?=\w*_|days\b|{LEAVE.strip()}|{SHIFT.strip()})", re.IGNORECASE)


class Column(NamedTuple):
    header: str
    terms: Sequence[tuple[int, str]]  # each a sign and a column of the payroll export
    text: str | None = None

    def of(self, line: Line) -> object:
        if not self.terms:
            return self.text
        first = self.terms[0][1]
        if first in ABOUT:
            return getattr(line, first)
        amount = sum(sign * _figure(line, name) for sign, name in self.terms)
        if _unit(first) != "hours":
            return amount
        return (Decimal(int(amount)) / 60).quantize(Decimal("0.01"), ROUND_HALF_UP)


def _figure(line: Line, name: str) -> float:
    """A type of leave may be spelt in several ways."""
    if ":" not in name:
        return line.figure(name.replace("_hours", "_minutes"))
    figures = line.arrears if name.startswith(ARREARS) else line.pay
    wanted = type_key(name.removeprefix(ARREARS))
    return sum(value for each, value in figures.items() if type_key(each) == wanted)


def _unit(name: str) -> str:
    last = name.rpartition("_")[2]
    return last if name in VALUES and last in ("minutes", "hours") else "days"


def _column(row: Values) -> Column:
    if row["value"] and row["text"]:
        raise BadValue("text", "a column has a value or a text, and not both")
    if not row["value"]:
        return Column(row["header"], [], row["text"])
    first, *rest = _SIGN.split(row["value"].strip())
    signs = [1, *(1 if sign == "+" else -1 for sign in rest[::2])]
    names = [_known(name) for name in (first, *rest[1::2])]
    if names[1:] and (set(names) & set(ABOUT) or len(set(map(_unit, names))) > 1):
        raise BadValue("value", "only days, only minutes or only hours can be added up")
    return Column(row["header"], list(zip(signs, names, strict=True)))


def _known(name: str) -> str:
    if found := _BY_NAME.fullmatch(name):
        return f"{(found[1] or '').lower()}{found[2].lower()} {found[3]}"
    if name.lower() in VALUES:
        return name.lower()
    like = get_close_matches(name.lower(), VALUES, 1)
    cure = f"if {like[0]} is meant, write it so" if like else "a constant goes under text"
    raise BadValue("value", f"payroll has no column {name[:100]!r}", cure)


def every(db: Connection) -> list[Values]:
    def place(row: Values) -> tuple[object, ...]:
        return row["name"], row["position"] is None, row["position"], row["id"]

    return sorted(rows.matching(db, layouts), key=place)


def names(db: Connection) -> StoredNames:
    return StoredNames.of(db, "layout", layouts)


def named(db: Connection, name: str) -> list[Column]:
    theirs = [row for row in every(db) if row["name"].casefold() == name.casefold()]
    if not theirs:
        known = ", ".join(sorted(names(db).names))
        cure = f"there are {known}" if known else Add("layouts")
        raise BadField("layout", f"there is no layout {name[:100]!r}.", cure)
    try:
        return list(map(_column, theirs))
    except BadValue as error:  # It came by plain SQL.
        raise BadField("layout", f"{name} cannot be used: {error}.") from None


def save(entry: Entry, given: Sequence[Values]) -> None:
    """Rows that hold all of a layout give its order. Otherwise new columns come last."""
    stored: dict[str, dict[str, int]] = defaultdict(dict)
    for row in every(entry.db):
        stored[row["name"]][row["header"]] = row["position"] or 0
    new = names(entry.db).respelled(given)
    for name in dict.fromkeys(row["name"] for row in new):
        theirs, places = [row for row in new if row["name"] == name], stored[name]
        if places.keys() <= {row["header"] for row in theirs}:
            places = {}
        elif len(theirs) > 1:
            kept = ", ".join(sorted(places.keys() - {row["header"] for row in theirs}))
            entry.tally.notes.append(f"{name} keeps its other columns: {kept}.")
        for row in theirs:
            last = places.setdefault(row["header"], max(places.values(), default=0) + 1)
            row["position"] = row.get("position") or last or None
    entry.save(layouts, new, _column)


def remove(entry: Entry, given: Sequence[Values]) -> None:
    entry.remove(layouts, names(entry.db).respelled(given))
