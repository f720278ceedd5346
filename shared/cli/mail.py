"""`template` and `outbox`."""

from pathlib import Path

import click

from shared.app import App
from shared.cli.arguments import ID, OUTPUT, Word, actor, by_option
from shared.cli.output import print_table, replacing, say_done
from shared.core.errors import Refusal
from shared.core.vocabulary import Environment, MailKind, MailState
from shared.history import entries
from shared.history.entries import Entry
from shared.mail import composer, templates
from shared.mail import outbox as mail

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_name = click.argument("name", type=Word(MailKind))
_environment = click.option("--environment", type=Word(Environment), help="Only for this one.")


@click.group()
def template() -> None:
    """Read, change and preview the mail templates."""


@template.command("list")
def list_templates() -> None:
    """List the active templates."""
    print_table(
        ("name", "environment", "subject", "cc"), App.start().database.read(templates.listing)
    )


@template.command()
@_name
@_environment
def show(name: MailKind, environment: Environment | None) -> None:
    """Print the HTML in force, to edit. Its subject, Cc and images go to stderr."""
    app = App.start()
    found = app.database.read(templates.in_force, name, environment or app.settings.env)
    images = ", ".join(image.cid for image in found.images)
    click.echo(
        f"Subject: {found.subject}\nCc: {found.cc or '-'}\nImages: {images or '-'}", err=True
    )
    click.echo(found.html, nl=False)


@template.command("set")
@_name
@_environment
@click.option("--html", type=_FILE, help="A UTF-8 file with the body.")
@click.option("--subject")
@click.option("--cc", help="Addresses, or '' for none. A mail with a Cc carries no link.")
@click.option("--image", "images", type=_FILE, multiple=True, help="logo.png is cid:logo.png.")
@click.option("--reset", is_flag=True, help="Go back to the template underneath.")
@by_option
def set_template(
    name: MailKind,
    environment: Environment | None,
    html: Path | None,
    images: tuple[Path, ...],
    reset: bool,
    by: str | None,
    **fields: str | None,
) -> None:
    """Check a template and put it in force. What is not given stays as it is."""
    is_edit = bool(html or images or any(value is not None for value in fields.values()))
    if is_edit == reset:
        raise click.UsageError("Give --html, --subject, --cc or --image, or else --reset.")
    files = {path.name: path.read_bytes() for path in images}
    edit = templates.Edit(fields["subject"], _text(html) if html else None, fields["cc"], files)

    def write(entry: Entry) -> str:
        if reset:
            templates.reset(entry, name, environment)
            return "reset."
        has_cc = templates.save(entry, name, environment, edit).cc
        links = " It has a Cc, so its mails carry no links." if has_cc else ""
        return f"set for {environment or 'all environments'}.{links}"

    done = entries.record(App.start(), actor(by), templates.KIND, write)
    said = f"The {name} template is {done.result}"
    say_done(done.id, said, unchanged=f"The {name} template was like that already.")


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8. Save it as that, and set it again.") from None


@template.command()
@_name
@click.option("--output", type=OUTPUT, help="An .html or .eml file, in place of standard output.")
def preview(name: MailKind, output: Path | None) -> None:
    """Fill the template in force with sample values. Nothing is sent."""
    app = App.start()
    found = app.database.read(templates.in_force, name, app.settings.env)
    as_mail = output is not None and output.suffix.lower() == ".eml"
    shown = composer.as_sample(found, app) if as_mail else templates.preview(found)
    if output is None:
        click.echo(shown)
        return
    with replacing(output) as path:
        path.write_bytes(shown.encode())
    click.echo(f"Wrote {output}.")


@click.group()
def outbox() -> None:
    """See and retry mail."""


@outbox.command("list")
@click.option("--state", "states", type=Word(MailState), multiple=True, help="May be repeated.")
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=100, show_default=True)
def list_mail(states: tuple[MailState, ...], limit: int) -> None:
    """List mail, newest first."""
    rows = App.start().database.read(mail.listing, states or list(MailState), limit)
    print_table(mail.LISTING, (row.values() for row in rows))


@outbox.command()
@click.argument("ids", metavar="[ID]...", type=ID, nargs=-1)
def retry(ids: tuple[int, ...]) -> None:
    """Let the next tick try mail that is set aside or backing off: these, or all."""
    app = App.start()
    app.check_may_mail()
    click.echo(f"Due again at the next tick: {app.database.write(mail.retry, ids, app.now):,}.")
