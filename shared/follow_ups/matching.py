"""Which application a file's row is, and what in the row is news. Pure.

An application is one try at one job. A row is the application that its id names, unless the rest
of the row says otherwise. Failing that, it is the nearest try at the same job within 30 days.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from itertools import count
from typing import Any

from shared.db.rows import Values
from shared.follow_ups.cadences import Application, Key

Opening = tuple[str, str]

LINKEDIN, _MADE_UP = "li-", "job-"  # how the ids that no tracker gave begin
_SAME_TRY_DAYS = 30
_LEGAL_FORMS = frozenset(
    "inc incorporated llc llp ltd limited pvt private plc gmbh ag corp corporation co".split()  # noqa: SIM905 (reads best as text)
)
_SHORT = {"sr": "senior", "jr": "junior", "&": "and"}
# News of either half of a contact is a new contact.
_DETAILS = (("company",), ("role",), ("applied",), ("replied",), ("contact", "contact_email"))
_INTERVIEWS = "interviews"


def match(
    rows: Sequence[Values], known: Mapping[Key, Application], *, may_rename: bool = True
) -> list[Application | None]:
    """The application that each row is, or None for a new one. Each row gets the id to keep.

    That id is not the application's own where a sheet now numbers a job that had a made-up id.
    Only with `may_rename` can an id vouch for a row that names another company.
    """
    found: list[Application | None] = [None] * len(rows)
    loose = defaultdict(list)  # the places of the rows that no id settles, alike ones together
    clashing = set()  # owners who have this file's ids from another sheet
    for place, row in enumerate(rows):
        owner, id_ = row.get("owner", ""), row.get("id") or row.get("linkedin_id", "")
        old = known.get(Key(owner, id_))
        if old and ("linkedin_id" in row or _fits_id(row, old, may_rename)):
            row["id"], found[place] = id_, old
            continue
        if old:
            clashing.add(owner)
        row["id"] = None if old else id_
        loose[owner, id_ or (_job_in(row), row.get("applied"))].append(place)

    firsts = {places[0]: rows[places[0]] for places in loose.values()}
    claimed = {old.key for old in found if old}
    spare = [old for key, old in known.items() if key not in claimed]
    paired = _paired(firsts, spare, clashing)
    taken = defaultdict(set)
    for owner, id_ in (*known, *((row.get("owner", ""), row["id"]) for row in firsts.values())):
        taken[owner].add(id_)
    for (owner, _), places in loose.items():
        row, old = rows[places[0]], paired.get(places[0])
        is_numbered = row["id"] and "linkedin_id" not in row and owner not in clashing
        id_ = old.id if old and not is_numbered else row["id"] or _new_id(row, taken[owner])
        taken[owner].add(id_)
        for place in places:
            rows[place]["id"], found[place] = id_, old
    return found


def is_another_try(row: Values, old: Application) -> bool:
    return bool(row.get("company") and row.get("applied")) and _days_apart(row, old) is None


@lru_cache(maxsize=4096)
def job(company: str, role: str) -> Opening:
    """Alike for `Acme, Inc.` and `ACME`, but not for `C++` and `C#`."""
    firm = _words(company)
    while len(firm) > 1 and firm[-1] in _LEGAL_FORMS:
        firm.pop()
    return "".join(firm) or company, "".join(_words(role)) or role


def free(wanted: str, taken: Container[str]) -> str:
    others = (f"{wanted}-{number}" for number in count(2))
    return wanted if wanted not in taken else next(each for each in others if each not in taken)


def _fits_id(row: Values, old: Application, may_rename: bool) -> bool:
    """Of company, role and date, a row may correct one. If two differ, it is another job."""
    named = row.get("company"), row.get("role")
    if not all(named) or named == (old.company, old.role):
        return True
    company, role = _job_in(row)
    for each in _versions(old):
        its_company, its_role = job(each.company, each.role)
        is_dated = row.get("applied") and each.applied
        is_day = is_dated and row["applied"] == each.applied
        if company == its_company and (role == its_role or is_day or not is_dated):
            return True
        if may_rename and role == its_role and is_day:
            return True
    return False


def _paired(
    rows: Mapping[int, Values], spare: Sequence[Application], clashing: Container[str]
) -> dict[int, Application]:
    """The nearest in date first. Of equally near ones, the latest try."""
    tries = defaultdict(list)
    for old in sorted(spare, key=lambda old: (old.applied or date.max, old.id), reverse=True):
        for which in {job(each.company, each.role) for each in _versions(old)}:
            tries[old.owner, which].append(old)
    pairs = [
        (gap, place, old)
        for place, row in (rows.items() if tries else ())
        for old in tries.get((row.get("owner", ""), _job_in(row)), ())
        if (old.owner in clashing or not _differ_by_id(row, old))
        and (gap := _days_apart(row, old)) is not None
    ]
    paired, used = {}, set()
    for _, place, old in sorted(pairs, key=lambda pair: pair[:2]):
        if place not in paired and old.key not in used:
            paired[place] = old
            used.add(old.key)
    return paired


def _days_apart(row: Values, old: Application) -> int | None:
    """None if they are too far apart to be one try. An unknown date is as far off as can be."""
    applied: date | None = row.get("applied")
    if not applied and old.applied:  # Nobody is answered before they apply.
        answered = [day for name in ("replied", "interview") if (day := row.get(name))]
        return None if any(day < old.applied for day in answered) else _SAME_TRY_DAYS
    days = [each.applied for each in _versions(old)]
    if applied in days:
        return 0
    gap = min(abs((day - applied).days) if day and applied else _SAME_TRY_DAYS for day in days)
    return gap if gap <= _SAME_TRY_DAYS else None


def _differ_by_id(row: Values, old: Application) -> bool:
    """Two ids from one source are two applications, however alike."""
    if "linkedin_id" in row:  # These ids change when the owner is renamed.
        return old.id.startswith(LINKEDIN) and old.applied != row["applied"]
    return bool(row["id"]) and (_is_made_up(row["id"]) or not _is_made_up(old.id))


def _is_made_up(id_: str) -> bool:
    return id_.startswith((LINKEDIN, _MADE_UP))


def _new_id(row: Values, taken: Container[str]) -> str:
    """Never a number, which the owner's own sheet may give to another job later."""
    words = re.findall("[a-z0-9]+", " ".join(_words(f"{row['company']} {row['role']}")))
    return free(_MADE_UP + ("-".join(words)[:60] or "1"), taken)


