"""`serve`."""

import click

from shared.app import App
from shared.errors import Misconfigured
from shared.vocabulary import Environment


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=7071, show_default=True)
def serve(port: int) -> None:
    """Run the HTTP functions on loopback, without keys or timers."""
    from shared.web import server

    app = App.start()
    if app.settings.env is Environment.PRODUCTION:
        raise Misconfigured("`serve` asks for no keys, so it never runs in production. Use a copy.")
    app.database.check_may_write()
    listener = server.build(port)
    click.echo(f"Serving http://127.0.0.1:{listener.port}/api/ until Ctrl+C.")
    listener.serve_forever()


COMMANDS = (serve,)
