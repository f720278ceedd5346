"""Holidays from an ICS calendar, with recurrence. Each day of an event counts as a line."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any

import icalendar
import recurring_ical_events

from shared.clock import days
from shared.errors import Refusal, TooLarge
from shared.imports.formats.grid import Grid
from shared.imports.request import Upload
from shared.spans import Span

_YEARS_AHEAD, _MOST_DAYS = 10, 20_000


def grid(upload: Upload, encoding: str, today: date) -> Grid:
    horizon = date(today.year + _YEARS_AHEAD, 12, 31)
    try:
        with upload.text(encoding, newline=None) as file:
            calendar = icalendar.Calendar.from_ical(file.read())
        timed = [event for event in calendar.walk("VEVENT") if not _is_all_day(event)]
        calendar.subcomponents = [c for c in calendar.subcomponents if c not in timed]
        rows = list(islice(_days(calendar, horizon), _MOST_DAYS + 1))
    except (ValueError, KeyError, TypeError, OverflowError) as error:
        raise Refusal(f"{upload.name} is not a calendar that can be read: {error}.") from None
    if len(rows) > _MOST_DAYS:
        raise TooLarge(
            f"{upload.name} has over {_MOST_DAYS:,} days of events. Is it a holiday list?"
        )
    notes = (
        [f"Events that are not all-day are not holidays: {len(timed)} left out."] if timed else []
    )
    return Grid(lambda: enumerate(rows, 1), header=("date", "name"), notes=notes)


def _is_all_day(event: Any) -> bool:
    """Outlook writes an all-day event as midnight to midnight."""
    if not isinstance(event.start, datetime):
        return True
    return event.start.time() == time.min and event.end - event.start >= timedelta(hours=23)


def _days(calendar: Any, horizon: date) -> Iterator[tuple[str, str]]:
    events = calendar.walk("VEVENT")
    if not events:
        return
    # A rule with no end stops at the horizon, and a dated event beyond it is still read.
    horizon = max(horizon, *(_date(event.start) for event in events))
    earliest = min(_date(event.start) for event in events) - days(1)
    event: Any
    for event in recurring_ical_events.of(calendar).after(earliest):
        first = _date(event.start)
        if first > horizon:
            return
        if str(event.get("STATUS", "")).upper() != "CANCELLED":
            ends = (
                event.end - timedelta(seconds=1)
                if isinstance(event.end, datetime)
                else event.end - days(1)
            )
            for day in Span(first, max(first, _date(ends))).dates():
                yield day.isoformat(), str(event.get("SUMMARY", "")).strip() or "Holiday"


def _date(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment
