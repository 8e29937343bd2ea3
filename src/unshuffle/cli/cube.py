"""unshuffle cube."""

import typer

commands = typer.Typer(name="cube")
