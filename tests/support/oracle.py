"""The attendance table from a plain reading of all history, with no windows, changes or chunks."""

import msgspec

from shared.attendance.healing import circumstances
from shared.attendance.rules.reading import Punch
from shared.attendance.rules.rows import rows_for
from shared.db import tables
from shared.people import staff
from shared.vocabulary import PunchSource


def stored(site):
    return sorted(site.sql(tables.attendance.select()))


def rebuilt(site):
    app, rows = site.app, []
    ids = [who for who, *_ in site.sql(tables.employees.select())]
    punches = sorted(site.sql(tables.punches.select()))
    for who, employee in app.database.read(staff.load, ids).employees.items():
        span = employee.attendance_span(app.settings.epoch, app.now)
        if span.length:
            known = app.database.read(circumstances.load, {who: [span]})
            theirs = [
                Punch(at, way, source is PunchSource.REMOTE)
                for whose, at, way, source, _ in punches
                if whose == who
            ]
            rows += rows_for(employee, span, theirs, known, app.settings, app.now)
    return sorted(map(msgspec.structs.astuple, rows))
