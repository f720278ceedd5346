"""Dates and times as people and terminals write them. Day/month order is never guessed."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache, cached_property, lru_cache

from shared.core.errors import BadValue, Cure, Problem, Use
from shared.imports.options import DateOrder, Options
from shared.imports.receipt import Receipt

NO_DATE = {"na", "nat", "nil", "none", "0000-00-00", "00/00/0000", "0000-00-00 00:00:00"}
_MONTHS = "january february march april may june july august september october november december"
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001 (a wall clock)

_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]?\s+)?"
_YEAR = r"(?:\d{4}|\d{2})(?![\d:])"
_NUMERIC = rf"\d{{1,2}}[-/.] ?\d{{1,2}}[-/.] ?{_YEAR}"
_DATE = re.compile(
    rf"""{_WEEKDAY}( \d{{4}}[-/.]\d{{1,2}}[-/.]\d{{1,2}} | {_NUMERIC.replace(" ", "[ ]")}
    | (?:19|20)\d{{6}}
    | \d{{1,2}}(?:st|nd|rd|th)?[-/. ]*[a-z]{{3,9}}[-/., ]*{_YEAR}
    | [a-z]{{3,9}}[-/. ]+\d{{1,2}}(?:st|nd|rd|th)?[-/., ]+{_YEAR} ) (?:T|,?\s*(?:at\s)?)(.*)""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_WEEKDAY_AFTER = re.compile(r"[-( ]*(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.)]?", re.IGNORECASE)
_UNORDERED = re.compile(rf"{_WEEKDAY}({_NUMERIC})", re.IGNORECASE)
_SERIAL = re.compile(r"[2-7]\d{4}([.,]\d+)?")
_UNIX = re.compile(r"(1\d{9})(\d{3}|\.\d+)?")  # in seconds or milliseconds, 2001 to 2033
_UNTIL = re.compile(r" ?(?:\b(?:to|till|until)\b|[-~\N{EN DASH}\N{EM DASH}]) ?", re.IGNORECASE)
_DAY_NUMBER = re.compile(r"\d\d?(?:st|nd|rd|th)?(?!\d)")
_TIME = re.compile(
    r"(\d{1,2})(?:[:.h]?(\d\d)(?:[:.]?(\d\d)(?:[.,]\d+)?)?)?\s*(?:([ap])\.?\s?m\.?)?"
    r"\s*(?:(z|utc|gmt)|(?:utc|gmt)?([+-]\d\d(?::?\d\d)?))?",
    re.IGNORECASE,
)


