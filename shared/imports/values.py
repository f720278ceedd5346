"""One cell's text as a value. A reader raises ValueError, or a `BadValue` that has cures."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime, time, timedelta
from enum import StrEnum
from functools import cache
from typing import Any, Generic, TypeVar
from zoneinfo import available_timezones

from shared.core.clock import Instant, zone_named
from shared.core.errors import BadValue, Code, Use
from shared.imports.dates import time_of_day
from shared.mail import addresses
from shared.schedules.schedule import Weekend

Word = TypeVar("Word", bound=StrEnum)
Meaning = TypeVar("Meaning")

BLANKS = {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "n/a", "nan", "null", "\\n"}

OTHER_ENCODING = Use("encoding", "cp1251", "for Cyrillic (or cp1256 for Arabic, gbk for Chinese)")

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_UNREADABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffd]")
# No Western word is all accents, or has the pairs of characters that UTF-8's letters turn into.
_OTHER_SCRIPT = re.compile(r"(?<![A-Za-z])[\xc0-\xff]{4,}(?![A-Za-z])")
_LATER_BYTE = f"[{bytes(range(0x80, 0xC0)).decode('cp1252', 'ignore')}]"
_WAS_UTF8 = re.compile(f"[ÂÃÄÅÆÈÎÐÑ×ØÙ]{_LATER_BYTE}|[à-ï]{_LATER_BYTE}{{2}}|Ã( |$)")  # noqa: RUF001
_MANGLED = re.compile(r"\d([.,]\d+)?E\+\d+|[1-9]\d{0,2}(,\d{3})+|[1-9][. ]\d{3}|#[A-Z/0]+[!?]|#N/A")
_MOST_DAYS = 999
NUMBER = r"\d{1,5}(?:[.,]\d{1,20})?"
_IN_WORDS = re.compile(
    rf"(?:PT)?(?:({NUMBER}) ?h(?:ou)?r?(?:s|\(s\))?,? ?)?"
    r"(?:(\d{1,4}) ?(?:m(?:in)?(?:ute)?s? ?|$))?(?:(\d{1,5}) ?s(?:ec)?(?:ond)?s?)?",
    re.IGNORECASE,
)
# What spreadsheets, and our own exports, put around text to keep it from being a formula.
_GUARDED = re.compile(r"""="(.*)"|'([=+\-@].*|\d+)""", re.DOTALL)


def tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE).replace("\xa0", " ")
    cell = cell.strip()
    if cell[:1] in "='" and (found := _GUARDED.fullmatch(cell)):
        return found[2] or found[1]
    return cell


def readable(cell: str) -> str:
    """Refuses a cell that shows its file not to be Windows-1252, as it was taken to be."""
    if _WAS_UTF8.search(cell):
        raise BadValue("", f"{cell[:40]!r} is garbled", Use("encoding", "utf-8"))
    if _OTHER_SCRIPT.search(cell):
        raise BadValue("", f"{cell[:40]!r} is garbled", OTHER_ENCODING)
    return cell


