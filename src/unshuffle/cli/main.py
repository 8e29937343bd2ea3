"""The `unshuffle` command."""

import importlib
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from unshuffle.cli import output
from unshuffle.errors import ParseError

GROUPS = ("cube", "tiles", "tree", "tables", "app")


def show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"unshuffle {version('unshuffle')}")
        raise typer.Exit


def root(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=show_version)
    ] = False,
) -> None:
    """Put scrambled puzzles back in order.

    Example: unshuffle cube solve "F R2 U' B L D2"
    """


def command_line(arguments: Sequence[str]) -> typer.Typer:
    """The commands. For a quick start, only the group that `arguments` name is imported."""
    commands = typer.Typer(callback=root, add_completion=False, pretty_exceptions_enable=False)
    for group in [group for group in GROUPS if group in arguments[:1]] or GROUPS:
        commands.add_typer(importlib.import_module(f"unshuffle.cli.{group}").commands)
    return commands


def run(arguments: Sequence[str]) -> int:
    """Runs one command, and returns its exit status."""
    if not arguments or list(arguments) in (["cube"], ["tiles"], ["tree"], ["tables"]):
        arguments = [*arguments, "--help"]
    try:
        return command_line(arguments)(arguments, "unshuffle", standalone_mode=False) or 0
    except typer.TyperException as error:
        mistake = ParseError(f"{error.format_message().rstrip('.')}. See --help.")
        return output.print_failure(mistake, as_json="--json" in arguments)
    except KeyboardInterrupt:
        return output.INTERRUPTED


def main() -> None:
    sys.exit(run(sys.argv[1:]))
