"""A person's word on a day. Decisions are only ever added, and the latest one stands."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, time
from functools import partial
from typing import Any

import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import days, overtime
from shared.attendance.days import CurrentDays, DayKey
from shared.attendance.overtime import day_key
from shared.attendance.rules import ladder, stated_times
from shared.attendance.rules.day import DECISION_COLUMNS, Day, Decision
from shared.core.clock import HOUR, MINUTE, hours_and_minutes, local
from shared.core.errors import BadValue, check_each
from shared.core.lists import grouped
from shared.core.vocabulary import DecidedStatus, Doubt, Half, LeaveStatus, Status, Via, type_key
from shared.db import rows
from shared.db.json_tables import among
from shared.db.names import StoredNames
from shared.db.rows import Values
from shared.db.tables import decisions, employees, leaves
from shared.history.entries import Entry

# What a person chooses. Two decisions that agree in these are the same decision.
CHOSEN = (
    *("employee", "date", "status", "worked_minutes", "by", "reason"),
    *("first_in", "last_out", "remote", "paid", "excused"),
)
_TO_WORK_OUT = -1
stands = decisions.c.undone == sa.false()


def save(entry: Entry, given: Sequence[Values]) -> None:
    """Each has what is `CHOSEN`, and perhaps a `leave_type`. An export also has what was seen.

    One that was made before is skipped, so that an old file cannot undo a later change.
    """
    given = [dict(row) for row in given]
    _check_people(entry, given)
    known = days.load(entry.db, entry.app, map(day_key, given))
    whole, known = _completed(entry, given, known, ([row] for row in given))
    before = {_chosen(row) for row in standing(entry.db, map(day_key, whole))}
    latest: dict[DayKey, tuple[object, ...]] = {}
    new = []
    for row in whole:
        if _chosen(row) not in before and _chosen(row) != latest.get(day_key(row)):
            new.append(row)
        latest[day_key(row)] = _chosen(row)
    _see_overtime(entry, new, known)
    entry.append(decisions, new)
    if repeats := len(whole) - len(new):
        entry.tally.skipped += repeats
        entry.tally.notes.append(f"Skipped as identical to an earlier one: {repeats} of the rows.")
        _note_contradicted(entry, known, latest.keys() - set(map(day_key, new)))


def add(entry: Entry, given: Sequence[Values], known: CurrentDays) -> CurrentDays:
    """The actor's one answer for days that were just loaded, even if it was given once before.

    With a `leave_type`, they are one person's working days in a row. Returns them as they are then.
    """
    given = [row | {"by": entry.actor.by} for row in given]
    whole, known = _completed(entry, given, known, [given] if given else [])
    _see_overtime(entry, whole, known)
    after = _after(known, whole)
    entry.append(decisions, [r for r in whole if after[day_key(r)] != known.days[day_key(r)]])
    return known._replace(days=known.days | after)


def _completed(
    entry: Entry, given: Sequence[Values], known: CurrentDays, runs: Iterable[Sequence[Values]]
) -> tuple[list[Values], CurrentDays]:
    """Checks them, and makes a leave of each run that has a type.

    Returns those that are still needed, with what their decider saw, and the days with their leave.
    """
    check_each(given, partial(_check_choices, known))
    if typed := [run for run in runs if run[0].get("leave_type")]:
        new = (_leave_for(run, known.days[day_key(run[0])]) for run in typed)
        entry.save(leaves, list(filter(None, new)))
        keys = (day_key(row) for run in typed for row in run)
        again = days.load(entry.db, entry.app, keys, known.people)
        known = known._replace(days=known.days | again.days)
    check_each(given, partial(_complete, entry.app, known))
    needed = []
    for row in given:
        if row.pop("leave_type", None) and _leave_settles(known.days[day_key(row)], entry.app):
            row = row | {"status": DecidedStatus.CLEAR}
            if not known.days[day_key(row)].decision:
                continue
        needed.append(row)
    return needed, known


def _leave_for(run: Sequence[Values], first: Day) -> Values | None:
    """Of the part of those days that has none."""
    who, last, taken = run[0]["employee"], run[-1]["date"], first.leave
    half = Half.SECOND if taken.first else Half.FIRST if taken.second else None
    leave = {"id": f"{who}/{first.date}/{last}/decided", "employee": who}
    leave |= {"type": run[0]["leave_type"], "from": first.date, "to": last, "half": half}
    return leave | {"status": LeaveStatus.APPROVED} if taken.days < 1 else None


def _leave_settles(day: Day, app: App) -> bool:
    """Whether a day that was given leave or duty needs no decision besides."""
    found = ladder.undecided(day, app.settings.attendance_rules)
    is_taken = found.status is Status.LEAVE and found.doubt in (None, Doubt.LEAVE_TYPE)
    return is_taken or day.leave.days < 1


def worked_status(found: Status) -> DecidedStatus:
    """What a day is when its work is approved: a day off stays one."""
    is_off = found in (Status.WEEKEND, Status.HOLIDAY)
    return DecidedStatus(found) if is_off else DecidedStatus.PRESENT


def _after(known: CurrentDays, rows: Sequence[Values]) -> dict[DayKey, Day]:
    """The days of these decisions, once they are made."""
    found = {key: known.days[key] for row in rows if (key := day_key(row)) in known.days}
    for row in rows:
        if day := found.get(day_key(row)):
            made = None if row["status"] is DecidedStatus.CLEAR else _as_rule(row, row["status"])
            found[day_key(row)] = replace(day, decision=made and made.after(day.decision))
    return found


def _as_rule(row: Values, status: str) -> Decision:
    said = {name: row[name] for name in DECISION_COLUMNS[1:] if name in row}
    return Decision(Status(status), **said)


def _see_overtime(entry: Entry, rows: Sequence[Values], known: CurrentDays) -> None:
    """A decision approves the overtime that its day has once it is made."""
    done = overtime.done_on(entry.db, entry.app, _after(known, rows), known)
    for row in rows:
        if row.get("saw_overtime") == _TO_WORK_OUT:
            row["saw_overtime"] = done.get(day_key(row), 0)


def remove(entry: Entry, rows: Sequence[Mapping[str, Any]]) -> None:
    """Takes back each day's decisions or, where a row says more, those that agree with it."""
    _check_people(entry, rows)
    by_day = grouped((day_key(old), old) for old in standing(entry.db, map(day_key, rows)))
    doomed: dict[int, Values] = {}
    for row in rows:
        said = {(name, row[name]) for name in ("status", "by", "reason") if row.get(name)}
        found = {old["id"]: old for old in by_day[day_key(row)] if said <= old.items()}
        entry.tally.unchanged += not found
        doomed |= found
    entry.remove(decisions, list(doomed.values()))