def _job_in(row: Values) -> Opening:
    return job(row.get("company") or "", row.get("role") or "")


def _words(text: str) -> list[str]:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return [_SHORT.get(word, word) for word in re.findall(r"&|[^\s!\"$-*,-/:-@\[-`{-~]+", plain)]


# An edit on the board holds against a file that only repeats itself. So `applications.overruled`
# keeps the values that the edits replaced, as JSON.


def edited(stored: Mapping[str, Any], new: Mapping[str, Any]) -> Values:
    """The owner's values, with the record of those that they replace."""
    replaced = _read(stored.get("overruled"))
    for name in (name for names in _DETAILS for name in names if name in new):
        if replaced.setdefault(name, _plain(stored.get(name))) == _plain(new[name]):
            del replaced[name]
    return {**new, **_written(replaced)}


def interview_gone(application: Application, day: date) -> Values:
    replaced = _read(application.overruled)
    return _written(replaced | {_INTERVIEWS: sorted({*replaced.get(_INTERVIEWS, ()), str(day)})})


def is_interview_gone(overruled: str | None, day: date | None) -> bool:
    return str(day) in _read(overruled).get(_INTERVIEWS, ())


def news_in(row: Values, old: Application) -> Values:
    """A file's row, without the values that the owner has replaced."""
    replaced, news = _read(old.overruled), dict(row)
    for names in (names for names in _DETAILS if replaced.keys() & names):
        given = [name for name in names if name in row]
        now = {name: _plain(getattr(old, name)) for name in given}
        if all(_plain(row[name]) in (now[name], replaced.get(name, now[name])) for name in given):
            news = {name: value for name, value in news.items() if name not in names}
        else:
            replaced = {name: value for name, value in replaced.items() if name not in names}
    return news | _written(replaced)


def _versions(now: Application) -> Iterator[Application]:
    """As it is, and as a file that missed the owner's edits still has it."""
    yield now
    if replaced := _read(now.overruled):
        was: Values = {name: replaced[name] for name in ("company", "role") if name in replaced}
        if applied := replaced.get("applied"):
            was["applied"] = date.fromisoformat(applied)
        yield now._replace(**was)


def _plain(value: object) -> str | None:
    return None if value is None else str(value)


def _read(overruled: str | None) -> Values:
    return json.loads(overruled) if overruled else {}


def _written(replaced: Values) -> Values:
    return {"overruled": json.dumps(replaced, sort_keys=True) if replaced else None}
