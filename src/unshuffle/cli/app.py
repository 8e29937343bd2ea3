"""The app command."""

import typer

commands = typer.Typer()
