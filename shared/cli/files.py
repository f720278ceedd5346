"""`import`, `export` and `report`."""

import sys
from datetime import date
from pathlib import Path

import click

from shared.app import App
from shared.cli.arguments import MONTH, OUTPUT, choice, employee_option, from_option, to_option
from shared.cli.output import replacing
from shared.imports.receipt import Receipt
from shared.imports.request import DateOrder, Kind, Options, Upload, header_map
from shared.reports import exports, reporting
from shared.reports.exports import Export, Filter
from shared.reports.reporting import Format
from shared.spans import Span

PARTLY_LOADED = 3


@click.command("import")
@click.argument("kind", type=choice(Kind))
@click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--dry-run", is_flag=True, help="Show what would be added and changed.")
@click.option("--map", "pairs", multiple=True, metavar="COLUMN=HEADER", help="Name a column.")
@click.option("--date-order", type=choice(DateOrder), help="For dates such as 03/04/2026.")
@click.option("--encoding", help="If it is not UTF-8, UTF-16 or Windows-1252.")
@click.option("--sheet", help="The sheet of a workbook.")
@click.option("--location", help="For rows that name none. For punches: whose terminal it is.")
@click.option("--timezone", help="For rows that name none. For punches: the log's zone.")
@click.option("--owner", help="For applications that name none, such as LinkedIn's.")
@click.option("--by", help="For decisions that name nobody.")
@click.option("--add-employees", is_flag=True, help="Create the unknown ids of a punch log.")
def import_(
    kind: str,
    paths: tuple[Path, ...],
    dry_run: bool,
    pairs: tuple[str, ...],
    date_order: str | None,
    encoding: str | None,
    sheet: str | None,
    add_employees: bool,
    **defaults: str | None,
) -> None:
    """Load CSV, Excel, JSON, ZKTeco or ICS files."""
    from shared.imports import importer  # Kept out of the other commands' start.

    options = Options(
        dry_run,
        add_employees,
        DateOrder(date_order) if date_order else None,
        encoding,
        sheet,
        header_map(pairs),
        {name: value for name, value in defaults.items() if value},
    )
    receipts = importer.run(
        App.start(), Kind(kind), [Upload.of_path(path) for path in paths], options
    )
    for receipt in receipts:
        _show(receipt, kind, dry_run)
    if dry_run:
        click.echo("This was a dry run: nothing was stored.")
    if any(receipt.rejected for receipt in receipts):
        click.get_current_context().exit(PARTLY_LOADED)


def _show(receipt: Receipt, kind: str, dry_run: bool) -> None:
    counts = [
        f"{count:,} {name}"
        for name in ("added", "changed", "removed", "unchanged", "skipped", "rejected")
        if (count := getattr(receipt, name)) or name in ("added", "changed")
    ]
    rows = "1 row" if receipt.read == 1 else f"{receipt.read:,} rows"
    click.echo(f"{receipt.file}: read {rows} of {kind}: {', '.join(counts)}.")
    more = receipt.added + receipt.changed + receipt.removed - len(receipt.examples)
    examples = [*receipt.examples, *([f"and {more:,} more"] if more > 0 else [])]
    for line in (examples if dry_run else []) + receipt.notes:
        click.echo(f"  {line}", err=line.startswith("Warning"))
    for line in receipt.problem_lines():
        click.echo(line, err=True)


@click.command()
@click.argument("kind", type=choice(Export))
@from_option
@to_option
@employee_option
@click.option("--owner", help="Only this owner's tasks.")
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
        exports.write(app, Export(kind), only, sys.stdout)
    elif output.suffix[1:].lower() in list(Format):
        raise click.UsageError(f"An export is CSV. For {output.suffix}, use `daykeeper report`.")
    else:
        with replacing(output) as path, path.open("w", encoding="utf-8", newline="") as file:
            exports.write(app, Export(kind), only, file)


@click.command()
@click.argument("month", type=MONTH, metavar=MONTH.name)
@click.option("--output", type=OUTPUT, help="An .html, .xlsx or .pdf file. [attendance-MONTH.html]")
@click.option("--location", help="Only the days at this location.")
def report(month: Span, output: Path | None, location: str | None) -> None:
    """Write a month's muster roll, summary and days to decide."""
    output = output or Path(f"attendance-{month.first:%Y-%m}.html")
    if (suffix := output.suffix[1:].lower()) not in list(Format):
        raise click.UsageError("--output must end in .html, .xlsx or .pdf.")
    app = App.start()
    found = reporting.gather(app, month, location)
    with replacing(output) as path:
        path.write_bytes(reporting.render(app, found, Format(suffix)))
    people, waiting = len(found.people), len(found.waiting)
    click.echo(
        f"Wrote {output}: {people:,} people, {waiting:,} days to decide. {found.note}".strip()
    )


COMMANDS = (import_, export, report)
