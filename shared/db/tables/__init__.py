"""The tables as the code sees them. The migrations add the indexes, checks and triggers."""

from shared.db.tables.columns import metadata
from shared.db.tables.days import *
from shared.db.tables.follow_ups import *
from shared.db.tables.people import *
from shared.db.tables.service import *
