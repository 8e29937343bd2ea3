"""unshuffle tiles."""

import typer

commands = typer.Typer(name="tiles")
