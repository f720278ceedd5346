"""A file whose header is known, as rows of cells or of checked values, and why its columns will
not do: one is missing, is in doubt, or matters and is not read."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence, Set
from datetime import tzinfo
from functools import lru_cache, partial
from itertools import chain, dropwhile, islice, pairwise
from typing import Any, NamedTuple

from shared.core.errors import BadValue, Code, Cure, Problem, TooLarge, Use
from shared.imports import dates, headers
from shared.imports.columns import DATE, KEY, NEW, OPTIONAL, Column, Reader, readers
from shared.imports.dates import NO_DATE, Dates
from shared.imports.formats import MISQUOTED, MOST_ROWS, Cells, Line
from shared.imports.headers import Header, is_footer
from shared.imports.options import DEFAULTABLE
from shared.imports.receipt import Receipt
from shared.imports.values import BLANKS, OTHER_ENCODING, folded, length, meaning, readable, tidy

_PERSONAL = re.compile(r"no|id|.*email.*|(emp|staff|user|worker|reg|card).*(id|no|number|code)")
_HARMLESS = (
    "department, dept, phone, mobile, remark, comment, note, reason, description, birth, dob, "
    "created, modified, updated, gender, sex, marital, salary, address, designation, "
    "division, team, grade, breakfast, breakdown"
)
# Too common to show anything, unless the header has a hint too.
_BARE = re.compile(r"\d+([.,]0+)?|yes|no|true|false|none|.", re.IGNORECASE)
_IN_HOURS = r"(?i)(?!.*min).*(hour|hrs|\(h\))"
_MOST_VALUES = 200  # kept of each column
_UNSAID = object()  # the value of a column about which a row says nothing
_MOST_UNKNOWN_WORDS = 50
_MISQUOTED = "a quote is out of place"
_WIDE = "it has more cells than the header; put quotes around a value that holds a separator"

Written = Mapping[str, str | None]  # a row's cells as they are in the file, by column
# Changes a row's values in place. It may raise `BadValue`, or return False to skip the row.
Finish = Callable[["Table", dict[str, Any], Written], bool | None]


class FileRow(NamedTuple):
    line: int
    values: dict[str, Any]  # only the columns that the row has


class Table:
    def __init__(
        self,
        header: Header,
        receipt: Receipt,
        harmless: str,
        may_be_garbled: bool,
        zones: Callable[[], Iterable[tzinfo]],
    ) -> None:
        self.header, self.options, self.receipt = header, header.options, receipt
        self.may_be_garbled = may_be_garbled  # Its encoding is a guess.
        dated = [column.name for column in header.columns if column.read is DATE]
        cells = partial(header.cells_under, *dated)
        self.dates = Dates(receipt, cells, self.options, bool(header.grid.sheet), zones)
        days = {name: self.dates.last_day if name == "left" else self.dates.day for name in dated}
        self.readers = days | readers(header.columns, self.options.words)
        for name in header.places:
            if name.endswith("minutes") and re.match(_IN_HOURS, header.name_of(name)):
                self.readers[name] = partial(_as_minutes, self.readers[name])
        self.unread = UnreadColumns(header, harmless)
        self._voids = [c for c in header.columns if c.voids and c.name in header.places]
        self._footers = 0
        self.titles: Container[int] = ()  # the lines among the rows that head a section

    def lines(self, watched: int | None = None) -> Iterator[Line]:
        """The lines below the header, as they are. Unread columns are watched for so many."""
        if not self.header.cells:  # JSON with no values in it.
            return iter(())
        top = self.header.line
        below = dropwhile(lambda line: line[0] <= top, self.header.grid.lines())
        return chain(self.unread.watch(below, watched), below)

    def rows(self) -> Iterator[tuple[int, Written]]:
        for line, cells in self.lines():
            if (written := self.row(line, cells)) is not None:
                yield line, written

    def row(self, line: int, cells: Cells) -> Written | None:
        """None for a line that is not a row, or cannot be one. Each other counts as read."""
        header, width = self.header, len(self.header.cells)
        first = tidy(cells[0] or "") if cells else ""
        first = first or next(iter(_filled(cells)), "")
        if not first or line in self.titles:
            return None
        if header.line and first in header.cells and _filled(cells) == _filled(header.cells):
            return None  # Files were joined.
        if header.grid.header is None and is_footer(first, cells, width):
            self._footers += 1
            if self._footers <= 3:
                self.receipt.notes.append(f"Line {line} is a total or a footer: {first[:60]!r}.")
            return None
        self.receipt.read += 1
        is_wide = not header.is_numbered and any(cell and cell.strip() for cell in cells[width:])
        if cells is MISQUOTED or is_wide:
            self.receipt.reject(line, None, Problem(_MISQUOTED if cells is MISQUOTED else _WIDE))
            return None
        whole = cells if len(cells) >= width else [*cells, *[""] * width]
        row = {name: whole[place] for name, place in header.places.items()}
        for column in self._voids:
            if re.fullmatch(column.voids, tidy(row.pop(column.name) or "").lower()):
                self.receipt.skipped += 1
                return None
        return row

    def records(
        self, finish: Finish | None = None, prefilled: Set[str] = frozenset()
    ) -> list[FileRow]:
        """The good rows, as values. Every bad cell of the others is on the receipt.

        A row with nothing but `prefilled` columns is a form's line that nobody filled in.
        """
        records, have = [], self.header.places.keys() | self.options.defaults.keys()
        present = [(c.name, self._reader(c)) for c in self.header.columns if c.name in have]
        to_fill = [name for name, _ in present if name not in prefilled]
        for line, written in self.rows():
            if self.receipt.read > MOST_ROWS:
                raise TooLarge(f"{self.receipt.file} has over {MOST_ROWS:,} rows. Split it.")
            if prefilled and not any(_tidied(map(written.get, to_fill))):
                self.receipt.skipped += 1
                continue
            values, errors = {}, []
            for name, read in present:
                try:
                    if (value := read(written.get(name))) is not _UNSAID:
                        values[name] = value
                except ValueError as error:
                    errors.append(BadValue.of(name, error))
            try:
                if finish and not errors and finish(self, values, written) is False:
                    self.receipt.skipped += 1
                elif not errors:
                    records.append(FileRow(line, values))
            except BadValue as error:
                errors.append(error)
            for each in errors:
                self.reject(line, each.problem)
        self.check_unread()
        return records

    def reject(self, line: int, problem: Problem) -> None:
        """With the cures that only a file has, which a feature's own problem cannot know."""
        receipt, value = self.receipt, problem.value
        heading = self.header.name_of(problem.column or "")
        cures = [
            cure._replace(value=heading)
            if isinstance(cure, Use) and cure[:2] == ("ignore", "")
            else cure
            for cure in problem.cures
        ]
        column = next((each for each in self.header.columns if each.name == problem.column), None)
        if column and value and column.choices and problem.code in (Code.WORD, Code.UNKNOWN):
            meanings = {"NAME": "if it has another name here"} if column.meanings else {}
            meanings |= {ours: when for ours, when in column.meanings.items() if when}
            cures += [Use("word", f"{value}={ours}", when) for ours, when in meanings.items()]
            cures += [Use("ignore", heading)] * (column.need is OPTIONAL)
            if len(receipt.unknown_words) < _MOST_UNKNOWN_WORDS:
                receipt.unknown_words[value] = column.choices
        receipt.reject(line, heading, problem._replace(cures=cures))

    def check_unread(self) -> None:
        """Once the lines have been read."""
        self.receipt.faults += self.unread.problems(self.receipt.file)

    def check_columns(self) -> None:
        """For all that new rows would need."""
        self.receipt.faults += missing_columns(self.header, self.receipt.file)

    def _reader(self, column: Column) -> Callable[[str | None], object]:
        """Most cells of a long file say what an earlier one did."""
        blanks = {*BLANKS, *column.blanks.split(", "), *(() if column.read else NO_DATE)}
        read = partial(self._value, column, blanks if column.need is OPTIONAL else {""})
        return lru_cache(maxsize=4096)(read)

    def _value(self, column: Column, blanks: Set[str], raw: str | None) -> object:
        cell = tidy(readable(raw) if raw and self.may_be_garbled else raw or "")
        if cell.lower() in blanks:
            cell = self.options.defaults.get(column.name, "")
        if cell:
            return self.readers[column.name](cell)
        if column.need is OPTIONAL:
            return _UNSAID if raw is None else column.blank
        if column.need is NEW and (raw is None or self.options.remove):
            return _UNSAID
        raise ValueError("it is empty, and needs a value")


