"""Locations and their calendars."""

from sqlalchemy import Date, ForeignKey, Time

from shared import vocabulary as words
from shared.db.tables.columns import (
    Id,
    Sentence,
    key,
    optional,
    required,
    serial,
    table,
    unique_with_null,
    word,
)

locations = table(
    "locations",
    key("name", Id),
    required("timezone", Id),
    required("weekend", Id, default="Sat Sun"),
    required("directions", word(words.Directions), default="trust"),
)

shifts = table(
    "shifts",
    serial(),
    required("name", Id),
    required("start", Time),
    required("end", Time),
    optional("location", Id, ForeignKey("locations.name")),
    *unique_with_null("shifts", "name", "location"),
    known_by=("name", "location"),
)

holidays = table(
    "holidays",
    serial(),
    required("date", Date),
    required("name", Sentence),
    optional("location", Id, ForeignKey("locations.name")),
    *unique_with_null("holidays", "date", "location"),
    known_by=("date", "location"),
)
