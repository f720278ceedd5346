"""What later input would change in closed days."""

from shared.app import App
from shared.db.filters import Filter
from shared.exports.attendance import COLUMNS, formatter
from shared.exports.export import Export, Rows, employee_ids
from shared.pay import closing


def _adjustments(app: App, only: Filter) -> Rows:
    shown, nothing = formatter(app), [None] * len(COLUMNS)
    values = COLUMNS[2:]
    yield ["employee", "date", *(f"{side}_{name}" for name in values for side in ("frozen", "new"))]
    for frozen, new in closing.adjustments(app, only.span, employee_ids(app, only)):
        before, after = (shown(row) if row else nothing for row in (frozen, new))
        pairs = zip(before[2:], after[2:], strict=True)
        yield [*(before if frozen else after)[:2], *(value for pair in pairs for value in pair)]


EXPORT = Export(_adjustments, "dates, employee")
