"""unshuffle tree."""

import typer

commands = typer.Typer(name="tree")
