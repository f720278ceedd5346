"""What a whole log shows about its people and its terminals, and what to say of that."""

from datetime import date

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.db import bulk
from shared.db.json_tables import among
from shared.db.tables import employees, locations
from shared.imports.punches.joiners import Joiners
from shared.imports.punches.log import Log
from shared.vocabulary import Direction, Directions

_FEW_OUTS, _SEVERAL_DAYS = 0.1, 3


def conclude(db: Connection, log: Log, joiners: Joiners | None, epoch: date) -> list[str]:
    notes, new_location = [], None
    if joiners and joiners.count:
        location = joiners.terminal.location
        notes.append(f"Added {joiners.count} employees at {location}, joined on their first punch.")
        new_location = location if joiners.terminal.is_new else None
    notes += _joining_dates(db, log.first_days, may_move=joiners is not None)
    notes += _directions(db, log, new_location)
    if min(log.first_days.values(), default=date.max) < epoch:
        notes.append(
            f"Punches before {epoch} are stored but make no attendance. "
            "Set DAYKEEPER_EPOCH earlier to count them."
        )
    return notes


def _joining_dates(db: Connection, first_days: dict[str, date], may_move: bool) -> list[str]:
    query = sa.select(*employees.c["id", "joined", "first_punch"])
    people = db.execute(query.where(among(employees.c.id, first_days))).all()
    early = [row for row in people if first_days[row.id] < row.joined]
    # A joining date that was only a guess from a log gives way to an earlier log.
    guessed = {row.id for row in early if may_move and row.joined == row.first_punch}
    moved = [(who, first_days[who], first_days[who]) for who in guessed]
    bulk.update(db, employees, ["id", "joined", "first_punch"], moved)
    stated = sorted({row.id for row in early} - guessed)
    note = (
        f"Punches from before an employee joined make no attendance: {', '.join(stated[:20])}. "
        "Correct `joined` to count them."
    )
    return [note] if stated else []


def _directions(db: Connection, log: Log, new_location: str | None) -> list[str]:
    notes = []
    trusting = sa.select(locations.c.name).where(locations.c.directions == Directions.TRUST)
    for name in sorted(log.sites.keys() & db.scalars(trusting)):
        ways, days = log.sites[name].ways, len(log.sites[name].midnights)
        outs, total = ways[Direction.OUT.value], ways.total()
        if outs >= _FEW_OUTS * total:
            continue
        found = f"Under a tenth of the badge punches at {name} are outs ({outs:,} of {total:,})"
        if name == new_location:
            ignore = locations.update().values(directions=Directions.IGNORE)
            db.execute(ignore.where(locations.c.name == name))
            notes.append(f"{found}, so the new location ignores directions.")
        elif ways[Direction.IN.value] > total / 2 and days >= _SEVERAL_DAYS:
            notes.append(
                f"Warning: {found}, so most days will be incomplete. If nobody presses the in and "
                f"out keys there, import locations with directions set to ignore for {name}."
            )
    return notes
