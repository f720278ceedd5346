"""`report`."""

from pathlib import Path

import click

from shared.app import App
from shared.cli.arguments import MONTH, OUTPUT
from shared.cli.output import replacing
from shared.reports import reporting
from shared.reports.reporting import Format
from shared.spans import Span


@click.command()
@click.argument("month", type=MONTH, metavar=MONTH.name)
@click.option("--output", type=OUTPUT, help="An .html, .xlsx or .pdf file. [attendance-MONTH.html]")
@click.option("--location", help="Only the days at this location.")
def report(month: Span, output: Path | None, location: str | None) -> None:
    """Write a month's muster roll, summary and days to decide."""
    output = output or Path(f"attendance-{month.first:%Y-%m}.html")
    if (suffix := output.suffix[1:].lower()) not in list(Format):
        raise click.UsageError("--output must end in .html, .xlsx or .pdf.")
    app = App.start()
    found = reporting.gather(app, month, location)
    with replacing(output) as path:
        path.write_bytes(reporting.render(app, found, Format(suffix)))
    people, waiting = len(found.people), len(found.waiting)
    click.echo(
        f"Wrote {output}: {people:,} people, {waiting:,} days to decide. {found.note}".strip()
    )


COMMANDS = (report,)
