"""`run`, `status`, `doctor`, `incident` and `db`."""

import os

import click
from sqlalchemy import Connection

from shared import jobs
from shared.app import App
from shared.cli.arguments import ID, Word
from shared.cli.output import print_table
from shared.core.settings import unknown_variables
from shared.core.vocabulary import Job
from shared.db import stamps
from shared.mail import outbox
from shared.telemetry import health, incidents


@click.command()
@click.argument("job", type=Word(Job))
def run(job: Job) -> None:
    """Run one tick of a job, as its timer would."""
    counts = jobs.run(job)
    words = ", ".join(f"{name} {count:,}" for name, count in counts.items())
    click.echo(f"{job}: {words.replace('_', ' ')}")


@click.command()
def status() -> None:
    """Show jobs, outbox, incidents and settings. Exit 1 when unhealthy."""
    app = App.start()
    found = app.database.read(health.check, app.settings, app.now)
    print_table(list(found["jobs"][0]), (job.values() for job in found["jobs"]))
    click.echo(f"\nOutbox: {', '.join(f'{n:,} {state}' for state, n in found['outbox'].items())}")
    click.echo(f"\nOpen incidents: {len(found['incidents'])}")
    if found["incidents"]:
        columns = ("id", "count", "last_seen", "summary")
        print_table(columns, ([each[name] for name in columns] for each in found["incidents"]))
    click.echo(f"\nThe database is stamped {app.database.stamp.environment}.\n")
    unknown = [(name, "is not a setting, and is ignored") for name in unknown_variables(os.environ)]
    print_table(("setting", "value"), [*app.settings.shown().items(), *unknown])
    if not found["healthy"]:
        raise click.ClickException(f"Unhealthy: {'; '.join(found['problems'])}.")
    click.echo("\nHealthy.")


@click.command()
@click.option("--send-to", metavar="ADDRESS", help="Also send one test mail.")
def doctor(send_to: str | None) -> None:
    """Try each real part from here, and name the cure for any that fails."""
    from shared.doctor import examine  # It loads every client library.

    report = examine(send_to=send_to)
    for part, ok, detail, cure in report.checks:
        click.echo(f"{'ok' if ok else 'FAILED':<7}{part:<14}{detail}")
        if cure:
            click.echo(f"{'':<21}Cure: {cure}")
    if not report.healthy:
        failed = ", ".join(each.part for each in report.checks if not each.ok)
        raise click.ClickException(f"These parts do not work: {failed}.")


@click.group()
def incident() -> None:
    """Close an incident."""


@incident.command()
@click.argument("id_", metavar="ID", type=ID)
def resolve(id_: int) -> None:
    """Close an incident. It opens again if its cause recurs."""
    app = App.start()
    app.database.write(incidents.resolve, id_, app.now)
    click.echo(f"Incident {id_} is resolved.")


@click.group()
def db() -> None:
    """Migrate or adopt the database."""


@db.command()
def upgrade() -> None:
    """Create or migrate the tables."""
    from shared.db import schema

    app = App.start()
    schema.upgrade(app.database)
    click.echo(
        f"The {app.database.stamp.environment} database is at version {app.database.stamp.version}."
    )


@db.command()
def adopt() -> None:
    """Stamp a restored copy with this environment, and expire its unsent mail."""
    app = App.start()
    before = app.database.stamp.environment

    def restamp(connection: Connection) -> int:
        stamps.adopt(connection, app.settings.env, app.now)
        return outbox.expire_unsent(connection, "It was unsent when this copy was adopted.")

    expired = app.database.unchecked(restamp, writing=True)
    click.echo(
        f"This copy of {before} is now {app.settings.env}. Unsent mail expired: {expired:,}."
    )
