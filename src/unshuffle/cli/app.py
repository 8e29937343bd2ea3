"""The app command."""

import os
import sys
import threading
from contextlib import suppress
from typing import Annotated

import typer
from typer import Option

from unshuffle.cli import output

commands = typer.Typer()


@commands.command()
def app(
    port: Annotated[
        int | None,
        Option("--port", metavar="N", min=0, max=65535, help="Default: 8543, or any free one."),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    lan: Annotated[
        bool, Option("--lan", help="Also serve a phone on this network, through a QR code.")
    ] = False,
) -> None:
    """Open the app: photograph a cube and follow its solution in 3D, or play the sliding puzzles.

    Example: unshuffle app --lan
    """
    # The scanner's matrices are small, and threads that wait for each other make them slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import webbrowser

    from unshuffle.app.hosting import Host

    with output.reporting():
        host = Host(port, lan=lan)
    here, *elsewhere = host.links
    print(here, flush=True)
    if elsewhere:
        _invite_phone(*elsewhere)
    output.print_note("The app is running at this address. Press Ctrl-C to stop it.")
    if not no_browser:
        # A text browser doesn't return until it is closed.
        threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        host.run()


def _invite_phone(link: str, *others: str) -> None:
    import segno

    print("\nOn a phone on the same network, scan this:", file=sys.stderr)
    segno.make_qr(link).terminal(sys.stderr, compact=True)
    print(link, file=sys.stderr)
    for other in others:
        print(f"If that doesn't open, try {other}", file=sys.stderr)
