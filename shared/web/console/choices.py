"""What HR's forms offer in their lists."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

import sqlalchemy as sa
from sqlalchemy import Connection, Table

from shared.db import tables
from shared.web.console.rows import Choices

Source = Callable[[Connection], Choices]


def fixed(*pairs: tuple[str, str]) -> Source:
    return lambda db: pairs


def names_in(*sources: Table, first: Choices = ()) -> Source:
    def find(db: Connection) -> Choices:
        names = (db.scalars(sa.select(each.c.name).distinct()).all() for each in sources)
        return [*first, *((name, name) for each in names for name in sorted(each))]

    return find


@cache
def zones() -> list[str]:
    return sorted(name for name in available_timezones() if "/" in name or name == "UTC")


LOCATION_OR_ALL = names_in(tables.locations, first=[("", "Every location")])
NO_OR_YES = fixed(("", "No"), ("true", "Yes"))
