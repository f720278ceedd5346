"""`serve`, `console`, `demo` and `relay`."""

import logging
import os
import secrets
from pathlib import Path

import click

from shared.app import App
from shared.cli.arguments import actor, by_option
from shared.core.errors import Misconfigured, NotFound
from shared.core.phrases import count
from shared.core.settings import Settings, variable
from shared.core.vocabulary import Environment
from shared.history import entries


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=7071, show_default=True)
def serve(port: int) -> None:
    """Run the console and the HTTP routes on loopback, without keys or timers."""
    from shared.web import server  # Flask is kept out of the other commands' start.

    app = App.start()
    if app.settings.env is Environment.PRODUCTION:
        raise Misconfigured("`serve` asks for no keys, so it never runs in production. Use a copy.")
    app.database.check_may_write()
    listener = server.build(port)
    address = f"http://127.0.0.1:{listener.port}"
    os.environ.setdefault("DAYKEEPER_BASE_URL", address)  # for the links that its pages mail
    click.echo(f"Serving {address}/api/ and {address}/console until Ctrl+C.")
    listener.serve_forever()


@click.group()
def console() -> None:
    """Let somebody into the console, or sign them out."""


@console.command()
@click.argument("address", required=False)
@click.option("--employee", help="In place of an address: a slip's link, which lasts a week.")
def link(address: str | None, employee: str | None) -> None:
    """Print a link that signs this person in. It works once, for 15 minutes."""
    from shared.people import sessions, teams
    from shared.web.console import access

    if bool(address) == bool(employee):
        raise click.UsageError("Give an address, or --employee.")
    app, address = App.start(), (address or "").strip().lower()
    access.check_is_on(app)
    if employee:
        if not (person := app.database.read(teams.by_id, employee, app.now)):
            raise NotFound(f"There is no employee {employee}, or they have left.")
        click.echo(app.database.write(sessions.new_slip, app, person.id, secrets.token_urlsafe()))
        return
    if not app.database.read(access.find, app, address):
        raise NotFound(
            f"The console is not open to {address}. It must be the address of one employee who has "
            "not left, or be in DAYKEEPER_HR_ADDRESSES and not be a leaver's."
        )
    click.echo(app.database.write(sessions.new_link, app, address))


@console.command("sign-out")
@click.argument("address", required=False)
@click.option("--employee", help="In place of an address, as for somebody with a slip.")
@click.option("--everybody", is_flag=True, help="In place of an address.")
def sign_out(address: str | None, employee: str | None, everybody: bool) -> None:
    """End this person's sessions on every device, and their unused links."""
    from shared.people import sessions

    address = (address or "").strip().lower()
    if sum(map(bool, (address, employee, everybody))) != 1:
        raise click.UsageError("Give an address, --employee, or --everybody.")
    whose = None if everybody else sessions.Bearer(address, employee)
    ended = App.start().database.write(sessions.end_all, whose)
    click.echo(f"Ended {count(ended, 'session')}.")


@click.command()
@click.option("--serve", is_flag=True, help="Leave it running, with a link for each role.")
@click.option("--port", type=click.IntRange(0, 65535), default=7071, show_default=True)
def demo(serve: bool, port: int) -> None:
    """Run a sample company in a folder of its own. None of your settings or data is used."""
    from shared.demo import serving, tour
    from shared.web import server

    # First, so that a port which is taken costs no wait.
    listener = server.build(port) if serve else None
    environ = tour.new_site(os.environ.get("DAYKEEPER_HOME"), listener.port if listener else port)
    tour.run(environ, is_served=serve)
    if listener:
        serving.serve(listener, environ)


@click.group()
def relay() -> None:
    """Bring punches from terminals, or from a folder, as they are made."""


@relay.command()
@click.argument("location")
@click.option("--revoke", is_flag=True, help="End all of this location's tokens instead.")
@by_option
def token(location: str, revoke: bool, by: str | None) -> None:
    """Print a new token, which can only bring this location's badge punches."""
    from shared.terminals import relays

    write = relays.revoke if revoke else relays.new_token
    done = entries.record(App.start(), actor(by), relays.KIND, lambda e: write(e, location))
    click.echo(f"Tokens revoked: {done.result}." if revoke else done.result)


@relay.command()
@click.option("--url", required=True, metavar="BASE_URL", help="The site's address.")
@click.option("--listen", metavar="HOST:PORT", help="Where terminals call, such as 10.0.0.5:8081.")
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Where punch files appear.",
)
def run(url: str, listen: str | None, folder: Path | None) -> None:
    """Run beside the terminals, with the token in DAYKEEPER_RELAY_TOKEN and no database."""
    from shared.relay.listener import log
    from shared.relay.relay import TOKEN, Relay

    host, _, port = (listen or "").rpartition(":")
    if not (listen or folder):
        raise click.UsageError("Give --listen, --folder or both.")
    if listen and not (host and port.isdecimal() and int(port) < 1 << 16):
        raise click.UsageError("Write --listen as this PC's address and a port: 10.0.0.5:8081.")
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    home = Path(os.environ.get(variable("home")) or Settings().home).expanduser()
    running = Relay(url, os.environ.get(TOKEN, "").strip(), home, folder)
    running.start()
    if listen:
        click.echo(f"Listening on {host}:{running.listen(host.strip('[]'), int(port))}.")
    if folder:
        click.echo(f"Watching {folder}.")
    running.run()
