"""The `--map`, `--ignore`, `--word` and `--date-order` of an import, kept for its header."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import blake2s
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.errors import NotFound, Run, Use
from shared.db.tables import entries, mappings
from shared.imports.formats import Grid
from shared.imports.headers import candidates, plain
from shared.imports.kinds import Kind
from shared.imports.options import DateOrder, Options
from shared.imports.receipt import Receipt
from shared.imports.table import Table
from shared.imports.values import folded, word_key


class Choices(msgspec.Struct, omit_defaults=True):
    headers: dict[str, str] = {}
    ignored: list[str] = []
    words: dict[str, str] = {}
    date_order: DateOrder | None = None

    def as_options(self) -> list[Use]:
        return [
            *(Use("map", f"{column}={header}") for column, header in self.headers.items()),
            *(Use("ignore", header) for header in self.ignored),
            *(Use("word", f"{theirs}={ours}") for theirs, ours in self.words.items()),
            *([Use("date_order", self.date_order)] if self.date_order else []),
        ]


class Remembered(NamedTuple):
    id: int
    kind: str
    digest: str
    header: str
    choices: Choices


_NOT_UNDONE = (
    sa.select(*mappings.c[Remembered._fields])
    .outerjoin_from(mappings, entries, entries.c.id == mappings.c.taught_by)
    .where(entries.c.undone.is_(None) | (entries.c.undone == sa.false()))
    .order_by(mappings.c.id)
)


def standing(db: Connection, kind: Kind | None = None) -> list[Remembered]:
    """The newest for each header. Undoing an import takes back what it taught."""
    newest = {(e.kind, e.digest): e for e in db.execute(_NOT_UNDONE) if kind in (None, e.kind)}
    found = (
        Remembered(id_, of, digest, header, msgspec.json.decode(choices, type=Choices))
        for id_, of, digest, header, choices in newest.values()
    )
    return [each for each in found if each.choices != Choices()]


def forget(db: Connection, id_: int) -> Remembered:
    found = next((each for each in standing(db) if each.id == id_), None)
    if found is None:
        raise NotFound(f"There is no mapping {id_}.", Run("mappings list", "to see them"))
    same = mappings.c.kind == found.kind, mappings.c.digest == found.digest
    db.execute(mappings.delete().where(*same))
    return found


class Mappings:
    """What is remembered for one kind."""

    def __init__(self, db: Connection, kind: Kind, options: Options) -> None:
        self.kind = kind
        known = () if options.own_rows_only else standing(db, kind)
        self._known = {each.digest: each.choices for each in known}

    def recalled(self, grids: Iterable[Grid], options: Options, receipt: Receipt) -> Options:
        """The options, with those that are remembered for a header of one of these."""
        if not self._known or options.forget:
            return options
        digests = (_digest(cells) for grid in grids for _, cells in candidates(grid))
        old = next((self._known[each] for each in digests if each in self._known), Choices())
        named = set(map(plain, [*options.headers.values(), *options.ignored]))
        worded = set(map(word_key, options.words))
        used = Choices(
            {
                column: header
                for column, header in old.headers.items()
                if column not in options.headers and plain(header) not in named
            },
            [header for header in old.ignored if plain(header) not in named],
            {theirs: ours for theirs, ours in old.words.items() if word_key(theirs) not in worded},
            None if options.date_order else old.date_order,
        )
        receipt.remembered = used.as_options()
        return replace(
            options,
            headers={**used.headers, **options.headers},
            ignored=[*used.ignored, *options.ignored],
            words={**used.words, **options.words},
            usual_order=used.date_order,
        )

    def keep(self, db: Connection, table: Table) -> None:
        """Those of a file that has loaded. One with no header has nothing to be known again by."""
        header, options, receipt = table.header, table.options, table.receipt
        order = options.date_order or table.dates.usual_order
        if options.usual_order and not order:
            receipt.remembered.remove(Use("date_order", options.usual_order))
            receipt.notes.append(f"Its dates are not in {options.usual_order} order, as before.")
        is_bad = receipt.rejected >= max(1, receipt.read / 2)
        if (
            is_bad
            or header.is_numbered
            or options.remove
            or options.own_rows_only
            or options.dry_run
        ):
            return
        choices = Choices(dict(options.headers), list(options.ignored), dict(options.words), order)
        if choices != self._known.get(digest := _digest(header.written), Choices()):
            row = {"kind": self.kind, "digest": digest, "taught_by": receipt.entry}
            shown = ", ".join(filter(None, header.written))[:400]
            encoded = msgspec.json.encode(choices).decode()
            db.execute(mappings.insert().values(row | {"header": shown, "choices": encoded}))
            receipt.taught = choices.as_options()


def _digest(cells: Sequence[str]) -> str:
    names = "|".join(folded(cell) for cell in cells if cell)
    return blake2s(names.encode(), digest_size=16).hexdigest()
