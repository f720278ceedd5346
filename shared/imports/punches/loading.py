"""A file of punches, read whole before any lock is taken, and then stored."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC
from itertools import islice, pairwise

import sqlalchemy as sa
from sqlalchemy import Connection

from shared.app import App
from shared.attendance import punches, suggestions
from shared.attendance.review import silences
from shared.core.clock import DAY, HOUR, days, utc_date
from shared.core.errors import Cure, Problem, Refusal, Run, Setting, Use
from shared.core.spans import ALWAYS, Span
from shared.core.vocabulary import Directions, Via
from shared.db.database import Database
from shared.db.json_tables import among
from shared.db.packed_punches import IN, OUT, REMOTE, SECOND, Runs
from shared.db.tables import employees
from shared.history.entries import Entry
from shared.imports.kind import File, FileKind
from shared.imports.punches import sheet
from shared.imports.punches.badges import Origin, People, number_in
from shared.imports.punches.log import DIGITS, LETTERS, FindHolders, Log, Workplace
from shared.imports.receipt import NotLoaded
from shared.imports.table import Table
from shared.people import staff
from shared.terminals.badges import Holder

_FEW_OUTS, _SEVERAL_DAYS = 0.1, 3
_PEOPLE_SAMPLED, _SHIFTS_NAMED = 20, 4
_REST, _WORK = 13 * HOUR * SECOND, 4 * HOUR * SECOND
_FEW_LINES = 500  # For a longer log, the whole staff is read.
_SAMPLE = 200  # people, and punches of each


def _check_way_round(database: Database, file: str, states: Collection[str], runs: Runs) -> None:
    """Makers disagree on which digit means in. After a long rest, people come in."""
    sample = {who: run[:_SAMPLE] for who, run in islice(runs.items(), _SAMPLE) if run}
    digits = {state for state in states if state.isdigit()} - {"255"}
    if digits == {"1", "2"} == set(states):
        cause, out = "its directions are 1 and 2", 2
    elif DIGITS & digits and LETTERS & set(states):
        cause, out = "its directions are 0 and 1 at first, and later I and O", 0
    elif (
        {"0", "1"} <= digits
        and _is_reversed(sample.values())
        and _is_reversed(database.read(_not_on_nights, sample))
    ):
        cause, out = "its days begin with 1 and end with 0", 0
    else:
        return
    raise Refusal(
        f"{file}: {cause}, but to most terminals 0 is in, and 1 and 2 are out.",
        Use("word", "1=in", "if 1 means in here"),
        Use("word", f"{out}=out", also=True),
        Use("word", "1=out", "if it does not"),
    )


def _few_outs(location: str, workplace: Workplace, runs: Runs) -> tuple[str, bool] | None:
    """If it seems that nobody presses the out key: the evidence, and whether it will do harm."""
    ways: Counter[int] = Counter()
    enough = _FEW_OUTS * sum(len(runs[who]) for who in workplace.people)
    for who in workplace.people:
        ways.update(map((SECOND - 1).__and__, runs[who]))
        if ways[OUT] >= enough:
            return None
    outs, total = ways[OUT], sum(count for way, count in ways.items() if way < REMOTE)
    if outs >= _FEW_OUTS * total:
        return None
    found = f"Under a tenth of the badge punches at {location} are outs ({outs:,} of {total:,})"
    return found, ways[IN] > total / 2 and len(workplace.midnights) >= _SEVERAL_DAYS


def _not_on_nights(db: Connection, runs: Runs) -> list[Sequence[int]]:
    """Cut at midnight, an honest log of 12-hour nights looks just like a reversed one of days."""
    first = {who: utc_date(run[0] // SECOND) for who, run in runs.items()}
    spans = {who: Span(day, day).padded(1, 1) for who, day in first.items()}
    people = staff.load(db, runs, spans).employees

    def is_on_nights(who: str) -> bool:
        person, days = people[who], list(spans[who].dates())
        shifts = [each.run or each.usual for each in map(person.schedule_on, days)]
        return any(run and person.date_at(run.end - 1) > run.day for run in shifts)

    return [run for who, run in runs.items() if who not in people or not is_on_nights(who)]


def _is_reversed(runs: Iterable[Sequence[int]]) -> bool:
    votes = Counter(vote for run in runs for vote in _votes(run))
    return votes[True] >= 2 and votes[True] >= 3 * votes[False]


def _votes(run: Sequence[int]) -> Iterator[bool]:
    """For each punch beside a rest, whether it is the wrong way round."""
    beside = [(run[-1], run[0])] if run and run[-1] - run[0] >= _WORK else []
    beside += [(before, after) for before, after in pairwise(run) if after - before >= _REST]
    for before, after in beside:
        yield from (each % REMOTE == wrong for each, wrong in ((before, IN), (after, OUT)))


def _read(app: App, table: Table, origin: Origin, holders: FindHolders) -> Log:
    """A bad line is only listed. A fault of the whole file stops it."""
    log = Log(table, origin, holders, app.now)
    if "in" in table.header.places:
        sheet.read(table, log)
    else:
        log.read()
    table.check_unread()
    receipt, clashes = table.receipt, 0
    if receipt.faults:
        raise NotLoaded(receipt)
    for run in log.runs.values():
        kept, differing = punches.distinct(run)
        receipt.unchanged += len(run) - len(kept)
        clashes += differing
        run[:] = kept
    if clashes:
        receipt.notes.append(
            f"Lines with the employee and time of a later line that differs: {clashes}. "
            "The later one stands."
        )
    if not (table.options.remove or table.options.words.keys() & {"0", "1"}):
        ours = (each.people for at, each in log.workplaces.items() if at not in origin.keyless)
        runs = {who: log.runs[who] for people in ours for who in sorted(people)}
        _check_way_round(app.database, receipt.file, log.states, runs)
    return log


def read_badges(app: App, table: Table) -> Log:
    """A location's log, with each run under its badge as written. Nobody is looked up."""
    origin = app.database.read(Origin, table.options)
    log = _read(app, table, origin, lambda n, _: [Holder(number_in(n), ALWAYS, origin.location)])
    if any(each & REMOTE for run in log.runs.values() for each in run):
        raise Refusal("A relay may not bring remote punches.")
    return log