class Dates:
    """Reads one file's dates. `cells` gives all of them, and is called only if order matters."""

    def __init__(
        self,
        receipt: Receipt,
        cells: Callable[[], Iterable[tuple[int, str]]],
        options: Options,
        from_workbook: bool,
        zones: Callable[[], Iterable[tzinfo]],
    ) -> None:
        self._receipt = receipt
        self._cells = cells
        self._given = options.date_order
        self.usual_order = options.usual_order  # None once the file's own dates belie it
        self._from_workbook = from_workbook
        self._zones = cache(zones)  # of the site's locations
        self._has_told = False
        self._day = lru_cache(maxsize=10_000)(self._read_day)

    def day(self, text: str) -> date:
        if (day := self.last_day(text)) is None:
            raise ValueError(f"{text!r} is too far off to be meant")
        return day

    def last_day(self, text: str) -> date | None:
        """HR systems write the year 9999, or 1900, for an end that has not come."""
        day, clock = self._split(text)
        if not 1900 < day.year < 3000:
            return None
        if clock is None or clock.utcoffset() != timedelta():
            return day
        # A date picker sends its own midnight in UTC, which in the east is of the day before.
        there = map(datetime.combine(day, clock).astimezone, self._zones())
        return next((each.date() for each in there if each.time() == time.min), day)

    def moment(self, text: str, day: str | None = None) -> datetime:
        """`day` is the row's separate date cell, if the file has one."""
        if text[13:14] == ":" and text[4:5] == "-":
            try:
                return datetime.fromisoformat(text)
            except ValueError:
                pass  # Perhaps a 12-hour clock.
        if found := _UNIX.fullmatch(text):
            return datetime.fromtimestamp(int(found[1]), UTC)
        if day and not (_DATE.match(text) or _SERIAL.fullmatch(text)):
            return datetime.combine(self.day(day), time_of_day(text))
        if re.match(r"\d\d?:\d\d", text):
            fill = Use("fill", "date=YYYY-MM-DD", "if the file is of one day")
            raise BadValue("", "its time has no date", Use("map", "date=HEADER"), fill)
        when, clock = self._split(text)
        if clock is None:
            raise ValueError(f"{text!r} has no time of day")
        return datetime.combine(when, clock)

    def _split(self, text: str) -> tuple[date, time | None]:
        if found := _DATE.fullmatch(text):
            is_timed = found[2] and not _WEEKDAY_AFTER.fullmatch(found[2])
            return self._day(found[1]), time_of_day(found[2]) if is_timed else None
        if found := _SERIAL.fullmatch(text):
            moment = _EXCEL_DAY_ZERO + _excel_span(text)
            return moment.date(), moment.time() if found[1] else None
        if in_year(text, "2000"):
            raise ValueError(f"{text!r} has no year; write it like 2026-03-02")
        raise ValueError(f"{text!r} is not a date; write it like 2026-03-02")

    def _read_day(self, text: str) -> date:
        numbers, how = re.findall(r"\d+", text), ""
        if name := re.search(r"[a-z]{3,}", re.sub(r"(?<=\d)(st|nd|rd|th)", "", text.lower())):
            months = [n for n, month in enumerate(_MONTHS.split(), 1) if month.startswith(name[0])]
            day, month, year = numbers[0], str(months[0] if months else 0), numbers[1]
        elif len(numbers) == 1:
            year, month, day = text[:4], text[4:6], text[6:]
        elif len(numbers[0]) == 4:
            year, month, day = numbers
        else:
            parts, how = dict(zip(self._order, numbers, strict=True)), f" in {self._order} order"
            day, month, year = parts["d"], parts["m"], parts["y"]
        full_year = int(year) + (0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000)
        try:
            found = date(full_year if full_year >= 1900 else 0, int(month), int(day))
        except ValueError:
            raise ValueError(f"{text!r} is not a date that exists{how}") from None
        if how and found.month != found.day <= 12 and not self._has_told:
            self._tell(text, found)
        return found

    def _tell(self, text: str, day: date) -> None:
        """How one date that could go either way is read, so that a wrong order can be seen."""
        self._has_told = True
        is_usual = not self._given and self.usual_order
        why = ", in the order that is remembered from an earlier file" if is_usual else ""
        self._receipt.notes.append(f"{text} is read as {day.day} {day:%B %Y}{why}.")

    @cached_property
    def _order(self) -> DateOrder:
        if given := self._given or (self.usual_order is DateOrder.YMD and self.usual_order):
            return given
        first_seen: dict[str, int] = {}
        converted_days = set()
        for line, cell in self._cells():
            if found := _UNORDERED.match(cell):
                first_seen.setdefault(found[1], line)
            elif self._from_workbook and (found := re.match(r"\d{4}-\d\d-(\d\d)", cell)):
                converted_days.add(int(found[1]))
        evidence: dict[DateOrder | None, str] = {}
        for text, line in first_seen.items():
            first, second = map(int, re.findall(r"\d+", text)[:2])
            if first != second and min(first, second) <= 12 and max(first, second) <= 31:
                shows = DateOrder.DMY if first > 12 else DateOrder.MDY if second > 12 else None
                evidence.setdefault(shows, f"{text} on line {line}")
        unsure = evidence.pop(None, None)
        shown = next(filter(None, evidence), DateOrder.DMY)
        cures: list[Cure] = [
            Use("date_order", DateOrder.DMY, "if the day comes first"),
            Use("date_order", DateOrder.MDY, "if the month does"),
        ]
        # Excel converts the dates that fit its own order, wrongly, and leaves the rest as text.
        if evidence and not unsure and 0 < max(converted_days, default=0) <= 12:
            cause = (
                f"some dates are text ({min(evidence.values())}), so the spreadsheet may have "
                "swapped day and month in the others"
            )
            right = Use("date_order", shown, "if they are right")
            cures = ["use the file that it was made from", right]
        elif len(evidence) > 1:
            cause = f"it mixes day/month orders, as in {' and '.join(evidence.values())}"
        elif self.usual_order and evidence.keys() <= {self.usual_order}:
            return self.usual_order
        elif unsure and not evidence:
            cause = f"no date shows whether the day or the month comes first, as in {unsure}"
        else:
            self.usual_order = None
            return shown
        self._receipt.faults.append(Problem(f"{self._receipt.file}: {cause}.", None, cures))
        return shown  # for now, to find what else the file needs


