"""`export`."""

import sys
from datetime import date
from pathlib import Path

import click

from shared import exports
from shared.app import App
from shared.cli.arguments import OUTPUT, employee_option, from_option, to_option
from shared.cli.output import replacing
from shared.db.filters import Filter
from shared.reports.reporting import Format
from shared.spans import Span


@click.command()
@click.argument("kind", type=click.Choice(exports.NAMES, case_sensitive=False))
@from_option
@to_option
@employee_option
@click.option("--owner", help="Only this job seeker's rows.")
@click.option("--output", type=OUTPUT, help="A file, in place of standard output.")
def export(
    kind: str,
    first: date | None,
    last: date | None,
    ids: tuple[str, ...],
    owner: str | None,
    output: Path | None,
) -> None:
    """Write a table as CSV."""
    app, only = App.start(), Filter(Span.between(first, last), ids, owner)
    if output is None:
        exports.write(app, kind, only, sys.stdout)
    elif output.suffix[1:].lower() in list(Format):
        raise click.UsageError(f"An export is CSV. For {output.suffix}, use `daykeeper report`.")
    else:
        with replacing(output) as path, path.open("w", encoding="utf-8", newline="") as file:
            exports.write(app, kind, only, file)
