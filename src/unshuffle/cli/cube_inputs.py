"""A cube's INPUT and GOAL. Each is parsed here first, to catch a mistyped file name."""

import os
import sys
from typing import NamedTuple

from unshuffle.cli import output
from unshuffle.cli.inputs import read_input
from unshuffle.cube import Cube
from unshuffle.cube.formats.ambiguities import note_on_goal, note_on_lines
from unshuffle.cube.formats.goal_names import goal_named
from unshuffle.cube.state import as_reading, read_goal
from unshuffle.errors import ParseError


class CubeFormat(NamedTuple):
    """The options that say how a cube is written, under the names of the library's keywords."""

    scheme: str | None
    form: str | None
    order: str | None
    size: int | None

    def start_text(self, argument: str | None) -> str:
        def checked(text: str) -> str:
            as_reading(text, *self)
            if self.form is None and self.size in (None, 3):
                _warn(note_on_lines(text))
            return text

        return read_input(argument, checked)

    def goal_text(self, argument: str | None, start: str | None, *, by_name: bool) -> str | None:
        """`start` is None in a batch. If `by_name`, a goal's name is taken, and is never a file."""

        def checked(text: str) -> str:
            if not (by_name and goal_named(text)):
                beside = as_reading(
                    Cube.solved(size=self.size or 3) if start is None else start, *self
                )
                read_goal(beside, text, self.scheme, self.order)
                _warn(note_on_goal(text) or note_on_lines(text))
            return text

        if argument is None:
            return None
        if _is_name(argument) and (by_name or not os.path.exists(argument)):  # noqa: PTH110
            return checked(argument)
        return read_input(argument, checked)


def _warn(note: str | None) -> None:
    if note:
        output.say(note, file=sys.stderr)


def _is_name(argument: str) -> bool:
    try:
        return goal_named(argument) is not None
    except ParseError:
        return False  # it may be a file
