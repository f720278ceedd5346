"""What a changed record may not do, given everybody else's and what has been recorded.

Each check runs once the records are stored, and gives a cause for each person whom it refuses.
What was already wrong is passed over, or one old fault would stop every import.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.core.clock import DAY, days, local, midnight, utc_date
from shared.core.errors import BadValue
from shared.core.lists import grouped
from shared.core.spans import PLAUSIBLE, Span, merged
from shared.core.vocabulary import DecidedStatus
from shared.db.json_tables import among, json_table
from shared.db.names import any_case
from shared.db.tables import assignments, attendance, decisions, employees, progress, punches
from shared.history.entries import Entry
from shared.history.guards import Effect, Harm, managers_above
from shared.people import records
from shared.people.records import Pairs, Record
from shared.schedules import calendars
from shared.schedules.shifts import Offer, stranded_rosters

Clash = tuple[str, BadValue]  # whose, and why
_MOST_TOLD = 20


def check(entry: Entry, pairs: Pairs) -> list[Clash]:
    """It also tells the entry what is allowed, but more often a slip than meant."""
    db = entry.db
    effects = [*_days_cut(db, pairs), *_locked_out(entry, pairs)]
    if more := effects[_MOST_TOLD:]:
        effects[_MOST_TOLD:] = [Effect(more[0].code, f"There are {len(more):,} more of these.")]
    entry.tally.effects += effects
    return [*_shifts(db, pairs), *_badges(db, pairs), *_circles(db, pairs)] if pairs else []


def late_joiners(db: Connection, pairs: Pairs) -> Iterator[Clash]:
    """Those whose `joined` would drop days of work, or the closed days of a deleted employee."""
    begun = [
        (new, span)
        for old, new in pairs
        for span in _without(old.periods, new.periods)
        if any(span.first == period.first for period in old.periods)
    ]
    for who, (day, *_) in _days_of_work(db, begun).items():
        cause = f"{who} worked on {day}, before this date"
        cures = "for a rehire, give their first period a `left`", "remove that work first"
        yield who, BadValue("joined", cause, *cures)
    joined = {new.id: new.periods[0].first for old, new in pairs if not old.details}
    row = attendance.c
    closed = row.employee == progress.c.employee, row.date <= progress.c.closed_through
    query = sa.select(row.employee, sa.func.min(row.date)).group_by(row.employee)
    query = query.where(*closed, among(progress.c.employee, joined))
    for id_, first in db.execute(query).all() if joined else ():
        if first < joined.get(id_, first):
            cause = f"{id_} was an employee's id, and has closed days from {first}"
            cures = "give that period too if this is the same person", "choose another id"
            yield id_, BadValue("joined", cause, *cures)


def _days_cut(db: Connection, pairs: Pairs) -> Iterator[Effect]:
    lost = [(new, span) for old, new in pairs for span in _without(old.periods, new.periods)]
    worked = _days_of_work(db, lost, spares_a_night=True)
    for old, new in pairs if lost else ():
        if dates := worked.get(new.id):
            yield Effect(Harm.DAYS_CUT, f"{_worked(new, dates)}, which will no longer be paid.")
        elif earlier := _without(old.periods[:-1], new.periods):
            first, last, who = earlier[0].first, earlier[-1].last, _named(new)
            text = f"This cuts the days from {first} to {last} out of {who}'s earlier employment."
            yield Effect(Harm.DAYS_CUT, text)


def work_outside_employment(db: Connection, spans: Mapping[str, Span]) -> list[str]:
    """On these days. It is not paid, and more often a date is wrong than the punches."""
    people = records.load(db, spans) if spans else {}
    gaps = [
        (each, gap) for each in people.values() for gap in _without([spans[each.id]], each.periods)
    ]
    worked = sorted(_days_of_work(db, gaps, spares_a_night=True).items())
    told = [f"{_worked(people[who], dates)}, while not employed." for who, dates in worked]
    more = len(told[_MOST_TOLD:])
    return told[:_MOST_TOLD] + [f"So did {more:,} more."] * bool(more)


def _worked(record: Record, dates: Sequence[date]) -> str:
    count = f"{len(dates):,} days, from {dates[0]} to" if dates[1:] else "1 day,"
    return f"{_named(record)} worked on {count} {dates[-1]}"


def _named(record: Record) -> str:
    return f"{record.details['name']} ({record.id})"


def _without(spans: Sequence[Span], others: Sequence[Span]) -> list[Span]:
    """The days of these spans that are in none of the others."""
    if not spans or spans == others:
        return []
    starts = [date.min, *(each.last + days(1) for each in others if each.last < date.max)]
    ends = [*(each.first - days(1) for each in others), PLAUSIBLE.last]
    return merged(gap.within(span) for gap in map(Span, starts, ends) for span in spans)


def _days_of_work(
    db: Connection, spans: Sequence[tuple[Record, Span]], spares_a_night: bool = False
) -> dict[str, list[date]]:
    """With a punch, or decided as present. A first morning's punch may end the night before."""
    if not spans:
        return {}
    known, listed, zones = calendars.zones(db), [], {}
    for record, (first, last) in spans:
        zone = zones[record.id] = known[record.timeline.on(first)["location"]]
        since = midnight(first, zone) + spares_a_night * DAY // 2
        listed.append((record.id, first, last, since, midnight(last, zone) + DAY))
    id_, instant = (each.type for each in punches.c["employee", "time"])
    types = {"who": id_, "first_day": sa.Date(), "last_day": sa.Date()}
    who, first_day, last_day, opens, closes = json_table(
        types | {"since": instant, "until": instant}, listed
    ).c
    punched = sa.select(who, punches.c.time).where(
        punches.c.employee == who, punches.c.time >= opens, punches.c.time < closes
    )
    found = {(each, local(time, zones[each]).date()) for each, time in db.execute(punched)}
    decided = sa.select(who, *decisions.c["date", "status"]).where(
        decisions.c.employee == who,
        decisions.c.date.between(first_day, last_day),
        decisions.c.undone == sa.false(),
    )
    latest = {(e, day): status for e, day, status in db.execute(decided.order_by(decisions.c.id))}
    found.update(key for key, status in latest.items() if status is DecidedStatus.PRESENT)
    return grouped(sorted(found))


