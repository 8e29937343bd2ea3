"""The `unshuffle` command's own options, and its groups of commands."""

import importlib
from collections.abc import Sequence
from copy import copy
from typing import Annotated

import typer

from unshuffle.cli import output
from unshuffle.errors import MachineError, ParseError
from unshuffle.messages import _, sentences

GROUPS = ("cube", "pyraminx", "skewb", "tiles", "tree", "tables", "app")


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
        found = importlib.import_module(f"unshuffle.cli.{group}").commands
        commands.add_typer(_narrowed(found, arguments[1:2]))
    return commands


def _narrowed(group: typer.Typer, names: Sequence[str]) -> typer.Typer:
    """A group with only the named command, since Typer takes time over every option of each."""
    named = [
        command
        for command in group.registered_commands
        if (command.name or getattr(command.callback, "__name__", "")) in names
    ]
    if not named:
        return group
    narrowed = copy(group)
    narrowed.registered_commands, narrowed.registered_groups = named, []
    return narrowed


def run(arguments: Sequence[str]) -> int:
    """Runs one command, and returns its exit status."""
    if not arguments or (len(arguments) == 1 and arguments[0] in set(GROUPS) - {"app"}):
        arguments = [*arguments, "--help"]
    try:
        return command_line(arguments)(arguments, "unshuffle", standalone_mode=False) or 0
    except typer.TyperException as error:
        cause = error.format_message().rstrip(".")
        advice = (
            _("Put a puzzle that has spaces or * in double quotes.")
            if "extra argument" in cause
            else _("See --help.")
        )
        mistake = ParseError(sentences(f"{cause}.", advice))
        return output.print_failure(mistake, as_json="--json" in arguments)
    except KeyboardInterrupt:
        return output.INTERRUPTED
    except OSError as error:
        return output.print_failure(MachineError(f"{error}."), as_json=False)
