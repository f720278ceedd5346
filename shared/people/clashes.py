"""What a changed record may not do, given everybody else's and what has been recorded.

Each check runs once the records are stored, and gives a cause for each person whom it refuses.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, tzinfo

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.clock import DAY, days, local, midnight, utc_date
from shared.core.errors import BadValue
from shared.core.spans import Span, Timeline, merged
from shared.core.vocabulary import DecidedStatus
from shared.db.json_tables import among, json_table, json_table_like
from shared.db.names import any_case
from shared.db.tables import assignments, decisions, employees, punches, rosters
from shared.history.entries import Entry
from shared.history.guards import Effect, Harm
from shared.people import records
from shared.people.records import Record, Records
from shared.schedules import calendars
from shared.schedules.shifts import Offer, stranded_rosters

Clash = tuple[str, BadValue]  # whose, and why
_MOST_TOLD = 20
_FAR = date(2999, 1, 1)


def between(db: Connection, before: Records, after: Records) -> Iterator[Clash]:
    """What was already wrong is passed over, or one old fault would stop every import."""
    if pairs := [(old, new) for old, new in records.paired(before, after) if old != new]:
        yield from _shifts(db, pairs)
        yield from _badges(db, pairs)
        yield from _circles(db, pairs)


def effects(entry: Entry, before: Records, after: Records) -> list[Effect]:
    """What is allowed, but more often a slip than meant."""
    pairs = records.paired(before, after)
    cut = [(old, new) for old, new in pairs if old.periods and old.periods != new.periods]
    moved = [new for old, new in pairs if _address(new) not in ("", _address(old))]
    found = [*_days_cut(entry.db, cut), *_locked_out(entry, moved)]
    if more := found[_MOST_TOLD:]:
        return [
            *found[:_MOST_TOLD],
            Effect(more[0].code, f"There are {len(more):,} more of these."),
        ]
    return found


def _days_cut(db: Connection, pairs: Sequence[tuple[Record, Record]]) -> Iterator[Effect]:
    lost = [(new, span) for old, new in pairs for span in _without(old.periods, new.periods)]
    zones = calendars.zones(db) if lost else {}
    spans = [(new.id, span, zones[new.timeline.on(span.first)["location"]]) for new, span in lost]
    worked = _days_of_work(db, spans, spares_a_night=True)
    for old, new in pairs:
        who = f"{new.details['name']} ({new.id})"
        if dates := worked.get(new.id):
            count = f"{len(dates):,} days, from {dates[0]} to" if dates[1:] else "1 day,"
            text = f"{who} worked on {count} {dates[-1]}, which will no longer be paid."
            yield Effect(Harm.WORK_CUT, text)
        elif earlier := _without(old.periods[:-1], new.periods):
            first, last = earlier[0].first, earlier[-1].last
            text = f"This cuts the days from {first} to {last} out of {who}'s earlier employment."
            yield Effect(Harm.DAYS_CUT, text)


def _without(spans: Sequence[Span], others: Sequence[Span]) -> list[Span]:
    starts = [date.min, *(each.last + days(1) for each in others if each.last < date.max)]
    ends = [*(each.first - days(1) for each in others), date.max]
    return merged(gap.within(span) for gap in map(Span, starts, ends) for span in spans)


def _locked_out(entry: Entry, moved: Sequence[Record]) -> Iterator[Effect]:
    """An address that several people have signs none of them in."""
    if not moved:
        return
    wanted = sa.select(json_table_like([employees.c.email], zip(set(map(_address, moved)))))
    is_here = employees.c.left.is_(None) | (employees.c.left >= utc_date(entry.app.now))
    query = sa.select(*employees.c["email", "id", "name"]).order_by(employees.c.id)
    holders = defaultdict(list)
    for address, who, name in entry.db.execute(
        query.where(any_case(employees.c.email).in_(wanted), is_here)
    ):
        holders[address.lower()].append(f"{name} ({who})")
    for address, (first, *others) in holders.items():
        if others:
            rest = f"{len(others):,} others" if others[1:] else others[0]
            text = f"{first} and {rest} share the address {address}, so none can sign in with it."
            yield Effect(Harm.LOCKED_OUT, text)


def _address(record: Record) -> str:
    return str(record.details.get("email") or "").lower()


def work_left_behind(
    db: Connection, skipped: Sequence[tuple[str, Span, tzinfo]]
) -> Iterator[Clash]:
    """On the days that a later `joined` would drop."""
    for who, (day, *_) in _days_of_work(db, skipped).items():
        cause = (
            f"{who} worked on {day}, before this date. For a rehire, give their first period "
            "a `left`; otherwise remove that work first"
        )
        yield who, BadValue("joined", cause)


def _days_of_work(
    db: Connection, spans: Sequence[tuple[str, Span, tzinfo]], spares_a_night: bool = False
) -> dict[str, list[date]]:
    """With a punch, or decided as present. A first morning's punch may end the night before."""
    if not spans:
        return {}
    zones = {who: zone for who, _, zone in spans}
    instant, id_ = punches.c.time.type, punches.c.employee.type
    wanted = json_table(
        {
            "who": id_,
            "first_day": sa.Date(),
            "last_day": sa.Date(),
            "since": instant,
            "until": instant,
        },
        (
            (
                who,
                *span,
                midnight(span.first, zone) + spares_a_night * DAY // 2,
                midnight(min(span.last, _FAR) + days(1), zone),
            )
            for who, span, zone in spans
            if span.first < _FAR
        ),
    )
    who = wanted.c.who
    punched = sa.select(who, punches.c.time).where(
        punches.c.employee == who, punches.c.time >= wanted.c.since, punches.c.time < wanted.c.until
    )
    found = {(each, local(time, zones[each]).date()) for each, time in db.execute(punched)}
    decided = sa.select(who, *decisions.c["date", "status"]).where(
        decisions.c.employee == who,
        decisions.c.date.between(wanted.c.first_day, wanted.c.last_day),
        decisions.c.undone == sa.false(),
    )
    latest = {(e, day): status for e, day, status in db.execute(decided.order_by(decisions.c.id))}
    found.update(key for key, status in latest.items() if status is DecidedStatus.PRESENT)
    theirs = defaultdict(list)
    for each, day in sorted(found):
        theirs[each].append(day)
    return theirs


