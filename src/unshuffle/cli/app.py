"""The app command."""

import os
import sys
import threading
from contextlib import suppress
from typing import Annotated

import typer
from typer import Option

from unshuffle.cli import output
from unshuffle.files import is_printable
from unshuffle.messages import _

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
        invite_phone(*elsewhere)
    output.print_note(_("The app is running at this address. Press Ctrl-C to stop it."))
    if not no_browser:
        # A text browser doesn't return until it is closed.
        threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        host.run()


def invite_phone(link: str, *others: str) -> None:
    import segno

    print(file=sys.stderr)
    output.say(_("On a phone on the same network, scan this:"), sys.stderr)
    segno.make_qr(link).terminal(sys.stderr, compact=is_printable("▀▄█", sys.stderr))
    print(link, file=sys.stderr)
    for other in others:
        output.say(_("If that doesn't open, try {link}", link=other), sys.stderr)
