"""`demo`."""

import os

import click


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