def _shifts(db: Connection, pairs: Sequence[tuple[Record, Record]]) -> Iterator[Clash]:
    """A transfer keeps the shift and the roster, which the new location must then have."""
    known, moved = Offer(db), []
    for old, new in pairs:
        for change in new.timeline:
            was = old.timeline.on(change.since)
            shift, location = change.terms["shift"], change.terms["location"]
            if old.timeline and location != was["location"]:
                moved.append(new.id)
            try:
                if shift and (shift, location) != (was["shift"], was["location"]):
                    known.assigned(shift, location)
            except BadValue as error:
                since = f"from {change.since}, " if change.since else ""
                yield new.id, BadValue.of("shift", error, since)
    stranded = stranded_rosters(db, among(rosters.c.employee, moved)) if moved else ()
    for who, day, shift, location in stranded:
        cause = f"{who} is rostered for shift {shift} on {day}, and {location} has no such shift"
        yield who, BadValue("location", cause)


def _badges(db: Connection, pairs: Sequence[tuple[Record, Record]]) -> Iterator[Clash]:
    """Each location's terminals have their own numbers, and a number may change hands."""
    badges = {change.terms["badge"] for _, new in pairs for change in new.timeline} - {None}
    shared = (
        sa.select(assignments.c.badge)
        .where(among(assignments.c.badge, badges))
        .group_by(assignments.c.badge)
        .having(sa.func.min(assignments.c.employee) != sa.func.max(assignments.c.employee))
    )
    wearing = sa.select(assignments.c.employee).where(assignments.c.badge.in_(shared))
    if not (wearers := set(db.scalars(wearing)) if badges else set()):
        return
    gained = [
        (new.id, key, span)
        for old, new in pairs
        if new.id in wearers
        for key, spans in _badges_held(new).items()
        for span in spans
        if not any(span.within(each) == span for each in _badges_held(old).get(key, ()))
    ]
    holders: dict[tuple[str, str], list[tuple[str, Span]]] = defaultdict(list)
    for other in records.load(db, wearers).values():
        for key, spans in _badges_held(other).items():
            holders[key] += [(other.id, span) for span in spans]
    for who, (badge, location), span in gained:
        for holder, held in holders[badge, location]:
            if holder != who and (both := span.within(held)).length:
                cause = (
                    f"on {both.first} badge {badge} at {location} would be both {who}'s and "
                    f"{holder}'s; give one another badge, or date the handover with `from`"
                )
                yield who, BadValue("badge", cause)
                break


def _badges_held(record: Record) -> Mapping[tuple[str, str], list[Span]]:
    held: dict[tuple[str, str], list[Span]] = defaultdict(list)
    for dates, change in Timeline((change.since, change) for change in record.timeline).spans:
        if badge := change.terms["badge"]:
            held[badge, change.terms["location"]] += map(dates.within, record.periods)
    return {key: merged(spans) for key, spans in held.items()}


def _circles(db: Connection, pairs: Sequence[tuple[Record, Record]]) -> Iterator[Clash]:
    moved = [
        new.id
        for old, new in pairs
        if new.details["manager"] not in (None, old.details.get("manager"))
    ]
    managers: dict[str, str | None] = {}
    level = set(moved)
    while level:
        query = sa.select(*employees.c["id", "manager"]).where(among(employees.c.id, level))
        managers |= dict.fromkeys(level) | dict(db.execute(query).all())
        level = {boss for boss in map(managers.get, level) if boss and boss not in managers}
    cleared: set[str] = set()
    for who in moved:
        chain = {who: None}
        above = managers[who]
        while above and above not in chain and above not in cleared:
            chain[above], above = None, managers[above]
        if above == who:
            path = " > ".join([*list(chain)[:10], who])
            yield who, BadValue("manager", f"{who} would be their own manager: {path}")
        elif above not in chain:
            cleared.update(chain)
