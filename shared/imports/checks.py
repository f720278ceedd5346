"""Why a file's columns will not do: one is missing, is in doubt, or matters and is not read."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise

from shared.core.errors import Cure, Problem, Use
from shared.imports import dates, headers
from shared.imports.columns import KEY, NEW, Column, Reader, readers
from shared.imports.formats import Line
from shared.imports.headers import Header
from shared.imports.options import DEFAULTABLE
from shared.imports.values import BLANKS, OTHER_ENCODING, folded, meaning, tidy

_PERSONAL = re.compile(r"no|id|.*email.*|(emp|staff|user|worker|reg|card).*(id|no|number|code)")
_HARMLESS = (
    "department, dept, phone, mobile, remark, comment, note, reason, description, birth, dob, "
    "created, modified, updated, gender, sex, marital, salary, address, designation, "
    "division, team, grade, breakfast, breakdown"
)
# Too common to show anything, unless the header has a hint too.
_BARE = re.compile(r"\d+([.,]0+)?|yes|no|true|false|none|.", re.IGNORECASE)
_MOST_VALUES = 200  # kept of each column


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
