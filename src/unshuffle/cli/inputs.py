"""INPUT: a file if that path exists, else the puzzle itself; left out or `-`, standard input."""

import glob
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from unshuffle.cli.language import say
from unshuffle.errors import ParseError
from unshuffle.files import STANDARD_INPUT, quoted, read_file, read_stream
from unshuffle.messages import _, sentences
from unshuffle.text import MAX_TEXT

FILE_NAME = re.compile(
    r"(\.{0,2}[/\\]|~|[A-Za-z]:\\).*|.*\w\.[A-Za-z]\w{0,4}|[\w./\\-]*[a-z]{3}[\w./\\-]*"
)
"""A path, a name with an extension, or one word."""
MAX_FILE_NAME = 255
PROMPT = (
    _("Type or paste the puzzle. Then, on a new line, press Ctrl-Z and Enter.")
    if sys.platform == "win32"
    else _("Type or paste the puzzle, then press Ctrl-D.")
)

Puzzle = TypeVar("Puzzle")


def read_input(
    argument: str | None, parse: Callable[[str], Puzzle], limit: int = MAX_TEXT
) -> Puzzle:
    """What `parse` makes of the text that an argument stands for."""
    if argument is None or argument == "-":
        if sys.stdin.isatty():
            say(PROMPT, sys.stderr)
        return parse(read_stream(sys.stdin.buffer, STANDARD_INPUT, limit))
    # Unlike Path.exists, this takes text of any length.
    if os.path.exists(argument):  # noqa: PTH110
        return parse(read_file(argument, limit))
    try:
        return parse(argument)
    except ParseError as error:
        if len(argument) <= MAX_FILE_NAME and FILE_NAME.fullmatch(argument):
            missing = _(
                "There is no file {path}, and it can't be read as a puzzle either.",
                path=quoted(argument),
            )
            raise ParseError(sentences(missing, error.message)) from error
        raise


def expand_wildcards(paths: list[Path]) -> list[Path]:
    """Windows's shells leave `*.jpg` to the program. No file there has * or ? in its name."""
    if sys.platform != "win32":
        return paths
    expanded: list[Path] = []
    for path in paths:
        matches = sorted(glob.glob(str(path).replace("[", "[[]")))  # noqa: PTH207
        expanded += map(Path, matches or [str(path)])
    return expanded
