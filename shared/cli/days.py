"""`explain`."""

from datetime import date

import click

from shared import explain as explaining
from shared.app import App
from shared.cli.arguments import DATE


@click.command()
@click.argument("employee")
@click.argument("day", metavar="DATE", type=DATE)
def explain(employee: str, day: date) -> None:
    """Say why an employee's day is as it is."""
    click.echo(explaining.explain(App.start(), employee, day).as_text())
