"""How dates, times, amounts and lists are written. Templates have these as filters."""

import re
from collections.abc import Callable, Collection
from datetime import date, tzinfo
from itertools import islice

from shared.core.clock import Instant, hours_and_minutes, local, long_date
from shared.core.spans import Span


def short_date(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def plain_date(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def month_name(month: Span | date) -> str:
    return f"{month.first if isinstance(month, Span) else month:%B %Y}"


def period(span: Span) -> str:
    """`June 2026`, or `21 May 2026 to 20 Jun 2026`."""
    if span == Span.month(f"{span.first:%Y-%m}"):
        return month_name(span)
    return " to ".join(dict.fromkeys(map(plain_date, span)))


def clock_time(instant: Instant, zone: tzinfo) -> str:
    return f"{local(instant, zone):%H:%M}"


def moment(instant: Instant, zone: tzinfo) -> str:
    return f"{plain_date(local(instant, zone))}, {clock_time(instant, zone)}"


def number(amount: float) -> str:
    return f"{amount:,.2f}".rstrip("0").rstrip(".")


def count(amount: float, one: str, many: str = "") -> str:
    """`1 day`, `1,200 days`."""
    return f"{number(amount)} {one if amount == 1 else many or f'{one}s'}"


def some(names: Collection[object], most: int = 20) -> str:
    """`E1, E2 and 7 more`."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(str, islice(names, most))) + more


def sentence(text: object) -> str:
    """`missing_out` as `Missing out`. Only the first word is touched."""
    first, space, rest = str(text).partition(" ")
    return first[:1].upper() + first[1:].replace("_", " ") + space + rest


def initials(name: str) -> str:
    """Of its first word and its last."""
    letters = re.findall(r"(?:^|\s)[^\w\s]*(\w)", name)
    return "".join([*letters[:1], *letters[1:][-1:]]).upper()


FILTERS: dict[str, Callable[..., str]] = {
    "long_date": long_date,
    "short_date": short_date,
    "plain_date": plain_date,
    "month_name": month_name,
    "period": period,
    "clock_time": clock_time,
    "moment": moment,
    "hours": hours_and_minutes,
    "number": number,
    "counted": count,
    "sentence": sentence,
    "initials": initials,
}
