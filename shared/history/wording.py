"""What an entry did, in plain words: people and values, never tables or keys."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, time, tzinfo
from itertools import islice

import sqlalchemy as sa
from sqlalchemy import Connection, Table

from shared.core.clock import local
from shared.core.lists import grouped
from shared.core.phrases import moment, plain_date, sentence
from shared.db import rows, tables
from shared.db.json_tables import among
from shared.db.rows import Values
from shared.db.tables import assignments, employees, entries, entry_rows, past_employments
from shared.db.types import Timestamp
from shared.history import bundles, listing
from shared.history.bundles import Bundle, Change
from shared.history.listing import SET_ASIDE, Listed
from shared.history.references import noun

_MOST_ROWS_TOLD = 31  # A larger entry's title gives only its counts.
_LONGEST_VALUE = 100
_BOOKKEEPING = {"imported_tasks", "ledger", "template_images", "undated_terms", "timer_stops"}
_BOOKKEEPING |= {entries.name}
_NAMING = ("name", "company", "title", "serial")
_UNSAID = {"id", "employee", "owner", "entry", "stated", "implied", "number", "first_punch", "by"}
_UNSAID |= {"token_hash", "requests", "last_contact", "ip", "leave", "html"}
_UNSAID |= {"date", "from", "to", "time", "state", "undone", "hold", "gives_back"}  # See `_row`.
_QUOTED = ("reason", "answer")
# How a column's value is put, where that is not after its name.
_PHRASES = dict.fromkeys(["type", "status", "kind", "direction", "source", "period"], "{}") | {
    "email": "work address {}",
    "joined": "first day {}",
    "left": "last day {}",
    "timezone": "time zone {}",
    "location": "at {}",
    "first_in": "in at {}",
    "last_out": "out at {}",
    "half": "{} half",
    "from_half": "from the {} half",
    "to_half": "to the {} half",
}
_summary = sa.select(entries.c.summary).where(entries.c.summary.is_not(None))


def lines(
    db: Connection, entry: int, most: int = 50, zone: tzinfo = UTC, *, backwards: bool = False
) -> list[str]:
    """A sentence for each thing that it did or, `backwards`, that undoing it would do."""
    ours = entry_rows.c.entry == entry
    query = sa.select(*entry_rows.c["id", "employee"]).where(ours).order_by(entry_rows.c.id)
    first = db.execute(query.limit(most)).all()
    # All of a person's rows, since a joiner or a rehire is told from several.
    wanted = among(entry_rows.c.id, [id_ for id_, _ in first])
    wanted |= among(entry_rows.c.employee, {who for _, who in first if who})
    found = bundles.find(db, ours, wanted)
    told = list(islice(_Teller(db, found, zone).tell(found, backwards), most))
    return told or list(db.scalars(_summary.where(entries.c.id == entry)))


def titles(db: Connection, listed: Sequence[Listed], zone: tzinfo = UTC) -> dict[int, str]:
    """A sentence for each entry. An undo is told by what it undid."""
    chains = {each.id: listing.chain(db, each) for each in listed}
    firsts = {chain[-1].id: chain[-1] for chain in chains.values()}
    small = [id_ for id_, each in firsts.items() if sum(each.counts.values()) <= _MOST_ROWS_TOLD]
    found = bundles.find(db, among(entry_rows.c.entry, small)) if small else []
    teller, theirs = _Teller(db, found, zone), grouped((each.entry, each) for each in found)
    query = _summary.add_columns(entries.c.id).where(among(entries.c.id, firsts))
    said = {id_: summary for summary, id_ in db.execute(query)}
    for id_ in firsts.keys() - said.keys():
        said[id_] = _title(firsts[id_], list(teller.tell(theirs[id_])))
    return {id_: _turn(chain) + said[chain[-1].id] for id_, chain in chains.items()}


def _turn(chain: Sequence[Listed]) -> str:
    if len(chain) % 2 == 0:
        return "Set aside for somebody else: " if chain[0].kind == SET_ASIDE else "Undone: "
    return "" if len(chain) == 1 else "Accepted: " if chain[1].kind == SET_ASIDE else "Done again: "


def _title(entry: Listed, told: Sequence[str]) -> str:
    if told:
        return told[0] + (f" (and {len(told) - 1:,} more)" if told[1:] else "")
    return sentence(entry.kind) + _listed([f"{n:,} {how}" for how, n in entry.counts.items() if n])


class _Teller:
    def __init__(self, db: Connection, found: Sequence[Bundle], zone: tzinfo) -> None:
        people = [row for each in found if each.table is employees for row in each.rows()]
        marked = among(entries.c.id, {each.entry for each in found if each.packed.marked_since})
        self._single = set(db.scalars(sa.select(entries.c.id).where(marked, entries.c.added == 1)))
        self._zone = zone
        self._names = {row["id"]: row["name"] for row in people}  # They may be gone since.
        ids = {each.person.employee for each in found} | {row["manager"] for row in people}
        if ids := ids - {None}:
            query = sa.select(*employees.c["id", "name"]).where(among(employees.c.id, ids))
            self._names.update(db.execute(query).all())

    def tell(self, found: Sequence[Bundle], backwards: bool = False) -> Iterator[str]:
        for id_, theirs in grouped((each.person.employee, each) for each in found).items():
            who = self._person(id_) if id_ else ""
            for _, entry, _, _, packed in theirs:
                if packed.renamed:
                    yield f"{packed.renamed[0]} is now {self._person(packed.renamed[1])}"
                if packed.marked_since is not None:
                    what, on = ("Punch", "on") if entry in self._single else ("Punches", "from")
                    yield f"{what} added for {who} {on} {self._moment(packed.marked_since)}"
            changes: dict[Table, list[Change]] = {
                table: [(b, a) if backwards else (a, b) for a, b in net.values() if a != b]
                for table, some in grouped((each.table, each) for each in theirs).items()
                if table.name not in _BOOKKEEPING and (net := bundles.net_changes(table, some))
            }
            if tables.requests in changes and not backwards:
                changes[tables.requests].reverse()  # A new one comes before the one it replaced.
                changes |= {tables.decisions: [], tables.leaves: []}  # These would only repeat it.
            own = (changes.pop(each, []) for each in (employees, past_employments, assignments))
            yield from (who + text for text in self._career(*own))
            for table, each in changes.items():
                yield from (self._row(table, who, old, new) for old, new in each)

    def _career(
        self, own: Sequence[Change], past: Sequence[Change], terms: Sequence[Change]
    ) -> Iterator[str]:
        """Each follows the person's name."""
        for old, new in own:
            if not new:
                yield " is removed"
                return
            if not old:
                first = {n: v for _, row in terms[:1] for n, v in (row or {}).items()}
                details = self._values(employees, new | {"name": None, "joined": None})
                details += self._values(assignments, first)
                yield f" joins on {plain_date(new['joined'])}" + _listed(details)
                old, terms = new, terms[1:]
            elif ended := [(a, b) for a, b in past if not a and b and b["joined"] == old["joined"]]:
                yield f" is rehired on {plain_date(new['joined'])}"
                old = old | {"joined": new["joined"], "left": None}
                past = [each for each in past if each not in ended]
            if new["left"] and new["left"] != old["left"]:
                yield f" leaves on {plain_date(new['left'])}"
                old = old | {"left": new["left"]}
            if details := self._values(employees, new, old):
                yield _listed(details)
        for old, new in past:
            row = new or old or {}
            period = f"{plain_date(row['joined'])} to {plain_date(row['left'])}"
            yield f" {'was also employed' if new else 'has no earlier employment'} from {period}"
        for old, new in terms:
            yield from self._terms(old or {}, new or {})

    def _terms(self, old: Values, new: Values) -> Iterator[str]:
        """A row also carries the terms before it, which are not told unless it states them."""
        since = self._when(new or old)
        if not new:
            yield f" no longer has a change of terms{since}"
            return
        stated = new["stated"].split() if new["stated"] is not None else new
        known = {n: old[n] for n in old if n in (old["stated"] or n).split()}
        changed = {n: new[n] for n in stated if known.get(n, ...) != new[n] and n not in _UNSAID}
        if location := changed.pop("location", None):
            yield f" {'moves to' if since else 'is at'} {location}{since}"
        if changed:
            said = (self._phrase(assignments, name, value) for name, value in changed.items())
            verb = " is" if changed.keys() <= {"exempt", "remote"} else " has"
            yield f"{verb} {', '.join(said)}{since}"

    def _row(self, table: Table, who: str, old: Values | None, new: Values | None) -> str:
        """Such as `Leave added for Asha Rao (E1) on 2 Jun 2026: Sick, approved`."""
        row, verb = new or old or {}, "changed" if old and new else "added" if new else "removed"
        if old and new and old.get("undone") != new.get("undone"):
            verb, old = "removed" if new["undone"] else "added", None
        elif old and new and old.get("state") != new.get("state"):
            verb, old = "opened again" if new["state"] == "waiting" else new["state"], None
        elif old and new and old.get("hold") != new.get("hold"):
            verb, old = "answered for", None
        elif old and new and not old.get("until") and new.get("until"):
            return f"{sentence(noun(table))} {row['name']} removed after {plain_date(new['until'])}"
        elif not old and (row.get("implied") or table is tables.weekends):
            verb = "set"
        names = ["location"] if table is tables.weekends else _NAMING
        naming = next((name for name in names if row.get(name)), "")
        subject = " ".join(filter(None, [sentence(noun(table)), _cut(row.get(naming) or ""), verb]))
        if table is tables.requests:
            what = f"Giving back {row['type']}" if row["gives_back"] else row["type"]
            subject = f"{what or 'Correction'} {verb.replace('added', 'requested')}"
            naming = "type"
        was = old if old and new else None
        details = self._values(table, row if was else row | {naming: None}, was)
        if was and self._when(was) != self._when(row):
            details.insert(0, f"no longer{self._when(was)}")
        return subject + (who and f" for {who}") + self._when(row) + _listed(details)

    def _when(self, row: Values) -> str:
        first, last = row.get("date") or row.get("from"), row.get("to")
        if row.get("time"):
            return f" on {self._moment(row['time'])}"
        if first and last and first != last:
            return f" from {plain_date(first)} to {plain_date(last)}"
        return f" {'on' if 'date' in row or last else 'from'} {plain_date(first)}" if first else ""

    def _values(self, table: Table, row: Values, old: Values | None = None) -> list[str]:
        """Those that differ from the old row's or, with none, that say anything."""
        blank, found = rows.defaults(table), []
        for name, value in sorted(row.items(), key=lambda cell: cell[0] in _QUOTED):
            is_unsaid = name in _UNSAID or name.startswith("saw") or name.endswith("_at")
            was = old[name] if old else blank.get(name)
            if is_unsaid or value == was or (not old and (value in (None, "") or value is False)):
                continue
            if "unshown" not in table.c[name].info:
                is_swap = old and was not in (None, "") and not isinstance(was, bool)
                instead = f" instead of {self._value(table, name, was)}" if is_swap else ""
                found.append(self._phrase(table, name, value) + instead)
        return found

    def _phrase(self, table: Table, name: str, value: object) -> str:
        label = name.replace("_", " ")
        unit = " min" if "minutes" in name and str(value).isdigit() else ""
        usual = f"{label.removesuffix('minutes').strip()} {{}}{unit}".strip()
        phrase = _PHRASES.get(name, label if isinstance(value, bool) else usual)
        if value is None or value == "" or value is False:
            return f"not {label}" if value is False else f"no {label}"
        return ("“{}”" if name in _QUOTED else phrase).format(self._value(table, name, value))

    def _value(self, table: Table, name: str, value: object) -> str:
        match value:
            case int() if isinstance(table.c[name].type, Timestamp):
                return self._moment(value)
            case float():
                return f"{value:g}"
            case date():
                return plain_date(value)
            case time():
                return f"{value:%H:%M}"
            case str() if name == "manager":
                return self._person(value)
        return _cut(str(value))

    def _person(self, id_: str) -> str:
        return f"{self._names[id_]} ({id_})" if id_ in self._names else id_

    def _moment(self, instant: int) -> str:
        return f"{moment(instant, self._zone)} {local(instant, self._zone):%Z}"


def _listed(parts: Sequence[str]) -> str:
    return f": {', '.join(parts)}" if parts else ""


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
