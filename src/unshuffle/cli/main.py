"""The `unshuffle` command."""

import importlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from unshuffle.cli import output
from unshuffle.errors import MachineError, ParseError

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
        cause = error.format_message().rstrip(".")
        advice = (
            "Put a puzzle that has spaces in quotes."
            if "extra argument" in cause
            else "See --help."
        )
        mistake = ParseError(f"{cause}. {advice}")
        return output.print_failure(mistake, as_json="--json" in arguments)
    except KeyboardInterrupt:
        return output.INTERRUPTED
    except OSError as error:
        return output.print_failure(MachineError(f"{error}."), as_json=False)


def main() -> None:
    # Python has None for a closed standard input.
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115
    sys.exit(run(sys.argv[1:]))
