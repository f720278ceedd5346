"""What the same data costs through the bare driver, and through an ORM row by row."""

import csv
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import psycopg
import sqlalchemy as sa
from sqlalchemy import orm

from benchmarks.rig import timed
from shared.db import tables


def connect(url: str) -> Any:
    if url.startswith("postgresql"):
        return psycopg.connect(url)
    db = sqlite3.connect(str(sa.make_url(url).database))
    db.executescript("PRAGMA foreign_keys = ON; PRAGMA cache_size = -32000")
    return db


def reset(url: str, *names: str) -> None:
    with closing(connect(url)) as db:
        for name in ("attendance_progress", *names, "attendance_changes"):
            db.execute(
                f"{'DELETE FROM' if isinstance(db, sqlite3.Connection) else 'TRUNCATE'} {name}"
            )
        db.commit()


def backfill(url: str) -> float:
    """Read every punch, and write the finished rows."""
    with closing(connect(url)) as db:
        rows = db.execute("SELECT * FROM attendance ORDER BY 1, 2").fetchall()
        db.commit()
        reset(url, "attendance")

        def move() -> None:
            db.execute("SELECT employee, time, direction, source FROM punches").fetchall()
            _write(db, "attendance", len(rows[0]), rows)

        return timed(move)


def punch_import(url: str, path: Path) -> float:
    with closing(connect(url)) as db, path.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file)
        names = next(rows)
        return timed(lambda: _write(db, f"punches ({', '.join(names)})", len(names), rows))


def commit_per_row(url: str, sample: int) -> float:
    """Seconds for each row, which is how a gap-fill is usually written."""

    class Day:
        pass

    orm.registry().map_imperatively(Day, tables.attendance)
    engine = sa.create_engine(sa.make_url(url).set(drivername="postgresql+psycopg"))
    with orm.Session(engine) as session:
        rows = session.execute(tables.attendance.select().limit(sample)).mappings().all()

        def write() -> None:
            for row in rows:
                day = Day()
                for name, value in {**row, "employee": "sample"}.items():
                    setattr(day, name, value)
                session.add(day)
                session.commit()

        seconds = timed(write)
    engine.dispose()
    return seconds / sample


def _write(db: Any, table: str, width: int, rows: Iterable[Sequence[Any]]) -> None:
    if isinstance(db, sqlite3.Connection):
        db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * width)})", rows)
    else:
        with db.cursor().copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    db.commit()
