"""Punches by the million, each packed into one number until the database unpacks it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, Subquery
from sqlalchemy.exc import IntegrityError

from shared.core.clock import Instant, utc_date
from shared.core.vocabulary import Direction, PunchSource
from shared.db import bulk
from shared.db.json_tables import Slot, json_table, prepared
from shared.db.rows import Values
from shared.db.tables import changes, punches
from shared.db.types import LongText, as_instant, as_seconds, constant

# A packed punch is its instant times SECOND, plus REMOTE or not, plus one of the four ways.
SECOND, REMOTE = 8, 4
UNSTATED, UNKNOWN, IN, OUT = range(4)  # Unstated leaves a stored punch's direction as it is.
WAYS = {None: UNKNOWN, Direction.IN: IN, Direction.OUT: OUT}
_DIRECTIONS = (None, None, Direction.IN, Direction.OUT)

Runs = Mapping[str, Sequence[int]]  # by employee

MANY = 1000  # enough to be worth another statement
BATCH = 50_000
LARGE = 2_000_000
_UNNESTED = {
    "sqlite": "SELECT p.key AS employee, c.value AS packed "
    "FROM json_each(:listed) p, json_each(p.value) c",
    # Not JSONB, which reorders keys, and so would leave the index's pages half empty.
    "postgresql": "SELECT p.key AS employee, CAST(c.value AS BIGINT) AS packed "
    "FROM json_each(CAST(:listed AS JSON)) p, json_array_elements_text(p.value) c",
}


def unpacked(packed: int) -> tuple[Instant, Direction | None, PunchSource]:
    source = PunchSource.REMOTE if packed & REMOTE else PunchSource.BADGE
    return packed // SECOND, _DIRECTIONS[packed % REMOTE], source


def identity(time: Instant, source: str) -> int:
    """What tells a person's punches apart. It equals `packed // REMOTE`."""
    return (time * SECOND + REMOTE * (source == PunchSource.REMOTE)) // REMOTE


def size_of(runs: Runs) -> int:
    return sum(map(len, runs.values()))


def batches(db: Connection, runs: Runs) -> Iterator[Runs]:
    """In the table's own order, so that each touches few of its pages."""
    size = bulk.MSSQL_MOST_ROWS if db.dialect.name == "mssql" else BATCH
    batch: dict[str, Sequence[int]] = {}
    room = size
    for who in sorted(runs):
        run, start = runs[who], 0
        while start < len(run):
            batch[who] = part = list(run[start : start + room])
            start, room = start + len(part), room - len(part)
            if not room:
                yield batch
                batch, room = {}, size
    if batch:
        yield batch


