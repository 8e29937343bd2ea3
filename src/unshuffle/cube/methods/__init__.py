"""Solves the way people do. A method is a module here with a METHOD, and one runner does all.

The module NAME is for the 3x3x3, and NAME_2x2x2 for that size.
"""

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec

from unshuffle.cube.checking import require_legal
from unshuffle.cube.methods.wording import how_to_hold
from unshuffle.cube.solvers.instance import best_within
from unshuffle.cube.state import Cube
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker
from unshuffle.twisty.colours import read_colour
from unshuffle.twisty.stages.solving import solve_in_stages
from unshuffle.twisty.stages.specs import Method


@dataclass(frozen=True)
class HumanMethod:
    name: str
    max_length: int | None = None
    bottom: str | None = None
    left_handed: bool = False

    def solve(self, start: Cube, tracker: Tracker) -> Solution:
        method = self._for(start)
        require_legal(start)
        bottom = None if self.bottom is None else read_colour(self.bottom)
        solve_in_stages(
            start, method, how_to_hold, tracker, bottom=bottom, left_handed=self.left_handed
        )
        return best_within(self.max_length, tracker)

    def _for(self, cube: Cube) -> Method:
        module = f"{__name__}.{self.name}" + ("" if cube.size == 3 else f"_{cube.puzzle.name}")
        if not find_spec(module):
            message = _("The method {method} is not for the {puzzle}.")
            raise ParseError(message.format(method=self.name, puzzle=cube.puzzle.name))
        method: Method = import_module(module).METHOD
        return method
