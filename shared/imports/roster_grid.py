"""A supervisor's roster, as plain rows.

It is a table with days along one edge. The other edge has people, with shifts in the cells, or
shifts, with people in the cells. A sheet may have several such blocks, one below another.
"""

import calendar
import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import compress, groupby, pairwise
from typing import NamedTuple

from shared.core.errors import Add, BadField, Problem, Refusal, TooLarge, Use
from shared.imports import headers
from shared.imports.columns import DATE, EMPLOYEE_ID, FULL_NAME, KEY, NEW, PERSON, Column
from shared.imports.formats import MISQUOTED, MOST_ROWS, Grid, Line, Top
from shared.imports.headers import is_footer
from shared.imports.options import Options
from shared.imports.values import BLANKS, folded, identifier, tidy

EMPLOYEE = PERSON._replace(
    aliases=f"{EMPLOYEE_ID}, *, id, code, work email, email, {FULL_NAME}, associate name, name, "
    "staff, worker"
)
DAY = Column("date", KEY, DATE, "roster date, shift date, work date, schedule date, from, "
             "from date, start date, day", instead="start")  # fmt: skip
SHIFT = Column("shift", NEW, identifier, "shift name, shift code, shift type, duty",
               instead="start", takes_words=True,
               meanings={"off": "for a day off", "-": "to pass over it, as for leave"})  # fmt: skip

_WEEKDAYS = [name.lower() for name in calendar.day_abbr]
_MONTHS = [name.lower() for name in calendar.month_abbr[1:]]
_WEEKDAY = re.compile(
    rf"\(?(?<![a-z])(?:({'|'.join(_WEEKDAYS)})[a-z]*|(mo|tu|we|th|fr|sa|su)(?<!\dth)\b)[.,)]*"
)
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*"
_DAY = re.compile(
    rf"(?:d(?:ay)? ?|{_MONTH}[-/. ]*)?(\d\d?)(?:\.0|st|nd|rd|th)?(?:[-/. ]*{_MONTH})?"
)
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/.](0?[1-9]|[1-3]\d)\.?")  # either way round
_WHOLE_DATE = re.compile(
    rf"(\d+[-/.]\d+[-/.]\d+|\d\d?(st|nd|rd|th)?[-/. ]*{_MONTH}[-/., ]*\d\d+"
    rf"|{_MONTH} \d\d?(st|nd|rd|th)?,? \d{{4}})( 00:00(:00)?)?|[45]\d{{4}}"  # or a serial number
)
_MONTH_NAME = re.compile(
    rf"\b({'|'.join([*calendar.month_name[1:], *_MONTHS, 'sept'])})\b", re.IGNORECASE
)
_TITLE_WORDS = re.compile(
    r"\b(roster|rota|schedule|shifts?|duty|month|for|of|the|plan)\b", re.IGNORECASE
)
_USUAL_SHIFT = re.compile(r"(morning|afternoon|evening|night|early|late)s?|.+shift|shift.+")
_NO_LABEL = re.compile(r"(week)?day|week(no)?|month|(note|remark|comment)s?|total.*|")
_CLOCK = re.compile(r"\d\d?[:.]\d\d(:00)?( ?[ap]m)?", re.IGNORECASE)
_WEEK_OF = re.compile(r".*\b(week (commenc|begin|start|end|of\b)|w/[ce]\b)", re.IGNORECASE)
_WRITE_DATES = "write the days as dates such as 26 Feb"

Month = int  # counted from January of the year 0
MonthDay = tuple[Month, int]  # not a date, since a form has 31 columns whatever the month


class _Caption(NamedTuple):
    """A month's name above a block."""

    number: int  # from 0
    year: int | None


class _Cell(NamedTuple):
    line: int
    day: int  # its place in the block's days
    label: str  # at the other edge
    text: str
    above: str = ""  # the last label that is filled, since a shift's name may span rows


@dataclass
class _Block:
    days: list[str]  # as they are written, with any weekdays
    caption: _Caption | None
    cells: list[_Cell] = field(default_factory=list)