def standing(db: Connection, keys: Iterable[DayKey]) -> list[Values]:
    """The decisions on these days that were not taken back, oldest first."""
    if not (wanted := set(keys)):
        return []
    ids, dates = zip(*wanted, strict=True)
    near = among(decisions.c.employee, set(ids)), decisions.c.date.between(min(dates), max(dates))
    found = rows.matching(db, decisions, stands, *near)
    return sorted((row for row in found if day_key(row) in wanted), key=lambda row: row["id"])


def _chosen(row: Mapping[str, Any]) -> tuple[object, ...]:
    return tuple(map(row.get, CHOSEN))


def _check_people(entry: Entry, rows: Sequence[Mapping[str, Any]]) -> None:
    """They exist, and none is the person who is signed in."""
    ids, own = {row["employee"] for row in rows}, set[str]()
    if entry.actor.via is Via.PAGE:
        addresses = sa.select(*employees.c["id", "email"]).where(among(employees.c.id, ids))
        signed_in = entry.actor.by.casefold()
        own = {who for who, to in entry.db.execute(addresses) if to and to.casefold() == signed_in}

    def is_not_own(row: Mapping[str, Any]) -> None:
        if row["employee"] in own:
            raise BadValue("employee", "nobody decides their own day; ask for a correction")

    check_each(rows, StoredNames.employees(entry.db, ids).resolve_in, is_not_own)


