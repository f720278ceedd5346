"""Holidays from an ICS calendar, with recurrence. Each day of an event counts as a line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from datetime import date, datetime, time, timedelta
from itertools import islice, takewhile
from time import thread_time
from typing import Any

import icalendar
from dateutil.rrule import rrulestr

from shared.core.clock import days
from shared.core.errors import Refusal, TooLarge
from shared.imports.formats import Cells, Grid
from shared.imports.options import Upload

_YEARS_AHEAD, _MOST_DAYS, _MOST_SECONDS = 10, 20_000, 2
# What a rule of each frequency may say. With more, one that never matches could run for minutes.
_PLAIN = {"FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST"}
_BY_MONTH = _PLAIN | {"BYDAY", "BYMONTH", "BYMONTHDAY", "BYSETPOS"}
_PARTS = {
    "DAILY": _PLAIN | {"BYDAY"},
    "WEEKLY": _PLAIN | {"BYDAY"},
    "MONTHLY": _BY_MONTH,
    "YEARLY": _BY_MONTH | {"BYYEARDAY", "BYWEEKNO"},
}
_MOST_VALUES = 31
_READ = "BEGIN|END|UID|SUMMARY|STATUS|DTSTART|DTEND|DURATION|RRULE|RDATE|EXDATE|RECURRENCE-ID"
# Google's calendars say so in the description, and HR systems' in the category.
_OPTIONAL = re.compile(
    r"(?im)^(DESCRIPTION|CATEGORIES)\b[^:\n]*:"
    r"(observance|(restricted|optional|floating)( holidays?)?)(\\n.*| *)$"
)
_TIMED_START = re.compile(r"^DTSTART\b.*:\d{8}T(?!000000)\d{6}Z?$", re.MULTILINE | re.IGNORECASE)


def grid(upload: Upload, encoding: str, today: date) -> Grid:
    horizon = date(today.year + _YEARS_AHEAD, 12, 31)
    with upload.text(encoding, newline=None) as file:
        texts = _event_texts(file.read(), upload)
    deadline = thread_time() + _MOST_SECONDS
    try:
        parsed = _in_time([t for t in texts if not _TIMED_START.search(t)], deadline, upload)
        events = list(filter(_is_all_day, map(icalendar.Event.from_ical, parsed)))
        moved = _moved(events)
        found = (_days(e, moved, horizon) for e in _in_time(events, deadline, upload))
        rows = list(islice((row for each in found for row in each), _MOST_DAYS + 1))
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        cause = str(error)[:300].rstrip(".")
        raise Refusal(f"{upload.name} is not a calendar that can be read: {cause}.") from None
    if len(rows) > _MOST_DAYS:
        raise TooLarge(
            f"{upload.name} has over {_MOST_DAYS:,} days of events. Is it a holiday list?"
        )
    timed = len(texts) - len(events)
    notes = [f"Events that are not all-day are not holidays: {timed} left out."] if timed else []
    header = "date", "name", "kind", "status"
    return Grid(lambda: enumerate(rows, 1), header=header, notes=notes, is_calendar=True)


def _event_texts(text: str, upload: Upload) -> list[str]:
    """Each event's lines that matter, without the stray spaces that the parser would refuse."""
    lines = _OPTIONAL.sub("X-KIND:optional", re.sub(r"\n[ \t]", "", text)).split("\n")
    wanted = re.compile(rf"({_READ}|X-KIND)[;:]", re.IGNORECASE)
    kept = "\n".join(line.rstrip() for line in lines if wanted.match(line))
    # A holiday is on the date that is written, whatever the zone.
    kept = re.sub(r'(?i);TZID=("[^"\n]*"|[^;:\n]*)', "", kept)
    events = re.split(r"(?im)^(?=BEGIN:VEVENT$)", kept)[1:]
    ends = [re.search(r"(?im)^END:VEVENT$", event) for event in events]
    if not all(ends) or "END:VCALENDAR" not in kept.upper():
        raise Refusal(f"{upload.name} is a calendar that was cut short. Download it again.")
    return [event[: end.end()] for event, end in zip(events, ends, strict=True) if end]


