"""Lines that have times and may be no work: an entry that was denied, or a day of vacation."""

import re
from functools import lru_cache

from shared.core.errors import BadValue, Use
from shared.imports.formats import Cells
from shared.imports.headers import plain
from shared.imports.table import Table
from shared.imports.values import tidy

_DENIED = r"access denied\b.*"
_NO_WORK = (
    r"rejected|deleted|voided|.*\b(denied|failed)\b.*"
    r"|(vacation|pto|(un)?paid time off)( pay| leave| time| hours)?"
)
_NO_ROW = f"{_NO_WORK}|(lunch |unpaid )?break"  # In a log, a break's lines are real punches.
# As a day's status, these stand beside real punches too. As the code that is paid, they do not.
_AWAY = (
    rf"{_NO_ROW}|(\w+ ){{0,2}}leave|sick( pay| time| day)?|(public |bank |paid )?holiday( pay)?"
    "|time off|bereavement|jury duty"
)
_PAY_CODE = re.compile(
    r"(job|pay|earnings?|time|hours?|entry|work)(code|type|category)\d?"
    r"|job|project|task|activity|type|code|category"
)
_OUTCOME = re.compile(rf"(?i){_NO_WORK}|.*\b(granted|success\w*|accepted|allowed|approved)\b.*")


class Outcomes:
    """The column `outcome` skips such a line. Any other may mean something else, and lists it."""

    def __init__(self, table: Table, is_a_sheet: bool) -> None:
        """A long log is quick only if few columns are watched, so its first lines choose them."""
        self._table, header = table, table.header
        no_work = _NO_ROW if is_a_sheet else _NO_WORK
        self._chosen = header.places.get("outcome")
        self._patterns = {} if self._chosen is None else {self._chosen: no_work}
        for at in () if table.options.remove else header.unread:
            if is_a_sheet or any(map(_OUTCOME.fullmatch, header.sample_at(at))):
                self._patterns[at] = no_work if at in table.unread.telling else _DENIED
        for at in self._patterns if is_a_sheet else ():
            if _PAY_CODE.fullmatch(plain(header.cells[at])):
                self._patterns[at] = _AWAY
        self.places = list(self._patterns)

    def stands(self, cells: Cells) -> bool:
        for at, pattern in self._patterns.items():
            if at < len(cells) and (said := _matching(pattern, cells[at])):
                if at == self._chosen:
                    self._table.receipt.skipped += 1
                    return False
                heading = self._table.header.cells[at]
                skip = Use("map", f"outcome={heading}", "to skip such lines")
                cause = f"{heading!r} says {said[:60]!r}, so this may not be work"
                raise BadValue("", cause, skip, Use("ignore", heading, "to load them"))
        return True


@lru_cache(maxsize=4096)
def _matching(pattern: str, cell: str | None) -> str | None:
    text = tidy(cell or "")[:200]
    return text if re.fullmatch(pattern, text, re.IGNORECASE) else None
