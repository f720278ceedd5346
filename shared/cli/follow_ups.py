"""`task`, `application` and `owner`."""

from datetime import date

import click

from shared.app import App
from shared.cli.arguments import DATE, ID
from shared.follow_ups import owners
from shared.follow_ups.board import Board
from shared.vocabulary import TaskState


@click.group()
def task() -> None:
    """Tick, move or delete a task. `export tasks` gives the ids."""


@task.command()
@click.argument("id_", metavar="ID", type=ID)
def done(id_: int) -> None:
    """Tick a task off."""
    App.start().database.write(lambda db: Board(db).change_task(id_, TaskState.DONE))
    click.echo(f"Task {id_} is done.")


@task.command()
@click.argument("id_", metavar="ID", type=ID)
@click.argument("due", metavar="DATE", type=DATE)
def move(id_: int, due: date) -> None:
    """Give a task another date."""
    App.start().database.write(lambda db: Board(db).change_task(id_, due=due))
    click.echo(f"Task {id_} is due on {due}.")


@task.command("delete")
@click.argument("id_", metavar="ID", type=ID)
def delete_task(id_: int) -> None:
    """Delete a task for good."""
    App.start().database.write(lambda db: Board(db).delete_task(id_))
    click.echo(f"Task {id_} is deleted.")


@click.group()
def application() -> None:
    """Forget a job application."""


@application.command("delete")
@click.argument("id_", metavar="ID")
def delete_application(id_: str) -> None:
    """Delete an application with its interviews, tasks and ledger entries."""
    App.start().database.write(lambda db: Board(db).delete_application(id_))
    click.echo(f"Application {id_} is deleted.")


@click.group()
def owner() -> None:
    """Make or revoke links to an owner's board."""


@owner.command()
@click.argument("address")
def link(address: str) -> None:
    """Print a link to the owner's board."""
    app = App.start()
    click.echo(app.database.read(owners.named, address).board_link(app.links))


@owner.command()
@click.argument("address")
def revoke(address: str) -> None:
    """Stop every link to the owner's board that was made so far."""
    App.start().database.write(
        lambda db: owners.revoke_links(db, owners.named(db, address).address)
    )
    click.echo(f"Earlier links to the board of {address} no longer work.")


COMMANDS = (task, application, owner)
