"""One account of a day, from its schedule to its pay, for the command, the route and the page."""

from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from msgspec.structs import asdict
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import days, explain
from shared.attendance.explain import DayInFull, Section
from shared.attendance.healing import versions
from shared.attendance.rules import closed_day
from shared.attendance.rules.figures import Figures, described
from shared.attendance.rules.pay import reckon
from shared.attendance.rules.rows import row_of
from shared.core.clock import iso, long_date
from shared.core.errors import NotFound
from shared.core.spans import Span
from shared.db.closed import last_closed_days
from shared.pay import arrears
from shared.people import pay_groups


class Explanation(NamedTuple):
    account: DayInFull
    sections: list[Section]

    def as_text(self) -> str:
        employee, day = self.account.worked[:2]
        lines = [f"{employee.name} ({employee.id}), {long_date(day.date)}"]
        for title, said in self.sections:
            lines += ["", title, *(f"  {line}" for line in said)]
        return "\n".join(lines)

    def as_json(self) -> dict[str, Any]:
        worked = self.account.worked
        row, zone = worked.row, worked.day.terms.location.zone
        times = {"first_in": iso(row.first_in, zone), "last_out": iso(row.last_out, zone)}
        entries = {key: entry.id for key, entry in self.account.brought_by.items()}
        punches = [
            {
                "time": iso(each.punch.at, zone),
                "source": "remote" if each.punch.remote else "badge",
                "direction": each.punch.direction,
                "taken_as": each.taken_as,
                "entry": entries.get((each.punch.at, each.punch.remote)),
            }
            for each in self.account.reading.punches
        ]
        told = [each._asdict() for each in self.sections]
        return asdict(row) | times | {"punches": punches, "sections": told}


def of(app: App, who: str, day: date) -> Explanation:
    try:
        account = app.database.read(explain.of, app, who, day)
    except NotFound as error:  # A day that is gone may have been paid, and be taken back.
        if not app.database.read(versions.load, {who: [Span.around(day)]}):
            raise
        through = app.database.read(last_closed_days, [who])[who]
        raise NotFound(" ".join([str(error), *_closed(app, who, day, through, None, [])])) from None
    pay, said = app.database.read(_working, account)
    if account.closed_through:
        said = _closed(app, who, day, account.closed_through, pay, said)
    said = said or ["They have no attendance on this date, so it has no pay."]
    return Explanation(account, [*explain.sections_of(account), Section("Pay", said)])


def _working(db: Connection, account: DayInFull) -> tuple[Figures | None, list[str]]:
    """The day's pay as the inputs now stand, with the rules' own reasons."""
    employee, day, *_, rules, now = account.worked
    so_far, why = employee.attendance_span(rules.epoch, now), list[str]()
    if not so_far.holds(day.date):
        return None, []
    around = {when: each for (_, when), each in account.around.days.items() if so_far.holds(when)}
    rows = {when: row_of(employee.id, each, rules) for when, each in around.items()}
    ends = pay_groups.of(db, [employee.id])[employee.id].period.month_ends
    paid = reckon(rows, lambda when: around[when].policy, lambda _: ends, {day.date: why})[day.date]
    return paid, [*why, f"In all: {described(paid)}."]


def _closed(
    app: App, who: str, day: date, through: date, now: Figures | None, working: list[str]
) -> list[str]:
    fresh, span = days.fresh(app, [who], date.min), Span.around(day)
    if fresh.problems:
        return ["Pay cannot be worked out until their data is corrected."]

    def lines(db: Connection) -> Iterator[str]:
        frozen = closed_day.frozen(versions.load(db, {who: [span]})[who][day])
        adjusted = next(iter(arrears.adjustments(db, fresh, [who], span)), None)
        if adjusted is None and now == frozen.pay:
            yield from (*working, "The day is closed, and its pay is frozen.")
            return
        yield f"The day is closed. Its pay was frozen as: {described(frozen.pay)}."
        if adjusted is None:
            yield "It went by the rules and settings of that time. New ones give no arrears."
            yield from ["It waits until somebody decides it."] * frozen.waits
            return
        yield from ("As the inputs now stand:", *working) if working else ()
        for figures, settled_in in adjusted.parts:
            owed = described(figures, signed=True)
            if settled_in:
                yield f"The closing through {settled_in} settled: {owed}."
            elif figures:
                yield f"Arrears, in the payroll that has {Span.after(through).first}: {owed}."
            else:
                yield "That gives no arrears."
        if adjusted.new.waits:
            yield "It gives no arrears while it is pending."
        elif adjusted.latest is None:
            yield "That changed before Daykeeper worked out arrears, so it gives none."

    return app.database.read(lambda db: list(lines(db)))
