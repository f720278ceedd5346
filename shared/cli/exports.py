"""`export` and `report`."""

import sys
from datetime import date
from pathlib import Path

import click

from shared import exports
from shared.app import App
from shared.cli.arguments import MONTH, OUTPUT, employee_option, from_option, to_option
from shared.cli.output import replacing
from shared.core.phrases import count
from shared.core.spans import Span
from shared.db.rows import Filter
from shared.reports.report import Choice, Format, file_name, gather, period, render


@click.command()
@click.argument("kind", type=click.Choice(exports.NAMES, case_sensitive=False))
@from_option
@to_option
@employee_option
@click.option("--owner", help="Only this job seeker's rows.")
@click.option("--group", help="Only this pay group's payroll.")
@click.option(
    "--closing", metavar="ID|last", help="The payroll that this closing froze and settled."
)
@click.option("--layout", help="Payroll's columns as this layout has them.")
@click.option("--output", type=OUTPUT, help="A file, in place of standard output.")
def export(
    kind: str,
    first: date | None,
    last: date | None,
    ids: tuple[str, ...],
    owner: str | None,
    group: str | None,
    closing: str | None,
    layout: str | None,
    output: Path | None,
) -> None:
    """Write a table as CSV."""
    app, only = App.start(), Filter(Span.between(first, last), ids, owner, group, closing, layout)
    if output is None:
        exports.write(app, kind, only, sys.stdout)
    elif output.suffix[1:].lower() in list(Format):
        raise click.UsageError(f"An export is CSV. For {output.suffix}, use `daykeeper report`.")
    else:
        with replacing(output) as path, path.open("w", encoding="utf-8", newline="") as file:
            exports.write(app, kind, only, file)


@click.command()
@click.argument("month", type=MONTH, metavar=f"[{MONTH.name}]", required=False)
@from_option
@to_option
@click.option("--output", type=OUTPUT, help="An .html, .xlsx or .pdf file. [attendance-MONTH.html]")
@click.option("--location", help="Only the days at this location.")
@click.option("--manager", help="Only this employee's team, at any depth.")
@click.option("--department", help="Only this department.")
@click.option("--group", help="Only this pay group, and a month by its calendar.")
@click.option("--employee", help="Only this person.")
def report(
    month: Span | None,
    first: date | None,
    last: date | None,
    output: Path | None,
    **only: str | None,
) -> None:
    """Write a period's muster roll, summary, payroll and days to decide."""
    app = App.start()
    span = period(app, month, first, last, only["group"])
    output = output or Path(f"{file_name(span)}.html")
    if (suffix := output.suffix[1:].lower()) not in list(Format):
        raise click.UsageError("--output must end in .html, .xlsx or .pdf.")
    found = gather(app, span, Choice(**only))
    with replacing(output) as path:
        path.write_bytes(render(app, found, Format(suffix)))
    counts = (
        f"{count(len(found.people), 'person', 'people')}, {found.days_waiting:,} days to decide"
    )
    click.echo(f"Wrote {output}: {counts}. {found.note}")
