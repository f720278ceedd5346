"""What a column of a file is, and the columns that several kinds share."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from shared.core.errors import BadField, Omit
from shared.imports.values import OneOf, identifier, meaning, tidy, word_key


class Need(Enum):
    KEY = auto()  # in every file
    NEW = auto()  # never blank, but a file that only updates may leave it out
    OPTIONAL = auto()


Reader = Callable[[str], Any]
KEY, NEW, OPTIONAL = Need
DATE = None  # read by the file's own `Dates`


class Column(NamedTuple):
    name: str
    need: Need
    read: Reader | None  # raises ValueError with the cause
    aliases: str = ""  # its other headers, best first; one before a `*` beats its own name
    blank: Any = None  # what an empty cell means
    # When the file lacks this column, an unread one stops the import if its values could be these,
    guarded: bool = False
    hints: str = ""  # or if its header has one of these words.
    divides: str = ""  # as `hints`, but only if its values differ from row to row
    signs: str = ""  # a pattern for values of which one is enough to stop the import
    resembles: str = ""  # a pattern for its values, where `read` cannot tell them
    instead: str = ""  # other columns, any of which makes up for the lack of this one
    voids: str = ""  # a pattern for values that say that their row does not stand
    blanks: str = ""  # words that mean as much as an empty cell
    takes_words: bool = False  # `--word` applies, as it does wherever `read` is a `one_of`
    meanings: Mapping[str, str] = {}  # what a name that the site lacks may mean, and when

    @property
    def choices(self) -> list[str]:
        return self.read.choices if isinstance(self.read, OneOf) else list(self.meanings)


EMPLOYEE_ID = (
    "employee id, employee code, employee no, employee number, emp id, emp code, emp no, "
    "staff id, staff no, personnel id, emp number, employee num, e code, staff code, "
    "staff number, personnel no, personnel number, worker id, associate id, payroll id, "
    "payroll no, payroll number"
)
FULL_NAME = "employee name, full name, emp name, staff name"
PERSON = Column("employee", KEY, identifier, EMPLOYEE_ID)
# Where a name or an address will do for an id.
NAMED = PERSON._replace(aliases=f"*, {EMPLOYEE_ID}, user id, {FULL_NAME}, work email, email, name")
LOCATION = Column(
    "location", OPTIONAL, identifier, "work location, site, office, branch, location name"
)
EFFECTIVE = Column("from", OPTIONAL, DATE, "effective from, effective date, wef", hints="effective")
# The status of a row that was planned and does not stand.
VOID = "cancell?ed|inactive|rejected|draft|deleted|withdrawn|revoked|disabled|void"


def readers(columns: Sequence[Column], words: Mapping[str, str]) -> dict[str, Reader]:
    """With a company's own words, each of which holds in every column that has its meaning."""
    found = {column.name: column.read for column in columns if column.read}
    worded = [each for each in columns if each.takes_words or isinstance(each.read, OneOf)]
    own: dict[str, dict[str, str]] = {each.name: {} for each in worded if words}
    for theirs, ours in words.items():
        takers = [name for name in own if meaning(found[name], ours, ...) is not ...]
        if not takers:
            lists = "; ".join(f"{c.name}: {', '.join(c.choices)}" for c in worded if c.choices)
            cause = f"{theirs!r} cannot mean {ours!r}, which is not known."
            raise BadField("word", cause, f"there are {lists}" if lists else Omit("word"))
        for name in takers:
            own[name][word_key(tidy(theirs))] = ours
    return found | {name: partial(_translated, found[name], own[name]) for name in own}


def _translated(read: Reader, words: Mapping[str, str], cell: str) -> Any:
    return read(words.get(word_key(cell), cell))
