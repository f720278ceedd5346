"""What a line says besides who and when. There are few such things, so each has a number."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from itertools import product

from msgspec import Struct

from shared.imports.kinds import punches as columns
from shared.imports.receipt import BadCell
from shared.imports.table import BLANKS
from shared.imports.values import tidy
from shared.vocabulary import Direction, PunchSource

_ABSENT = "absent"  # in place of a value that the line does not have, and so must not change
_PAIRS = list(product((_ABSENT, None, *map(str, Direction)), (_ABSENT, *map(str, PunchSource))))


class Details(Struct, frozen=True):
    number: int
    columns: tuple[str, ...]
    values: tuple[str | None, ...]
    direction: str | None
    is_remote: bool


def _numbered(number: int, direction: str | None, source: str) -> Details:
    pair = {"direction": direction, "source": source}
    said = {column: value for column, value in pair.items() if value != _ABSENT}
    is_remote = source == PunchSource.REMOTE
    return Details(number, tuple(said), tuple(said.values()), said.get("direction"), is_remote)


BY_NUMBER = [_numbered(number, *pair) for number, pair in enumerate(_PAIRS)]


@lru_cache(maxsize=256)
def read_details(direction: str | None, source: str | None) -> Details:
    way = _word(direction, "direction", columns.direction)
    origin = _word(source, "source", columns.source) or PunchSource.BADGE
    return BY_NUMBER[_PAIRS.index((way, origin))]


def _word(cell: str | None, column: str, read: Callable[[str], StrEnum | None]) -> str | None:
    if cell is None:
        return _ABSENT
    try:
        return None if tidy(cell).lower() in BLANKS else read(cell)
    except ValueError as error:
        raise BadCell(column, str(error)) from None