def _as_minutes(read: Reader, hours: str) -> Any:
    span = meaning(length, hours)
    return read(hours if span is None else str(round(span.total_seconds() / 60)))


def _tidied(cells: Iterable[str | None]) -> Iterator[str]:
    return map(tidy, filter(None, cells))


def _filled(cells: Cells) -> list[str]:
    return list(filter(None, _tidied(cells)))


def missing_columns(header: Header, file: str) -> Iterator[Problem]:
    """All that new rows would need."""
    needs = (KEY,) if header.options.remove and header.places else (KEY, NEW)
    names = [each.name for each in header.lacking if each.need in needs]
    names = ["in" if name == "time" and "out" in header.places else name for name in names]
    if names:
        yield Problem(f"{file} has no column for {' or '.join(names)}. {_seen(header)}")
    for name in names:
        cures: list[Cure] = [Use("map", f"{name}=HEADER", "if it has another name")]
        if name in DEFAULTABLE:
            cures.append(Use(name, "NAME", "if it is the same for every row"))
        elif name not in ("id", "name", "time", "in"):
            cures.append(Use("fill", f"{name}=VALUE", "if it is the same for every row"))
        if not header.places or headers.has_a_date(header.cells):
            cures.append(Use("map", f"{name}=2", "if it is the second of columns with no header"))
        yield Problem(f"It needs {name}.", name, cures)
    if names and re.search(r"[\x00\x80-\xff\ufffd]", "".join(header.cells)):
        cures = [Use("encoding", "utf-8"), OTHER_ENCODING]
        yield Problem("Its header may be garbled.", None, cures)


