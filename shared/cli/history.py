"""`undo`, and renaming and erasing an employee."""

import click

COMMANDS: tuple[click.Command, ...] = ()
