"""`report`."""

from datetime import date
from pathlib import Path

import click

from shared.app import App
from shared.cli.arguments import MONTH, OUTPUT, from_option, to_option
from shared.cli.output import replacing
from shared.reports import choosing, reporting
from shared.reports.choosing import Choice
from shared.reports.month import people
from shared.reports.reporting import Format
from shared.spans import Span


@click.command()
@click.argument("month", type=MONTH, metavar=f"[{MONTH.name}]", required=False)
@from_option
@to_option
@click.option("--output", type=OUTPUT, help="An .html, .xlsx or .pdf file. [attendance-MONTH.html]")
@click.option("--location", help="Only the days at this location.")
@click.option("--manager", help="Only this employee's team, at any depth.")
@click.option("--department", help="Only this department.")
def report(
    month: Span | None,
    first: date | None,
    last: date | None,
    output: Path | None,
    **only: str | None,
) -> None:
    """Write a period's muster roll, summary, payroll and days to decide."""
    span = choosing.period(month, first, last)
    output = output or Path(f"{choosing.file_name(span)}.html")
    if (suffix := output.suffix[1:].lower()) not in list(Format):
        raise click.UsageError("--output must end in .html, .xlsx or .pdf.")
    app = App.start()
    found = reporting.gather(app, span, Choice(**only))
    with replacing(output) as path:
        path.write_bytes(reporting.render(app, found, Format(suffix)))
    counts = f"{people(len(found.people))}, {found.days_waiting:,} days to decide"
    click.echo(f"Wrote {output}: {counts}. {found.note}")