def could_be_one(text: str, numbers_too: bool = False) -> bool:
    """Whether it begins as a date does. A bare number could as well be a salary or a phone's."""
    if text.replace(".", "", 1).isdigit():
        return numbers_too and bool(_SERIAL.fullmatch(text) or _DATE.fullmatch(text))
    return _DATE.match(text) is not None


def is_one_alone(text: str) -> bool:
    found = _DATE.fullmatch(text)
    return found is not None and not found[2]


def ends(text: str) -> tuple[str, str] | None:
    """Of a range. One end may leave its year, or its month too, to the other."""
    for mark in _UNTIL.finditer(text[:100]):
        first, last = text[: mark.start()], text[mark.end() :]
        if re.fullmatch(r"\d\d?[,/ ]+\d{4}", last) and re.fullmatch(r"[A-Za-z.]+ \d\d?", first):
            last = f"{first.split()[0]} {last}"  # March 16-18, 2026
        year, day = re.search(r"\d{4}$", last), _DAY_NUMBER.match(last)
        if day and _DAY_NUMBER.fullmatch(first) and (mark[0] != "-" or "-" not in last):
            first += last[day.end() :]
        elif year and is_one_alone(f"{first}/{year[0]}"):
            first += f"/{year[0]}"
        if _DATE.match(first) and _DATE.match(last):
            return first, last
    return None


def in_year(text: str, year: str) -> str | None:
    """A date or a range that has no year, with this one."""
    bare = re.sub(rf"(?i)(?<=.)[, ]{_WEEKDAY_AFTER.pattern}$", "", text).rstrip("., ")
    whole = f"{bare}/{year}"
    return whole if not re.search(r"\d{4}", text) and (is_one_alone(whole) or ends(whole)) else None


@lru_cache(maxsize=10_000)
def time_of_day(text: str) -> time:
    if len(text) == 8 and text[2] == text[5] == ":":
        with suppress(ValueError):
            return time.fromisoformat(text)
    if re.fullmatch(r"0[.,]\d+", text) and not re.fullmatch(r"0[.,][0-5]\d", text):
        return (_EXCEL_DAY_ZERO + _excel_span(text)).time()
    # 0.25 is 06:00 to a spreadsheet and 00:25 to a person.
    if (found := _TIME.fullmatch(text)) and not text.startswith(("0.", "0,")):
        hours, minutes, seconds, half, utc, offset = found.groups()
        hour = int(hours)
        if half:
            hour = hour % 12 + (12 if half.lower() == "p" else 0) if hour <= 12 else hour
        zone = "Z" if utc else offset or ""
        if (minutes or half) and not (half in ("a", "A") and hour > 12):
            with suppress(ValueError):
                return time.fromisoformat(f"{hour:02}:{minutes or '00'}:{seconds or '00'}{zone}")
    raise ValueError(f"{text!r} is not a time of day; write it like 18:30 or 6:30 PM")


def _excel_span(text: str) -> timedelta:
    return timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