def as_rows(shifts: Set[str], grid: Grid, options: Options) -> Grid | None:
    """`shifts` are the site's, folded. A blank cell says nothing."""
    top, misquoted = grid.possible_headers, list[Line]()
    if edge := _days_down(top, options):
        blocks = _blocks_down(_rows(grid, misquoted), *edge, shifts, options)
    elif edge := _days_across(top, options):
        blocks = _blocks_across(_rows(grid, misquoted), *edge)
    elif any(len(set(filter(_is_weekday_name, cells))) > 4 for _, cells in top):
        refuse_weeks(cell for _, cells in top for cell in cells)
        pattern = "make it a pattern, if it holds every week"
        raise Refusal("The roster has weekdays, but no dates.", _WRITE_DATES, pattern)
    else:
        return None
    if not blocks:
        return None
    cells = [cell for block in blocks for cell in block.cells]
    has_names = _has_names_in_cells(cells, shifts, options)
    dates, faults = _dates(blocks, options)
    lines = list(misquoted)
    labels = dict.fromkeys(cell.label or cell.above for cell in cells if has_names)
    strangers = [label for label in labels if not _is_a_shift(label, shifts, options)]
    for label in strangers:  # Such as phone numbers, whose cells must not be taken for people.
        cures = Add("shifts", "if it is one"), Use("word", f"{label}=-", "to pass over it")
        faults.append(Problem(f"The roster has {label!r} among its shifts.", None, cures))
    for block, days in zip(blocks, dates, strict=True):
        for cell in block.cells:
            day = days[cell.day]
            if has_names and (cell.label or cell.above) not in strangers:
                names = filter(None, map(str.strip, re.split(r"[,;/&+\n]| and ", cell.text)))
                lines += [(cell.line, (name, day, cell.label or cell.above)) for name in names]
            elif not has_names:
                lines.append((cell.line, (cell.label, day, cell.text)))
    note = f"Read as a grid of {'shifts' if has_names else 'people'} by dates"
    notes = [*grid.notes, f"{note}, from {dates[0][0]} to {dates[-1][-1]}."]
    return Grid(lambda: iter(lines), grid.sheet, ("employee", "date", "shift"), notes, faults)


def refuse_weeks(headings: Iterable[str]) -> None:
    if week := next(filter(_WEEK_OF.match, headings), None):
        ranges = "give each row the columns date and to, for its first and last day"
        cause = f"The roster dates its weeks, as in {week[:60]!r}, but not its days."
        raise Refusal(cause, _WRITE_DATES, ranges)


def is_a_weekday(text: str) -> bool:
    return any(name.lower().startswith(text.lower()) for name in calendar.day_name)


def _rows(grid: Grid, misquoted: list[Line]) -> Iterator[tuple[int, list[str]]]:
    yield from grid.possible_headers if grid.header is not None else ()
    count = 0
    for line, raw in grid.lines():
        if raw is MISQUOTED:
            misquoted.append((line, raw))
        elif any(cells := [tidy(cell or "") for cell in raw]):
            if (count := count + sum(map(bool, cells))) > 2 * MOST_ROWS:
                raise TooLarge(f"The roster has over {MOST_ROWS:,} cells. Split it.")
            yield line, cells


def _has_names_in_cells(cells: Sequence[_Cell], shifts: Set[str], options: Options) -> bool:
    if shifts & {folded(text) for text in {cell.text for cell in cells}}:
        return False
    return any(_is_a_shift(label, shifts, options) for label in {cell.label for cell in cells})


def _is_a_shift(label: str, shifts: Set[str], options: Options) -> bool:
    name = folded(re.sub(r"\(.*", "", label))
    is_known = name in shifts or name in map(folded, options.words)
    return bool(name and (is_known or _USUAL_SHIFT.fullmatch(name) or _CLOCK.search(label)))


def _days_down(top: Top, options: Options) -> tuple[int, int] | None:
    """The header's line and the column of the days, if that header names no employee or shift."""
    for place, (line, cells) in enumerate(top):
        found = headers.match(cells, [EMPLOYEE, DAY, SHIFT], options.headers)
        if (found.keys() | options.defaults.keys()) & {"employee", "shift"}:
            return None
        below = (row for _, row in top[place + 1 :] if sum(map(bool, row)) > 1)
        if "date" in found and is_a_day(_at(next(below, []), found["date"])):
            return line, found["date"]
        if len(_day_places(cells, -1)) > 2:
            return None
    return None