class PunchFile(File):
    def __init__(self, app: App, shape: FileKind, table: Table) -> None:
        self.table, options = table, table.options
        self._people = people = app.database.read(People, app.database, table, _few_numbers(table))
        self._log = log = _read(app, table, people.origin, people.holders)
        self.zone = next((workplace.zone for workplace in log.workplaces.values()), UTC)
        # A log can only add punches, and must not keep a swipe or a decision waiting.
        self.needs_turn = options.add_employees or options.remove or bool(log.breaks)
        self.is_one_punch = table.receipt.read == 1 and not self.needs_turn

    def write(self, entry: Entry) -> None:
        log, tally, receipt = self._log, entry.tally, self.table.receipt
        if self.table.options.remove:
            punches.remove_runs(entry, log.runs)
        else:
            self._add_people(entry)
            punches.save_runs(entry, log.runs)
            punches.restate_breaks(entry, log.breaks)
            tally.notes += _outside_employment(entry, log, self.table.options.add_employees)
        epoch = entry.app.settings.epoch
        if tally.added and min(log.first_days.values()) < epoch:
            cause = f"Punches before {epoch} are stored but make no attendance."
            cure = Setting("DAYKEEPER_EPOCH", "to begin earlier")
            receipt.warnings.append(Problem(cause, None, [cure]))
        is_swipe = self.is_one_punch and entry.actor.via is Via.ROUTE
        if (tally.added or tally.changed or tally.removed) and not is_swipe:
            receipt.warnings += _silences(entry, log)
        if tally.added >= 2 * suggestions.LEAST_DAYS:
            receipt.warnings += _lacking_shifts(entry, log.first_days)

    def _add_people(self, entry: Entry) -> None:
        """Those that the log brings, at a location that ignores directions if nobody gives any."""
        origin, way, receipt = self._people.origin, Directions.TRUST, self.table.receipt
        for name, workplace in sorted(self._log.workplaces.items()):
            found = name not in origin.keyless and _few_outs(name, workplace, self._log.runs)
            if found and origin.is_new and name == origin.location:
                way = Directions.IGNORE
                receipt.notes.append(f"{found[0]}, so the new location ignores directions.")
            elif found and found[1]:
                cure = f"if nobody presses those keys, have directions set to ignore for {name}"
                receipt.warnings.append(Problem(f"{found[0]}.", None, [cure]))
        if count := self._people.save_joiners(entry, self._log.first_days, way):
            verb = "It adds" if self.table.options.dry_run else "Added"
            people = "1 employee" if count == 1 else f"{count:,} employees"
            note = f"{verb} {people} at {origin.location}, joined on their first punch."
            receipt.notes.insert(0, note)


def _few_numbers(table: Table) -> set[str] | None:
    """Those of a short log, unless it has names for them."""
    if table.options.add_employees or any(islice(table.header.grid.lines(), _FEW_LINES, None)):
        return None
    found = {cell for _, cell in table.header.cells_under("employee")}
    found.add(table.options.defaults.get("employee", ""))
    return None if any(" " in cell for cell in found) else found


def _silences(entry: Entry, log: Log) -> Iterator[Problem]:
    """The weeks without a punch that a log leaves before it, or within it."""
    for name, workplace in sorted(log.workplaces.items()):
        dates = sorted(workplace.midnights)
        gaps = [day + days(1) for day, later in pairwise(dates) if later - day > days(14)]
        quiet = [dates[0]] if entry.tally.removed else [dates[0] - days(1), *gaps[:3]]
        yield from silences.warnings(entry.db, entry.app, [(name, day) for day in quiet])


def _lacking_shifts(entry: Entry, ids: Collection[str]) -> list[Problem]:
    found = suggestions.lacking(entry.db, entry.app, ids=ids, most_people=_PEOPLE_SAMPLED)
    named = ", ".join(map(str, found[:_SHIFTS_NAMED]))
    cause = f"The punches show shifts that are not defined, such as {named}."
    cures: list[Cure] = [
        "the console offers them under Shifts",
        Run("suggest shifts", "for a file of them"),
    ]
    return [Problem(cause, None, cures)] if found else []


def _outside_employment(entry: Entry, log: Log, may_move: bool) -> list[str]:
    first_days, columns = log.first_days, employees.c["id", "first_punch", "left"]
    query = sa.select(*columns, staff.first_joined.label("joined"))
    people = entry.db.execute(query.where(among(employees.c.id, first_days))).all()
    early = [row for row in people if first_days[row.id] < row.joined]
    # A joining date that was only a guess from a log gives way to an earlier log.
    guessed = {row.id for row in early if may_move and row.joined == row.first_punch}
    moved = [{"id": i, "joined": first_days[i], "first_punch": first_days[i]} for i in guessed]
    entry.save(employees, moved, counted=False)
    # A last night may end on the morning after.
    leavers = (row for row in people if row.left and log.runs[row.id])
    late = {r.id for r in leavers if utc_date(log.runs[r.id][-1] // SECOND - DAY) > r.left}
    outside = {
        "before an employee joined": {row.id for row in early} - guessed,
        "after an employee left": late,
    }
    return [
        f"Punches from {when} make no attendance: {', '.join(sorted(ids)[:20])}. "
        "Correct that date to count them."
        for when, ids in outside.items()
        if ids
    ]
