"""The find command."""

import typer

commands = typer.Typer()
