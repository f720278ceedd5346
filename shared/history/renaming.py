"""A rename in the history. Everything follows it, earlier entries too, so its undo is a rename."""

from collections.abc import Callable

from sqlalchemy import Table

from shared.db.tables import entry_rows
from shared.history import bundles, undo
from shared.history.bundles import Packed, Person
from shared.history.entries import Entry
from shared.history.listing import Listed


def remember(entry: Entry, table: Table, person: Person, old: str, new: str) -> None:
    entry.remember_packed(table, {person: Packed(renamed=(old, new))})
    entry.tally.changed += 1


def reversal(rename: Callable[[Entry, str, str], None]) -> undo.Reversal:
    def rename_back(entry: Entry, target: Listed) -> None:
        (ours,) = bundles.find(entry.db, entry_rows.c.entry == target.id)
        old, new = ours.packed.renamed or ("", "")
        if new not in ours.person:
            same = [entry_rows.c[name] == who for name, who in ours.person._asdict().items()]
            since = bundles.find(entry.db, *same, entry_rows.c.table_name == ours.table.name)
            later = max(each.entry for each in since if each.packed.renamed)
            raise undo.blocked(entry, target, later, f"renamed {new} again")
        rename(entry, new, old)

    return rename_back
