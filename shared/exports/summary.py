"""Each person's months."""

from collections import defaultdict

from shared.app import App
from shared.db import summaries
from shared.db.filters import Filter
from shared.exports.export import Export, Rows, all_rows, as_text, day_batches
from shared.pay import freshness


def _summary(app: App, only: Filter) -> Rows:
    batches = day_batches(app, only)
    freshness.heal(app, only.employees or None, only.span.last)
    # Every type of leave is a column, so all of them must be known before the first row.
    taken: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for days in batches:
        for who, month, type_, count in app.database.read(all_rows, summaries.leave_by_type(days)):
            taken[who, month][type_] = count
    types = sorted({type_ for each in taken.values() for type_ in each})
    yield [*summaries.months().selected_columns.keys(), *(f"leave: {type_}" for type_ in types)]
    for days in batches:
        for who, month, *figures in sorted(
            map(tuple, app.database.read(all_rows, summaries.months(days)))
        ):
            figures += [taken.get((who, month), {}).get(type_, 0) for type_ in types]
            yield [as_text(who), month, *(None if n is None else f"{n:g}" for n in figures)]


EXPORT = Export(_summary, "dates, employee")
