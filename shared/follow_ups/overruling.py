"""What an owner changed on the board holds against a file that only repeats itself. Pure.

`applications.overruled` keeps what each change replaced, as JSON.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any

from shared.follow_ups import matching
from shared.follow_ups.cadences import Application

Row = dict[str, Any]

# News of either half of a contact is a new contact.
_DETAILS = (("company",), ("role",), ("applied",), ("replied",), ("contact", "contact_email"))
_INTERVIEWS = "interviews"


def changed(stored: Mapping[str, Any], new: Mapping[str, Any]) -> Row:
    """The owner's values, with the record of those that they replace."""
    replaced = _read(stored.get("overruled"))
    for name in (name for names in _DETAILS for name in names if name in new):
        if replaced.setdefault(name, _plain(stored.get(name))) == _plain(new[name]):
            del replaced[name]
    return {**new, **_written(replaced)}


def interview_gone(application: Application, day: date) -> Row:
    replaced = _read(application.overruled)
    return _written(replaced | {_INTERVIEWS: sorted({*replaced.get(_INTERVIEWS, ()), str(day)})})


def is_interview_gone(overruled: str | None, day: date | None) -> bool:
    return str(day) in _read(overruled).get(_INTERVIEWS, ())


def news_in(row: Row, old: Application) -> Row:
    """A file's row, without what the owner has overruled."""
    replaced, news = _read(old.overruled), dict(row)
    for names in (names for names in _DETAILS if replaced.keys() & names):
        given = [name for name in names if name in row]
        now = {name: _plain(getattr(old, name)) for name in given}
        if all(_plain(row[name]) in (now[name], replaced.get(name, now[name])) for name in given):
            news = {name: value for name, value in news.items() if name not in names}
        else:
            replaced = {name: value for name, value in replaced.items() if name not in names}
    return news | _written(replaced)


def as_filed(stored: Collection[Application], rows: Sequence[Row]) -> Collection[Application]:
    """Each with the company and role that it had, where the file still has those."""
    if not any(each.overruled for each in stored):
        return stored
    filed = set(map(matching.job_in, rows))

    def known(now: Application) -> Application:
        replaced = _read(now.overruled)
        was = now._replace(**{n: replaced[n] for n in ("company", "role") if n in replaced})
        return was if matching.job_of(was) in filed and matching.job_of(now) not in filed else now

    return [known(each) if each.overruled else each for each in stored]


def _plain(value: object) -> str | None:
    return None if value is None else str(value)


def _read(overruled: str | None) -> Row:
    return json.loads(overruled) if overruled else {}


def _written(replaced: Row) -> Row:
    return {"overruled": json.dumps(replaced, sort_keys=True) if replaced else None}
