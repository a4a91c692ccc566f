"""`sketchkin serve`: start everything, print the address and open the browser."""

import os
import signal
import sys
import threading
import webbrowser
from pathlib import Path

import click
from platformdirs import user_data_path

from sketchkin.web.address import Address, listen

DEFAULT_PORT = 8642


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="Address to listen on. Use 0.0.0.0 for a tablet on the same network.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="Port to listen on; 0 picks a free one.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_data_path("sketchkin", appauthor=False),
    show_default=True,
    help="Folder that drawings are saved in.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--runtime",
    type=click.Choice(["eventlet", "threading"]),
    default="eventlet",
    show_default=True,
    help="Serve on an event loop, or on a thread for each connection.",
)
@click.option(
    "--queue",
    envvar="SKETCHKIN_QUEUE",
    show_envvar=True,
    metavar="redis://HOST:PORT/0",
    help="Leave long jobs to “sketchkin worker” on other machines, through this Redis.",
)
def serve(
    host: str, port: int, data: Path, no_browser: bool, runtime: str, queue: str | None
) -> None:
    """Start the app."""
    from sketchkin.web.app import create_app

    listener = listen(host, port)
    address = Address.of(listener, host, data)
    app = create_app(data, address.secret, address.names, runtime, queue)

    def stop(*_: object) -> None:
        # All that was acknowledged is saved, and open sockets would hold up a gentler exit.
        app.extensions["studio"].close()
        os._exit(0)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    click.echo(address.link)
    click.echo("Sketchkin is running at that address. Ctrl-C stops it.", err=True)
    if address.secret:
        import segno

        click.echo(
            "Anyone with the link, or this code, can see and change your drawings.", err=True
        )
        segno.make(address.link).terminal(sys.stderr, compact=True)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address.local_link], daemon=True).start()
    app.extensions["runtime"].serve(listener)
