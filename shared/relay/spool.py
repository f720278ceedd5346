"""The relay's disk: pushes that the site has not yet taken, and what was seen before."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from threading import Lock

import msgspec

from shared.core.clock import HOUR, Instant
from shared.relay import wire
from shared.relay.wire import PunchLine, Push

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS pushes (id INTEGER PRIMARY KEY AUTOINCREMENT, due, size, push);
CREATE TABLE IF NOT EXISTS seen (serial, hour, punches, PRIMARY KEY (serial, hour)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS notes (name PRIMARY KEY, value);
"""
_LINES_AT_ONCE = 1000
_PUNCHES = msgspec.json.Decoder(set[tuple[str, int]])


class Spool:
    """Each method is one transaction, and raises `sqlite3.Error` when the disk is full."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        self._db = sqlite3.connect(path, isolation_level="IMMEDIATE", check_same_thread=False)
        self._db.executescript(_SCHEMA)
        self._lock = Lock()

    def add(self, push: Push) -> None:
        """Only the lines that are new: a terminal sends its whole log whenever it starts."""
        with self._transaction() as db:
            hours = groupby(push.lines, lambda line: line[1] // HOUR)
            new = [line for hour, lines in hours for line in _unseen(db, push.serial, hour, lines)]
            for start in range(0, len(new) or bool(push.unreadable), _LINES_AT_ONCE):
                part = msgspec.structs.replace(push, lines=new[start : start + _LINES_AT_ONCE])
                row = len(part.lines), msgspec.json.encode(part)
                db.execute("INSERT INTO pushes (due, size, push) VALUES (0, ?, ?)", row)

    def due(self, now: Instant, most: int) -> dict[int, msgspec.Raw]:
        """As many as one delivery takes, oldest first, and before any that the site put off."""
        found, room = {}, wire.MOST_PUNCHES
        with self._transaction() as db:
            query = "SELECT id, size, push FROM pushes WHERE due <= ? ORDER BY due, id LIMIT ?"
            for id_, size, push in db.execute(query, (now, most)).fetchall():
                if (room := room - size) >= 0:
                    found[id_] = msgspec.Raw(push)
        return found

    def delivered(self, taken: Collection[int], put_off: Collection[int], until: Instant) -> None:
        with self._transaction() as db:
            db.executemany("DELETE FROM pushes WHERE id = ?", zip(taken))
            db.executemany("UPDATE pushes SET due = ? WHERE id = ?", ((until, n) for n in put_off))

    def note(self, name: str) -> str | None:
        with self._transaction() as db:
            found = db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
        return found[0] if found else None

    def set_note(self, name: str, value: str) -> None:
        if self.note(name) != value:
            with self._transaction() as db:
                db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))

    def serve(self, site: str) -> None:
        """Another site, a restored one or a new token may lack what was delivered before."""
        if self.note("site") != site:
            with self._transaction() as db:
                db.execute("DELETE FROM seen")
                db.execute("DELETE FROM notes WHERE name LIKE 'file %'")
                # Each terminal is then made to ask for its options, and so sends its whole log.
                db.execute("UPDATE notes SET value = '' WHERE name LIKE 'zone of %'")
            self.set_note("site", site)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._db:
            yield self._db


def _unseen(
    db: sqlite3.Connection, serial: str, hour: int, lines: Iterable[PunchLine]
) -> list[PunchLine]:
    """They are seen from now on. A row for each punch would cost more than reading it does."""
    query = "SELECT punches FROM seen WHERE serial = ? AND hour = ?"
    found = db.execute(query, (serial, hour)).fetchone()
    seen = _PUNCHES.decode(found[0]) if found else set()
    if new := [line for line in lines if line[:2] not in seen]:
        punches = msgspec.json.encode([*seen, *(line[:2] for line in new)])
        db.execute("INSERT OR REPLACE INTO seen VALUES (?, ?, ?)", (serial, hour, punches))
    return new
