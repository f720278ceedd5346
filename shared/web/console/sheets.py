"""The tables that HR edits in the console, and the words for their columns."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Table

from shared.core.clock import zone_names
from shared.core.vocabulary import MONTHS, LeaveStatus
from shared.db.rows import Filter, Values
from shared.db.tables import metadata
from shared.history.entries import Entry
from shared.imports import kinds
from shared.imports.kinds import Kind
from shared.pay import layouts
from shared.schedules.schedule import WEEKDAYS
from shared.web.console import rows
from shared.web.console.rows import LOCATION_OR_ALL, NO_OR_YES, Field, fixed


class Sheet(NamedTuple):
    kind: Kind
    title: str
    one: str
    about: str
    keys: Sequence[str]
    listed: Sequence[str]  # The first names a row.
    fields: Sequence[Field]

    @property
    def is_dated(self) -> bool:
        """Whether a change can be made from a date, which leaves the past alone."""
        return "from" in self.keys and not self.is_personal

    @property
    def is_personal(self) -> bool:
        """Its rows are about people and dates, and are too many to list at once."""
        return any(field.name == "employee" for field in self.fields)

    @property
    def table(self) -> Table:
        return metadata.tables[self.kind]

    def key(self, row: Values) -> Values:
        return {name: row[name] for name in self.keys}

    def rows(self, db: Connection) -> list[Values]:
        export = kinds.of(self.kind).export
        assert export  # Each of these kinds exports itself.
        return [dict(row) for row in export(db, Filter())]

    def save(self, entry: Entry, row: Values) -> None:
        kinds.of(self.kind).save(entry, [dict(row)])

    def remove(self, entry: Entry, row: Values) -> None:
        kinds.of(self.kind).remove(entry, [self.key(row)])


def _minutes(name: str, label: str, hint: str, empty: str = "Off") -> Field:
    return Field(name, f"{label} (minutes)", hint, "number", empty=empty)


_NAME = Field("name", "Name", required=True)
_FROM = Field("from", "From", "Empty: all days that are not closed.", "date", empty="The start")
_WHERE = Field("location", "Location", choices=LOCATION_OR_ALL, empty="Every location")
_DIRECTIONS = fixed(("trust", "People press them"), ("ignore", "Ignore them"))
_HOLIDAY_KINDS = fixed(
    ("public", "A day off"),
    ("half", "A half day"),
    ("optional", "Optional: an ordinary day"),
    ("working", "A weekend that is worked"),
)
_DAYS_OFF = fixed(
    ("", "Always"), ("sandwich", "Unless between unpaid days"), ("worked", "Only when worked")
)
_BY_NAME = "", "As its name says"
_LEAVE_STATUSES = fixed(*((each, each.title()) for each in LeaveStatus))
_HALVES = ("first", "First half"), ("second", "Second half"), ("either", "Either half")

_SHEETS = (
    Sheet(
        Kind.LOCATIONS, "Locations", "location",
        "Where people work. Each has a time zone and a weekend.",
        ("name", "from"), ("name", "timezone", "weekend", "from"),
        (
            _NAME,
            Field("timezone", "Time zone", "Such as Asia/Kolkata.", required=True,
                  suggestions=zone_names),
            Field("weekend", "Weekend", "Such as Sat Sun, Sun 2nd Sat, or none.",
                  default="Sat Sun"),
            Field("directions", "In and out keys", "On its terminals.", choices=_DIRECTIONS),
            _FROM,
        ),
    ),
    Sheet(
        Kind.SHIFTS, "Shifts", "shift",
        "The hours that people are meant to work. Without shifts, nobody is late.",
        ("name", "location", "from"), ("name", "start", "end", "location", "from"),
        (
            _NAME,
            Field("start", "Starts", type="time", required=True),
            Field("end", "Ends", "A night shift ends the next day.", "time", required=True),
            _WHERE,
            _FROM,
        ),
    ),
    Sheet(
        Kind.PATTERNS, "Patterns", "pattern",
        "Shifts and days off that repeat, for crews that rotate.",
        ("name", "from"), ("name", "days", "start", "from"),
        (
            _NAME,
            Field("days", "Days", "Shifts in order, such as A A B B C C off off.", required=True),
            Field("start", "First day", "Any date on which it begins again.", "date",
                  required=True),
            _FROM,
        ),
    ),
    Sheet(
        Kind.HOLIDAYS, "Holidays", "holiday",
        "Days off, half days, and weekends that are worked.",
        ("date", "location"), ("name", "date", "kind", "location"),
        (
            _NAME,
            Field("date", "Date", type="date", required=True),
            Field("kind", "Kind", choices=_HOLIDAY_KINDS),
            _WHERE,
        ),
    ),
    Sheet(
        Kind.POLICIES, "Policies", "policy",
        "What counts as late, as a break and as overtime. Without one, nothing is deducted.",
        ("name", "from"),
        ("name", "from", "grace_minutes", "daily_overtime_minutes", "weekly_overtime_minutes"),
        (
            _NAME._replace(hint="The one named default covers those with none.", default="default"),
            _FROM,
            _minutes("grace_minutes", "Grace", "Later than this is a late mark. Empty: 10.", "10"),
            Field("late_marks_per_half_day", "Late marks that cost half a day",
                  "In each month. Empty: they cost nothing.", "number"),
            _minutes("full_day_minutes", "Full day", "A shorter day pays half. Empty: off."),
            _minutes("break_minutes", "Least break", "Taken off a long day. Empty: off."),
            _minutes("break_after_minutes", "Long day", "The least break applies over this."),
            _minutes("paid_break_minutes", "Paid break", "A gap up to this counts as work."),
            _minutes("daily_overtime_minutes", "Daily overtime after",
                     "Or the word shift, for its length. Empty: off.")._replace(type="text"),
            _minutes("weekly_overtime_minutes", "Weekly overtime after", "2400 is 40 hours."),
            Field("week_starts", "The week starts on",
                  choices=fixed(("", "Mon"), *((day, day) for day in WEEKDAYS[1:]))),
            _minutes("overtime_step_minutes", "Overtime step", "It is rounded down to this."),
            Field("approve_overtime", "Overtime needs approval", choices=NO_OR_YES),
            Field("overtime_from", "Work before the shift",
                  choices=fixed(("", "Can be overtime"), ("shift end", "Is never overtime"))),
            _minutes("overtime_minimum_minutes", "Least overtime", "A day with less has none."),
            Field("early_marks", "Leaving early is a mark too", choices=NO_OR_YES),
            Field("days_off", "Days off are paid", choices=_DAYS_OFF),
            Field("works_holidays", "Shifts on holidays are expected", choices=NO_OR_YES),
            Field("rest_day_work", "Work on a day off earns",
                  choices=fixed(("", "Pay"), ("time off", "Time off"))),
            Field("time_off_days", "Time off expires after (days)", "Empty: 90.", "number"),
            Field("unpaid_leave", "Unpaid types of leave", "Beside those that are so for all."),
        ),
    ),
    Sheet(
        Kind.LEAVE_TYPES, "Leave types", "leave type",
        "What each pays. Usual ones, such as Sick, Unpaid and On duty, need not be listed.",
        ("name", "from"), ("name", "paid", "counts_as", "from"),
        (
            _NAME,
            Field("paid", "Pays", empty=_BY_NAME[1],
                  choices=fixed(_BY_NAME, ("1", "In full"), ("0.5", "Half"), ("0", "Nothing"))),
            Field("counts_as", "Counts as", empty=_BY_NAME[1], choices=fixed(
                _BY_NAME, ("leave", "Leave"), ("duty", "Duty"), ("remote", "Work from home"))),
            _FROM,
        ),
    ),
    Sheet(
        Kind.LAYOUTS, "Layouts", "column",
        "The columns of the file that your payroll system takes. Month end offers each layout.",
        ("name", "header"), ("header", "name", "position", "value", "text"),
        (
            Field("name", "Layout", "Such as the payroll system's name.", required=True),
            Field("header", "Heading", required=True),
            Field("value", "Figure", "Such as employee, or unpaid_days + arrears_unpaid_days.",
                  suggestions=lambda: layouts.VALUES),
            Field("text", "Or a fixed text"),
            Field("position", "Place in the file", "Empty: last.", "number"),
        ),
    ),
    Sheet(
        Kind.PAY_GROUPS, "Pay groups", "pay group",
        "People who are paid by one calendar, and closed together.",
        ("name",), ("name", "period"),
        (
            _NAME._replace(hint="The one named default covers those with none."),
            Field("period", "Period", "month, month to 25, week to Sun, or 2 weeks to 2026-03-08",
                  required=True),
        ),
    ),
    Sheet(
        Kind.LEAVES, "Leave", "leave",
        "Who is away, when, and whether it is approved.",
        ("id",), ("employee", "from", "to", "type", "status"),
        (
            Field("employee", "Employee", "Their id.", required=True),
            Field("type", "Type", "Such as Annual, Sick or Unpaid.", required=True),
            Field("status", "Status", choices=_LEAVE_STATUSES, default=LeaveStatus.APPROVED),
            Field("from", "First day", type="date", required=True),
            Field("to", "Last day", type="date", required=True),
            Field("half", "Of each day", choices=fixed(("", "All"), *_HALVES)),
            Field("from_half", "Begins",
                  choices=fixed(("", "As the day does"), ("second", "At midday"))),
            Field("to_half", "Ends",
                  choices=fixed(("", "As the day does"), ("first", "At midday"))),
            Field("hours", "Or only these hours", "A permission, of 2 or fewer."),
        ),
    ),
    Sheet(
        Kind.ALLOWANCES, "Allowances", "allowance",
        "The leave that people earn. With one, they ask for leave here, and see their balances.",
        ("type", "policy", "from"), ("type", "days", "accrual", "carry_over", "policy", "from"),
        (
            Field("type", "Type", "Such as Annual, Casual or Sick.", required=True),
            Field("days", "Days in a year", required=True),
            Field("from", "From", "Nothing is credited or taken before.", "date", required=True),
            Field("accrual", "Credited", empty="As each year starts",
                  choices=fixed(("yearly", "As each year starts"), ("monthly", "Monthly"))),
            Field("year_starts", "The year starts in",
                  choices=fixed(("", "Jan"), *((month, month) for month in MONTHS[1:]))),
            Field("carry_over", "Carried over", "The most days. Empty: all.", empty="All"),
            Field("overdraft", "Overdraft", "Days that may be taken in advance."),
            Field("policy", "For", empty="Everybody",
                  choices=rows.names_in(metadata.tables["policies"], first=[("", "Everybody")])),
        ),
    ),
    Sheet(
        Kind.LEAVE_CREDITS, "Leave credits", "leave credit",
        "Opening balances, and days that are granted or taken away.",
        ("employee", "type", "date"), ("employee", "type", "date", "days", "expires"),
        (
            Field("employee", "Employee", "Their id.", required=True),
            Field("type", "Type", "Such as Annual.", required=True),
            Field("date", "Date", type="date", required=True),
            Field("days", "Days", "Negative to take them away.", required=True),
            Field("expires", "Use by", "Empty: no limit.", "date"),
            Field("reason", "Reason"),
        ),
    ),
)  # fmt: skip

SHEETS = {str(sheet.kind): sheet for sheet in _SHEETS}
