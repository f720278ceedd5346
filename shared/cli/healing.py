"""`backfill`."""

import sys
from datetime import date

import click

from shared.app import App
from shared.attendance.healing import backfill as backfills
from shared.attendance.healing.chunk import Tally
from shared.cli.arguments import employee_option, from_option, to_option
from shared.spans import Span


@click.command()
@from_option
@to_option
@employee_option
def backfill(first: date | None, last: date | None, ids: tuple[str, ...]) -> None:
    """Recompute attendance from the inputs. An interrupted one resumes."""
    app = App.start()
    work = backfills.start(app, Span.between(first, last), ids or None, resume=True)
    if work.resumed:
        click.echo("Resuming an interrupted backfill.", err=True)
    chunks = backfills.run_here(app, work)
    with click.progressbar(
        chunks, work.chunks, "Backfill", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        tally = Tally.total(bar)
    click.echo(f"Looked at {tally.employees:,} employees and wrote {tally.written:,} rows.")
    if tally.skipped:
        click.echo(
            f"Bad data left out {tally.skipped:,} of them. See `daykeeper status`.", err=True
        )


COMMANDS = (backfill,)
