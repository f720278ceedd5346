"""What Daykeeper must know to import and export one kind of input.

A file goes through `reshape`, the matching of `columns`, and `read`, all before any lock is taken.
As a `File`, it then gives its rows to `save` or `remove`, inside one entry of the history.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo
from itertools import chain
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.core.errors import BadRows, BadValue, Code, Problem, Refusal, check_each
from shared.db import bulk, rows
from shared.db.names import StoredNames
from shared.db.rows import Filter
from shared.history.entries import Entry
from shared.imports.columns import Column
from shared.imports.formats import Grid
from shared.imports.headers import Header, Rematch
from shared.imports.options import Options
from shared.imports.receipt import NotLoaded
from shared.imports.table import FileRow, Table
from shared.people.teams import Directory

# A feature's write function. A row has only the columns that the file has. The places in a
# `BadRows` that it raises become the file's line numbers.
Write = Callable[[Entry, list[Any]], object]
Export = Callable[[Connection, Filter], Iterable[Mapping[Any, Any]]]
_ROWS_AT_ONCE = 25_000


def every_row(table: sa.Table, *order: str) -> Export:
    """The export of a table that is stored as it is imported. Empty values sort first."""

    def export(db: Connection, only: Filter) -> list[rows.Values]:
        roles = {"employee": "employee", "date": "date", "from": "date", "to": "until"}
        filtered = {role: table.c[name] for name, role in roles.items() if name in table.c}
        found = rows.matching(db, table, *only.where(**filtered))
        return sorted(found, key=lambda row: [(row[n] is not None, row[n]) for n in order])

    return export


def resolve_names(entry: Entry, given: list[rows.Values]) -> None:
    """A supervisor's sheet often has no ids. A name will do if only one person has it."""
    directory, known = Directory(entry.db), StoredNames.employees_in(entry.db, given).names

    def resolve(row: rows.Values) -> None:
        if (name := row.get("employee")) and name not in known and not name.isdigit():
            row["employee"], *others = ids = sorted(directory.ids(name)) or [name]
            if others:
                raise BadValue("employee", f"{name!r} is {' and '.join(ids[:5])}; write the id")

    check_each(given, resolve)


def by_name(write: Write) -> Write:
    def named(entry: Entry, given: list[rows.Values]) -> None:
        resolve_names(entry, given)
        write(entry, given)

    return named


def in_batches(write: Write) -> Write:
    """For kinds with a row for each person and day, of which few fit in memory at once."""

    def batched(entry: Entry, given: list[rows.Values]) -> None:
        theirs = defaultdict(list)
        for place, row in enumerate(given):
            theirs[row["employee"]].append(place)
        # Ranges of days have a limit of their own, which is on the whole file.
        count = 1 if any(row.get("to") for row in given) else len(given) // _ROWS_AT_ONCE + 1
        problems: list[Problem] = []
        for people in bulk.batches(theirs.values(), len(theirs) // count + 1):
            places = sorted(chain(*people))
            try:
                write(entry, [given[place] for place in places])
            except BadRows as error:
                problems += [each._replace(place=places[each.place]) for each in error.problems]
        if problems:
            raise BadRows(problems)

    return batched


class File:
    """One that has been read, to be stored. A bad row stops it, once the others have been tried."""

    needs_turn = True
    is_one_punch = False
    zone: tzinfo = UTC  # in which to show its times

    def __init__(self, app: App, shape: "FileKind", table: Table) -> None:
        self.table, self.records = table, shape.read(table)
        self._write = shape.remove if table.options.remove else shape.save

    def write(self, entry: Entry) -> None:
        records, receipt = self.records, self.table.receipt
        try:
            problems = self._try(entry, records)
            if problems and all(each.column == "employee" for each in problems):
                # People are checked first, and would hide what the other rows need.
                bad = {each.place for each in problems}
                records = [each for place, each in enumerate(records) if place not in bad]
                problems = self._try(entry, records)
        except Refusal:
            if not (receipt.rejected or receipt.faults):  # Else those may be its cause.
                raise
            problems = []
        if receipt.rejected or receipt.faults:
            if not records or any(each.code is Code.MISSING for each in problems):
                self.table.check_columns()
            raise NotLoaded(receipt)

    def _try(self, entry: Entry, records: list[FileRow]) -> Sequence[Problem]:
        try:
            self._write(entry, [dict(record.values) for record in records])
        except BadRows as error:
            for problem in error.problems:
                self.table.reject(records[problem.place].line, problem)
            return error.problems
        return []


@dataclass(frozen=True)
class FileKind:
    columns: Sequence[Column]
    save: Write
    remove: Write
    # None where `shared.exports` has a module of the kind's name.
    export: Export | None = None
    exported: str = ""  # the export's columns, if they are not all of `columns`
    filters: str = ""  # which of "dates, employee, owner" the export takes
    # The same kind, for reading a file by the names of things on the site.
    at_site: Callable[[Connection], "FileKind"] | None = None
    # Another grid, with a `header`, if this one has a shape that must be turned into plain rows.
    reshape: Callable[[Grid, Options], Grid | None] = lambda grid, options: None
    # Other places for the columns, where headers cannot be matched one by one.
    rematch: Rematch = lambda cells, places, options: places
    # The header with other columns, if it is one program's export. It may refuse another kind's.
    recognise: Callable[[Header], Header | None] = lambda header: None
    # The header over mended rows, where a value does not have one cell of its own.
    mend: Callable[[Header], Header] = lambda header: header
    # The rows for `save`. It may join, split and drop the table's records.
    read: Callable[[Table], list[FileRow]] = Table.records
    file: type[File] = File
    harmless: str = ""  # words in the headers of unread columns that cannot change the result
