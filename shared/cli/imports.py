"""`import`, `mappings` and `suggest`."""

import csv
import sys
from pathlib import Path
from typing import Any

import click

from shared.app import App
from shared.attendance import suggestions
from shared.cli.arguments import ID, MONTH, Word, actor, by_option
from shared.exports.export import as_text
from shared.imports.kinds import Kind
from shared.imports.options import DEFAULTABLE, DateOrder, Options, Upload, pairs
from shared.imports.receipt import Receipt, spelt

PARTLY_LOADED = 3


@click.command("import")
@click.argument("kind", type=Word(Kind))
@click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--dry-run", is_flag=True, help="Show what would be added and changed.")
@click.option("--map", multiple=True, metavar="COLUMN=HEADER", help="Name a column.")
@click.option("--ignore", "ignored", multiple=True, metavar="HEADER", help="Leave a column out.")
@click.option("--word", multiple=True, metavar="THEIRS=OURS", help="Say what one means.")
@click.option("--keep", multiple=True, metavar="NAME", help="A calendar's holiday to load, or all.")
@click.option("--forget", is_flag=True, help="Drop the options remembered for this header.")
@click.option("--date-order", type=Word(DateOrder), help="For dates such as 03/04/2026.")
@click.option("--encoding", help="If it is not UTF-8, UTF-16 or Windows-1252.")
@click.option("--sheet", help="The sheet of a workbook.")
@click.option("--location", help="For rows that name none. For punches: whose terminal it is.")
@click.option("--timezone", help="For rows that name none. For punches: the log's zone.")
@click.option("--owner", help="For applications that name none, such as LinkedIn's.")
@click.option("--fill", multiple=True, metavar="COLUMN=VALUE", help="For rows that give none.")
@click.option("--month", type=MONTH, help="For a roster whose columns are day numbers.")
@click.option("--remove", is_flag=True, help="Delete the rows that the file names.")
@by_option
@click.option("--add-employees", is_flag=True, help="Create the unknown ids of a punch log.")
def import_(kind: Kind, paths: tuple[Path, ...], **given: Any) -> None:
    """Load CSV, Excel, JSON, ZKTeco or ICS files."""
    from shared.imports import importer  # Kept out of the other commands' start.

    headers, words, fill = (pairs(name, given.pop(name)) for name in ("map", "word", "fill"))
    defaults = {name: value for name in DEFAULTABLE if (value := given.pop(name))}
    options = Options(headers=headers, words=words, defaults=fill | defaults, **given)
    uploads = [Upload.of_path(path) for path in paths]
    receipts = importer.load(App.start(), actor(defaults.get("by")), kind, uploads, options)
    for receipt in receipts:
        _show(receipt, kind)
    if options.dry_run:
        click.echo("This was a dry run: nothing was stored.")
    if any(receipt.rejected for receipt in receipts):
        click.get_current_context().exit(PARTLY_LOADED)


def _show(receipt: Receipt, kind: str) -> None:
    counts = [
        f"{count:,} {name}"
        for name in ("added", "changed", "removed", "unchanged", "skipped", "rejected")
        if (count := getattr(receipt, name)) or name in ("added", "changed")
    ]
    rows = "1 row" if receipt.read == 1 else f"{receipt.read:,} rows"
    entry = f" That is entry {receipt.entry} of the history." if receipt.entry else ""
    click.echo(f"{receipt.file}: read {rows} of {kind}: {', '.join(counts)}.{entry}")
    for line in receipt.examples + ["and so on"] * receipt.has_more_examples + receipt.note_lines():
        click.echo(f"  {line}")
    for line in receipt.warning_lines():
        click.echo(f"  {line}", err=True)
    for line in receipt.problem_lines():
        click.echo(line, err=True)


@click.group("mappings")
def mappings_() -> None:
    """The options that imports remember for files with the same header."""


@mappings_.command("list")
def list_() -> None:
    """Show each header, and what is remembered for it."""
    from shared.imports import mappings

    found = App.start().database.read(mappings.standing)
    for each in found:
        click.echo(f"{each.id}  {each.kind}: {each.header}\n   {spelt(each.choices.as_options())}")
    if not found:
        click.echo("Nothing is remembered.")


@mappings_.command("forget")
@click.argument("id_", metavar="ID", type=ID)
def forget_(id_: int) -> None:
    """Drop what is remembered for one header."""
    from shared.imports import mappings

    gone = App.start().database.write(mappings.forget, id_)
    click.echo(f"Forgot {spelt(gone.choices.as_options())}.")


@click.group()
def suggest() -> None:
    """Print what the site lacks, as a file that imports."""


@suggest.command("shifts")
@click.option("--location", help="Only this one's.")
def shifts_(location: str | None) -> None:
    """The shifts that the punches show on eight days or more, to the half hour."""
    app = App.start()
    found = app.database.read(suggestions.lacking, app, location)
    rows = (
        (s.shift.name, f"{s.start:%H:%M}", f"{s.end:%H:%M}", as_text(s.location)) for s in found
    )
    header = "name", "start", "end", "location"
    csv.writer(sys.stdout, lineterminator="\n").writerows([header, *rows])
    if not found:
        click.echo("The punches show no shift that is lacking.", err=True)