def _locked_out(entry: Entry, pairs: Pairs) -> Iterator[Effect]:
    """An address that several people have signs none of them in."""
    given = (new for old, new in pairs if new.details["email"] != old.details.get("email"))
    if not (wanted := {new.details["email"].lower() for new in given if new.details["email"]}):
        return
    person = employees.c
    is_here = person.left.is_(None) | (person.left >= utc_date(entry.app.now))
    address = any_case(person.email)
    shared = sa.select(address).where(is_here).group_by(address).having(sa.func.count() > 1)
    query = sa.select(*person["email", "name", "id"]).where(is_here, address.in_(shared))
    found = entry.db.execute(query.order_by(person.id))
    for email, (first, *others) in grouped((e.lower(), f"{n} ({i})") for e, n, i in found).items():
        if others and email in wanted:
            rest = f"{len(others):,} others" if others[1:] else others[0]
            text = f"{first} and {rest} share the address {email}, so none can sign in with it."
            yield Effect(Harm.LOCKED_OUT, text)


def _shifts(db: Connection, pairs: Pairs) -> Iterator[Clash]:
    """A transfer keeps the shift and the roster, which the new location must then have."""
    offer, moved = Offer(db), []
    for old, new in pairs:
        for change in new.timeline:
            was = old.timeline.on(change.since)
            shift, location = change.terms["shift"], change.terms["location"]
            if old.timeline and location != was["location"]:
                moved.append(new.id)
            is_other = (shift, location) != (was["shift"], was["location"])
            if shift and is_other and (fault := offer.fault(shift, location)):
                since = f"from {change.since}, " if change.since else ""
                yield new.id, BadValue.of("shift", fault, since)
    for who, day, shift, location in stranded_rosters(db, offer, "employee", moved):
        cause = f"{who} is rostered for shift {shift} on {day}, and {location} has no such shift"
        yield who, BadValue("location", cause)


def _badges(db: Connection, pairs: Pairs) -> Iterator[Clash]:
    """Each location's terminals have their own numbers, and a number may change hands."""
    badge, who = assignments.c["badge", "employee"]
    badges = {change.terms["badge"] for _, new in pairs for change in new.timeline} - {None}
    shared = sa.select(badge).where(among(badge, badges)).group_by(badge)
    wearing = sa.select(who).where(badge.in_(shared.having(sa.func.min(who) != sa.func.max(who))))
    if not (wearers := set(db.scalars(wearing)) if badges else set()):
        return
    holders = grouped(
        (key, (other.id, span))
        for other in records.load(db, wearers).values()
        for key, span in _badges_held(other)
    )
    for old, new in (pair for pair in pairs if pair[1].id in wearers):
        for key, span in _badges_held(new):
            is_gained = _without([span], [each for k, each in _badges_held(old) if k == key])
            for holder, held in holders[key] if is_gained else ():
                if holder != new.id and (both := span.within(held)).length:
                    cause = f"on {both.first} badge {key[0]} at {key[1]} would be both {new.id}'s"
                    cures = "give one another badge", "date the handover with `from`"
                    yield new.id, BadValue("badge", f"{cause} and {holder}'s", *cures)
                    break


def _badges_held(record: Record) -> list[tuple[tuple[str, str], Span]]:
    """Each badge and its location, with the days of employment on which it was theirs."""
    return [
        ((change.terms["badge"], change.terms["location"]), held)
        for dates, change in record.timeline.spans
        for held in map(dates.within, record.periods)
        if change.terms["badge"] and held.length
    ]


def _circles(db: Connection, pairs: Pairs) -> Iterator[Clash]:
    moved = [n.id for o, n in pairs if n.details["manager"] not in (None, o.details.get("manager"))]
    managers, cleared = managers_above(db, moved), set[str]()
    for who in moved:
        chain, above = {who: None}, managers[who]
        while above and above not in chain and above not in cleared:
            chain[above], above = None, managers[above]
        if above == who:
            path = " > ".join([*list(chain)[:10], who])
            yield who, BadValue("manager", f"{who} would be their own manager: {path}")
        elif above not in chain:
            cleared.update(chain)
