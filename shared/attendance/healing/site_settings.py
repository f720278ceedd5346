"""Production's history is worked out by the function app's attendance settings, and no others.

A change of settings recomputes every open day, so a laptop with its own would rewrite them all.
Earlier settings are kept too, since input may still wait to reach closed days by them.
"""

import json
from dataclasses import replace
from hashlib import blake2s

import msgspec
import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.core.errors import Misconfigured
from shared.core.settings import AttendanceRules, variable
from shared.core.vocabulary import Environment
from shared.db import bulk, locks, rows, tables
from shared.db.locks import Lock
from shared.db.tables import healing_settings, progress
from shared.people.rules import DEFAULT

# Raise this when a release changes what the rules make of the same inputs: open days then heal.
RULES_VERSION = 6
_INSIST = "`daykeeper backfill --my-settings`"
_KEPT = "kept as "  # and a digest, in place of a setting's name
_ROW = f"{_KEPT}row "  # and the digest of a row that has no `from`
_is_row = healing_settings.c.name.startswith(_ROW)
_DATED = tables.shifts, tables.patterns, tables.policies, tables.leave_types
_is_in_force = ~healing_settings.c.name.startswith(_KEPT)


def digest(*values: object) -> str:
    return _hash([RULES_VERSION, *values])


def _hash(value: object) -> str:
    return blake2s(msgspec.json.encode(value), digest_size=8).hexdigest()


def rules_digest(app: App) -> str:
    """Each person's progress has the one under which their days were worked out."""
    return digest(app.settings.attendance_rules)


def remember(db: Connection, app: App) -> None:
    locks.take(db, Lock.PLANNING)
    values = msgspec.json.encode(msgspec.structs.astuple(app.settings.attendance_rules)).decode()
    name = _KEPT + rules_digest(app)
    bulk.insert_missing(db, healing_settings, ["name", "value"], [(name, values)])
    if not rows.exists(db, _is_row):
        take_in_undated(db)


def take_in_undated(db: Connection) -> bool:
    """Whether plain SQL has changed what holds from the start, since this was last asked.

    An entry would have dated that change after the latest closing. Plain SQL leaves no old values
    to go by, so for closed days its change is one of settings, and owes nothing.
    """
    is_edited, gone, added = _undated(db)
    bulk.delete(db, healing_settings, list(zip(gone)))
    bulk.insert_missing(db, healing_settings, ["name", "value"], [(name, "") for name in added])
    return is_edited


def has_undated_edit(db: Connection) -> bool:
    """One that is still to be taken in."""
    return _undated(db)[0]


def _undated(db: Connection) -> tuple[bool, set[str], set[str]]:
    """Whether any that bears on days differs, and the digests that are gone and are new."""
    undated = [each.select().where(each.c["from"].is_(None)) for each in _DATED]
    recorded = sa.select(healing_settings.c.name).where(_is_row)
    names, *found = rows.together(db, recorded, *undated, tables.locations.select())
    old, new = {name for (name,) in names}, {}
    for table, theirs in zip((*_DATED, tables.locations), found, strict=True):
        for row in rows.as_values(table, theirs):
            said = {
                k: str(v)
                for k, v in row.items()
                if v is not None and k not in ("id", "until", "implied")
            }
            # Any other new row bears on nobody until it is named.
            is_general = table is tables.shifts or row["name"].casefold() == DEFAULT
            new[_ROW + _hash(said)] = is_general
    gone, added = old - new.keys(), new.keys() - old
    return bool(old) and bool(gone or any(map(new.get, added))), gone, added


def recall(db: Connection, app: App, rules: str) -> App | None:
    """With the settings that had this digest, unless it is another release's."""
    for row in rows.matching(db, healing_settings, healing_settings.c.name == _KEPT + rules):
        named = dict(zip(AttendanceRules.__struct_fields__, json.loads(row["value"]), strict=False))
        old = msgspec.structs.asdict(msgspec.convert(named, AttendanceRules))
        then = replace(app, settings=msgspec.structs.replace(app.settings, **old))
        if rules_digest(then) == rules:
            return then
    return None


def check(db: Connection, app: App) -> None:
    """The function app records its settings. Any other process must have the same."""
    if app.settings.env is not Environment.PRODUCTION:
        return
    theirs, ours = _recorded(db), _ours(app)
    if theirs == ours:
        return
    # With nothing on record, the rows themselves say whether these settings made them.
    made_history = not (theirs or rows.exists(db, progress.c.rules != rules_digest(app)))
    if app.host.is_production_site(app.settings) or made_history:
        adopt(db, app)
    elif theirs:
        differences = "; ".join(
            f"{name} is {ours.get(name, 'unknown')} here and {theirs.get(name, 'unknown')} there"
            for name in sorted(ours | theirs)
            if ours.get(name) != theirs.get(name)
        )
        raise Misconfigured(
            f"Production's attendance is worked out with other settings than these: {differences}. "
            f"Use the function app's or, to replace them, run {_INSIST}."
        )
    else:
        raise Misconfigured(
            "Production's attendance may have been worked out with other settings than these. The "
            f"function app records its own at its next tick: wait for that, or run {_INSIST}."
        )


def record(app: App) -> None:
    """At every tick, so that laptops are held to a new setting within minutes."""
    settings = app.settings
    is_live = settings.env is Environment.PRODUCTION and app.host.is_production_site(settings)
    if is_live and app.database.read(_recorded) != _ours(app):
        app.database.write(adopt, app)


def adopt(db: Connection, app: App) -> None:
    locks.take(db, Lock.PLANNING)
    db.execute(healing_settings.delete().where(_is_in_force))
    bulk.insert(db, healing_settings, ["name", "value"], list(_ours(app).items()))


def _ours(app: App) -> dict[str, str]:
    rules = msgspec.structs.asdict(app.settings.attendance_rules)
    named = {variable(name): str(value) for name, value in rules.items()}
    return named | {"the version of the rules": str(RULES_VERSION)}


def _recorded(db: Connection) -> dict[str, str]:
    return {row["name"]: row["value"] for row in rows.matching(db, healing_settings, _is_in_force)}
