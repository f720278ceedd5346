"""Each person's days and minutes for a period, with their arrears."""

from shared.app import App
from shared.db.filters import Filter
from shared.exports.export import Export, Rows, as_text, employee_ids
from shared.pay import freshness, payroll, periods
from shared.pay.figures import number
from shared.people import teams


def _payroll(app: App, only: Filter) -> Rows:
    ids = sorted(employee_ids(app, only), key=teams.natural)
    if only.span.last < app.database.read(periods.latest).first_open:  # Nothing can move these.
        freshness.heal(app, only.employees or None, only.span.last)
    else:
        freshness.refuse(freshness.catch_up(app, only.employees or None, only.span.last))
    yield ["employee", "name", "department", *payroll.FIGURES]
    for line in payroll.lines(app, ids, only.span):
        texts = line.employee, line.name, line.department
        yield [*map(as_text, texts), *map(number, line.figures)]


EXPORT = Export(_payroll, "dates, employee")
