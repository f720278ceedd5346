"""The attendance table from one plain reading of all history, with no changes or chunks."""

from collections import defaultdict

import msgspec

from shared.attendance.healing import inputs
from shared.attendance.rules.rows import row_of
from shared.db import tables
from shared.people import policies as stored_policies
from shared.people import staff


def stored(site):
    return sorted(site.sql(tables.attendance.select()))


def rebuilt(site):
    every = (row for theirs in rows(site).values() for row in theirs.values())
    return sorted(map(msgspec.structs.astuple, every))


def policies(site):
    return site.app.database.read(stored_policies.load)


def rows(site):
    """By employee and date, as if no day were closed."""
    app = site.app
    rules, now = app.settings.attendance_rules, app.now

    def read(db):
        people = staff.load(db, db.scalars(tables.employees.select()).all())
        assert not people.problems
        whole = {who: e.attendance_span(rules.epoch, now) for who, e in people.employees.items()}
        spans = {who: [span] for who, span in whole.items() if span.length}
        for who, *_, days in inputs.days_in(db, app, people, spans):
            found[who] |= {day.date: row_of(who, day, rules) for day in days}

    found = defaultdict(dict)
    app.database.read(read)
    return found
