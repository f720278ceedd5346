"""Employees, their terms and requests, and their locations, calendars and terminals."""

import sqlalchemy as sa
from sqlalchemy import Boolean, Column, Date, Float, ForeignKey, Integer, Time

from shared.core import vocabulary
from shared.db.tables.columns import (
    Address,
    Id,
    Label,
    Sentence,
    dated,
    employee,
    key,
    optional,
    required,
    serial,
    table,
    word,
)
from shared.db.types import Name, Timestamp

employees = table(
    "employees",
    key("id", Id),
    required("name", Label),
    optional("email", Address),
    required("joined", Date),
    optional("left", Date),
    # While this equals `joined`, that date is only a guess from a punch log.
    optional("first_punch", Date),
    optional("manager", Id),
    optional("department", Label),
    optional("pay_group", Id),
)

# The periods before a rehire. `employees` has the latest.
past_employments = table(
    "past_employments",
    employee(),
    key("joined", Date),
    required("left", Date),
)

# What the last row without `from` said of each term, so that saying it again changes nothing.
# Until a second row comes, `assignments` has that.
undated_terms = table(
    "undated_terms",
    employee(),
    key("term", Id),
    optional("value", Id),
)

assignments = table(
    "assignments",
    serial(),
    required("employee", Id, ForeignKey("employees.id", ondelete="CASCADE")),
    optional("from", Date),
    required("location", Id, ForeignKey("locations.name")),
    optional("shift", Id),
    optional("badge", Id),
    # In these three, NULL leaves the term as it was, and empty text ends it.
    optional("weekend", Id),
    optional("policy", Id),
    optional("exempt", Boolean),
    # Which of location, shift and badge the row set, though perhaps to what they already were.
    optional("stated", Id),
    optional("remote", Boolean),  # As `exempt`. They may use the console's timer.
    known_by=("employee", "from"),
)


locations = table(
    "locations",
    key("name", Id),
    required("timezone", Id),
    required("weekend", Id, default="Sat Sun"),
    required("directions", word(vocabulary.Directions), default="trust"),
)

shifts = table(
    "shifts",
    serial(),
    required("name", Id),
    required("start", Time),
    required("end", Time),
    optional("location", Id, ForeignKey("locations.name")),
    *dated(),
    known_by=("name", "location", "from"),
)

holidays = table(
    "holidays",
    serial(),
    required("date", Date),
    required("name", Sentence),
    optional("location", Id, ForeignKey("locations.name")),
    required("kind", word(vocabulary.HolidayKind), default="public"),
    known_by=("date", "location"),
)

# A location's changes. `locations` has what held before them.
weekends = table(
    "weekends",
    key("location", Id, ForeignKey("locations.name", ondelete="CASCADE")),
    key("from", Date),
    required("weekend", Id),
    optional("timezone", Id),  # In these two, NULL keeps the earlier value.
    optional("directions", word(vocabulary.Directions)),
    required("implied", Boolean, default="0"),
)

patterns = table(
    "patterns",
    serial(),
    required("name", Id),
    required("days", Sentence),
    required("start", Date),
    *dated(),
    known_by=("name", "from"),
)

rosters = table(
    "rosters",
    employee(),
    key("date", Date),
    required("shift", Id),
    optional("to", Date),  # Only plain SQL sets it: `rosters.save` writes a row for each day.
)


requests = table(
    "requests",
    serial(),  # never used again, so a page cannot take one request for another
    required("employee", Id, ForeignKey("employees.id", ondelete="CASCADE")),
    required("date", Date),
    required("number", Integer),  # among that day's requests, from 1
    optional("first_in", Time),
    optional("last_out", Time),
    optional("remote", Boolean),
    required("reason", Sentence),
    required("asked_at", Timestamp()),
    required("state", word(vocabulary.RequestState), default="waiting"),
    optional("by", Address),  # who answered
    optional("answer", Sentence),
    optional("answered_at", Timestamp()),
    optional("break_minutes", Integer),
    # The rest are for time away, which runs from `date`.
    optional("type", Id),
    optional("to", Date),
    optional("from_half", word(vocabulary.Half)),
    optional("to_half", word(vocabulary.Half)),
    required("gives_back", Boolean, default="0"),
    optional("leave", Label),  # the one that it became, or that it gives back
    known_by=("employee", "date", "number"),
    affects_pay=False,
)

allowances = table(
    "allowances",
    serial(),
    required("type", Id),
    optional("policy", Id),  # NULL is everybody's
    *dated(),
    required("days", Float),
    optional("accrual", word(vocabulary.Accrual)),
    optional("carry_over", Float),
    optional("overdraft", Float),
    optional("year_starts", Name(16)),
    known_by=("type", "policy", "from"),
    affects_pay=False,
)

leave_credits = table(
    "leave_credits",
    employee(),
    key("type", Id),
    key("date", Date),
    required("days", Float),
    optional("expires", Date),
    optional("reason", Sentence),
)


def _location() -> Column[str]:
    return key("location", Id, ForeignKey("locations.name", ondelete="CASCADE"))


terminals = table(
    "terminals",
    key("serial", Id),
    required("location", Id, ForeignKey("locations.name")),
    optional("name", Label),
    optional("direction", word(vocabulary.Direction)),
)

relays = table(
    "relays",
    _location(),
    key("token_hash", Id),
    optional("last_contact", Timestamp()),
    required("requests", Integer, default="0"),  # in the minute of the last contact
)

# What a location's relays have seen of each terminal, approved or not.
contacts = table(
    "terminal_contacts",
    _location(),
    key("serial", Id),
    required("pinned_ip", Id),  # It follows `last_ip` until the terminal is approved.
    required("last_ip", Id),
    required("last_contact", Timestamp()),
    optional("last_punch", Timestamp()),
    optional("clock_error_seconds", sa.BigInteger),
    optional("last_unreadable", Timestamp()),
)

held_punches = table(
    "held_punches",
    _location(),
    key("terminal", Id),
    key("time", Timestamp()),
    key("badge", Id),
    optional("direction", word(vocabulary.Direction)),
    required("ip", Id),
    required("hold", word(vocabulary.Hold)),
)
