"""`undo`, and the changes that need no file: `employee`, `task`, `application` and `owner`."""

from collections.abc import Callable
from datetime import date

import click

from shared.app import App
from shared.cli.arguments import DATE, ID, actor, by_option
from shared.cli.output import say_done
from shared.core.errors import Refusal
from shared.core.vocabulary import TaskState
from shared.follow_ups import applications, owners, tasks, tracker
from shared.history import entries
from shared.history.entries import Entry
from shared.history.undo import take_back
from shared.pay.reopening import UNPAID
from shared.people import identity

_yes_option = click.option("--yes", is_flag=True, help="I know that this cannot be undone.")


@click.command()
@click.argument("entry", metavar="ID|last")
@click.option("--unpaid", is_flag=True, help="Payroll has this closing, but paid nobody by it.")
@by_option
def undo(entry: str, unpaid: bool, by: str | None) -> None:
    """Take back an entry of `export history`."""
    done = take_back(
        App.start(), actor(by), None if entry.lower() == "last" else ID(entry), [UNPAID] * unpaid
    )
    tally = done.tally
    click.echo(
        f"Undid {done.result}: {tally.added:,} put back, {tally.changed:,} restored, "
        f"{tally.removed:,} removed. To redo it, run `daykeeper undo {done.id}`."
    )
    for note in (*tally.notes, *(f"Warning: {effect.text}" for effect in tally.effects)):
        click.echo(note)


@click.group()
def employee() -> None:
    """Rename or erase an employee."""


@employee.command("rename")
@click.argument("old")
@click.argument("new")
@by_option
def rename_employee(old: str, new: str, by: str | None) -> None:
    """Give an employee another id. Everything follows, closed days too."""
    said = f"{old} is now {new.strip()}."
    _record(by, identity.RENAME, lambda entry: identity.rename(entry, old, new), said)


@employee.command("erase")
@click.argument("who", metavar="ID")
@_yes_option
@by_option
def erase_employee(who: str, yes: bool, by: str | None) -> None:
    """Remove an employee from every table, history and mail included."""
    if not yes:
        raise Refusal(
            f"Erasing {who} removes their closed days and pay too, and cannot be undone. "
            "Add --yes to do it. For somebody who has only left, import a `left` date."
        )
    entries.record(App.start(), actor(by), identity.ERASE, lambda e: identity.erase(e, who))
    click.echo(f"Erased {who}.")


@click.group()
def task() -> None:
    """Tick, move or delete a task. `export tasks` gives the ids."""


@task.command()
@click.argument("id_", metavar="ID", type=ID)
@by_option
def done(id_: int, by: str | None) -> None:
    """Tick a task off."""

    def write(entry: Entry) -> None:
        tasks.set_state(entry, tasks.find(entry.db, id_), TaskState.DONE)

    _record(by, tasks.KIND, write, f"Task {id_} is done.")


@task.command()
@click.argument("id_", metavar="ID", type=ID)
@click.argument("due", metavar="DATE", type=DATE)
@by_option
def move(id_: int, due: date, by: str | None) -> None:
    """Give a task another date."""
    said = f"Task {id_} is due on {due}."
    _record(by, tasks.KIND, lambda entry: tasks.move(entry, tasks.find(entry.db, id_), due), said)


@task.command("delete")
@click.argument("id_", metavar="ID", type=ID)
@by_option
def delete_task(id_: int, by: str | None) -> None:
    """Delete a task. It is not written again."""
    said = f"Task {id_} is deleted."
    _record(by, tasks.KIND, lambda entry: tasks.delete(entry, tasks.find(entry.db, id_)), said)


@click.group()
def application() -> None:
    """Forget a job application."""


@application.command("delete")
@click.argument("id_", metavar="ID")
@click.option("--owner", "whose", help="Whose it is, if several owners have that id.")
@by_option
def delete_application(id_: str, whose: str | None, by: str | None) -> None:
    """Delete an application with its interviews, tasks and ledger entries."""

    def write(entry: Entry) -> None:
        found = applications.find(entry.db, id_, whose)
        tracker.remove(entry, [{"owner": found.owner, "id": found.id}])

    _record(by, applications.KIND, write, f"Application {id_} is deleted.")


@click.group()
def owner() -> None:
    """Make or revoke links to an owner's board, or rename or erase the owner."""


@owner.command()
@click.argument("address")
def link(address: str) -> None:
    """Print a link to the owner's board."""
    app = App.start()
    click.echo(app.database.read(owners.named, address).board_link(app.links))


@owner.command()
@click.argument("address")
@by_option
def revoke(address: str, by: str | None) -> None:
    """Stop every link to the owner's board that was made so far."""
    said = f"Earlier links to the board of {address} no longer work."
    _record(by, owners.REVOKE, lambda entry: owners.revoke_links(entry, address), said)


@owner.command("rename")
@click.argument("old")
@click.argument("new")
@by_option
def rename_owner(old: str, new: str, by: str | None) -> None:
    """Give an owner another address. Everything follows, and the old links stop."""
    said = f"The board's address is now {new.strip().lower()}."
    _record(by, owners.RENAME, lambda entry: owners.rename(entry, old, new), said)


@owner.command("erase")
@click.argument("address")
@_yes_option
@by_option
def erase_owner(address: str, yes: bool, by: str | None) -> None:
    """Remove an owner from every table, history and mail included."""
    if not yes:
        raise Refusal(
            f"Erasing {address} removes all their applications and tasks, and cannot be undone. "
            "Add --yes to do it."
        )
    entries.record(App.start(), actor(by), owners.ERASE, lambda e: owners.erase(e, address))
    click.echo(f"Erased {address}.")


def _record(by: str | None, kind: str, write: Callable[[Entry], None], said: str) -> None:
    say_done(entries.record(App.start(), actor(by), kind, write).id, said, unchanged=said)
