"""The punches in a sheet with a row for each day, or for each run of a timer."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from itertools import islice

from shared.db.packed_punches import IN, OUT, UNKNOWN
from shared.errors import BadValue
from shared.imports import dates
from shared.imports.punches.log import Log
from shared.imports.punches.pairs import PAIRS
from shared.imports.table import Table
from shared.imports.values import tidy

Row = Mapping[str, str]
Stamp = tuple[datetime, int]  # and its way
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
_UNITS = {"min": timedelta(minutes=1), "sec": timedelta(seconds=1)}
_ZERO = re.compile(r"0?0[:.]00([:.]00)?")


def read(table: Table, log: Log) -> None:
    sheet, names = _Sheet(table), [column.name for column in table.columns]
    for line, cells in table.rows():
        row = {name: tidy(cell) for name, cell in zip(names, cells, strict=True) if cell}
        try:
            stamps = sheet.stamps(row)
            table.receipt.skipped += not stamps
            for moment, way in stamps:
                details = log.details(None, row.get("source")) + way
                log.add(row.get("employee", ""), row.get("name"), moment, details)
        except BadValue as error:
            table.reject(line, error)
    if skipped := table.receipt.skipped:
        table.receipt.notes.append(f"Skipped with no time in them: {skipped:,} of the rows.")
    # Where one stretch ends as the next begins, the work goes on.
    for run in log.runs.values():
        every = set(run)
        lone = [each for each in run if each % 4 < IN or each ^ (IN ^ OUT) not in every]
        del run[:]
        run.extend(lone)


class _Sheet:
    def __init__(self, table: Table) -> None:
        self._dates, places = table.dates, table.header.places
        named = ((name, way) for pair in PAIRS for name, way in zip(pair, (IN, OUT), strict=True))
        self._ways = dict(sorted((n for n in named if n[0] in places), key=lambda n: places[n[0]]))
        self._is_timer = "duration" in places and "out" not in places
        heading = table.header.name_of("duration").lower()
        self._unit = next((unit for name, unit in _UNITS.items() if name in heading), _HOUR)
        self._zero_is_blank = any(self._blank_rows(table))

    def stamps(self, row: Row) -> list[Stamp]:
        filled = [name for name in self._ways if self._is_filled(row.get(name, ""))]
        if not filled:
            return []
        first = "in" if "in" in filled else filled[0]
        start = self._moment(row, first, None)
        stamps = [(self._moment(row, name, start), self._ways[name]) for name in filled]
        if self._is_timer and row.get("duration"):
            stamps.append((start + _duration(row["duration"], self._unit), OUT))
        if len(stamps) == 2 and stamps[0][0] == stamps[1][0]:
            # A report gives a day's only punch as both its first and its last.
            return [] if self._is_timer or "out_date" in row else [(start, UNKNOWN)]
        return stamps

    def _moment(self, row: Row, name: str, start: datetime | None) -> datetime:
        cell, own_day = row[name], row.get("out_date") if name == "out" else None
        try:
            moment = self._dates.moment(cell, own_day or row.get("date"))
        except ValueError as error:
            raise BadValue(name, str(error)) from None
        if start is None:
            return moment
        if (moment.tzinfo is None) != (start.tzinfo is None):
            raise BadValue(name, "one of the row's times has an offset, and another has none")
        if moment >= start:
            return moment
        if dates.could_be_one(cell) or (own_day and own_day != row.get("date")):
            raise BadValue(name, f"{cell!r} is before the row's first time")
        if 18 * _HOUR < moment + _DAY - start < 23 * _HOUR and not re.search("[ap]", cell.lower()):
            raise BadValue(
                name,
                f"{cell!r} would end a day of over 18 hours; write AM and PM, use the 24-hour "
                "clock or, if it is the next morning, write the date too",
            )
        return moment + _DAY

    def _is_filled(self, cell: str) -> bool:
        """Words such as `Absent`, and `--:--`, are no time."""
        is_zero = self._zero_is_blank and _ZERO.fullmatch(cell)
        return not is_zero and any(map(str.isdigit, cell))

    def _blank_rows(self, table: Table) -> Iterator[bool]:
        """Some programs write 00:00 for no punch, which an absent day gives away."""
        places = [table.header.places[name] for name in self._ways]
        for _, cells in islice(table.header.grid.lines(), 5000):
            times = [(cells[place] or "").strip() for place in places if place < len(cells)]
            yield sum(bool(_ZERO.fullmatch(cell)) for cell in times) > 1


def _duration(cell: str, unit: timedelta) -> timedelta:
    length = None
    if found := re.fullmatch(r"(\d{1,2}):([0-5]\d)(?::([0-5]\d))?", cell):
        length = timedelta(hours=int(found[1]), minutes=int(found[2]), seconds=int(found[3] or 0))
    elif found := re.fullmatch(r"(\d{1,5}(?:[.,]\d{1,20})?) ?(h?)", cell):
        length = (_HOUR if found[2] else unit) * float(found[1].replace(",", "."))
    elif found := re.fullmatch(r"(?:(\d{1,2}) ?h ?)?(\d{1,4}) ?m(?:in)?", cell):
        length = timedelta(hours=int(found[1] or 0), minutes=int(found[2]))
    if length is None or length > _DAY:
        raise BadValue("duration", f"{cell!r} is not hours up to 24, such as 7:30, 7.5 or 7h 30m")
    return timedelta(seconds=round(length.total_seconds()))
