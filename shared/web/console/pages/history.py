"""Who changed what. What job seekers do on their boards is their own, and is not shown."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import islice

import sqlalchemy as sa
from flask import Blueprint, request
from sqlalchemy import Connection
from werkzeug import Response

from shared.db.json_tables import among
from shared.db.tables import closings, entries, entry_rows
from shared.history import bundles, listing
from shared.history.listing import Listed
from shared.pay import closing
from shared.people import identity, teams
from shared.web import current
from shared.web.console import paging, undoing
from shared.web.console.access import Who, allow
from shared.web.rendering import render
from shared.web.wording import plain_date

routes = Blueprint("history", __name__)

_MOST_LINES = 200
_MOST_ROWS_NAMED, _MOST_NAMES = 31, 2


@routes.get("/history")
@allow(Who.HR)
def index() -> Response:
    employee = request.args.get("employee", "").strip()
    before = min(max(request.args.get("before", 0, type=int), 0), 10**18)
    found = current.app().database.read(
        listing.newest,
        paging.SIZE + 1,
        undoing.IS_THE_COMPANYS,
        entries.c.id < before if before else sa.true(),
        employees=[employee] if employee else (),
    )
    return render(
        "console/history/list.html",
        entries=found[: paging.SIZE],
        subjects=current.app().database.read(_subjects, found),
        has_more=len(found) > paging.SIZE,
        employee=employee,
        final=identity.ERASE,
    )


@routes.get("/history/<id:entry>")
@allow(Who.HR)
def show(entry: int) -> Response:
    def page(db: Connection) -> Response:
        found = undoing.companys_entry(db, entry)
        lines = list(islice(listing.details(db, entry, _MOST_LINES + 1), _MOST_LINES + 1))
        return render(
            "console/history/show.html",
            entry=found,
            lines=lines[:_MOST_LINES],
            has_more=len(lines) > _MOST_LINES,
            undone_by=listing.newest(db, 1, entries.c.undoes == entry) if found.undone else [],
            final=identity.ERASE,
        )

    return current.app().database.read(page)


def _subjects(db: Connection, listed: Sequence[Listed]) -> dict[int, str]:
    """Whom or what each small entry was about, and which dates, so that nobody undoes it blind."""
    small = [e.id for e in listed if 0 < e.added + e.changed + e.removed <= _MOST_ROWS_NAMED]
    found = bundles.find(db, among(entry_rows.c.entry, small)) if small else []
    ids = {each.person.employee for each in found if each.person.employee}
    people = {person.id: person.name for person in teams.people(db, ids)}
    names, dates = defaultdict[int, set[str | None]](set), defaultdict[int, set[date]](set)
    for each in found:
        rows = [after or before or {} for before, after in each.changes()]
        who = each.person.employee
        names[each.entry] |= {people.get(who, who)} if who else {row.get("name") for row in rows}
        dates[each.entry] |= {row["date"] for row in rows if "date" in row}
    said = {id_: _subject(sorted(filter(None, names[id_])), sorted(dates[id_])) for id_ in names}
    return said | _closed_through(db, [each.id for each in listed if each.kind == closing.KIND])


def _closed_through(db: Connection, ids: Sequence[int]) -> dict[int, str]:
    query = sa.select(*closings.c["entry", "closed_through"]).where(closings.c.entry.in_(ids))
    return {id_: f"through {plain_date(day)}" for id_, day in db.execute(query)}


def _subject(names: Sequence[str], dates: Sequence[date]) -> str:
    more = f" and {len(names) - _MOST_NAMES} more" if names[_MOST_NAMES:] else ""
    when = " to ".join(dict.fromkeys(map(plain_date, [*dates[:1], *dates[-1:]])))
    return " · ".join(filter(None, [", ".join(names[:_MOST_NAMES]) + more, when]))