def _blocks_down(
    rows: Iterable[tuple[int, list[str]]], top: int, side: int, shifts: Set[str], options: Options
) -> list[_Block]:
    blocks, labels, heading = [_Block([], None)], dict[int, str](), ""
    for line, cells in rows:
        day, others = _at(cells, side), [cell for at, cell in enumerate(cells) if at != side]
        if line == top:
            heading = day
            labels = {
                at: cells[at]
                for at in headers.free_cells(cells, {"date": side}, options.ignored)
                if (name := folded(cells[at])) in shifts or not _NO_LABEL.fullmatch(name)
            }
        elif (line < top or sum(map(bool, cells)) == 1) and not is_a_day(day):
            if caption := _caption(cells):
                blocks.append(_Block([], caption))
        elif line > top and day != heading and not is_footer(day, [day], 2):
            weekdays = [cell for cell in others[: side + 1] if _is_weekday_name(cell)]
            blocks[-1].days.append(" ".join([day, *weekdays[:1]]))
            blocks[-1].cells += [
                _Cell(line, len(blocks[-1].days) - 1, label, text)
                for at, label in labels.items()
                if (text := _at(cells, at)).lower() not in BLANKS and text not in weekdays
            ]
    # Where dates repeat, these may be plain rows under headings that we do not know.
    repeat = any(len(set(block.days)) < len(block.days) for block in blocks)
    is_plain = repeat and not any(_is_a_shift(each, shifts, options) for each in labels.values())
    return [block for block in blocks if block.days and labels and not is_plain]


def _days_across(top: Top, options: Options) -> tuple[int, int] | None:
    """The first line of days, and the column of the labels, whose heading may be on a line near."""
    found = [headers.match(cells, [EMPLOYEE, DAY, SHIFT], options.headers) for _, cells in top]
    for place, (line, cells) in enumerate(top):
        days = _day_places(cells, -1)
        if "date" in found[place] and len(found[place]) > 1 and len(days) < 3:
            return None  # plain rows
        above = zip(top[:place], found, strict=False)
        if any("employee" in names and sum(map(bool, row)) > 2 for (_, row), names in above):
            found[place] = {}  # Below a header, a cell such as `Staff` heads nothing.
        near = [found[place], *found[place + 1 : place + 3], *found[max(0, place - 1) : place]]
        for name in ("employee", "shift") if days else ():
            side = next((each[name] for each in near if name in each), None)
            if side is not None and (name in found[place] or _is_corner(_at(cells, side))):
                return line, side
        is_unheaded = not any("employee" in each for each in found[:place])
        if is_unheaded and len(days) > 2 and days[0] and days[2] - days[0] in (2, 4):
            return (line, 0) if _run_on([cells[at] for at in days]) else None
    return None


def _blocks_across(rows: Iterable[tuple[int, list[str]]], top: int, side: int) -> list[_Block]:
    blocks, places, corners = list[_Block](), list[int](), {""}
    caption, weekdays = None, list[str]()
    labels, above = set(), ""
    for line, cells in rows:
        label = _at(cells, side)
        texts = [_at(cells, at) for at in places]
        is_heading = label in corners or _is_corner(label) or _heads_labels(label)
        if line == top or (line > top and is_heading and _heads_a_block(cells, side, places)):
            places, corners = _day_places(cells, side), corners | {label}
            own = _caption([cell for at, cell in enumerate(cells) if at not in places])
            blocks.append(_Block([cells[at] for at in places], own or caption))
            _add_weekdays(blocks[-1], places, weekdays)
            caption, weekdays = None, []
        elif (line < top or is_heading) and sum(map(_is_weekday_name, cells)) > 1:
            weekdays = cells
            if blocks and not blocks[-1].cells:
                _add_weekdays(blocks[-1], places, cells)
                weekdays = []
        elif label not in labels and (named := _caption(cells)) and _is_no_row(texts):
            caption = named
        elif line > top and not _is_about_rows(label, texts, is_heading):
            labels.add(above := label or above)
            blocks[-1].cells += [
                _Cell(line, day, label, _with_its_end(cells, at, places), above)
                for day, at in enumerate(places)
                if texts[day].lower() not in BLANKS
            ]
    return blocks


def _heads_labels(text: str) -> bool:
    return bool(headers.match([text], [EMPLOYEE, SHIFT], {}))


def _is_corner(text: str) -> bool:
    return folded(text) in ("", "date", "dates", "day", "days") or bool(_caption([text]))


def _heads_a_block(cells: Sequence[str], side: int, before: Sequence[int]) -> bool:
    """Unlike a row of head counts, or of shifts that are numbered."""
    days = _day_places(cells, side)
    if not days or any(_at(cells, at) and at not in days for at in before[: len(days)]):
        return False
    numbers = [cells[at] for at in days if cells[at].isdecimal()]
    return not numbers or _heads_labels(_at(cells, side)) or (len(days) > 2 and _run_on(numbers))


