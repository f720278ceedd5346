"""`explain`, `backfill`, `close` and `reopen`."""

import sys
from collections.abc import Iterator
from datetime import date

import click

from shared.app import App
from shared.attendance.healing import backfill as backfills
from shared.attendance.healing import site_settings
from shared.attendance.healing.chunk import Healed
from shared.cli.arguments import (
    DATE,
    PERIOD,
    actor,
    by_option,
    employee_option,
    from_option,
    to_option,
)
from shared.core.phrases import some
from shared.core.spans import Span
from shared.db.closed import DEFAULT_GROUP
from shared.pay import closing, explanation, reopening
from shared.pay.closing import Outcome


@click.command()
@click.argument("employee")
@click.argument("day", metavar="DATE", type=DATE)
def explain(employee: str, day: date) -> None:
    """Say why an employee's day is as it is."""
    click.echo(explanation.of(App.start(), employee, day).as_text())


@click.command()
@from_option
@to_option
@employee_option
@click.option("--afresh", is_flag=True, help="Do not resume an interrupted one.")
@click.option(
    "--my-settings", is_flag=True, help="Replace the attendance settings that production recorded."
)
def backfill(
    first: date | None, last: date | None, ids: tuple[str, ...], afresh: bool, my_settings: bool
) -> None:
    """Recompute attendance from the inputs. One that was just interrupted resumes."""
    app, span = App.start(), Span.between(first, last)
    if my_settings:
        app.database.write(site_settings.adopt, app)
    work = backfills.start(app, span, ids or None, resume=not afresh)
    if work.resumed:
        done = (
            "The inputs have changed since, so its finished part is done again."
            if work.inputs_changed
            else "Its finished part is kept: --afresh would do that again."
        )
        click.echo(f"Resuming an interrupted backfill. {done}", err=True)
    chunks = backfills.run(app, work)
    with click.progressbar(
        chunks, work.chunks, "Backfill", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        healed = Healed.total(bar)
    click.echo(f"Looked at {healed.employees:,} employees and wrote {healed.written:,} rows.")
    if healed.skipped:
        click.echo(
            f"Bad data left out {healed.skipped:,} of them. See `daykeeper status`.", err=True
        )


_group_option = click.option("--group", help="Only this pay group.")


@click.command()
@click.argument("period", type=PERIOD, metavar=PERIOD.name)
@_group_option
@click.option("--employee", metavar="ID", help="Only this person, such as a leaver.")
@click.option("--dry-run", is_flag=True, help="Say what would be frozen, and close nothing.")
@by_option
def close(
    period: Span, group: str | None, employee: str | None, dry_run: bool, by: str | None
) -> None:
    """Freeze days and their pay, and settle arrears: through a date, or through each pay group's
    last period that ends in a month."""
    app = App.start()
    done = closing.close(app, actor(by), period, group=group, employee=employee, dry_run=dry_run)
    for closed in done.result:
        whose = closed.plan.employee or closed.plan.group.name
        is_everybody = whose == DEFAULT_GROUP and len(done.result) == 1
        click.echo(("" if is_everybody else f"{whose}: ") + " ".join(_said(closed, dry_run)))
    if done.id:
        click.echo("For payroll: daykeeper export payroll --closing last")
        click.echo(f"To take it back: daykeeper undo {done.id}")


def _said(closed: Outcome, dry_run: bool) -> Iterator[str]:
    if not closed.plan.people:
        yield f"Closed through {closed.plan.through} already. Nothing was changed."
        return
    yield f"{'Would close' if dry_run else 'Closed'} through {closed.plan.through}."
    yield f"Days newly frozen as pending: {closed.pending:,}."
    yield f"People with arrears in this closing: {len(closed.arrears):,}."
    if closed.still_waiting:
        yield f"Days closed earlier that wait for a decision: {closed.still_waiting:,}."
    if closed.missing_punches:
        later = "Any that count after the closing become arrears."
        yield " ".join(["Warning: punches may be missing.", *closed.missing_punches, later])
    if closed.unpaid_work:
        yield " ".join(["Warning: some work is not paid.", *closed.unpaid_work])
    if ids := some(closed.unlike_export):
        yield f"Warning: these differ from the last export of those days, so export again: {ids}."


@click.command()
@click.argument("period", type=PERIOD, metavar=PERIOD.name)
@_group_option
@click.option("--unpaid", is_flag=True, help="Payroll has these figures, but paid nobody by them.")
@by_option
def reopen(period: Span, group: str | None, unpaid: bool, by: str | None) -> None:
    """Thaw every day from this month or date on, and take back the arrears settled since."""
    done = reopening.reopen(App.start(), actor(by), period, group=group, unpaid=unpaid)
    if done.result is None:
        click.echo(f"Nothing is closed from {period.first} on.")
        return
    click.echo(
        f"Reopened from {done.result.first} through {done.result.last}. Corrections to those days "
        "now change their own pay, and give no arrears.\n"
        f"If these days were paid already, take it back: daykeeper undo {done.id}"
    )
