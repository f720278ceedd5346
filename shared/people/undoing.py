"""Undoing a change to people, which must not make what an import would refuse."""

from shared.errors import Refusal
from shared.history import bundles, undo
from shared.history.entries import Entry
from shared.history.listing import Listed
from shared.people import clashes, records

KIND = "employees"


def reverse(entry: Entry, target: Listed) -> None:
    people = bundles.employees_in(entry.db, target.id)
    before = records.load(entry.db, people)
    undo.put_rows_back(entry, target)
    for _, cause in clashes.between(entry.db, before, records.load(entry.db, people)):
        raise Refusal(f"Entry {target.id} cannot be undone, after a later change: {cause}.")