def _in_time(items: Sequence[Any], deadline: float, upload: Upload) -> Iterator[Any]:
    for item in items:
        if thread_time() > deadline:
            raise TooLarge(f"{upload.name} has too many events to be a holiday list.")
        yield item


def _is_all_day(event: Any) -> bool:
    """Outlook writes an all-day event as midnight to midnight."""
    if "DTSTART" not in event:
        raise ValueError(f"{_name(event)!r} has no start")
    start = event["DTSTART"].dt
    if not isinstance(start, datetime):
        return True
    return start.time() == time.min and _length(event) >= timedelta(hours=23)


def _length(event: Any) -> timedelta:
    if "DTEND" in event:
        return _wall(event["DTEND"].dt) - _wall(event["DTSTART"].dt)
    length: timedelta = event["DURATION"].dt if "DURATION" in event else timedelta()
    return length


def _moved(events: Sequence[Any]) -> dict[str, set[datetime]]:
    """The dates of each series that an event of their own stands in for."""
    moved = defaultdict(set)
    for event in events:
        if "RECURRENCE-ID" in event:
            moved[str(event.get("UID"))].add(_midnight(event["RECURRENCE-ID"].dt))
    return moved


def _days(event: Any, moved: dict[str, set[datetime]], horizon: date) -> Iterator[Cells]:
    status = str(event.get("STATUS", ""))
    count = max(1, -(-_length(event) // days(1)))
    is_series = "RECURRENCE-ID" not in event
    replaced = moved.get(str(event.get("UID")), set()) if is_series else set()
    kind = "optional" if "X-KIND" in event else None
    for first in _starts(event, replaced, horizon):
        for number in range(count):
            yield (first + days(number)).date().isoformat(), _name(event), kind, status


def _starts(event: Any, replaced: Set[datetime], horizon: date) -> list[datetime]:
    first = _midnight(event["DTSTART"].dt)
    starts = {first, *_listed(event, "RDATE")}
    if "RRULE" in event:
        starts.update(islice(_repeats(event, first, horizon), _MOST_DAYS + 1))
    return sorted(starts - replaced - _listed(event, "EXDATE"))


def _repeats(event: Any, first: datetime, horizon: date) -> Iterator[datetime]:
    rule = dict(event["RRULE"])
    text = event["RRULE"].to_ical().decode()[:100]
    (frequency,), (interval,) = rule["FREQ"], rule.get("INTERVAL", [1])
    is_endless = frequency == "DAILY" and not rule.keys() & {"COUNT", "UNTIL", "BYDAY"}
    if (
        rule.keys() - _PARTS.get(frequency, set())
        or max(map(len, rule.values())) > _MOST_VALUES
        or len(rule.get("BYSETPOS", ())) > 5
        or interval < 1
        or (is_endless and interval == 1)
    ):
        raise ValueError(f"{_name(event)!r} repeats as no holiday does ({text}); remove the event")
    last = min(_midnight(each) for each in [horizon, *rule.pop("UNTIL", ())])
    endless: Any = icalendar.vRecur(rule)
    return takewhile(last.__ge__, rrulestr(endless.to_ical().decode(), dtstart=first))


def _listed(event: Any, name: str) -> set[datetime]:
    lists = event.get(name, [])
    lists = lists if isinstance(lists, list) else [lists]
    return {_midnight(each.dt) for listed in lists for each in listed.dts}


def _name(event: Any) -> str:
    return str(event.get("SUMMARY", "")).strip() or "Holiday"


def _wall(moment: date) -> datetime:
    return moment.replace(tzinfo=None) if isinstance(moment, datetime) else _midnight(moment)


def _midnight(moment: date) -> datetime:
    return datetime.combine(moment, time.min)