def doubtful_columns(header: Header, file: str) -> Iterator[Problem]:
    options, others = header.options, header.unread.values()
    for option, names in (("map", options.headers.values()), ("ignore", options.ignored)):
        for name in names:
            if headers.place_of(name, header.cells) is None:
                yield Problem(f"{file} has no column {name!r} to {option}. {_seen(header)}")
    if "employee" not in options.headers and (rivals := _rivals_for_employee(header, others)):
        names = [header.name_of("employee"), *rivals]
        cause = f"{file}: the employee could be {' or '.join(map(repr, names))}."
        yield Problem(cause, "employee", [Use("map", f"employee={name}") for name in names])
    repeated = set(map(headers.plain, others))
    for column, place in header.places.items():
        if column not in options.headers and headers.plain(header.cells[place]) in repeated:
            cause = f"{file}, line {header.line}: two columns are headed {header.cells[place]!r}."
            cure = Use("map", f"{column}={place + 1}", "if the first is meant")
            yield Problem(cause, column, [cure])
    changes = options.remove or options.defaults.keys() - {"by"}
    if len(header.places) == 1 and header.is_usable and others and not changes:
        cause = (
            f"{file}: only {header.name_of(*header.places)!r} could be read, which would change "
            f"nothing. {_seen(header)} It may be a file of another kind."
        )
        yield Problem(cause, None, [Use("map", "COLUMN=HEADER", "if it is not")])


def _rivals_for_employee(header: Header, unread: Iterable[str]) -> list[str]:
    """A row number, or a program's own count of people, would name the wrong ones."""
    taken = headers.plain(header.name_of("employee"))
    if taken == "empno":
        return [cell for cell in unread if headers.plain(cell) == "acno"]
    if taken not in ("no", "id"):
        return []
    rivals = _PERSONAL if _counts_rows(header) else re.compile("no|id")
    return [cell for cell in unread if rivals.fullmatch(headers.plain(cell))]


def _counts_rows(header: Header) -> bool:
    numbers = [text for _, text in islice(header.cells_under("employee"), 200)]
    are_small = all(re.fullmatch("[0-9]{1,9}", text) for text in numbers)
    return are_small and all(abs(int(b) - int(a)) == 1 for a, b in pairwise(numbers))