@contextmanager
def unwatched(db: Connection, runs: Runs) -> Iterator[Callable[[Runs], None]]:
    """Gives a function to call with the punches that were added.

    SQLite spends as long on each row's checks and triggers as on storing it. A packed punch
    cannot fail them, so a long log goes without, and records its changes a person at a time.
    """
    size = size_of(runs)
    if db.dialect.name != "sqlite" or size < BATCH:
        yield lambda added: None
        return

    def record_changes(added: Runs) -> None:
        spans = [
            (who, utc_date(min(run) // SECOND), utc_date(max(run) // SECOND))
            for who, run in added.items()
        ]
        bulk.insert(db, changes, ["employee", "first_day", "last_day"], spans)

    with (
        bulk.without_indexes(db, punches) if size >= LARGE else nullcontext(),
        bulk.without_triggers(db, "punches_after_insert", "ck_punches_time_year_insert"),
    ):
        db.exec_driver_sql("PRAGMA ignore_check_constraints = ON")
        try:
            yield record_changes
        finally:
            db.exec_driver_sql("PRAGMA ignore_check_constraints = OFF")


def insert_new(db: Connection, batch: Runs, entry: int | None, terminal: str | None = None) -> int:
    """Add the punches that are not there yet, even beside another writer, and count them."""
    dialect, origin = db.dialect.name, {"by_entry": entry, "by_terminal": terminal}
    (plain, sure), payload = _prepared(db, _insert, batch)
    if dialect == "mssql":
        return _count_either(db, sure, sure, payload | origin)
    if dialect == "postgresql" and size_of(batch) >= MANY:
        # Readiness for a conflict costs it a quarter more.
        return _count_either(db, plain, sure, payload | origin)
    return db.execute(sure, payload | origin).rowcount


def _insert(dialect: str, listed: Slot | None = None) -> list[sa.Executable]:
    """One that fails at a punch which is stored, and one that passes over it."""
    given, names = _source(dialect, listed), ["employee", "time", "direction", "source"]
    entry = sa.cast(sa.bindparam("by_entry"), punches.c.entry.type)
    rows = sa.select(*given.c[*names], entry, sa.bindparam("by_terminal", type_=sa.Unicode()))
    names += "entry", "terminal"
    if dialect == "mssql":
        # No range is locked against a rival, since swipes would wait. The loser tries again.
        sure = punches.insert().from_select(names, rows.where(~sa.exists().where(_same(given))))
    else:
        sure = bulk.passing_over_conflicts(dialect, punches, names, rows)
    plain = punches.insert().from_select(names, rows).execution_options(dialect=dialect)
    return [each.execution_options(preserve_rowcount=True) for each in (plain, sure)]


def claim(db: Connection, batch: Runs, terminal: str) -> None:
    """Those that a log brought first become the terminal's, and stay if that log is undone."""
    found = db.execute(*_prepared(db, _unclaimed, batch))
    rows = [(who, packed // SECOND, PunchSource.BADGE, None, terminal) for who, packed in found]
    bulk.update(db, punches, ["employee", "time", "source", "entry", "terminal"], rows)


def _unclaimed(dialect: str, listed: Slot | None = None) -> sa.Executable:
    given = _source(dialect, listed)
    # Not a join, for which SQLite would read each person's every punch.
    stored = sa.select(punches.c.employee).where(_same(given), punches.c.terminal.is_(None))
    query = sa.select(given.c.employee, given.c.packed).where(stored.scalar_subquery().is_not(None))
    return query.execution_options(dialect=dialect)


def stored_among(db: Connection, batch: Runs, entry: int) -> dict[str, set[int]]:
    """Each person's stored punches from their first here to their last, but for this entry's."""
    time, number = punches.c.time, _number
    spans = ((who, min(run) // SECOND, max(run) // SECOND) for who, run in batch.items())
    wanted = json_table(
        {"who": punches.c.employee.type, "since": time.type, "until": time.type}, spans
    )
    ways = {constant(each): number(way) for each, way in WAYS.items() if each}
    packed = (
        as_seconds(time) * number(SECOND)
        + sa.case(ways, value=punches.c.direction, else_=number(UNKNOWN))
        + sa.case(
            (punches.c.source == constant(PunchSource.REMOTE), number(REMOTE)), else_=number(0)
        )
    )
    # One row for each person is far cheaper than a row for each punch.
    theirs = sa.select(sa.func.aggregate_strings(sa.cast(packed, LongText), ",")).where(
        punches.c.employee == wanted.c.who,
        time.between(wanted.c.since, wanted.c.until),
        sa.func.coalesce(punches.c.entry, number(0)) != entry,
    )
    found = db.execute(sa.select(wanted.c.who, theirs.scalar_subquery()))
    return {who: set(msgspec.json.decode(f"[{listed}]")) for who, listed in found if listed}


def _count_either(db: Connection, first: Any, then: Any, parameters: Values) -> int:
    try:
        with db.begin_nested():
            return int(db.execute(first, parameters).rowcount)
    except IntegrityError:
        return int(db.execute(then, parameters).rowcount)


def _same(given: Subquery) -> ColumnElement[bool]:
    return sa.and_(*(column == given.c[column.name] for column in punches.primary_key))


def _prepared(db: Connection, build: Callable[..., Any], batch: Runs) -> tuple[Any, Values]:
    if db.dialect.name == "mssql":
        return prepared(build, "mssql", listed=((w, p) for w, run in batch.items() for p in run))
    return prepared(build, db.dialect.name)[0], {"listed": msgspec.json.encode(batch).decode()}


def _source(dialect: str, listed: Slot | None) -> Subquery:
    types = {"employee": punches.c.employee.type, "packed": sa.BigInteger()}
    if listed:
        flat = json_table(types, listed)
    else:
        text = sa.text(_UNNESTED[dialect]).bindparams(sa.bindparam("listed", type_=LongText))
        flat = text.columns(**types).subquery()
    packed, number, word = flat.c.packed, _number, constant
    ways = {number(way): word(each) for each, way in WAYS.items() if each}
    is_remote = packed % number(SECOND) >= number(REMOTE)
    return sa.select(
        flat.c.employee,
        packed,
        as_instant(packed.op("/")(number(SECOND))).label("time"),
        sa.case(ways, value=packed % number(REMOTE)).label("direction"),
        sa.case((is_remote, word(PunchSource.REMOTE)), else_=word(PunchSource.BADGE)).label(
            "source"
        ),
    ).subquery()


def _number(value: int) -> ColumnElement[int]:
    return sa.literal_column(str(value), sa.Integer())
