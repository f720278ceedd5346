"""The tables as the code sees them. The migrations add the CHECK constraints and triggers."""

from shared.db.tables.clocking import *  # noqa: F403
from shared.db.tables.columns import metadata as metadata
from shared.db.tables.console import *  # noqa: F403
from shared.db.tables.corrections import *  # noqa: F403
from shared.db.tables.days import *  # noqa: F403
from shared.db.tables.follow_ups import *  # noqa: F403
from shared.db.tables.healing import *  # noqa: F403
from shared.db.tables.history import *  # noqa: F403
from shared.db.tables.imports import *  # noqa: F403
from shared.db.tables.pay import *  # noqa: F403
from shared.db.tables.people import *  # noqa: F403
from shared.db.tables.schedules import *  # noqa: F403
from shared.db.tables.service import *  # noqa: F403