def _is_no_row(texts: Sequence[str]) -> bool:
    return all(not text or _caption([text]) for text in texts)


def _is_about_rows(label: str, texts: Sequence[str], is_heading: bool) -> bool:
    """A heading, a head count or a footer."""
    filled = [text for text in texts if text.lower() not in BLANKS]
    are_counts = all(map(str.isdigit, filled))
    are_headings = all(is_a_weekday(t) or folded(t) in ("start", "in", "from") for t in filled)
    if is_heading and (are_counts or are_headings or _heads_labels(label)):
        return True
    is_total = are_counts and re.search("total|count|on duty", label.lower())
    return bool(is_total) or is_footer(label, [label], 2)


def _with_its_end(cells: Sequence[str], at: int, places: Sequence[int]) -> str:
    """A day may have two columns, for a start and an end."""
    both = [_at(cells, at), _at(cells, at + 1)]
    if at + 1 in places or not all(map(_CLOCK.fullmatch, both)):
        return both[0]
    return "-".join(re.sub(r"(?<=:\d\d):00", "", clock) for clock in both)


def _add_weekdays(block: _Block, places: Sequence[int], cells: Sequence[str]) -> None:
    for day, at in enumerate(places):
        if _is_weekday_name(_at(cells, at)):
            block.days[day] += f" {cells[at]}"


