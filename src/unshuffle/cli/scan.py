"""The scan command."""

import typer

commands = typer.Typer()
