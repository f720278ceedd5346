"""`demo`."""

import os

import click


@click.command()
def demo() -> None:
    """Run all three jobs on a sample company, in a folder of its own."""
    from shared.demo import tour

    tour.run(os.environ.get("DAYKEEPER_HOME"))


COMMANDS = (demo,)
