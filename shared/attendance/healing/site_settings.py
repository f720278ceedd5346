"""Production's history is worked out by the function app's attendance settings, and no others.

A change of settings recomputes every open day, so a laptop with its own would rewrite them all.
"""

import msgspec
import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance.healing.digests import RULES_VERSION, digest
from shared.db import locks
from shared.db.locks import Lock
from shared.db.tables import healing_settings, progress
from shared.errors import Misconfigured
from shared.settings import variable
from shared.vocabulary import Environment

_CURE = (
    "Use the function app's settings or, to replace them, run `daykeeper backfill --my-settings`."
)


def check(db: Connection, app: App) -> None:
    """The function app records its settings. Any other process must have the same."""
    if app.settings.env is not Environment.PRODUCTION:
        return
    theirs, ours = dict(db.execute(healing_settings.select()).all()), _ours(app)
    if theirs == ours:
        return
    if app.host.is_production_site(app.settings) or (not theirs and _made_history(db, app)):
        adopt(db, app)
        return
    differences = [
        f"{name} is {ours.get(name, 'unknown')} here and {value} there"
        for name, value in sorted(theirs.items())
        if ours.get(name) != value
    ]
    which = f": {'; '.join(differences)}" if differences else ""
    raise Misconfigured(
        f"Production's attendance was worked out with other settings than these{which}. {_CURE}"
    )


def adopt(db: Connection, app: App) -> None:
    locks.take(db, Lock.PLANNING)
    db.execute(healing_settings.delete())
    db.execute(healing_settings.insert(), [{"name": n, "value": v} for n, v in _ours(app).items()])


def _ours(app: App) -> dict[str, str]:
    rules = msgspec.structs.asdict(app.settings.attendance_rules)
    named = {variable(name): str(value) for name, value in rules.items()}
    return named | {"the version of the rules": str(RULES_VERSION)}


def _made_history(db: Connection, app: App) -> bool:
    """With nothing on record, the rows themselves say which settings made them."""
    used = set(db.scalars(sa.select(progress.c.rules).distinct())) - {None}
    rules = app.settings.attendance_rules
    return used <= {digest(rules, version=each + 1) for each in range(RULES_VERSION)}