def folded(cell: str) -> str:
    """For comparing words whatever their case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", cell.casefold())


def meaning(read: Callable[[str], object], cell: str, otherwise: object = None) -> Any:
    try:
        return read(cell)
    except ValueError:
        return otherwise


def text(most: int) -> Callable[[str], str]:
    def read(cell: str) -> str:
        if len(cell) <= most and cell.isascii() and cell.isprintable():
            return cell
        if _UNREADABLE.search(cell):
            cause = f"{cell[:40]!r} is not readable text"
            raise BadValue("", cause, "save the file as UTF-8", Use("encoding"))
        if len(cell.encode("utf-16-le")) > 2 * most:  # SQL Server counts in these units.
            raise ValueError(f"it is over {most} characters long")
        return cell.replace("\r\n", "\n")

    return read


_short_text = text(100)


def identifier(cell: str) -> str:
    if _MANGLED.fullmatch(cell):
        raise ValueError(f"a spreadsheet has turned this id into {cell}; format the column as text")
    digits = cell.removesuffix(".0")  # A data frame writes 101 as 101.0.
    return _short_text(unicodedata.normalize("NFKC", digits) if digits.isdecimal() else cell)


def address(cell: str) -> str:
    found = re.fullmatch(r"(?:[^<>@]*<)?(?:mailto:)?([^<>]+)>?", cell)
    if not (found and addresses.is_valid(found[1])):
        raise ValueError(f"{cell!r} is not one mail address")
    return found[1]


def owner(cell: str) -> str:
    return address(cell).lower()


def whole_number(most: int, least: int = 0) -> Callable[[str], int]:
    def read(cell: str) -> int:
        found = re.fullmatch(r"(\d{1,9})([.,]00?)?", cell)
        if not found or not least <= int(found[1]) <= most:
            raise ValueError(f"{cell!r} is not a whole number from {least} to {most}")
        return int(found[1])

    return read


def number(text: str) -> float:
    return float(text.replace(",", "."))


def days(cell: str) -> float:
    written = unicodedata.normalize("NFKC", re.sub(r" ?(½|1/2)", ".5", cell.lower()))
    written = re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", written)
    found = re.fullmatch(r"[-+(]? ?(\d*[.,]\d+|\d+)[-)]? ?(d|days?|day\(s\))?", written)
    if not found or (count := number(found[1])) > _MOST_DAYS:
        raise ValueError(f"{cell[:40]!r} is not a number of days, such as 12 or 1.5")
    return -count if "-" in written or written[0] == "(" else count


def length(cell: str, unit: timedelta = timedelta(hours=1)) -> timedelta:
    """`unit` is that of a bare number."""
    if found := re.fullmatch(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?", cell):
        parts = found.groups("0")
    elif re.fullmatch(NUMBER, cell):
        return timedelta(seconds=round(number(cell) * unit.total_seconds()))
    elif (found := _IN_WORDS.fullmatch(cell)) and any(found.groups()):
        parts = found.groups("0")
    else:
        raise ValueError(f"{cell[:40]!r} is not a length of time, such as 7:30, 7.5 or 45 min")
    hours, minutes, seconds = map(number, parts)
    return timedelta(seconds=round(hours * 3600 + minutes * 60 + seconds))


class OneOf(Generic[Meaning]):
    """Reads a word from a short list. `--word` adds to the list."""

    def __init__(self, choices: Iterable[str], known: Mapping[str, Meaning]) -> None:
        self.choices = list(map(str, choices))
        self._known = {word_key(word): meaning for word, meaning in known.items()}

    def knows(self, cell: str) -> bool:
        return word_key(cell) in self._known

    def __call__(self, cell: str) -> Meaning:
        try:
            return self._known[word_key(cell)]
        except KeyError:
            cause = f"{cell[:60]!r} is not one of {', '.join(self.choices)}"
            cure = Use("word", f"{cell[:200]}=WORD", "to say which it means")
            raise BadValue("", cause, cure, code=Code.WORD, value=cell[:200]) from None


def word_key(cell: str) -> str:
    """Signs and numbers, such as a tick or 0.5, are not words to be folded."""
    return folded(cell) if re.search(r"[^\W\d_]", cell) else cell.strip().removesuffix(".0")


def one_of(
    words: type[Word], synonyms: Mapping[Word | None, str] | None = None
) -> OneOf[Word | None]:
    known: dict[str, Word | None] = {word: word for word in words}
    for word, others in (synonyms or {}).items():
        known.update(dict.fromkeys(others.split(","), word))
    return OneOf(words, known)


flag = OneOf(
    ["true", "false"],
    dict.fromkeys(["true", "t", "yes", "y", "1", "on", "exempt", "\N{CHECK MARK}"], True)
    | dict.fromkeys(["false", "f", "no", "n", "0", "off", "non-exempt"], False),
)


def zone(cell: str) -> str:
    name = _zone_names().get(cell.lower().replace(" ", "_"), cell)
    return zone_named(name).key


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def weekend(cell: str) -> str:
    Weekend.parse(cell)
    return _short_text(cell)


def instant(cell: str) -> Instant:
    if not re.fullmatch(r"(19|2\d)\d\d-\d\d-\d\d[T ][\d:]{5,8}(Z|[+-][\d:]{5})", cell):
        raise ValueError(f"{cell!r} is not a time like 2026-03-02T09:00:00+00:00")
    return int(datetime.fromisoformat(cell).timestamp())


def shift_time(cell: str) -> time:
    clock = time_of_day(re.sub(r"^24(?=[:.]?00)", "00", cell))
    if clock.tzinfo:
        raise ValueError(f"{cell!r} has an offset, but a shift keeps its location's time")
    return clock