def _seen(header: Header) -> str:
    if header.is_numbered:
        return f"It has no header, and {len(header.cells)} columns."
    return f"Its header seems to be {', '.join(repr(cell[:40]) for cell in header.cells[:20])}."


class UnreadColumns:
    """Sees their values go by, since one that could change the result is never skipped unasked."""

    def __init__(self, header: Header, harmless: str) -> None:
        self._header, self._readers = header, readers(header.columns, header.options.words)
        absent = [] if header.options.remove else header.lacking
        self._lacking = [c for c in absent if c.guarded or c.hints or c.signs]
        self.telling = [
            place
            for place, cell in header.unread.items()
            if not (_mentions(cell, _HARMLESS) or _mentions(cell, harmless))
        ]
        self._seen = {place: Counter[str]() for place in self.telling if self._lacking}

    def watch(self, lines: Iterator[Line], most: int | None = None) -> Iterator[Line]:
        for line, cells in islice(lines, most if self._seen else 0):
            for place, seen in self._seen.items():
                cell = cells[place] if place < len(cells) else None
                if cell and (cell in seen or len(seen) < _MOST_VALUES):
                    seen[cell] += 1
            yield line, cells

    def problems(self, file: str) -> Iterator[Problem]:
        for place, seen in self._seen.items():
            heading = self._header.cells[place]
            values = Counter({tidy(cell)[:100]: count for cell, count in seen.items()})
            values = Counter({v: n for v, n in values.items() if v.lower() not in BLANKS})
            for column in sorted(self._lacking, key=partial(_unlikeliness, heading, values)):
                if shown := _evidence(heading, values, column, self._readers.get(column.name)):
                    yield _could_be(file, heading, shown, column)
                    break


def _evidence(heading: str, values: Counter[str], column: Column, read: Reader | None) -> list[str]:
    """The values that could be the column's, if there are enough of them to believe it."""
    is_hinted = _mentions(heading, column.hints) or (
        len(values) > 1 and _mentions(heading, column.divides)
    )
    if signs := [value for value in values if _is_a_sign(value, column)]:
        return signs
    if not (is_hinted or column.guarded):
        return []
    if column.resembles:
        fitting = [v for v in values if re.fullmatch(column.resembles, v, re.IGNORECASE)]
    elif read is None:
        fitting = [v for v in values if dates.could_be_one(v, numbers_too=is_hinted)]
    elif is_hinted:
        return [] if all(map(dates.could_be_one, values)) else list(values)
    else:
        fitting = [v for v in values if not _BARE.fullmatch(v) and meaning(read, v) is not None]
    count = sum(values[value] for value in fitting)
    is_enough = 4 * count >= values.total() or 4 * len(fitting) >= len(values)
    return fitting if is_hinted or is_enough else []


def _is_a_sign(value: str, column: Column) -> bool:
    return bool(column.signs and re.fullmatch(column.signs, value, re.IGNORECASE))


def _unlikeliness(heading: str, values: Iterable[str], column: Column) -> tuple[bool, bool]:
    return not any(_is_a_sign(v, column) for v in values), not _mentions(heading, column.hints)


def _mentions(heading: str, words: str) -> bool:
    """A short word must begin one of the heading's, or `end` would be found in `gender`."""
    parts = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", heading)
    tails = ["".join(parts[start:]).lower() for start in range(len(parts))]
    return any(
        word in folded(heading) if len(word) > 5 else any(tail.startswith(word) for tail in tails)
        for word in filter(None, map(folded, words.split("," if "," in words else None)))
    )


def _could_be(file: str, heading: str, values: Sequence[str], column: Column) -> Problem:
    name = column.name if column.name.isidentifier() else folded(column.name)
    cause = (
        f"{file}: column {heading!r} was not read, but with values such as "
        f"{', '.join(map(repr, values[:3]))} it could be {column.name.lstrip('@')!r}."
    )
    cures = Use("map", f"{name}={heading}", "if it is"), Use("ignore", heading, "if it is not")
    return Problem(cause, column.name, cures)