def check_times(day: Day, first_in: time | None, last_out: time | None) -> None:
    """Catches slips, such as 6:00 written for 18:00."""
    if first_in is None and last_out is None:
        return
    stated = Decision(Status.PRESENT, first_in=first_in, last_out=last_out)
    hours, zone = stated_times.decided_hours(day, stated), day.terms.location.zone
    if hours.last_out is None and day.work and day.work.last_out:
        out = local(day.work.last_out, zone)
        raise BadValue("first_in", f"that is after the out at {out:%H:%M}; give both times")
    if hours.first_in is None or hours.last_out is None:
        return
    length, run = hours.last_out - hours.first_in, hours.shift
    if length > max(18 * HOUR, run.end - run.start + 6 * HOUR if run else 0):
        times = " to ".join(f"{local(at, zone):%H:%M}" for at in (hours.first_in, hours.last_out))
        raise BadValue(
            "first_in" if last_out is None else "last_out",
            f"{times} is {hours_and_minutes(length // MINUTE)}, which is too long for one day; "
            "check for a morning time in place of an evening one",
        )


def _note_contradicted(entry: Entry, known: CurrentDays, skipped: set[DayKey]) -> None:
    """An old file must not overrule later leave, but whoever meant to must learn how."""
    rules = entry.app.settings.attendance_rules
    verdicts = {key: ladder.decide(known.days[key], rules) for key in skipped & known.days.keys()}
    overtaken = [
        key
        for key, found in verdicts.items()
        if (made := known.days[key].decision) and not made.is_excuse
        if found.doubt is Doubt.CONTRADICTED or not found.is_decided
    ]
    if overtaken:
        who, day = min(overtaken)
        entry.tally.notes.append(
            f"Days on which later input has overtaken the decision: {len(overtaken):,}, "
            f"such as {who} on {day}. To keep a decision, give it again with another reason."
        )


def _check_choices(known: CurrentDays, row: Values) -> None:
    if row.get("paid") not in (None, 0, 0.5, 1):
        raise BadValue("paid", f"{row['paid']} is not 1, 0.5 or 0")
    if not (type_ := row.get("leave_type")):
        return
    if row["status"] is not DecidedStatus.LEAVE:
        raise BadValue("leave_type", "it goes only with the status leave")
    if not (day := known.days.get(day_key(row))):
        raise BadValue("date", f"{row['employee']} has no attendance on {row['date']}")
    taken = [type_key(name) for name in (day.leave.first, day.leave.second) if name]
    if day.leave.days == 1 and type_key(type_) not in taken:
        raise BadValue("leave_type", f"the day has {day.leave.name} leave", "cancel that first")


def _complete(app: App, known: CurrentDays, row: Values) -> None:
    day = known.days.get(day_key(row))
    for name in ("first_in", "last_out"):
        if isinstance(moment := row.get(name), datetime):
            zone = day.terms.location.zone if day and moment.tzinfo else None
            row[name] = (moment.astimezone(zone) if zone else moment).time()
    if day and "recorded_at" not in row:  # One from an export was checked when it was made.
        check_times(day, row.get("first_in"), row.get("last_out"))
    row.setdefault("recorded_at", app.now)
    if day and "saw" not in row:
        found = ladder.undecided(day, app.settings.attendance_rules)
        is_applied = found.leave.doubt is Doubt.LEAVE_APPLIED
        row.update(
            saw=found.status,
            saw_leave_days=found.leave.covers,
            saw_doubt=Doubt.LEAVE_APPLIED if is_applied else found.doubt,
            saw_in=day.work and day.work.first_in,
            saw_out=day.work and day.work.last_out,
            saw_minutes=stated_times.covered_minutes(day, _as_rule(row, Status.PRESENT)),
            saw_overtime=_TO_WORK_OUT,
        )