def _at(cells: Sequence[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def _day_places(cells: Sequence[str], side: int) -> list[int]:
    return [at for at, cell in enumerate(cells) if at > side and cell and is_a_day(cell)]


def is_a_day(cell: str) -> bool:
    text = _without_weekday(cell)
    if found := _DAY.fullmatch(text):
        return 1 <= int(found[2]) <= 31
    return bool(_WHOLE_DATE.fullmatch(text) or _DAY_AND_MONTH.fullmatch(text))


def _is_weekday_name(cell: str) -> bool:
    return bool(_WEEKDAY.fullmatch(cell.lower())) and is_a_weekday(cell.strip("().,"))


def _without_weekday(text: str) -> str:
    return " ".join(_WEEKDAY.sub("", text.lower()).split()).strip("-/ ")


def _run_on(days: Sequence[str]) -> bool:
    numbers = [int(day) for day in days if day.isdecimal()]
    return all(b == a + 1 or (b == 1 and a >= 28) for a, b in pairwise(numbers))


def _caption(cells: Sequence[str]) -> _Caption | None:
    """`March`, or a title such as `Ward 3, March 2026`, but not `May Chan` or `3 March 2026`."""
    for cell in cells:
        if name := _MONTH_NAME.search(cell):
            year = re.match(r"[-, ']*(20\d\d)\b", cell[name.end() :])
            has_a_day = re.search(r"\d(st|nd|rd|th)?[- ]?$", cell[: name.start()])
            rest = folded(_TITLE_WORDS.sub("", _MONTH_NAME.sub("", cell)))
            if not has_a_day and (year or not rest):
                return _Caption(_MONTHS.index(name[0][:3].lower()), int(year[1]) if year else None)
    return None


def _dates(blocks: Sequence[_Block], options: Options) -> tuple[list[list[str]], list[Problem]]:
    """Days run on from block to block. One with the days of an earlier one is another team's.

    Whole dates stay as they are written, to be read like any file's.
    """
    for above, block in pairwise(blocks):
        block.caption = block.caption or above.caption
    parts = [list(each) for _, each in groupby(blocks, lambda block: block.caption)]
    month = options.month.first.year * 12 + options.month.first.month - 1 if options.month else None
    found, faults, last = list[list[str]](), [], None
    for part in parts:
        if (caption := part[0].caption) and (month is None or len(parts) > 1):
            near = month and _nearest(caption.number, month)
            month = caption.year * 12 + caption.number if caption.year else near
        used = {(tuple(block.days), cell.day) for block in part for cell in block.cells}
        short = {
            (days, at): day
            for days in dict.fromkeys(tuple(block.days) for block in part)
            for at, day in enumerate(days)
            if is_a_day(day) and not _WHOLE_DATE.fullmatch(_without_weekday(day))
        }
        if short and month:
            placed = _placed(list(short.values()), [key in used for key in short], month, last)
            texts, last = [f"{m // 12}-{m % 12 + 1:02}-{day:02}" for m, day in placed], placed[-1]
        else:  # Any dates will do for finding what else the file needs.
            texts = [
                str(date(2000, 1, 1) + timedelta(len(found) * 31 + n)) for n in range(len(short))
            ]
            cause = f"The roster's day {next(iter(short.values()), '')!r} is no whole date."
            faults += [Problem(cause, None, [Use("month", "YYYY-MM")])] * bool(short)
        dated = dict(zip(short, texts, strict=True))
        found += [
            [dated.get((days, at)) or _without_weekday(day) for at, day in enumerate(days)]
            for days in (tuple(block.days) for block in part)
        ]
    return found, faults[:1]


def _placed(
    cells: Sequence[str], used: Sequence[bool], month: Month, last: MonthDay | None
) -> list[MonthDay]:
    """A pay period such as 26 to 25 goes by its weekdays, or by the month with most of its days."""
    parts = _named_parts(list(map(_without_weekday, cells)), month)
    readings = [_run_from(parts, month)]
    earlier = _run_from(parts, month - 1)
    if parts[0][1] > 14 and earlier not in readings and any(m == month for m, _ in earlier):
        readings.append(earlier)
    if last and (following := [r for r in readings if r[0] == (last[0], last[1] + 1)]):
        readings = following
    if any(_WEEKDAY.search(cell.lower()) for cell in cells):
        faults = [_wrong_weekday(cells, each) for each in readings]
        if all(faults):
            raise BadField("month", faults[0])
        return readings[faults.index("")]
    if len(readings) > 1:
        readings = [r for r in readings if all(d <= _length(m) for m, d in compress(r, used))]
    if all(named is None for named, _ in parts):
        readings = [each for each in readings if _ends_its_months(each)]
    if len(readings) > 1:
        readings = [r for r in readings if 3 * sum(m == month for m, _ in r) > len(r)]
    if len(readings) != 1:
        cause = "The roster's day numbers start again, and could be of more than one month."
        raise Refusal(cause, _WRITE_DATES, Use("month", "YYYY-MM", "if most are of another month"))
    return readings[0]


def _named_parts(texts: Sequence[str], month: Month) -> list[tuple[int | None, int]]:
    """Each day's month from 0, if it names one, and its number."""
    if all(pairs := [_DAY_AND_MONTH.fullmatch(text) for text in texts]):
        # `16/03` or `03/16`: the month is on the side where it is found more often.
        numbers = [(int(pair[1]), int(pair[2])) for pair in pairs if pair]
        left, right = (sum(pair[side] == month % 12 + 1 for pair in numbers) for side in (0, 1))
        ordered = [(a - 1, b) if left > right else (b - 1, a) for a, b in numbers]
        is_clear = left != right or all(a == b == month % 12 + 1 for a, b in numbers)
        if is_clear and all(0 <= number < 12 for number, _ in ordered):
            return [*ordered]
        raise BadField("month", "the roster's dates do not seem to be in that month.", _WRITE_DATES)
    if not all(days := [_DAY.fullmatch(text) for text in texts]):
        raise Refusal("The roster's days are written in several ways.", _WRITE_DATES)
    named = ((each[1] or each[3], int(each[2])) for each in days if each)
    return [(_MONTHS.index(name) if name else None, day) for name, day in named]


def _run_from(parts: Sequence[tuple[int | None, int]], month: Month) -> list[MonthDay]:
    days: list[MonthDay] = []
    for named, day in parts:
        starts_again = bool(days) and day < days[-1][1]
        month = month + starts_again if named is None else _nearest(named, month)
        days.append((month, day))
    return days


def _ends_its_months(days: Sequence[MonthDay]) -> bool:
    return all(m == later or day >= _length(m) for (m, day), (later, _) in pairwise(days))


def _nearest(number: int, month: Month) -> Month:
    return month + (number - month + 6) % 12 - 6


def _length(month: Month) -> int:
    return calendar.monthrange(month // 12, month % 12 + 1)[1]


def _wrong_weekday(cells: Sequence[str], days: Sequence[MonthDay]) -> str:
    for cell, (month, day) in zip(cells, days, strict=True):
        if (named := _WEEKDAY.search(cell.lower())) and 1 <= day <= _length(month):
            when = date(month // 12, month % 12 + 1, day)
            if not _WEEKDAYS[when.weekday()].startswith(named[1] or named[2]):
                return f"the roster has {cell!r}, but {when} is a {when:%A}."
    return ""
