"""`close` and `reopen`."""

import click

from shared.app import App
from shared.cli.arguments import PERIOD
from shared.pay import closing
from shared.spans import Span


@click.command()
@click.argument("period", type=PERIOD, metavar=PERIOD.name)
def close(period: Span) -> None:
    """Freeze every day through this month or date, for payroll."""
    closed = closing.close(App.start(), period.last)
    click.echo(
        f"Closed through {closed.through}. Days newly frozen as pending: {closed.pending:,}."
    )


@click.command()
@click.argument("period", type=PERIOD, metavar=PERIOD.name)
def reopen(period: Span) -> None:
    """Thaw every day from this month or date on."""
    app = App.start()
    if app.database.write(closing.reopen, period.first, app.now):
        click.echo(f"Reopened from {period.first}. The next gap-fill applies any adjustments.")
    else:
        click.echo(f"Nothing is closed from {period.first} on.")


COMMANDS = (
    close,
    reopen,
)
