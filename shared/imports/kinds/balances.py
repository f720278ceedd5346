"""Files of allowances, and of leave credits, which are often another system's balances."""

import calendar
import re
from collections.abc import Iterator, Set
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from shared.attendance.balances import COMP_OFF
from shared.core.errors import BadValue, Use
from shared.core.vocabulary import MONTHS, Accrual, type_key
from shared.db import tables
from shared.db.rows import Values
from shared.history import dated
from shared.imports import headers
from shared.imports.columns import DATE, KEY, NAMED, NEW, OPTIONAL, Column
from shared.imports.formats import MISQUOTED, Grid, Line
from shared.imports.headers import Header
from shared.imports.kind import FileKind, by_name, every_row
from shared.imports.options import Options
from shared.imports.table import Table, Written
from shared.imports.values import BLANKS, OneOf, days, identifier, one_of, text, tidy
from shared.leave import allowances

_month = OneOf(
    MONTHS,
    {
        word: month
        for n, month in enumerate(MONTHS, 1)
        for word in (month, calendar.month_name[n], str(n), f"{n:02}")
    },
)
_accrual = one_of(Accrual, {Accrual.YEARLY: "annual, annually, year", Accrual.MONTHLY: "month"})
_TYPE = Column(
    "type", KEY, text(100), "leave type, time off type, leave type name, leave name, leave"
)

ALLOWANCES = FileKind(
    [
        _TYPE,
        Column("policy", OPTIONAL, identifier, "policy name", hints="policy"),
        Column("from", KEY, DATE, "effective from, effective date, from date, valid from, since"),
        Column("days", NEW, days, "days per year, days a year, annual allocation, entitlement"),
        Column("accrual", OPTIONAL, _accrual, "frequency", hints="accrual"),
        Column("carry_over", OPTIONAL, days, "carry forward, max carry forward", hints="carry",
               blanks="all, unlimited"),
        Column("overdraft", OPTIONAL, days, "negative balance", hints="negative"),
        Column("year_starts", OPTIONAL, _month, "year start, leave year", hints="start starts"),
    ],
    allowances.save,
    allowances.remove,
    lambda db, only: dated.standing(db, tables.allowances),
    read=lambda table: table.records(_refuse_hours),
)  # fmt: skip


def _at_site(db: Connection) -> FileKind:
    types = {*allowances.load(db).types, type_key(COMP_OFF)}
    return replace(LEAVE_CREDITS, reshape=partial(_as_rows, types))


def _as_rows(types: Set[str], grid: Grid, options: Options) -> Grid | None:
    """A report with a column for each of the site's types becomes a row for each balance."""
    for top, cells in grid.possible_headers:
        names = (re.sub(r"(?i)\b(closing|balance|bal|days)\b|[()]", "", cell) for cell in cells)
        found = {at: name.strip() for at, name in enumerate(names) if type_key(name) in types}
        if found and headers.match(cells, [NAMED], {}):
            return _unpivoted(grid, top, cells, found)
    return None


def _unpivoted(grid: Grid, top: int, header: list[str], types: dict[int, str]) -> Grid:
    others = [
        at for at, cell in enumerate(header) if at not in types and "total" not in cell.lower()
    ]

    def lines() -> Iterator[Line]:
        for line, raw in (each for each in grid.lines() if each[0] > top):
            cells = [tidy(cell or "") for cell in raw] + [""] * len(header)
            first = next(filter(None, cells), "")
            if raw is MISQUOTED or any(cells[len(header) :]):
                yield line, MISQUOTED
            elif not headers.is_footer(first, raw, len(header)):
                filled = (at for at in types if cells[at].lower() not in BLANKS)
                yield from (
                    (line, [*(cells[n] for n in others), types[at], cells[at]]) for at in filled
                )

    note = f"Read as a balance of each of these: {', '.join(types.values())}."
    return Grid(
        lines, grid.sheet, [*(header[at] for at in others), "type", "days"], [*grid.notes, note]
    )


def _refuse_hours(table: Table, row: Values, written: Written) -> None:
    """Only the site knows how many hours make its day."""
    if re.search(r"(?i)hour|\bhrs?\b", f"{table.header.name_of('days')} {row.pop('unit', '')}"):
        raise BadValue("days", "it is in hours", "give it in days")


def _beside_debits(header: Header) -> Header:
    """A ledger fills in one of its two columns."""
    if "debit" not in header.places:
        return header
    columns = [c._replace(need=OPTIONAL) if c.name == "days" else c for c in header.columns]
    return header._replace(columns=columns)


def _take_debit(table: Table, row: Values, written: Written) -> None:
    _refuse_hours(table, row, written)
    debit, heading = row.pop("debit", None), table.header.name_of("days").lower()
    if debit and "opening" in heading:
        cure = Use("map", "days=HEADER", "for the closing balance")
        raise BadValue("debit", "it may be leave that is also recorded", cure, Use("ignore"))
    if debit and not re.search("balance|available|remaining", heading):  # That is after it.
        row["days"] = (row.get("days") or 0) - abs(debit)
    elif row.get("days", 0) is None:
        raise BadValue("days", "it is empty, and needs a value")
    if re.fullmatch(_DEBIT, (row.pop("way", None) or "").lower()) and "days" in row:
        row["days"] = -abs(row["days"])


_DEBIT = r"debit(ed)?|dr\.?|deduct(ed|ion)?"
LEAVE_CREDITS = FileKind(
    [
        NAMED,
        _TYPE,
        Column("date", KEY, DATE, "as of, as on, as of date, as on date, balance date, "
               "effective date"),
        Column("days", NEW, days, "closing balance, current balance, available balance, "
               "leave balance, balance, balance days, available, remaining, remaining days, "
               "number of days, no of days, opening balance, credit, credited, credit days, "
               "days credited", instead="debit"),
        Column("debit", OPTIONAL, days, "debited, debit days, days debited, dr, deducted",
               hints="debit"),
        Column("way", OPTIONAL, str, "credit debit, debit credit, cr dr, dr cr, transaction type",
               signs=_DEBIT),
        Column("expires", OPTIONAL, DATE, "expiry, expiry date, expires on, valid until, valid to",
               hints="expiry expiration"),
        Column("unit", OPTIONAL, str, "units, uom"),
        Column("reason", OPTIONAL, text(500), "remarks, note, notes, comment, description"),
    ],
    by_name(allowances.save_credits),
    by_name(allowances.remove_credits),
    every_row(tables.leave_credits, "employee", "type", "date"),
    filters="dates, employee",
    exported=", ".join(tables.leave_credits.c.keys()),
    at_site=_at_site,
    mend=_beside_debits,
    read=lambda table: table.records(_take_debit),
    harmless="joining joined hire birth",
)  # fmt: skip
